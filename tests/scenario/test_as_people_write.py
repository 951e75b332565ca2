"""Orders of battle, dates and tables, as spreadsheets save them and as people type them."""

import datetime
import unicodedata

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

import swjax
from swjax.analysis.calibration.observations import Observation, read_observations
from swjax.analysis.designs import read_design
from swjax.scenario.dates import days_from_2000, read_date
from swjax.scenario.source import source_of
from tests.battles import assert_same_battle
from tests.scenario.test_bad_input import assert_refused

GROUND = "terrain: {size_m: [4000, 3000]}\n"
ORDERS = (
    "sides: {Армия: {groups: {chars lourds: {orders: [{do: advance, waypoints_m: [[900, 900]]}]}}}}"
)
TABLE = (
    "side,group,unit,count,x_m,y_m,spacing_m,training,posture,remove,notes\n"
    "Армия,chars lourds,t55,10,500,1500,62.5,veteran,,machine_gun,from the depot\n"
    "Défense,,centurion,4,3000,1500,,0.25,hull_down,,\n"
)
IN_YAML = """
sides:
  Армия:
    groups:
      chars lourds:
        {unit: t55, count: 10, at_m: [500, 1500], spacing_m: 62.5, training: veteran,
         remove: [machine_gun], orders: [{do: advance, waypoints_m: [[900, 900]]}]}
  Défense:
    groups:
      centurion: {unit: centurion, count: 4, at_m: [3000, 1500], training: 0.25, posture: hull_down}
"""
SEMICOLONS = TABLE.replace(",", ";")
SAVED_AS = {
    "clean": TABLE,
    "on Windows": "\ufeff" + TABLE.replace("\n", "\r\n"),
    "on a Mac": unicodedata.normalize("NFD", TABLE),
    "semicolons": SEMICOLONS,
    "decimal commas": SEMICOLONS.replace(".", ","),
    "tabs": TABLE.replace(",", "\t"),
    "quoted": "\n".join(",".join(f'"{c}"' for c in line.split(",")) for line in TABLE.splitlines()),
    "titled, with gaps": "Order of battle,,,\n,,,\n" + TABLE.replace("\n", "\n\n,,,\n"),
    "with a comma in its title": "U.S. forces, 73 Easting\n# by a model\n" + TABLE,
    "with numbered rows": "".join(f"{n or '#'},{e}\n" for n, e in enumerate(TABLE.splitlines())),
    "with a semicolon in a note": TABLE[:-1] + "first wave; see the map\n",
    "with a note of two lines": SEMICOLONS[:-1] + '"first wave,\nsecond day"\n',
    "with points in one cell": SEMICOLONS.replace("x_m;y_m", "at_m").replace("0;1500", "0,1500"),
    "in capitals": TABLE.replace("t55", "T55")
    .replace("hull_down", "Hull down")
    .replace("Армия", "АРМИЯ")
    .replace("veteran", "Veteran"),
    "with headings for people": TABLE.replace("side,group", "Side, Group").replace(
        "x_m,y_m", "X (m),Y (m)"
    ),
    "with every number as a decimal": TABLE.replace(",10,", ",10.0,"),
}


def scenario_with(folder, table, rest=ORDERS):
    (folder / "forces.csv").write_bytes(table.encode())
    (folder / "battle.yaml").write_bytes(f"{GROUND}order_of_battle: forces.csv\n{rest}".encode())
    return folder / "battle.yaml"


@pytest.mark.parametrize("form", SAVED_AS)
def test_an_order_of_battle_gives_the_battle_of_the_same_groups_in_yaml(tmp_path, form):
    battle = swjax.load(scenario_with(tmp_path, SAVED_AS[form]))
    wanted = swjax.load(yaml.safe_load(GROUND + IN_YAML))
    assert_same_battle(battle, wanted)
    assert source_of(battle).to_yaml() == source_of(wanted).to_yaml()


def test_its_cells_are_values_like_any_others(tmp_path):
    battle = swjax.load(scenario_with(tmp_path, TABLE.replace(",4,", ",3..5,"), rest=""))
    assert source_of(battle).uncertainty.paths == ["sides.Défense.groups.centurion.count"]
    path = "sides.Армия.groups.chars lourds.spacing_m"
    assert battle.set({path: None}).get(path) == 75
    with pytest.raises(swjax.InputError, match="change it in the file"):
        battle.set({"order_of_battle": "other.csv"})


@pytest.mark.parametrize(
    ("table", "words"),
    [
        (TABLE.replace("t55", "t555"), ("forces.csv:2:", "mean 't55'")),
        (TABLE.replace(",4,", ",-4,"), ("forces.csv:3:", "centurion.count")),
        (TABLE.replace(",500,", ',"1,200",'), ("forces.csv:2:", "thousands or decimals")),
        (SEMICOLONS.replace(";500;", ";1,200;"), ("forces.csv:2:", "thousands or decimals")),
        (
            SEMICOLONS.replace(".", ",").replace(";500;", ";1.200;"),
            ("forces.csv:2: x_m", "thousands or decimals"),
        ),
        (TABLE.replace(",500,", ",1,200,"), ("forces.csv:2:", "without commas")),
        (
            SEMICOLONS.replace(";10;", ";1.000;").replace("62.5", "60").replace("0.25", ""),
            ("forces.csv:2: count", "point in"),
        ),
        (
            SEMICOLONS.replace(";500;", ";1,200;").replace("from the depot", "3,4"),
            ("x_m", "comma in"),
        ),
        (TABLE.replace("from the", '"from the'), ("forces.csv:2:", "quotation mark")),
        (TABLE.replace(",500,", ",,"), ("forces.csv:2:", "both x_m and y_m")),
        (TABLE.replace("training", "trainig"), ("forces.csv", "mean 'training'")),
        (TABLE.replace("notes", "Count"), ("forces.csv", "count comes twice")),
        (TABLE.replace("Défense", ""), ("forces.csv:3:", "side: is empty")),
        (TABLE + TABLE.splitlines()[2], ("forces.csv:4:", "name of its own")),
        (TABLE.replace("notes", "orders"), ("forces.csv:2: orders", "battle.yaml:3")),
        (TABLE.replace("Défense", "\x1b[31m"), ("forces.csv:3:", "\\x1b[31m")),
    ],
    ids=lambda each: each[-1] if isinstance(each, tuple) else "",
)
def test_a_fault_in_an_order_of_battle(command, tmp_path, table, words):
    assert_refused(command("check", scenario_with(tmp_path, table)), *words)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("visibility_m: 6000", "visibility_m: 1,200"),
        ("visibility_m: 6000", "visibility_m: 1,200..3000"),
        ("at_m: [500, 1500]", "at_m: [500, 1,500]"),
        ("- {do: hold}", "- {do: hold, start_s: 1,200}"),
    ],
)
def test_a_comma_in_a_number_is_named_as_the_cause(command, edited, old, new):
    assert_refused(command("check", edited((old, new))), "comma")


def test_designs_and_observations_from_a_european_spreadsheet(skirmish, tmp_path):
    (path := tmp_path / "table.csv").write_bytes(
        b'\xef\xbb\xbfMy design\r\n\r\nweather.rain_mm_h;weather.icing\r\n2,5;"0,125"\r\n;\r\n'
    )
    assert read_design(path) == [{"weather.rain_mm_h": 2.5, "weather.icing": 0.125}]
    path.write_text("weather.rain_mm_h;weather.icing\n1,125;0,25..0,5\n")
    assert read_design(path) == [{"weather.rain_mm_h": 1.125, "weather.icing": "0.25..0.5"}]
    path.write_text("weather.rain_mm_h\n1\n#N/A\n")
    with pytest.raises(swjax.InputError, match=r"3: .* is not a value"):
        read_design(path)
    path.write_text("Winner;Time_s;Strength_men.West;Duration_s\nWEST;;;90,5\n;30;9;\n")
    assert read_observations(path, source_of(skirmish)) == [
        Observation("wins.west", 1, 1),
        Observation("duration_s", 90.5, 90.5),
        Observation("strength_men.west", 9, 9, 0, 30, source_men(skirmish)),
    ]


def test_units_and_sides_named_in_another_case(skirmish, edited):
    path = edited(("unit: centurion", "unit: CENTURION"), ("held_by: east", "held_by: East"))
    assert_same_battle(swjax.load(path), skirmish)


def source_men(battle):
    return int(swjax.init(battle, 0).sides.units.men[0].sum())


DATES = {
    "1991-02-26": [
        "19910226", "1991/2/26", "26 February 1991", "Feb 26, 1991", "26th feb. 1991", "26/02/1991",
        "2/26/1991", "26.02.1991", "26-Feb-1991", "Tuesday 26 February 1991", "1991-02-26 00:00:00",
    ],
    "1944-06-06": ["6/6/1944"],
    "1991-02-01": ["1991/02/01"],
    "-0215-08-02": ["2 August 216 BC", "August 2, 216 B.C.E.",
                    "216BC-08-02", "216-08-02 BC", "2 Aug 216 bc"],
    "0009-09-10": ["10 September AD 9", "10 September 9 CE", "AD 9 September 10"],
    "0378-08-09": ["9 August 378", "378-08-09"],
    "1500-02-29": ["29 February 1500"],
    "1805-12-02": ["2 Dec 1805", "December 2 1805 AD"],
}  # fmt: skip


@pytest.mark.parametrize("date", DATES)
def test_dates_written_in_other_ways(date):
    assert {each: read_date(each) for each in [date, *DATES[date]]} == dict.fromkeys(
        [date, *DATES[date]], date
    )


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("01/02/1991", "2 January or 1 February"),
        ("26/02/91", "year in full"),
        ("-216-08-02", "216 BC"),
        ("2 August -216", "no sign"),
        ("February 1991", "write a date as"),
        ("1991", "write a date as"),
        ("1900-02-29", "no such day"),
        ("1582-10-10", "skip"),
        ("1991-02-26 16:00", "start_time"),
    ],
)
def test_doubtful_dates(written, words):
    with pytest.raises(ValueError, match=words):
        read_date(written)


def test_old_dates_are_julian():
    """Julian day numbers from Meeus, Astronomical Algorithms, chapter 7."""
    known = {"0333-01-27": 1842713, "0837-04-10": 2026872, "-1000-07-12": 1356001}
    assert {date: days_from_2000(date) + 2451545 for date in known} == known
    assert days_from_2000("1582-10-15") - days_from_2000("1582-10-04") == 1


@settings(derandomize=True, database=None, deadline=None)
@given(st.dates(datetime.date(1582, 10, 15)))
def test_later_dates_are_pythons(date):
    written = read_date(f"{date.day} {date:%B %Y}")
    assert days_from_2000(written) == (date - datetime.date(2000, 1, 1)).days


def test_a_battle_before_christ(skirmish):
    place = {"terrain.latitude_deg": 41.3, "terrain.longitude_deg": 16.1}
    battle = skirmish.set(place | {"weather": {}, "date": "2 August 216 BC"})
    assert battle.world.sun.day == days_from_2000("-0215-08-02")
