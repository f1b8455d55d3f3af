"""The bot's attacks: the best set that meets every duty."""

from __future__ import annotations

from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from vkit.core.events import IllegalMove
from vkit.games.hex_and_counter.bots.values import Stakes, expected
from vkit.games.hex_and_counter.mechanics.combat import Combat
from vkit.games.hex_and_counter.mechanics.compulsory import Compulsory
from vkit.games.hex_and_counter.rules.state import Move, State

_CANDIDATES, _BEAM = 800, 24


class _Attacks(NamedTuple):
    gain: float
    units: frozenset[str]
    moves: tuple[Move, ...]


def plan_attacks(state: State, stakes: Stakes) -> list[Move]:
    combat, duty, options = state.figures.the(Combat), state.figures.find(Compulsory), list[_Attacks]()
    for move in islice(combat.candidates(state), _CANDIDATES):
        with suppress(IllegalMove):
            gain = expected(state, combat.plan(state, move, None), stakes)
            options.append(_Attacks(gain, frozenset(move.units + move.targets), (move,)))
    options.sort(key=lambda option: (-option.gain, len(option.units)))
    duties = duty.duties(state) if duty else {}
    bound = {*duties, *(name for opponents in duties.values() for name in opponents)}
    beam = [_Attacks(0, frozenset(), ())]
    for name in sorted(bound, key=lambda name: (state.units[name], name)):
        fitting = [option for option in options if name in option.units]
        best = dict[frozenset[str], _Attacks]()
        for gain, used, moves in beam:
            more = [option for option in fitting if used.isdisjoint(option.units)]
            for extra in more or [_Attacks(0 if name in used else -100, frozenset(), ())]:
                grown = _Attacks(gain + extra.gain, used | extra.units, moves + extra.moves)
                if grown.units not in best or grown.gain > best[grown.units].gain:
                    best[grown.units] = grown
        beam = sorted(best.values(), key=lambda option: -option.gain)[:_BEAM]
    _, used, moves = beam[0]
    for option in options:
        if option.gain > 0 and used.isdisjoint(option.units):
            used, moves = used | option.units, moves + option.moves
    return list(moves)
