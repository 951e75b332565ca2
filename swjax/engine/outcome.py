"""What a state comes to: the few numbers of a run that results keep."""

from typing import Any

import jax
import jax.numpy as jnp
from jax import Array
from jaxtyping import Int32, UInt32

from swjax.engine.battle import NONE, Battle
from swjax.engine.endings import sample_times_ms
from swjax.engine.equipment import TargetClass
from swjax.engine.fingerprint import fingerprint_words
from swjax.engine.state import Fate, State, Tally
from swjax.engine.viewpoint import Viewpoint, for_both_sides
from swjax.kernels.tables import Record

FATES = [fate for fate in Fate if fate != Fate.NOT_LOST]
_PLACE_BITS = 15


class SideOutcome(Record):
    """One side's part. Types and ammunition are rows of the battle's tables."""

    lost_units: Int32[Array, "type fate"]
    lost_vehicles: Int32[Array, "type fate"]
    lost_men: Int32[Array, "type fate"]
    killed_by: Int32[Array, "type enemy_type"]
    rounds_fired: Int32[Array, " ammunition"]
    lost_at: Int32[Array, " slot"]  # for `unpack_place`; NONE unless it lies where it was lost
    first_detection_ms: Int32[Array, ""]
    tally: Tally
    workload: Int32[Array, "count sample"] | None  # rows of `Count`, in a battle with tiers


class Outcome(Record):
    """A run's result. Every array of `sides` has a leading side axis."""

    ticks: Int32[Array, ""]
    duration_ms: Int32[Array, ""]
    sample_times_ms: Int32[Array, " sample"]  # of the strength in each side's tally
    ending: Int32[Array, ""]
    winner: Int32[Array, ""]
    fingerprint: UInt32[Array, "2"]
    sides: SideOutcome


@jax.jit
def outcome(battle: Battle, state: State) -> Outcome:
    """The result of a run, if it were to end in this state."""
    with jax.enable_x64(False):
        sides = for_both_sides(_side_outcome, battle, state)
        return Outcome(
            ticks=state.tick,
            duration_ms=state.tick * battle.world.tick_ms,
            sample_times_ms=sample_times_ms(battle.world.end.record_until_ms),
            ending=state.ending,
            winner=state.winner,
            fingerprint=fingerprint_words(battle, state),
            sides=sides,
        )


def unpack_place(place: Any) -> tuple[Any, Any]:
    """x and y in steps."""
    return place >> _PLACE_BITS, place & (1 << _PLACE_BITS) - 1


def _side_outcome(view: Viewpoint) -> SideOutcome:
    """Casualties count as destroyed men, even in a squad that fights on."""
    own, units, equipment = view.own(), view.side.units, view.world.equipment
    real, unit_type, types = own.roster.real, own.group.unit_type, equipment.units.men.size

    def total(columns: int, column: Array | int, amount: Array) -> Array:
        cell, amount = unit_type * columns + column, jnp.where(real, amount.astype(jnp.int32), 0)
        return jnp.zeros(types * columns, jnp.int32).at[cell].add(amount).reshape(types, columns)

    casualties = total(len(Fate), int(Fate.DESTROYED), own.type.men - units.men)
    killer_type = view.enemy(jnp.maximum(units.killer, 0)).group.unit_type
    fired = jnp.zeros_like(equipment.ammunition.kind)
    for load, left in zip(own.group.loads, units.net_rounds, strict=True):
        fired = fired.at[load.ammunition].add(jnp.where(real, load.rounds - left, 0))
    lost_units = total(len(Fate), units.fate, real)[:, : len(FATES)]
    return SideOutcome(
        lost_units=lost_units,
        lost_vehicles=lost_units * (equipment.units.target_class != TargetClass.INFANTRY)[:, None],
        lost_men=(casualties + total(len(Fate), units.fate, units.men))[:, : len(FATES)],
        killed_by=total(types, killer_type, units.killer != NONE),
        rounds_fired=fired,
        lost_at=jnp.where(real & units.left_behind, units.x << _PLACE_BITS | units.y, NONE),
        first_detection_ms=view.side.first_detection_ms,
        tally=view.side.tally,
        workload=None if view.side.workload is None else view.side.workload.counts,
    )
