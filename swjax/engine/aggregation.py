"""Stage: parties of distant units join up, and come apart again.

A party that has joined up looks, is looked for and sets its pace through one member, drawn each
tick in proportion to men. Weighted so, that member has the whole party's signature, and on average
its mean speed and consumption. Every member keeps its own row, so nothing has to be put back.
"""

import jax.numpy as jnp
from jax import Array, lax
from jaxtyping import Bool, Float32, Int32

from swjax.engine import tiers
from swjax.engine.battle import NONE
from swjax.engine.detail_tables import Aggregate, Count, Tier
from swjax.engine.equipment import SENSOR_TABLES, is_aircraft
from swjax.engine.state import Morale, Purpose, Side, Units, kept
from swjax.engine.viewpoint import Viewpoint
from swjax.kernels import bits
from swjax.kernels.draws import Dice, uniform
from swjax.kernels.fusion import settled
from swjax.kernels.precision import formula, narrow, widen
from swjax.kernels.tables import row, take

BySlot = Int32[Array, " slot"]
ByParty = Int32[Array, " party"]
Flags = Bool[Array, " slot"]

_COURSE_BITS = 4  # a follower's run is within a sixteenth of its leader's


def aggregate(view: Viewpoint, known: Flags) -> Side:
    """A party is joined while all its members that are present are distant, steady, and not
    `known` to the enemy. Aircraft, and units with sensors other than imagers, stay apart.
    """
    view = lax.stop_gradient(view)  # no draw here is scored
    own, units, parties = view.own(), view.side.units, view.force.support.parties
    fit = (kept(units.detail).tier == Tier.DISTANT) & (units.morale == Morale.STEADY) & ~known
    fit &= ~is_aircraft(own.type.target_class) & view.world.switches.aggregation
    for sensor in (at for table in SENSOR_TABLES[1:] for at in getattr(own.group, table)):
        fit &= sensor == NONE
    offered = settled(jnp.where(units.present, jnp.where(fit, units.men, NONE), 0))

    leader, party_men = row(settled(_leaders(view, offered)), parties.party)
    leader = jnp.where(units.present, leader, NONE)
    side = view.with_units(aggregate=Aggregate(leader, party_men * (leader == own.slot)))

    workload = kept(view.side.workload)
    counted = jnp.where(
        tiers.samples_to_come(view), (leader != NONE).sum(), workload.counts[Count.AGGREGATED]
    )
    counts = workload.counts.at[Count.AGGREGATED].set(counted)
    return side.replace(workload=workload.replace(counts=counts))


def _leaders(view: Viewpoint, offered: BySlot) -> tuple[ByParty, ByParty]:
    """Each party's leader or NONE, and its men. Units offer their men, or NONE to stay apart."""
    members = view.force.support.parties.members
    slots = jnp.maximum(members - 1, 0)
    men = settled(jnp.where(members > 0, take(offered, slots), 0))
    joins = (men >= 0).all(1) & ((men > 0).sum(1) > 1)
    through = bits.short_running_totals(men)
    dice = view.clock.dice(row(view.force.roster, slots[:, 0]))
    drawn = (through <= _man_among(through[:, -1], dice)[:, None]).sum(1)
    leader = jnp.where(jnp.arange(slots.shape[1])[None] == drawn[:, None], slots, 0).sum(1)
    return jnp.where(joins, leader, NONE), through[:, -1]


@formula
def _man_among(men: ByParty, dice: Dice) -> ByParty:
    return jnp.floor(uniform(dice.word(Purpose.LEADER)) * widen(men)).astype(jnp.int32)


def follows(units: Units) -> Flags:
    """Whether another member of its party stands for each unit in this tick."""
    if units.aggregate is None:
        return jnp.zeros_like(units.present)
    return (units.aggregate.leader != NONE) & (units.aggregate.men == 0)


def for_the_party(units: Units, amount: Float32[Array, "..."]) -> Float32[Array, "..."]:
    """An amount of each unit's own, scaled up to its party's where it stands for one."""
    return amount if units.aggregate is None else _scaled_up(amount, units.aggregate.men, units.men)


@formula
def _scaled_up(amount: Array, party_men: Array, men: Array) -> Float32[Array, "..."]:
    return narrow(jnp.where(party_men > 0, amount * widen(party_men) / widen(men.clip(1)), amount))


def carried(
    view: Viewpoint, marching: Flags, run: tuple[BySlot, BySlot], speed_m_s: Array, lead: BySlot
) -> Flags:
    """The followers that go as their leaders do: under way, on their course, at their ordered
    speed, and like them ahead of their group or not. On routed ground each finds its own way.
    """
    world, units = view.world, view.side.units
    is_ahead = lead > world.reach(world.model.movement.formation_slack_m) >> 1
    manner, leader = jnp.where(marching, 1 + is_ahead, 0), kept(units.aggregate).leader.clip(0)
    its_manner, its_speed_m_s, its_run = row(settled((manner, speed_m_s, run)), leader)
    span = jnp.maximum(abs(its_run[0]), abs(its_run[1]))
    astray = jnp.maximum(abs(run[0] - its_run[0]), abs(run[1] - its_run[1]))
    alike = (manner == its_manner) & (speed_m_s == its_speed_m_s) & (astray <= span >> _COURSE_BITS)
    return follows(units) & marching & alike & (units.speed_cm_s > 0) & ~world.ways.routed
