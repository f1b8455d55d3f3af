"""Finds what would break or misbehave in Vassal."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable

from vkit.base.errors import InputError, guess, unknown
from vkit.base.files import StrPath
from vkit.vassal.lint import (
    archives,
    commands,
    comparisons,
    dice,
    files,
    loops,
    names,
    pictures,
    properties,
    saves,
    set_up,
    slips,
    structure,
    values,
    versions,
)
from vkit.vassal.lint.findings import CODES, FIRST_EDITION, Code, Finding, Severity, Sighting, Spot
from vkit.vassal.lint.index import Index
from vkit.vassal.lint.reach import Reachability
from vkit.vassal.logs import read_log
from vkit.vassal.logs.mending import mended
from vkit.vassal.module import Module, Package
from vkit.vassal.state import Catalogue, Table

__all__ = ["CODES", "Code", "Finding", "lint", "lint_save"]

_CHECKS = (
    *(archives.unopenable, archives.foreign_extensions, versions.later_features),
    *(values.stored_values, values.expression_syntax, values.numbers_in_range),
    *(commands.unheard_commands, commands.heard_only_by_others, commands.menus),
    *(loops.command_loops, loops.counted_loops, loops.property_loops),
    *(names.prototypes, names.duplicate_maps, names.duplicate_decks, names.piece_ids),
    *(structure.incomplete_pieces, structure.oversized_pieces, structure.grids_of_boards),
    *(structure.repeated_parts, structure.stacks_before_boards),
    *(dice.impossible_dice, pictures.broken_images, files.image_case),
    *(comparisons.faulty_patterns, slips.ignored_fields),
)
_WITH_MODULE = (
    *(values.custom_code, names.places_in_play, names.places_on_maps, names.targets),
    *(structure.unused_prototypes, structure.boards_of_maps, set_up.boards_and_locations),
    *(properties.unknown_globals, properties.misspelt_names, comparisons.impossible_values),
    *(slips.mistyped_strokes, slips.unknown_sides),
    *(files.missing_files, files.missing_from_html, files.missing_translations, files.unused_images),
    saves.setups,  # last, so that a fault which a slot has too is shown there
)
"""The checks that would accuse an extension of lacking what its module may have."""
_ADDED_CHECKS = {
    *(archives.unopenable, archives.foreign_extensions, versions.later_features, names.targets),
    *(loops.command_loops, loops.counted_loops, loops.property_loops, structure.oversized_pieces),
    *(dice.impossible_dice, pictures.broken_images, comparisons.faulty_patterns),
    *(values.expression_syntax, files.missing_from_html, saves.setups),
}
"""Those that find errors which edition 1 of the lint did not."""
_WHEREVER = {"bad-piece", "bad-value", "duplicate-gpid", "prototype-cycle", "unknown-trait"}
"""Faults that matter even in a part that no player reaches."""
_SEVERITIES = ("error", "warning", "note")
_SUGGESTION_BUDGET = 100_000  # names compared, which keeps a module with thousands of faults quick


def lint(
    package: Package, *others: Package, ignore: Iterable[str] = (), known: Collection[str] = ()
) -> list[Finding]:
    """The faults of a module or extension, worst first.

    `others` are what is loaded with it: a module's extensions, or an extension's module. `ignore` lists
    codes to leave out. An error whose `identity` is in `known` becomes a warning. New slots get their ids.
    While a value has the wrong Python type, only such faults are given.
    """
    ignored = _codes(ignore)
    packages = sorted((package, *others), key=lambda one: not isinstance(one, Module))
    if len(packages) > 1 and isinstance(packages[1], Module):
        raise InputError("extensions are checked against one module at a time")
    for one in packages:
        one.assign_ids()
    index = Index(packages)
    usual = (*_CHECKS, *_WITH_MODULE) if index.module else _CHECKS
    checks = (values.stored_values,) if index.unwritable else usual  # the others rely on the types
    excused = _ADDED_CHECKS if FIRST_EDITION in known else ()
    sightings = [
        sighting._replace(harmless=True) if check in excused else sighting
        for check in checks
        for sighting in check(index)
    ]
    if index.module is None:
        message = "this is an extension, so what it takes from its module was not checked"
        sightings.append(Sighting("module-not-given", "", message, "Give the module too.", Spot((package,))))
    groups: dict[tuple[str, str], list[Sighting]] = defaultdict(list)
    reach = Reachability(index)
    for sighting in sightings:
        if sighting.code not in ignored:
            groups[sighting.code, sighting.subject].append(_judged(sighting, reach))
    findings, budget, old = [], _SUGGESTION_BUDGET, set(known)
    for group in groups.values():
        if any(sighting.place.route[0] is package for sighting in group):
            group.sort(key=lambda sighting: (sighting.place.route[0] is not package, sighting.harmless))
            budget -= len(group[0].choices)
            findings.append(_finding(group, old, suggesting=budget > 0))
    return sorted(findings, key=lambda finding: (_SEVERITIES.index(finding.severity), finding.code))


def lint_save(path: StrPath, catalogue: Catalogue, *, ignore: Iterable[str] = ()) -> list[Finding]:
    """What a save, or a log at its end, needs and a module lacks or has changed. Worst first."""
    ignored, log = _codes(ignore), read_log(path)
    table = Table(log.opening, catalogue).play(mended(log.steps))
    sightings = saves.saved_game(table, catalogue, Spot((catalogue.module,)))
    findings = [_finding([one], set(), suggesting=True) for one in sightings if one.code not in ignored]
    return sorted(findings, key=lambda finding: _SEVERITIES.index(finding.severity))


def _codes(ignore: Iterable[str]) -> set[str]:
    ignored = {ignore} if isinstance(ignore, str) else set(ignore)
    for code in sorted(ignored - CODES.keys()):
        raise unknown("lint code", code, CODES)
    return ignored


def _judged(sighting: Sighting, reach: Reachability) -> Sighting:
    if sighting.harmless or sighting.code in _WHEREVER or CODES[sighting.code].severity != "error":
        return sighting
    reason = reach.why_unreached(sighting.place)
    return sighting._replace(message=f"{sighting.message} ({reason})", harmless=True) if reason else sighting


def _finding(group: list[Sighting], known: set[str], *, suggesting: bool) -> Finding:
    first = group[0]
    severity: Severity = CODES[first.code].severity
    if severity == "error" and (first.harmless or f"{first.code}:{first.subject}" in known):
        severity = "warning"
    fix = first.fix + (guess(first.subject, sorted(filter(None, first.choices))) if suggesting else "")
    path, *others = (sighting.place.path for sighting in group)
    return Finding(
        first.code,
        severity,
        first.subject,
        first.message,
        fix,
        path,
        tuple(others),
        component=first.place.route[-1],
    )
