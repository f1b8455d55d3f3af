import re
from pathlib import Path

import pytest

from tests.pictures import SKIRMISH, judged, page_data, random_record
from vkit import InputError, accept, check
from vkit.lab import replay_html
from vkit.vassal.logs import read_steps
from vkit.vassal.logs.passwords import Passwords

RANCH = "game: rolling-ranch\nplayers: ann bob\nann mission {}\nroll 6 4\nann rescue chicken a4\n"


@pytest.mark.parametrize(
    ("name", "options"),
    [("war-of-kingdoms", {"red": "wei", "blue": "wu"}), ("rolling-ranch", {"players": 3})],
)
def test_the_edits_of_each_step_give_its_scene(name, options):
    verdict = judged(random_record(name, 6, **options))
    game, data, shown = verdict.game, page_data(replay_html(verdict)), []
    assert len(data["steps"]) == len(verdict.history) + 1 > 20
    for frame, step in zip(data["steps"], (None, *verdict.history), strict=True):
        for _, at, removed, added in frame.get("edits", ()):
            shown[at : at + removed] = added
        if step and not game.secret(step.move):
            scene = game.art().scene(game.view(step.state, None), step.move, step.events)
            sprites = [(data["pictures"][n][2], x, y) for n, x, y, *_ in (data["sprites"][i] for i in shown)]
            assert sprites == [(s.picture.body, s.x, s.y) for s in scene.sprites]


def test_a_refused_move_is_the_last_step_and_its_finding_quotes_the_rule():
    data = page_data(replay_html(judged(SKIRMISH)))
    (finding,) = data["findings"]
    assert (finding["rule"], finding["step"], finding["place"]) == ("W4.1", 4, "a.game:12")
    assert finding["quote"].startswith("The rule: Cavalry has 6 movement points")
    assert (data["steps"][-1]["line"], data["steps"][-1]["illegal"]) == ("red move A1 H1", True)


def test_keeping_going_shows_what_followed():
    data = page_data(replay_html(judged(SKIRMISH + "claim blue gold 9\n", keep_going=True)))
    assert [step.get("illegal", False) for step in data["steps"]] == [False] * 4 + [True, False, False]
    assert [(f["rule"], f["step"]) for f in data["findings"]] == [("W4.1", 4), ("claim", 6)]


def test_gold_is_charted_where_it_changes():
    charts = dict(page_data(replay_html(judged(SKIRMISH)))["charts"])
    assert dict(charts["Gold"]) == {"red": [[0, 5], [1, 2], [3, 4]], "blue": [[0, 0]]}


def test_the_page_does_not_depend_on_a_secret():
    assert replay_html(judged(RANCH.format(7))) == replay_html(judged(RANCH.format(19)))
    assert "ann mission 7" in replay_html(judged(RANCH.format(7)), secrets=True)


@pytest.mark.parametrize("line", ["bob mission {}", "claim ann score 99"])
def test_a_finding_does_not_give_a_secret_away(line):
    eight_cows = "game: rolling-ranch\nplayers: ann bob\ngiven ann cow e5 e4 e6 e3 e2 e1 f6 f2\n"
    met, unmet = (judged(f"{eight_cows}ann mission {n}\n{line.format(n)}\n") for n in (4, 1))
    assert met.findings[0].message != unmet.findings[0].message
    assert replay_html(met) == replay_html(unmet)


def test_missions_show_once_the_game_is_over():
    verdict = judged(random_record("rolling-ranch", 999, players=1))
    assert verdict.finished
    assert page_data(replay_html(verdict))["steps"][-1]["result"] == "The game is over: won by p1."
    assert f">Mission {verdict.state.ranches[0].mission}<" in str(page_data(replay_html(verdict))["pictures"])


def test_size_grows_no_faster_than_the_game():
    def size(turns):
        return len(replay_html(judged(SKIRMISH.partition("red charge")[0] + "red end\nblue end\n" * turns)))

    assert size(200) - size(0) < 11 * (size(20) - size(0))


def test_the_command_writes_one_offline_file(vkit, tmp_path):
    record, output = tmp_path / "private folder" / "a.game", tmp_path / "a.html"
    record.parent.mkdir()
    record.write_text(SKIRMISH, encoding="utf-8")
    result = vkit("replay", record, "-o", output)
    assert result.exit_code == 1
    html = output.read_text(encoding="utf-8")
    assert "private folder" not in html
    assert set(re.findall(r"https?://[^\"']*", html)) == {"http://www.w3.org/2000/svg"}
    assert html == replay_html(judged(SKIRMISH))


def test_a_vassal_log_of_any_installed_game_replays(vkit, noughts, tmp_path):
    assert vkit("replay", noughts / "game.vlog", "-o", tmp_path / "a.html").exit_code == 0
    data = page_data((tmp_path / "a.html").read_text(encoding="utf-8"))
    assert data["about"].endswith("won by x")
    assert all(step["place"].startswith("game.vlog, step ") for step in data["steps"][1:])


@pytest.mark.parametrize("log", ["war-of-kingdoms/illegal-move.vlog", "rolling-ranch/three-players.vlog"])
def test_a_recorded_game_replays_without_its_passwords(vkit, tmp_path, log):
    path = Path(__file__).parents[2] / "examples" / log
    assert vkit("replay", path, "-o", tmp_path / "a.html").exit_code == ("illegal" in log)
    html = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert len(page_data(html)["steps"]) > 15
    passwords = Passwords(read_steps(path)).private
    assert passwords
    assert not [password for password in passwords if password in html]


def test_a_move_is_listed_under_the_turn_in_which_it_was_made():
    kingdoms = page_data(replay_html(judged(SKIRMISH)))
    assert kingdoms["steps"][2]["line"] == "red end"
    assert kingdoms["turns"] == [[0, "Turn 1"], [3, "Turn 2"], [4, "Turn 3"]]
    assert page_data(replay_html(judged(RANCH.format(7))))["turns"] == [[2, "Round 1"]]


def test_a_finding_with_no_move_has_its_own_step_in_its_place():
    log = Path(__file__).parents[1] / "games/war_of_kingdoms/table/logs/three-slips.vlog"
    data = page_data(replay_html(check(log, keep_going=True)))
    (at,) = (finding["step"] for finding in data["findings"] if finding["rule"] == "claim")
    assert "line" not in data["steps"][at]
    assert [step["place"] for step in data["steps"][at - 1 : at + 2]] == [
        f"three-slips.vlog, step {number}" for number in (5, 6, 7)
    ]


def test_a_players_page_holds_their_own_secret_and_no_other():
    def page(ann, bob):
        return replay_html(judged(RANCH.format(ann) + f"bob mission {bob}\n"), side="Ann")

    assert page(7, 1) == page(7, 2) != page(8, 2)
    assert "ann mission 7" in page(7, 1)
    with pytest.raises(InputError, match='unknown player "anne"'):
        replay_html(judged(RANCH.format(7)), side="anne")


def test_the_command_loses_nothing_on_bad_input(vkit, tmp_path):
    record, output = tmp_path / "a.game", tmp_path / "a.html"
    record.write_text(RANCH.format(7), encoding="utf-8")
    assert vkit("replay", record, "-o", record).exit_code == 2
    assert vkit("replay", record, "-o", output).exit_code == 0
    before = output.read_bytes()
    record.write_text("game: rolling-ranch\nplayers: ann\nann jumps\n", encoding="utf-8")
    result = vkit("replay", record, "-o", output)
    assert (result.exit_code, output.read_bytes()) == (2, before)
    assert "a.game:3" in result.stderr


@pytest.mark.parametrize(
    "call", [("replay", "a.game"), ("print", "rolling-ranch"), ("simulate", "rolling-ranch")]
)
def test_a_page_or_a_pdf_never_replaces_another_record(vkit, tmp_path, monkeypatch, call):
    monkeypatch.chdir(tmp_path)
    for name in ("a.game", "b.game"):
        Path(name).write_text(SKIRMISH, encoding="utf-8")
    result = vkit(*call, "-o", "b.game")
    assert result.exit_code == 2 and "not in .game" in result.stderr
    assert Path("b.game").read_text(encoding="utf-8") == SKIRMISH


def test_a_ruling_is_shown_with_its_reason_and_play_goes_on(vkit, tmp_path):
    record = tmp_path / "a.game"
    record.write_text(SKIRMISH, encoding="utf-8")
    accept(record, id=check(record).findings[0].id, why="Both agreed.")
    assert vkit("replay", record, "-o", tmp_path / "a.html").exit_code == 0
    data = page_data((tmp_path / "a.html").read_text(encoding="utf-8"))
    assert [(f["severity"], f["reason"], f["step"]) for f in data["findings"]] == [
        ("accepted", "Both agreed.", 4)
    ]
    assert (data["verdict"], data["steps"][-1]["line"]) == ("Legal: 1 finding", "red end")


def test_the_id_of_a_finding_does_not_give_a_secret_away():
    first, second = (judged(RANCH.format(mission) + "ann rescue cow a1\n") for mission in (7, 19))
    assert not first.legal and replay_html(first) == replay_html(second)
