"""The map's declaration."""

from __future__ import annotations

import re
from collections.abc import Sequence

from vkit.base.errors import excerpt
from vkit.base.tomlfile import Node
from vkit.core.words import fold
from vkit.games.hex_and_counter.rules import parameters as kinds
from vkit.games.hex_and_counter.rules.figures import Figures
from vkit.games.hex_and_counter.rules.mechanic import Mechanic
from vkit.games.hex_and_counter.rules.parameters import Kind, parameter

TERRAIN_LOOKS = ("clear", "woods", "rough", "wooded-rough", "hills", "town", "marsh", "water", "sand", "fort")
HEXSIDE_LOOKS = ("road", "trail", "rail", "river", "stream", "bridge", "ford", "slope", "trench", "wall")
COLOUR = r"#[0-9a-fA-F]{6}"


def declared(node: Node, looks: Sequence[str], colours: bool = True) -> dict[str, str]:
    """Names, each with its look. In a plain list, a name that is itself a look has it, and others have
    none.
    """
    entries: list[tuple[str, Node, str | None]]
    if isinstance(node.value, list):
        entries = [(item.text(), item, None) for item in node.elements()]
    else:
        entries = [(name, item, item.text()) for name, item in node.items()]
    found: dict[str, str] = {}
    for name, item, look in entries:
        if not re.fullmatch(r"[^\W\d_][\w-]{0,39}", name) or fold(name) in (*found, "all", "given", "claim"):
            raise item.error(
                f"{excerpt(name)} cannot be a name here: give one word of its own, such as light-woods"
            )
        if look is None:
            look = fold(name) if fold(name) in looks else ""
        elif not looks and not re.fullmatch(COLOUR, look):
            raise item.error(f'expected a colour such as "#4a6fb5", not {excerpt(look)}')
        elif look and not (colours and re.fullmatch(COLOUR, look)):
            look = fold(look).strip()
            if look not in looks:
                raise item.error(_no_look(look, looks, colours))
        found[fold(name)] = look
    return found


def _no_look(word: str, choices: Sequence[str], colours: bool) -> str:
    colour = 'a colour such as "#4a6fb5", or ' * colours
    return f"vkit cannot draw {excerpt(word)}; give {colour}one of: {', '.join(choices)}"


def looks(choices: Sequence[str]) -> Kind:
    shown = ", ".join(f'`"{choice}"`' for choice in choices)
    return Kind(f"names, each with a colour or one of {shown}", lambda node, _: declared(node, choices))


def _centres(node: Node, _: Figures) -> dict[str, tuple[int, ...]]:
    return {at: tuple(n.integer(0, 100_000) for n in pixel.elements(2, 2)) for at, pixel in node.items()}


class Map(Mechanic):
    """Nothing leaves the map, whose hexes are those of `terrain.csv`."""

    terrain: dict[str, str] = parameter(looks(TERRAIN_LOOKS), "Every terrain, and how it is drawn.")
    hexsides: dict[str, str] = parameter(looks(HEXSIDE_LOOKS), "Every hexside feature, likewise.", {})
    one_way: frozenset[str] = parameter(
        Kind("hexsides", lambda node, _: frozenset(fold(item.text()) for item in kinds.listed(node))),
        "Features that act only on going from `from` to `to`. The rest act both ways.",
        [],
    )
    shifted: str = parameter(
        kinds.one_of("odd", "even"),
        "The columns that sit half a hex lower, or the rows that sit to the right.",
    )
    pointy: bool = parameter(kinds.FLAG, "Hexes have a point at the top, and lie in rows.", False)
    row_first: bool = parameter(kinds.FLAG, "A hex's name gives its row, and then its column.", False)
    image: str = parameter(kinds.TEXT, "A picture in the folder, shown in place of the drawn map.", "")
    centres: dict[str, tuple[int, int]] = parameter(
        Kind("`[x, y]` by hex", _centres), "The centres in `image` of two hexes, far apart both ways.", {}
    )

    def prepare(self, node: Node) -> None:
        for item in kinds.listed(node.get("one_way", [])):
            item.choice(self.hexsides)
        if self.image and len(self.centres) != 2:
            raise node["image"].error(
                "an image needs two centres, as in centres = { 0101 = [60, 52], 0907 = […] }"
            )
