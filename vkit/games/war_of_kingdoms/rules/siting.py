"""Where a piece may stand: the rules that placing, deploying, building, moving and `given` lines share."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from vkit.base.wording import counted
from vkit.core.events import Violation
from vkit.core.hexes import column_name
from vkit.games.war_of_kingdoms.rules.board import Hex
from vkit.games.war_of_kingdoms.rules.figures import CAPITAL, SIDES, STRUCTURES, Figures
from vkit.games.war_of_kingdoms.rules.state import State

Found = Iterable[Violation]


def broken(rule: str, message: str, **figures: Any) -> Violation:
    return Violation(rule, message, figures)


def content(state: State, at: Hex) -> str:
    """What a hex holds, as a clause."""
    piece = state.pieces.get(at)
    return f"{at} holds the {piece.name}" if piece else f"{at} is empty"


def off_board(figures: Figures, at: Hex) -> Violation:
    return broken("W1.1", f"{at} is not on the board, which runs from A1 to {figures.map.hexes[-1]}.", hex=at)


def vacant(state: State, at: Hex) -> Found:
    if at not in state.pieces:
        return ()
    return [broken("W1.2", f"{content(state, at)}, and a hex holds only one piece.", hex=at)]


def unburnt(state: State, at: Hex) -> Found:
    if at not in state.fires:
        return ()
    message = f"{at} burns until {state.fires[at]}'s next turn begins, and no piece may enter it."
    return [broken("W8.4", message, hex=at, lit_by=state.fires[at])]


def in_game(figures: Figures, kind: str) -> Found:
    """A Location or fortification is in the game only if it has a price."""
    if kind not in figures.prices and kind != CAPITAL and kind in STRUCTURES:
        if kind == "tower":
            yield broken("W10.3", "These rules have no towers; the `revised` ruleset has.", kind=kind)
        else:
            yield broken("W1.4", f"These rules have no {kind}.", kind=kind)


def home_columns(figures: Figures, side: str) -> range:
    """W2.2: the columns, counted from 0, in which a side's Capital may stand."""
    columns = range(figures.map.columns)
    return columns[: figures.home_columns] if side == SIDES[0] else columns[-figures.home_columns :]


def home(figures: Figures, side: str, at: Hex) -> Found:
    columns = home_columns(figures, side)
    if figures.map.place(at)[0] not in columns:
        first, last = column_name(columns[0]), column_name(columns[-1])
        message = (
            f"{side.capitalize()}'s Capital stands in columns {first} to {last}, and {at} is not in them."
        )
        yield broken("W2.2", message, hex=at, first=first, last=last)


def room(figures: Figures, side: str, locations: int) -> Found:
    """Whether a side with so many Locations may have one more."""
    most = figures.max_locations
    if locations >= most:
        message = (
            f"{side.capitalize()} has {counted(locations, 'Location')}, and may never have more than {most}."
        )
        yield broken("W2.3", message, locations=locations, most=most)


def location(state: State, side: str, at: Hex) -> Found:
    yield from room(state.figures, side, len(state.locations(side)))
    least, most = state.figures.location_distance
    capital = state.capital(side)
    distance = None if capital is None else state.figures.map.distance(capital, at)
    if distance is None or not least <= distance <= most:
        fact = f"{side} has none" if capital is None else f"{at} is {distance} from {capital}"
        message = f"A Location stands {least} to {most} hexes from its own Capital, and {fact}."
        yield broken("W2.4", message, capital=capital, distance=distance, min=least, max=most)
