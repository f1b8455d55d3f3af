"""What the commands that take a module share."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from vkit.vassal.lint import Finding
    from vkit.vassal.module import Package
    from vkit.vassal.source import Source


def open_module(path: str) -> tuple[Package, Source | None]:
    """The module or extension in a file or a source folder, with that folder."""
    if os.path.isdir(path) or os.path.basename(path) == "module.toml":
        from vkit.vassal.source import read

        source = read(path)
        return source.package, source
    from vkit.vassal.module import Package

    return Package.read(path), None


def finding_text(finding: Finding, path: str, source: Source | None) -> str:
    """A finding after its file and, in a source folder, its line."""
    return f"{(source and source.place(finding)) or path}: {finding}"


def tally(findings: Sequence[Finding]) -> str:
    """`2 errors, 1 warning`."""
    counts = Counter(finding.severity for finding in findings)
    return ", ".join(f"{n} {severity}{'s' * (n != 1)}" for severity, n in counts.items()) or "no findings"
