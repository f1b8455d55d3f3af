from xml.etree import ElementTree

import pytest

from vkit.core import registry
from vkit.core.machine import Machine, Transition
from vkit.lab import diagram


def words(machine):
    return [e.text for e in ElementTree.fromstring(diagram.svg(machine)).iter() if e.text]


@pytest.mark.parametrize("name", registry.names())
def test_every_phase_and_transition_is_drawn(name):
    machine = registry.load(name).machine
    drawn, lines = words(machine), diagram.text(machine).splitlines()
    assert set(machine.phases) <= set(drawn)
    assert sorted(w for w in drawn if w.startswith("to ")) == sorted(
        f"to {t.target}" for t in machine.transitions
    )
    assert len(lines) == len(machine.phases) + len(machine.transitions)


def test_the_smallest_machine_and_odd_names():
    assert words(Machine("only", [])) == ["only", "start"]
    assert "if a < b" in words(Machine("<a>", [Transition("<a>", ("&",), "<a>", "a < b")]))
