"""The edits to a source folder's TOML files that bring its components nearer to a module's."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from vkit.base.tomlfile import Document, Key, Node
from vkit.vassal import components as c
from vkit.vassal.diff.matching import Branch, match_traits
from vkit.vassal.diff.meaning import plain, values_of
from vkit.vassal.fields import fields_of, to_data
from vkit.vassal.kinds import command_numbers
from vkit.vassal.source import tables
from vkit.vassal.source.numbering import usual_numbers
from vkit.vassal.source.origins import Origin
from vkit.vassal.source.tomledit import TomlText
from vkit.vassal.source.tomlwriter import TomlTable
from vkit.vassal.traits.base import trait_to_data
from vkit.vassal.traits.piece import Piece


class TreeEdits:
    """One round of edits, of one kind. `folder` is the folder's tree, matched with the module's."""

    def __init__(self, folder: Branch, origins: Mapping[Branch, Origin]) -> None:
        self._root = folder
        self._origins = origins
        self.texts: dict[Document, TomlText] = {}
        self.unused: list[Path] = []
        """The files of components that have gone."""

    def _text(self, node: Node) -> TomlText:
        document = node.documents[0]
        return self.texts.get(document) or self.texts.setdefault(document, TomlText(document))

    def _table(self, node: Branch) -> Node | None:
        origin = self._origins[node]
        return origin.place if origin.entry and isinstance(origin.place, Node) else None

    def scenarios(self) -> list[Node]:
        """The tables of the set-ups that are made from rows."""
        setups = (node for node in self._root.walk() if isinstance(node.component, c.PredefinedSetup))
        return [table for node in setups if (table := self._table(node)) and "csv" in table]

    def renamed_maps(self) -> dict[str, str]:
        pairs = ((one.name, one.partner.name) for one in _maps(self._root) if one.partner)
        return {old: new for old, new in pairs if old != new}

    def _keep_scenarios_on_their_maps(self) -> None:
        """A scenario is on the map that it names, or else on the first, which may become another."""
        maps, renamed = _maps(self._root), self.renamed_maps()
        displaced = maps and maps[0].partner and maps[0].partner not in _maps(self._root.partner)[:1]
        for table in self.scenarios():
            name = table.get("map", maps[0].name if maps else "").text()
            if name in renamed if "map" in table else displaced:
                self._text(table).set(table.key, "map", renamed.get(name, name))

    def change_values(self) -> None:
        self._keep_scenarios_on_their_maps()
        for node in self._root.walk():
            if not (node.partner and node.is_edited):
                continue
            table, entry, new = self._table(node), self._origins[node].entry, node.partner.component
            if table is None or entry is None:
                if not self._origins[node].pieces and node.parent and (host := self._host(node.parent)):
                    self._text(host).insert(host.key, type(new).__name__, TomlTable(_plain_values(new)), None)
            elif isinstance(entry.value, str):
                values = _plain_values(new)
                self._text(entry).replace(
                    entry.key, new.configure_name if list(values) == ["name"] else values
                )
            else:
                with command_numbers(usual_numbers(new)):
                    self._change(node, new, table)

    def _change(self, node: Branch, new: c.Component, table: Node) -> None:
        text, old = self._text(table), node.component
        was, now = values_of(old, defaults=True), values_of(new, defaults=True)
        exact = tables.table_of(new)
        for name, declared in fields_of(type(new)).items():
            if isinstance(was.get(name), Piece) and isinstance(now.get(name), Piece):
                self._change_piece(table, was[name], now[name])
            elif plain(was.get(name)) != plain(now.get(name)):
                if isinstance(now[name], Piece):
                    text.set(table.key, "traits", now[name].to_data()["traits"])
                else:
                    text.set(table.key, name, declared.kind.to_data(getattr(new, name)))
        if old.extra != new.extra:
            text.set(table.key, "xml", exact.get("xml"))
        if isinstance(new, c.Custom) and was.get("text") != now.get("text"):
            text.set(table.key, "xml_text", exact.get("xml_text"))

    def _change_piece(self, table: Node, old: Piece, new: Piece) -> None:
        text, unlisted = self._text(table), tables.traits_left_out(old, table.value)
        was = match_traits(old.traits, new.traits)
        plan: list[int | dict[str, Any]] = []
        for index, trait in enumerate(new.traits):
            before = old.traits[was[index]] if index in was else None
            if before is not None and was[index] >= unlisted:
                plan.append(was[index] - unlisted)
                shown, data, written = plain(before), trait_to_data(trait), trait_to_data(before)
                for name in data | written if shown != plain(trait) else ():
                    if shown.get(name) != plain(trait).get(name) or (
                        name == "as_written" and name in table["traits"].value[was[index] - unlisted]
                    ):
                        text.set((*table.key, "traits", was[index] - unlisted), name, data.get(name))
            elif plain(before) != plain(trait):
                plan.append(_without_spelling(trait_to_data(trait)))
        if plan != list(range(len(old.traits) - unlisted)):
            text.arrange(table.key, "traits", plan)

    def add(self) -> None:
        for parent in self._root.walk():
            keys: dict[Branch, Key] = {}
            for child, before in _with_previous(parent.partner):
                if child.partner is None and (spot := self._spot(parent, before, keys)):
                    host, after, into = spot
                    table = _table_of(child, exact=tables.CLASS in host.value)
                    table.values = into | table.values
                    keys[child] = self._text(host).insert(
                        host.key, type(child.component).__name__, table, after
                    )

    def move(self) -> None:
        """Only one thing moves in a round, or several that had the same parent and keep one."""
        for parent in self._root.walk():
            strays = parent.partner.strays() if parent.partner else []
            keys: dict[Branch, Key] = {}
            for child, before in _with_previous(parent.partner):
                entry = self._origins[child.partner].entry if child.partner else None
                if (
                    entry
                    and (child.is_moved or child in strays)
                    and (spot := self._spot(parent, before, keys))
                ):
                    host, after, into = spot
                    sections = self._text(entry).take(entry.key)
                    self._text(host).put(host.key, type(child.component).__name__, sections, after)
                    keys[child] = sections[0].key
                    if into or tables.INTO in (entry.value if isinstance(entry.value, dict) else ()):
                        self._text(host).set(keys[child], tables.INTO, into.get(tables.INTO))
            if keys:
                return

    def remove(self) -> None:
        """What is still in the module has moved out first, unless it cannot: then its holder stays too."""
        gone = [
            node for node in self._root.walk() if node.parent and node.parent.partner and not node.partner
        ]
        for node in reversed(gone):
            entry = self._origins[node].entry
            if entry and not any(inner.partner for inner in node.walk()):
                self._text(entry).remove(entry.key)
                inside = (table for inner in node.walk() if (table := self._table(inner)))
                self.unused += {Path(str(table.documents[0].file)) for table in inside if not table.key}

    def _host(self, node: Branch) -> Node | None:
        """The table that holds a component's children. One that came by default shares its parent's."""
        if table := self._table(node):
            entry = self._origins[node].entry
            return None if entry is None or isinstance(entry.value, str) else table
        return self._host(node.parent) if node.parent and node.component.single else None

    def _spot(
        self, parent: Branch, before: list[Branch], added: Mapping[Branch, Key]
    ) -> tuple[Node, Key | None, dict[str, str]] | None:
        """The table that takes a child of the parent, the entry that it follows, and any `into`."""
        host, into = self._host(parent), {}
        if host is None:  # rows made the parent, or the tabs in it
            made = (self._origins[one].pieces for one in (parent, *reversed(parent.children)))
            if (host := next(filter(None, made), None)) is None:
                return None
            into = {tables.INTO: parent.name} if self._origins[parent].pieces else {}
        for sibling in reversed(before):
            if sibling in added:
                return host, added[sibling], into
            origin = self._origins[sibling.partner] if sibling.partner and not sibling.is_moved else None
            entry = origin and (origin.entry or origin.pieces)
            if (
                entry
                and entry.documents == host.documents
                and entry.key[: len(host.key)] == host.key != entry.key
            ):
                return host, entry.key, into
        return host, None, into


def _maps(root: Branch | None) -> list[Branch]:
    return [node for node in root.walk() if isinstance(node.component, c.Map)] if root else []


def _with_previous(parent: Branch | None) -> Iterator[tuple[Branch, list[Branch]]]:
    before: list[Branch] = []
    for child in parent.children if parent else ():
        yield child, before
        before.append(child)


def _table_of(node: Branch, exact: bool) -> TomlTable:
    """A new component with what is new in it. It is written in short if the defaults give the rest."""
    new = node.component
    exact = exact or isinstance(new, c.Custom) or any(new.faults()) or bool(new._usual_children())
    with command_numbers(usual_numbers(new)):
        values = tables.table_of(new) if exact else _plain_values(new)
    children = [
        (type(one.component).__name__, _table_of(one, exact)) for one in node.children if not one.partner
    ]
    return TomlTable(values, children)


def _plain_values(new: c.Component) -> dict[str, Any]:
    """The values that are not a new component's."""
    own = values_of(new, defaults=False)
    values = {
        name: data for name, data in to_data(new).items() if name in own and not isinstance(own[name], Piece)
    }
    for piece in (value for value in own.values() if isinstance(value, Piece)):
        values["traits"] = [_without_spelling(trait) for trait in piece.to_data()["traits"]]
    return values | ({"xml": new.extra} if new.extra else {})


def _without_spelling(trait: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in trait.items() if name != "as_written"}
