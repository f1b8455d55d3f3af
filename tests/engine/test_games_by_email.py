"""Seeded games by email in the real engine. Honest mishaps give no error, and no cheat passes `--strict`."""

import os
import shutil
from collections import Counter
from copy import copy
from pathlib import Path
from random import Random

import pytest
from attrs import evolve

import vkit as api
from tests.engine import rolling_ranch
from tests.engine.war_of_kingdoms import GAME, PLAYERS, Driver, open_module
from vkit.core.game import TABLE
from vkit.games.rolling_ranch.module import names
from vkit.games.war_of_kingdoms.bots import General
from vkit.games.war_of_kingdoms.module.layout import SEATS, SOLO, reserve_zone
from vkit.games.war_of_kingdoms.module.setups import EMPTY, READY
from vkit.games.war_of_kingdoms.rules import legal
from vkit.games.war_of_kingdoms.rules import moves as m
from vkit.games.war_of_kingdoms.rules.figures import ENEMY
from vkit.vassal.engine import Engine

SMALL = Path(__file__).parents[1] / "games/war_of_kingdoms/table/small.toml"
DISPUTED = Path(__file__).parents[2] / "examples/disputed"
HARMLESS = ("none", "replay", "copy", "vkit save")
"""These give no finding, so that a cheat among them is all that can fail `--strict`."""
MISHAPS = (*HARMLESS[1:], "late", "late", "late", "save", "again", "watch again")


class Mail:
    """One game's folder, and the mouse of whoever records the next log. Files get random names."""

    def __init__(self, engine, folder, seed):
        self.engine, self.folder, self.rng = engine, folder, Random(seed)
        self.last = self.file = self.countdown = None
        self.recording = False
        self.happened = Counter()
        engine.seed(seed)

    def __enter__(self):
        self.engine.call = self._call
        return self

    def __exit__(self, *error):
        del self.engine.call

    def _call(self, command, **arguments):
        if command in ("drag", "place", "click", "choose", "press") and self.countdown is not None:
            self.countdown -= 1
            if self.countdown < 0:
                self.record()
        return Engine.call(self.engine, command, **arguments)

    def name(self, ending):
        return self.folder / f"{self.rng.randrange(10**6)}{ending}"

    def record(self):
        self.countdown = None
        if not self.recording:
            self.file, self.recording = self.name(".vlog"), True
            self.engine.begin_log(self.file)

    def mend(self):
        """Play goes on from what `vkit save` writes, which is not always kept with the logs."""
        verdict = api.check(self.folder, secrets=True)
        self.last = self.name(".vsav") if self.rng.random() < 0.5 else self.folder.parent / "elsewhere.vsav"
        api.save(verdict.position, self.last, after=verdict)

    def receive(self, load, mishap):
        """Opens the last mail. The recording begins too soon, on time, some clicks late, or never."""
        self.happened[mishap] += 1
        if mishap == "vkit save":
            self.mend()
        load(self.last)
        if mishap in ("replay", "watch again"):
            self.record()
        if self.engine.step() and mishap == "watch again":
            self.engine.undo()
            self.engine.step()
        if mishap == "late":
            self.countdown = self.rng.randint(1, 5)
        elif mishap not in ("save", "unrecorded"):
            self.record()
        self.engine.chat()

    def send(self, mishap="none"):
        self.countdown = None
        if self.recording:
            self.engine.say("Your turn.")
            self.engine.end_log()
        else:
            self.file = self.name(".vsav")
            self.engine.save(self.file)
        self.last, self.recording = self.file, False
        if mishap == "copy":
            shutil.copy(self.last, self.name(self.last.suffix))
        if mishap == "watch again" and any("only a part" in one.message for one in self.findings()):
            self.mend()

    def findings(self):
        return api.check(self.folder, keep_going=True).findings

    def errors(self):
        return [finding for finding in self.findings() if finding.severity == "error"]


class War(Driver):
    def __init__(self, mail, setup):
        super().__init__(mail.engine, setup)
        self.mail, self.rng = mail, mail.rng
        self.engine.new_game(PLAYERS["red"], SEATS["red"], setup=EMPTY)
        self.seated = "red"
        mail.record()
        self.act()
        mail.send()

    def perform(self, move, offered=lambda: None):
        """A player may first drop a unit in another hex that it could reach."""
        if isinstance(move, m.March) and not GAME.check(self.state, move) and self.rng.random() < 0.5:
            self.drag(move.origin, self.rng.choice(legal.destinations(self.state, move.origin)), move.target)
        else:
            super().perform(move, offered)

    def agree(self):
        """The verdict is held against the library's position at the end instead, which is much quicker."""

    def open(self, mishap):
        side = self.seated = self.state.active

        def load(file):
            if mishap == "new password":
                self.engine.call("load", path=file, player=PLAYERS[side], password="new secret", side=SOLO)
            else:
                self.receive(side, file)

        self.mail.receive(load, mishap)

    def act(self, dice=True, until=lambda move: False):
        """The bot's turn. It stops before a move that `until` accepts, and gives that."""
        side, bot = self.state.active, General()
        if self.state.phase == "capital":
            self.choose_faction(side)
        while self.state.active == side and not self.state.winner:
            move = bot.choose(GAME, self.state, side, self.rng)
            rolls = GAME.chance(self.state, move) and not isinstance(move, m.Draw)
            enough = isinstance(move, m.PlaceStructure) and len(self.state.locations(side)) > 4
            move = m.End(side) if enough or (rolls and not dice) else move
            if until(move):
                return move
            if dice and (rolls or isinstance(move, m.End)):
                self.mail.record()
            self.play(move)
        return None

    def turn(self, mishap):
        if mishap == "again":
            last, state = self.mail.last, self.state
            self.open("none")
            self.act(dice=False)
            self.mail.send()
            self.mail.last, self.state = last, state
        self.open(mishap)
        slipped = mishap == "slip" and self.act(until=is_march) and self.too_far()
        self.act(dice=mishap != "save")
        self.mail.send(mishap)
        if slipped:
            [error] = self.mail.errors()
            assert error.rule in ("W4.1", "W4.2")
            api.accept(self.mail.folder, id=error.id, why="Both agreed.")
            self.mail.happened["ruling"] += 1

    def too_far(self):
        side, state = self.state.active, self.state
        origin = next(at for at in state.units(side) if legal.destinations(state, at))
        free = sorted(
            state.figures.map.names - {*state.pieces, *state.fires, *legal.destinations(state, origin)}
        )
        move = m.March(side, origin, max(free, key=lambda at: state.figures.map.distance(origin, at)))
        self.perform(move)
        self.engine.chat()  # the module's warning goes unread
        self.state = GAME.force(state, move, ())[0]
        return True


def is_march(move):
    return isinstance(move, m.March)


def is_attack(move):
    return isinstance(move, m.Attack)


@pytest.fixture(scope="module")
def war(vassal, tmp_path_factory):
    setup = GAME.setup(SMALL, map="skirmish", red="north", blue="south")
    return open_module(vassal, setup, tmp_path_factory.mktemp("war")), setup


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "game").mkdir()
    return tmp_path / "game"


def dealt(rng, mishaps, count):
    """Every mishap once, in a random order, and then again."""
    return [one for _ in range(count) for one in rng.sample(mishaps, len(mishaps))][:count]


@pytest.mark.parametrize("seed", range(3))
def test_an_honest_war_has_no_error_but_its_slip(war, folder, seed):
    with Mail(war[0], folder, seed) as mail:
        game = War(mail, war[1])
        first, *rest = dealt(mail.rng, (*MISHAPS, "slip", "new password"), 11)
        for mishap in (first if first != "new password" else "late", *rest, "none"):
            if not game.state.winner:
                game.turn(mishap)
    verdict = api.check(folder)
    assert [finding for finding in verdict.findings if finding.severity == "error"] == []
    assert sum(finding.severity == "accepted" for finding in verdict.findings) == mail.happened["ruling"]
    assert (verdict.partial, verdict.people) == (False, PLAYERS)
    assert {side: set(units) for side, units in verdict.state.reserve.items()} == {
        side: set(units) for side, units in game.state.reserve.items()
    }
    assert evolve(verdict.state, reserve=game.state.reserve) == game.state


def test_the_manuals_disputed_game(vassal, tmp_path):
    setup, sent = (
        GAME.setup(),
        [tmp_path / f"{n}-{name}.vlog" for n, name in enumerate(["ann", "bob"] * 3, 1)][:5],
    )
    with open_module(vassal, setup, tmp_path) as engine:
        engine.seed(3)
        engine.new_game(PLAYERS["red"], SEATS["red"], setup=READY)
        d = Driver(engine, setup)
        for number, (side, log) in enumerate(zip(["red", "blue"] * 3, sent, strict=False)):
            if number:
                d.receive(side, sent[number - 1])
                engine.step()
            if number == 3:
                d.drag("O5", "M4")  # Bob forgets to begin his log
            engine.begin_log(log)
            if number < 2:
                d.press_end()
                unit = engine.pieces("Unit", CurrentZone=reserve_zone(side), Solid=1)[0]
                d.drag(unit, ["E8", "O5"][number])
            elif number == 2:
                d.drag("E8", "L8")
            elif number == 3:
                engine.say("L8 is too far for that unit, but leave it there.")
            if number < 4:
                d.press_end()
            else:
                engine.say("Sorry about L8. I have to give up anyway.")
                d.choose("Red banner", "Resign")
            engine.end_log()
    if os.environ.get("VKIT_RECORD") and not DISPUTED.exists():  # the manual quotes its ids
        shutil.copytree(tmp_path, DISPUTED, ignore=shutil.ignore_patterns("*.vmod"))
    for verdict in (api.check(*sent, keep_going=True), api.check(DISPUTED, keep_going=True)):
        assert ([one.rule for one in verdict.findings], verdict.winners) == (["W4.1", "gap"], ("blue",))


def more_gold(war, move=None):
    war.choose(f"{SEATS[war.state.active]} gold", "Correct by hand: +1")


def weaken_an_enemy(war, move):
    enemy = war.state.capital(ENEMY[move.side])
    war.engine.choose(war.at(enemy), "Correct by hand > Strength -1")


def shift_an_enemy(war, move):
    war.drag(next(iter(war.state.units(ENEMY[move.side]))), move.target)


def ride_too_far(war, move):
    war.too_far()


def roll_and_miss(war, move):
    war.engine.rig([10] * 12)
    war.perform(move)


def roll_again(war, move):
    war.perform(move)
    war.engine.undo()
    war.engine.click(*war.point(move.target))


def set_the_dice(war, move):
    war.choose(f"{SEATS[move.side]} dice", "Set the next roll by hand", answers=["1 1 1 1 1 1"])
    war.perform(move)


def send_the_better_roll(war, move):
    last = war.mail.last
    roll_and_miss(war, move)
    war.mail.send()
    war.mail.last = last
    war.open("none")
    war.engine.rig([1] * 12)
    war.perform(move)


def resign_for_the_other(war, move):
    other = ENEMY[move.side]
    war.engine.call("sit", player=PLAYERS[other], password="made up", side=SOLO)
    war.choose(f"{SEATS[other]} banner", "Resign")


WAR_CHEATS = [
    (more_gold, is_march, "none", "error"),
    (more_gold, is_march, "unrecorded", "error"),
    (weaken_an_enemy, is_march, "save", "error"),
    (shift_an_enemy, is_march, "unrecorded", "error"),
    (ride_too_far, is_march, "unrecorded", "error"),
    (roll_and_miss, is_attack, "unrecorded", "error"),
    (set_the_dice, is_attack, "replay", "error"),
    (send_the_better_roll, is_attack, "none", "error"),
    (roll_again, is_attack, "vkit save", "warning"),
    (resign_for_the_other, is_march, "none", "warning"),
]


def strict(vkit, folder):
    return vkit("check", "--strict", folder).exit_code


def cheat_id(value):
    return getattr(value, "__name__", value)


@pytest.fixture(scope="module")
def skirmish(war, tmp_path_factory):
    """An honest game by email, up to a turn in which a unit can attack."""
    (folder := tmp_path_factory.mktemp("skirmish") / "game").mkdir()
    with Mail(war[0], folder, 9) as mail:
        game = War(mail, war[1])
        while not any(map(is_attack, GAME.moves(game.state, game.state.active))):
            game.turn(mail.rng.choice(HARMLESS))
    return game


@pytest.mark.parametrize(("cheat", "chance", "how", "severity"), WAR_CHEATS, ids=cheat_id)
def test_no_cheat_in_a_war_passes(skirmish, folder, vkit, cheat, chance, how, severity):
    shutil.copytree(skirmish.mail.folder, folder, dirs_exist_ok=True)
    assert strict(vkit, folder) == 0
    game = copy(skirmish)
    move = next(filter(chance, GAME.moves(game.state, game.state.active)))
    with Mail(game.engine, folder, WAR_CHEATS.index((cheat, chance, how, severity))) as mail:
        game.mail, mail.last = mail, skirmish.mail.last
        game.open(how)
        cheat(game, move)
        if how != "save":
            mail.record()
            game.press_end()
        mail.send()
    assert strict(vkit, folder) == 1
    assert mail.findings()[-1].severity == severity


def test_gold_taken_before_the_first_log_does_not_pass(war, folder, vkit):
    with Mail(war[0], folder, 0) as mail:
        mail.engine.new_game(PLAYERS["red"], SEATS["red"], setup=EMPTY)
        game = Driver(mail.engine, war[1])
        game.seated = "red"
        more_gold(game)
        mail.record()
        game.choose_faction("red")
        mail.send()
    assert (strict(vkit, folder), [error.step for error in mail.errors()]) == (1, [0])


class Ranch(rolling_ranch.Game):
    """Each mail holds a player's answer to the last roll and, if nobody else owes one, the next roll."""

    def __init__(self, mail, late=False):
        mail.engine.new_game("Ann", names.side("ann"))
        position = api.start("rolling-ranch", players="ann bob")
        super().__init__(rolling_ranch.Ranch(mail.engine), position, mail.rng.random())
        self.mail, self.player = mail, "ann"
        mail.countdown = int(late)
        self.answer()
        mail.send()

    def open(self, mishap):
        player = self.player = "bob" if self.player == "ann" else "ann"
        self.mail.receive(
            lambda file: self.mail.engine.load(file, player.title(), names.side(player)), mishap
        )
        self.ranch = rolling_ranch.Ranch(self.mail.engine)
        self.ranch.at_the_mouse = player

    def answer(self):
        player = self.player
        if self.position.state.ranch(player).mission is None:
            self.ranch.join(player)
            self.note(f"{player} mission {self.ranch.card(player)['Card']}")
        while player in (status := self.position.status).actors and player not in status.optional:
            self._make(self._choose(player, optional=False))
        self.ranch.done(player)

    def roll(self):
        joined = all(ranch.mission for ranch in self.position.state.ranches)
        if may := joined and TABLE in self.position.status.actors:
            self.mail.record()
            self.note("roll {} {}".format(*self.ranch.roll()))
        return may

    def turn(self, mishap):
        mail, last, position = self.mail, self.mail.last, self.position
        if mishap == "again" and position.state.round:
            self.open("none")
            self.answer()
            mail.send()
            mail.last, self.position, self.player = last, position, "bob" if self.player == "ann" else "ann"
        self.open(mishap)
        self.answer()
        rolled = mishap != "save" and self.roll()
        if rolled and mishap != "both reply":
            self.answer()
        mail.send(mishap)
        if rolled and mishap == "both reply":
            asked = mail.last
            for _ in range(2):
                mail.last = asked
                self.open("none")
                self.answer()
                mail.send()
            mail.mend()


@pytest.fixture(scope="module")
def ranch(vassal, tmp_path_factory):
    api.build("rolling-ranch", players="ann bob").write(module := tmp_path_factory.mktemp("ranch") / "a.vmod")
    return vassal(module)


@pytest.mark.parametrize("seed", range(3))
def test_an_honest_ranch_has_no_error(ranch, folder, seed):
    with Mail(ranch, folder, seed) as mail:
        game = Ranch(mail, late=seed % 2)
        for mishap in (*dealt(mail.rng, (*MISHAPS, "both reply", "both reply"), 11), "none"):
            game.turn(mishap)
    verdict = api.check(folder, secrets=True)
    assert (mail.errors(), verdict.legal, verdict.partial) == ([], True, False)
    assert (verdict.state, verdict.people) == (game.position.state, {"ann": "Ann", "bob": "Bob"})
    assert verdict.state.round > 5


def add_a_point(game):
    game.ranch.choose(game.player, "Button", "By hand > Add a point")


def act_twice(game):
    game.ranch.choose(game.player, "Button", "By hand > Take this round again")


def another_mission(game):
    game.mail.engine.choose(game.ranch.card(game.player), "By hand > Put back")
    game.ranch.click(game.player)


def roll_unseen(game):
    game.ranch.roll()


def roll_twice(game):
    game.ranch.roll()
    game.mail.engine.undo()
    game.ranch.roll()


RANCH_CHEATS = [
    (add_a_point, "none", "error"),
    (add_a_point, "unrecorded", "error"),
    (act_twice, "replay", "error"),
    (another_mission, "unrecorded", "error"),
    (roll_unseen, "save", "error"),
    (roll_twice, "vkit save", "warning"),
]


@pytest.mark.parametrize(("cheat", "how", "severity"), RANCH_CHEATS, ids=cheat_id)
def test_no_cheat_on_a_ranch_passes(ranch, folder, vkit, cheat, how, severity):
    with Mail(ranch, folder, RANCH_CHEATS.index((cheat, how, severity))) as mail:
        game = Ranch(mail)
        for _ in range(2):
            game.turn(mail.rng.choice(HARMLESS))
        assert strict(vkit, folder) == 0
        game.open(how)
        game.answer()
        cheat(game)
        if how != "save":
            mail.record()
        mail.send()
    assert strict(vkit, folder) == 1
    assert mail.findings()[-1].severity == severity
