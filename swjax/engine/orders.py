"""Where each unit wants to be: its leg of the group's orders, and its place in the formation."""

import jax
import jax.numpy as jnp
from jax import Array
from jaxtyping import Bool, Int32

from swjax.engine.battle import NEVER_MS, Legs, Roster, Terrain
from swjax.engine.crew import first_report_ms
from swjax.engine.state import Units
from swjax.engine.viewpoint import Viewpoint
from swjax.kernels.precision import formula, scaled, widen
from swjax.kernels.tables import select, take

Ints = Int32[Array, "..."]


def current_leg(view: Viewpoint) -> Int32[Array, " slot"]:
    """An order whose time or signal has come replaces every earlier one."""
    legs, units, group = view.force.legs, view.side.units, view.force.roster.group

    def last(started: Bool[Array, "group leg"]) -> Int32[Array, " slot"]:
        return take(jnp.where(started, jnp.arange(started.shape[1])[None], 0).max(1), group)

    reported = first_report_ms(view) <= view.clock.now_ms
    called = last((legs.start_ms <= view.clock.now_ms) | (legs.start_on_report & reported))
    provoked = jnp.where(units.contact_ms != NEVER_MS, last(legs.start_on_contact), 0)
    return jnp.maximum(units.leg, jnp.maximum(called, provoked))


def overruled(units: Units, leg: Legs) -> Legs:
    """Each unit's leg, or the one that its commander gives it in place of that."""
    command = units.command
    if command is None:
        return leg
    zero = jax.tree.map(jnp.zeros_like, leg)  # with no turn, a station has no offset
    commanded = zero.replace(
        moves=(command.x != units.x) | (command.y != units.y),
        x=command.x,
        y=command.y,
        speed_m_s=command.speed_cm_s * jnp.float32(0.01),
        halt_to_fire=command.halt_to_fire,
    )
    return select(command.given, commanded, leg)


def station(terrain: Terrain, leg: Legs, turn: Legs, roster: Roster) -> tuple[Ints, Ints]:
    """A unit's place in the formation at the end of a leg, kept on the map."""
    x = leg.x + scaled(roster.offset_x, turn.turn_cos) - scaled(roster.offset_y, turn.turn_sin)
    y = leg.y + scaled(roster.offset_x, turn.turn_sin) + scaled(roster.offset_y, turn.turn_cos)
    return jnp.clip(x, 0, terrain.width), jnp.clip(y, 0, terrain.depth)


@formula
def length(run_x: Ints, run_y: Ints) -> Ints:
    """To the nearest step. The root of an integer is never near a half, so all devices agree."""
    return jnp.rint(jnp.sqrt(widen(run_x**2 + run_y**2))).astype(jnp.int32)


def lead(view: Viewpoint, to_go: Int32[Array, " slot"], marching: Bool[Array, " slot"]) -> Ints:
    """How far each unit is ahead of the hindmost in its group that is on the march."""
    if (command := view.side.units.command) is not None:
        marching &= ~command.given  # a commander's units go each at its own pace
    return jnp.where(marching, view.most_in_group(jnp.where(marching, to_go, 0)) - to_go, 0)
