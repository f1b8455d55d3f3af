"""A simulation's report as one HTML page: every figure is a bar with its interval."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from html import escape

from vkit.lab.simulation.estimates import Estimate
from vkit.lab.simulation.results import Results, Summary
from vkit.lab.simulation.text import figure, look_up, outline, preamble

_STYLE = """
:root { color-scheme: light dark; --a: #4f93c9; --b: #e59a3c; --faint: #8883; --soft: #666 }
@media (prefers-color-scheme: dark) { :root { --soft: #aaa } }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 76rem; margin: 2rem auto; padding: 0 1rem }
h1 { font-size: 1.6rem; margin-bottom: .3rem } h2 { font-size: 1.15rem; margin: 2rem 0 .4rem }
nav a { margin-right: .6rem; white-space: nowrap }
.keys { position: sticky; top: 0; z-index: 1; padding: .4rem 0; background: Canvas }
h2 { scroll-margin-top: 4rem }
.scroll { overflow-x: auto } tr > :first-child { position: sticky; left: 0; background: Canvas }
@media (max-width: 40rem) { h1 { font-size: 1.2rem } }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .35rem 1.1rem .35rem 0; text-align: left; vertical-align: top }
tbody tr { border-top: 1px solid var(--faint) }
tbody th { font-weight: 500; min-width: 6rem }
td { min-width: 8.5rem; width: 10rem; white-space: nowrap } td:only-of-type { width: 28rem }
small, .axis { color: var(--soft); fill: var(--soft); font-size: 12px }
svg { display: block; overflow: visible } td svg { width: 100%; height: 10px; margin-bottom: 3px }
line { stroke: currentColor } .track { fill: var(--faint) } .half { stroke: var(--soft) }
.a { fill: var(--a); background: var(--a) } .b { fill: var(--b); background: var(--b) }
.key { display: inline-block; width: .8em; height: .8em; margin: 0 .3em 0 0 }
.clear { font-weight: 700; color: inherit }
"""
_WIDTH, _HEIGHT, _MARGIN, _MOST_BARS = 520, 150, 34, 24


def write(report: Summary) -> str:
    sides = [results for results in (report.results, report.against) if results is not None]
    title, *notes = map(escape, preamble(report))
    tables = outline(report)
    links = " ".join(f'<a href="#table-{n}">{escape(name)}</a>' for n, name in enumerate(tables))
    keys = " &ensp; ".join(
        f'<span class="key {c}"></span>{escape(r.rules)}' for c, r in zip("ab", sides, strict=False)
    )
    body = [f"<h1>{title}</h1><p>{' '.join(notes)} A tick marks 50%.</p><nav>{links}</nav>"]
    if len(sides) > 1:
        body.append(
            f'<p class="keys">{keys} &ensp; <small>Under each pair: the second less the first.</small></p>'
        )
    if any(results.lengths for results in sides):
        body.append(f"<h2>Game length</h2>{_histogram(sides)}")
    for number, (name, (rows, columns)) in enumerate(tables.items()):
        table = "".join(_table(report, sides, name, rows, columns))
        body.append(f'<h2 id="table-{number}">{escape(name)}</h2><div class="scroll">{table}</div>')
    head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    top = f'<!DOCTYPE html>\n<html lang="en"><head>{head}<title>{title}</title><style>{_STYLE}</style></head>'
    return "\n".join([top, "<body>", *body, "</body></html>\n"])


def _table(
    report: Summary, sides: Sequence[Results], name: str, rows: list[str], columns: list[str]
) -> Iterator[str]:
    found = {(r, c): [look_up(side.tables, name, r, c) for side in sides] for r in rows for c in columns}
    spans = {c: _span([e for r in rows for e in found[r, c] if e is not None]) for c in columns}
    heads = "".join(f'<th scope="col">{escape(column)}</th>' for column in columns)
    yield f"<table><thead><tr><th></th>{heads}</tr></thead><tbody>"
    for row in rows:
        yield f'\n<tr><th scope="row">{escape(row)}</th>'
        for column in columns:
            yield "<td>"
            for colour, estimate in zip("ab", found[row, column], strict=False):
                if estimate is not None:
                    yield "{} <small>{}</small>".format(*figure(estimate)) + _bar(
                        estimate, colour, *spans[column]
                    )
            if change := look_up(report.differences, name, row, column):
                words = " ".join(figure(change, signed=True))
                yield (
                    f'<small class="clear">{words} *</small>'
                    if change.excludes_zero
                    else f"<small>{words}</small>"
                )
            yield "</td>"
        yield "</tr>"
    yield "</tbody></table>"


def _span(estimates: list[Estimate]) -> tuple[float, float]:
    """The ends of a column's axis. It holds zero and every value, and runs to 100% for shares."""
    ends = [0, *(e.value for e in estimates), *(1 if e.share else e.high or 0 for e in estimates)]
    if min(ends) < 0:
        ends += [e.low or 0 for e in estimates]
    return min(ends), max(ends) if max(ends) > min(ends) else min(ends) + 1


def _bar(estimate: Estimate, colour: str, least: float, most: float) -> str:
    def x(value: float) -> float:
        return 100 * min(max((value - least) / (most - least), 0), 1)

    left, right = sorted((x(0), x(estimate.value)))
    parts = [
        '<rect class="track" width="100%" height="10"/>',
        f'<rect class="{colour}" x="{left:.1f}%" width="{right - left:.1f}%" height="10"/>',
    ]
    if estimate.share:
        parts.append(f'<line class="half" x1="{x(0.5):.1f}%" x2="{x(0.5):.1f}%" y1="-2" y2="12"/>')
    if estimate.low is not None and estimate.high is not None:
        low, high = x(estimate.low), x(estimate.high)
        for x1, x2, y1, y2 in ((low, high, 5, 5), (low, low, 2, 8), (high, high, 2, 8)):
            parts.append(f'<line x1="{x1:.1f}%" x2="{x2:.1f}%" y1="{y1}" y2="{y2}"/>')
    return f'<svg role="img"><title>from {estimate.games} games</title>{"".join(parts)}</svg>'


def _histogram(sides: Sequence[Results]) -> str:
    """Finished games by their number of turns."""
    lengths = [turns for results in sides for turns in results.lengths]
    first, step = min(lengths), (max(lengths) - min(lengths)) // _MOST_BARS + 1
    bins = (max(lengths) - first) // step + 1
    counts: list[Counter[int]] = [Counter() for _ in sides]
    for count, results in zip(counts, sides, strict=True):
        for turns, games in results.lengths.items():
            count[(turns - first) // step] += games
    tallest, pitch = max(n for count in counts for n in count.values()), min((_WIDTH - _MARGIN) / bins, 60)
    parts = [f'<line x1="{_MARGIN}" x2="{_MARGIN + bins * pitch:.1f}" y1="{_HEIGHT}" y2="{_HEIGHT}"/>']
    parts += [_label(_MARGIN - 6, 10, tallest, "end"), _label(_MARGIN - 6, _HEIGHT, 0, "end")]
    for number in range(bins):
        left, start, width = _MARGIN + number * pitch, first + number * step, 0.8 * pitch / len(sides)
        turns_held = f"{start} to {start + step - 1}" if step > 1 else start
        for side, count in enumerate(counts):
            height = _HEIGHT * count[number] / tallest
            box = (
                f'x="{left + 0.1 * pitch + side * width:.1f}" y="{_HEIGHT - height:.1f}" width="{width:.1f}"'
            )
            tip = f"<title>{count[number]} games of {turns_held} turns</title>"
            parts.append(f'<rect class="{"ab"[side]}" {box} height="{height:.1f}">{tip}</rect>')
        if bins <= _MOST_BARS // 2 or number % 2 == 0:
            parts.append(_label(left + (pitch / 2 if step == 1 else 0), _HEIGHT + 15, start, "middle"))
    parts.append(_label(_MARGIN, _HEIGHT + 32, "finished games, by their number of turns", "start"))
    size = f'viewBox="0 0 {_WIDTH} {_HEIGHT + 38}" style="max-width:{_WIDTH * 1.2:.0f}px"'
    return (
        f'<svg role="img" aria-label="Finished games by their number of turns" {size}>{"".join(parts)}</svg>'
    )


def _label(x: float, y: float, text: object, anchor: str) -> str:
    return f'<text class="axis" x="{x:.1f}" y="{y}" text-anchor="{anchor}">{text}</text>'
