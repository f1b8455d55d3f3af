"""What a viewer cannot see is absent from the scene, not merely covered."""

import pytest

from tests.vassal.drawing.sample import deck, new_module, piece, seen, stack, table_of
from vkit.base.errors import InputError
from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.drawing import Painter
from vkit.vassal.logs import Join, PlayerId, Step


def holds(module, side=None, secrets=False, table=None):
    """Whether the red image, and the word Spy, are anywhere in what a viewer is given."""
    painter = Painter(module, side, secrets=secrets)
    sprites = [one for scene in painter.scenes(table or table_of(module)).values() for one in scene.sprites]
    image = any(it.data == module.files["images/red.png"] for one in sprites for it in one.picture.images)
    return image, "Spy" in repr(sprites) + repr(painter.skipped)


def spy(*traits):
    inner = t.Marker(properties={"Role": "Spy"}), t.Label(text="Spy"), t.Layer(images=["Spy.png"])
    return piece("red", *inner, *traits, name="Spy")


HIDING = {
    "mask": t.Mask(image="green.png", access="side", masked_by="North"),
    "mask of sides": t.Mask(image="green.png", access="sides", sides=["North"], masked_by="North"),
    "invisibility": t.Invisible(access="side", hidden_by="North"),
}


@pytest.mark.parametrize("trait", HIDING.values(), ids=HIDING)
def test_only_the_owner_sees_a_hidden_piece(trait):
    outer = t.Label(text="$Role$ $BasicName$ $PieceName$", property="Outer")
    module = new_module(stack(100, 100, spy(trait, outer)))
    assert holds(module) == holds(module, "South") == (False, False)
    assert holds(module, "North") == holds(module, secrets=True) == (True, True)


def test_a_players_mask_belongs_to_their_side_and_their_password_is_never_shown():
    module = new_module(stack(100, 100, spy(t.Mask(image="green.png", masked_by="hunter2"))))
    table, painter = table_of(module), Painter(module, "North")
    assert "Spy" not in repr(painter.scene(table, "Main").sprites)
    table.apply(Step("test", 1, (Join(PlayerId("hunter2"), "ann", "North"),)))
    shown = repr(painter.scene(table, "Main").sprites)
    assert "Spy" in shown and "hunter2" not in shown
    assert holds(module, "South", table=table) == (False, False)


def test_a_masked_piece_shows_its_back_and_has_no_id():
    module = new_module(stack(100, 100, spy(HIDING["mask"])))
    [tag] = [one.tag for one in Painter(module).scene(table_of(module), "Main").sprites if one.tag]
    assert (tag.id, tag.name) == (None, "?")
    assert seen(module, (110, 110)) == ["green"]
    assert seen(module, (110, 110), (85, 85), side="North") == ["red", "green"]
    assert seen(module, (110, 110), (85, 85), secrets=True) == ["red", "red"]


def test_an_invisible_piece_leaves_no_gap_and_no_mark_on_the_map():
    hidden = spy(t.AreaOfEffect(radius=80), HIDING["invisibility"])
    with_it, without = (new_module(stack(100, 100, *more, piece("green"))) for more in ([hidden], []))
    assert Painter(with_it).scene(table_of(with_it), "Main").flatten() == (
        Painter(without).scene(table_of(without), "Main").flatten()
    )


def test_a_deck_gives_away_no_card_but_a_top_one_that_is_face_up():
    mask = t.Mask(image="blue.png")
    face_down = new_module(deck(100, 100, spy(mask)))
    assert holds(face_down, "North") == (False, False)
    assert holds(face_down, secrets=True) == (True, True)
    assert holds(new_module(deck(100, 100, spy(mask), face_down="never"))) == (True, True)
    assert holds(new_module(deck(100, 100, spy(mask), piece("green"), face_down="never"))) == (False, False)


def test_a_private_map_is_its_sides_alone():
    module = new_module()
    module.add(c.PlayerHand(name="Hand", sides=["North"])).add(stack(50, 50, spy()))
    assert holds(module) == holds(module, "South") == (False, False)
    assert holds(module, "North") == holds(module, secrets=True) == (True, True)
    with pytest.raises(InputError, match='"Hand" is private'):
        Painter(module, "South").scene(table_of(module), "Hand")
