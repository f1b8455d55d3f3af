"""Reading a game record, a `.game` file, to the referee."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any

from vkit.base import limits
from vkit.base.errors import InputError, excerpt
from vkit.base.files import StrPath
from vkit.core import asides, registry, rulesets
from vkit.core.chance import Outcome
from vkit.core.entries import Start
from vkit.core.events import IllegalMove
from vkit.core.recording import FORMAT
from vkit.core.referee import Referee
from vkit.core.rulesets import OptionError, Setup
from vkit.core.steps import Place
from vkit.core.verdict import Verdict
from vkit.core.words import KEYWORDS, Line, fold, quote, split, splitter, unquote

_HEADER = re.compile(r'\s*([^\s:#",][^:#",]*):((?:[^#"]+|"[^"]*"|")*)')


def judge(
    text: str,
    file: str = "<record>",
    agreed: StrPath | None = None,
    keep_going: bool = False,
    rulings: Mapping[str, str] | None = None,
) -> Verdict:
    """Adjudicate a record's text. A rules file that it names is looked for beside `file`."""
    lines = text.split("\n")
    if max(map(len, lines)) > limits.RECORD_LINE_CHARS:
        number = next(n for n, line in enumerate(lines, 1) if len(line) > limits.RECORD_LINE_CHARS)
        raise InputError(f"the line is longer than {limits.RECORD_LINE_CHARS} characters", file, number)
    head = _Head(lines, file)
    referee = Referee(head.game, head.setup, head.game.start(head.setup), keep_going, rulings=rulings)
    referee.notes += head.notes
    if agreed is not None:
        referee.insist(agreed, Place(file, head.numbers.get("rules", head.numbers["game"])))
    body = fold("\n".join(lines[head.length :]))
    opening = _opening(body, head.length + 1, file)
    _set_up(referee, opening, file)
    done = opening[-1][0] if opening else head.length
    _play(referee, lines, body.split("\n")[done - head.length :], splitter(body), file)
    faults = head.game.check_setup(head.setup)
    broken = {fault.rule for fault in faults}
    if not any(found.severity == "error" or found.rule in broken for found in referee.findings):
        chosen = max(head.numbers.get(option, 1) for option in ("game", *head.setup.options))
        referee.report(faults, Place(file, chosen))
    return referee.verdict([file], head.others)


def _opening(body: str, first: int, file: str) -> list[tuple[int, list[str]]]:
    """The number and the words of each line that has any, up to the last `given` line."""
    lines, count = [], body.count("\n", 0, body.rfind("given") + 1) + 1
    for number, line in enumerate(body.split("\n", count)[:count], first):
        try:
            if words := split(line):
                lines.append((number, words))
        except InputError as error:
            raise error.at(file, number) from None
    while lines and lines[-1][1][0] != "given":
        lines.pop()
    return lines


def _play(
    referee: Referee, typed: list[str], lines: list[str], cut: Callable[[str], list[str]], file: str
) -> None:
    """Judge the `lines` that end the `typed` record, folded. It is read to its end or not at all."""
    parse, setup, number = referee.game.parse, referee.setup, 0
    plays: list[tuple[Any, Outcome | None]] = []
    numbers: list[int] = []
    others: list[tuple[Place, list[str]]] = []  # the lines since the last move

    def take_others() -> None:
        referee.play_lines(plays, file, numbers)
        del plays[:], numbers[:]
        asides.judge(referee, others)
        others.clear()

    try:
        for number, line in enumerate(lines, len(typed) - len(lines) + 1):
            if not (words := cut(line)):
                continue
            try:
                play = None if words[0] == "claim" else parse(setup, words)
            except InputError:
                if words[0] not in asides.FORMS:  # a game's own lines come first: a player may be called Note
                    raise
                play = None
            if play is None:
                others.append((Place(file, number), split(typed[number - 1])))
                continue
            if others:
                take_others()
            plays.append(play)
            numbers.append(number)
        take_others()
    except InputError as error:
        is_header = ":" in "".join(line.partition("#")[0].split()[:2]) and '"' not in line.partition(":")[0]
        if is_header and error.line is None:
            raise InputError("headers come first: move this line to the top", file, number) from None
        raise error.at(file, number) from None


def _set_up(referee: Referee, lines: list[tuple[int, list[str]]], file: str) -> None:
    """Read the `given` lines. A claim among them is about those above it."""
    givens: list[Line] = []
    positions = 0
    for index, (number, words) in enumerate(lines):
        try:
            if words[0] == "claim":
                referee.claim(words[1:], Place(file, number))
                continue
            is_given = words[0] == "given"
            if not (is_given or referee.game.timeless(referee.game.parse(referee.setup, words)[0])):
                late = next(later for later, others in lines[index:] if others[0] == "given")
                raise InputError(
                    f"given lines come before any play, which began on line {number}", file, late
                )
            givens.append(Line(number, words[1:] if is_given else words))
            if index + 1 == len(lines) or lines[index + 1][1][0] == "claim":
                positions += 1
                if positions > limits.RECORD_GIVEN_GROUPS:
                    raise InputError(f"claims part the given lines more than {positions - 1} times")
                _give(referee, givens, file)
        except InputError as error:
            raise error.at(file, number) from None


def _give(referee: Referee, givens: list[Line], file: str) -> None:
    """Start from the given position or, if it is illegal, from the lines above the one at fault."""
    try:
        referee.take(Start(referee.game.given(referee.setup, givens), Place(file, givens[-1].number)))
    except IllegalMove as error:
        line = error.line or givens[-1].number
        givens[:] = [given for given in givens if given.number < line]
        if givens:
            _give(referee, givens, file)
        referee.report(error.violations, Place(file, line))


class _Head:
    """A record's headers, and the game and set-up that they name."""

    def __init__(self, lines: list[str], file: str) -> None:
        self.file, self.folder = file, Path(file).parent
        self.notes: list[str] = []
        self.others: dict[str, str] = {}
        self.numbers: dict[str, int] = {}
        self.length = 0
        title = self._read(lines)
        if "game" not in self.others:
            raise InputError('a record starts with a header that names its game, as "game: NAME"', file, 1)
        version = self.others.pop("format", "1")
        if version != str(FORMAT):
            cause = f"this vkit reads records of format {FORMAT}, not {excerpt(version)}"
            raise InputError(cause, file, self.numbers["format"])
        try:
            self.game = registry.load(unquote(self.others.pop("game")), self.folder)
        except InputError as error:
            raise error.at(file, self.numbers["game"]) from None
        self.setup = self._setup()
        for number in title:
            if self._is_play(lines[number - 1]):
                raise InputError("headers come first: move this line below them", file, number)
        for key in (key for key in self.others if key not in ("title", "date")):
            value = self.others[key]  # it may follow a turn's number, or a misspelt player
            players = self.game.players(self.setup) if " " in value else ()
            readings = [value, *(f"{quote(player)} {value}" for player in players)]
            if self._is_play(f"{key} {value}") or any(self._is_play(line, ()) for line in readings):
                raise InputError(
                    "a line of play has no colon, which makes it a header", file, self.numbers[key]
                )
            self._note_misspelling(key)

    def _read(self, lines: list[str]) -> list[int]:
        """Collect the headers. Gives the numbers of the other lines above `game:`, such as a title."""
        title = []
        for number, line in enumerate(lines, 1):
            if header := ":" in line and _HEADER.match(line):
                key, value = fold(header[1].strip()), header[2].strip(" \t,\xa0")
                if self.others.get(key, value) != value:
                    self.notes.append(
                        f'Line {number} overrides the "{key}" header of line {self.numbers[key]}.'
                    )
                self.others[key], self.numbers[key] = value, number
            elif line.partition("#")[0].replace(",", "").strip():
                if "game" in self.others:
                    break
                title.append(number)
            self.length = number
        return title

    def _setup(self) -> Setup[Any]:
        game, others = self.game, self.others
        chosen = {option.name: value for option in game.options if (value := others.pop(option.name, ""))}
        try:
            for option in game.options:
                if option.required and option.name not in chosen:
                    cause = f'the header "{option.name}" is missing, as in "{option.name}: {option.default}"'
                    raise OptionError(option.name, cause)
            source = unquote(others.pop("rules", "")) or game.rulesets[0]
            rules = rulesets.load(game, source, self.folder)
            self.game = game.under(rules)
            return self.game.setup(rules, **chosen)
        except OptionError as error:
            raise error.at(self.file, self.numbers.get(error.option, self.numbers["game"])) from None
        except InputError as error:
            raise error.at(self.file, self.numbers.get("rules")) from None

    def _is_play(self, line: str, keywords: Collection[str] = KEYWORDS) -> bool:
        try:
            words = split(fold(line))
            return bool(words) and (words[0] in keywords or bool(self.game.parse(self.setup, words)))
        except InputError:
            return False

    def _note_misspelling(self, key: str) -> None:
        from difflib import get_close_matches

        known = {"rules", *(option.name for option in self.game.options)} - self.numbers.keys()
        for near in get_close_matches(key, sorted(known), n=1, cutoff=0.65):
            self.notes.append(
                f'The header "{key}" on line {self.numbers[key]} is ignored. Did you mean "{near}"?'
            )
