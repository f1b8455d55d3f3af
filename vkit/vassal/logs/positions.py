"""Comparing two positions.

A position is where each piece stands, what its traits hold, and the global properties that a save
restores. What Vassal changes without logging it is left out: which stack a piece is in, persistent
properties, layers that follow a property, and the last results of dice buttons.
"""

from __future__ import annotations

import attrs

from vkit.vassal.logs.commands import MODULE, Step
from vkit.vassal.state.piece import Piece
from vkit.vassal.state.table import PieceChange, Table


@attrs.frozen
class Difference:
    """One thing that two positions disagree on."""

    piece: PieceChange | None
    """None for a global property."""
    property: str | None
    """None if the piece is missing on one side or stands elsewhere."""
    before: str = attrs.field(repr=False)
    after: str = attrs.field(repr=False)

    def __str__(self) -> str:
        """A sentence that gives away no masked piece and no card in a deck."""
        if self.piece is None:
            return f"the global property {self.property} was {self.before} and is {self.after}"
        piece = self.piece.piece
        sides = [side for side in (self.piece.before, self.piece.after) if side is not None]
        secret = all(side.invisible or side.mask or side.deck for side in sides)
        name = "a hidden piece" if secret else piece.name or "a piece with no name"
        if self.piece.before is None:
            return f"{name} has appeared {self.after}"
        if self.piece.after is None:
            return f"{name} is gone; it was {self.before}"
        if self.property is None:
            return f"{name} was {self.before} and is {self.after}"
        if secret:
            return f"{name} {_where(piece)} has changed"
        return f"{self.property} of {name} {_where(piece)} was {self.before} and is {self.after}"


def compare(earlier: Table, later: Table) -> list[Difference]:
    """Every difference between two positions, pieces first."""
    found = []
    for id in {**earlier.pieces, **later.pieces}:
        change = PieceChange(earlier.pieces.get(id), later.pieces.get(id))
        was, now = _where(change.before), _where(change.after)
        if _point(change.before) != _point(change.after):
            found.append(Difference(change, None, was, now))
        found += (Difference(change, name, *values) for name, values in change.properties.items())
    for scope, values in later.scopes.items():
        old = earlier.scopes.get(scope, {})
        for name, value in values.items():
            if old.get(name, value) != value:
                found.append(
                    Difference(None, name if scope == MODULE else f"{name} of {scope}", old[name], value)
                )
    return found


def fingerprints(table: Table, steps: tuple[Step, ...]) -> list[int]:
    """A digest of the position at the start and after each step. The steps are played on `table`."""
    saved = {(scope, name) for scope, values in table.scopes.items() for name in values}
    total = sum(digests(table))
    found = [total]
    for step in steps:
        changes = table.apply(step)
        total += sum(_digest(change.after) - _digest(change.before) for change in changes.pieces)
        for change in changes.properties:
            if (key := (change.scope, change.name)) in saved:
                total += hash(f"{key} {change.after}") - hash(f"{key} {change.before}")
        found.append(total)
    return found


def digests(table: Table) -> set[int]:
    """One for each piece and global property. The more two positions share, the more alike they are."""
    found = set(map(_digest, table.pieces.values()))
    for scope, values in table.scopes.items():
        found.update(hash(f"{scope, name} {value}") for name, value in values.items())
    return found


def _digest(piece: Piece | None) -> int:
    # Through a string, since sums of the hashes of similar tuples can cancel out.
    return 0 if piece is None else hash(f"{piece.id} {_point(piece)} {hash(tuple(piece.stored.values()))}")


def _point(piece: Piece | None) -> tuple[object, ...] | None:
    return None if piece is None else () if piece.map is None else piece.position


def _where(piece: Piece | None) -> str:
    if piece is None or piece.map is None:
        return "on no map"
    if piece.invisible:
        return "out of sight"
    return f"in the deck {piece.deck}" if piece.deck else f"at ({piece.x}, {piece.y}) on {piece.map}"
