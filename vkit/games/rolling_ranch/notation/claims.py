"""`claim` lines: what the table showed."""

from __future__ import annotations

from vkit.base.errors import unknown
from vkit.core.events import Violation
from vkit.games.rolling_ranch.notation import words as read
from vkit.games.rolling_ranch.rules import checks, scoring
from vkit.games.rolling_ranch.rules.figures import ANIMALS, BUILDINGS, Boxes
from vkit.games.rolling_ranch.rules.sheet import SPACE_NAME
from vkit.games.rolling_ranch.rules.state import State

_POINTS = ("score", *scoring.CATEGORIES)
_MARKS = (*ANIMALS, *BUILDINGS, "empty")


def judge(state: State, words: list[str]) -> Violation | None:
    """What is false in a claim, if anything."""
    if len(words) < 3:
        raise read.expected("claim PLAYER score NUMBER")
    player, subject = read.player(state.match, words[0]), words[1]
    if subject == "boxes":
        return _boxes(state, player, words[2:])
    if subject not in _POINTS and not SPACE_NAME.fullmatch(subject):
        raise unknown("claim", subject, (*_POINTS, "boxes"))
    if len(words) > 3:
        raise read.expected(f"claim PLAYER {subject} {'NUMBER' if subject in _POINTS else 'MARK'}")
    if subject in _POINTS:
        return _points(state, player, subject, read.number(words[2]))
    return _mark(state, player, read.space(state.match, subject), words[2])


def _false(message: str, player: str, claimed: object, actual: object) -> Violation:
    return Violation("claim", message, {"player": player, "claimed": claimed, "actual": actual})


def _points(state: State, player: str, subject: str, claimed: int) -> Violation | None:
    points = scoring.score(state.match, state.ranch(player)).by_category()
    actual = points.get(subject, points["total"])
    if claimed == actual:
        return None
    parts = ", ".join(f"{category} {points[category]}" for category in scoring.CATEGORIES)
    detail = f" ({parts})" if subject == "score" else f" for {subject}"
    return _false(f"{player} scores {actual}{detail}, not {claimed}.", player, claimed, actual)


def _mark(state: State, player: str, space: str, claimed: str) -> Violation | None:
    if claimed not in _MARKS:
        raise unknown("mark", claimed, _MARKS)
    if space not in state.match.sheet.named:
        return checks.space(state, state.match.seats[player], space)[0]
    held = [state.ranch(player).marks[index] or "empty" for index in state.match.sheet.named[space]]
    if claimed in held:
        return None
    actual = " and ".join(held)
    return _false(f"{space} on {player}'s sheet is {actual}, not {claimed}.", player, claimed, actual)


def _boxes(state: State, player: str, words: list[str]) -> Violation | None:
    for name, wood, nail in read.boxes(words):
        building = state.ranch(player).buildings.get(name)
        if building is None:
            return checks.no_such_building(name)
        if (building.wood, building.nail) != (wood, nail):
            crossed = Boxes(building.wood, building.nail)
            message = f"{player} has crossed {crossed} of {name}, not {Boxes(wood, nail)}."
            return _false(message, player, [wood, nail], [building.wood, building.nail])
    return None
