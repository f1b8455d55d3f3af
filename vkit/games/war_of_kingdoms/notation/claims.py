"""`claim` lines: what the table showed."""

from __future__ import annotations

from vkit.base.errors import unknown
from vkit.core.events import Violation
from vkit.games.war_of_kingdoms.notation.words import is_hex, read_hex, read_id, read_number, read_side, usage
from vkit.games.war_of_kingdoms.rules import siting
from vkit.games.war_of_kingdoms.rules.board import Hex
from vkit.games.war_of_kingdoms.rules.figures import SIDES, STRUCTURES
from vkit.games.war_of_kingdoms.rules.state import State

_ABOUT_HEXES = ("strength", "empty", "fire", "no", "confused", "not")
_Judged = tuple[object, object, str]  # what is claimed, what is so, and that in words


def judge(state: State, words: list[str]) -> Violation | None:
    """The violation of a false claim."""
    if words and is_hex(words[0]):
        at = read_hex(state.figures, words[0])
        claimed, actual, fact = _of_hex(state, at, words[1:])
        if at not in state.figures.map.axial:
            return siting.off_board(state.figures, at)
        words = [at, *words[1:]]
    else:
        claimed, actual, fact = _of_game(state, words)
    if claimed == actual:
        return None
    message = f"The table shows `{' '.join(words)}`, but by the rules {fact}."
    return siting.broken("claim", message, claimed=claimed, actual=actual)


def _of_game(state: State, words: list[str]) -> _Judged:
    match words:
        case ["active", side]:
            return read_side(side), state.active, f"{state.active} is active"
        case ["winner", side]:
            return read_side(side), state.winner, f"{state.winner or 'nobody'} has won"
        case [side, "gold", number]:
            gold = state.gold[read_side(side)]
            return read_number(number, "gold"), gold, f"{side} has {gold} gold"
        case [side, "reserve", *units]:
            held = sorted(state.reserve[read_side(side)])
            claimed = sorted(read_id(state.figures, unit) for unit in units)
            return claimed, held, f"{side}'s reserve holds {', '.join(held) or 'nothing'}"
        case [word, *_] if word not in (*SIDES, "active", "winner"):
            raise unknown("hex or word", word, (*SIDES, "active", "winner"))
        case [side, word, *_] if side in SIDES and word != "gold":
            raise unknown("word", word, ("gold", "reserve"))
    raise usage("claim HEX ...`, `claim SIDE gold NUMBER`, `claim active SIDE` or `claim winner SIDE")


def _of_hex(state: State, at: Hex, words: list[str]) -> _Judged:
    figures, piece, content = state.figures, state.pieces.get(at), siting.content(state, at)
    match words:
        case ["strength", number]:
            fact = f"{content}, at strength {piece.strength}" if piece else content
            return read_number(number, "the strength"), piece.strength if piece else 0, fact
        case ["empty"]:
            return None, piece and piece.name, content
        case ["fire"] | ["no", "fire"]:
            burns = at in state.fires
            return len(words) == 1, burns, f"{at} {'burns' if burns else 'does not burn'}"
        case ["confused"] | ["not", "confused"]:
            confused = bool(piece and piece.confused)
            return (
                len(words) == 1,
                confused,
                f"{content}, {'' if confused else 'not '}confused" if piece else content,
            )
        case [word, *_] if word in _ABOUT_HEXES:
            pass
        case [*owner, name] if len(owner) <= 1 and name not in SIDES:
            if name not in STRUCTURES and name not in figures.types and name not in figures.units:
                raise unknown(
                    "word",
                    words[0] if owner and owner[0] not in SIDES else name,
                    (*_ABOUT_HEXES, *SIDES, *figures.types, *STRUCTURES),
                )
            side = read_side(owner[0]) if owner else piece and piece.side
            holds = piece and piece.side == side and name in (piece.kind, piece.id)
            return " ".join(words), " ".join(words) if holds else piece and piece.name, content
    raise usage(f"claim {at} strength NUMBER|empty|[no] fire|[not] confused|[SIDE] PIECE")
