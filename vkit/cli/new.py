"""`vkit new`."""

from __future__ import annotations

from pathlib import Path

import click

from vkit.base.files import data_path
from vkit.cli._drafting import drafter
from vkit.cli._output import emit, json_option, say
from vkit.vassal.opening import open_catalogue


@click.command("new")
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--hex", "hex_game", is_flag=True, help="Write a hex-and-counter game, with rules to referee.")
@click.option(
    "--from", "module", type=click.Path(readable=False), help="With --hex: draft the game from this module."
)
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
        return _draft(folder, module, map, setup, as_json)
    source.create(folder, data_path("rules", "hex-and-counter") if hex_game else None)
    if as_json:
        return emit({"folder": str(folder)})
    say(f"Wrote the folder {folder}.")
    if hex_game:
        return say(f'Edit {folder / "game.toml"} and the CSV files, then run: vkit play "{folder}" --bot red')
    return say(f'Edit {folder / "module.toml"} and the CSV files, then run: vkit build "{folder}"')


def _draft(folder: Path, module: str, map: str | None, setup: str | None, as_json: bool) -> None:
    notes = drafter().draft(folder, open_catalogue([module]), map, setup)
    if as_json:
        return emit({"folder": str(folder)})
    return say("\n".join([*notes, f'Next, paint the map: vkit terrain "{folder}"']))
