"""Whole games in the real engine. After every move the table must show what the library says.

The module's traits are a second implementation of the rules, and only these games hold the two together.
"""

from collections import Counter
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

import pytest

import vkit
from tests.engine.war_of_kingdoms import GAME, Driver, open_module, order_of
from vkit.games.war_of_kingdoms.rules import events as e
from vkit.games.war_of_kingdoms.rules import moves as m

CHANGED = Path(__file__).parents[1] / "games" / "war_of_kingdoms" / "table" / "changed.toml"
LAST_TURN = 100


class Series(NamedTuple):
    rules: str | Path
    map: str
    seeds: range

    def __str__(self) -> str:
        return f"{Path(self.rules).stem}-{self.map.split()[0]}"


SERIES = (
    Series(CHANGED, "vale", range(100, 114)),
    Series("revised", "blank 8x7", range(200, 207)),
    Series("prototype", "blank 8x7", range(300, 307)),
    Series("revised", "skirmish", range(400, 401)),
    Series("prototype", "skirmish", range(501, 502)),
)


class Fidget:
    """Between moves, does what people do and what must change nothing."""

    def __init__(self, driver: Driver, rng: Random) -> None:
        self.driver, self.engine, self.rng = driver, driver.engine, rng

    def before(self, move) -> None:
        if self.driver.state.pieces and not isinstance(move, m.Draw) and self.rng.random() < 0.1:
            self.driver.sit(move.side)
            self.rng.choice([self.nudge, self.put_back, self.think_again, self.undo, self.undo])(move)
            self.engine.chat()
            self.driver.agree()

    def nudge(self, move) -> None:
        piece = self.driver.at(self.rng.choice(sorted(self.driver.state.pieces)))
        self.engine.drag(piece, piece.x + 9, piece.y - 14)

    def put_back(self, move) -> None:
        state = self.driver.state
        at = self.rng.choice(sorted(state.pieces))
        self.driver.drag(at, self.rng.choice(state.figures.map.hexes), at)

    def think_again(self, move) -> None:
        if isinstance(move, m.Aimed) and not isinstance(move, m.March):
            self.driver.order(move)
            self.engine.click(*self.driver.point(move.origin))

    def undo(self, move) -> None:
        self.driver.perform(move)
        for _ in range(2 if isinstance(move, m.Aimed) and not isinstance(move, m.March) else 1):
            self.engine.undo()


def curious(driver: Driver, move, tried: Counter):
    """The bot's move or, in its place, an order that has hardly been tried under these rules."""
    if not driver.state.turn or not isinstance(move, m.Order | m.End):
        return move
    orders = (one for one in GAME.moves(driver.state, move.side) if isinstance(one, m.Order))
    rare = (one for one in orders if tried[order_of(one)] < 3 and one.action != "move")
    return min(rare, key=lambda one: tried[order_of(one)], default=move)


def play(driver: Driver, seed: int, log: Path, tried: Counter) -> None:
    """Every third game is played with a restless hand, and every fourth from the ready set-up."""
    driver.engine.seed(seed)
    driver.begin_ready(log) if seed % 4 == 1 else driver.begin(log)
    fidget = Fidget(driver, Random(seed))
    for planned in driver.bot_moves(seed, LAST_TURN):
        move = curious(driver, planned, tried)
        if seed % 3 == 0:
            fidget.before(move)
        driver.play(move)
        tried[order_of(move)] += 1
    driver.engine.end_log()


@pytest.fixture(scope="module")
def played(vassal, tmp_path_factory):
    """Plays a series once. Gives each game's driver with the referee's verdict on its log."""

    @cache
    def run(series: Series):
        folder, games, tried = tmp_path_factory.mktemp(str(series)), [], Counter()
        setup = GAME.setup(series.rules, map=series.map)
        with open_module(vassal, setup, folder) as engine:
            for seed in series.seeds:
                red, blue = Random(seed).sample(list(setup.figures.factions), 2)
                driver = Driver(engine, GAME.setup(series.rules, map=series.map, red=red, blue=blue))
                play(driver, seed, log := folder / f"{seed}.vlog", tried)
                games.append((driver, vkit.check(log)))
                print(f"{series} {seed}: {len(driver.lines)} moves, won by {driver.state.winner}", flush=True)
        return games

    return run


@pytest.mark.parametrize("series", SERIES, ids=str)
def test_the_referee_reads_what_was_played(played, series):
    for seed, (driver, verdict) in zip(series.seeds, played(series), strict=True):
        lines = [GAME.format(verdict.setup, step.move, step.outcome) for step in verdict.history]
        assert verdict.legal, verdict.findings
        assert verdict.state == driver.state
        if seed % 3:
            assert (lines, verdict.findings) == (driver.lines, ())
        else:
            assert sorted(lines) == sorted(driver.lines)
            assert {finding.rule for finding in verdict.findings} <= {"undo"}


def test_the_games_cover_the_rules(played):
    games = [(series, driver) for series in SERIES for driver, _ in played(series)]
    events = [event for _, driver in games for event in driver.events]
    assert len(games) >= 30
    endings = Counter(event.how for event in events if isinstance(event, e.Won))
    assert endings.keys() == {"capital"}
    assert endings["capital"] >= 20
    assert {event.how for event in events if isinstance(event, e.Moved)} == {
        *("move", "push", "follow", "pull", "pass")
    }
    assert {event.cause for event in events if isinstance(event, e.Damaged)} == {
        *("attack", "strike back", "area", "shoot", "fire")
    }
    for rules in ("prototype", "revised", CHANGED):
        drivers = [driver for series, driver in games if series.rules == rules]
        figures = drivers[0].setup.figures
        orders = {order_of(driver.parse(line)[0]) for driver in drivers for line in driver.lines}
        assert orders >= {
            *("place capital", "draw", "deploy", "move", "attack", "replenish", "confuse", "ignite", "end"),
            *(["shoot"] if "tower" in figures.prices else []),
            *(f"attack {name}" for name in figures.specials),
            *(f"build {kind}" for kind in figures.prices),
        }
