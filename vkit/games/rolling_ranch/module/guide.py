"""The Help menu, and the window with the play aid."""

from __future__ import annotations

from collections.abc import Iterable

from vkit.base.files import data_path, read_text
from vkit.core import rulebook
from vkit.core.game import AnyGame
from vkit.games.rolling_ranch.rules.figures import Figures
from vkit.vassal import components as c
from vkit.vassal.module import Module


def _page(body: str) -> str:
    """Vassal's help window takes no notice of an encoding, so the page is written in ASCII."""
    page = f'<html><body style="font-family: sans-serif; margin: 12px">{body}</body></html>'
    return page.encode("ascii", "xmlcharrefreplace").decode("ascii")


def _table(rows: Iterable[Iterable[object]]) -> str:
    cells = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f'<table border="1" cellpadding="5" cellspacing="0">{cells}</table>'


def _scores(rules: Figures) -> str:
    most = max(map(len, rules.score.values()))
    pens = [("animals", *range(1, most + 1)), *((f"{kind}s", *row) for kind, row in rules.score.items())]
    goals = [(goal.text, goal.points) for goal in rules.goals.values()]
    sections: dict[str, Iterable[Iterable[object]]] = {
        "A full pen of one kind (R5.1)": pens,
        "Greenhouses (R5.5)": [("greenhouses", 1, 2, 3), ("points", *rules.greenhouses)],
        "Mission goals (R5.6)": [("at least", "points"), *goals],
        "Costs (R4.1)": list(rules.costs.items()),
    }
    options = f"breeding = {rules.breeding} (R3.2), unfinished_pens = {rules.unfinished_pens} (R5.3)"
    tables = "".join(f"<h2>{title}</h2>{_table(rows)}" for title, rows in sections.items())
    return f"{tables}<p>Options in force: {options}.</p>"


def add_help(module: Module, game: AnyGame, rules: Figures, play_aid: str) -> None:
    pages = {
        "How to play at this table": ("table.html", read_text(data_path("modules", game.name, "table.html"))),
        "Rules": ("rules.html", rulebook.load(game).html()),
        "Score table": ("scores.html", _scores(rules)),
    }
    for name, (file, body) in pages.items():
        module.add(c.HelpFile(name=name, file=module.add_file(file, _page(body))))
    chart = c.Chart(name="Play aid", image=play_aid)
    module.add(
        c.ChartWindow(name="Play aid", text="Play aid", tooltip="The game on one page", children=[chart])
    )
