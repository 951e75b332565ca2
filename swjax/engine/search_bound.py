"""An upper bound on a pair's chance of detection, cheap enough to test on every pair.

It may be loose and need not be the same on every device, so it is computed in float32. It must
never be below the exact chance in `sensors`, which the tests check against all pairs.
"""

import functools

import jax.numpy as jnp
from jax import Array
from jaxtyping import Bool, Float32, Int32

from swjax.engine import arms
from swjax.engine.battle import Groups, World
from swjax.engine.equipment import SENSOR_TABLES
from swjax.engine.exposure import Appearance
from swjax.engine.optics import Seeing
from swjax.engine.sensors import sensor_reach
from swjax.engine.signals import coverage_of
from swjax.engine.systems import System
from swjax.engine.viewpoint import Viewpoint
from swjax.kernels.detection import ACQUISITION_BOUND, DB_PER_NEPER
from swjax.kernels.fusion import settled
from swjax.kernels.tables import Record, row

Figures = Float32[Array, "..."]

_MARGIN = 1.001  # far more than float32 can lose below
_MARGIN_DB = 0.001
_DRAW_RANGE = 2.0**24


class _Imager(Record):
    """Detail resolved is at most acuity x min(full, contrast_db - threshold_db - loss x steps)."""

    thermal: Int32[Array, "..."]
    reach: Figures
    acuity: Figures
    threshold_db: Figures
    loss_db_per_step: Figures


class _Scan(Record):
    reach: Figures
    per_tick: Figures
    finds: Int32[Array, "..."] | None


class SearchBound(Record):
    """The observer's part of the bound."""

    looks_per_tick: Figures
    imagers: tuple[_Imager, ...]
    scans: tuple[_Scan, ...]


def observer_bounds(
    by_group: SearchBound, group: Array, looks: Figures, scan_ticks: list[Array] | None
) -> tuple[SearchBound, Int32[Array, "..."]]:
    """Some observers' part, and how far they could find anything at all."""
    imagers, scans = row((by_group.imagers, by_group.scans), group)
    if scan_ticks is not None:
        scans = tuple(
            each.replace(reach=jnp.where(ticks > 0, each.reach, -1), per_tick=each.per_tick * ticks)
            for each, ticks in zip(scans, scan_ticks, strict=True)
        )
    reaches = [jnp.full_like(looks, -1), *(each.reach for each in imagers)]
    reaches += [each.reach for each in scans]
    return SearchBound(looks * _MARGIN, imagers, scans), arms.longest(reaches).astype(jnp.int32)


def group_bounds(view: Viewpoint, seeing: Seeing) -> SearchBound:
    """What the members of each group share."""
    world, groups = view.world, view.force.groups
    imagers = tuple(_imager(world, seeing, imager) for imager in groups.imagers)
    return settled(SearchBound(jnp.ones_like(groups.training), imagers, _scans(world, groups)))


def _imager(world: World, seeing: Seeing, imager: Int32[Array, " group"]) -> _Imager:
    optics, detection = seeing.carried(imager), world.model.detection
    threshold_db = optics.threshold_db - _MARGIN_DB
    loss_db_per_step = DB_PER_NEPER * optics.extinction_per_m / world.steps_per_m / _MARGIN
    plainest_db = jnp.where(
        optics.thermal, seeing.contrasts.thermal_db.max(), seeing.contrasts.visual_db.max()
    )
    fades_at = (plainest_db + detection.flash_db - threshold_db) / loss_db_per_step
    even_chance_steps = 1000 * world.steps_per_m * optics.cycles_per_mrad
    even_chance_steps /= detection.cycles_to_acquire * detection.full_resolution_db
    return _Imager(
        thermal=optics.thermal.astype(jnp.int32),
        reach=jnp.minimum(optics.reach + 0.5, fades_at.clip(0) + 1),
        acuity=even_chance_steps * ACQUISITION_BOUND**0.5 * _MARGIN,
        threshold_db=threshold_db,
        loss_db_per_step=loss_db_per_step,
    )


def _scans(world: World, groups: Groups) -> tuple[_Scan, ...]:
    """Any sensor but an imager finds a target at most once a scan, on average."""
    equipment, tick_s = world.equipment, world.tick_ms.astype(jnp.float32) / 1000
    return tuple(
        _Scan(
            sensor_reach(world, getattr(equipment, table), sensor) + 0.5,
            _MARGIN * tick_s / row(getattr(equipment, table).scan_interval_s, sensor.clip(0)),
            coverage_of(world, table, sensor).finds if world.has(System.COVERAGE) else None,
        )
        for table in SENSOR_TABLES[1:]
        for sensor in getattr(groups, table)
    )


def under_bound(
    full_resolution_db: Figures,
    observer: SearchBound,
    target: Appearance,
    signs: Array | None,
    distance2: Array,
    words: tuple[Array, Array],
) -> Bool[Array, "..."]:
    """Whether this tick's draw and the pair's lasting one leave any chance of a detection."""
    # Dropping the low bits rounds the draws down, and lets them convert as signed integers.
    draw, lasting_draw = ((word >> 8).astype(jnp.int32).astype(jnp.float32) for word in words)
    squared = distance2.astype(jnp.float32)
    scanned, share, resolves = _chances(full_resolution_db, observer, target, signs, squared)
    draw -= scanned
    looks = observer.looks_per_tick * target.conspicuity
    by_eye = (lasting_draw * squared <= share) & (draw * squared <= looks * share) & resolves
    return by_eye | (draw < 0) if observer.scans else by_eye


def highest_words(
    full_resolution_db: Figures,
    observer: SearchBound,
    target: Appearance,
    signs: Array | None,
    distance2: Array,
) -> tuple[Array, Array, Array]:
    """`under_bound` solved for the draws, less their 8 low bits.

    A pair passes only if its draw is below the first of these, or below the second while its
    lasting draw is below the third.
    """
    squared = _greatest(distance2.astype(jnp.float32), jnp.float32(1e-6))
    scanned, share, resolves = _chances(full_resolution_db, observer, target, signs, squared)
    share = jnp.where(resolves, _MARGIN * share / squared + 1, 0.0)
    looks = observer.looks_per_tick * target.conspicuity
    limits = (jnp.ceil(scanned + 0 * share), jnp.ceil(scanned + looks * share) + resolves, share)
    scan, look, lasting = (_least(each, 2 * _DRAW_RANGE).astype(jnp.int32) for each in limits)
    return scan, look, lasting


def _chances(
    full_resolution_db: Figures,
    observer: SearchBound,
    target: Appearance,
    signs: Array | None,
    squared: Figures,
) -> tuple[Figures | float, Figures, Bool[Array, "..."]]:
    """In units of the draws: at most the first by scanners, and the second over `squared` as the
    share of observers who can make the target out. The third is whether any could.
    """
    steps, scanned = jnp.sqrt(squared), []
    for scan in observer.scans:
        looks_for_it = scan.finds is None or signs is None or scan.finds & signs != 0
        in_reach = (steps <= scan.reach) & looks_for_it
        scanned.append(jnp.where(in_reach, scan.per_tick * _DRAW_RANGE, 0.0))

    def detail(imager: _Imager) -> Figures:
        contrast_db = jnp.where(imager.thermal > 0, target.thermal_db, target.visual_db)
        snr_db = contrast_db - imager.threshold_db - imager.loss_db_per_step * steps
        resolved = imager.acuity * _least(snr_db, full_resolution_db)
        return jnp.where(steps <= imager.reach, resolved, 0.0)

    best = functools.reduce(_greatest, map(detail, observer.imagers), jnp.zeros_like(steps))
    return sum(scanned), _least((best * target.size_m) ** 2, squared) * _DRAW_RANGE, best > 0


# jnp.minimum and jnp.maximum cost several instructions more, to pass on NaNs that never occur here.
def _least(a: Figures, b: Figures | float) -> Figures:
    return jnp.where(a < b, a, b)


def _greatest(a: Figures, b: Figures) -> Figures:
    return jnp.where(a > b, a, b)
