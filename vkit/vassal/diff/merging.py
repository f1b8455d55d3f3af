"""A three-way merge of modules, by meaning."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Iterator
from itertools import count

import attrs

from vkit.base.errors import InputError
from vkit.vassal import components as c
from vkit.vassal.archive import Content
from vkit.vassal.components.base import TEXT_INSIDE, by_attribute
from vkit.vassal.diff.matching import Branch, match, pair_off
from vkit.vassal.diff.meaning import as_read, fingerprints, plain, values_of
from vkit.vassal.diff.values import Merger
from vkit.vassal.gpid import PLACING, number_of
from vkit.vassal.module import Package, translations_in
from vkit.vassal.traits import PlaceMarker, Replace
from vkit.vassal.traits.piece import Piece
from vkit.vassal.xmlfile import Element


@attrs.frozen
class Merged:
    """The result of a merge. It holds both people's work, apart from their side of each conflict."""

    package: Package
    conflicts: tuple[str, ...]
    """Where both changed one thing in different ways, and what was kept, in words."""
    notes: tuple[str, ...]
    """What else the merge decided, such as a new id for a piece."""


def merge(base: Package, ours: Package, theirs: Package) -> Merged:
    """Bring together what two people did to copies of one module. None of the three is changed."""
    if not type(base) is type(ours) is type(theirs):
        raise InputError("a module and an extension cannot be merged")
    base, ours, theirs = map(as_read, (base, ours, theirs))
    theirs = Package.from_element(theirs.to_element(), theirs.files, theirs.build_file)
    tree = _Tree(base, ours, theirs)
    element = tree.element(tree.root)
    package = Package.from_element(element, _files(tree.merger, base, ours, theirs), ours.build_file)
    package.next_gpid = max(ours.next_gpid, theirs.next_gpid)
    package.update_metadata()
    return Merged(package, tuple(tree.merger.conflicts), tuple(tree.notes))


@attrs.define(eq=False)
class _Versions:
    """One component in each of the three modules that has it."""

    base: Branch | None
    ours: Branch | None
    theirs: Branch | None
    parent: _Versions | None = None
    stays: bool = False

    @property
    def latest(self) -> Branch:
        found = self.ours or self.theirs or self.base
        assert found is not None
        return found


class _Tree:
    def __init__(self, base: Package, ours: Package, theirs: Package) -> None:
        self.merger = Merger()
        self.notes: list[str] = []
        old, again, mine, yours = map(Branch, (base, base, ours, theirs))
        match(old, mine)
        match(again, yours)
        self._of: dict[Branch | None, _Versions] = {}
        for node, twin in zip(old.walk(), again.walk(), strict=True):
            self._of[twin] = self._note(node, node.partner, twin.partner)
        self.root = self._of[old]
        self._find_new(mine, yours)
        self._renumber(ours, theirs, yours)
        everything = list(dict.fromkeys(self._of.values()))
        for one in everything:
            self._place(one)
        self._break_circles(everything)
        self.root.stays = True
        for one in everything:
            if self._is_wanted(one):
                self._keep(one)

    def _note(self, base: Branch | None, ours: Branch | None, theirs: Branch | None) -> _Versions:
        versions = _Versions(base, ours, theirs)
        self._of |= {node: versions for node in (base, ours, theirs) if node}
        return versions

    def _find_new(self, mine: Branch, yours: Branch) -> None:
        """What both added in one place is one thing if it is equal, or if there can be only one of it."""
        for node in mine.walk():
            if node not in self._of:
                self._note(None, node, None)
        for parent in yours.walk():
            home = self._of[parent].ours
            for key in (_sameness, _only_one):
                added = [one for one in (home.children if home else ()) if not one.partner]
                free = [one for one in added if not self._of[one].theirs]
                unseen = [one for one in parent.children if one not in self._of]
                for own, other in pair_off(free, unseen, key):
                    self._note(None, own, other)
            for child in parent.children:
                if child not in self._of:
                    self._note(None, None, child)

    def _renumber(self, ours: Package, theirs: Package, yours: Branch) -> None:
        """Two editors each take the next free id. Ours keep theirs, and the others get new ones."""
        taken = _ids(ours.walk())
        used = (number_of(gpid) or 0 for gpid in taken | _ids(theirs.walk()))
        fresh = count(max(ours.next_gpid, theirs.next_gpid, max(used, default=0) + 1))
        for node in yours.walk():
            versions = self._of[node]
            own = _ids(one.component for one in (versions.base, versions.ours) if one)
            for owner in _numbered(node.component):
                if owner.gpid and owner.gpid in taken and owner.gpid not in own:
                    old, number = owner.gpid, next(fresh)
                    owner.gpid = "".join([*old.rpartition(":")[:2], str(number)])
                    theirs.next_gpid = number + 1
                    if isinstance(owner, c.PieceSlot) and owner.piece and owner.piece.basic:
                        owner.piece.basic.gpid = owner.gpid if owner.piece.basic.gpid else ""
                    self.notes.append(
                        f"{' > '.join(node.path)}: its id {old} was taken, so it is {owner.gpid}."
                    )

    def _place(self, one: _Versions) -> None:
        was, mine, yours = (
            self._of.get(node.parent) if node else None for node in (one.base, one.ours, one.theirs)
        )
        one.parent = (yours or mine or was) if mine in (was, None) else mine
        if was and mine and yours and len({was, mine, yours}) == 3:
            places = f"{' > '.join(mine.latest.path)} and theirs to {' > '.join(yours.latest.path)}"
            self.merger.conflict(one.latest.path[-1:], f"ours moved it to {places}. Ours is kept.")

    def _break_circles(self, everything: list[_Versions]) -> None:
        """Each may have moved one thing into the other's. Then their moves give way."""
        while circle := next(filter(None, map(_circle_above, everything)), None):
            for one in circle:
                if one.ours and one.parent is not self._of[one.ours.parent]:
                    one.parent = self._of[one.ours.parent]
                    self.merger.conflict(
                        one.latest.path, "theirs moved it into what ours moved into it. Ours is kept."
                    )
                    break
            else:
                raise InputError(f"both moved {circle[0].latest.path[-1]}, in ways that cannot be merged")

    def _is_wanted(self, one: _Versions) -> bool:
        """Whether it is new, in both, or changed by the one who did not remove it."""
        if one.base is None or (one.ours and one.theirs):
            return True
        left = one.ours or one.theirs
        return left is not None and (left.is_edited or left.is_moved)

    def _keep(self, one: _Versions) -> None:
        """Keep it, and what holds it. The outermost that had been removed comes back whole."""
        revived, above = None, one
        while not above.stays and above.parent:
            above.stays = True
            revived = above if above.base and not (above.ours and above.theirs) else revived
            above = above.parent
        if revived:
            self.merger.removed_and_changed(revived.latest.path, revived.ours is not None)
            for node in revived.latest.walk():
                self._of[node].stays |= (
                    self._of[node].parent is self._of[node.parent] and node.partner is not None
                )

    def element(self, one: _Versions) -> Element:
        """The XML of a component as merged, with all that is in it."""
        lists = [
            [self._of[child] for child in node.children if self._of[child].parent is one] if node else []
            for node in (one.base, one.ours, one.theirs)
        ]
        children = self.merger.order(one.latest.path, *lists)
        tag, texts = self._values(one)
        text = texts.pop(TEXT_INSIDE, "")
        return Element(tag, texts, text, [self.element(child) for child in children if child.stays])

    def _values(self, one: _Versions) -> tuple[str, dict[str, str]]:
        own, path = one.latest.component, one.latest.path
        tag, texts = _texts(own)
        if not (one.ours and one.theirs) or (one.base and not one.theirs.is_edited):
            return tag, texts
        base, other = one.base.component if one.base else None, one.theirs.component
        their_texts = _texts(other)[1]
        meanings = [_meanings(side) if side else {} for side in (base, own, other)]
        for attribute in sorted(meanings[1].keys() | meanings[2].keys()):
            declared = by_attribute(type(own)).get(attribute)
            name = declared.name if declared else attribute
            was, mine, yours = (side.get(attribute) for side in meanings)
            if (
                isinstance(mine, Piece)
                and isinstance(yours, Piece)
                and plain(was) != plain(yours) != plain(mine) != plain(was)
            ):
                texts[attribute] = self.merger.piece(
                    path, was if isinstance(was, Piece) else None, mine, yours
                ).encode()
            elif name == "vassal_version":  # whichever editor is newer notes itself, which is no conflict
                texts[attribute] = max(str(mine), str(yours), key=_version)
            elif self.merger.takes_theirs((*path, name), plain(was), plain(mine), plain(yours)):
                texts.pop(attribute, None)
                texts |= {attribute: their_texts[attribute]} if attribute in their_texts else {}
        return tag, texts


def _sameness(node: Branch) -> int:
    return hash((node.whole, node.gpid))


def _only_one(node: Branch) -> tuple[str, str] | None:
    """Others find a map or a prototype by its name, so two of one name are one."""
    named = bool(node.name) and not node.is_piece
    return (node.kind, node.name) if named or node.component.single else None


def _circle_above(one: _Versions | None) -> list[_Versions]:
    line: list[_Versions] = []
    while one and one not in line:
        line.append(one)
        one = one.parent
    return line[line.index(one) :] if one else []


def _numbered(component: c.Component) -> Iterator[c.PieceSlot | PlaceMarker | Replace]:
    """What has a piece id of its own."""
    if isinstance(component, c.PieceSlot):
        yield component
    if isinstance(piece := getattr(component, "piece", None), Piece):
        yield from (trait for trait in piece.traits if isinstance(trait, PLACING))


def _ids(components: Iterable[c.Component]) -> set[str]:
    return {owner.gpid for component in components for owner in _numbered(component)}


def _texts(component: c.Component) -> tuple[str, dict[str, str]]:
    """Its element's tag, and its attributes with its text."""
    alone = copy.copy(component)
    alone.children = []
    element = alone.to_element()
    return element.tag, {**element.attributes, TEXT_INSIDE: element.text}


def _meanings(component: c.Component) -> dict[str, object]:
    """What each attribute means, without those that the editor notes by itself."""
    values = values_of(component, defaults=True)
    declared = {a: values[f.name] for a, f in by_attribute(type(component)).items() if f.name in values}
    own_text = {TEXT_INSIDE: values["text"]} if isinstance(component, c.Custom) and "text" in values else {}
    return {**declared, **component.extra, **own_text}


def _version(text: str) -> list[int]:
    return [int(part) for part in text.replace("-", ".").split(".") if part.isascii() and part.isdigit()]


def _files(merger: Merger, base: Package, ours: Package, theirs: Package) -> dict[str, Content]:
    was, mine, yours = map(fingerprints, (base, ours, theirs))
    merged = {}
    for name in ours.files | theirs.files:
        old, own, other = (side.get(name) for side in (was, mine, yours))
        if own is None and other is None:  # the metadata, of which only the translations are not derived
            sides = (
                [(e.tag, e.attributes, e.text) for e in translations_in(p.files.get(name, b""))]
                for p in (base, ours, theirs)
            )
            source = theirs if merger.takes_theirs((name, "translations"), *sides) else ours
        elif old != other != own != old:
            source = ours if own else theirs
            if own and other:
                merger.conflict((name,), "both changed this file, in different ways. Ours is kept.")
            else:
                merger.removed_and_changed((name,), own is not None)
        else:
            source = theirs if own == old else ours
        if name in source.files:
            merged[name] = source.files[name]
    return merged
