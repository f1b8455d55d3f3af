"""Two games that differ only in a secret are told alike, and no password is ever shown."""

import html
import traceback

import pytest

from tests.vassal.logs.sample import ANN, TURNS, add, deck, move, sentences, text_of, unit, write_log
from vkit import InputError
from vkit.vassal.codec import encode
from vkit.vassal.logs import (
    Add,
    Change,
    Chat,
    Join,
    Metadata,
    Move,
    Other,
    PlayerId,
    SetProperty,
    Table,
    read_log,
    scrub,
    tell,
    write_save,
)

MASK, HIDE = "obs;77,130;back.svg;Mask;B;?;player:", "hide;73,130;Hide;255,255,255;player:"
OWNER = ANN.reveal()


def owned(trait, state, name="Tank", x=50, strength="1"):
    return Add("1", *unit(name, "1", "Main", x, 50, {trait: state, "PROP;Strength;": strength}))


def hit(trait, state, strength):
    return Change("1", owned(trait, state, strength=strength).state, owned(trait, state).state)


def cards(*names):
    return [add(str(number), name, 700, 500) for number, name in enumerate(names, 1)]


def shuffle(*order):
    return Change("9", deck("9", "Draw", 700, *order).state, deck("9", "Draw", 700, "1", "2", "3").state)


GAMES = {
    "a masked piece": lambda a, b: [[owned(MASK, f"{OWNER};", a)], [move("1", 50, 90)]],
    "a masked piece's strength": lambda a, b: [[owned(MASK, f"{OWNER};")], [hit(MASK, f"{OWNER};", a)]],
    "a piece that VASL conceals": lambda a, b: [[owned("conceal;C;mark;ge", f"{OWNER};", a)]],
    "an invisible piece's place": lambda a, b: [[owned(HIDE, OWNER, x=len(a))], [move("1", 9, len(b))]],
    "the order of a deck": lambda a, b: [[*cards(a, b), deck("9", "Draw", 700, "1", "2")]],
    "a shuffle": lambda a, b: [
        [*cards("A", "B", "C"), deck("9", "Draw", 700, "1", "2", "3")],
        [shuffle("3", *("12" if a < b else "21"))],
    ],
    "what is under the top of a face-up deck": lambda a, b: [
        [*cards(a, b, "Top"), deck("9", "Discards", 700, "1", "2", "3", face_down=False)]
    ],
    "discards that return to the deck": lambda a, b: [
        [*cards(a, b), deck("8", "Discards", 700, "1", "2", face_down=False), deck("9", "Draw", 600)],
        [Move(id, "Main", 600, 500, player=ANN) for id in "12"],
    ],
    "a hand": lambda a, b: [[add("1", a, map="Red's hand")]],
    "a card drawn into a window of any name": lambda a, b: [
        [*cards(a), deck("9", "Draw", 700, "1")],
        [Move("1", "Rouge", 5, 5, player=ANN)],
    ],
    "a private note": lambda a, b: [[], [Other(f"PNOTE\t{OWNER}\t{a}")]],
    "a delayed note": lambda a, b: [[Other(f"SNOTE\tPlan\t{OWNER}\ttrue\t{a}\t\tann")]],
}


@pytest.mark.parametrize("with_module", [False, True])
@pytest.mark.parametrize("secret", GAMES)
def test_a_secret_shows_only_when_it_is_asked_for(path, module, secret, with_module):
    def told(a, b, secrets):
        write_log(path, *GAMES[secret](a, b))
        events = tell(path, module=module if with_module else None, secrets=secrets)
        return [event for event in events if event.kind != "unknown" or not secrets]

    assert told("Ace", "Queen", False) == told("Queen", "Ace", False)
    assert told("Ace", "Queen", True) != told("Queen", "Ace", True)


def test_a_hidden_piece_that_the_module_lacks_is_not_named(path, module):
    write_log(path, [owned(MASK, f"{OWNER};", "Spy")])
    assert [event.piece for event in tell(path, module=module) if event.kind == "unknown"] == [
        "a hidden piece"
    ]


def test_what_others_can_see_is_told(path):
    mask = MASK.replace("?", "Red block")
    reveal = Change("1", owned(mask, "null;", x=90).state, owned(mask, f"{OWNER};", x=90).state)
    opening = [owned(mask, f"{OWNER};"), add("2", "Ace"), deck("9", "Out", 700, "2", face_down=False)]
    write_log(path, opening, [move("1", 50, 90)], [reveal], [Other(f"SNOTE\tPlan\t{OWNER}\tfalse\tNorth")])
    assert sentences(path) == [
        "ann moves a hidden piece (Red block) from (50, 50) to (90, 50) on Main",
        "Tank at (90, 50) on Main: revealed",
        "delayed note Plan: North",
    ]
    assert "Out on Main: a deck of 1 card, face up, with Ace on top" in map(str, tell(path))


ODD = [
    "hunter2pw",
    "a/b;c|d,e",
    "x<y>&z",
    "back\\slash",
    "tab\there",
    "'quoted'",
    "пароль 密码",
    ".*(a+)+$",
    "4711",
]


def everywhere(password, roster=True):
    """A game with a password in each place where Vassal puts one, and some where a module or a slip may."""
    player = PlayerId(password)
    options = encode([password, encode(["", "1", password], "|")], ";")
    traits = {MASK: options, HIDE: password, "restrict;Red;true": password, "custom;": f"by {password}"}
    seat = [Join(player, "ann", "Red")] if roster else []
    return [
        [
            *seat,
            Add("1", *unit("Tank", "1", "Main", 50, 50, traits)),
            Other(encode(["UNMASK", password], "\t")),
        ],
        [Chat(f"&lt;ann&gt; - my password is {password} ok"), Chat(f"* owner: {html.escape(password)} *")],
        [SetProperty("Owner", f"is {password}", "")],
        [Other(encode(["PNOTE", password, "mine"], "\t")), Other(encode(["CUSTOM", password, "1"], "/"))],
        [Other(encode(["SNOTE", "Plan", password, "true", "north"], "\t"))],
        [move("1", 50, 90, player)],
    ]


def holds(text, password):
    forms = password, html.escape(password), repr(password)[1:-1], password.strip("'")
    return any(form.replace("\\", "") in text.replace("\\", "") for form in forms)


@pytest.mark.parametrize("roster", [True, False])
@pytest.mark.parametrize("password", ODD)
def test_no_event_and_no_repr_holds_a_password(path, password, roster):
    opening, *steps = everywhere(password, roster)
    write_save(path, opening, Metadata("Sample", description=f"by {password}"), steps)
    assert holds(text_of(path), password)
    log, table = read_log(path), Table()
    changes = [table.apply(step) for step in (log.opening, *log.steps)]
    events = [*tell(path, secrets=True), *tell(path, TURNS[0], secrets=True)]
    shown = [log, log.opening, log.steps, changes, table.roster, table.pieces, events, *map(str, events)]
    assert not holds(repr(shown).replace(str(path.parent), ""), password)
    assert "chat: <ann> my password is (hidden) ok" in map(str, events)


@pytest.mark.parametrize("password", ODD)
def test_a_scrubbed_log_holds_no_password_and_tells_the_same_story(path, tmp_path, password):
    opening, *steps = everywhere(password)
    write_save(path, opening, Metadata("Sample", description=f"by {password}"), steps)
    done = scrub(path, copy := tmp_path / "b.vlog")
    assert not holds(text_of(copy) + read_log(copy).metadata.description, password)
    assert done.passwords == (("ann", "scrubbed-ann"),)
    assert done.remaining[:-1] == ("1 invisible piece", "2 private or delayed notes")
    assert sentences(copy, secrets=True) == sentences(path, secrets=True)


def test_the_password_of_one_who_only_locked_the_scenario_options_is_scrubbed(path, tmp_path):
    opening = [Other("LOCKSPOTAB\tRules\tcy\tpw-cy-secret\ttoday"), Other("SEMAIL\tcy@example.org")]
    write_save(path, opening, Metadata())
    done = scrub(path, tmp_path / "b.vlog")
    assert "LOCKSPOTAB\tRules\tcy\tscrubbed-unnamed\ttoday" in text_of(tmp_path / "b.vlog")
    assert done.remaining[0] == "1 email address for dice"


def test_a_short_password_is_replaced_where_vassal_keeps_it_and_nowhere_else(path, tmp_path):
    write_save(
        path,
        [Join(PlayerId("50"), "ann", "Red"), add("1")],
        Metadata(),
        [[move("1", 50, 90, PlayerId("50"))]],
    )
    scrub(path, tmp_path / "b.vlog")
    assert read_log(tmp_path / "b.vlog").steps[0].commands == (move("1", 50, 90, PlayerId("scrubbed-ann")),)


def test_scrub_says_when_a_password_is_also_a_name(path, tmp_path):
    write_save(path, [Join(PlayerId("annie"), "annie", "Red")], Metadata())
    assert "a password that is also a name" in scrub(path, tmp_path / "b.vlog").remaining[0]


def test_a_name_that_is_also_a_password_is_not_blanked_which_would_give_it_away(path):
    steps = [[move("1", 50, 90, PlayerId("annie"))], [Chat("<annie> - hello, I am annie")]]
    write_save(path, [add("1")], Metadata(), steps)
    assert sentences(path)[1] == "chat: <annie> hello, I am annie"


def test_scrubbed_logs_still_form_a_chain_and_scrubbing_again_changes_nothing(tmp_path):
    copies = [tmp_path / log.name for log in TURNS]
    for log, copy in zip(TURNS, copies, strict=True):
        scrub(log, copy)
        assert text_of(copy) == text_of(log).replace("pw-ann-secret", "scrubbed-ann").replace(
            "pw-bob-secret", "scrubbed-bob"
        )
    assert sentences(*copies) == sentences(*TURNS)
    scrub(copies[2], tmp_path / "again.vlog")
    assert (tmp_path / "again.vlog").read_bytes() == copies[2].read_bytes()


@pytest.mark.parametrize(
    "command", ["M/1/Main/hunter2pw/2/null/Main/1/1/null/hunter2pw", "PLAYER\thunter2pw"]
)
def test_an_error_quotes_no_password(path, command):
    path.write_bytes(f"begin_save\x1b{command}\x1bend_save".encode())
    with pytest.raises(InputError) as error:
        read_log(path)
    assert "hunter" + "2pw" not in "".join(traceback.format_exception(error.value))
