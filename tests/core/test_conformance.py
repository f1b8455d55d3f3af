"""The conformance check passes the games that keep the interface's promises, and only those."""

import runpy

import pytest

import vkit
from vkit.core import Machine, Transition, Violation
from vkit.testing import conformance


def test_the_tiny_game_passes_its_own_tests(noughts):
    tests = [
        test for name, test in runpy.run_path(str(noughts / "test_noughts.py")).items() if name[:5] == "test_"
    ]
    assert len(tests) == 3
    for test in tests:
        test()


def faults(game):
    good = type(game)
    yield (
        "is not listed, yet accepted",
        {
            "moves": lambda self, state, player: iter(
                list(good.moves(game, state, player))[-1:]
                if len(state.marks) % 3
                else good.moves(game, state, player)
            )
        },
    )
    yield (
        "reads back as another move",
        {"format": lambda self, setup, move, outcome=None: f"{move.player} Z9"},
    )
    yield "read back as another state", {"describe": lambda self, state: good.describe(game, state)[1:]}
    yield (
        "the machine has no",
        {
            "machine": Machine(
                "x",
                [
                    Transition("x", ("mark",), "x"),
                    Transition("x", ("skip",), "o"),
                    Transition("x", ("skip",), "over"),
                    Transition("o", ("mark",), "x"),
                ],
            )
        },
    )
    yield "no transition leads", {"machine": Machine("over", good.machine.transitions)}
    yield (
        "the rulebook has no rule",
        {"check": lambda self, *args: [Violation("N9.9", "No.")] * len(good.check(game, *args))},
    )
    yield (
        "raises IndexError",
        {"parse": lambda self, setup, words: good.parse(game, setup, [words[0], words[1]])},
    )
    yield "the line `claim.* raises", {"claim": lambda self, state, words: int(words[0])}
    yield 'entry point is named "crosses"', {"name": "crosses"}


@pytest.mark.parametrize("number", range(9))
def test_a_broken_promise_is_named(noughts, number):
    game = vkit.game("noughts")
    message, methods = list(faults(game))[number]
    with pytest.raises(AssertionError, match=message):
        conformance(type("Broken", (type(game),), methods)())


RANCH = vkit.game("rolling-ranch")


@pytest.mark.parametrize(
    ("message", "methods"),
    [
        (
            "with the empty outcome",
            {"check": lambda _, state, move, dice=None: RANCH.check(state, move, dice or None)},
        ),
        (
            "with the outcome .*999999",
            {"check": lambda _, state, move, dice=None: RANCH.check(state, move, None if dice else dice)},
        ),
        ("shows the secret of `p. mission", {"view": lambda _, state, player: state}),
    ],
)
def test_a_broken_promise_about_dice_and_cards_is_named(message, methods):
    with pytest.raises(AssertionError, match=message):
        conformance(type("Broken", (type(RANCH),), methods)())
