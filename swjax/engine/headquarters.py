"""Stage: triggers call for new orders, which take time, and longer without headquarters."""

import jax.numpy as jnp
from jax import Array, lax
from jaxtyping import Bool, Int32

from swjax.engine import endings, orders
from swjax.engine.battle import milliseconds
from swjax.engine.effects import Effects
from swjax.engine.state import Fate, Side, kept
from swjax.engine.system_state import Discipline
from swjax.engine.viewpoint import Members, Viewpoint
from swjax.kernels.precision import formula, narrow, scaled, widen
from swjax.kernels.tables import take


def pass_orders(view: Viewpoint, suffered: Effects) -> Side:
    """A unit hears of one order at a time."""
    view = lax.stop_gradient(view)  # no draw here is scored
    own, units, now_ms = view.own(), view.side.units, view.clock.now_ms
    men = jnp.where(own.roster.real, own.type.men, 0)
    lost = men - jnp.where(units.fate == Fate.NOT_LOST, units.men, 0)
    staff = own.role(view.force).headquarters
    headless = _share(jnp.where(staff, lost, 0).sum(), jnp.where(staff, men, 0).sum())
    lag_ms = scaled(milliseconds(view.world.model.sustainment.headless_delay_s), headless)

    before = kept(units.discipline)
    called = jnp.maximum(
        orders.called_leg(view), orders.last_of(view, _triggered(view, own, men, lost))
    )
    hears = (called > before.ordered_leg) & (before.ordered_ms < now_ms) & view.clock.running
    opening_leg = orders.last_of(view, view.force.legs.start_ms == 0)
    is_opening = called <= opening_leg
    delay_ms = jnp.where(is_opening, 0, milliseconds(view.force.support.order_delay_s) + lag_ms)
    discipline = Discipline(
        fired_on=before.fired_on | (view.most_in_group(suffered.under_fire.astype(jnp.int32)) > 0),
        ordered_leg=jnp.where(hears, called, before.ordered_leg),
        ordered_ms=jnp.where(hears, now_ms + jnp.minimum(delay_ms, 1 << 29), before.ordered_ms),
    )
    # An order that has arrived stands, though the next is on its way.
    leg = jnp.maximum(units.leg, jnp.where(before.ordered_ms <= now_ms, before.ordered_leg, 0))
    leg = jnp.maximum(leg, opening_leg)
    return orders.with_legs(view.with_units(discipline=discipline), leg).replace(lag_ms=lag_ms)


@formula
def _share(part: Array, whole: Array) -> Array:
    return narrow(widen(part) / widen(jnp.maximum(whole, 1)))


def _triggered(
    view: Viewpoint, own: Members, men: Int32[Array, " slot"], lost: Int32[Array, " slot"]
) -> Bool[Array, "group leg"]:
    tasks = view.force.support.tasks
    men, lost = (
        jnp.zeros(len(tasks.order), jnp.int32).at[own.roster.group].add(each)[:, None]
        for each in (men, lost)
    )
    started = endings.reaches(lost, men, tasks.start_on_loss_share) & (
        tasks.start_on_loss_share > 0
    )
    if view.holds.size:
        for objective, holder in ((tasks.start_on_losing, -1), (tasks.start_on_taking, 1)):
            started |= (objective > 0) & (take(view.holds, jnp.maximum(objective - 1, 0)) == holder)
    return started
