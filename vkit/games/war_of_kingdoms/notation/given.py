"""`given` lines: any position, read and written.

A line that cannot be understood is an `InputError`. One that states what the rules forbid is illegal.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from types import MappingProxyType

from attrs import evolve

from vkit.base.errors import InputError, excerpt, unknown
from vkit.core.events import IllegalMove, Violation
from vkit.core.frozenmap import FrozenMap
from vkit.core.words import Line
from vkit.games.war_of_kingdoms.notation.words import is_hex, read_hex, read_id, read_number, read_side, usage
from vkit.games.war_of_kingdoms.rules import checks, play, siting, turn
from vkit.games.war_of_kingdoms.rules.board import Hex
from vkit.games.war_of_kingdoms.rules.figures import (
    CAPITAL,
    FORTIFICATIONS,
    LOCATIONS,
    SIDES,
    STRUCTURES,
    Figures,
    Unit,
)
from vkit.games.war_of_kingdoms.rules.roster import read_ratings
from vkit.games.war_of_kingdoms.rules.siting import broken
from vkit.games.war_of_kingdoms.rules.state import Piece, State, empty

_MARKS = ("moved", "acted", "confused")
_GAME_FORMS = {
    "active": "SIDE",
    "turn": "NUMBER",
    "phase": "PHASE",
    "used": "LOCATION...",
    "winner": "SIDE",
}
_SIDE_FORMS = {"gold": "NUMBER", "reserve": "UNIT-ID...", "lost": "UNIT-ID..."}
_HEX_FORMS = {"forest": "", "plain": "", "fire": " SIDE"}


def read(figures: Figures, lines: Sequence[Line]) -> State:
    """The state that the lines set up. Unless they give a phase, the active side's turn then begins."""
    reader = _Reader(figures)
    for reader.line, words in lines:
        try:
            reader.read(words)
        except InputError as error:
            raise error.at(None, reader.line) from None
    return reader.state()


class _Reader:
    def __init__(self, figures: Figures) -> None:
        self.figures = figures
        self.line = 0
        self.pieces: dict[Hex, Piece] = {}
        self.base = evolve(empty(figures, "units"), pieces=MappingProxyType(self.pieces))
        self.forest = set(figures.map.forest)
        self.fires: dict[Hex, str] = {}
        self.gold = dict.fromkeys(SIDES, 0)
        self.reserve: dict[str, list[str]] = {side: [] for side in SIDES}
        self.cities: dict[str, list[str]] = {side: [] for side in SIDES}
        self.drawn: set[str] = set()
        self.used: list[str] = []
        self.marks: dict[str, dict[Hex, int]] = {mark: {} for mark in _MARKS}  # with their lines
        self.said: dict[str, str] = {}  # active, phase, winner and turn
        self.lines: dict[str, int] = {}

    def refuse(self, violations: Iterable[Violation]) -> None:
        if found := list(violations):
            raise IllegalMove(found, self.line)

    def read(self, words: list[str]) -> None:
        self.refuse(checks.factions(self.figures))
        if not words:
            raise usage("given HEX ...`, `given SIDE ...` or `given " + "|".join(_GAME_FORMS) + " ...")
        first, *rest = words
        if first in SIDES:
            self._side(first, rest)
        elif first in _GAME_FORMS:
            self._game(first, rest)
        elif is_hex(first):
            self._hex(read_hex(self.figures, first), rest)
        else:
            raise unknown("hex or word", first, (*SIDES, *_GAME_FORMS))

    def _game(self, key: str, words: list[str]) -> None:
        self.lines[key] = self.line
        match key, words:
            case "active" | "winner", [side]:
                self.said[key] = read_side(side)
            case "turn", [number]:
                self.said[key] = str(read_number(number, "the turn"))
            case "phase", [phase]:
                if phase not in turn.MACHINE.phases:
                    raise unknown("phase", phase, turn.MACHINE.phases)
                self.said[key] = phase
            case "used", [_, *_]:
                for kind in words:
                    if kind not in LOCATIONS:
                        raise unknown("Location", kind, LOCATIONS)
                self.used += words
            case _:
                raise usage(f"given {key} {_GAME_FORMS[key]}")

    def _side(self, side: str, words: list[str]) -> None:
        match words:
            case ["gold", number]:
                self.gold[side] = read_number(number, "gold")
            case ["reserve", *units]:
                self.reserve[side] += [self._unit(side, unit).id for unit in units]
            case ["lost", *units]:
                for unit in units:
                    self._unit(side, unit)
            case [word, *_] if word not in _SIDE_FORMS:
                raise unknown("word", word, _SIDE_FORMS)
            case _:
                raise usage(f"given {side} gold NUMBER")

    def _unit(self, side: str, word: str) -> Unit:
        """W1.3: a roster's unit, which now counts as drawn."""
        unit, faction = self.figures.units.get(read_id(self.figures, word)), self.figures.sides[side]
        if unit is None or faction not in (None, unit.faction):
            why = f"is not a unit of {faction or 'any faction'}"
        elif unit.id in self.drawn:
            why = "is given twice, and a faction has one of each token"
        else:
            self.drawn.add(unit.id)
            return unit
        raise IllegalMove([broken("W1.3", f"{word} {why}.", unit=word)], self.line)

    def _hex(self, at: Hex, words: list[str]) -> None:
        if at not in self.figures.map.axial:
            self.refuse([siting.off_board(self.figures, at)])
        match words:
            case ["forest"]:
                self.forest.add(at)
            case ["plain"]:
                self.forest.discard(at)
            case ["fire", side]:
                self.fires[at] = read_side(side)
            case [word, *_] if word in _HEX_FORMS:
                raise usage(f"given {at} {word}{_HEX_FORMS[word]}")
            case [side, name, *rest] if side in SIDES:
                self._piece(at, side, name, rest)
            case [name, *rest] if name in FORTIFICATIONS:
                self._piece(at, None, name, rest)
            case [name, *_] if name in STRUCTURES or name in self.figures.types or name in self.figures.units:
                raise InputError(f"say whose it is, as `given {at} red {name}`")
            case [word, *_] if word not in SIDES:
                raise unknown("word", word, (*SIDES, *FORTIFICATIONS, *_HEX_FORMS))
            case _:
                raise usage(f"given {at} SIDE PIECE")

    def _piece(self, at: Hex, side: str | None, name: str, words: list[str]) -> None:
        figures = self.figures
        full = figures.full_strength(name)
        if name in figures.types:
            if not words:
                raise usage(f"given {at} {side} {name} ATK/WAR/INT/CHA")
            end = next((n for n, word in enumerate(words) if n and word[0].isalpha()), len(words))
            piece, words = Piece(side, name, full, read_ratings("".join(words[:end]))), words[end:]
        elif name in STRUCTURES or side is None:
            piece = Piece(side, name, full)
        elif name in figures.units or name[-1].isdecimal():
            unit = self._unit(side, name)
            piece = Piece(side, unit.kind, figures.unit_strength, unit.ratings, unit.id)
        else:
            raise unknown("piece", name, (*figures.types, *STRUCTURES))
        rest = iter(words)
        for word in rest:
            if word == "strength":
                piece = piece.at_strength(read_number(next(rest, ""), "the strength"))
            elif word not in _MARKS:
                raise unknown("word", word, ("strength", *_MARKS))
            elif piece.ratings is None:
                raise InputError(f"only a unit can be {excerpt(word)}")
            else:
                self.marks[word][at] = self.line
        self.refuse(self._faults(at, piece))
        self.pieces[at] = evolve(piece, confused=True) if at in self.marks["confused"] else piece
        if side and piece.ratings is None:
            self.cities[side].append(piece.kind)

    def _faults(self, at: Hex, piece: Piece) -> siting.Found:
        figures, kind = self.figures, piece.kind
        yield from siting.in_game(figures, kind)
        yield from siting.vacant(self.base, at)
        full = figures.full_strength(kind)
        if not 1 <= piece.strength <= full:
            message = f"The strength of the {piece.name} is from 1 to {full}, not {piece.strength}."
            yield broken("W1.3" if piece.ratings else "W1.4", message, strength=piece.strength, most=full)
        if piece.side is None:
            return
        city = self.cities[piece.side]
        if kind in FORTIFICATIONS:
            yield broken("W1.4", f"Fortifications belong to nobody: write `given {at} {kind}`.", kind=kind)
        elif kind == CAPITAL and CAPITAL in city:
            yield broken("W1.3", f"A faction has one Capital, and {piece.side}'s is given already.")
        elif kind in LOCATIONS:
            yield from siting.room(figures, piece.side, len(city) - city.count(CAPITAL))

    def state(self) -> State:
        said = self.said
        active, winner = said.get("active", SIDES[0]), said.get("winner")
        phase = said.get("phase", turn.OVER if winner else "")
        state = State(
            self.figures,
            phase,
            active,
            int(said.get("turn", 0 if phase in turn.SET_UP else SIDES.index(active) + 1)),
            FrozenMap(self.pieces),
            frozenset(self.forest),
            FrozenMap(self.fires),
            FrozenMap(self.gold),
            FrozenMap({side: tuple(units) for side, units in self.reserve.items()}),
            FrozenMap(
                {s: tuple(u for u in units if u not in self.drawn) for s, units in self.base.undrawn.items()}
            ),
            tuple(sorted(self.used)),
            frozenset(self.marks["moved"]),
            frozenset(self.marks["acted"]),
            winner,
        )
        for cause, line in self._contradictions(state):
            raise InputError(cause, None, line)
        return state if phase else play.begin_turn(evolve(state, turn=state.turn - 1))

    def _contradictions(self, state: State) -> Iterable[tuple[str, int | None]]:
        phase, side, line = state.phase, state.active, self.lines.get("phase")
        if (phase == turn.OVER) != bool(state.winner):
            yield "a game has a winner in the phase `over`, and in no other", line
        if phase != turn.OVER and (phase in turn.SET_UP) != (state.turn == 0):
            yield "set-up is turn 0, and red's first turn is 1", self.lines.get("turn")
        if phase in ("muster", "draw") and not state.draws_due():
            yield f"{side} has nothing to draw, so the phase cannot be `{phase}`", line
        for each in SIDES if phase in ("capital", "city") else ():
            placed = SIDES.index(each) < SIDES.index(side) or (each == side and phase == "city")
            if placed != bool(state.capital(each)):
                yield f"at this point of set-up {each} has {'a' if placed else 'no'} Capital", line
        if state.deployed and phase not in ("deploy", "units", turn.OVER):
            yield "Locations are used in a turn that has begun: add `given phase deploy`", self.lines["used"]
        for at, marked in (*self.marks["moved"].items(), *self.marks["acted"].items()):
            if state.pieces[at].side != side:
                yield f"only the active side's units have moved or acted, and that is {side}", marked
            if phase not in ("units", turn.OVER):
                yield "units move and act in a turn that has begun: add `given phase units`", marked


def write(state: State) -> list[str]:
    """The lines that read back as this state."""
    figures, board = state.figures, state.figures.map
    lines = [f"turn {state.turn}", f"active {state.active}", f"phase {state.phase}"]
    lines += [f"winner {state.winner}"] if state.winner else []
    lines += [f"used {' '.join(state.deployed)}"] if state.deployed else []
    standing = {piece.id for piece in state.pieces.values()}
    waiting = {unit for units in (*state.reserve.values(), *state.undrawn.values()) for unit in units}
    for side in SIDES:
        lines.append(f"{side} gold {state.gold[side]}")
        lost = [
            unit.id for unit in figures.roster(side) if unit.id not in standing and unit.id not in waiting
        ]
        for key, units in (("reserve", state.reserve[side]), ("lost", lost)):
            lines += (f"{side} {key} {' '.join(units[n : n + 10])}" for n in range(0, len(units), 10))
    lines += (
        f"{at} {'forest' if at in state.forest else 'plain'}"
        for at in board.sorted(state.forest ^ board.forest)
    )
    lines += (f"{at} fire {state.fires[at]}" for at in board.sorted(state.fires))
    for at in board.sorted(state.pieces):
        piece = state.pieces[at]
        words = [
            at,
            piece.side,
            piece.id or piece.kind,
            piece.ratings and not piece.id and str(piece.ratings),
        ]
        words.append(piece.strength != figures.full_strength(piece.kind) and f"strength {piece.strength}")
        lines.append(" ".join([*(word for word in words if word), *marks(state, at)]))
    return [f"given {line}" for line in lines]


def marks(state: State, at: Hex) -> list[str]:
    """Which of `moved`, `acted` and `confused` hold for a piece."""
    holds = (at in state.moved, at in state.acted, state.pieces[at].confused)
    return [mark for mark, held in zip(_MARKS, holds, strict=True) if held]
