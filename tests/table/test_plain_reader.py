"""A reader that calls the referee, as those written for the first release do."""

import pytest

import vkit
from tests.table.mishaps import cut, found
from vkit.core import Violation
from vkit.table import Reader
from vkit.vassal import logs


@pytest.fixture
def plain(noughts, monkeypatch):
    from noughts.table import NoughtsReader, NoughtsTable

    class Plain(Reader):
        mark, position = NoughtsReader.mark, NoughtsReader.position

        def read(self, changes, referee, place):
            for change in changes.pieces:
                if change.before is None:
                    referee.play(self.mark(change.piece), None, place)
                elif change.moved or change.after is None:
                    square = self.mark(change.before).square
                    referee.report([Violation("N1.3", f"The mark in {square} was taken away.")], place)
            if referee.findings:
                referee.resume(self.position())

        def finish(self, referee, place):
            referee.notes.append(f"It ends with {len(referee.state.marks)} marks.")

    return lambda: monkeypatch.setattr(NoughtsTable, "reader", lambda _, *given: Plain(*given[:3]))


@pytest.mark.parametrize("keep_going", [False, True])
def test_it_gets_the_verdict_of_one_that_yields_entries(plain, noughts, tmp_path, keep_going):
    log = logs.read_log(noughts / "game.vlog")
    first = logs.Table(log.opening).apply(log.steps[0]).pieces[0].piece.id
    steps = [step.commands for step in log.steps]
    steps.insert(2, [logs.Remove(first)])
    logs.write_save(slip := tmp_path / "slip.vlog", log.opening.commands, log.metadata, steps)
    due = vkit.check(slip, keep_going=keep_going)
    plain()
    verdict = vkit.check(slip, keep_going=keep_going)
    assert (verdict.findings, verdict.state) == (due.findings, due.state)
    assert (verdict.findings[0].rule, verdict.findings[0].step) == ("N1.3", 3)
    assert len(verdict.notes) == keep_going
    vkit.transcribe(slip, output=tmp_path / "slip.game")
    assert vkit.check(tmp_path / "slip.game", keep_going=keep_going).state == verdict.state
    assert vkit.check(noughts / "game.vlog").notes == ("It ends with 7 marks.",)


def test_its_gaps_are_filled_like_any_games(plain, noughts, tmp_path):
    plain()
    whole, first = noughts / "game.vlog", cut(noughts / "game.vlog", tmp_path / "1.vlog", stop=2)
    steps = len(logs.read_log(whole).steps)
    verdict = vkit.check(first, cut(whole, tmp_path / "2.vsav", 3, 3), cut(whole, tmp_path / "3.vlog", 3))
    assert (found(verdict), verdict.state) == ([("warning", "gap")], vkit.check(whole).state)
    assert found(vkit.check(first, cut(whole, tmp_path / "4.vlog", steps - 1))) == [("error", "chain")]
