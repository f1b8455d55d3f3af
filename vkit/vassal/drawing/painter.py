"""The maps of a table as scenes, for one viewer."""

from __future__ import annotations

from functools import reduce
from itertools import chain, filterfalse
from operator import attrgetter, iadd

from vkit.base.errors import InputError, excerpt, unknown
from vkit.scene import Scene, Sprite
from vkit.vassal import components as c
from vkit.vassal.drawing import marks
from vkit.vassal.drawing.boards import Ground
from vkit.vassal.drawing.images import Images
from vkit.vassal.drawing.omissions import Omissions
from vkit.vassal.drawing.piles import Drawn, Piles
from vkit.vassal.drawing.sight import Sight
from vkit.vassal.module import Module
from vkit.vassal.state import Catalogue, Table
from vkit.vassal.state.viewer import Viewer

_LEAST_SIDE = 200  # of a map whose size comes from its pieces


class Painter:
    """Draws the maps of a module's tables for a side or, with none, for an onlooker.

    What that viewer cannot see is absent from the scenes, unless `secrets` is set. `grid` and `names` add
    the lines of grids and the names of locations. After a step it draws only what has changed.
    """

    def __init__(
        self,
        module: Module | Catalogue,
        side: str | None = None,
        *,
        secrets: bool = False,
        grid: bool = False,
        names: bool = False,
    ) -> None:
        self._catalogue = module if isinstance(module, Catalogue) else Catalogue(module)
        self._viewer = Viewer(side, secrets)
        self._omissions = Omissions()
        self._images = Images(self._catalogue.module.files, self._omissions)
        self._sight = Sight(self._viewer, self._catalogue, self._images, self._omissions)
        self._grid, self._names = grid, names
        maps = self._catalogue.find_all(c.Map)
        self._maps = {map.name: map for map in maps if self._catalogue.maps[map.name] is map}
        declared = self._catalogue.scopes.values()
        self._counted = {name for first in declared for name, value in first.items() if value is None}
        """The globals that no command sets, such as the size of a deck."""
        self._easels: dict[str, _Easel] = {}

    @property
    def skipped(self) -> list[str]:
        """What could not be drawn so far, a sentence for each cause."""
        return self._omissions.sentences()

    def maps(self, table: Table | None = None) -> list[str]:
        """The maps that the viewer may open, in the module's order."""
        return [name for name, map in self._maps.items() if self._viewer.may_open(map)]

    def scene(self, table: Table, map: str) -> Scene:
        """One map. It is the same object for as long as the map looks the same."""
        if table.catalogue is None:
            raise InputError("only a table that was given its module's catalogue can be drawn")
        if map not in self._easels:
            if map not in self._maps:
                raise unknown("map", map, self._maps)
            component = self._maps[map]
            if not self._viewer.may_open(component):
                raise InputError(f"the map {excerpt(map)} is private: only its own side sees it")
            ground = Ground(component, self._images, self._omissions, grid=self._grid, names=self._names)
            piles = Piles(component, self._catalogue.layers.get(component), self._sight, self._viewer.secrets)
            self._easels[map] = _Easel(component, ground, piles, self._images, self._counted)
        return self._easels[map].scene(table)

    def scenes(self, table: Table) -> dict[str, Scene]:
        """Every map that the viewer may open."""
        return {map: self.scene(table, map) for map in self.maps()}


class _Easel:
    """One map, with what was last drawn on it."""

    def __init__(self, map: c.Map, ground: Ground, piles: Piles, images: Images, counted: set[str]) -> None:
        self._map, self._ground, self._piles, self._images = map, ground, piles, images
        self._shaders = [one for one in map.find_all(c.MapShader) if one.always_on or one.starts_on]
        self._table: Table | None = None
        self._touched: set[str | None] = set()
        self._states: dict[str, object] = {}
        self._drawn: dict[str, Drawn] = {}
        self._watched: dict[str, Drawn] = {}
        self._globals: dict[str, dict[str, str]] = {}
        self._counted = counted
        self._roster: object = None
        self._revision: object = None
        self._scene = Scene(0, 0, ())

    def scene(self, table: Table) -> Scene:
        name = self._map.name
        new_ground = self._ground.follow(table)
        if new_ground or self._roster != table.roster:
            self._roster, self._revision = dict(table.roster), None
            self._drawn.clear()
            self._watched.clear()
        stirred = self._stirred(table)
        for id, drawn in list(self._watched.items()):
            if not self._piles.holds(table, drawn, stirred):
                del self._drawn[id], self._watched[id]
                self._revision = None
        if self._revision != (revision := (table, table.revision(name))):
            self._revision = revision
            scene = self._composed(self._redrawn(table))
            self._scene = self._scene if scene == self._scene else scene
        return self._scene

    def _stirred(self, table: Table) -> set[str | None]:
        """The globals that may have changed since this was last asked. None stands for other pieces."""
        names: set[str | None] = {None, *self._counted}
        for scope in table.scopes.keys() | self._globals.keys():
            before, now = self._globals.get(scope, {}), table.scopes.get(scope, {})
            if before != now:
                names.update(name for name, _ in before.items() ^ now.items())
                self._globals[scope] = dict(now)
        return names

    def _redrawn(self, table: Table) -> list[Drawn]:
        """The piles, from the bottom up. A step touches few, but another table may differ anywhere."""
        if table is not self._table:
            self._table, self._touched = table, table.watch()
            self._touched.update(self._drawn)
        for id in self._touched:
            if id in self._drawn and self._states[id] != _state(table, id):
                del self._drawn[id]
                self._watched.pop(id, None)
        self._touched.clear()
        order = table.ids_on(self._map.name)
        for id in filterfalse(self._drawn.__contains__, order):
            drawn = self._drawn[id] = self._piles.draw(table, table.piles.get(id) or table.pieces[id])
            self._states[id] = _state(table, id)
            if drawn.watches:
                self._watched[id] = drawn
        return sorted(map(self._drawn.__getitem__, order), key=attrgetter("layer"))

    def _composed(self, piles: list[Drawn]) -> Scene:
        ground = self._ground
        pieces: list[Sprite] = reduce(iadd, map(attrgetter("sprites"), piles), [])
        width, height = ground.size
        if ground.grows:
            width = max(width, _LEAST_SIDE, *(one.x + one.picture.width for one in pieces))
            height = max(height, _LEAST_SIDE, *(one.y + one.picture.height for one in pieces))
        under, over = (self._shading(piles, over_pieces) for over_pieces in (False, True))
        return Scene(
            width,
            height,
            (ground.backdrop(width, height), *ground.under, *under, *pieces, *over, *ground.over),
        )

    def _shading(self, piles: list[Drawn], over_pieces: bool) -> list[Sprite]:
        sprites = []
        for shader in (one for one in self._shaders if one.over_pieces == over_pieces):
            shapes = (shape for drawn in piles for name, shape in drawn.shades if name == shader.name)
            areas = tuple(chain.from_iterable(shapes))
            if areas or shader.type == "background":
                tile = self._images.get(shader.image) if shader.pattern == "image" else None
                sprites.append(marks.shade(shader, tile, self._ground.boards, areas))
        return sprites


def _state(table: Table, id: str) -> object:
    """What a pile or a loose piece is drawn from."""
    if (pile := table.piles.get(id)) is None:
        return table.pieces.get(id)
    return [table.pieces[id] for id in pile.contents] or (pile.position, pile.type), pile.face_down
