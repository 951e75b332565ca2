"""How a unit shows: its posture, its motion, its muzzle flash and the ground between."""

import jax.numpy as jnp
from jax import Array, lax
from jaxtyping import Bool, Float32, Float64, Int32

from swjax.engine.battle import Areas, Posture, World, milliseconds
from swjax.engine.equipment import TargetClass
from swjax.engine.parameters import Detection, Model
from swjax.engine.state import Units
from swjax.engine.systems import System
from swjax.engine.viewpoint import Clock, Members
from swjax.kernels import grid, sight
from swjax.kernels.precision import formula, narrow, scaled, widen
from swjax.kernels.tables import Record, row


class Appearance(Record):
    """What sensors have to work with."""

    size_m: Float32[Array, "..."]  # the root of the area that shows, with gains and concealment
    conspicuity: Float32[Array, "..."]  # the factor on the rate at which it is found
    visual_db: Float32[Array, "..."]  # contrasts, with any muzzle flash
    thermal_db: Float32[Array, "..."]
    flash_db: Float32[Array, "..."]


def area_under(world: World, units: Units) -> Areas:
    """The kind of ground that units stand on."""
    return row(world.terrain.areas, units.surface >> 1)


def exposed_share(world: World, unit: Members) -> Float32[Array, "..."]:
    """The share of its height that a unit's position leaves showing."""
    fire, state = world.model.fire, unit.state
    unmoved = (state.fine_x == unit.roster.fine_x) & (state.fine_y == unit.roster.fine_y)
    posture = jnp.where(unmoved, unit.group.posture, int(Posture.OPEN))
    hull_down = (posture == Posture.HULL_DOWN) | (
        (state.surface & 1 == 1) & (state.speed_cm_s == 0)
    )
    exposed = jnp.minimum(
        jnp.where(hull_down, fire.hull_down_exposure, 1.0),
        jnp.where(posture == Posture.DUG_IN, fire.dug_in_exposure, 1.0),
    )
    if state.dug_ms is None:
        return exposed
    entrenched = area_under(world, state).trench & (state.speed_cm_s == 0)
    entrenched &= unit.type.target_class == TargetClass.INFANTRY
    return jnp.minimum(exposed, _dug_exposure(world.model, state.dug_ms, entrenched))


@formula
def _dug_exposure(model: Model, dug_ms: Array, entrenched: Array) -> Float32[Array, "..."]:
    depth = jnp.minimum(widen(dug_ms) / (1000 * model.works.dig_in_s) + entrenched, 1.0)
    return narrow(1 + depth * (model.fire.dug_in_exposure - 1))


@formula
def motion(detection: Detection, units: Units) -> Float64[Array, "..."]:
    """From 0 at rest to 1 when plainly moving."""
    return jnp.minimum(widen(units.speed_cm_s) / (100 * detection.moving_m_s), 1.0)


def is_flashing(world: World, clock: Clock, units: Units) -> Bool[Array, "..."]:
    """Whether the flash, smoke and dust of their last shot still give units away."""
    return clock.now_ms - units.fired_ms <= milliseconds(world.model.detection.flash_s)


def appearance(
    world: World, clock: Clock, unit: Members, visual_db: Array, thermal_db: Array
) -> Appearance:
    """How units with the given contrasts at rest look this tick, from any direction."""
    hidden_share = area_under(world, unit.state).concealment
    flashing = is_flashing(world, clock, unit.state)
    return _appearance(
        world.model.detection,
        unit,
        (visual_db, thermal_db),
        exposed_share(world, unit),
        hidden_share,
        flashing,
    )


@formula
def _appearance(
    detection: Detection,
    unit: Members,
    contrasts_db: tuple[Array, Array],
    exposed: Array,
    concealment: Array,
    flashing: Array,
) -> Appearance:
    moving_gain = 1 + (detection.moving_gain - 1) * motion(detection, unit.state)
    gain = jnp.where(flashing, jnp.maximum(detection.flash_gain, moving_gain), moving_gain)
    breadth_m = (unit.signature.width_m + unit.signature.length_m) / 2
    area_m2 = breadth_m * unit.signature.height_m * exposed * (1 - concealment)
    flash_db = jnp.where(flashing, detection.flash_db, 0.0)
    visual_db, thermal_db = (narrow(contrast_db + flash_db) for contrast_db in contrasts_db)
    return Appearance(
        narrow(jnp.sqrt(area_m2) * gain), narrow(gain), visual_db, thermal_db, narrow(flash_db)
    )


def squared_distance(observer: Units, target: Units) -> Int32[Array, "..."]:
    """In steps, over the map."""
    return (target.x - observer.x) ** 2 + (target.y - observer.y) ** 2


def squared_range(world: World, observer: Units, target: Units) -> Int32[Array, "..."]:
    """In steps, with the altitude of aircraft."""
    flat = squared_distance(observer, target)
    if not world.has(System.AIR):
        return flat
    rise_m = (target.altitude_cm - observer.altitude_cm) * jnp.float32(0.01)
    rise = scaled(rise_m, world.steps_per_m, grid.UNLIMITED_REACH)
    return flat + jnp.minimum(rise**2, jnp.maximum(grid.UNLIMITED_REACH**2 - flat, 0))


@formula
def length(run_x: Int32[Array, "..."], run_y: Int32[Array, "..."]) -> Int32[Array, "..."]:
    """The nearest integer. The root of an integer is never near a half, so all devices agree."""
    return jnp.rint(jnp.sqrt(widen(run_x) ** 2 + widen(run_y) ** 2)).astype(jnp.int32)


@formula
def metres(steps_per_m: Array, distance2: Int32[Array, "..."]) -> Float64[Array, "..."]:
    """A squared distance in steps as a range for formulas, which is never under a metre."""
    return jnp.maximum(jnp.sqrt(widen(distance2)) / steps_per_m, 1.0)


@formula
def _drop_cm_per_step2(refraction: float, steps_per_m: Array) -> Float32[Array, ""]:
    return narrow(sight.drop_cm_per_m2(refraction) / steps_per_m**2)


def earth_drop_cm(world: World, distance2: Int32[Array, "..."]) -> Int32[Array, "..."]:
    """How far the earth curves away over a squared distance in steps."""
    per_step2 = _drop_cm_per_step2(world.model.detection.refraction, world.steps_per_m)
    return scaled(distance2, per_step2, 1 << 22)


def showing(world: World, observer: Members, target: Members, wanted: Array) -> Int32[Array, ""]:
    """How much of one target shows over the ground."""
    line = sight_line(world, observer, target)
    return sight.showing(lax.stop_gradient(world.terrain.ground), line, wanted)


def sight_line(world: World, observer: Members, target: Members) -> sight.SightLine:
    """Sights are on top of the observer."""
    eye_cm, height_cm = (scaled(unit.signature.top_m, 100.0) for unit in (observer, target))
    here, there = observer.state, target.state
    return sight.SightLine(
        x=here.x,
        y=here.y,
        eye_cm=here.z_cm + eye_cm,
        run_x=there.x - here.x,
        run_y=there.y - here.y,
        top_cm=there.z_cm + height_cm,
        target_height_cm=height_cm,
        drop_cm=earth_drop_cm(world, squared_distance(here, there)),
    )
