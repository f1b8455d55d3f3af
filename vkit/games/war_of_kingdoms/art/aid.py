"""The play aid, with the combat chart, and what a game on paper needs besides."""

from __future__ import annotations

from vkit.core import svg
from vkit.core.leaflet import Leaflet
from vkit.core.pictures import Picture
from vkit.games.war_of_kingdoms.art.counters import badge
from vkit.games.war_of_kingdoms.art.style import ICONS, INK, PALETTE, PAPER, icon
from vkit.games.war_of_kingdoms.rules.figures import Figures, Special

_AREAS = {
    "line": "also the hex behind the target",
    "arc": "also the two hexes beside both units",
    "ring": "also all hexes beside the attacker",
    "blast": "also all hexes beside the target",
}


def play_aid(figures: Figures) -> Picture:
    """Combat, the types, the special attacks and the prices on one page."""
    f = figures
    page = Leaflet("War of Kingdoms: play aid", 760, INK, PALETTE["accent"], PAPER)
    page.paragraph(
        "A turn: take income, draw, deploy beside your Capital. "
        "Then each unit may move, and then take one action."
    )
    page.heading("Combat: a d10 for each strength; a die at or under the threshold hits (W5)")
    limits = f"Every threshold stays within {f.threshold.min} to {f.threshold.max}."
    others = "" if f.damage_per_hit else ", but a Location or fortification only 1 for the whole attack"
    combat = [
        (
            "Attack",
            f"ATK + WAR, +{f.type_bonus} against a type it beats, −{f.forest_penalty} into forest. {limits}",
        ),
        (
            "Strike back",
            f"WAR, +{f.type_bonus} against a type it beats. Only within its range, and unless confused.",
        ),
        ("Losses", f"Both roll first. Then a piece loses 1 strength a hit{others}."),
    ]
    page.table((1, 7), combat, head=False)

    page.heading(f"Units: a plain hex costs {f.plain_cost} to enter, a forest {f.forest_cost} (W3, W4)")
    types = [
        (
            _named(kind.name),
            str(kind.move),
            str(kind.range),
            kind.needs or "–",
            (", ".join(kind.beats) or "–") + "; may attack a Capital" * kind.siege,
        )
        for kind in f.types.values()
    ]
    page.table((2.6, 1.1, 1.2, 2, 6), [("Type", "Move", "Range", "Deployed by", "Beats"), *types])

    page.heading("Special attacks: pay the cost in gold, and have at least that much ATK (W6)")
    specials = [(s.name, s.type, str(s.cost), effects(s)) for s in f.specials.values()]
    page.table((2.6, 1.7, 1, 7.6), [("Attack", "Type", "Cost", "Effect"), *specials])

    page.heading(
        f"Build beside the unit, for the price less its INT and at least {f.min_price} gold (W7, W8)"
    )
    prices = [(_named(kind), str(price), _use(f, kind)) for kind, price in f.prices.items()]
    page.table((2.6, 1, 9.3), prices, head=False)
    page.paragraph(
        f"A side has at most {f.max_locations} Locations, "
        f"{f.location_distance.min} to {f.location_distance.max} hexes from its Capital. "
        f"Strength: a Capital {f.capital_strength}, other structures {f.structure_strength}. "
        f"Fire takes {f.unit_fire_damage} from a unit, "
        f"and {f.structure_fire_damage} from a Location or fortification. "
        f"Replenish: regain CHA, up to {f.unit_strength}. Confuse: {f.confuse_cost} gold, one die, "
        f"threshold {f.confuse_base} + INT − the target's INT."
    )
    return page.picture()


def table_aid(figures: Figures) -> Picture:
    """The set-up, the aim and the markers: what the Vassal module sees to by itself."""
    f = figures
    page = Leaflet("War of Kingdoms: at the table", 760, INK, PALETTE["accent"], PAPER)
    page.paragraph(
        f"Destroy the enemy Capital to win. Bring {f.unit_strength} ten-sided dice, on which 0 reads as 10, "
        "and a bag for each side. A hex holds one piece. A path may cross your own pieces, but no other."
    )
    page.heading("Set-up: each step is red's, then blue's. Then red takes the first turn (W2)")
    steps = [
        ("Faction", f"Put its units in your bag, and take {f.start_gold} gold."),
        (
            "City",
            f"Place your Capital on an arrow of your colour, then up to {f.max_locations} free Locations "
            f"{f.location_distance.min} to {f.location_distance.max} hexes from it.",
        ),
        ("Army", f"Draw {f.start_units} units, and deploy any beside your Capital. The rest wait, face up."),
    ]
    page.table((1, 6), steps, head=False)
    page.heading("Markers (W3, W7, W8)")
    markers = {
        "moved": "The unit has moved in this turn, and may still act.",
        "acted": "The unit has done all that it may in this turn.",
        "confused": "It cannot move, act or strike back until its side's next turn has ended.",
        "burning": "No piece enters unless it is forced. Fires of your colour go out as your turn begins.",
    }
    signs = [(_named(name, badge(name, 9, 8.5, 8)), meaning) for name, meaning in markers.items()]
    page.table((1, 6), signs, head=False)
    return page.picture()


def _named(kind: str, sign: str = "") -> Picture:
    name = svg.text(24, 13, kind, 13, INK, anchor="start", bold=True, fit=110)
    return Picture(134, 17, (sign or icon(kind if kind in ICONS else "banner", 9, 8.5, 18, INK)) + name)


def effects(special: Special) -> str:
    """What a special attack does, in a few words."""
    phrases = {
        f"{special.bonus:+} to the threshold": bool(special.bonus),
        _AREAS.get(special.area or "", ""): bool(special.area),
        f"pushes the target {special.push}": bool(special.push),
        "follows it": special.follow,
        "steps back, and pulls the target after it": special.pull,
        "jumps behind the target": special.passes,
        "sets the target's hex on fire": special.fire,
    }
    return "; ".join(words for words, has in phrases.items() if has)


def _use(f: Figures, kind: str) -> str:
    if kind in f.hay:
        hay = f.hay[kind]
        burns = (
            f"all hexes within {hay.flames}" if kind == "haystack" else f"{hay.flames} hexes straight beyond"
        )
        return f"Ignite from up to {hay.range} away, threshold INT + {f.ignite_base}: {burns} catch fire."
    deployed = ", ".join(unit.name for unit in f.types.values() if unit.needs == kind)
    uses = {
        "village": f"{f.village_income} gold a turn.",
        "barracks": f"Draw {f.barracks_draws} a turn.",
        "wall": "Closes its hex.",
        "tower": f"Shoot from beside it: {f.tower.dice} dice, "
        f"threshold INT + {f.tower.base}, range {f.tower.range}.",
    }
    deploys = f" Deploy {f.location_deployments} a turn: {deployed}." if deployed else ""
    return (uses.get(kind, "") + deploys).strip()
