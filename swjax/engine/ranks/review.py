"""The review: about once a second, men look round, hear orders, dress their ranks and shoot."""

import jax.numpy as jnp
from jax import lax

from swjax.engine.battle import NEVER_MS, Battle
from swjax.engine.effects import Effects
from swjax.engine.headquarters import pass_orders
from swjax.engine.ranks.anatomy import is_review
from swjax.engine.ranks.drill import drill
from swjax.engine.ranks.foes import pick_foes
from swjax.engine.ranks.hail import hail, take_hits
from swjax.engine.ranks.injury import Blows
from swjax.engine.ranks.lookout import look_out
from swjax.engine.ranks.muster import muster
from swjax.engine.ranks.shooting import shoot
from swjax.engine.staging import Stages
from swjax.engine.state import State
from swjax.engine.viewpoint import for_both_sides, swap_sides
from swjax.engine.wounds import Harm
from swjax.kernels.tables import select
from swjax.kernels.worklist import unless_idle


def review(battle: Battle, state: State) -> tuple[State, Blows]:
    """The state after it, and what each side has suffered from shots."""
    battle = lax.stop_gradient(battle)  # no draw here is scored
    due = ~state.finished & is_review(battle.world, state.tick)
    idle = (state, Blows.none(jnp.zeros_like(state.sides.units.men)))

    def work() -> tuple[State, Blows]:
        stages, blows = Stages(battle, state), idle[1]
        roll = for_both_sides(muster, battle, state)
        (sighted,) = stages.run(look_out, roll.outline, swap_sides(roll.outline))
        stages.run(pick_foes)
        stages.run_if_needed(pass_orders, _harried(stages.state))
        stages.run(drill, roll, sighted)
        if stages.has(shoot):
            (blows,) = stages.run(take_hits, hail(battle, stages.state))
            stages.run(shoot, roll, swap_sides(roll.outline))
        return select(due, (stages.state, blows), idle)

    return unless_idle(due, work, idle)


def _harried(state: State) -> Effects:
    """Soldiers count as fired on from when their group first meets the enemy or his missiles."""
    units = state.sides.units
    none = Blows.none(units.men)
    return Effects(Harm(*[none.wounds] * 4), none.credit, units.contact_ms != NEVER_MS)
