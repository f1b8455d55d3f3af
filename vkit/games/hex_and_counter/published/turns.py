"""Cutting the timeline into player turns, and finding a legal reading of one after another."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, pairwise, takewhile
from math import inf
from typing import NamedTuple

from vkit.base import limits
from vkit.core.entries import Entry, Incident, Note
from vkit.core.events import Violation
from vkit.core.game import AnyGame
from vkit.core.search import Search
from vkit.games.hex_and_counter.published.phases import PlayerTurn, Reading, Stretch, own_phases
from vkit.games.hex_and_counter.published.timeline import Act, Timeline
from vkit.games.hex_and_counter.rules.figures import OVER
from vkit.games.hex_and_counter.rules.state import State

_REVISED = 2  # earlier player turns that are read again, in other ways, before anybody is accused
_MOST_RIVALS = 4  # readings of earlier turns, among which that with the fewest faults is sought
_MOST_CUTS = 40  # places at which one player turn might end
_RESULTS_REACH = 4  # hexes from the nearest enemy, beyond which a drag cannot carry out a result


class _ReadTurn(NamedTuple):
    """A reading of one player turn, and the act at which the next begins."""

    reading: Reading
    end: int


class TurnReader:
    def __init__(self, game: AnyGame, timeline: Timeline) -> None:
        self._game, self._timeline, self._acts = game, timeline, timeline.acts

    def entries(self, state: State) -> Iterator[Entry]:
        """Entries are held back while a later turn might still call for another reading of theirs."""
        root = _ReadTurn(Reading([], state), 0)
        path, best, tried, spent = [self._from(root)], [root], {(state, 0)}, list[_ReadTurn]()
        rivals = [best]  # the paths that get as far as the best
        while not self._is_done(best[-1]):
            if not path:
                doubtful = {"combat" if step.end == best[-1].end else "results" for step in spent}
                blames = [(*self._blamed(rival[-1], doubtful), rival) for rival in rivals[:_MOST_RIVALS]]
                _, root, chosen = min(blames, key=lambda blame: blame[0])
                for step in chosen:
                    yield from step.reading.entries
                path, best, rivals, spent = [self._from(root)], [root], [[root]], []
            elif (found := next(path[-1][1], None)) is None:
                left, _, search = path.pop()
                spent += [left] * search.exhausted
            elif (found.reading.state, found.end) not in tried:
                tried.add((found.reading.state, found.end))
                further = found.end > best[-1].end or (found.end == best[-1].end and path[-1][0] is best[-1])
                path.append(self._from(found))
                if further or self._is_done(found):
                    best, spent = [one for one, _, _ in path], []
                    played = sum(len(one.reading.entries) > 2 for one in best[1:])  # not counting passes
                    if played > _REVISED:
                        yield from path.pop(0)[0].reading.entries
                        del best[0]
                    rivals = [best]
                elif found.end == best[-1].end:
                    rivals.append([one for one, _, _ in path])
        for step in best:
            yield from step.reading.entries
        for act in [act for act in self._acts[best[-1].end :] if act.unit or act.dice][:1]:
            yield Note(f"The game was over by {act.place}, so what follows was not judged.", act.place)

    def _is_done(self, step: _ReadTurn) -> bool:
        return step.end >= len(self._acts) or step.reading.state.phase == OVER

    def _from(self, step: _ReadTurn) -> tuple[_ReadTurn, Iterator[_ReadTurn], Search]:
        search = Search(self._game, limits.INFERENCE_MOVES)
        return step, self._readings(step.reading.state, step.end, search), search

    def _readings(self, state: State, start: int, search: Search) -> Iterator[_ReadTurn]:
        stretches, found = self._stretches(state, start), False
        for thorough in (False, True):
            for stretch in () if found else stretches[: 2 if thorough else None]:
                for entries, end in PlayerTurn(self._timeline, stretch, search, thorough=thorough).readings(
                    state
                ):
                    found = True
                    yield _ReadTurn(Reading(self._remarks(state, stretch) + entries, end), stretch.end)

    def _blamed(self, step: _ReadTurn, doubtful: set[str]) -> tuple[float, _ReadTurn]:
        """Of the ways to cut the turn, that with the fewest faults, and their number."""
        state, found = step.reading.state, []
        for stretch in sorted(self._stretches(state, step.end), key=lambda one: one.end == step.end)[:4]:
            search = Search(self._game, limits.INFERENCE_MOVES)
            reading = next(
                PlayerTurn(self._timeline, stretch, search, blame=True, doubtful=doubtful).readings(state)
            )
            faults = sum(
                isinstance(entry, Incident) and entry.severity != "warning" for entry in reading.entries
            )
            found.append((faults or inf, _ReadTurn(reading, stretch.end)))
        return min(found, key=lambda one: one[0])

    def _remarks(self, state: State, stretch: Stretch) -> list[Entry]:
        """What is open about a turn that has a legal reading."""
        acts, remarks = self._acts[stretch.start : stretch.end], list[Entry]()
        unrecorded = [act for act in acts if act.gap]
        for gap in self._timeline.unrecorded(unrecorded):
            message = (
                f"{gap.message.partition('. That was')[0]}. That was not recorded, and is judged as play."
            )
            remarks.append(Incident(Violation("chain", message, gap.figures), unrecorded[0].place, "warning"))
        if not stretch.end and "movement" in own_phases(state):
            message = (
                f"Nothing shows the first turn of {state.side}, which is taken to have done nothing in it."
            )
            remarks.append(Incident(Violation("reading", message), self._acts[0].place, "unsure"))
        return remarks

    def _stretches(self, state: State, start: int) -> list[Stretch]:
        """Where the turn of the side to move might end, the likeliest first.

        It ends where the opponent next acts, unless the opponent only carries out results and the side goes
        on.
        """
        acts, side = self._acts, state.side
        ends, passes = self._cuts(start, side)

        def goes_on(span: tuple[int, int]) -> bool:
            stretch, (before, after) = acts[slice(*span)], map(self._timeline.spots, span)
            theirs = [act for act in stretch if act.side != side]
            own = (act.side == side and before.get(act.unit) != after.get(act.unit) for act in stretch)
            advances = any(own) and not any(act.kind == "counter" for act in theirs)
            return any(act.unit for act in theirs) and (advances or any(act.dice for act in stretch))

        likely = 1 + len(list(takewhile(goes_on, pairwise(ends))))
        last = ends[likely - 1]
        sent = [
            at
            for at in passes
            if at > last and acts[at].kind == "log" and any(a.dice for a in acts[start:last])
        ]
        ordered = [*sent[:1], *reversed(ends[:likely]), *ends[likely:], *passes[:_MOST_CUTS]]
        if "movement" not in own_phases(state):
            ordered.append(start)
        elif acts[start].kind == "counter" and acts[start].place.file in self._timeline.shared:
            ordered.append(start + 1)
        return [self._stretch(start, cut, side) for cut in dict.fromkeys(ordered)]

    def _cuts(self, start: int, side: str) -> tuple[list[int], list[int]]:
        """The acts with which the opponent begins to play, and those at which it may have passed unseen."""
        cuts, passes, rolled, theirs = list[int](), list[int](), False, False
        for index, act in enumerate(islice(self._acts, start, None), start):
            if self._is_opponents(act, side, index > start):
                cuts += [index] * (not theirs)
                theirs = True
                is_result = not act.dice and (not act.unit or (rolled and self._could_be_result(index)))
                if self._timeline.binding.whole_turns or len(cuts) > _MOST_CUTS or not is_result:
                    return cuts, passes
            elif act.unit or act.dice or act.place.file not in self._timeline.shared:
                if act.dice and not act.side and (rolled or theirs):
                    passes.append(index)  # one person rolls for both, so the opponent may begin with it
                theirs, rolled = theirs and not (act.side or act.dice), rolled or bool(act.dice)
            elif index > start:
                passes.append(index)
        return [*cuts, len(self._acts)], passes

    def _is_opponents(self, act: Act, side: str, begun: bool) -> bool:
        """A log of which nothing is known, with nothing in it, is a turn in which its sender did nothing."""
        if act.place.file in self._timeline.shared:
            return bool(act.unit or act.dice) and act.side not in ("", side)
        return act.side != side if act.side else begun and act.kind == "log"

    def _could_be_result(self, index: int) -> bool:
        act, figures, spots = self._acts[index], self._timeline.figures, self._timeline.spots(index)
        was, side = spots[act.unit].hex, figures.units[act.unit].side
        enemies = (at for unit, (at, _) in spots.items() if at and figures.units[unit].side != side)
        near = (figures.board.distance(was, at) <= _RESULTS_REACH for at in enemies)
        return bool(was) and (not act.spot.hex or any(near))

    def _stretch(self, start: int, end: int, side: str) -> Stretch:
        late = end
        while (
            late < len(self._acts)
            and not self._acts[late].dice
            and not (self._acts[late].unit and self._acts[late].side == side)
        ):
            late += 1
        return Stretch(start, end, late, end == len(self._acts) and not self._timeline.binding.whole_turns)
