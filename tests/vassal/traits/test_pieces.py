import os
import random
import tomllib
import zipfile

import pytest
import tomli_w
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.vassal.traits.samples import samples
from vkit.base import limits
from vkit.vassal import traits as t
from vkit.vassal.fields import FieldError, Role, fields_of, leaves
from vkit.vassal.kinds import command_numbers
from vkit.vassal.traits.piece import Piece
from vkit.vassal.values import ctrl, named
from vkit.vassal.xmlfile import read_xml

SAMPLES = samples()
ROUNDS = int(os.environ.get("VKIT_FUZZ", "1"))  # more, for a longer hunt
TEXT = st.text("a\\';,/\t:|=~\n \"é", min_size=1, max_size=6)


def through_toml(piece):
    with command_numbers({}):
        return Piece.from_data(tomllib.loads(tomli_w.dumps(piece.to_data())))


def test_a_piece_is_written_outermost_first():
    piece = Piece([t.BasicPiece(name="1/7 Blue"), t.Marker(properties={"Side": "Blue"}), t.Delete()])
    assert piece.encode() == (
        "+/null/delete;Delete;68,130;\tmark;Side\\\tpiece;;;;1\\/7 Blue/\tBlue\\\tnull;0;0;;0"
    )


def test_a_prototype_gets_an_empty_basic_piece():
    assert Piece([t.Delete()]).traits == [t.BasicPiece(), t.Delete()]


@pytest.mark.parametrize("name", SAMPLES)
@settings(max_examples=4)
@example(text="a\tb", depth=1)
@example(text="a\\", depth=1)
@example(text="'a'", depth=2)
@example(text="\\;\\", depth=2)
@given(text=TEXT, depth=st.integers(0, 3))
def test_any_text_in_any_field_survives_or_is_refused_by_name(name, text, depth):
    sample = SAMPLES[name].traits[-1]
    for field_name, declared in fields_of(type(sample)).items():
        value = getattr(sample, field_name)
        if isinstance(value, str) and value and not declared.kind.choices and value != declared.default:
            value = text
        elif isinstance(value, dict):
            value = {text: text}
        elif declared.kind.name in ("list of text", "list of image", "list of expression") and value:
            value = [text] * len(value)
        elif field_name == "changes":
            value = [t.Change(menu_text=text, action="select", value=text, options=[text, text])]
        elif field_name == "target":
            value = t.Target(zone=text, attachment_id=text)
        elif declared.kind.name == "key" and value not in (None, declared.default) and "," not in text:
            value = named(text)
        else:
            continue
        changed = type(sample)(
            **{n: getattr(sample, n) for n in fields_of(type(sample))} | {field_name: value}
        )
        piece = Piece([changed, t.Delete()])
        for _ in range(depth):
            piece = Piece([t.Replace(marker=piece), t.Clone()])
        try:
            written = piece.encode()
        except FieldError as error:
            assert text.endswith("\\") or ("\t" in text and name == "basic-piece 1")
            assert field_name in str(error) or field_name in ("sides", "peek_key", "others_image")
        else:
            assert Piece.decode(written) == piece


@pytest.mark.parametrize("name", SAMPLES)
def test_every_trait_goes_through_toml(name):
    assert through_toml(SAMPLES[name]) == SAMPLES[name]


def test_damaged_text_is_kept_exactly_or_refused():
    chance = random.Random(1)
    texts = [piece.encode() for piece in SAMPLES.values()]
    texts += [
        Piece([t.decode_trait(old)]).encode() for old in ("emb;A;On;;;;;0;0;a.gif,A;b.gif", "nonRect;,m,1")
    ]
    kept = 0
    for _ in range(600 * ROUNDS):
        letters = list(chance.choice(texts))
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(2, len(letters) + 1)
            letters[at : at + chance.choice([0, 1, 1, 9, 60])] = chance.choice(
                ["", "''", "-1", *"\\';,\t:|0P"]
            )
        text = "".join(letters)
        try:
            piece = Piece.decode(text)
        except ValueError as error:
            assert "is not a piece" in str(error)
        else:
            assert piece.encode() == through_toml(piece).encode() == text
            kept += 1
    assert kept > 400


@pytest.mark.parametrize(
    "text",
    [
        "delete;Delete;D",
        "delete;Delete;68,2;;from;a;subclass",
        "delete;'Delete';0,0;",
        "delete;'ends in \\';68,130",
        "label;;;ten;0x102030;null;x",
        "mark;a,a,b",
        "globalkey;;;;;false;1;true;true;;;-1;COUNTER|true|CURMAP",
        "macro;;;57401,0,go,on",
        "emb;A\\;Reset\\;R\\;1;_On;;;;;0;0;a.gif,A;b.gif",
    ],
)
def test_odd_spellings_are_kept_and_are_not_custom(text):
    one = t.decode_trait(text, "")
    assert not isinstance(one, t.Custom)
    assert (one.encode_type(), one.encode_state()) == (text, "")


def test_any_data_in_any_field_is_written_or_refused():
    chance = random.Random(2)
    odd = [
        True,
        -1,
        2**40,
        0.5,
        "",
        "x",
        "a\\",
        "Ctrl+",
        [],
        [[]],
        [1, "a"],
        ["a"],
        {},
        {"a": 1},
        [{"a": []}],
    ]
    odd += [{"state": 10**9}, {"fields": -3}, {"state": "\\", "key": ";"}, {"traits": 1}, {"traits": [{}]}]
    outcomes = set()
    for _ in range(1500 * ROUNDS):
        data = chance.choice(list(SAMPLES.values())).to_data()
        table = data["traits"][-1]
        table[chance.choice([*table, "extra", "as_written"])] = chance.choice(odd)
        try:
            outcomes.add(isinstance(Piece.decode(Piece.from_data(data).encode()), Piece))
        except FieldError as error:
            outcomes.add(error.path[0])
    assert outcomes == {True, "traits"}


def test_an_edit_changes_only_its_own_token():
    old = t.decode_trait("label;L;Text;ten")
    old.menu_text = "Rename"
    assert old.encode_type() == "label;L;Rename;ten"
    old.font_size = 14
    assert old.encode_type() == "label;L;Rename;14"


def test_an_edit_to_a_field_that_an_old_trait_lacks_is_not_lost():
    old = t.decode_trait("emb2;Flip;2;F;;2;;;2;;;;1;false;0;0;a.gif;;true;side")
    assert old.activate_key == ctrl("F")
    old.activate_key = named("flip")
    assert t.decode_trait(old.encode_type()).activate_key == named("flip")


def test_wrong_values_that_were_read_are_reported():
    faults = dict(t.decode_trait("label;1,x;Text;ten").faults())
    assert faults == {"key": '"1,x" is not a key stroke', "font_size": '"ten" is not a whole number'}


@pytest.mark.parametrize(
    ("one", "message"),
    [
        (t.Label(font_size="big"), "traits[2].font_size: expected a whole number"),
        (t.Delete(key="D"), "traits[2].key: expected a Key"),
        (t.Trigger(actions=["go"]), "traits[2].actions[1]: expected a Key"),
        (t.Marker(properties={"a": 1}), "traits[2].properties: expected text"),
        (t.DoesNotStack(move="no"), "traits[2].move: expected one of"),
        (t.Mask(sides=["Red"]), 'only stored when access is "sides"'),
        ("delete;", "traits[2]: expected a trait"),
        (t.Delete, "traits[2]: expected a trait"),
    ],
)
def test_a_wrong_value_is_refused_by_name(one, message):
    with pytest.raises(FieldError) as caught:
        Piece([one]).encode()
    assert message in str(caught.value)


def test_a_character_that_xml_lacks_is_refused_by_name():
    with pytest.raises(FieldError, match=r"traits\[2\].text: .*U\+001B"):
        Piece([t.Label(text="a\x1b")]).check_xml()


def test_a_custom_trait_is_kept():
    text = "+/null/auto-bump\tpiece;;;;/x;y\tnull;0;0;;0"
    assert Piece.decode(text).traits[1] == t.Custom(type="auto-bump", state="x;y")
    assert Piece.decode(text).encode() == text


def test_pieces_nested_past_the_limit_are_kept_as_text():
    piece = Piece([t.BasicPiece(name="core")])
    for _ in range(limits.DEEPEST_PIECE + 5):
        outer = t.decode_trait("placemark;Go;G;null")
        outer.marker = piece
        piece = Piece([outer])
    assert Piece.decode(piece.encode()).encode() == piece.encode()


def test_too_many_traits_are_refused():
    with pytest.raises(FieldError, match="traits at most"):
        Piece([t.Delete()] * limits.MOST_TRAITS).encode()


def test_fields_say_what_they_refer_to():
    command = t.GlobalKeyCommand(send=named("go"), target=t.Target(map="Main"))
    found = {(kind.role, path, str(value)) for path, kind, value in leaves(command) if kind.role}
    assert found == {
        (Role.LISTENS, "key", "Ctrl+G"),
        (Role.SENDS, "send", "go"),
        (Role.MAP, "target.map", "Main"),
    }


def test_no_standard_trait_in_real_modules_falls_back(shared):
    texts = set()
    for path in sorted((shared / "corpus").glob("[mn]o*/*")):
        with zipfile.ZipFile(path) as archive:
            name = "buildFile.xml" if "buildFile.xml" in archive.namelist() else "buildFile"
            waiting = [read_xml(archive.read(name), path).root]
        for element in waiting:
            waiting += element.children
            texts |= {element.text} if element.text.startswith("+/") else set()
    assert len(texts) > 5000
    standard = {one.ID for piece in SAMPLES.values() for one in piece.traits}
    for text in texts:
        assert not standard & {one.type.partition(";")[0] for one in Piece.decode(text).find(t.Custom)}
