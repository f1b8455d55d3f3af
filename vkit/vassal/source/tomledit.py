"""Changing a TOML file while its comments and layout stay.

tomlkit edits the values under one header. It would gather all tables of one name, but the order of components
is that of the file, so the tables themselves are handled here, as sections of text.
"""

import re
import textwrap
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import Any

import attrs
import tomlkit
import tomlkit.items

from vkit.base.tomlfile import Document, Key
from vkit.vassal.diff.matching import out_of_order
from vkit.vassal.source.tables import is_component
from vkit.vassal.source.tomlwriter import TomlTable, dumps, key_text, value_text

_HEADER = re.compile(r"""\[\[?((?:[^\]"']|"(?:\\.|[^"\\])*"|'[^']*')*)\]\]?""")
_COMMENT = r"""(?s)\"\"\".*?\"\"\"|'''.*?'''|"(?:\\.|[^"\\])*"|'[^']*'|(#[^\n]*)"""
_NEW = count(-1, -1)  # for the keys of tables that were not in the file


@attrs.define(eq=False)
class Section:
    """A table's header, with the blank lines and comments above it, and its values."""

    key: Key
    above: str
    header: str
    body: str

    def rename(self, key: Key, double: bool | None = None) -> None:
        brackets = 2 if (self.header.lstrip().startswith("[[") if double is None else double) else 1
        path = ".".join(key_text(part) for part in key if isinstance(part, str))
        self.key = key
        self.header = _HEADER.sub(lambda _: f"{'[' * brackets}{path}{']' * brackets}", self.header, count=1)


class TomlText:
    """Keys are those of the file as it was read, whatever has been added since. Remove things last."""

    def __init__(self, document: Document) -> None:
        self.data = document.data
        self.sections = _sections(document)

    def __str__(self) -> str:
        return "".join(section.above + section.header + section.body for section in self.sections)

    def set(self, table: Key, name: str, value: Any) -> None:
        """Give a table's key a value or, with None, take it out."""
        if self._is_implied(table):
            self._open(table)
        self.sections = [one for one in self.sections if not _within(one.key, (*table, name))]
        section = self._holder(table)
        rest = table[len(section.key) :]
        values = tomlkit.parse(section.body)
        holder = _descend(values, rest)
        dotted = isinstance(holder.get(name), dict) and not isinstance(
            holder[name], tomlkit.items.InlineTable
        )
        if value is None or dotted:
            holder.pop(name, None)
        if value is not None and (rest or name in holder):
            holder[name] = tomlkit.value(value_text(value))
        section.body = tomlkit.dumps(values)
        if isinstance(holder, tomlkit.items.InlineTable) and "\n" not in holder.as_string():
            section.body = section.body.replace(holder.as_string(), value_text(holder.unwrap()), 1)
        if value is not None and name not in holder:
            indent = section.header[: section.header.find("[")] if section.header else ""
            section.body += f"{indent}{key_text(name)} = {value_text(value)}\n"

    def replace(self, key: Key, value: Any) -> None:
        """Put another value in the place of an item of a list."""
        self._change(key[:-1], lambda items: items.__setitem__(key[-1], tomlkit.value(value_text(value))))

    def arrange(self, table: Key, name: str, plan: Sequence[int | Mapping[str, Any]]) -> None:
        """Make a list of tables hold these: each is the index of one that it holds, or a new one."""
        key = (*table, name)
        olds = [one for one in self.sections if _within(one.key, key)]
        if olds:
            at = self.sections.index(olds[0])
            news: list[Section] = []
            for item in plan:
                if isinstance(item, int):
                    news += [one for one in olds if one.key[len(key)] == item]
                else:
                    news += _written((*key, next(_NEW)), TomlTable(dict(item)), olds[0].header)
            self.sections = [one for one in self.sections if one not in olds]
            self.sections[at:at] = news
        elif name not in _descend(self.data, table):
            self.set(table, name, plan)
        else:
            self._change(key, lambda items: _rearrange(items, plan))

    def insert(self, parent: Key, name: str, table: TomlTable, after: Key | None) -> Key:
        """Add a component's table after another's, or else first. Gives its key."""
        key = (*parent, name, next(_NEW))
        names = _descend(self.data, parent).get(name) if all(map(_is_old, parent)) else None
        is_name = list(table.values) == ["name"] and not table.children
        last = after and after[:-1] == key[:-1] and not self._own(after) and after[-1]
        if (
            is_name
            and isinstance(names, list)
            and type(last) is int
            and last in (len(names) - 1, min(last, -1))
        ):
            self._change(key[:-1], lambda items: items.append(table.values["name"]))
            return key
        self.put(parent, name, _written(key, table), after)
        return key

    def put(self, parent: Key, name: str, sections: list[Section], after: Key | None) -> None:
        """Put a component's sections, which may come from elsewhere, after another's or else first."""
        self._open(parent)
        old = _descend(self.data, parent) if all(map(_is_old, parent)) else {}
        namesakes = _keys(parent, name, old.get(name, []))
        inline = [
            key for one, value in old.items() if is_component(one, value) for key in _keys(parent, one, value)
        ]
        for key in (*namesakes, *([after] if after else inline[:1])):
            self._open(key)
        family = [n for n, one in enumerate(self.sections) if _within(one.key, after or parent)]
        if not after:  # a piece's traits stay next to it
            first = next((n for n in family[1:] if str(self.sections[n].key[len(parent)])[0].isupper()), None)
            family = family if first is None else [first - 1]
        depth, key = len(sections[0].key), (*parent, name, sections[0].key[-1])
        for section in sections:
            section.rename((*key, *section.key[depth:]))
        self.sections[family[-1] + 1 : family[-1] + 1] = sections

    def take(self, key: Key) -> list[Section]:
        """Take a component's sections out, to be put elsewhere."""
        self._open(key)
        taken = [one for one in self.sections if _within(one.key, key)]
        self.sections = [one for one in self.sections if one not in taken]
        number = next(_NEW)
        for section in taken:
            section.key = (number, *section.key[len(key) :])
        return taken

    def remove(self, key: Key) -> None:
        """Take a table out. Of those in one list, remove the later ones first."""
        self.sections = [one for one in self.sections if not _within(one.key, key)]
        section = self._holder(key)
        values = tomlkit.parse(section.body)
        try:
            holder = _descend(values, key[len(section.key) : -1])
            del holder[key[-1]]
        except LookupError:
            return
        if holder == []:
            del _descend(values, key[len(section.key) : -2])[key[-2]]
        section.body = tomlkit.dumps(values)

    def _own(self, key: Key) -> Section | None:
        return next((one for one in self.sections if one.key == key), None)

    def _holder(self, key: Key) -> Section:
        return max((one for one in self.sections if _within(key, one.key)), key=lambda one: len(one.key))

    def _is_implied(self, key: Key) -> bool:
        """Whether a table exists only through the headers of those in it, as `A` does through `[A.B]`."""
        section = self._holder(key)
        try:
            _descend(tomlkit.parse(section.body), key[len(section.key) :])
        except LookupError:
            return True
        return False

    def _change(self, key: Key, change: Callable[[Any], None]) -> None:
        section = self._holder(key)
        values = tomlkit.parse(section.body)
        change(_descend(values, key[len(section.key) :]))
        section.body = tomlkit.dumps(values)

    def _open(self, key: Key) -> None:
        """Give a component a `[[header]]` of its own, so that other components can follow or go in it."""
        inside = [n for n, one in enumerate(self.sections) if _within(one.key, key)]
        if inside and self._own(key) is None and self._is_implied(key):
            self.sections[inside[0] : inside[0]] = _written(key, TomlTable({}))
        while inside_of := None if self._own(key) or self._is_implied(key) else self._holder(key):
            self._spread(inside_of, str(key[len(inside_of.key)]))
        if key and (section := self._own(key)):
            section.rename(key, double=True)

    def _spread(self, section: Section, first: str) -> None:
        """Give headers to a section's inline components, from this one on, so that their order stays."""
        values = tomlkit.parse(section.body)
        names = [name for name in values if is_component(name, values[name].unwrap())]
        spread: list[Section] = []
        for name in names[names.index(first) :]:
            value, remarks = values[name].unwrap(), _remarks(tomlkit.dumps(values), name)
            made = []
            for key, one in zip(
                _keys(section.key, name, value), value if isinstance(value, list) else [value], strict=True
            ):
                made += _written(key, TomlTable({}))
                table = {"name": one} if isinstance(one, str) else one
                made[-1].body = "".join(f"{key_text(k)} = {value_text(v)}\n" for k, v in table.items())
            if made:
                made[0].above += remarks
            spread += made
            del values[name]
        section.body = tomlkit.dumps(values)
        at = self.sections.index(section) + 1
        self.sections[at:at] = spread


def _remarks(body: str, name: str) -> str:
    """The comments that stand within an entry's lines, and would go with it."""
    values = tomlkit.parse(body)
    del values[name]
    kept = re.findall(_COMMENT, tomlkit.dumps(values))
    return "".join(f"{remark}\n" for remark in re.findall(_COMMENT, body) if remark and remark not in kept)


def _rearrange(items: Any, plan: Sequence[int | Mapping[str, Any]]) -> None:
    olds = list(items)
    kept = [item for item in plan if isinstance(item, int)]
    staying = set(kept) - out_of_order(kept)
    for index in reversed(range(len(olds))):
        if index not in staying:
            del items[index]
    for at, item in enumerate(plan):
        if not isinstance(item, int):
            items.insert(at, tomlkit.value(value_text(item)))
        elif item not in staying:
            items.insert(at, olds[item])


def _is_old(part: str | int) -> bool:
    return isinstance(part, str) or part >= 0


def _keys(parent: Key, name: str, value: Any) -> list[Key]:
    return [(*parent, name, n) for n in range(len(value))] if isinstance(value, list) else [(*parent, name)]


def _within(key: Key, outer: Key) -> bool:
    return key[: len(outer)] == outer


def _descend(value: Any, key: Key) -> Any:
    for part in key:
        value = value[part]
    return value


def _written(key: Key, table: TomlTable, like: str = "") -> list[Section]:
    """A new table as sections, indented like another's header."""
    sections = _sections(Document(dumps(TomlTable({}, [("new", table)]))))[1:]
    indent = like[: max(like.find("["), 0)]
    for section in sections:
        section.rename((*key, *section.key[2:]))
        section.header, section.body = (
            textwrap.indent(text, indent) for text in (section.header, section.body)
        )
    return sections


def _sections(document: Document) -> list[Section]:
    lines = [f"{line}\n" for line in document.text.removesuffix("\n").split("\n")]
    sections, start = [Section((), "", "", "")], 0
    for number, key in document.headers().items():
        end = number - 1
        while end > start and lines[end - 1].lstrip()[:1] in ("", "#"):
            end -= 1
        sections[-1].body = "".join(lines[start:end])
        sections.append(Section(key, "".join(lines[end : number - 1]), lines[number - 1], ""))
        start = number
    sections[-1].body = "".join(lines[start:])
    return sections
