"""From a log's steps to entries."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import count, groupby, islice
from typing import NamedTuple, cast

from attrs import evolve

from vkit.base.errors import InputError
from vkit.core.entries import Entry, Incident, Note, Play, Resume
from vkit.core.events import IllegalMove, Violation
from vkit.core.game import AnyGame
from vkit.core.rulesets import Setup
from vkit.core.search import Candidate, Search
from vkit.core.steps import Place
from vkit.core.words import fold, split
from vkit.games.hex_and_counter.module import layout
from vkit.games.hex_and_counter.module.layout import ABSENT, ELIMINATED, SOLO
from vkit.games.hex_and_counter.rules import engine
from vkit.games.hex_and_counter.rules.events import Fought
from vkit.games.hex_and_counter.rules.figures import OVER, Figures
from vkit.games.hex_and_counter.rules.state import Move, State
from vkit.games.hex_and_counter.transcription import drags
from vkit.games.hex_and_counter.transcription.drags import Drop, Trail
from vkit.games.hex_and_counter.transcription.observed import Observed, Standing
from vkit.table import EntryReader, Seen
from vkit.table.seats import Seats
from vkit.vassal.logs import Difference
from vkit.vassal.logs.commands import integer
from vkit.vassal.state import Table
from vkit.vassal.state.table import Changes

_UNJUDGED = "What was done about this attack's result was taken from the table, and not checked."


class Stamp(NamedTuple):
    serial: int
    seat: str
    line: str
    result: str

    @classmethod
    def parse(cls, text: str) -> Stamp:
        serial, seat, _, line, result, *_ = *text.split("|", 4), "", "", "", ""
        return cls(integer(serial), seat, line, result)


def _stamps(changes: Changes) -> list[Stamp]:
    return [Stamp.parse(change.after) for change in changes.properties if change.name == "Stamp"]


class LogReader(EntryReader):
    """What hands do with the counters is held back until the next attack, or the end of the phase."""

    expected: State

    def __init__(self, game: AnyGame, setup: Setup[Figures], table: Table, secrets: bool) -> None:
        super().__init__(game, setup, table, secrets)
        self.seats = Seats(table, layout.seats(setup.figures), SOLO)
        self._observed = Observed(setup.figures, table)
        self._serial = self._observed.number("Serial")
        self._trails: dict[str, Trail] = {}
        self._drops = count(1)
        self._unjudged: Entry | None = None  # said if counters then move for an attack that was not played
        self._said_over = False

    # Positions

    def position(self) -> State:
        observed, saved = self._observed, self._saved()
        if not observed.number("Serial") and self._shows(saved):
            return saved
        moved = [unit for unit, origin in observed.origins.items() if origin != observed.units[unit].at]
        return self._state(observed.units, moved)

    def _saved(self) -> State:
        """The position in which this table was set out."""
        lines = self._observed.properties.get("Position")
        state = self.given(split(fold(line))[1:] for line in lines.split(";")) if lines else None
        return cast(State, state or self.game.start(self.setup))

    def _state(self, units: dict[str, Standing], moved: Sequence[str] = ()) -> State:
        observed, known = self._observed, self.expected
        phase = observed.figures.phases.get(observed.time()[1])
        lines = list(observed.lines(self._saved() if known == self.game.start(self.setup) else known, units))
        state = cast(State, self.given(lines))
        if phase and phase.kind == "movement" and moved:
            return state.with_mark("moved", state.marked("moved").union(moved))
        return state

    def _shows(self, state: State) -> bool:
        units = self._observed.units
        return layout.clock(state) == self._observed.number("Clock") and not drags.towards(
            state, units, Place()
        )

    def opening(self, place: Place) -> Iterator[Entry]:
        """Whatever was done before the log began is judged, unless it held dice."""
        observed, first = self._observed, self._saved()
        if not self._serial and layout.clock(first) == observed.number("Clock"):
            yield from self.start_at(first, place)
            self._trails = drags.towards(first, observed.units, place)
        elif plays := self._since(first, place):
            yield from self.start_at(first, place)
            lines = ", ".join(f"`{self.game.format(self.setup, play.move)}`" for play in plays)
            message = f"{lines} came before the first log. This was worked out from the table, and is legal."
            yield Incident(Violation("gap", message), place, "warning")
            yield from self.catch_up(plays, place)
        else:
            yield from self._join_in(place)

    def _since(self, first: State, place: Place) -> list[Play]:
        goal = self.position()
        lines = Search(self.game).explanations(
            first,
            lambda state: self.reached(state, goal),
            lambda state: self.candidates(state, goal, state.side),
        )
        found = (line.plays for line in lines if self.accounts_for(None, [move for move, _ in line.plays]))
        return [Play(move, outcome, place) for move, outcome in next(found, ())]

    def _join_in(self, place: Place) -> Iterator[Entry]:
        """Begin in mid-game: at the start of a movement phase, whose drags the log may go on with."""
        observed, figures = self._observed, self._observed.figures
        phase = figures.phases.get(observed.time()[1])
        origins = observed.origins if phase and phase.kind == "movement" else {}
        units = observed.units | {
            name: Standing(at, observed.units[name].lost * (at != ABSENT)) for name, at in origins.items()
        }
        yield from self.start_at(self._state(units), place)
        self._trails = drags.towards(self.expected, observed.units, place)
        if Stamp.parse(observed.properties.get("Stamp", "")).result:
            self._unjudged = Incident(
                Violation("gap", _UNJUDGED.replace("this", "the last")), place, "unsure"
            )
        if figures.lasting["game"]:
            yield Note("The table does not show what earlier turns left, such as who holds a hex.", place)

    # Gaps

    def candidates(self, state: State, goal: State, player: str) -> Iterator[Candidate]:
        """The next move that the counters call for or, once there is none, the end of the phase."""
        trails = drags.towards(state, self._observed.units, Place())
        ours = {
            name: trail
            for name, trail in trails.items()
            if state.owed or state.figures.units[name].side == player
        }
        moves = list(islice(drags.meant(state, ours), 1))
        if state.side == player and layout.clock(state) < layout.clock(goal):
            moves.append(Move(player, "end"))
        return ((move, ()) for move in moves)

    def reached(self, state: State, goal: State) -> bool:
        """A counter that has yet to be taken off is claimed when the phase ends."""
        astray = drags.towards(state, self._observed.units, Place())
        return layout.clock(state) == layout.clock(goal) and astray.keys() <= state.eliminated

    def accounts_for(self, earlier: Table | None, moves: Sequence[Move]) -> bool:
        """An attack may leave the position as it was, but every stamp is counted."""
        before = integer(earlier.properties.get("Serial", "")) if earlier else 0
        return self._serial - before == sum(move.action == "end" for move in moves)

    def catch_up(self, plays: Sequence[Play], place: Place) -> Iterator[Entry]:
        """The table still shows who last handled a unit, and who last ended a phase."""
        properties = self._observed.properties
        done = max((n + 1 for n, play in enumerate(plays) if play.move.action == "end"), default=0)
        if done:
            yield from self._check_seat(
                Stamp.parse(properties.get("Stamp", "")).seat, plays[done - 1].move, place
            )
        if dragged := [play.move for play in plays if play.move.action in ("move", "enter", "exit")]:
            yield from self._check_seat(properties.get("Hand") or None, dragged[-1], place)
        yield from plays[:done]
        handled = {unit: self._observed.units[unit] for play in plays[done:] for unit in play.move.units}
        self._trails = drags.towards(self.expected, handled, place)

    def differences(self, found: Sequence[Difference]) -> list[str]:
        observed, texts = self._observed, []
        for change in {one.piece.piece.id: one.piece for one in found if one.piece}.values():
            old, new = observed.standing(change.before), observed.standing(change.after)
            if (unit := observed.unit_of(change.piece)) and old != new:
                texts.append(f"{observed.figures.units[unit]} was {_where(old)} and is {_where(new)}")
        counts = {"Clock": "the number of phases played", "Serial": "the number of actions played"}
        shown = (one for one in found if one.piece is None and one.property in counts)
        return [
            *texts,
            *(f"{counts[one.property or '']} was {one.before} and is {one.after}" for one in shown),
        ]

    # Steps

    def seen(self, changes: Changes) -> Seen | None:
        rolls = (stamp.line.partition(" roll ") for stamp in _stamps(changes))
        return next((Seen(f"`{attack}`", dice) for attack, _, dice in rolls if dice), None)

    def entries(self, changes: Changes, place: Place) -> Iterator[Entry]:
        stamps, timed = _stamps(changes), any(change.name == "Clock" for change in changes.properties)
        if stamps or timed:
            yield from self._settle(place, closing=timed)
        hands = [change.after for change in changes.properties if change.name == "Hand"]
        seat = hands[-1] if hands else changes.mover.side if changes.mover else None
        for unit in self._observed.update(changes):
            drops, last = self._trails[unit].drops if unit in self._trails else [], self._observed.units[unit]
            drops.append(Drop(last.at, None if stamps else seat, place, next(self._drops)))
            self._trails[unit] = Trail(drops, last)
        for stamp in stamps:
            yield from self._act(stamp, place)
        if (
            timed
            and self.expected.phase != OVER
            and layout.clock(self.expected) != self._observed.number("Clock")
        ):
            turn, phase = self._observed.time()
            yield self.claim(["turn", str(turn), *phase.split()], place)
            yield from self.rejoin(place)

    def last_entries(self, place: Place) -> Iterator[Entry]:
        return self._settle(place, closing=False)

    def _act(self, stamp: Stamp, place: Place) -> Iterator[Entry]:
        try:
            move, outcome = self.game.parse(self.setup, split(fold(stamp.line)) or [""])
        except InputError as error:
            yield Incident(Violation("edit", f"An action's stamp cannot be read: {error.cause}."), place)
            return
        if self.expected.phase == OVER:
            yield from self._after_the_end(place)
            return
        yield from self._check_seat(stamp.seat, move, place)
        if stamp.serial <= self._serial:
            message = f"`{stamp.line}` repeats the serial number {stamp.serial}: an old action was copied."
            yield Incident(Violation("dice", message, {"serial": stamp.serial}), place)
        self._serial, before = max(self._serial, stamp.serial), self.expected
        events = engine.force(before, move, outcome)[1] if outcome else ()
        yield Play(move, outcome or (), place)
        fought = next((event for event in events if isinstance(event, Fought)), None)
        if outcome and fought is None:
            self._unjudged = Note(_UNJUDGED, place)
        elif fought and fought.result != stamp.result:
            message = (
                f"The table announced {stamp.result} for `{stamp.line}`, but the rules give {fought.result}."
            )
            yield Incident(Violation("claim", message, {"announced": stamp.result}), place, "warning")

    def _after_the_end(self, place: Place) -> Iterator[Entry]:
        """The module does not know of a sudden victory, so players may well go on."""
        if not self._said_over:
            self._said_over = True
            yield Note(f"The game was over before {place}. What was done from there on is ignored.", place)

    def _check_seat(self, seat: str | None, move: Move, place: Place) -> Iterator[Entry]:
        return self.seats.check(seat, move.side, f"the move `{self.game.format(self.setup, move)}`", place)

    def _settle(self, place: Place, closing: bool) -> Iterator[Entry]:
        """Play what was held back. Until the phase is `closing`, counters may lag behind a result."""
        trails, self._trails = self._trails, {}
        unjudged, self._unjudged = self._unjudged, None
        observed = self._observed
        while observed.doubles:
            yield Incident(
                Violation("edit", f"The table has a second counter for {observed.doubles.pop()}."), place
            )
        if self.expected.phase == OVER:
            return
        if unjudged and trails:
            yield unjudged
            try:
                yield Resume(self._state(observed.units), place)
            except IllegalMove:
                self.faults += 1
            return
        refused: set[str] = set()
        for move in drags.meant(self.expected, trails):
            drop = drags.drop_of(move, trails)
            yield from self._check_hands(move, trails, drop.place if drop else place)
            earlier = self.faults
            yield Play(move, (), drop.place if drop else place)
            refused.update(move.units * (self.faults > earlier))
        if self.expected.phase != OVER:
            yield from self._claims(
                trails, observed.units.keys() if closing else trails.keys(), refused, place
            )
            if self.faults and (closing or trails):
                yield from self._rejoin(place)

    def _rejoin(self, place: Place) -> Iterator[Entry]:
        state = self.expected
        if self._shows(state):  # what is still owed stays owed
            yield Resume(state, place)
        else:
            self._observed.origins.clear()
            yield from self.rejoin(place)

    def _check_hands(self, move: Move, trails: drags.Trails, place: Place) -> Iterator[Entry]:
        """Anyone may carry out a result. Making the other side's choice in it is worth a warning."""
        state = self.expected
        seats = dict.fromkeys(
            seat for unit in move.units for seat in _shifters(trails[unit], Standing.of(state, unit).at)
        )
        entries = (entry for seat in seats for entry in self._check_seat(seat, move, place))
        if not state.owed or engine.check(state, move):
            yield from entries
            return
        debt = state.owed[0]
        offered = islice(state.figures.creditors[debt.kind].moves(state, debt), 1000)
        choices = [one for one in offered if one.units == move.units or not move.hexes]
        if debt.optional or len(choices) > 1:
            yield from (
                evolve(one, severity="warning") if isinstance(one, Incident) else one for one in entries
            )

    def _claims(
        self, trails: drags.Trails, units: Iterable[str], refused: set[str], place: Place
    ) -> Iterator[Entry]:
        """Where the counters stand otherwise than the rules have them, or will once choices have lapsed."""
        observed, stages = self._observed, [change.state for change in engine.stages(self.expected)]
        for name in units:
            shown, due = observed.units[name], Standing.of(stages[0], name)
            if name in refused or shown == Standing.of(stages[-1], name):
                continue
            if shown == due and (name in trails or stages[-1].owed):
                continue
            where = trails[name].drops[-1].place if name in trails else place
            if shown == due:  # the only retreat was never made
                yield Incident(
                    Violation(
                        "claim",
                        f"{observed.figures.units[name]} did not retreat, and is still {_where(shown)}.",
                    ),
                    where,
                )
            else:
                yield self.claim(
                    [name, shown.at.lower()] if shown.at != due.at else [name, "lost", str(shown.lost)], where
                )


def _shifters(trail: Trail, origin: str) -> Iterator[str | None]:
    """The players who left a unit elsewhere than they found it, or turned it over."""
    for seat, drops in groupby(trail.drops, key=lambda drop: drop.seat):
        *_, last = drops
        if last.at != origin or len(trail.drops) == 1:
            yield seat
        origin = last.at


def _where(standing: Standing) -> str:
    if standing.at in (ABSENT, ELIMINATED, layout.EXITED):
        return "off the map" if standing.at == ABSENT else standing.at
    return f"in {standing.at}" + f" with {standing.lost} of its steps lost" * bool(standing.lost)
