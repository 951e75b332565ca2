"""Telling kinds of weapon and sensor apart, by the words in their names and by their figures."""

import re

from swjax.scenario.importing import foreign

MISSILES = ("anti_tank_missile", "sam", "air_to_air", "anti_ship", "anti_radiation", "land_attack")
GUNS = ("cannon", "autocannon", "howitzer", "naval_gun", "anti_aircraft_gun", "aircraft_gun")
_AUTOMATIC = ("autocannon", "anti_aircraft_gun", "aircraft_gun")
# What a gun is not taken to be on a poor likeness, by what carries it.
UNLIKELY_ON = {
    "vessel": ("howitzer", "aircraft_gun"),
    "aircraft": ("howitzer", "naval_gun", "cannon"),
    "artillery": ("naval_gun", "aircraft_gun", "cannon"),
    "land": ("naval_gun", "aircraft_gun", "howitzer"),
}

# The kinds that a name may mean. The first line with a whole word of the name in it holds.
_WORDS: list[tuple[str, tuple[str, ...]]] = [
    ("shield|scutum|aspis|hoplon|pavise|cuirass|jamm(er|ing)|ecm|alq|flight deck|decoy|chaff", ()),
    ("laser(?! guided)|directed energy|microwave|hel|dew|helios", ("laser",)),
    ("depth charge|hedgehog|squid", ("depth_charge",)),
    ("torpedo(e)?|asroc|adcap", ("torpedo",)),
    ("mine|minelayer|ied", ("mine",)),
    ("ciws|phalanx.*mm|goalkeeper|ak 630", ("ciws",)),
    ("harm|shrike|anti radiation|agm (45|78|88)", ("anti_radiation",)),
    ("aim|aam|amraam|sidewinder|air to air|r (27|60|73|77)|(?<!sea )sparrow", ("air_to_air",)),
    ("harpoon|exocet|anti ship|ashm|ssm|moskit|styx|sunburn|am 39|yj", ("anti_ship",)),
    (
        "sam|sa \\d+|surface to air|patriot|pac|stinger|manpads|igla|strela|s [34]00|sm [126]|essm"
        "|rim|sea (dart|wolf|cat|sparrow)|rapier (missile|launcher)|buk|kub|hawk|48 n 6|3 m 9",
        ("sam",),
    ),
    (
        "atgm|tow|hellfire|maverick|kornet|konkurs|sagger|malyutka|milan|at \\d+|fgm|9 m 1[134]3?"
        "|javelin.*(missile|launcher|clu)|anti tank (guided )?missile",
        ("anti_tank_missile",),
    ),
    ("tomahawk|cruise missile|tlam|kalibr|atacms|scud", ("land_attack",)),
    ("missile|vls", MISSILES),
    ("rpg|bazooka|panzerfaust|panzerschreck|piat|law|recoilless", ("anti_tank_rocket",)),
    ("grenade|mills|stielhandgranate", ("grenade",)),
    ("bomb|jdam|gbu|paveway|mk 8[234]", ("bomb",)),
    ("mlrs|himars|katyusha|grad|nebelwerfer", ("rocket",)),
    ("rocket", ("rocket", "anti_tank_rocket")),
    ("mortar|minenwerfer", ("mortar",)),
    ("crossbow|arbalest", ("crossbow",)),
    ("bow|longbow|sling", ("bow",)),
    ("pilum|pila", ("javelin",)),
    ("javelin", ("javelin", "anti_tank_missile")),
    ("ballista|catapult|trebuchet|onager|scorpio", ("engine",)),
    ("submachine|smg|rifle|carbine|musket|pistol|revolver|ak (47|74)|akm", ("small_arm",)),
    (
        "sword|sab(re|er)|gladius|spatha|xiphos|pike|sarissa|spear|dory|lance|axe|mace|dagger"
        "|bayonet|halberd|poleaxe|ram|club|knife",
        ("melee",),
    ),
    ("machine gun|mg|hmg|lmg|gpmg|coax(ial)?|maxim|lewis|pkt|pkm|dshk|kpvt", ("machine_gun",)),
    ("howitzer", ("howitzer",)),
    ("autocannon|chain gun|gatling|vulcan|aaa|bofors|oerlikon", _AUTOMATIC),
    ("gun|cannon|pounder|pdr|carronade|smoothbore|kwk|pak|flak|battery", (*GUNS, "machine_gun")),
]
_BY_CATEGORY = {
    "CANNON": ("cannon",), "AUTOCANNON": ("autocannon",), "AAA": ("anti_aircraft_gun",),
    "AIRCRAFT_GUN": ("aircraft_gun",), "NAVAL_GUN": ("naval_gun",), "CIWS": ("ciws",),
    "HOWITZER": ("howitzer",), "ARTILLERY": ("howitzer", "engine", "mortar"), "MORTAR": ("mortar",),
    "MACHINE_GUN": ("machine_gun",), "LIGHT_MG": ("machine_gun",), "HEAVY_MG": ("machine_gun",),
    "RIFLE": ("small_arm", "bow", "crossbow", "javelin"), "SUBMACHINE_GUN": ("small_arm",),
    "MELEE": ("melee",), "GRENADE": ("grenade",), "MINE_LAYER": ("mine",),
    "TORPEDO_TUBE": ("torpedo",), "DEPTH_CHARGE": ("depth_charge",), "DIRECTED_ENERGY": ("laser",),
    "ROCKET_LAUNCHER": ("rocket", "bomb", "anti_tank_rocket"), "MISSILE_LAUNCHER": MISSILES,
}  # fmt: skip
_SENSOR_WORDS = [
    ("esm|warning|rwr|sigint|elint|intercept", ("ESM",)),
    ("hydrophone|towed array|passive sonar", ("PASSIVE_SONAR",)),
    ("asdic|active sonar", ("ACTIVE_SONAR",)),
    ("sonar|sonobuoy", ("ACTIVE_SONAR", "PASSIVE_SONAR")),
    ("radar|apg|spy|apq", ("RADAR",)),
    ("thermal|flir|infrared|irst|ir|citv|tads|targeting pod", ("THERMAL",)),
    ("night|nvg|intensifier|pvs", ("NVG",)),
    ("eye|eyeball|binocular|telescope|periscope|optic(al)?|lookout|rangefinder", ("VISUAL",)),
    ("sight|scope|viewer", ("VISUAL", "THERMAL", "NVG")),
]


def words_of(name: str) -> str:
    """In lower case, with letters parted from digits, so that `M256` meets `m_256`."""
    return " ".join(re.findall(r"[^\W\d_]+|\d+(?:\.\d+)?", name.lower()))


def has_word(name: str, pattern: str) -> bool:
    """Whether a name has one of some words, or its plural."""
    return bool(re.search(rf"\b({pattern})s?\b", words_of(name)))


def kinds_named(name: str) -> tuple[str, ...] | None:
    """None if the name tells nothing, and no kinds if it is not that of a weapon."""
    return next((kinds for words, kinds in _WORDS if has_word(name, words)), None)


def sensor_types_named(name: str) -> tuple[str, ...] | None:
    """None if the name tells nothing."""
    return next((types for words, types in _SENSOR_WORDS if has_word(name, words)), None)


def calibre_named_mm(name: str) -> float | None:
    """As in `120mm`, `7.5 cm` or `12-inch`."""
    found = re.search(r"(\d+(?:\.\d+)?) (mm|cm|inch|in)\b", words_of(name))
    return float(found[1]) * {"mm": 1, "cm": 10}.get(found[2], 25.4) if found else None


def kind_of(weapon: foreign.Weapon, rounds: list[foreign.Ammunition]) -> str:
    """Its category narrows the choice, and then its names or else its figures settle it."""
    possible = _BY_CATEGORY.get(weapon.category.upper(), ())
    for name in (weapon.display_name, weapon.weapon_id, *(each.display_name for each in rounds)):
        named = [each for each in kinds_named(name) or () if each in possible or not possible]
        if len(named) == 1 and len(possible) != 1:
            return named[0]
    pierces = any(each.penetration_mm_rha > 100 for each in rounds)
    if possible == MISSILES:
        return "anti_tank_missile" if pierces and weapon.max_range_m < 12_000 else "other_missile"
    if possible[:1] == ("rocket",) and pierces and weapon.max_range_m < 2000:
        return "anti_tank_rocket"
    if possible == ("cannon",) and has_word(weapon.display_name, "howitzer"):
        return "howitzer"
    if possible and possible[0] in _AUTOMATIC and 0 < weapon.caliber_mm < 15:
        return "machine_gun"
    if possible == ("cannon",) and 0 < weapon.caliber_mm < 37:
        return "autocannon"
    return possible[0] if possible else "other"
