"""The order of a record's tokens, and the function that writes them."""

import linecache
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
    """A function that lists a record's tokens. It does not check that text fields hold text."""
    scope: dict[str, Any] = {}
    terms = terms_of(cls, layout or usual_layout(cls), scope)
    return cast(Callable[[Any], list[str]], compiled(cls, f"[{', '.join(terms)}]", scope))


def compiled(cls: type, expression: str, scope: dict[str, Any]) -> Any:
    """The function of `it` that gives an expression's value. Tracebacks and debuggers can show its source."""
    source = f"def write(it):\n    return {expression}\n"
    file = f"<vkit writer of {cls.__qualname__} {hash(source):x}>"
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    exec(compile(source, file, "exec"), scope)
    return scope["write"]


def terms_of(cls: type, layout: Layout, scope: dict[str, Any]) -> list[str]:
    """Python source for each token of a record `it`. What the source refers to is put in `scope`.

    Most fields of most traits keep their default, whose token is worked out only here. A loop over the fields
    would cost several times the rest, so writers are compiled, as attrs compiles `__init__`:

        lambda it: [it.menu_text, usual_7 if it.key is default_key else write_7(it.key), it.description]

    Only the names of declared fields go into the source.
    """
    declared = fields_of(cls)
    scope |= {f"default_{name}": field.default for name, field in declared.items()}
    terms = []
    for slot in layout:
        if isinstance(slot, Slot):
            write, source, names = slot.write, "it", slot.made_of
        else:
            write, source, names = declared[slot].kind.encode, f"it.{slot}", (slot,)
        own = len(scope)
        scope[f"write_{own}"] = write
        if write is TEXT.encode:
            terms.append(source)
        elif names is None:
            terms.append(f"write_{own}(it)")
        else:
            scope[f"usual_{own}"] = write(cls() if isinstance(slot, Slot) else declared[slot].default)
            unchanged = " and ".join(f"it.{name} is default_{name}" for name in names) or "True"
            terms.append(f"usual_{own} if {unchanged} else write_{own}({source})")
    return terms
