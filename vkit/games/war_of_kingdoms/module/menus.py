"""A unit's menu: only the orders that it can carry out and pay for now, and only for its owner."""

from __future__ import annotations

from collections import defaultdict

from vkit.games.war_of_kingdoms.art.aid import effects
from vkit.games.war_of_kingdoms.module import common, hexes
from vkit.games.war_of_kingdoms.module.layout import PLAY
from vkit.games.war_of_kingdoms.rules.figures import Figures
from vkit.table.parts import gates
from vkit.table.script import Script
from vkit.vassal import traits as t
from vkit.vassal.values import Key, ctrl, expr, named, quote

CORRECTIONS = {name: named(f"correct {name.lower()}") for name in ("Moved", "Acted", "Confused")}
_GOLD = common.of_side("Gold", "Side")
_STROKES = {"attack": ctrl("A"), "replenish": ctrl("R")}
_READY = (
    f'Phase=="{PLAY}"&&Due==0&&Side==Active&&{common.may_play("Side")}&&{common.ON_FIELD}'
    "&&Acted!=Turn&&Confused<Turn"
)

Entries = dict[str, tuple[str, str]]


def entries(f: Figures, kind: str | None) -> Entries:
    """Each order of a type of unit, or of any, with its menu entry and what it needs."""
    listed = {"attack": ("Attack", "")}
    for name, special in f.specials.items():
        if kind in (None, special.type):
            usable = f"ATK>={special.cost}&&{_GOLD}>={special.cost}"  # W6.2, W6.3
            entry = f"{common.title(name)} ({special.cost} gold): {effects(special)}"
            listed[f"attack {name}"] = entry.removesuffix(": "), usable
    listed["replenish"] = "Replenish", f"Strength<{f.unit_strength}"
    listed["confuse"] = f"Confuse ({f.confuse_cost} gold)", f"{_GOLD}>={f.confuse_cost}"
    listed["ignite"] = "Ignite", f'CountRange(1,{max(hay.range for hay in f.hay.values())},"Hay")>0'
    if "tower" in f.prices:
        listed["shoot"] = "Shoot from the tower", 'CountRange(1,1,"Tower")>0'
    for structure, price in f.prices.items():
        affordable = f"{_GOLD}>=Math.max({f.min_price},{price}-INT)"
        listed[f"build {structure}"] = f"{common.title(structure)} ({price} gold less INT)", affordable
    return listed


def orders(f: Figures, s: Script, kind: str) -> list[t.Trait]:
    """The menu's traits, with those of the unit's script. Vassal lists the outermost entries first.

    Only the entries differ from type to type, so that one unit in a log compresses against any other.
    """
    listed, own = entries(f, None), entries(f, kind)
    keys = {order: _STROKES.get(order) or named(f"do {n}") for n, order in enumerate(listed)}
    builds = {order: entry for order, entry in listed.items() if order.startswith("build ")}
    others = {order: entry for order, entry in listed.items() if order not in builds}
    aim = [s.set("Actor", hexes.HERE), s.tell(common.CONTROLLER, common.AIM)]
    s.add(t.Trigger, watch=list(keys.values()), actions=aim)
    return [
        _choice(builds, keys),
        *_limits(builds, keys),
        t.SubMenu(menu_text="Build", entries=[entry for entry, _ in builds.values()]),
        _choice({order: entry for order, entry in others.items() if order in own}, keys),
        *s.traits(),
        *_limits(others, keys),
    ]


def _choice(listed: Entries, keys: dict[str, Key]) -> t.Trait:
    changes = [
        t.Change(menu_text=entry, key=keys[order], value=expr(quote(order)))
        for order, (entry, _) in listed.items()
    ]
    return t.SetGlobalProperty(name="Order", changes=changes)


def _limits(listed: Entries, keys: dict[str, Key]) -> list[t.Trait]:
    needs: dict[str, list[Key]] = defaultdict(list)
    for order, (_, need) in listed.items():
        if need:
            needs[need].append(keys[order])
    needs[_READY] = [keys[order] for order in listed]
    return gates(needs)
