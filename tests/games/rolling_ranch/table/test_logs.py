"""Logs that Vassal recorded. `tests/engine/test_rolling_ranch_logs.py` shows what their players did."""

import json
import re
from itertools import permutations
from pathlib import Path

import pytest

import vkit as api

DATA = Path(__file__).parent / "data"
EMAIL = sorted((DATA / "email").iterdir())
EMAIL_GAME = [
    "roll 6 4",
    "ann rescue chicken a4",
    "bob rescue pig c6",
    "roll 6 3",
    "ann rescue chicken a3",
    "bob collect barn1 wood wood nail",
    "bob build barn1 c2 chicken",
    "roll 5 5",
    "bob rescue cow b5",
    "bob rescue chicken d1 with barn1",
    "ann rescue cow b5",
]


def lines(verdict):
    return [verdict.game.format(verdict.setup, step.move, step.outcome) for step in verdict.history]


def found(verdict):
    return [(finding.rule, finding.message) for finding in verdict.findings]


def test_untidy_play_is_read_as_it_was_meant():
    verdict = api.check(DATA / "untidy.vlog")
    assert (verdict.findings, verdict.notes) == ((), ())
    assert lines(verdict) == [
        "roll 6 4",
        "ann rescue chicken a4",
        "bob collect barn1 wood wood barn2 nail",
        "roll 6 3",
        "ann rescue chicken a3",
        "bob collect barn1 nail warehouse1 wood warehouse2 wood",
        "bob build barn1 c2 wood",
        "roll 1 1",
        "bob collect greenhouse1 wood wood wood",
        "bob collect warehouse1 wood wood with barn1",
    ]


def test_undoing_a_roll_is_a_warning_with_both_results():
    verdict = api.check(DATA / "second-chances.vlog")
    _, roll = verdict.findings
    assert (verdict.legal, roll.severity, lines(verdict)[0]) == (True, "warning", "roll 3 5")
    assert (roll.figures["first"], roll.figures["second"]) == ("blue 2 and yellow 2", "blue 3 and yellow 5")


def test_undoing_the_draw_of_a_mission_is_a_warning_that_names_the_cards_on_request():
    card, _ = api.check(DATA / "second-chances.vlog").findings
    assert (card.severity, "ann's draw of a mission" in card.message) == ("warning", True)
    assert not re.search(r"mission \d", str(card.to_json()))
    informed = api.check(DATA / "second-chances.vlog", secrets=True)
    first, second = (informed.findings[0].figures[key] for key in ("first", "second"))
    assert re.fullmatch(r"mission \d+", first)
    assert first != second == f"mission {informed.state.ranch('ann').mission}"


@pytest.mark.parametrize(
    ("name", "rule", "message"),
    [
        ("for-another", "seat", "bob's player made a mark on ann's sheet."),
        ("changed-sides", "seat", "Ann has played ann and bob"),
        ("forced-reveal", "seat", "The Hot seat player made the reveal of bob's mission"),
        ("turned-die", "dice", "turned by hand, from blue 3 and yellow 5 to blue 3 and yellow 4"),
        ("reused-roll", "dice", "ann takes round 1 again"),
        ("rubbed-out", "R1.2", "a chicken in a4 of ann's sheet was rubbed out"),
    ],
)
@pytest.mark.parametrize("keep_going", [False, True])
def test_a_fault_at_the_table_is_found_once(name, rule, message, keep_going):
    verdict = api.check(DATA / f"{name}.vlog", keep_going=keep_going)
    [finding] = verdict.findings
    assert (verdict.legal, finding.rule) == (False, rule)
    assert message in finding.message


def test_the_position_is_the_one_before_the_fault_or_else_the_tables():
    def marks(**options):
        position = api.check(DATA / "rubbed-out.vlog", **options).position
        return [line for line in position.record().splitlines() if re.search("chicken|cow", line)]

    assert marks() == ["given ann chicken a4", "given bob cow b5"]
    assert marks(keep_going=True) == ["given ann cow b3", "given bob cow b5"]


@pytest.mark.parametrize("secrets", [False, True])
def test_keeping_going_lists_every_slip_and_nothing_that_follows_from_one(secrets):
    verdict = api.check(DATA / "many-slips.vlog", keep_going=True, secrets=secrets)
    rules = ["R2.3", "R2.5", "R1.2", "claim", "R2.2", "R2.4", "R4.2", "R4.5", "R1.3"]
    assert [finding.rule for finding in verdict.findings] == rules
    assert [finding.step for finding in verdict.findings] == [10, 13, 14, 18, 19, 22, 24, 27, 30]
    assert [verdict.findings[3].figures[key] for key in ("player", "claimed", "actual")] == ["bob", 4, 3]
    assert found(api.check(DATA / "many-slips.vlog", secrets=secrets)) == found(verdict)[:1]


def test_a_building_drawn_too_early_hides_no_wrong_score():
    verdict = api.check(DATA / "slips-on-one-sheet.vlog", keep_going=True)
    assert [finding.rule for finding in verdict.findings] == ["R4.2", "claim", "claim"]
    assert [(one.figures["claimed"], one.figures["actual"]) for one in verdict.findings[1:]] == [
        (7, 6),
        (9, 7),
    ]


def test_logs_by_email_form_a_chain_in_any_order_and_count_repeated_steps_once():
    for logs in [*list(permutations(EMAIL))[::17], [DATA / "email"]]:
        verdict = api.check(*logs)
        assert (verdict.findings, verdict.notes, lines(verdict)) == ((), (), EMAIL_GAME)


def test_a_player_who_has_yet_to_open_the_first_log_is_waited_for():
    assert api.check(EMAIL[0]).position.status.actors == ("bob",)


def test_a_step_that_was_watched_again_gets_a_warning_while_it_can_be_mended():
    verdict = api.check(EMAIL[0], DATA / "2-bob-watches-again.vlog")
    [warning] = verdict.findings
    assert (verdict.legal, warning.step, lines(verdict)) == (True, 5, EMAIL_GAME[:2])
    assert "ann's a4 held a chicken and holds nothing" in warning.message


def test_a_step_that_vassal_lost_after_it_was_watched_again_is_explained():
    logs = EMAIL[0], DATA / "2-bob-watches-again.vlog", DATA / "3-ann-misses-a-step.vlog"
    _, (rule, message) = found(api.check(*logs))
    assert rule == "chain"
    assert re.search("ann's a4 held a chicken and holds nothing.*nobody's fault", message)


@pytest.mark.parametrize(
    ("logs", "difference"),
    [
        ([*EMAIL[:2], *EMAIL[3:]], "ann's a3 held nothing and holds a chicken"),
        ([*EMAIL[:2], DATA / "3-ann-changed.vlog"], "bob's c6 held a pig and holds nothing"),
    ],
    ids=["missing", "changed"],
)
def test_a_break_between_logs_names_the_mark(logs, difference):
    [finding] = api.check(*reversed(logs), keep_going=True).findings
    assert (finding.rule, finding.figures["differences"][0]) == ("chain", difference)


def test_a_mission_exchanged_between_logs_is_named_by_its_holder():
    [finding] = api.check(*EMAIL[:2], DATA / "3-ann-drew-again.vlog", secrets=True).findings
    assert {"ann has given up a mission", "ann has taken a mission"} < set(finding.figures["differences"])
    assert not re.search(r"(?i)mission \d", finding.message)


def test_a_player_cannot_be_made_to_vanish():
    verdict = api.check(DATA / "evicted.vlog", keep_going=True)
    assert [rule for rule, _ in found(verdict)] == ["seat", "R1.3"]
    assert "ann's player made the return of bob's mission" in verdict.findings[0].message


def test_a_reveal_that_is_undone_is_a_warning_that_keeps_the_secret():
    [finding] = api.check(DATA / "peek.vlog").findings
    assert (finding.severity, "the reveal by Hot seat" in finding.message) == ("warning", True)
    assert not re.search(r"mission \d", str(finding.to_json()))
    informed = api.check(DATA / "peek.vlog", secrets=True)
    assert informed.findings[0].figures["first"] == f"mission {informed.state.ranch('bob').mission} for bob"


@pytest.mark.parametrize(
    ("name", "players"), [("comes-after-all", ["ann", "bob"]), ("comes-too-late", ["ann"])]
)
def test_a_seat_that_was_given_up_is_free_until_the_second_roll(name, players):
    verdict = api.check(DATA / f"{name}.vlog")
    assert (verdict.findings, list(verdict.to_json()["scores"]), verdict.state.round) == ((), players, 2)


@pytest.mark.parametrize("first", [2, 3, 4])
def test_a_log_from_the_middle_of_a_game_is_judged_from_its_opening(first):
    """The third and the fourth begin in the middle of a collection."""
    verdict = api.check(*EMAIL[first:])
    assert (verdict.findings, verdict.state) == ((), api.check(*EMAIL).state)
    assert "could not be checked" in verdict.notes[0]


def test_play_that_resumed_from_a_written_save_is_judged():
    verdict = api.check(DATA / "resumed.vlog", secrets=True)
    assert verdict.start == api.check(DATA / "rubbed-out.vlog", secrets=True).state
    assert (verdict.findings, lines(verdict)) == ((), ["ann rescue cow b3", "roll 2 2"])


def test_a_game_under_a_users_rules_is_judged_under_them(tmp_path):
    verdict = api.check(DATA / "house.vlog")
    assert (verdict.findings, verdict.finished, verdict.setup.figures.rules.breeding) == ((), True, "dice")
    assert "house.toml" in verdict.notes[0]
    assert api.check(DATA / "house.vlog", rules=DATA / "house.toml").legal
    assert [rule for rule, _ in found(api.check(DATA / "house.vlog", rules="standard"))] == ["rules"]
    api.transcribe(DATA / "house.vlog", output=tmp_path / "house.game")
    assert api.check(tmp_path / "house.game").state.ranches == verdict.state.ranches


def test_only_a_revealed_mission_is_in_any_output(vkit, tmp_path):
    log = DATA / "early-reveal.vlog"
    informed = api.check(log, secrets=True).state
    secret, revealed = (informed.ranch(player).mission for player in ("ann", "bob"))
    vkit("transcribe", log, "-o", tmp_path / "a.game")
    outputs = [
        vkit("check", "--explain", log).stdout,
        vkit("check", "--explain", "--json", log).stdout,
        (tmp_path / "a.game").read_text("utf-8"),
        vkit("log", log).stdout,
    ]
    for output in outputs:
        assert re.search(rf"(?i)mission {revealed}\b", output)
        assert not re.search(rf"(?i)mission {secret}\b|-secret", output)
    assert re.search(rf"mission {secret}\b", vkit("check", "--explain", "--secrets", log).stdout)


def test_a_secret_mission_adds_nothing_to_a_score(vkit, tmp_path):
    example = DATA.parents[4] / "examples/rolling-ranch/three-players.vlog"
    whole = api.check(example, secrets=True)
    last_roll = max(step.place.step for step in whole.history if whole.game.action(step.move) == "roll")
    api.save(whole.at(last_roll), tmp_path / "late.vsav")

    def points(*flags):
        verdict = json.loads(vkit("check", "--json", *flags, tmp_path / "late.vsav").stdout)
        return verdict["scores"]["ann"]["mission"]

    assert (points(), points("--secrets")) == (0, 6)
