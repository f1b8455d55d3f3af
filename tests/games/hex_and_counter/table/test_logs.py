"""A game by email that the real Vassal recorded with the starter's module: see `tests/engine`."""

import json
import shutil
from pathlib import Path

import vkit as library

GAME = Path(__file__).parents[4] / "examples" / "hex-and-counter"
LOGS = sorted(GAME.glob("*.vlog"))
PLAYED = [
    *("blue move b1 0604", "blue move b2 0603", "blue end", "blue attack b2 vs r1 roll 6 6"),
    *("red retreat r1 0803", "blue advance b2 0703", "blue end", "red move r4 0905"),
]


def lines(verdict):
    return [verdict.game.format(verdict.setup, step.move, step.outcome) for step in verdict.history]


def test_the_logs_are_judged_with_nothing_else():
    verdict = library.check(*LOGS)
    assert lines(verdict) == PLAYED
    found = [(one.rule, one.severity, Path(one.file).name) for one in verdict.findings]
    assert found == [("gap", "warning", "4.vlog"), ("2.1", "error", "4.vlog")]
    assert verdict.people == {"blue": "Ann", "red": "Bob"}


def test_a_log_may_end_while_a_retreat_is_owed():
    verdict = library.check(LOGS[0])
    assert (verdict.findings, verdict.game.status(verdict.state).actors) == ((), ("red",))


def test_a_log_that_begins_within_a_result_is_not_called_legal_or_illegal():
    verdict = library.check(LOGS[1])
    assert ([one.severity for one in verdict.findings], verdict.partial) == (["unsure"], True)


def test_a_missing_log_of_the_other_side_is_not_filled_in():
    assert [one.rule for one in library.check(LOGS[0], LOGS[3]).findings] == ["chain"]


def test_a_ruling_lets_play_go_on(vkit, tmp_path):
    folder = shutil.copytree(GAME, tmp_path / "game")
    *_, slip = json.loads(vkit("check", folder, "--json").stdout)["findings"]
    assert vkit("accept", folder, slip["id"], "--why", "agreed").exit_code == 0
    verdict = json.loads(vkit("check", folder, "--json").stdout)
    assert (verdict["legal"], verdict["position"]["units"]["r3"]) == (True, "0101")


def test_the_transcript_gets_the_same_verdict(tmp_path):
    library.transcribe(*LOGS, output=tmp_path / "game.game")
    logged, typed = (library.check(*files, keep_going=True) for files in (LOGS, [tmp_path / "game.game"]))
    assert [one.rule for one in typed.findings] == [one.rule for one in logged.findings]
    assert typed.state == logged.state
