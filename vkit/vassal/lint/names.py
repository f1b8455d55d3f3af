"""Checks of the names by which pieces and components find each other."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import TypeVar

from vkit.base.errors import excerpt
from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.components.slots import Placed
from vkit.vassal.fields import Role
from vkit.vassal.gpid import PLACING
from vkit.vassal.lint.findings import Sighting, Spot
from vkit.vassal.lint.index import Index, Use
from vkit.vassal.paths import path_of, steps_of
from vkit.vassal.values import Expression

K = TypeVar("K")


def fixed_name(use: Use) -> str | None:
    """The name in a field, unless it is worked out in play."""
    text = Expression(use.value)
    if text.count("$") >= 2:  # a prototype's parameters can stand in any field
        return None
    if use.kind.syntax is None or text.code is None:
        return text if text.strip() else None
    literal = re.fullmatch(r'\s*"([^"\\]+)"\s*', text.code)
    return literal[1] if literal else None


def unknown(what: str, name: str, known: Collection[str], place: Spot, harmless: bool = False) -> Sighting:
    message, fix = f"there is no {what} {excerpt(name)}", f"Add the {what}, or correct the name."
    return Sighting(f"unknown-{what}", name, message, fix, place, harmless, known)


def _maps(index: Index) -> list[tuple[str, Spot]]:
    return [
        (found.configure_name, place)
        for found, place in index.every(c.Component)
        if isinstance(found, c.Map) or "mapName" in found.extra
    ]


def places_in_play(index: Index) -> Iterator[Sighting]:
    maps = [name for name, _ in _maps(index)]
    decks = [found for found, _ in index.every(c.Component) if isinstance(found, c.Deck | c.Custom)]
    for what, role, names in (
        ("map", Role.MAP, maps),
        ("deck", Role.DECK, [d.configure_name for d in decks]),
    ):
        known = set(names)
        ids = {f"{what.title()}{number}" for number in range(len(names))}  # what older modules store
        for use in index.uses[role]:
            if (name := fixed_name(use)) and name not in known and name not in ids:
                harmless = isinstance(use.owner, t.Target) or _finds_its_place_anyway(use.owner, len(maps))
                yield unknown(what, name, known, use.place, harmless)


def _finds_its_place_anyway(owner: object, maps: int) -> bool:
    """Without the map that it names, a trait uses the piece's own, and many modules rely on that."""
    return isinstance(owner, t.SendToLocation) and (maps == 1 or owner.destination != "point")


def places_on_maps(index: Index) -> Iterator[Sighting]:
    if has_outside_boards(index):
        return
    for role, kind in ((Role.BOARD, c.Board), (Role.ZONE, c.Zone), (Role.REGION, c.Region)):
        everywhere, by_map = _names_by_map(index, kind)
        for use in index.uses[role]:
            name = fixed_name(use)
            if name and not isinstance(use.owner, Placed):
                home = getattr(use.owner, "map", "")
                if name not in (known := by_map.get(home, everywhere)):
                    found = unknown(role.value, name, known, use.place, _is_passed_over(use))
                    where = f" on the map {excerpt(home)}" if name in everywhere else ""
                    yield found._replace(message=found.message + where)


def _names_by_map(index: Index, kind: type[c.Component]) -> tuple[set[str], dict[str, set[str]]]:
    """The names of a class's components, and of custom ones, which may be of that class."""
    by_map: dict[str | None, set[str]] = defaultdict(set)
    for found, place in index.every(c.Component):
        if isinstance(found, kind | c.Custom):
            home = map_of(place)
            by_map[home.name if home else None].add(found.configure_name)
    unplaced = by_map[None]  # an extension's, or a custom map's
    own = [one.name for one, _ in index.every(c.Map) if not getattr(one, "same_boards_as", "")]
    return set().union(*by_map.values()), {name: by_map[name] | unplaced for name in own if name}


def _is_passed_over(use: Use) -> bool:
    """A fast match or a shader finds nothing, and a point without its board counts from the map's corner."""
    return isinstance(use.owner, t.Target | c.MapShader) or (
        use.field == "board" and use.owner.destination == "point"
    )


def map_of(place: Spot) -> c.Map | None:
    """The standard map that holds a place."""
    return next((step for step in reversed(place.route) if isinstance(step, c.Map)), None)


def has_outside_boards(index: Index) -> bool:
    """Whether a custom class finds the boards, which then need not be in the module."""
    return any(custom.class_name.endswith("BoardPicker") for custom, _ in index.every(c.Custom))


def targets(index: Index) -> Iterator[Sighting]:
    added = {
        one.element_name for one, place in index.every(c.Component) if place.route[0] is not index.module
    }
    paths = [(use.value, use.place) for use in index.uses[Role.PIECE]]
    paths += [(element.target, place) for element, place in index.every(c.ExtensionElement) if element.target]
    nameless = {place.route[-2] for slot, place in index.every(c.PieceSlot) if not slot.name}
    uncertain = {slot for parent in nameless for slot in parent.children}  # Vassal works those names out
    slots = {slot.name: at for slot, at in index.every(c.PieceSlot) if at.route[0] is index.module}
    for path, place in paths:
        steps = steps_of(path)
        (tag, name), found = steps[-1], index.follow(path)
        if tag in added:
            continue  # it may be an extension's
        shown = excerpt(" > ".join(name or tag.rpartition(".")[2] for tag, name in steps), 200)
        fix = "Choose the piece or component again; it may have been moved or renamed."
        if (namesake := slots.get(name or tag)) and namesake.route[-1] is not found:
            fix += f" One of that name is at {path_of(namesake.route[1:])}"
        if found is None:
            yield Sighting("unknown-target", path, f"the module has nothing at {shown}", fix, place)
        elif isinstance(found, c.PieceSlot) and found.name != name and found not in uncertain:
            message = f"the module has nothing at {shown}, so Vassal takes {found.label}"
            yield Sighting("unknown-target", path, message, fix, place, harmless=True)


def duplicate_maps(index: Index) -> Iterator[Sighting]:
    for name, places in repeated((name, place) for name, place in _maps(index) if name):
        message = (
            f"{len(places)} maps are named {excerpt(name)}; a saved game puts all their pieces on the first"
        )
        for place in places:
            yield Sighting("duplicate-map", name, message, "Give each map a name of its own.", place)


def duplicate_decks(index: Index) -> Iterator[Sighting]:
    """Real modules repeat the names of decks, which matters only where something is sent to one."""
    twice = dict(repeated((deck.name, place) for deck, place in index.every(c.Deck)))
    for use in index.uses[Role.DECK]:
        if (name := fixed_name(use)) and name in twice and not isinstance(use.owner, t.Target):
            first = " > ".join(twice[name][0].path)
            message = f"{len(twice[name])} decks are named {excerpt(name)}, and this always means {first}"
            yield Sighting("duplicate-deck", name, message, "Give each deck a name of its own.", use.place)


def piece_ids(index: Index) -> Iterator[Sighting]:
    ids = [(slot.gpid, place) for slot, place in index.every(c.PieceSlot)]
    ids += [
        (trait.gpid, place)
        for trait, place in index.traits
        if isinstance(trait, PLACING) and len(place.inside) == 1  # Vassal does not look inside markers
    ]
    for gpid, place in ids:
        if not gpid:
            message = "a piece has no gpid, so Vassal refuses to refresh any piece of a saved game"
            fix = "Save the module in Vassal's editor, or give each a number as its gpid."
            yield Sighting("missing-gpid", "", message, fix, place)
    for gpid, places in repeated((gpid, place) for gpid, place in ids if gpid):
        message = f"{len(places)} pieces have the gpid {gpid}, so Vassal refuses to refresh saved games"
        slots = sum(not place.inside for place in places)
        for place in places:
            fix = "Give all but one of them a new gpid."
            yield Sighting("duplicate-gpid", gpid, message, fix, place, harmless=slots < 2)


def prototypes(index: Index) -> Iterator[Sighting]:
    definitions = [(found.name, place) for found, place in index.every(c.PrototypeDefinition)]
    defined = dict(definitions)  # Vassal keeps the last of a name
    for name, places in repeated(
        (name, place) for name, place in definitions if place.route[0] is index.module
    ):
        message = f"{len(places)} prototypes are named {excerpt(name)}; only the last is used"
        for place in places:
            yield Sighting("duplicate-prototype", name, message, "Rename or remove the others.", place)
    includes = set()
    for use in index.uses[Role.PROTOTYPE]:
        wanted, holder = fixed_name(use), use.at.route[-1]
        is_direct = len(use.at.inside) == 1  # not in a marker, which is built only when it is placed
        if wanted and wanted not in defined and index.module:
            message = f"there is no prototype {excerpt(wanted)}, so its traits are left out"
            fix = "Define the prototype, or correct the name."
            yield Sighting("missing-prototype", wanted, message, fix, use.at, choices=defined)
        elif (
            is_direct
            and isinstance(holder, c.PrototypeDefinition)
            and defined[holder.name].route[-1] is holder
        ):
            includes.add((holder.name, use.value))
    for cycle in _cycles(sorted(includes)) if includes else ():
        shown = " -> ".join(map(excerpt, [*cycle, cycle[0]]))
        message, fix = f"prototypes include each other: {shown}", "Remove one of these prototype traits."
        yield Sighting("prototype-cycle", shown, message, fix, defined[cycle[0]])


def _cycles(edges: list[tuple[str, str]]) -> Iterator[list[str]]:
    """One cycle from each group of names that all lead to each other."""
    import networkx as nx

    graph: nx.DiGraph[str] = nx.DiGraph(edges)
    for knot in sorted(nx.strongly_connected_components(graph), key=min):
        inside: nx.DiGraph[str] = nx.DiGraph([(a, b) for a in sorted(knot) for b in graph[a] if b in knot])
        if inside:
            yield [edge[0] for edge in nx.find_cycle(inside, min(knot))]


def repeated(named: Iterable[tuple[K, Spot]]) -> Iterator[tuple[K, list[Spot]]]:
    """Each key that comes more than once, with its places."""
    places = defaultdict(list)
    for name, place in named:
        places[name].append(place)
    return ((name, found) for name, found in places.items() if len(found) > 1)
