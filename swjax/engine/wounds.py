"""What damaging rounds do to a squad, a vehicle or a hull."""

import enum

import jax.numpy as jnp
from jax import Array
from jaxtyping import Float64, Int32

from swjax.engine.equipment import TargetClass, is_aircraft
from swjax.engine.parameters import Model
from swjax.engine.state import LEVEL, Purpose
from swjax.engine.viewpoint import Members
from swjax.kernels import ballistics
from swjax.kernels.draws import Dice
from swjax.kernels.precision import formula, widen
from swjax.kernels.tables import Record

Real = Float64[Array, "..."]

MAX_SUPPRESSION = 4 * LEVEL


class _Severity(enum.IntEnum):
    DESTROYED = 0
    IMMOBILE = 1
    DISARMED = 2


class Harm(Record):
    """What fire does to a unit. Harm from several firers adds up."""

    men: Int32[Array, "..."]
    mobility_hits: Int32[Array, "..."]
    firepower_hits: Int32[Array, "..."]
    suppression: Int32[Array, "..."]


class Blow(Record):
    """A warhead against a target's staying power, which is 0 unless hits wear it down."""

    warhead_kg: Array | float
    staying_power_kg: Array


@formula
def bodies_of(target: Members) -> Real:
    """A vehicle is one body, and a squad is many."""
    on_foot = target.type.target_class == TargetClass.INFANTRY
    return jnp.where(on_foot, widen(jnp.maximum(target.state.men, 1)), 1.0)


@formula
def draw_harm(
    model: Model,
    target: Members,
    dice: Dice,
    *,
    per_body: Real,
    rounds: Real | float,
    level: Real | float,
    blow: Blow | None,
    wanted: Array,
    tick_ms: Array,
) -> Harm:
    """Each round harms each body with the chance `per_body`. Together they suppress to `level`."""
    on_foot = target.type.target_class == TargetClass.INFANTRY
    body_harmed = ballistics.at_least_one(per_body, rounds)
    expected, is_one_body = bodies_of(target) * body_harmed, ~on_foot
    if blow is not None:
        expected = jnp.where(blow.staying_power_kg > 0, per_body * rounds, expected)
        is_one_body &= blow.staying_power_kg == 0
    harmed = dice.count(Purpose.DAMAGE, expected, wanted)

    holed = is_one_body & (harmed > 0)
    fatal = ballistics.at_least_one(per_body * target.type.catastrophic_share, rounds)
    fatal = jnp.minimum(fatal / jnp.where(holed, body_harmed, 1.0), 1.0)
    stops = jnp.where(is_aircraft(target.type.target_class), 0.0, model.fire.mobility_share)
    severity = dice.choice(
        Purpose.SEVERITY, [fatal, (1 - fatal) * stops, (1 - fatal) * (1 - stops)], holed
    )
    men = jnp.where(holed & (severity == _Severity.DESTROYED), target.state.men, 0)
    if blow is not None:
        men = jnp.where(is_one_body, men, _wear(model, target, blow, harmed, dice))
    return Harm(
        men=jnp.where(on_foot, harmed, men),
        mobility_hits=(holed & (severity == _Severity.IMMOBILE)).astype(jnp.int32),
        firepower_hits=(holed & (severity == _Severity.DISARMED)).astype(jnp.int32),
        suppression=dice.rounded(Purpose.SUPPRESSION, _suppression(model, target, level, tick_ms)),
    )


@formula
def _wear(model: Model, target: Members, blow: Blow, hits: Array, dice: Dice) -> Int32[Array, ""]:
    """A hull's men measure what is left of it. Each hit takes a normal share (Armstrong, 2005)."""
    luck = model.bursts.damage_spread * jnp.sqrt(widen(hits)) * dice.normals(Purpose.HULL)[0]
    share = (widen(hits) + luck) * blow.warhead_kg / jnp.maximum(blow.staying_power_kg, 1e-9)
    return dice.rounded(Purpose.WEAR, share.clip(0.0, 1.0) * widen(target.type.men))


@formula
def _suppression(model: Model, target: Members, level: Real | float, tick_ms: Array) -> Real:
    """The level that is left at the end of the tick, from rounds that came halfway through it."""
    kind = target.type.target_class
    exposed = (kind == TargetClass.SOFT_VEHICLE) | (kind == TargetClass.INFANTRY)
    felt = jnp.where(exposed, 1.0, model.suppression.armoured_share)
    faded = jnp.exp(-widen(tick_ms) / (2000 * model.suppression.decay_s))
    return jnp.minimum(level * felt * faded * LEVEL, MAX_SUPPRESSION)
