"""Whole games that Vassal recorded, each with one mishap. They are too large to be kept here."""

import json
import re
import shutil

import pytest

import vkit as api
from tests.table.mishaps import found, lines


@pytest.fixture
def game(shared, tmp_path):
    def copy(name):
        if not (source := shared / "faults/email" / name).is_dir():
            pytest.skip("needs recorded games in faults/email of VKIT_SHARED")
        shutil.copytree(source, tmp_path / name, copy_function=shutil.copyfile)
        (tmp_path / name).chmod(0o755)
        return tmp_path / name

    return copy


@pytest.mark.parametrize(
    ("name", "rule", "words"),
    [
        ("late-log", "gap", "`blue move N3 L3` was not recorded"),
        ("sent-a-save", "gap", "6.vsav is a save.*`blue move N3 L3`, `blue end`, `red draw.*chosen by hand"),
        ("sent-again", "chain", "6.vlog was set aside.*along 6-corrected.vlog.*gave wei-12.*gave wei-27"),
        (
            "doctored-start",
            "opening",
            "village at M5 is gone.*workshop at R5 is gone.*before blue had a player",
        ),
        ("mission-before-log", "opening", r"^ann's draw of a mission was not recorded\D*$"),
        ("impostor", "seat", "called Ann made the move `red resign` as Solo"),
    ],
)
def test_a_mishap_that_breaks_no_rule_gets_one_warning(game, name, rule, words):
    verdict = api.check(game(name), keep_going=True)
    assert found(verdict) == [("warning", rule)]
    assert re.search(words, verdict.findings[0].message)


def test_replies_to_one_roll_are_joined_and_saved(game, vkit, tmp_path):
    verdict = api.check(folder := game("both-reply"))
    assert (verdict.findings, "were joined" in verdict.notes[0]) == ((), True)
    assert sorted(lines(verdict)[1:]) == ["ann rescue chicken d6", "bob rescue chicken e6"]
    vkit("save", folder, "-o", tmp_path / "joined.vsav")
    assert api.check(tmp_path / "joined.vsav").state == verdict.state


def ruled(folder, rules, words):
    errors = [one for one in api.check(folder, keep_going=True).findings if one.severity == "error"]
    assert [finding.rule for finding in errors] == rules
    assert re.search(words, errors[0].message)
    verdict = api.accept(folder, id=errors[0].id, why="Agreed.")
    assert (verdict.legal, [one.rule for one in verdict.findings if one.why]) == (True, rules)
    return verdict


def test_a_slip_in_a_forest_stands_after_one_ruling(game):
    assert ruled(game("forest-slip"), ["W4.1"], "costs 6").state.turn == 3


def test_a_move_put_back_by_the_opponent_stands_after_one_ruling(game):
    verdict = ruled(
        game("put-back-by-opponent"), ["seat", "W3.1"], "the legal move `blue move O5 L5` of 6.vlog"
    )
    assert verdict.state.pieces["O5"].kind == "cavalry"
    assert {said.speaker for said in verdict.chat} >= {"Ann", "Bob"}


def test_a_step_that_vassal_lost_gets_a_warning_and_then_needs_one_ruling(game):
    folder = game("watched-again")
    [warning] = api.check(*sorted(folder.iterdir())[:6]).findings
    assert (warning.severity, warning.file[-6:], warning.step) == ("warning", "6.vlog", 5)
    ruled(folder, ["chain"], "(blue.*in its deck.*){4}blue's gold was 13 and is 9.*nobody's fault")


def test_a_gap_with_dice_is_never_filled(game):
    assert found(api.check(game("gap-with-dice"))) == [("error", "chain")]


def test_one_opening_sent_to_two_opponents_makes_two_games(game, vkit):
    """Bob's game also holds a move that is too long, which the two agreed to leave."""
    folder = game("two-opponents")

    def verdicts():
        documents = map(json.loads, vkit("check", "--json", folder).stdout.splitlines())
        return {one["people"]["blue"]: one for one in documents}

    bob, cat = (verdicts()[name] for name in ("Bob", "Cat"))
    assert ([finding["rule"] for finding in bob["findings"]], cat["findings"]) == (["W4.1"], [])
    vkit("accept", folder, bob["findings"][0]["id"], "--why", "Bob agreed.")
    assert [(one["legal"], len(one["findings"])) for _, one in sorted(verdicts().items())] == [
        (True, 1),
        (True, 0),
    ]
