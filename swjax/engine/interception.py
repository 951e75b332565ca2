"""Defence against missiles. A force shares it, and sends one round at a time at each missile."""

import jax.numpy as jnp
from jax import Array
from jaxtyping import Bool, Int32, UInt32

from swjax.engine import missions, sensors, signals
from swjax.engine.battle import NONE, RANK_BITS, milliseconds
from swjax.engine.equipment import UNSUITABLE, Sign
from swjax.engine.optics import Seeing
from swjax.engine.projectiles import on_the_map
from swjax.engine.state import Purpose, kept, to_steps
from swjax.engine.system_state import Rounds
from swjax.engine.viewpoint import Members, Viewpoint, slot_of_key
from swjax.kernels import grid, pairwise, sight
from swjax.kernels.draws import pair_word, rounded_by
from swjax.kernels.precision import formula, log_steps, scaled, widen
from swjax.kernels.tables import Record, row, take
from swjax.kernels.worklist import Item, Update, unless_idle, visit_where

BySlot = Int32[Array, " slot"]


class _Defender(Record):
    word: UInt32[Array, " slot"]
    rank: BySlot
    reach: BySlot


def assign_threats(
    view: Viewpoint, seeing: Seeing, own: Members, able: Bool[Array, " slot"], free: list[BySlot]
) -> BySlot:
    """The enemy lane that each unit engages in this tick, or NONE.

    Each missile that no round is making for falls to one of the loaded defenders in reach, at
    random, and each defender takes the nearest that falls to it, if its radar holds that.
    `free` is each load's channels.
    """
    world, rounds = view.world, kept(view.side.traces.rounds)
    theirs, units = kept(view.enemy_traces.rounds), view.side.units
    lanes = theirs.state.size
    marked = jnp.where(rounds.flying & rounds.intercepts, rounds.target, lanes)
    engaged = jnp.zeros(lanes, bool).at[marked].set(True, mode="drop")
    shows = take(world.equipment.projectiles.radar_cross_section_m2, theirs.ammunition) > 0
    threats = theirs.flying & shows & ~engaged & ~theirs.intercepts
    none = jnp.full_like(units.men, NONE)

    def assign() -> BySlot:
        reach, aim_s = none, jnp.full(none.size, jnp.inf, jnp.float32)
        for load, left, loaded_ms, channels in zip(
            own.group.loads, units.rounds, units.loaded_ms, free, strict=True
        ):
            suits = missions.preferences(world, load)[Sign.MISSILE] != UNSUITABLE
            ready = suits & (left > 0) & (loaded_ms < view.clock.end_ms) & (channels > 0)
            reach = jnp.maximum(
                reach, jnp.where(ready, missions.launch_reach(world, own, load)[1], -1)
            )
            its_aim_s = take(world.equipment.weapons.aim_s, load.weapon)
            aim_s = jnp.where(ready, jnp.minimum(aim_s, its_aim_s), aim_s)
        reach = jnp.where(able, jnp.minimum(reach, _watched_within(view, own)), -1)
        x, y = to_steps(theirs.fine_x), to_steps(theirs.fine_y)
        word = view.clock.dice(own.roster).word(Purpose.DEFENDER)
        pairs = grid.pair_up(
            grid.Crowd(x, y, jnp.where(threats, reach.max(), grid.ABSENT), theirs.word),
            grid.unsorted(lanes),
            grid.crowd_of(units.x, units.y, reach >= 0, _Defender(word, own.roster.rank, reach)),
            view.side.bins,
            world.switches.culling,
        )
        (key,) = pairwise.reduce_pairs(pairs, _defender_key, (), "min")
        found = threats & (key != grid.NO_KEY)
        slot = slot_of_key(own.roster, key).clip(0)
        distance2 = (x - take(units.x, slot)) ** 2 + (y - take(units.y, slot)) ** 2
        urgency = log_steps(distance2 | 1) << 19 | (theirs.word >> 13).astype(jnp.int32)
        nearest = (
            (none + 1 + grid.NO_KEY).at[jnp.where(found, slot, none.size)].min(urgency, mode="drop")
        )
        taken = found & (urgency == take(nearest, slot))
        lane = none.at[jnp.where(taken, slot, none.size)].max(jnp.arange(lanes), mode="drop")
        return visit_where(lane != NONE, _if_held, (view, seeing, lane, aim_s), lane, block=72)

    return unless_idle(threats.any() & able.any(), assign, none)


def _watched_within(view: Viewpoint, own: Members) -> BySlot:
    """The reach of the radars that units have on, and that look for missiles; or -1."""
    world, reach = view.world, jnp.full_like(own.state.men, -1)
    for radar in own.group.radars:
        looks = signals.coverage_of(world, "radars", radar).finds & 1 << Sign.MISSILE != 0
        its_reach = sensors.sensor_reach(world, world.equipment.radars, radar)
        reach = jnp.maximum(reach, jnp.where(looks, its_reach, -1))
    return jnp.where(signals.may_emit(world, view.force, own), reach, -1)


def _if_held(inputs: tuple[Viewpoint, Seeing, BySlot, Array], item: Item) -> Update:
    """The defender must have had the missile on radar as long ago as it takes to aim."""
    view, seeing, lanes, aims_s = inputs
    lane, aim_s = take(lanes, item.index).clip(0), take(aims_s, item.index)
    missile = as_target(view, lane, view.enemy(jnp.int32(0)), aim_s)
    flown_ms = view.clock.now_ms - take(kept(view.enemy_traces.rounds).launched_ms, lane)
    looks = item.wanted & (flown_ms >= milliseconds(aim_s))
    is_held = sensors.in_sights(view, seeing, view.own(item.index), missile, looks) != sight.HIDDEN
    return Update(item.index, jnp.where(is_held, lane, NONE))


def _defender_key(_: tuple[()], word: Array, defender: _Defender, distance2: Array) -> list[Array]:
    luck = (pair_word(word, defender.word) >> RANK_BITS + 2).astype(jnp.int32)
    key = luck << RANK_BITS | defender.rank
    return [jnp.where(distance2 <= defender.reach**2, key, grid.NO_KEY)]


@formula
def _backed(
    missile: Rounds, speed_m_s: Array, ago_s: Array | float, fine_per_m: Array
) -> list[Array]:
    run_x, run_y = widen(missile.aim_x - missile.fine_x), widen(missile.aim_y - missile.fine_y)
    back = speed_m_s * jnp.minimum(ago_s, 1e4) * fine_per_m / (jnp.hypot(run_x, run_y) + 1e-9)
    places = ((missile.fine_x, run_x), (missile.fine_y, run_y))
    return [fine - rounded_by(missile.word, run * back) for fine, run in places]


def as_target(view: Viewpoint, lane: Array, stand_in: Members, ago_s: Array | float) -> Members:
    """An enemy missile as it stood a while ago, written over the columns of any enemy unit."""
    world, missile = view.world, row(kept(view.enemy_traces.rounds), lane)
    kind = row(world.equipment.projectiles, missile.ammunition)
    speed_m_s = take(world.equipment.ammunition.muzzle_m_s, missile.ammunition)
    fine_x, fine_y = on_the_map(world, *_backed(missile, speed_m_s, ago_s, world.fine_per_m))
    missile = missile.replace(fine_x=fine_x, fine_y=fine_y)
    altitude_cm, state = scaled(kind.altitude_m, 100.0), stand_in.state
    ground_cm = sight.height_cm(
        world.terrain.ground, to_steps(missile.fine_x), to_steps(missile.fine_y)
    )
    return stand_in.replace(
        state=state.replace(
            present=missile.flying,
            fine_x=missile.fine_x,
            fine_y=missile.fine_y,
            z_cm=ground_cm + altitude_cm,
            lasting_word=missile.word,
            sortie=state.sortie and state.sortie.replace(altitude_cm=altitude_cm),
        ),
        type=stand_in.type.replace(target_class=jnp.int32(Sign.MISSILE)),
        signature=stand_in.signature.replace(
            top_m=jnp.float32(0), radar_cross_section_m2=kind.radar_cross_section_m2
        ),
    )
