"""The names of files to be written."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

_KNOWN = {
    *(".game", ".vlog", ".vsav", ".vmod", ".vmdx", ".toml", ".csv", ".py"),
    *(".html", ".htm", ".pdf", ".svg", ".png", ".jpg", ".jpeg", ".gif"),
}


class OutputFile(click.Path):
    """A file of one kind. A name that ends like another kind is a slip, and might cost a record.

    With `only`, any other ending is refused: a page or a PDF would not open under it.
    """

    def __init__(self, *endings: str, only: bool = False) -> None:
        super().__init__(dir_okay=False, readable=False, path_type=Path)
        self.endings = endings
        self.only = only

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        ending = Path(value).suffix.lower()
        if ending and ending not in self.endings and (self.only or ending in _KNOWN):
            self.fail(f"the name should end in {' or '.join(self.endings)}, not in {ending}", param, ctx)
        return super().convert(value, param, ctx)
