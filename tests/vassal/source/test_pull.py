import re
from random import Random

import pytest

from tests.vassal.edits import edited, reread, words
from tests.vassal.source.helpers import changed_lines, edit, snapshot, sources
from vkit.vassal import Package, source
from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.diff import diff
from vkit.vassal.logs import Add
from vkit.vassal.logs.files import read_stored


@pytest.fixture
def ford(tmp_path):
    source.create(tmp_path / "ford")
    return tmp_path / "ford"


def build(folder):
    return reread(source.read(folder).package)


def comments(folder):
    return sorted(re.findall(r"  # .*|^# .*", "\n".join(sources(folder).values()), re.MULTILINE))


def slots(module, name):
    return [slot for slot in module.find_all(c.PieceSlot) if slot.name == name]


def test_two_edits_change_two_lines_and_the_rows_stay_live(ford, vkit, tmp_path):
    module, before = build(ford), sources(ford)
    module.version, module.find(c.DiceButton).tooltip = "1.1", "Roll for combat"
    module.write(tmp_path / "edited.vmod")
    assert vkit("pull", ford, tmp_path / "edited.vmod").exit_code == 0
    assert [line for line in changed_lines(before, sources(ford)) if line[0] == "+"] == [
        '+version = "1.1"',
        '+DiceButton = { name = "2d6", text = "Roll", count = 2, sides = 6, tooltip = "Roll for combat" }',
    ]
    assert vkit("diff", ford, tmp_path / "edited.vmod").exit_code == 0
    edit(ford / "counters.csv", "Guards", "Old Guard")
    assert slots(build(ford), "Old Guard")


@pytest.mark.parametrize("seed", range(20))
def test_a_written_folder_loses_no_edit(ford, seed):
    module, marks = edited(build(ford), Random(seed), "ann")
    remarks = comments(ford)
    done = source.pull(ford, module)
    after = build(ford)
    assert diff(after, module) == sorted([*done.left, *done.followed], key=diff(after, module).index)
    named = " ".join(f"{one} {one.after}" for one in done.left)
    assert [word for word in marks if word not in words(after) + named] == []
    for one in done.left:  # only an order, or what rows make, is beyond it
        assert one.change == "moved" or re.search(
            "PieceSlot|Card|AtStartStack|ScrollList|svg|vsav", str(one)
        ), one
    if not any(one.change == "removed" for one in done.pulled):
        assert [remark for remark in remarks if remark.strip() not in "".join(sources(ford).values())] == []
    assert 'csv = "counters.csv"' in sources(ford)["module.toml"]


@pytest.mark.parametrize("seed", range(8))
def test_an_unpacked_folder_takes_every_edit(ford, seed, tmp_path):
    build(ford).write(tmp_path / "ford.vmod")
    source.unpack(tmp_path / "ford.vmod", folder := tmp_path / "unpacked")
    module, _ = edited(build(folder), Random(seed), "ann", 6)
    assert source.pull(folder, module).left == ()
    assert diff(build(folder), module) == []


def test_edits_to_pieces_go_into_their_rows(ford):
    rows = ford / "counters.csv"
    rows.write_bytes(
        b"\xef\xbb\xbfMy counters\r\n" + rows.read_bytes().replace(b",", b";").replace(b"\n", b"\r\n")
    )
    module, before = build(ford), rows.read_bytes()
    for slot in slots(module, "Guards"):
        slot.name = slot.piece.basic.name = "Old; Guard"
        slot.piece.find(t.Marker)[0].properties["Move"] = "3"
    module.find(c.AtStartStack, "1006").location = "1005"
    module.remove(slots(module, "Militia")[0])
    module.remove(module.find(c.Card, "Rain"))
    done = source.pull(ford, reread(module))
    old, new = (text.decode().split("\r\n") for text in (before, rows.read_bytes()))
    assert [line for line in old if line not in new] == [
        line for line in old if re.search("Guards|Lancers|Militia", line)
    ]
    changed = [line for line in new if line not in old]
    assert re.search('"Old; Guard";.*;5;3;3;0904', changed[0])
    assert ";1005" in changed[1]
    assert "Rain,1," in (ford / "events.csv").read_text("utf-8")
    assert [slot.gpid for slot in slots(build(ford), "Old; Guard")] == [
        slot.gpid for slot in slots(module, "Old; Guard")
    ]
    assert any(one.what == "image" for one in done.followed)


def scenario_maps(module):
    save = read_stored(module.files["rearguard.vsav"], "save").opening.commands
    return {one.state.partition(";")[0] for one in save if isinstance(one, Add) and one.type == "stack"}


@pytest.mark.parametrize("named_by", ["nothing", "a key", "a column"])
@pytest.mark.parametrize(("name", "first"), [("Ford", False), ("Alder Ford", True), ("Ford", True)])
def test_a_scenario_stays_on_a_map_that_is_renamed_or_no_longer_first(ford, named_by, name, first):
    if named_by == "a key":
        edit(ford / "module.toml", 'csv = "rearguard.csv"', 'csv = "rearguard.csv"\nmap = "Alder Ford"')
    elif named_by == "a column":
        (ford / "rearguard.csv").write_text("name,Map,location\nHussars,Alder Ford,0403\n", "utf-8")
    module = build(ford)
    module.find(c.Map).name = name
    if first:
        module.children.insert(module.children.index(module.find(c.Map)), c.Map(name="Overview"))
    done = source.pull(ford, reread(module))
    assert [one for one in done.left if one.path[-1] != "gpid"] == []  # ids derive from the map's name
    assert [one.name for one in build(ford).find_all(c.Map)] == ["Overview"] * first + [name]
    assert scenario_maps(source.read(ford).package) == {name}


def test_what_a_row_cannot_say_is_named(ford, vkit, tmp_path):
    module, before = build(ford), snapshot(ford)
    slots(module, "Guards")[0].piece.traits.append(t.Clone())
    module.write(tmp_path / "edited.vmod")
    result = vkit("pull", ford, tmp_path / "edited.vmod")
    assert (result.exit_code, snapshot(ford)) == (1, before)
    assert re.search(r'Not pulled.*\n.*"Guards" > trait \d \(clone\)', result.stdout)


def test_with_a_base_the_folders_own_changes_stay(ford):
    base, module = build(ford), build(ford)
    module.version = "1.1"
    edit(ford / "module.toml", "sides = 6", "sides = 8")
    assert source.pull(ford, reread(module), base=base).conflicts == ()
    assert (build(ford).version, build(ford).find(c.DiceButton).sides) == ("1.1", 8)


def test_unpacking_over_rows_says_that_they_are_cut_off(ford, vkit, tmp_path):
    build(ford).write(tmp_path / "ford.vmod")
    result = vkit("unpack", tmp_path / "ford.vmod", "-o", ford, "--force")
    assert re.search("counters.csv, events.csv.* no longer read.*vkit pull", result.stderr)


def identities(path):
    """Each slot's id and pictures, in order."""
    return [
        (slot.gpid, re.findall(r"[\w-]+\.svg", slot.piece.encode()))
        for slot in Package.read(path).find_all(c.PieceSlot)
    ]


@pytest.mark.parametrize(
    "renames",
    [
        {"counters.csv": "units.csv"},
        {"templates/counter.svg": "templates/front.svg"},
        {"Guards": "Old Guard", "Rain": "Storm"},
        {"events.csv": "cards.csv", "Rally": "Regroup"},
    ],
)
def test_ids_and_pictures_outlive_new_names(ford, vkit, tmp_path, renames):
    (ford / "pieces.lock").unlink(missing_ok=True)
    vkit("build", ford, "-o", tmp_path / "1.vmod")
    for old, new in renames.items():
        if (ford / old).exists():
            (ford / old).rename(ford / new)
        for path in (ford / "module.toml", *ford.glob("*.csv")):
            path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    for name in ("2.vmod", "3.vmod"):
        assert vkit("build", ford, "-o", tmp_path / name).exit_code == 0
        assert identities(tmp_path / name) == identities(tmp_path / "1.vmod")


def test_a_new_row_under_a_name_that_was_given_up_is_another_piece(ford, vkit, tmp_path):
    for old, new in (("Rain,2", "Storm,2"), ("Storm,2", "Rain,1,Wet,\nStorm,2")):
        vkit("build", ford, "-o", tmp_path / "old.vmod")
        edit(ford / "events.csv", old, new)
    before, after = Package.read(tmp_path / "old.vmod"), build(ford)
    assert (
        after.find(c.Card, "Storm").gpid
        == before.find(c.Card, "Storm").gpid
        != after.find(c.Card, "Rain").gpid
    )


def test_a_row_that_cannot_be_known_again_is_warned_of(ford, vkit, tmp_path):
    vkit("build", ford, "-o", tmp_path / "old.vmod")
    edit(ford / "events.csv", "Rain,2,Every", "Storm,2,Each")
    assert "rows have gone (Rain)" in vkit("build", ford, "-o", tmp_path / "new.vmod").stderr


def test_a_warning_is_given_once_and_names_the_folders_own_file(ford, vkit, tmp_path):
    build(ford).write(tmp_path / "built.vmod")
    (ford / "combat.csv").write_text("")
    told = vkit("pull", ford, tmp_path / "built.vmod").stderr
    assert told == f"{ford / 'combat.csv'}: warning: the file is empty, and so is its chart\n"
