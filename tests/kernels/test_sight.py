import os
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
import pandas as pd
import pytest

from swjax.kernels import sight


def ground_of(heights_m, cell_m, walls=()):
    """Steps are metres."""
    heights_cm = np.pad(np.rint(100 * heights_m).astype(np.int32), (0, 2), mode="edge")
    columns = np.reshape(walls, (-1, 5)).astype(np.int32).T
    no_canopy = (np.zeros((0, 0), np.int16), np.int32(0))
    return sight.Ground(heights_cm, np.float32(256 / cell_m), sight.Walls(*columns), *no_canopy)


@jax.jit
def showing(ground, x, y, to_x, to_y, eye_m, height_m, refraction=4 / 3):
    def one(x, y, to_x, to_y):
        drop_cm = ((to_x - x) ** 2 + (to_y - y) ** 2) * sight.drop_cm_per_m2(refraction)
        line = sight.SightLine(
            x, y, sight.height_cm(ground, x, y) + 100 * eye_m, to_x - x, to_y - y,
            sight.height_cm(ground, to_x, to_y) + 100 * height_m, 100 * height_m,
            drop_cm.astype(jnp.int32),
        )  # fmt: skip
        return sight.showing(ground, line, jnp.bool(True))

    return jax.vmap(one)(*jnp.broadcast_arrays(x, y, to_x, to_y))


def test_sight_lines_over_jasper():
    if "SWJAX_TEST_DATA" not in os.environ:
        pytest.skip("SWJAX_TEST_DATA does not name a folder with terrain/jasper_srtm.npy")
    folder = Path(os.environ["SWJAX_TEST_DATA"], "terrain")
    heights_m = np.load(folder / "jasper_srtm.npy")[::-1].astype(float)
    cases = pd.read_csv(folder / "jasper_los_cases.csv")
    assert len(cases) == 200
    assert (cases[["height0_m", "height1_m"]] == 30).all(axis=None)
    last = len(heights_m) - 1
    ends = [
        100 * each.to_numpy()
        for each in (cases.col0, last - cases.row0, cases.col1, last - cases.row1)
    ]
    ground = ground_of(heights_m, 100)
    for line in (ends, ends[2:] + ends[:2]):
        assert (
            (showing(ground, *line, 30, 30) != sight.HIDDEN) == cases.visible.to_numpy(bool)
        ).all()


@pytest.mark.parametrize(("refraction", "km_per_root_m"), [(4 / 3, 4.1218), (1, 3.5696)])
def test_horizon(refraction, km_per_root_m):
    horizon_m = 1000 * km_per_root_m * (30**0.5 + 10**0.5)
    ranges_m = np.int32([0.995 * horizon_m, 1.005 * horizon_m])
    shown = showing(ground_of(np.zeros((3, 400)), 100), 0, 100, ranges_m, 100, 30, 10, refraction)
    assert shown.tolist() == [sight.UPPER_HALF, sight.HIDDEN]


def test_a_ridge_one_cell_wide_is_never_stepped_over():
    heights_m = np.zeros((3, 400))
    heights_m[:, 150] = 10
    ends = np.arange(3100, 7900, 7)
    assert not showing(ground_of(heights_m, 20), ends % 2900, 20, ends, 20, 2, 2).any()


@pytest.mark.parametrize(
    ("height_cm", "shown"), [(100, sight.WHOLE), (175, sight.UPPER_HALF), (210, sight.HIDDEN)]
)
def test_a_wall_hides_what_is_behind_it_and_no_more(height_cm, shown):
    ground = ground_of(np.zeros((40, 40)), 100, walls=[500, 400, 0, 200, height_cm])
    to_x, to_y = np.array([[1000, 500], [1000, 690], [1000, 710], [490, 500]]).T
    result = showing(ground, 0, 500, to_x, to_y, 2, 2)
    assert result.tolist() == [shown, shown, sight.WHOLE, sight.WHOLE]
