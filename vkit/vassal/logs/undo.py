"""Matching each undo with its step.

Vassal never takes a step out of a log. It appends the inverse commands as a new step, and that step
can be undone in its turn. A log does not say which step an undo was for, so it is matched by content.
An undo that is the inverse of nothing stands as an ordinary step, and nothing that it does is lost.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Iterable

import attrs

from vkit.vassal.logs.chat import is_typed
from vkit.vassal.logs.commands import Add, Change, Chat, Move, Other, Remove, SetProperty, Step, Undo

_UNDO_WORDS = "UNDO|DESHACER|ONGEDAAN MAKEN|FORTRYD|巻き戻し|撤销|Annulation|ANNULLA|WSTECZ"
_UNDO_CHAT = re.compile(rf"(?:\* (?:{_UNDO_WORDS})[:：] )++")


@attrs.frozen
class Effect:
    """A digest of what a step does, blind to how its commands were grouped, and of the opposite."""

    forward: int
    backward: int
    acts: bool
    """It does more than chat."""
    empty: bool
    undo: bool
    """The step is marked as an undo or, as in old logs, says so in the chat."""
    typed: bool
    """Its chat is only what a player typed."""

    @property
    def history(self) -> str:
        return "play" if self.acts else "remarks" if self.typed else "reports"


def strip_undo(chat: str) -> str:
    """A line of chat without the words that an undo puts before it."""
    match = _UNDO_CHAT.match(chat)
    return chat[match.end() :] if match else chat


def is_undo(step: Step) -> bool:
    """Whether a step is marked as an undo or, as in old logs, says so in the chat."""
    for command in step.commands:
        if type(command) is Undo or (type(command) is Chat and _UNDO_CHAT.match(command.text)):
            return True
    return False


def effect_of(step: Step) -> Effect:
    """Equal for a step and for its copy in the log of a player who replayed it."""
    net: dict[Hashable, tuple[Hashable, Hashable]] = {}
    said: Counter[str] = Counter()
    undo = False

    def note(subject: Hashable, before: Hashable, after: Hashable) -> None:
        net[subject] = net.get(subject, (before,))[0], after

    # Undoing a removal also restates the piece's stack. Unlike a piece's state, a stack's has no tab.
    restacks = any(isinstance(command, Add | Remove) for command in step.commands)
    for c in step.commands:
        match c:
            case Change() if c.old != c.new and not (restacks and "\t" not in c.new):
                note(("state", c.id), c.old, c.new)
            case Move():
                note(("place", c.id), f"{c.old_x} {c.old_y} {c.old_map}", f"{c.x} {c.y} {c.map}")
            case SetProperty():
                note(("property", c.scope, c.name), c.old, c.new)
            case Add() | Remove():
                note(("exists", c.id), isinstance(c, Remove), isinstance(c, Add))
            case Chat():
                said[line := strip_undo(c.text)] += 1
                undo = undo or line != c.text
            case Undo():
                undo = True
            case Other() if c.text.startswith("TURN"):
                note(c.text.partition("\t")[0], None, None)
    real = {subject: pair for subject, pair in net.items() if pair[0] != pair[1]} or net
    chat = frozenset(said.items())
    forward = hash((chat, frozenset((subject, a, b) for subject, (a, b) in real.items())))
    backward = hash((chat, frozenset((subject, b, a) for subject, (a, b) in real.items())))
    return Effect(forward, backward, bool(net), not net and not said, undo, all(map(is_typed, said)))


@attrs.define(eq=False)
class Played:
    """A step's place in the tree of everything that was tried."""

    step: Step
    effect: Effect
    parent: Played | None
    times: int = 0
    """How often it has been played."""
    tried: dict[int, Played] = attrs.Factory(dict)


class UndoTracker:
    """Follows a log step by step, and says what each one does to the history."""

    def __init__(self) -> None:
        # Chat has its own history, since old versions of Vassal undo past it. So has what is typed,
        # since a player may remark on a roll before watching it again.
        start = Step("", 0, ())
        self._tops = {name: Played(start, effect_of(start), None) for name in ("play", "reports", "remarks")}

    @property
    def tops(self) -> Iterable[Played]:
        """The last step that stands in each history."""
        return self._tops.values()

    def undoes(self, effect: Effect) -> bool:
        top = self._tops[effect.history]
        return effect.undo and top.parent is not None and top.effect.backward == effect.forward

    def follow(self, step: Step, effect: Effect) -> tuple[Played, bool]:
        """The step that this one plays or takes back, and whether it now stands."""
        top = self._tops[effect.history]
        if self.undoes(effect) and top.parent is not None:
            self._tops[effect.history] = top.parent
            return top, False
        played = top.tried.get(effect.forward)
        if played is None:
            played = top.tried[effect.forward] = Played(step, effect, top)
        elif not effect.undo:
            played.step = step
        played.times += 1
        self._tops[effect.history] = played
        return played, True
