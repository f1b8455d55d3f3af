"""The story of any module's logs, in the module's own art.

The painter and the playback leave out what the viewer cannot see. Nothing here reads a piece from the table.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from typing import Any

from vkit.base.errors import InputError, unknown
from vkit.base.wording import counted
from vkit.core.steps import Place, Step
from vkit.core.verdict import Verdict
from vkit.lab.replay.film import Appearance, Cut
from vkit.lab.replay.judged import Audience
from vkit.lab.replay.story import Replay
from vkit.scene import Box
from vkit.vassal import components as c
from vkit.vassal.drawing import Painter
from vkit.vassal.logs.chain import chain_logs
from vkit.vassal.logs.commands import Join
from vkit.vassal.logs.events import Event
from vkit.vassal.logs.files import Log
from vkit.vassal.logs.playback import censor_of, play
from vkit.vassal.logs.story import games_in
from vkit.vassal.state import Catalogue, Table

_SURROUNDINGS = 3  # how many pieces' widths are shown on each side of a move


def story_of(
    logs: Sequence[Log],
    catalogue: Catalogue,
    verdict: Verdict | None,
    side: str | None,
    secrets: bool,
    executor: Executor | None,
) -> Replay:
    if len(games := list(games_in(logs))) > 1:
        cause = f"this and {games[1][-1].file} are of different games; give the logs of one"
        raise InputError(cause, games[0][-1].file)
    chain, side = chain_logs(logs), side and _side_named(side, logs, catalogue)
    painter = Painter(catalogue, side, secrets=secrets)
    if not painter.maps():
        raise InputError("the module has no map that this viewer may open")
    story = Replay(catalogue.module.name, [log.file for log in logs], censor_of(logs).replace, executor)
    story.about += counted(len(chain.logs), "log"), side and f"as {side} sees it"
    judged = _Judged(verdict, side, secrets) if verdict else None
    places: list[Place] = []

    def add(place: Place, events: Sequence[Event], table: Table) -> None:
        touched = {event.id for event in events if event.id}
        cut = story.add(place, painter.scenes(table), touched)
        frame = story.frames[-1]
        frame["told"] = [story.without_folders(it) if isinstance(it, str) else it for it in _told(events)]
        if place.step == 0:
            frame["told"].insert(0, f"{story.name(place.file)} begins.")
        else:
            frame |= _marked(cut, touched)
        if judged:
            judged.tell(story, place)
        else:
            for event in events:
                if event.kind == "turn" and event.name is not None and event.text:
                    story.turn(f"{event.name or 'Turn'} {event.text}" if event.text.isdigit() else event.text)
        if frame["told"] or cut.edits or (judged and place in judged.places):
            places.append(place)
        else:
            story.drop()

    skipped = False
    for moment in play(chain, catalogue, side=side, secrets=secrets):
        place = Place(moment.step.file, step=moment.step.number)
        events = [event for event in moment.events if (event.kind, event.name) != ("change", "Moved")]
        # A step that only sets or clears moved marks is shown with the next one.
        skipped = bool(moment.events and not events) and not (judged and place in judged.places)
        if not skipped:
            add(place, events, moment.table)
    if skipped:
        add(place, (), moment.table)
    if judged:
        judged.find(story, places)
    story.first_map, story.canvas = _busiest(story), True
    story.notes += _notes(story, logs, chain.aside, len(chain.runs) - 1, catalogue)
    story.notes += (f"Not drawn: {sentence[0].lower()}{sentence[1:]}" for sentence in painter.skipped)
    return story


class _Judged:
    """What a verdict adds to the steps of its logs: the moves that were read in them, and the findings."""

    def __init__(self, verdict: Verdict, side: str | None, secrets: bool) -> None:
        players = {player.casefold(): player for player in verdict.game.players(verdict.setup)}
        self._verdict = verdict
        self._viewer = Audience(verdict, players.get((side or "").casefold()), secrets)
        self._moves: dict[Place, list[tuple[Any, Step]]] = defaultdict(list)
        self._states = [verdict.start, *(step.state for step in verdict.history)]
        for before, step in zip(self._states, verdict.history, strict=False):
            self._moves[step.place].append((before, step))
        self.places = {*self._moves, *(finding.place for finding in verdict.findings)}

    def tell(self, story: Replay, place: Place) -> None:
        moves = self._moves.get(place, ())
        story.frames[-1]["line"] = "\n".join(self._viewer.line(step) for _, step in moves)
        for before, step in moves[:1]:
            story.turn(self._viewer.turn(before, step))

    def find(self, story: Replay, places: Sequence[Place]) -> None:
        """A finding in a step that is not shown, such as one of a log set aside, goes to the nearest."""
        story.judge(self._verdict)
        shown: dict[str, dict[int, int]] = defaultdict(dict)
        for index, place in enumerate(places):
            shown[place.file].setdefault(place.step or 0, index)
        for finding in self._verdict.findings:
            steps, wanted = shown[finding.file], finding.step or 0
            nearest = wanted if wanted in steps else min(steps, key=lambda n: abs(n - wanted), default=0)
            message = self._viewer.message(finding, self._states[finding.played])
            story.find(finding, steps.get(nearest, len(places) - 1), message)


def _side_named(name: str, logs: Sequence[Log], catalogue: Catalogue) -> str:
    commands = (command for log in logs for step in (log.opening, *log.steps) for command in step.commands)
    sides = [one.name for one in catalogue.find_all(c.Side)]
    sides += (command.side for command in commands if isinstance(command, Join))
    for side in sorted(sides, key=name.__ne__):
        if side.casefold() == name.strip().casefold():
            return side
    raise unknown("side", name, dict.fromkeys(sides))


def _told(events: Sequence[Event]) -> list[object]:
    """The facts of a step, and then what the module reported of them."""
    facts: list[object] = []
    reports: list[object] = []
    for event in events:
        if event.kind == "chat" and event.player:
            facts.append({"who": event.player, "said": event.text})
        elif event.kind == "chat":
            reports.append({"report": event.text})
        elif event.kind == "roll":
            label = f"{event.player or 'somebody'} rolls {event.name}" + " [chat only]" * event.chat_only
            facts.append(
                {"label": label, "dice": event.text.split(", ") if event.text else event.values or ()}
            )
        else:
            facts.append(str(event))
    return facts + reports


def _marked(cut: Cut, touched: set[str]) -> dict[str, Any]:
    """A step's marks, each a map, a box and where the piece came from, and the part to bring into view."""
    moves = [
        (old, new)
        for id, (old, new) in cut.pieces.items()
        if id in touched or not (old and new and old.beside(new))
    ]
    moves += _hidden_moves(cut)
    marks = []
    for old, new in moves:
        here = new or old
        assert here is not None
        came = old and new and old.map == new.map and not old.beside(new)
        marks.append((here.map, here.box, old.centre if old and came else None))
    if not marks:
        return {}
    map = Counter(map for map, _, _ in marks).most_common(1)[0][0]
    boxes = [box for on, box, _ in marks if on == map]
    margin = _SURROUNDINGS * min(max(box.width, box.height) for box in boxes)
    boxes += (Box(*origin, 0, 0) for on, _, origin in marks if on == map and origin)
    left, top = min(box.x for box in boxes) - margin, min(box.y for box in boxes) - margin
    right, bottom = max(box.x + box.width for box in boxes), max(box.y + box.height for box in boxes)
    return {"marks": marks, "focus": (map, left, top, right + margin - left, bottom + margin - top)}


def _hidden_moves(cut: Cut) -> Iterator[tuple[Appearance | None, Appearance | None]]:
    """Hidden pieces cannot be told apart, so one has an origin only if all that left came from one place."""
    piles: dict[tuple[int, str | None], list[Appearance]] = defaultdict(list)
    for one in cut.taken:
        if not one.tag.id:
            piles[one.map, one.tag.pile].append(one)
    arrived = []
    for new in (one for one in cut.put if not one.tag.id):
        stayed = piles[new.map, new.tag.pile]
        if old := next((old for old in stayed if old.beside(new)), None):
            stayed.remove(old)
        else:
            arrived.append(new)
    left = [one for pile in piles.values() for one in pile]
    origin = left[0] if left and all(one.beside(left[0]) for one in left) else None
    return ((origin, new) for new in arrived)


def _busiest(story: Replay) -> int:
    """The map that most moves are made on."""
    maps = Counter(frame["focus"][0] for frame in story.frames if "focus" in frame)
    return maps.most_common(1)[0][0] if maps else 0


def _notes(
    story: Replay, logs: Sequence[Log], aside: Sequence[Log], gaps: int, catalogue: Catalogue
) -> Iterator[str]:
    if gaps:
        yield f"The logs have {counted(gaps, 'gap')}, with unrecorded changes: search for “meanwhile”."
    if aside:
        names = ", ".join(story.name(log.file) for log in aside)
        yield f"Play went two ways, and these logs of the other way are not shown: {names}."
    module = catalogue.module
    for name, version in dict.fromkeys((log.metadata.module, log.metadata.module_version) for log in logs):
        if name and (name, version) != (module.name, module.version):
            yield f"Logs made with {name} {version} are drawn with {module.name} {module.version}."
