"""The order of a record's tokens, and the function that writes them."""

from collections.abc import Callable
from typing import Any, cast

import attrs

from vkit.vassal.fields import fields_of, per_class
from vkit.vassal.kinds import TEXT


@attrs.frozen(eq=False)
class Slot:
    """A token that is not simply one field: it packs several, or holds a constant."""

    name: str
    read: Callable[[str], dict[str, Any]]
    write: Callable[[Any], str]
    made_of: tuple[str, ...] | None = None
    """The fields that `write` looks at, if it need not be called while they have their defaults."""


Layout = tuple[str | Slot, ...]


def constant(name: str, text: str) -> Slot:
    """A token that Vassal always writes the same."""
    return Slot(name, lambda _: {}, lambda _: text, made_of=())


def name_of(slot: str | Slot) -> str:
    return slot.name if isinstance(slot, Slot) else slot


@per_class
def usual_layout(cls: Any) -> Layout:
    """A class's `LAYOUT`, or else the declared fields of its type in order."""
    return cls.LAYOUT or tuple(name for name, field in fields_of(cls).items() if not field.state)


@per_class
def writer(cls: type, layout: Layout | None = None) -> Callable[[Any], list[str]]:
    """A function that lists a record's tokens. It does not check that text fields hold text.

    Most fields of most traits keep their default, whose token is worked out only here. A loop over the fields
    would cost several times the rest, so the function is compiled, as attrs compiles `__init__`:

        lambda it: [it.menu_text, usual1 if it.key is default_key else write1(it.key), it.description]

    Only the names of declared fields go into its source.
    """
    declared = fields_of(cls)
    scope: dict[str, Any] = {f"default_{name}": field.default for name, field in declared.items()}
    terms = []
    for at, slot in enumerate(layout or usual_layout(cls)):
        if isinstance(slot, Slot):
            write, source, names = slot.write, "it", slot.made_of
        else:
            write, source, names = declared[slot].kind.encode, f"it.{slot}", (slot,)
        scope[f"write{at}"] = write
        if write is TEXT.encode:
            terms.append(source)
        elif names is None:
            terms.append(f"write{at}(it)")
        else:
            scope[f"usual{at}"] = write(cls() if isinstance(slot, Slot) else declared[slot].default)
            unchanged = " and ".join(f"it.{name} is default_{name}" for name in names) or "True"
            terms.append(f"usual{at} if {unchanged} else write{at}({source})")
    return cast(Callable[[Any], list[str]], eval(f"lambda it: [{', '.join(terms)}]", scope))
