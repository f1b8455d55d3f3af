"""Lines of play."""

from __future__ import annotations

from vkit.base.errors import InputError, excerpt, unknown
from vkit.core.chance import Outcome
from vkit.core.rulesets import Setup
from vkit.core.words import KEYWORDS
from vkit.games.war_of_kingdoms.notation.words import read_hex, read_id, read_kind, read_number, usage
from vkit.games.war_of_kingdoms.rules import moves as m
from vkit.games.war_of_kingdoms.rules.figures import D10, SIDES, Figures

_FACES = {str(face): face for face in D10} | {"0": 10}
_FORMS = {
    "place": "STRUCTURE HEX",
    "draw": "UNIT-ID...",
    "deploy": "UNIT-ID HEX",
    "move": "UNIT-HEX HEX",
    "attack": "UNIT-HEX TARGET-HEX roll DICE... [vs DICE...]",
    "build": "UNIT-HEX STRUCTURE HEX",
    "replenish": "UNIT-HEX",
    "ignite": "UNIT-HEX HAY-HEX roll DIE",
    "confuse": "UNIT-HEX TARGET-HEX roll DIE",
    "shoot": "UNIT-HEX TOWER-HEX TARGET-HEX roll DICE...",
    "end": "",
    "resign": "",
}


def parse(setup: Setup[Figures], words: list[str]) -> tuple[m.Move, Outcome | None]:
    """A move, and its dice or draw if the line gives any."""
    figures = setup.figures
    hexes = figures.map.spellings
    match words:
        case [side, "move", origin, at] if side in SIDES and origin in hexes and at in hexes:
            return m.March(side, hexes[origin], hexes[at]), None
        case [side, "deploy", unit, at] if side in SIDES:
            return m.Deploy(side, read_id(figures, unit), read_hex(figures, at)), None
        case [side, verb, origin, at, *_] if (verb == "attack" or verb in figures.specials) and side in SIDES:
            special = None if verb == "attack" else verb
            return m.Attack(side, read_hex(figures, origin), read_hex(figures, at), special), _dice(words[4:])
        case [side, verb, *_] if side in SIDES and (parsed := _other(figures, side, verb, words[2:])):
            return parsed
    raise _fault(figures, *words[:2])


def _other(figures: Figures, side: str, verb: str, rest: list[str]) -> tuple[m.Move, Outcome | None] | None:
    """The rarer lines."""
    match verb, rest:
        case "end", []:
            return m.End(side), None
        case "move", [origin, at]:
            return m.March(side, read_hex(figures, origin), read_hex(figures, at)), None
        case "draw", units:
            return m.Draw(side), (tuple([read_id(figures, unit) for unit in units]),) if units else None
        case "replenish", [origin]:
            return m.Replenish(side, read_hex(figures, origin)), None
        case "place", [kind, at]:
            return m.PlaceStructure(side, read_kind(figures, kind), read_hex(figures, at)), None
        case "build", [origin, kind, at]:
            kind = read_kind(figures, kind)
            return m.Build(side, read_hex(figures, origin), read_hex(figures, at), kind), None
        case "ignite" | "confuse", [origin, at, *dice]:
            order = m.Ignite if verb == "ignite" else m.Confuse
            return order(side, read_hex(figures, origin), read_hex(figures, at)), _dice(dice)
        case "shoot", [origin, tower, at, *dice] if at != "roll":
            origin, tower, at = (read_hex(figures, word) for word in (origin, tower, at))
            return m.Shoot(side, origin, at, tower), _dice(dice)
        case "resign", []:
            return m.Resign(side), None
    return None


def _fault(figures: Figures, side: str, verb: str = "") -> InputError:
    """Why a line that begins with these words cannot be read."""
    if side in _FORMS or side in figures.specials:
        return InputError(f"a line of play starts with its side, as `red {side}`")
    if side not in SIDES:
        return unknown("side", side, (*SIDES, *sorted(KEYWORDS)))
    if not verb:
        return InputError(f"say what {side} does: {', '.join(_FORMS)}, or a special attack")
    if verb not in _FORMS and verb not in figures.specials:
        return unknown("action", verb, (*_FORMS, *figures.specials))
    return usage(f"{side} {verb} {_FORMS.get(verb, _FORMS['attack'])}".strip())


def _dice(words: list[str]) -> Outcome | None:
    """`roll DICE... [vs DICE...]`. How many dice are due is for the rules to say."""
    if not words:
        return None
    if words[0] != "roll":
        if words[0].isdecimal():
            raise InputError('the dice follow the word "roll"')
        raise unknown("word", words[0], ("roll",))
    if "vs" not in words:
        return (_faces(words[1:]),)
    middle = words.index("vs")
    dice, answer = _faces(words[1:middle]), _faces(words[middle + 1 :])
    return (dice, answer) if answer else (dice,)


def _faces(words: list[str]) -> tuple[int, ...]:
    try:
        return tuple([_FACES[word] for word in words])
    except KeyError:
        for word in words:
            if word[0].isalpha():
                raise InputError(
                    f'expected a die, or one "vs" before the strike back, not {excerpt(word)}'
                ) from None
        return tuple(read_number(word, "a die") or 10 for word in words)


def write(move: m.Move, outcome: Outcome | None = None) -> str:
    """A move's line. With no outcome, it ends where the dice would begin."""
    words = [move.side, move.action, *move.hexes()]
    match move:
        case m.Draw():
            return " ".join([*words, *(outcome[0] if outcome else ())])
        case m.Attack(special=str(special)):
            words[1] = special
        case m.PlaceStructure(kind=name) | m.Build(kind=name) | m.Deploy(unit=name):
            words.insert(-1, name)
    for word, dice in zip(("roll", "vs"), outcome or (), strict=False):
        words += (word, *map(str, dice)) if dice else ()
    return " ".join(words)
