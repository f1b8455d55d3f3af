"""A `HexGrid` with `centres`, from which its measures and its numbering follow."""

from collections.abc import Container
from math import dist

from vkit.base.tomlfile import Node, blaming
from vkit.vassal import components as c
from vkit.vassal.grids.fitting import fit_hexes
from vkit.vassal.grids.regular import HexGrid

KEYS = ("centres",)


def fit_grid(node: Node, grid: c.HexGrid) -> None:
    """Fill in the fields that the grid's table, and that of its numbering, leave out."""
    given = node["centres"]
    centres = {name: [n.integer(-100_000) for n in point.elements(2, 2)] for name, point in given.items()}
    with blaming(given):
        fit = fit_hexes(centres)
    numbering = next(iter(grid.find_all(c.HexGridNumbering)), None) or grid.add(c.HexGridNumbering())
    table = node.get("HexGridNumbering", {}).value
    stated: Container[str] = table[0] if isinstance(table, list) and table else table
    for owner, values, kept in ((grid, fit.grid, node), (numbering, fit.numbering, stated)):
        for name in (name for name in values if name not in kept):
            setattr(owner, name, values[name])
    geometry = HexGrid(grid, None)
    for name, point in centres.items():
        found = geometry.point_of(name.upper())
        if found is None or dist(found, point) > grid.dy / 4:
            where = f"puts {name} at {list(found)}" if found else f"has no hex {name}"
            raise given[name].error(f"with the other fields that are given, the grid {where}. Leave them out")
