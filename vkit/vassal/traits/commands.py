"""Traits that send, restrict or report commands."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from vkit.vassal.fields import FieldError, Role, field
from vkit.vassal.kinds import BOOLEAN, EXPRESSION, FILTER, INTEGER, TEXT, choice, each, list_of
from vkit.vassal.layout import constant
from vkit.vassal.traits import parts
from vkit.vassal.traits.base import GrownTrait, Trait, trait
from vkit.vassal.traits.parts import SENDS, Point, Target, command, description, menu_text
from vkit.vassal.values import Key, ctrl


@trait
class Trigger(Trait):
    """Sends commands to this piece when it gets a command and a condition holds."""

    ID = "macro"
    description: str = description()
    menu_text: str = menu_text("Trigger")
    key: Key | None = command(ctrl("T"), "The menu entry's command.")
    condition: str = field(FILTER, "", "What must hold for it to act.")
    watch: Sequence[Key] = field(parts.LISTENS_EACH, (), "Other commands that set it off.")
    actions: Sequence[Key] = field(parts.SENDS_EACH, (), "The commands that it sends, in order.")
    loop: bool = field(BOOLEAN, False, "Whether the actions repeat.")
    before_loop: Key | None = field(SENDS, None, "A command sent once before the loop.")
    after_loop: Key | None = field(SENDS, None, "A command sent once after the loop.")
    loop_type: Literal["counted", "while", "until"] = field(
        choice("counted", "while", "until"), "counted", "What ends the loop."
    )
    loop_while: str = field(FILTER, "", "The condition of a `while` loop.")
    loop_until: str = field(FILTER, "", "The condition of an `until` loop.")
    loop_count: str = field(EXPRESSION, "", "The rounds of a `counted` loop.")
    index: bool = field(BOOLEAN, False, "Whether a property counts the rounds.")
    index_property: str = field(TEXT, "", "That property's name.")
    index_start: str = field(EXPRESSION, "1", "Its first value.")
    index_step: str = field(EXPRESSION, "1", "What each round adds to it.")


@trait
class GlobalKeyCommand(Trait):
    """Sends a command to other pieces."""

    ID = "globalkey"
    menu_text: str = menu_text()
    key: Key | None = command(ctrl("G"))
    send: Key | None = field(SENDS, ctrl("K"), "The command that the pieces get.")
    condition: str = field(FILTER, "", "What the pieces must meet; `$name$` is this piece's property.")
    restrict_range: bool = field(BOOLEAN, False, "Whether the pieces must be within a range.")
    range: int = field(INTEGER, 1, "The range, if fixed.")
    suppress_reports: bool = field(BOOLEAN, True, "Whether the pieces' own reports are kept quiet.")
    fixed_range: bool = field(BOOLEAN, True, "Whether to use `range` rather than `range_property`.")
    range_property: str = field(TEXT, "", "The property that holds the range.")
    description: str = description()
    deck_count: str = field(EXPRESSION, "-1", "How many pieces of a deck it reaches; -1 for all.")
    target: Target = field(parts.TARGET, Target(), "A fast match for the pieces.")
    suppress_sounds: bool = field(BOOLEAN, False, "Whether the pieces' sounds are kept quiet.")
    parameters: Mapping[str, str] = field(parts.PARAMETERS, {}, "Dynamic properties to set on them first.")


@trait
class GlobalHotkey(Trait):
    """Presses a toolbar button, through its hotkey."""

    ID = "globalhotkey"
    menu_text: str = menu_text()
    key: Key | None = command(ctrl("H"))
    hotkey: Key | None = field(parts.SENDS_HOTKEY, None, "The hotkey that it fires.")
    description: str = description()


@trait
class RestrictCommands(Trait):
    """Blocks commands of the traits listed before it while a condition holds."""

    ID = "hideCmd"
    description: str = description()
    action: Literal["hide", "disable"] = field(
        choice(hide="Hide", disable="Disable"), "hide", "What happens to their menu entries."
    )
    condition: str = field(FILTER, "", "When they are blocked.")
    keys: Sequence[Key] = field(parts.WATCHES_EACH, (), "The commands.")


@trait
class Report(Trait):
    """Writes to the chat when the piece gets a command."""

    ID = "report"
    keys: Sequence[Key] = field(parts.LISTENS_EACH, (), "The commands to report.")
    message: str = field(EXPRESSION, "$location$: $newPieceName$ *", "The report.")
    cycle_back_keys: Sequence[Key] = field(parts.LISTENS_EACH, (), "Commands that step back in the cycle.")
    cycle_messages: Sequence[str] = field(list_of(EXPRESSION), (), "Reports to use in turn instead.")
    description: str = description()
    never_suppress: bool = field(BOOLEAN, False, "Whether it reports even when told to keep quiet.")
    cycle_index: int = field(INTEGER, -1, "Its place in the cycle.", state=True)


@trait
class PlaySound(Trait):
    """Plays a sound."""

    ID = "playSound"
    sound: str = field(EXPRESSION.refers(Role.SOUND), "", "The sound's file in the module.")
    menu_text: str = menu_text("Play Sound")
    key: Key | None = command(ctrl("P"))
    send_to_others: bool = field(BOOLEAN, False, "Whether the other players hear it.")
    description: str = description()
    never_suppress: bool = field(BOOLEAN, False, "Whether it plays even when told to keep quiet.")


@trait
class ActionButton(Trait):
    """Sends a command to this piece when part of it is clicked."""

    ID = "button"
    LAYOUT = (
        *("send", "x", "y", "width", "height", "description", "opens_menu", "whole_shape"),
        constant("version", "1"),
    )
    send: Key | None = field(SENDS, None, "The command.")
    x: int = field(INTEGER, 0, "The left edge of a rectangular button, from the piece's centre.")
    y: int = field(INTEGER, 0, "Its top edge.")
    width: int = field(INTEGER, 0, "Its width.")
    height: int = field(INTEGER, 0, "Its height.")
    description: str = description()
    opens_menu: bool = field(BOOLEAN, False, "Whether a click opens the right-click menu instead.")
    whole_shape: bool | None = field(
        parts.BOOLEAN_OR_AUTO,
        None,
        "Whether all of the piece is the button. By default, if it has no other shape.",
    )
    polygon: Sequence[Point] = field(list_of(parts.POINT, ";"), (), "Its corners, in place of the rectangle.")

    def _rectangle(self) -> tuple[Point, ...]:
        if self.width <= 0 or self.height <= 0:
            return ()
        right, bottom = self.x + self.width, self.y + self.height
        return (self.x, self.y), (right, self.y), (right, bottom), (self.x, bottom)

    def _tokens(self) -> list[str]:
        tokens = self._write(self.LAYOUT[:7])
        try:
            corners = each(parts.POINT.encode, self.polygon or self._rectangle())
            whole = BOOLEAN.encode(not corners if self.whole_shape is None else self.whole_shape)
        except ValueError as error:
            raise FieldError.inside(error, "polygon") from None
        return [*tokens, whole, "1", str(len(corners)), *(n for corner in corners for n in corner.split(","))]

    @classmethod
    def _values(cls, tokens: list[str]) -> dict[str, Any]:
        values = cls._read(cls.LAYOUT, tokens)
        rest, rectangle = values["extra"], cls(**values)._rectangle()
        whole = bool(values.get("whole_shape"))
        if len(tokens) < 9 or parts.whole_number(tokens[8]) < 1:
            corners, whole = rectangle, whole or not rectangle
        else:
            numbers = [parts.whole_number(token) for token in parts.read_counted(rest, 2)]
            corners = tuple(zip(numbers[::2], numbers[1::2], strict=False))
            values["extra"] = rest[1 + 2 * len(corners) :]
            if rectangle and not corners:  # the rectangle is left over from an older version, and unused
                values |= {"width": 0, "height": 0}
                rectangle = ()
        values["polygon"] = () if corners == rectangle else corners
        return values | {"whole_shape": None if whole == (not corners) else whole}


@trait
class MultiLocationCommand(GrownTrait):
    """Offers a command once for each matching region or zone."""

    ID = "locCommand"
    description: str = description()
    locations: Literal["regions", "zones"] = field(
        choice(regions="locRegions", zones="locZones"), "regions", "What is listed."
    )
    condition: str = field(FILTER, "", "What a location must meet; see `LocationOfCommand`.")
    menu_text: str = field(EXPRESSION, "Do Something At $LocationOfCommand$", "Each location's entry.")
    send: Key | None = field(SENDS, None, "The command that this piece then gets.")
    current_map_only: bool = field(BOOLEAN, True, "Whether only the piece's own map is searched.")
    sort_by: str = field(EXPRESSION, "", "What the entries are sorted by.", since="3.8")
    ascending: bool = field(BOOLEAN, True, "Whether the least comes first.", since="3.8")
    numeric: bool = field(BOOLEAN, False, "Whether numbers are sorted by their value.", since="3.8")


@trait
class Deselect(Trait):
    """Changes which pieces are selected."""

    ID = "deselect"
    menu_text: str = menu_text("Deselect")
    key: Key | None = command(Key.parse("K"), absent=ctrl("K"))
    description: str = description()
    unstack: bool = field(BOOLEAN, False, "Whether the piece also leaves its stack.")
    which: Literal["this", "all", "others"] = field(
        choice(this="D", all="A", others="S"), "this", "Which pieces are deselected."
    )
