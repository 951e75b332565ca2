"""The package works away from its checkout, however it is installed."""

import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests import golden

ROOT = Path(__file__).parents[1]


def build(folder, *options):
    command = [sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, *options, ROOT]
    subprocess.run(command, check=True, capture_output=True)


def test_a_wheel_built_from_the_sdist_holds_the_kernels_and_the_scenarios(tmp_path):
    build(tmp_path)
    (wheel,) = tmp_path.glob("*.whl")
    packed = zipfile.ZipFile(wheel).namelist()
    for folder, pattern in (("kernels", "*.py"), ("scenarios", "*.yaml")):
        for path in (ROOT / folder).rglob(pattern):
            assert packed.count(f"swjax/{path.relative_to(ROOT).as_posix()}") == 1
    assert "swjax/view/page/main.js" in packed
    assert all(name.startswith("swjax") for name in packed)


@pytest.mark.slow
@pytest.mark.parametrize("route", ["wheel", "sdist", "git"])
def test_installing_and_running_elsewhere(tmp_path, route):
    if route == "git":
        package = f"git+{ROOT.as_uri()}"
    else:
        build(tmp_path / "dist", f"--{route}")
        (package,) = (tmp_path / "dist").iterdir()
    programs = tmp_path / "venv" / "bin"
    subprocess.run([sys.executable, "-m", "venv", programs.parent], check=True)
    subprocess.run([programs / "pip", "install", "--quiet", package], check=True)
    command = [
        programs / "swjax",
        "run",
        "73_easting",
        "--seeds",
        "8",
        "--json",
        "--out",
        "runs.nc",
    ]
    report = json.loads(subprocess.check_output(command, cwd=tmp_path))
    assert report["fingerprints"] == golden.stored()["73_easting"]
