"""Whole hex games in the real engine. Each attack's odds and result must be the library's."""

import pytest

import vkit
from tests.engine.hex_and_counter import Driver, open_module
from tests.games.hex_and_counter.conftest import published  # noqa: F401


def as_played(plays):
    """A choice that is not taken up leaves no trace, and an only retreat needs no line."""
    return [(move, outcome) for move, outcome in plays if move.action not in ("pass", "retreat")]


def read_back(driver, log):
    driver.engine.end_log()
    verdict = vkit.check(log)
    assert (verdict.findings, verdict.partial, verdict.state) == ((), False, driver.state)
    return [(step.move, step.outcome) for step in verdict.history]


@pytest.mark.parametrize(
    ("name", "actions"),
    [
        ("kassala", {"move", "attack", "lose", "advance", "end"}),
        ("hex-and-counter", {"move", "enter", "attack", "lose", "retreat", "advance", "end"}),
    ],
    ids=["kassala", "starter"],
)
def test_ten_whole_games_are_read_back_as_played(vassal, tmp_path, name, actions):
    game, read, results = vkit.game(name), set(), set()
    with open_module(vassal, game, tmp_path) as engine:
        for seed in range(10):
            engine.seed(seed)
            driver = Driver(engine, game).begin(log := tmp_path / f"{seed}.vlog")
            driver.play_on(seed, {side: game.bots()["competent"]() for side in driver.f.sides})
            plays = read_back(driver, log)
            assert game.status(driver.state).finished
            assert as_played(plays) == as_played(driver.played)
            read |= {move.action for move, _ in plays}
            results |= {event.result for event in driver.events if event.kind == "fought"}
            print(f"{name} {seed}: {len(plays)} moves, won by {driver.state.winners}", flush=True)
    assert read >= actions
    assert len(results) >= 4


@pytest.mark.parametrize("name", ["waterloo", "chickamauga"])
def test_a_recorded_game_of_a_larger_map_is_played_again(vassal, tmp_path, published, name):  # noqa: F811
    record = vkit.check((folder := published(name)) / "games" / "01.game")
    with open_module(vassal, vkit.game(folder), tmp_path) as engine:
        driver = Driver(engine, vkit.game(folder)).begin(log := tmp_path / "game.vlog")
        for step in list(record.history)[:400]:
            driver.play(step.move, step.outcome[0] if step.outcome else ())
        read_back(driver, log)
