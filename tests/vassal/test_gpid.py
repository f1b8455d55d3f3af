import random

from tests.vassal.components.samples import small, unit
from vkit.vassal import Extension, Module, Piece, ctrl
from vkit.vassal import components as c
from vkit.vassal import traits as t


def ids(module):
    module.assign_ids()
    return {slot.name: slot.gpid for slot in module.find_all(c.PieceSlot)}


def test_ids_are_the_same_in_every_version_of_vkit():
    module = small(unit("Tank", t.PlaceMarker()), unit("Gun", gpid="gun"))
    assert ids(module) == {"Tank": "1532118862", "Gun": "1366457724"}
    assert module.find(c.PieceSlot).piece.traits[1].gpid == "91113264"


def test_ids_survive_adding_removing_and_reordering():
    names, rng = [f"Unit {number}" for number in range(300)], random.Random(0)
    whole = ids(small(*map(unit, names)))
    assert len(set(whole.values())) == 300
    assert all(0 < int(gpid) < 2**31 for gpid in whole.values())
    for _ in range(10):
        assert ids(small(*map(unit, rng.sample(names, 100)))).items() <= whole.items()


def test_an_id_survives_a_change_of_traits_or_of_panel():
    moved = small(unit("Gun"))
    moved.add(c.Palette(children=[c.Tabs(children=[unit("Tank", t.Delete())])]))
    assert ids(moved)["Tank"] == ids(small(unit("Tank")))["Tank"]


def test_a_word_as_gpid_survives_a_new_name_and_image():
    before, after = small(unit("Tank", gpid="t34")), small(unit("T-34", image="new.svg", gpid="t34"))
    assert ids(before)["Tank"] == ids(after)["T-34"]


def test_twins_get_ids_of_their_own_and_never_swap_them():
    def twins(sides):
        module = small(*(unit("Rifles", t.Marker(properties={"Side": side})) for side in sides))
        module.assign_ids()
        return {slot.gpid: slot.piece.traits[1].properties["Side"] for slot in module.find_all(c.PieceSlot)}

    assert len(twins("RRB")) == 3
    assert twins("RRB") == twins("BRR")
    assert twins("RRB").items() < twins("GRBRR").items()


def test_a_slot_or_a_trait_that_is_used_twice_gets_two_ids():
    smoke = t.PlaceMarker(key=ctrl("S"))
    tank = unit("Tank", smoke)
    module = small(tank, tank, unit("Gun", smoke))
    module.add(c.PrototypeDefinition(name="Unit", piece=Piece([smoke])))
    module.assign_ids()
    holders = [*module.find_all(c.PieceSlot), module.find(c.PrototypeDefinition)]
    found = {holder.piece.traits[1].gpid for holder in holders} | {slot.gpid for slot in holders[:3]}
    assert len(found) == 7
    assert smoke.gpid == ""


def test_numbers_that_were_given_or_read_are_kept_and_avoided(tmp_path):
    taken = ids(small(unit("Tank")))["Tank"]
    small(unit("Gun", gpid=taken)).write(tmp_path / "a.vmod")
    module = Module.read(tmp_path / "a.vmod")
    module.find(c.Panel).add(unit("Tank"))
    assert ids(module) == {"Gun": taken, "Tank": str(int(taken) + 1)}
    assert module.next_gpid == int(taken) + 2


def test_an_extensions_ids_start_with_its_own():
    module = small()
    extension = Extension.of(module, "air")
    extension.extend(module, module.find(c.Panel), unit("Plane"))
    assert ids(extension)["Plane"].startswith("air:")
