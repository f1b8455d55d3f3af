"""`vkit play`, typed through a pipe and, for completion, through a keyboard."""

import io
import re
from pathlib import Path

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput
from prompt_toolkit.output.vt100 import Vt100_Output

from vkit import check
from vkit.cli._terminal import Keyboard
from vkit.lab.playing.dialogue import Dialogue
from vkit.lab.playing.prompt import Prompt
from vkit.lab.playing.session import Session

FIGHT = """game: war-of-kingdoms
map: blank 8x6
given C3 red cavalry 3/2/1/2   # my best unit
given C4 blue pikes 4/3/1/2
given red gold 4
"""
RANCH = ("rolling-ranch", "--seed", 1, "-o", "a.game")


@pytest.fixture(autouse=True)
def record(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Path("a.game")


@pytest.fixture
def play(vkit):
    """Type lines, which semicolons part, and give the output."""

    def play(typed, *arguments):
        result = vkit("play", *(arguments or ("a.game", "--seed", 1)), input=typed.replace(";", "\n"))
        assert result.exit_code == 0, result.output
        return result.stdout

    return play


@pytest.fixture
def fight(record):
    record.write_text(FIGHT, "utf-8")
    return record


def added(record):
    return record.read_text("utf-8").removeprefix(FIGHT).splitlines()


def test_an_attack_shows_its_odds_then_its_dice_and_is_saved(play, fight):
    output = play("attack c3 c4")
    (line,) = added(fight)
    assert line.startswith("red attack C3 C4 roll ") and check(fight).legal
    assert output.index("6 dice at threshold 7: 99.9% to hit.") < output.index(line) < output.index("(WAR 3)")


def test_a_refusal_gives_its_reason_and_changes_nothing(play, fight):
    output = play("move c3 c4;mvoe c3 c2;blue end;hlep;odds hook c3 c4;done;undo;rule w4.2;rule w99")
    for reason in (
        "Refused. W1.2: C4 holds the blue pikes",
        "Refused. W3.1: It is red's turn",
        'Did you mean "move"?',
        'Did you mean "help"?',
        "W6.1: Only pikes use hook",
        "A move is still needed.",
        "There is nothing to undo.",
        "There is no zone of control.",
        'there is no rule "w99"',
    ):
        assert reason in output
    assert added(fight) == []


def test_moves_lists_the_legal_lines_and_hint_gives_one(play, fight):
    listed = [line for line in play("moves c4").splitlines() if line.startswith("red ")]
    assert listed == [line for line in check(fight).position.moves() if line.endswith("C4")]
    assert len(listed) == 3
    hint = play("hint").split("red> hint\n")[1].splitlines()[0]
    assert check(fight).position.why(hint) == []


def test_undo_takes_back_the_bots_answer_and_does_not_reroll(play, fight):
    play("attack c3 c4", "a.game", "--seed", 1, "--bot", "blue")
    attack = added(fight)
    fight.write_text(FIGHT, "utf-8")
    output = play("move c3 b3;end;undo;undo;attack c3 c4", "a.game", "--seed", 1, "--bot", "blue")
    assert "blue end" in output and 'Took back "red end", and the' in output
    assert added(fight) == attack


def test_a_game_resumes_with_its_bots(play, record):
    play("place capital C6", "war-of-kingdoms", "--bot", "blue", "--map", "skirmish", "-o", "a.game")
    play("end")
    verdict = check(record)
    assert verdict.legal and verdict.state.capital("blue")
    assert (verdict.state.phase, len(verdict.state.reserve["red"])) == ("army", 4)
    assert "blue wins." in play("resign")
    assert check(record).winners == ("blue",)


@pytest.mark.parametrize(
    "arguments",
    [
        ("war-of-kingdoms", "--map", "skirmish", "--bot", "red", "--bot", "blue=random"),
        ("rolling-ranch", "--players", "ann bob", "--bot", "competent", "--bot", "random"),
    ],
)
def test_bots_alone_play_to_the_end(play, arguments):
    output = play("", *arguments, "--seed", 2)
    verdict = check(f"{arguments[0]}.game")
    assert verdict.legal and verdict.winners in [("red",), ("ann",)]
    assert f"{verdict.winners[0]} wins." in output


def test_a_person_plays_a_whole_game_of_rolling_ranch(record):
    class Person:
        shown = ""

        def show(self, text):
            self.shown += f"{text}\n"

        def draw(self, board, colours):
            self.show(board)

        def ask(self, prompt):
            return "done" if prompt.player in prompt.session.status.optional else prompt.lines[-1]

    record.write_text("game: rolling-ranch\nplayers: ann bob\n", "utf-8")
    Dialogue(Session(check(record), ["bob"], 3), person := Person()).run()
    verdict = check(record)
    assert (verdict.legal, verdict.winners) == (True, ("bob",))
    during, _, after = person.shown.rpartition("this round is the last.")
    secret = f"Mission {verdict.state.ranch('bob').mission}:"
    assert secret not in during and "bob mission (secret)" in during and secret in after


def test_people_who_share_a_screen_see_a_mission_only_by_peeking(play, record):
    before, after = play("score;bob mission 3;peek", *RANCH, "--players", "ann bob").split("ann> peek")
    cards = [ranch.mission for ranch in check(record).state.ranches]
    assert "Mission" not in before and "Secrets are dealt for you" in before
    assert f"Mission {cards[0]}:" in after and f"Mission {cards[1]}:" not in after


def test_people_may_roll_their_own_dice(play, record):
    play("roll 6 4;rescue chicken a4;roll 5 2;undo", *RANCH, "--players", "ann", "--own-dice")
    assert record.read_text("utf-8").splitlines()[-2:] == ["roll 6 4", "ann rescue chicken a4"]


def test_a_record_never_names_code_to_run(vkit, record):
    Path("bot.py").write_text("open('ran', 'w').close()", "utf-8")
    record.write_text(f'bots: red "bot.py:Bot"\n{FIGHT}', "utf-8")
    result = vkit("play", record)
    assert (result.exit_code, Path("ran").exists()) == (2, False)
    assert "name it with --bot red=BOT" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("war-of-kingdoms", "-o", "a.game"), "the file exists"),
        (("war-of-kingdoms", "--bot", "bleu"), 'unknown bot "bleu"'),
        (("war-of-kingdoms", "--red", "wu", "--blue", "wu"), "W2.1"),
        (("war-of-kingdoms", "--map", "blank 1x1"), "a hex for each Capital"),
        (("war-of-kingdom",), 'Did you mean "war-of-kingdoms"?'),
        (("a.game", "--map", "duel"), "a record has its own rules"),
    ],
)
def test_a_wrong_call_writes_nothing(vkit, fight, arguments, cause):
    result = vkit("play", *arguments)
    assert result.exit_code == 2 and cause in result.stderr
    assert (list(Path().iterdir()), added(fight)) == ([fight], [])


def test_an_illegal_record_is_not_played_on(vkit, record):
    record.write_text(f"{FIGHT}blue end\n", "utf-8")
    result = vkit("play", record, input="end\n")
    assert result.exit_code == 1 and "W3.1" in result.stdout
    assert added(record) == ["blue end"]


def test_each_next_word_is_completed_and_odds_show_while_typing(fight):
    prompt = Prompt(Session(check(fight), (), 0), "red")
    assert prompt.completions("c") == ["charge", "confuse"]
    assert prompt.completions("red charge c3 ") == prompt.completions("odds attack C3 c") == ["C4"]
    assert prompt.glance("charge c3") == prompt.glance("")
    assert prompt.glance("").startswith("Moves: move, attack, charge, ")
    assert "\n6 dice at threshold 7" in prompt.glance("charge c3 c4")


def test_at_a_keyboard_an_attack_can_be_called_off(fight):
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        keys.send_text("attack c3 c4\rn\rcharge c3 c4\r\rquit\r")
        Dialogue(Session(check(fight), (), 0), Keyboard()).run()
    assert [line.split()[1] for line in added(fight)] == ["charge"]


def test_ctrl_c_drops_a_half_typed_move_or_a_roll_and_stops_on_an_empty_line(fight):
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        keys.send_text("move c3\x03attack c3 c4\r\x03charge c3 c4\r\r\x03end\r")
        Dialogue(Session(check(fight), (), 0), Keyboard()).run()
    assert [line.split()[1] for line in added(fight)] == ["charge"]


def test_what_the_dice_did_stands_between_the_board_and_the_next_prompt(play, fight):
    output = play("attack c3 c4")
    assert output.count("red attack C3 C4 roll") == 1
    assert output.rindex("to play") < output.index("red attack C3 C4 roll") < output.rindex("red>")


def test_at_a_keyboard_the_sides_have_their_colours_and_no_word_is_split(fight, monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", "50")
    monkeypatch.delenv("NO_COLOR", raising=False)
    screen = io.StringIO()
    with create_pipe_input() as keys, create_app_session(keys, Vt100_Output(screen, lambda: Size(50, 50))):
        keys.send_text("attack c3 c4\r\rquit\r")
        Dialogue(Session(check(fight), (), 0), Keyboard()).run()
    assert re.search(r"\[0;31;1mCA6.*\[0;94;1mpi6", screen.getvalue(), re.S)
    assert "RED in\r\n" in screen.getvalue()
    told = capsys.readouterr().out
    assert max(map(len, told.splitlines())) < 50
    assert "attack on blue pikes at C4: threshold 7 (ATK 3 + WAR 2 + type 2)" in " ".join(told.split())


@pytest.mark.parametrize(
    ("typed", "line"),
    [("bu\tc3 wa\tb3\r", "red build C3 wall B3"), ("ch\t\t\t\r\r", "red charge C3 C4 roll")],
)
def test_tab_finishes_a_word_that_has_no_rival_however_fast_it_is_typed(fight, typed, line):
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        keys.send_text(f"{typed}quit\r")
        Dialogue(Session(check(fight), (), 0), Keyboard()).run()
    assert added(fight)[0].startswith(line)


def test_at_a_keyboard_a_long_list_of_moves_stands_in_columns(fight, monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", "80")
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        keys.send_text("moves move\rquit\r")
        Dialogue(Session(check(fight), (), 0), Keyboard()).run()
    rows = [row for row in capsys.readouterr().out.splitlines() if row.startswith("red move")]
    legal = [line for line in check(fight).position.moves() if line.startswith("red move")]
    assert sorted(line for row in rows for line in re.split("  +", row)) == sorted(legal)
    assert len(rows) < len(legal) / 4 and max(map(len, rows)) < 80


def test_a_price_is_told_before_it_is_paid(play, fight):
    output = play("odds charge c3 c4;odds build c3 wall b3;odds move c3 b3;build c3 wall b3")
    assert "It costs 3 gold, and leaves 1.\n6 dice" in output
    assert "wall b3\nIt costs 3 gold, and leaves 1.\nred> odds move c3 b3\nLegal." in output
    assert output.count("It costs") == 2


def test_odds_are_never_rounded_to_certainty(play, record):
    record.write_text(FIGHT.replace("3/2/1/2", "4/3/1/2").replace("pikes 4/3", "pikes 4/1"), "utf-8")
    output = play("odds attack c3 c4")
    assert "threshold 9: >99.9% to hit" in output and "<0.1% to be destroyed" in output


def test_a_rancher_sees_the_score_table_of_the_rules_in_force(play):
    Path("house.toml").write_text('extends = "standard"\nscore.pig = [1, 5, 6, 11, 15, 19]', "utf-8")
    assert "; pigs 1 5 6 11 15 19; " in play("", *RANCH, "--rules", "house.toml")


def test_a_finished_game_asks_for_no_move_and_shows_its_board_once(play, record, noughts):
    record.write_text("game: noughts\nx a1\no b1\nx a2\no b2\nx a3\n", "utf-8")
    output = play("")
    assert "Type a move" not in output and output.count("  A B C\n1 x o .\n2 x o .\n3 x . .") == 1
