import io
import os
import random
import struct
import subprocess
import sys
import zipfile

import pytest

from tests.vassal.components.samples import everything, small, unit
from tests.vassal.lint.pictures import bitmap
from vkit.base import limits
from vkit.base.errors import InputError
from vkit.vassal import Package
from vkit.vassal import traits as t
from vkit.vassal.archive import Archive, bytes_of, write_archive
from vkit.vassal.diff import diff, outline
from vkit.vassal.lint import lint
from vkit.vassal.xmlfile import write_xml

ROOT = "<VASSAL.build.GameModule>{}</VASSAL.build.GameModule>"
ROUNDS = int(os.environ.get("VKIT_FUZZ", "1"))  # more, for a longer hunt
EMPTY = ROOT.format("")


def zipped(entries, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return stream.getvalue()


def patched(data, offset, layout, *values):
    """The zip with a field of its last directory entry changed."""
    changed = bytearray(data)
    struct.pack_into(layout, changed, data.rindex(b"PK\x01\x02") + offset, *values)
    return bytes(changed)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a.vmod"


GOOD = zipped({"buildFile.xml": EMPTY})


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "the file is empty"),
        (b"<html>Not found</html>", "not a zip file"),
        (GOOD[:-30], "cut short"),
        (GOOD[:50] + b"\xff" * 9 + GOOD[59:], "buildFile.xml is damaged"),
        (patched(GOOD, 8, "<H", 1), "encrypted"),
        (patched(GOOD, 24, "<I", 5), "buildFile.xml is damaged"),
        (zipped({"buildFile.xml": EMPTY}, zipfile.ZIP_BZIP2), "method that Vassal cannot read"),
        (zipped({"game/buildFile.xml": EMPTY}), "it holds game/buildFile.xml, so unzip it first"),
        (zipped({"savedGame": ""}), "`vkit log`"),
        (b"!VCSK00", "`vkit log`"),
        (zipped({"buildFile": "<html/>"}), "starts with <html>"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_module_is_refused_with_the_cause(path, data, cause):
    path.write_bytes(data)
    with pytest.raises(InputError, match=cause) as caught:
        Package.read(path)
    assert str(caught.value).count(str(path)) == 1


@pytest.mark.parametrize(
    ("name", "page"), [("Größe.png", "cp437"), ("Größe.png", "cp1252"), ("танк.png", "cp866")]
)
def test_names_in_an_old_code_page_are_read_and_kept(path, name, page):
    raw = name.encode(page)
    stand_in = "x" * len(raw)
    build = ROOT.format(f'<VASSAL.build.module.DiceButton icon="{name}"/>')
    path.write_bytes(
        zipped({"buildFile": build, f"images/{stand_in}": bitmap("PNG")}).replace(stand_in.encode(), raw)
    )
    module = Package.read(path)
    assert [found.code for found in lint(module)] == ["bad-encoding"]
    module.write(path)
    assert bytes_of(Package.read(path).files[f"images/{name}"]) == bitmap("PNG")
    assert lint(Package.read(path)) == []


def test_a_failed_write_leaves_the_old_file(path):
    def interrupted():
        yield b"half"
        raise KeyboardInterrupt

    path.write_bytes(GOOD)
    with pytest.raises(KeyboardInterrupt):
        write_archive(path, [("a", interrupted())])
    assert path.read_bytes() == GOOD
    assert os.listdir(path.parent) == [path.name]


def test_a_large_entry_is_streamed_but_not_held(path):
    write_archive(path, [("a.png", iter([bytes(limits.MB)] * 3))])
    with Archive(path) as archive:
        assert [len(chunk) for chunk in archive.chunks("a.png")] == [limits.MB] * 3
        with pytest.raises(InputError, match=r"a\.png is 3 MB; the limit is 2 MB"):
            archive.read("a.png", 2 * limits.MB)


def claiming(size, packed):
    return lambda: patched(GOOD, 20, "<II", packed, size)


def huge_directory():
    return GOOD[:-10] + struct.pack("<I", limits.ARCHIVE_DIRECTORY_BYTES + 1) + GOOD[-6:]


def many_entries():
    start, end = GOOD.index(b"PK\x01\x02"), GOOD.index(b"PK\x05\x06")
    directory = GOOD[start:end] * (limits.ARCHIVE_ENTRIES + 1)
    return GOOD[:start] + directory + GOOD[end:-10] + struct.pack("<I", len(directory)) + GOOD[-6:]


def build_file(text):
    return lambda: zipped({"buildFile.xml": text()})


def many_elements():
    return zipped({"buildFile.xml": ROOT.format("<a/>" * limits.XML_ELEMENTS), "noise": os.urandom(2**20)})


def laughs():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    return f'<!DOCTYPE a [<!ENTITY e0 "ha">{entities}]>{ROOT.format("&e12;")}'


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (build_file(lambda: ROOT.format(" " * 40 * limits.MB)), "the limit is 400 to 1"),
        (claiming(limits.ARCHIVE_ENTRY_BYTES + 1, 2**30), "the limit is 2,000 MB"),
        (claiming(limits.ARCHIVE_READ_BYTES + 1, 2**28), "the limit is"),
        (huge_directory, "directory is 32 MB"),
        (many_entries, "the limit is 200,000"),
        (build_file(lambda: ROOT.format("<a>" * 100_000)), "nested more than 100 deep"),
        (build_file(lambda: ROOT.format("<a/>" * limits.XML_ELEMENTS)), "memory for a file under 1 MB"),
        (many_elements, "more than 250,000 elements"),
        (build_file(laughs), "expands and fetches nothing"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_past_a_limit_a_file_is_refused_in_little_memory(path, make, cause):
    path.write_bytes(make())
    capped = "import resource as r, vkit.cli; r.setrlimit(r.RLIMIT_AS, (250 << 20,) * 2); vkit.cli.main()"
    result = subprocess.run([sys.executable, "-c", capped, "lint", path], capture_output=True, text=True)
    assert (result.returncode, cause in result.stderr) == (2, True), result.stderr


def test_a_piece_past_the_limit_of_traits_is_a_finding_and_is_kept(path):
    text = "+/null/" + "".join("cmt;" + "\\" * n + "\t" for n in range(limits.MOST_TRAITS)) + "piece;;;;/"
    slot = f'<VASSAL.build.widget.PieceSlot gpid="1">{text}</VASSAL.build.widget.PieceSlot>'
    path.write_bytes(zipped({"buildFile.xml": ROOT.format(slot)}))
    module = Package.read(path)
    assert [(found.code, "2000 traits at most" in found.message) for found in lint(module)] == [
        ("bad-piece", True)
    ]
    assert module.to_element().children[0].text == text


def damaged(text, rng, bits):
    changed = list(text)
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(changed) + 1)
        changed[at : at + rng.choice([0, 1, 1, 4])] = rng.choice(bits)
    return "".join(changed)


def survives(path):
    """Whether the file is read. If so, all that takes a module takes it, and it is written as it was."""
    try:
        module = Package.read(path)
        lint(module)
        list(outline(module))
        module.write(path.with_suffix(".zip"))
    except InputError:
        return False
    copy = Package.read(path.with_suffix(".zip"))
    assert copy.to_element() == module.to_element()
    assert [found for found in diff(module, copy) if found.what not in ("image", "file")] == []
    assert all(bytes_of(copy.files[name]) == bytes_of(content) for name, content in module.files.items())
    return True


def test_damaged_zip_files_are_read_or_refused(path):
    small(unit("Tank", t.Delete())).write(path)
    data, rng = path.read_bytes(), random.Random(0)
    outcomes = set()
    for _ in range(200 * ROUNDS):
        changed = bytearray(data)
        for _ in range(rng.randint(1, 3)):  # mostly in the directory, at the end
            changed[-rng.randint(1, rng.choice([300, len(data)]))] = rng.choice([0, 255, rng.randrange(256)])
        path.write_bytes(changed)
        outcomes.add(survives(path))
    assert outcomes == {True, False}


def test_damaged_build_files_are_read_or_refused(path):
    module, rng, outcomes = everything(), random.Random(0), set()
    module.assign_ids()
    bits = ["", "-", "0", "99999999999", "1e999", "é", *";,|:\\\t{}$ x.'<&\""]
    for _ in range(10 * ROUNDS):
        elements = [module.to_element()]
        for element in elements:
            elements += element.children
            element.text = (
                damaged(element.text, rng, bits) if element.text and rng.random() < 0.5 else element.text
            )
            for name in rng.sample(list(element.attributes), len(element.attributes) // 4):
                element.attributes[name] = damaged(element.attributes[name], rng, bits)
        text = write_xml(elements[0]).decode()
        text = damaged(text, rng, bits[-3:]) if rng.random() < 0.3 else text
        path.write_bytes(zipped({"buildFile.xml": text, **module.files}))
        outcomes.add(survives(path))
    assert outcomes == {True, False}
