"""What `tell` says. The logs in examples/logs were recorded by Vassal, in tests/engine/test_logs.py."""

import itertools

import pytest

from tests.vassal.logs.sample import (
    ANN,
    BOARD,
    BOB,
    DATA,
    MODULE,
    TURNS,
    add,
    change,
    deck,
    gadgets_module,
    game_module,
    move,
    node,
    roll,
    sentences,
    undo,
    unit,
    write_log,
    write_module,
)
from vkit.vassal.archive import write_archive
from vkit.vassal.logs import (
    Add,
    BoardPlace,
    Change,
    Chat,
    Join,
    Leave,
    Move,
    Other,
    Place,
    PlayerId,
    Remove,
    SetBoards,
    SetProperty,
    tell,
)
from vkit.vassal.xmlfile import write_xml


def end(*paths, **options):
    return [str(event) for event in tell(*paths, **options) if event.step is None]


def test_a_recorded_turn(module):
    assert [line for line in sentences(TURNS[0], module=module) if not line.startswith("chat: *")] == [
        "Tank is added at A1 on Main",
        "1/7 Blue is added at D3 on Main",
        "ann moves Tank from A1 to B1 on Main",
        "ann rolls Combat: 6, 4",
        "undo of step 4",
        "ann rolls Combat: 1, 2",
        "1/7 Blue at D3 on Main: Strength 50 -> 49",
        "chat: <ann> Your turn, Zoë",
    ]
    assert end(TURNS[0], module=module) == [
        "B1 on Main: Tank",
        "Cards on Main: a deck of 4 cards, face down",
        "D3 on Main: 1/7 Blue",
    ]


def test_without_the_module_places_are_points():
    (event,) = (event for event in tell(TURNS[0]) if event.kind == "move")
    assert (event.step, event.origin, event.place) == (3, Place("Main", 50, 50), Place("Main", 128, 95))


def test_turns_dice_and_names_of_a_recorded_game(tmp_path):
    told = sentences(DATA / "gadgets.vlog", module=gadgets_module(tmp_path / "a.vmod"))
    assert [line for line in told if not line.startswith("chat")] == [
        "Date: Year 1940: Fight, hard phase",
        "Date: Year 1941: Move phase",
        "Date: Year 1941: Fight, hard phase",
        "ann rolls Morale: 11",
        "ann rolls Luck: 9",
        "ann rolls Fate: 7",
        "Tank is added at (50, 50) on Main",
        'Tank at (50, 50) on Main: Steps 1 -> 2; it is now "Tank (reduced)"',
        'Tank (reduced) at (50, 50) on Main: Called "" -> Bertha; it is now "Bertha, a Tank (reduced)"',
    ]


@pytest.mark.parametrize("order", list(itertools.permutations(TURNS)))
def test_logs_that_repeat_each_other_tell_each_step_once_in_the_order_of_play(order):
    events = [event for event in tell(*order) if event.kind in ("roll", "move", "gap")]
    assert [(event.kind, event.player) for event in events] == [
        *[("move", "ann"), ("roll", "ann"), ("roll", "ann")],
        *[("move", "bob"), ("roll", "bob")],
        *[("move", "ann"), ("roll", "ann")],
    ]


def test_a_missing_log_is_noticed(module):
    gaps = [event.text for event in tell(TURNS[2], TURNS[0], module=module) if event.kind == "gap"]
    assert f"does not go on from where {TURNS[0]} ends" in gaps[0]
    assert gaps[1:] == ["meanwhile: 1/7 Blue moves from D3 to C2 on Main"]


def test_what_a_player_does_between_the_steps_that_they_watch_is_told_and_the_rest_once(tmp_path):
    opening = [add("1"), add("2", "Gun", x=300)]
    attack, result, advance = [move("1", 50, 90)], roll("d6", [6]), [move("1", 90, 300)]
    retreat, reply = [move("2", 300, 400, BOB)], roll("d6", [2], "bob")
    first = write_log(tmp_path / "a.vlog", opening, attack, result, advance, saved=1)
    for at in range(3):
        steps = [attack, result, advance, reply]
        second = write_log(tmp_path / "b.vlog", opening, *steps[:at], retreat, *steps[at:], saved=2)
        assert sentences(second, first) == [
            *sentences(first),
            "bob moves Gun from (300, 50) to (400, 50) on Main",
            "bob rolls d6: 2",
        ]
        assert "gap" not in {event.kind for event in tell(first, second)}


def test_a_move_that_the_rest_of_the_replay_overrides_is_a_gap(tmp_path):
    there, on = [move("1", 50, 90)], [move("1", 90, 300)]
    first = write_log(tmp_path / "a.vlog", [add("1")], there, on, saved=1)
    second = write_log(tmp_path / "b.vlog", [add("1")], there, [move("1", 90, 7, BOB)], on, saved=2)
    assert "meanwhile: Tank moves from (7, 50) to (300, 50) on Main" in map(str, tell(first, second))


def test_a_log_that_replays_two_others_with_answers_tells_each_roll_once(tmp_path):
    gun = add("2", "Gun", x=300)
    one, two = [[move("1", 50, 90)], roll("d6", [6])], [[move("1", 90, 99)], roll("d6", [5])]
    files = [
        write_log(tmp_path / "a.vlog", [add("1"), gun], *one),
        write_log(tmp_path / "b.vlog", [add("1", x=90), gun], *two),
        write_log(tmp_path / "c.vlog", [add("1"), gun], one[0], [move("2", 300, 400, BOB)], one[1], *two),
    ]
    events = [event for event in tell(*files) if event.kind in ("roll", "gap")]
    assert [event.values for event in events] == [(6,), (5,)]


def test_logs_of_different_games_are_not_compared():
    assert not [event for event in tell(TURNS[0], DATA / "undone-twice.vlog") if event.kind == "gap"]


def test_a_step_undone_redone_and_undone_leaves_the_piece_where_it_was(module):
    events = list(tell(DATA / "undone-twice.vlog", module=module))
    undos = [(event.step, event.undoes, event.redoes) for event in events if event.kind == "undo"]
    assert undos == [(3, 2, None), (5, 4, None), (6, None, 2), (7, 2, None)]
    assert "A1 on Main: Tank" in map(str, events)


def test_a_step_undone_played_again_and_undone(path):
    there, back = [move("1", 50, 90)], undo(move("1", 90, 50))
    write_log(path, [add("1")], there, back, there, back)
    assert sentences(path)[1::2] == [
        "undo of step 1",
        "step 1, which was undone, comes again",
        "undo of step 1",
    ]
    assert end(path) == ["(50, 50) on Main: Tank"]


def test_what_rests_on_the_chat_is_labelled(path):
    report = "*** d6 = 6 *** <bob>"
    write_log(path, [], [Chat(report)], [Chat(f"* UNDO: {report}")], [Chat(f"<ann> - {report}")])
    assert sentences(path) == [
        "bob rolls d6: 6 [chat only]",
        "undo of step 1 [chat only]",
        f"chat: <ann> {report}",
    ]
    assert all(event.chat_only for event in tell(path) if event.step)


@pytest.mark.parametrize(
    ("command", "sentence"),
    [
        (Remove("1"), "Tank is removed from (50, 50) on Main"),
        (Move("1", "Box", 1, 2, player=ANN), "ann moves Tank from (50, 50) on Main to (1, 2) on Box"),
        (Move("1", None, 0, 0), "Tank moves off the map from (50, 50) on Main"),
        (move("1", 50, 9, PlayerId("x")), "unnamed player 1 moves Tank from (50, 50) to (9, 50) on Main"),
        (change("1", {}, {"Side_Level": -1}), "Tank at (50, 50) on Main: layer Side goes off"),
        (
            change("1", {}, {"Side_Level": 2}),
            'Tank at (50, 50) on Main: Side flips to spent; it is now "Tank (spent)"',
        ),
        (SetProperty("Turn", "2", "1"), "Turn: 1 -> 2"),
        (SetProperty("Stock", "a few", "", "Main:Depot"), 'Stock of Main:Depot: "" -> "a few"'),
        (SetBoards("Main", (BoardPlace("A"), BoardPlace("B", 1))), "the boards of Main are now: A, B"),
        (Leave(ANN), "ann gives up the side Red"),
        (Other("PNOTES\tone|two"), "public notes: one\ntwo"),
        (Other("TURNTurnTracker0\t0|2"), "the turn counter changes"),
        (Chat("* !<b>Tank</b>s fire<br>at 2 &lt; 3"), "chat: * Tanks fire at 2 < 3"),
        (Chat("&lt;ann&gt; - is <b> bold?"), "chat: <ann> is <b> bold?"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_kind_of_step(path, command, sentence):
    assert sentences(write_log(path, [add("1")], [command])) == [sentence]


@pytest.mark.parametrize(
    ("trait", "old", "new", "words"),
    [
        ("rotate;6;;;;", "0", "2", "turns from facing 1 to 3"),
        ("rotate;1;;", "0.0", "-90.0", "turns from 0 to 90 degrees"),
        ("emb2;;2;;;2;;;2;;;;1;false;0;0;a.png,b.png;,;true;", "1", "2", "flips from a.png to b.png"),
        ("emb2;;2;;;2;;;2;;;;1;false;0;0;b.png;;true;Fired", "1", "-1", "Fired flips back from b.png"),
        ("markmoved;moved.gif", "true", "false", "no longer marked as moved"),
        ("propertysheet;0Ammo~0Fuel", "3~4", "3~2", "Fuel 4 -> 2"),
        ("custom", "a", "b", "its trait custom changes"),
    ],
)
def test_changes_are_told_in_a_players_words(path, trait, old, new, words):
    (type, before), (_, after) = (unit("Tank", "1", "Main", 5, 5, {trait: state}) for state in (old, new))
    write_log(path, [Add("1", type, before)], [Change("1", after, before)])
    assert sentences(path) == [f"Tank at (5, 5) on Main: {words}"]


def test_html_is_left_out_of_names_and_words_but_not_of_values(path):
    label = "<html><b>Big</b><br>gun</html>"
    write_log(path, [add("1", label)], [change("1", {}, {"Strength": label}, label)])
    (event,) = (event for event in tell(path) if event.kind == "change")
    assert (str(event), event.after) == ('Big gun at (50, 50) on Main: Strength 50 -> "Big gun"', label)


def test_a_player_has_one_name_whatever_the_module_adds_to_it(path):
    seat, id = PlayerId("pw-cy-secret"), "&lt;cy (Green)&gt;"
    symbolic = [Other("SHOW_RESULTS\tDie d6\t2"), Chat("* Die = (Rolled by cy)")]
    write_log(path, [Join(seat, id, "Green"), add("1")], [move("1", 50, 90, seat)], symbolic)
    assert [event.player for event in tell(path) if event.kind in ("join", "move", "roll")][2:] == ["cy"] * 3
    assert "cy rolls Die d6: face 3" in sentences(path)


@pytest.mark.parametrize(("state", "follows", "name"), [("2", "", "b.png"), ("1", "{Side+1}", "a.png")])
def test_a_piece_with_no_name_or_image_is_known_by_its_layer(path, state, follows, name):
    layer = f"emb2;;2;;;2;;;2;;;;1;false;0;0;a.png,b.png;,;true;;;;{str(bool(follows)).lower()};{follows};1"
    write_log(path, [Add("1", f"{layer}\tpiece;;;;", f"{state}\tMain;5;5;1;0")])
    assert end(path) == [f"(5, 5) on Main: {name}"]


@pytest.mark.parametrize(
    ("format", "text"),
    [("<html>Turn $level1$:<br>$Month$</html>", "Turn 3: May"), ("Turn $PlayerName$", "3"), ("A $No$", "A")],
)
def test_a_turn_counter_may_show_global_properties(path, tmp_path, format, text):
    level = node(MODULE + "turn.CounterTurnLevel")
    module = write_module(tmp_path / "a.vmod", node(MODULE + "turn.TurnTracker", level, turnFormat=format))
    write_log(path, [SetProperty("Month", "May")], [Other("TURNTurnTracker0\t0|3;0;false;-1")])
    assert sentences(path, module=module) == [f"Turn: {text}"]


def test_a_move_inside_a_zone_gives_its_points(path, module):
    assert sentences(write_log(path, [add("1", x=710)], [move("1", 710, 790)]), module=module) == [
        "ann moves Tank within Depot on Main, from (710, 50) to (790, 50)"
    ]


def test_a_stack_moves_with_its_pieces_and_is_listed_from_the_top(path):
    opening = [add("1", "Low"), add("2", "High"), Add("3", "stack", "Main;50;50;1;2"), deck("4", "Out", 9)]
    write_log(path, opening, [move("3", 50, 90)])
    assert end(path) == ["Out on Main: an empty deck", "(90, 50) on Main: High", "(90, 50) on Main: Low"]


def test_pieces_that_a_changed_module_lacks_are_named(tmp_path, module):
    changed = game_module(tmp_path / "changed.vmod", palette=["Tank"])
    assert [event.piece for event in tell(TURNS[0], module=changed) if event.kind == "unknown"] == [
        "1/7 Blue"
    ]
    assert not [event for event in tell(TURNS[0], module=module) if event.kind == "unknown"]


def test_an_extension_adds_its_boards(path, tmp_path, module):
    grid = node(BOARD + "board.RegionGrid", node(BOARD + "board.Region", name="Oasis", originx=9, originy=9))
    board = node(BOARD + "Board", grid, name="Desert", width=99, height=99)
    added = node(MODULE + "ExtensionElement", board, target=f"{MODULE}Map:Main/{MODULE}map.BoardPicker")
    extension = tmp_path / "desert.vmdx"
    write_archive(extension, [("buildFile.xml", write_xml(node(MODULE + "ModuleExtension", added)))])
    write_log(path, [SetBoards("Main", (BoardPlace("Desert"),)), add("1")])
    assert end(path, module=[extension, module]) == ["Oasis on Main: Tank"]
    assert end(path, module=module) == ["(50, 50) on Main: Tank"]
