import json
import os
import shutil
import subprocess
import sys
import zipfile
from random import Random

import pytest

import vkit as api
from tests.vassal.edits import edited, reread, words
from vkit.base.files import data_path
from vkit.vassal import Package, Piece
from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.diff import diff, merge

BASE = reread(api.build(data_path("modules", "starter")))


def version(change):
    copy = reread(BASE)
    change(copy)
    return reread(copy)


def with_piece(name):
    piece = Piece([t.BasicPiece(name=name), t.PlaceMarker(gpid="8")])
    return version(lambda m: m.find(c.ScrollList, "Red").add(c.PieceSlot(gpid="7", piece=piece)))


def unit_trait(module, kind):
    return module.find(c.PrototypeDefinition).piece.find(kind)[0]


@pytest.mark.parametrize("seed", range(25))
def test_no_edit_is_lost(seed):
    rng = Random(seed)
    (ours, our_words), (theirs, their_words) = edited(BASE, rng, "ann"), edited(BASE, rng, "bob")
    merged = merge(BASE, ours, theirs)
    result = words(merged.package)
    assert [word for word in our_words if word not in result] == []
    assert [word for word in their_words if word not in result + "".join(merged.conflicts)] == []
    ids = [slot.gpid for slot in merged.package.find_all(c.PieceSlot)]
    assert len(set(ids)) == len(ids)
    if not merged.conflicts:
        gone = [
            {s.gpid for s in BASE.find_all(c.PieceSlot)} - {s.gpid for s in one.find_all(c.PieceSlot)}
            for one in (ours, theirs)
        ]
        assert not (gone[0] | gone[1]) & set(ids)
    for trio in ((BASE, ours, BASE), (BASE, BASE, ours), (BASE, ours, ours)):
        alone = merge(*trio)
        assert (diff(alone.package, ours), alone.conflicts) == ([], ())


def test_new_pieces_with_one_id_both_survive():
    merged = merge(BASE, with_piece("Ann unit"), with_piece("Bob unit"))
    ann, bob = merged.package.find(c.ScrollList, "Red").children[-2:]
    assert (ann.name, ann.gpid, bob.name, merged.conflicts) == ("Ann unit", "7", "Bob unit", ())
    assert len({ann.gpid, bob.gpid, ann.piece.traits[1].gpid, bob.piece.traits[1].gpid}) == 4
    assert merged.package.next_gpid > int(bob.gpid)
    assert f"its id 7 was taken, so it is {bob.gpid}" in merged.notes[0]


def test_two_fields_of_one_trait_merge_and_one_field_conflicts():
    ours = version(lambda m: setattr(unit_trait(m, t.Delete), "menu_text", "Kill"))
    other_field = version(lambda m: setattr(unit_trait(m, t.Delete), "description", "Gone"))
    both = unit_trait(merge(BASE, ours, other_field).package, t.Delete)
    assert (both.menu_text, both.description) == ("Kill", "Gone")
    same_field = version(lambda m: setattr(unit_trait(m, t.Delete), "menu_text", "Rout"))
    assert merge(BASE, ours, same_field).conflicts == (
        'PrototypeDefinition "Unit" > trait delete > menu_text: it was "Eliminate"; ours has "Kill"'
        ' and theirs "Rout". Ours is kept.',
    )


def test_what_one_removed_and_the_other_changed_is_kept_whole():
    ours = version(lambda m: m.remove(m.find(c.Deck)))
    theirs = version(lambda m: m.find(c.Card).piece.traits.append(t.Delete()))
    merged = merge(BASE, ours, theirs)
    assert diff(merged.package, theirs) == []
    assert [one.partition(": ")[2] for one in merged.conflicts] == [
        "ours removed it, and theirs changed it. It is kept."
    ]


def test_moves_into_each_other_lose_nothing():
    base = version(lambda m: [m.add(c.ModuleFolder(name=name)) for name in "AB"])
    sides = []
    for outer, inner in ("AB", "BA"):
        side = reread(base)
        side.remove(moved := side.find(c.ModuleFolder, inner))
        side.find(c.ModuleFolder, outer).add(moved)
        sides.append(side)
    merged = merge(base, *sides)
    assert (diff(merged.package, sides[0]), len(merged.conflicts)) == ([], 1)


def test_moving_unnamed_components_into_a_folder_removes_nothing():
    base = version(lambda m: [m.find(c.Map).add(c.MouseOverViewer(description=one)) for one in ("a", "b")])
    after = reread(base)
    after.remove(viewer := after.find_all(c.MouseOverViewer)[-1])
    after.find(c.Map).add(c.MapFolder(name="Rollovers")).add(viewer)
    assert [(one.change, one.path[-1]) for one in diff(base, after)] == [
        ("added", 'MapFolder "Rollovers"'),
        ("moved", 'MouseOverViewer "b"'),
    ]


@pytest.mark.parametrize(
    ("change", "harm"),
    [
        (lambda m: setattr(m.find(c.Map), "name", "Ford"), "pieces on this map are lost"),
        (lambda m: setattr(m.find(c.Board), "name", "Ford"), "use this board"),
        (lambda m: setattr(m.find(c.Deck), "name", "Cards"), "this deck"),
        (lambda m: m.remove(m.find(c.Deck)), "this deck"),
        (lambda m: setattr(m.find(c.PieceSlot), "gpid", "5"), "old id"),
        (lambda m: m.files.pop("images/card-back.svg"), "show this image"),
        (lambda m: setattr(m, "version", "2"), None),
        (lambda m: setattr(m.find(c.DiceButton), "name", "Dice"), None),
    ],
)
def test_diff_marks_what_breaks_games_in_progress(change, harm, vkit, tmp_path):
    BASE.write(tmp_path / "a.vmod")
    version(change).write(tmp_path / "b.vmod")
    first = json.loads(vkit("diff", "--json", tmp_path / "a.vmod", tmp_path / "b.vmod").stdout)[
        "differences"
    ][0]
    text = vkit("diff", tmp_path / "a.vmod", tmp_path / "b.vmod").stdout
    assert (harm in first["breaks"] and harm in text) if harm else "breaks" not in {*first, *text.split()}


def test_translated_names_survive_a_new_version_and_a_merge(vkit, tmp_path):
    german = '<name lang="de">Furt</name>'
    theirs = reread(BASE)
    theirs.update_metadata()
    theirs.files["moduledata"] = theirs.files["moduledata"].replace(b"</data>", f"{german}</data>".encode())
    theirs.write(tmp_path / "de.vmod")
    vkit("unpack", tmp_path / "de.vmod", "-o", tmp_path / "de")
    settings = tmp_path / "de" / "module.toml"
    settings.write_text(settings.read_text("utf-8").replace('version = "0.1"', 'version = "2"'), "utf-8")
    api.build(tmp_path / "de").write(tmp_path / "built.vmod")
    merge(BASE, version(lambda m: setattr(m, "version", "2")), theirs).package.write(tmp_path / "merged.vmod")
    for name in ("built.vmod", "merged.vmod"):
        with zipfile.ZipFile(tmp_path / name) as archive:
            assert all(part in archive.read("moduledata").decode() for part in (german, "<version>2<"))


def test_commands_take_a_folder_that_holds_a_build_file(vkit, tmp_path):
    BASE.write(tmp_path / "a.vmod")
    shutil.unpack_archive(tmp_path / "a.vmod", tmp_path / "open", "zip")
    (tmp_path / "open" / ".gitignore").touch()
    assert vkit("diff", tmp_path / "a.vmod", tmp_path / "open").exit_code == 0
    assert vkit("lint", tmp_path / "open").exit_code == 0
    assert vkit("build", tmp_path / "open", "-o", tmp_path / "b.vmod").exit_code == 0
    assert diff(Package.read(tmp_path / "b.vmod"), BASE) == []


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_git_merges_modules_through_the_driver(tmp_path):
    def git(*words):
        who = ("-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false")
        path = os.pathsep.join(map(os.path.abspath, sys.path))
        subprocess.run(
            ["git", *who, *words],
            cwd=tmp_path,
            check=True,
            capture_output=True,
            env={**os.environ, "PYTHONPATH": path},
        )

    git("init", "-b", "ann")
    git("config", "merge.vmod.driver", f'"{sys.executable}" -m vkit merge --git %O %A %B')
    (tmp_path / ".gitattributes").write_text("*.vmod merge=vmod\n", "utf-8")
    for branch, module in (("ann", BASE), ("bob", with_piece("Bob unit")), ("ann", with_piece("Ann unit"))):
        if module is not BASE:
            git("switch", *(["-c"] if branch == "bob" else []), branch)
        module.write(tmp_path / "game.vmod")
        git("add", ".")
        git("commit", "-m", branch)
    git("merge", "bob", "--no-edit")
    assert [one.path[-1] for one in diff(BASE, Package.read(tmp_path / "game.vmod"))] == [
        'PieceSlot "Ann unit"',
        'PieceSlot "Bob unit"',
    ]
