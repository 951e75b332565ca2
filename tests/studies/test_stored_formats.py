"""The files in tests/stored are never written again: every later release must open them.

A new format version adds a folder beside them.
"""

import json
import shutil
import warnings
from pathlib import Path

import pytest

import swjax

STORED = Path(__file__).parents[1] / "stored" / "format_1"
FACTS = json.loads((STORED / "facts.json").read_bytes())
SAME_RULES = FACTS["rules_version"] == swjax.RULES_VERSION


@pytest.mark.parametrize("name", ["runs.parquet", "runs.csv", "runs.nc", "study"])
def test_runs(name):
    runs = swjax.open_runs(STORED / name).sel(point=1)
    assert runs.fingerprint.values.tolist() == FACTS["fingerprints"]
    assert runs.losses.values.tolist() == FACTS["losses"]
    assert swjax.summarise(runs).losses["blue"].at_start["units"] == 3
    assert swjax.battle_of(runs).get("weather.visibility_m") == 2000


def test_the_scenario():
    assert swjax.load(STORED / "duel.yaml").get("sides.red.groups.guns.count") == 2


def test_a_calibration():
    assert swjax.open_calibration(STORED / "calibration").overrides == FACTS["overrides"]


def test_a_checkpoint():
    with warnings.catch_warnings():
        warnings.simplefilter("error" if SAME_RULES else "ignore", UserWarning)
        state = swjax.open_checkpoint(STORED / "checkpoint.npz")[1]
    assert (state.tick, state.sides.units.men.sum()) == (FACTS["tick"], FACTS["men"])


@pytest.mark.full
def test_stored_work_goes_on(tmp_path):
    folder = shutil.copytree(STORED, tmp_path / "copy")
    next((folder / "study").glob("*.parquet")).unlink()
    if not SAME_RULES:
        with pytest.raises(swjax.InputError, match="rules version"):
            swjax.resume(folder / "study")
        with pytest.raises(swjax.InputError, match="rules version"):
            swjax.resume_calibration(folder / "unfinished_calibration")
        return
    runs = swjax.resume(folder / "study").to_dataset()
    assert runs.fingerprint.values[1].tolist() == FACTS["fingerprints"]
    (mine := folder / "unfinished_calibration" / "overrides.yaml").write_text("mine")
    with pytest.raises(swjax.InputError, match="written after the calibration began"):
        swjax.resume_calibration(mine.parent)
    mine = mine.rename(mine.parent / "_swjax_unfinished" / "mine.txt")
    found = swjax.resume_calibration(folder / "unfinished_calibration")
    assert mine.read_text() == "mine"
    assert found.overrides == pytest.approx(FACTS["overrides"], rel=1e-3)
    battle, state = swjax.open_checkpoint(folder / "checkpoint.npz")
    assert swjax.fingerprint(battle, swjax.advance(battle, state, 800)) == FACTS["fingerprints"][0]
