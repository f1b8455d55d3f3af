import os
import tomllib
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")

os.environ["VKIT_TRACEBACK"] = "1"  # so that a fault cannot pass for a clean refusal

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session")
def shared():
    """A folder of other people's files, with real modules and logs under `corpus/`."""
    folder = Path(os.environ.get("VKIT_SHARED", ROOT.parent / "shared"))
    if not (folder / "corpus").is_dir():
        pytest.skip("needs real modules and logs: set VKIT_SHARED to a folder that holds corpus/")
    return folder


@pytest.fixture
def derived():
    """Assert that a file in the repository holds this text. With VKIT_RECORD set, it is written first."""

    def check(path, text):
        if os.environ.get("VKIT_RECORD"):
            (ROOT / path).write_text(text, "utf-8", newline="\n")
        assert (ROOT / path).read_text("utf-8") == text, f"{path} is out of date: run with VKIT_RECORD=1"

    return check


@pytest.fixture
def vkit():
    """Run the command. The result has `exit_code`, `stdout` and `stderr`."""
    from click.testing import CliRunner

    from vkit.cli import cli

    return lambda *args, **options: CliRunner().invoke(
        cli, [str(arg) for arg in args], catch_exceptions=False, **options
    )


@pytest.fixture(scope="session")
def noughts(tmp_path_factory):
    """The tiny example game, installed as a third party's package would be, for worker processes too."""
    source, site = ROOT / "examples" / "noughts", tmp_path_factory.mktemp("site")
    project = tomllib.loads((source / "pyproject.toml").read_text("utf-8"))["project"]
    entries = "".join(
        f"{name} = {target}\n" for name, target in project["entry-points"]["vkit.games"].items()
    )
    (info := site / "noughts-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Name: noughts\nVersion: 1.0\n", "utf-8")
    (info / "entry_points.txt").write_text(f"[vkit.games]\n{entries}", "utf-8")
    with pytest.MonkeyPatch.context() as patch:
        for folder in (source, site):
            patch.syspath_prepend(folder)
            patch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
        yield source
