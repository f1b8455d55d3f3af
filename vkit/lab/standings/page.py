"""Standings as one HTML page, which links to each game's replay."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from urllib.parse import quote

from vkit.base.webpage import plain_page
from vkit.lab.standings.results import COLUMNS, Result, Standings

_STYLE = """
:root { color-scheme: light dark }
body { font: 16px/1.45 system-ui, sans-serif; max-width: 56rem; margin: 2rem auto; padding: 0 1rem }
h1 { font-size: 1.6rem } h2 { font-size: 1.25rem; margin-top: 2.2rem } h3 { font-size: 1rem }
div { overflow-x: auto } table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .4rem 1.1rem .4rem 0; text-align: left; vertical-align: top }
tbody tr { border-top: 1px solid #8884 } .counts tr > :not(:first-child) { text-align: right }
small { display: block; opacity: .75; overflow-wrap: anywhere }
@media (max-width: 40rem) { body { font-size: 14px }
  th, td { padding-right: .4rem } thead { font-size: 11px } }
"""
_KEY = (
    "A disputed game has a finding that nobody has ruled on, and counts for no winner. A partial game's logs"
    " begin in mid-game, and it is not among those played. A solo game is not counted."
)


def page(ladders: Sequence[Standings], left_out: Sequence[str]) -> str:
    body = [line for ladder in ladders for line in _ladder(ladder)]
    if left_out:
        body += ["<h2>Not counted</h2><ul>", *(f"<li>{escape(text)}</li>" for text in left_out), "</ul>"]
    return plain_page("Standings", _STYLE, [*body, f"<p><small>{_KEY}</small></p>"])


def _ladder(ladder: Standings) -> Iterator[str]:
    yield f"<h2>{escape(ladder.title)}</h2>"
    counts = ([escape(name), *map(str, row.values())] for name, row in ladder.rows.items())
    yield _table("counts", ["player", *COLUMNS], counts)
    yield "<h3>Games</h3>"
    yield _table("games", ["game", "players", "result"], map(_game, ladder.results))


def _game(result: Result) -> list[str]:
    name = escape(result.name)
    link = f'<a href="{quote(result.replay)}">{name}</a>' if result.replay else name
    why = f"<small>{escape(result.why)}</small>" if result.why else ""
    return [link, escape(", ".join(result.people)), escape(str(result)) + why]


def _table(kind: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head = "".join(f'<th scope="col">{heading.capitalize()}</th>' for heading in headings)
    body = "\n".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f'<div><table class="{kind}"><thead><tr>{head}</tr></thead><tbody>\n{body}\n</tbody></table></div>'
