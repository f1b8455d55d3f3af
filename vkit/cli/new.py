"""`vkit new`."""

from __future__ import annotations

from pathlib import Path

import click

from vkit.cli._output import emit, json_option, say


@click.command("new")
@click.argument("folder", type=click.Path(path_type=Path))
@json_option
def command(folder: Path, as_json: bool) -> None:
    """Write a small working wargame to start a module from."""
    from vkit.vassal import source

    source.create(folder)
    if as_json:
        return emit({"folder": str(folder)})
    return say(f'Edit {folder / "module.toml"} and the CSV files, then run: vkit build "{folder}"')
