from hypothesis import given
from hypothesis import strategies as st

from tests.pictures import texts
from vkit.core import svg
from vkit.core.leaflet import Leaflet


def drawn(words, **how):
    return texts(svg.centred(10, 10, svg.text(0, 0, words, 10, "#000", **how)))


@given(st.text(st.characters()))
def test_any_text_gives_a_well_formed_picture(words):
    assert len(drawn(words, fit=50)) == bool(words.split())


def test_markup_stays_text():
    assert drawn('<b a="1">&amp;</b>') == ['<b a="1">&amp;</b>']


def test_a_long_text_shrinks_before_it_is_cut():
    assert drawn("catapults", fit=30) == ["catapults"]
    (cut,) = drawn("catapults" * 9, fit=30)
    assert cut.endswith("…")
    assert svg.measure(cut, 5) <= 30


def test_a_leaflet_grows_to_hold_every_word():
    short, long = (Leaflet("Aid", 300, "#000", "#111", "#eee") for _ in range(2))
    short.table((1, 2), [("a", "word")])
    long.table((1, 2), [("a", "word " * 50)])
    assert long.picture().height > short.picture().height + 100
    assert " ".join(texts(long.picture())).count("word") == 50
