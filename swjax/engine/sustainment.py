"""Stages: stores are issued, vehicles break down, and reinforcements arrive."""

from typing import Any

import jax.numpy as jnp
from jax import Array, lax
from jaxtyping import Float32, Int32

from swjax.engine.battle import NEVER_MS, NONE, RANK_BITS, World, milliseconds
from swjax.engine.equipment import Platforms, UnitTypes, is_aircraft
from swjax.engine.state import Morale, Purpose, Side, Units, kept
from swjax.engine.system_state import Stores
from swjax.engine.viewpoint import Members, Viewpoint, slot_of_key
from swjax.kernels import grid, pairwise
from swjax.kernels.draws import Dice, uniform
from swjax.kernels.precision import formula, log_steps, narrow, scaled, widen
from swjax.kernels.tables import Record, row, take
from swjax.kernels.worklist import Item, Update, unless_idle, visit_where

BySlot = Int32[Array, " slot"]
Ints = Int32[Array, "..."]

_MOST_ASKED_KG = 1 << 19  # by a unit at one issue, so that thousands of such demands fit int32


class _Needs(Record):
    """What units lack, and what that weighs."""

    rounds: list[Ints]
    fuel_cm: Ints
    stores_kg: Ints
    packed_kg: list[Float32[Array, "..."]]  # a round of each load
    fuel_kg: Float32[Array, "..."]  # a full tank
    tank_cm: Ints


class _Trade(Record):
    supplier: BySlot  # or NONE
    asked_kg: BySlot
    demand_kg: BySlot  # on each supplier
    offered_kg: BySlot


def full_tank_cm(unit_type: UnitTypes) -> Ints:
    """The distance that a full tank lasts on good going."""
    return scaled(unit_type.fuel_range_m, 100.0)


def resupply(view: Viewpoint) -> Side:
    """Each unit draws on the nearest halted supplier, which shares out what it can issue."""
    view = lax.stop_gradient(view)  # no draw here is scored
    interval_ms = milliseconds(view.world.model.sustainment.interval_s)
    elapsed_ms = view.clock.periods_ending(interval_ms) * interval_ms
    before = _supplied_columns(view.side.units)
    return view.with_units(**unless_idle(elapsed_ms > 0, lambda: _issue(view, elapsed_ms), before))


def _supplied_columns(units: Units) -> dict[str, Any]:
    return {name: getattr(units, name) for name in ("rounds", "received", "fuel_cm", "stores")}


def _needs(world: World, unit: Members) -> _Needs:
    state, platform, loads = unit.state, unit.platform(world), unit.group.loads
    tank_cm = full_tank_cm(unit.type)
    return _Needs(
        rounds=[(load.full - left).clip(0) for load, left in zip(loads, state.rounds, strict=True)],
        fuel_cm=tank_cm - state.fuel_cm,
        stores_kg=platform.stores_kg - kept(state.stores).kg,
        packed_kg=[take(world.equipment.projectiles.packed_kg, load.ammunition) for load in loads],
        fuel_kg=platform.fuel_kg,
        tank_cm=tank_cm,
    )


@formula
def _weight_kg(needs: _Needs, rounds: list[Ints], fuel_cm: Ints, stores_kg: Ints) -> Array:
    ammunition_kg = sum(widen(n) * kg for n, kg in zip(rounds, needs.packed_kg, strict=True))
    fuel_kg = widen(fuel_cm) * needs.fuel_kg / widen(jnp.maximum(needs.tank_cm, 1))
    return narrow(ammunition_kg + fuel_kg + widen(stores_kg))


def _issue(view: Viewpoint, elapsed_ms: Array) -> dict[str, Any]:
    world, own, units = view.world, view.own(), view.side.units
    stores, platform, needs = kept(units.stores), own.platform(world), _needs(world, own)
    wanted_kg = _weight_kg(needs, needs.rounds, needs.fuel_cm, needs.stores_kg)
    in_order = units.present & (units.morale < Morale.ROUTED) & (elapsed_ms > 0)
    asks = in_order & (wanted_kg > 0) & ~is_aircraft(own.type.target_class)
    offered_kg = jnp.minimum(scaled(scaled(elapsed_ms, platform.issue_kg_s), 0.001), stores.kg)
    offers = in_order & (offered_kg > 0) & (units.speed_cm_s == 0)

    pairs = grid.pair_up(
        view.seekers(asks, world.reach(world.model.sustainment.reach_m), platform.stores_kg),
        view.side.bins,
        grid.crowd_of(units.x, units.y, offers, (platform.stores_kg, own.roster.rank)),
        view.side.bins,
        world.switches.culling,
    )
    (key,) = pairwise.reduce_pairs(pairs, _supplier_key, (), "min")
    served = asks & (key != grid.NO_KEY)
    supplier = slot_of_key(own.roster, key).clip(0)
    asked_kg = jnp.where(served, scaled(wanted_kg, 1.0, _MOST_ASKED_KG) + 1, 0)
    demand_kg = jnp.zeros_like(asked_kg).at[supplier].add(asked_kg)
    trade = _Trade(jnp.where(served, supplier, NONE), asked_kg, demand_kg, offered_kg)
    columns, issued_kg = visit_where(
        served, _draw, (view, trade), (_supplied_columns(units), jnp.zeros_like(asked_kg))
    )
    kg = columns["stores"].kg
    settled = jnp.where(elapsed_ms > 0, (kg == stores.kg) & (units.speed_cm_s == 0), stores.settled)
    return columns | {"stores": Stores(kg - issued_kg, settled)}


def _supplier_key(
    _: tuple[()], own_kg: Array, other: tuple[Array, Array], distance2: Array
) -> list[Array]:
    """Stores pass only from the larger to the smaller: depot to truck, and truck to troops."""
    capacity_kg, rank = other
    key = log_steps(distance2 | 1) << RANK_BITS | rank
    return [jnp.where(capacity_kg > own_kg, key, grid.NO_KEY)]


def _draw(inputs: tuple[Viewpoint, _Trade], item: Item) -> tuple[Update, Update]:
    view, trades = inputs
    unit, trade = view.own(item.index), row(trades, item.index)
    state, supplier = unit.state, jnp.maximum(trade.supplier, 0)
    rounds, fuel_cm, stores_kg, weight_kg = _ration(
        _needs(view.world, unit),
        trade.asked_kg,
        row(trades, supplier),
        view.clock.dice(unit.roster),
    )
    stores = kept(state.stores)
    after = state.replace(
        rounds=tuple(map(jnp.add, state.rounds, rounds)),
        received=tuple(map(jnp.add, kept(state.received), rounds)),
        fuel_cm=state.fuel_cm + fuel_cm,
        stores=stores.replace(kg=stores.kg + stores_kg),
    )
    return Update(item.index, _supplied_columns(after)), Update(supplier, weight_kg, "add")


@formula
def _ration(
    needs: _Needs, asked_kg: Array, supplier: _Trade, dice: Dice
) -> tuple[list[Ints], Ints, Ints, Ints]:
    """The same share of everything that a unit lacks, and the weight of that."""
    wanted_kg = widen(_weight_kg(needs, needs.rounds, needs.fuel_cm, needs.stores_kg))
    met = jnp.minimum(widen(supplier.offered_kg) / widen(jnp.maximum(supplier.demand_kg, 1)), 1.0)
    share = jnp.minimum(met * widen(asked_kg) / jnp.maximum(wanted_kg, 1e-9), 1.0)
    fuel_cm, stores_kg, *rounds = dice.rounded_each(
        Purpose.ISSUE,
        *(share * widen(each) for each in (needs.fuel_cm, needs.stores_kg, *needs.rounds)),
    )
    weight_kg = dice.rounded(Purpose.WEAR, widen(_weight_kg(needs, rounds, fuel_cm, stores_kg)))
    return rounds, fuel_cm, stores_kg, weight_kg


def break_down(view: Viewpoint) -> Side:
    """A vehicle that breaks down stands, and can still fight, until it is repaired."""
    view = lax.stop_gradient(view)  # no draw here is scored
    own, units = view.own(), view.side.units
    platform, dice = own.platform(view.world), view.clock.dice(own.roster)
    fails = _fails(platform, units.speed_cm_s, view.world.tick_ms, dice)
    mended_ms = jnp.minimum(view.clock.end_ms + milliseconds(platform.repair_s), NEVER_MS)
    return view.with_units(
        stalled_until_ms=jnp.where(fails, mended_ms, kept(units.stalled_until_ms))
    )


@formula
def _fails(platform: Platforms, speed_cm_s: Array, tick_ms: Array, dice: Dice) -> Array:
    run_m = widen(speed_cm_s) * widen(tick_ms) / 1e5
    expected = jnp.where(platform.breakdown_every_m > 0, run_m / platform.breakdown_every_m, 0.0)
    return uniform(dice.word(Purpose.BREAKDOWN)) > jnp.exp(-expected)


def reinforce(view: Viewpoint) -> Side:
    """Reinforcements appear where they are deployed."""
    units, arrives_s = view.side.units, view.own().role(view.force).arrives_s
    arrives = kept(units.awaited) & (milliseconds(arrives_s) <= view.clock.end_ms)
    return view.with_units(present=units.present | arrives, awaited=kept(units.awaited) & ~arrives)
