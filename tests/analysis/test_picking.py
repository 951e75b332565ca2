import numpy as np
import pytest
import xarray as xr

import swjax


@pytest.fixture
def sweep():
    """Blue mostly wins at the first point, and red at the second."""
    winner = [["blue"] * 4 + ["red"], ["blue", "red", "red", "draw", "red"]]
    blue = np.array([[0, 1, 2, 3, 9], [1, 8, 7, 5, 9]])
    losses = np.stack([blue, 9 - blue], axis=2)
    by_run = ("point", "seed")
    return xr.Dataset(
        {
            "winner": (by_run, winner),
            "ending": (by_run, [["morale"] * 5] * 2),
            "duration_s": (by_run, [[50, 10, 30, 40, 20], [10, 40, 30, 50, 20]]),
            "losses": ((*by_run, "side"), losses),
            "lost_units": ((*by_run, "side", "unit_type", "fate"), losses[..., None, None]),
            "start_units": (("side", "unit_type"), [[10], [10]]),
        },
        {"point": [0, 1], "seed": [10, 11, 12, 13, 14], "side": ["blue", "red"]},
    )


def rows(runs):
    return list(zip(runs.point.values.tolist(), runs.seed.values.tolist(), strict=True))


def test_each_point_is_judged_on_its_own(sweep):
    assert rows(swjax.median_run(sweep)) == [(0, 12), (1, 12)]
    assert rows(swjax.upsets(sweep)) == [(0, 14), (1, 10)]
    assert rows(swjax.extreme_runs(sweep)) == [(0, 14), (0, 10), (1, 14), (1, 10)]
    assert rows(swjax.extreme_runs(sweep, "duration_s")) == [(0, 11), (0, 10), (1, 10), (1, 13)]
    assert rows(swjax.upsets(sweep, rarer_than=0.1)) == []


def test_an_ordinary_run_ends_in_the_ordinary_way(sweep):
    sweep.ending[0, 2] = "time"
    assert rows(swjax.median_run(sweep))[0] == (0, 13)


def test_the_only_side_that_ever_wins_is_no_underdog(sweep):
    sweep.winner[0] = ["blue", *["draw"] * 4]
    assert rows(swjax.upsets(sweep)) == [(1, 10)]


def test_one_point_alone_gives_the_same(sweep):
    for pick in (swjax.median_run, swjax.upsets, swjax.extreme_runs):
        alone = pick(sweep.sel(point=1)).seed.values.tolist()
        assert alone == [seed for point, seed in rows(pick(sweep)) if point == 1]
    with pytest.raises(swjax.InputError, match="several points"):
        swjax.median_run(swjax.upsets(sweep))


def test_the_median_of_an_outcome(skirmish_runs):
    picked = swjax.median_run(skirmish_runs, "losses.west")
    losses = skirmish_runs.losses.sel(side="west")
    assert picked.losses.sel(side="west") == np.sort(losses)[31]
    assert swjax.summarise(picked).runs == 1
