import json

import numpy as np
import pytest
import xarray as xr

import swjax
from swjax.analysis import designs
from swjax.ensemble import program
from swjax.ensemble.batch import Batch
from swjax.scenario.source import source_of
from tests import exact
from tests.battles import assert_share, fingerprints

KILL_A, KILL_B = (f"catalogue.ammunition.shot_{side}.lethality" for side in "ab")
QUIETLY = {"progress": False, "chunk": 256}


@pytest.mark.slow
def test_a_sweep_over_sizes_and_choices_gives_each_points_own_runs(skirmish, tmp_path):
    factors = {
        "sides.west.groups.tanks.count": [3, 14],
        "sides.west.groups.tanks.unit": ["t55", "m3a2"],
        "end.time_limit_s": [400, 900],
        "weather.visibility_m": [900, 6000],
    }
    compiled = program._compile.cache_info().misses
    runs = swjax.sweep(skirmish, factors, 16, chunk=16, progress=False)
    assert program._compile.cache_info().misses == compiled + 1
    assert runs.fingerprint.shape == (16, 16)
    for point in (8, 11):  # those that the skirmish's own program can run
        alone = swjax.run(swjax.battle_of(runs.sel(point=point)), 16, chunk=16, progress=False)
        for name in ("fingerprint", "lost_men", "kills", "rounds_fired", "start_men"):
            found, expected = xr.align(
                runs[name].sel(point=point), alone[name], join="outer", fill_value=0
            )
            assert (found == expected).all()

    table = swjax.to_table(runs)
    assert len(table) == 256
    assert (
        table["start_units.west.m3a2"]
        == table["sides.west.groups.tanks.count"]
        * (table["sides.west.groups.tanks.unit"] == "m3a2")
    ).all()
    for suffix in (".parquet", ".csv", ".nc"):
        swjax.save_runs(runs, tmp_path / f"sweep{suffix}")
        xr.testing.assert_identical(swjax.open_runs(tmp_path / f"sweep{suffix}"), runs)


@pytest.mark.slow
def test_padding_to_a_larger_variant_changes_no_run(skirmish):
    """The other points have more slots, legs, sensors, loads, berms, objectives and cells."""
    keys = {
        "sides.west.groups.tanks.count": 70,
        "sides.west.groups.tanks.spacing_m": 10,
        "sides.east.groups.trucks.orders.0.waypoints_m": [
            [3800, 2000 + 9 * at] for at in range(20)
        ],
        "sides.west.groups.tanks.add": {
            "sensors": ["eyes"] * 3,
            "weapons": {"rpg7": {"rounds": {"pg7v": 1}}},
        },
        "terrain.berms.bank.line_m": [[1500, 1300 + 40 * at] for at in range(9)],
        "terrain.cell_m": 20,
    }
    design = [{path: skirmish.get(path) for path in keys}, keys]
    runs = swjax.sweep(skirmish, design, 16, chunk=16, progress=False)
    assert runs.fingerprint.sel(point=0).values.tolist() == fingerprints(skirmish)
    assert runs.fingerprint.sel(point=1).values.tolist() == fingerprints(skirmish.set(keys))


@pytest.mark.parametrize("design", ["latin", "sobol"])
@pytest.mark.full
def test_sampled_designs_cover_every_stratum_and_follow_the_exact_curve(design):
    factors = {KILL_A: "0.2..1", KILL_B: [0.2, 0.4]}
    runs = swjax.sweep("duel", factors, 2048, design=design, points=16, **QUIETLY)
    assert sorted((runs[KILL_A].values - 0.2) // 0.05) == list(range(16))
    assert (runs[KILL_B] == 0.2).sum() == 8
    for _, point in runs.groupby("point"):
        assert_share(point.winner == "a", exact.duel(point[KILL_A].item(), point[KILL_B].item())[0])


def test_a_users_own_design(tmp_path):
    path, posture, at = (
        tmp_path / "design.csv",
        "sides.a.groups.duellist.posture",
        "sides.a.groups.duellist.at_m",
    )
    path.write_text(
        f'Trial 3\n\n{KILL_A}, {posture},{at},\n0.5,open,"[1, 2]",\n1e-1, Dug-in,"[3, 4]",\n'
    )
    assert designs.read_design(path) == [
        {KILL_A: 0.5, posture: "open", at: ["1", "2"]},
        {KILL_A: "1e-1", posture: "Dug-in", at: ["3", "4"]},
    ]
    path.write_text('Trial 4\nweather.visibility_m\n"1,200"\n')
    with pytest.raises(swjax.InputError, match=r"design.csv:3.*plain number"):
        designs.read_design(path)


@pytest.mark.full
def test_sobol_indices_of_the_duel():
    """A win is 0 or 1, so the exact indices follow from the chance of it over the factors."""
    dummy = "catalogue.ammunition.shot_a.min_range_m"
    factors = {KILL_A: "0.05..1", KILL_B: "0.05..1", dummy: "0..50"}
    found = swjax.sobol_indices("duel", factors, "wins.a", 8192, **QUIETLY)
    kills = 0.05 + 0.95 * (np.arange(40) + 0.5) / 40
    chance = np.array([[exact.duel(a, b)[0] for b in kills] for a in kills])
    variance = chance.mean() * (1 - chance.mean())
    for estimate, expected in (
        (found.first_order[KILL_A], chance.mean(1).var() / variance),
        (found.first_order[KILL_B], chance.mean(0).var() / variance),
        (found.noise, 1 - chance.var() / variance),
    ):
        assert abs(estimate.value - expected) < estimate.high - estimate.low < 0.1
    assert found.first_order[dummy] == found.total[dummy] == (0, 0, 0)


def test_a_factorial_comparison():
    variants = {"sharp a": {KILL_A: 0.9}, "sharp b": {KILL_B: 0.8}}
    found = swjax.compare("duel", variants, 20_000, of=["wins.a"], **QUIETLY)
    base, a, b, both = (
        exact.duel(*kills)[0] for kills in ((0.6, 0.4), (0.9, 0.4), (0.6, 0.8), (0.9, 0.8))
    )
    for estimate, expected in (
        (found.means["baseline"], base),
        (found.differences["sharp a"], a - base),
        (found.differences["sharp a + sharp b"], both - base),
        (found.interactions["sharp a + sharp b"], both - a - b + base),
    ):
        value, low, high = estimate["wins.a"]
        assert abs(value - expected) < high - low < 0.02
    _, low, high = found.differences["sharp a"]["wins.a"]
    assert high - low < 0.5 * 2 * 1.96 * (2 * 0.25 / 20_000) ** 0.5  # pairing pays


@pytest.mark.full
def test_two_equal_battles_differ_by_nothing_but_claim_no_certainty():
    value, low, high = swjax.compare("duel", "duel", 256, **QUIETLY).differences["variant"][
        "wins.a"
    ]
    assert low < value == 0 < high


@pytest.mark.full
def test_running_until_an_interval_is_narrow(command):
    report = json.loads(
        command("run", "duel", "--until", "wins.a=0.01", "--chunk", 256, "--json")[1]
    )
    low, high = report["intervals"]["wins"]["a"]
    assert 0.018 < high - low <= 0.02
    assert report["precision_reached"]
    assert (
        report["fingerprints"]
        == swjax.run("duel", report["runs"], **QUIETLY).fingerprint.values.tolist()
    )
    assert (
        "ran out"
        in command("run", "duel", "--until", "wins.a=0.01", "--chunk", 256, "--seeds", 512)[1]
    )


def test_the_commands_print_tables(command):
    both, chunk = ("--vary", f"{KILL_A}=0.2,0.9", "--vary", f"{KILL_B}=0.2,0.4"), ("--chunk", 256)
    points = json.loads(command("sweep", "duel", *both, *chunk, "--json")[1])["points"]
    assert points[2]["factors"] == {KILL_A: 0.9, KILL_B: 0.2}
    assert points[2]["outcomes"]["wins.a"]["low"] > points[1]["outcomes"]["wins.a"]["high"]
    assert "4 points of 128 runs" in command("sweep", "duel", *both, *chunk)[1]
    assert (
        "noise"
        in command("sweep", "duel", *both, *chunk, "--design", "saltelli", "--of", "wins.a")[1]
    )
    changes = ("--change", f"{KILL_A}=0.9", "--change", f"{KILL_B}=0.9")
    assert "interaction" in command("compare", "duel", *changes, *chunk)[1]
    assert "from uncertain inputs" in command("run", "duel", "--set", f"{KILL_A}=0..1", *chunk)[1]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["sweep", "duel"], "--vary"),
        (["sweep", "duel", "--vary", "tick_s=1..2"], "sampled design"),
        (["sweep", "duel", "--vary", "weather.visiblity_m=1,2"], "mean 'visibility_m'"),
        (["sweep", "duel", "--vary", "weather.icing=0,0.1,0.2,2"], "equal to 1"),
        (["sweep", "duel", "--vary", "weather.icing=1..0", "--design", "latin"], "reversed"),
        (
            ["sweep", "duel", "--vary", "weather.icing=0..1", "--design", "sobol", "--points", 9],
            "such as 16",
        ),
        (["sweep", "duel", "--vary", "weather.icing=0,1", "--design", "latn"], "mean 'latin'"),
        (["sweep", "duel", "--vary", "weather.icing=0,1", "--seeds", 15_000_000], "over the limit"),
        (["compare", "duel", "lanchester"], "must name its sides"),
        (["run", "duel", "--until", "wins.a=0"], "above 0"),
        (["balance", "t54"], "mean 't55'"),
    ],
)
def test_bad_requests(command, arguments, words):
    status, _, message = command(*arguments)
    assert status == 2
    assert words in message


@pytest.mark.slow
def test_a_balance_table_shows_what_a_candidate_changes(command, tmp_path):
    path = tmp_path / "candidate.yaml"
    path.write_text("units: {t55: {front_armour_mm: 2000}, t54: {like: t55}}")
    table = swjax.balance(
        ["t55", "t62", "t54"], [(3, 3), (2, 4)], 256, candidate=path, progress=False
    )
    wins = table.set_index(["first", "second", "first_count", "catalogue"]).first_wins
    defeats = table.query("first == 't55' and second == 't62' and first_count == 3").second_wins
    assert defeats.iloc[0] > 0.3 > 0.02 > defeats.iloc[1]  # the default, then the candidate
    assert wins["t55", "t55", 2, "default"] < 0.2
    assert_share(np.arange(256) < 256 * wins["t62", "t62", 3, "default"], 0.5, allowance=0.03)
    assert set(table.query("first == 't54'").catalogue) == {"candidate"}
    assert "3 t55" in command("balance", "t55", "t62", "--counts", "3:3,2:4", "--seeds", 256)[1]


def test_numbers_that_bound_each_other_are_checked_together():
    least, most = (f"catalogue.ammunition.shot_a.{end}_range_m" for end in ("min", "max"))
    with pytest.raises(swjax.InputError, match="beyond max_range_m"):
        swjax.sweep("duel", {least: [100, 600, 900], most: [200, 500, 1000]}, progress=False)


def test_strength_is_recorded_at_the_same_times_whichever_limits_are_drawn():
    source = source_of(swjax.load("duel").set({"end.time_limit_s": "100..200"}))
    for seed in np.uint32([[0], [1]]):
        assert Batch(source, seed).battle.world.end.record_until_ms == pytest.approx(200_000, abs=2)
