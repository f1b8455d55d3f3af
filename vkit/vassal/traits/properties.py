"""Traits that hold, work out or change properties."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from vkit.vassal import codec
from vkit.vassal.fields import field
from vkit.vassal.kinds import BEANSHELL, BOOLEAN, EXPRESSION, FILTER, INTEGER, TEXT, choice
from vkit.vassal.layout import Slot
from vkit.vassal.traits.base import Trait, join_state, trait
from vkit.vassal.traits.parts import CHANGES, TARGET, Change, Target, description, pairs


@trait
class Marker(Trait):
    """Properties with fixed values."""

    ID = "mark"
    DELIMITER = ","
    LAYOUT = ("properties",)  # the type holds the names, the state the values
    properties: Mapping[str, str] = field(pairs(TEXT, "="), {}, "Each property's name and value.")

    def _tokens(self) -> list[str]:
        return [*self.properties] or [""]

    def _names(self, count: int) -> list[str]:
        return [f"name_{number + 1}" for number in range(count)]

    @classmethod
    def _values(cls, tokens: list[str]) -> dict[str, Any]:
        return {"properties": dict.fromkeys(tokens, "") if tokens != [""] else {}}

    def _state(self) -> str:
        return join_state([*self.properties.values()], ("properties",), ",")

    def read_state(self, text: str) -> dict[str, Any]:
        names = codec.decode(self._encode(), ",") if self.as_written else list(self.properties)
        values = codec.decode(text, ",")
        values += [""] * (len(names) - len(values))
        first = dict(reversed(list(zip(names, values, strict=False))))  # of a repeated name, the first counts
        return {"properties": {name: first[name] for name in self.properties}}


_LIMITS = ("numeric", "minimum", "maximum", "wrap")


def _read_limits(text: str) -> dict[str, Any]:
    return _Changeable._read(_LIMITS, codec.decode(text, ",")[:4])


LIMITS = Slot("limits", _read_limits, lambda owner: ",".join(owner._write(_LIMITS)), made_of=_LIMITS)


@trait
class _Changeable(Trait):
    name: str = field(TEXT, "", "The property's name.")
    numeric: bool = field(BOOLEAN, False, "Whether it holds a whole number, kept within the limits.")
    minimum: int = field(INTEGER, 0, "The least value, if numeric.")
    maximum: int = field(INTEGER, 100, "The greatest value, if numeric.")
    wrap: bool = field(BOOLEAN, False, "Whether going past one limit comes round to the other.")
    changes: Sequence[Change] = field(CHANGES, (), "The commands that change it.")
    description: str = description()


@trait
class DynamicProperty(_Changeable):
    """A property of this piece that commands change."""

    ID = "PROP"
    LAYOUT = ("name", LIMITS, "changes", "description")
    value: str = field(EXPRESSION, "", "Its value.", state=True)


@trait
class SetGlobalProperty(_Changeable):
    """Commands that change a property of a zone, a map or the module."""

    ID = "setprop"
    LAYOUT = ("name", LIMITS, "changes", "description", "scope", "scope_name")
    scope: Literal["nearest", "zone", "map"] = field(
        choice(nearest="Current Zone/Current Map/Module", zone="Named Zone", map="Named Map"),
        "nearest",
        "Where to look for it: from the piece's own zone outwards, or from a named zone or map.",
    )
    scope_name: str = field(EXPRESSION, "", "The zone's or map's name.")


@trait
class SetPieceProperty(_Changeable):
    """Commands that change a dynamic property of other pieces."""

    ID = "setpieceprop"
    LAYOUT = (
        *("name", LIMITS, "changes", "description", "target", "condition", "restrict_range", "range"),
        *("fixed_range", "range_property", "deck_count", "override_limits"),
    )
    target: Target = field(TARGET, Target(), "A fast match for the pieces.")
    condition: str = field(FILTER, "", "What the pieces must meet; `$name$` is this piece's property.")
    restrict_range: bool = field(BOOLEAN, False, "Whether the pieces must be within a range.")
    range: int = field(INTEGER, 1, "The range, if fixed.")
    fixed_range: bool = field(BOOLEAN, True, "Whether to use `range` rather than `range_property`.")
    range_property: str = field(TEXT, "", "The property that holds the range. Vassal 3.7 forgets it.")
    deck_count: str = field(EXPRESSION, "-1", "How many pieces of a deck it reaches; -1 for all.")
    override_limits: bool = field(BOOLEAN, False, "Whether these limits replace the property's own.")


@trait
class CalculatedProperty(Trait):
    """A property that is worked out whenever it is read."""

    ID = "calcProp"
    name: str = field(TEXT, "", "The property's name.")
    expression: str = field(BEANSHELL, "", "Its value.")
    description: str = description()


@trait
class TranslatableMessage(Trait):
    """A property whose text a translation of the module can replace."""

    ID = "locmsg"
    name: str = field(TEXT, "", "The property's name.")
    description: str = description()
    message: str = field(EXPRESSION, "", "Its text.")
