"""Kinds of field and structured values that several traits share."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

import attrs

from vkit.vassal import codec, kinds
from vkit.vassal.fields import FieldError, Kind, Role, field
from vkit.vassal.kinds import BOOLEAN, EXPRESSION, INTEGER, KEY, TEXT, choice, each, expect, list_of
from vkit.vassal.layout import Slot
from vkit.vassal.records import Part, kind_of, part
from vkit.vassal.values import Key

Point = tuple[int, int]


def _decode_key(text: str) -> Key | None:
    """Before key strokes had modifiers, a trait stored a letter, which meant Ctrl and that letter."""
    return Key.stroke(ord(text[0]), 130) if text and "," not in text else KEY.decode(text)


def _keys(item: Kind[Key | None]) -> Kind[tuple[Key | None, ...]]:
    def decode(text: str) -> tuple[Key | None, ...]:
        tokens = codec.decode(text, ",") if text.find(",") > 0 else text
        return tuple(filter(None, map(KEY.decode if tokens is not text else _decode_key, tokens)))

    def encode(keys: Sequence[Key | None]) -> str:
        return codec.encode([token for token in each(item.encode, keys) if token], ",")

    return attrs.evolve(list_of(item), decode=decode, encode=encode)


_KEY = attrs.evolve(KEY, decode=_decode_key)
SENDS = _KEY.refers(Role.SENDS)
LISTENS = _KEY.refers(Role.LISTENS)
WATCHES = _KEY.refers(Role.WATCHES)
SENDS_HOTKEY = _KEY.refers(Role.SENDS_HOTKEY)
SENDS_EACH = _keys(SENDS)
LISTENS_EACH = _keys(LISTENS)
WATCHES_EACH = _keys(WATCHES)

MAP = EXPRESSION.refers(Role.MAP)
BOARD = EXPRESSION.refers(Role.BOARD)
ZONE = EXPRESSION.refers(Role.ZONE)
DECK = EXPRESSION.refers(Role.DECK)
SIDES = list_of(TEXT.refers(Role.SIDE))
PLAYER = kinds.or_null(TEXT.refers(Role.PLAYER))


def menu_text(default: str = "", doc: str = "Its entry in the right-click menu; none if empty.") -> Any:
    return field(TEXT, default, doc)


def command(default: Key | None = None, doc: str = "The command that sets it off.", **more: Any) -> Any:
    return field(LISTENS, default, doc, **more)


def description() -> Any:
    return field(TEXT, "", "A note shown in the editor.")


def _point_from_data(data: Any) -> Point:
    numbers = each(INTEGER.from_data, data)
    if len(numbers) != 2:
        raise ValueError("a point is two whole numbers, [x, y]")
    return numbers[0], numbers[1]


POINT: Kind[Point] = Kind(
    "point",
    lambda text: _point_from_data([INTEGER.decode(number) for number in text.split(",")]),
    lambda point: "{},{}".format(*_point_from_data(point)),
    list,
    _point_from_data,
)


def table_of(
    item: Kind[str], decode: Callable[[str], Any], encode: Callable[[Any], str]
) -> Kind[Mapping[str, str]]:
    """Names with a value each."""

    def from_data(data: Any) -> dict[str, str]:
        table = {}
        for name, value in expect(data, dict, "a table of names and values").items():
            try:
                table[name] = item.from_data(value)
            except ValueError as error:
                raise FieldError.inside(error, name) from None
        return table

    def to_data(table: Mapping[str, str]) -> dict[str, str]:
        return {name: str(value) for name, value in table.items()}

    return Kind(f"table of {item.name}", decode, encode, to_data, from_data, item=item)


def pairs(item: Kind[str], between: str) -> Kind[Mapping[str, str]]:
    """A table that is stored as `name`, `between` and `value`, with commas between the pairs."""

    def decode(text: str) -> dict[str, str]:
        rows = [[*codec.decode(pair, between), ""] for pair in kinds.TEXTS.decode(text)]
        return {row[0]: item.decode(row[1]) for row in rows}

    def encode(table: Mapping[str, str]) -> str:
        entries = expect(table, dict, "a table of names and values").items()
        rows = [[TEXT.encode(name), item.encode(value)] for name, value in entries]
        return codec.encode([codec.encode(row, between) for row in rows], ",")

    return table_of(item, decode, encode)


PARAMETERS = pairs(EXPRESSION, ":")

Where = Literal[
    "current-stack", "current-map", "current-zone", "current-location", "current-mat", "attachment",
    "map", "zone", "location", "xy", "deck",
]  # fmt: skip
_WHERE = {
    "current-stack": "CURSTACK",
    "current-map": "CURMAP",
    "current-zone": "CURZONE",
    "current-location": "CURLOC",
    "current-mat": "CURMAT",
    "attachment": "CURATTACH",
    "map": "MAP",
    "zone": "ZONE",
    "location": "LOCATION",
    "xy": "XY",
    "deck": "DECK",
}
_COMPARE = {
    "==": "EQUALS",
    "!=": "NOT_EQUALS",
    ">": "GREATER",
    ">=": "GREATER_EQUALS",
    "<": "LESS",
    "<=": "LESS_EQUALS",
    "=~": "MATCH",
    "!~": "NOT_MATCH",
}


@part
class Target(Part):
    """A fast match: narrows down the pieces that a command goes to, before its condition is tried."""

    DELIMITER = "|"
    owner: Literal["piece", "map", "module", "deck"] = field(
        choice(piece="COUNTER", map="MAP", module="MODULE", deck="DECK"), "piece", "What sends the command."
    )
    by_location: bool = field(BOOLEAN, False, "Whether to match by `where`.")
    where: Where = field(choice(**_WHERE), "map", "Where the pieces must be.")
    map: str = field(MAP, "", "The map, for `map`, `zone`, `location` and `xy`.")
    board: str = field(BOARD, "", "The board, for `xy`.")
    zone: str = field(ZONE, "", "The zone, for `zone`.")
    location: str = field(EXPRESSION, "", "The location's name, for `location`.")
    x: str = field(EXPRESSION, "0", "Across, for `xy`.")
    y: str = field(EXPRESSION, "0", "Down, for `xy`.")
    deck: str = field(DECK, "", "The deck, for `deck`.")
    by_property: bool = field(BOOLEAN, False, "Whether to match by `property`.")
    property: str = field(EXPRESSION, "", "The property to compare.")
    value: str = field(EXPRESSION, "", "What to compare it with.")
    compare: Literal["==", "!=", ">", ">=", "<", "<=", "=~", "!~"] = field(
        choice(**_COMPARE), "==", "How to compare."
    )
    attachment: str = field(EXPRESSION, "", "The attachment's name, for `attachment`.")
    attachment_id: str = field(EXPRESSION, "", "An attached piece's basic name or number, for `attachment`.")


TARGET = kind_of(Target)

_ACTION = choice(set="P", add="I", prompt="R", select="E")
_WHEN_ABSENT = {"set": "new value", "add": "1", "prompt": "Enter new value", "select": "Select new value"}


def _read_action(text: str) -> dict[str, Any]:
    code, *rest = codec.decode(text, ",")
    action = _ACTION.decode(code[0] if code and code[0] in "IRE" else "P")
    options = kinds.TEXTS.decode(rest[1]) if action == "select" and len(rest) > 1 else ()
    value = EXPRESSION.decode(rest[0] if rest else _WHEN_ABSENT[action])
    return {"action": action, "value": value, "options": options}


def _write_action(change: "Change") -> str:
    names = ("action", "value", "options") if change.action == "select" else ("action", "value")
    if change.options and change.action != "select":
        raise ValueError('options are only stored when the action is "select"')
    return codec.encode(change._write(names), ",")


@part
class Change(Part):
    """A command that changes a property."""

    DELIMITER = ":"
    LAYOUT = ("menu_text", "key", Slot("change", _read_action, _write_action))
    menu_text: str = menu_text()
    key: Key | None = command()
    action: Literal["set", "add", "prompt", "select"] = field(
        _ACTION, "set", "Set the value, add to it, ask the player for it, or have them select it."
    )
    value: str = field(EXPRESSION, "", "The new value, the amount to add, or the question to ask.")
    options: Sequence[str] = field(list_of(EXPRESSION), (), "What the player selects from.")


CHANGES = list_of(kind_of(Change))


def _read_access(text: str) -> dict[str, Any]:
    if text.startswith("sides:"):
        return {"access": "sides", "sides": tuple(codec.decode(text[6:], ":")) if text[6:] else ()}
    return {"access": "side" if text == "side:" else "player"}


def _write_access(owner: Any) -> str:
    if owner.sides and owner.access != "sides":
        raise ValueError('sides are only stored when access is "sides"')
    return f"{WHO.encode(owner.access)}:{codec.encode(each(TEXT.encode, owner.sides), ':')}"


WHO = choice("player", "side", "sides")
ACCESS = Slot("who", _read_access, _write_access)
"""The token for the fields `access` and `sides`."""


def whole_number(token: str) -> int:
    """A token's value, or 0 if it is not a whole number."""
    try:
        return INTEGER.decode(token)
    except ValueError:
        return 0


def read_counted(tokens: Sequence[str], width: int = 1) -> list[str]:
    """The items after a token that counts them, each of `width` tokens."""
    return list(tokens[1 : 1 + max(whole_number(tokens[0]), 0) * width]) if tokens else []


BOOLEAN_OR_AUTO: Kind[Any] = attrs.evolve(
    BOOLEAN, encode=lambda value: BOOLEAN.encode(value or False), to_data=lambda value: value
)
IDS: Kind[tuple[str, ...]] = attrs.evolve(
    kinds.TEXTS,
    decode=lambda text: tuple(read_counted(codec.decode(text, ";"))),
    encode=lambda ids: codec.encode([str(len(ids)), *each(TEXT.encode, ids)], ";"),
)
