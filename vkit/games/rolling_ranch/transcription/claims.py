"""Where a sheet at the table departs from the rules' position."""

from __future__ import annotations

from collections import Counter

from vkit.core.events import Violation
from vkit.games.rolling_ranch.rules import scoring
from vkit.games.rolling_ranch.rules.figures import BUILDINGS, WAREHOUSES
from vkit.games.rolling_ranch.rules.state import State
from vkit.games.rolling_ranch.transcription.observed import ObservedSeat

Departure = list[str] | Violation
"""The words of a false claim or, where records have no such claim, the fault itself."""


def departures(seat: ObservedSeat, state: State) -> dict[str, Departure]:
    """Each departure, by what it is about. A score is claimed only if all that scores is right."""
    found = _on_the_sheet(seat, state)
    only_boxes = found.keys() <= set(BUILDINGS)
    return found | _in_the_score(seat, state) if only_boxes else found


def is_of_the_score(subject: str) -> bool:
    """No refused move explains such a departure, for the table scores whatever is drawn."""
    return subject.startswith("score")


def _on_the_sheet(seat: ObservedSeat, state: State) -> dict[str, Departure]:
    ranch, found = state.ranch(seat.player), dict[str, Departure]()
    # Spaces that share a name are alike to the rules (R1.1), so marks are compared by name.
    shown = [(space, mark) for space, mark, _ in seat.marks()]
    due = [(s.name, mark) for s, mark in zip(state.match.sheet.spaces, ranch.marks, strict=True) if mark]
    if shown != due:
        for space, _ in Counter(due) - Counter(shown):
            found[space] = [seat.word, space, "empty"]
        for space, mark in Counter(shown) - Counter(due):
            found[space] = [seat.word, space, mark]
    for name in BUILDINGS:
        building, crosses = ranch.buildings[name], seat.crosses(name)
        if crosses != ["wood"] * building.wood + ["nail"] * building.nail:
            found[name] = [seat.word, "boxes", name, *crosses]
        if name in WAREHOUSES and (used := seat.count(f"Used_{name}")) != building.used:
            message = f"{seat.player} has used {name} {building.used} times, and the sheet shows {used}."
            figures = {"player": seat.player, "building": name, "claimed": used, "actual": building.used}
            found[f"uses of {name}"] = Violation("R4.5", message, figures)
    return found


def _in_the_score(seat: ObservedSeat, state: State) -> dict[str, Departure]:
    """The table counts no mission that is still secret, and a finding about its score gives none away."""
    player, shown = seat.player, seat.count("Score")
    points = scoring.score(state.match, state.ranch(player)).by_category()
    secret = state.ranch(player).mission is not None and not seat.count("Mission")
    due = points["total"] - (points["mission"] if secret else 0)
    if shown == due:
        return {}
    message = f"{player} scores {due} without the mission, not {shown}."
    fault = Violation("claim", message, {"player": player, "claimed": shown, "actual": due})
    return {f"score, by {shown - due}": fault if secret else [seat.word, "score", str(shown)]}
