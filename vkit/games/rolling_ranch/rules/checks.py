"""Why a move is refused.

Findings come the most basic first: whether the player may make such a move now, then whether its space
can be drawn in, then whether the dice or the bonus offer it.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from vkit.core.chance import Outcome
from vkit.core.events import Violation
from vkit.games.rolling_ranch.rules import offers
from vkit.games.rolling_ranch.rules.figures import ANIMALS, BARNS, BUILDINGS, Boxes
from vkit.games.rolling_ranch.rules.legal import instead_of_passing
from vkit.games.rolling_ranch.rules.moves import (
    Breed,
    Build,
    Collect,
    Crossing,
    Mission,
    Move,
    Pass,
    Rescue,
    Roll,
)
from vkit.games.rolling_ranch.rules.round import (
    ROUND,
    breeding_kinds,
    finished,
    full_sheets,
    has_young,
    young_due,
)
from vkit.games.rolling_ranch.rules.state import Dice, State, first_empty

Found = list[Violation]

_ALLOWED = ROUND.allowed


def check(state: State, move: Move, outcome: Outcome | None = None) -> Found:
    """Every rule that a move breaks."""
    if type(move) is Roll:
        return _roll(state, outcome)
    seat = state.match.seats.get(move.player)
    if seat is None:
        return [Violation("R1.1", f"{move.player} has no sheet in this game.", {"player": move.player})]
    if type(move) is Mission:
        return mission(state, seat, outcome)
    found = _CHECKS[type(move)](state, seat, move)
    if found and finished(state):
        ended = _ended(state, "The game is over")
        found.insert(len(found) if move.action in _ALLOWED["over"] else 0, ended)
    return found


def _ended(state: State, lead: str) -> Violation:
    full = full_sheets(state)
    return Violation("R6.1", f"{lead}: {full[0]}'s sheet is full.", {"full": full})


def _roll(state: State, outcome: Outcome | None) -> Found:
    found: Found = []
    for turn in state.turns:
        if "roll" not in _ALLOWED[turn.phase]:
            found = _unfinished_business(state)
            break
    if state.dice is not None and state.dice.hearts:
        for seat, player in enumerate(state.match.players):
            if state.turns[seat].acted and (due := young_due(state, seat)):
                young = ", ".join(f"a {kind} in pen {pen}" for pen, kind in due)
                figures = {"player": player, "young": [{"pen": pen, "animal": kind} for pen, kind in due]}
                found.append(
                    Violation("R3.3", f"{player} must breed before the next roll: {young}.", figures)
                )
    for ranch in state.ranches:
        if all(ranch.marks):
            found.append(_ended(state, "No roll follows the last round"))
            break
    if outcome is not None and sum(outcome, ()) not in state.match.rolls:
        found.append(faces(state, sum(outcome, ())))
    return found


def _unfinished_business(state: State) -> Found:
    players, found = state.match.players, []
    if idle := [player for player, turn in zip(players, state.turns, strict=True) if turn.acted is False]:
        message = f"The next roll waits for {', '.join(idle)} to rescue, collect or pass."
        found.append(Violation("R2.2", message, {"waiting": idle}))
    return found + [_undrawn(state, seat) for seat, turn in enumerate(state.turns) if turn.undrawn]


def faces(state: State, numbers: tuple[int, ...]) -> Violation:
    """R2.1: what is wrong with numbers that are no roll of the two dice."""
    rules = state.match.rules
    if len(numbers) != 2:
        return Violation("R2.1", 'A roll gives the blue and the yellow number, as in "roll 6 4".')
    colour, die, number = "blue", rules.blue, numbers[0]
    if number in die:
        colour, die, number = "yellow", rules.yellow, numbers[1]
    message = f"The {colour} die has no {number}; its faces are {', '.join(map(str, die))}."
    return Violation("R2.1", message, {"die": colour, "number": number, "faces": list(die)})


def mission(state: State, seat: int, outcome: Outcome | None) -> Found:
    """R1.3: one card a player, named once, and nobody else's."""
    players, cards, reasons = state.match.players, state.match.rules.missions, []
    if state.ranches[seat].mission is not None:
        reasons.append(f"{players[seat]}'s mission has been named already.")
    numbers = sum(outcome or (), ())
    if outcome is not None and len(numbers) != 1:
        reasons.append('A mission is named by its number, as in "mission 7".')
    elif numbers and numbers[0] not in cards:
        reasons.append(f"None of the {len(cards)} mission cards has the number {numbers[0]}.")
    for other, ranch in enumerate(state.ranches):
        if other != seat and ranch.mission in numbers:
            reasons.append(f"{players[other]} holds mission {ranch.mission}, and no two hold the same.")
    figures = {"player": players[seat], "mission": numbers[0] if numbers else None}
    return [Violation("R1.3", " ".join(reasons), figures)] if reasons else []


def _undrawn(state: State, seat: int) -> Violation:
    player, names = state.match.players[seat], state.turns[seat].undrawn
    message = f"{player} must draw {' and '.join(names)} before anything else, with a build line."
    return Violation("R4.2", message, {"player": player, "buildings": list(names)})


def _out_of_phase(state: State, seat: int, action: str) -> Found:
    """Why the round's machine does not allow an action in the player's phase."""
    player, turn = state.match.players[seat], state.turns[seat]
    found = [_undrawn(state, seat)] if turn.undrawn and action != "build" else []
    if state.dice is None:
        found.append(Violation("R2.1", "A round opens with a roll, and none has been made."))
    elif action == "breed" and not (turn.acted and not turn.undrawn):
        found.append(Violation("R3.1", f"{player} breeds last, after the round's action and buildings."))
    elif action == "bonus" and turn.bred:
        found.append(Violation("R3.1", f"{player} has begun to breed; bonuses come before that."))
    elif action in _ALLOWED["acting"] and action != "bonus" and turn.acted:
        found.append(
            Violation("R2.2", f"{player} has already taken this round's action.", {"player": player})
        )
    return found


def space(state: State, seat: int, name: str) -> Found:
    """Why nothing can be drawn in a space (R1.1, R1.2)."""
    sheet, marks = state.match.sheet, state.ranches[seat].marks
    if first_empty(sheet, marks, name) is not None:
        return []
    if name in sheet.named:
        held = [str(marks[index]) for index in sheet.named[name]]
        message = f"{name} on {state.match.players[seat]}'s sheet is taken by {' and '.join(held)}."
        return [Violation("R1.2", message, {"space": name, "holds": held})]
    pen = name.rstrip("0123456789")
    if pen in sheet.pens:
        hint = f"pen {pen} has {', '.join(sheet.spaces[index].name for index in sheet.pens[pen])}"
    else:
        hint = f"its pens are {', '.join(sheet.pens)}"
    return [Violation("R1.1", f"Sheet {sheet.name} has no space {name}; {hint}.", {"space": name})]


def _opening(state: State, seat: int, move: Rescue | Collect) -> tuple[Found, Dice | None]:
    """What forbids a rescue or a collection of any kind, and the dice if its offer can be judged."""
    dice, action = state.dice, move.action
    found = [] if action in _ALLOWED[state.turns[seat].phase] else _out_of_phase(state, seat, action)
    if dice is not None and move.using is not None:
        refusal = offers.bonus_refusal(state, seat, dice, move.using, type(move) is Collect)
        if refusal is not None:
            found.insert(bool(state.turns[seat].undrawn), refusal)
            return found, None
    return found, dice


def _rescue(state: State, seat: int, move: Rescue) -> Found:
    found, dice = _opening(state, seat, move)
    sheet = state.match.sheet
    indexes = sheet.named.get(move.space)
    if indexes is None or state.ranches[seat].marks[indexes[-1]] is not None:
        found += space(state, seat, move.space)
    if dice is None or indexes is None:
        return found
    number = sheet.spaces[indexes[0]].number
    if move.animal not in ANIMALS or not offers.may_draw(dice, move.using, move.animal, number):
        blue, yellow = dice.blue, dice.yellow
        rule, offer = {
            None: (
                "R2.3",
                _either(f"a {blue.animal} in a {yellow.number}", f"a {yellow.animal} in a {blue.number}"),
            ),
            "warehouse1": ("R4.5", _either(f"a {blue.animal}", f"a {yellow.animal}")),
            "warehouse2": ("R4.5", f"any animal {_either(f'in a {blue.number}', f'in a {yellow.number}')}"),
            "barn1": ("R4.4", "a chicken"),
            "barn2": ("R4.4", "any animal"),
        }[move.using]
        giver = f"The bonus of {move.using} gives" if move.using else "The dice give"
        figures = {"animal": move.animal, "space": move.space, "dice": list(dice.numbers)}
        found.append(Violation(rule, f"{giver} {offer}, not a {move.animal} in {move.space}.", figures))
    return found


def _either(one: str, other: str) -> str:
    return one if one == other else f"{one} or {other}"


def _collect(state: State, seat: int, move: Collect) -> Found:
    found, dice = _opening(state, seat, move)
    ranch, wood, nail = state.ranches[seat], 0, 0
    for _, w, n in move.boxes:
        wood += w
        nail += n
    if dice is not None:
        most = offers.resources(dice, ranch, move.using)
        if wood > most[0] or nail > most[1] or not (wood or nail):
            rule, giver = (
                ("R4.4", f"The bonus of {move.using} gives") if move.using else ("R2.4", "The dice show")
            )
            message = f"{giver} {Boxes(*most)}, and {move.player} crosses {Boxes(wood, nail)}."
            figures = {"wood": wood, "nail": nail, "most_wood": most[0], "most_nail": most[1]}
            found.append(Violation(rule, message if wood or nail else "Cross at least one box.", figures))
    return found + boxes(state, seat, move.boxes)


def boxes(state: State, seat: int, crossing: Crossing) -> Found:
    """Why these boxes cannot be crossed (R4.1, R4.2)."""
    ranch, found, completed = state.ranches[seat], [], 0
    for name, wood, nail in crossing:
        if name not in ranch.buildings:
            found.append(no_such_building(name))
            continue
        open_wood, open_nail = offers.open_boxes(state, ranch, name)
        if not (0 <= wood <= open_wood and 0 <= nail <= open_nail):
            left = f"only {Boxes(open_wood, open_nail)}" if open_wood or open_nail else "no box"
            figures = {
                "building": name,
                "wood": wood,
                "nail": nail,
                "open_wood": open_wood,
                "open_nail": open_nail,
            }
            found.append(
                Violation("R4.1", f"{name} has {left} left to cross, not {Boxes(wood, nail)}.", figures)
            )
        elif wood == open_wood and nail == open_nail and (wood or nail):
            completed += 1
    if completed and completed > (empty := ranch.marks.count(None)):
        message = f"This completes more buildings ({completed}) than the sheet has empty spaces ({empty})."
        found.append(Violation("R4.2", message, {"completed": completed, "empty": empty}))
    return found


def no_such_building(name: str) -> Violation:
    return Violation("R4.1", f"A sheet has no {name}, only {', '.join(BUILDINGS)}.", {"building": name})


def _pass(state: State, seat: int, move: Pass) -> Found:
    found = [] if "pass" in _ALLOWED[state.turns[seat].phase] else _out_of_phase(state, seat, "pass")
    dice = state.dice
    if dice is not None and (other := instead_of_passing(state, seat, dice)):
        could = f"rescue a {other.animal} in {other.space}" if isinstance(other, Rescue) else "collect"
        shown = Boxes(dice.wood, dice.nail)
        message = f"{move.player} may not pass: the dice show {shown}, and {move.player} can {could}."
        found.append(Violation("R2.5", message, {"wood": dice.wood, "nail": dice.nail}))
    return found


def _build(state: State, seat: int, move: Build) -> Found:
    ranch, turn, name = state.ranches[seat], state.turns[seat], move.building
    found = [] if "build" in _ALLOWED[turn.phase] else _out_of_phase(state, seat, "build")
    if name not in ranch.buildings:
        return [*found, no_such_building(name), *space(state, seat, move.space)]
    if name not in turn.undrawn:
        wood, nail = offers.open_boxes(state, ranch, name)
        reason = f"still needs {Boxes(wood, nail)}" if wood or nail else "has been drawn already"
        figures = {"building": name, "open_wood": wood, "open_nail": nail}
        found.append(Violation("R4.2", f"{move.player}'s {name} {reason}.", figures))
    return found + space(state, seat, move.space) + choice(name, move.bonus)


def choice(building: str, bonus: str | None) -> Found:
    """R4.3: a barn, and only a barn, is drawn with one of its two bonuses."""
    choices = BARNS.get(building)
    if bonus in (choices or (None,)):
        return []
    if choices is None:
        message = f"Only a barn has a bonus to choose, and not {building}."
    else:
        message = (
            f"{building} is drawn with its bonus, {' or '.join(choices)}{f', not {bonus}' if bonus else ''}."
        )
    return [
        Violation("R4.3", message, {"building": building, "bonus": bonus, "choices": list(choices or ())})
    ]


def _breed(state: State, seat: int, move: Breed) -> Found:
    turn, sheet, dice = state.turns[seat], state.match.sheet, state.dice
    found = [] if "breed" in _ALLOWED[turn.phase] else _out_of_phase(state, seat, "breed")
    if dice is not None and not dice.hearts:
        found = [violation for violation in found if violation.rule != "R3.1"]
        message = "Animals breed only if both dice show a heart, and blue {} and yellow {} do not."
        found.append(Violation("R3.1", message.format(*dice.numbers), {"dice": list(dice.numbers)}))
    indexes, marks = sheet.named.get(move.space), state.ranches[seat].marks
    if indexes is None or marks[indexes[-1]] is not None:
        found += space(state, seat, move.space)
    if dice is None or not dice.hearts or indexes is None:
        return found
    pen, kind = sheet.spaces[indexes[0]].pen, move.animal
    count = state.match.in_pen[pen](marks).count(kind)
    if kind in breeding_kinds(state) and has_young(turn, pen, kind, count):
        return found
    if kind not in breeding_kinds(state):
        reason = f"Only the kinds on the dice breed, and they show no {kind}."
    elif (pen, kind) in turn.bred:
        reason = f"The {kind}s of pen {pen} have had their one young of this round."
    else:
        reason = f"A young needs two {kind}s in its pen, and pen {pen} has {count}."
    return [*found, Violation("R3.2", reason, {"pen": pen, "animal": kind, "count": count})]


_CHECKS: dict[type, Callable[[State, int, Any], Found]] = {
    Rescue: _rescue,
    Collect: _collect,
    Pass: _pass,
    Build: _build,
    Breed: _breed,
}
