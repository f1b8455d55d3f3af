"""Keeping a module's metadata files as they were unpacked, until what they describe is edited."""

import copy

from vkit.base.errors import InputError
from vkit.vassal.archive import bytes_of
from vkit.vassal.module import Package
from vkit.vassal.source.paths import fingerprint
from vkit.vassal.xmlfile import read_xml


def mismatch(package: Package) -> str:
    """Nothing if the metadata files describe the package; otherwise a mark of what they should say."""
    fresh = copy.copy(package)
    fresh.files = {}
    fresh.update_metadata()
    wanted = {entry: _values(fresh, entry) for entry in sorted(fresh.files)}
    for entry, values in wanted.items():
        stored = _values(package, entry)
        if any(stored.get(tag, "") != text for tag, text in values.items()):
            return fingerprint(
                repr([sorted(pair for pair in one.items() if pair[1]) for one in wanted.values()])
            )
    return ""


def refresh(package: Package, old_mismatch: str) -> None:
    """Rewrite the metadata if it is wrong in another way than it was at unpacking."""
    if mismatch(package) not in ("", old_mismatch):
        package.update_metadata()


def _values(package: Package, entry: str) -> dict[str, str]:
    try:
        children = read_xml(bytes_of(package.files.get(entry, b"")), entry).root.children
    except InputError:
        return {}
    return {child.tag: child.text for child in children if "lang" not in child.attributes}
