"""Opening a module in whichever form it is given."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from vkit.base.errors import warn
from vkit.base.files import StrPath

if TYPE_CHECKING:
    from vkit.vassal.logs import Metadata
    from vkit.vassal.module import Package
    from vkit.vassal.source import Source
    from vkit.vassal.state import Catalogue


def open_module(path: StrPath) -> tuple[Package, Source | None]:
    """The module or extension in a file, an unzipped folder or a source folder, with that source."""
    from vkit.vassal.unzipped import build_file_in

    unzipped = build_file_in(path) and not os.path.exists(os.path.join(path, "module.toml"))
    if (os.path.isdir(path) and not unzipped) or os.path.basename(path) == "module.toml":
        from vkit.vassal.source import read

        source = read(path)
        return source.package, source
    from vkit.vassal.module import Package

    return Package.read(path), None


def open_catalogue(paths: Sequence[StrPath]) -> Catalogue:
    """A module and its extensions, from files or folders."""
    from vkit.vassal.state import Catalogue

    def read(path: StrPath) -> Package:
        package, source = open_module(path)
        if source:
            package.assign_ids()
        return package

    return Catalogue.read(*paths, read=read)


def warn_of_other_module(catalogue: Catalogue, file: str, metadata: Metadata | None = None) -> None:
    """Say so if a log or save was made with another module, or another version of it."""
    from vkit.vassal.logs.container import read_metadata

    module, about = catalogue.module, metadata or read_metadata(file)
    made = about.module, about.module_version
    if module.name and about.module and made != (module.name, module.version):
        warn(f"made with {' '.join(made)}, but the module is {module.name} {module.version}", file)
