import errno

import pytest

from vkit import InputError
from vkit.base import files

TEXT = "players: Zoë\nroll 6 4\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_text_is_the_same_however_it_was_saved(encoding, end):
    assert files.decode(TEXT.replace("\n", end).encode(encoding)) == TEXT


def test_bytes_that_are_no_text_are_named():
    with pytest.raises(InputError, match=r"a.game: this is not a text file"):
        files.decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x10", "a.game")
    with pytest.raises(InputError, match=r"a.game:2: this line is not UTF-8"):
        files.decode(b"one\ntwo \x81\x98\n", "a.game")


def test_a_file_past_the_limit_is_refused(tmp_path):
    (tmp_path / "big").write_bytes(b"x" * 11)
    assert files.read_bytes(tmp_path / "big", 11) == b"x" * 11
    with pytest.raises(InputError, match="larger than the limit"):
        files.read_bytes(tmp_path / "big", 10)


@pytest.mark.parametrize(
    ("failure", "raised"),
    [
        (KeyboardInterrupt(), KeyboardInterrupt),
        (OSError(errno.ENOSPC, "No space left on device"), InputError),
    ],
)
def test_a_failed_write_leaves_the_old_file_whole(tmp_path, failure, raised):
    files.write(tmp_path / "out", "old")
    with pytest.raises(raised), files.atomic(tmp_path / "out") as file:
        file.write(b"half of the new")
        raise failure
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("out", b"old")]


@pytest.mark.parametrize(("name", "encoding"), [("Иван", "Windows-1251"), ("Zoë", "Windows-1252")])
def test_a_guess_is_never_silent(name, encoding):
    text = f"game: rolling-ranch\nplayers: {name} bob\nroll 6 4\n{name} rescue chicken a4\n"
    with pytest.warns(UserWarning, match=f'a.game:2: warning: .* read as {encoding}, which gives "{name}"'):
        assert files.decode(text.encode(encoding), "a.game") == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_the_byte_order_of_unmarked_utf_16_is_a_guess_that_can_be_overruled(encoding):
    text = "id;name;Attack;Move\n" + "".join(f"u{n};Légère;{n};4;05{n}1\n" for n in range(10))
    with pytest.warns(UserWarning, match="read as utf-16"):
        files.decode(text.encode(encoding), "a.csv")
    assert files.decode(text.encode(encoding), "a.csv", encoding) == text


def test_an_input_is_not_written_over_under_any_of_its_names(tmp_path):
    path, link = tmp_path / "a.toml", tmp_path / "b.toml"
    path.write_text("a = 1", "utf-8")
    link.symlink_to(path)
    with files.guarded():
        files.read_text(path)
        with pytest.raises(InputError, match=r"b\.toml: the output would replace its own input"):
            files.write(link, "lost")
        assert path.read_text("utf-8") == "a = 1"
        files.release(path)
        files.write(path, "a = 2")
    assert path.read_text("utf-8") == "a = 2"
