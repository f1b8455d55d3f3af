"""`vkit draw`."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from vkit.base import files
from vkit.base.errors import excerpt
from vkit.cli._options import INPUT, output_option
from vkit.cli._output import say, tell
from vkit.vassal.opening import open_catalogue, warn_of_other_module


@click.command("draw")
@click.argument("module", type=INPUT)
@click.argument("game", metavar="[SAVE-OR-LOG]", required=False, type=INPUT)
@output_option(".png", ".svg", help="The PNG or SVG file to write.")
@click.option("--map", "map", metavar="NAME", help="The map to draw; by default the module's first.")
@click.option("--setup", metavar="NAME", help="Draw one of the module's set-ups.")
@click.option("--board", metavar="NAME", help="The board of a new game, if its players may choose.")
@click.option("--step", type=int, help="Draw the log after this step, not its last. 0 is where it starts.")
@click.option("--part", help="Draw only X,Y,WIDTH,HEIGHT in pixels, or round some locations, such as B2,F7.")
@click.option("--scale", type=float, default=1.0, help="Pixels for each of Vassal's; 1 by default.")
@click.option("--grid", is_flag=True, help="Draw every grid and zone, also those that Vassal does not show.")
@click.option("--names", is_flag=True, help="Write the name of each location on it.")
@click.option("--as", "side", metavar="SIDE", help="Draw what this side sees, not what an onlooker does.")
@click.option("--secrets", is_flag=True, help="Show masked and invisible pieces, and private maps.")
@click.option(
    "--extension", "extensions", multiple=True, type=INPUT, help="An extension. It may be repeated."
)
@click.option("--list", "lists", is_flag=True, help="List the module's maps, boards, set-ups and sides.")
def command(
    module: str,
    game: str | None,
    output: Path | None,
    map: str | None,
    part: str | None,
    scale: float,
    grid: bool,
    names: bool,
    extensions: tuple[str, ...],
    lists: bool,
    **moment: Any,
) -> None:
    """Draw a map of any module, as it starts or as a save or a log has it.

    MODULE is a module's file, an unzipped module or a source folder.
    """
    from vkit.vassal import components as c
    from vkit.vassal.drawing import Snapshot

    if output is None and not lists:
        raise click.UsageError("name the picture to write with -o, such as -o map.png")
    catalogue = open_catalogue([module, *extensions])
    if output is None or lists:
        kinds = {"Maps": c.Map, "Boards": c.Board, "Set-ups": c.PredefinedSetup, "Sides": c.Side}
        for title, kind in kinds.items():
            found: Iterable[c.Component] = catalogue.find_all(kind)
            titles = (one.configure_name for one in found if not getattr(one, "is_menu", False))
            say(f"{title}:" + ("".join(f"\n  {name}" for name in titles) or " none"))
        return
    images = (path for path in catalogue.module.files.values() if isinstance(path, Path))
    files.protect(*images)  # also those that this picture does not show
    snapshot = Snapshot.of(catalogue, game, **moment)
    if game:
        warn_of_other_module(catalogue, game)
    picture = snapshot.picture(map, part=_part(part) if part else None, scale=scale, grid=grid, names=names)
    picture.save(output)
    for sentence in snapshot.skipped:
        tell(f"Not drawn: {sentence[0].lower()}{sentence[1:]}")
    if not map and (others := snapshot.maps[1:]):
        tell(f"Other maps, which --map draws: {', '.join(excerpt(name) for name in others)}.")
    say(f"Wrote {output}: {picture.width} by {picture.height} pixels of {excerpt(map or snapshot.maps[0])}.")


def _part(text: str) -> tuple[int, int, int, int] | list[str]:
    words = [word.strip() for word in text.split(",")]
    if len(words) == 4 and all(re.fullmatch("-?[0-9]{1,9}", word) for word in words):
        x, y, width, height = (int(word) for word in words)
        return x, y, width, height
    return words
