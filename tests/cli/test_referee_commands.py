"""The commands, on a game that another package adds."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def folder(noughts, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(noughts / "game.vlog", "won.vlog")
    for name, lines in {"good": "x B2", "bad": "x B2\nx A1", "broken": "x"}.items():
        Path(f"{name}.game").write_text(f"game: noughts\n{lines}\n", "utf-8")


@pytest.mark.parametrize("headers", ["war-of-kingdoms", "rolling-ranch\nplayers: 2"])
def test_judging_a_record_imports_nothing_for_vassal_or_for_pictures(headers):
    Path("new.game").write_text(f"game: {headers}\n", "utf-8")
    command = [sys.executable, "-X", "importtime", "-m", "vkit", "check", "new.game"]
    told = subprocess.run(command, capture_output=True, check=True, text=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in told.splitlines()}
    assert "vkit.core.referee" in imported
    assert not imported & {"vkit.table", "vkit.vassal", "vkit.scene", "vkit.lab", "lxml", "networkx"}


def documents(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize(
    ("file", "status", "text"),
    [
        ("good.game", 0, "good.game: legal. Noughts and Crosses (classic), 1 move, not finished."),
        ("won.vlog", 0, "won.vlog: legal. Noughts and Crosses (classic), 7 moves, x wins."),
        ("bad.game", 1, "bad.game:3: N1.1: It is o's turn."),
        ("broken.game", 2, "vkit: broken.game:2: expected a player and a square"),
        ("absent.game", 2, "vkit: absent.game: no such file"),
    ],
)
def test_check_gives_a_status_and_says_why(vkit, file, status, text):
    result = vkit("check", file)
    assert result.exit_code == status
    assert text in (result.stderr if status == 2 else result.stdout)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_folder_gives_a_document_a_game_and_one_bad_file_stops_nothing(vkit, jobs):
    shutil.copy("won.vlog", "won again.vlog")
    result = vkit("check", ".", "--json", "--jobs", jobs)
    verdicts = [(Path(document["file"]).name, document["legal"]) for document in documents(result)]
    assert verdicts == [
        ("bad.game", False),
        ("broken.game", None),
        ("good.game", True),
        ("won.vlog", True),
    ]
    assert result.exit_code == 2
    assert vkit("check", ".").stdout.endswith("4 games: 2 legal, 1 illegal, 1 unreadable.\n")


def test_moves_lists_the_legal_lines(vkit):
    assert vkit("moves", "good.game").stdout.split("\n")[:5] == ["o A1", "o B1", "o C1", "o A2", "o C2"]
    assert documents(vkit("moves", "good.game", "--player", "X", "--json"))[0]["moves"] == []
    assert vkit("moves", "bad.game").exit_code == 1


def test_rules_prints_the_book_a_section_a_rule_or_the_figures(vkit):
    assert vkit("rules", "noughts", "n1.3").stdout == "N1.3 Marks are permanent.\n"
    assert list(documents(vkit("rules", "noughts", "1", "--json"))[0]["rules"]) == ["N1.1", "N1.2", "N1.3"]
    assert "N2 The end" in vkit("rules", "noughts").stdout
    assert "size = 3" in vkit("rules", "noughts", "--figures").stdout
    assert "there is no rule" in vkit("rules", "noughts", "N7.1").stderr


def test_a_transcript_is_judged_as_its_log_is(vkit):
    assert vkit("transcribe", "won.vlog", "-o", "won.game").exit_code == 0
    log, record = documents(vkit("check", "won.vlog", "won.game", "--json"))
    assert log | {"file": "won.game", "files": ["won.game"]} == record
    shutil.copy("won.vlog", "won.log")
    assert "replace its own input" in vkit("transcribe", "won.log", "-o", "won.log").stderr


def test_save_writes_the_last_legal_position_or_a_chosen_one(vkit):
    def marks(*arguments):
        assert vkit("save", *arguments, "-o", "a.vsav").exit_code == 0
        position = documents(vkit("check", "a.vsav", "--json"))[0]["position"]
        return {square: owner for square, owner in position.items() if owner != "empty"}

    assert marks("bad.game") == {"B2": "x"}
    assert marks("bad.game", "--at", 1) == {}
    assert len(marks("won.vlog", "--at", "won.vlog:999")) == 7


def test_a_module_given_as_a_log_names_the_command_for_it(vkit):
    assert vkit("build", "noughts").stdout == "Wrote noughts.vmod.\n"
    result = vkit("check", "noughts.vmod")
    assert result.exit_code == 2
    assert "vkit lint" in result.stderr


def test_mistyped_commands_games_and_flags_are_named(vkit):
    assert 'Did you mean "check"' in vkit("chek").stderr
    assert 'Did you mean "noughts"' in vkit("build", "nought").stderr
    assert 'unknown option of Noughts and Crosses: "sheet"' in vkit("build", "noughts", "--sheet", "A").stderr


def test_a_record_cannot_steer_the_terminal(vkit):
    Path("a.game").write_text("game: noughts\nx \x1b[2J", "utf-8")
    assert "\\x1b[2J is not an empty square" in vkit("check", "a.game").stdout


def test_a_closed_pipe_is_quiet():
    command = [sys.executable, "-m", "vkit", "rules", "noughts"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_fault_in_a_game_stops_no_other_and_shows_no_traceback(vkit, monkeypatch):
    from noughts import Noughts

    from vkit.cli import main

    monkeypatch.delenv("VKIT_TRACEBACK")
    monkeypatch.setattr(Noughts, "claim", lambda *_: {}["secret"])
    Path("faulty.game").write_text("game: noughts\nclaim B2 x\n", "utf-8")
    result = vkit("check", "faulty.game", "good.game")
    assert "faulty.game: a fault in vkit or in the game's code (KeyError)" in result.stderr
    assert "secret" not in result.output
    assert "good.game: legal" in result.stdout
    monkeypatch.setattr(sys, "argv", ["vkit", "moves", "faulty.game"])
    with pytest.raises(SystemExit, match="2"):
        main()


@pytest.mark.parametrize(
    ("typed", "offered"), [("ch", "plain,check"), ("rules no", "plain,noughts"), ("chek --h", "plain,--help")]
)
def test_the_shell_completes_commands_games_and_flags(vkit, typed, offered):
    words = {"COMP_WORDS": f"vkit {typed}", "COMP_CWORD": str(len(typed.split()))}
    assert offered in vkit(env={"_VKIT_COMPLETE": "bash_complete", **words}).stdout


@pytest.mark.parametrize(
    ("call", "output"),
    [
        ("transcribe won.vlog", "other.vlog"),
        ("save good.game", "other.vlog"),
        ("save good.game", "other.game"),
        ("rules noughts --diagram", "other.png"),
    ],
)
def test_an_output_with_the_ending_of_another_kind_of_file_is_refused(vkit, call, output):
    Path(output).write_bytes(b"precious")
    result = vkit(*call.split(), "-o", output)
    assert (result.exit_code, Path(output).read_bytes()) == (2, b"precious")
    assert f"not in {Path(output).suffix}" in result.stderr


def test_an_output_may_have_an_ending_that_means_nothing_to_vkit(vkit):
    assert vkit("transcribe", "won.vlog", "-o", "turn.12").exit_code == 0
    assert vkit("check", "turn.12").exit_code == 0


@pytest.mark.parametrize("call", ["simulate noughts --games 1 --jobs 1", "replay good.game", "print noughts"])
@pytest.mark.parametrize("output", ["out.json", "out.txt"])
def test_a_page_or_a_pdf_takes_no_other_ending(vkit, call, output):
    result = vkit(*call.split(), "-o", output)
    assert (result.exit_code, Path(output).exists()) == (2, False)
    assert f"not in {Path(output).suffix}" in result.stderr


def test_no_command_writes_over_the_rules_that_it_reads(vkit):
    Path("mine.toml").write_text(text := 'extends = "classic"\n', "utf-8")
    Path("mine").write_text('extends = "classic"\n', "utf-8")
    for call in (
        "rules noughts --figures --rules mine.toml -o mine.toml",
        "build noughts --rules ./mine -o mine",
    ):
        assert "would replace its own input" in vkit(*call.split()).stderr
    assert Path("mine.toml").read_text("utf-8") == Path("mine").read_text("utf-8") == text


def test_rules_that_go_beside_a_transcript_take_a_free_name_and_are_named(vkit):
    log = Path(__file__).parents[1] / "games/war_of_kingdoms/table/logs/email/1-red.vlog"
    Path("g.rules.toml").write_text("# mine", "utf-8")
    assert vkit("transcribe", log, "-o", "g.game").stdout == "Wrote g-2.rules.toml and g.game.\n"
    assert vkit("transcribe", log, "-o", "g.game").stdout == "Wrote g.game.\n"
    assert (Path("g.rules.toml").read_text("utf-8"), vkit("check", "g.game").exit_code) == ("# mine", 0)


def test_figures_are_checked_before_they_are_printed(vkit):
    Path("mine.toml").write_text('extends = "classic"\nsize = "three"\n', "utf-8")
    result = vkit("rules", "noughts", "--figures", "--rules", "mine.toml")
    assert (result.exit_code, result.stdout, "mine.toml:2: size" in result.stderr) == (2, "", True)


def test_no_ruling_is_offered_for_other_rules_than_those_insisted_on(vkit):
    result = vkit("check", Path(__file__).parents[2] / "examples/disputed/1-ann.vlog", "--rules", "revised")
    assert (result.exit_code, "leave out --rules" in result.stdout) == (1, True)
    assert "vkit accept" not in result.stdout
