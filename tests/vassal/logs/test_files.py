"""Every form of file, and the commands in it."""

import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.vassal.logs.sample import ANN, TURNS, add, move, text_of, write_log
from vkit import InputError
from vkit.vassal import logs
from vkit.vassal.logs import Chat, Metadata, read_log, read_steps, write_save

TEXT = text_of(TURNS[0]).encode()


def xor(data, key):
    return bytes(byte ^ key for byte in data)


FORMS = {
    "hex": lambda text: b"!VCSK07" + xor(text, 7).hex().encode(),
    "upper-case hex": lambda text: b"!VCSKAB" + xor(text, 0xAB).hex().upper().encode(),
    "hex with a line end": lambda text: b"!VCSK00" + text.hex().encode() + b"\r\n",
    "VOBS": lambda text: b"VOBS\xe9" + xor(text, 0xE9),
    "VOBS that ends in spaces": lambda text: b"VOBS" + xor(b"\0" + text, text[-1] ^ 32),
    "plain": lambda text: text,
}


def write(path, data, zipped=True, **entries):
    if not zipped:
        path.write_bytes(data)
        return path
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in {**entries, "savedGame": data}.items():
            archive.writestr(name, content)
    return path


def commands(path):
    return [step.commands for step in read_steps(path)]


@pytest.mark.parametrize("zipped", [True, False])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_commands(path, form, zipped):
    assert commands(write(path, FORMS[form](TEXT), zipped)) == commands(TURNS[0])
    assert read_log(path).metadata == Metadata()
    assert list(logs.read_raw(path)) == TEXT.decode().split("\x1b")


@pytest.mark.parametrize("form", ["hex", "VOBS", "plain"])
def test_a_letter_may_straddle_two_chunks(path, form):
    lines = [f"{number} " + "é棋" * 1001 for number in range(300)]
    text = "begin_save\x1bend_save" + "".join(f"\x1bLOG\tCHAT{line}" for line in lines)
    assert commands(write(path, FORMS[form](text.encode())))[1:] == [(Chat(line),) for line in lines]


def test_vassals_metadata_is_read():
    metadata = read_log(TURNS[0]).metadata
    assert (metadata.module, metadata.module_version, metadata.vassal_version) == ("Sample", "1", "3.7.26")


def test_damaged_metadata_is_left_out(path):
    assert read_log(write(path, TEXT, moduledata="<data><name>Sam")).metadata == Metadata()


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        (b"LOG\tCHATa\\\x1bLOG\tCHATb\\\\\x1bCHATc\x1bLOG\tCHATd", [["a", "b", "c"], ["d"]]),
        (b"LOG\tnull\x1bLOG\t\x1bLOG\tnull\\\x1bLOG\tCHATa", [[], ["a"]]),
        (b"LOG\tCHATZo\xeb\x1bLOG\tCHATZo\xc3\xab", [["Zo\ufffd"], ["Zoë"]]),
        (b"'LOG\tCHAThm :-\\'\x1bLOG\tCHATb", [["hm :-\\"], ["b"]]),
    ],
    ids=["nested", "empty", "code page", "quoted"],
)
def test_steps_are_counted_as_the_engine_counts_them(path, steps, expected):
    log = read_log(write(path, b"begin_save\x1bend_save\x1b" + steps))
    assert [[command.text for command in step.commands] for step in log.steps] == expected


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"!VCSZ0011", "its header, '!VCSZ', is unknown"),
        (b"game: war-of-kingdoms", "not a Vassal log"),
        (b"!VCSK", "cut short"),
        (b"VOBS\x01", "cut short"),
        (FORMS["hex"](TEXT)[:-1], "half a byte"),
        (FORMS["hex"](TEXT[: TEXT.index(b"\x1bend_save")]), "opening position has no end"),
        (FORMS["hex"](TEXT) + b"zz", "not all hexadecimal"),
        (b"!VCSK00" + b"hello".hex().encode(), "no position and no step"),
        (TEXT + b"\x1bLOG\tM/1/Main/x", "step 9 is damaged: a command that moves a piece"),
        (b"begin_save\x1b+/1\x1bend_save", "the opening position is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.parametrize("zipped", [True, False])
def test_a_bad_file_is_refused_with_its_cause(path, data, cause, zipped):
    with pytest.raises(InputError, match=cause) as error:
        read_log(write(path, data, zipped))
    assert error.value.file == str(path)


def test_a_truncated_zip_is_refused(path):
    path.write_bytes(TURNS[0].read_bytes()[:-30])
    with pytest.raises(InputError, match="cut short"):
        read_log(path)


def test_steps_come_before_the_end_of_the_file_is_read(path):
    text = b"begin_save\x1bend_save" + b"\x1bLOG\tCHAThello" * 100_000 + b"\x1bLOG\tM/"
    steps = read_steps(write(path, text))
    assert [next(steps).number for _ in range(3)] == [0, 1, 2]
    with pytest.raises(InputError, match="step 100001"):
        list(steps)


words = st.text("ab/\\'\t;,|é null", max_size=6).filter(lambda text: not text.endswith("\\"))
names = words.filter(lambda text: text != "null")
numbers = st.integers(-9, 9999)
players = st.builds(logs.PlayerId, words)
any_command = st.one_of(
    st.builds(logs.Add, words, words, words),
    st.builds(logs.Change, words, words, st.none() | words),
    st.builds(logs.Remove, words),
    st.builds(logs.Move, names, st.none() | names, numbers, numbers, st.none() | names, player=players),
    st.builds(logs.Chat, words),
    st.builds(logs.SetProperty, words, words, words),
    st.builds(logs.Join, players, words, words),
    st.builds(logs.Leave, players),
    st.builds(logs.SetBoards, st.just("Main"), st.tuples(st.builds(logs.BoardPlace, words, numbers))),
    st.builds(logs.Undo, st.booleans()),
)


@given(st.lists(st.lists(any_command, min_size=1, max_size=8).map(tuple), min_size=1, max_size=8))
def test_what_is_written_is_read_back(tmp_path_factory, steps):
    path = tmp_path_factory.getbasetemp() / "round-trip.vlog"
    write_save(path, steps[0], Metadata("A & <B>", "1"), steps[1:])
    assert commands(path) == steps
    assert read_log(path).metadata.module == "A & <B>"


def test_the_same_commands_give_the_same_bytes_in_the_form_that_every_version_reads(tmp_path):
    first, second = (write_log(tmp_path / name, [add("1")], [move("1", 50, 90)]) for name in "ab")
    assert first.read_bytes() == second.read_bytes()
    assert zipfile.ZipFile(first).read("savedGame").startswith(b"!VCSK")


def test_what_cannot_be_stored_is_refused_and_the_old_file_stays(path):
    before = write_log(path, []).read_bytes()
    with pytest.raises(InputError, match="backslash") as error:
        write_log(path, [logs.Join(logs.PlayerId(ANN.reveal() + "\\"), "ann", "Red")])
    assert ANN.reveal() not in str(error.value)
    assert path.read_bytes() == before
