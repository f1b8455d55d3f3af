"""The Help menu, and the window with the play aid."""

from __future__ import annotations

from collections.abc import Iterable

from vkit.base.files import data_path, read_text
from vkit.core import rulebook
from vkit.core.game import AnyGame
from vkit.games.rolling_ranch.art.aid import play_aid
from vkit.games.rolling_ranch.rules.figures import Figures
from vkit.table.parts import Assets, html_table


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
    tables = "".join(f"<h2>{title}</h2>{html_table(rows)}" for title, rows in sections.items())
    return f"{tables}<p>Options in force: {options}.</p>"


def add_help(assets: Assets, game: AnyGame, rules: Figures) -> None:
    guide = read_text(data_path("modules", game.name, "table.html"))
    assets.help_page("How to play at this table", "table.html", guide)
    assets.help_page("Rules", "rules.html", rulebook.load(game).html())
    assets.help_page("Score table", "scores.html", _scores(rules))
    assets.play_aid(play_aid(rules))
