"""The competent bot. docs/balance.md has its figures over thousands of games."""

import vkit
from vkit.core.bots import playout
from vkit.games.rolling_ranch.rules.scoring import score
from vkit.lab import simulate

GAME = vkit.game("rolling-ranch")


def test_it_beats_the_random_bot():
    results = simulate(GAME, 20, bots=["competent", "random"]).results
    assert (results.finished, results.tables["Wins by bot"]["competent"]["wins"].value) == (20, 1)


def test_it_plans_pens_and_uses_buildings():
    tables = simulate(GAME, 10).results.tables
    assert sum(row["pure full pens"].value for row in tables["Animals"].values()) > 6  # of nine
    assert all(
        tables["Buildings"][name]["bonuses used, if built"].value > 1 for name in ("barn1", "warehouse1")
    )
    assert all(row["greenhouses"].value > 0 for row in tables["Scores by sheet"].values())


def test_it_plays_for_its_mission():
    def buildings(mission):
        state = vkit.start(GAME, players="ann").play(f"ann mission {mission}").state
        games = (
            list(playout(GAME, state, {"ann": GAME.bots()["competent"]()}, seed, 99)) for seed in range(8)
        )
        return sum(score(state.match, steps[-1].state.ranches[0]).buildings for steps in games)

    assert buildings(20) > buildings(16)  # cows and four buildings; pigs and cows
