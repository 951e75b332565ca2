"""A foreign weapon as native entries: its own figures, laid over a bundled one of its kind."""

import re
from typing import Any, NamedTuple

from swjax.scenario.catalogue import AIRCRAFT, VESSELS
from swjax.scenario.importing import foreign
from swjax.scenario.importing.entries import Entries, if_given, within
from swjax.scenario.importing.kinds import GUNS, MISSILES, has_word
from swjax.scenario.library import complete_catalogue


class Pattern(NamedTuple):
    weapon: str
    ammunition: str
    usual_stock: int
    is_single_shot: bool = False  # so that the file's rate of fire is one that a crew keeps up
    changes: tuple[tuple[str, Any], ...] = ()  # to the ammunition


_LAND = ["soft_vehicle", "infantry", "light_armour"]
_PATTERNS = {
    "cannon": Pattern("l7_105mm", "he_100mm", 40, True),
    "autocannon": Pattern("m242_25mm", "m792", 600),
    "machine_gun": Pattern("machine_gun", "ball_7_62mm", 2000),
    "heavy_machine_gun": Pattern("heavy_machine_gun", "ap_12_7mm", 1000),
    "small_arm": Pattern("rifle", "ball_rifle", 150),
    "grenade": Pattern("rpg7", "m792", 12, changes=(("muzzle_m_s", 30), ("max_range_m", 30))),
    "anti_tank_rocket": Pattern("rpg7", "pg7v", 4),
    "howitzer": Pattern("m185_155mm", "he_155mm", 60, True),
    "mortar": Pattern("mortar_120mm", "mortar_bomb_120mm", 48, True),
    "rocket": Pattern("grad_launcher", "rocket_122mm", 12),
    "bomb": Pattern("bomb_rack", "bomb_250kg", 6),
    "anti_aircraft_gun": Pattern("quad_23mm", "he_23mm", 2000),
    "aircraft_gun": Pattern(
        "aircraft_cannon", "he_20mm", 500, changes=(("against", [*AIRCRAFT, *_LAND]),)
    ),
    "anti_tank_missile": Pattern("tow_launcher", "tow2", 4),
    "air_to_ground": Pattern("helicopter_launcher", "hellfire", 4),
    "sam": Pattern("kub_launcher", "3m9", 4),
    "shoulder_sam": Pattern("shoulder_launcher", "strela", 3),
    "naval_sam": Pattern("naval_sam_launcher", "sea_sparrow", 8),
    "air_to_air": Pattern("missile_rail", "sidewinder", 2),
    "anti_radiation": Pattern("missile_rail", "standard_arm", 2),
    "anti_ship": Pattern("missile_canister", "exocet", 2),
    "naval_gun": Pattern("naval_gun", "he_114mm", 200, True, (("against", ["ship", *_LAND]),)),
    "ciws": Pattern("close_in_gun", "close_in_burst", 7),
    "torpedo": Pattern("torpedo_tube", "heavy_torpedo", 2),
    "depth_charge": Pattern(
        "mortar_120mm", "bomb_250kg", 40, changes=(("against", ["submarine"]), ("max_range_m", 300))
    ),
    "ram": Pattern(
        "d10_100mm", "he_114mm", 100, changes=(("max_range_m", 40), ("warhead_kg", 20))
    ),
}  # fmt: skip
_OF_SOLDIERS = {
    "bow": Pattern("longbow", "arrow", 48, True),
    "crossbow": Pattern("crossbow", "bolt", 30, True),
    "javelin": Pattern("throwing_arm", "javelin", 2),
    "small_arm": Pattern("musket", "musket_ball", 60, True),
    "engine": Pattern("smoothbore_gun", "round_shot", 40, True, (("powder_smoke_m2", 0),)),
} | dict.fromkeys(GUNS, Pattern("smoothbore_gun", "round_shot", 80, True))
_SHOT = {"cannon": ("apds_105mm", "m830"), "autocannon": ("m791", "m830")}  # solid, and shaped
_COUNTED = (*MISSILES, "torpedo", "bomb", "rocket")  # whose magazine is their true load
_OWN_RANGE = ("bomb", "ram", "ciws", "small_arm", "machine_gun", "heavy_machine_gun")


def pattern_name(kind: str, weapon: foreign.Weapon, carrier: str) -> str:
    """A kind of weapon as such a class of unit uses it."""
    if carrier in VESSELS:
        afloat = {"sam": "naval_sam", "cannon": "naval_gun", "howitzer": "naval_gun"}
        kind = "ram" if kind == "melee" and has_word(weapon.display_name, "ram") else kind
        kind = afloat.get(kind, kind)
    if carrier in AIRCRAFT:
        aloft = dict.fromkeys((*GUNS, "machine_gun"), "aircraft_gun")
        return (aloft | {"anti_tank_missile": "air_to_ground"}).get(kind, kind)
    if kind == "machine_gun" and weapon.caliber_mm > 12:
        return "heavy_machine_gun"
    return "shoulder_sam" if kind == "sam" and 0 < weapon.max_range_m <= 8000 else kind


def mount_for(
    entries: Entries,
    name: str,
    matched: tuple[foreign.Weapon, str],
    rounds: list[foreign.Ammunition],
    carrier: str,
    men: int,
) -> tuple[str, dict[str, Any]] | None:
    """A weapon's name and its mount, or None if swjax has no such kind for this `carrier`.

    The carrier is a class of unit, or "soldier".
    """
    weapon, kind = matched
    used_as = pattern_name(kind, weapon, carrier)
    pattern = (_OF_SOLDIERS if carrier == "soldier" else _PATTERNS).get(used_as)
    if pattern is None:
        return None
    interval_s = 60 / weapon.rate_of_fire_rpm if weapon.rate_of_fire_rpm else 0
    own = {
        "like": pattern.weapon,
        "shot_interval_s": if_given(interval_s * pattern.is_single_shot, 2, 3600),
        "dispersion_mrad": if_given(weapon.base_accuracy_mrad * pattern.is_single_shot, 0, 1000),
    }
    barrels = _times_named(name) * (men if (used_as, carrier) == ("small_arm", "infantry") else 1)
    is_counted = kind in _COUNTED or kind == "other_missile"
    shells_a_round = 200 if kind == "ciws" else 1  # the bundled round is a whole burst
    magazine = min(round(weapon.magazine_capacity / shells_a_round), 10_000)
    each = (magazine or pattern.usual_stock) if is_counted else max(magazine, pattern.usual_stock)
    stock = max(each, barrels) if is_counted else each * barrels

    # One round for each use: the first of each sort that the file lists.
    by_like: dict[str, foreign.Ammunition] = {}
    for round_ in rounds or [foreign.Ammunition(ammo_id="round")]:
        if round_.ammo_type.upper() not in ("SMOKE", "ILLUMINATION") or len(rounds) == 1:
            by_like.setdefault(_like(pattern, used_as, round_, carrier), round_)
    loads = {
        entries.add(
            "ammunition",
            round_.ammo_id,
            _ammunition(like, pattern, used_as if carrier != "soldier" else "", weapon, round_),
        ): max(stock // len(by_like), 1)
        for like, round_ in by_like.items()
    }
    mount = {"count": min(barrels, 10_000)} if barrels > 1 and not is_counted else {}
    return (
        (entries.add("weapons", weapon.weapon_id, own), mount | {"rounds": loads})
        if loads
        else None
    )


def _times_named(name: str) -> int:
    """As in `Missile (x4)` or `4x Missile`. The x of `7.62x51` counts nothing."""
    found = re.search(r"\(x ?(\d{1,3})\)|\bx(\d{1,3})$|^(\d{1,3}) ?x ", name, re.IGNORECASE)
    return max(int(next(filter(None, found.groups()))), 1) if found else 1


def _like(pattern: Pattern, used_as: str, round_: foreign.Ammunition, carrier: str) -> str:
    sort = round_.ammo_type.upper()
    if used_as in _SHOT and carrier != "soldier" and (sort.startswith("AP") or sort == "HEAT"):
        return _SHOT[used_as][sort == "HEAT"]
    return pattern.ammunition


def _ammunition(
    like: str, pattern: Pattern, used_as: str, weapon: foreign.Weapon, round_: foreign.Ammunition
) -> dict[str, Any]:
    usual = complete_catalogue({})["ammunition"][like]
    entry: dict[str, Any] = {"like": like, **dict(pattern.changes)}
    flight, is_solid = usual.get("flight"), usual["kind"] == "solid"
    if weapon.max_range_m and used_as not in _OWN_RANGE:
        entry["max_range_m"] = within(weapon.max_range_m, 5, 5e5)
        if weapon.min_range_m or "min_range_m" in usual:
            entry["min_range_m"] = within(weapon.min_range_m, 0, entry["max_range_m"] / 2)
    if flight == "homing" and "seeker_range_m" in usual and "max_range_m" in entry:
        seeks_m = max(float(usual["seeker_range_m"]), entry["max_range_m"] / 6)
        entry["seeker_range_m"] = within(seeks_m, 1, 1e7)
    if "ceiling_m" in usual and "max_range_m" in entry:
        entry["ceiling_m"] = within(0.6 * entry["max_range_m"], 500, 30_000)
    if is_solid:
        return entry
    if used_as in ("cannon", "autocannon", "naval_gun"):
        entry["muzzle_m_s"] = if_given(weapon.muzzle_velocity_mps, 100, 2500)
    elif flight not in (None, "ballistic") and used_as != "ciws":
        entry["muzzle_m_s"] = if_given(round_.max_speed_mps, 10, 3000)
    if "penetration_mm" in usual:
        entry["penetration_mm"] = if_given(round_.penetration_mm_rha, 1, 10_000)
    if used_as in ("howitzer", "mortar", "naval_gun") and weapon.caliber_mm:
        # A shell's filling goes as the cube of its calibre, and its lethal area as the square.
        scale = weapon.caliber_mm / {"howitzer": 155, "mortar": 120, "naval_gun": 114}[used_as]
        entry["lethal_area_m2"] = within(float(usual["lethal_area_m2"]) * scale**2, 1, 1e5)
        entry["warhead_kg"] = within(float(usual["warhead_kg"]) * scale**3, 0.01, 1e4)
    elif "warhead_kg" in usual and round_.explosive_fill_kg:
        entry["warhead_kg"] = within(round_.explosive_fill_kg, 0.01, 1e4)
    return entry
