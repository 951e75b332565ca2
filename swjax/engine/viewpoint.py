"""A battle as one side meets it. Stages are written for one viewpoint, and run for both."""

import dataclasses
import zlib
from collections.abc import Callable, Sequence
from typing import Any

import jax
import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike
from jaxtyping import Bool, Int32, UInt32

from swjax.engine.battle import NONE, RANK_BITS, Battle, Force, Groups, Roster, World
from swjax.engine.equipment import Platforms, Signatures, UnitTypes
from swjax.engine.rules import GroupName
from swjax.engine.state import Purpose, Side, State, Units
from swjax.engine.system_state import Traces
from swjax.engine.system_tables import Roles, Tasks
from swjax.kernels.draws import Dice, UnitId
from swjax.kernels.fusion import settled
from swjax.kernels.grid import ABSENT, NO_KEY, Bins, Crowd, Few, Pairs, pair_up
from swjax.kernels.tables import Record, row, take


class Clock(Record):
    """Where a run stands. The tick covers now_ms up to, but not including, end_ms."""

    seed: UInt32[Array, ""]
    tick: Int32[Array, ""]
    now_ms: Int32[Array, ""]
    end_ms: Int32[Array, ""]
    running: Bool[Array, ""]

    def periods_ending(self, period_ms: Int32[Array, ""]) -> Int32[Array, ""]:
        """How many periods of a schedule end in this tick. None do once the run is over."""
        return jnp.where(self.running, self.end_ms // period_ms - self.now_ms // period_ms, 0)

    def dice(self, roster: Roster) -> Dice:
        """This tick's draws for some units."""
        return Dice(self.seed, self.tick, roster.id)


class Members(Record):
    """Some units, or one, each with its rows of the other tables."""

    slot: Int32[Array, "..."]
    state: Units
    roster: Roster
    group: Groups
    type: UnitTypes
    signature: Signatures

    def platform(self, world: World) -> Platforms:
        """The further columns of their types."""
        return row(world.equipment.platforms, self.group.unit_type)

    def role(self, force: Force) -> Roles:
        return row(force.support.roles, self.roster.group)

    def task(self, force: Force) -> Tasks:
        """What their present legs ask of them."""
        return row(force.support.tasks, self.roster.group, self.state.leg)


def rows_of(world: World, force: Force, *slots: Array) -> tuple[Roster, Groups, UnitTypes]:
    """A body that stands for several soldiers has the men and the rounds of them all."""
    roster = row(force.roster, *slots)
    group = row(force.groups, roster.group)
    unit_type = row(world.equipment.units, group.unit_type)
    if force.support.files is None:
        return roster, group, unit_type
    times = take(force.support.files.soldiers, *slots)
    loads = tuple(e.replace(rounds=e.rounds * times, full=e.full * times) for e in group.loads)
    return roster, group.replace(loads=loads), unit_type.replace(men=unit_type.men * times)


def members(world: World, force: Force, units: Units, *slots: Array) -> Members:
    """Join the tables for the given slots, or for all of them."""
    roster, group, unit_type = rows_of(world, force, *slots)
    signature = row(world.equipment.signatures, unit_type.signature)
    if not slots:  # the same for every seed, so worth keeping out of the kernels over seeds
        group, unit_type, signature = settled((group, unit_type, signature))
    slot = slots[0] if slots else jnp.arange(roster.group.size)
    return Members(slot, row(units, *slots), roster, group, unit_type, signature)


class Viewpoint(Record):
    """One side, and its enemy.

    The enemy's true state is for the physics of seeing and hitting. Decisions read `side.contacts`,
    and from `enemy_force` only what kind of unit a contact is.
    """

    world: World
    clock: Clock
    force: Force
    side: Side
    enemy_force: Force
    enemy_units: Units
    enemy_bins: Bins
    enemy_traces: Traces
    holds: Int32[Array, " objective"]  # 1 if this side does, -1 if the enemy does
    groups: tuple[GroupName, ...] = dataclasses.field(metadata={"static": True})

    def own(self, *slots: Array) -> Members:
        """Own units in the given slots, or all of them."""
        return members(self.world, self.force, self.side.units, *slots)

    def enemy(self, *slots: Array) -> Members:
        """Enemy units in the given slots, or all of them."""
        return members(self.world, self.enemy_force, self.enemy_units, *slots)

    def seekers(self, active: Bool[Array, " slot"], reach: Array, columns: Any) -> Crowd:
        """Own units as the searching end of pairs."""
        units = self.side.units
        return Crowd(units.x, units.y, jnp.where(active, reach, ABSENT), columns)

    def pair_with_enemy(self, seekers: Crowd | Few, others: Crowd | Few) -> Pairs:
        """Pair own units with a crowd that is indexed by enemy slot."""
        return pair_up(
            seekers, self.side.bins, others, self.enemy_bins, self.world.switches.culling
        )

    def most_in_group(self, amount: Int32[Array, " slot"]) -> Int32[Array, " slot"]:
        """For each unit, the greatest amount in its group, or 0 if that is greater."""
        group, rows = self.force.roster.group, self.force.groups.unit_type.size
        # Sending the zeros nowhere also makes the index differ by seed, which keeps vmap's layout.
        most = (
            jnp.zeros(rows, jnp.int32)
            .at[jnp.where(amount > 0, group, rows)]
            .max(amount, mode="drop", wrap_negative_indices=False)
        )
        return take(most, group)

    def with_units(self, **changes: Any) -> Side:
        """This side, with some columns of its units changed."""
        return self.side.replace(units=self.side.units.replace(**changes))

    def with_traces(self, **changes: Any) -> Side:
        """This side, with some of its traces changed."""
        return self.side.replace(traces=self.side.traces.replace(**changes))

    def with_memory(self, **changes: Any) -> Side:
        """This side, with some of the user's own columns changed."""
        return self.with_units(memory=self.side.units.memory | changes)

    def units_of(self, side: str, *groups: str) -> Bool[Array, " slot"]:
        """For a user's stage: the units here that belong to a side, or to some of its groups."""
        return named(self.groups, self.force.roster.id, side, groups)

    def rounded(self, stream: str, value: ArrayLike) -> Int32[Array, " slot"]:
        """For a user's stage: a whole number for each unit, drawn so that its mean is `value`.

        The draw is fixed by the seed, the tick, the unit and the name of the stream.
        """
        unit = self.force.roster.id
        apart = unit.replace(group_hash=unit.group_hash ^ jnp.uint32(zlib.crc32(stream.encode())))
        dice = Dice(self.clock.seed, self.clock.tick, apart)
        return dice.rounded(Purpose.CUSTOM, jnp.asarray(value, jnp.float32))

    def happens(self, stream: str, per_s: ArrayLike) -> Bool[Array, " slot"]:
        """For a user's stage: whether an event of a given rate befalls each unit in this tick."""
        expected = jnp.asarray(per_s, jnp.float32) * (self.world.tick_ms / 1000)
        return self.rounded(stream, -jnp.expm1(-expected)) > 0


def named(
    known: Sequence[GroupName], units: UnitId, side: str, groups: Sequence[str]
) -> Bool[Array, " slot"]:
    """Which units belong to a side or, if any are listed, to some of its groups."""
    hashes = {each.group: each.hash for each in known if each.side == side}
    if not hashes:
        raise ValueError(f"{side!r} is not one of {', '.join({e.side: 0 for e in known})}")
    if strangers := [name for name in groups if name not in hashes]:
        raise ValueError(f"{side} has no group {strangers[0]!r}, only {', '.join(hashes)}")
    return jnp.isin(units.group_hash, jnp.uint32([hashes[name] for name in groups or hashes]))


def slot_of_key(roster: Roster, key: Int32[Array, "..."]) -> Int32[Array, "..."]:
    """The slot that a key names in its low bits, or NONE for NO_KEY."""
    rank = jnp.where(key == NO_KEY, 0, key & ((1 << RANK_BITS) - 1))
    return jnp.where(key == NO_KEY, NONE, take(roster.slot_of_rank, rank))


def clock_of(world: World, state: State) -> Clock:
    """The clock for the tick that starts from `state`."""
    now_ms = state.tick * world.tick_ms
    return Clock(state.seed, state.tick, now_ms, now_ms + world.tick_ms, ~state.finished)


def swap_sides[Result](tree: Result) -> Result:
    """Give each side what belonged to the other."""
    swapped: Result = jax.tree.map(lambda leaf: leaf[::-1], tree)
    return swapped


def _by_side(battle: Battle, state: State) -> tuple[Any, ...]:
    """The parts of a `Viewpoint` that have a side axis."""
    sides, held_by = state.sides, state.held_by
    enemy = swap_sides((battle.forces, sides.units, sides.bins, sides.traces))
    first_holds = jnp.where(held_by == NONE, 0, 1 - 2 * held_by)
    return battle.forces, sides, *enemy, jnp.stack([first_holds, -first_holds])


def _viewpoint(battle: Battle, state: State, parts: tuple[Any, ...]) -> Viewpoint:
    world = battle.world
    if state.sky is not None:
        world = world.replace(weather=row(world.climate.spells, state.sky.spell))
    fields: Any = (world, clock_of(world, state), *parts, battle.rules.groups)
    return Viewpoint(*fields)


def viewpoint_of(battle: Battle, state: State, side: int) -> Viewpoint:
    """One side's, by its index."""
    return _viewpoint(battle, state, jax.tree.map(lambda leaf: leaf[side], _by_side(battle, state)))


def for_both_sides[Result](
    stage: Callable[..., Result], battle: Battle, state: State, *per_side: Any
) -> Result:
    """Run `stage(viewpoint, *per_side)` for both sides, from the same state."""

    def for_one(parts: tuple[Any, ...], *rest: Any) -> Result:
        return stage(_viewpoint(battle, state, parts), *rest)

    with jax.named_scope(stage.__name__):  # labels the stage's kernels in a profile
        return jax.vmap(for_one)(_by_side(battle, state), *per_side)
