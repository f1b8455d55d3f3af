"""The Help menu, the play aid's window, and the picture in Vassal's wizard."""

from __future__ import annotations

from vkit.base.files import data_path, read_text
from vkit.core import rulebook
from vkit.core.game import AnyGame
from vkit.games.war_of_kingdoms.art.aid import effects, play_aid
from vkit.games.war_of_kingdoms.module import common, pictures
from vkit.games.war_of_kingdoms.rules.figures import Figures
from vkit.table.parts import Assets, html_table
from vkit.vassal import components as c


def add_help(assets: Assets, f: Figures, game: AnyGame) -> None:
    guide = rulebook.Rulebook(read_text(data_path("modules", game.name) / "help.md"), {}, {})
    assets.help_page("How to play here", "help/table.html", guide.html())
    assets.help_page("Rulebook", "help/rulebook.html", rulebook.load(game).html())
    assets.help_page("Combat chart", "help/combat.html", _combat_chart(f))
    cover = assets.image("cover", pictures.cover(game.title))
    assets.module.add(c.AboutScreen(name="About the module", image=cover))
    assets.play_aid(play_aid(f))


def _combat_chart(f: Figures) -> str:
    """Vassal's help window cannot show the play aid, which is SVG."""
    edge = f"{f.type_bonus:+}"
    types = [
        (name, kind.range, *(edge if other in kind.beats else "" for other in f.types))
        for name, kind in f.types.items()
    ]
    specials = [(common.title(one.name), one.type, one.cost, effects(one)) for one in f.specials.values()]
    return (
        "<h1>Combat chart</h1>"
        "<p>A unit rolls a d10 for each point of strength. A die at or under its threshold hits (W5.3).</p>"
        f"<p>The attacker's threshold is ATK + WAR + type, less {f.forest_penalty} into a forest. The target"
        f" strikes back with WAR + type. Both stay within {f.threshold.min} to {f.threshold.max}.</p>"
        f"<h2>Type (W5.5)</h2>"
        f"{html_table(types, ('Unit', 'Range', *(f'against {name}' for name in f.types)))}"
        f"<h2>Special attacks (W6)</h2>"
        f"{html_table(specials, ('Attack', 'Type', 'Gold and ATK', 'Effect'))}"
    )
