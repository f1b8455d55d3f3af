"""`vkit build`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from vkit import _api
from vkit.base.errors import InputError
from vkit.cli._games import GameCommand, rules_option
from vkit.cli._modules import finding_json, finding_text, ignore_option, tally
from vkit.cli._options import INPUT, output_option
from vkit.cli._output import complain, emit, json_option, say, tell

if TYPE_CHECKING:
    from vkit.vassal.lint import Finding
    from vkit.vassal.module import Package
    from vkit.vassal.source import Source

_MOST_SHOWN = 5  # of errors, and of warnings; more are only counted


@click.command("build", cls=GameCommand)
@click.argument("name", metavar="GAME-OR-FOLDER", type=INPUT)
@output_option(".vmod", ".vmdx", help="The file to write.  [default: NAME.vmod or .vmdx]")
@click.option("--force", is_flag=True, help="Write it even if the lint finds errors.")
@click.option("--refresh-setups", is_flag=True, help="Bring the pieces of its set-ups up to date.")
@ignore_option
@rules_option
@json_option
def command(
    name: str,
    output: Path | None,
    force: bool,
    refresh_setups: bool,
    ignore: list[str],
    rules: str | None,
    as_json: bool,
    options: dict[str, str],
) -> None:
    """Build a game's Vassal module, or a module source folder.

    Nothing is written if the lint finds errors, other than those that an unpacked module already had.
    """
    from vkit.vassal.lint import lint
    from vkit.vassal.module import Extension
    from vkit.vassal.source.paths import refuse_as_output

    package, source = _api.assemble(name, rules, options)
    stem = source.folder.resolve().name if source else Path(name).resolve().name
    output = output or Path(f"{stem}{'.vmdx' if isinstance(package, Extension) else '.vmod'}")
    if source:
        refuse_as_output(source.folder, output)
        tell(*source.warnings)
    if refresh_setups:
        _refresh_setups(package)
    findings = lint(package, ignore=ignore, known=source.known_faults if source else ())
    refused = not force and any(finding.severity == "error" for finding in findings)
    if not refused:
        package.write(output)
        if source:
            _lock(source)
    if as_json:
        listed = [finding_json(finding, source) for finding in findings]
        emit({"source": name, "file": None if refused else str(output), "findings": listed})
    else:
        _report(findings, name, source)
        if refused:
            complain(f"{output} was not written. Mend the errors, or give --force.")
        else:
            say(f"Wrote {output}.")
    raise SystemExit(int(refused))


def _refresh_setups(package: Package) -> None:
    from vkit.vassal.module import Module
    from vkit.vassal.refreshing import refresh_setups

    for report in refresh_setups(package) if isinstance(package, Module) else ():
        resets = sum(bool(update.resets) for update in report.changed)
        counts = f"{len(report.changed)} pieces refreshed, {resets} with a value reset"
        tell(f"{report.file}: {counts}, {len(report.unmatched)} not matched")


def _lock(source: Source) -> None:
    try:
        if written := source.write_lock():
            tell(f"Wrote {written}, by which pieces keep their ids. Keep it with the folder.")
    except InputError as error:
        tell(f"warning: renaming a row or a CSV file may change its pieces' ids: {error}")


def _report(findings: Sequence[Finding], name: str, source: Source | None) -> None:
    errors, warnings = ([one for one in findings if one.severity == kind] for kind in ("error", "warning"))
    stale = [one for one in warnings if one.code == "stale-setup"]
    shown = errors[:_MOST_SHOWN] + (warnings if len(warnings) <= _MOST_SHOWN else [])
    tell(*(finding_text(finding, name, source) for finding in shown))
    if stale and stale[0] not in shown:
        tell(
            f"{name}: {len(stale)} of its set-ups {'are' if stale[1:] else 'is'} stale: give --refresh-setups"
        )
    if errors or warnings:
        many = len(shown) < len(errors + warnings)
        tell(f"{name}: {tally(errors + warnings)}{'; `vkit lint` lists them' if many else ''}")
