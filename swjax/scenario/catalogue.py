"""The schema of catalogue entries: units, weapons, ammunition, sensors and signatures."""

import math
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from swjax.scenario import limits
from swjax.scenario.errors import PlacedError
from swjax.scenario.fields import AnyCase, Decibels, Name, Range, Seconds, Section, Share, Whole
from swjax.scenario.soldiers import Damage, Soldier

_Class = Literal[
    "armour", "light_armour", "soft_vehicle", "infantry", "aircraft", "helicopter", "ship",
    "submarine",
]  # fmt: skip
TargetClassName = Annotated[_Class, AnyCase]
Quarry = Annotated[Literal[_Class, "missile", "emitter", "artillery"], AnyCase]
AIRCRAFT, VESSELS = ("aircraft", "helicopter"), ("ship", "submarine")
Altitude = Annotated[float, Field(ge=0, le=100_000)]
Kilograms = Annotated[float, Field(ge=1e-6, le=1e8)]
Angle = Annotated[float, Field(ge=0, le=360)]
Size = Annotated[float, Field(ge=0.01, le=500)]
Thickness = Annotated[float, Field(ge=0, le=10_000)]
Positive = Annotated[float, Field(ge=1e-12, le=1e12)]
Duration = Annotated[float, Field(ge=0, le=3600)]
Interval = Annotated[float, Field(ge=0.001, le=3600)]


class Entry(Section):
    like: Name | None = None
    """Another entry of the same kind, whose values fill in what this one leaves out."""
    source: str = ""
    """Where the figures come from, or that they are estimates."""


class Signature(Entry):
    """How a vehicle, or one man of a squad, shows to sensors and to fire."""

    length_m: Size
    width_m: Size
    height_m: Size
    """Also the height of its sights."""
    visual_contrast: Annotated[float, Field(ge=1e-6, le=100)] = 0.3
    """Brightness against the background, as a ratio of the difference to the background."""
    thermal_contrast_k: Annotated[float, Field(ge=1e-6, le=1000)] = 3.0
    radar_cross_section_m2: Annotated[float, Field(ge=1e-6, le=1e7)] = 10.0
    noise_db: Decibels = 100.0
    """Sound level at 1 m, at rest."""
    mast_m: Size | None = None
    """The height of its sensors and of what shows over the horizon, if above height_m."""
    underwater_noise_db: Decibels | None = None
    """Of a vessel at rest, over 1 micropascal at 1 m. By default 130."""
    target_strength_db: Decibels | None = None
    """A vessel's echo to active sonar. By default 15."""

    @model_validator(mode="after")
    def _check_mast(self) -> Self:
        if self.mast_m is not None and self.mast_m < self.height_m:
            raise PlacedError(("mast_m",), "is below height_m; raise it or remove it")
        return self


_SENSOR_KEYS = {
    "visual": ("cycles_per_mrad", "least_contrast", "full_light_lux"),
    "thermal": ("cycles_per_mrad", "least_contrast_k"),
    "radar": (
        "scan_interval_s", "power_w", "pulse_s", "gain_db", "frequency_hz", "noise_temperature_k",
        "loss_db", "false_alarm_chance",
    ),
    "acoustic": ("scan_interval_s", "directivity_db", "threshold_db"),
    "receiver": ("scan_interval_s", "sensitivity_dbm"),
    "passive_sonar": ("scan_interval_s", "directivity_db", "threshold_db"),
    "active_sonar": ("scan_interval_s", "directivity_db", "threshold_db", "source_db"),
    "weapon_locator": ("scan_interval_s",),
}  # fmt: skip


class Sensor(Entry):
    """A way of finding the enemy."""

    kind: Annotated[
        Literal[
            "visual", "thermal", "radar", "acoustic", "receiver", "passive_sonar", "active_sonar",
            "weapon_locator",
        ],
        AnyCase,
    ]  # fmt: skip
    """A receiver listens for radars and jammers. A weapon locator finds guns as they fire."""
    max_range_m: Range = math.inf
    cycles_per_mrad: Annotated[float, Field(ge=1e-3, le=1e4)] | None = None
    """Visual, thermal: the finest detail resolved at high contrast."""
    least_contrast: Annotated[float, Field(ge=1e-6, le=100)] = 0.02
    """Visual: the faintest contrast seen in good light."""
    full_light_lux: Annotated[float, Field(ge=1e-6, le=400)] = 10.0
    """Visual: the light below which it performs worse. Night sights have low values."""
    least_contrast_k: Annotated[float, Field(ge=1e-6, le=100)] = 0.1
    """Thermal: the least temperature difference seen."""
    scan_interval_s: Interval = 10.0
    """All but visual and thermal: the mean time between independent looks at a target."""
    power_w: Positive | None = None
    """Radar: peak power."""
    pulse_s: Positive | None = None
    """Radar: pulse length, times the number of pulses integrated."""
    gain_db: Decibels | None = None
    """Radar: antenna gain."""
    frequency_hz: Positive | None = None
    """Radar."""
    noise_temperature_k: Annotated[float, Field(ge=1, le=1e6)] = 290.0
    """Radar: system noise temperature."""
    loss_db: Decibels = 10.0
    """Radar: system losses."""
    false_alarm_chance: Annotated[float, Field(ge=1e-30, le=0.1)] = 1e-6
    """Radar: sets the detection threshold."""
    directivity_db: Decibels = 0.0
    """Acoustic, sonar: gain against the ambient noise."""
    threshold_db: Decibels = 5.0
    """Acoustic, sonar: the SNR at which half of looks succeed."""
    source_db: Annotated[float, Field(ge=1, le=300)] | None = None
    """Active sonar: its ping, over 1 micropascal at 1 m."""
    sensitivity_dbm: Annotated[float, Field(ge=-200, le=100)] | None = None
    """Receiver: the power at which half of looks succeed."""
    field_of_view_deg: Annotated[float, Field(ge=1, le=360)] | None = None
    """Its full width, about where the unit faces. By default it sees all round."""
    finds: Annotated[list[Quarry], Field(min_length=1)] | None = None
    """The classes that it looks for, and for a radar `missile`. By default all that it can."""
    range_error_share: Share | None = None
    """Standard deviation of the range that it measures. The default depends on its kind."""
    bearing_error_mrad: Annotated[float, Field(ge=0, le=1000)] | None = None
    """Standard deviation of the bearing that it measures. The default depends on its kind."""

    @property
    def can_find(self) -> tuple[str, ...]:
        """What its kind can find at all."""
        above_water = tuple(each for each in get_args(_Class) if each != "submarine")
        others = {
            "radar": (*above_water, "missile"),
            "receiver": ("emitter",),
            "passive_sonar": VESSELS,
            "active_sonar": VESSELS,
            "weapon_locator": ("artillery",),
        }
        return others.get(self.kind, above_water)

    @model_validator(mode="after")
    def _check_kind(self) -> Self:
        self.allow_for(f"a {self.kind} sensor", self.kind, _SENSOR_KEYS)
        for at, name in enumerate(self.finds or ()):
            if name not in self.can_find:
                raise PlacedError(
                    ("finds", at), f"a {self.kind} sensor cannot find this; remove it"
                )
        return self


_HARMFUL = ("lethality", "lethal_area_m2")
_AMMUNITION_KEYS = {
    "full_calibre": (*_HARMFUL, "mass_kg", "calibre_mm", "shot_quality"),
    "long_rod": (*_HARMFUL, "penetration_mm"),
    "shaped_charge": (*_HARMFUL, "penetration_mm"),
    "explosive": (*_HARMFUL, "penetration_mm"),
    "smoke": ("smoke_m2",),
    "solid": ("damage",),
}
_OF_SOLID = ("armour_piercing", "pierces", "powder_smoke_m2")
_NOT_OF_SOLID = ("flight", "slowing_per_km", "guidance_error_m", "warhead_kg", "packed_kg")
_OF_GUIDED = ("runs_in_water", "radar_cross_section_m2", "floor_m", "ceiling_m")


class Ammunition(Entry):
    """A round, a bomb, a missile or a torpedo."""

    kind: Annotated[
        Literal["full_calibre", "long_rod", "shaped_charge", "explosive", "smoke", "solid"],
        AnyCase,
    ]
    """Solid is for soldiers in ranks: an arrow, a javelin or a ball."""
    against: list[Quarry] = Field(default_factory=list)
    """What it is fired at, best first. A unit uses the round that lists its target earliest."""
    flight: (
        Annotated[Literal["ballistic", "command", "homing", "anti_radiation"], AnyCase] | None
    ) = None
    """Makes it a round in flight, which can be fired at contacts beyond the firer's sight."""
    min_range_m: Annotated[float, Field(ge=0, le=1e6)] = 0.0
    max_range_m: Range
    muzzle_m_s: Annotated[float, Field(ge=10, le=1e4)]
    """For solid shot, a missile or any round in flight, its mean speed over the ground."""
    slowing_per_km: Annotated[float, Field(ge=0, le=10)] = 0.0
    """Speed falls as exp(-this x range)."""
    guidance_error_m: Annotated[float, Field(ge=1e-6, le=1000)] | None = None
    """Makes it a guided missile, with this standard deviation at any range."""
    penetration_mm: Thickness | None = None
    """Of steel armour, square on; for a long rod, at the muzzle."""
    mass_kg: Annotated[float, Field(ge=1e-4, le=1e4)] | None = None
    """Full calibre: of the shot."""
    calibre_mm: Annotated[float, Field(ge=1, le=1000)] | None = None
    """Full calibre."""
    shot_quality: Annotated[float, Field(ge=0.01, le=10)] = 1.0
    """Full calibre: penetration over De Marre's figure for hardened shot."""
    lethality: Share | None = None
    """The chance that a round that gets in puts a man out of action, or damages a vehicle."""
    lethal_area_m2: Annotated[float, Field(ge=0, le=1e6)] = 0.0
    """Of its burst, against standing men."""
    suppression: Annotated[float, Field(ge=0, le=100)] = 0.0
    """The level that each round adds to its target, hit or miss."""
    warhead_kg: Kilograms | None = None
    """What a hit takes from a hull's staying power. By default its lethal area over 80 m2."""
    packed_kg: Kilograms | None = None
    """What supplying one round takes from stores."""
    smoke_m2: Annotated[float, Field(ge=1, le=1e6)] | None = None
    """Smoke: the cross-section of all its particles."""
    reliability: Share | None = None
    """In flight: the share that leave the launcher working and on course. By default all."""
    seeker_range_m: Annotated[float, Field(ge=1, le=1e7)] | None = None
    """Homing, anti-radiation: how near it must come to lock on. By default any distance."""
    runs_in_water: bool | None = None
    """Guided flight: makes it a torpedo, which is lost if it meets land."""
    floor_m: Altitude | None = None
    """Guided flight: the lowest aircraft that it is fired at."""
    ceiling_m: Altitude | None = None
    """Guided flight: the highest."""
    radar_cross_section_m2: Annotated[float, Field(ge=1e-6, le=1e4)] | None = None
    """Guided flight: makes it a missile that can be seen and shot down."""
    altitude_m: Altitude | None = None
    """At which such a missile flies. By default 10."""
    damage: Damage | None = None
    """Solid: the mean of a wound, where a man's health is 1."""
    armour_piercing: Share | None = None
    """Solid: the share of the worth of armour and shields that it takes away."""
    pierces: Annotated[float, Field(ge=1, le=100)] | None = None
    """Solid: how many men it can go through. By default 1."""
    powder_smoke_m2: Annotated[float, Field(ge=0, le=1000)] | None = None
    """Solid: the cross-section of the smoke that firing it leaves."""

    @model_validator(mode="after")
    def _check_kind(self) -> Self:
        self.allow_for(f"{self.kind} ammunition", self.kind, _AMMUNITION_KEYS)
        if self.min_range_m > self.max_range_m:
            raise PlacedError(("min_range_m",), "is beyond max_range_m; lower it")
        if len(set(self.against)) < len(self.against):
            raise PlacedError(("against",), "names a class twice; list each once")
        self.refuse(
            f"{self.kind} ammunition", *(_NOT_OF_SOLID if self.kind == "solid" else _OF_SOLID)
        )
        if self.kind == "solid" and self.against != ["infantry"]:
            raise PlacedError(("against",), "must be [infantry], which every soldier counts as")
        if self.kind == "smoke":
            self.refuse("smoke", "against", "warhead_kg")
            if self.flight != "ballistic":
                raise PlacedError(("flight",), "must be ballistic for smoke")
        elif not self.against:
            raise PlacedError(("against",), "missing; list what it is fired at")
        if set(self.against) & set(VESSELS):
            self.require("a round against vessels", "warhead_kg")
        self._check_flight()
        return self

    def _check_flight(self) -> None:
        case = f"{self.flight} flight" if self.flight else "a round of direct fire"
        if self.flight in (None, "ballistic"):
            self.refuse(case, *_OF_GUIDED)
        else:
            self.require(case, "guidance_error_m")
        unused = {
            None: ("reliability", "seeker_range_m"),
            "ballistic": ("slowing_per_km", "guidance_error_m", "seeker_range_m"),
            "command": ("slowing_per_km", "seeker_range_m"),
        }
        self.refuse(case, *unused.get(self.flight, ("slowing_per_km",)))
        if self.radar_cross_section_m2 is None:
            self.refuse("a round with no radar_cross_section_m2", "altitude_m")
        if not set(self.against) & set(AIRCRAFT):
            self.refuse("a round that is not against aircraft", "floor_m", "ceiling_m")
        if (self.floor_m or 0) > (math.inf if self.ceiling_m is None else self.ceiling_m):
            raise PlacedError(("floor_m",), "is above ceiling_m; lower it")
        beyond = {
            None: ("submarine", "missile", "emitter", "artillery"),
            "ballistic": (*AIRCRAFT, "missile"),
            "command": ("submarine",),
        }
        for at, name in enumerate(self.against):
            if name in beyond.get(self.flight, ()) or (
                self.flight == "anti_radiation" and name != "emitter"
            ):
                raise PlacedError(("against", at), f"{case} cannot engage this; remove it")


class Weapon(Entry):
    """A gun or a launcher. Times are for a regular crew that is not under fire."""

    aim_s: Duration
    """From choosing a target to the first shot."""
    shot_interval_s: Interval
    """Between aimed shots or bursts; for a missile, from one's arrival to the next's launch."""
    burst_rounds: Annotated[int, Field(ge=1, le=200), Whole] = 1
    magazine_shots: Annotated[int, Field(ge=1, le=1000), Whole] = 1
    """Shots or bursts between reloads."""
    reload_s: Duration = 0.0
    """The interval after a magazine's last shot, if longer than the usual one."""
    dispersion_mrad: Annotated[float, Field(ge=0, le=1000)] = 0.0
    """Standard deviation on each axis, apart from the crew's own error."""
    moving_error_mrad_per_m_s: Annotated[float, Field(ge=0, le=1000)] = 0.0
    """Added error for each m/s of the firer's speed. Small if stabilised."""
    ranging_error_share: Share = 0.0
    """Standard deviation of the range estimate. Near 0 with a laser."""
    arcs_deg: (
        Annotated[
            list[Annotated[list[Angle], Field(min_length=2, max_length=2)]],
            Field(min_length=1, max_length=100),
        ]
        | None
    ) = None
    """[from, to] for each turret, clockwise from ahead. They share the mount's count evenly."""
    salvo_shots: Annotated[int, Field(ge=1, le=1000), Whole] | None = None
    """Rounds in flight: shots at one target before choosing again. By default 1."""
    fire_channels: Annotated[int, Field(ge=1, le=10_000), Whole] | None = None
    """The most of its rounds that one unit can have in flight."""


class Mount(Section):
    """A weapon as a unit carries it."""

    count: Annotated[int, Field(ge=1, le=10_000), Whole] = 1
    """How many fire together."""
    rounds: Annotated[dict[Name, Annotated[int, Field(ge=0, le=10**8), Whole]], Field(min_length=1)]
    """The unit's whole stock for them, by ammunition."""


_OF_AIRCRAFT = ("altitude_m", "endurance_s", "turn_deg_s", "climb_m_s", "turnaround_s")
_NOT_OF_AIRCRAFT = (
    "fuel_range_m", "staying_power_kg", "stores_kg", "breakdown_every_m", "engineering",
)  # fmt: skip


class Unit(Entry):
    """A soldier, a squad, or a vehicle, aircraft, vessel or installation with its crew."""

    target_class: TargetClassName
    signature: Name
    men: Annotated[int, Field(ge=1, le=10_000), Whole]
    speed_m_s: Annotated[float, Field(ge=0, le=1000)]
    """Across level open country."""
    fuel_range_m: Range = math.inf
    front_armour_mm: Thickness = 0.0
    """Steel of the same worth against shot."""
    side_armour_mm: Thickness = 0.0
    rear_armour_mm: Thickness = 0.0
    shaped_charge_factor: Annotated[float, Field(ge=0.1, le=100)] = 1.0
    """The armour's worth against shaped charges over its worth against shot."""
    catastrophic_share: Share = 0.6
    """Vehicles: the share of damaging hits that destroy rather than disable."""
    weapons: dict[Name, Mount] = Field(default_factory=dict)
    sensors: list[Name] = Field(default_factory=list)
    staying_power_kg: Kilograms | None = None
    """Makes it a hull, which this weight of warheads puts out of action by degrees."""
    decoy_share: Share | None = None
    """Of guided rounds in flight, those that its chaff, flares or noisemakers draw off."""
    jamming_w_per_mhz: Annotated[float, Field(ge=1e-9, le=1e9)] | None = None
    """Effective radiated power of its noise jammer."""
    altitude_m: Annotated[float, Field(ge=1, le=30_000)] | None = None
    """Aircraft: its usual height above the ground."""
    endurance_s: Annotated[float, Field(ge=1, le=limits.TIME_S)] | None = None
    """Aircraft: how long its fuel lasts."""
    turn_deg_s: Annotated[float, Field(ge=0.01, le=360)] | None = None
    """Aircraft."""
    climb_m_s: Annotated[float, Field(ge=0.01, le=1000)] | None = None
    """Aircraft."""
    turnaround_s: Seconds | None = None
    """Aircraft: from landing until it is armed and fuelled again."""
    stores_kg: Annotated[int, Field(ge=1, le=10**8), Whole] | None = None
    """Makes it a supplier, which holds this much fuel and ammunition for others."""
    issue_kg_s: Annotated[float, Field(ge=0.001, le=10_000)] | None = None
    """How fast a supplier hands out its stores."""
    fuel_kg: Kilograms | None = None
    """What filling its tanks takes from stores."""
    breakdown_every_m: Annotated[float, Field(ge=1, le=1e9)] | None = None
    """The mean distance between breakdowns."""
    repair_s: Seconds | None = None
    """How long a breakdown lasts."""
    engineering: Annotated[float, Field(ge=0.001, le=10_000)] | None = None
    """Makes it an engineer: the man-hours of work that each of its men does in an hour."""
    soldier: Soldier | None = None
    """Makes it one soldier, who fights in ranks."""

    def _check_soldier(self, soldier: Soldier) -> None:
        of_a_soldier = ("like", "source", "target_class", "signature", "men", "speed_m_s")
        allowed = (*of_a_soldier, "weapons", "sensors", "soldier")
        self.refuse("a soldier", *(key for key in Unit.model_fields if key not in allowed))
        if self.target_class != "infantry":
            raise PlacedError(("target_class",), "must be infantry for any soldier, even a rider")
        if not 0 < self.speed_m_s <= soldier.run_m_s:
            raise PlacedError(("speed_m_s",), "is his walk; put it above 0 and within run_m_s")

    @model_validator(mode="after")
    def _check_class(self) -> Self:
        if self.soldier:
            self._check_soldier(self.soldier)
        if self.target_class == "infantry":
            self.refuse("infantry", "catastrophic_share", "staying_power_kg")
        if self.target_class in AIRCRAFT:
            self.require("an aircraft", *_OF_AIRCRAFT)
            self.refuse("an aircraft", *_NOT_OF_AIRCRAFT)
            if self.speed_m_s == 0:
                raise PlacedError(("speed_m_s",), "must be above 0 for an aircraft")
        else:
            self.refuse("a unit that is no aircraft", *_OF_AIRCRAFT)
        if self.target_class in VESSELS:
            self.require("a vessel", "staying_power_kg")
        if self.staying_power_kg is not None:
            self.refuse("a unit with staying power", "catastrophic_share")
        if self.fuel_range_m == math.inf:
            self.refuse("a unit that needs no fuel", "fuel_kg")
        for pair in (("stores_kg", "issue_kg_s"), ("breakdown_every_m", "repair_s")):
            for key in filter(self.given, pair):
                self.require(f"a unit with {key}", *pair)
        return self


class Catalogue(Section):
    """Entries that a scenario adds. One with a bundled name overrides only the keys it gives."""

    bundled: bool = True
    """Whether the bundled catalogue lies beneath these entries."""
    units: dict[Name, Unit] = Field(default_factory=dict)
    weapons: dict[Name, Weapon] = Field(default_factory=dict)
    ammunition: dict[Name, Ammunition] = Field(default_factory=dict)
    sensors: dict[Name, Sensor] = Field(default_factory=dict)
    signatures: dict[Name, Signature] = Field(default_factory=dict)


KINDS = ("units", "weapons", "ammunition", "sensors", "signatures")
