"""What units give off and what sensors cover: emissions, fields of view and jamming."""

import jax.numpy as jnp
from jax import Array
from jaxtyping import Bool, Float32, Int32

from swjax.engine import exposure
from swjax.engine.battle import Force, World
from swjax.engine.equipment import Coverage, Radars, Sign
from swjax.engine.parameters import Model
from swjax.engine.state import Units
from swjax.engine.systems import System
from swjax.engine.viewpoint import Members, Viewpoint
from swjax.kernels import detection as physics
from swjax.kernels.precision import formula, narrow, widen
from swjax.kernels.sight import EARTH_RADIUS_M
from swjax.kernels.tables import Record, row

Flags = Bool[Array, "..."]

_EDGE = 1e-9  # puts a target on the very edge of a field inside it on every device


class Jammers(Record):
    """The enemy's. One that is off has no power."""

    x: Int32[Array, " jammer"]
    y: Int32[Array, " jammer"]
    z_cm: Int32[Array, " jammer"]
    top_m: Float32[Array, " jammer"]
    w_per_mhz: Float32[Array, " jammer"]


def may_emit(world: World, force: Force, unit: Members) -> Flags:
    """Whether its orders allow a unit its radars, jammer and active sonar."""
    return ~unit.task(force).silent if world.has(System.COMMAND) else jnp.bool(True)


def is_emitting(world: World, force: Force, unit: Members) -> Flags:
    """Whether it has a radar or a jammer at work."""
    working = unit.state.present & ~unit.state.disarmed
    return working & unit.role(force).emitter & may_emit(world, force, unit)


def enemy_signs(view: Viewpoint, enemy: Members) -> Int32[Array, " slot"]:
    """The bit of each enemy's class, and those of any signs that it gives now."""
    emitting = is_emitting(view.world, view.enemy_force, enemy)
    flashing = exposure.is_flashing(view.world, view.clock, enemy.state)
    lobbing = enemy.role(view.enemy_force).artillery & flashing
    signs = jnp.where(emitting, 1 << Sign.EMITTER, 0) | jnp.where(lobbing, 1 << Sign.ARTILLERY, 0)
    return signs | jnp.left_shift(1, enemy.type.target_class)


def coverage_of(world: World, table: str, sensor: Array) -> Coverage:
    """Of the sensor in one of a group's places."""
    return row(world.equipment.coverage[table], jnp.maximum(sensor, 0))


@formula
def off_bow_cos(observer: Units, target: Units) -> Float32[Array, "..."]:
    """The cosine of the angle between where an observer faces and where a target is."""
    run_x, run_y = widen(target.x - observer.x), widen(target.y - observer.y)
    facing_x, facing_y = widen(observer.facing_x), widen(observer.facing_y)
    lengths = jnp.sqrt((run_x**2 + run_y**2) * (facing_x**2 + facing_y**2))
    return narrow(
        jnp.where(lengths > 0, (run_x * facing_x + run_y * facing_y) / lengths, 1.0) + _EDGE
    )


def covers(coverage: Coverage, signs: Array, cos: Array) -> Flags:
    """Whether a sensor looks for such a target, and in its direction."""
    return (coverage.finds & signs != 0) & (cos >= coverage.field_cos)


def enemy_jammers(view: Viewpoint) -> Jammers:
    """Where they are, and how strongly they jam."""
    slots = view.enemy_force.support.jammers
    unit = view.enemy(jnp.maximum(slots - 1, 0))
    working = (slots > 0) & is_emitting(view.world, view.enemy_force, unit)
    power = jnp.where(working, unit.platform(view.world).jamming_w_per_mhz, 0.0)
    return Jammers(unit.state.x, unit.state.y, unit.state.z_cm, unit.signature.top_m, power)


@formula
def jamming_db(
    model: Model, steps_per_m: Array, jammers: Jammers, radar: Radars, own: Members, target: Units
) -> Float32[Array, ""]:
    """How far jammers above the horizon raise a radar's noise while it looks at a target.

    Each adds J = P G (lambda / (4 pi R))^2 to the thermal k T. The gain toward it is that of a
    Gaussian beam, G exp(-G a^2 / 4) at an angle a from the target, down to the sidelobes.
    """
    here = own.state
    to_x, to_y = (widen(run) / steps_per_m for run in (jammers.x - here.x, jammers.y - here.y))
    look_x, look_y = widen(target.x - here.x), widen(target.y - here.y)
    flat_m2 = to_x**2 + to_y**2 + 1e-9
    cos = (to_x * look_x + to_y * look_y) / jnp.sqrt(flat_m2 * (look_x**2 + look_y**2 + 1e-9))
    gain = jnp.exp(radar.gain_db / physics.DB_PER_NEPER)
    sidelobe = jnp.exp(-model.tracking.sidelobe_db / physics.DB_PER_NEPER)
    toward = gain * jnp.maximum(jnp.exp(-gain * (1 - cos) / 2), sidelobe)

    own_m = jnp.maximum(widen(here.z_cm) / 100, 0.0) + own.signature.top_m
    their_m = jnp.maximum(widen(jammers.z_cm) / 100, 0.0) + jammers.top_m
    diameter_m = 2 * EARTH_RADIUS_M * model.detection.refraction
    in_view = flat_m2 <= diameter_m * (jnp.sqrt(own_m) + jnp.sqrt(their_m)) ** 2
    path = physics.one_way_share(radar.frequency_hz, flat_m2 + (their_m - own_m) ** 2 + 1)
    received_w_per_hz = jnp.where(in_view, jammers.w_per_mhz * 1e-6 * toward * path, 0.0).sum()
    thermal_w_per_hz = physics.BOLTZMANN_J_PER_K * radar.noise_temperature_k
    return narrow(physics.decibels(1 + received_w_per_hz / thermal_w_per_hz))
