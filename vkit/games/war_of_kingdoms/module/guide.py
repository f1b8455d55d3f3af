"""The Help menu, the play aid's window, and the picture in Vassal's wizard."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape

from vkit.base.files import data_path, read_text
from vkit.core import rulebook
from vkit.core.game import AnyGame
from vkit.games.war_of_kingdoms import art
from vkit.games.war_of_kingdoms.art.aid import effects
from vkit.games.war_of_kingdoms.module import pictures, words
from vkit.games.war_of_kingdoms.module.kit import Kit
from vkit.games.war_of_kingdoms.rules.figures import Figures
from vkit.vassal import components as c


def add_help(kit: Kit, game: AnyGame) -> None:
    module = kit.module
    guide = rulebook.Rulebook(read_text(data_path("modules", game.name) / "help.md"), {}, {})
    for title, file, body in (
        ("How to play here", "table", guide.html()),
        ("Rulebook", "rulebook", rulebook.load(game).html()),
        ("Combat chart", "combat", _combat_chart(kit.figures)),
    ):
        page = f'<html><body style="font-family: sans-serif; margin: 12px">{body}</body></html>'
        path = module.add_file(f"help/{file}.html", page.encode("ascii", "xmlcharrefreplace"))
        module.add(c.HelpFile(name=title, file=path))
    module.add(c.AboutScreen(name="About the module", image=kit.image("cover", pictures.cover(game.title))))
    aid = c.Chart(name="Play aid", image=kit.image("play-aid", art.play_aid(kit.figures)))
    module.add(
        c.ChartWindow(name="Play aid", text="Play aid", tooltip="The game on one page", children=[aid])
    )


def _combat_chart(f: Figures) -> str:
    """Vassal's help window cannot show the play aid, which is SVG."""
    edge = f"{f.type_bonus:+}"
    types = [
        (name, kind.range, *(edge if other in kind.beats else "" for other in f.types))
        for name, kind in f.types.items()
    ]
    specials = [(words.title(one.name), one.type, one.cost, effects(one)) for one in f.specials.values()]
    return (
        "<h1>Combat chart</h1>"
        "<p>A unit rolls a d10 for each point of strength. A die at or under its threshold hits (W5.3).</p>"
        f"<p>The attacker's threshold is ATK + WAR + type, less {f.forest_penalty} into a forest. The target"
        f" strikes back with WAR + type. Both stay within {f.threshold.min} to {f.threshold.max}.</p>"
        f"<h2>Type (W5.5)</h2>{_table(('Unit', 'Range', *(f'against {name}' for name in f.types)), types)}"
        f"<h2>Special attacks (W6)</h2>{_table(('Attack', 'Type', 'Gold and ATK', 'Effect'), specials)}"
    )


def _table(head: Iterable[object], rows: Iterable[Iterable[object]]) -> str:
    def row(cells: Iterable[object], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(str(cell))}</{tag}>" for cell in cells) + "</tr>"

    body = row(head, "th") + "".join(row(cells, "td") for cells in rows)
    return f'<table border="1" cellpadding="4" cellspacing="0">{body}</table>'
