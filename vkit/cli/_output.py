"""Printing. Users' text passes through here, so that it cannot steer a terminal."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

import click

from vkit.base import files

T = TypeVar("T")

_CONTROLS = [*range(9), *range(11, 32), *range(127, 160), *range(0x202A, 0x202F), *range(0x2066, 0x206A)]
_FORMULA = re.compile(r"\s*[-=+@](?![0-9.]*$)")
_VISIBLE = {code: f"\\x{code:02x}" if code < 256 else f"\\u{code:04x}" for code in _CONTROLS}


def safe(text: object) -> str:
    """Text with its control characters, other than tab and newline, spelled out."""
    return str(text).translate(_VISIBLE)


def say(*texts: object) -> None:
    """Print each on a line of standard output."""
    for text in texts:
        sys.stdout.write(f"{safe(text)}\n")


def tell(*texts: object) -> None:
    """Print each on a line of standard error, where it stays out of the way of JSON and CSV."""
    sys.stdout.flush()
    for text in texts:
        sys.stderr.write(f"{safe(text)}\n")


def wrote() -> str:
    """A sentence that names every file that the command has written."""
    return f"Wrote {' and '.join(files.written()) or 'no file'}."


def complain(error: object) -> None:
    """Print an error on standard error."""
    tell(f"vkit: {error}")


def fault(error: Exception) -> str:
    """What to say of an error that was not raised on purpose. Its text is left out: it may quote a log."""
    if os.environ.get("VKIT_TRACEBACK"):
        raise error
    return (
        f"a fault in vkit or in the game's code ({type(error).__name__}); set VKIT_TRACEBACK=1 to see where"
    )


def emit(document: Any) -> None:
    """Print one JSON document on one line, in ASCII, which every console and locale can carry."""
    import json

    sys.stdout.write(f"{json.dumps(document)}\n")


def print_csv(rows: Iterable[Sequence[object]]) -> None:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    import csv

    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(encoding="utf-8", errors="replace")
    writer = csv.writer(sys.stdout, lineterminator="\n")
    for row in rows:
        texts = ("" if cell is None else safe(cell) for cell in row)
        writer.writerow(f"'{text}" if _FORMULA.match(text) else text for text in texts)


def progress(items: Iterable[T], length: int, label: str) -> Iterator[T]:
    """The items, with a progress bar on standard error if that is a terminal."""
    hidden = not sys.stderr.isatty()
    with click.progressbar(items, length, label, hidden=hidden, show_pos=True, file=sys.stderr) as bar:
        yield from bar


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, one document a line.")
csv_option = click.option("--csv", "as_csv", is_flag=True, help="Print CSV, in UTF-8.")
