import pytest

import vkit
from vkit.core.bots import RandomBot, playout


def wins(game, games):
    """How many games the bot wins against the random one, taking each side in turn."""
    first, won = vkit.start(game), 0
    for seed in range(games):
        sides = first.game.players(first.setup)
        bots = {side: RandomBot() for side in sides} | {sides[seed % 2]: first.game.bots()["competent"]()}
        *_, last = playout(first.game, first.state, bots, seed, 100)
        won += last.state.winners == (sides[seed % 2],)
    return won


@pytest.mark.parametrize(("game", "games", "least"), [("kassala", 20, 19), ("hex-and-counter", 4, 4)])
def test_the_bot_beats_the_random_one(game, games, least):
    assert wins(game, games) >= least


@pytest.mark.parametrize("name", ["waterloo", "chickamauga"])
def test_the_bot_beats_the_random_one_on_large_maps(published, name):
    assert wins(published(name), 2) == 2
