"""Source folders: a module as TOML, CSV and image files that people can read, edit and merge."""

from vkit.vassal.source.loading import Source, read
from vkit.vassal.source.pulling import Pulled, pull
from vkit.vassal.source.starter import create
from vkit.vassal.source.unpacking import unpack

__all__ = ["Pulled", "Source", "create", "pull", "read", "unpack"]
