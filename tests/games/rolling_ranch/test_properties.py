"""What holds in every position of seeded random games."""

import pickle
from functools import cache
from itertools import combinations, product
from pathlib import Path
from random import Random

import attrs
import pytest

import vkit
from vkit.core import TABLE, records, roll, rulebook
from vkit.core.bots import RandomBot, playout
from vkit.games.rolling_ranch.rules.figures import ANIMALS, BUILDINGS
from vkit.games.rolling_ranch.rules.moves import Breed, Build, Collect, Pass, Rescue, Roll

GAME = vkit.game("rolling-ranch")
RULES = Path(__file__).with_name("rules")
TABLES = [
    ("standard", "A", "ann bob"),
    ("standard", "B", '"Mary Ann" roll'),
    (RULES / "dice.toml", "B", "1"),
    (RULES / "doubles.toml", "A", "小明 Zoë"),
    (RULES / "small.toml", "A", "3"),
]
each_table = pytest.mark.parametrize("seed", range(len(TABLES)))


@cache
def random_game(seed):
    rules, sheet, players = TABLES[seed]
    first = vkit.start(GAME, rules, sheet=sheet, players=players)
    bots = dict.fromkeys(GAME.players(first.setup), RandomBot())
    return first, list(playout(GAME, first.state, bots, seed, GAME.turn_cap))


def every_move(state, player):
    """All that the notation can say for a player, with boxes on one building or a few on two."""
    spaces = (*state.match.sheet.named, "z1")
    bonuses = (None, "barn1", "barn2", "warehouse1", "warehouse2", "greenhouse1")
    boxes = [(wood, nail) for wood in range(5) for nail in range(3) if wood or nail]
    crossings = [((name, *crossed),) for name in BUILDINGS for crossed in boxes]
    crossings += (a + b for a, b in combinations(sorted(crossings), 2) if a[0][0] != b[0][0] and small(a + b))
    yield Pass(player)
    yield from (Rescue(player, *words) for words in product(ANIMALS, spaces, bonuses))
    yield from (Collect(player, *words) for words in product(((), *crossings), bonuses[:4]))
    yield from (Breed(player, *words) for words in product(ANIMALS, spaces))
    choices = (None, "wood", "chicken", "nail", "animal")
    yield from (Build(player, *words) for words in product(BUILDINGS, spaces, choices))


def small(crossing):
    return sum(wood + nail for _, wood, nail in crossing) <= 3


@each_table
def test_a_move_is_accepted_exactly_if_it_is_listed(seed):
    first, steps = random_game(seed)
    player, rules = first.state.match.players[0], rulebook.load(GAME).rules
    moves = list(every_move(first.state, player))
    states = [first.state, *(step.state for step in steps)]
    situations = {(s.turn(player).phase, s.dice and s.dice.double): s for s in states}
    for state in (*situations.values(), states[-1]):
        refusals = {move: GAME.check(state, move) for move in moves}
        listed = set(GAME.moves(state, player))
        assert not any(GAME.check(state, move) for move in listed)
        assert {move for move, found in refusals.items() if not found} <= listed
        for violation in (violation for found in refusals.values() for violation in found):
            assert violation.rule in rules
            assert violation.message[-1] == "." and "None" not in violation.message, violation
    for state in states:
        assert bool(GAME.check(state, Roll())) != bool(list(GAME.moves(state, TABLE)))


def test_the_random_games_end_and_hold_every_kind_of_move():
    games = [random_game(seed)[1] for seed in range(len(TABLES))]
    assert all(GAME.status(steps[-1].state).finished for steps in games)
    moves = [step.move for steps in games for step in steps]
    assert {move.action for move in moves} == {
        "mission",
        "roll",
        "rescue",
        "collect",
        "pass",
        "bonus",
        "build",
        "breed",
    }
    assert {move.using for move in moves if type(move) is Rescue} >= {"warehouse1", "warehouse2"}


@each_table
def test_any_position_reads_back_from_its_given_lines(seed):
    first, steps = random_game(seed)
    for step in steps:
        verdict = records.judge(vkit.Position(GAME, first.setup, step.state).record())
        assert (verdict.findings, verdict.state) == ((), step.state)


@each_table
def test_a_referee_who_keeps_going_survives_any_move(seed):
    rng, (first, steps) = Random(seed), random_game(seed)
    kinds = {Roll: [Roll()]}
    for move in every_move(first.state, first.state.match.players[0]):
        kinds.setdefault(type(move), []).append(move)
    for state in (first.state, steps[len(steps) // 2].state, steps[-1].state):
        for _ in range(150):
            move = rng.choice(rng.choice(list(kinds.values())))
            outcome = roll(GAME.chance(state, move), rng)
            before = state.ranches[0].marks
            state = (GAME.force if GAME.check(state, move, outcome) else GAME.apply)(state, move, outcome)[0]
            assert all(old in (None, new) for old, new in zip(before, state.ranches[0].marks, strict=True))
        assert GAME.summary(state, explain=True)


def test_a_view_hides_the_others_missions_until_the_end():
    _, steps = random_game(0)
    playing, over = steps[20].state, steps[-1].state
    cards = [ranch.mission for ranch in playing.ranches]
    assert None not in cards
    assert [ranch.mission for ranch in GAME.view(playing, "ann").ranches] == [cards[0], None]
    assert [ranch.mission for ranch in GAME.view(playing, None).ranches] == [None, None]
    assert GAME.view(over, None) == over


def test_a_state_cannot_be_changed():
    state = random_game(0)[1][-1].state
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        state.round = 1
    with pytest.raises(TypeError):
        state.ranches[0].buildings["barn1"] = None
    copy = pickle.loads(pickle.dumps(state))
    assert (copy, hash(copy)) == (state, hash(state))
