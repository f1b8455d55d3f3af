"""Events and dice as text, JSON and CSV."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any

from vkit.cli._output import safe, say

if TYPE_CHECKING:
    from vkit.vassal.logs import Event, Metadata, Place, Tally

_BAR = 40
_MOST_BARS = 120
_FORMULA = re.compile(r"\s*[-=+@](?![0-9.]*$)")
_PLACE = ("map", "x", "y", "location")


def print_story(file: str, metadata: Metadata, events: Iterable[Event]) -> None:
    rest = iter(events)
    first = [event for _, event in zip(range(1), rest, strict=False)]  # an unreadable file prints nothing
    say(f"{file}: {metadata.module} {metadata.module_version}".strip() if metadata.module else file)
    step: int | None = -1
    for event in chain(first, rest):
        if event.step is None and step is not None:
            say("At the end:" if step > 0 else "On the table:")
        number = event.step if event.step and event.step != step else ""
        say(f"{number:>6}  {' '.join(str(event).splitlines())}")
        step = event.step


def story_json(file: str, metadata: Metadata, events: Iterable[Event]) -> dict[str, Any]:
    lists: dict[str, list[Any]] = {"events": [], "pieces": [], "decks": [], "unknown_pieces": []}
    for event in events:
        if event.kind == "unknown":
            lists["unknown_pieces"].append(event.piece)
        elif event.step is None:
            data = {key: value for key, value in event.to_json().items() if key not in ("kind", "chat_only")}
            lists["pieces" if event.kind == "stands" else "decks"].append(data)
        else:
            lists["events"].append(event.to_json())
    return {
        "file": file,
        "module": metadata.module or None,
        "version": metadata.module_version or None,
        **lists,
    }


def event_rows(events: Iterable[Event]) -> Iterator[Sequence[object]]:
    def cells(place: Place | None) -> list[object]:
        return [place and getattr(place, name) for name in _PLACE]

    first, last = (
        ("file", "step", "kind", "player", "piece", "id"),
        ("name", "before", "after", "text", "undoes"),
    )
    yield [*first, *(f"from_{name}" for name in _PLACE), *_PLACE, *last, "values", "chat_only"]
    for event in events:
        yield [
            *(getattr(event, name) for name in first),
            *cells(event.origin),
            *cells(event.place),
            *(getattr(event, name) for name in last),
            " ".join(map(str, event.values or ())),
            str(event.chat_only).lower(),
        ]


def tally_rows(tallies: Iterable[Tally]) -> Iterator[Sequence[object]]:
    yield "player", "dice", "value", "count", "expected", "rolls", "chat_only", "undone", "p", "verdict"
    for t in tallies:
        for value, count in t.counts.items():
            expected = round(t.expected[value], 3) if t.expected else None
            yield t.player, t.dice, value, count, expected, t.rolls, t.chat_only, t.undone, t.p, t.verdict


def print_csv(rows: Iterable[Sequence[object]]) -> None:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    import csv

    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(encoding="utf-8", errors="replace")
    writer = csv.writer(sys.stdout, lineterminator="\n")
    for row in rows:
        texts = ("" if cell is None else safe(cell) for cell in row)
        writer.writerow(f"'{text}" if _FORMULA.match(text) else text for text in texts)


def print_tallies(tallies: Sequence[Tally]) -> None:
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
            say("  The sides are taken from the button's name.")
        if tally.chat_only:
            say(f"  Known from the chat only: {tally.chat_only}.")
        if tally.undone:
            say(f"  Rolled and then undone, and counted here: {tally.undone}.")
        say()
    say("Who rolled is known from the chat only. No log shows a player reloading to roll again.")
