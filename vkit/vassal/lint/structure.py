"""Checks that pieces, dice, maps and boards have the parts that they need, and each only once."""

from __future__ import annotations

from collections.abc import Iterator

from vkit.base import limits
from vkit.base.errors import excerpt
from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.components.grids import Grid
from vkit.vassal.components.slots import Placed
from vkit.vassal.gpid import Holder
from vkit.vassal.lint.findings import Sighting
from vkit.vassal.lint.index import Index
from vkit.vassal.lint.names import has_outside_boards, map_of, repeated
from vkit.vassal.lint.reach import included_prototypes


def incomplete_pieces(index: Index) -> Iterator[Sighting]:
    for holder, place in index.every(c.Component):
        if not isinstance(holder, Holder):
            continue
        if holder.piece is None and not (holder.stored and holder.stored.text.strip()):
            on_show = any(isinstance(step, c.Palette) for step in place.route)
            message, fix = "a slot or a prototype holds no piece", "Give it traits, or remove it."
            yield Sighting("bad-piece", "no piece", message, fix, place, harmless=on_show)
    for trait, place in index.traits:
        if isinstance(trait, t.BasicPiece) and not place.inside[-1].startswith("trait 1 "):
            message = "a basic piece comes after another trait, so Vassal leaves it out"
            fix = "Give the piece one basic piece, as its first trait."
            yield Sighting("bad-piece", "late basic piece", message, fix, place)
        elif isinstance(trait, t.PlaySound) and not trait.sound:
            message, fix = "a trait has no sound to play", "Name a file in sounds/, or remove the trait."
            yield Sighting("missing-file", "", message, fix, place)


def boards_of_maps(index: Index) -> Iterator[Sighting]:
    if has_outside_boards(index):
        return
    boards = [(board, map_of(place), place) for board, place in index.every(c.Board)]
    homes = {home for _, home, _ in boards}
    later = {one.name for one, _ in index.every(c.Map)}
    for one, place in () if None in homes else index.every(c.Map):  # an extension's board has no home
        lender = getattr(one, "same_boards_as", "")
        if one not in homes and (not lender or lender in later) and not _has_custom_board(one):
            fix = "Add a Board, with an image or with a width and a height."
            fix = f"Move it after {excerpt(lender)}, whose boards it borrows." if lender else fix
            yield Sighting("missing-board", one.name, f"the map {excerpt(one.name)} has no board", fix, place)
        later.discard(one.name)
    for (_, name), places in repeated(((home, board.name), place) for board, home, place in boards if home):
        message = f"{len(places)} boards of one map are named {excerpt(name)}; only the first can be used"
        for place in places:
            yield Sighting("duplicate-board", name, message, "Give each board a name of its own.", place)


def _has_custom_board(one: c.Map) -> bool:
    return any(picker.find_all(c.Custom) for picker in one.find_all(c.BoardPicker))


def grids_of_boards(index: Index) -> Iterator[Sighting]:
    for holder, places in repeated((place.route[-2], place) for _, place in index.every(Grid)):
        message = f"{holder.label} has {len(places)} grids; only the last is used"
        fix = "Remove the others, or give each to a Zone of a ZonedGrid."
        for place in places:
            yield Sighting("duplicate-grid", holder.label, message, fix, place)


def oversized_pieces(index: Index) -> Iterator[Sighting]:
    for place in index.expansion.too_large:
        message = f"with its prototypes, this piece is past the limit of {limits.MOST_TRAITS:,} traits"
        yield Sighting("bad-piece", "too many traits", message, "Include each prototype only once.", place)


def unused_prototypes(index: Index) -> Iterator[Sighting]:
    included = included_prototypes(index)
    for one, place in index.every(c.PrototypeDefinition):
        if one.name not in included and one.name not in index.foreign:
            message = f"no piece includes the prototype {excerpt(one.name)}"
            fix = "Remove it, unless an extension or a Java class needs it."
            yield Sighting("unused-prototype", one.name, message, fix, place)


def repeated_parts(index: Index) -> Iterator[Sighting]:
    singles = (((place.route[-2], type(one)), place) for one, place in index.every(c.Component) if one.single)
    for (holder, kind), places in repeated(singles):
        message = f"{holder.label} has {len(places)} of {kind.__name__}, where Vassal expects one"
        for place in places[1:]:
            yield Sighting("duplicate-component", kind.__name__, message, "Remove all but one.", place)


def stacks_before_boards(index: Index) -> Iterator[Sighting]:
    """A stack asks for its map's list of boards, and Vassal makes an empty one if there is none yet."""
    waiting = {map_of(place) for _, place in index.every(c.BoardPicker)}
    for one, place in index.every(c.Component):
        if isinstance(one, c.BoardPicker):
            waiting.discard(map_of(place))
        elif isinstance(one, Placed) and (home := map_of(place)) and home in waiting:
            waiting.discard(home)
            message = f"{one.label} comes before the boards of its map, so Vassal may start without them"
            yield Sighting(
                "wrong-order", home.label, message, "Move the map's BoardPicker to the top.", place
            )
