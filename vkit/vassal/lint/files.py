"""Checks of the archive's images and other files."""

from __future__ import annotations

import html
import re
import unicodedata
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from glob import escape
from urllib.parse import unquote

from vkit.base.errors import InputError, excerpt
from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.archive import Content, bytes_of
from vkit.vassal.entries import file_entry, image_entry
from vkit.vassal.expressions import with_gaps
from vkit.vassal.fields import Role
from vkit.vassal.lint.findings import Sighting, Spot
from vkit.vassal.lint.index import Index
from vkit.vassal.lint.names import fixed_name
from vkit.vassal.logs.container import plain_chunks
from vkit.vassal.logs.files import as_file
from vkit.vassal.module import IMAGES

_BUILT_IN = {
    IMAGES + name
    for name in """DoorClose.au DoorOpen.au Edit16.gif Help16.gif Save16.gif SaveAs16.gif Splash.gif
    Splash.png StepForward16.gif Undo16.gif VASSAL-256x256.png black.jpg camera.gif chart.gif chess_clock.png
    connect.gif counter.gif die.gif disconnect.gif getMessages.gif globe_selected.gif globe_unselected.gif
    inventory.gif keyCommand.gif lockedRoom.gif map.gif mm-extension-active.png mm-extension-inactive.png
    mm-file.png mm-gamefolder-closed.png mm-gamefolder-open.png mm-module.png moved.gif notes.gif
    overview.gif phone1.wav playerAway.gif playerLooking.gif postMessage.gif recenter.gif status.gif
    thread.gif unmoved.gif zoom.png zoomIn.gif zoomIn.png zoomOut.gif zoomOut.png""".split()  # noqa: SIM905
}
"""What Vassal finds among its own files when the module lacks it."""
_LANGUAGES = {code: pair for pair in (["he", "iw"], ["id", "in"], ["yi", "ji"]) for code in pair}
"""Languages whose code depends on the version of Java."""
_GAP = "\0"
_ENDING = re.compile(r"\.(?:png|gif|jpe?g|svg|bmp|webp)", re.IGNORECASE)
_IMAGE_TAG = re.compile(
    r"""(?is)<!--.*?(?:-->|$)|<img\s(?:[^<>]{0,500}?\s)?src\s*=\s*("[^"<>]*"|'[^'<>]*'|[^\s<>"']+)"""
)
_PAGES = (".htm", ".html", ".css", ".svg", ".txt", ".xml", ".properties", ".class")
_SAVES = (".vsav", ".vlog", ".sav", ".log")


def images_in_html(index: Index) -> Iterator[tuple[str, Spot]]:
    """The images that charts, labels and reports show. Vassal seeks a name without a slash under images/."""
    pages = [(use.value, use.place) for use in index.expressions if "<" in use.value and "{" not in use.value]
    read: set[str] = set()
    for use in index.uses[Role.FILE]:
        entry = isinstance(use.owner, c.HtmlChart) and file_entry(index.files, use.value)
        if entry and entry not in read:
            read.add(entry)
            with suppress(InputError):
                pages.append((bytes_of(index.files[entry]).decode("utf-8", "replace"), use.place))
    for page, place in pages:
        for found in _IMAGE_TAG.finditer(page):
            name = html.unescape((found[1] or "").strip("\"'"))
            if name.strip() and not re.search("[/$]", name):
                yield name, place


def lacks_image(files: Container[str], name: str) -> bool:
    """Whether neither the module nor Vassal has it. Of Vassal's own files, only its images are known here."""
    if name.startswith("/"):
        return name.startswith(f"/{IMAGES}") and name[1:] not in _BUILT_IN
    return not (image_entry(files, name) or image_entry(_BUILT_IN, name))


def _missing_images(index: Index, named: Iterable[tuple[str | None, Spot]]) -> Iterator[Sighting]:
    images = {name.removeprefix(IMAGES) for name in index.files if name.startswith(IMAGES)}
    for name, place in named:
        if name and lacks_image(index.files, name):
            message = f"the image {excerpt(name, 100)} is not in the archive"
            fix = "Add it under images/, or correct the name."
            yield Sighting("missing-image", name, message, fix, place, choices=images)


def missing_from_html(index: Index) -> Iterator[Sighting]:
    return _missing_images(index, images_in_html(index))


def missing_files(index: Index) -> Iterator[Sighting]:
    yield from _missing_images(index, ((fixed_name(use), use.place) for use in index.uses[Role.IMAGE]))
    others = [name for name in index.files if not name.startswith(IMAGES)]
    for role, folder in ((Role.FILE, ""), (Role.SOUND, "sounds/")):
        for use in index.uses[role]:
            name = fixed_name(use)
            if (
                name
                and name[0] != "/"
                and name not in index.files
                and not file_entry(index.files, folder + name)
            ):
                message = f"the file {excerpt(folder + name, 100)} is not in the archive"
                stock = name == "Intro.html"  # the editor's own Quick Start item, which it saves wrongly
                fix = "Remove this item." if stock else "Add the file, or correct the name."
                yield Sighting("missing-file", name, message, fix, use.place, stock, () if stock else others)


def missing_translations(index: Index) -> Iterator[Sighting]:
    for translation, place in index.every(c.Translation):
        language, _, country = str(translation.locale).partition(",")
        ending = f"_{country.upper()}.properties" if country else ".properties"
        names = [f"Module_{one}{ending}" for one in _LANGUAGES.get(language.lower(), [language.lower()])]
        if index.files.keys().isdisjoint(names):
            message = f"the archive lacks {excerpt(names[0])}, so it cannot be opened in that language"
            yield Sighting("missing-file", names[0], message, "Add it, or remove the translation.", place)


def image_case(index: Index) -> Iterator[Sighting]:
    for package in index.packages:
        variants = defaultdict(list)
        for name in sorted(package.images):
            variants[unicodedata.normalize("NFC", name).casefold()].append(name)
        for folded, names in variants.items():
            if len(names) > 1:
                message = f"the images {' and '.join(map(excerpt, names))} differ only by case"
                fix = "Rename one: unzipping on Windows or macOS would lose it."
                yield Sighting("image-case", folded, message, fix, Spot((package,), (IMAGES + names[0],)))


def unused_images(index: Index) -> Iterator[Sighting]:
    unused = {name for package in index.packages for name in package.images}
    unused -= {name.removeprefix(IMAGES) for name in _BUILT_IN}  # these replace Vassal's own
    named = [use.value for use in index.uses[Role.IMAGE]] + [
        made.name for made, _ in index.every(c.LayoutImage)
    ]
    unused -= {file_entry(unused, name) for name in named}
    if unused:
        _drop_mentioned(unused, index)
    fix = "Remove it, unless an extension or a player's saved game needs it."
    if index.has_classes:
        fix = "Keep it unless you are sure that the module's Java classes do not load it."
    for package in index.packages:
        for name in sorted(unused.intersection(package.images)):
            message = f"nothing names the image {excerpt(name, 100)}"
            yield Sighting("unused-image", name, message, fix, Spot((package,), (IMAGES + name,)))


def _drop_mentioned(unused: set[str], index: Index) -> None:
    """Take out the images that a text names, or that an expression could."""
    by_ending = defaultdict(list)
    for name in unused:
        by_ending[unicodedata.normalize("NFC", name).rpartition("/")[2]].append(name)
    lengths = sorted({len(name) for name in by_ending})
    bare = {
        name.removesuffix(".gif"): name for name in unused if not _ENDING.search(name.removesuffix(".gif"))
    }
    for text, packed in _texts(index):
        for end in (found.end() for found in _ENDING.finditer(text)):
            for start in (end - length for length in lengths if length <= end):
                if not text[start - 1 : start].isalnum():
                    unused.difference_update(by_ending.get(text[start:end], ()))
        if bare and (packed or "src" in text):
            unused.difference_update(
                bare[word] for word in re.split(r"""[;,/\\\t"'=<>|]""", text) if word in bare
            )
    for pattern in {pattern for text in index.texts for pattern in _patterns(text)}:
        if pattern.strip("*"):
            unused -= {name for name in unused if fnmatchcase(name, pattern)}
        else:  # the whole name is some property's value
            unused -= {bare[text] for text in index.texts if text in bare}


def _patterns(text: str) -> Iterator[str]:
    """The shapes of the image names that an expression puts together, such as `step-*.png`."""
    if "$" in text or "{" in text:
        for before, word in re.findall(r"""(src\s*+=\s*+["']?)?([^\s"'<>=]+)""", with_gaps(text, _GAP)):
            start = 0
            for end in [found.end() for found in _ENDING.finditer(word)] or ([len(word)] if before else []):
                if _GAP in word[start:end]:
                    yield _shape(word[start:end].removeprefix(IMAGES), choosing="?" in text)
                start = end


def _shape(name: str, *, choosing: bool) -> str:
    """In an expression that chooses, the texts may be alternatives, so only the last is relied on."""
    parts = [escape(part) for part in name.split(_GAP) if part]
    return f"*{'*'.join(parts[-1:] if choosing else parts)}*"


def _texts(index: Index) -> Iterator[tuple[str, bool]]:
    """Every text that could name an image, and whether it packs fields that vkit does not tell apart."""
    yield from ((text, text in index.foreign) for text in index.texts)
    outlines = (
        one.shape for one, _ in index.traits if isinstance(one, t.NonRectangular | t.OldNonRectangular)
    )
    yield from ((shape.removeprefix("n"), False) for shape in outlines)  # the image that it was traced from
    yield from ((text, True) for layout, _ in index.every(c.LayoutImage) for text in layout.items)
    saves = {
        use.value for use in index.uses[Role.FILE] if isinstance(use.owner, c.PredefinedSetup | c.Tutorial)
    }
    pages = {use.value for use in index.uses[Role.FILE] if isinstance(use.owner, c.HelpFile | c.HtmlChart)}
    for name, content in index.files.items():
        with suppress(InputError):
            if name in saves or name.lower().endswith(_SAVES):
                yield from ((text, True) for text in _saved_text(content))
            elif name in pages or name.lower().endswith(_PAGES):
                yield unquote(bytes_of(content).decode("utf-8", "replace")), name.endswith(".class")


def _saved_text(content: Content) -> Iterator[str]:
    with as_file(content) as path:
        overlap = b""
        for chunk in plain_chunks(path):
            yield (overlap + chunk).decode("utf-8", "replace")
            overlap = chunk[-500:]
