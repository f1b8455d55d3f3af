"""`vkit new`."""

from __future__ import annotations

from pathlib import Path

import click

from vkit.base.files import data_path
from vkit.cli._output import emit, json_option, say


@click.command("new")
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--hex", "hex_game", is_flag=True, help="Write a hex-and-counter game, with rules to referee.")
@json_option
def command(folder: Path, hex_game: bool, as_json: bool) -> None:
    """Write a small working wargame to start from: a module's source or, with --hex, a game folder."""
    from vkit.vassal import source

    source.create(folder, data_path("rules", "hex-and-counter") if hex_game else None)
    if as_json:
        return emit({"folder": str(folder)})
    if hex_game:
        return say(f'Edit {folder / "game.toml"} and the CSV files, then run: vkit play "{folder}" --bot red')
    return say(f'Edit {folder / "module.toml"} and the CSV files, then run: vkit build "{folder}"')
