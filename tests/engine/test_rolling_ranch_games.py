"""Whole games of Rolling Ranch in the real engine. After every move the table agrees with the library."""

from pathlib import Path

import pytest

import vkit
from tests.engine.rolling_ranch import Game, same_as_kept
from vkit.games.rolling_ranch.bots import Rancher
from vkit.games.rolling_ranch.rules.figures import BARNS, BUILDINGS, WAREHOUSES

ROOT = Path(__file__).resolve().parents[2]
HOUSE = ROOT / "tests/games/rolling_ranch/table/data/house.toml"

SERIES = [
    (6, {"players": "1", "sheet": "A"}),
    (6, {"players": "2", "sheet": "B"}),
    (3, {"players": "ann bob cat", "sheet": "A"}),
    (1, {"players": "6", "sheet": "B"}),
    (12, {"players": "3", "rules": HOUSE}),
    (3, {"players": "2", "sheet": "B", "rules": HOUSE}),
]
"""How many games are played with each module."""


def opened(vassal, folder, **options):
    vkit.build("rolling-ranch", **options).write(folder / "ranch.vmod")
    return vassal(folder / "ranch.vmod")


def play(engine, log, seed, bot, options):
    """A whole game, whose log must be judged as the game that the library played beside it."""
    game = Game.begin(engine, log, seed, bot=bot, **options)
    game.play()
    engine.end_log()
    status, verdict = game.position.status, vkit.check(log)
    assert status.finished
    chat = engine.chat()
    assert f"* The game is over. It is won by {', '.join(map(game.ranch.name, status.winners))}." in chat
    assert not [line for line in chat if line.startswith("* But ")]
    assert (verdict.findings, verdict.finished, verdict.winners) == ((), True, status.winners)
    assert verdict.state.ranches == game.position.state.ranches
    played = [verdict.game.format(verdict.setup, step.move, step.outcome) for step in verdict.history]
    assert sorted(played) == sorted(game.lines)
    return game


def test_thirty_whole_games_cover_every_action(vassal, tmp_path):
    games = []
    for count, options in SERIES:
        with opened(vassal, tmp_path, **options) as engine:
            for seed in range(len(games), len(games) + count):
                bot = Rancher() if seed % 3 == 0 else None
                games.append(play(engine, tmp_path / f"{seed}.vlog", seed, bot, options))
    matches = [game.match for game in games]
    assert len(games) >= 30
    assert {len(match.players) for match in matches} == {1, 2, 3, 6}
    assert {(match.sheet.name, match.rules.breeding) for match in matches} == {
        (sheet, breeding) for sheet in "AB" for breeding in ("all", "dice")
    }
    assert {game.match.rules.breeding for game in games if "breed" in game.covered} == {"all", "dice"}
    assert set().union(*(game.covered for game in games)) == {
        *("rescue", "collect", "pass", "breed", "a drag", "a cross after a building"),
        *("collect wood", "collect nail", "rescue chicken", "rescue animal"),
        *(f"rescue {name}" for name in WAREHOUSES),
        *(f"build {name}" for name in BUILDINGS if name not in BARNS),
        *(f"build {name} {bonus}" for name, bonuses in BARNS.items() for bonus in bonuses),
    }


@pytest.mark.parametrize(
    ("kept", "seed", "bot", "options"),
    [
        ("examples/rolling-ranch/three-players.vlog", 7, Rancher(), {"players": "ann bob cat"}),
        ("tests/games/rolling_ranch/table/data/house.vlog", 2, None, {"players": "2", "rules": HOUSE}),
    ],
    ids=["example", "house"],
)
def test_the_kept_games_are_recorded_again(vassal, tmp_path, kept, seed, bot, options):
    with opened(vassal, tmp_path, **options) as engine:
        play(engine, tmp_path / "game.vlog", seed, bot, options)
    same_as_kept(tmp_path / "game.vlog", ROOT / kept)
