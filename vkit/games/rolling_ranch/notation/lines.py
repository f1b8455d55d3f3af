"""Lines of play, read and written."""

from __future__ import annotations

from vkit.base.errors import InputError, unknown
from vkit.core.chance import Outcome
from vkit.core.rulesets import Setup
from vkit.games.rolling_ranch.notation import words as read
from vkit.games.rolling_ranch.rules.figures import ANIMALS
from vkit.games.rolling_ranch.rules.moves import Breed, Build, Collect, Mission, Move, Pass, Rescue, Roll
from vkit.games.rolling_ranch.rules.state import Match

_ROLL = Roll()
_DIE = {str(number): (number,) for number in range(10)}
_FORMS = {
    "rescue": "rescue ANIMAL SPACE [with BUILDING]",
    "collect": "collect BUILDING BOX... [with BARN]",
    "pass": "pass",
    "build": "build BUILDING SPACE [BONUS]",
    "breed": "breed ANIMAL SPACE",
    "mission": "mission NUMBER",
}


def parse(setup: Setup[Match], words: list[str]) -> tuple[Move, Outcome | None]:
    """The move of a line, and its dice or card if it gives them."""
    table = setup.figures
    match words:  # the commonest lines, as they are nearly always spelt
        case [who, "rescue" | "breed" as verb, animal, space] if (
            who in table.spellings and animal in ANIMALS and space in table.sheet.named
        ):
            return (Rescue if verb == "rescue" else Breed)(table.spellings[who], animal, space), None
        case ["roll", blue, yellow] if blue in _DIE and yellow in _DIE:
            return _ROLL, (_DIE[blue], _DIE[yellow])
    return _parse(table, words)


def _parse(match: Match, words: list[str]) -> tuple[Move, Outcome | None]:
    count = len(words)
    if words[0] == "roll" and not (count > 1 and words[1] in _FORMS and "roll" in match.spellings):
        if count == 3:
            return _ROLL, ((read.number(words[1]),), (read.number(words[2]),))
        if count == 1:
            return _ROLL, None
        raise read.expected("roll BLUE YELLOW")
    player = match.spellings.get(words[0]) or read.player(match, words[0], ("roll", "given", "claim"))
    if count == 1:
        raise InputError(f"say what {player} does: {', '.join(read.VERBS)}")
    verb, using = words[1], None
    if count > 3 and words[-2] == "with" and verb in ("rescue", "collect"):
        using, count = read.building(words[-1]), count - 2
    if verb == "rescue" and count == 4:
        return Rescue(player, read.animal(words[2]), read.space(match, words[3]), using), None
    if verb == "collect" and "with" not in words[2:count]:
        return Collect(player, read.boxes(words[2:count]), using), None
    if verb == "breed" and count == 4:
        return Breed(player, read.animal(words[2]), read.space(match, words[3])), None
    if verb == "build" and count in (4, 5):
        bonus = read.bonus(words[4]) if count == 5 else None
        return Build(player, read.building(words[2]), read.space(match, words[3]), bonus), None
    if verb == "pass" and count == 2:
        return Pass(player), None
    if verb == "mission" and count < 4:
        return Mission(player), ((read.number(words[2]),),) if count == 3 else None
    if verb not in _FORMS:
        raise unknown("action", verb, read.VERBS)
    if verb == "rescue" and count == 6 and using is None:
        raise unknown("word", words[4], ("with",))
    raise read.expected(f"{read.quote(player)} {_FORMS[verb]}")


def write(move: Move, outcome: Outcome | None = None) -> str:
    """A move as a line. With no outcome, a roll or a mission ends before its numbers."""
    parts: tuple[object, ...]
    match move:
        case Roll() | Mission():
            parts = (move.action, *sum(outcome or (), ()))
        case Rescue():
            parts = ("rescue", move.animal, move.space, move.using and f"with {move.using}")
        case Collect():
            parts = ("collect", read.write_boxes(move.boxes) or None, move.using and f"with {move.using}")
        case Build():
            parts = ("build", move.building, move.space, move.bonus)
        case Breed():
            parts = ("breed", move.animal, move.space)
        case Pass():
            parts = ("pass",)
    who = read.quote(move.player) if move.player else None
    return " ".join(str(part) for part in (who, *parts) if part is not None)
