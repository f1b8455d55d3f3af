"""A simulation's report as plain text, and the wording that the page shares."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from math import floor, log10
from textwrap import fill

from vkit.base.tables import table, width
from vkit.lab.simulation.conclusions import conclusions, counted
from vkit.lab.simulation.estimates import ENOUGH_GAMES, Estimate
from vkit.lab.simulation.results import Summary, Tables

_LINE = 110


def figure(estimate: Estimate | None, signed: bool = False) -> tuple[str, str]:
    """A value, and its interval and its games, to a precision that suits their size."""
    if estimate is None:
        return "-", ""
    scale = 100 if estimate.share else 1
    places = 1 if estimate.share or abs(estimate.value) >= 10 else 2
    if estimate.low is not None and estimate.high is not None:  # rounding must not close an interval
        places = max(places, -floor(log10((estimate.high - estimate.low) * scale / 2)))

    def number(value: float) -> str:
        return f"{round(value * scale, 9) + 0:{'+' * signed}.{places}f}"

    value = number(estimate.value) + "%" * estimate.share
    if estimate.low is None or estimate.high is None:
        return value, f"n={estimate.games}"
    return value, f"[{number(estimate.low)}, {number(estimate.high)}] n={estimate.games}"


def heading(report: Summary) -> str:
    settings = [f"seed {report.seed}", f"bots: {', '.join(report.bots)}"]
    settings += [f"{name}: {value}" for name, value in report.options.items()]
    return f"{report.title}, {counted(report.games)} ({'; '.join(settings)})"


def notes(report: Summary) -> Iterator[str]:
    """What was played, and how to read the figures."""
    for results in filter(None, (report.results, report.against)):
        capped = f"{results.unfinished} unfinished after {report.turn_cap} {report.turn_name}s"
        yield f"Rules {results.rules}: {results.finished} finished, {capped}."
    yield (
        "Brackets hold 95% confidence intervals, and n is the number of games behind a figure. A mean has no"
        f" interval if it rests on fewer than {ENOUGH_GAMES} games, or on games that hardly differ."
        " Wins and lengths are those of finished games."
    )
    if report.against is not None:
        yield "Both rulesets played the same seeds. A * marks a difference whose interval leaves out zero."


def outline(report: Summary) -> dict[str, tuple[list[str], list[str]]]:
    """The rows and the columns of each table, under either ruleset."""
    found: dict[str, tuple[list[str], list[str]]] = {}
    for results in filter(None, (report.results, report.against)):
        for name, rows in results.tables.items():
            old_rows, old_columns = found.get(name, ([], []))
            fullest = sorted(rows.values(), key=len, reverse=True)
            columns = [*old_columns, *(column for cells in fullest for column in cells)]
            found[name] = list(dict.fromkeys([*old_rows, *rows])), list(dict.fromkeys(columns))
    return found


def look_up(tables: Tables | None, name: str, row: str, column: str) -> Estimate | None:
    return (tables or {}).get(name, {}).get(row, {}).get(column)


def write(report: Summary) -> str:
    opening = [heading(report)], conclusions(report), notes(report)
    blocks = ["\n".join(fill(sentence, _LINE) for sentence in part) for part in opening]
    for name, (rows, columns) in outline(report).items():
        if report.against is None:
            blocks += _side_by_side(name, report.results.tables[name], columns)
        else:
            blocks.append(_compared(report, report.against.rules, report.against.tables, name, rows, columns))
    return "\n\n".join(blocks)


def _aligned(title: str, figures: list[tuple[str, str]]) -> list[str]:
    """A column whose values end, and whose intervals begin, in line."""
    return [title, *(f"{value:>{max(len(v) for v, _ in figures)}} {interval}" for value, interval in figures)]


def _side_by_side(name: str, rows: Mapping[str, Mapping[str, Estimate]], columns: list[str]) -> list[str]:
    """One table, in as many parts as it takes to fit the line."""
    labels = [name, *(f"  {row}" for row in rows)]
    parts: list[list[list[str]]] = [[]]
    for column in columns:
        cells = _aligned(column, [figure(row.get(column)) for row in rows.values()])
        if parts[-1] and sum(max(map(width, part)) + 2 for part in (labels, *parts[-1], cells)) > _LINE:
            parts.append([])
        parts[-1].append(cells)
    return [table(zip(labels, *part, strict=True)) for part in parts]


def _compared(
    report: Summary, rules: str, other: Tables, name: str, rows: list[str], columns: list[str]
) -> str:
    sources = (report.results.tables, other, report.differences)
    found = {(row, c): [look_up(tables, name, row, c) for tables in sources] for row in rows for c in columns}
    found = {key: estimates for key, estimates in found.items() if any(estimates)}
    cells = [[name, *(f"  {row}" for row, _ in found)], ["", *(column for _, column in found)]]
    for place, title in enumerate((report.results.rules, rules, "difference")):
        cells.append(_aligned(title, [figure(each[place], signed=place == 2) for each in found.values()]))
    cells.append(["", *("*" if change and change.excludes_zero else "" for *_, change in found.values())])
    return table(zip(*cells, strict=True))
