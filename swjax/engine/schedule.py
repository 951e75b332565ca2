"""When each sensor scans.

A scan has the exposure of all the ticks since the last, which keeps the rate of detection. Each
unit has an offset that lasts the battle, so every tick gets a like share of the scans.
"""

import jax
import jax.numpy as jnp
from jax import Array
from jaxtyping import Bool, Int32

from swjax.engine.battle import NONE, World, milliseconds
from swjax.engine.detail_tables import BySensor, Tier
from swjax.engine.equipment import SENSOR_TABLES
from swjax.engine.state import Units, kept
from swjax.engine.viewpoint import Viewpoint
from swjax.kernels.fusion import settled
from swjax.kernels.tables import row, take

BySlot = Int32[Array, " slot"]


def scans_due(view: Viewpoint) -> tuple[BySensor, BySensor]:
    """The ticks for which each sensor's scan stands, or 0; and when each has then last scanned."""
    units, tick = view.side.units, view.clock.tick

    def exposure(period: BySlot, last_tick: BySlot) -> BySlot:
        # Waiting for its turn in a new period could leave a gap longer than either.
        is_overdue = (last_tick != NONE) & (tick - last_tick >= period)
        is_due = (period > 0) & (is_overdue | (due(units, tick, jnp.maximum(period, 1)) > 0))
        return jnp.where(is_due, jnp.where(last_tick == NONE, period, tick - last_tick), 0)

    before = kept(units.scanned_tick)
    exposures = settled(jax.tree.map(exposure, _periods(view), before))
    return exposures, jax.tree.map(lambda n, last: jnp.where(n > 0, tick, last), exposures, before)


def _periods(view: Viewpoint) -> BySensor:
    """By the sensor's interval or by the unit's tier, whichever is the longer; 0 if it has none.

    However that comes out, a sensor scans within the life of a contact, which so persists, and a
    weapon locator within the time that a shot gives a gun away.
    """
    world, units, groups = view.world, view.side.units, view.force.groups
    stagger, of_tier, stale_s = (
        _stagger(view),
        tier_ticks(world, units),
        world.model.contacts.stale_s,
    )
    if units.aggregate is not None:  # its turns as its party's leader are rare enough
        of_tier = jnp.where(units.aggregate.leader == NONE, of_tier, 1)

    def period(scan_ticks: Array, within_s: float) -> BySlot:
        most = jnp.maximum(milliseconds(within_s) // world.tick_ms, 1)
        return jnp.minimum(jnp.maximum(scan_ticks, of_tier) * stagger, most)

    def of_scanner(table: str, sensor: Array) -> BySlot:
        interval_s = row(getattr(world.equipment, table).scan_interval_s, jnp.maximum(sensor, 0))
        ticks = jnp.where(sensor == NONE, 0, _scan_ticks(world, milliseconds(interval_s)))
        ticks = take(settled(ticks), view.force.roster.group)
        within_s = world.model.detection.flash_s if table == "locators" else stale_s
        return jnp.where(ticks > 0, period(ticks, within_s), 0)

    scanners = {t: [of_scanner(t, at) for at in getattr(groups, t)] for t in SENSOR_TABLES[1:]}
    return BySensor(period(sight_ticks(world), stale_s), scanners)


def sight_ticks(world: World) -> Int32[Array, ""]:
    """Between the scans of an active unit's imagers."""
    return _scan_ticks(world, world.switches.sight_interval_ms)


def tier_ticks(world: World, units: Units) -> BySlot:
    """How often each unit is brought up to date."""
    switches, every = world.switches, jnp.ones_like(units.men)
    if units.detail is None:
        return every
    tier = jnp.where(switches.lod, units.detail.tier, int(Tier.ACTIVE))
    lower = jnp.where(tier == Tier.NEARBY, switches.nearby_ticks, switches.distant_ticks)
    return jnp.where(tier == Tier.ACTIVE, every, lower)


def is_active(world: World, units: Units) -> Bool[Array, " slot"] | bool:
    """Whether units are simulated in full."""
    return units.detail is None or (units.detail.tier == Tier.ACTIVE) | ~world.switches.lod


def due(units: Units, count: Int32[Array, ""], period: BySlot) -> BySlot:
    """Each unit's period at one count in every such period, and otherwise 0."""
    turn = (units.lasting_word >> 8) + count.astype(jnp.uint32)
    return jnp.where(turn % period.astype(jnp.uint32) == 0, period, 0)


def _scan_ticks(world: World, interval_ms: Array) -> Int32[Array, "..."]:
    ticks = jnp.clip(interval_ms // world.tick_ms, 1, 1000)
    return jnp.where(world.switches.scan_scheduling, ticks, 1)


def _stagger(view: Viewpoint) -> Int32[Array, ""]:
    """The factor of the last step of the timetable that has begun."""
    switches = view.world.switches
    begun = ((switches.stagger > 0) & (switches.stagger_from_tick <= view.clock.tick)).sum()
    return jnp.where(begun > 0, take(switches.stagger, jnp.maximum(begun - 1, 0)), 1)
