"""Source folders: a module as TOML, CSV and image files that people can read, edit and merge."""

from vkit.vassal.source.loading import Source, load, read
from vkit.vassal.source.unpacking import create, unpack

__all__ = ["Source", "create", "load", "read", "unpack"]
