"""The rows of `units.csv`, as far as a module's pieces tell them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from vkit.core.words import fold
from vkit.games.hex_and_counter.drafting.lattice import Lattice
from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.expressions import UnknownError
from vkit.vassal.state import Catalogue, Piece, Table

UNKNOWN = "?"
"""Stands for what a person must fill in. No game is read while it has one."""

_FACTORS = (
    ("attack", "att", "atk", "af", "combat", "cf", "strength", "str", "cs"),
    ("defence", "defense", "def", "df"),
    ("move", "movement", "mov", "ma", "mf", "mp", "speed"),
)
_PRINTED = re.compile(r"(?<![0-9/.-])([0-9]{1,2})-([0-9]{1,2})(?:-([0-9]{1,2}))?(?![0-9/-])")
_ALLEGIANCES = ("side", "player", "owner", "faction", "army", "nation", "nationality")
_NO_SIDE = re.compile(r"(?i)sol(o|itaire)|referee|moderator|umpire|observer|spectator|both|hot ?seat")
_TYPES = {
    "headquarters": "hq headquarters",
    "artillery": "artillery arty art cannon guns battery",
    "cavalry": "cavalry cav horse",
    "armour": "armour armor armoured armored tank tanks panzer",
    "mechanised": "mechanised mechanized mech",
    "engineers": "engineers engineer eng",
    "infantry": "infantry inf foot rifles",
}


class Counter(NamedTuple):
    """A piece that may be a unit."""

    name: str
    side: str
    type: str
    factors: tuple[str, str, str]
    hex: str | None
    point: tuple[int, int]
    note: str


def sides_of(catalogue: Catalogue, table: Table) -> dict[str, str]:
    """The game's two sides, each with the module's name for it. Empty if the module does not tell."""
    choices = [[one.name for one in catalogue.find_all(c.Side) if not _NO_SIDE.search(one.name)]]
    for key in _ALLEGIANCES:
        values = (_stored(piece).get(key) for piece in table.pieces.values())
        choices.append([value for value in dict.fromkeys(values) if value])
    for names in choices:
        sides = {_word(name): name for name in names}
        if len(names) == len(sides) == 2 and all(re.match(r"[^\W\d_]", side) for side in sides):
            return sides
    return {}


def counters(table: Table, map: str, lattice: Lattice, sides: Mapping[str, str]) -> Iterator[Counter]:
    """The pieces that stand in a hex, and those elsewhere that have a side or factors. Cards are left out."""
    assert table.catalogue is not None
    routes = table.catalogue.module.routes()
    homes = {last.gpid: route for *route, last in routes if isinstance(last, c.PieceSlot) and last.gpid}
    hexes: dict[tuple[int, int], str | None] = {}
    for piece in table.pieces.values():
        if piece.map is None or piece.deck or not piece.body.kind.stacks:
            continue
        point, is_here = (piece.x, piece.y), table.map_name(piece.map) == map
        if is_here and point not in hexes:
            hexes[point] = lattice.hex_at(point)
        clues = _clues(table, piece, homes.get(piece.gpid, [])[1:])
        factors, note = _factors(table, piece)
        side = _first(clues, {side: [side, name] for side, name in sides.items()}) or UNKNOWN
        if (is_here and hexes[point]) or {side, *factors} != {UNKNOWN}:
            kind = _first(clues, {kind: words.split() for kind, words in _TYPES.items()}) or "unit"
            name = piece.name or table.name(piece)
            yield Counter(name, side, kind, factors, hexes[point] if is_here else None, point, note)


def _word(name: str) -> str:
    return "-".join(_words(name))[:40]


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(text))


def _stored(piece: Piece) -> dict[str, str]:
    return {
        _word(name).replace("-", "").removesuffix("factor"): value for name, value in piece.stored.items()
    }


def _clues(table: Table, piece: Piece, home: Sequence[c.Component]) -> list[str]:
    """Texts that may tell a piece's side and type, the surest first."""
    assert table.catalogue is not None
    stored, slot = _stored(piece), table.catalogue.slots.get(piece.gpid)
    return [
        *(stored.get(key, "") for key in (*_ALLEGIANCES, "type", "unittype", "class")),
        *(" ".join(one.sides) for one in piece.find(t.RestrictAccess)),
        piece.name,
        *(one.name for one in (slot.piece.find(t.Prototype) if slot and slot.piece else ())),
        *(one.configure_name for one in reversed(home)),
        *_images(piece),
    ]


def _images(piece: Piece) -> list[str]:
    layers = (image for layer in piece.find(t.Layer) for image in layer.images[:1] if layer.level > 0)
    return [*(basic.image for basic in piece.find(t.BasicPiece)), *layers]


def _first(clues: Sequence[str], choices: Mapping[str, Sequence[str]]) -> str | None:
    """The choice that the first telling clue has a word for. A clue that fits several tells nothing."""
    for clue in clues:
        text = f"-{'-'.join(_words(re.sub('(?<=[a-z])(?=[A-Z])', ' ', clue)))}-"
        fitting = [key for key, words in choices.items() if any(f"-{_word(word)}-" in text for word in words)]
        if len(fitting) == 1:
            return fitting[0]
    return None


def _factors(table: Table, piece: Piece) -> tuple[tuple[str, str, str], str]:
    """Attack, defence and movement, and a note on where they come from."""
    stored = {name: value for name, value in _stored(piece).items() if re.fullmatch("[0-9]{1,3}", value)}
    attack, defence, move = (next((stored[key] for key in keys if key in stored), "") for keys in _FACTORS)
    if attack or defence or move:
        return (
            attack or UNKNOWN,
            defence or attack or UNKNOWN,
            move or UNKNOWN,
        ), "factors from its properties"
    texts = []
    for label in piece.find(t.Label):
        with suppress(UnknownError):
            texts.append(("label", table.context(piece).label(label)))
    for source, text in (
        *texts,
        ("name", table.name(piece)),
        *(("image's name", it) for it in _images(piece)),
    ):
        if found := _PRINTED.search(text):
            first, second, third = found.groups()
            factors = (first, second, third) if third else (first, first, second)
            return factors, f"factors from its {source}: check them"
    return (UNKNOWN,) * 3, "delete this row if it is a marker"
