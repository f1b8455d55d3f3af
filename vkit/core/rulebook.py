"""A game's numbered rules, read from its `rulebook.md`."""

from __future__ import annotations

import re
from functools import lru_cache

from attrs import frozen

from vkit.base.errors import InputError, excerpt, suggest
from vkit.core.game import AnyGame

_SECTION = r"(?ms)^## +([A-Za-z]+\d+) .*?(?=^## |\Z)"
_RULE = r"(?m)^- \*\*([A-Za-z]*\d(?:[\w.()-]*[\w)])?|\w[\w.()-]*(?=\*\*)).*(?:\n[ \t]+\S.*)*"


@frozen
class Rulebook:
    """Markdown in which a section is `## X1 Title`, and a rule is a list item that starts `**X1.1`."""

    markdown: str
    rules: dict[str, str]
    """Each rule's Markdown, by its number."""
    sections: dict[str, str]

    def find(self, number: str) -> str:
        """The Markdown of a rule or a section. The number's letter may be left out."""
        entries = self.sections | self.rules
        for key, text in entries.items():
            if number.strip().casefold() in (key.casefold(), re.sub(r"^\D+", "", key)):
                return text
        raise InputError(f"there is no rule {excerpt(number)}.{suggest(number, entries)}")

    def quote(self, number: str) -> str:
        """A rule's words as plain text, without its number. It is empty if there is no such rule."""
        return plain(re.sub(r"^- \*\*.*?\*\* *", "", self.rules.get(number, "")))

    def html(self) -> str:
        """The whole rulebook as the body of a page, in HTML that Vassal's help window can show too."""
        from markdown_it import MarkdownIt

        return str(
            MarkdownIt("commonmark", {"html": False, "xhtmlOut": False}).enable("table").render(self.markdown)
        )


def plain(markdown: str) -> str:
    """Markdown without its marks of emphasis, code and headings."""
    return re.sub(r"(?m)^#+ |`([^`\n]*)`|\*{1,2}([^*\n]+)\*{1,2}", lambda m: m[1] or m[2] or "", markdown)


def load(game: AnyGame) -> Rulebook:
    return read(game.rulebook())


@lru_cache(maxsize=32)
def read(markdown: str) -> Rulebook:
    rules, sections = ({m[1]: m[0].strip() for m in re.finditer(p, markdown)} for p in (_RULE, _SECTION))
    return Rulebook(markdown, rules, sections)
