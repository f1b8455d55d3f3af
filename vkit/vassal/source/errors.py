"""Giving errors their file and line."""

from collections.abc import Iterator
from contextlib import contextmanager

from vkit.base.errors import InputError
from vkit.base.tomlfile import Node
from vkit.vassal.fields import FieldError


@contextmanager
def located(node: Node, note: str = "") -> Iterator[None]:
    """Turn an error about a value in this table into one that names its file, line and key."""
    try:
        yield
    except FieldError as error:
        raise Node(None, (*node.key, *error.path), node.documents).error(error.message + note) from None
    except InputError as error:
        if error.file is not None:
            raise
        raise node.error(error.cause + note) from None
