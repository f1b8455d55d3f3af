"""What holds in every position of seeded random games."""

import pickle
from functools import cache
from itertools import product
from random import Random

import attrs
import networkx as nx
import pytest

import vkit
from tests.games.war_of_kingdoms.rules.helpers import crowded
from vkit.core import recording, records, roll, rulebook
from vkit.core.bots import RandomBot, playout
from vkit.games.war_of_kingdoms.bots.masks import Masks, goals
from vkit.games.war_of_kingdoms.rules import moves as m
from vkit.games.war_of_kingdoms.rules.board import Map
from vkit.games.war_of_kingdoms.rules.figures import SIDES, STRUCTURES
from vkit.games.war_of_kingdoms.rules.state import find_cities

GAME = vkit.game("war-of-kingdoms")
SEEDS = range(8)


@cache
def random_game(seed):
    """The first position and the steps: from set-up for two seeds, and from a crowded board for the rest."""
    rules = GAME.rulesets[seed % 2]
    first = (
        vkit.start(GAME, rules, map="blank 8x5", red="shu", blue="wu") if seed < 2 else crowded(seed, rules)
    )
    return first, list(playout(GAME, first.state, dict.fromkeys(SIDES, RandomBot()), seed, 10))


def sample(seed, size):
    first, steps = random_game(seed)
    return [first.state, *(step.state for step in steps[:: len(steps) // size])]


def every_move(state, side):
    """All that the notation can say for a side, with its own units and with a few other hexes as units."""
    figures = state.figures
    hexes = (*figures.map.hexes, "A0", "Z9")
    units = [*state.reserve["red"][:4], *state.reserve["blue"][:4], "wu-40", *state.reserve[side]]
    towers = [*(at for at, piece in state.pieces.items() if piece.kind == "tower"), "C3"]
    yield from (m.Draw(side), m.End(side), m.Resign(side))
    yield from (m.PlaceStructure(side, kind, at) for kind, at in product(STRUCTURES, hexes))
    yield from (m.Deploy(side, unit, at) for unit, at in product(units, hexes))
    for origin in (*state.units(side), "C3", "Z9") if side == state.active else list(state.units(side))[:1]:
        yield m.Replenish(side, origin)
        for at in hexes:
            yield from (kind(side, origin, at) for kind in (m.March, m.Ignite, m.Confuse))
            yield from (m.Shoot(side, origin, at, tower) for tower in towers)
            if origin == "Z9" or at not in figures.map.names or figures.map.distance(origin, at) <= 3:
                yield from (m.Attack(side, origin, at, special) for special in (None, *figures.specials))
                yield from (m.Build(side, origin, at, kind) for kind in STRUCTURES)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_move_is_accepted_exactly_if_it_is_listed(seed):
    rules = {"claim", *rulebook.load(GAME).rules}
    for state, side in product(sample(seed, 2)[:3], SIDES):
        refusals = {move: GAME.check(state, move) for move in every_move(state, side)}
        assert {move for move, found in refusals.items() if not found} == set(GAME.moves(state, side))
        for violation in (violation for found in refusals.values() for violation in found):
            assert violation.rule in rules
            assert not violation.message[0].islower() and violation.message[-1] == ".", violation
            assert "None" not in violation.message


def test_the_random_games_hold_every_kind_of_move():
    played = {type(step.move) for seed in SEEDS for step in random_game(seed)[1]}
    assert played == set(m.KINDS) - {m.Resign}


@pytest.mark.parametrize("seed", SEEDS)
def test_any_position_reads_back_from_its_given_lines(seed):
    first, steps = random_game(seed)
    for step in steps:
        verdict = records.judge(vkit.Position(GAME, first.setup, step.state).record())
        assert (verdict.findings, verdict.state) == ((), step.state)
        assert step.state.cities == find_cities(step.state.pieces)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_record_gives_the_states_and_events_of_its_game(seed):
    first, steps = random_game(seed)
    lines = [*GAME.describe(first.state), *(GAME.format(first.setup, s.move, s.outcome) for s in steps)]
    verdict = records.judge(recording.text(GAME, first.setup, lines))
    assert (verdict.findings, verdict.start, verdict.state) == ((), first.state, steps[-1].state)
    assert [step[:4] for step in verdict.history] == [step[:4] for step in steps]


@pytest.mark.parametrize("seed", SEEDS[2:])
def test_moves_go_where_dijkstra_says(seed):
    for state in sample(seed, 6):
        side, graph = state.active, state.figures.map.graph()
        graph.remove_nodes_from([*state.fires, *(at for at, p in state.pieces.items() if p.side != side)])
        listed = {(move.origin, move.target) for move in GAME.moves(state, side) if type(move) is m.March}
        expected = set()
        for origin, unit in state.units(side).items():
            if unit.confused or origin in state.moved | state.acted or state.phase not in ("deploy", "units"):
                continue
            open_ground = graph.copy()
            open_ground.add_edges_from(
                (origin, n) for n in state.figures.map.neighbours[origin] if n in graph
            )
            open_ground.add_node(origin)
            points = {"cavalry": 6, "machines": 3}.get(unit.kind, 4)
            reach = nx.single_source_dijkstra_path_length(
                open_ground, origin, points, lambda _, to, __, forest=state.forest: 1 + (to in forest)
            )
            expected |= {(origin, at) for at in reach if at not in state.pieces}
            assert set(goals(state, origin, points, side)) == reach.keys() - state.pieces.keys()
        assert listed == expected


@pytest.mark.parametrize("seed", range(40))
def test_rings_of_masks_agree_with_the_boards_search(seed):
    rng = Random(seed)
    board = Map("blank", rng.randint(1, 9), rng.randint(1, 9))
    costs = {at: rng.choice([1, 1, 2, 5, None]) for at in board.hexes}
    masks = Masks(board)
    ground = [(cost, masks.mask(at for at in costs if costs[at] == cost)) for cost in (1, 2, 5)]
    budget = rng.choice([0, 3, 6, 99])
    for start in board.hexes:
        found = [(at, cost) for cost, ring in masks.rings(start, ground, budget) for at in masks.unmask(ring)]
        assert sorted(found) == sorted(board.search([start], lambda _, to: costs[to], budget).items())


@pytest.mark.parametrize("seed", SEEDS)
def test_a_referee_who_keeps_going_survives_any_move(seed):
    rng = Random(seed)
    for state in sample(seed, 2):
        for _ in range(3):
            kinds = {}
            for move in every_move(state, rng.choice(SIDES)):
                kinds.setdefault(move.action, []).append(move)
            del kinds["resign"]
            for move in map(rng.choice, rng.choices(list(kinds.values()), k=30)):
                if GAME.check(state, move):
                    outcome = (
                        (("wu-40",),) if move.action == "draw" else ((1, 1, 5), (2,))[: rng.randint(0, 2)]
                    )
                    state = GAME.force(state, move, outcome)[0]
                else:
                    state = GAME.apply(state, move, roll(GAME.chance(state, move), rng))[0]
                assert state.cities == find_cities(state.pieces)
                assert min(state.gold.values()) >= 0
                assert all(piece.strength > 0 for piece in state.pieces.values())
                assert GAME.summary(state, explain=True)


def test_a_state_cannot_be_changed():
    state = random_game(2)[1][-1].state
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        state.active = "blue"
    for mapping in (state.pieces, state.gold, state.fires, state.reserve, state.undrawn, state.cities):
        with pytest.raises(TypeError):
            mapping["red"] = None
    copy = pickle.loads(pickle.dumps(state))
    assert (copy, hash(copy)) == (state, hash(state))
