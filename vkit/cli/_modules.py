"""What the commands that take a module share."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from vkit.base.files import StrPath
    from vkit.vassal.lint import Finding
    from vkit.vassal.module import Package
    from vkit.vassal.source import Source
    from vkit.vassal.state import Catalogue


def open_module(path: str) -> tuple[Package, Source | None]:
    """The module or extension in a file, an unzipped folder or a source folder, with that source."""
    from vkit.vassal.unzipped import build_file_in

    unzipped = build_file_in(path) and not os.path.exists(os.path.join(path, "module.toml"))
    if (os.path.isdir(path) and not unzipped) or os.path.basename(path) == "module.toml":
        from vkit.vassal.source import read

        source = read(path)
        return source.package, source
    from vkit.vassal.module import Package

    return Package.read(path), None


def open_catalogue(paths: Sequence[str]) -> Catalogue:
    """A module and its extensions, from files or folders."""
    from vkit.vassal.state import Catalogue

    def read(path: StrPath) -> Package:
        package, source = open_module(os.fspath(path))
        if source:
            package.assign_ids()
        return package

    return Catalogue.read(*paths, read=read)


def finding_text(finding: Finding, path: str, source: Source | None) -> str:
    """A finding after its file and, in a source folder, its line."""
    return f"{(source and source.place(finding)) or path}: {finding}"


def finding_json(finding: Finding, source: Source | None) -> dict[str, Any]:
    """A finding's fields, with its file and line in a source folder."""
    return finding.to_json() | {"source": (source and source.place(finding)) or None}


def tally(findings: Sequence[Finding]) -> str:
    """`2 errors, 1 warning`."""
    counts = Counter(finding.severity for finding in findings)
    return ", ".join(f"{n} {severity}{'s' * (n != 1)}" for severity, n in counts.items()) or "no findings"


def _codes(ctx: click.Context, param: click.Parameter, lists: Sequence[str]) -> list[str]:
    return [code.lower() for listed in lists for code in listed.replace(",", " ").split()]


ignore_option = click.option(
    "--ignore",
    metavar="CODE",
    multiple=True,
    callback=_codes,
    help="Leave out these lint codes. Commas part them.",
)
