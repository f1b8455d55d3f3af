from random import Random

import vkit
from vkit.core import records
from vkit.games.war_of_kingdoms.rules.figures import FORTIFICATIONS, LOCATIONS


def judge(body, file="<record>", **options):
    """The verdict on a record of these lines, on a blank map. A semicolon parts lines too."""
    return records.judge(
        f"game: war-of-kingdoms\nmap: blank 12x10\n{body.replace(';', chr(10))}", str(file), **options
    )


def position(body):
    verdict = judge(body)
    assert verdict.findings == ()
    return verdict.position


def rules_of(verdict):
    return [finding.rule for finding in verdict.findings]


def crowded(seed, rules="revised"):
    """A small random position in which every kind of piece and fire is near, and red is to play."""
    rng = Random(seed)
    figures = vkit.start("war-of-kingdoms", rules, map="blank 7x6").setup.figures
    hexes = list(figures.map.hexes)
    lines = [f"{at} forest" for at in rng.sample(hexes, 9)]
    lines += (f"{at} fire blue" for at in rng.sample(hexes, 5))
    rng.shuffle(hexes)
    for side, faction in (("red", "wei"), ("blue", "wu")):
        lines += [f"{hexes.pop()} {side} capital", f"{side} gold {rng.choice((1, 3, 30))}"]
        lines += [f"{side} reserve {' '.join(f'{faction}-{n:02}' for n in rng.sample(range(1, 41), 4))}"]
        lines += (f"{hexes.pop()} {side} {kind}" for kind in rng.sample(LOCATIONS, 2))
        for kind in figures.types:
            ratings = "/".join(str(rng.randint(1, 5)) for _ in range(4))
            confused = " confused" * (rng.random() < 0.1)
            lines.append(f"{hexes.pop()} {side} {kind} {ratings} strength {rng.randint(1, 6)}{confused}")
    lines += (f"{hexes.pop()} {kind}" for kind in FORTIFICATIONS if kind in figures.prices)
    return position(f"rules: {rules};map: blank 7x6;red: wei;blue: wu;given " + ";given ".join(lines))
