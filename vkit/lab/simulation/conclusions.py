"""What a simulation shows, in sentences: who leads, and whether so many games can tell."""

from __future__ import annotations

from collections.abc import Iterator
from math import exp, floor, isclose, lgamma, log

from vkit.lab.simulation.estimates import Estimate
from vkit.lab.simulation.results import Results, Summary, Tables

_WINS = "Wins by "


def counted(games: int) -> str:
    return f"{games:,} game{'s' * (games != 1)}"


def fair_share(results: Results, table: str, column: str) -> float | None:
    """What a figure would be in an even game, if it is a share of wins. Draws take from every seat's."""
    seats = [row["wins"].value for row in results.tables.get(f"{_WINS}seat", {}).values()]
    if len(seats) < 2 or not (table.startswith(_WINS) or column == "wins"):
        return None
    if table == f"{_WINS}bot" and len(results.tables.get(table, ())) != len(seats):
        return None  # a bot then holds several seats
    return sum(seats) / len(seats)


def conclusions(report: Summary) -> Iterator[str]:
    for results in filter(None, (report.results, report.against)):
        under = f"Under {results.rules}, " if report.against else ""
        for sentence in _leaders(results):
            yield under + sentence if under else sentence[0].upper() + sentence[1:]
    if report.differences is not None:
        yield _comparison(report.differences)


def _leaders(results: Results) -> Iterator[str]:
    if not results.finished:
        yield "no game was finished, so nobody leads."
    elif len(results.tables[f"{_WINS}seat"]) == 1:
        yield "one player plays alone, so nobody leads."
    for table, rows in results.tables.items():
        wins = {row: cells["wins"] for row, cells in rows.items() if "wins" in cells}
        if table.startswith(_WINS) and len(wins) > 1:
            yield _leader(table.removeprefix(_WINS), wins, fair_share(results, table, "wins"))


def _leader(kind: str, wins: dict[str, Estimate], fair: float | None) -> str:
    best = max(wins.values(), key=lambda estimate: (estimate.value, estimate.games))
    names = [name for name, estimate in wins.items() if isclose(estimate.value, best.value)]
    share = f"{best.value:.1%} of {counted(best.games)}"
    if len(names) == len(wins):
        lead = f"no {kind} leads: each wins {share}"
    else:
        lead = f"by {kind}, {' and '.join(names)} lead{'s' * (len(names) == 1)}, winning {share}"
    if fair is None:
        return f"{lead}. A fair share depends on how many seats each held."
    interval = f"the true share may be from {best.low:.0%} to {best.high:.0%}"
    telling = (
        "That is more than chance explains"
        if _clear(best, fair, len(wins))
        else "This sample cannot tell an edge from chance"
    )
    return f"{lead}, where {fair:.1%} is fair. {telling}: {interval}."


def _clear(best: Estimate, fair: float, rivals: int) -> bool:
    """An exact binomial test, with Bonferroni's correction for picking the best of several."""
    if not 0 < fair < 1:
        return False
    games, won = best.games, floor(round(best.value * best.games, 6))

    def chance(wins: int) -> float:
        ways = lgamma(games + 1) - lgamma(wins + 1) - lgamma(games - wins + 1)
        return exp(ways + wins * log(fair) + (games - wins) * log(1 - fair))

    return sum(map(chance, range(won, games + 1))) < 0.05 / rivals


def _comparison(differences: Tables) -> str:
    changes = [
        (table, change)
        for table, rows in differences.items()
        for cells in rows.values()
        for change in cells.values()
        if change.low is not None
    ]
    clear = [table for table, change in changes if change.excludes_zero]
    if not clear:
        return "This sample cannot tell the rulesets apart."
    wins = [table.lower() for table in dict.fromkeys(clear) if table.startswith(_WINS)]
    return (
        f"The rulesets differ in {len(clear)} of {len(changes)} figures, marked *, where chance alone"
        " would mark one in twenty."
        f" {'Among them are ' + ' and '.join(wins) if wins else 'No table of wins has one'}."
    )
