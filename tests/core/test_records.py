"""What records share, whatever their game."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import vkit
from vkit.base import limits
from vkit.core import words

pytestmark = pytest.mark.usefixtures("noughts")


@pytest.fixture
def check(tmp_path):
    def run(text, **how):
        (tmp_path / "a.game").write_text(text, "utf-8")
        return vkit.check(tmp_path / "a.game", **how)

    return run


def found(verdict):
    return [(finding.line, finding.rule) for finding in verdict.findings]


@pytest.mark.parametrize(
    "text",
    [
        "GAME : Noughts\n\n\n  X   b2 # centre\no,a1,\n",
        "Our game of 3 May\n\n# notes\ngame: noughts # a comment\ntitle: Ann's: 1\nx\tB2\no\xa0A1",
        'format: 1\nrules: "Classic"\ngame: noughts\n,,\nx B2\no A1',
    ],
)
def test_how_it_is_typed_makes_no_difference(check, text):
    assert check(text).to_json() == check("game: noughts\nx B2\no A1\n").to_json()


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "names its game"),
        ("\ngame: nougths", 2, 'Did you mean "noughts"'),
        ("game: noughts\nformat: 2", 2, "records of format 1"),
        ("game: noughts\nrules: clasic", 2, 'Did you mean "classic"'),
        ("game: noughts\nrules: gone.toml", 2, "does not exist"),
        ("game: noughts\nx A1\nrules: classic", 3, "headers come first"),
        ("game: noughts\nx: A1", 2, "has no colon"),
        ("game: noughts\nturn 1: x A1", 2, "has no colon"),
        ("game: rolling-ranch\nplayers: ann\nannn: rescue cow z9", 3, "has no colon"),
        ("x A1\ngame: noughts", 1, "headers come first"),
        ("game: noughts\nx A1\ngiven o A2", 3, "before any play"),
        ("game: noughts\ngiven q A2\ngiven o A1", 2, "unknown player"),
        ('game: noughts\n"x A1', 2, "never closed"),
        ("game: noughts\no A1\nnonsense", 3, "expected a player"),
        pytest.param("game: noughts\n" + "x" * 10_001, 2, "longer than", id="long"),
    ],
)
def test_an_unreadable_record_names_its_line_and_cause(check, text, line, cause):
    with pytest.raises(vkit.InputError, match=cause) as error:
        check(text)
    assert (error.value.file.endswith("a.game"), error.value.line) == (True, line)


def test_a_game_whose_positions_would_fill_the_memory_is_judged_but_not_shown(check, monkeypatch):
    monkeypatch.setattr(limits, "HISTORY_SIZE", 3)
    verdict = check("game: noughts\ngiven x A1\ngiven o A2\nx B2\no C3")
    assert (verdict.legal, len(verdict.history)) == (True, 2)
    with pytest.raises(vkit.InputError, match=r"a\.game: .* limit of 3"):
        list(verdict.history)


def test_judging_stops_at_the_first_illegal_line_with_all_its_findings(check):
    verdict = check("game: noughts\nx A1\nx A1\no B2\no B3\n")
    assert found(verdict) == [(3, "N1.1"), (3, "N1.2")]
    assert (verdict.legal, len(verdict.history)) == (False, 1)


def test_keeping_going_finds_the_rest(check):
    verdict = check("game: noughts\nx A1\nx A2\no B2\nclaim B2 x\nx C3", keep_going=True)
    assert found(verdict) == [(3, "N1.1"), (5, "claim")]
    assert verdict.state.owner("C3") == "x"


def test_a_claim_among_given_lines_is_about_those_above_it(check):
    assert check("game: noughts\ngiven x A1\nclaim A2 empty\ngiven o A2\nclaim A2 o").legal


def test_an_illegal_given_line_is_a_finding(check):
    verdict = check("game: noughts\ngiven x A1\ngiven o A1\ngiven o B1")
    assert found(verdict) == [(3, "N1.2")]
    assert verdict.game.describe(verdict.state) == ["given x A1"]


def test_a_misspelt_header_is_ignored_with_a_note(check):
    verdict = check("game: noughts\nrule: big.toml\ntitle: Final")
    assert verdict.notes == ('The header "rule" on line 2 is ignored. Did you mean "rules"?',)
    assert verdict.headers["title"] == "Final"


def test_a_rules_file_is_found_beside_the_record_and_extends_another(check, tmp_path):
    (tmp_path / "house").mkdir()
    (tmp_path / "house" / "big.toml").write_text('extends = "classic"\nsize = 4', "utf-8")
    (tmp_path / "house" / "Long.toml").write_text('extends = "big.toml"\nline = 4', "utf-8")
    verdict = check("game: noughts\nrules: house\\Long.toml\nx D4")
    assert (verdict.legal, verdict.setup.rules.data) == (True, {"size": 4, "line": 4})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\nsize = 40", "r.toml:2: size: expected 2 to 9, not 40"),
        ("sise = 4", 'r.toml:1: sise: unknown key. Did you mean "size"'),
        ('extends = "r.toml"', "r.toml:1: extends: .* in a circle"),
        ("extends = false\nsize = 4", 'the key "line" is missing'),
        ('remove = ["line.x"]', 'r.toml:1: remove.1.: .* have no "line.x"'),
        ("format = 2", "r.toml:1: format: .* upgrade"),
    ],
)
def test_a_fault_in_a_rules_file_is_named_there(check, tmp_path, text, message):
    (tmp_path / "r.toml").write_text(text, "utf-8")
    with pytest.raises(vkit.InputError, match=message):
        check("game: noughts\nrules: r.toml")


def test_a_referee_can_insist_on_the_agreed_rules(check, tmp_path):
    (tmp_path / "r.toml").write_text("size = 4", "utf-8")
    assert check("game: noughts\nrules: r.toml", rules=tmp_path / "r.toml").legal
    verdict = check("game: noughts\nrules: r.toml\nx A1", rules="classic")
    assert found(verdict) == [(2, "rules")]
    assert "size is 4, not 3" in verdict.findings[0].message


def test_any_position_of_a_record_can_be_had_up_to_an_error(check):
    verdict = check("game: noughts\nx A1\n\no B2\no B3")
    assert [len(verdict.at(line).state.marks) for line in (1, 2, 3, 4)] == [0, 1, 1, 2]
    with pytest.raises(vkit.InputError, match="past an error"):
        verdict.at(5)


@given(st.text(st.characters(categories=["L", "N"]) | st.sampled_from(' ,"#:'), min_size=1))
def test_any_name_is_one_word_that_reads_back(name):
    (word,) = words.split(f"{words.quote(name)} # comment")
    assert words.unquote(word) == name


def test_a_record_states_incidents_notes_and_where_play_resumed(check):
    lines = 'x A1\nINCIDENT Error N1.3 "Ann ""tidied"" #1." # why\nresume x B2\nnote "Lamp: dim"\no A1'
    stopped, going = (check(f"game: noughts\n{lines}", keep_going=keep_going) for keep_going in (False, True))
    assert found(stopped) == found(going) == [(3, "N1.3")]
    assert (going.findings[0].message, going.notes) == ('Ann "tidied" #1.', ("Lamp: dim",))
    assert [(one.state.owner("A1"), one.state.owner("B2")) for one in (stopped, going)] == [
        ("x", stopped.state.owner("C3")),
        ("o", "x"),
    ]


@pytest.mark.parametrize("cause", ["incident warning", "incident unsure", 'accept "Agreed."\nincident error'])
def test_a_resumed_position_is_called_unchecked_if_no_error_stands(check, cause):
    record = f'game: noughts\nx A1\n{cause} undo "Taken back."\nresume x {{}}\no C3'
    assert ["was not checked" in note for note in check(record.format("B2")).notes] == [True]
    assert check(record.format("A1")).notes == ()


def test_play_does_not_resume_elsewhere_without_a_cause(check):
    assert found(check("game: noughts\nx A1\nresume x B2\no A1")) == [(3, "edit")]


def test_a_player_may_have_the_name_of_such_a_line(check):
    verdict = check('game: rolling-ranch\nplayers: note\nroll 6 4\nnote rescue chicken a4\nnote "alone"')
    assert (verdict.findings, len(verdict.history), verdict.notes) == ((), 2, ("alone",))
