"""Single words of a record: players, spaces, buildings and numbers."""

from __future__ import annotations

import re
from collections.abc import Collection

from vkit.base.errors import InputError, excerpt, suggest, unknown
from vkit.core import words
from vkit.core.rulesets import OptionError
from vkit.games.rolling_ranch.rules.figures import ANIMALS, BARNS, BUILDINGS, MOST_PLAYERS, RESOURCES
from vkit.games.rolling_ranch.rules.sheet import SPACE_NAME
from vkit.games.rolling_ranch.rules.state import Match

VERBS = ("rescue", "collect", "pass", "build", "breed", "mission")
_KEYWORDS = frozenset({"roll", "round", "with", *VERBS})
_BUILDING = re.compile(r"(barn|warehouse|greenhouse)[0-9]{1,3}")
_LOOK_ALIKES = str.maketrans({"\u0131": "i", "\u0307": None, "\u2019": "'"})
_BONUSES = (*(bonus for choices in BARNS.values() for bonus in choices), *ANIMALS)


def quote(player: str) -> str:
    """A player's name as a word of a record."""
    return f'"{player}"' if player.isdigit() else words.quote(player, _KEYWORDS)


def read_players(header: str) -> tuple[tuple[str, ...], dict[str, str]]:
    """The players of a `players:` header, and each by the words that name them. A lone number is a count."""
    try:
        listed = words.split(header)
    except InputError as error:
        raise OptionError("players", error.cause) from None
    if len(listed) == 1 and re.fullmatch(r"-?[0-9]{1,9}", listed[0]):
        count = int(listed[0])
        listed = [f"p{seat + 1}" for seat in range(min(count, MOST_PLAYERS))]
    else:
        count = len(listed)
    if not 1 <= count <= MOST_PLAYERS:
        raise OptionError("players", f"Rolling Ranch is for 1 to {MOST_PLAYERS} players, not {count}")
    players = tuple(words.unquote(word).strip() for word in listed)
    spellings: dict[str, str] = {}
    for player in players:
        if not player or len(player.splitlines()) > 1:
            raise OptionError("players", "a player's name is one line of text, and cannot be empty")
        if _key(player) in spellings:
            raise OptionError("players", f"two players are called {excerpt(player)}")
        spellings[_key(player)] = player
    return players, spellings


def _key(name: str) -> str:
    return " ".join(words.fold(name).split())


def _loosely(name: str) -> str:
    """Turkish pairs the cases of I otherwise than Unicode does, and editors curl apostrophes."""
    return _key(name).translate(_LOOK_ALIKES)


def player(match: Match, word: str, others: Collection[str] = ()) -> str:
    """The player whom a word names. `others` are the words that could also have stood there."""
    name = match.spellings.get(_key(words.unquote(word)))
    if name is not None:
        return name
    alike = [name for name in match.players if _loosely(name) == _loosely(words.unquote(word))]
    if len(alike) != 1:
        hint = suggest(words.unquote(word), (*match.players, *others))
        raise InputError(f"unknown player {excerpt(words.unquote(word))}.{hint}")
    return alike[0]


def animal(word: str) -> str:
    if word not in ANIMALS:
        raise unknown("animal", word, ANIMALS)
    return word


def space(match: Match, word: str) -> str:
    """A word that has the form of a space. Whether the sheet has it is for the rules to say."""
    if word in match.sheet.named:
        return word
    if found := SPACE_NAME.fullmatch(word):
        return f"{found[1]}{int(found[2])}"
    turned = word.lstrip("0123456789") + word.rstrip("abcdefghijklmnopqrstuvwxyz")
    hint = f' Did you mean "{turned}"?' if turned in match.sheet.named else ""
    raise InputError(f'{excerpt(word)} is not a space, which is a pen\'s letter and a number, as "c4".{hint}')


def is_building(word: str) -> bool:
    """Whether a word has the form of a building. Whether the sheet has it is for the rules to say."""
    return word in BUILDINGS or bool(_BUILDING.fullmatch(word))


def building(word: str) -> str:
    if not is_building(word):
        raise unknown("building", word, BUILDINGS)
    return word


def bonus(word: str) -> str:
    """A word that could be a barn's choice. Whether this barn offers it is for the rules to say."""
    if word not in _BONUSES:
        raise unknown("bonus", word, _BONUSES[: -len(ANIMALS)])
    return word


def number(word: str) -> int:
    if not (word.removeprefix("-").isdecimal() and len(word) < 10):
        raise InputError(f"expected a whole number, not {excerpt(word)}")
    return int(word)


def boxes(listed: list[str]) -> tuple[tuple[str, int, int], ...]:
    """Buildings, each followed by boxes crossed on it. One may come twice."""
    counts: dict[str, list[int]] = {}
    current = None
    for word in listed:
        if word not in RESOURCES:
            if not is_building(word):
                raise unknown("building or box", word, (*RESOURCES, *BUILDINGS))
            current = counts.setdefault(word, [0, 0])
        elif current is None:
            raise InputError(f'name the building before its boxes, as in "barn1 {word}"')
        else:
            current[word == "nail"] += 1
    if len(counts) > 1 and [0, 0] in counts.values():
        bare = next(name for name, count in counts.items() if count == [0, 0])
        raise InputError(
            f'{bare} is followed by no box: add "wood" or "nail" or, for its bonus, "with" before it'
        )
    return tuple([(name, wood, nail) for name, (wood, nail) in sorted(counts.items())])


def write_boxes(crossing: Collection[tuple[str, int, int]]) -> str:
    return " ".join(name + " wood" * wood + " nail" * nail for name, wood, nail in crossing)


def expected(form: str) -> InputError:
    """The error for a line whose words are too few or too many."""
    return InputError(f'expected a line of the form "{form}"')
