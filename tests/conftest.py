import os

import jax
import pytest

import swjax
from swjax import cli
from tests.battles import SKIRMISH

jax.config.update("jax_numpy_rank_promotion", "raise")


@pytest.fixture(scope="session", autouse=True)
def private_compilation_cache(tmp_path_factory):
    """Tests, their workers and their subprocesses share a cache, and leave the user's alone."""
    with pytest.MonkeyPatch.context() as patch:
        if "JAX_COMPILATION_CACHE_DIR" not in os.environ:
            base = tmp_path_factory.getbasetemp()
            folder = str((base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "cache")
            patch.setenv("JAX_COMPILATION_CACHE_DIR", folder)
            jax.config.update("jax_compilation_cache_dir", folder)
        yield


@pytest.fixture(scope="session")
def skirmish():
    return swjax.load(SKIRMISH)


@pytest.fixture(scope="session")
def skirmish_runs(skirmish):
    return swjax.run(skirmish, 64, chunk=16, progress=False)


@pytest.fixture
def command(capsys, monkeypatch):
    """Run `swjax ...` in this process. Gives its exit status, output and errors."""

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["swjax", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            cli.main()
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def edited(tmp_path):
    """Write the skirmish with pieces of its text replaced, and give the file."""

    def write(*replacements):
        text = SKIRMISH.read_text()
        for old, new in replacements:
            assert old in text
            text = text.replace(old, new, 1)
        path = tmp_path / "edited.yaml"
        path.write_text(text, encoding="utf-8")
        return path

    return write
