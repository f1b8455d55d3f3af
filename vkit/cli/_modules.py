"""What the commands that take a module share."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from vkit.base.wording import counted

if TYPE_CHECKING:
    from vkit.vassal.lint import Finding
    from vkit.vassal.source import Source


def finding_text(finding: Finding, path: str, source: Source | None) -> str:
    """A finding after its file and, in a source folder, its line."""
    return f"{(source and source.place(finding)) or path}: {finding}"


def finding_json(finding: Finding, source: Source | None) -> dict[str, Any]:
    """A finding's fields, with its file and line in a source folder."""
    return finding.to_json() | {"source": (source and source.place(finding)) or None}


def tally(findings: Sequence[Finding]) -> str:
    """`2 errors, 1 warning`."""
    counts = Counter(finding.severity for finding in findings)
    return ", ".join(counted(n, severity) for severity, n in counts.items()) or "no findings"


def _codes(ctx: click.Context, param: click.Parameter, lists: Sequence[str]) -> list[str]:
    return [code.lower() for listed in lists for code in listed.replace(",", " ").split()]


ignore_option = click.option(
    "--ignore",
    metavar="CODE",
    multiple=True,
    callback=_codes,
    help="Leave out these lint codes. Commas part them.",
)
