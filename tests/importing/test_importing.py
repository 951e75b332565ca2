"""Scenarios in Stochastic Warfare's format, written for these tests, with its traps in them."""

import json

import numpy as np
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

import swjax
from swjax.scenario.importing.report import Match
from tests.scenario.test_bad_input import assert_refused


def side(name, **counts):
    units = [{"unit_type": key, "count": count} for key, count in counts.items()]
    return {"side": name, "experience_level": 0.7, "units": units}


def scenario(first, second, size_m=(6000, 4000), kind="flat_desert", tuning=None, **keys):
    return {
        "name": "A test", "date": "1991-02-26T16:18:00+03:00", "duration_hours": 0.5,
        "latitude": 29.5, "longitude": 46.5, "sides": [first, second],
        "terrain": {"width_m": size_m[0], "height_m": size_m[1], "terrain_type": kind},
        "calibration_overrides": tuning or {},
    } | keys  # fmt: skip


TANKS = scenario(
    side("blue", m1a1=4, ifv=2),
    side("red_army", t62=10, squad=4, hovertank=1),
    tuning={
        "blue_start_x": 500, "red_army_start_x": 4500, "red_army_start_y": 1000,
        "red_army_formation_spacing_m": 100, "defensive_sides": ["red_army"], "visibility_m": 3000,
        "red_army_cohesion": 0.1, "blue_force_ratio_modifier": 2.5,
        "target_size_modifier_blue": 0.4, "hit_probability_modifier": 2, "enable_fog_of_war": True,
        "weapon_assignments": {"PKT 7.62mm MG": "m240", "RPG-7": "m256", "AK-47": "ak"},
    },
    behavior_rules={"blue": {"advance_speed_mps": 5, "engagement_range_m": 1}},
    weather_conditions={"visibility_m": 800, "precipitation": "none"},
    victory_conditions=[
        {"type": "force_destroyed", "side": "blue", "params": {"threshold": 0.6}},
        {"type": "time_expired", "side": "blue", "params": {"max_duration_s": 1500}},
    ],
    cbrn_config={"enable_cbrn": True},
)  # fmt: skip
WAVE = {"side": "a", "arrival_time_s": 300, "arrival_sigma": 0.2}
OLD = {"date": "0216-08-02", "era": "ancient_medieval"}
BATTLES = {
    "tanks": TANKS,
    "joint": scenario(
        side("a", destroyer=2, jet=4, gunship=2, squad=6, boat=1),
        side("b", patriot=2, guns=3, post=1, laser_truck=1, jet=2, destroyer=1),
        (60_000, 30_000), "open_ocean",
        reinforcements=[WAVE | {"units": [{"unit_type": "ifv", "count": 3}]}],
    ),
    "legions": scenario(
        side("a", cohort=4, riders=2), side("b", phalanx=4, archers=2), (1500, 1000), **OLD
    ),
    "muskets": scenario(
        side("a", line=6, battery=4), side("b", line=5), (1000, 1000), era="napoleonic"
    ),
    "galleys": scenario(side("a", trireme=9), side("b", trireme=12), (1500, 1500), **OLD),
    "sail": scenario(side("a", ship_74=4), side("b", ship_74=5), (3000, 3000), era="napoleonic"),
}  # fmt: skip


@pytest.fixture
def imported(data, tmp_path):
    def convert(written, **options):
        (path := tmp_path / "scenario.yaml").write_text(yaml.dump(written))
        out = tmp_path / "native.yaml"
        report = swjax.import_scenario(path, out, data=data, overwrite=True, **options)
        return swjax.load(out), report

    return convert


def test_what_a_historian_could_observe_carries_over(imported):
    battle = imported(TANKS)[0]
    tank = battle.get("catalogue.units." + battle.get("sides.blue.groups.m1a1.unit"))
    sabot = battle.get("catalogue.ammunition.sabot")
    assert (tank["target_class"], tank["men"], tank["front_armour_mm"]) == ("armour", 4, 600)
    assert tank["weapons"]["m256"]["rounds"] == {"sabot": 21, "heat": 21}
    assert (sabot["penetration_mm"], sabot["muzzle_m_s"], sabot["max_range_m"]) == (750, 1700, 4000)
    wanted = {
        "catalogue.weapons.m256.shot_interval_s": 10,
        "catalogue.units.squad.weapons.m4.count": 9,
        "sides.blue.groups.m1a1.training": 0.8,
        "sides.blue.groups.m1a1.line_m": [[500, 1850], [500, 2000]],
        "sides.blue.groups.m1a1.orders.0.speed_m_s": 5,
        "sides.red_army.groups.squad.line_m": [[4500, 1300], [4500, 1600]],
        "sides.red_army.groups.t62.posture": "dug_in",
        "sides.red_army.groups.t62.orders": [],
        "weather.visibility_m": 3000,
        "end.time_limit_s": 1500,
        "end.destroyed_share": 0.6,
        "start_time": "16:18:00",
        "utc_offset_h": 3,
    }
    assert {path: battle.get(path) for path in wanted} == wanted


def test_bonuses_and_preset_winners_are_reported_and_change_nothing(imported):
    battle, report = imported(TANKS)
    left_out = "\n".join(report.left_out)
    for words in (
        "Side bonuses: blue_force_ratio_modifier, red_army_cohesion, target_size_modifier_blue.",
        "preset winner of time_expired, blue",
        "hit_probability_modifier",
        "cbrn_config",
        "hovertank",
    ):
        assert words in left_out
    text = yaml.dump(TANKS).replace("2.5", "0.5").replace("side: blue\n  type", "type")
    assert imported(yaml.safe_load(text))[0].source.to_yaml() == battle.source.to_yaml()


def test_equipment_is_matched_within_its_kind(imported):
    reports = [imported(BATTLES[name])[1] for name in ("tanks", "joint", "legions")]
    reports.insert(1, imported(scenario(side("a", t72=1), side("b", m1a1=1)))[1])
    found = {each.name: each[1:3] for report in reports for each in report.matched}
    wanted = {
        "M256 120mm Smoothbore": ("m256", "name"),
        "M2HB .50 Cal": ("m2hb", "name"),
        "PKT 7.62mm MG": ("m240", "assignment"),
        "RPG-7": ("rpg7", "name"),  # in spite of its assignment to a tank's gun
        "AK-47": ("m4", "weak"),
        "2A46 125mm Smoothbore": ("m256", "weak"),  # though a ship's gun is nearer in calibre
        "Hotchkiss 8mm MG": ("m240", "weak"),
        "25mm Chain Gun": ("m242", "weak"),
        "Patriot Launcher": ("sea_dart", "weak"),
        "ALQ Jamming Pod": (None, "nothing"),
        "Flight Deck": (None, "nothing"),
        "Scutum": (None, "nothing"),
        "Bayonet": (None, "nothing"),  # of another era
        "Gunner Thermal Viewer": ("thermal", "name"),
        "Radar Warning Receiver": ("esm", "name"),
    }
    assert {name: found[name] for name in wanted} == wanted
    notes = {each.name: each.note for each in reports[0].matched}
    assert "another kind" in notes["RPG-7"]
    assert "does not exist" in notes["AK-47"]
    assert any("laser_truck, which is unarmed" in each for each in reports[2].left_out)


def test_the_users_matches_come_first(imported, tmp_path):
    (matches := tmp_path / "matches.yaml").write_text("AK-47: m240\nRPG-7: null\nSling: m4")
    battle, report = imported(TANKS, matches=matches)
    assert set(battle.get("catalogue.units.squad.weapons")) == {"m240", "frag"}
    assert Match("AK-47", "m240", "your file") in report.matched
    assert any("Sling" in each for each in report.left_out)
    matches.write_text("AK-47: m241")
    with pytest.raises(swjax.InputError, match="did you mean"):
        imported(TANKS, matches=matches)


def test_a_line_that_overruns_the_map_is_folded(imported):
    tuning = {"formation_spacing_m": 300}
    battle, report = imported(scenario(side("a", t62=100), side("b", m1a1=3), tuning=tuning))
    places_m = np.array(battle.get("sides.a.groups.t62.positions_m"))
    assert len(np.unique(places_m, axis=0)) == 100
    assert len(np.unique(places_m[:, 0])) == 8
    assert places_m[:, 0].max() < 3000
    assert "A line of 100 of a is folded into 8 ranks." in report.changed


def test_old_eras_fight_in_ranks(imported):
    battle = imported(BATTLES["legions"])[0]
    assert (battle.get("date"), battle.get("men_per_body")) == ("-0215-08-02", 2)
    assert battle.get("sides.a.groups.cohort.count") == 1920
    kit = {n: set(battle.get(f"catalogue.units.{n}.soldier.melee")) for n in ("phalanx", "riders")}
    assert kit == {"phalanx": {"pike"}, "riders": {"lance", "sword"}}


def test_the_older_dialect(imported):
    older = {
        key: value for key, value in TANKS.items() if key not in ("sides", "victory_conditions")
    }
    battle = imported(
        older | {"blue_forces": side("blue", ifv=2), "red_forces": side("red", t62=3)}
    )[0]
    assert (battle.get("sides.red.groups.t62.count"), battle.get("end.destroyed_share")) == (3, 0.7)


def test_the_command(command, data, tmp_path):
    path, out = (
        data / "eras" / "napoleonic" / "scenarios" / "x" / "scenario.yaml",
        tmp_path / "x.yaml",
    )
    path.parent.mkdir(parents=True)
    path.write_text(yaml.dump(BATTLES["muskets"]) + "name: Said twice\n")
    status, printed, _ = command("import", path, "--out", out)
    assert status == command("check", out)[0] == 0
    assert "Flintlock Musket" in printed
    assert_refused(command("import", path, "--out", out), "already exists")
    assert_refused(command("import", path, "--out", path, "--overwrite"), "another name")
    elsewhere = path.rename(tmp_path / "scenario.yaml")
    again = ("import", elsewhere, "--out", out, "--overwrite")
    assert_refused(command(*again), "--data")
    assert json.loads(command(*again, "--data", data, "--json")[1])["matched"][0]["by"] == "name"
    elsewhere.write_text(yaml.dump(TANKS | {"duration_hours": "long"}))
    assert_refused(command(*again, "--data", data), "scenario.yaml:", "duration_hours")


ARMIES = {
    "modern": [
        "m1a1",
        "ifv",
        "squad",
        "guns",
        "patriot",
        "post",
        "jet",
        "gunship",
        "destroyer",
        "boat",
    ],
    "ancient_medieval": ["cohort", "phalanx", "archers", "riders"],
    "napoleonic": ["line", "battery", "ship_74"],
}


@pytest.mark.parametrize("era", ARMIES)
def test_whatever_the_format_allows_converts(imported, era):
    """Within the ranges that its own scenarios are said to span."""

    @settings(max_examples=8, derandomize=True, database=None, deadline=None)
    @given(st.randoms(use_true_random=True))
    def check(chance):
        def army(name):
            counts = [1, 3, 12, 600] if era == "modern" else [1, 3, 12]
            kinds = chance.sample(ARMIES[era], chance.randint(1, 3))
            return side(name, **{kind: chance.choice(counts) for kind in kinds})

        def place():
            return [chance.uniform(-0.1, 1.1) * each for each in size_m]

        size_m = [chance.choice([1000, 3000, 20_000, 100_000]) for _ in "xy"]
        tuning = {"a_formation_spacing_m": chance.choice([50, 1000])}
        tuning |= {"a_start_x": 0.2 * size_m[0], "b_start_y": place()[1]}
        tuning["defensive_sides"] = chance.sample("ab", chance.randint(0, 2))
        kind = chance.choice(["hilly_defense", "open_ocean", "trench_warfare"])
        written = scenario(army("a"), army("b"), size_m, kind, tuning, era=era)
        written["terrain"]["features"] = [
            {"type": e, "position": place()} for e in ("ridge", "berm")
        ]
        written |= {
            "duration_hours": chance.choice([0.5, 720]),
            "objectives": [{"objective_id": "hill.1", "position": place()}],
            "reinforcements": [WAVE | army("a") | {"position": place()}] * chance.randint(0, 1),
        }
        battle = imported(written)[0]
        assert len(battle.get("sides.b.groups")) == len(written["sides"][1]["units"])

    check()


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(n, marks=pytest.mark.full if n == "tanks" else pytest.mark.slow)
        for n in BATTLES
    ],
)
def test_they_fight(imported, name):
    runs = swjax.run(imported(BATTLES[name])[0], 4, progress=False)
    assert (runs.lost_men.sum(["side", "unit_type", "fate"]) > 0).all()
