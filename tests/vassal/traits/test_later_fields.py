"""The fields that Vassal 3.8 adds, as its source writes them."""

import pytest

from vkit.vassal import traits as t

MENU, TRAIL = t.MultiLocationCommand().encode_type(), t.MovementTrail().encode_type()


def test_they_have_names():
    menu = t.decode_trait(f"{MENU};{{Dist}};false;true")
    assert menu == t.MultiLocationCommand(sort_by="{Dist}", ascending=False, numeric=True)
    trail = t.decode_trait(f"{TRAIL};true", "false;Map0;1;3,4;true;1")
    assert trail == t.MovementTrail(
        ignore_same_location=True, map="Map0", points=[(3, 4)], started=True, settled=1
    )
    assert (trail.encode_state(), trail.as_written) == ("false;Map0;1;3,4;true;1", None)


def test_they_are_written_only_when_set():
    assert MENU.count(";") == 6
    assert t.MultiLocationCommand(sort_by="$x$").encode_type() == f"{MENU};$x$;true;false"
    assert t.MultiLocationCommand(extra=["$x$", "true"]).encode_type() == f"{MENU};$x$;true"


@pytest.mark.parametrize(
    "tail", ["", ";", ";;true;false", ";;true;true", ";a", ";;true;false;more", ";a;true;true;more"]
)
def test_nothing_is_lost(tail):
    read = t.decode_trait(MENU + tail)
    assert type(read).from_data(read.to_data()).encode_type() == MENU + tail
