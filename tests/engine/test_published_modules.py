"""Napoleon at Waterloo on a plain module, played in the real engine with people's habits, and judged."""

import os

import pytest

import vkit
from tests.games.hex_and_counter import habits


@pytest.fixture(scope="module")
def play(vassal, shared, tmp_path_factory):
    top = tmp_path_factory.mktemp("waterloo")
    position = habits.bound(top / "game", "waterloo", shared / "hex" / "waterloo")
    figures = position.setup.figures
    habits.plain_module(figures).write(top / "plain.vmod")
    engine = vassal(top / "plain.vmod")
    people = dict(zip(figures.sides, habits.PEOPLE, strict=True))

    def game(seed, offence=None):
        scripts = (habits.script(position, seed + 100 * n, offence=offence) for n in range(9))
        gestures, end, log = next(one for one in scripts if one[2] or not offence)
        engine.new_game("Ann", next(iter(people)).capitalize())
        standing = {(piece.x, piece.y): piece.id for piece in engine.pieces()}
        at = {
            u.id: habits.centre(figures, u.hex) if u.hex else habits.box(figures, u.id)
            for u in figures.units.values()
        }
        at["marker"] = (40, 20)
        ids, files = {unit: standing[point] for unit, point in at.items()}, []
        for (kind, *details), then in zip(gestures, [*gestures[1:], ()], strict=True):
            unit = details[0] if details else "marker"
            if kind == "log":
                if files:
                    engine.end_log()
                engine.sit(people[unit], unit.capitalize())
                files.append(top / f"{seed}-{offence}-{len(files) + 1}.vlog")
                engine.begin_log(files[-1])
            elif kind == "roll":
                engine.rig(details)
                engine.press("Dice")
            elif kind == "counter":
                engine.press("Next Turn")
            elif kind in ("say", "undo"):
                getattr(engine, kind)(*details)
            elif kind == "delete":
                engine.key(ids[unit], "Ctrl+D")
            else:
                to = habits.point(figures, kind, details, at[unit])
                if to != at[unit] or then == ("undo",):
                    engine.drag(ids[unit], *to)
                at[unit] = at[unit] if then == ("undo",) else to
        engine.end_log()
        verdict = vkit.check(*files, game=top / "game", module=top / "plain.vmod", keep_going=True)
        return verdict, end, log and files[log - 1].name

    return game


@pytest.mark.parametrize("seed", range(1, 11))
def test_an_honest_game_is_not_accused(play, seed):
    verdict, end, _ = play(seed)
    assert [finding.message for finding in verdict.findings] == []
    assert habits.counters(verdict.state) == habits.counters(end)
    assert (verdict.state.turn, verdict.finished, verdict.winners) == (end.turn, True, end.winners)


def test_offences_are_found(play):
    """Some planted offences have a legal reading, so this counts them."""
    results = []
    for seed in range(20):
        verdict, _, log = play(100 + seed, offence := habits.OFFENCES[seed % len(habits.OFFENCES)])
        first = verdict.findings[0] if verdict.findings else None
        results.append(first.severity if first else "missed")
        print(
            offence,
            log,
            results[-1],
            first and (os.path.basename(first.file), first.rule, first.message[:150]),
        )
    assert results.count("error") >= 19, results
