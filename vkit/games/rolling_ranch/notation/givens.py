"""`given` lines, which can state every position that play can reach."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from attrs import evolve

from vkit.base.errors import InputError, unknown
from vkit.core.events import IllegalMove, Violation
from vkit.core.words import Line
from vkit.games.rolling_ranch.notation import words as read
from vkit.games.rolling_ranch.rules import checks, effects
from vkit.games.rolling_ranch.rules.figures import ANIMALS, BARNS, BUILDINGS, WAREHOUSE_USES, WAREHOUSES
from vkit.games.rolling_ranch.rules.moves import Build, Mission
from vkit.games.rolling_ranch.rules.round import breeding_kinds, rejoined
from vkit.games.rolling_ranch.rules.state import Match, State, Turn, start

_SUBJECTS = (*ANIMALS, *BUILDINGS, "boxes", "mission", "acted", "bred")


def read_position(match: Match, lines: Sequence[Line]) -> State:
    """The state that the lines set up. Those about the round are read first, wherever they stand."""
    state = start(match)
    for line in sorted(lines, key=lambda line: not _is_about_round(line.words)):
        try:
            state = (_round if _is_about_round(line.words) else _player)(state, line.words)
        except IllegalMove as error:
            raise IllegalMove(error.violations, line.number) from None
        except InputError as error:
            raise error.at(None, line.number) from None
    return rejoined(state)


def _is_about_round(words: list[str]) -> bool:
    return bool(words) and words[0] in ("roll", "round") and not set(words[1:2]) & set(_SUBJECTS)


def _refuse(violations: Sequence[Violation]) -> None:
    if violations:
        raise IllegalMove(violations)


def _round(state: State, words: list[str]) -> State:
    numbers = tuple(read.number(word) for word in words[1:])
    if words[0] == "round":
        if len(numbers) != 1 or numbers[0] < 1:
            raise read.expected("given round NUMBER")
        return evolve(state, round=numbers[0])
    if len(numbers) != 2:
        raise read.expected("given roll BLUE YELLOW")
    if state.dice is not None:
        _refuse([Violation("R2.1", "A round has one roll, and it has been given already.")])
    if numbers not in state.match.rolls:
        _refuse([checks.faces(state, numbers)])
    turns = (Turn(acted=False),) * len(state.turns)
    return evolve(state, round=state.round or 1, dice=state.match.rolls[numbers], turns=turns)


def _player(state: State, words: list[str]) -> State:
    if len(words) < 2:
        raise read.expected("given PLAYER ANIMAL SPACE...")
    player, subject, rest = read.player(state.match, words[0], ("roll", "round")), words[1], words[2:]
    seat = state.match.seats[player]
    if subject in ANIMALS:
        state = _animals(state, seat, subject, rest)
    elif read.is_building(subject):
        state = _building(state, seat, subject, rest)
    elif subject == "boxes":
        if not rest:
            raise read.expected("given PLAYER boxes BUILDING BOX...")
        _refuse(checks.boxes(state, seat, crossing := read.boxes(rest)))
        draft = effects.Draft(state, (seat,))
        draft.cross(seat, crossing)
        state = draft.freeze()
    elif subject == "mission":
        if len(rest) != 1:
            raise read.expected("PLAYER mission NUMBER")
        card = ((read.number(rest[0]),),)
        _refuse(checks.mission(state, seat, card))
        state = effects.apply(state, Mission(player), card)[0]
    elif subject in ("acted", "bred"):
        state = _progress(state, seat, subject, rest)
    else:
        raise unknown("word", subject, _SUBJECTS)
    if len(state.turns[seat].undrawn) > state.ranches[seat].marks.count(None):
        _refuse([Violation("R4.2", f"{player}'s sheet has no room for a building that is complete.")])
    return state


def _animals(state: State, seat: int, animal: str, spaces: list[str]) -> State:
    if not spaces:
        raise read.expected(f"given PLAYER {animal} SPACE...")
    for name in [read.space(state.match, word) for word in spaces]:
        _refuse(checks.space(state, seat, name))
        draft = effects.Draft(state, (seat,))
        draft.draw(seat, animal, name)
        state = draft.freeze()
    return state


def _building(state: State, seat: int, name: str, words: list[str]) -> State:
    """A drawn building: its space, a barn's bonus, then `new`, a barn's `used` or a warehouse's `used N`."""
    ends = "BONUS [new|used]" if name in BARNS else "[new|used N]" if name in WAREHOUSES else "[new]"
    wrong = read.expected(f"given PLAYER {name} SPACE {ends}")
    if not words:
        raise wrong
    space, marks = read.space(state.match, words[0]), words[1:]
    bonus = read.bonus(marks.pop(0)) if marks and marks[0] not in ("new", "used") else None
    uses = read.number(marks.pop()) if name in WAREHOUSES and len(marks) == 2 and marks[0] == "used" else 0
    if marks not in ([], ["new"]) and not (marks == ["used"] and (name in BARNS or uses > 0)):
        raise wrong
    player, ranch, turn = state.match.players[seat], state.ranches[seat], state.turns[seat]
    if name not in BUILDINGS:
        _refuse([checks.no_such_building(name)])
    found = checks.space(state, seat, space) + checks.choice(name, bonus)
    if ranch.buildings[name].space is not None:
        found.insert(
            0, Violation("R4.1", f"{player} has only one {name}, and it is drawn.", {"building": name})
        )
    if uses > WAREHOUSE_USES:
        found.append(Violation("R4.5", f"A warehouse's bonus serves {WAREHOUSE_USES} times, not {uses}."))
    _refuse(found)
    state = effects.apply(state, Build(player, name, space, bonus))[0]
    ranch, built = state.ranches[seat], state.turns[seat]
    if uses:
        ranch = evolve(
            ranch, buildings=effects.with_building(ranch, evolve(ranch.buildings[name], used=uses))
        )
    elif marks and state.dice is None:
        raise _needs_a_roll(marks[0])
    elif marks == ["used"]:
        built = evolve(built, used=turn.used | {name})
    return effects.seated(state, seat, ranch, built if marks == ["new"] else evolve(built, new=turn.new))


def _progress(state: State, seat: int, subject: str, words: list[str]) -> State:
    """The player has taken this round's action and, for `bred`, drawn a kind's young in some pens."""
    if (subject == "acted" and words) or (subject == "bred" and len(words) < 2):
        raise read.expected("given PLAYER acted" if subject == "acted" else "given PLAYER bred ANIMAL PEN...")
    if state.dice is None:
        raise _needs_a_roll(subject)
    turn, young = state.turns[seat], set()
    for pen in words[1:]:
        if pen not in state.match.sheet.pens:
            raise unknown("pen", pen, state.match.sheet.pens)
        if read.animal(words[0]) not in breeding_kinds(state):
            rule = "R3.2" if state.dice.hearts else "R3.1"
            _refuse([Violation(rule, f"No {words[0]} breeds on the given roll.")])
        young.add((pen, words[0]))
    return effects.seated(state, seat, state.ranches[seat], evolve(turn, acted=True, bred=turn.bred | young))


def _needs_a_roll(word: str) -> InputError:
    return InputError(f'"{word}" is about a round in progress: add a line "given roll BLUE YELLOW"')


def describe(state: State) -> list[str]:
    """Whole `given` lines that read back as this state."""
    lines = [f"round {state.round}"] if state.round else []
    if state.dice is not None:
        lines.append("roll {} {}".format(*state.dice.numbers))
    for player in state.match.players:
        lines += [f"{read.quote(player)} {line}" for line in _describe_player(state, player)]
    return [f"given {line}" for line in lines]


def _describe_player(state: State, player: str) -> Iterator[str]:
    sheet, ranch, turn = state.match.sheet, state.ranch(player), state.turn(player)
    if ranch.mission is not None:
        yield f"mission {ranch.mission}"
    # A name means its first empty space (R1.1), so the spaces that share one are given in their order.
    for rank in range(max(map(len, sheet.named.values()))):
        held = {name: ranch.marks[same[rank]] for name, same in sheet.named.items() if rank < len(same)}
        for animal in ANIMALS:
            if names := sorted(name for name, mark in held.items() if mark == animal):
                yield f"{animal} {' '.join(names)}"
        for space, mark in held.items():
            if building := ranch.buildings.get(mark or ""):
                ends = [building.bonus, mark in turn.new and "new", mark in turn.used and "used"]
                ends.append(building.used > 0 and f"used {building.used}")
                yield " ".join([building.name, space, *(end for end in ends if isinstance(end, str))])
    begun = [
        (b.name, b.wood, b.nail) for b in ranch.buildings.values() if b.space is None and b.wood + b.nail
    ]
    if begun:
        yield f"boxes {read.write_boxes(begun)}"
    if turn.acted:
        yield "acted"
    for animal in ANIMALS:
        if pens := sorted(pen for pen, kind in turn.bred if kind == animal):
            yield f"bred {animal} {' '.join(pens)}"
