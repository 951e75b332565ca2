"""What training, readiness, suppression and nerve do to a unit's performance."""

import jax.numpy as jnp
from jax import Array
from jaxtyping import Bool, Float32, Float64

from swjax.engine.battle import NEVER_MS, milliseconds
from swjax.engine.parameters import Model
from swjax.engine.state import LEVEL, Morale, Units
from swjax.engine.system_tables import Engagement
from swjax.engine.viewpoint import Members, Viewpoint
from swjax.kernels.precision import formula, scaled, widen


@formula
def grade_factor(ratio: float, grade: Array) -> Float64[Array, "..."]:
    """ratio^(1/2 - grade): 1 at the middle grade, and `ratio` times more at 0 than at 1."""
    return jnp.exp(jnp.log(ratio) * (0.5 - grade))


@formula
def distress_factor(model: Model, units: Units) -> Float64[Array, "..."]:
    """The factor on a crew's times and errors from being suppressed or shaken."""
    shaken = jnp.where(units.morale >= Morale.SHAKEN, model.suppression.shaken_level, 0.0)
    return 1 + widen(units.suppression) / LEVEL + shaken


@formula
def engagement_slowness(model: Model, unit: Members) -> Float64[Array, "..."]:
    """The factor on the catalogue's times to aim, fire and reload."""
    trained = grade_factor(model.crew.engage_time_ratio, unit.group.training)
    return trained * distress_factor(model, unit.state)


def lag_ms(view: Viewpoint) -> Array | int:
    """What the loss of headquarters adds to every message."""
    return 0 if view.side.lag_ms is None else view.side.lag_ms


def report_delay_ms(view: Viewpoint) -> Array:
    """From a sighting until all the side knows of it."""
    return jnp.minimum(milliseconds(view.force.report_delay_s) + lag_ms(view), NEVER_MS)


def first_report_ms(view: Viewpoint) -> Array:
    """When the side's first sighting reached all of it. Before any, later than any battle."""
    return view.side.first_detection_ms + report_delay_ms(view)


def readiness(view: Viewpoint, units: Members) -> Float32[Array, "..."]:
    """As the scenario gives it, and 1 once units have had time to stand to since the alarm."""
    alarm_ms = jnp.minimum(units.state.contact_ms, first_report_ms(view))
    full_delay_ms = milliseconds(view.world.model.crew.stand_to_s)
    delay_ms = full_delay_ms - scaled(full_delay_ms, units.group.readiness)
    return jnp.where(view.clock.now_ms >= alarm_ms + delay_ms, 1.0, units.group.readiness)


def is_fit(view: Viewpoint, units: Members) -> Bool[Array, "..."]:
    """Whether units are able, ready and willing to engage."""
    able = units.state.present & ~units.state.disarmed & view.clock.running
    return able & (units.state.morale < Morale.BROKEN) & (readiness(view, units) == 1)


def may_fire(view: Viewpoint, units: Members) -> Bool[Array, "..."]:
    """Whether their commander and their rules of engagement let them choose targets."""
    state, allowed = units.state, jnp.ones_like(units.state.present)
    if state.discipline is not None:
        rule = units.task(view.force).engagement
        allowed = (rule == Engagement.FREE) | (
            (rule == Engagement.RETURN) & state.discipline.fired_on
        )
    return allowed if state.command is None else allowed & ~state.command.hold_fire


def will_fight(view: Viewpoint, units: Members) -> Bool[Array, "..."]:
    """Whether units are fit to engage, and allowed to."""
    return is_fit(view, units) & may_fire(view, units)
