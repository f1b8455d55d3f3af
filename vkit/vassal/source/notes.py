"""`unpacked.toml`: what an exact rebuild needs that is of no interest to someone who edits the module."""

import re
from pathlib import Path

import attrs

from vkit.base.tomlfile import Document, Node
from vkit.vassal.archive import BUILD_ENTRIES
from vkit.vassal.lint.findings import EDITION, FIRST_EDITION
from vkit.vassal.source import paths
from vkit.vassal.source.tomlwriter import TomlTable, dumps

_COMMENT = """Written by `vkit unpack`, so that `vkit build` gives back the very same module.
Keep it with the other files. There is no need to edit it."""


@attrs.define(kw_only=True)
class Notes:
    build_file: str = BUILD_ENTRIES[0]
    metadata_mismatch: str = ""
    """See `metadata.mismatch`."""
    lint: int = EDITION
    """The edition of the lint that listed the known faults."""
    known_faults: list[str] = attrs.Factory(list)
    """The lint errors that the module had already."""
    renamed: dict[str, str] = attrs.Factory(dict)
    """The true names of files that some system could not hold, by their path in the folder."""
    command_numbers: dict[str, list[int]] = attrs.Factory(dict)
    """See `numbering`."""

    @property
    def known(self) -> frozenset[str]:
        """The lint's `known`."""
        return frozenset([*self.known_faults, *([FIRST_EDITION] if self.lint == 1 else [])])

    def dumps(self) -> str:
        values = attrs.asdict(self)
        values["command_numbers"] = {
            name: " ".join(map(str, numbers)) for name, numbers in self.command_numbers.items()
        }
        given = {key: value for key, value in values.items() if value}
        return dumps(TomlTable({"format": paths.FORMAT} | given), _COMMENT, longest_inline_list=0)

    @classmethod
    def read(cls, folder: Path) -> "Notes":
        """The folder's notes. A folder that was not unpacked has none."""
        if not (folder / paths.NOTES_FILE).exists():
            return cls()
        root = Document.read(paths.inside(folder, paths.NOTES_FILE)).root()
        check_format(root)
        root.only(["format", *attrs.fields_dict(cls)])
        return cls(
            build_file=root.get("build_file", BUILD_ENTRIES[0]).choice(BUILD_ENTRIES),
            metadata_mismatch=root.get("metadata_mismatch", "").text(),
            lint=root.get("lint", 1).integer(1),
            known_faults=[item.text() for item in root.get("known_faults", []).elements()],
            renamed={path: name.text() for path, name in root.get("renamed", {}).items()},
            command_numbers={name: _numbers(text) for name, text in root.get("command_numbers", {}).items()},
        )


def check_format(root: Node) -> None:
    """Refuse a file from a later vkit."""
    version = root.get("format", paths.FORMAT)
    if version.integer(1) > paths.FORMAT:
        raise version.error(f"this vkit reads source folders of format {paths.FORMAT}; upgrade it")


def _numbers(node: Node) -> list[int]:
    words = node.text().split()
    if not words or not all(re.fullmatch(r"[0-9]{1,10}", word) for word in words):
        raise node.error("expected numbers with spaces between them; this line can be removed")
    return [int(word) for word in words]
