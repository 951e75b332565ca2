"""What one observer's sensors make of one target, leaving aside the ground between them."""

import functools
from typing import Any

import jax.numpy as jnp
from jax import Array
from jaxtyping import Bool, Float64, Int32

from swjax.engine import exposure, optics, signals, smoke
from swjax.engine.battle import NONE, Weather, World
from swjax.engine.equipment import Microphones, Radars, Sign, Signatures
from swjax.engine.optics import Optics, Seeing
from swjax.engine.parameters import Detection
from swjax.engine.viewpoint import Members, Viewpoint
from swjax.kernels import detection as physics
from swjax.kernels.draws import pair_word, uniform
from swjax.kernels.precision import formula
from swjax.kernels.tables import Record, row, take

Real = Float64[Array, "..."]


class Encounter(Record):
    """An observer and a target, with the rows of every table that bears on the two."""

    detection: Detection
    weather: Weather
    steps_per_m: Array
    distance2: Int32[Array, ""]
    lasting_word: Array
    appearance: exposure.Appearance
    signature: Signatures
    outlook: Any  # for `signals.covers`: the target's signs and direction; or None
    imagers: tuple[Optics, ...]
    radars: tuple[tuple[Bool[Array, ""], Radars, Any], ...]  # whether it bears, and jamming in dB
    microphones: tuple[tuple[Bool[Array, ""], Microphones], ...]

    @property
    def range_m(self) -> Real:
        return exposure.metres(self.steps_per_m, self.distance2)


def sensor_reach(world: World, table: Any, sensor: Array) -> Int32[Array, "..."]:
    """The reach of any sensor but an imager, or -1 for an empty place."""
    reach = world.reach(row(table.max_range_m, jnp.maximum(sensor, 0)))
    return jnp.where(sensor == NONE, -1, reach)


def within(distance2: Array, reach: Array) -> Bool[Array, "..."]:
    """At or inside a reach. Nothing is within a negative one."""
    return distance2 <= reach * abs(reach)


def encounter(view: Viewpoint, seeing: Seeing, observer: Members, target: Members) -> Encounter:
    """Gather what the formulas below need."""
    world, group, here, there = view.world, observer.group, observer.state, target.state
    distance2, look = exposure.squared_range(world, here, there), row(seeing.enemy, target.slot)
    if seeing.clouds is not None:
        look = smoke.dimmed(view, seeing.clouds, here, there, look)
    outlook = None
    if seeing.signs is not None:
        is_missile = target.type.target_class == Sign.MISSILE
        signs = jnp.where(is_missile, 1 << Sign.MISSILE, take(seeing.signs, target.slot))
        outlook = (signs, signals.off_bow_cos(here, there))

    def covers(table: str, sensor: Array) -> Array | bool:
        return outlook is None or signals.covers(
            signals.coverage_of(world, table, sensor), *outlook
        )

    def carried(table: str, is_on: Array | bool) -> tuple[Any, ...]:
        rows = getattr(world.equipment, table)
        return tuple(
            (
                within(distance2, sensor_reach(world, rows, at)) & covers(table, at) & is_on,
                row(rows, jnp.maximum(at, 0)),
            )
            for at in getattr(group, table)
        )

    def jammed(radar: Radars) -> Array | float:
        if seeing.jammers is None:
            return 0.0
        jammers = row(seeing.jammers)
        return signals.jamming_db(world.model, world.steps_per_m, jammers, radar, observer, there)

    radars = carried("radars", signals.may_emit(world, view.force, observer))
    return Encounter(
        detection=world.model.detection,
        weather=world.weather,
        steps_per_m=world.steps_per_m,
        distance2=distance2,
        lasting_word=pair_word(here.lasting_word, there.lasting_word),
        appearance=look,
        signature=target.signature,
        outlook=outlook,
        imagers=tuple(
            seeing.carried(jnp.where(covers("imagers", at), at, NONE)) for at in group.imagers
        ),
        radars=tuple((is_on, radar, jammed(radar)) for is_on, radar in radars),
        microphones=carried("microphones", True),
    )


@formula
def imaging_chance(meeting: Encounter, size_gain: float) -> Real:
    """The share of observers who would make the target out, or 0 if this one never would.

    Each pair keeps one threshold for the whole battle, so a poor chance does not grow to certainty
    by being tried every tick. It is overcome by closing the range, or by better conditions.
    """
    detection, range_m = meeting.detection, meeting.range_m
    cycles_per_mrad = jnp.zeros_like(range_m)
    for imager in meeting.imagers:
        snr_db = optics.snr_db(imager, meeting.appearance, range_m)
        resolved = optics.resolved_cycles_per_mrad(detection, imager, snr_db)
        in_range = within(meeting.distance2, imager.reach)
        cycles_per_mrad = jnp.maximum(cycles_per_mrad, jnp.where(in_range, resolved, 0.0))
    size_mrad = 1000 * meeting.appearance.size_m * size_gain / range_m
    chance = physics.acquisition_chance(cycles_per_mrad * size_mrad / detection.cycles_to_acquire)
    return jnp.where(uniform(meeting.lasting_word) < chance, chance, 0.0)


@formula
def _echo_chance(meeting: Encounter, radar: Radars, jamming_db: Real | float) -> Real:
    detection, weather = meeting.detection, meeting.weather
    rain_db_per_km = (
        detection.rain_radar_db_per_km * weather.rain_mm_h * (radar.frequency_hz / 1e10) ** 2
    )
    air_db_per_km = rain_db_per_km + physics.DB_PER_NEPER * weather.radar_obscurant_per_km
    path_db = 2 * air_db_per_km * meeting.range_m / 1000 + weather.icing * detection.icing_loss_db
    snr_db = physics.radar_snr_db(
        radar.power_w * radar.pulse_s,
        radar.gain_db,
        radar.frequency_hz,
        meeting.signature.radar_cross_section_m2,
        radar.noise_temperature_k,
        radar.loss_db + path_db + jamming_db,
        meeting.range_m,
    )
    return physics.fluctuating_echo_chance(snr_db, radar.false_alarm_chance)


@formula
def radar_rates_per_s(meeting: Encounter) -> list[Real]:
    """The rate at which each of the observer's radars finds the target."""
    return [
        jnp.where(in_range, _echo_chance(meeting, radar, jamming_db) / radar.scan_interval_s, 0.0)
        for in_range, radar, jamming_db in meeting.radars
    ]


@formula
def hearing_rates_per_s(meeting: Encounter) -> list[Real]:
    """The rate at which each of its microphones does. Motion and fire are loud."""
    detection, look = meeting.detection, meeting.appearance
    source_db = meeting.signature.noise_db + 2 * physics.decibels(look.conspicuity)
    source_db += look.flash_db
    loss_db = physics.transmission_loss_db(meeting.range_m, detection.sound_absorption_db_per_km)

    def rate_per_s(microphone: Microphones) -> Real:
        snr_db = physics.passive_snr_db(
            source_db, loss_db, meeting.weather.ambient_noise_db, microphone.directivity_db
        )
        excess_db = snr_db - microphone.threshold_db
        chance = physics.signal_excess_chance(excess_db, detection.sound_fluctuation_db)
        return chance / microphone.scan_interval_s

    return [jnp.where(in_range, rate_per_s(each), 0.0) for in_range, each in meeting.microphones]


@formula
def can_follow(meeting: Encounter) -> Bool[Array, ""]:
    """Whether an observer who knows where to look can keep a sight or a radar on the target."""
    by_radar = (
        in_range & (uniform(meeting.lasting_word) < _echo_chance(meeting, radar, jamming_db))
        for in_range, radar, jamming_db in meeting.radars
    )
    by_eye = imaging_chance(meeting, meeting.detection.cue_gain) > 0
    return functools.reduce(jnp.logical_or, by_radar, by_eye)


def in_sights(
    view: Viewpoint, seeing: Seeing, observer: Members, target: Members, wanted: Array
) -> Int32[Array, ""]:
    """How much of a known target an observer has in its sights: HIDDEN, UPPER_HALF or WHOLE."""
    followed = can_follow(encounter(view, seeing, observer, target))
    return exposure.showing(view.world, observer, target, wanted & followed)
