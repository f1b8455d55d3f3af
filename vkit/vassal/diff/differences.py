"""What differs between two modules."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any, Literal

import attrs

from vkit.vassal import components as c
from vkit.vassal.diff import breaking
from vkit.vassal.diff.matching import Branch, match, match_traits, out_of_order, pair_off
from vkit.vassal.diff.meaning import as_read, fingerprints, plain, spelled, traits_of, values_of
from vkit.vassal.module import IMAGES, Package
from vkit.vassal.records import Record
from vkit.vassal.traits import Trait
from vkit.vassal.traits.piece import Piece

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
    breaks: str | None = attrs.field(default=None, eq=False)
    """What it does to games in progress, if it harms them."""

    def to_json(self) -> dict[str, Any]:
        """The difference as `vkit diff --json` gives it."""
        return attrs.asdict(self, filter=lambda field, value: field.name != "breaks" or value is not None)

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
    before, after = Branch(as_read(old)), Branch(as_read(new))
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


def _what(node: Branch) -> What:
    return "piece" if node.is_piece else "component"


def _is_news(node: Branch) -> bool:
    """Of what came or went with its parent, only the pieces are listed."""
    return node.partner is None and (
        node.is_piece or (node.parent is not None and node.parent.partner is not None)
    )


def _removed(tree: Branch) -> Iterator[Difference]:
    for node in filter(_is_news, tree.walk()):
        yield Difference("removed", _what(node), node.path, plain(node.component), None, breaking.loss(node))


def _added_or_changed(tree: Branch) -> Iterator[Difference]:
    for node in tree.walk():
        old = node.partner
        if old is None:
            if _is_news(node):
                yield Difference("added", _what(node), node.path, None, plain(node.component))
            continue
        if old.parent and node.parent and node.is_moved:
            places = " > ".join(old.parent.path), " > ".join(node.parent.path)
            yield Difference("moved", _what(node), node.path[-1:], *places, breaking.move(old, node))
        if old.kind != node.kind:
            yield Difference("changed", "field", (*node.path, "class"), old.kind, node.kind)
        for found in _fields(old.component, node.component, node.path) if node.is_edited else ():
            yield attrs.evolve(found, breaks=breaking.edit(old, found.path[-1], found.before))
        if strays := node.strays():
            position = {id(one): at for side in (old, node) for at, one in enumerate(side.children, 1)}
            for child in strays:
                was, now = position[id(child.partner)], position[id(child)]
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
    was = match_traits(olds, news)

    def place(traits: list[Trait], index: int) -> Path:
        return (*path, f"trait {index + 1} ({traits[index].NAME})")

    for index in sorted(set(range(len(olds))) - set(was.values())):
        yield Difference("removed", "trait", place(olds, index), plain(olds[index]))
    strays = out_of_order(list(was.values()))
    for index, trait in enumerate(news):
        if index not in was:
            yield Difference("added", "trait", place(news, index), None, plain(trait))
            continue
        if was[index] in strays:
            positions = f"position {was[index] + 1}", f"position {index + 1}"
            yield Difference("moved", "trait", place(news, index), *positions)
        if plain(olds[was[index]]) != plain(trait):
            yield from _fields(olds[was[index]], trait, place(news, index))


def _files(old: Package, new: Package) -> Iterator[Difference]:
    before, after = fingerprints(old), fingerprints(new)
    gone, come = before.keys() - after.keys(), after.keys() - before.keys()
    renamed = {now: was for was, now in pair_off(sorted(gone), sorted(come), (before | after).get)}
    explained = set(renamed.values())
    harm = breaking.images(old, new) if gone else {}
    for name in sorted(before | after):
        what: What = "image" if name.startswith(IMAGES) else "file"
        if name in renamed:
            yield Difference("moved", what, (name,), renamed[name], name, harm.get(renamed[name]))
        elif name in come:
            yield Difference("added", what, (name,), None, after[name][0])
        elif name in gone:
            if name not in explained:
                yield Difference("removed", what, (name,), before[name][0], None, harm.get(name))
        elif before[name] != after[name]:
            yield Difference("changed", what, (name,), before[name][0], after[name][0])
