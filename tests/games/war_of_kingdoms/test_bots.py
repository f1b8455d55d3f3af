"""The competent bot. docs/balance.md has its figures over thousands of games."""

import runpy
from pathlib import Path

import pytest

import vkit
from tests.games.war_of_kingdoms.rules.helpers import crowded, position
from vkit.core.bots import playout
from vkit.lab import simulate

GAME = vkit.game("war-of-kingdoms")


def generals():
    return {side: GAME.bots()["competent"]() for side in ("red", "blue")}


def test_it_beats_the_random_bot_from_either_seat():
    results = simulate(GAME, 4, bots=["competent", "random"]).results
    assert (results.finished, results.tables["Wins by bot"]["competent"]["wins"].value) == (4, 1)


def test_against_itself_it_uses_the_whole_game_and_takes_a_capital():
    results = simulate(GAME, 8, rules="revised").results
    tables = results.tables
    assert results.unfinished == 0
    assert all(row["damage a unit"].value for row in tables["Units"].values())
    assert all(
        row["uses a game"].value for row in (*tables["Attacks"].values(), *tables["Other actions"].values())
    )
    assert all(row["placed a game"].value + row["built a game"].value for row in tables["Buildings"].values())
    assert tables["Buildings"]["village (gold)"]["built a game"].value > 0


def test_it_takes_a_win_that_is_in_reach():
    state = position(
        "given C3 red machines 4/4/1/1;given C6 blue capital strength 1;given D3 blue village"
    ).state
    assert list(playout(GAME, state, generals(), 0, 1))[-1].state.winner == "red"


@pytest.mark.parametrize("seed", range(6))
def test_it_plays_legally_from_any_position_and_never_resigns(seed):
    bare = position(
        "given C3 red bows 3/2/4/1;given red gold 9;given F4 blue pikes 1/1/1/1;given A1 blue forge"
    )
    state = crowded(seed, GAME.rulesets[seed % 2]).state if seed else bare.state
    actions = {step.move.action for step in playout(GAME, state, generals(), seed, 12)}
    assert "attack" in actions and "resign" not in actions


def test_the_example_that_weighs_the_ratings_raises_one_for_one_faction(tmp_path):
    example = runpy.run_path(str(Path(__file__).parents[3] / "examples" / "rating_values.py"))
    (tmp_path / "cha.toml").write_text(example["rules_file"]("CHA"), "utf-8")
    factions = vkit.start(GAME, tmp_path / "cha.toml").setup.figures.factions
    assert [(u.kind, u.ratings._replace(cha=u.ratings.cha + 1)) for u in factions["usual"]] == [
        (u.kind, u.ratings) for u in factions["better"]
    ]
    assert (list(factions), len(factions["usual"])) == (["usual", "better"], 40)
