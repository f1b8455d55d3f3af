"""Rulesets: a game's figures, read from a built-in TOML file or from a user's file that extends one."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar

from attrs import field, frozen

from vkit.base import limits
from vkit.base.errors import InputError, excerpt, suggest
from vkit.base.files import StrPath
from vkit.base.tomlfile import Document, Node

Figures = TypeVar("Figures")

FORMAT = 1
_REMOVE = "remove"


class HasRules(Protocol):
    """What reading a ruleset needs of a `Game`."""

    title: str
    folder: Path

    @property
    def rulesets(self) -> tuple[str, ...]: ...

    def open(self, folder: Path) -> HasRules | None: ...

    def built_in(self, name: str) -> Ruleset: ...

    def extend(self, base: dict[str, Any], changes: Node, folder: Path) -> dict[str, Any]: ...

    def __hash__(self) -> int: ...


@frozen
class Ruleset:
    """Every figure of a game, with nothing left to look up: plain JSON values that a log can carry."""

    name: str
    data: dict[str, Any] = field(repr=False, hash=False)
    documents: Sequence[Document] = field(default=(), repr=False, eq=False)
    path: Path | None = field(default=None, repr=False, eq=False)
    """The user's file that it was read from."""

    def root(self) -> Node:
        return Node(self.data, (), self.documents)

    def to_toml(self) -> str:
        """A rules file that stands on its own."""
        import tomli_w

        return tomli_w.dumps({"format": FORMAT, "extends": False, **self.data})


@frozen
class Option:
    """A choice made before play: a header of the record, and a flag of the commands."""

    name: str
    help: str
    default: str | None = None
    required: bool = False
    """Whether a record must state it, though commands and programs may take the default."""


class OptionError(InputError):
    """A bad value for an option. The reader of a record points it at the header's line."""

    def __init__(self, option: str, cause: str) -> None:
        super().__init__(cause)
        self.option = option

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.option, self.cause), self.__dict__


@frozen
class Setup(Generic[Figures]):
    """What is agreed before play: the ruleset, the options, and the game's own typed form of both."""

    rules: Ruleset
    options: Mapping[str, str] = field(hash=False)
    figures: Figures = field(repr=False, eq=False)


def merge(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Tables are merged key by key. Any other value, a list too, is replaced whole."""
    merged = dict(base)
    for key, value in changes.items():
        old = merged.get(key)
        merged[key] = merge(old, value) if isinstance(old, dict) and isinstance(value, dict) else value
    return merged


def load(game: HasRules, source: StrPath, folder: Path = Path(), chain: tuple[Path, ...] = ()) -> Ruleset:
    """A built-in ruleset by its name, or a rules file or a game folder by its path from the folder."""
    name = str(source).strip()
    if name.casefold() in game.rulesets:
        return game.built_in(name.casefold())
    path = folder / name.replace("\\", "/")
    if other := game.open(path):
        return other.built_in(other.rulesets[0])
    if not name.casefold().endswith(".toml") and not _is_file(path):
        hint = suggest(name, game.rulesets)
        raise OptionError("rules", f"{excerpt(name)} is no ruleset of {game.title}, and no TOML file.{hint}")
    if not _is_file(path):
        raise OptionError("rules", f"the rules file {path} does not exist")
    if path.resolve() in chain or len(chain) >= limits.RULES_EXTENDS_DEPTH:
        raise OptionError("rules", f"rules files extend each other in a circle, or too deeply, at {path}")
    data, documents = _read(game, path, game.rulesets[0], chain)
    return Ruleset(name, data, documents, path)


def is_built_in(game: HasRules, rules: Ruleset) -> bool:
    return rules.name in game.rulesets and rules == game.built_in(rules.name)


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False


@cache
def built_in(game: HasRules, name: str) -> Ruleset:
    """A ruleset from the TOML file of that name in the game's folder."""
    return Ruleset(name, *_read(game, game.folder / f"{name}.toml", False, ()))


def _read(
    game: HasRules, path: Path, default_base: str | bool, chain: tuple[Path, ...]
) -> tuple[dict[str, Any], tuple[Document, ...]]:
    document = Document.read(path)
    root = document.root()
    if root.get("format", FORMAT).integer(1) > FORMAT:
        raise root["format"].error(f"this vkit reads rules files up to format {FORMAT}; upgrade it")
    extends = root.get("extends", default_base)
    base = Ruleset("", {})
    if extends.value is not False:
        try:
            base = load(game, extends.text(), path.parent, (*chain, path.resolve()))
        except OptionError as error:
            raise extends.error(error.cause) from None
    inherited = base.data
    for entry in root.get(_REMOVE, []).elements():
        inherited = _without(inherited, entry.text().split("."), entry)
    changes = {
        key: value for key, value in document.data.items() if key not in ("format", "extends", _REMOVE)
    }
    return game.extend(inherited, Node(changes, (), (document,)), path.parent), (document, *base.documents)


def _without(table: Any, key: list[str], entry: Node) -> dict[str, Any]:
    """A copy of the table that lacks the dotted key."""
    first, *rest = key
    if not isinstance(table, dict) or first not in table:
        hint = suggest(first, table) if isinstance(table, dict) else ""
        raise entry.error(f"the rules that this file extends have no {excerpt(entry.text())}.{hint}")
    if rest:
        return {**table, first: _without(table[first], rest, entry)}
    return {name: value for name, value in table.items() if name != first}


def differences(ours: Any, theirs: Any, key: str = "") -> list[tuple[str, Any, Any]]:
    """Each dotted key at which two rulesets' data differ, with both values. A missing value is None."""
    if not (isinstance(ours, dict) and isinstance(theirs, dict)):
        return [] if ours == theirs else [(key, ours, theirs)]
    return [
        difference
        for name in {**ours, **theirs}
        for difference in differences(ours.get(name), theirs.get(name), f"{key}.{name}".lstrip("."))
    ]
