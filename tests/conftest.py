import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session")
def shared():
    """A folder of other people's files, with real modules and logs under `corpus/`."""
    folder = Path(os.environ.get("VKIT_SHARED", ROOT.parent / "shared"))
    if not (folder / "corpus").is_dir():
        pytest.skip("needs real modules and logs: set VKIT_SHARED to a folder that holds corpus/")
    return folder


@pytest.fixture
def vkit():
    """Run the command. The result has `exit_code`, `stdout` and `stderr`."""
    from click.testing import CliRunner

    from vkit.cli import cli

    return lambda *args, **options: CliRunner().invoke(
        cli, [str(arg) for arg in args], catch_exceptions=False, **options
    )
