"""W4: whether an open path is within a unit's movement points, as a search that Vassal runs."""

from __future__ import annotations

from vkit.games.war_of_kingdoms.module import hexes
from vkit.games.war_of_kingdoms.module.hexes import distance, value
from vkit.games.war_of_kingdoms.rules.figures import Figures
from vkit.table.script import Script, lookup
from vkit.vassal.values import Key

LONGEST = 8
"""The steps of the longest path that is searched. The work grows threefold with each."""
FOUND = "foundIn==search"


def search(s: Script, f: Figures, origin: str, goal: str, points: str) -> Key:
    """Look for a path of the active side's. Afterwards `FOUND` holds if there is one, or may be a longer one.

    A trigger's index is the only variable that Vassal does not log, so each step of a path is a loop of its
    own. Straight ways are tried before detours. No cheapest path turns by more than 60 degrees.
    """
    least = min(f.plain_cost, f.forest_cost)
    found = s.let("foundIn", "search")
    onward: list[Key] = []
    for n in range(min(LONGEST, max(kind.move for kind in f.types.values()) // least), 0, -1):
        at, spent = f"hex{n}", f"spent{n}"
        last, before = (f"hex{n - 1}", f"spent{n - 1}") if n > 1 else (origin, "0")
        left = distance(at, goal)
        useful = f"(detours==1||{left}<{distance(last, goal)})&&{before}+(1+{left})*{least}<={points}"
        free = f"{value(at, 'Burning')}==0&&({value(at, 'Solid')}==0||{value(at, 'Side')}==Active)"
        enter = s.when(
            f"{useful}&&{hexes.on_board(f.map, at)}&&{free}",
            s.let(spent, f"{before}+({hexes.forest(f.map, at)}?{f.forest_cost}:{f.plain_cost})"),
            s.when(
                f"{at}=={goal}&&{spent}<={points}" if n < LONGEST else f"{spent}+{left}*{least}<={points}",
                found,
            ),
            *onward,
        )
        step = s.let(at, f"{last}+{lookup(f'way{n}%6', dict(enumerate(hexes.STEPS)))}")
        ways = (f"way{n - 1}+5", 3) if n > 1 else (0, 6)
        onward = [s.repeat(f"way{n}", *ways, s.when(f"!({FOUND})", step, enter))]
    return s.do(s.let("search", "search+1"), s.repeat("detours", 0, 2, *onward))
