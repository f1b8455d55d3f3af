"""Vassal complains of each kind of error that the lint finds by reasoning, and not of its look-alike."""

from contextlib import suppress

import pytest

from tests.vassal.components.samples import small, unit
from tests.vassal.lint.archives import UNOPENABLE, unopenable
from tests.vassal.lint.test_checks import GO, chart, relay, renamed, saved, worked
from vkit.vassal import Extension, ctrl, named
from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.engine import EngineError
from vkit.vassal.lint import lint

TELL = t.Report(keys=[ctrl("G")], message="$A$ $L_Level$")


def going(condition="", **fields):
    return t.Trigger(menu_text="Go", key=ctrl("G"), condition=condition, **fields)


def matching(pattern):
    target = t.Target(by_property=True, property="BasicName", compare="=~", value=pattern)
    return t.GlobalKeyCommand(key=ctrl("G"), send=ctrl("Q"), target=target)


SOUND = {
    "ends by a condition": [GO, relay("a", "b"), relay("b", "a", condition="{1 == 2}")],
    "ends by deletion": [GO, relay("a", "end", "a"), t.Delete(key=named("end"))],
    "restricted": [GO, relay("a", "a"), t.RestrictCommands(keys=[named("a")])],
    "while": [going(loop=True, loop_type="while")],
    "branch": [worked("A", '{1 > 2 ? GetProperty("A") : 0}'), TELL],
    "pattern": [matching(r"(?<n>Tank)\p{L}*+")],
}
FAULTY = {
    "triggers": [GO, relay("a", "b"), relay("b", "a")],
    "to all": [t.GlobalKeyCommand(key=ctrl("G"), send=ctrl("G"))],
    "hotkey": [GO, t.GlobalHotkey(key=named("a"), hotkey=named("h"))],
    "until": [going(loop=True, loop_type="until")],
    "while": [going(loop=True, loop_type="while", loop_while="{true}")],
    "bare name": [worked("A", "{1 > 2 ? A : 0}"), TELL],
    "method": [going('{BasicName.matches("*a")}')],
    **{f"pattern {text}": [matching(text)] for text in ("(a", "a)", "[a", "*a", "[z-a]", "a{2,1}")},
    "layer": [t.Layer(name="L", images=["unit.svg"], follow=True, expression="{L_Level}"), TELL],  # goes on
}


def complains(engine, action):
    engine.errors.clear()
    with suppress(EngineError):
        action()
        return bool(engine.errors)
    return True


def has_errors(module):
    return any(found.severity == "error" for found in lint(module))


def with_pieces(pieces):
    module = small(*(unit(name, *traits) for name, traits in pieces.items()))
    module.add(c.GlobalKeyCommand(hotkey=named("h"), key=named("a")))
    return module


@pytest.mark.parametrize(("pieces", "faulty"), [(SOUND, False), (FAULTY, True)], ids=["sound", "faulty"])
def test_pieces(vassal, tmp_path, pieces, faulty):
    with_pieces(pieces).write(tmp_path / "pieces.vmod")
    verdicts = {}
    with vassal(tmp_path / "pieces.vmod", strict=False) as engine:
        for name, traits in pieces.items():
            engine.new_game()
            complained = complains(engine, lambda name=name: engine.key(engine.place(name, 99, 99), "ctrl G"))
            verdicts[name] = complained, has_errors(with_pieces({name: traits}))
    assert verdicts == dict.fromkeys(pieces, (faulty, faulty))


def test_buttons(vassal, tmp_path):
    buttons = [
        c.RandomTextButton(text="words", faces=["Sun"], numeric=True),
        c.SymbolicDiceButton(text="blank", children=[c.SymbolicDie()]),
        c.ActionButton(text="loop", hotkey=named("h"), sends=True, hotkeys=[named("h")]),
        c.DiceButton(text="none", count=0),
        c.RandomTextButton(text="faceless"),
    ]
    module = small()
    module.children += buttons
    module.write(tmp_path / "buttons.vmod")
    with vassal(tmp_path / "buttons.vmod", strict=False) as engine:
        engine.new_game()
        failing = [one for one in buttons if complains(engine, lambda one=one: engine.press(one.text))]
    errors = {found.component for found in lint(module) if found.severity == "error"}
    assert failing == buttons[:3] == [one for one in buttons if not errors.isdisjoint(one.walk())]


@pytest.mark.parametrize(
    "edit",
    [renamed(c.Map), lambda module: module.files.update({"Start.vsav": module.files["Start.vsav"][:99]})],
    ids=["renamed map", "cut short"],
)
def test_set_ups(vassal, tmp_path, edit):
    saved(module := small())
    edit(module)
    module.write(tmp_path / "setup.vmod")
    with vassal(tmp_path / "setup.vmod", strict=False) as engine:
        assert complains(engine, lambda: engine.new_game(setup="Start")) and has_errors(module)


def test_html_and_an_extension(vassal, tmp_path):
    module = small(unit("Tank", t.Label(text='<html><img src="lost.png"></html>')))
    for edit in chart('<img src="gone.png">'):
        edit(module)
    module.write(tmp_path / "chart.vmod")
    Extension(module="Other game").write(tmp_path / "other.vmdx")
    with vassal(tmp_path / "chart.vmod", [tmp_path / "other.vmdx"], strict=False) as engine:
        engine.new_game()
        engine.place("Tank", 99, 99)
        engine.screenshot(tmp_path / "map.png", "Main")
        assert "gone.png" in str(engine.errors) and "lost.png" in str(engine.errors)
        assert "Other game" in str(engine.errors + engine.chat())


@pytest.mark.parametrize("fault", UNOPENABLE)
def test_files(vassal, tmp_path, fault):
    with pytest.raises(EngineError):
        vassal(unopenable(fault, tmp_path))
