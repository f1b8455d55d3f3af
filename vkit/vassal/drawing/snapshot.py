"""A game at one moment, which gives its pictures."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Self

from vkit.base.errors import InputError, excerpt, unknown
from vkit.base.files import StrPath
from vkit.scene import Box, Picture
from vkit.vassal import components as c
from vkit.vassal.drawing.omissions import Omissions
from vkit.vassal.drawing.painter import Painter
from vkit.vassal.drawing.shapes import bounds, grown
from vkit.vassal.logs.files import read_log
from vkit.vassal.module import Module
from vkit.vassal.state import Builder, Catalogue, Table, new_game

_MARGIN = 200  # pixels round the locations that name a part
_NOTEBOOK_SIDE = 1600
_LARGEST_SCALE = 100


class Snapshot:
    """A table as a side sees it or, with no side, as an onlooker does. A notebook shows its first map."""

    def __init__(self, table: Table, side: str | None = None, *, secrets: bool = False) -> None:
        if table.catalogue is None:
            raise InputError("only a table that was given its module's catalogue can be drawn")
        self.table = table
        self.skipped: list[str] = []
        """What its pictures so far have left out, a sentence for each cause."""
        self._catalogue, self._secrets = table.catalogue, secrets
        sides = [one.name for one in self._catalogue.find_all(c.Side)]
        sides += [player.side for player in table.roster.values() if player.side]
        self._side = side and _chosen("side", side, sides)

    @classmethod
    def of(
        cls,
        module: Module | Catalogue,
        game: StrPath | None = None,
        *,
        setup: str | None = None,
        board: str | None = None,
        step: int | None = None,
        side: str | None = None,
        secrets: bool = False,
    ) -> Self:
        """A new game, one of the module's set-ups, a save, or a log after a step: by default its last.

        Where a new game asks its players for a board, it gets `board` or else the first.
        """
        catalogue = module if isinstance(module, Catalogue) else Catalogue(module)
        if game is None and step is not None:
            raise InputError("a step needs a log")
        if board is not None and (game, setup) != (None, None):
            raise InputError("a set-up or a saved game has chosen its boards already")
        if game is None:
            snapshot = cls(_new_table(catalogue, setup, board), side, secrets=secrets)
            snapshot.skipped += _start_up_commands(catalogue)
            return snapshot
        if setup is not None:
            raise InputError("give a set-up or a saved game, not both")
        log = read_log(game)
        steps = list(log.steps)
        if step is not None and not 0 <= step <= len(steps):
            raise InputError(f"there is no step {step}: it has the steps 0 to {len(steps)}", game)
        table = Builder(catalogue, Table(log.opening, catalogue)).start()
        return cls(table.play(steps[:step]), side, secrets=secrets)

    @property
    def maps(self) -> list[str]:
        """The maps that the viewer may open."""
        return Painter(self._catalogue, self._side, secrets=self._secrets).maps()

    def picture(
        self,
        map: str | None = None,
        *,
        part: tuple[int, int, int, int] | Sequence[str] | None = None,
        scale: float = 1,
        grid: bool = False,
        names: bool = False,
    ) -> Picture:
        """A map, by default the first. `part` is x, y, width and height, or the locations to show."""
        if not 0 < scale <= _LARGEST_SCALE:
            raise InputError(f"the scale must be above 0 and at most {_LARGEST_SCALE}, not {scale}")
        if map is None and not self.maps:
            alone = "" if self._catalogue.module.name else "; an extension is drawn with its module"
            raise InputError(f"the module has no map that this viewer may open{alone}")
        every = [one.name for one in self._catalogue.find_all(c.Map)]
        map = self.maps[0] if map is None else _chosen("map", map, every)
        painter = Painter(self._catalogue, self._side, secrets=self._secrets, grid=grid, names=names)
        scene = painter.scene(self.table, map)
        self.skipped += [sentence for sentence in painter.skipped if sentence not in self.skipped]
        if part is None:
            return scene.flatten(scale=scale)
        x, y, width, height = self._box(map, part)
        left, top = max(x, 0), max(y, 0)
        right, bottom = min(x + width, scene.width), min(y + height, scene.height)
        if right <= left or bottom <= top:
            raise InputError(f"that part is not on the map, which is {scene.width} by {scene.height} pixels")
        return scene.flatten(Box(left, top, right - left, bottom - top), scale)

    def _box(self, map: str, part: Sequence[int] | Sequence[str]) -> Box:
        if len(part) == 4 and len(numbers := [one for one in part if isinstance(one, int)]) == 4:
            return Box(*numbers)
        surface, points = self.table.surface(map), []
        for location in [part] if isinstance(part, str) else part:
            if (point := surface.point_of(str(location)) if surface else None) is None:
                raise InputError(f"the map {excerpt(map)} has no location {excerpt(str(location))}")
            points.append(point)
        return grown(bounds([points]), _MARGIN)

    def _repr_png_(self) -> bytes:
        whole = self.picture()
        return self.picture(scale=min(1, _NOTEBOOK_SIDE / max(whole.width, whole.height))).png()


def _start_up_commands(catalogue: Catalogue) -> list[str]:
    """Only Vassal runs key commands. One that merely presses a property's button is not worth a word."""
    omissions, buttons = Omissions(), {one.hotkey for one in catalogue.find_all(c.ChangePropertyButton)}
    for one in catalogue.find_all(c.StartupKeyCommand):
        if one.key if one.sends == "key" else one.global_hotkey not in (None, *buttons):
            omissions.add("What the commands that start a game may change (a save has it)", one.name)
    return omissions.sentences()


def _new_table(catalogue: Catalogue, setup: str | None, wanted: str | None) -> Table:
    if setup is not None:
        setups = [one.name for one in catalogue.find_all(c.PredefinedSetup) if not one.is_menu]
        return new_game(catalogue, setup and _chosen("set-up", setup, setups))
    builder = Builder(catalogue)
    choices = {map.name: list(catalogue.geometry(map.name).boards) for map in catalogue.find_all(c.Map)}
    wanted = wanted and _chosen("board", wanted, [name for names in choices.values() for name in names])
    for map, names in choices.items():
        if wanted in names or (names and map not in builder.table.boards):
            builder.use_boards(map, [wanted if wanted in names else names[0]])
    return builder.start()


def _chosen(what: str, word: str, choices: Sequence[str]) -> str:
    """The choice that a word names, in whatever case it was typed."""
    like = [choice for choice in choices if choice.strip().casefold() == word.strip().casefold()]
    if not like:
        raise unknown(what, word, choices)
    return word if word in like else like[0]
