"""What is done with the counters in any legal game reads back as that game."""

from itertools import count
from pathlib import Path

import pytest

import vkit
from vkit.core.bots import playout
from vkit.core.steps import Place
from vkit.games.hex_and_counter.rules import engine
from vkit.games.hex_and_counter.transcription.drags import Drop, Trail, meant
from vkit.games.hex_and_counter.transcription.observed import Standing


def assert_reads_back(state, plays):
    """Between two attacks or ends, the reader is given only the drops."""
    read, trails, order = state, {}, count()

    def handle(before, after, events, by_hex=()):
        for event in (event for event in events if event.kind == "moved"):
            hexes = by_hex or event.path[-1:]
            trails.setdefault(event.unit, []).extend(Drop(at, None, Place(), next(order)) for at in hexes)
        for unit in before.figures.units:
            now = Standing.of(after, unit)
            if now != Standing.of(before, unit) and (unit not in trails or trails[unit][-1].at != now.at):
                trails.setdefault(unit, []).append(Drop(now.at, None, Place(), next(order)))

    for move, outcome in plays:
        if move.action in ("attack", "end"):
            *_, last = engine.stages(state)
            handle(state, last.state, last.events)
            state = last.state
            for one in meant(
                read, {unit: Trail(drops, Standing.of(state, unit)) for unit, drops in trails.items()}
            ):
                assert not engine.check(read, one), (one, move)
                read = engine.apply(read, one)[0]
            assert not engine.check(read, move, outcome), move
            read = engine.apply(read, move, outcome)[0]
            trails.clear()
        before, (state, events) = state, engine.apply(state, move, outcome)
        handle(before, state, events, move.hexes)
        if move.action in ("attack", "end"):
            assert (read.units, read.lost, read.exited, read.owed) == (
                state.units,
                state.lost,
                state.exited,
                state.owed,
            )


@pytest.mark.parametrize("rules", [None, Path(__file__).parent / "varied.toml"], ids=["starter", "varied"])
def test_games_between_bots(rules):
    start = vkit.start("hex-and-counter", rules)
    bots = {side: start.game.bots()["competent"]() for side in start.setup.figures.sides}
    steps = playout(start.game, start.state, bots, 1, 99)
    assert_reads_back(start.state, [(step.move, step.outcome) for step in steps])


@pytest.mark.parametrize("name", ["kassala", "waterloo", "chickamauga"])
def test_the_recorded_games(published, name):
    for record in sorted((published(name) / "games").glob("*.game"))[:2]:
        verdict = vkit.check(record)
        assert_reads_back(verdict.start, [(step.move, step.outcome) for step in verdict.history])


@pytest.mark.parametrize("path", [("0803", "0904"), ("0802", "0903"), ("0803", "0903"), ("0903",)])
def test_a_long_retreat_goes_the_way_that_it_was_dragged(path):
    start = vkit.start("hex-and-counter")
    given = ["turn 1 blue combat", "empty", "r1 0703", "owed retreat red 2 r1"]
    state = start.game.given(start.setup, [(0, line.split()) for line in given])
    trail = Trail([Drop(at, None, Place(), n) for n, at in enumerate(path)], Standing(path[-1]))
    [move] = meant(state, {"r1": trail})
    assert (move.action, move.hexes, engine.check(state, move)) == ("retreat", path, [])
