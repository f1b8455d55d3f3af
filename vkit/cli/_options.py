"""The arguments and options that commands share."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

C = TypeVar("C", bound=Callable[..., Any])

INPUT = click.Path(readable=False)
"""A file or folder to read. Whatever opens it says what is wrong with it."""
_OPENED_BY_ENDING = {".html", ".pdf", ".png"}
_KNOWN = {
    *(".game", ".vlog", ".vsav", ".vmod", ".vmdx", ".toml", ".csv", ".py"),
    *(".html", ".htm", ".pdf", ".svg", ".png", ".jpg", ".jpeg", ".gif"),
}


class OutputFile(click.Path):
    """A file of one kind. A name that ends like another kind is a slip, and might cost a record.

    For a page, a PDF or a picture, any other ending is refused: it would not open under it.
    """

    def __init__(self, *endings: str) -> None:
        super().__init__(dir_okay=False, readable=False, path_type=Path)
        self.endings = endings
        self.only = endings[0] in _OPENED_BY_ENDING

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        ending = Path(value).suffix.lower()
        if ending and ending not in self.endings and (self.only or ending in _KNOWN):
            self.fail(f"the name should end in {' or '.join(self.endings)}, not in {ending}", param, ctx)
        return super().convert(value, param, ctx)


def paths_argument(metavar: str) -> Callable[[C], C]:
    return click.argument("paths", metavar=metavar, nargs=-1, required=True, type=INPUT)


def output_option(*endings: str, help: str, required: bool = False) -> Callable[[C], C]:
    return click.option("-o", "--output", type=OutputFile(*endings), required=required, help=help)


def modules_option(help: str, name: str = "modules", required: bool = False) -> Callable[[C], C]:
    help += " Repeat it for each extension."
    return click.option("--module", name, multiple=True, required=required, type=INPUT, help=help)


insist_option = click.option("--rules", metavar="NAME|FILE", help="Insist on this ruleset or rules file.")
jobs_option = click.option(
    "-j", "--jobs", type=click.IntRange(1), help="Worker processes.  [default: one a core]"
)
