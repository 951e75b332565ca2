"""Bad input gets one message with the file, the place and the fix, and exit status 2."""

import pytest

from swjax.scenario import limits
from tests.battles import SKIRMISH

WEST_TANKS = "sides.west.groups.tanks"
FAULTS = {
    "misspelt key": ("visibility_m:", "visiblity_m:", "weather.visiblity_m", "mean 'visibility_m'"),
    "misspelt required key": ("size_m:", "sise_m:", "terrain.sise_m", "mean 'size_m'"),
    "misspelt model key": (
        "tick_s: 4",
        "model: {fire: {aim_eror_mrad: 1}}",
        "model.fire",
        "mean 'aim_error_mrad'",
    ),
    "misspelt unit": ("unit: t55", "unit: t555", f"{WEST_TANKS}.unit", "mean 't55'"),
    "misspelt grade": (
        "training: veteran",
        "training: vetran",
        f"{WEST_TANKS}.training",
        "mean 'veteran'",
    ),
    "misspelt side": ("held_by: east", "held_by: eats", "objectives.farm.held_by", "mean 'east'"),
    "misspelt objective": (
        "objective: farm",
        "objective: fram",
        "orders.0.objective",
        "mean 'farm'",
    ),
    "misspelt removal": ("[machine_gun]", "[machinegun]", "remove.0", "mean 'machine_gun'"),
    "negative count": ("count: 14", "count: -14", f"{WEST_TANKS}.count", "equal to 0"),
    "fractional count": ("count: 14", "count: 1.5", f"{WEST_TANKS}.count", "integer"),
    "huge count": ("count: 14", "count: 1e9", f"{WEST_TANKS}.count", "4000000"),
    "off the map": ("at_m: [500, 1500]", "at_m: [5000, 1500]", f"{WEST_TANKS}.at_m", "move it"),
    "waypoint off the map": ("[[1700, 1400]]", "[[1700, -1]]", "waypoints_m.0", "move it"),
    "NaN": ("rain_mm_h: 2", "rain_mm_h: .nan", "weather.rain_mm_h", "give a number"),
    "infinity": ("rain_mm_h: 2", "rain_mm_h: inf", "weather.rain_mm_h", "500"),
    "units in a number": (
        "visibility_m: 6000",
        "visibility_m: 6 km",
        "visibility_m",
        "plain number",
    ),
    "thousands or decimals": (
        "visibility_m: 6000",
        "visibility_m: 1,200",
        "visibility_m",
        "plain number",
    ),
    "clock as a duration": (
        "time_limit_s: 900",
        "time_limit_s: 16:00",
        "time_limit_s",
        "plain number",
    ),
    "bad time of day": ('"18:20"', "25:00", "start_time", "24-hour"),
    "empty value": ("rain_mm_h: 2", "rain_mm_h:", "weather.rain_mm_h", "give it a value"),
    "duplicate key": (
        "icing: 0.1",
        "rain_mm_h: 3",
        "duplicate key 'rain_mm_h'",
        "remove or rename",
    ),
    "idle key": ("- {do: hold}", "- {do: hold, speed_m_s: 3}", "orders.0.speed_m_s", "remove it"),
    "crossed polygon": (
        "[2700, 1200], [2700, 1800]",
        "[2700, 1800], [2700, 1200]",
        "polygon_m",
        "in order",
    ),
    "raster too fine": ("cell_m: 50", "cell_m: 0.1", "terrain.cell_m", "or more"),
    "blank figure": (
        "tick_s: 4",
        "catalogue: {units: {t55: {front_armour_mm: }}}",
        "t55.front_armour_mm",
        "give it a value",
    ),
    "facing away": (
        "trucks:\n        unit: truck\n        count: 6\n        at_m: [2700, 1500]",
        "trucks:\n        unit: truck\n        count: 6\n        at_m: [1990, 1500]",
        "groups.trucks",
        "add facing_deg",
    ),
    "idle fuel": ("cohesion: low", "fuel_share: 0", "foot.fuel_share", "remove it"),
    "reversed range": ("rain_mm_h: 2", "rain_mm_h: 5..1", "rain_mm_h", "from low to high"),
    "range past a limit": ("icing: 0.1", "icing: 0..2", "icing", "narrow it"),
    "misspelt distribution": ("icing: 0.1", "icing: {normall: [0, 1]}", "icing", "mean 'normal'"),
    "tab": ("  icing", "\ticing", "", "indent with spaces"),
    "Python tag": ("icing: 0.1", "icing: !!python/name:print x", "tags", "remove it"),
}


def assert_refused(result, *words):
    status, printed, message = result
    assert (status, printed) == (2, "")
    assert message.count("\n") == 1
    for word in words:
        assert word in message


@pytest.mark.parametrize("name", ["check", "run"])
@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_in_a_file(command, edited, fault, name):
    old, new, place, fix = FAULTS[fault]
    path = edited((old, new))
    line = SKIRMISH.read_text().partition(old)[0].count("\n") + 1
    assert_refused(command(name, path), f"{path}:{line}:", place, fix)


TERRAIN = "terrain: {size_m: [100, 100]}\n"
SIDE = "{groups: {g: {unit: truck, at_m: [1, 1]}}}"
LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 12))


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "is not a scenario"),
        ("- a\n- b\n", "is not a scenario"),
        (TERRAIN + f"sides: {{a: {SIDE}}}", "exactly two sides"),
        (
            TERRAIN + f"sides: {{a: {SIDE}, b: {{groups: {{}}}}}}",
            "sides.b.groups: the side has no units",
        ),
        (TERRAIN + f"sides: {{a: {SIDE}, b: }}", "sides.b: is empty"),
        (TERRAIN + f"sides: {{a: {SIDE}, draw: {SIDE}}}", "rename it"),
        (TERRAIN + f'sides: {{a: {SIDE}, "\\e[31m": {SIDE}}}', "\\x1b[31m"),
        (TERRAIN + f"tick_s: 0.001\nsides: {{a: {SIDE}, b: {SIDE}}}", "2,000,000 ticks"),
        ("#" * (limits.FILE_BYTES + 1), "4,000,000 bytes"),
        ("[" * 100_000, "nest"),
        (LAUGHS, "aliases expanded"),
        ("a: &a [*a]", "define the anchor"),
        ("a: \xe9".encode("latin-1"), "save the file as UTF-8"),
    ],
    ids=lambda value: repr(value[-24:]),
)
def test_a_file_that_is_no_scenario(command, tmp_path, content, words):
    path = tmp_path / "bad.yaml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    assert_refused(command("check", path), str(path), words)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["dual"], "did you mean 'duel'"),
        (["missing.yaml"], "no such file"),
        (["."], "cannot be read"),
        (["duel", "--seeds", "0"], "there are none"),
        (["duel", "--seeds", "9:3"], "B above A"),
        (["duel", "--seeds", "many"], "such as 1000"),
        (["duel", "--seeds", "-5:5"], "from 0 to"),
        (["duel", "--seeds", f"0:{10**30}"], "over the limit"),
        (["duel", "--seeds", f"{2**32 - 1}:{2**32 + 1}"], "from 0 to"),
        (["duel", "--chunk", "0"], "1 or more"),
        (["duel", "--set", "tick_s"], "PATH=VALUE"),
        (["duel", "--set", "tick_s=1", "--set", "tick_s=2"], "twice"),
        (["duel", "--set", "wether.rain_mm_h=1"], "did you mean 'weather'"),
        (["duel", "--set", "weather.rain_mm_h=-1"], "as set: weather.rain_mm_h"),
        (["duel", "--set", "terrain.size_m.2=1"], "count from 0"),
        (["duel", "--set", "catalogue.units.t55.men=2"], "no group uses"),
        (["duel", "--out", "runs.xlsx"], ".parquet"),
        (["duel", "--out", "nowhere/runs.csv"], "check the folder"),
    ],
)
def test_a_fault_in_a_command(command, arguments, words):
    assert_refused(command("run", *arguments), words)
