"""A referee lets a finding stand."""

import json
import shutil

import pytest

import vkit as api
from tests.table.mishaps import WAR, WAR_LOGS, cut, folder_of, found
from vkit.vassal import logs

SLIPS = WAR_LOGS / "three-slips.vlog"
RECORD = "game: rolling-ranch\nplayers: ann\nroll 6 4\nann rescue cow a4\nroll 5 5\nann rescue cow b5\n"


@pytest.fixture
def folder(tmp_path):
    return folder_of(tmp_path / "game", SLIPS)


def accept_first(*paths):
    first = next(finding for finding in api.check(*paths).findings if finding.severity == "error")
    return api.accept(*paths, id=first.id, why="Both agreed.")


def test_each_ruling_lets_one_act_stand_and_play_goes_on_from_the_table(folder):
    ids = [finding.id for finding in api.check(folder, keep_going=True).findings]
    assert found(accept_first(folder)) == [("accepted", "W4.1"), ("error", "claim")]
    accept_first(folder)
    verdict = accept_first(folder)
    assert [(one.id, one.severity, one.why) for one in verdict.findings] == [
        (id, "accepted", "Both agreed.") for id in ids
    ]
    assert (verdict.legal, verdict.state) == (True, api.check(SLIPS, keep_going=True).state)
    assert verdict.at(999).state == verdict.state


def test_every_command_honours_them(folder, vkit, tmp_path):
    for finding in api.check(folder, keep_going=True).findings:
        assert vkit("accept", folder, finding.id.upper(), "--why", 'Ann: "fine" # ü').exit_code == 0
    state = api.check(folder).state
    assert state.turn == 5
    assert 'Ann: "fine" # ü' in vkit("check", folder).stdout
    assert "red end" in json.loads(vkit("moves", "--json", folder).stdout)["moves"] or state.draws_due()
    assert vkit("replay", folder, "-o", tmp_path / "a.html").exit_code == 0
    vkit("save", folder, "-o", tmp_path / "a.vsav")
    assert api.check(tmp_path / "a.vsav").state.pieces == state.pieces
    vkit("transcribe", folder, "-o", tmp_path / "a.game")
    typed = api.check(tmp_path / "a.game")
    assert (typed.legal, typed.state) == (True, state)
    assert [finding.why for finding in typed.findings] == ['Ann: "fine" # ü'] * 3


def test_an_id_outlasts_a_new_name_a_later_log_and_scrubbing(tmp_path):
    folder = folder_of(tmp_path / "game", *WAR[:5], WAR_LOGS / "6-changed.vlog")
    id = accept_first(folder).findings[0].id
    (folder / "6-changed.vlog").rename(folder / "a.vlog")
    last = logs.read_log(folder / "a.vlog")
    cut(last.file, folder / "b.vlog", len(last.steps), more=[[logs.Chat("<Ann> - So be it.")]])
    assert [(one.id, one.severity) for one in api.check(folder).findings] == [(id, "accepted")]
    logs.scrub(SLIPS, tmp_path / "clean.vlog")
    assert api.check(tmp_path / "clean.vlog").findings[0].id == api.check(SLIPS).findings[0].id


def test_it_excuses_no_altered_log_and_is_then_reported(folder):
    accept_first(folder)
    cut(SLIPS, folder / SLIPS.name, stop=3)
    verdict = api.check(folder)
    assert found(verdict) == [("error", "W4.1"), ("warning", "ruling")]
    assert verdict.findings[1].place[:2] == (str(folder / "rulings.toml"), 5)


def test_it_is_reported_beside_another_game_but_not_among_many(folder, tmp_path):
    accept_first(folder)
    other = folder_of(tmp_path / "other", WAR_LOGS / "undo.vlog", folder / "rulings.toml")
    assert found(api.check(other)) == [("warning", "ruling")]
    shutil.copy(SLIPS, other)
    assert api.check(other / "undo.vlog").findings == ()


def test_one_that_lies_past_an_error_is_not_called_unmatched(folder):
    api.accept(folder, id=api.check(folder, keep_going=True).findings[-1].id, why="Fine.")
    assert found(api.check(folder)) == [("error", "W4.1")]


def test_a_record_has_its_rulings_beside_it(tmp_path):
    one, twin = tmp_path / "a.game", tmp_path / "b.game"
    for record in (one, twin):
        record.write_text(RECORD, "utf-8")
    with pytest.raises(api.InputError, match="name the one"):
        api.accept(tmp_path, id=api.check(one).findings[0].id, why="Fine.")
    assert (accept_first(one).legal, one.read_text("utf-8"), api.check(twin).legal) == (True, RECORD, False)
    one.write_text(f"# A comment\n{RECORD}roll 1 1\n", "utf-8")
    assert found(api.check(one)) == [("accepted", "R2.3")]
    one.write_text(RECORD.replace("cow a4", "cow a3"), "utf-8")
    assert found(api.check(one)) == [("error", "R2.3"), ("warning", "ruling")]


def test_a_ruling_in_a_record_covers_only_the_next_line(tmp_path):
    (record := tmp_path / "a.game").write_text(RECORD.replace("roll 6", 'accept "Fine."\nroll 6'), "utf-8")
    assert found(api.check(record, keep_going=True)) == [("error", "R2.3"), ("warning", "ruling")]
    record.write_text(RECORD.replace("ann rescue cow a4", 'accept "Fine."\nann rescue cow a4'), "utf-8")
    assert found(api.check(record)) == [("accepted", "R2.3")]


@pytest.mark.parametrize(
    ("id", "why", "cause"), [("ffffff", "Fine.", "no finding has the id"), (None, " ", "gives its reason")]
)
def test_a_wrong_call_writes_nothing(folder, vkit, id, why, cause):
    result = vkit("accept", folder, id or api.check(folder).findings[0].id, "--why", why)
    assert (result.exit_code, cause in result.stderr, len(list(folder.iterdir()))) == (2, True, 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("format = 2", ":1: .*Upgrade"), ('[[ruling]]\nid = "a"', ':1: .*"why"'), ("[[", ":1: not valid")],
)
def test_a_damaged_file_of_rulings_is_named(folder, text, cause):
    (folder / "rulings.toml").write_text(text, "utf-8")
    with pytest.raises(api.InputError, match=f"rulings.toml{cause}"):
        api.check(folder)


def test_the_verdict_and_the_transcript_keep_the_people_and_the_chat_without_passwords(tmp_path):
    said = [[logs.Chat(f"<Bob> - {text}")] for text in ("Leave it: “fine” #1", "mine is pw-Bob-secret")]
    verdict = api.check(cut(SLIPS, tmp_path / "a.vlog", more=said))
    assert (verdict.legal, verdict.people) == (False, {"red": "Ann", "blue": "Bob"})
    assert [line.text for line in verdict.chat] == ["Leave it: “fine” #1", "mine is (hidden)"]
    api.transcribe(tmp_path / "a.vlog", output=tmp_path / "a.game")
    typed = api.check(tmp_path / "a.game")
    assert (typed.people, [line[:2] for line in typed.chat]) == (
        verdict.people,
        [("Bob", 'Leave it: "fine" #1'), ("Bob", "mine is (hidden)")],
    )


def test_a_ruling_does_not_let_a_unit_act_twice(tmp_path):
    """The mark for having acted is taken off by hand, in the same breath as a slip that is accepted."""
    log = logs.read_log(WAR_LOGS / "acted-twice.vlog")
    steps = [step.commands for step in log.steps]
    steps.insert(3, [logs.SetProperty("Gold1", "8", "7")])
    logs.write_save(tmp_path / "a.vlog", log.opening.commands, log.metadata, steps)
    assert found(accept_first(tmp_path)) == [("accepted", "claim"), ("error", "W3.6")]
