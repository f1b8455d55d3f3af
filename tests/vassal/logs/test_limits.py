"""Past a limit a log is refused, by a process with far less memory than reading it would take."""

import random
import subprocess
import sys
import zipfile

import pytest

from tests.vassal.logs.sample import sentences, write_log
from vkit.base import limits
from vkit.vassal.codec import nest
from vkit.vassal.logs import Add, Change, scrub

CAP = 250 * limits.MB
START = b"begin_save\x1bend_save\x1b"


def too_much_text(path):
    with path.open("wb") as file:
        file.write(START)
        file.truncate(limits.LOG_TEXT_BYTES + 1)


def too_long_a_command(path):
    with path.open("wb") as file:
        file.write(START + b"LOG\tCHAT")
        file.truncate(2 * CAP)


def too_many_commands(path):
    rng = random.Random(1)
    block = b"".join(b"LOG\t-/%d\x1b" % rng.randrange(3) for _ in range(limits.LOG_COMMANDS // 100))
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("savedGame", START + block * 101)


def too_many_commands_for_its_size(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("savedGame", START + b"LOG\tx\x1b" * limits.LOG_COMMANDS_PER_MB)


def too_many_values_for_its_size(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("savedGame", START + b"LOG\tMainBoardPicker" + b"\t" * 10_000_000)


def too_deep(path):
    path.write_bytes(START + b"LOG\t+/1/a" + b"\\" * limits.LOG_NESTING + b"\tb/c")


def too_compressed(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("savedGame", START + b"\x1b" * 2 * limits.ARCHIVE_RATIO_FROM_BYTES)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (too_much_text, "commands are longer than the limit"),
        (too_long_a_command, "a command is longer than the limit"),
        (too_many_commands, "more commands than the limit"),
        (too_many_commands_for_its_size, "memory for a file under 1 MB"),
        (too_many_values_for_its_size, "memory for a file under 1 MB"),
        (too_deep, "nest deeper than the limit"),
        (too_compressed, "is compressed"),
    ],
)
def test_a_log_past_a_limit_is_refused_under_a_memory_cap(path, make, cause):
    pytest.importorskip("resource", reason="needs a system that can cap a process's memory")
    make(path)
    program = f"import resource; resource.setrlimit(resource.RLIMIT_AS, ({CAP}, {CAP})); import vkit.cli"
    for files in ([path], [path, path]):  # one is streamed; several are held in memory
        run = subprocess.run(
            [sys.executable, "-c", program + "; vkit.cli.main()", "log", *files],
            capture_output=True,
            text=True,
        )
        assert (run.returncode, run.stdout) == (2, "")
        assert cause in run.stderr


def test_the_deepest_piece_that_is_allowed_can_be_told_and_scrubbed(path, tmp_path):
    count = limits.LOG_NESTING - 1
    type = nest([*(f"PROP;P{number};" for number in range(count)), "piece;;;;Deep"])
    old, new = (nest([*["0"] * (count - 1), last, "Main;1;2;3;0"]) for last in "01")
    write_log(path, [Add("1", type, old)], [Change("1", new, old)])
    scrub(path, tmp_path / "b.vlog")
    assert sentences(tmp_path / "b.vlog") == [f"Deep at (1, 2) on Main: P{count - 1} 0 -> 1"]
