"""A simulation's report as one HTML page: every figure is a bar with its interval."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from html import escape

from vkit.base.webpage import plain_page
from vkit.lab.simulation.conclusions import conclusions, fair_share
from vkit.lab.simulation.estimates import Estimate
from vkit.lab.simulation.results import Results, Summary
from vkit.lab.simulation.text import figure, heading, look_up, notes, outline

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
td { min-width: 8.5rem; width: 12rem; white-space: nowrap } td:only-of-type { width: 28rem }
small, .axis { color: var(--soft); fill: var(--soft); font-size: 12px }
svg { display: block; overflow: visible } td svg { width: 100%; height: 10px; margin-bottom: 3px }
line { stroke: currentColor } .track { fill: var(--faint) } .fair { stroke: #d0392e; stroke-width: 2 }
.a { fill: var(--a); background: var(--a) } .b { fill: var(--b); background: var(--b) }
.key { display: inline-block; width: .8em; height: .8em; margin: 0 .3em 0 0 }
.clear { font-weight: 700; color: inherit }
.lead, .notes { max-width: 54rem; margin: .5rem 0 }
.lead { font-size: 1.08rem } .notes { color: var(--soft); font-size: .9rem }
table + table { margin-top: 1rem }
@page { margin: 14mm }
@media print {
  :root { color-scheme: light; --soft: #555; font-size: 11px; print-color-adjust: exact }
  body { font-size: 11px; margin: 0; padding: 0 } small { font-size: 9px } nav { display: none }
  .keys, tr > :first-child { position: static } .scroll { overflow: visible }
  th, td { min-width: 0; padding-right: .7rem; white-space: normal } tbody th { overflow-wrap: anywhere }
  h2 { break-after: avoid } table, tr, section { break-inside: avoid }
}
"""
_MOST_COLUMNS = 5  # so many fit across a sheet of paper
_WIDTH, _HEIGHT, _MARGIN, _MOST_BARS = 520, 150, 34, 24


def write(report: Summary) -> str:
    sides = [results for results in (report.results, report.against) if results is not None]
    tables = outline(report)
    links = " ".join(f'<a href="#table-{n}">{escape(name)}</a>' for n, name in enumerate(tables))
    keys = " &ensp; ".join(
        f'<span class="key {c}"></span>{escape(r.rules)}' for c, r in zip("ab", sides, strict=False)
    )
    body = [f'<p class="lead">{escape(one)}</p>' for one in conclusions(report)]
    tick = "On a share of wins, a red tick marks the fair share."
    body.append(f'<p class="notes">{escape(" ".join(notes(report)))} {tick}</p><nav>{links}</nav>')
    if len(sides) > 1:
        body.append(
            f'<p class="keys">{keys} &ensp; <small>Under each pair: the second less the first.</small></p>'
        )
    if any(results.lengths for results in sides):
        body.append(f"<section><h2>Game length</h2>{_histogram(sides, report.turn_name)}</section>")
    for number, (name, (rows, columns)) in enumerate(tables.items()):
        parts = (columns[first : first + _MOST_COLUMNS] for first in range(0, len(columns), _MOST_COLUMNS))
        table = "".join(html for part in parts for html in _table(report, sides, name, rows, part))
        body.append(f'<h2 id="table-{number}">{escape(name)}</h2><div class="scroll">{table}</div>')
    return plain_page(heading(report), _STYLE, body)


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
            for colour, side, estimate in zip("ab", sides, found[row, column], strict=False):
                if estimate is not None:
                    yield "{} <small>{}</small>".format(*figure(estimate))
                    yield _bar(estimate, colour, fair_share(side, name, column), *spans[column])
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


def _bar(estimate: Estimate, colour: str, fair: float | None, least: float, most: float) -> str:
    def x(value: float) -> float:
        return 100 * min(max((value - least) / (most - least), 0), 1)

    left, right = sorted((x(0), x(estimate.value)))
    parts = [
        '<rect class="track" width="100%" height="10"/>',
        f'<rect class="{colour}" x="{left:.1f}%" width="{right - left:.1f}%" height="10"/>',
    ]
    if estimate.share and fair is not None:
        parts.append(f'<line class="fair" x1="{x(fair):.1f}%" x2="{x(fair):.1f}%" y1="-3" y2="13"/>')
    if estimate.low is not None and estimate.high is not None:
        low, high = x(estimate.low), x(estimate.high)
        for x1, x2, y1, y2 in ((low, high, 5, 5), (low, low, 2, 8), (high, high, 2, 8)):
            parts.append(f'<line x1="{x1:.1f}%" x2="{x2:.1f}%" y1="{y1}" y2="{y2}"/>')
    return f'<svg aria-hidden="true">{"".join(parts)}</svg>'


def _histogram(sides: Sequence[Results], turn: str) -> str:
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
            tip = f"<title>{count[number]} games of {turns_held} {turn}s</title>"
            parts.append(f'<rect class="{"ab"[side]}" {box} height="{height:.1f}">{tip}</rect>')
        if bins <= _MOST_BARS // 2 or number % 2 == 0:
            parts.append(_label(left + (pitch / 2 if step == 1 else 0), _HEIGHT + 15, start, "middle"))
    parts.append(_label(_MARGIN, _HEIGHT + 32, f"finished games, by their number of {turn}s", "start"))
    size = f'viewBox="0 0 {_WIDTH} {_HEIGHT + 38}" style="max-width:{_WIDTH * 1.2:.0f}px"'
    return f'<svg role="img" aria-label="Finished games by their length" {size}>{"".join(parts)}</svg>'


def _label(x: float, y: float, text: object, anchor: str) -> str:
    return f'<text class="axis" x="{x:.1f}" y="{y}" text-anchor="{anchor}">{text}</text>'
