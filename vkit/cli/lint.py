"""`vkit lint`."""

from __future__ import annotations

import click

from vkit.base.errors import InputError
from vkit.cli._modules import finding_json, finding_text, ignore_option, open_module, tally
from vkit.cli._output import complain, emit, json_option, say


@click.command("lint")
@click.argument("paths", metavar="MODULE...", nargs=-1, required=True, type=click.Path(readable=False))
@click.option("--module", type=click.Path(readable=False), help="The module that the extensions belong to.")
@ignore_option
@click.option("--strict", is_flag=True, help="Exit with 1 for warnings too.")
@json_option
def command(
    paths: tuple[str, ...], module: str | None, ignore: list[str], strict: bool, as_json: bool
) -> None:
    """Find what would break or misbehave in Vassal.

    Takes modules, extensions and source folders. A module and extensions that are given together are checked
    as Vassal loads them together.
    """
    from vkit.vassal.lint import lint
    from vkit.vassal.module import Module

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
        findings = lint(package, *others, ignore=ignore)
        failing = ("error", "warning") if strict else ("error",)
        status = max(status, int(any(finding.severity in failing for finding in findings)))
        if as_json:
            emit({"file": path, "findings": [finding_json(finding, source) for finding in findings]})
            continue
        for finding in findings:
            say(finding_text(finding, path, source))
        say(f"{path}: {tally(findings)}")
    raise SystemExit(status)
