"""A position, for the end of a verdict."""

from __future__ import annotations

from typing import Any

from vkit.base.wording import counted
from vkit.games.war_of_kingdoms.notation.given import marks
from vkit.games.war_of_kingdoms.rules.figures import SIDES
from vkit.games.war_of_kingdoms.rules.state import State


def position(state: State) -> dict[str, Any]:
    """The verdict's `position`."""
    in_order = state.figures.map.sorted
    pieces = {at: state.pieces[at] for at in in_order(state.pieces)}
    return {
        "active": state.active,
        "turn": state.turn,
        "phase": state.phase,
        "gold": dict(state.gold),
        "reserve": {side: list(units) for side, units in state.reserve.items()},
        "fires": in_order(state.fires),
        "confused": [at for at, piece in pieces.items() if piece.confused],
        "pieces": {at: {"side": p.side, "kind": p.kind, "strength": p.strength} for at, p in pieces.items()},
    }


def summary(state: State, explain: bool) -> str:
    """Each side's holdings and, to explain, every piece."""
    in_order = state.figures.map.sorted
    when = f"Turn {state.turn}" if state.turn else "Set-up"
    lines = [f"{when}: {state.winner} has won." if state.winner else f"{when}: {state.active} to play."]
    for side in SIDES:
        capital = state.capital(side)
        holdings = (
            f"Capital at {capital}, strength {state.pieces[capital].strength}" if capital else "no Capital",
            counted(len(state.locations(side)), "Location"),
            counted(len(state.units(side)), "unit"),
            f"{len(state.reserve[side])} in reserve",
            f"{state.gold[side]} gold",
        )
        lines.append(f"{side.capitalize()}: {'; '.join(holdings)}.")
    if state.fires:
        lines.append(f"Fire: {', '.join(in_order(state.fires))}.")
    for at in in_order(state.pieces) if explain else ():
        piece = state.pieces[at]
        name = f"{piece.name} {piece.ratings}" if piece.ratings else piece.name
        lines.append(f"  {at:<4}{', '.join([name, f'strength {piece.strength}', *marks(state, at)])}")
    return "\n".join(lines)
