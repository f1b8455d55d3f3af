"""Which changes to a module harm the games that were saved with its last version, and how."""

from __future__ import annotations

from collections.abc import Iterator

from vkit.vassal import components as c
from vkit.vassal.diff.matching import Branch
from vkit.vassal.fields import Role, leaves
from vkit.vassal.module import IMAGES, Module, Package
from vkit.vassal.traits.piece import Piece

_BY_NAME: tuple[tuple[type[c.Component], str], ...] = (
    (Module, "Vassal takes their saves for those of another module"),
    (c.Map, "the pieces on this map are lost, since saves name it"),
    (c.Board, "saves that use this board show none, since they name it"),
    (c.Deck, "saves keep this deck under its old name, so commands that name it miss it"),
    (c.Side, "whoever plays this side loses it, with its private windows and hidden pieces"),
    (c.GlobalProperty, "the saved value of this property is lost"),
)
_NO_SLOT = "its copies in saves can no longer be refreshed"


def loss(old: Branch) -> str | None:
    """What removing a component does, with all that is in it."""
    for node in old.walk():
        if node.partner is None and (harm := _by_name(node)):
            return harm
    return _NO_SLOT if old.is_piece and old.gpid else None


def move(old: Branch, new: Branch) -> str | None:
    """Saves name a board or a deck together with its map."""
    homes = [_map_of(old), _map_of(new)]
    elsewhere = homes[0] is not None and homes[0].partner is not homes[1]
    return _by_name(old) if elsewhere else None


def edit(old: Branch, field: str, before: object) -> str | None:
    """What a new value of a field, of the component or of one of its traits, does."""
    if field == "gpid" and before:
        return "pieces in saves have the old id, so they are refreshed from another slot or not at all"
    renamed = old.partner is not None and old.partner.name != old.name
    return _by_name(old) if field == "name" and renamed else None


def images(old: Package, new: Package) -> dict[str, str]:
    """The files that pieces show. A saved piece names its own images, whatever the module now says."""
    shown = {name for component in old.walk() for name in _piece_images(getattr(component, "piece", None))}
    lost = {IMAGES + name for name in shown} | {f"{IMAGES}{name}.gif" for name in shown}
    return dict.fromkeys(
        lost - new.files.keys(), "saved pieces that show this image are blank until refreshed"
    )


def _by_name(node: Branch) -> str | None:
    return next((harm for kind, harm in _BY_NAME if isinstance(node.component, kind)), None)


def _map_of(node: Branch) -> Branch | None:
    above = node.parent
    while above and not isinstance(above.component, c.Map):
        above = above.parent
    return above


def _piece_images(piece: object) -> Iterator[str]:
    for trait in piece.traits if isinstance(piece, Piece) else ():
        for _, kind, value in leaves(trait):
            yield from [value] if kind.role is Role.IMAGE else _piece_images(value)
