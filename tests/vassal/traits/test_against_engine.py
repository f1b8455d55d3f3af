"""Our strings against those recorded from the real engine."""

import pytest

from tests.vassal.components.samples import small
from tests.vassal.traits.samples import CURRENT, damaged, recorded, samples
from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.lint import lint
from vkit.vassal.traits.base import BY_ID
from vkit.vassal.traits.piece import Piece

ENGINE = recorded()
SAMPLES = samples()


def meaning(data):
    """A trait's data without its notes on spelling."""
    if isinstance(data, dict):
        return {key: meaning(value) for key, value in data.items() if key != "as_written"}
    return [meaning(item) for item in data] if isinstance(data, list) else data


@pytest.mark.parametrize("name", SAMPLES)
def test_every_field_is_written_and_read_as_the_engine_does(name):
    assert SAMPLES[name].encode() == ENGINE["filled"][name]
    assert Piece.decode(ENGINE["filled"][name]) == SAMPLES[name]


def test_every_standard_trait_has_a_class():
    assert set(ENGINE["ids"]) == {f"{name};" for name in BY_ID.keys() - {t.BasicPiece.ID}}
    assert {type(t.decode_trait(text)) for text in ENGINE["new"]} == set(CURRENT) - {t.BasicPiece}


@pytest.mark.parametrize("text", ENGINE["new"])
def test_defaults_are_those_of_a_new_trait_in_the_editor(text):
    new = t.decode_trait(text)
    if isinstance(new, t.Layer):
        new.old_keys = t.Layer().old_keys  # unused; ours are what the editor saves
    assert new == type(new)()


def test_a_damaged_trait_is_a_lint_error_just_where_the_engine_complains():
    module = small(*(c.PieceSlot(name=name, piece=piece) for name, piece in damaged().items()))
    errors = [found for found in lint(module) if found.severity == "error" and found.code.startswith("bad-")]
    slots = {path[2] for found in errors for path in (found.path, *found.other_paths)}
    assert slots == {f'PieceSlot "{name}"' for name in ENGINE["broken"]}


@pytest.mark.parametrize(("old", "new"), ENGINE["upgraded"].items())
def test_an_old_trait_means_what_the_engine_takes_it_for(old, new):
    read = t.decode_trait(old)
    assert read.encode_type() == old
    assert type(read).from_data(meaning(read.to_data())).encode_type() == new
