"""Reading and writing logs and saves."""

from __future__ import annotations

import gc
import math
import os
import tempfile
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import accumulate, chain
from pathlib import Path

import attrs

from vkit.base import limits
from vkit.base.errors import InputError
from vkit.base.files import StrPath, release
from vkit.vassal.archive import Content, Entry, chunks_of
from vkit.vassal.codec import UnwritableError
from vkit.vassal.logs.commands import Command, Parser, Step
from vkit.vassal.logs.container import Metadata, plain_chunks, read_metadata, write_container

ESCAPE = "\x1b"
STEP_PREFIX = "LOG\t"

_SEPARATOR = ESCAPE.encode()
_SILENT = frozenset(("", "null", "begin_save", "end_save"))
_LONGEST_SILENT = max(map(len, _SILENT))  # longer text need not be hashed
_QUOTED_STEP = f"'{STEP_PREFIX}CHAT"  # how old versions wrote a remark that ends in a backslash
_USUAL_COMMANDS = 200_000
_TOO_DEEP = "\\" * limits.LOG_NESTING
_KINDS = {"+/": "adds a piece", "D/": "changes a piece", "M/": "moves a piece", "PL": "names a player"}


@attrs.frozen
class Log:
    """A whole log. A save is a log with no steps."""

    file: str
    """The path that it was read from."""
    metadata: Metadata
    """What the file says about itself."""
    opening: Step = attrs.field(repr=False)
    """The commands that set out the position at which it begins."""
    steps: tuple[Step, ...] = attrs.field(repr=False)
    """As recorded, undos too."""


def read_log(path: StrPath) -> Log:
    """Read a `.vlog` or `.vsav`, whatever its name and the version of Vassal that wrote it."""
    opening: list[Command] = []
    steps = []
    with _collector_paused():
        for step in read_steps(path):
            if step.number:
                steps.append(step)
            else:
                opening += step.commands
    file = os.fspath(path)
    return Log(file, read_metadata(path), Step(file, 0, tuple(opening)), tuple(steps))


@contextmanager
def as_file(content: Content) -> Iterator[Path]:
    """An entry of a module, as a file that can be read as a save."""
    with tempfile.TemporaryDirectory() as folder:
        with open(path := Path(folder, "save"), "wb") as file:
            file.writelines(chunks_of(content))
        try:
            if isinstance(content, Entry) and content.archive.room < math.inf:
                deque(plain_chunks(path, content.archive.room), 0)
            yield path
        finally:
            release(path)  # a later file may take its place on the disk


def read_stored(content: Content, name: str) -> Log:
    """Read a save that is an entry of a module."""
    try:
        with as_file(content) as path:
            return attrs.evolve(read_log(path), file=name)
    except InputError as error:
        raise InputError(error.cause, name) from None


def save_bytes(position: Iterable[Command], metadata: Metadata) -> bytes:
    """What `write_save` would write."""
    with as_file(b"") as path:
        write_save(path, position, metadata)
        return path.read_bytes()


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Commands form no cycles, and searching them for some again and again takes a quarter of the time."""
    running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if running:
            gc.enable()


def read_steps(path: StrPath) -> Iterator[Step]:
    """Stream a log: the opening position as step 0, then each step. Only one is in memory at a time.

    Commands outside any step belong to the opening. If a file has some after its first step, which
    Vassal never writes, they come last, as another step 0.
    """
    file = os.fspath(path)
    parse = Parser().parse
    loose: list[Command] = []
    commands = loose
    number = 0
    in_step = counts = continues = begun = ended = False
    for raw in read_raw(path):
        text = raw.rstrip("\\")
        if not continues:
            in_step, counts = text.startswith(STEP_PREFIX), False
            if not in_step and text.startswith(_QUOTED_STEP):
                in_step = True
                raw = text = text[1:].removesuffix("'")
            commands = [] if in_step else loose
        continues = text != raw
        text = text.removeprefix(STEP_PREFIX)
        if len(text) > _LONGEST_SILENT or text not in _SILENT:
            counts = True
            try:
                commands.append(parse(text))
            except ValueError:
                place = f"step {number + 1}" if in_step else "the opening position"
                cause = f"{place} is damaged: a command that {_KINDS[text[:2]]} is malformed"
                raise InputError(cause, file) from None
        elif text.endswith("_save"):
            begun, ended = True, text == "end_save"
        elif not text:
            counts = True
        if not continues and in_step and counts:
            if not number:
                yield Step(file, 0, tuple(loose))
                loose = []
            number += 1
            yield Step(file, number, tuple(commands))
    if begun and not ended:
        raise InputError("the file is cut short: its opening position has no end", file)
    if not begun and not number:
        raise InputError("this is not a Vassal log or saved game: it holds no position and no step", file)
    if loose or not number:
        yield Step(file, 0, tuple(loose))


def read_raw(path: StrPath) -> Iterator[str]:
    """Stream each command's text as Vassal wrote it, unchecked and with any password in clear.

    Steps begin with `LOG` and a tab. A text that ends in backslashes is in the same step as the next.
    """
    return chain.from_iterable(_batches(path))


def _batches(path: StrPath) -> Iterator[list[str]]:
    pending: list[bytes] = []
    size = count = 0
    counted = False
    for chunk in plain_chunks(path):
        size += len(chunk)
        end = chunk.rfind(_SEPARATOR)
        if (
            sum(map(len, pending)) + (len(chunk) if end < 0 else chunk.find(_SEPARATOR))
            > limits.LOG_COMMAND_BYTES
        ):
            cause = f"a command is longer than the limit of {limits.LOG_COMMAND_BYTES >> 20} MB"
            raise InputError(cause, path)
        if end >= 0:
            texts = _text(b"".join([*pending, memoryview(chunk)[:end]]), path).split(ESCAPE)
            pending.clear()
            count += len(texts)
            if not counted and _may_be_too_many(count, size):
                _check_count(path)
                counted = True
            yield texts
        pending.append(chunk[end + 1 :])
    yield [_text(b"".join(pending), path).rstrip("\\\r\n")]


def _may_be_too_many(count: int, size: int) -> bool:
    """Whether commands as short as these could pass their limit before their text passes its own."""
    dense = count > _USUAL_COMMANDS + size * limits.LOG_COMMANDS // limits.LOG_TEXT_BYTES
    return dense or count >= min(limits.LOG_COMMANDS, limits.LOG_COMMANDS_PER_MB)


def _check_count(path: StrPath) -> None:
    """Count the commands without making them, so that too many are refused before they fill the memory."""
    size = os.path.getsize(path) // limits.MB + 1
    most = min(limits.LOG_COMMANDS, limits.LOG_COMMANDS_PER_MB * size)
    for count in accumulate(chunk.count(_SEPARATOR) for chunk in plain_chunks(path)):
        if count >= most:
            scope = f" for a file under {size} MB" if most < limits.LOG_COMMANDS else ""
            raise InputError(f"there are more commands than the limit of {most:,}{scope}", path)


def write_save(
    path: StrPath,
    position: Iterable[Command],
    metadata: Metadata,
    steps: Iterable[Iterable[Command]] = (),
) -> None:
    """Write a save, or with `steps` a log, whole or not at all. The same commands give the same bytes."""

    def text() -> Iterator[str]:
        yield "begin_save"
        for command in position:
            yield ESCAPE + _encoded(command)
        yield ESCAPE + "end_save"
        for step in steps:
            yield ESCAPE + STEP_PREFIX + f"\\{ESCAPE}{STEP_PREFIX}".join(map(_encoded, step))

    try:
        write_container(path, (part.encode("utf-8", "replace") for part in text()), metadata)
    except UnwritableError:  # its message quotes the value, which may be a password
        cause = "a value ends in a backslash or holds an escape character, which a save cannot store"
        raise InputError(cause, path) from None


def _encoded(command: Command) -> str:
    text = command.encode()
    if ESCAPE in text or text.endswith("\\"):
        raise UnwritableError("")
    return text


def _text(data: bytes, path: StrPath) -> str:
    text = data.decode("utf-8", "replace")  # as Vassal does
    if _TOO_DEEP in text:
        raise InputError(f"traits or commands nest deeper than the limit of {limits.LOG_NESTING:,}", path)
    return text
