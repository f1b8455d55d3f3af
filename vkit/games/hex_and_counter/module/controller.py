"""The unseen piece that weighs and rolls attacks, and ends phases."""

from __future__ import annotations

from collections.abc import Iterator

from vkit.games.hex_and_counter.mechanics.table import Table
from vkit.games.hex_and_counter.module import common, layout, supply
from vkit.games.hex_and_counter.module.common import (
    CHOOSING,
    Cells,
    in_list,
    may_play,
    one_of_units,
    pick,
    seat,
)
from vkit.games.hex_and_counter.module.layout import NOBODY
from vkit.games.hex_and_counter.module.odds import ATTACKERS, DEFENDERS, Member, Weighing, size, uncounted
from vkit.games.hex_and_counter.rules.figures import OVER, Figures
from vkit.table.parts import fixed, marks
from vkit.table.script import Script, any_of, first, joined, lookup, marked, text, total
from vkit.vassal import traits as t
from vkit.vassal.traits.piece import Piece
from vkit.vassal.values import Key, quote

_BOTH = f"{size(ATTACKERS)}>0&&{size(DEFENDERS)}>0"


def time_properties(f: Figures) -> dict[str, list[int]]:
    """The properties that follow `Clock`, with their value at each of its own."""
    times, numbers = layout.schedule(f), layout.numbers(f)
    phases = [f.phases.get(name) for _, name in times]
    return {
        "Turn": [turn for turn, _ in times],
        "Phase": [[*f.phases, OVER].index(name) for _, name in times],
        "Active": [numbers[phase.side] if phase else 0 for phase in phases],
        "Combat": [int(phase is not None and phase.kind == "combat") for phase in phases],
    }


def phase_name(f: Figures) -> str:
    return lookup("Phase", {n: quote(name) for n, name in enumerate(f.phases)}, '""')


def controller(f: Figures, cells: Cells) -> Piece:
    program = _Program(f, cells)
    return Piece([t.BasicPiece(name="Controller"), marks(Controller=1), *program.traits(), fixed(False)])


def _ids(force: str, between: str) -> str:
    return f'GetString("{force}").replace(","," ").trim().replace(" ","{between}")'


def _signed(number: str) -> str:
    return f'({number}>0?"+":"")+{number}'


class _Program(Script):
    def __init__(self, f: Figures, cells: Cells) -> None:
        super().__init__("controller")
        self.f, self.table = f, f.the(Table)
        self.weighing = Weighing(self, f, cells)
        self.as_worked_out = self.update("Lowered", 0), self.update("Shifted", 0)
        self.cancel = self.do(
            *(self.update(force, quote(NOBODY)) for force in (ATTACKERS, DEFENDERS)),
            *self.as_worked_out,
            *(self.set(name, '""') for name in ("Column", "Odds")),
        )
        self.on(common.CANCEL, self.cancel, when=CHOOSING)
        self._attacks()
        self._phases(cells)

    def _stamp(self, line: str, result: str = '""') -> Key:
        side = lookup(
            "Active", {number: quote(side) for side, number in layout.numbers(self.f).items()}, '""'
        )
        fields = {"seat": 'GetString("PlayerSide")', "side": side, "line": line, "result": result}
        stamp = text("{Serial}|{seat}|{Clock}|{side} {line}|{result}", **fields)
        return self.do(self.set("Serial", "Serial+1"), self.set("Stamp", stamp))

    def _unless(self, name: str, refusals: dict[str, str], *body: Key) -> list[Key]:
        """Run the body, or tell the player alone why not."""
        owner = text("Only {side} can do that now.", side=seat(self.f))
        refusals = {"Active==0": quote("The last turn is over."), f"!{may_play(self.f)}": owner, **refusals}
        return [
            self.let(name, first({test: number for number, test in enumerate(refusals, 1)}, 0)),
            self.alert(f"{name}>0", lookup(name, dict(enumerate(refusals.values(), 1)), '""')),
            self.when(f"{name}==0", *body),
        ]

    def _attacks(self) -> None:
        table = self.table
        best = f"Math.max(0,Math.min({len(table.names) - 1},Math.max(reached,0)+shift+Shifted))"
        weigh = self.when(_BOTH, self.weighing.run, self.let("column", f"Math.max(0,{best}-Lowered)"))
        show = self.do(
            weigh,
            self.set("Column", f'{_BOTH}?{self._column_name()}:""'),
            self.set("Odds", f'{_BOTH}?{self._odds()}+{self._doubt()}:""'),
        )
        self.on(common.WEIGH, *self.as_worked_out, show)
        self.on(common.LOWER, self.set("Lowered", "Lowered+1"), show)
        self.on(common.LEFT, self.set("Shifted", "Shifted-1"), show)
        self.on(common.RIGHT, self.set("Shifted", "Shifted+1"), show)
        refusals = {
            "Combat==0": quote("This is no combat phase."),
            f"!({_BOTH})": quote(
                "Choose the attackers and their targets first: select them, and press Ctrl+A."
            ),
        }
        if table.below == "refused":
            refusals["reached<0"] = quote(f"No attack is made below {table.names[0]} ({table.rule}).")
        self.on(common.ATTACK, weigh, *self._unless("noAttack", refusals, *self._roll()))

    def _column_name(self) -> str:
        name = pick("column", self.table.names)
        return f"(reached<0?{quote(f'below {self.table.names[0]}')}:{name})" if self.table.below else name

    def _odds(self) -> str:
        """`12 against 4, shift -1 (5.4): 2:1`"""
        scale, applied = self.weighing.scale, self.weighing.applied
        attack, defence = (
            f'({n}%{scale}==0?""+{n}/{scale}:""+Math.round({n}*100.0/{scale})/100.0)'
            for n in ("attack", "defence")
        )
        rules = joined({any_of(tests): quote(f", {rule}") for rule, tests in sorted(applied.items())})
        effects = {
            "shift!=0": f'", shift "+{_signed("shift")}',
            "modifier!=0": f'", roll "+{_signed("modifier")}',
            any_of(test for tests in applied.values() for test in tests): f'" ("+{rules}.substring(2)+")"',
            "Shifted!=0": f'", shift "+{_signed("Shifted")}+" by hand"',
            "Lowered!=0": '", lowered"',
        }
        values = {
            "attack": attack,
            "defence": defence,
            "effects": joined(effects),
            "column": self._column_name(),
        }
        return text("{attack} against {defence}{effects}: column {column}.", **values)

    def _doubt(self) -> str:
        doubts = {
            "strays>0": " But an attacker is not in contact with every target.",
            "weary>0": " But an attacker has fought already.",
        }
        rules = ", ".join(dict.fromkeys(one.rule for one in uncounted(self.f)))
        return first(
            {test: quote(why) for test, why in doubts.items()},
            quote(f" Count {rules} by hand." * bool(rules)),
        )

    def _roll(self) -> Iterator[Key]:
        table, codes = self.table, list(self.table.meanings)
        dice = [f"die{n}" for n in range(table.dice)]
        yield from (self.let(die, f"Random({table.faces})") for die in dice)
        low, high = min(table.rows), max(table.rows)
        yield self.let("row", f"Math.max({low},Math.min({high},{total(dice)}+modifier))")
        results = [codes.index(code) for _, row in sorted(table.rows.items()) for code in row]
        found = pick(f"(row-({low}))*{len(table.names)}+column", results)
        yield self.let(
            "result", f'reached<0?"{codes.index(table.below)}":{found}' if table.below in codes else found
        )
        rolled = '""+' + '+" "+'.join(dice)
        values = {"ours": _ids(ATTACKERS, " "), "theirs": _ids(DEFENDERS, " "), "dice": rolled}
        line = text(
            "attack {ours} vs {theirs}{at} roll {dice}",
            at=f'Lowered>0?" at "+{pick("column", table.names)}:""',
            **values,
        )
        yield self._stamp(line, lookup("result", dict(enumerate(map(quote, codes))), '""'))
        meanings = {n: quote(f"{code}, {table.meaning(code)}") for n, code in enumerate(codes)}
        yield self.set(
            "Result", text("Roll {dice}: {meaning}.", dice=rolled, meaning=lookup("result", meanings, '""'))
        )
        names = {
            "ours": _ids(ATTACKERS, ", "),
            "theirs": _ids(DEFENDERS, ", "),
            "result": 'GetString("Result")',
        }
        report = "{side} attacks {theirs} with {ours}. {odds} {result}"
        yield self.say(text(report, side=seat(self.f), odds=self._odds(), **names))
        yield self.set(
            "Fought",
            "+".join(
                ['GetString("Fought")', *(f'GetString("{n}").substring(1)' for n in (ATTACKERS, DEFENDERS))]
            ),
        )
        yield self.weighing.each(ATTACKERS, lambda unit: self._doom(unit, attackers=True))
        yield self.weighing.each(DEFENDERS, lambda unit: self._doom(unit, attackers=False))
        yield self.cancel
        remove = self.tell(
            marked("Worth_count"), common.ELIMINATE, when=in_list("Doomed", 'GetString("Unit")')
        )
        yield self.when('GetString("Doomed").length()>1', remove, self.set("Doomed", quote(NOBODY)))

    def _doom(self, unit: Member, attackers: bool) -> Iterator[Key]:
        """A result's eliminations leave no choice, so they are carried out. The players do the rest."""

        def of_type(kind: str) -> str:
            return one_of_units(
                self.f, unit.id, [one.id for one in self.f.units.values() if kind in ("", one.type)]
            )

        tests = [
            f"result=={number}&&{of_type(effect.type)}"
            for number, effects in enumerate(self.table.meanings.values())
            for effect in effects
            if effect.kind == "eliminate" and effect.attackers == attackers
        ]
        harmed = self.weighing.in_contact(unit) if attackers else "true"
        yield self.when(
            f"{harmed}&&{any_of(tests)}", self.set("Doomed", f'GetString("Doomed")+{unit.id}+","')
        )

    def _phases(self, cells: Cells) -> None:
        f = self.f
        heading = text("Turn {Turn}: {phase}.", phase=phase_name(f))
        over = quote("The last turn is over. vkit check names the winner.")
        lacking = text("Out of supply: {units}.", units=_ids("Unsupplied", ", "))
        begin = self.do(
            self.when(CHOOSING, self.cancel),
            *(
                self.update(name, f"Integer.parseInt({pick('Clock', values)})")
                for name, values in time_properties(f).items()
            ),
            self.update("Fought", quote(NOBODY)),
            self.update("Result", '""'),
            self.say(f"Active==0?{over}:{heading}"),
            *supply.tracing(self, f, cells),
            self.when('GetString("Unsupplied").length()>1', self.say(lacking)),
        )
        self.on(
            common.END, *self._unless("noEnd", {}, self._stamp('"end"'), self.set("Clock", "Clock+1"), begin)
        )
        said = self.say(text("{PlayerSide} goes back a phase by hand."))
        self.on(common.BACK, self.set("Clock", "Clock-1"), said, begin, when="Clock>0")
