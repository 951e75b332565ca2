"""Ground battles beside SMAX, which needs the `bench` extra, and in the worst of crowds."""

import json

import jax
import pytest

import swjax
from bench import ground, measure


@pytest.mark.parametrize("units", [64, 128, 1024, 5120])
def test_beside_smax(benchmark, record, units):
    seeds = (1 << 23 if jax.default_backend() == "gpu" else 1 << 16) // units
    runs = benchmark.pedantic(swjax.run, (ground.meeting(units), seeds), {"progress": False})
    rate, smax = measure.ensemble_rate(runs), measure.launch("bench/smax.py", units)
    record(
        units=units,
        unit_ticks_per_s=rate,
        share_lost=float(runs.losses.sum("side").mean()) / units,
        smax_unit_ticks_per_s=smax["unit_ticks_per_s"],
        times_smax=rate / smax["unit_ticks_per_s"],
    )


def test_all_in_one_square_kilometre(benchmark, record):
    record(**benchmark.pedantic(measure.launch, ("-m", "bench.test_peers")))


if __name__ == "__main__":
    packed = ground.meeting(5120, side_m=1000, time_limit_s=60)
    culled, plain = (
        swjax.run(packed.set({"engine.culling": on}), 2, progress=False) for on in (True, False)
    )
    assert (culled.fingerprint == plain.fingerprint).all()
    losses = culled.losses.mean("seed").values.tolist()
    print(json.dumps({"unit_ticks_per_s": measure.ensemble_rate(culled), "losses": losses}))
