"""A thousand units with every system of land and air, beside the yardstick."""

import jax

import swjax
from bench import measure
from swjax.engine.systems import System

SEEDS = {"cpu": 64, "gpu": 4096}


def test_throughput(benchmark, record):
    battle, seeds = (
        swjax.load(measure.ROOT / "bench" / "combined_arms.yaml"),
        SEEDS[jax.default_backend()],
    )
    switches = System.SCHEDULE | System.TIERS | System.AGGREGATES
    soldiers = System.RANKS | System.VOLLEYS
    assert ~battle.world.systems == System.SEA | System.INTERCEPTION | switches | soldiers
    runs = benchmark.pedantic(swjax.run, (battle, seeds), {"progress": False})
    rate, yardstick = measure.ensemble_rate(runs), measure.yardstick(runs.units, launches=5)
    record(
        seeds=seeds,
        unit_ticks_per_s=rate,
        **yardstick,
        share_of_yardstick=rate / yardstick["yardstick_rate"],
        compile_s=runs.compile_s,
        mean_losses=runs.losses.mean("seed").values.tolist(),
    )
