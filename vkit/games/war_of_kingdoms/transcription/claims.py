"""Where the table departs from the rules' position, as the words of `claim` lines."""

from __future__ import annotations

from collections.abc import Iterator

from vkit.games.war_of_kingdoms.rules.figures import SIDES
from vkit.games.war_of_kingdoms.rules.state import Piece, State
from vkit.games.war_of_kingdoms.transcription.observed import Observed


def departures(observed: Observed, state: State) -> Iterator[list[str]]:
    """A claim for each thing that the table shows otherwise than the state has it."""
    shown = set()
    for at, piece in observed.pieces():
        shown.add(at)
        if piece != state.pieces.get(at):
            yield [at, *_about(piece, state.pieces.get(at))]
    yield from ([at, "empty"] for at in state.pieces if at not in shown)
    fires = observed.fires()
    for at in state.figures.map.sorted(fires.keys() ^ state.fires.keys()):
        yield [at, "fire"] if at in fires else [at, "no", "fire"]
    gold = observed.gold()
    for side in SIDES:
        if gold[side] != state.gold[side]:
            yield [side, "gold", str(gold[side])]
        if (reserve := sorted(observed.reserve(side))) != sorted(state.reserve[side]):
            yield [side, "reserve", *reserve]
    if observed.active != state.active:
        yield ["active", observed.active]
    if observed.winner and observed.winner != state.winner:
        yield ["winner", observed.winner]


def _about(shown: Piece, due: Piece | None) -> list[str]:
    if due is None or (shown.side, shown.kind, shown.id) != (due.side, due.kind, due.id):
        return [*filter(None, [shown.side]), shown.id or shown.kind]
    if shown.strength != due.strength:
        return ["strength", str(shown.strength)]
    return ["confused"] if shown.confused else ["not", "confused"]
