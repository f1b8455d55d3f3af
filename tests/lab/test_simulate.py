"""`vkit simulate` and `vkit.lab.simulate`."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import pytest
from lxml import html

from vkit import InputError, check
from vkit.games.war_of_kingdoms import WarOfKingdoms
from vkit.lab import BotError, RandomBot, simulate
from vkit.lab.simulation.estimates import Ratio

WAR = ("war-of-kingdoms", "--map", "skirmish", "--seed", 4)
BOT = """
class First:
    def choose(self, game, view, player, rng):
        known = [ranch.mission for ranch in view.ranches if ranch.mission]
        assert len(known) == 1 or game.status(view).finished
        return next(game.moves(view, player))

class Cheat:
    def choose(self, game, view, player, rng):
        return next(game.moves(view, "p2"))
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_seed_gives_one_report_with_any_workers_and_in_any_process(vkit):
    arguments = ["simulate", *map(str, WAR), "-n", "3", "--turns", "16", "--json"]
    alone = vkit(*arguments, "--jobs", 1).stdout
    command, other_hashes = [sys.executable, "-m", "vkit", *arguments, "--jobs", "2"], {"PYTHONHASHSEED": "7"}
    assert subprocess.check_output(command, env=os.environ | other_hashes, encoding="utf-8") == alone
    assert (
        json.loads(vkit(*arguments, "--jobs", 1, "--seed", 5).stdout)["tables"] != json.loads(alone)["tables"]
    )


def test_any_executor_will_do_and_progress_is_told():
    done = []
    with ThreadPoolExecutor(3) as executor:
        report = simulate("rolling-ranch", 5, 1, executor=executor, progress=done.append)
    assert (report, done) == (simulate("rolling-ranch", 5, 1), [1, 2, 3, 4, 5])


def test_a_dask_cluster_gives_the_same_report(vkit):
    distributed = pytest.importorskip("distributed", reason="needs the dask extra")
    arguments = ("simulate", "rolling-ranch", "-n", 4, "--json")
    local = {
        "host": "127.0.0.1",
        "protocol": "tcp://",
        "dashboard_address": "127.0.0.1:0",
        "processes": False,
    }
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster:
        result = vkit(*arguments, "--scheduler", cluster.scheduler_address)
        assert sum(worker.state.executed_count for worker in cluster.workers.values()) == 4
    assert (result.exit_code, result.stdout) == (0, vkit(*arguments, "--jobs", 1).stdout)


def test_saved_records_pass_check_and_agree_with_the_report(vkit):
    Path("rich.toml").write_text("start_gold = 30\n", "utf-8")
    result = vkit(
        "simulate", *WAR, "-n", 2, "-j1", "--against", "rich.toml", "--save", "kept/games", "--json"
    )
    report = json.loads(result.stdout)
    assert vkit("check", "kept/games", "--jobs", 1).exit_code == 0
    for ending, results in (("a", report), ("b", report["against"])):
        verdicts = [check(f"kept/games/game-{number}-{ending}.game") for number in (1, 2)]
        tables, ends = results["tables"], [verdict.state for verdict in verdicts]
        assert {verdict.start.gold["red"] for verdict in verdicts} == {5 if ending == "a" else 30}
        assert tables["Wins by seat"]["red"]["wins"]["value"] == [end.winner for end in ends].count("red") / 2
        assert tables["Games"]["all"]["turns"]["value"] == sum(end.turn for end in ends) / 2
        text = "".join(Path(verdict.files[0]).read_text("utf-8") for verdict in verdicts)
        assert tables["Attacks"]["fire-arrows"]["uses a game"]["value"] == text.count(" fire-arrows ") / 2
        assert tables["Buildings"]["hayball (damage)"]["built a game"]["value"] == text.count(" hayball ") / 2
        deployed = sum(row["deployed a game"]["value"] for row in tables["Units"].values())
        assert deployed == text.count(" deploy ") / 2


def test_two_rulesets_play_the_same_seeds():
    Path("same.toml").write_text("", "utf-8")
    Path("glass.toml").write_text("score.greenhouses = [50, 100, 150]", "utf-8")
    same = simulate("rolling-ranch", 4, against="same.toml", sheet="A")
    assert same.against.tables == same.results.tables
    assert {e.value for rows in same.differences.values() for row in rows.values() for e in row.values()} == {
        0
    }
    glass = simulate("rolling-ranch", 10, against="glass.toml", sheet="A")
    change = glass.differences["Scores by sheet"]["sheet A"]["greenhouses"]
    assert change.low > 0 and change.excludes_zero
    assert next(line for line in glass.text().splitlines() if " greenhouses" in line).endswith("*")


def test_a_game_at_the_turn_cap_is_unfinished_and_wins_for_nobody():
    report = simulate("war-of-kingdoms", 2, turns=2)
    assert (report.results.finished, report.results.unfinished) == (0, 2)
    assert "Wins by seat" not in report.results.tables
    assert "0 finished, 2 unfinished after 2 turns" in report.text() and "<table>" in report.html()


@pytest.mark.parametrize(
    "read",
    [
        list,
        lambda steps: [*steps, *steps][len(steps) :],
        lambda steps: [*reversed(steps)][::-1],
        lambda steps: [step for step in steps if steps[-1]],
        lambda steps: [step for step, _ in zip(steps, steps, strict=True)],
    ],
    ids=["once", "twice", "backwards", "looking ahead", "side by side"],
)
def test_a_game_may_read_the_steps_that_it_counts_in_any_order(read):
    seen = []

    class Counting(WarOfKingdoms):
        def samples(self, setup, start, history):
            seen.extend(read(history))
            return ()

    simulate(Counting(), 1, turns=4, save="games")
    assert [step[:4] for step in seen] == [step[:4] for step in check("games").history]


def test_no_seat_always_moves_first_where_players_move_at_once():
    simulate("rolling-ranch", 12, players=3, bots=RandomBot, turns=1, save="games")
    assert {check(path).history[4].move.player for path in Path("games").iterdir()} == {"p1", "p2", "p3"}


def test_the_page_has_a_bar_for_each_figure_and_keeps_names_as_text(vkit):
    result = vkit(
        "simulate", "rolling-ranch", "-n", 3, "-j1", "--players", "<script> b&b", "-o", "a.html", "--json"
    )
    page, tables = html.parse("a.html"), json.loads(result.stdout)["tables"]
    assert page.xpath("//h2/text()") == ["Game length", *tables]
    assert len(page.xpath("//td/svg")) == sum(len(row) for rows in tables.values() for row in rows.values())
    assert {"<script>", "b&b"} <= set(page.xpath("//th/text()"))
    assert page.xpath("//script | //*[@src] | //link") == []
    assert {"Scores by sheet", "Missions"} <= tables.keys()


def test_a_users_bot_sees_only_its_view_and_changes_seats(vkit):
    Path("mine.py").write_text(BOT, "utf-8")
    result = vkit(
        "simulate", "rolling-ranch", "-n", 4, "-j1", "--bot", "mine.py:First", "--bot", "competent", "--json"
    )
    tables = json.loads(result.stdout)["tables"]
    assert tables["Wins by bot"]["competent"]["wins"]["value"] == 1
    assert tables["Wins by seat"]["p1"]["wins"]["value"] == 0.5


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--bot", "p1=mine.py:Cheat"), "in game 1 of seed 0, the bot that plays p1 "),
        (("--bot", "mine.py:Frist"), "cannot load the bot mine.py:Frist"),
        (("--bot", "randm"), 'Did you mean "random"?'),
        (("--bot", "p3=random"), 'unknown player "p3"'),
        (("--against", "standrd"), 'Did you mean "standard"?'),
        (("--sheet", "C"), 'unknown sheet "C"'),
        (("--scheduler", "nonsense://"), "give --jobs or --scheduler, not both"),
    ],
)
def test_a_wrong_call_is_named(vkit, arguments, cause):
    Path("mine.py").write_text(BOT, "utf-8")
    result = vkit("simulate", "rolling-ranch", "-n", 2, "-j1", *arguments)
    assert result.exit_code == 2 and cause in result.stderr


def test_a_bot_that_fails_is_reported_with_its_place():
    class Broken:
        def choose(self, game, view, player, rng):
            return 1 / 0

    with pytest.raises(BotError, match=r"failed with ZeroDivisionError.*test_simulate\.py:\d+"):
        simulate("rolling-ranch", 1, bots=Broken())


def test_a_bot_may_not_resign():
    class Last:
        def choose(self, game, view, player, rng):
            return list(game.moves(view, player))[-1]

    with pytest.raises(BotError, match="the bot that plays red resigned"):
        simulate("war-of-kingdoms", 1, bots=Last)


def test_intervals_agree_with_the_textbook():
    share, mean = Ratio(1, share=True), Ratio(1, share=False)
    for game in range(400):
        share.add([game < 100, 1])
    for value in (12, 15, 11, 18, 14, 16, 13, 17, 15, 19):
        mean.add([value, 1])
    assert (share.estimate(0).low, share.estimate(0).high) == pytest.approx(
        (0.2101, 0.2947), abs=2e-4
    )  # Wilson
    assert (mean.estimate(0).low, mean.estimate(0).high) == pytest.approx(
        (13.153, 16.847), abs=2e-3
    )  # Student


def test_intervals_hold_the_truth_19_times_in_20_when_a_games_events_go_together():
    rng, held = Random(0), 0
    for _ in range(400):
        ratio = Ratio(1, share=False)
        for _ in range(40):
            uses = rng.randint(1, 9)
            ratio.add([uses * rng.gauss(5, 1), uses])
        held += ratio.estimate(0).low <= 5 <= ratio.estimate(0).high
    assert 365 <= held <= 392


def test_a_renamed_type_is_compared_with_itself():
    new = "[types]\nspears = { move = 4, range = 1, beats = [] }"
    Path("names.toml").write_text(f'rename = {{ pikes = "bills", spears = "pikes" }}\n{new}', "utf-8")
    report = simulate("war-of-kingdoms", 2, against="names.toml", map="skirmish", turns=10)
    first, second = report.results.tables["Units"], report.against.tables["Units"]
    assert list(first)[:3] == ["cavalry", "pikes / bills", "spears / pikes"]
    assert second.pop("spears")["deployed a game"].value == 0
    assert first == second
    assert (
        list(simulate("war-of-kingdoms", 1, rules="revised", turns=1).results.tables["Units"])[1] == "swords"
    )


@pytest.mark.parametrize(("second", "games", "clear"), [(0, 12, False), (1, 2, False), (1, 12, True)])
def test_a_few_games_that_all_agree_leave_a_difference_of_shares_in_doubt(second, games, clear):
    ratio = Ratio(2, share=True)
    for _ in range(games):
        ratio.add([0, 1, second, 1])
    change = ratio.difference()
    assert change.low < change.value == second
    assert change.excludes_zero == clear


def test_a_list_is_not_misread_as_the_text_of_an_option():
    with pytest.raises(InputError, match="players is a number, or text"):
        simulate("rolling-ranch", 1, players=["ann", "bob"])


@pytest.mark.parametrize("values", [[9, 9, 9], [8, 9, 10], [9] * 50, [0] * 48 + [1, 3]])
def test_games_that_are_few_or_much_alike_give_a_mean_no_interval_and_no_star(values):
    ratio = Ratio(2, share=False)
    for value in values:
        ratio.add([value, 1, 2 * value, 1])
    for estimate in (ratio.estimate(0), ratio.difference()):
        assert (estimate.low, estimate.high, estimate.excludes_zero) == (None, None, False)


@pytest.mark.parametrize("games", [2, 3, 5, 10, 30])
@pytest.mark.parametrize("share", [True, False])
def test_equal_rulesets_are_starred_at_most_about_one_time_in_twenty(games, share):
    rng, starred = Random(games), 0
    for _ in range(600):
        ratio = Ratio(2, share)
        for _ in range(games):
            first, second = (rng.randint(0, 1) if share else rng.randint(8, 10) for _ in "ab")
            ratio.add([first, 1, second, 1])
        starred += ratio.difference().excludes_zero
    assert starred <= 42


def test_the_report_opens_with_who_leads_and_whether_the_sample_can_tell():
    def opening(games):
        report = simulate("rolling-ranch", games, bots={"p1": "random", "p2": "competent"})
        return " ".join(report.text().split("\n\n")[1].split())

    lead = "By seat, p2 leads, winning 100.0% of {} games, where 50.0% is fair. "
    assert opening(3).startswith(lead.format(3) + "This sample cannot tell an edge from chance")
    assert opening(7).startswith(lead.format(7) + "That is more than chance explains")


def test_the_fair_share_suits_the_players_and_each_figure_gives_its_games():
    report = simulate("rolling-ranch", 2, players=4, bots=RandomBot)
    page = html.fromstring(report.html())
    assert set(page.xpath("//line[@class='fair']/@x1")) == {"25.0%"}
    assert not page.xpath("//h2[.='Buildings']/following-sibling::div[1]//line[@class='fair']")
    tables = report.results.tables.values()
    games = sorted(f"n={e.games}" for rows in tables for cells in rows.values() for e in cells.values())
    assert sorted(text.split()[-1] for text in page.xpath("//td/small/text()")) == games
    assert sorted(word for word in report.text().split() if word.startswith("n=")) == games
