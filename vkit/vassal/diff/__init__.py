"""Compares two modules by meaning."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import zip_longest
from typing import Any, Literal

import attrs

from vkit.vassal import components as c
from vkit.vassal.diff.matching import Node, match, out_of_order, pair_off
from vkit.vassal.diff.meaning import as_read, fingerprints, plain, spelled, traits_of, values_of
from vkit.vassal.module import IMAGES, Package
from vkit.vassal.records import Record
from vkit.vassal.traits import Trait
from vkit.vassal.traits.piece import Piece

__all__ = ["Difference", "diff", "outline"]

Path = tuple[str, ...]
What = Literal["component", "piece", "trait", "field", "image", "file"]
_SHOWN = 200  # characters of a value in a line of text


@attrs.frozen
class Difference:
    """One thing that is not the same."""

    change: Literal["added", "removed", "moved", "changed"]
    """What became of it."""
    what: What
    """`component`, `piece`, `trait`, `field`, `image` or `file`."""
    path: Path
    """The components, and then the trait and the field, that lead to it; or a file's name."""
    before: Any = None
    """Its old value, a file's old size, or the place that it moved from."""
    after: Any = None
    """Its new value, size or place."""

    def to_json(self) -> dict[str, Any]:
        """The difference as `vkit diff --json` gives it."""
        return attrs.asdict(self)

    def __str__(self) -> str:
        line = f"{self.change:8}{_joined(self.path)}"
        if self.what in ("image", "file") and self.change != "moved":
            sizes = (f"{size:,}" for size in (self.before, self.after) if size is not None)
            alike = ", with other content" if self.before == self.after else ""
            return f"{line}: {' -> '.join(dict.fromkeys(sizes))} bytes{alike}"
        if self.change == "moved":
            return f"{line}: from {_joined([self.before])} to {_joined([self.after])}"
        if self.change == "changed":
            return f"{line}: {_contrast(spelled(self.before), spelled(self.after))}"
        settings = _settings(self.after or self.before) if self.what == "trait" else ""
        return f"{line}: {_cut(settings)}" if settings else line


def diff(old: Package, new: Package) -> list[Difference]:
    """What differs, leaving out spelling and the sizes and counters that Vassal's editor notes by itself."""
    before, after = Node(as_read(old)), Node(as_read(new))
    match(before, after)
    return [*_removed(before), *_added_or_changed(after), *_files(old, new)]


def outline(package: Package) -> Iterator[str]:
    """A module as lines of text, one for each component, setting, trait and file, for line-by-line tools."""
    for route in as_read(package).routes():
        # Git heads each hunk with the last line that is not indented.
        yield " in ".join(
            _joined([step.label]) for step in route[:-3:-1] if step is route[-1] or step is not route[0]
        )
        for name, value in values_of(route[-1], defaults=False).items():
            if isinstance(value, Piece):
                yield from (f"  - {one.NAME} {_settings(plain(one))}".rstrip() for one in traits_of(value))
            elif name != "name":
                yield f"  {name} = {spelled(value)}"
    for name, (size, crc) in fingerprints(package).items():
        yield f"file {spelled(name)}: {size} bytes, CRC {crc:08x}"


def _joined(path: Sequence[str]) -> str:
    return " > ".join(path).replace("\n", "\\n")


def _settings(trait: dict[str, Any]) -> str:
    return ", ".join(f"{name} = {spelled(value)}" for name, value in trait.items() if name != "trait")


def _cut(text: str) -> str:
    return text if len(text) <= _SHOWN else f"{text[:_SHOWN]}..."


def _contrast(old: str, new: str) -> str:
    """Two values. Long ones are shown from a little before where they part."""
    parting = next((at for at, (a, b) in enumerate(zip_longest(old, new)) if a != b), 0)
    start = parting - 30 if max(len(old), len(new)) > _SHOWN else 0
    return " -> ".join(_cut(f"...{text[start:]}" if start > 0 else text) for text in (old, new))


def _what(node: Node) -> What:
    return "piece" if node.is_piece else "component"


def _is_news(node: Node) -> bool:
    """Of what came or went with its parent, only the pieces are listed."""
    return node.partner is None and (
        node.is_piece or (node.parent is not None and node.parent.partner is not None)
    )


def _removed(tree: Node) -> Iterator[Difference]:
    return (Difference("removed", _what(n), n.path, plain(n.component)) for n in tree.walk() if _is_news(n))


def _added_or_changed(tree: Node) -> Iterator[Difference]:
    for node in tree.walk():
        old = node.partner
        if old is None:
            if _is_news(node):
                yield Difference("added", _what(node), node.path, None, plain(node.component))
            continue
        if old.parent and node.parent and old.parent.partner is not node.parent:
            places = (" > ".join(parent.path) for parent in (old.parent, node.parent))
            yield Difference("moved", _what(node), node.path[-1:], *places)
        if old.kind != node.kind:
            yield Difference("changed", "field", (*node.path, "class"), old.kind, node.kind)
        if (old.own, old.name, old.gpid) != (node.own, node.name, node.gpid):
            yield from _fields(old.component, node.component, node.path)
        positions = {id(child): index for index, child in enumerate(old.children, 1)}
        kept = [
            (positions[id(n.partner)], at, n)
            for at, n in enumerate(node.children, 1)
            if id(n.partner) in positions
        ]
        strays = out_of_order([was for was, _, _ in kept])
        for was, now, child in kept:
            if was in strays:
                yield Difference("moved", _what(child), child.path, f"position {was}", f"position {now}")


def _fields(old: c.Component | Record, new: c.Component | Record, path: Path) -> Iterator[Difference]:
    before, after = values_of(old, defaults=True), values_of(new, defaults=True)
    for name in before | after:
        inside = path if name == "piece" else (*path, name)
        yield from _values(before.get(name), after.get(name), inside)


def _values(old: Any, new: Any, path: Path) -> Iterator[Difference]:
    if isinstance(old, Piece) and isinstance(new, Piece):
        yield from _traits(traits_of(old), traits_of(new), path)
    elif isinstance(old, Record) and isinstance(new, Record):
        yield from _fields(old, new, path)
    elif isinstance(old, dict) and isinstance(new, dict):
        for name in old | new:
            yield from _values(old.get(name), new.get(name), (*path, name))
    elif (
        isinstance(old, list)
        and isinstance(new, list)
        and len(old) == len(new)
        and old
        and isinstance(old[0], Record)
    ):
        for number, pair in enumerate(zip(old, new, strict=True), 1):
            yield from _values(*pair, (*path, f"item {number}"))
    elif plain(old) != plain(new):
        yield Difference("changed", "field", path, plain(old), plain(new))


def _traits(olds: list[Trait], news: list[Trait], path: Path) -> Iterator[Difference]:
    traits = [*olds, *news]  # so that one number names a trait of either piece
    data = [plain(trait) for trait in traits]
    gone, come = dict.fromkeys(range(len(olds))), dict.fromkeys(range(len(olds), len(traits)))
    was: dict[int, int] = {}
    same_length = len(olds) == len(news)
    keys: tuple[Callable[[int], Hashable], ...] = (
        lambda index: (index % len(olds), spelled(data[index])) if same_length else None,
        lambda index: spelled(data[index]),
        *(_same(data, name) for name in ("name", "description", "key", "menu_text")),
        lambda index: traits[index].NAME,
    )
    for key in keys:
        for old, new in pair_off(gone, come, key):
            was[new] = old
            del gone[old], come[new]

    def place(index: int) -> Path:
        return (*path, f"trait {index + 1 - (len(olds) if index >= len(olds) else 0)} ({traits[index].NAME})")

    yield from (Difference("removed", "trait", place(index), data[index]) for index in gone)
    strays = out_of_order([was[index] for index in sorted(was)])
    for index in range(len(olds), len(traits)):
        if index in come:
            yield Difference("added", "trait", place(index), None, data[index])
            continue
        if was[index] in strays:
            yield Difference(
                "moved",
                "trait",
                place(index),
                f"position {was[index] + 1}",
                f"position {index - len(olds) + 1}",
            )
        if data[was[index]] != data[index]:
            yield from _fields(traits[was[index]], traits[index], place(index))


def _same(data: list[dict[str, Any]], name: str) -> Callable[[int], Hashable]:
    """The key under which traits of one kind match if they agree in one field."""
    return lambda index: (data[index]["trait"], data[index][name]) if name in data[index] else None


def _files(old: Package, new: Package) -> Iterator[Difference]:
    before, after = fingerprints(old), fingerprints(new)
    gone, come = (
        {name: mark for name, mark in a.items() if name not in b}
        for a, b in ((before, after), (after, before))
    )
    renamed = {now: was for was, now in pair_off(gone, come, (gone | come).get)}
    explained = set(renamed.values())
    for name in sorted(before | after):
        what: What = "image" if name.startswith(IMAGES) else "file"
        if name in renamed:
            yield Difference("moved", what, (name,), renamed[name], name)
        elif name in come:
            yield Difference("added", what, (name,), None, come[name][0])
        elif name in gone:
            if name not in explained:
                yield Difference("removed", what, (name,), gone[name][0])
        elif before[name] != after[name]:
            yield Difference("changed", what, (name,), before[name][0], after[name][0])
