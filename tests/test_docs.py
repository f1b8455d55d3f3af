"""Every example in the manual and in a docstring is run.

A page runs from the top in a scratch folder that holds `examples/`. A block with `title="NAME"` is written to
that file. A `pycon` block is a doctest, and a `python` block must run. In a `console` block each `$ vkit`
line is run, and the lines shown below it must appear in its output, in order; `...` stands for anything.
It must exit with 0, unless it ends with a comment such as `# exits with 1`. The `vkit` lines of an `sh` block
wait for a person or take long, so they are run with no input, or for one game in this process.
"""

import doctest
import importlib
import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r'(?ms)^```(\w*)(?: title="([^"]+)")?\n(.*?)^```$')
LINK = re.compile(r'(?:\]\(|src=")(?!https?:)([^)"\s]+)[)"]')
STATUS = re.compile(r"#.*\bexits with (\d+)")
PROMPT = re.compile(rb"(?m)^ *>>> ")
WITH_EXAMPLES = [path for path in sorted((ROOT / "vkit").rglob("*.py")) if PROMPT.search(path.read_bytes())]

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


def run_console(block, vkit):
    for line, shown in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", block):
        program, *arguments = shlex.split(line, comments=True)
        assert program == "vkit", f"only vkit's commands go in a console block; use an sh block for: {line}"
        result = vkit(*arguments)
        status = int(stated[1]) if (stated := STATUS.search(line)) else 0
        assert result.exit_code == status, f"`{line}` exits with {result.exit_code}:\n{result.output}"
        rest = " ".join(result.output.split())
        for part in (" ".join(part.split()) for part in re.split(r"\.\.\.|\n", shown)):
            assert part in rest, f"`{line}` does not print {part!r}:\n{result.output}"
            rest = rest[rest.index(part) + len(part) :]


def run_briefly(block, vkit):
    for line in re.findall(r"(?m)^vkit (.*)", block):
        brief = re.sub(r"--games \d+", "--games 1 --jobs 1", re.sub(r"--scheduler \S+", "", line))
        result = vkit(*shlex.split(brief, comments=True), input="")
        assert result.exit_code == 0, f"`vkit {line}` exits with {result.exit_code}:\n{result.output}"


@each_page
def test_examples_run(page, tmp_path, monkeypatch, vkit, noughts):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    names = {"__name__": "example"}
    for language, title, block in BLOCK.findall(page.read_text("utf-8")):
        if title:
            Path(title).parent.mkdir(parents=True, exist_ok=True)
            Path(title).write_text(block, "utf-8")
        elif language == "console":
            run_console(block, vkit)
        elif language == "sh":
            run_briefly(block, vkit)
        elif language == "python":
            exec(compile(block, page.name, "exec"), names)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(block, names, page.name, page.name, 0)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
            assert not runner.run(test, clear_globs=False).failed
            names = test.globs


@pytest.mark.parametrize("path", WITH_EXAMPLES, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_docstrings_run(path):
    name = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    result = doctest.testmod(importlib.import_module(name), verbose=False)
    assert result.attempted
    assert not result.failed


def test_the_readme_links_every_page():
    linked = {ROOT / link.partition("#")[0] for link in LINK.findall(PAGES[0].read_text("utf-8"))}
    assert set(PAGES[1:]) <= linked


@each_page
def test_links_lead_somewhere(page):
    text = BLOCK.sub("", page.read_text("utf-8"))
    for path, _, anchor in (link.partition("#") for link in LINK.findall(text)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings], anchor
