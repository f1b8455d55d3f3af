"""The bot's economy: its Capital, its Locations and its deployments."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from random import Random

from vkit.games.war_of_kingdoms.bots.distances import distances
from vkit.games.war_of_kingdoms.rules import moves as m
from vkit.games.war_of_kingdoms.rules import siting
from vkit.games.war_of_kingdoms.rules.board import Hex
from vkit.games.war_of_kingdoms.rules.checks import check
from vkit.games.war_of_kingdoms.rules.figures import CAPITAL, ENEMY, SIDES, Figures
from vkit.games.war_of_kingdoms.rules.state import State

_BARRACKS_SHARE = 0.35  # of a full city
_SIEGE_RESERVE = 2


def wanted(state: State, side: str) -> str | None:
    """The Location that a side needs most, if it may have another."""
    return _wanted(state.figures, state.locations(side), state.reserve[side], state.undrawn[side])


@lru_cache(maxsize=4)  # every unit near its Capital asks
def _wanted(
    figures: Figures, locations: tuple[str, ...], reserve: tuple[str, ...], undrawn: tuple[str, ...]
) -> str | None:
    city = Counter(locations)
    if city.total() >= figures.max_locations:
        return None
    coming = reserve + undrawn
    barracks = min(round(figures.max_locations * _BARRACKS_SHARE), len(undrawn))
    flow = barracks * figures.barracks_draws / max(figures.location_deployments, 1)
    needs = Counter([figures.types[figures.units[unit].kind].needs for unit in coming])
    plan = {kind: max(1, round(flow * number / len(coming))) for kind, number in needs.items() if kind}
    plan["barracks"] = barracks
    short = {kind: city[kind] / number for kind, number in plan.items() if city[kind] < number}
    return next(
        (kind for kind in (*sorted(short, key=short.__getitem__), "village") if kind in figures.prices), None
    )


def sites(state: State, side: str) -> list[Hex]:
    """Where a side may put a Location."""
    capital, figures = state.capital(side), state.figures
    if not capital:
        return []
    least, most = figures.location_distance
    barred = {*figures.map.within(capital, least - 1), *state.pieces, *state.fires}
    return [at for at in figures.map.within(capital, most) if at not in barred]


def _capital_sites(state: State, side: str) -> list[Hex]:
    places, columns = state.figures.map.places, siting.home_columns(state.figures, side)
    return [at for at, (column, _) in places.items() if column in columns and at not in state.pieces]


def place(state: State, side: str, rng: Random) -> m.Move:
    """The Capital away from the edges, then Locations: villages in front, to be lost first."""
    board = state.figures.map
    if state.phase == "capital":
        rear = 0 if side == SIDES[0] else board.columns - 1

        def exposure(at: Hex) -> float:
            column, row = board.place(at)
            return (column == rear) + max(abs(row - (board.rows - 1) / 2) - 2, 0) + rng.random()

        return m.PlaceStructure(side, CAPITAL, min(_capital_sites(state, side), key=exposure))
    kind, free = wanted(state, side), sites(state, side)
    if not state.capital(ENEMY[side]) and len(left := _capital_sites(state, ENEMY[side])) == 1:
        free = [at for at in free if at not in left]  # without a second Capital there is no game
    if not kind or not free:
        return m.End(side)
    forward = 1 if (side == SIDES[0]) == (kind == "village") else -1
    return m.PlaceStructure(side, kind, max(free, key=lambda at: forward * board.place(at)[0] + rng.random()))


def deploy(state: State, side: str) -> m.Deploy | None:
    """The best fighter that may be deployed, as near to the enemy as may be. Siege units come last."""
    figures, capital = state.figures, state.capital(side)
    if not capital or not state.reserve[side]:
        return None
    goal = state.capital(ENEMY[side]) or capital
    free = [at for at in figures.map.neighbours[capital] if at not in state.pieces and at not in state.fires]
    if not free:
        return None
    at = min(free, key=distances(figures.map, goal).__getitem__)
    units = [figures.units[name] for name in state.reserve[side]]
    for unit in sorted(units, key=lambda u: (figures.types[u.kind].siege, -u.ratings.atk - u.ratings.war)):
        if figures.types[unit.kind].siege and _holds_back(state, side):
            return None
        if not check(state, move := m.Deploy(side, unit.id, at)):
            return move
    return None


def _holds_back(state: State, side: str) -> bool:
    """Only siege units win, so the last stay in reserve until the war is decided, one way or the other."""
    figures = state.figures
    coming = [figures.units[name] for name in (*state.reserve[side], *state.undrawn[side])]
    ours, theirs = len(state.units(side)), len(state.units(ENEMY[side]))
    last = sum(figures.types[unit.kind].siege for unit in coming) <= _SIEGE_RESERVE
    return last and theirs > 1 and theirs < 3 * ours and ours < 3 * theirs and state.turn > 0
