"""What all components share: a tree of children, and exact reading and writing of their XML."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any, ClassVar, NamedTuple, Self, TypeVar, dataclass_transform

import attrs

from vkit.base.errors import InputError
from vkit.vassal.fields import UNSET, Field, FieldError, Kind, field, fields_of, per_class
from vkit.vassal.kinds import BOOLEAN
from vkit.vassal.traits.piece import Piece
from vkit.vassal.xmlfile import FORBIDDEN, Element, check_text

C = TypeVar("C", bound="Component")

TEXT_INSIDE = "#text"
"""Stands for an attribute's name when the value is the text inside the element."""

CLASSES: dict[str, type[Component]] = {}
"""The standard components, by the name of their XML element."""


_FLAG = attrs.evolve(
    BOOLEAN, decode=lambda text: text.lower() == "true" or (text.lower() != "false" and BOOLEAN.decode(text))
)
"""In an attribute, Java reads `True` as true."""


class Fault(NamedTuple):
    """Stored text that is not a value of its field's kind. It is written back as it was."""

    field: Field
    text: str
    message: str


@dataclass_transform(kw_only_default=True, eq_default=False, field_specifiers=(attrs.field,))
def component(tag: str = "", inside: str = "", *, single: bool = False) -> Callable[[type[C]], type[C]]:
    """Declare a component. A tag that starts with a dot is in the package `VASSAL.build`."""

    def declare(plain: type[C]) -> type[C]:
        cls = attrs.define(
            plain, kw_only=True, eq=False, repr=False, match_args=False, on_setattr=attrs.setters.NO_OP
        )
        if inside:
            cls.parents = tuple(inside.split())
        if tag:
            cls.tag = f"VASSAL.build{tag}" if tag.startswith(".") else tag
            cls.single = single
            CLASSES[cls.tag] = cls
        return cls

    return declare


@component()
class Component:
    """A node of the tree that Vassal's editor shows.

    A new component gets the children that the editor would give it, unless `children` has one of that class.
    """

    tag: ClassVar[str] = ""
    """The name of the XML element, which is that of a Java class."""
    parents: ClassVar[tuple[str, ...]] = ()
    """The names of the classes that can hold it."""
    single: ClassVar[bool] = False
    """Whether its parent has just one."""
    since: ClassVar[str] = ""
    """The version of Vassal that added it, if that is after 3.7."""

    # Most components are slots, with neither. Empty ones would only give the garbage collector work.
    _children: list[Component] | None = attrs.field(default=None, alias="children")
    _extra: dict[str, str] | None = attrs.field(default=None, alias="extra")
    stored: Element | None = attrs.field(default=None, init=False)
    """The element that it was read from, without its children. None for a new component."""
    _supplied: bool = attrs.field(default=False, init=False)

    def __attrs_post_init__(self) -> None:
        given, self.children = self.children, self._usual_children()
        for child in self.children:
            child._supplied = True
        for child in given:
            self.add(child)

    def _usual_children(self) -> list[Component]:
        return []

    @property
    def children(self) -> list[Component]:
        """The components inside it, in the editor's order."""
        if self._children is None:
            self._children = []
        return self._children

    @children.setter
    def children(self, children: list[Component]) -> None:
        self._children = children

    @property
    def extra(self) -> dict[str, str]:
        """XML attributes that no field declares."""
        if self._extra is None:
            self._extra = {}
        return self._extra

    @extra.setter
    def extra(self, extra: dict[str, str]) -> None:
        self._extra = extra

    def __repr__(self) -> str:
        return f"<{self.label}>"

    @property
    def element_name(self) -> str:
        """The name of its XML element, as it was read."""
        return self.stored.tag if self.stored else self.tag

    @property
    def configure_name(self) -> str:
        """The name that the editor shows, or nothing."""
        return str(getattr(self, "name", ""))

    @property
    def label(self) -> str:
        """How messages name it: `Map "Europe"`."""
        kind = type(self).__name__ if self.tag else self.element_name
        return f'{kind} "{self.configure_name}"' if self.configure_name else kind

    def add(self, child: C) -> C:
        """Add a component and return it.

        It goes where it belongs: a board added to a map goes into the map's board picker. It replaces a
        child of its class that came by default.
        """
        if not isinstance(child, Component):
            raise TypeError(f"{self.label} holds components, not {type(child).__name__}")
        if _simply_appended(type(self), type(child)):
            self.children.append(child)
            return child
        home = self._home_for(type(child))
        if home is None:
            wanted = " or ".join(dict.fromkeys(_holders(type(child)))) or "no other component"
            raise TypeError(f"{child.label} cannot go in {self.label}; it goes in {wanted}")
        if not _simply_appended(type(home), type(child)):
            for index, old in enumerate(home.children):
                if type(old) is type(child) and (old._supplied or child.single):
                    child.children[:0] = [kept for kept in old.children if not kept._supplied]
                    home.children[index] = child
                    return child
        home.children.append(child)
        return child

    def _home_for(self, kind: type[Component]) -> Component | None:
        if can_hold(type(self), kind):
            return self
        homes = (child._home_for(kind) for child in self.children if child.single)
        return next((home for home in homes if home is not None), None)

    def remove(self, component: Component) -> None:
        """Take out a component, however deep it is."""
        self.route_to(component)[-2].children.remove(component)

    def walk(self) -> Iterator[Component]:
        """This component and all inside it, in the editor's order."""
        waiting: list[Component] = [self]
        while waiting:
            component = waiting.pop()
            yield component
            waiting += reversed(component._children or ())

    def routes(self) -> Iterator[tuple[Component, ...]]:
        """Like `walk`, with each component at the end of the line of those that hold it."""
        waiting: list[tuple[Component, ...]] = [(self,)]
        while waiting:
            route = waiting.pop()
            yield route
            waiting += [(*route, child) for child in reversed(route[-1].children)]

    def route_to(self, component: Component) -> tuple[Component, ...]:
        """The components from this one down to another."""
        for route in self.routes():
            if route[-1] is component and component is not self:
                return route
        raise LookupError(f"{component.label} is not in {self.label}")

    def find_all(self, kind: type[C]) -> list[C]:
        """Every component of a class inside this one."""
        return [found for found in self.walk() if isinstance(found, kind) and found is not self]

    def find(self, kind: type[C], name: str | None = None) -> C:
        """The nearest component of a class, with the name if one is given. Raises LookupError."""
        level = self.children
        while level:
            for found in level:
                if isinstance(found, kind) and name in (None, found.configure_name):
                    return found
            level = [child for found in level for child in found.children]
        raise LookupError(f"{self.label} has no {kind.__name__}" + (f' "{name}"' if name else ""))

    @classmethod
    def _read(cls, element: Element) -> Self:
        self = cls.__new__(cls)
        declared = by_attribute(cls)
        for attribute, one in declared.items():
            setattr(self, one.name, _decode(one, _stored_text(element, attribute)))
        self._extra = {key: text for key, text in element.attributes.items() if key not in declared} or None
        self._children = [from_element(child) for child in element.children] or None
        self.stored = Element(element.tag, element.attributes, element.text)
        self._supplied = False
        return self

    def faults(self) -> Iterator[Fault]:
        """The stored values that could not be read and have not been replaced since."""
        for attribute, one in by_attribute(type(self)).items() if self.stored else ():
            text = _stored_text(self.stored, attribute)
            value = getattr(self, one.name)
            if text is not None and value in (one.absent, one.kind.fallback):
                try:
                    one.kind.decode(text)
                except ValueError as error:
                    yield Fault(one, text, str(error))

    def to_element(self) -> Element:
        """The XML. What has not changed since it was read is written exactly as it was."""
        tag, attributes, text, _ = self._parts()
        try:
            for attribute, value in (*attributes.items(), (TEXT_INSIDE, text)):
                if FORBIDDEN.search(value):
                    self._refuse_character(attribute, value)
            return Element(tag, attributes, text, [child.to_element() for child in self.children])
        except InputError as error:
            raise InputError(f"{self.label} > {error.cause}") from None

    def _refuse_character(self, attribute: str, text: str) -> None:
        declared = by_attribute(type(self)).get(attribute)
        try:
            if declared and isinstance(value := getattr(self, declared.name), Piece):
                value.check_xml()
            check_text(text)
        except ValueError as error:
            raise InputError(
                str(FieldError.inside(error, declared.name if declared else attribute))
            ) from None

    def _parts(self) -> tuple[str, dict[str, str], str, Sequence[Component]]:
        """Its element's tag, attributes and text, and its children. No character is checked."""
        stored = self.stored
        texts = {}
        for attribute, one, usual in _attributes(type(self)):
            value = getattr(self, one.name)
            try:
                text = usual if value is one.default else one.kind.encode(value)
            except (TypeError, ValueError) as error:
                raise InputError(f"{self.label} > {FieldError.inside(error, one.name)}") from None
            if stored is None:
                if text or one.absent:  # Vassal tells an attribute that is absent from one that is empty
                    texts[attribute] = text
                continue
            old = _stored_text(stored, attribute)
            if old != text and _decode(one, old) != value:
                old = text
            if old is not None:
                texts[attribute] = old
        if self._extra:
            texts = dict(sorted((self._extra | texts).items()))
        text = texts.pop(TEXT_INSIDE, stored.text if stored else "")
        return stored.tag if stored else self.tag, texts, text, self._children or ()


def xml(kind: Kind[Any], attribute: str, default: Any, doc: str, absent: Any = UNSET) -> Any:
    """Declare a field that an XML attribute holds. `absent` is what Vassal takes without it."""
    return field(_FLAG if kind is BOOLEAN else kind, default, doc, attribute=attribute, absent=absent)


@component()
class Custom(Component):
    """An element that vkit does not know, such as a module's own Java class. Its attributes are `extra`."""

    class_name: str
    """The Java class, which is the name of the element."""
    text: str = ""
    """The text inside the element."""

    @property
    def element_name(self) -> str:
        """The name of its XML element."""
        return self.class_name

    @property
    def configure_name(self) -> str:
        """The name in one of its usual attributes, or nothing."""
        return next((self.extra[key] for key in ("name", "mapName", "entryName") if key in self.extra), "")

    @classmethod
    def _read(cls, element: Element) -> Self:
        self = super()._read(element)
        self.class_name, self.text = element.tag, element.text
        return self

    def _parts(self) -> tuple[str, dict[str, str], str, list[Component]]:
        return self.class_name, dict(sorted(self.extra.items())), self.text, self.children


def from_element(element: Element) -> Component:
    """The component that an element holds, with nothing added or lost."""
    return CLASSES.get(element.tag, Custom)._read(element)


@per_class
def by_attribute(cls: type[Component]) -> dict[str, Field]:
    """A class's fields, by their XML attribute."""
    return {one.attribute: one for one in fields_of(cls).values()}


@per_class
def _attributes(cls: type[Component]) -> list[tuple[str, Field, str]]:
    """A class's attributes in the order that Vassal writes them, each with its field and usual text."""
    return [(name, one, one.kind.encode(one.default)) for name, one in sorted(by_attribute(cls).items())]


@per_class
def can_hold(parent: type[Component], child: type[Component]) -> bool:
    """Whether Vassal's editor would put the one directly in the other."""
    names = {ancestor.__name__ for ancestor in parent.__mro__}
    if names & {"Custom", "ExtensionElement"} or issubclass(child, Custom):
        return True
    return not names.isdisjoint(child.parents)


@per_class
def _simply_appended(parent: type[Component], child: type[Component]) -> bool:
    """Whether the one holds any number of the other, and none by default."""
    usual = {type(one) for one in parent._usual_children(parent.__new__(parent))}
    return can_hold(parent, child) and not child.single and child not in usual


def _holders(child: type[Component]) -> Iterator[str]:
    """The classes to which a person adds a component: a board to a map, and not to its board picker."""
    fitting = [cls for cls in dict.fromkeys(CLASSES.values()) if can_hold(cls, child)]
    for cls in fitting:
        if cls.__base__ not in fitting and cls.__name__ != "ExtensionElement":
            yield from _holders(cls) if cls.single else [cls.__name__]


def _stored_text(element: Element | None, attribute: str) -> str | None:
    if element is None:
        return None
    return element.text if attribute == TEXT_INSIDE else element.attributes.get(attribute)


def _decode(one: Field, text: str | None) -> Any:
    if text is not None:
        try:
            return one.kind.decode(text)
        except ValueError:
            if one.kind.fallback is not UNSET:
                return one.kind.fallback
    return dict(one.absent) if isinstance(one.absent, dict) else one.absent
