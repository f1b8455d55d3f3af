"""Checks of the names by which pieces and components find each other."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cache

from vkit.base.errors import excerpt
from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.boards import geometry_of
from vkit.vassal.components.slots import Placed
from vkit.vassal.fields import Role
from vkit.vassal.gpid import PLACING
from vkit.vassal.grids import Board
from vkit.vassal.lint.findings import Place, Sighting
from vkit.vassal.lint.survey import Survey, Use
from vkit.vassal.paths import follow
from vkit.vassal.values import Expression


def fixed_name(use: Use) -> str | None:
    """The name in a field, unless it is worked out in play."""
    text = Expression(use.value)
    if text.count("$") >= 2:  # a prototype's parameters can stand in any field
        return None
    if use.kind.syntax is None or text.code is None:
        return text if text.strip() else None
    literal = re.fullmatch(r'\s*"([^"\\]+)"\s*', text.code)
    return literal[1] if literal else None


def _unknown(what: str, name: str, known: Collection[str], place: Place, harmless: bool = False) -> Sighting:
    fix = f"Add the {what}, or correct the name."
    return Sighting(
        f"unknown-{what}", name, f"there is no {what} {excerpt(name)}", fix, place, harmless, known
    )


def _maps(survey: Survey) -> list[tuple[str, Place]]:
    return [
        (found.configure_name, place)
        for found, place in survey.every(c.Component)
        if isinstance(found, c.Map) or "mapName" in found.extra
    ]


def _named(survey: Survey, kind: type[c.Component]) -> set[str]:
    """The names of a class's components, and of custom components, which may be of that class."""
    return {
        found.configure_name for found, _ in survey.every(c.Component) if isinstance(found, kind | c.Custom)
    }


def places_in_play(survey: Survey) -> Iterator[Sighting]:
    if survey.module is None:
        return
    decks = sum(1 for _ in survey.every(c.Deck)) + sum(1 for _ in survey.every(c.Custom))
    maps = [name for name, _ in _maps(survey)]
    for what, role, known, ids in (
        ("map", Role.MAP, set(maps), {f"Map{number}" for number in range(len(maps))}),
        ("deck", Role.DECK, _named(survey, c.Deck), {f"Deck{number}" for number in range(decks)}),
        ("zone", Role.ZONE, _named(survey, c.Zone), set()),
        ("region", Role.REGION, _named(survey, c.Region), set()),
        ("board", Role.BOARD, _named(survey, c.Board), set()),
    ):
        if role not in (Role.MAP, Role.DECK) and _has_outside_boards(survey):
            continue
        for use in survey.uses[role]:
            name = fixed_name(use)
            if name and name not in known and name not in ids and not _is_set_up_board(use):
                yield _unknown(what, name, known, use.place, _is_passed_over(use))


def _is_set_up_board(use: Use) -> bool:
    return isinstance(use.owner, Placed) and use.field == "board"


def _is_passed_over(use: Use) -> bool:
    """A fast match just finds nothing, and a point without its board counts from the map's corner."""
    needs_board = getattr(use.owner, "destination", "") in ("grid", "grid-location")
    return isinstance(use.owner, t.Target) or (use.kind.role is Role.BOARD and not needs_board)


def _has_outside_boards(survey: Survey) -> bool:
    return any(custom.class_name.endswith("BoardPicker") for custom, _ in survey.every(c.Custom))


def set_up_places(survey: Survey) -> Iterator[Sighting]:
    if survey.module is None:
        return
    layouts = geometry_of((found for found, _ in survey.every(c.Map)), survey.files)
    named = {found.name: layout for found, layout in reversed(layouts.items())}
    added = {board.name for board, place in survey.every(c.Board) if place.route[0] is not survey.module}
    for placed, place in survey.every(Placed):
        owner = next((step for step in reversed(place.route) if isinstance(step, c.Map)), None)
        if owner is None or owner not in layouts or _has_picker_of_its_own(owner):
            continue
        boards = layouts[owner].boards
        if placed.board and placed.board not in boards:
            if placed.board not in added:
                message = f"the map has no board {excerpt(placed.board)}, so this is never set out"
                yield _unknown("board", placed.board, boards, place.further("board"))._replace(
                    message=message
                )
        elif isinstance(placed, c.AtStartStack) and placed.use_location and placed.location:
            choice = [boards[placed.board]] if placed.board else boards.values()
            yield from _off_grid(placed.location, choice, place.further("location"))
    for use in survey.expressions:
        if use.field == "grid_location" and (location := fixed_name(use)):
            layout = named.get(use.owner.map)
            if layout and use.owner.board in layout.boards:
                yield from _off_grid(location, [layout.boards[use.owner.board]], use.place)


def _has_picker_of_its_own(owner: c.Map) -> bool:
    return any(child.element_name.endswith("BoardPicker") and not child.tag for child in owner.children)


def _off_grid(location: str, boards: Iterable[Board], place: Place) -> Iterator[Sighting]:
    cause = "is not a location of the board's grid"
    for board in boards:
        point = board.point_of(location)
        if board.size is None:
            return  # some numberings depend on the size of the missing image
        if point is not None:
            if 0 <= point[0] <= board.size[0] and 0 <= point[1] <= board.size[1]:
                return
            cause = "lies beyond the edge of the board"
    fix = "Correct the location, or the grid and its numbering."
    yield Sighting("off-grid", location, f"{excerpt(location)} {cause}", fix, place)


def targets(survey: Survey) -> Iterator[Sighting]:
    if survey.module is None:
        return
    module = survey.module
    find = cache(lambda path: follow(module, path))
    added = {found.element_name for found, place in survey.every(c.Component) if place.route[0] is not module}
    paths = [(use.value, use.place) for use in survey.uses[Role.PIECE]]
    paths += [(element.target, place) for element, place in survey.every(c.ExtensionElement)]
    for path, place in paths:
        last = path.rpartition("/VASSAL.")[2]
        if find(path) is None and f"VASSAL.{last.partition(':')[0]}" not in added:
            message = f"the module has no component at the path {excerpt(path, 300)}"
            yield Sighting("unknown-target", path, message, "Choose the piece or component again.", place)


def duplicate_maps(survey: Survey) -> Iterator[Sighting]:
    for name, places in _repeated((name, place) for name, place in _maps(survey) if name):
        message = (
            f"{len(places)} maps are named {excerpt(name)}; a saved game puts all their pieces on the first"
        )
        for place in places:
            yield Sighting("duplicate-map", name, message, "Give each map a name of its own.", place)


def piece_ids(survey: Survey) -> Iterator[Sighting]:
    ids = [(slot.gpid, place) for slot, place in survey.every(c.PieceSlot)]
    ids += [
        (trait.gpid, place)
        for trait, place in survey.traits
        if isinstance(trait, PLACING) and len(place.inside) == 1  # Vassal does not look inside markers
    ]
    for gpid, place in ids:
        if not gpid:
            message = "a piece has no gpid, so its copies in saved games cannot be refreshed"
            fix = "Save the module in Vassal's editor, or give each a number as its gpid."
            yield Sighting("missing-gpid", "", message, fix, place)
    for gpid, places in _repeated((gpid, place) for gpid, place in ids if gpid):
        message = f"{len(places)} pieces have the gpid {gpid}, so Vassal refuses to refresh saved games"
        for place in places:
            yield Sighting("duplicate-gpid", gpid, message, "Give all but one of them a new gpid.", place)


def prototypes(survey: Survey) -> Iterator[Sighting]:
    import networkx as nx

    definitions = [(found.name, place) for found, place in survey.every(c.PrototypeDefinition)]
    defined = dict(definitions)  # Vassal keeps the last of a name
    for name, places in _repeated(
        (name, place) for name, place in definitions if place.route[0] is survey.module
    ):
        message = f"{len(places)} prototypes are named {excerpt(name)}; only the last is used"
        for place in places:
            yield Sighting("duplicate-prototype", name, message, "Rename or remove the others.", place)
    includes: nx.DiGraph[str] = nx.DiGraph()
    for use in survey.uses[Role.PROTOTYPE]:
        wanted, holder = fixed_name(use), use.at.route[-1]
        is_direct = len(use.at.inside) == 1  # not in a marker, which is built only when it is placed
        if wanted and wanted not in defined and survey.module:
            message = f"there is no prototype {excerpt(wanted)}, so its traits are left out"
            fix = "Define the prototype, or correct the name."
            yield Sighting("missing-prototype", wanted, message, fix, use.at, choices=defined)
        elif (
            is_direct
            and isinstance(holder, c.PrototypeDefinition)
            and defined[holder.name].route[-1] is holder
        ):
            includes.add_edge(holder.name, use.value)
    for knot in nx.strongly_connected_components(includes):
        first = min(knot)
        if len(knot) > 1 or includes.has_edge(first, first):
            inside: nx.DiGraph[str] = nx.DiGraph()
            inside.add_edges_from((a, b) for a in sorted(knot) for b in sorted(includes[a]) if b in knot)
            cycle = [edge[0] for edge in nx.find_cycle(inside, first)]
            shown = " -> ".join(map(excerpt, [*cycle, cycle[0]]))
            fix = "Remove one of these prototype traits."
            yield Sighting(
                "prototype-cycle", shown, f"prototypes include each other: {shown}", fix, defined[cycle[0]]
            )


def _repeated(named: Iterable[tuple[str, Place]]) -> Iterator[tuple[str, list[Place]]]:
    places = defaultdict(list)
    for name, place in named:
        places[name].append(place)
    return ((name, found) for name, found in places.items() if len(found) > 1)
