"""`vkit terrain`."""

from __future__ import annotations

from pathlib import Path

import click

from vkit.base import files
from vkit.cli._drafting import drafter
from vkit.cli._options import INPUT, output_option
from vkit.cli._output import say
from vkit.vassal.opening import open_catalogue


@click.command("terrain")
@click.argument("folder", type=click.Path(path_type=Path))
@output_option(".html", ".htm", help="The page; by default terrain.html in the folder.")
@click.option("--module", type=INPUT, help="The module, if the folder has no image of the map.")
def command(folder: Path, output: Path | None, module: str | None) -> None:
    """Write a page on which to paint a game folder's terrain, hexsides and roads over its map."""
    folder = folder.parent if folder.is_file() else folder
    output = output or folder / "terrain.html"
    files.write(output, drafter().terrain_page(folder, open_catalogue([module]) if module else None))
    say(f"Wrote {output}. Open it in a browser, paint, and save its files into {folder}.")
