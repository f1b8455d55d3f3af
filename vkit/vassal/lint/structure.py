"""Checks that pieces, dice, maps and boards have the parts that they need, and each only once."""

from __future__ import annotations

from collections.abc import Iterator

from vkit.base.errors import excerpt
from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.components.grids import Grid
from vkit.vassal.gpid import Holder
from vkit.vassal.lint.findings import Sighting
from vkit.vassal.lint.names import has_outside_boards, map_of, repeated
from vkit.vassal.lint.survey import Survey


def incomplete_pieces(survey: Survey) -> Iterator[Sighting]:
    for holder, place in survey.every(c.Component):
        if not isinstance(holder, Holder):
            continue
        if holder.piece is None and not (holder.stored and holder.stored.text.strip()):
            on_show = any(isinstance(step, c.Palette) for step in place.route)
            message, fix = "a slot or a prototype holds no piece", "Give it traits, or remove it."
            yield Sighting("bad-piece", "no piece", message, fix, place, harmless=on_show)
    for trait, place in survey.traits:
        if isinstance(trait, t.BasicPiece) and not place.inside[-1].startswith("trait 1 "):
            message = "a basic piece comes after another trait, so Vassal leaves it out"
            fix = "Give the piece one basic piece, as its first trait."
            yield Sighting("bad-piece", "late basic piece", message, fix, place)
        elif isinstance(trait, t.PlaySound) and not trait.sound:
            message, fix = "a trait has no sound to play", "Name a file in sounds/, or remove the trait."
            yield Sighting("missing-file", "", message, fix, place)


def faces_without_images(survey: Survey) -> Iterator[Sighting]:
    for face, place in survey.every(c.DieFace):
        if face.stored and not face.image and "icon" not in face.stored.attributes:
            message = "a die's face lacks the attribute for its image, so Vassal fails when it comes up"
            yield Sighting("bad-value", "face without icon", message, 'Give it an image, or "".', place)


def boards_of_maps(survey: Survey) -> Iterator[Sighting]:
    if survey.module is None or has_outside_boards(survey):
        return
    boards = [(board, map_of(place), place) for board, place in survey.every(c.Board)]
    homes = {home for _, home, _ in boards}
    for one, place in () if None in homes else survey.every(c.Map):  # an extension's board has no home
        if one not in homes and not getattr(one, "same_boards_as", "") and not _has_custom_board(one):
            message = f"the map {excerpt(one.name)} has no board"
            fix = "Add a Board, with an image or with a width and a height."
            yield Sighting("missing-board", one.name, message, fix, place)
    for (_, name), places in repeated(((home, board.name), place) for board, home, place in boards if home):
        message = f"{len(places)} boards of one map are named {excerpt(name)}; only the first can be used"
        for place in places:
            yield Sighting("duplicate-board", name, message, "Give each board a name of its own.", place)


def _has_custom_board(one: c.Map) -> bool:
    return any(picker.find_all(c.Custom) for picker in one.find_all(c.BoardPicker))


def grids_of_boards(survey: Survey) -> Iterator[Sighting]:
    for holder, places in repeated((place.route[-2], place) for _, place in survey.every(Grid)):
        message = f"{holder.label} has {len(places)} grids; only the last is used"
        fix = "Remove the others, or give each to a Zone of a ZonedGrid."
        for place in places:
            yield Sighting("duplicate-grid", holder.label, message, fix, place)
