"""Logs that were begun late, saves in a chain, versions of a turn, and what came before the first log."""

import pytest

import vkit
from tests.table.mishaps import (
    RANCH,
    RANCH_LOGS,
    WAR,
    WAR_LOGS,
    cut,
    folder_of,
    found,
    lines,
    replaced,
    setting,
    step_of,
)
from vkit.vassal import logs

GAP, BREAK, OPENING = ("warning", "gap"), ("error", "chain"), ("warning", "opening")


def count(log):
    return len(logs.read_log(log).steps)


@pytest.mark.parametrize(
    ("game", "late"), [(WAR, 1), (WAR, 2), (WAR, 4), (RANCH, 1), (RANCH, 2), (RANCH, 4)], ids=str
)
def test_a_log_begun_after_any_step_is_the_same_game_unless_dice_fell(game, late, tmp_path):
    whole = vkit.check(*game[: late + 1], secrets=True)
    rolls = [
        s.place.step
        for s in whole.history
        if s.place.file == str(game[late])
        and " roll" in f" {whole.game.format(whole.setup, s.move, s.outcome)}"
    ]
    repeats = min(step.place.step for step in whole.history if step.place.file == str(game[late])) - 1
    for start in range(max(repeats, 1), count(game[late]) + 1):
        verdict = vkit.check(*game[:late], cut(game[late], tmp_path / "late.vlog", start), secrets=True)
        if rolls and start >= rolls[0]:
            assert found(verdict) == [BREAK], start
        else:
            assert (verdict.legal, verdict.state) == (True, whole.state), start
            unrecorded = any(s.place.step == 0 and "late" in s.place.file for s in verdict.history)
            assert found(verdict) == [GAP] or not unrecorded, start


def test_the_warning_names_the_move_and_a_transcript_keeps_it(tmp_path):
    late = cut(WAR[4], tmp_path / "late.vlog", 1)
    verdict = vkit.check(*WAR[:4], late)
    assert (found(verdict), lines(verdict)) == ([GAP], lines(vkit.check(*WAR[:5])))
    assert "`red move D4 F4` was not recorded" in verdict.findings[0].message
    vkit.transcribe(*WAR[:4], late, output=tmp_path / "a.game")
    typed = vkit.check(tmp_path / "a.game")
    assert (found(typed), typed.state) == ([GAP], verdict.state)


def test_a_save_stands_for_a_turn_and_its_draw_is_called_unrecorded(tmp_path):
    folder = folder_of(tmp_path, *WAR[:2], *WAR[3:5])
    cut(WAR[2], folder / "3.vsav", count(WAR[2]))
    (folder / WAR[3].name).unlink()
    cut(WAR[3], folder / "4.vlog", count(WAR[2]))  # without its replay of the third
    verdict = vkit.check(folder)
    assert (found(verdict), verdict.state) == ([GAP], vkit.check(*WAR[:5]).state)
    assert "3.vsav is a save" in verdict.findings[0].message
    assert "could have been chosen by hand" in verdict.findings[0].message
    (folder / "3.vsav").unlink()
    assert found(vkit.check(folder)) == [BREAK]  # red's moves are not those of the sender of the next log


@pytest.mark.parametrize(
    ("change", "finding"),
    [(setting(Gold1=30), BREAK), (setting(Serial=99), BREAK), (setting(Hand="Blue"), ("error", "seat"))],
    ids=["gold", "a roll that missed", "the other's hand"],
)
def test_a_legal_move_in_a_gap_hides_nothing_else(change, finding, tmp_path):
    assert found(vkit.check(*WAR[:4], cut(WAR[4], tmp_path / "late.vlog", 1, change=change)))[-1] == finding


def test_a_mission_taken_in_a_gap_is_not_named(tmp_path):
    late = cut(RANCH[1], tmp_path / "late.vlog", step_of(RANCH[1], "Stamp", "4 join"))
    [warning] = vkit.check(RANCH[0], late).findings
    assert (warning.rule, warning.figures["moves"]) == ("gap", ["bob mission"])


def test_a_score_corrected_in_a_gap_is_found(tmp_path):
    late = cut(RANCH[4], tmp_path / "late.vlog", change=setting("Table:Seat 2", Adjustment=9, Score=12))
    assert found(vkit.check(*RANCH[:4], late)) == [("error", "claim")]


@pytest.mark.parametrize("name", ["several-drags", "shifted-deployment", "making-way"])
def test_a_log_that_begins_inside_a_move_breaks_no_rule(name, tmp_path):
    log = WAR_LOGS / f"{name}.vlog"
    whole = vkit.check(log)
    for start in range(1, min(count(log), 7)):
        verdict = vkit.check(cut(log, tmp_path / "late.vlog", start))
        assert (verdict.findings, verdict.partial) == ((), True), start
        assert verdict.state.pieces == whole.state.pieces


def test_a_move_begun_before_the_log_is_judged_whole(tmp_path):
    assert found(vkit.check(cut(WAR_LOGS / "three-slips.vlog", tmp_path / "a.vlog", 2))) == [
        ("error", "W4.1")
    ]


def test_the_version_that_was_answered_is_followed_and_other_dice_need_a_ruling(tmp_path):
    folder = folder_of(tmp_path, *WAR[:5], WAR_LOGS / "6-tidied.vlog")
    replaced(WAR[4], folder / "first try.vlog", "1 2 10 10 10 10", "9 9 10 10 10 10")
    verdict = vkit.check(folder)
    assert found(verdict) == [BREAK]
    assert verdict.findings[0].figures["first"] != verdict.findings[0].figures["second"]
    assert "9 9 10 10 10 10" in verdict.findings[0].message
    ruled = vkit.accept(folder, id=verdict.findings[0].id, why="The first mail never arrived.")
    assert (ruled.legal, ruled.state) == (True, vkit.check(*WAR[:5], WAR_LOGS / "6-tidied.vlog").state)


def test_a_version_without_dice_is_set_aside_with_a_warning(tmp_path):
    folder = folder_of(tmp_path, *WAR[:5])
    log = logs.read_log(WAR[2])
    steps = [step.commands for step in (*log.steps[:2], log.steps[-1])]  # one unit stays in the reserve
    logs.write_save(folder / "first try.vlog", log.opening.commands, log.metadata, steps)
    verdict = vkit.check(folder)
    assert (found(verdict), verdict.state) == ([("warning", "chain")], vkit.check(*WAR[:5]).state)
    assert "first try.vlog was set aside" in verdict.findings[0].message


@pytest.fixture
def replies(tmp_path):
    """Ann and Bob each answer the first roll of one log."""
    log = logs.read_log(source := RANCH_LOGS / "for-another.vlog")
    roll, ann, bob = (
        step_of(source, *what) for what in (("Roll", "1 "), ("Stamp", "rescue"), ("Stamp", "cross"))
    )
    cut(source, tmp_path / "1.vlog", stop=roll)
    for name, step in (("ann", ann), ("bob", bob)):
        cut(source, tmp_path / f"2-{name}.vlog", roll, roll, more=[log.steps[step - 1].commands])
    return tmp_path


def test_replies_at_the_same_time_are_joined_and_a_save_goes_on_from_both(replies, vkit):
    import vkit as api

    verdict = api.check(replies)
    assert (verdict.findings, len(verdict.history), "were joined" in verdict.notes[0]) == ((), 3, True)
    vkit("save", replies, "-o", save := replies / "joined.vsav")
    assert (api.check(save).state, api.check(save).people) == (verdict.state, {"ann": "Ann", "bob": "Bob"})
    assert "no log goes on from it" in api.check(replies).notes[0]
    cut(save, replies / "3.vlog", more=[[logs.Chat("<Ann> - Thanks.")]])
    for _ in range(2):
        later = api.check(replies)
        assert (later.findings, later.partial, later.state) == ((), False, verdict.state)
        assert [(said.speaker, said.text) for said in later.chat] == [("Ann", "Thanks.")]
        save.unlink(missing_ok=True)


def test_a_mission_cannot_be_exchanged_in_a_save(replies):
    verdict = vkit.check(replies, secrets=True)
    held = verdict.state.ranch("ann").mission
    other = next(card for card in (1, 2, 3) if card not in (held, verdict.state.ranch("bob").mission))
    (forged := replies.parent / "forged.game").write_text(
        verdict.position.record().replace(f"ann mission {held}", f"ann mission {other}"), "utf-8"
    )
    vkit.save(vkit.check(forged).position, save := replies.parent / "forged.vsav", after=verdict)
    cut(save, replies / "3.vlog", more=[[logs.Chat("<Ann> - Thanks.")]])
    assert found(vkit.check(replies)) == [BREAK]


@pytest.mark.parametrize(("stop", "severity"), [(2, "warning"), (None, "error")])
def test_going_back_to_the_last_legal_position_needs_a_ruling_if_dice_fell(stop, severity, tmp_path):
    cut(WAR_LOGS / "three-slips.vlog", tmp_path / "1.vlog", stop=stop)
    before = vkit.check(tmp_path)
    vkit.save(before.position, tmp_path / "resume.vsav", after=before)
    cut(tmp_path / "resume.vsav", tmp_path / "2.vlog", more=[[logs.Chat("<Ann> - Again.")]])
    verdict = vkit.check(tmp_path)
    assert (found(verdict), verdict.state) == ([(severity, "chain")], before.state)
    assert "takes back `red move D3 J2`" in verdict.findings[0].message


def test_the_first_log_may_begin_anywhere_in_set_up(tmp_path):
    whole = vkit.check(WAR[2])
    assert (whole.findings, whole.partial) == ((), False)
    for start in range(1, count(WAR[2]) + 1):
        verdict = vkit.check(cut(WAR[2], tmp_path / "late.vlog", start))
        assert (found(verdict), verdict.partial, verdict.state) == ([OPENING], False, whole.state)
        assert "`red draw north-1 north-2` was not recorded" in verdict.findings[0].message


def test_gold_set_by_hand_before_the_first_log_is_an_error(tmp_path):
    [finding] = vkit.check(cut(WAR[0], tmp_path / "1.vlog", change=setting(Gold1=30))).findings
    assert (finding.severity, finding.step, finding.figures["claim"]) == ("error", 0, "red gold 30")


def test_a_mark_made_before_the_first_roll_and_log_is_an_error(tmp_path):
    marked = cut(RANCH[0], tmp_path / "1.vlog", stop=0, change=setting("Table:Seat 1", Mark_b5=3, Serial=1))
    assert found(vkit.check(marked)) == [("error", "claim")]


def test_a_mission_taken_before_the_first_log_gets_a_warning(tmp_path):
    late = cut(RANCH[0], tmp_path / "1.vlog", step_of(RANCH[0], "Stamp", "join"))
    for secrets in (False, True):
        verdict = vkit.check(late, secrets=secrets)
        assert (found(verdict), verdict.state) == ([OPENING], vkit.check(RANCH[0], secrets=secrets).state)


def test_going_back_from_the_end_of_a_game_needs_a_ruling(tmp_path):
    before = vkit.check(folder_of(tmp_path, WAR_LOGS / "long-ride.vlog"))
    vkit.save(before.at(1), tmp_path / "resume.vsav", after=before)
    cut(tmp_path / "resume.vsav", tmp_path / "2.vlog", more=[[logs.Chat("<Bob> - I never resigned.")]])
    [finding] = vkit.check(tmp_path).findings
    assert (finding.severity, finding.figures["moves"]) == ("error", ["blue resign"])


def test_a_name_that_no_save_can_hold_is_named(tmp_path):
    (record := tmp_path / "a.game").write_text(
        "game: rolling-ranch\nplayers: ann\\\nann\\ mission 1", "utf-8"
    )
    with pytest.raises(vkit.InputError, match="ends in a backslash"):
        vkit.save(vkit.check(record).position, tmp_path / "a.vsav")


def test_a_save_that_nobody_played_on_from_is_set_aside(tmp_path):
    folder = folder_of(tmp_path, *WAR[:5])
    cut(WAR[2], folder / "first try.vsav", 2, 2, change=setting(Gold1=4))
    verdict = vkit.check(folder)
    assert (found(verdict), verdict.state) == ([("warning", "chain")], vkit.check(*WAR[:5]).state)
    assert verdict.findings[0].file.endswith("first try.vsav")


def test_a_position_is_not_taken_from_one_of_two_logs_with_one_name(tmp_path):
    one, two = (cut(log, folder_of(tmp_path / log.stem) / "a.vlog") for log in WAR[:2])
    verdict = vkit.check(one, two)
    assert verdict.at(999, str(one)).state.pieces == vkit.check(one).state.pieces != verdict.state.pieces
    with pytest.raises(vkit.InputError, match="give its folder"):
        verdict.at(999, "a.vlog")
