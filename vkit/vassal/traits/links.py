"""Traits that tie pieces to each other."""

from collections.abc import Sequence
from typing import Literal

from vkit.vassal.fields import field
from vkit.vassal.kinds import BOOLEAN, EXPRESSION, FILTER, INTEGER, TEXT, choice, or_null
from vkit.vassal.traits.base import Trait, trait
from vkit.vassal.traits.parts import IDS, TARGET, Target, command, description, menu_text
from vkit.vassal.values import Key


@trait
class Attachment(Trait):
    """Links the piece to others, whose properties it can then read and set."""

    ID = "attach"
    name: str = field(TEXT, "", "The attachment's name, the same on both pieces.")
    description: str = description()
    menu_text: str = menu_text("Attach to pieces")
    key: Key | None = command(None, "The command that attaches.")
    clear_all_text: str = field(TEXT, "Clear all attachments", "The menu entry that detaches all.")
    clear_all_key: Key | None = command(None, "The command that detaches all.")
    condition: str = field(FILTER, "", "What the pieces must meet; `$name$` is this piece's property.")
    restrict_range: bool = field(BOOLEAN, False, "Whether the pieces must be within a range.")
    range: int = field(INTEGER, 1, "The range, if fixed.")
    fixed_range: bool = field(BOOLEAN, True, "Whether to use `range` rather than `range_property`.")
    range_property: str = field(TEXT, "", "The property that holds the range.")
    deck_count: str = field(EXPRESSION, "-1", "How many pieces of a deck it reaches; -1 for all.")
    target: Target = field(TARGET, Target(), "A fast match for the pieces.")
    clear_matching_text: str = field(TEXT, "Clear matching attachments", "The menu entry that detaches some.")
    clear_matching_key: Key | None = command(None, "The command that detaches some.")
    clear_condition: str = field(FILTER, "", "What those must meet.")
    on_attach: Literal["nothing", "follow-back", "attach-all"] = field(
        choice("nothing", follow_back="follow", attach_all="attachAll"),
        "nothing",
        "Whether the other piece attaches back, or to all that this one is attached to.",
    )
    on_detach: Literal["nothing", "remove"] = field(
        choice("nothing", "remove"), "nothing", "Whether the other piece's link back is removed."
    )
    before_attach: Literal["clear", "nothing"] = field(
        choice("clear", "nothing"), "clear", "Whether old links are cleared first."
    )
    allow_self: bool = field(BOOLEAN, False, "Whether it can attach to itself.")
    automatic: bool = field(BOOLEAN, True, "Whether it attaches to all of the same name, with no command.")
    attached: Sequence[str] = field(IDS, (), "The ids of the attached pieces.", state=True)


@trait
class Mat(Trait):
    """Carries the cargo pieces that stand on it."""

    ID = "mat"
    name: str = field(TEXT, "Mat", "The mat's name.")
    description: str = description()
    cargo: Sequence[str] = field(IDS, (), "The ids of the pieces on it.", state=True)


@trait
class MatCargo(Trait):
    """Lets the piece ride on a mat."""

    ID = "matPiece"
    description: str = description()
    turn_with_mat: bool = field(BOOLEAN, True, "Whether it keeps its facing relative to the mat.")
    reach_x: int = field(INTEGER, 0, "How far across it looks for a mat.")
    reach_y: int = field(INTEGER, 0, "How far up and down it looks for a mat.")
    find_key: Key | None = command(None, "The command that looks for a mat.")
    detach_key: Key | None = command(None, "The command that takes it off its mat.")
    mat: str = field(or_null(TEXT, "noMat"), "", "The id of the mat that it is on.", state=True)
