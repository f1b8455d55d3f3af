"""Images that Vassal cannot draw."""

import pytest

from tests.vassal.components.samples import small, unit
from tests.vassal.lint.pictures import BROKEN, DOUBTFUL, GIF, SOUND, filled, svg
from vkit.vassal.lint import lint


def findings(images):
    module = small(*(unit(name, image=name) for name in images))
    for name, content in ({"dot.gif": GIF} | images).items():
        module.add_image(name, content)
    return lint(module, ignore=["unused-image"])


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_image_is_an_error(name):
    content, words = BROKEN[name]
    (found,) = findings({name: content})
    assert (found.code, found.severity) == ("bad-image", "error")
    assert name in found.message and words in str(found)


def test_sound_images_pass():
    assert findings(SOUND) == []


def test_what_vassal_may_well_draw_is_a_warning():
    assert [found.severity for found in findings(DOUBTFUL)] == ["warning"] * len(DOUBTFUL)


def test_one_wrong_colour_in_many_images_is_one_finding():
    (found,) = findings({f"{number}.svg": filled("bleu") for number in range(3)})
    assert len(found.other_paths) == 2


def test_a_picture_that_nests_without_end_is_given_up_on():
    assert findings({"deep.svg": svg("<g>" * 100_000)}) == []
