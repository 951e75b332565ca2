"""Whether an observer's sensors together find a target in a tick, and how well they place it."""

import jax.numpy as jnp
from jax import Array
from jaxtyping import Bool, Float32

from swjax.engine import sensors
from swjax.engine.equipment import Coverage
from swjax.engine.scanners import Scans
from swjax.engine.sensors import Encounter, within
from swjax.kernels.draws import uniform
from swjax.kernels.precision import formula, narrow, widen
from swjax.kernels.tables import Record

_FAIR_PART = 0.1


class Effort(Record):
    """What an observer gives to a target in this tick."""

    looks: Array  # its time at its sights, over the time to find a plain target
    scanning_ms: dict[str, list[Array]]  # by table, for each of its other sensors


@formula
def _findings(
    meeting: Encounter, scans: Scans, effort: Effort
) -> tuple[Array, list[Array], list[Array]]:
    """How often in a tick the target is found: by eye, by each other sensor that needs a line of
    sight, and by each that needs none.

    As in ACQUIRE, a target that a share P of observers can make out takes 1 / P times as long.
    """
    by_eye = effort.looks * meeting.appearance.conspicuity * sensors.imaging_chance(meeting, 1.0)
    in_sight = sensors.radar_rates_per_s(meeting) + [each.rate_per_s for each in scans.along_sight]
    by_ear = sensors.hearing_rates_per_s(meeting) + [
        each.rate_per_s for each in scans.through_ground
    ]

    def found(rates_per_s: list[Array], *tables: str) -> list[Array]:
        spans_ms = [each for table in tables for each in effort.scanning_ms[table]]
        return [rate * (widen(ms) / 1000) for rate, ms in zip(rates_per_s, spans_ms, strict=True)]

    return (
        by_eye,
        found(in_sight, "radars", "receivers"),
        found(by_ear, "microphones", "sonars", "locators"),
    )


@formula
def outcomes(
    meeting: Encounter, scans: Scans, word: Array, effort: Effort
) -> tuple[Bool[Array, ""], Bool[Array, ""]]:
    """Whether the target is heard, and whether it is found given a clear line of sight."""
    by_eye, in_sight, by_ear = _findings(meeting, scans, effort)
    heard = uniform(word) < 1 - jnp.exp(-sum(by_ear)) if by_ear else jnp.bool(False)
    return heard, uniform(word) < 1 - jnp.exp(-(sum(by_ear) + by_eye + sum(in_sight)))


@formula
def error_m(
    meeting: Encounter,
    scans: Scans,
    coverages: list[list[Coverage]],
    seen: Array,
    effort: Effort,
) -> Float32[Array, ""]:
    """The error on each axis of the best of the sensors that had a fair part in a finding."""
    by_eye, in_sight, by_ear = _findings(meeting, scans, effort)
    imagers, radars, microphones = coverages
    findings = [by_eye * within(meeting.distance2, each.reach) for each in meeting.imagers]
    findings = [each * seen for each in findings + in_sight] + by_ear
    sensors_ = imagers + radars + [each.coverage for each in scans.along_sight]
    sensors_ += microphones + [each.coverage for each in scans.through_ground]
    fair_part = _FAIR_PART * ((by_eye + sum(in_sight)) * seen + sum(by_ear))
    least: Array = jnp.ones_like(by_eye)
    for found, each in zip(findings, sensors_, strict=True):
        variance = (each.range_error_share**2 + (each.bearing_error_mrad / 1000) ** 2) / 2
        least = jnp.where(found > fair_part, jnp.minimum(least, variance), least)
    return narrow(jnp.sqrt(least) * meeting.range_m + 1e-3)
