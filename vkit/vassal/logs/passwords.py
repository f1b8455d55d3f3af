"""Where Vassal writes players' passwords, and how to find and replace them there."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable

import attrs

from vkit.vassal.codec import decode, encode, nest, unnest
from vkit.vassal.logs.commands import Add, Change, Command, Join, Leave, Move, Other, PlayerId
from vkit.vassal.logs.layout import Layout, layout_of
from vkit.vassal.logs.pieces import is_pile

_NOBODY = ("", "null", "nobody")
_OWNER_FIELDS = {"PNOTE": slice(1, 2), "SNOTE": slice(2, 3), "UNMASK": slice(1, None)}
_SHORTEST_SOUGHT = 4


class Passwords:
    """Passes every password in a log's commands through a function. Give it the commands in order."""

    def __init__(self, replace: Callable[[str], str]) -> None:
        self._replace = replace
        self._types: dict[str, str] = {}

    def replaced(self, command: Command) -> Command:
        match command:
            case Move(player=PlayerId() as player) | Join(player=player) | Leave(player=player):
                return attrs.evolve(command, player=PlayerId(self._one(player.reveal())))
            case Add() if not is_pile(command.type):
                self._types[command.id] = command.type
                return Add(command.id, command.type, self._state(layout_of(command.type), command.state))
            case Change() if command.id in self._types:
                layout = layout_of(self._types[command.id])
                old = command.old and self._state(layout, command.old)
                return Change(command.id, self._state(layout, command.new), old)
            case Other(text) if where := _OWNER_FIELDS.get(text.partition("\t")[0]):
                fields = decode(text, "\t")
                fields[where] = map(self._one, fields[where])
                return Other(encode(fields, "\t"))
        return command

    def _one(self, password: str) -> str:
        return password if password in _NOBODY else self._replace(password)

    def _state(self, layout: Layout, state: str) -> str:
        if not layout.owned and not layout.masks:
            return state
        old = unnest(state)
        new = list(old)
        for index in range(min(len(old), len(layout.kinds))):
            if index in layout.masks:
                owner, *rest = decode(old[index], ";")
                if rest:  # the players who let others unmask their pieces
                    options = decode(rest[0], "|")
                    rest[0] = encode([*options[:2], *map(self._one, options[2:])], "|")
                new[index] = encode([self._one(owner) if index in layout.owned else owner, *rest], ";")
            elif index in layout.owned:
                new[index] = self._one(old[index])
        return state if new == old else nest(new)


def pattern_for(passwords: Iterable[str], names: Iterable[str]) -> re.Pattern[str] | None:
    """Finds passwords in free text, as whole words.

    One that is very short or is a player's name is not sought: blanking it everywhere would give it away.
    """
    public = set(names)
    sought = {word for word in passwords if len(word) >= _SHORTEST_SOUGHT and word not in public}
    choices = "|".join(map(re.escape, sorted(sought, key=lambda word: (-len(word), word))[:1000]))
    return re.compile(rf"(?<![^\W_])(?:{choices})(?![^\W_])") if sought else None
