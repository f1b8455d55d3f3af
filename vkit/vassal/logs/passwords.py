"""Where Vassal writes players' passwords, and how to find and replace them there and in free text."""

from __future__ import annotations

import html
import re
from collections.abc import Callable, Iterable
from itertools import chain

import attrs

from vkit.vassal.codec import decode, encode, nest
from vkit.vassal.logs.chat import bare_name, signatures
from vkit.vassal.logs.commands import Add, Change, Chat, Command, Join, Leave, Move, Other, PlayerId, Step
from vkit.vassal.state.body import OWNING, PieceType, traits_in, type_of
from vkit.vassal.state.piece import is_pile

_NOBODY = ("", "null", "nobody")
_OWNER_FIELDS = {
    "PNOTE": slice(1, 2),
    "SNOTE": slice(2, 3),
    "UNMASK": slice(1, None),
    "LOCKSPOTAB": slice(3, 4),  # who has locked a tab of scenario options
}
_OWNING = tuple(f"{id};" for id in OWNING)
_SHORTEST_SOUGHT = 4
_SOUGHT_INSIDE_WORDS = 8
_LONGEST_SOUGHT = 200  # of a longer password, only this much
_MOST_SOUGHT = 200


class Rewriter:
    """Passes every password in a log's commands through a function. Give it the commands in order."""

    def __init__(self, replace: Callable[[str], str]) -> None:
        self._replace = replace
        self.types: dict[str, str] = {}
        """The type of each piece that may hold a password, by its id."""

    def rewrite(self, command: Command) -> Command:
        match command:
            case Change():
                if command.id in self.types:
                    kind = type_of(self.types[command.id])
                    old = command.old and self._state(kind, command.old)
                    return Change(command.id, self._state(kind, command.new), old)
            case Move() | Join() | Leave():
                if command.player and (new := self._one(old := command.player.reveal())) != old:
                    return attrs.evolve(command, player=PlayerId(new))
            case Add() if not is_pile(command.type) and any(id in command.type for id in _OWNING):
                self.types[command.id] = command.type
                return Add(command.id, command.type, self._state(type_of(command.type), command.state))
            case Add():
                self.types.pop(command.id, None)
            case Other(text) if where := _OWNER_FIELDS.get(text.partition("\t")[0]):
                return Other(self._fields(text, "\t", where))
        return command

    def _one(self, password: str) -> str:
        return password if password in _NOBODY else self._replace(password)

    def _fields(self, text: str, delimiter: str, where: slice) -> str:
        old = decode(text, delimiter)
        new = list(old)
        new[where] = map(self._one, old[where])
        return text if new == old else encode(new, delimiter)

    def _state(self, kind: PieceType, state: str) -> str:
        if not kind.owned and not kind.masks:
            return state
        old = list(traits_in(state))
        new = list(old)
        for index in {*kind.owned, *kind.masks}.intersection(range(len(old))):
            if index in kind.masks:
                new[index] = self._mask(old[index], owned=index in kind.owned)
            else:
                new[index] = self._one(old[index])
        return state if new == old else nest(new)

    def _mask(self, state: str, *, owned: bool) -> str:
        """A mask holds its owner, and then the players who let others unmask their pieces."""
        old = decode(state, ";")
        new = [self._one(old[0]) if owned else old[0]]
        new += [self._fields(options, "|", slice(2, None)) for options in old[1:]]
        return state if new == old else encode(new, ";")


class Passwords:
    """The passwords that some steps hold."""

    def __init__(self, steps: Iterable[Step]) -> None:
        self.names: dict[str, str | None] = {}
        """Each password, in the order of its first use, with its player's name in the roster."""
        public: set[str] = set()
        rewriter, mover = Rewriter(self._note), None
        for command in chain.from_iterable(step.commands for step in steps):
            if type(command) is Chat:
                public.update(signatures(command.text))
            elif type(command) is Move:
                if command.player is not mover:
                    rewriter.rewrite(command)
                    mover = command.player
            elif type(command) is not Change or command.id in rewriter.types:
                rewriter.rewrite(command)
            if type(command) is Join:
                public.update((command.name, bare_name(command.name, [command.side]), command.side))
                if command.player.reveal() in self.names:
                    self.names[command.player.reveal()] = bare_name(command.name, [command.side])
        self.private = [password for password in self.names if password not in public]
        """Those that are no player's name or side. To blank a name everywhere would give it away."""
        self.public = sorted(public)
        """The players' names and sides."""

    def _note(self, password: str) -> str:
        self.names.setdefault(password)
        return password


class Censor:
    """Finds passwords in free text, also where Vassal or HTML has escaped them.

    Very short ones are not sought, and short ones only as whole words: they would match by chance. A name in
    `public` stays whole, since a blank in a name that is known would give away the password that it holds.
    """

    def __init__(self, passwords: Iterable[str], public: Iterable[str] = ()) -> None:
        sought = [word for word in passwords if len(word.replace("\\", "")) >= _SHORTEST_SOUGHT]
        self._seek(sought[:_MOST_SOUGHT])
        self._kept: set[str] = set()
        self._kept.update([name for name in public if self.finds(name)][:_MOST_SOUGHT])
        self._seek([*self._sought, *sorted(self._kept)])

    @classmethod
    def of(cls, steps: Iterable[Step]) -> Censor:
        """For the passwords that some steps hold."""
        passwords = Passwords(steps)
        return cls(passwords.private, passwords.public)

    def _seek(self, words: list[str]) -> None:
        self._sought = sorted(words, key=len, reverse=True)
        self._pattern = re.compile("|".join(map(_pattern, self._sought)))

    def _word(self, match: re.Match[str]) -> str:
        return self._sought[(match.lastindex or 1) - 1]

    def finds(self, text: str) -> bool:
        matches = self._pattern.finditer(text) if self._sought else ()
        return any(self._word(match) not in self._kept for match in matches)

    def may_find(self, text: str) -> bool:
        return bool(self._sought and self._pattern.search(text))

    def replace(self, text: str, new: Callable[[str], str] = lambda _: "(hidden)") -> str:
        if not self.may_find(text):
            return text
        return self._pattern.sub(lambda m: m[0] if self._word(m) in self._kept else new(self._word(m)), text)


def _pattern(password: str) -> str:
    """One alternative of the search. Its empty group says which one matched."""
    letters = [
        re.escape(letter) if html.escape(letter) == letter else f"(?:{html.escape(letter)}|{letter})"
        for letter in password.replace("\\", "")[:_LONGEST_SOUGHT]
    ]
    if len(password) < _SOUGHT_INSIDE_WORDS:  # the first letter comes first, which makes the search fast
        letters[0] += r"(?<![^\W_].)" if password[0].isalnum() else ""
        letters[-1] += r"(?![^\W_])"
    return r"\\*+".join(letters) + "()"
