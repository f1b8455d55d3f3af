"""Which rulings belong to a game, and which of them match nothing."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import Protocol

from attrs import evolve

from vkit import _inputs
from vkit.core import rulings
from vkit.core.verdict import Verdict


class Judge(Protocol):
    def __call__(self, reasons: Mapping[str, str], thorough: bool) -> Verdict:
        """Judge with these rulings' reasons. If `thorough`, keep going and read secrets."""


def game_of(files: Sequence[str]) -> str:
    """The id of a game's logs, or nothing for a record."""
    key = _inputs.game_key(files[0])
    return "" if key == files[0] else key


def honouring(files: Sequence[str], judge: Judge) -> Verdict:
    """A game's verdict under the rulings beside its files. One file of rulings may serve many games."""
    found = rulings.beside(files)
    if not found:
        return judge({}, thorough=False)
    game, own = game_of(files), {os.path.abspath(file) for file in files}

    def is_on_another_file(ruling: rulings.Ruling) -> bool:
        return os.path.abspath(ruling.file) not in own and os.path.isfile(ruling.file)

    def is_meant(ruling: rulings.Ruling) -> bool:
        """Whether it can be meant for nothing but these files."""
        if is_on_another_file(ruling):
            return False
        folder = os.path.dirname(os.path.abspath(ruling.file))
        games = (name for name in os.listdir(folder) if name.lower().endswith((".game", ".vlog")))
        alone = all(os.path.join(folder, name) in own for name in games)
        return os.path.abspath(ruling.file) in own or "" != ruling.game == game or alone

    valid = [ruling for ruling in found if "" != ruling.game == game or not is_on_another_file(ruling)]
    reasons = {covered: ruling.why for ruling in valid for covered in ruling.covers}
    verdict = judge(reasons, thorough=False)
    stray = [ruling for ruling in valid if not ruling.matches(verdict) and is_meant(ruling)]
    if stray:  # their findings may lie past an error, or in what is secret
        whole = judge(reasons, thorough=True)
        stray = [ruling for ruling in stray if not ruling.matches(whole)]
    warnings = [evolve(ruling.unmatched(), played=len(verdict.history)) for ruling in stray]
    return evolve(verdict, findings=(*verdict.findings, *warnings))
