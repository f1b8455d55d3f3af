"""What was done on the table, in the game's terms: units that changed their spot, and dice."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from vkit.core.entries import Entry, Incident, Note, Person
from vkit.core.events import Violation
from vkit.core.steps import Place
from vkit.games.hex_and_counter.mechanics.table import Table as CombatTable
from vkit.games.hex_and_counter.published.binding import Binding, Spot, marker_name
from vkit.games.hex_and_counter.rules.state import State
from vkit.table import gaps
from vkit.table.undos import place_of
from vkit.vassal import logs
from vkit.vassal.logs import chat
from vkit.vassal.logs.buttons import Buttons
from vkit.vassal.logs.chain import Chain, Run
from vkit.vassal.logs.rolls import Roll, rolls_in
from vkit.vassal.state import Piece, Table
from vkit.vassal.state.table import Changes


class Act(NamedTuple):
    """`side` is that of whoever did it, if that is known. A `log` act only says that somebody sent one."""

    kind: Literal["unit", "roll", "log", "counter"]
    place: Place
    side: str = ""
    unit: str = ""
    spot: Spot = Spot()
    dice: tuple[int, ...] = ()
    gap: str = ""
    """The log after which this was done unrecorded, if it was."""


def spot_in(state: State, unit: str) -> Spot:
    return Spot(state.units.get(unit, ""), state.lost.get(unit, 0))


class Timeline:
    """The acts of the steps that stand. `remarks` holds what is found without asking the rules of play."""

    def __init__(self, binding: Binding, chain: Chain) -> None:
        self.binding, self.figures = binding, binding.figures
        self.acts: list[Act] = []
        self.remarks: list[Entry] = []
        self.shared: set[str] = set()
        """The logs in which both sides act."""
        self._buttons = Buttons(binding.catalogue)
        self._people: list[str] = []  # who did each act
        self._seats: dict[str, str] = {}
        self._units: dict[str, str] = {}  # by the id of their piece
        self._extras: dict[str, tuple[str, Place]] = {}
        self._markers: set[str] = set()
        table = self.table(chain.runs[0])
        binding.check(table)
        self._spots = dict.fromkeys(self.figures.units, Spot())
        self._recognise(table)
        self.opening = dict(self._spots)
        for run in chain.runs:
            self._follow(run)
        self._take_sides()
        if self._markers:
            note = (
                "These pieces stand in hexes but are no unit's, so they were not followed:"
                f" {gaps.listed(sorted(self._markers))}. If one is a unit, give its name under `pieces`."
            )
            self.remarks.append(Note(note, Place()))
        self._changes: dict[str, list[int]] = defaultdict(list)
        for index, act in enumerate(self.acts):
            self._changes[act.unit].append(index)

    def table(self, run: Run) -> Table:
        return Table(run.log.opening, self.binding.catalogue).play(run.skipped)

    def spots(self, before: int) -> dict[str, Spot]:
        """Every unit's spot just before an act."""
        return {
            unit: act.spot if (act := self.last(unit, before)) else spot
            for unit, spot in self.opening.items()
        }

    def last(self, unit: str, before: int) -> Act | None:
        count = bisect_left(self._changes[unit], before)
        return self.acts[self._changes[unit][count - 1]] if count else None

    def rolls(self, changes: Changes, table: Table) -> list[Roll]:
        """The rolls of the game's dice button in a step."""
        lines = [chat.plain(line) for line in changes.chat if not chat.is_typed(line)]
        names = [player.name for player in table.roster.values()]
        return [
            roll for roll in rolls_in(changes, lines, self._buttons, names) if roll.name == self.binding.dice
        ]

    def _recognise(self, table: Table) -> None:
        """Namesakes are told apart by where they start, or else each goes to the nearest.

        A piece that is off the map is nobody's until it comes on.
        """
        units, board = self.figures.units, self.figures.board
        named = {
            piece.id: name for piece in table.pieces.values() if (name := self.binding.name_of(piece, table))
        }
        spots = {id: self.binding.spot(table.pieces[id], table) for id in named}
        namesakes = defaultdict(list)
        for id, name in self.binding.names.items():
            namesakes[name].append(id)

        def away(piece: str, unit: str) -> float:
            home = units[unit].hex
            return board.distance(spots[piece].hex, home) if home else 999 + units[unit].turn

        pairs = [(id, unit) for id, name in named.items() if spots[id].hex for unit in namesakes[name]]
        taken = set()
        for piece, unit in sorted(pairs, key=lambda pair: away(*pair)):
            if piece not in self._units and unit not in taken:
                self._units[piece], self._spots[unit] = unit, spots[piece]
                taken.add(unit)

    def _follow(self, run: Run) -> None:
        table, file = self.table(run), ""
        places = {step.file: place_of(step) for step in run.steps if step.number}  # each log's last step
        order = list(places)
        gap = run.after.file if run.after else ""
        opened = Place(run.log.file, None, len(run.skipped))
        self._note(table, {*table.pieces, *self._units}, opened, "", gap)
        for step in (*run.history.steps, None):
            while order and (step is None or (step.file != file and step.file in order)):
                self._settle_extras(table)
                self._add(Act("log", places[file := order.pop(0)]), "")
            if step is not None:
                self._read(table.apply(step), table)
        self._settle_extras(table)

    def _read(self, changes: Changes, table: Table) -> None:
        place, sides = place_of(changes.step), [player.side or "" for player in table.roster.values()]
        self._seats |= {player.name: player.side or "" for player in table.roster.values()}
        signed = [chat.bare_name(name, sides) for line in changes.chat for name in _signatures(line)]
        person = changes.mover.name if changes.mover else next((n for n in signed if n in self._seats), "")
        rolls = self.rolls(changes, table)
        for roll in rolls:
            self._settle_extras(table)
            self._add(Act("roll", place, dice=self._dice(roll, place)), person)
        count = len(self.acts)
        self._note(table, [change.piece.id for change in changes.pieces], place, person)
        commands = changes.step.commands
        if any(isinstance(command, logs.Other) and command.text.startswith("TURN") for command in commands):
            self._add(Act("counter", place), person)
        elif person and not rolls and count == len(self.acts):
            self._add(Act("log", place), person)

    def _dice(self, roll: Roll, place: Place) -> tuple[int, ...]:
        """A button may give only the total of the table's dice, which is all that counts."""
        table, values = self.figures.the(CombatTable), roll.values
        if roll.chat_only:
            message = "This roll is only in the chat, where anybody could have put it."
            self.remarks.append(Incident(Violation("dice", message), place, "unsure"))
        if len(values) == 1 < table.dice and roll.dice and roll.dice.count == table.dice:
            return tuple((values[0] + index) // table.dice for index in range(table.dice))
        return values

    def _note(self, table: Table, pieces: Iterable[str], place: Place, person: str, gap: str = "") -> None:
        for id in sorted(pieces, key=lambda id: (id in table.pieces, id)):
            piece = table.pieces.get(id)
            spot = self.binding.spot(piece, table)
            unit = self._units.get(id)
            if unit is None and piece and spot.hex:
                unit = self._adopt(piece, table, place)
            if unit and piece is None:
                del self._units[id]
            if unit and spot != self._spots[unit]:
                self._spots[unit] = spot
                self._add(Act("unit", place, "", unit, spot, gap=gap), person)

    def _adopt(self, piece: Piece, table: Table, place: Place) -> str:
        """A piece that comes on is the namesake that just left, or else that which is due first."""
        if not (name := self.binding.name_of(piece, table)):
            self._markers.update([] if piece.invisible else [marker_name(piece)])
            return ""
        free = [id for id, own in self.binding.names.items() if own == name and not self._spots[id].hex]
        if not free:
            self._extras.setdefault(piece.id, (name, place))
            return ""
        been = {act.unit: act.place.file for act in self.acts if act.unit in free}
        at, board = self.binding.spot(piece, table).hex, self.figures.board

        def unlikeliness(id: str) -> tuple[int, ...]:
            one = self.figures.units[id]
            way = min((board.distance(at, entry) for entry in one.entry), default=0)
            return been.get(id) != place.file, id in been or bool(one.hex), one.turn, way

        unit = min(free, key=unlikeliness)
        self._units = {id: other for id, other in self._units.items() if other != unit} | {piece.id: unit}
        self._extras.pop(piece.id, None)
        return unit

    def _settle_extras(self, table: Table) -> None:
        """A copy of a unit is no fault if it is taken off again, or stands in for one that is, before any
        die.
        """
        for id, (name, place) in list(self._extras.items()):
            self._note(table, [id], place, "")
            if self._extras.pop(id, None) and (at := self.binding.spot(table.pieces.get(id), table).hex):
                message = (
                    f"Another {name} was put in {at}, and no rule adds units. It is not followed further."
                )
                self.remarks.append(
                    Incident(self.figures.actions["end"].broken(message, "own", hex=at), place)
                )
                self._units[id] = ""

    def _add(self, act: Act, person: str) -> None:
        self.acts.append(act)
        self._people.append(person)

    def _take_sides(self) -> None:
        """Give each act its side: that of whoever did it, or else of whoever wrote its log."""
        sides = self._sides_of_people()
        authors: dict[str, set[str]] = defaultdict(set)
        for act, person in zip(self.acts, self._people, strict=True):
            if person and (person in sides or act.kind != "log"):
                authors[act.place.file].add(sides.get(person, ""))
        self.shared = {file for file, found in authors.items() if len(found) > 1 or "" in found}
        acts, told = [], set()
        for act, person in zip(self.acts, self._people, strict=True):
            file = act.place.file
            side = sides.get(person, "") if file in self.shared else next(iter(authors[file]), "")
            if not side and person and act.unit:
                side = self.figures.units[act.unit].side
            if act.kind != "log" or file not in told:
                acts.append(act._replace(side=side))
            told |= {file} if act.kind == "log" else set()
        self.acts = acts
        self.remarks += [Person(side, person, Place()) for person, side in sides.items()]

    def _sides_of_people(self) -> dict[str, str]:
        """By their seats, unless all move the other side's units. Somebody who plays both sides has none."""
        moved: dict[str, Counter[str]] = defaultdict(Counter)
        for act, person in zip(self.acts, self._people, strict=True):
            if person and act.unit:
                moved[person][self.figures.units[act.unit].side] += 1
        seated = {name: self.binding.seats.get(seat.casefold(), "") for name, seat in self._seats.items()}
        sides = {name: side for name, side in seated.items() if side}
        shown = {name: counts.most_common(1)[0][0] for name, counts in moved.items()}
        swapped = len({*shown.values()}) > 1 and all(sides.get(name) != side for name, side in shown.items())
        sides = sides | shown if swapped else shown | sides
        for name, counts in moved.items():
            rivals = [other for other in sides if sides[other] != sides[name] and other in self._people]
            if (
                not rivals
                and len(counts) > 1
                and (not seated.get(name) or 4 * min(counts.values()) > counts.total() > 12)
            ):
                del sides[name]
                self.remarks += [Person(side, name, Place()) for side in counts]
                self.remarks.append(
                    Note(f"{name} moves for both sides, so who moved what was not checked.", Place())
                )
                break
        return sides

    def unrecorded(self, acts: list[Act]) -> Iterator[Violation]:
        """The changes among these acts that were made between two logs, for each such place."""
        told = defaultdict(list)
        for act in (act for act in acts if act.gap):
            where = f"in {act.spot.hex}" if act.spot.hex else "off the map"
            told[act.gap, act.place.file].append(f"{self.figures.units[act.unit]} is {where}")
        for (after, here), differences in told.items():
            cause = "That was done before the log began, and no legal play of its sender explains it."
            yield gaps.broken(differences, after, here, cause)


def _signatures(line: str) -> list[str]:
    """The names in angle brackets, with which Vassal signs remarks, rolls and the turn counter."""
    return re.findall(r"<([^<>]{1,200})>", chat.plain(line))
