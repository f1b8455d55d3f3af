"""A folder to start from."""

from pathlib import Path

from vkit.base import files
from vkit.base.errors import InputError
from vkit.base.files import StrPath
from vkit.vassal.source.writing import FolderUpdate


def create(folder: StrPath, starter: Path | None = None) -> None:
    """Copy a starter, by default a small module's source, to a folder that is new or empty."""
    target, starter = Path(folder), starter or files.data_path("modules", "starter")
    if target.is_dir() and any(not path.name.startswith(".") for path in target.iterdir()):
        raise InputError("the folder is not empty; choose a new one", target)
    with FolderUpdate(target) as update:
        for path in sorted(starter.rglob("*")):
            if path.is_file():
                update.write(path.relative_to(starter).as_posix(), path)
