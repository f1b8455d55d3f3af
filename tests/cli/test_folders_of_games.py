"""Which files of a folder are read, and that no other that might matter is passed over in silence."""

import shutil
import zipfile
from pathlib import Path

import pytest

import vkit as library

EMAIL = sorted((Path(__file__).parents[1] / "games/war_of_kingdoms/table/logs/email").iterdir())


@pytest.fixture(autouse=True)
def folder(noughts, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mail").mkdir()
    shutil.copy(noughts / "game.vlog", "mail/won.vlog")


@pytest.mark.parametrize("name", ["3-red.vlog.zip", "turn 3", "3.log", "3.VLOG", "attachment.dat"])
def test_a_log_is_known_by_what_it_holds(vkit, name):
    for log, copy in zip(EMAIL, ("1.vlog", "2.vlog", name), strict=False):
        shutil.copy(log, copy)
    result = vkit("check", ".", "--json")
    assert (name in result.stdout, result.stderr) == (True, "")


def zipped(name):
    with zipfile.ZipFile(name, "w") as archive:
        archive.write("mail/won.vlog", "turn 2.vlog")


@pytest.mark.parametrize(
    ("name", "make", "why"),
    [
        ("turns.zip", zipped, "it holds turn 2.vlog, so unzip it first"),
        ("turns.7z", b"7z", "unpack it first"),
        ("re.eml", b"From: ann", "unpack it first"),
        ("cut.zip", b"PK\x03\x04", "skipped: "),
        ("a.game.txt", b"# ours\ngame: noughts\n", "it looks like a record"),
        ("typed.txt", "Game: noughts\r\n".encode("utf-16"), "it looks like a record"),
        ("2.vlog.part", b"", "it is named like a log"),
        (".2.vlog", lambda name: shutil.copy("mail/won.vlog", name), "it is a hidden file"),
        ("more", lambda name: Path(name).symlink_to(Path.cwd()), "it is a link to a folder"),
    ],
)
def test_a_file_that_might_be_or_hold_a_log_is_named(vkit, name, make, why):
    path = Path("mail", name)
    make(path) if callable(make) else path.write_bytes(make)
    for command in ("check", "moves"):
        result = vkit(command, "mail")
        assert (result.exit_code, result.stderr.count("\n")) == (0, 1)
        assert result.stderr.startswith(f"{path}: warning: skipped: ")
        assert why in result.stderr
    with pytest.warns(UserWarning, match=why):
        library.check("mail")


def test_other_files_are_passed_over_in_silence(vkit):
    assert vkit("build", "noughts", "-o", "mail/noughts.vmod").exit_code == 0
    assert vkit("replay", "mail", "-o", "mail/won.vlog.html").exit_code == 0
    Path("mail/notes.txt").write_text("Next game: on Monday, at Ann's.\n", "utf-8")
    Path("mail/._won.vlog").write_bytes(b"\x00\x05\x16\x07")
    result = vkit("check", "mail")
    assert (result.exit_code, result.stderr) == (0, "")


def test_a_save_of_no_game_in_the_folder_is_named_and_alone_is_judged(vkit):
    Path("a.game").write_text("game: noughts\nx B2\n", "utf-8")
    assert vkit("save", "a.game", "-o", "mail/other.vsav").exit_code == 0
    result = vkit("moves", "mail")
    assert (result.exit_code, "other.vsav: warning: skipped: no log here" in result.stderr) == (0, True)
    Path("mail/won.vlog").unlink()
    assert vkit("check", "mail").stdout.startswith(f"{Path('mail/other.vsav')}: legal")
