"""Finding an installed Vassal."""

import pytest

from tests.vassal.components.samples import small
from vkit.base.errors import InputError
from vkit.vassal.engine.installation import classpath


def install(jars):
    jars.mkdir(parents=True)
    (jars / "Vengine.jar").touch()
    return str(jars / "*")


def test_a_given_folder_comes_first_then_the_variable_then_the_newest(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.delenv("VASSAL_CLASSPATH", raising=False)
    older = install(tmp_path / "VASSAL-93.7.9/lib")
    newer = install(tmp_path / "Applications/VASSAL-93.7.26.app/Contents/Resources/Java")
    assert classpath() == newer
    monkeypatch.setenv("VASSAL_CLASSPATH", "mine/*")
    assert classpath() == "mine/*"
    assert classpath(tmp_path / "VASSAL-93.7.9") == older
    with pytest.raises(InputError, match="not the folder of an installed Vassal"):
        classpath(tmp_path)


def test_without_vassal_nothing_is_said_to_run(vkit, tmp_path):
    small().write(tmp_path / "a.vmod")
    result = vkit("try", str(tmp_path / "a.vmod"), "--vassal", str(tmp_path))
    assert result.exit_code == 2
    assert "Vengine.jar" in result.output and "Running" not in result.output
