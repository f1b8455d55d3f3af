"""`vkit try`."""

from __future__ import annotations

import click

from vkit.cli._options import paths_argument
from vkit.cli._output import emit, json_option, say, tell
from vkit.vassal.opening import open_module


@click.command("try")
@paths_argument("MODULE [EXTENSION]...")
@click.option("--vassal", metavar="FOLDER", help="Where Vassal is installed, if it is not found by itself.")
@json_option
def command(paths: tuple[str, ...], vassal: str | None, as_json: bool) -> None:
    """Open a module in the real Vassal, and report its complaints.

    Builds and draws every piece, and starts each predefined set-up. This runs the module, with any Java code
    and expressions in it, as playing it would: try only a module that you trust. It needs Vassal and a JDK.
    """
    from vkit.vassal.engine.installation import classpath
    from vkit.vassal.engine.trial import try_module
    from vkit.vassal.module import Module

    opened = sorted(
        ((path, open_module(path)[0]) for path in paths), key=lambda it: not isinstance(it[1], Module)
    )
    if sum(isinstance(package, Module) for _, package in opened) != 1:
        raise click.UsageError("give one module, and any of its extensions")
    classpath(vassal)
    name, stages = opened[0][0], []
    tell(f"Running {name} in Vassal, with any code that it holds.")
    for stage in try_module([path for path, _ in opened], [package for _, package in opened], vassal):
        stages.append(stage)
        if not as_json:
            say(f"{stage.name}: {_counted(len(stage.complaints))}")
            for text in (*stage.complaints, *(f"it showed: {dialog}" for dialog in stage.dialogs)):
                say(f"  {text}")
    complaints = sum(len(stage.complaints) for stage in stages)
    if as_json:
        emit({"file": name, "stages": [stage._asdict() for stage in stages]})
    else:
        say(f"{name}: {_counted(complaints)}")
    raise SystemExit(int(complaints > 0))


def _counted(complaints: int) -> str:
    return f"{complaints or 'no'} complaint{'s' * (complaints != 1)}"
