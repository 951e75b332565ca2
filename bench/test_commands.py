"""Every command on a small and a large battle, from a fresh process, compiling included."""

import pytest

from bench import measure

CASES = {
    "small": ("73_easting", "us", 256, ()),
    "large": ("bench/approach.yaml", "east", 8, ("--set=end.time_limit_s=600",)),
}


@pytest.mark.parametrize("size", CASES)
def test_commands(benchmark, record, size, tmp_path):
    name, side, seeds, settings = CASES[size]
    common, runs = (name, f"--seeds={seeds}", *settings), tmp_path / "runs.parquet"
    observed, search_time = tmp_path / "observed.yaml", "model.detection.search_time_s"
    observed.write_text(f"losses.{side}: 1\n")
    fit = (f"--observed={observed}", f"--fit={search_time}=10..120", "--draws=256")
    commands = {
        "scenarios": (),
        "check": (name, "--out", tmp_path / "map.png"),
        "run": (*common, "--out", runs),
        "report": (runs, "--out", tmp_path / "report.html"),
        "replay": (runs, "--seed=0", "--out", tmp_path / "replay.html"),
        "sweep": (*common, "--vary=weather.visibility_m=2000,4000"),
        "gradient": (*common, f"--of=losses.{side}", f"--wrt={search_time}"),
        "compare": (*common, "--change=weather.visibility_m=2000"),
        "calibrate": (name, *settings, *fit, "--seeds=16", "--out", tmp_path / "fit"),
    }

    def launch_all():
        return {key: measure.launch("-m", "swjax", key, *rest) for key, rest in commands.items()}

    spent = benchmark.pedantic(launch_all)
    record(
        **{f"{key}_{of}": each[of] for key, each in spent.items() for of in ("wall_s", "peak_mb")}
    )
