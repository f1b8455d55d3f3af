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
    """A file of one kind. A name that ends like another kind is a slip, and might cost a record."""

    def __init__(self, *endings: str) -> None:
        super().__init__(dir_okay=False, readable=False, path_type=Path)
        self.endings = endings

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        ending = Path(value).suffix.lower()
        if ending in _KNOWN and ending not in self.endings:
            self.fail(f"the name should end in {' or '.join(self.endings)}, not in {ending}", param, ctx)
        return super().convert(value, param, ctx)
