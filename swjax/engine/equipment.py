"""The catalogue as tables, with a row for each entry that a battle uses.

A column is named as the catalogue key that fills it, and `scenario/catalogue.py` describes each.
"""

import enum

from jax import Array
from jaxtyping import Bool, Float32, Int8, Int32

from swjax.kernels.tables import Record

Figures = Float32[Array, " entry"]
Counts = Int32[Array, " entry"]

UNSUITABLE = 99  # the preference of ammunition that is never fired at a class of target


class TargetClass(enum.IntEnum):
    """What a unit is, to someone choosing ammunition for it."""

    ARMOUR = 0
    LIGHT_ARMOUR = 1
    SOFT_VEHICLE = 2
    INFANTRY = 3
    AIRCRAFT = 4
    HELICOPTER = 5
    SHIP = 6
    SUBMARINE = 7


class Sign(enum.IntEnum):
    """What else a sensor may look for, or a round be meant for. They follow on from the classes."""

    MISSILE = 8
    EMITTER = 9
    ARTILLERY = 10


def is_on_land(target_class: Array) -> Bool[Array, "..."]:
    return target_class <= TargetClass.INFANTRY


def is_aircraft(target_class: Array) -> Bool[Array, "..."]:
    """Helicopters too."""
    return (target_class == TargetClass.AIRCRAFT) | (target_class == TargetClass.HELICOPTER)


class Flight(enum.IntEnum):
    """How a round gets to its target."""

    DIRECT = 0  # within the firer's sight, as part of direct fire
    BALLISTIC = 1
    COMMAND = 2
    HOMING = 3
    ANTI_RADIATION = 4


class Penetrator(enum.IntEnum):
    """How a round gets through armour."""

    FULL_CALIBRE = 0
    LONG_ROD = 1
    SHAPED_CHARGE = 2
    EXPLOSIVE = 3


class Band(enum.IntEnum):
    """What an imaging sensor sees."""

    VISUAL = 0
    THERMAL = 1


class UnitTypes(Record):
    target_class: Counts
    signature: Counts
    men: Counts
    speed_m_s: Figures
    fuel_range_m: Figures
    front_armour_mm: Figures
    side_armour_mm: Figures
    rear_armour_mm: Figures
    shaped_charge_factor: Figures
    catastrophic_share: Figures


class Signatures(Record):
    length_m: Figures
    width_m: Figures
    height_m: Figures
    top_m: Figures  # its mast, or else its height
    visual_contrast: Figures
    thermal_contrast_k: Figures
    radar_cross_section_m2: Figures
    noise_db: Figures


class Weapons(Record):
    aim_s: Figures
    shot_interval_s: Figures
    burst_rounds: Counts
    magazine_shots: Counts
    reload_s: Figures
    dispersion_mrad: Figures
    moving_error_mrad_per_m_s: Figures
    ranging_error_share: Figures


class Ammunition(Record):
    kind: Counts
    preference: tuple[Counts, ...]  # for each TargetClass; the lowest is used first
    min_range_m: Figures
    max_range_m: Figures
    muzzle_m_s: Figures
    slowing_per_km: Figures
    guidance_error_m: Figures  # 0 if unguided
    penetration_mm: Figures
    mass_kg: Figures
    calibre_mm: Figures
    shot_quality: Figures
    lethality: Figures
    lethal_area_m2: Figures
    suppression: Figures


class Imagers(Record):
    kind: Counts  # a Band
    max_range_m: Figures
    cycles_per_mrad: Figures
    least_contrast: Figures  # a ratio if visual, kelvin if thermal
    full_light_lux: Figures


class Radars(Record):
    max_range_m: Figures
    scan_interval_s: Figures
    power_w: Figures
    pulse_s: Figures
    gain_db: Figures
    frequency_hz: Figures
    noise_temperature_k: Figures
    loss_db: Figures
    false_alarm_chance: Figures


class Microphones(Record):
    max_range_m: Figures
    scan_interval_s: Figures
    directivity_db: Figures
    threshold_db: Figures


class Receivers(Record):
    max_range_m: Figures
    scan_interval_s: Figures
    sensitivity_dbm: Figures


class Sonars(Record):
    max_range_m: Figures
    scan_interval_s: Figures
    directivity_db: Figures
    threshold_db: Figures
    source_db: Figures  # 0 if passive


class Locators(Record):
    max_range_m: Figures
    scan_interval_s: Figures


class Coverage(Record):
    """Further columns of any table of sensors."""

    finds: Counts  # a bit for each TargetClass and Sign
    field_cos: Figures  # of half the field of view
    range_error_share: Figures
    bearing_error_mrad: Figures


class Platforms(Record):
    """Further columns of the unit types. What does not apply is 0."""

    staying_power_kg: Figures
    decoy_share: Figures
    jamming_w_per_mhz: Figures
    altitude_m: Figures
    turn_deg_s: Figures
    climb_m_s: Figures
    endurance_s: Figures
    turnaround_s: Figures
    stores_kg: Counts
    issue_kg_s: Figures
    fuel_kg: Figures
    breakdown_every_m: Figures
    repair_s: Figures
    engineering: Figures
    underwater_noise_db: Figures
    target_strength_db: Figures


class Launchers(Record):
    """Further columns of the weapons."""

    salvo_shots: Counts
    fire_channels: Counts
    turrets: Counts
    bearing: Int8[Array, "entry degree"]  # how many turrets bear, clockwise from ahead


class Projectiles(Record):
    """Further columns of the ammunition."""

    flight: Counts
    preference: tuple[Counts, ...]  # of those that fly, for each TargetClass and Sign
    runs_in_water: Counts
    seeker_range_m: Figures
    reliability: Figures
    floor_m: Figures
    ceiling_m: Figures
    altitude_m: Figures
    radar_cross_section_m2: Figures  # 0 if it cannot be intercepted
    warhead_kg: Figures
    smoke_m2: Figures
    packed_kg: Figures


class Melee(Record):
    """A hand weapon, by unit type. An empty place does no damage."""

    reach_m: Figures
    min_range_m: Figures
    arc_deg: Figures
    interval_s: Figures
    damage: Figures


class Kits(Record):
    """Further columns of the unit types, for soldiers."""

    mass_kg: Figures
    radius_m: Figures
    run_m_s: Figures
    health: Figures
    armour: Figures
    shield: Figures
    evasion: Figures
    bracing: Figures
    burden: Figures
    shooting_ranks: Figures  # 0 if every rank shoots, over the heads of those in front
    melee: tuple[Melee, Melee]


class Missiles(Record):
    """Further columns of the ammunition, for solid shot."""

    damage: Figures
    armour_piercing: Figures
    pierces: Figures
    powder_smoke_m2: Figures


SENSOR_TABLES = ("imagers", "radars", "microphones", "receivers", "sonars", "locators")


class Equipment(Record):
    """All the tables. Padding repeats a table's first row, so every row is safe to compute on."""

    units: UnitTypes
    signatures: Signatures
    weapons: Weapons
    ammunition: Ammunition
    imagers: Imagers
    radars: Radars
    microphones: Microphones
    receivers: Receivers
    sonars: Sonars
    locators: Locators
    coverage: dict[str, Coverage]  # by the name of the table
    platforms: Platforms
    launchers: Launchers
    projectiles: Projectiles
    kits: Kits | None = None  # in a battle of soldiers
    missiles: Missiles | None = None
