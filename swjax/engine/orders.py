"""Where each unit wants to be: its leg of the group's orders, and its place in the formation."""

import jax
import jax.numpy as jnp
from jax import Array
from jaxtyping import Bool, Int32

from swjax.engine.battle import NEVER_MS, NONE, Legs, Roster, Terrain
from swjax.engine.crew import first_report_ms
from swjax.engine.state import Side, Units
from swjax.engine.system_state import PLANNED
from swjax.engine.system_tables import Tasks
from swjax.engine.viewpoint import Viewpoint
from swjax.kernels.fusion import settled
from swjax.kernels.precision import scaled
from swjax.kernels.tables import Record, row, select, take

Ints = Int32[Array, "..."]
BySlot = Int32[Array, " slot"]


class Aim(Record):
    """What each unit is to do in this tick."""

    index: BySlot
    leg: Legs
    task: Tasks
    formed_on_leg: BySlot
    x: BySlot  # its station
    y: BySlot
    diverted: Bool[Array, " slot"]  # by an errand or a commander


def last_of(view: Viewpoint, started: Bool[Array, "group leg"]) -> BySlot:
    """For each unit, the last of some of its group's legs, or 0."""
    last = jnp.where(started, jnp.arange(started.shape[1])[None], 0).max(1)
    return take(settled(last), view.force.roster.group)


def called_leg(view: Viewpoint) -> BySlot:
    """The first leg of the last order whose time or signal has come."""
    legs, now_ms = view.force.legs, view.clock.now_ms
    reported = first_report_ms(view) <= now_ms
    called = last_of(view, (legs.start_ms <= now_ms) | (legs.start_on_report & reported))
    has_met = view.side.units.contact_ms != NEVER_MS
    return jnp.maximum(called, jnp.where(has_met, last_of(view, legs.start_on_contact), 0))


def present_leg(view: Viewpoint) -> BySlot:
    """An order that has reached a unit replaces every earlier one."""
    units = view.side.units
    if (heard := units.discipline) is None:
        called = called_leg(view)
    else:
        called = jnp.where(heard.ordered_ms <= view.clock.now_ms, heard.ordered_leg, 0)
    return jnp.maximum(units.leg, called)


def aim(view: Viewpoint) -> Aim:
    """By its present leg, unless an errand or a commander has other plans for it."""
    units, force, group = view.side.units, view.force, view.force.roster.group
    index = present_leg(view)
    leg, diverted = _overruled(units, row(force.legs, group, index))
    formed_on_leg = jnp.where(leg.turns, index, units.formed_on_leg)
    turn, _ = _overruled(units, row(force.legs, group, formed_on_leg))
    x, y = _station(view.world.terrain, leg, turn, force.roster)
    return Aim(index, leg, row(force.support.tasks, group, index), formed_on_leg, x, y, diverted)


def _overruled(units: Units, leg: Legs) -> tuple[Legs, Bool[Array, " slot"]]:
    """Each unit's leg, or the one that its errand or its commander gives it in place of that."""
    diverted = jnp.zeros_like(units.present)
    zero = jax.tree.map(jnp.zeros_like, leg)  # with no turn, a station has no offset
    if (errand := units.errand) is not None:
        sent = zero.replace(
            moves=errand.active,
            x=errand.x,
            y=errand.y,
            speed_m_s=leg.speed_m_s,
            halt_to_fire=leg.halt_to_fire,
        )
        leg, diverted = select(errand.active, sent, leg), errand.active
    if (command := units.command) is not None:
        commanded = zero.replace(
            moves=(command.x != units.x) | (command.y != units.y),
            x=command.x,
            y=command.y,
            speed_m_s=command.speed_cm_s * jnp.float32(0.01),
            halt_to_fire=command.halt_to_fire,
        )
        leg, diverted = select(command.given, commanded, leg), diverted | command.given
    return leg, diverted


def _station(terrain: Terrain, leg: Legs, turn: Legs, roster: Roster) -> tuple[Ints, Ints]:
    """A unit's place in the formation at the end of a leg, kept on the map."""
    x = leg.x + scaled(roster.offset_x, turn.turn_cos) - scaled(roster.offset_y, turn.turn_sin)
    y = leg.y + scaled(roster.offset_x, turn.turn_sin) + scaled(roster.offset_y, turn.turn_cos)
    return jnp.clip(x, 0, terrain.width), jnp.clip(y, 0, terrain.depth)


def lead(view: Viewpoint, to_go: BySlot, in_step: Bool[Array, " slot"]) -> Ints:
    """How far each unit is ahead of the hindmost in its group that is on the march with it."""
    return jnp.where(in_step, view.most_in_group(jnp.where(in_step, to_go, 0)) - to_go, 0)


def with_legs(side: Side, leg: BySlot) -> Side:
    """A unit that takes up another leg drops what belonged to the last."""
    units = side.units
    mission, errand, passage = units.mission, units.errand, units.passage
    if mission or errand or passage:
        leg = settled(leg)
    changes = leg != units.leg
    if mission is not None:
        mission = mission.replace(
            target=jnp.where(changes & (mission.target == PLANNED), NONE, mission.target),
            planned_shots=jnp.where(changes, 0, mission.planned_shots),
        )
    if errand is not None:
        errand = select(changes, jax.tree.map(jnp.zeros_like, errand).replace(quarry=NONE), errand)
    if passage is not None:
        passage = passage.replace(approach=jnp.where(changes, 0, passage.approach))
    return side.replace(
        units=units.replace(leg=leg, mission=mission, errand=errand, passage=passage)
    )
