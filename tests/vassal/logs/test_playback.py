"""A chain played one step at a time, as the replay page does."""

from tests.vassal.logs.sample import BOB, TURNS, add, move, roll, text_of, write_log
from vkit.vassal.logs import Chat, Join, Move, PlayerId, read_log, scrub, tell
from vkit.vassal.logs.chain import chain_logs
from vkit.vassal.logs.playback import play
from vkit.vassal.state import Catalogue


def test_each_step_comes_once_and_the_table_never_goes_back(tmp_path):
    opening, steps = (
        [add("1"), add("2", "Gun", x=300)],
        [[move("1", 50, 60)], [move("1", 60, 70)], roll("d6", [6])],
    )
    retreat, reply, remark = [move("2", 300, 400, BOB)], [move("2", 400, 500, BOB)], [Chat("<bob> - hm")]
    files = [
        write_log(tmp_path / "a.vlog", opening, *steps, saved=1),
        write_log(tmp_path / "copy.vlog", opening, *steps, saved=1),
        write_log(tmp_path / "b.vlog", opening, steps[0], remark, saved=2),
        write_log(tmp_path / "c.vlog", opening, steps[0], retreat, *steps[1:], reply, saved=3),
    ]
    moments = play(chain_logs(map(read_log, files)), None)
    seen = [(one.step.file[-6], one.step.number, one.table.pieces["1"].x) for one in moments]
    assert seen[:4] == [("a", 0, 50), ("a", 1, 60), ("a", 2, 70), ("a", 3, 70)]
    assert seen[4:] == [("b", 0, 70), ("b", 2, 70), ("c", 0, 70), ("c", 2, 70), ("c", 5, 70)]


def test_a_side_sees_its_own_hand_and_masked_pieces_and_not_the_others(module):
    chain, catalogue = chain_logs(map(read_log, TURNS)), Catalogue.read(module)

    def named(side):
        events = [event for moment in play(chain, catalogue, side=side) for event in moment.events]
        card = next(event for event in events if event.place and event.place.map == "Red's hand")
        hiding = next(event for event in events if event.name == "InvisibleToOthers")
        return card.id is not None, hiding.piece

    assert named("Red") == (True, "Tank")
    assert named("Blue")[0] is named(None)[0] is False


def test_a_masked_piece_is_named_only_to_its_owner(tmp_path):
    ending = read_log(TURNS[1])
    id = next(
        piece.id
        for one in play(chain_logs([ending]), None)
        for piece in one.table.pieces.values()
        if piece.mask
    )
    log = write_log(
        tmp_path / "a.vlog",
        ending.opening.commands,
        *(s.commands for s in ending.steps),
        [Move(id, "Main", 9, 9)],
    )

    def name(side):
        *_, last = play(chain_logs([read_log(log)]), None, side=side)
        return last.events[0].piece

    assert [name(side) for side in ("Blue", "Red", None)] == ["1/7 Blue", "a hidden piece", "a hidden piece"]


def test_a_name_that_holds_a_password_stays_whole(tmp_path):
    player = Join(PlayerId("Kestrel"), "Kestrel 99", "Green")
    log = write_log(tmp_path / "a.vlog", [player], [Chat("<Kestrel 99> - it is Kestrel")])
    scrub(log, tmp_path / "b.vlog")
    said = [str(event) for path in (log, tmp_path / "b.vlog") for event in tell(path) if event.step]
    assert said == ["chat: <Kestrel 99> it is (hidden)", "chat: <Kestrel 99> it is (hidden)"]
    assert text_of(tmp_path / "b.vlog").endswith("<Kestrel 99> - it is scrubbed-Kestrel-99")
