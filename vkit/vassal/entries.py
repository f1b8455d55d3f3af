"""Which entry of a module's archive Vassal takes for a name."""

import unicodedata
from collections.abc import Container

from vkit.vassal.module import IMAGES


def file_entry(files: Container[str], name: str) -> str | None:
    """The name as it is, decomposed as macOS stores it, or with `.gif` added: the first that is there."""
    spellings = (name, unicodedata.normalize("NFD", name), f"{name}.gif")
    return next((entry for entry in spellings if entry in files), None)


def image_entry(files: Container[str], name: str) -> str | None:
    """The entry of an image. A name that starts with a slash is one of Vassal's own."""
    return None if name.startswith("/") else file_entry(files, IMAGES + name)
