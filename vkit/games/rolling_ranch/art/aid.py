"""The play aid."""

from __future__ import annotations

from vkit.core import svg
from vkit.core.leaflet import Leaflet
from vkit.core.pictures import Picture
from vkit.games.rolling_ranch.art.pieces import die
from vkit.games.rolling_ranch.art.style import ACCENT, INK, PAPER
from vkit.games.rolling_ranch.rules.figures import ANIMALS, GREENHOUSES, WAREHOUSE_USES, Figures


def play_aid(figures: Figures) -> Picture:
    """The round, the dice, the buildings and the scoring on one page."""
    page = Leaflet("Rolling Ranch, a game by Jordy Adan: play aid", 720, INK, ACCENT, PAPER)
    page.heading("Each round: one roll for all, then one action each (R2)")
    breeders = "each kind" if figures.breeding == "all" else "each kind shown on the dice"
    steps = [
        ("Rescue", "Draw one die's animal in an empty space that has the other die's number."),
        ("Collect", "Cross boxes on any buildings, up to the wood and nails on both dice."),
        ("Pass", "Only if the dice show no resources, or you can neither rescue nor collect."),
        (
            "Two hearts",
            f"Breed, last of all: in each pen, {breeders} that is there twice has one young (R3).",
        ),
    ]
    page.table((1, 6), steps, head=False)

    page.heading("The dice")
    for colour, dice in (("blue", figures.blue), ("yellow", figures.yellow)):
        faces: list[str | Picture] = [
            Picture(58, 58, svg.group(die(colour, face).body, scale=0.6)) for face in dice.values()
        ]
        faces += [""] * (-len(faces) % 8)
        page.table(
            (4, *[3] * 8),
            [[colour.capitalize(), *faces[n : n + 8]] for n in range(0, len(faces), 8)],
            head=False,
        )

    page.heading("Buildings: cross the last box, then draw it in any empty space (R4)")
    times = f"{WAREHOUSE_USES} times in the game, as your action"
    uses = {
        "barn1": "On doubles, besides your action: 2 wood, or a chicken in any space. Choose one for good.",
        "barn2": "On doubles: 1 nail besides your action, or any animal in any space as your action. "
        "Choose one for good.",
        "warehouse1": f"{times}: either die's animal in any space.",
        "warehouse2": f"{times}: any animal in a space that has either die's number.",
        **dict.fromkeys(GREENHOUSES, "Points only."),
    }
    costs = [(name, str(figures.costs[name]), use) for name, use in uses.items()]
    page.table((2, 2.7, 7.5), [("Building", "Cost", "Bonus, from the next round on"), *costs])

    page.heading("The score, after the round in which a sheet becomes full (R5, R6)")
    unfinished = "As if it were full." if figures.unfinished_pens == "table" else "1 for each animal."
    scores = [
        *(
            (f"Full pen of {kind}s", f"{_list(figures.score[kind])} for 1, 2, 3… animals.")
            for kind in ANIMALS
        ),
        ("Full pen, mixed", "1 for each animal."),
        ("Unfinished pen", unfinished),
        ("Warehouse", "The number of spaces in its pen, and 1 for each unused bonus."),
        ("Greenhouses", f"{_list(figures.greenhouses)} for one, two or three."),
        ("Mission", "Each of its two goals that is met."),
        ("A tie", "A full sheet wins, then the most buildings."),
    ]
    page.table((1, 3), scores, head=False)
    return page.picture()


def _list(points: tuple[int, ...]) -> str:
    return ", ".join(map(str, points))
