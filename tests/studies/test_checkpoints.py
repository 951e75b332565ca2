import zipfile

import jax
import numpy as np
import pytest

import swjax
from tests.battles import history


@pytest.fixture(scope="module")
def midway(skirmish):
    return jax.tree.map(lambda leaf: leaf[3, 40], history(skirmish))


@pytest.mark.full
def test_a_state_goes_on_to_the_same_fingerprint(skirmish, skirmish_runs, midway, tmp_path):
    swjax.save_checkpoint(skirmish, midway, tmp_path / "midway")
    battle, state = swjax.open_checkpoint(tmp_path / "midway")
    assert not state.finished
    final = swjax.advance(battle, state, 900)
    assert swjax.fingerprint(battle, final) == skirmish_runs.fingerprint.sel(seed=3)
    assert all(name.endswith(".npy") for name in zipfile.ZipFile(tmp_path / "midway").namelist())
    assert dict(np.load(tmp_path / "midway", allow_pickle=False))[".tick"] == 40


def test_a_batch_of_states(skirmish, tmp_path):
    states = jax.tree.map(lambda leaf: leaf[:, 40], history(skirmish))
    swjax.save_checkpoint(skirmish, states, tmp_path / "all.npz")
    opened = swjax.open_checkpoint(tmp_path / "all.npz")[1]
    np.testing.assert_equal(*(jax.device_get(jax.tree.leaves(e)) for e in (opened, states)))


def test_what_is_refused(skirmish, midway, tmp_path):
    path, other = tmp_path / "midway.npz", skirmish.set({"sides.east.groups.trucks.count": 5})
    with pytest.raises(swjax.InputError, match="another battle"):
        swjax.save_checkpoint(other, midway, path)
    with pytest.raises(swjax.InputError, match="no such file"):
        swjax.open_checkpoint(path)
    swjax.save_checkpoint(skirmish, midway, path)
    with pytest.raises(swjax.InputError, match="already exists"):
        swjax.save_checkpoint(skirmish, midway, path)
    whole = path.read_bytes()
    np.savez(tmp_path / "pickled.npz", about=np.array([{}], object))
    for content in (
        b"",
        whole[:-50],
        whole[:99] + whole[150:],
        (tmp_path / "pickled.npz").read_bytes(),
    ):
        path.write_bytes(content)
        with pytest.raises(swjax.InputError, match="not a whole checkpoint"):
            swjax.open_checkpoint(path)
