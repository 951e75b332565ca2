"""Recording and writing a replay beside a plain run of its seed, and the page's frame rate."""

import shutil
import statistics
import time

import pytest
from playwright.sync_api import sync_playwright

import swjax
from bench.measure import launch

SEED = 1
FRAME_TIMES_MS = """async () => {
    const times = [];
    for (let frame = 0; frame < 150; frame++) times.push(await new Promise(requestAnimationFrame));
    return times.slice(1).map((each, at) => each - times[at]);
}"""


def crowd(units=30_000):
    """Two masses of tanks and infantry that advance into each other."""

    def side(west_m, toward_m):
        orders = [{"do": "advance", "waypoints_m": [[toward_m, 20_000]], "halt_to_fire": False}]
        ground = [
            [west_m + x, y] for x, y in ((0, 500), (18_000, 500), (18_000, 39_500), (0, 39_500))
        ]
        return {
            "groups": {
                unit: {"unit": unit, "count": units // 4, "polygon_m": ground, "orders": orders}
                for unit in ("t55", "rifle_squad")
            }
        }

    return swjax.load(
        {
            "tick_s": 5,
            "terrain": {
                "size_m": [40_000, 40_000],
                "relief": {"amplitude_m": 25, "wavelength_m": 3000},
            },
            "weather": {"visibility_m": 1500},
            "end": {"time_limit_s": 600},
            "sides": {"west": side(1000, 20_000), "east": side(21_000, 20_000)},
        }
    )


def seconds(work):
    start_s = time.perf_counter()
    work()
    return time.perf_counter() - start_s


def playing(file, moment_s):
    """In headless Chromium, which draws without a graphics card."""
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        opening_s = seconds(
            lambda: (page.goto(file.as_uri()), page.wait_for_selector("[data-ready]"))
        )
        page.locator("#time").fill(str(moment_s))
        page.get_by_role("button", name="Play").click()
        times_ms = page.evaluate(FRAME_TIMES_MS)
        assert page.locator("#play").inner_text() == "Pause"
    return {"opening_s": opening_s, "frames_per_s": 1000 / statistics.mean(times_ms)}


@pytest.mark.parametrize("name", ["73_easting", "golan_heights", "30000_units"])
def test_replay_beside_a_plain_run(benchmark, record, name, tmp_path):
    battle, file = crowd() if name == "30000_units" else swjax.load(name), tmp_path / "replay.html"

    def plain():
        return swjax.run(battle, [SEED], progress=False)

    def replay():
        swjax.save_replay(swjax.record(battle, SEED, progress=False), file, overwrite=True)

    duration_s, rounds = plain().duration_s.item(), 1 if name == "30000_units" else 5
    plain_s = statistics.median(seconds(plain) for _ in range(rounds))
    benchmark.pedantic(replay, rounds=rounds, warmup_rounds=1)
    replay_s = benchmark.stats["median"]
    record(plain_s=plain_s, replay_s=replay_s, times_plain=replay_s / plain_s)
    record(file_mb=file.stat().st_size / 1e6, **playing(file, duration_s // 2))


def test_the_commands_with_an_empty_cache(benchmark, record, tmp_path):
    cold = {"JAX_ENABLE_COMPILATION_CACHE": "false"}
    plain = launch(
        "-m", "swjax", "run", "golan_heights", "--seeds", f"{SEED}:{SEED + 1}", "--json", **cold
    )
    arguments = [
        "-m",
        "swjax",
        "replay",
        "golan_heights",
        "--seed",
        SEED,
        "--out",
        tmp_path / "a.html",
    ]
    replay = benchmark.pedantic(launch, arguments, cold)
    record(plain_s=plain["wall_s"], replay_s=replay["wall_s"], replay_peak_mb=replay["peak_mb"])
