"""The four large battles beside the yardstick, and what each speed switch does for them."""

import functools

import jax
import pytest

from bench import measure
from bench.yardstick import MAX_UNITS

SWITCHES = ("scan_scheduling", "lod", "aggregation")
SEEDS = {  # on a CPU, and on a GPU
    "73_easting": (1024, 131_072),
    "approach": (16, 1024),
    "battalion": (32, 4096),
    "brigade": (8, 512),
    "division": (4, 256),
    "corps": (2, 32),
}
FILES = {"approach": "bench/approach.yaml"}
LAUNCHES = {"approach": 3}  # its runs are short, and so their times are noisy
LARGE = ("battalion", "brigade", "division")


@functools.cache
def ensemble(name, *settings):
    """Through the API, in a process of its own; the fastest launch, where there are several."""
    options = [f"--set={each}" for each in settings]
    seeds = SEEDS[name][jax.default_backend() == "gpu"]
    command = ("-m", "bench.case", FILES.get(name, name), "--seeds", seeds, *options)
    launches = [measure.launch(*command) for _ in range(LAUNCHES.get(name, 1))]
    return max(launches, key=lambda each: each["unit_ticks_per_s"])


def switched(name, switches):
    return ensemble(name, *(f"engine.{each}=true" for each in switches))


def beside_the_yardstick(figures):
    yardstick = measure.yardstick(min(figures["units"], MAX_UNITS))
    share = figures["unit_ticks_per_s"] / yardstick["yardstick_rate"]
    return figures | yardstick | {"share_of_yardstick": share}


@pytest.mark.parametrize("switches", [(), SWITCHES], ids=["exact", "all_switches"])
@pytest.mark.parametrize("name", LARGE)
def test_ensemble(benchmark, record, name, switches):
    record(**beside_the_yardstick(benchmark.pedantic(switched, (name, switches))))


def test_corps(benchmark, record):
    figures = benchmark.pedantic(ensemble, ("corps",))
    cost = ensemble("division")["unit_ticks_per_s"] / figures["unit_ticks_per_s"]
    record(**beside_the_yardstick(figures), cost_over_division=cost)


@pytest.mark.parametrize("name", ["battalion", "brigade"])
def test_one_run_by_the_command_line(benchmark, record, name):
    command = ("-m", "swjax", "run", name, "--seeds", 1, "--json")
    figures = benchmark.pedantic(measure.launch, command)
    record(
        **{key: figures[key] for key in ("wall_s", "compile_s", "run_s", "peak_mb")},
        ticks=figures["unit_ticks"] // figures["units"],
        unit_ticks_per_s=figures["unit_ticks"] / figures["run_s"],
    )


def verdict(speed_up):
    return "helps" if speed_up > 1.05 else "hurts" if speed_up < 0.95 else "does nothing"


@pytest.mark.parametrize(
    "switches", [*((each,) for each in SWITCHES), SWITCHES], ids=[*SWITCHES, "all_switches"]
)
@pytest.mark.parametrize("name", ["73_easting", "approach", "brigade"])
def test_impact(benchmark, record, name, switches):
    figures, exact = benchmark.pedantic(switched, (name, switches)), ensemble(name)
    keys = ("unit_ticks_per_s", "opening_unit_ticks_per_s", "developed_unit_ticks_per_s")
    speed_ups = {key.replace(keys[0], "speed_up"): figures[key] / exact[key] for key in keys}
    record(**speed_ups, verdict=verdict(speed_ups["speed_up"]), losses=figures["losses"])


@pytest.mark.parametrize("name", ["73_easting", "approach", "brigade"])
def test_impact_of_culling(benchmark, record, name):
    """Over ten minutes, since a whole large battle without it would take long."""
    limit = "end.time_limit_s=600"
    plain = benchmark.pedantic(ensemble, (name, limit, "engine.culling=false"))
    culled = ensemble(name, limit)
    assert culled["first_fingerprints"] == plain["first_fingerprints"]
    speed_up = culled["unit_ticks_per_s"] / plain["unit_ticks_per_s"]
    record(speed_up=speed_up, verdict=verdict(speed_up))
