"""What a component or a trait means, without its spelling and without what the editor notes by itself."""

from __future__ import annotations

import json
import zlib
from typing import Any

from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.archive import Content, Entry, chunks_of
from vkit.vassal.fields import Field, Role, fields_of
from vkit.vassal.module import Package
from vkit.vassal.records import Record
from vkit.vassal.traits.piece import Piece

_BOOKKEEPING: tuple[tuple[type, set[str]], ...] = (
    (Package, {"next_gpid"}),
    (c.PieceSlot, {"width", "height"}),
    (c.ScrollList, {"width", "height", "divider"}),
    (c.DropDown, {"width", "height"}),
    (t.BasicPiece, {"map", "x", "y", "gpid"}),
    (t.ReturnToDeck, {"old_deck"}),
)
_METADATA = ("moduledata", "extensiondata")


def as_read(package: Package) -> Package:
    """What Vassal would read. New components may leave to it what a file spells out, such as piece ids."""
    if all(component.stored for component in package.walk()):
        return package
    package.assign_ids()
    return Package.from_element(package.to_element(), package.files)


def traits_of(piece: Piece) -> list[t.Trait]:
    """Its traits, with an old outline as the one that Vassal's editor saves in its place."""
    return [
        t.NonRectangular(shape=one.shape) if isinstance(one, t.OldNonRectangular) else one
        for one in piece.traits
    ]


def values_of(owner: c.Component | Record, *, defaults: bool) -> dict[str, Any]:
    """Its fields as plain data, but for pieces and parts, which are left for the caller to go into."""
    skipped = next((names for kind, names in _BOOKKEEPING if isinstance(owner, kind)), set())
    if isinstance(owner, t.Layer) and owner.version:
        skipped = {"old_keys"}
    values = {}
    for name, declared in fields_of(type(owner)).items():
        value = getattr(owner, name)
        if name in skipped or declared.kind.role is Role.PLAYER:  # a player's id is their password
            continue
        if defaults or (value is not declared.default and value != declared.default):
            values[name] = _shown(declared, value)
    if isinstance(owner, c.Component):
        values |= {fault.field.name: fault.text for fault in owner.faults() if fault.text}
        values |= {f"extra.{key}": text for key, text in sorted(owner.extra.items())}
        if isinstance(owner, c.Custom) and owner.text.strip():
            values["text"] = owner.text.strip()
    elif owner.extra:
        values["extra"] = list(owner.extra)
    return values


def _shown(declared: Field, value: Any) -> Any:
    if isinstance(value, Piece | Record):
        return value
    return list(value) if declared.kind.item and declared.kind.item.record else declared.kind.to_data(value)


def plain(value: Any) -> Any:
    """A value from `values_of` as data that JSON can hold."""
    if isinstance(value, Piece):
        return [plain(trait) for trait in traits_of(value)]
    if isinstance(value, Record | c.Component):
        kind = {"trait": value.NAME} if isinstance(value, t.Trait) else {}
        return kind | plain(values_of(value, defaults=False))
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    return [plain(item) for item in value] if isinstance(value, list) else value


def spelled(value: Any) -> str:
    """A value on one line. Values that mean the same are spelled the same."""
    return json.dumps(plain(value), ensure_ascii=False)


def fingerprints(package: Package) -> dict[str, tuple[int, int]]:
    """The size and checksum of each file, but for the metadata, which only repeats the module's fields."""
    return {
        name: _fingerprint(package.files[name]) for name in sorted(package.files) if name not in _METADATA
    }


def _fingerprint(content: Content) -> tuple[int, int]:
    if isinstance(content, Entry):
        return content.archive.size(content.name), content.archive.crc(content.name)
    size = crc = 0
    for chunk in chunks_of(content):
        size, crc = size + len(chunk), zlib.crc32(chunk, crc)
    return size, crc
