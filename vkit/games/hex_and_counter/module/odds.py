"""What the chosen attack is worth, as a program for the controller. It follows each mechanic's `weigh`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from vkit.games.hex_and_counter.mechanics.assault import Assault
from vkit.games.hex_and_counter.mechanics.bombardment import Bombardment
from vkit.games.hex_and_counter.mechanics.defence import Defence
from vkit.games.hex_and_counter.mechanics.morale import Morale
from vkit.games.hex_and_counter.mechanics.shaken import Shaken
from vkit.games.hex_and_counter.mechanics.supply import Supply
from vkit.games.hex_and_counter.mechanics.table import Table
from vkit.games.hex_and_counter.module import layout
from vkit.games.hex_and_counter.module.common import Cells, by_relation, in_list, of_unit, one_of_units
from vkit.games.hex_and_counter.module.layout import ELIMINATED, MAP
from vkit.games.hex_and_counter.rules.figures import Figures, Hex
from vkit.games.hex_and_counter.rules.mechanic import Mechanic
from vkit.games.hex_and_counter.rules.parameters import Number
from vkit.table.script import Script, any_of, flag, one_of, total
from vkit.vassal.values import Key

ATTACKERS, DEFENDERS = "Attackers", "Defenders"
_KNOWN = (Assault, Defence, Morale, Shaken, Supply)
_FINEST = 3600  # parts of a strength point, so that totals stay within Java's integers


class Member(NamedTuple):
    """The unit that a loop has come to: its place in the list, its id and its cell, as code."""

    nth: str
    id: str
    at: str


def size(force: str) -> str:
    return f'(GetString("{force}").replaceAll("[^,]","").length()-1)'


def counted(f: Figures) -> tuple[list[Mechanic], int]:
    """The mechanics that the module reckons with, and into how many parts they split a strength point."""
    known, scale = [], 1
    for one in f.having["weigh"]:
        factors = [getattr(one, name, 1) for name in ("times", "attack_times", "defence_times")]
        finer = scale
        for denominator in {Fraction(n).denominator for n in factors} if type(one) in _KNOWN else ():
            finer *= denominator
        if type(one) in _KNOWN and finer <= _FINEST:
            known.append(one)
            scale = finer
    return known, scale


def uncounted(f: Figures) -> list[Mechanic]:
    """Those that players must count by hand, such as another package's."""
    known, _ = counted(f)
    return [one for one in f.having["weigh"] if one not in known]


class Weighing:
    """`run` leaves `attack` and `defence`, in parts of a point, and `shift`, `modifier` and `reached`.

    Its variables are triggers' indexes, which Vassal does not log, so they hold only within one action.
    """

    def __init__(self, s: Script, f: Figures, cells: Cells) -> None:
        self.s, self.f, self.cells = s, f, cells
        self.mechanics, self.scale = counted(f)
        self.applied: dict[str, list[str]] = {}
        """By a rule's number, the conditions under which it has changed this attack."""
        self._names = count(1)
        self._shifts: list[str] = []
        self._modifiers: list[str] = []
        steps = [
            self.each(ATTACKERS, self._contact),
            self.each(ATTACKERS, self._attacker),
            self.each(DEFENDERS, self._defender),
        ]
        self._morale()
        self.run = s.do(
            *steps,
            s.let("shift", total(self._shifts)),
            s.let("modifier", total(self._modifiers)),
            s.let("reached", self._column()),
        )

    def each(self, force: str, body: Callable[[Member], Iterator[Key]]) -> Key:
        number = next(self._names)
        unit = Member(f"unit{number}", f'GetString("{force}").split(",")[unit{number}+1]', f"at{number}")
        return self.s.repeat(
            unit.nth, 0, size(force), self.s.let(unit.at, of_unit("At", unit.id)), *body(unit)
        )

    @staticmethod
    def in_contact(attacker: Member) -> str:
        return f"(contacts>>{attacker.nth})%2!=0"

    def _new(self, stem: str) -> str:
        return f"{stem}{next(self._names)}"

    def _add(self, name: str, unit: Member, term: str) -> Key:
        """Keep a total over the loop that the unit is in."""
        return self.s.let(name, f"({unit.nth}==0?0:{name})+{term}")

    def _count(self, force: str, test: Callable[[Member], str]) -> tuple[str, Key]:
        """The name of how many of a force pass a test, and the command that counts them."""
        name = self._new("found")
        return name, self.each(force, lambda unit: iter([self._add(name, unit, flag(test(unit)))]))

    def _note(self, mechanic: Mechanic, unit: Member, condition: str) -> tuple[str, Key]:
        """Count the units to which a mechanic applies."""
        name = self._new("applies")
        self.applied.setdefault(mechanic.rule, []).append(f"{name}>0")
        return name, self._add(name, unit, flag(condition))

    def _is(self, unit: Member, units: frozenset[str] | list[str]) -> str:
        return one_of_units(self.f, unit.id, units)

    def _across(self, a: str, b: str, features: frozenset[str]) -> str:
        return self.cells.related(a, b, self.cells.sides(lambda x, y: self.f.board.between(x, y) & features))

    def _rounded(self, strength: str) -> str:
        rounding, scale = self.f.the(Table).rounding, self.scale
        if rounding == "none" or scale == 1:
            return strength
        return f"({strength}+{scale - 1 if rounding == 'up' else 0})/{scale}*{scale}"

    def _contact(self, unit: Member) -> Iterator[Key]:
        """`contacts` has a bit for each attacker that is in contact with every defender."""
        f, cells = self.f, self.cells
        bans = by_relation(
            f, f.units, lambda one: cells.sides(lambda a, b: not f.allows(one, a, b, "attack"))
        )

        def apart(target: Member) -> str:
            barred = (
                f"{self._is(unit, units)}&&{cells.related(unit.at, target.at, pairs)}"
                for pairs, units in bans.items()
                if pairs
            )
            return any_of([f"!{cells.touch(unit.at, target.at)}", *barred])

        missed, counting = self._count(DEFENDERS, apart)
        yield counting
        yield self._add("contacts", unit, f"({flag(f'{missed}==0')}<<{unit.nth})")
        yield self._add("assaulters", unit, flag(f"{missed}==0"))
        guns = {name for one in f.having["fires"] for name in getattr(one, "units", f.units)}
        yield self._add("strays", unit, flag(f"{missed}>0&&!{self._is(unit, list(guns))}"))
        yield self._add("weary", unit, flag(in_list("Fought", unit.id)))

    def _attacker(self, unit: Member) -> Iterator[Key]:
        strength = self._new("strength")
        yield self.s.let(strength, f"{of_unit('Attack', unit.id)}*{self.scale}")
        for one in self.mechanics:
            if isinstance(one, Assault):
                test = self._new("test")
                yield from self._assault(one, unit, test)
                applies = f"{test}>0"
                changed = f"Math.max(0,{_times(strength, one.times)}+({one.plus * self.scale}))"
            elif isinstance(one, Supply) and one.attack_times != 1:
                applies, changed = self._lacks(one, unit), _times(strength, one.attack_times)
            else:
                continue
            some, noting = self._note(one, unit, applies)
            yield noting
            if isinstance(one, Assault):
                self._shifts.append(f"({some}>0?{one.shift}:0)")
                self._modifiers.append(f"({some}>0?{one.roll}:0)")
            before, strength = strength, self._new("strength")
            yield self.s.let(strength, f"{applies}?{changed}:{before}")
        yield self._add("attack", unit, self._rounded(strength))

    def _assault(self, one: Assault, unit: Member, name: str) -> Iterator[Key]:
        tests, counts = [self._is(unit, one.units - one.but)], []
        if (across := one.across) is not None:
            counts.append(self._count(DEFENDERS, lambda other: self._across(unit.at, other.at, across)))
        if (into := one.into) is not None:
            counts.append(self._count(DEFENDERS, lambda other: self.cells.among(other.at, into)))
        if (beside := one.beside) is not None:
            counts.append(self._count(ATTACKERS, lambda it: f"{it.nth}!={unit.nth}&&{self._is(it, beside)}"))
        if one.origin is not None:
            tests.append(self.cells.among(unit.at, one.origin))
        if one.turns is not None:
            tests.append(one_of("Turn", sorted(one.turns)))
        yield from (counting for _, counting in counts)
        yield self.s.let(name, flag("&&".join([*tests, *(f"{found}>0" for found, _ in counts)])))

    def _lacks(self, one: Supply, unit: Member) -> str:
        return f"{self._is(unit, one.needy)}&&{in_list('Unsupplied', unit.id)}"

    def _defender(self, unit: Member) -> Iterator[Key]:
        s, strength, gains = self.s, self._new("strength"), dict[str, Defence]()
        yield s.let(strength, f"{of_unit('Defence', unit.id)}*{self.scale}")
        for one in self.mechanics:
            if isinstance(one, Defence):
                gain = self._new("gain")
                yield from self._cover(one, unit, gain, list(gains))
                gains[gain] = one
                applies, times = f"{gain}>0&&{self._is(unit, one.units)}", one.times
            elif isinstance(one, Shaken):
                applies, times = f"{of_unit('Moved', unit.id)}>0", one.times
            elif isinstance(one, Supply) and one.defence_times != 1:
                applies, times = self._lacks(one, unit), one.defence_times
            else:
                continue
            yield self._note(one, unit, applies)[1]
            before, strength = strength, self._new("strength")
            yield s.let(strength, f"{applies}?{_times(before, times)}:{before}")

        def of_hex(effect: str) -> str:
            return total(
                f"{gain}*({getattr(one, effect)})" for gain, one in gains.items() if getattr(one, effect)
            )

        earlier, counting = self._count(DEFENDERS, lambda it: f"{it.nth}<{unit.nth}&&{it.at}=={unit.at}")
        yield counting
        yield self._add(
            "defence", unit, f"{self._rounded(strength)}+({earlier}>0?0:{of_hex('plus')}*{self.scale})"
        )
        shift, roll = of_hex("shift"), of_hex("roll")
        better = f"{unit.nth}==0||{shift}<cover||{shift}==cover&&Math.abs({roll})>Math.abs(coverRoll)"
        yield s.when(better, s.let("cover", shift), s.let("coverRoll", roll))
        self._shifts.append("cover")
        self._modifiers.append("coverRoll")

    def _cover(self, one: Defence, unit: Member, name: str, earlier: list[str]) -> Iterator[Key]:
        """Whether the defender's hex gains."""
        gaining, counting = self._count(
            DEFENDERS, lambda it: f"{it.at}=={unit.at}&&{self._is(it, one.units)}"
        )
        yield counting
        reasons = [self.cells.among(unit.at, one.hexes)]
        if one.across:
            found, counting = self._count(
                ATTACKERS, lambda it: f"{self.in_contact(it)}&&{self._across(it.at, unit.at, one.across)}"
            )
            reasons.append(f"assaulters>0&&{found}==assaulters")
            yield counting
        if one.fire_across:
            shots = [shot for shot in self._shots() if one.crosses(*shot)]
            found, counting = self._count(ATTACKERS, lambda it: self.cells.related(it.at, unit.at, shots))
            reasons.append(f"assaulters==0&&{found}=={size(ATTACKERS)}")
            yield counting
        first = f"&&{total(earlier)}==0" if one.otherwise else ""
        yield self.s.let(name, flag(f"{gaining}>0{first}&&{any_of(reasons)}"))

    def _shots(self) -> set[tuple[Hex, Hex]]:
        """Each hex with each that could be bombarded from it."""
        board = self.f.board
        return {
            (origin, at)
            for one in self.f.every(Bombardment)
            for origin in self.f.terrain
            for at in board.within(origin, one.distance[-1])
            if board.distance(origin, at) in one.distance and one.sees(origin, at)
        }

    def _morale(self) -> None:
        for side, number in layout.numbers(self.f).items():
            tables = [one for one in self.mechanics if isinstance(one, Morale) and one.side == side]
            lost = f'SumZone("Worth_{{}}","{ELIMINATED}","{MAP}","{{{{Side=={number}}}}}")'.format
            broken = any_of(f"{lost(one.measure)}>={one.losses}" for one in tables)
            for one in tables:
                shift = f"({broken}?(Active=={number}?{one.shift}:{one.enemy_shift}):0)"
                self._shifts.append(shift)
                self.applied.setdefault(one.rule, []).append(f"{shift}!=0")

    def _column(self) -> str:
        """The column that the totals reach, which is -1 below the first."""
        table = self.f.the(Table)
        if ":" in table.names[0]:
            tests = [f"attack*{n.denominator}.0>=defence*{n.numerator}.0" for n in table.columns.values()]
        else:
            tests = [f"attack-defence>={n * self.scale}" for n in table.columns.values()]
        return f"{total(map(flag, tests))}-1"


def _times(strength: str, factor: Number) -> str:
    return f"{strength}/{factor.denominator}*{factor.numerator}"
