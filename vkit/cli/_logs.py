"""Events and dice as text, JSON and CSV."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

import attrs

from vkit.cli._output import say
from vkit.vassal.logs.events import spot

if TYPE_CHECKING:
    from vkit.vassal.logs import Event, Place, Tally
    from vkit.vassal.logs.story import Story

_WIDTH = 100
_BAR = 40
_MOST_BARS = 120
_OF_EVENTS = ("kind", "chat_only", "sentence")
_PLACE = ("map", "x", "y", "location")


def print_matches(stories: Iterable[Story]) -> None:
    """Stories that have been filtered. One with nothing left is not named."""
    found = False
    for story in stories:
        events = [event for event in story.events if event.step is not None or (story.last and event.place)]
        if events:
            found = True
            print_story(story._replace(events=iter(events), last=events[-1].step is None))
    if not found:
        say("Nothing matches.")


def print_story(story: Story, ending: str | None = None) -> None:
    made = f"{story.metadata.module} {story.metadata.module_version}".strip()
    say(f"{story.file}: {made}" if made else story.file)
    if comment := " ".join(story.metadata.description.split()):
        say(f"        comment: {comment}")
    end: list[Event] = []
    played = False
    for step, events in groupby(story.events, lambda event: event.step):
        if step is None:
            end += events
            continue
        played |= step > 0
        for index, line in enumerate(_once_each(map(str, events))):
            say(f"{step if step and not index else '':>6}  " + "\n          ".join(line.splitlines()))
    if story.last:
        say(ending or ("At the end:" if played else "On the table:"))
        _print_position([event for event in end if event.place])
    if unknown := [" ".join(str(event.piece).split()) for event in end if event.kind == "unknown"]:
        say(_wrapped("The module lacks: ", unknown))


def _print_position(events: list[Event]) -> None:
    if not events:
        say("  nothing")
    places = [(event.place, event.piece or event.text or "") for event in events if event.place]
    for map_name, on_map in groupby(places, lambda entry: entry[0].map):
        say(f"  {map_name}")
        for point, here in groupby(on_map, lambda entry: spot(entry[0])):
            names = _once_each(" ".join(name.split()) for _, name in here)
            say(_wrapped(f"    {point}: ", list(names)))


def _wrapped(head: str, names: list[str]) -> str:
    """Names after a heading, on as many lines as they need. None is broken."""
    lines = [head + names[0]]
    for name in names[1:]:
        lines[-1] += ";"
        if len(lines[-1]) + len(name) < _WIDTH:
            lines[-1] += f" {name}"
        else:
            lines.append(f"        {name}")
    return "\n".join(lines)


def _once_each(lines: Iterable[str]) -> Iterator[str]:
    """Lines, with a count in place of a run of equal ones."""
    for line, same in groupby(lines):
        count = sum(1 for _ in same)
        yield line if count == 1 else f"{line} [x{count}]"


def story_json(story: Story) -> dict[str, Any]:
    lists: dict[str, list[Any]] = {"events": [], "pieces": [], "decks": [], "unknown_pieces": []}
    for event in story.events:
        if event.kind == "unknown":
            lists["unknown_pieces"].append(event.piece)
        elif event.step is None:
            data = {key: value for key, value in event.to_json().items() if key not in _OF_EVENTS}
            lists["pieces" if event.kind == "piece" else "decks"].append(data)
        else:
            lists["events"].append(event.to_json())
    about = {key: value or None for key, value in attrs.asdict(story.metadata).items()}
    return {"file": story.file, **about, **lists}


def event_rows(events: Iterable[Event]) -> Iterator[Sequence[object]]:
    def cells(place: Place | None) -> list[object]:
        return [place and getattr(place, name) for name in _PLACE]

    first = "file", "step", "kind", "player", "piece", "id"
    last = "name", "before", "after", "scope", "text", "undoes", "redoes", "dice"
    yield [*first, *(f"origin_{name}" for name in _PLACE), *_PLACE, *last, "values", "chat_only", "sentence"]
    for event in events:
        yield [
            *(getattr(event, name) for name in first),
            *cells(event.origin),
            *cells(event.place),
            *(getattr(event, name) for name in last),
            " ".join(map(str, event.values or ())),
            str(event.chat_only).lower(),
            event,
        ]


def tally_rows(tallies: Iterable[Tally]) -> Iterator[Sequence[object]]:
    yield "player", "dice", "value", "count", "expected", "rolls", "chat_only", "undone", "p", "verdict"
    for t in tallies:
        for value, count in t.counts.items():
            expected = round(t.expected[value], 3) if t.expected else None
            yield t.player, t.dice, value, count, expected, t.rolls, t.chat_only, t.undone, t.p, t.verdict


def print_tallies(tallies: Sequence[Tally], of_moves: bool) -> None:
    if not tallies:
        say("No rolls were found. Only those of dice buttons, and those reported like them, can be told.")
        return
    for tally in tallies:
        fair = sum(value * count for value, count in tally.expected.items()) / tally.rolls
        mean = f"mean {tally.mean:.2f}" + (f" (fair: {fair:.2f})" if tally.expected else "")
        say(f"{tally.player or 'Unknown player'}, {tally.dice}: {tally.rolls} rolled, {mean}")
        most = max(*tally.counts.values(), _BAR)
        for value, count in tally.counts.items() if len(tally.counts) <= _MOST_BARS else ():
            say(f"{value:>6} {count:>5}  {'#' * -(-count * _BAR // most)}".rstrip())
        say(f"  {tally.explanation}")
        if tally.assumed:
            say("  The number of sides is assumed from the name of the roll.")
        if tally.chat_only:
            say(f"  Known from the chat only: {tally.chat_only}.")
        if tally.undone:
            say(f"  Rolled and then undone, and counted here: {tally.undone}.")
        say("")
    if of_moves:
        say("These are the dice of the moves that stand, each under the player who made the move.")
    else:
        say("Who rolled is known from the chat.")
    say("A log cannot show that its player reloaded to roll again.")
