"""The figures of a ruleset: dice, sheets, costs, scores and missions."""

from __future__ import annotations

from typing import Any

from attrs import field, frozen

from vkit.base.errors import InputError, unknown
from vkit.base.tomlfile import Node
from vkit.base.wording import counted
from vkit.core.rulesets import merge
from vkit.games.rolling_ranch.rules.sheet import Sheet, read_sheet

ANIMALS = ("chicken", "pig", "cow")
RESOURCES = ("wood", "nail")
BARNS = {"barn1": ("wood", "chicken"), "barn2": ("nail", "animal")}  # R4.3: each barn's choice of bonus
WAREHOUSES = ("warehouse1", "warehouse2")
GREENHOUSES = ("greenhouse1", "greenhouse2", "greenhouse3")
BUILDINGS = (*BARNS, *WAREHOUSES, *GREENHOUSES)  # R4.1
WAREHOUSE_USES = 2  # R4.5
MOST_PLAYERS = 20
MOST_BOXES = 9  # of one kind, on a building or a face

_GOAL_KINDS = ("pens", "animals", "buildings")


@frozen
class Face:
    """One face of a die (R2.1)."""

    number: int
    animal: str
    wood: int = 0
    nail: int = 0
    heart: bool = False

    def __str__(self) -> str:
        resources = [str(Boxes(self.wood, self.nail))] if self.wood or self.nail else []
        return ", ".join([str(self.number), self.animal, *resources, *["heart"] * self.heart])


@frozen
class Boxes:
    """So many wood boxes and nail boxes."""

    wood: int = 0
    nail: int = 0

    def __str__(self) -> str:
        parts = [f"{self.wood} wood"] if self.wood else []
        parts += [counted(self.nail, "nail")] if self.nail else []
        return " and ".join(parts) or "no resources"


@frozen
class Goal:
    """Half of a mission (R5.6). It `counts` "pens" or "animals" of its `animal`, or "buildings"."""

    name: str
    counts: str
    animal: str | None
    at_least: int
    points: int

    @property
    def text(self) -> str:
        """What the goal asks, as "4 pens of chickens"."""
        plural = "s" * (self.at_least != 1)
        if self.counts == "pens":
            return f"{self.at_least} pen{plural} of {self.animal}s"
        return f"{self.at_least} {self.animal or 'building'}{plural}"


@frozen
class Figures:
    """A whole ruleset. Faces are keyed by their number; `score[animal][n - 1]` is for n animals."""

    breeding: str
    unfinished_pens: str
    blue: dict[int, Face] = field(hash=False)
    yellow: dict[int, Face] = field(hash=False)
    score: dict[str, tuple[int, ...]] = field(hash=False)
    greenhouses: tuple[int, ...]
    costs: dict[str, Boxes] = field(hash=False)
    goals: dict[str, Goal] = field(hash=False)
    missions: dict[int, tuple[Goal, ...]] = field(hash=False)
    sheets: dict[str, Sheet] = field(hash=False)
    _source: Node = field(eq=False, repr=False)

    def sheet(self, name: str) -> Sheet:
        """The sheet of this name, in any letter case, once the score table is seen to cover its pens."""
        sheet = {key.casefold(): sheet for key, sheet in self.sheets.items()}.get(name.casefold())
        if sheet is None:
            raise unknown("sheet", name, self.sheets)
        pen, spaces = max(sheet.pens.items(), key=lambda item: len(item[1]))
        for animal, points in self.score.items():
            if len(points) < len(spaces):
                raise self._too_short(
                    animal, f"pen {pen} of sheet {sheet.name} has {len(spaces)} spaces", sheet
                )
        return sheet

    def _too_short(self, animal: str, pen: str, sheet: Sheet) -> InputError:
        """The error is at the score list or, if only the sheet is in the user's own file, at the sheet."""
        source, length = self._source, len(self.score[animal])
        own = source.documents[0].data if source.documents else {}
        if animal in own.get("score", ()):
            return source["score"][animal].error(f"the list ends at {length} animals, but {pen}")
        return source["sheets"][sheet.name].error(f"{pen}, but score.{animal} ends at {length} animals")


def extend(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Lay a rules file over the figures that it extends.

    Goals and sheets go by their names in any letter case. A goal that says what it counts counts only that.
    """
    merged = merge(base, changes)
    for table in ("goals", "sheets"):
        old, new = base.get(table), changes.get(table)
        if isinstance(old, dict) and isinstance(new, dict):
            spelt: dict[str, str] = {name.casefold(): name for name in new}
            merged[table] = merge({spelt.get(name.casefold()) or name: old[name] for name in old}, new)
            for name, goal in new.items():
                if isinstance(goal, dict) and any(goal.get(kind) for kind in _GOAL_KINDS):
                    whole = merged[table][name].items()
                    merged[table][name] = {k: v for k, v in whole if k in goal or k not in _GOAL_KINDS}
    return merged


def read_figures(root: Node) -> Figures:
    """The figures of a rules file. A wrong key or value is an error that names it."""
    root.only(("options", "dice", "score", "buildings", "goals", "missions", "sheets"))
    options = root["options"].only(("breeding", "unfinished_pens"))
    dice = root["dice"].only(("blue", "yellow"))
    score = root["score"].only((*ANIMALS, "greenhouses"))
    buildings = root["buildings"].only(BUILDINGS)
    goals = {name: _goal(name, node) for name, node in root["goals"].items()}
    return Figures(
        breeding=options["breeding"].choice(("all", "dice")),
        unfinished_pens=options["unfinished_pens"].choice(("count", "table")),
        blue=_die(dice["blue"]),
        yellow=_die(dice["yellow"]),
        score={animal: tuple(n.integer() for n in score[animal].elements(1)) for animal in ANIMALS},
        greenhouses=tuple(n.integer() for n in score["greenhouses"].elements(3, 3)),
        costs={name: _cost(buildings[name]) for name in BUILDINGS},
        goals=goals,
        missions=dict(sorted(_mission(key, node, goals) for key, node in root["missions"].items())),
        sheets={name: read_sheet(name, node) for name, node in root["sheets"].items()},
        source=root,
    )


def _die(node: Node) -> dict[int, Face]:
    faces: dict[int, Face] = {}
    for face in node.elements(1, 20):
        face.only(("number", "animal", *RESOURCES, "heart"))
        number = face["number"].integer(0, 99)
        if number in faces:
            raise face["number"].error(f"the die has {number} twice, and a record names a face by its number")
        wood, nail = (face.get(kind, 0).integer(0, MOST_BOXES) for kind in RESOURCES)
        animal = face["animal"].choice(ANIMALS)
        faces[number] = Face(number, animal, wood, nail, face.get("heart", False).boolean())
    return faces


def _cost(node: Node) -> Boxes:
    cost = Boxes(*(node.only(RESOURCES).get(kind, 0).integer(0, MOST_BOXES) for kind in RESOURCES))
    if cost == Boxes():
        raise node.error("a building needs at least one box")
    return cost


def _goal(name: str, node: Node) -> Goal:
    node.only((*_GOAL_KINDS, "at_least", "points"))
    kinds = [kind for kind in _GOAL_KINDS if node.get(kind, False).value is not False]
    if len(kinds) != 1:
        raise node.error(
            'a goal counts one thing: pens = "<animal>", animals = "<animal>" or buildings = true'
        )
    counts, animal = kinds[0], None
    if counts == "buildings":
        node[counts].boolean()
    else:
        animal = node[counts].choice(ANIMALS)
    return Goal(name, counts, animal, node["at_least"].integer(1), node["points"].integer())


def _mission(key: str, node: Node, goals: dict[str, Goal]) -> tuple[int, tuple[Goal, ...]]:
    if not (key.isascii() and key.isdigit() and len(key) <= 3 and key[0] != "0"):
        raise node.error("a mission's key is its number, from 1 to 999")
    first, second = (goals[name.choice(goals)] for name in node.elements(2, 2))
    if first is second:
        raise node.error(f'the two goals of a mission differ, but "{first.name}" stands twice')
    return int(key), (first, second)
