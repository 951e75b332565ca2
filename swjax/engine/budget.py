"""The budget of active units.

While it is full, those that are active keep their places, and give them up only to protected units.
Once it has been full for a while, places go by `Duty` instead. Among equals the furthest from the
enemy goes first.
"""

import jax.numpy as jnp
from jax import Array, lax
from jaxtyping import Bool, Int32

from swjax.engine import arms, endings, survey
from swjax.engine.battle import RANK_BITS
from swjax.engine.detail_tables import Duty, Tier
from swjax.engine.state import kept
from swjax.engine.viewpoint import Viewpoint
from swjax.kernels.fusion import settled
from swjax.kernels.tables import Record
from swjax.kernels.worklist import unless_idle

BySlot = Int32[Array, " slot"]
Flags = Bool[Array, " slot"]

_NEARNESS_BITS = 9
_CLAIM_BITS = RANK_BITS + _NEARNESS_BITS + 3


class Ruling(Record):
    refused: Flags
    shed: list[Int32[Array, ""]]  # how many of each duty were active, and are refused now


def rule(view: Viewpoint, wants_in: Flags, held: Flags, surveyed: BySlot) -> Ruling:
    """Which of the units that would be active may not be. Those `held` are in combat or pinned."""
    is_over = wants_in.sum() > view.world.switches.active_budget
    all_admitted = Ruling(jnp.zeros_like(wants_in), [jnp.int32(0)] * len(Duty))
    return unless_idle(is_over, lambda: _ration(view, wants_in, held, surveyed), all_admitted)


def _ration(view: Viewpoint, wants_in: Flags, held: Flags, surveyed: BySlot) -> Ruling:
    switches, duty = view.world.switches, duties(view, held)
    detail, clock = kept(view.side.units.detail), view.clock
    is_in = ((detail.tier == Tier.ACTIVE) & (clock.tick > 0)).astype(jnp.int32)
    sheds = kept(view.side.workload).saturated_ms >= switches.shed_after_ms
    standing = jnp.where(sheds, duty << 1 | is_in, is_in << 2 | duty)
    # One that has just lost its place takes no other's, until its hysteresis has passed.
    ticks_out = (clock.now_ms - detail.flipped_ms[0]) // view.world.tick_ms
    rests = (is_in == 0) & (ticks_out < switches.hysteresis_ticks << detail.doublings)
    standing = jnp.where(rests, 0, standing)
    nearness = (survey.FAR_OFF - surveyed).clip(0) >> 14 - _NEARNESS_BITS
    claim = (standing << _NEARNESS_BITS | nearness) << RANK_BITS | view.force.roster.rank
    protected = wants_in & (duty == Duty.PROTECTED)
    claim = settled(jnp.where(wants_in & ~protected, claim, -1))
    refused = (claim >= 0) & (
        claim <= _best_refused(claim, switches.active_budget - protected.sum())
    )
    return Ruling(refused, [(refused & (is_in > 0) & (duty == each)).sum() for each in Duty])


def duties(view: Viewpoint, held: Flags) -> BySlot:
    """Each unit's `Duty`."""
    own = view.own()
    armed = arms.longest(arms.feared_reach_by_class(view.world, own)) >= 0
    duty = jnp.where(own.state.speed_cm_s > 0, int(Duty.PATROL), int(Duty.GARRISON))
    duty = jnp.where(armed, duty, int(Duty.SUPPORT))
    return jnp.where(held | endings.on_objectives(view).any(0), int(Duty.PROTECTED), duty)


def _best_refused(claims: BySlot, places: Int32[Array, ""]) -> Int32[Array, ""]:
    """The greatest bar that more than `places` claims reach, or -1. Found bit by bit, unsorted."""

    def raised(bit: Array, bar: Array) -> Array:
        higher = bar | 1 << _CLAIM_BITS - 1 - bit
        return jnp.where((claims >= higher).sum() > places, higher, bar)

    bar = lax.fori_loop(0, _CLAIM_BITS, raised, jnp.int32(0))
    return jnp.where((claims >= 0).sum() > places, bar, -1)
