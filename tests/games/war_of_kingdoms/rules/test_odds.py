"""Exact odds, held against every way in which the dice can fall."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product

import pytest

import vkit
from tests.games.war_of_kingdoms.rules.helpers import position
from vkit.games.war_of_kingdoms import odds

# Each piece has an id or a kind of its own, so that it can be found wherever an effect takes it.
FIGHTS = {
    "attack C3 C4": "C3 red cavalry 3/2/1/2 strength 2;C4 blue pikes 4/3/1/2 strength 1",
    "attack C3 D2": "C3 red swords 1/2/1/2 strength 3;D2 blue village;D2 forest",
    "ram C3 C4": "C3 red machines 3/1/1/1 strength 3;C4 blue capital strength 2",
    "charge C3 C4": "C3 red cavalry 3/1/1/1 strength 1;C4 blue machines 1/4/1/1 strength 2;C5 fire blue",
    "hook C3 C4": "C3 red pikes 3/1/1/1 strength 1;C4 blue bows 1/2/1/1 strength 4 confused;C3 fire blue",
    "fire-arrows C3 C5": "C3 red bows 3/1/1/1 strength 3;C5 blue spears 1/1/1/1 strength 4",
    "hail-of-arrows C3 C5": "C3 red bows 4/1/1/1 strength 3;C5 blue spears 1/1/1/1 strength 2;"
    "C6 blue swords 1/1/1/1;D5 blue pikes 1/1/1/1 strength 1;D5 forest",
    "ignite C3 C4": "C3 red swords 1/1/3/1;C4 hayball;C5 blue bows 1/1/1/1 strength 2;C6 red forge",
}


@pytest.mark.parametrize("order", FIGHTS)
def test_odds_agree_with_every_roll(order):
    before = position("given red gold 9;given " + FIGHTS[order].replace(";", ";given "))
    line = f"red {order}"
    move = before.parse(line)[0]
    pools = [
        list(product(range(1, 11), repeat=pool.count)) for pool in before.game.chance(before.state, move)
    ]
    rolls = list(product(*pools))
    lost = defaultdict(Counter)
    for outcome in rolls:
        after = before.game.apply(before.state, move, outcome)[0]
        left = {piece.name: piece.strength for piece in after.pieces.values()}
        for at, piece in before.state.pieces.items():
            if piece.kind != "hayball":
                lost[at][piece.strength - left.get(piece.name, 0)] += 1
    shares = {at: {n: Fraction(ways, len(rolls)) for n, ways in lost[at].items()} for at in lost}
    found = odds(before, line)
    assert found.losses == {at: share for at, share in shares.items() if share != {0: 1}}
    assert found.destroyed == {at: shares[at].get(before.state.pieces[at].strength, 0) for at in found.losses}
    assert sum(found.hits.values()) == 1


def test_six_dice_follow_the_binomial_law():
    found = odds(position("given C3 red cavalry 3/2/1/2;given C4 blue pikes 4/3/1/2"), "red attack C3 C4")
    assert found.threshold == 7
    assert found.hits[4] == 15 * Fraction(7, 10) ** 4 * Fraction(3, 10) ** 2
    assert (found.expected_loss("C4"), found.expected_loss("C3")) == (Fraction(42, 10), Fraction(18, 10))
    assert found.destroyed == {"C4": Fraction(7, 10) ** 6, "C3": Fraction(3, 10) ** 6}


def test_confusion_hurts_nobody():
    before = position("given red gold 2;given C3 red swords 1/1/4/1;given C4 blue pikes 4/3/1/2")
    found = odds(before, "red confuse C3 C4")
    assert (found.hits, found.losses) == ({0: Fraction(1, 5), 1: Fraction(4, 5)}, {})


def test_only_a_legal_move_with_dice_has_odds():
    before = position("given C3 red swords 1/1/4/1")
    with pytest.raises(vkit.IllegalMove, match=r"W5\.1"):
        odds(before, "red attack C3 C4")
    with pytest.raises(vkit.InputError, match="needs no dice"):
        odds(before, "red move C3 C4")
