"""Compares and merges modules by meaning."""

from vkit.vassal.diff.differences import Difference, diff, outline
from vkit.vassal.diff.merging import Merged, merge

__all__ = ["Difference", "Merged", "diff", "merge", "outline"]
