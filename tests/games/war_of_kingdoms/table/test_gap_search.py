"""The few moves that are tried in a gap explain any turn without dice."""

from functools import partial
from random import Random

import pytest

import vkit
from vkit.core import roll
from vkit.core.search import Search, distance_to
from vkit.games.war_of_kingdoms.rules import moves as m
from vkit.games.war_of_kingdoms.transcription import gaps

GAME = vkit.game("war-of-kingdoms")


def turn(state, rng):
    """The states of one side's random turn without dice, with the draw that its end makes."""
    side = state.active
    while state.active == side or state.phase == "draw":
        kinds = {}
        for move in GAME.moves(state, state.active):
            if isinstance(move, m.Draw) or not (GAME.chance(state, move) or isinstance(move, m.Resign)):
                kinds.setdefault(move.action, []).append(move)
        weights = [{"end": 1, "deploy": 200, "move": 20, "place": 10}.get(action, 4) for action in kinds]
        move = rng.choice(rng.choices(list(kinds.values()), weights)[0])
        state = GAME.apply(state, move, roll(GAME.chance(state, move), rng))[0]
        yield state


@pytest.mark.parametrize("seed", range(3))
def test_any_part_of_a_turn_is_explained_within_a_small_budget(seed):
    rng, state = Random(seed), vkit.start(GAME, map="skirmish", red="wei", blue="wu").state
    while state.turn < 9:
        states = list(turn(state, rng))
        for goal in (rng.choice(states), states[-1]):
            candidates = partial(gaps.candidates, goal=goal, side=state.active, in_order=tuple)
            reached, distance = partial(gaps.reached, goal=goal), distance_to(GAME, goal)
            found = Search(GAME, 2000).explanations(state, reached, candidates, distance=distance)
            assert next(found, None), (GAME.describe(state), GAME.describe(goal))
        state = states[-1]
