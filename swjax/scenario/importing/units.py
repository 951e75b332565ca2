"""A foreign unit as a native entry: a vehicle, a squad or a vessel, or else one soldier."""

from typing import Any

from swjax.scenario import limits
from swjax.scenario.catalogue import AIRCRAFT, VESSELS
from swjax.scenario.importing import foreign
from swjax.scenario.importing.arms import mount_for
from swjax.scenario.importing.entries import SOURCE, Entries, if_given, within
from swjax.scenario.importing.kinds import has_word
from swjax.scenario.importing.matching import Matcher
from swjax.scenario.importing.report import ImportReport
from swjax.scenario.library import complete_catalogue

_SIGNATURES = {
    "armour": "t55", "light_armour": "bmp", "soft_vehicle": "truck", "infantry": "soldier",
    "aircraft": "fighter", "helicopter": "helicopter", "ship": "frigate", "submarine": "submarine",
}  # fmt: skip
_SENSORS = {
    "VISUAL": "day_sight", "NVG": "image_intensifier", "THERMAL": "thermal_sight",
    "ESM": "direction_finder", "PASSIVE_SONAR": "bow_array", "ACTIVE_SONAR": "hull_sonar",
    "PASSIVE_ACOUSTIC": "listening_post",
}  # fmt: skip
_OF_FLIGHT = ("altitude_m", "endurance_s", "turn_deg_s", "climb_m_s", "turnaround_s")
_CRUISING_M_S = 270
# By a word in a hand weapon's name, the bundled soldier who has one like it, and its name there.
_HAND_WEAPONS = {
    "pike|sarissa": ("pikeman", "pike"), "lance": ("knight", "lance"),
    "spear|dory|hasta": ("spearman", "spear"), "bayonet": ("musketeer", "bayonet"),
    "halberd|poleaxe|axe": ("man_at_arms", "poleaxe"), r"\w+": ("swordsman", "sword"),
}  # fmt: skip


def class_of(unit: foreign.Unit) -> str:
    """One of swjax's classes of target."""
    domain, sort = unit.domain.lower(), f"{unit.ground_type} {unit.ad_type} {unit.support_type}"
    if domain == "submarine" or unit.naval_type.upper() in ("SSN", "SSBN", "SSK"):
        return "submarine"
    if domain == "naval" or unit.naval_type:
        return "ship"
    if domain == "aerial":
        is_rotary = has_word(f"{unit.aerial_type} {unit.display_name}", "helo|helicopter|rotary")
        return "helicopter" if is_rotary else "aircraft"
    is_on_foot = unit.max_speed <= 3 and not (unit.ad_type or has_word(sort, "artillery|towed"))
    if is_on_foot or has_word(sort, "manpads") or (_rides(unit) and not unit.armor_front):
        return "infantry"
    if unit.armor_front >= 60:
        return "armour"
    return "light_armour" if unit.armor_front >= 5 else "soft_vehicle"


def _service_of(unit: foreign.Unit) -> str:
    if class_of(unit) in (*VESSELS, *AIRCRAFT):
        return "vessel" if class_of(unit) in VESSELS else "aircraft"
    return "artillery" if has_word(unit.ground_type, "artillery") else "land"


def _rides(unit: foreign.Unit) -> bool:
    return has_word(f"{unit.ground_type} {unit.display_name}", "cavalry|horse|mounted|knight")


class Outfitter:
    """Adds units, and all that they carry, to a scenario's entries."""

    def __init__(
        self, catalogue: foreign.Catalogue, matcher: Matcher, report: ImportReport
    ) -> None:
        self.entries, self._catalogue = Entries(), catalogue
        self._matcher, self._report = matcher, report
        self._bundled = complete_catalogue({})["units"]

    def unit(self, unit: foreign.Unit) -> str:
        """Returns the entry's name."""
        carrier = class_of(unit)
        entry: dict[str, Any] = {
            "target_class": carrier,
            "signature": self._signature(unit, carrier),
            "men": min(unit.heads, 10_000),
            "speed_m_s": 0 if unit.ad_type else within(unit.max_speed, 0, 1000),
        }
        front_mm = unit.armor_front or (8 if carrier in VESSELS else 0)
        if front_mm and carrier != "infantry":
            side_mm = unit.armor_side or front_mm * (1 if carrier in VESSELS else 0.4)
            for face, thickness_mm in (
                ("front", front_mm),
                ("side", side_mm),
                ("rear", side_mm / 2),
            ):
                entry[f"{face}_armour_mm"] = within(thickness_mm, 0, 10_000)
        if carrier in AIRCRAFT:
            usual = self._bundled["ah64" if carrier == "helicopter" else "f4_bomber"]
            entry |= {key: float(usual[key]) for key in _OF_FLIGHT}
            entry["speed_m_s"] = within(unit.max_speed, 10, _CRUISING_M_S)
            self._report.change(
                f"Aircraft start in the air, cruise at up to {_CRUISING_M_S} m/s, and patrol."
            )
        if carrier in VESSELS:  # a line through the bundled boat, frigate and carrier
            tons = unit.displacement or 15 * unit.heads
            share = 0.2 if carrier == "submarine" else 1
            entry["staying_power_kg"] = within(share * 300 * (tons / 3000) ** 0.6, 5, 1e5)
        entry |= {
            "weapons": self._weapons(unit, carrier)[0],
            "sensors": self._sensors(unit, carrier),
        }
        return self.entries.add("units", unit.unit_type, entry | {"source": SOURCE})

    def soldier(self, unit: foreign.Unit) -> tuple[str, int]:
        """The entry's name, and how many of it one foreign unit comes to."""
        weapons, hand_weapons = self._weapons(unit, "soldier")
        likes = {self.entries.by_kind["weapons"][name]["like"] for name in weapons}
        melee = {}
        for name in hand_weapons:
            owner, key = next(v for words, v in _HAND_WEAPONS.items() if has_word(name, words))
            melee[key] = owner
        melee = dict(list(melee.items())[:2])
        if "smoothbore_gun" in likes:
            like = "field_gun"
        elif _rides(unit) or unit.max_speed > 4:
            like = "knight" if "lance" in melee else "horseman"
        else:
            shooters = {"musket": "musketeer", "longbow": "longbowman", "crossbow": "crossbowman"}
            shooting = (shooters[each] for each in sorted(likes) if each in shooters)
            like = next(shooting, next(iter(melee.values()), "swordsman"))
        usual = self._bundled[like]
        own_melee = {
            key: self._bundled[owner]["soldier"]["melee"][key] for key, owner in melee.items()
        }
        entry = {
            "like": like,
            "men": min(unit.heads, 10_000) if like == "field_gun" else None,
            "weapons": dict.fromkeys(usual.get("weapons", {})) | weapons,
            "soldier": {"melee": dict.fromkeys(usual["soldier"]["melee"]) | own_melee},
            "source": SOURCE,
        }
        if not melee:
            del entry["soldier"]
            self._report.change(f"{unit.unit_type} has no hand weapon, and gets that of {like}.")
        name = self.entries.add("units", unit.unit_type, entry)
        return name, 1 if like == "field_gun" else unit.heads

    def _weapons(self, unit: foreign.Unit, carrier: str) -> tuple[dict[str, Any], list[str]]:
        """Its mounts, and the names of a soldier's hand weapons."""
        mounts: dict[str, Any] = {}
        hand_weapons = []
        for name in unit.carried("WEAPON"):
            if not (matched := self._matcher.weapon(name, _service_of(unit))):
                continue
            if (matched[1], carrier) == ("melee", "soldier"):
                is_telling = has_word(name, "|".join(list(_HAND_WEAPONS)[:-1]) + "|sword|dagger")
                hand_weapons.append(name if is_telling else matched[0].display_name)
                continue
            loads = sum(len(each["rounds"]) for each in mounts.values())
            if loads > limits.LOADS_PER_UNIT - 3:
                self._report.leave_out(f"{name} of {unit.unit_type}, which has no room for more.")
                continue
            rounds = self._matcher.rounds_of(matched[0])
            if found := mount_for(self.entries, name, matched, rounds, carrier, unit.heads):
                _join(mounts, *found)
            else:
                self._report.leave_out(
                    f"{name} of {unit.unit_type}: swjax has no such weapon here."
                )
        if unit.carried("WEAPON") and not (mounts or hand_weapons):
            self._report.leave_out(f"All the weapons of {unit.unit_type}, which is unarmed.")
        return mounts, hand_weapons

    def _sensors(self, unit: foreign.Unit, carrier: str) -> list[str]:
        radars = dict.fromkeys(VESSELS, "naval_radar") | dict.fromkeys(AIRCRAFT, "fighter_radar")
        on_land = "fire_control_radar" if unit.ad_type else "ground_surveillance_radar"
        likes = _SENSORS | {"RADAR": radars.get(carrier, on_land)}
        names = ["periscope", "bow_array"] if carrier == "submarine" else ["eyes"]
        for name in unit.carried("SENSOR"):
            sensor = self._matcher.sensor(name)
            if sensor and (like := likes.get(sensor.sensor_type.upper())):
                if carrier == "submarine" and "SONAR" not in sensor.sensor_type.upper():
                    continue  # it stays submerged
                entry: dict[str, Any] = {
                    "like": like,
                    "max_range_m": if_given(sensor.max_range_m, 10, 1e6),
                }
                if like == "fighter_radar":
                    entry["finds"] = [*AIRCRAFT, "ship"]
                names.append(self.entries.add("sensors", sensor.sensor_id, entry))
            elif sensor:
                self._report.leave_out(f"{name}: swjax has no {sensor.sensor_type} sensor.")
        names = list(dict.fromkeys(names))
        for name in names[limits.SENSORS_PER_UNIT :]:
            self._report.leave_out(f"{name} of {unit.unit_type}, which has no room for more.")
        return names[: limits.SENSORS_PER_UNIT]

    def _signature(self, unit: foreign.Unit, carrier: str) -> str:
        like = "boat" if carrier == "ship" and 0 < unit.displacement < 500 else _SIGNATURES[carrier]
        if not (own := self._catalogue.signatures.get(unit.unit_type)):
            return like
        entry = {
            "like": like,
            "visual_contrast": within(0.3 * own.visual.camouflage_factor, 0.05, 1),
            "radar_cross_section_m2": if_given(own.radar.rcs_frontal_m2, 1e-6, 1e7),
        }
        return self.entries.add("signatures", unit.unit_type, entry)


def _join(mounts: dict[str, Any], name: str, mount: dict[str, Any]) -> None:
    """A weapon that is listed twice is carried twice."""
    if earlier := mounts.get(name):
        mount["count"] = mount.get("count", 1) + earlier.get("count", 1)
        for load, rounds in earlier["rounds"].items():
            mount["rounds"][load] = mount["rounds"].get(load, 0) + rounds
    mounts[name] = mount
