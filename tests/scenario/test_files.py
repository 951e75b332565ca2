"""Files as people write them, settings by path, and the bundled library."""

import json

import jax
import jsonschema
import numpy as np
import pytest
import yaml

import swjax
from swjax.scenario.library import bundled_catalogue
from swjax.scenario.source import source_of
from tests.battles import SKIRMISH, assert_same_battle, fingerprints, load_text


@pytest.mark.parametrize(
    ("old", "new", "path", "meant"),
    [
        ("facing_deg: 250", "facing_deg: 045", "sides.east.groups.tanks.facing_deg", 45),
        ("count: 14", "count: 010", "sides.west.groups.tanks.count", 10),
        ('"18:20"', "0730", "start_time", "07:30:00"),
        ('"18:20"', "16:00", "start_time", "16:00:00"),
        ("visibility_m: 6000", "visibility_m: 1e3", "weather.visibility_m", 1000),
        ("visibility_m: 6000", 'visibility_m: "800"', "weather.visibility_m", 800),
        (
            "protective_gear: true",
            "protective_gear: no",
            "sides.west.groups.foot.protective_gear",
            False,
        ),
        ("      foot:", "      no:", "sides.west.groups.no.count", 10),
        ("      foot:", "      007:", "sides.west.groups.007.count", 10),
        ("      foot:", "      Пехота é:", "sides.west.groups.Пехота e\u0301.count", 10),
        (
            "posture: hull_down",
            "posture: Hull-Down",
            "sides.east.groups.guard.posture",
            "hull_down",
        ),
    ],
)
def test_values_are_read_as_meant(edited, old, new, path, meant):
    assert swjax.load(edited((old, new))).get(path) == meant


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows(skirmish, tmp_path, encoding):
    path = tmp_path / "windows.yaml"
    path.write_text(SKIRMISH.read_text(), encoding=encoding, newline="\r\n")
    assert_same_battle(swjax.load(path), skirmish)


@pytest.mark.parametrize(
    ("setting", "old", "new"),
    [
        ("weather.visibility_m=800", "visibility_m: 6000", "visibility_m: 800"),
        ("sides.west.groups.tanks.count=15", "count: 14", "count: 15"),
        ("sides.west.groups.tanks.training=green", "training: veteran", "training: green"),
        ("sides.west.groups.tanks.at_m.0=700", "at_m: [500, 1500]", "at_m: [700, 1500]"),
        ("terrain.relief.seed=5", "seed: 4", "seed: 5"),
        ("start_time=0730", '"18:20"', "0730"),
        ("terrain.areas.track=null", "    track:", "#"),
        ("model.fire.aim_error_mrad=1", "sides:", "model: {fire: {aim_error_mrad: 1}}\nsides:"),
        (
            "catalogue.weapons.d10_100mm.aim_s=5",
            "sides:",
            "catalogue: {weapons: {d10_100mm: {aim_s: 5}}}\nsides:",
        ),
    ],
)
def test_set_gives_the_fingerprints_of_the_edited_file(
    command, edited, skirmish, setting, old, new
):
    _, printed, _ = command(
        "run", SKIRMISH, "--set", setting, "--seeds", 16, "--chunk", 16, "--json"
    )
    by_setting = json.loads(printed)["fingerprints"]
    assert by_setting == fingerprints(swjax.load(edited((old, new))))
    assert by_setting != fingerprints(skirmish)


def test_set_leaves_the_original_alone_and_takes_numpy_values(skirmish):
    changed = skirmish.set({"sides.west.groups.tanks.at_m": np.array([600, 1500])})
    assert changed.get("sides.west.groups.tanks.at_m") == [600, 1500]
    assert_same_battle(skirmish.set({}), swjax.load(SKIRMISH))


def test_a_unit_keeps_its_random_numbers_when_other_groups_change(skirmish):
    def lasting_words(battle):
        return swjax.init(battle, 9).sides.units.lasting_word[0]

    more = skirmish.set({"sides.west.groups.tanks.count": 17})
    np.testing.assert_array_equal(lasting_words(more)[17:37], lasting_words(skirmish)[14:34])


def test_every_catalogue_entry_says_where_its_figures_come_from():
    for entries in bundled_catalogue().values():
        assert all(
            "estimate" in each["source"] or ":" in each["source"] for each in entries.values()
        )


@pytest.mark.parametrize(
    "path", [*swjax.bundled_scenarios().values(), SKIRMISH], ids=lambda p: p.stem
)
def test_every_scenario(path):
    battle = swjax.load(path)
    assert_same_battle(load_text(source_of(battle).to_yaml(), "copy"), battle)
    jsonschema.validate(yaml.safe_load(path.read_text()), swjax.json_schema())
    assert not any(np.isnan(leaf).any() for leaf in jax.tree.leaves(battle))
    if battle.get("about.historical_winner"):
        assert not {"model", "catalogue"} & set(yaml.safe_load(path.read_text()))


def test_the_json_schema_catches_a_misspelt_key():
    with pytest.raises(jsonschema.ValidationError, match="wether"):
        jsonschema.validate(
            yaml.safe_load(SKIRMISH.read_text()) | {"wether": {}}, swjax.json_schema()
        )


def test_null_undoes_a_setting_or_takes_a_weapon_away(skirmish):
    armour, gun = "catalogue.units.t55.front_armour_mm", "catalogue.units.t55.weapons.machine_gun"
    assert skirmish.set({armour: 230}).set({armour: None}).get(armour) == 200
    assert list(skirmish.set({gun: None}).get("catalogue.units.t55.weapons")) == ["d10_100mm"]
    orders = "sides.west.groups.carriers.orders"
    assert [each["do"] for each in skirmish.set({f"{orders}.0": None}).get(orders)] == ["advance"]


def test_like_replaces_a_bundled_entry(skirmish):
    changed = skirmish.set({"catalogue.units.t55": {"like": "m1a1"}})
    for key in ("front_armour_mm", "weapons"):
        assert changed.get(f"catalogue.units.t55.{key}") == changed.get(
            f"catalogue.units.m1a1.{key}"
        )


def test_true_is_not_a_number(skirmish):
    with pytest.raises(swjax.InputError, match="plain number"):
        skirmish.set({"weather.visibility_m": True})
