"""Opens a module and each of its set-ups in the real Vassal, and gathers what Vassal complains of."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from vkit.base.errors import InputError, excerpt
from vkit.base.files import StrPath
from vkit.vassal import components as c
from vkit.vassal.engine.session import Engine, EngineError, password
from vkit.vassal.entries import file_entry
from vkit.vassal.logs.files import read_stored
from vkit.vassal.logs.passwords import Censor
from vkit.vassal.module import Package

_DIALOG = "dialog: "


class Stage(NamedTuple):
    """One thing that was tried."""

    name: str
    complaints: list[str]
    """What Vassal logged as a problem, or failed with."""
    dialogs: list[str]
    """What it showed in dialogs, which were closed. A module's own greeting is one."""


def try_module(
    paths: Sequence[StrPath], packages: Sequence[Package], vassal: StrPath | None = None
) -> Iterator[Stage]:
    """The stages for a module and its extensions, which are given as paths and as read from those."""
    censor = _censor(packages)
    try:
        engine = Engine(paths[0], paths[1:], vassal=vassal, strict=False)
    except EngineError as error:
        yield Stage("opening the module", [censor.replace(_brief(str(error)))], [])
        return

    def stage(name: str, action: Callable[[], object]) -> Stage:
        try:
            action()
        except EngineError as error:
            engine.errors.append(str(error))
        told = list(dict.fromkeys(filter(None, (censor.replace(_brief(text)) for text in engine.errors))))
        engine.errors.clear()
        dialogs = [text.removeprefix(_DIALOG) for text in told if text.startswith(_DIALOG)]
        return Stage(name, [text for text in told if not text.startswith(_DIALOG)], dialogs)

    with engine:
        yield stage("opening the module", lambda: engine.errors.extend(engine.call("refusedExtensions")))
        slots = sum(len(package.find_all(c.PieceSlot)) for package in packages)
        yield stage(f"building {slots:,} piece{'s' * (slots != 1)}", partial(engine.call, "buildPieces"))
        names = engine.call("setups") if engine.is_open else []
        for number, name in enumerate(names or [None]):
            if engine.is_open:
                title = "a new game" if name is None else f"the set-up {excerpt(name)}"
                yield stage(title, partial(_start, engine, None if name is None else number))


def _start(engine: Engine, setup: int | None) -> None:
    engine.call("newGame", player="tester", password=password("tester"), number=setup, anyBoard=True)
    engine.call("drawPieces")


def _censor(packages: Sequence[Package]) -> Censor:
    """A set-up holds its author's password, and a complaint may quote a piece that has it."""
    openings = []
    for package in packages:
        for setup in package.find_all(c.PredefinedSetup):
            with suppress(InputError):
                if entry := file_entry(package.files, setup.file):
                    openings.append(read_stored(package.files[entry], entry).opening)
    return Censor.of(openings)


def _brief(text: str) -> str:
    """Vassal's words, without Java's stack and the folder of the copy."""
    lines = (line for line in text.splitlines() if not re.match(r"\s*(at \S+\(|\.\.\. \d+ )", line))
    words = re.sub(r"[^\s'\"]*vkit-engine-\w+[/\\]", "", " ".join(" ".join(lines).split()))
    return words if len(words) <= 600 else f"{words[:600].rpartition(' ')[0]} ..."
