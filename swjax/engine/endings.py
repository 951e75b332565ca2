"""Stage: keep the records, and see whether the battle is over."""

import jax.numpy as jnp
from jax import Array
from jaxtyping import Bool, Int32

from swjax.engine import arms
from swjax.engine.battle import LONG_AGO_MS, NEVER_MS, NONE, Battle, milliseconds
from swjax.engine.equipment import is_aircraft
from swjax.engine.state import STRENGTH_SAMPLES, Ending, Fate, Morale, State, Tally, Units
from swjax.engine.systems import System
from swjax.engine.viewpoint import Members, Viewpoint, clock_of, for_both_sides
from swjax.kernels.precision import scaled
from swjax.kernels.tables import Record

Whole = Int32[Array, ""]


class _Standing(Record):
    destroyed: Bool[Array, ""]
    collapsed: Bool[Array, ""]
    exhausted: Bool[Array, ""]
    occupies: Bool[Array, " objective"]
    tally: Tally


def judge(battle: Battle, state: State) -> State:
    """Close the tick. If both sides give way in the same one, the battle is a draw."""
    world, clock = battle.world, clock_of(battle.world, state)
    standing = for_both_sides(_standing, battle, state)
    alone = standing.occupies & ~standing.occupies[::-1]
    held_by = jnp.where(alone.any(0), alone[1].astype(jnp.int32), state.held_by)
    unsettled = ((held_by != state.held_by) | standing.occupies.all(0)).any()
    held_since_ms = jnp.where(unsettled, clock.end_ms, state.held_since_ms)

    value, sides = world.objectives.value[None], jnp.arange(2)[:, None]
    points = jnp.where(held_by[None] == sides, value, 0).sum(1)
    points_at_start = jnp.where(world.objectives.held_by[None] == sides, value, 0).sum(1)
    took_all = (points == value.sum()) & (points > points_at_start) & ~unsettled
    took_all &= clock.end_ms - held_since_ms >= milliseconds(world.end.hold_s)

    beaten = standing.destroyed | standing.collapsed | standing.exhausted
    endings = [
        (standing.destroyed.any(), Ending.DESTROYED, ~beaten),
        (standing.collapsed.any(), Ending.MORALE, ~beaten),
        (standing.exhausted.any(), Ending.SUPPLY, ~beaten),
        (took_all.any(), Ending.OBJECTIVES, took_all),
        (clock.end_ms >= world.end.time_limit_ms, Ending.TIME, points > points[::-1]),
    ]
    ending, wins = jnp.int32(Ending.RUNNING), jnp.zeros(2, bool)
    for applies, code, winners in reversed(endings):
        ending, wins = jnp.where(applies, int(code), ending), jnp.where(applies, winners, wins)
    return state.replace(
        tick=state.tick + 1,
        sides=state.sides.replace(tally=standing.tally),
        held_by=held_by,
        held_since_ms=held_since_ms,
        ending=ending,
        winner=jnp.where(wins.any(), wins[1].astype(jnp.int32), NONE),
    )


def _standing(view: Viewpoint) -> _Standing:
    """A side is judged by the men of its armed units, or by all its men if it has none."""
    world, own, units = view.world, view.own(), view.side.units
    armed = own.roster.real & (arms.longest(arms.feared_reach_by_class(world, own)) >= 0)
    if world.has(System.RANKS):
        armed = own.roster.real
    if world.has(System.ROUNDS):
        armed |= own.roster.real & own.role(view.force).launches
    counted = jnp.where(armed.any(), armed, own.roster.real)
    start_men = jnp.where(counted, own.type.men, 0).sum()
    left = jnp.where(counted & ~units.disarmed, units.men, 0)
    given_up = jnp.where(units.morale >= Morale.ROUTED, left, 0).sum()

    holds_ground = counted & units.present & ~units.disarmed & (units.morale < Morale.BROKEN)
    if world.has(System.AIR):
        holds_ground &= ~is_aircraft(own.type.target_class)
    exhausted = jnp.bool(False)
    if world.has(System.SUPPLY):
        empty = jnp.where(_is_exhausted(own), left, 0).sum()
        exhausted = reaches(empty, left.sum(), world.end.exhausted_share)
        exhausted &= (world.end.exhausted_share > 0) & ~_has_rounds_in_flight(view)
    return _Standing(
        destroyed=reaches(start_men - left.sum(), start_men, world.end.destroyed_share),
        collapsed=reaches(given_up, left.sum(), world.end.collapse_share),
        exhausted=exhausted,
        occupies=(holds_ground[None] & on_objectives(view)).any(1),
        tally=_tally(view),
    )


def reaches(part: Array, whole: Array, share: Array) -> Bool[Array, "..."]:
    """part >= share x whole, to a 64th of a man so that rounding decides nothing."""
    return (part > 0) & (part * 64 >= scaled(whole * 64, share))


def on_objectives(view: Viewpoint) -> Bool[Array, "objective slot"]:
    """Which units stand within each."""
    objectives, units = view.world.objectives, view.side.units
    distance2 = (units.x[None] - objectives.x[:, None]) ** 2
    distance2 += (units.y[None] - objectives.y[:, None]) ** 2
    inside = distance2 <= view.world.reach(objectives.radius_m)[:, None] ** 2
    return inside & (objectives.value > 0)[:, None]


def _is_exhausted(units: Members) -> Bool[Array, " slot"]:
    """Out of fuel, or of all its rounds. An aircraft goes home for more."""
    carries, left = sum(load.full for load in units.group.loads), sum(units.state.rounds)
    is_empty = ((carries > 0) & (left == 0)) | (units.state.fuel_cm == 0)
    return is_empty & ~is_aircraft(units.type.target_class)


def _has_rounds_in_flight(view: Viewpoint) -> Bool[Array, ""]:
    rounds = view.side.traces.rounds
    return jnp.bool(False) if rounds is None else rounds.flying.any()


def sample_times_ms(last_ms: Whole) -> Int32[Array, " sample"]:
    """When strength is recorded."""
    whole, rest = jnp.divmod(last_ms, STRENGTH_SAMPLES - 1)
    sample = jnp.arange(STRENGTH_SAMPLES, dtype=jnp.int32)
    return sample * whole + sample * rest // (STRENGTH_SAMPLES - 1)


def strength(units: Units) -> tuple[Whole, Whole]:
    """The units that are not lost, and their men."""
    not_lost = units.fate == Fate.NOT_LOST
    return not_lost.sum(), jnp.where(not_lost, units.men, 0).sum()


def samples_to_come(view: Viewpoint) -> Bool[Array, " sample"]:
    """Those that take the values at the end of this tick, until a later tick gives them others."""
    end = view.world.end
    return sample_times_ms(end.record_until_ms) >= jnp.minimum(view.clock.end_ms, end.time_limit_ms)


def _tally(view: Viewpoint) -> Tally:
    tally, units, clock = view.side.tally, view.side.units, view.clock
    to_come = samples_to_come(view)
    units_left, men_left = strength(units)
    fired_ms = jnp.where(units.fired_ms == LONG_AGO_MS, NEVER_MS, units.fired_ms).min()
    routed = (units.morale == Morale.ROUTED).any()
    return tally.replace(
        first_shot_ms=jnp.minimum(tally.first_shot_ms, fired_ms),
        first_rout_ms=jnp.minimum(tally.first_rout_ms, jnp.where(routed, clock.end_ms, NEVER_MS)),
        units=jnp.where(to_come, units_left, tally.units),
        men=jnp.where(to_come, men_left, tally.men),
    )
