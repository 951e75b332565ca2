"""Receivers that listen for radars, sonars, and radars that locate guns by their shells."""

import jax.numpy as jnp
from jax import Array
from jaxtyping import Float32

from swjax.engine import signals, waters
from swjax.engine.battle import NONE, Weather
from swjax.engine.equipment import Coverage, Platforms, Radars, Receivers, Sonars, TargetClass
from swjax.engine.sensors import Encounter, sensor_reach, within
from swjax.engine.system_parameters import Sea
from swjax.engine.viewpoint import Members, Viewpoint
from swjax.kernels import detection as physics
from swjax.kernels.precision import formula, narrow, widen
from swjax.kernels.tables import Record, row, take

Figure = Float32[Array, ""]

_RADIO_FLUCTUATION_DB = 3.0


class Scan(Record):
    rate_per_s: Figure
    coverage: Coverage


class Scans(Record):
    """What each of an observer's scanners makes of a target."""

    along_sight: list[Scan]
    through_ground: list[Scan]


def scans(view: Viewpoint, observer: Members, target: Members, meeting: Encounter) -> Scans:
    """Only receivers need a line of sight."""
    world, equipment = view.world, view.world.equipment

    def scanned(table: str, sensor: Array, chance: Array) -> Scan:
        rows, coverage = getattr(equipment, table), signals.coverage_of(world, table, sensor)
        covered = signals.covers(coverage, *meeting.outlook)
        covered &= within(meeting.distance2, sensor_reach(world, rows, sensor))
        interval_s = take(rows.scan_interval_s, jnp.maximum(sensor, 0))
        return Scan(_rate_per_s(jnp.where(covered, chance, 0.0), interval_s), coverage)

    def heard(receiver: Array) -> Array:
        radars = [
            (at != NONE, row(equipment.radars, jnp.maximum(at, 0))) for at in target.group.radars
        ]
        listener = row(equipment.receivers, jnp.maximum(receiver, 0))
        jams = target.platform(world).jamming_w_per_mhz > 0
        locates = sum(at != NONE for at in target.group.locators) > 0
        return _intercept_chance(meeting, listener, radars, jams | locates)

    def sounded(sonar: Array) -> Array:
        pings = (
            jnp.where(at == NONE, 0.0, take(equipment.sonars.source_db, jnp.maximum(at, 0)))
            for at in target.group.sonars
        )
        ping_db = jnp.where(
            signals.may_emit(world, view.enemy_force, target), jnp.stack(list(pings)).max(), 0.0
        )
        listener = row(equipment.sonars, jnp.maximum(sonar, 0))
        listener = listener.replace(source_db=jnp.where(may_emit, listener.source_db, 0.0))
        hull = target.platform(world)
        chance = _sonar_chance(
            world.model.sea, world.weather, meeting, listener, observer, target, hull, ping_db
        )
        ends = [(each.state.fine_x, each.state.fine_y) for each in (observer, target)]
        return jnp.where(waters.crosses_land(world.ways, *ends), 0.0, chance)

    group, may_emit = observer.group, signals.may_emit(world, view.force, observer)
    return Scans(
        [scanned("receivers", at, heard(at)) for at in group.receivers],
        [scanned("sonars", at, sounded(at)) for at in group.sonars]
        + [scanned("locators", at, may_emit.astype(jnp.float32)) for at in group.locators],
    )


@formula
def _rate_per_s(chance: Array, interval_s: Array) -> Figure:
    return narrow(chance / interval_s)


@formula
def _intercept_chance(
    meeting: Encounter, receiver: Receivers, radars: list[tuple[Array, Radars]], plain: Array
) -> Figure:
    """A radar is heard as its beam sweeps past. Jammers and locators are always `plain` to hear."""
    loudest_mw = 1e-30 + 0 * meeting.range_m
    for carried, radar in radars:
        beam_mw = 1000 * radar.power_w * jnp.exp(radar.gain_db / physics.DB_PER_NEPER)
        received_mw = beam_mw * physics.one_way_share(radar.frequency_hz, meeting.range_m**2)
        loudest_mw = jnp.maximum(loudest_mw, jnp.where(carried, received_mw, 0.0))
    excess_db = physics.decibels(loudest_mw) - receiver.sensitivity_dbm
    return narrow(
        jnp.where(plain, 1.0, physics.signal_excess_chance(excess_db, _RADIO_FLUCTUATION_DB))
    )


@formula
def _sonar_chance(
    sea: Sea,
    weather: Weather,
    meeting: Encounter,
    sonar: Sonars,
    observer: Members,
    target: Members,
    hull: Platforms,
    ping_db: Array,
) -> Figure:
    """The better of SL - TL - (NL - DI) by listening, and SL - 2 TL + TS - (NL - DI) by echo."""
    own_m_s, their_m_s = (widen(each.state.speed_cm_s) / 100 for each in (observer, target))
    afloat = observer.type.target_class >= TargetClass.SHIP
    noise_db = sea.calm_noise_db + sea.noise_db_per_state * weather.sea_state
    noise_db += jnp.where(afloat, sea.noise_db_per_m_s * own_m_s, 0.0)
    loss_db = physics.transmission_loss_db(meeting.range_m, sea.absorption_db_per_km)
    radiated_db = jnp.maximum(hull.underwater_noise_db + sea.noise_db_per_m_s * their_m_s, ping_db)
    echo_db = jnp.where(
        sonar.source_db > 0, sonar.source_db - loss_db + hull.target_strength_db, 0.0
    )
    snr_db = physics.passive_snr_db(
        jnp.maximum(radiated_db, echo_db), loss_db, noise_db, sonar.directivity_db
    )
    return narrow(physics.signal_excess_chance(snr_db - sonar.threshold_db, sea.fluctuation_db))
