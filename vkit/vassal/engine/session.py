"""The real Vassal engine, driven as a player would drive it. It knows no game."""

from __future__ import annotations

import json
import os
import queue
import shutil
import tempfile
import threading
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeAlias, cast

import attrs

from vkit.base.errors import VkitError, suggest
from vkit.base.files import StrPath
from vkit.vassal.engine import installation, process
from vkit.vassal.values import Key

if TYPE_CHECKING:
    from vkit.vassal.module import Package

_PATIENCE = 300  # seconds for one command


class EngineError(VkitError):
    """Vassal failed, showed an error dialog or reported bad data."""


class Refused(VkitError):
    """A player could not have done this: the item is not on the menu, or the piece does not move."""


@attrs.frozen
class PieceInPlay:
    """A piece as Vassal has it. `properties` holds those asked for; `type` and `state` come on request."""

    id: str
    name: str
    map: str | None
    x: int
    y: int
    location: str | None
    deck: str | None
    properties: Mapping[str, str | None]
    type: str | None
    state: str | None

    def __getitem__(self, name: str) -> str | None:
        return self.properties[name]


Which: TypeAlias = PieceInPlay | str
"""A piece, or its id."""


def password(player: str) -> str:
    """The password that a player of this name uses."""
    return f"pw-{player}-secret"


def _plain(value: Any) -> object:
    if isinstance(value, PieceInPlay):
        return value.id
    if isinstance(value, Path):
        return str(value.resolve())
    return list(value)


def _put(given: Package | StrPath, target: Path) -> None:
    """Vassal gets a copy, since it may change or move what it opens."""
    if not isinstance(given, str | os.PathLike):
        given.write(target)
    elif os.path.isdir(given) or os.path.basename(given) == "module.toml":
        from vkit.vassal import module, source

        is_source = not os.path.isdir(given) or os.path.exists(os.path.join(given, "module.toml"))
        (source.read(given).package if is_source else module.Package.read(given)).write(target)
    else:
        shutil.copyfile(given, target)


class Engine:
    """One Vassal process with one module open, good for any number of games. It runs the module's code.

    The module and its extensions are files, folders or objects. `vassal` is the folder of the Vassal to use.
    A piece is given as a `PieceInPlay` or its id. A point is in map pixels, on the first map unless named.
    `answers` go to the prompts that an action opens, in order: a button's label, a choice or text to type.
    Any other dialog, and any problem that Vassal logs, is added to `errors` and, if `strict`, raised.
    Windows are painted only for screenshots, unless `paint` is set.
    `commands` are further Java files, for `call`.
    """

    def __init__(
        self,
        module: Package | StrPath,
        extensions: Sequence[Package | StrPath] = (),
        *,
        vassal: StrPath | None = None,
        strict: bool = True,
        paint: bool = False,
        screen: tuple[int, int] = (1600, 1000),
        commands: Sequence[Path] = (),
    ) -> None:
        self.strict = strict
        """Whether Vassal's complaints are raised."""
        self.errors: list[str] = []
        """Vassal's complaints so far."""
        self.prompts: list[str] = []
        """The prompts that were answered."""
        self._replies: queue.SimpleQueue[str] = queue.SimpleQueue()
        classpath = installation.classpath(vassal)
        with ExitStack() as stack:
            folder = tempfile.TemporaryDirectory(prefix="vkit-engine-", ignore_cleanup_errors=True)
            self._home = Path(stack.enter_context(folder))
            _put(module, copy := self._home / "module.vmod")
            (self._home / "module_ext").mkdir()
            for number, one in enumerate(extensions, 1):
                name = (
                    Path(one).resolve().stem if isinstance(one, str | os.PathLike) else f"extension{number}"
                )
                _put(one, self._home / "module_ext" / f"{name}.vmdx")
            self._java = stack.enter_context(process.driver(classpath, copy, commands, screen, paint))
            threading.Thread(target=self._listen, daemon=True).start()
            self.call("maximize")
            self._stack = stack.pop_all()

    def _listen(self) -> None:
        with suppress(ValueError, OSError):  # the pipe is closed with the engine
            for line in self._java.stdout or ():
                self._replies.put(line)
        self._replies.put("")

    @property
    def is_open(self) -> bool:
        """Whether Vassal still runs."""
        return self._java.poll() is None

    def close(self) -> None:
        """Ends Vassal, and deletes its copy of the module."""
        self._stack.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def call(self, command: str, **arguments: Any) -> Any:
        """Runs a public static method that takes `Args`, of a Java class whose name ends in `Commands`."""
        request = json.dumps({"command": command, **arguments}, separators=(",", ":"), default=_plain)
        line, what = "", "has ended"
        try:
            self._java.stdin.write(f"{request}\n")  # type: ignore[union-attr]
            self._java.stdin.flush()  # type: ignore[union-attr]
            line = self._replies.get(timeout=_PATIENCE)
        except queue.Empty:
            what = f"did not answer within {_PATIENCE} seconds"
        except (OSError, ValueError):  # the pipe is broken or closed
            pass
        if not line:
            self._java.kill()  # a late reply would be taken for the next command's
            self._java.wait()
            said = b""
            with suppress(OSError):
                said = (self._home / "diagnostics.txt").read_bytes()[-20_000:]
            raise EngineError(f"Vassal {what}.\n{said.decode('utf-8', 'replace')}")
        reply = json.loads(line)
        self.errors += reply["errors"]
        self.prompts += reply["prompts"]
        if "failed" in reply:
            raise EngineError(reply["failed"])
        if self.strict and reply["errors"]:
            raise EngineError("\n".join(reply["errors"]))
        if "refused" in reply:
            raise Refused(reply["refused"])
        return reply["result"]

    # Games, seats and logs

    def new_game(
        self,
        player: str = "tester",
        side: str | None = None,
        *,
        setup: str | None = None,
        answers: Sequence[str] = (),
    ) -> None:
        """Abandons any game and starts a new one, or the predefined set-up of that name."""
        self.call(
            "newGame", player=player, password=password(player), side=side, setup=setup, answers=answers
        )

    def load(
        self, path: StrPath, player: str = "tester", side: str | None = None, *, answers: Sequence[str] = ()
    ) -> None:
        """Abandons any game and opens a save, or a log at its first step. A known player keeps their side."""
        self.call(
            "load", path=Path(path), player=player, password=password(player), side=side, answers=answers
        )

    def sit(self, player: str, side: str | None = None) -> str | None:
        """Hands the mouse to a player, who joins `side` if given, as in an online game. Gives their side."""
        return cast("str | None", self.call("sit", player=player, password=password(player), side=side))

    def step(self, count: int | None = None) -> int:
        """Steps through the loaded log, by default to its end. Gives the number of steps taken."""
        return cast("int", self.call("step", count=count))

    def begin_log(self, path: StrPath) -> None:
        """Begins a log, which `end_log` writes."""
        self.call("beginLog", path=Path(path))

    def end_log(self) -> None:
        """Has Vassal write the log. It writes none that has no steps."""
        self.call("endLog")

    def save(self, path: StrPath) -> None:
        """Saves the game."""
        self.call("save", path=Path(path))

    def undo(self) -> None:
        """Presses Undo."""
        self.call("undo")

    def seed(self, seed: int) -> None:
        """Seeds Vassal's random generator, which serves dice, shuffles and expressions."""
        self.call("seed", seed=seed)

    def rig(self, rolls: Iterable[int]) -> None:
        """Makes the next random numbers these, each counted from 1, in place of any still waiting."""
        self.call("seed", rolls=rolls)

    def say(self, text: str) -> None:
        """Types a line in the chat."""
        self.call("say", text=text)

    # Mouse and keyboard

    def drag(
        self,
        piece: Which,
        x: int | str,
        y: int | None = None,
        map: str | None = None,
        *,
        also: Iterable[Which] = (),
        answers: Sequence[str] = (),
    ) -> str:
        """Drags a piece (with those in `also`), or a deck's top card, to a point or a named location.

        Gives the id of what was dragged.
        """
        return cast("str", self.call("drag", piece=piece, x=x, y=y, map=map, also=also, answers=answers))

    def place(
        self,
        slot: str,
        x: int | str,
        y: int | None = None,
        map: str | None = None,
        *,
        answers: Sequence[str] = (),
    ) -> str:
        """Drags a new piece from the palette slot of that name or gpid. Gives its id."""
        return cast("str", self.call("place", slot=slot, x=x, y=y, map=map, answers=answers))

    def menu(self, piece: Which) -> list[str]:
        """The enabled items of a piece's or deck's menu. One in a submenu reads `Submenu > Item`."""
        return cast("list[str]", self.call("menu", piece=piece))

    def choose(
        self, piece: Which, item: str, *, also: Iterable[Which] = (), answers: Sequence[str] = ()
    ) -> None:
        """Selects a piece (and those in `also`) and chooses an item of its menu."""
        self.call("choose", piece=piece, item=item, also=also, answers=answers)

    def key(
        self, piece: Which, stroke: str, *, also: Iterable[Which] = (), answers: Sequence[str] = ()
    ) -> None:
        """Selects a piece and presses a key, such as `Ctrl+D`, or sends it a named command."""
        key = Key.parse(stroke)
        self.call(
            "key",
            piece=piece,
            stroke=stroke,
            code=key.code,
            modifiers=key.modifiers,
            name=key.name,
            also=also,
            answers=answers,
        )

    def click(
        self, x: int, y: int, map: str | None = None, *, item: str | None = None, answers: Sequence[str] = ()
    ) -> list[str]:
        """Left-clicks whatever is at a point. Gives the items of a menu that opens, and chooses `item`."""
        return cast("list[str]", self.call("click", x=x, y=y, map=map, item=item, answers=answers))

    def buttons(self) -> list[str]:
        """The enabled toolbar buttons, each by its text or else its tooltip."""
        return cast("list[str]", self.call("buttons"))

    def press(self, label: str, *, answers: Sequence[str] = ()) -> None:
        """Presses the toolbar button with this text, or else this tooltip."""
        self.call("press", label=label, answers=answers)

    # Looking

    def pieces(self, *properties: str, definitions: bool = False, **where: object) -> list[PieceInPlay]:
        """The pieces whose properties equal `where`, by id, with the values of `properties`."""
        wanted = {name: str(value) for name, value in where.items()}
        found = self.call("pieces", properties=properties, definitions=definitions, where=wanted)
        return [PieceInPlay(**fields) for fields in found]

    def piece(self, which: Which, *properties: str) -> PieceInPlay:
        """The one piece that has this id or basic name, as it is now, with the values of `properties`."""
        key, pieces = which if isinstance(which, str) else which.id, self.pieces(*properties)
        found = [piece for piece in pieces if key in (piece.id, piece.name)]
        if len(found) != 1:
            hint = "" if found else suggest(key, {piece.name for piece in pieces})
            raise Refused(f'{len(found)} pieces in play have the name or id "{key}".{hint}')
        return found[0]

    def decks(self) -> dict[str, str]:
        """Each deck's id, by its name."""
        return cast("dict[str, str]", self.call("decks"))

    def slots(self) -> list[dict[str, Any]]:
        """Each piece slot's `name` and `gpid`, and whether Vassal `built` its piece."""
        return cast("list[dict[str, Any]]", self.call("slots"))

    def properties(self, *names: str, piece: Which | None = None) -> dict[str, str | None]:
        """Properties of the module, or of a piece."""
        return cast("dict[str, str | None]", self.call("properties", names=names, piece=piece))

    def evaluate(self, expression: str, piece: Which | None = None) -> str:
        """What Vassal makes of a `$format$` or an `{expression}`, for the module or for a piece."""
        return cast("str", self.call("evaluate", expression=expression, piece=piece))

    def chat(self) -> list[str]:
        """The chat's lines since the last call, as plain text."""
        return cast("list[str]", self.call("chat"))

    def locations(self, points: Iterable[tuple[int, int]], map: str | None = None) -> list[dict[str, Any]]:
        """Each point's location `name`, and the `x` and `y` that it snaps to. A game must be open."""
        return cast("list[dict[str, Any]]", self.call("locations", points=points, map=map))

    def screenshot(self, path: StrPath, map: str | None = None) -> None:
        """Writes a PNG of the screen, or of the whole of one map.

        Vassal draws boards in the background, so this paints until the picture stops changing.
        """
        if map is None:
            self.call("maximize")
        pictures = [b"", b"?"]
        while len(set(pictures[-3:])) > 1 and len(pictures) < 20:
            time.sleep(1)
            self.call("screenshot", path=Path(path), map=map)
            pictures.append(Path(path).read_bytes())
