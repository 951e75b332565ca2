"""Which tier each unit warrants, by how near it is to the enemy.

A pair bears on both its ends: an unarmed truck within reach of a hidden gun is active, and so is
the gun. This reads true positions, as it may, since it sets how finely units are simulated and
never what they decide.
"""

import jax.numpy as jnp
from jax import Array, lax
from jaxtyping import Bool, Float32, Int32

from swjax.engine import arms, missions, signals
from swjax.engine.battle import World
from swjax.engine.detail_tables import Tier
from swjax.engine.equipment import SENSOR_TABLES, UNSUITABLE, Flight, Sign, TargetClass, is_aircraft
from swjax.engine.optics import Seeing, sight_range_m
from swjax.engine.sensors import sensor_reach
from swjax.engine.systems import System
from swjax.engine.viewpoint import Members, Viewpoint
from swjax.kernels import grid, pairwise
from swjax.kernels.fusion import settled
from swjax.kernels.precision import log_steps, scaled
from swjax.kernels.tables import Record, row, take
from swjax.kernels.worklist import unless_idle

BySlot = Int32[Array, " slot"]
Flags = Bool[Array, " slot"]

TIER_SHIFT = 12  # a key is a tier above the log of a squared distance
FAR_OFF = (Tier.DISTANT + 1 << TIER_SHIFT) - 1

_IN_THE_AIR = 1 << TargetClass.AIRCRAFT | 1 << TargetClass.HELICOPTER
_ON_THE_SURFACE = (1 << len(TargetClass)) - 1 ^ _IN_THE_AIR
_SIGNALS = 1 << Sign.EMITTER | 1 << Sign.ARTILLERY


class _Rings(Record):
    """Squared reaches against one kind of enemy, or -1. They allow for closing between surveys."""

    active: BySlot
    nearby: BySlot


class _Surveyor(Record):
    surface: _Rings
    air: _Rings
    listening: BySlot  # for emitters and for guns, which may fire at any time


def survey(view: Viewpoint, seeing: Seeing) -> tuple[BySlot, BySlot]:
    """The least key for each own unit, and for each enemy. Between surveys all are FAR_OFF."""
    view, seeing = lax.stop_gradient((view, seeing))  # no draw here is scored
    nothing = jnp.full_like(view.side.units.men, FAR_OFF)
    return unless_idle(is_due(view), lambda: _least_keys(view, seeing), (nothing, nothing))


def is_due(view: Viewpoint) -> Bool[Array, ""]:
    """As often as nearby units are brought up to date."""
    switches = view.world.switches
    wanted = view.clock.running & (switches.lod | switches.aggregation)
    return wanted & (view.clock.tick % switches.nearby_ticks == 0)


def _least_keys(view: Viewpoint, seeing: Seeing) -> tuple[BySlot, BySlot]:
    own, enemy, due = view.own(), view.enemy(), is_due(view)
    flies = is_aircraft(enemy.type.target_class)
    surveyor = _Surveyor(
        surface=_rings(view, seeing, own, enemy, ~flies, _ON_THE_SURFACE),
        air=_rings(view, seeing, own, enemy, flies, _IN_THE_AIR),
        listening=_scanner_reach(view, _SIGNALS) if seeing.signs is not None else 0 * own.slot - 1,
    )
    reach = arms.longest([*vars(surveyor.surface).values(), *vars(surveyor.air).values()])
    reach = jnp.maximum(reach, surveyor.listening)
    signs = 1 << enemy.type.target_class if seeing.signs is None else seeing.signs
    signs |= jnp.where(enemy.role(view.enemy_force).artillery, 1 << Sign.ARTILLERY, 0)
    pairs = view.pair_with_enemy(
        view.seekers(_counts(own) & due, reach, _squared(surveyor)),
        grid.crowd_of(enemy.state.x, enemy.state.y, _counts(enemy), signs),
    )
    if pairs.is_packed:
        others = pairs.others.crowd()
        shown = jnp.where(others.reach == grid.ABSENT, 0, others.columns)
        summaries = jnp.bitwise_or.reduce(shown, axis=1)
        pairs = pairwise.narrowed(pairs, _could_bear, (), summaries, view.world.switches.culling)
    keys = pairwise.least_at_both_ends(pairs, _key, ())
    return jnp.minimum(keys[0], FAR_OFF), jnp.minimum(keys[1], FAR_OFF)


def _counts(units: Members) -> Flags:
    """Reinforcements count before they arrive, so that their arrival takes no tier by surprise."""
    state = units.state
    return state.present if state.awaited is None else state.present | state.awaited


def _squared(surveyor: _Surveyor) -> _Surveyor:
    def square(reach: BySlot) -> BySlot:
        return reach * abs(reach)

    surface, air = (
        _Rings(square(e.active), square(e.nearby)) for e in (surveyor.surface, surveyor.air)
    )
    return _Surveyor(surface, air, square(surveyor.listening))


def _rings(
    view: Viewpoint, seeing: Seeing, own: Members, enemy: Members, among: Flags, classes: int
) -> _Rings:
    """Against the fastest, the largest and the plainest of some enemies that can move."""
    world, switches, among = view.world, view.world.switches, among & enemy.roster.real
    mobile = among & (enemy.type.speed_m_s > 0)
    typical = jnp.where(mobile.any(), mobile, among)

    def most(figure: Array, least: float = 0.0) -> Float32[Array, ""]:
        return jnp.where(typical, figure, least).max()

    period_s = (switches.nearby_ticks * world.tick_ms) * jnp.float32(0.001)
    closing = world.reach(own.type.speed_m_s * period_s)
    closing += world.reach(most(enemy.type.speed_m_s) * period_s)
    contrasts = row(seeing.contrasts, enemy.type.signature)
    sight_m = sight_range_m(
        world.model.detection,
        seeing.optics,
        *(most(each) for each in (enemy.signature.length_m, enemy.signature.height_m)),
        *(most(each, -1e3) for each in (contrasts.visual_db, contrasts.thermal_db)),
    )
    sights = seeing.replace(
        optics=seeing.optics.replace(reach=jnp.minimum(seeing.optics.reach, world.reach(sight_m)))
    )
    reaches = [sights.carried(at).reach for at in view.force.groups.imagers]
    by_group = arms.longest([jnp.full_like(view.force.groups.unit_type, -1), *reaches])
    sensing = jnp.maximum(take(settled(by_group), own.roster.group), _scanner_reach(view, classes))
    firing = _weapon_reach(world, own, classes)
    firing = jnp.where(firing < 0, -1, scaled(firing * switches.active_range_percent, 0.01))

    def ring(reach: BySlot) -> BySlot:
        applies = (reach >= 0) & among.any()
        return jnp.where(applies, jnp.minimum(reach + closing, grid.UNLIMITED_REACH), -1)

    return _Rings(ring(firing), ring(sensing))


def _scanner_reach(view: Viewpoint, signs: int) -> BySlot:
    """Of the sensors other than imagers that look for any of some classes or signs."""
    world, groups = view.world, view.force.groups
    longest = jnp.full_like(groups.unit_type, -1)
    for table in SENSOR_TABLES[1:]:
        for at in getattr(groups, table):
            reach = sensor_reach(world, getattr(world.equipment, table), at)
            looks = signals.coverage_of(world, table, at).finds & signs != 0
            longest = jnp.maximum(longest, jnp.where(looks, reach, -1))
    return take(settled(longest), view.force.roster.group)


def _weapon_reach(world: World, own: Members, classes: int) -> BySlot:
    """Guns that lob shells at what others have found do not count; they are active as they fire."""
    kinds = [kind for kind in range(world.classes) if classes >> kind & 1]
    direct = arms.feared_reach_by_class(world, own)
    reaches = [jnp.full_like(own.slot, -1), *(direct[kind] for kind in kinds)]
    for load in own.group.loads if world.has(System.ROUNDS) and kinds else ():
        preferences = missions.preferences(world, load)
        suits = arms.longest([preferences[kind] != UNSUITABLE for kind in kinds]) & (load.full > 0)
        lobbed = take(world.equipment.projectiles.flight, load.ammunition) == Flight.BALLISTIC
        suits &= ~lobbed | is_aircraft(own.type.target_class)
        reaches.append(jnp.where(suits, missions.launch_reach(world, own, load)[1], -1))
    return arms.longest(reaches)


def _could_bear(_: tuple[()], own: _Surveyor, signs: Array, distance2: Array) -> Flags:
    widest = [jnp.maximum(each.active, each.nearby) for each in (own.surface, own.air)]
    reaches = zip((_ON_THE_SURFACE, _IN_THE_AIR, _SIGNALS), (*widest, own.listening), strict=True)
    return arms.longest([(signs & kinds != 0) & (distance2 <= reach) for kinds, reach in reaches])


def _key(_: tuple[()], own: _Surveyor, signs: Array, distance2: Array) -> Array:
    flies = signs & _IN_THE_AIR != 0
    active = distance2 <= jnp.where(flies, own.air.active, own.surface.active)
    nearby = distance2 <= jnp.where(flies, own.air.nearby, own.surface.nearby)
    nearby |= (signs & _SIGNALS != 0) & (distance2 <= own.listening)
    key = jnp.where(active, 0, Tier.NEARBY << TIER_SHIFT) | log_steps(distance2 | 1)
    return jnp.where(active | nearby, key, FAR_OFF)
