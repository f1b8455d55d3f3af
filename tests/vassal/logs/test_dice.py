import random

import pytest

from tests.vassal.logs.sample import DATA, TURNS, button, gadgets_module, roll, undo, write_log, write_module
from vkit.vassal.logs import Chat, Dice, Event, SetProperty, audit_dice, tell

D6 = Dice(6)


def rolls(values, dice=D6, player="ann"):
    return [Event("a", 1, "roll", player, name="Dice", values=tuple(values), dice=dice)]


def counted(*counts):
    return [value for value, count in enumerate(counts, 1) for _ in range(count)]


def test_each_roll_of_a_chain_counts_once_and_an_undone_one_too(module):
    ann, bob = audit_dice(tell(*TURNS, TURNS[0], module=module))
    assert (ann.player, ann.dice, ann.counts) == ("ann", "d6", {1: 2, 2: 1, 3: 1, 4: 1, 5: 0, 6: 1})
    assert (ann.undone, ann.chat_only, bob.rolls) == (2, 0, 2)


def test_a_roll_that_is_watched_twice_counts_once_and_stands(path):
    first = roll("d6", [5])
    back = undo(Chat(f"* UNDO: {first[0].text}"), SetProperty("d6_result", "", "5"))
    (tally,) = audit_dice(tell(write_log(path, [], first, back, first)))
    assert (tally.rolls, tally.undone) == (1, 0)


def test_remarks_between_a_roll_its_undo_and_its_repeat_change_nothing(path):
    report = "*** d6 = 5 *** <ann>"
    lines = [report, "<bob> - again?", f"* UNDO: {report}", "<bob> - let me see", report]
    (tally,) = audit_dice(tell(write_log(path, [], *([Chat(line)] for line in lines))))
    assert (tally.rolls, tally.undone) == (1, 0)


@pytest.mark.parametrize(
    ("name", "dice"),
    [
        ("Roll 1d10", "d10"),
        ("D8 (red)", "d8"),
        ("2d6 combat", "2d6 total"),
        *((name, name) for name in ("d6 or d10", "d6+1", "Round6", "d10x")),
    ],
)
def test_without_the_module_dice_are_assumed_only_from_a_plain_name(path, name, dice):
    (tally,) = audit_dice(tell(write_log(path, [], roll(name, [4]))))
    assert (tally.dice, bool(tally.expected)) == (dice, name != dice)


def test_a_random_text_button_is_not_taken_for_fair_dice(path, tmp_path):
    module = write_module(tmp_path / "a.vmod", button("RandomTextButton", "d6", faces="2,3,3,4,4,5"))
    (tally,) = audit_dice(tell(write_log(path, [], *[roll("d6", [3])] * 40), module=module))
    assert tally.verdict == "untestable"


def test_equal_rolls_in_a_row_all_count_within_a_log_and_across_two(tmp_path):
    first = write_log(tmp_path / "a.vlog", [], roll("d6", [1]), roll("d6", [5]), roll("d6", [5]), saved=1)
    second = write_log(tmp_path / "b.vlog", [], roll("d6", [5]), roll("d6", [2]), saved=2)
    (tally,) = audit_dice(tell(first, second))
    assert (tally.counts[5], tally.rolls, tally.assumed) == (3, 5, True)


def test_the_module_says_what_each_button_rolls(tmp_path):
    tallies = audit_dice(tell(DATA / "gadgets.vlog", module=gadgets_module(tmp_path / "a.vmod")))
    found = {tally.dice: [value for value, count in tally.counts.items() if count] for tally in tallies}
    assert found == {"2d6 total": [10], "d10": [9], "d3": [3]}


def test_a_property_that_is_only_named_like_a_result_is_no_roll(path, module):
    assert audit_dice(tell(write_log(path, [], [SetProperty("Vote_result", "3", "")]), module=module)) == []


def test_typed_chat_is_no_roll_and_a_report_alone_is_labelled(path):
    report = "*** (To hit DR) 6,5 ***   <bob>  [1 / 4]"
    (tally,) = audit_dice(tell(write_log(path, [], [Chat(report)], [Chat(f"<ann> - {report}")])))
    assert (tally.player, tally.rolls, tally.chat_only) == ("bob", 2, 2)


@pytest.mark.parametrize(
    ("counts", "p"),
    [  # from tables of the chi-squared distribution
        ((10, 10, 10, 10, 10, 10), 1.0),
        ((5, 8, 9, 8, 10, 20), 0.019905),
        ((60, 40), 0.045500),
        ((30, 15, 15), 0.023518),
    ],
)
def test_the_p_value_is_pearsons(counts, p):
    (tally,) = audit_dice(rolls(counted(*counts), Dice(len(counts))))
    assert tally.p == pytest.approx(p, abs=1e-6)


def test_a_small_sample_gets_no_verdict():
    (lucky,), (glaring,) = audit_dice(rolls([6] * 5)), audit_dice(rolls([6] * 20))
    assert (lucky.verdict, lucky.p, glaring.verdict) == ("too few", None, "too few")
    assert "at least 30. Short runs of luck are normal" in lucky.explanation
    assert "6 came 20 times" in glaring.explanation


def test_a_modest_sample_says_how_little_it_shows():
    (modest,), (large,) = (audit_dice(rolls(counted(*[count] * 6))) for count in (10, 200))
    assert "only a strong bias" in modest.explanation
    assert "only a strong bias" not in large.explanation


@pytest.mark.parametrize(("players", "dice", "size"), [(1, D6, 30), (8, D6, 60), (2, Dice(6, 2), 55)])
def test_fair_dice_raise_an_alarm_about_once_in_a_hundred_audits(players, dice, size):
    rng = random.Random(1)

    def sample():
        return [sum(rng.choices(range(1, 7), k=dice.count or 1)) for _ in range(size)]

    audits = (
        audit_dice(e for n in range(players) for e in rolls(sample(), dice, str(n))) for _ in range(600)
    )
    assert sum(any(tally.verdict == "unusual" for tally in audit) for audit in audits) <= 13


def test_loaded_dice_are_noticed():
    values = random.Random(1).choices(range(1, 7), [1, 1, 1, 1, 1, 2], k=400)
    assert audit_dice(rolls(values))[0].verdict == "unusual"


def test_totals_are_tested_against_their_own_distribution():
    ideal = [a + b for a in range(1, 7) for b in range(1, 7)] * 10
    flat = list(range(2, 13)) * 33
    assert [audit_dice(rolls(v, Dice(6, 2)))[0].verdict for v in (ideal, flat)] == ["consistent", "unusual"]


@pytest.mark.parametrize("dice", [None, Dice(4), Dice(10**9)])
def test_dice_that_are_unknown_or_cannot_give_the_numbers_are_not_tested(dice):
    (tally,) = audit_dice(rolls(counted(*[20] * 6), dice))
    assert (tally.verdict, tally.p, tally.rolls) == ("untestable", None, 120)
