"""Defence against missiles. A force shares it, and sends one round at a time at each missile."""

import jax.numpy as jnp
from jax import Array
from jaxtyping import Bool, Int32, UInt32

from swjax.engine import missions
from swjax.engine.battle import NONE, RANK_BITS
from swjax.engine.equipment import UNSUITABLE, Sign
from swjax.engine.state import Purpose, kept, to_steps
from swjax.engine.viewpoint import Members, Viewpoint
from swjax.kernels import grid, sight
from swjax.kernels.draws import pair_word
from swjax.kernels.precision import log_steps, scaled
from swjax.kernels.tables import Record, row, take
from swjax.kernels.worklist import unless_idle

BySlot = Int32[Array, " slot"]


class _Defender(Record):
    word: UInt32[Array, " slot"]
    rank: BySlot
    reach: BySlot


def assign_threats(
    view: Viewpoint, own: Members, able: Bool[Array, " slot"], free: list[BySlot]
) -> BySlot:
    """The enemy lane that each unit looks to engage in this tick, or NONE.

    Each missile that no round is making for falls to one of the loaded defenders in reach, at
    random, and each defender takes the nearest that falls to it. `free` is each load's channels.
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
        reach = none
        for load, left, loaded_ms, channels in zip(
            own.group.loads, units.rounds, units.loaded_ms, free, strict=True
        ):
            suits = missions.preferences(world, load)[Sign.MISSILE] != UNSUITABLE
            ready = suits & (left > 0) & (loaded_ms < view.clock.end_ms) & (channels > 0)
            reach = jnp.maximum(
                reach, jnp.where(ready, missions.launch_reach(world, own, load)[1], -1)
            )
        reach = jnp.where(able, reach, -1)
        x, y = to_steps(theirs.fine_x), to_steps(theirs.fine_y)
        word = view.clock.dice(own.roster).word(Purpose.DEFENDER)
        pairs = grid.pair_up(
            grid.Crowd(x, y, jnp.where(threats, reach.max(), grid.ABSENT), theirs.word),
            grid.unsorted(lanes),
            grid.crowd_of(units.x, units.y, reach >= 0, _Defender(word, own.roster.rank, reach)),
            view.side.bins,
            world.culling,
        )
        (key,) = grid.reduce_pairs(pairs, _defender_key, (), "min")
        found = threats & (key != grid.NO_KEY)
        slot = take(own.roster.slot_of_rank, jnp.where(found, key & (1 << RANK_BITS) - 1, 0))
        distance2 = (x - take(units.x, slot)) ** 2 + (y - take(units.y, slot)) ** 2
        urgency = log_steps(distance2 | 1) << 19 | (theirs.word >> 13).astype(jnp.int32)
        nearest = (
            (none + 1 + grid.NO_KEY).at[jnp.where(found, slot, none.size)].min(urgency, mode="drop")
        )
        taken = found & (urgency == take(nearest, slot))
        return none.at[jnp.where(taken, slot, none.size)].max(jnp.arange(lanes), mode="drop")

    return unless_idle(threats.any() & able.any(), assign, none)


def _defender_key(_: tuple[()], word: Array, defender: _Defender, distance2: Array) -> list[Array]:
    luck = (pair_word(word, defender.word) >> RANK_BITS + 2).astype(jnp.int32)
    key = luck << RANK_BITS | defender.rank
    return [jnp.where(distance2 <= defender.reach**2, key, grid.NO_KEY)]


def as_target(view: Viewpoint, lane: Array, stand_in: Members) -> Members:
    """An enemy missile as sensors meet it, written over the columns of any enemy unit."""
    world, missile = view.world, row(kept(view.enemy_traces.rounds), lane)
    kind = row(world.equipment.projectiles, missile.ammunition)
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
