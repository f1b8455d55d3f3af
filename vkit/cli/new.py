"""`vkit new`."""

from __future__ import annotations

from pathlib import Path

import click

from vkit.base.files import data_path
from vkit.cli._drafting import drafter
from vkit.cli._options import INPUT
from vkit.cli._output import emit, json_option, say
from vkit.vassal.opening import open_catalogue


@click.command("new")
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--hex", "hex_game", is_flag=True, help="Write a hex-and-counter game, with rules to referee.")
@click.option("--from", "module", type=INPUT, help="With --hex: draft the game from this module.")
@click.option("--map", "map", metavar="NAME", help="With --from: the map, if not the largest with hexes.")
@click.option("--setup", metavar="NAME", help="With --from: the set-up, or a save, that has the units.")
@json_option
def command(
    folder: Path, hex_game: bool, module: str | None, map: str | None, setup: str | None, as_json: bool
) -> None:
    """Write a small working wargame to start from: a module's source or, with --hex, a game folder."""
    from vkit.vassal import source

    if (module and not hex_game) or ((map or setup) and not module):
        raise click.UsageError("--from goes with --hex, and --map and --setup with --from")
    if module:
        notes = drafter().draft(folder, open_catalogue([module]), map, setup)
        lines = [*notes, f'Next, paint the map: vkit terrain "{folder}"']
    else:
        source.create(folder, data_path("rules", "hex-and-counter") if hex_game else None)
        main = folder / ("game.toml" if hex_game else "module.toml")
        run = f'vkit play "{folder}" --bot red' if hex_game else f'vkit build "{folder}"'
        lines = [f"Wrote the folder {folder}.", f"Edit {main} and the CSV files, then run: {run}"]
    return emit({"folder": str(folder)}) if as_json else say(*lines)
