"""The schema of a scenario's weather."""

import itertools
from typing import Annotated, Self

from pydantic import Field, model_validator

from swjax.scenario import limits
from swjax.scenario.errors import Place, PlacedError, unknown
from swjax.scenario.fields import Decibels, Name, Seconds, Section, Share, TimeOfDay

OPENING = "opening"  # the name of the weather that a battle starts in

Visibility = Annotated[float, Field(ge=1, le=1e9)]
Rain = Annotated[float, Field(ge=0, le=500)]
Extinction = Annotated[float, Field(ge=0, le=1000)]
Wind = Annotated[float, Field(ge=0, le=100)]
Bearing = Annotated[float, Field(ge=0, le=360)]
SeaState = Annotated[float, Field(ge=0, le=9)]
Rates = dict[Name, Annotated[float, Field(ge=0, le=3600)]]


class Spell(Section):
    """Another kind of weather. What it leaves out is as at the opening."""

    visibility_m: Visibility | None = None
    rain_mm_h: Rain | None = None
    icing: Share | None = None
    visual_obscurant_per_km: Extinction | None = None
    thermal_obscurant_per_km: Extinction | None = None
    radar_obscurant_per_km: Extinction | None = None
    wind_m_s: Wind | None = None
    wind_from_deg: Bearing | None = None
    sea_state: SeaState | None = None
    turns_to_per_h: Rates = Field(default_factory=dict)
    """The rate at which it gives way to each other spell, or to `opening`."""


class Change(Section):
    start_s: Seconds
    spell: Name
    """One of the spells, or `opening`."""


class Weather(Section):
    """Air, light and sea at the opening, and how they change."""

    visibility_m: Visibility = 20_000.0
    """The range at which full contrast fades to 2%, before rain and obscurants."""
    rain_mm_h: Rain = 0.0
    icing: Share = 0.0
    """Ice on optics and antennas, from none to the worst."""
    visual_obscurant_per_km: Extinction = 0.0
    """Extinction by smoke or dust: contrast falls as exp(-this x range)."""
    thermal_obscurant_per_km: Extinction = 0.0
    radar_obscurant_per_km: Extinction = 0.0
    ambient_noise_db: Decibels = 40.0
    sunrise: TimeOfDay = "06:00:00"
    sunset: TimeOfDay = "18:00:00"
    night_lux: Annotated[float, Field(ge=1e-5, le=400)] = 0.01
    """About 0.001 by starlight and 0.2 under a full moon."""
    wind_m_s: Wind = 0.0
    wind_from_deg: Bearing = 270.0
    sea_state: SeaState = 0.0
    """On the Douglas scale, from 0, a glassy calm."""
    spells: Annotated[dict[Name, Spell], Field(max_length=limits.SPELLS)] = Field(
        default_factory=dict
    )
    turns_to_per_h: Rates = Field(default_factory=dict)
    """The rate at which the opening weather gives way to each spell, by chance."""
    timetable: Annotated[list[Change], Field(max_length=limits.WEATHER_CHANGES)] = Field(
        default_factory=list
    )
    """Changes at set times."""

    @model_validator(mode="after")
    def _check_spells(self) -> Self:
        if OPENING in self.spells:
            raise PlacedError(("spells", OPENING), "names the weather at the start; rename it")
        named: dict[Place, str] = {("turns_to_per_h", to): to for to in self.turns_to_per_h}
        for name, spell in self.spells.items():
            named |= {("spells", name, "turns_to_per_h", to): to for to in spell.turns_to_per_h}
        named |= {("timetable", at, "spell"): each.spell for at, each in enumerate(self.timetable)}
        for place, name in named.items():
            if name not in (OPENING, *self.spells):
                raise PlacedError(place, unknown("spell", name, [OPENING, *self.spells]))
            if place in (("spells", name, "turns_to_per_h", name), ("turns_to_per_h", OPENING)):
                raise PlacedError(place, "a spell cannot turn to itself; remove this")
        for name in self.spells:
            if name not in named.values():
                raise PlacedError(
                    ("spells", name), "never comes; name it in the timetable or a turns_to_per_h"
                )
        for at, (earlier, later) in enumerate(itertools.pairwise(self.timetable), start=1):
            if later.start_s <= earlier.start_s:
                raise PlacedError(
                    ("timetable", at, "start_s"), "is not after the one above; list them in time"
                )
        return self
