"""The real Vassal engine, driven as a player would drive it. It knows no game.

To add a command, put a public static method that takes `Args` in a new `java/<Topic>Commands.java`,
and reach it with `Engine.call`.
"""

import json
import select
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self

import attrs

from tests.engine import process

PATIENCE = 300  # seconds for one command


class EngineError(Exception):
    """Vassal failed, showed an error dialog or reported bad data."""


class Refused(Exception):
    """A player could not have done this: the item is not on the menu, or the piece does not move."""


@attrs.frozen
class Piece:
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


def password(player: str) -> str:
    """The password that a player of this name uses."""
    return f"pw-{player}-secret"


def _plain(value: object) -> object:
    if isinstance(value, Piece):
        return value.id
    if isinstance(value, Path):
        return str(value.resolve())
    return list(value)


class Engine:
    """One Vassal process with one module open, good for any number of games.

    A piece is given as a `Piece` or its id, a point in map pixels, and a map by name (default: the first).
    `answers` go to the prompts that an action opens, in order: a button's label, a choice or text to type.
    Any other dialog, and any problem that Vassal logs, is added to `errors` and, if `strict`, raised.
    Windows are painted only for screenshots, unless `paint` is set.
    """

    def __init__(
        self,
        module: Path,
        extensions: Sequence[Path] = (),
        *,
        strict: bool = True,
        paint: bool = False,
        screen: tuple[int, int] = (1600, 1000),
    ) -> None:
        self.strict = strict
        self.errors: list[str] = []
        self.prompts: list[str] = []
        with ExitStack() as stack:
            self._java, self._diagnostics = stack.enter_context(
                process.vassal(module, extensions, screen, paint)
            )
            self.call("maximize")
            self._stack = stack.pop_all()

    def close(self) -> None:
        self._stack.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def call(self, command: str, **arguments: Any) -> Any:
        """Runs one of the driver's commands."""
        request = json.dumps({"command": command, **arguments}, separators=(",", ":"), default=_plain)
        print(request, file=self._java.stdin, flush=True)
        answered, _, _ = select.select([self._java.stdout], [], [], PATIENCE)
        line = self._java.stdout.readline() if answered else ""
        if not line:
            diagnostics = self._diagnostics.read_text("utf-8", "replace")
            raise EngineError(f"Vassal did not answer {command}:\n{diagnostics[-4000:]}")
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
        self, player: str = "tester", side: str | None = None, *, setup: str | None = None, answers=()
    ) -> None:
        """Abandons any game and starts a new one, or the predefined set-up of that name."""
        self.call(
            "newGame", player=player, password=password(player), side=side, setup=setup, answers=answers
        )

    def load(self, path: Path, player: str = "tester", side: str | None = None, *, answers=()) -> None:
        """Abandons any game and opens a save, or a log at its first step. A known player keeps their side."""
        self.call("load", path=path, player=player, password=password(player), side=side, answers=answers)

    def sit(self, player: str, side: str | None = None) -> str | None:
        """Hands the mouse to a player, who joins `side` if given, as in an online game. Gives their side."""
        return self.call("sit", player=player, password=password(player), side=side)

    def step(self, count: int | None = None) -> int:
        """Steps through the loaded log, by default to its end. Gives the number of steps taken."""
        return self.call("step", count=count)

    def begin_log(self, path: Path) -> None:
        self.call("beginLog", path=path)

    def end_log(self) -> None:
        """Has Vassal write the log. It writes none that has no steps."""
        self.call("endLog")

    def save(self, path: Path) -> None:
        self.call("save", path=path)

    def undo(self) -> None:
        self.call("undo")

    def seed(self, seed: int) -> None:
        """Seeds Vassal's random generator, which serves dice, shuffles and expressions."""
        self.call("seed", seed=seed)

    def rig(self, rolls: Iterable[int]) -> None:
        """Makes the next random numbers these, each counted from 1, in place of any still waiting."""
        self.call("seed", rolls=rolls)

    def say(self, text: str) -> None:
        self.call("say", text=text)

    # Mouse and keyboard

    def drag(self, piece: Piece | str, x: int, y: int, map: str | None = None, *, also=(), answers=()) -> str:
        """Drags a piece (with those in `also`), or a deck's top card. Gives the id of what was dragged."""
        return self.call("drag", piece=piece, x=x, y=y, map=map, also=also, answers=answers)

    def place(self, slot: str, x: int, y: int, map: str | None = None, *, answers=()) -> str:
        """Drags a new piece from the palette slot of that name or gpid. Gives its id."""
        return self.call("place", slot=slot, x=x, y=y, map=map, answers=answers)

    def menu(self, piece: Piece | str) -> list[str]:
        """The enabled items of a piece's or deck's menu. One in a submenu reads `Submenu > Item`."""
        return self.call("menu", piece=piece)

    def choose(self, piece: Piece | str, item: str, *, also=(), answers=()) -> None:
        """Selects a piece (and those in `also`) and chooses an item of its menu."""
        self.call("choose", piece=piece, item=item, also=also, answers=answers)

    def key(self, piece: Piece | str, stroke: str, *, also=(), answers=()) -> None:
        """Selects a piece and presses a key, written as Swing does: `ctrl D`."""
        self.call("key", piece=piece, stroke=stroke, also=also, answers=answers)

    def click(
        self, x: int, y: int, map: str | None = None, *, item: str | None = None, answers=()
    ) -> list[str]:
        """Left-clicks whatever is at a point. Gives the items of a menu that opens, and chooses `item`."""
        return self.call("click", x=x, y=y, map=map, item=item, answers=answers)

    def buttons(self) -> list[str]:
        """The enabled toolbar buttons, each by its text or else its tooltip."""
        return self.call("buttons")

    def press(self, label: str, *, answers=()) -> None:
        self.call("press", label=label, answers=answers)

    # Looking

    def pieces(self, *properties: str, definitions: bool = False, **where: object) -> list[Piece]:
        """The pieces whose properties equal `where`, by id, with the values of `properties`."""
        wanted = {name: str(value) for name, value in where.items()}
        found = self.call("pieces", properties=properties, definitions=definitions, where=wanted)
        return [Piece(**fields) for fields in found]

    def decks(self) -> dict[str, str]:
        """Each deck's id, by its name."""
        return self.call("decks")

    def slots(self) -> list[dict[str, Any]]:
        """Each piece slot's `name` and `gpid`, and whether Vassal `built` its piece."""
        return self.call("slots")

    def properties(self, *names: str, piece: Piece | str | None = None) -> dict[str, str | None]:
        """Properties of the module, or of a piece."""
        return self.call("properties", names=names, piece=piece)

    def evaluate(self, expression: str, piece: Piece | str | None = None) -> str:
        return self.call("evaluate", expression=expression, piece=piece)

    def chat(self) -> list[str]:
        """The chat's lines since the last call, as plain text."""
        return self.call("chat")

    def reencode(self, definitions: Iterable[str]) -> list[str]:
        """Each `+/id/type/state` definition as Vassal writes it after building the piece."""
        return self.call("reencode", definitions=definitions)

    def locations(self, points: Iterable[tuple[int, int]], map: str | None = None) -> list[dict[str, Any]]:
        """Each point's location `name`, and the `x` and `y` that it snaps to. A game must be open."""
        return self.call("locations", points=points, map=map)

    def screenshot(self, path: Path, map: str | None = None) -> None:
        """Writes a PNG of the screen, or of the whole of one map.

        Vassal draws boards in the background, so this paints until the picture stops changing.
        """
        if map is None:
            self.call("maximize")
        pictures = [b"", b"?"]
        while len(set(pictures[-3:])) > 1 and len(pictures) < 20:
            time.sleep(1)
            self.call("screenshot", path=path, map=map)
            pictures.append(path.read_bytes())
