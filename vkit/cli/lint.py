"""`vkit lint`."""

from __future__ import annotations

import click

from vkit.base.errors import InputError
from vkit.cli._modules import finding_text, open_module, tally
from vkit.cli._output import complain, emit, json_option, say


@click.command("lint")
@click.argument("paths", metavar="MODULE...", nargs=-1, required=True, type=click.Path(readable=False))
@click.option("--module", type=click.Path(readable=False), help="The module that the extensions belong to.")
@click.option("--ignore", metavar="CODE", multiple=True, help="Leave out these codes. Commas part them.")
@click.option("--strict", is_flag=True, help="Exit with 1 for warnings too.")
@json_option
def command(
    paths: tuple[str, ...], module: str | None, ignore: tuple[str, ...], strict: bool, as_json: bool
) -> None:
    """Find what would break or misbehave in Vassal.

    Takes modules, extensions and source folders. A module and extensions that are given together are checked
    as Vassal loads them together.
    """
    from vkit.vassal.lint import lint
    from vkit.vassal.module import Module

    codes = [code.lower() for listed in ignore for code in listed.replace(",", " ").split()]
    context = [open_module(module)[0]] if module else []
    opened, status = {}, 0
    for path in paths:
        try:
            opened[path] = open_module(path)
        except InputError as error:
            complain(error)
            status = 2
    loaded = [*context, *(package for package, _ in opened.values())]
    modules = sum(isinstance(package, Module) for package in loaded)
    if 1 < modules < len(loaded):
        raise click.UsageError("give extensions together with one module, not several")
    for path, (package, source) in opened.items():
        others = [other for other in loaded if other is not package] if modules == 1 else []
        findings = lint(package, *others, ignore=codes)
        failing = ("error", "warning") if strict else ("error",)
        status = max(status, int(any(finding.severity in failing for finding in findings)))
        if as_json:
            listed = [
                found.to_json() | {"source": (source and source.place(found)) or None} for found in findings
            ]
            emit({"file": path, "findings": listed})
            continue
        for finding in findings:
            say(finding_text(finding, path, source))
        say(f"{path}: {tally(findings)}")
    raise SystemExit(status)
