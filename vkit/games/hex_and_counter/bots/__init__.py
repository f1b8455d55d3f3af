"""One bot for every hex-and-counter game. It knows a game only by its mechanics."""

from __future__ import annotations

from collections.abc import Mapping
from random import Random

from vkit.core.bots import listed
from vkit.core.game import AnyGame
from vkit.games.hex_and_counter.bots.attacks import plan_attacks
from vkit.games.hex_and_counter.bots.manoeuvres import Manoeuvres
from vkit.games.hex_and_counter.bots.values import stakes_of, worth
from vkit.games.hex_and_counter.rules import engine, ways
from vkit.games.hex_and_counter.rules.figures import Hex
from vkit.games.hex_and_counter.rules.state import Move, State


class Commander:
    """Plans each phase when it begins, and its attacks again whenever a result spoils the plan."""

    def __init__(self) -> None:
        self.planned: tuple[int, str] | None = None
        self.plan: list[Move] = []

    def choose(self, game: AnyGame, view: State, player: str, rng: Random) -> Move:
        stakes = stakes_of(view, player)
        if view.owed:
            answers: list[Move] = [move for move in listed(game, view, player)[0] if engine.pays(view, move)]
            rng.shuffle(answers)
            return max(answers, key=lambda move: _merit(view, move, stakes.keep))
        if view.figures.phases[view.phase].kind == "replacement":
            steps = [move for move in listed(game, view, player)[0] if move.units]
            return rng.choice(steps) if steps else Move(player, "end")
        moving, end = view.figures.phases[view.phase].kind == "movement", Move(player, "end")
        if self.planned != (view.turn, view.phase):
            self.planned = view.turn, view.phase
            self.plan = Manoeuvres(view, stakes).plan() if moving else plan_attacks(view, stakes)
        if not moving and self.plan and all(engine.check(view, move) for move in self.plan):
            self.plan = plan_attacks(view, stakes)
        for move in self.plan:
            if not engine.check(view, move):
                self.plan.remove(move)
                return move
        options: list[Move] = listed(game, view, player)[0] if engine.check(view, end) else [end]
        return rng.choice(options)


def _merit(state: State, move: Move, objectives: Mapping[Hex, float]) -> float:
    """How good an answer to a result is."""
    if not move.units:
        return 0
    if not move.hexes:
        return -worth(state, move.units) - sum(objectives.get(state.units[name], 0) for name in move.units)
    unit, to = state.figures.units[move.units[0]], move.hexes[0]
    ground = objectives.get(to, 0) - objectives.get(state.units[unit.id], 0)
    if state.owed[0].optional:
        return ground - 0.5
    room = len([*ways.steps(state, unit, to, "retreat")]) / 10
    return (ground + room) * (1 if unit.side == move.side else -1)
