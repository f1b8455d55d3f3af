"""Every mission (R5.6), the tie-breaks (R6.2) and the score table."""

from itertools import combinations, product

import pytest

from tests.games.rolling_ranch.helpers import judge

PENS = ["a4 a3", "b5 b3 b1", "c6 c2 c4 c3", "d1 d3 d2 d6", "g1 g5 g2 g6", "h2 h4 h1 h5", "i4 i5 i1 i6"]
PENS += ["f6 f2 f3 f4 f5", "e5 e4 e6 e3 e2 e1"]
SPACES = " ".join(PENS).split()
BUILDINGS = [
    "barn1 {} wood",
    "barn2 {} nail",
    "warehouse1 {}",
    "warehouse2 {}",
    "greenhouse1 {}",
    "greenhouse2 {}",
]
GOALS = {  # what each counts, how many, and its points
    "C": ("chicken pens", 4, 4),
    "P": ("pig pens", 4, 4),
    "c": ("chicken", 10, 4),
    "p": ("pig", 10, 5),
    "w": ("cow", 8, 6),
    "6": ("buildings", 6, 7),
    "4": ("buildings", 4, 4),
}
MISSIONS = [pair for pair in combinations(GOALS, 2) if pair != ("6", "4")]  # the cards, in their order


def sheet(counts):
    """`given` lines for so many of each thing. Buildings make up pure pens where animals must be few."""
    pens, lines, drawn = [pen.split() for pen in PENS], [], dict.fromkeys(("chicken", "pig", "cow"), 0)
    spare = list(BUILDINGS)
    for kind in ("chicken", "pig"):
        for _ in range(counts.get(f"{kind} pens", 0)):
            pen = pens.pop(0)
            while kind in counts and len(pen) > 2:
                lines.append(spare.pop().format(pen.pop()))
            lines.append(f"{kind} {' '.join(pen)}")
            drawn[kind] += len(pen)
    free = [space for pen in reversed(pens) for space in pen[1:]]  # so that no other pen is full
    for kind in drawn:
        lines += (f"{kind} {free.pop()}" for _ in range(counts.get(kind, 0) - drawn[kind]))
    lines += (building.format(free.pop()) for building in spare[: counts.get("buildings", 0)])
    return "".join(f"given ann {line};" for line in lines)


@pytest.mark.parametrize("number", range(1, 21))
def test_each_goal_of_a_mission_scores_at_its_count_and_not_one_below(number):
    goals = [GOALS[letter] for letter in MISSIONS[number - 1]]
    for met in product((False, True), repeat=2):
        counts = {what: count - (not done) for (what, count, _), done in zip(goals, met, strict=True)}
        verdict = judge(f"{sheet(counts)}ann mission {number}")
        assert verdict.findings == ()
        points = sum(goal[2] for goal, done in zip(goals, met, strict=True) if done)
        assert verdict.to_json()["scores"]["ann"]["mission"] == points, counts


def mixed(player, spaces):
    """Cows and pigs in turn, which score 1 each."""
    return f"given {player} cow {' '.join(spaces[::2])};given {player} pig {' '.join(spaces[1::2])};"


ANN_FULL = mixed("ann", SPACES)  # 36
PURE_PEN = "given bob cow a4 a3;"  # 5 points in two spaces


@pytest.mark.parametrize(
    ("bob", "total", "winners", "remark"),
    [
        (PURE_PEN + mixed("bob", SPACES[2:-2]), 37, ("bob",), ""),
        (PURE_PEN + mixed("bob", SPACES[2:-3]), 36, ("ann",), "The tie goes to a full sheet"),
        (mixed("bob", SPACES), 36, ("ann", "bob"), "the win is shared"),
        (
            "given bob chicken a4 a3;given bob barn1 e1 wood;" + mixed("bob", SPACES[2:-1]),
            36,
            ("bob",),
            "The tie goes to the most buildings",
        ),
        (
            PURE_PEN + "given bob barn1 e1 wood;given bob barn2 e2 nail;" + mixed("bob", SPACES[2:-3]),
            36,
            ("ann",),
            "The tie goes to a full sheet",
        ),
    ],
)
def test_the_winner_is_found_by_score_then_full_sheet_then_buildings(bob, total, winners, remark):
    verdict = judge(f"{ANN_FULL}{bob}claim ann score 36;claim bob score {total}", "ann bob")
    assert (verdict.findings, verdict.finished, verdict.winners) == ((), True, winners)
    summary = verdict.game.summary(verdict.state)
    assert remark in summary
    assert ("R6.2" in summary) == bool(remark)


def test_a_result_that_lacks_a_mission_says_so():
    def summary(body):
        verdict = judge(body, "ann bob")
        return verdict.game.summary(verdict.state)

    assert "No mission is revealed for bob," in summary(f"{ANN_FULL}ann mission 1")
    assert "revealed" not in summary(f"{ANN_FULL}ann mission 1;bob mission 2") + summary("roll 6 4")


def test_nobody_wins_an_unfinished_game():
    verdict = judge(mixed("ann", SPACES[1:]), "ann bob")
    assert (verdict.finished, verdict.winners) == (False, ())


def test_a_score_is_explained_pen_by_pen_and_goal_by_goal():
    verdict = judge(
        "given ann pig b5 b3 b1;given ann warehouse1 c2 used 1;given ann greenhouse1 a4;ann mission 18"
    )
    assert verdict.to_json()["scores"] == {
        "ann": {"total": 17, "pens": 7, "warehouses": 5, "greenhouses": 5, "mission": 0}
    }
    rows = [" ".join(row.split()) for row in verdict.game.summary(verdict.state, explain=True).splitlines()]
    assert {
        "ann 7 5 5 0 17",
        "pen b 3 pigs; full 7 R5.1",
        "warehouse1 4 spaces in pen c, 1 use left 5 R5.4",
        "mission 18 10 pigs: not met, with 3 0 R5.6",
    } <= set(rows)
