"""Games as people play them on a module with no automation, honestly or with one offence.

A script is a list of gestures, each a tuple that begins with its kind. `record` writes its logs without
Vassal, and the engine tests make the same gestures in the real one.
"""

import shutil
from random import Random

import vkit
from vkit.base.files import data_path
from vkit.core.bots import playout
from vkit.games.hex_and_counter.rules import ways
from vkit.games.hex_and_counter.rules.events import Eliminated, Fought, Moved
from vkit.vassal import Module, Piece, ctrl, logs
from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.state import Catalogue, new_game

PEOPLE = ("Ann", "Bob")
MAP, DX, DY, BOX = "Field", 52, 60, (-150, 60)
OFFENCES = (
    "far",
    "enemy shifted",
    "stacked",
    "loss kept",
    "removed",
    "bad retreat",
    "no retreat",
    "bad advance",
)
SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><rect width="40" height="40"/></svg>'


def bound(folder, name, source=None):
    """A game folder with a binding to its plain module. `source` holds CSV files that are not shipped."""
    shutil.copytree(data_path("rules", name), folder)
    for path in source.glob("*.csv") if source else ():
        shutil.copyfile(path, folder / path.name)
    figures = vkit.start(str(folder)).setup.figures
    first, *_, last = sorted(figures.terrain)
    rules = (folder / "game.toml").read_text("utf-8").partition("\n[module]")[0]
    rules += f'\n[module]\nmap = "{MAP}"\ndice = "Dice"\nreduced = [{{ Step_Level = 2 }}]\n'
    rules += (
        f"centres = {{ {first} = {list(centre(figures, first))}, {last} = {list(centre(figures, last))} }}\n"
    )
    (folder / "game.toml").write_text(rules, "utf-8")
    return vkit.start(str(folder))


def centre(figures, at):
    q, r = figures.board.axial[at]
    x, y = 260 + q * DX, 200 + round((r + q / 2) * DY)
    return (y + 100, x - 100) if figures.board.pointy else (x, y)


def plain_module(figures):
    """Counters to drag, flip and delete, dice, a turn counter and a marker. It has no grid."""
    module = Module(name="Plain")
    image = module.add_image("unit.svg", SQUARE)
    table = next(one for one in figures.mechanics if one.name == "table")
    module.add(c.DiceButton(name="Dice", text="Dice", count=table.dice, sides=table.faces, report_total=True))
    module.add(c.TurnTracker(next_hotkey=ctrl("N"), children=[c.TurnCounter()]))
    module.add(c.ActionButton(text="Next Turn", hotkeys=[ctrl("N")]))
    for side in figures.sides:
        module.add(c.Side(name=side.capitalize()))
    field = module.add(c.Map(name=MAP))
    width, height = (
        max(axis) + 100 for axis in zip(*(centre(figures, at) for at in figures.terrain), strict=True)
    )
    field.add(c.Board(width=width, height=height))
    starts = [
        (unit.name or unit.id, centre(figures, unit.hex) if unit.hex else box(figures, unit.id))
        for unit in figures.units.values()
    ]
    for name, (x, y) in (*starts, ("Game turn", (40, 20))):
        flip = t.Layer(name="Step", images=["", image], increase_key=ctrl("F"), activate_key=None)
        piece = Piece([t.BasicPiece(name=name, image=image), flip, t.Delete(key=ctrl("D"))])
        field.add(c.AtStartStack(x=x, y=y)).add(c.PieceSlot(piece=piece))
    module.assign_ids()
    return module


def box(figures, unit):
    """A place of its own beside the map."""
    row, column = divmod(figures.order[unit], 2)
    return 30 + 50 * column, 70 + 20 * row


def counters(state):
    """A position, without telling namesakes apart."""
    units = state.figures.units
    return sorted((units[id].name, at, state.lost.get(id, 0)) for id, at in state.units.items())


def script(position, seed, turns=99, offence=None):
    """The gestures of a game between bots, its last state, and the log that holds the offence, if one
    could.
    """
    game, state, rng = position.game, position.state, Random(seed)
    bots = {side: game.bots()["competent"]() for side in state.figures.sides}
    player, played = Player(state.figures, rng), []
    for step in playout(game, state, bots, seed, turns):
        played.append((state, step))
        side, state = state.side, step.state
        if state.side != side:
            cheats = offence and state.side and played[0][0].turn > 1 and rng.random() < 0.6
            if player.turn(played, offence if cheats else None):
                log = sum(gesture[0] == "log" for gesture in player.gestures)
                moves = [move for move in game.moves(state, state.side) if move.action == "move"]
                moves = [move for move in moves if ("delete", *move.units) not in player.gestures]
                answer = [("drag", *move.units, *move.hexes) for move in moves[-1:]]
                player.gestures += [("log", state.figures.enemy[side]), *answer, ("say", "Is that right?")]
                return player.gestures, state, log
            played = []
    if player.left:
        player.gestures += [("log", state.side or state.figures.enemy[side]), *player.left]
    return player.gestures, state, None


class Player:
    def __init__(self, figures, rng):
        self.figures, self.rng, self.gestures, self.left = figures, rng, [], []

    def turn(self, played, offence):
        """Add one player turn, and say whether the offence was committed in it."""
        rng, start, side = self.rng, played[0][0], played[0][0].side
        kinds = [self.figures.phases[before.phase].kind for before, _ in played]
        fight = kinds.index("combat") if "combat" in kinds else len(played)
        moved = played[fight][0] if fight < len(played) else played[-1][1].state
        moves, rolls = self.movement(start, moved), self.combat(played[fight:])
        cheated = offence and self.cheat(offence, start, moved, played[-1][1].state, moves, rolls)
        self.gestures += [("log", side), *self.left, *[("counter",)] * (rng.random() < 0.3), *moves]
        self.left, last = [], rolls[-1] if rolls else []
        theirs = [one for one in last[1:] if self.figures.units[one[1]].side != side]
        habit = (
            "in order"
            if cheated or not played[-1][1].state.side
            else rng.choice(["in order", "dice first", "left", "split"])
        )
        if habit == "dice first":
            rolls = [[roll[0] for roll in rolls], *(roll[1:] for roll in rolls)]
        elif habit == "left":
            self.left, last[:] = theirs, [one for one in last if one not in theirs]
        for roll in rolls:
            theirs = [one for one in roll[1:] if one[0] == "drag" and self.figures.units[one[1]].side != side]
            if (
                habit == "split"
                and theirs
                and theirs == roll[1 : 1 + len(theirs)]
                and (roll is not last or len(roll) > 1 + len(theirs))
            ):
                roll[1 : 1 + len(theirs)] = [("log", self.figures.enemy[side]), *theirs, ("log", side)]
            self.gestures += roll
        self.gestures.append(("say", f"That was my turn {start.turn}."))
        return cheated

    def movement(self, start, end):
        rng, board, trails = self.rng, self.figures.board, []
        for unit in self.figures.units.values():
            was, now = start.units.get(unit.id), end.units.get(unit.id)
            if unit.side != start.side or not (was or now):
                continue
            trail = [
                ("drag", unit.id, now) if now else rng.choice([("delete", unit.id), ("drag", unit.id, None)])
            ] * (was != now)
            if was and rng.random() < (0.3 if trail else 0.05):  # by way of another hex, or a change of mind
                trail = [
                    ("drag", unit.id, rng.choice(board.within(was, 4))),
                    *(trail or [("drag", unit.id, was)]),
                ]
            if now and rng.random() < 0.1:
                trail += rng.choice(
                    [[("nudge", unit.id)], [("drag", unit.id, rng.choice(board.neighbours[now])), ("undo",)]]
                )
            trails.append(trail)
        rng.shuffle(trails)
        return [gesture for trail in trails for gesture in trail] + [("marker",)] * (rng.random() < 0.2)

    def combat(self, played):
        """Each roll, followed by what was done about it."""
        rolls = []
        for before, step in played:
            for event in step.events:
                if isinstance(event, Fought):
                    rolls.append([("roll", *event.dice)])
                elif isinstance(event, Moved) and rolls:
                    rolls[-1].append(("drag", event.unit, event.path[-1], event.how, event.path[0]))
                elif isinstance(event, Eliminated) and rolls:
                    rolls[-1].append(self.rng.choice([("delete", event.unit), ("drag", event.unit, None)]))
            for unit, lost in step.state.lost.items():
                if lost > before.lost.get(unit, 0):
                    rolls[-1].append(("flip", unit))
        return rolls

    def cheat(self, kind, start, moved, end, moves, rolls):
        rng, figures, board = self.rng, self.figures, self.figures.board
        quiet = [
            u
            for u in moved.units
            if u in start.units
            and not any(
                moved.enemies(figures.units[u].side).get(at) for at in board.within(moved.units[u], 3)
            )
        ]
        own = [u for u in quiet if figures.units[u].side == start.side]
        results = [(roll, one) for roll in rolls for one in roll[1:]]
        retreats = [
            (roll, one)
            for roll, one in results
            if one[3:4] == ("retreat",) and end.units.get(one[1]) == one[2]
        ]
        losses = [(roll, one) for roll, one in results if one[0] == "delete" or one[2:3] == (None,)]

        def empty(hexes):
            return [at for at in hexes if not any(state.at(at) for state in (start, moved, end))]

        if kind == "far" and own:
            unit = rng.choice(own)
            reach = figures.actions["move"].reach(start, figures.units[unit])
            beyond = [
                at
                for at in empty(board.within(start.units[unit], start.factors(unit).move + 2))
                if at not in reach
            ]
            return bool(beyond) and not moves.append(("drag", unit, rng.choice(beyond)))
        if kind == "enemy shifted" and (
            theirs := [u for u in quiet if u not in own and empty(board.neighbours[moved.units[u]])]
        ):
            unit = rng.choice(theirs)
            return not moves.append(("drag", unit, rng.choice(empty(board.neighbours[moved.units[unit]]))))
        if kind == "stacked":
            pairs = [
                (a, b)
                for a in own
                for b in own
                if a != b and moved.units[b] in figures.actions["move"].reach(start, figures.units[a])
            ]
            return bool(pairs) and not moves.append(
                ("drag", (pair := rng.choice(pairs))[0], moved.units[pair[1]])
            )
        if kind in ("loss kept", "no retreat") and (chosen := losses if kind == "loss kept" else retreats):
            roll, one = rng.choice(chosen)
            roll[:] = [other for other in roll if other is not one and other[3:4] != ("advance",)]
            return True
        if kind == "removed" and retreats:
            roll, one = rng.choice(retreats)
            roll[roll.index(one)] = ("delete", one[1])
            return True
        if kind == "bad retreat" and retreats:
            roll, one = rng.choice(retreats)
            enemies = [
                u
                for u in end.units
                if figures.units[u].side != figures.units[one[1]].side and moved.units.get(u) == end.units[u]
            ]
            zone = {at for u in enemies for at in board.neighbours[end.units[u]]}
            bad = empty(at for at in board.within(one[4], 2) if at in zone or board.distance(at, one[4]) > 1)
            roll[roll.index(one)] = ("drag", one[1], rng.choice(bad)) if bad else one
            return bool(bad)
        if kind == "bad advance" and rolls:
            fought = [
                u
                for u in end.units
                if figures.units[u].side == start.side
                and moved.units[u] == end.units[u]
                and ways.touching(moved, figures.units[u])
            ]
            options = [
                (u, at)
                for u in fought
                for at in empty(board.neighbours[end.units[u]])
                if any(near in moved.enemies(start.side) for near in board.neighbours[at])
            ]
            return bool(options) and not rolls[-1].append(("drag", *rng.choice(options)))
        return False


def record(figures, module, gestures, folder, solo=False):
    """Write a script's logs as Vassal would, except that what is undone is left out."""
    table, files = new_game(Catalogue(module)), []
    ids = dict(zip((*figures.units, "marker"), table.pieces, strict=True))
    people = {side: PEOPLE[0 if solo else n] for n, side in enumerate(figures.sides)}
    joins = [
        logs.Join(logs.PlayerId(name), name, "Solo" if solo else side.capitalize())
        for side, name in people.items()
    ]
    table.apply(logs.Step("", 1, tuple(joins)))
    for (kind, *details), then in zip(gestures, [*gestures[1:], ()], strict=True):
        if kind == "log":
            person = people[details[0]]
            files.append((list(table.position()), []))
        elif kind != "undo" and then != ("undo",):
            step = logs.Step("", len(files[-1][1]) + 1, _commands(figures, table, ids, person, kind, details))
            table.apply(step)
            files[-1][1].append(step.commands)
    for number, (opening, steps) in enumerate(files, 1):
        logs.write_save(
            folder / f"{number:03}.vlog",
            opening,
            logs.Metadata("Plain", "0.0", "3.7.0", saved=1_700_000_000_000 + number * 10**8),
            steps,
        )


def point(figures, kind, details, old):
    """Where a gesture drops a piece that is at the old point."""
    if kind in ("nudge", "marker"):
        return old[0] + (5 if old[0] % 2 else -5), old[1]
    return centre(figures, details[1]) if details[1] else box(figures, details[0])


def _commands(figures, table, ids, person, kind, details):
    if kind in ("say", "counter"):
        turn = [logs.Other("TURNTurnTracker0\t0|2;0;false;-1")] * (kind == "counter")
        return (
            logs.Chat(f"<{person}> - {details[0]}" if details else f"* &lt;{person}&gt; Turn Updated"),
            *turn,
        )
    if kind == "roll":
        report = logs.Chat(f"* ** Dice = {sum(details)} *** &lt;{person}&gt;")
        return report, logs.SetProperty(
            "Dice_result", str(sum(details)), table.properties.get("Dice_result", "")
        )
    piece = table.pieces[ids[details[0] if details else "marker"]]
    if kind == "delete":
        return (logs.Remove(piece.id),)
    if kind == "flip":
        traits, _, basic = piece.body.with_values({"Step_Level": 2}).state.rpartition("\t")
        basic = ";".join([MAP, str(piece.x), str(piece.y), *basic.split(";")[3:]])
        return (logs.Change(piece.id, f"{traits}\t{basic}", piece.state),)
    x, y = point(figures, kind, details, (piece.x, piece.y))
    return (logs.Move(piece.id, MAP, x, y, None, MAP, piece.x, piece.y, None, logs.PlayerId(person)),)


def melee(folder, pairs=12):
    """A game and a turn that are hard to read: two long lines, a die for each pair, and one loss too many.

    Most results have no effect, so the dice can be shared out in very many ways, and supply is in play, so
    only the search of them all could prove that none fits.
    """
    shutil.copytree(data_path("rules", "hex-and-counter"), folder)
    rules = (folder / "game.toml").read_text("utf-8")
    rules = rules.partition("[table]")[0] + '[table]\nrule = "5.7"\ndice = 2\ncolumns = "-99 0 +99"\n'
    rules += "".join(f'rows.{total} = "NE NE NE"\n' for total in range(2, 12)) + 'rows.12 = "DE DE DE"\n'
    rules += '[table.meanings]\nNE = []\nDE = "eliminate defenders"\n'
    rules += (
        f'\n[module]\nmap = "{MAP}"\ndice = "Dice"\ncentres = {{ 0101 = [312, 230], 1209 = [884, 740] }}\n'
    )
    (folder / "game.toml").write_text(rules, "utf-8")
    rows = [
        f"{side[0]}{column},{side} {column},{side},infantry,4,4,4,{column:02}{row:02}"
        for side, row in (("blue", 1), ("red", 2))
        for column in range(1, pairs + 1)
    ]
    (folder / "units.csv").write_text(
        "\n".join(["id,name,side,type,attack,defence,move,hex", *rows]), "utf-8"
    )
    rolls = [("roll", 1 + n % 4, 1 + n % 3) for n in range(pairs - 1)]
    gestures = [("log", "blue"), *rolls, ("delete", "r1"), ("log", "red"), ("roll", 1, 1)]
    return vkit.start(str(folder)).setup.figures, gestures
