"""`vkit lint`."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

import click

from vkit.base.errors import InputError
from vkit.cli._modules import finding_json, finding_text, ignore_option, tally
from vkit.cli._options import modules_option, paths_argument
from vkit.cli._output import complain, emit, json_option, say, tell
from vkit.vassal.opening import open_catalogue, open_module

if TYPE_CHECKING:
    from vkit.vassal.lint import Finding
    from vkit.vassal.source import Source


@click.command("lint")
@paths_argument("MODULE...")
@modules_option("The module that the extensions or saves belong to.")
@ignore_option
@click.option("--strict", is_flag=True, help="Exit with 1 for warnings too.")
@json_option
def command(
    paths: tuple[str, ...], modules: tuple[str, ...], ignore: list[str], strict: bool, as_json: bool
) -> None:
    """Find what would break or misbehave in Vassal.

    Takes modules, extensions and source folders. A module and extensions that are given together are checked
    as Vassal loads them together. With --module it also takes saves and logs, and says whether their games
    still open.
    """
    from vkit.vassal.lint import lint, lint_save
    from vkit.vassal.module import Module

    failing = ("error", "warning") if strict else ("error",)
    saves = [path for path in paths if modules and _is_save(path)]
    context = [open_module(module)[0] for module in modules if len(saves) < len(paths)]
    catalogue = open_catalogue(modules) if saves else None
    opened, status = {}, 0

    def report(path: str, findings: list[Finding], source: Source | None, end: str = "") -> int:
        if as_json:
            emit({"file": path, "findings": [finding_json(finding, source) for finding in findings]})
        else:
            say(*(finding_text(one, path, source) for one in findings), f"{path}: {tally(findings)}{end}")
        return int(any(finding.severity in failing for finding in findings))

    for path in paths:
        try:
            if catalogue and path in saves:
                findings = lint_save(path, catalogue, ignore=ignore)
                status = max(status, report(path, findings, None, _outlook(findings)))
            else:
                opened[path] = open_module(path)
        except InputError as error:
            complain(error)
            status = 2
    loaded = [*context, *(package for package, _ in opened.values())]
    count = sum(isinstance(package, Module) for package in loaded)
    if 1 < count < len(loaded):
        raise click.UsageError("give extensions together with one module, not several")
    for path, (package, source) in opened.items():
        tell(*source.warnings if source else ())
        others = [other for other in loaded if other is not package] if count == 1 else []
        status = max(status, report(path, lint(package, *others, ignore=ignore), source))
    raise SystemExit(status)


def _outlook(findings: list[Finding]) -> str:
    broken = any(finding.severity == "error" for finding in findings)
    return f"; the game {'does not open whole' if broken else 'still opens'} with this module"


def _is_save(path: str) -> bool:
    from vkit.vassal.archive import Archive

    try:
        with Archive(path) as archive:
            return archive.kind == "save"
    except InputError:  # a folder, a bare save, or a file whose fault is named when it is read
        return os.path.isfile(path) and not path.lower().endswith((".toml", ".vmod", ".vmdx"))
