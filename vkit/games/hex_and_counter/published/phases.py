"""One player turn, phase by phase, over a stretch of the timeline."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from vkit.base import limits
from vkit.core.entries import Entry, Incident, Play, Resume
from vkit.core.events import Violation
from vkit.core.search import Explanation, Search
from vkit.core.steps import Place
from vkit.games.hex_and_counter.mechanics.combat import Combat
from vkit.games.hex_and_counter.mechanics.table import Table
from vkit.games.hex_and_counter.mechanics.turns import Turns
from vkit.games.hex_and_counter.published.aftermath import Aftermath
from vkit.games.hex_and_counter.published.binding import Spot
from vkit.games.hex_and_counter.published.combat import Battles
from vkit.games.hex_and_counter.published.movement import Fault, Marches
from vkit.games.hex_and_counter.published.timeline import Timeline, spot_in
from vkit.games.hex_and_counter.rules import engine
from vkit.games.hex_and_counter.rules.change import Change
from vkit.games.hex_and_counter.rules.figures import OVER
from vkit.games.hex_and_counter.rules.state import Move, State


class Stretch(NamedTuple):
    """The acts from `start` up to `end`. Up to `late`, the opponent may yet carry out results.

    An `open` one is the last, and the turn may go on in a log that is still to come.
    """

    start: int
    end: int
    late: int
    open: bool = False


class Reading(NamedTuple):
    entries: list[Entry]
    state: State


def own_phases(state: State) -> list[str]:
    """The kind of this phase, and of each that follows it before the other side has one."""
    figures, played = state.figures, state.figures.the(Turns).played
    later = (figures.phases[name] for _, name in played[played.index((state.turn, state.phase)) :])
    return [phase.kind for phase in takewhile(lambda phase: phase.side == state.side, later)]


class PlayerTurn:
    """A `thorough` one also looks for unusual readings. With `blame`, a phase that has no usual reading gives
    findings, and play resumes from the table. They are `unsure` if they are of a kind in `doubtful`.
    """

    def __init__(
        self,
        timeline: Timeline,
        stretch: Stretch,
        search: Search,
        *,
        thorough: bool = False,
        blame: bool = False,
        doubtful: Container[str] = (),
    ) -> None:
        self._timeline, self._stretch, self._search = timeline, stretch, search
        self._thorough, self._blame, self._doubtful = thorough, blame, doubtful
        self._figures, self._acts = timeline.figures, timeline.acts[stretch.start : stretch.end]
        places = [act.place for act in self._acts or timeline.acts[stretch.start - 1 :][:1]]
        self._last = max(places, key=lambda place: (place.file == places[-1].file, place.step or 0))

    def readings(self, state: State) -> Iterator[Reading]:
        return self._phases(state, self._stretch.start, own_phases(state))

    def _phases(self, state: State, at: int, kinds: list[str]) -> Iterator[Reading]:
        if not kinds or state.phase == OVER:
            yield Reading([], state)
            return
        read = self._movement if kinds[0] == "movement" else self._combat
        for first, then in read(state, at, kinds[1:]):
            ended = (first.state.turn, first.state.phase) != (state.turn, state.phase)
            for rest in self._phases(first.state, then, kinds[1:] if ended else []):
                yield Reading(first.entries + rest.entries, rest.state)

    def _rolls(self, at: int) -> list[int]:
        return [index for index in range(at, self._stretch.end) if self._timeline.acts[index].kind == "roll"]

    def _place(self, unit: str, before: int) -> Place:
        """Where a unit last changed in this turn, or else the turn's last step."""
        act = self._timeline.last(unit, before) if unit else None
        return act.place if act and act in self._acts else self._last

    # Movement

    def _movement(self, state: State, at: int, later: list[str]) -> Iterator[tuple[Reading, int]]:
        """It lasts until the first die. If no die parts it from a second movement phase, any drag may."""
        acts, end = self._timeline.acts, self._stretch.end
        rolls = self._rolls(at)
        cuts = rolls[:1] if "combat" in later and rolls else [end]
        if "movement" in later and not rolls and not self._blame:
            cuts += [index for index in range(end - 1, at - 1, -1) if acts[index].unit]
        for cut in cuts:
            goal = self._timeline.spots(cut)
            dragged = [act for act in acts[at:cut] if act.unit]
            hints = {
                act.unit: act.spot.hex for act in reversed(dragged) if act.spot.hex and goal[act.unit].hex
            }
            hints |= {act.unit: act.spot.hex for act in dragged if act.spot.hex and not goal[act.unit].hex}
            order = {act.unit: index for index, act in enumerate(dragged)}
            goal = {unit: goal[unit] for unit in sorted(goal, key=lambda unit: order.get(unit, -1))}
            marches = Marches(state, goal, hints, self._search)
            marches.solve()
            entries: list[Entry] = [Play(move, (), self._place(move.units[0], cut)) for move in marches.moves]
            entries += [_spare(acts[index].place) for index in rolls if "combat" not in later]
            place, after = acts[cut].place if cut < end else self._last, marches.state
            refused = () if after.phase == OVER else engine.check(after, marches.end)
            if marches.faults and self._blame:
                found = [
                    self._finding(fault, after, self._place(fault.unit, cut), cut) for fault in marches.faults
                ]
                yield self._resumed(entries + found, after, goal, place), cut
            elif marches.faults:
                continue
            elif after.phase == OVER or (refused and self._stretch.open and cut == end):
                yield Reading(entries, after), cut
            elif self._blame or not refused:
                ended = engine.force(after, marches.end, ())[0]
                yield Reading([*entries, Play(marches.end, (), place)], ended), cut

    # Combat

    def _combat(self, state: State, at: int, later: list[str]) -> Iterator[tuple[Reading, int]]:
        timeline, size = self._timeline, self._figures.the(Table).dice
        thrown = [(index, die) for index in self._rolls(at) for die in timeline.acts[index].dice]
        spare: list[Entry] = []
        if thrown and not any(self._figures.the(Combat).moves(state, None)):
            spare, thrown = [_spare(timeline.acts[index].place) for index in dict(thrown)], []
        rolls = [tuple(die for _, die in thrown[n : n + size]) for n in range(0, len(thrown), size)]
        rolled = [index for index, _ in thrown[size - 1 :: size]]
        for count in range(len(rolls), -1, -1) if "combat" in later else [len(rolls)]:
            cut = rolled[count] if count < len(rolled) else self._stretch.end
            tables = self._aftermaths(state, at, cut, "movement" in later)
            for one, others in self._explanations(tables, rolls[:count]):
                entries = spare + self._plays(one, rolled) + self._doubts(state, one, others)
                yield Reading(entries, one.state), cut
                if self._blame:
                    return
        if self._blame:
            yield self._blamed(state, at, rolls), self._stretch.end

    def _explanations(
        self, tables: Iterable[tuple[Aftermath, bool]], rolls: list[tuple[int, ...]]
    ) -> Iterator[tuple[Explanation, Iterator[Explanation]]]:
        """Each with its rivals. A table that leaves nothing open needs one, since all end in its position."""
        tried, found = [], False
        for table, complete in tables:
            tried.append(battles := Battles(table, rolls, self._search, complete))
            readings = battles.readings()
            for one in islice(readings, None if table.is_open else 1):
                found = True
                yield one, iter(()) if table.is_open else readings
        for battles in tried[:2] if self._thorough and not found else ():
            yield from ((one, iter(())) for one in islice(battles.unusual_readings(), 1))

    def _aftermaths(
        self, state: State, at: int, cut: int, moves_on: bool
    ) -> Iterator[tuple[Aftermath, bool]]:
        """The table as it is; with what the opponent does to it later; and as that of an unfinished phase."""
        acts, trails = self._timeline.acts, defaultdict(set)
        ends = {unit: [spot] for unit, spot in self._timeline.spots(cut).items()}
        for act in acts[at:cut]:
            trails[act.unit].add(act.spot.hex)
        yield Aftermath(state, ends, trails), True
        late, loose = {unit: list(spots) for unit, spots in ends.items()}, set()
        own = [
            act
            for act in acts[at:cut]
            if moves_on and act.unit and self._figures.units[act.unit].side == state.side
        ]
        left = [
            act
            for act in acts[cut : self._stretch.late]
            if act.unit and ends[act.unit] == [spot_in(state, act.unit)]
        ]
        attacks = self._figures.the(Combat).candidates(state) if (own or left) and self._rolls(at) else ()
        fighting = {
            u for move in islice(attacks, limits.INFERENCE_ATTACKS) for u in move.units + move.targets
        }
        taken = {
            act.spot.hex for act in acts[at : self._stretch.late] if act.unit in fighting
        }  # so perhaps displaced
        left = [act for act in left if act.unit in fighting or state.units.get(act.unit) in taken]
        for act in [act for act in own if act.unit in state.units and fighting] + left:
            late[act.unit] += [act.spot, spot_in(state, act.unit)]
            if act in own or self._figures.units[act.unit].side != state.side:
                loose.add(act.unit)
        if late != ends:
            yield Aftermath(state, late, trails), True
            yield Aftermath(state, late, trails, loose), True
        if self._stretch.open:
            yield Aftermath(state, ends, trails), False

    def _plays(self, found: Explanation, rolled: list[int]) -> list[Entry]:
        """An attack stands at its die, and what follows from it where the table shows that."""
        entries: list[Entry] = []
        dice, place = iter(rolled), self._last
        for (move, outcome), (then, _) in zip(found.plays, [*found.plays[1:], (None, ())], strict=False):
            if move.action == "attack":
                place = self._timeline.acts[next(dice)].place
            if move.action != "pass" or not (then and then.action in ("attack", "end")):
                entries.append(Play(move, outcome, self._last if move.action == "end" else place))
        return entries

    def _doubts(self, start: State, found: Explanation, others: Iterator[Explanation]) -> list[Entry]:
        """Where a phase decides something lasting, another reading of the same table may decide otherwise."""

        def lasting(state: State) -> object:
            return state.winners, {name: state.marked(name) for name in self._figures.lasting["game"]}

        if lasting(found.state) == lasting(start) or not found.dice_used:
            return []
        search = self._search
        left, exhausted = search.left, search.exhausted
        search.left = min(left, limits.INFERENCE_RIVALS)
        alike = (one.state for one in others if one.state.units == found.state.units)
        has_rival = any(lasting(state) != lasting(found.state) for state in alike)
        search.left, search.exhausted = left, exhausted
        message = "These dice fit the table in several ways, which differ in who wins or in a lasting effect."
        doubt = Incident(Violation("reading", f"{message} The first is followed."), self._last, "unsure")
        return [doubt] if has_rival else []

    def _blamed(self, state: State, at: int, rolls: list[tuple[int, ...]]) -> Reading:
        end, table = self._stretch.end, next(self._aftermaths(state, at, self._stretch.end, False))[0]
        if self._stretch.open and self._may_be_pending(table, rolls):
            message = (
                "The results of this phase's dice are not all on the table. It is judged with the next log."
            )
            return Reading([Incident(Violation("reading", message), self._last, "unsure")], state)
        late = [one for one, complete in self._aftermaths(state, at, end, False) if complete][:2][-1]
        fault = Battles(late, rolls, self._search, not self._stretch.open).fault()
        acted = self._timeline.last(fault.unit, end) in self._timeline.acts[at:end] if fault.unit else False
        finding = self._finding(fault, state, self._place(fault.unit, end) if acted else self._last, end)
        shown = self._timeline.spots(end)
        for act in self._timeline.acts[end : self._stretch.late]:  # results that were left to the opponent
            if act.unit and shown[act.unit] == table.was[act.unit] and is_near_enemy(state, act.unit):
                shown[act.unit] = act.spot
        return self._resumed([finding], state, shown, self._last)

    def _may_be_pending(self, table: Aftermath, rolls: list[tuple[int, ...]]) -> bool:
        """Whether the dice have a reading if units that are untouched may yet retreat or be removed."""
        waiting = [
            unit
            for unit in table.start.units
            if unit not in table.changed and is_near_enemy(table.start, unit, 3)
        ]
        ends = {unit: [*spots, Spot()] if unit in waiting else spots for unit, spots in table.ends.items()}
        return any(Battles(Aftermath(table.start, ends, {}, waiting), rolls, self._search, False).readings())

    # Faults

    def _finding(self, fault: Fault, state: State, place: Place, before: int) -> Entry:
        refused = engine.check(state, fault.cause) if isinstance(fault.cause, Move) else [fault.cause]
        kind = self._figures.phases[state.phase].kind
        fought = kind == "movement" and is_near_enemy(state, fault.unit, 2)
        if (
            self._search.exhausted
            or not refused
            or kind in self._doubtful
            or (fought and "results" in self._doubtful)
        ):
            message = f"No legal reading of the {state.phase} phase of turn {state.turn} was found before the"
            doubt = f" The doubt: {refused[0].message}" if refused else ""
            return Incident(
                Violation("reading", f"{message} search ran out, so it was not checked.{doubt}"),
                place,
                "unsure",
            )
        last = self._timeline.last(fault.unit, before) if fault.unit else None
        for gap in self._timeline.unrecorded([last] if last and last in self._acts else []):
            return Incident(
                Violation(refused[0].rule, f"{gap.message} {refused[0].message}", gap.figures), place
            )
        return Incident(refused[0], place)

    def _resumed(self, entries: list[Entry], state: State, shown: dict[str, Spot], place: Place) -> Reading:
        """The next phase begins with the table's position, as far as a position can hold it."""
        changed = [unit for unit in shown if shown[unit] != spot_in(state, unit)]
        change = Change(state._replace(owed=()))
        change.eliminate(unit for unit in changed if not shown[unit].hex)
        state = change.state
        for unit in changed:
            state = state.put(unit, None)
        for unit, (at, lost) in ((unit, shown[unit]) for unit in changed if shown[unit].hex):
            if at not in state.enemies(self._figures.units[unit].side):
                state = state.put(unit, at).with_lost(
                    unit, min(lost, len(self._figures.units[unit].steps) - 1)
                )
                state = state.but(eliminated=state.eliminated - {unit}, exited=state.exited - {unit})
        after = state if state.phase == OVER else engine.force(state, Move(state.side, "end"), ())[0]
        return Reading([*entries, Resume(after, place)], after)


def _spare(place: Place) -> Entry:
    return Incident(
        Violation("dice", "No attack was possible, so this roll was passed over."), place, "warning"
    )


def is_near_enemy(state: State, unit: str, reach: int = 1) -> bool:
    if unit not in state.units:
        return False
    enemies = state.enemies(state.figures.units[unit].side)
    return any(at in enemies for at in state.figures.board.within(state.units[unit], reach))
