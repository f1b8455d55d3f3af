"""Checks that Vassal can open the file at all."""

from __future__ import annotations

import re
from collections.abc import Iterator

from vkit.base.errors import InputError, excerpt
from vkit.vassal.archive import Entry, chunks_of
from vkit.vassal.lint.findings import Sighting, Spot
from vkit.vassal.lint.index import Index
from vkit.vassal.module import Extension, Package, build_file_for

_REBUILD = "Unpack the module and build it again."


def unopenable(index: Index) -> Iterator[Sighting]:
    for package in index.packages:
        place = Spot((package,))
        for warning in package.warnings:
            message = f"{warning}, so Vassal does not open the file"
            yield Sighting("bad-encoding", warning, message, _REBUILD, place)
        for name, content in package.files.items():
            try:
                if isinstance(content, Entry):
                    next(chunks_of(content, 1), b"")
            except InputError as error:
                yield Sighting(
                    "bad-archive", name, error.cause, "Zip the module again, in the plain way.", place
                )
        if (wanted := _build_file_wanted(package)) and wanted != package.build_file:
            message = f"its metadata make Vassal look for {wanted}, but it has {package.build_file}"
            yield Sighting("bad-archive", wanted, message, f"Rename that to {wanted}.", place)


def _build_file_wanted(package: Package) -> str | None:
    metadata = package.files.get("moduledata")
    if isinstance(package, Extension) or not isinstance(metadata, Entry):
        return None
    try:
        version = re.search(rb"<VassalVersion>([0-9.]+)", next(chunks_of(metadata), b""))
    except InputError:
        return None  # reported as an entry
    return version and build_file_for(version[1].decode())


def foreign_extensions(index: Index) -> Iterator[Sighting]:
    for one, place in index.every(Extension) if index.module else ():
        if index.module and not one.any_module and one.module != index.module.name:
            message = (
                f"it extends {excerpt(one.module)}, not {excerpt(index.module.name)}, so Vassal turns it off"
            )
            fix = "Give the module that it was made for, or correct `module`."
            yield Sighting("wrong-module", one.module, message, fix, place)
