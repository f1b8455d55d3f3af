"""Searching the rules for moves that explain a position."""

from functools import partial

import pytest

import vkit
from vkit.core.search import Search, distance_to, moves_of


def explain(start, goal, search, **how):
    game = start.game

    def candidates(state):
        tries = (one for actor in game.status(state).actors for one in moves_of(game, state, actor))
        return (one for one in tries if not game.secret(one[0]))

    found = search.explanations(start.state, goal.state.__eq__, candidates, **how)
    return [[game.format(start.setup, *play) for play in line.plays] for line in found]


@pytest.mark.usefixtures("noughts")
def test_it_finds_a_line_or_says_that_its_budget_ran_out():
    start = vkit.start("noughts")
    goal = start.play("x A1").play("o B2").play("x C3")
    distance = distance_to(start.game, goal.state)
    [line] = explain(start, goal, search := Search(start.game, 40), distance=distance)
    assert (sorted(line), search.exhausted) == (["o B2", "x A1", "x C3"], True)
    assert (explain(start, goal, search := Search(start.game, 15), distance=distance), search.exhausted) == (
        [],
        True,
    )
    assert (explain(goal, start, search := Search(start.game)), search.exhausted) == ([], False)


def test_it_uses_all_the_known_dice_in_their_order_and_invents_none():
    start = vkit.start("rolling-ranch", players="ann")
    goal = start.play("roll 6 4").play("ann rescue chicken a4")
    search = Search(start.game)
    find = partial(explain, start, goal, search, distance=distance_to(start.game, goal.state))
    assert find(dice=(6, 4)) == [["roll 6 4", "ann rescue chicken a4"]]
    assert search.nearest.state == goal.state
    assert find() == find(dice=(4, 6)) == find(dice=(6, 4, 1)) == []
    assert not search.exhausted
