"""Smoke screens: fed by the rounds that land for them, thinned by time and wind."""

import jax
import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike
from jaxtyping import Float32, Int32

from swjax.engine.battle import Weather
from swjax.engine.exposure import Appearance
from swjax.engine.state import Purpose, Units, kept
from swjax.engine.system_parameters import Smoke
from swjax.engine.system_tables import Screens
from swjax.engine.viewpoint import Viewpoint
from swjax.kernels.detection import DB_PER_NEPER
from swjax.kernels.draws import Dice, UnitId
from swjax.kernels.precision import formula, narrow, scaled, widen
from swjax.kernels.tables import Record, row, take

ByScreen = Float32[Array, " screen"]


class Clouds(Record):
    """Upright cylinders of even smoke."""

    x_m: ByScreen
    y_m: ByScreen
    radius_m: ByScreen
    extinction_per_m: ByScreen


def own_clouds(view: Viewpoint) -> Clouds:
    """This side's screens as they lie now."""
    return _clouds_of(view, view.force.support.screens, kept(view.side.traces.smoke_m2))


def clouds(view: Viewpoint) -> Clouds:
    """Both sides'."""
    theirs = _clouds_of(view, view.enemy_force.support.screens, kept(view.enemy_traces.smoke_m2))
    both: Clouds = jax.tree.map(lambda *each: jnp.concatenate(each), own_clouds(view), theirs)
    return both


def _clouds_of(view: Viewpoint, screens: Screens, smoke_m2: Array) -> Clouds:
    world = view.world
    return _clouds(world.model.smoke, world.weather, world.steps_per_m, screens, smoke_m2)


@formula
def _life_s(smoke: Smoke, weather: Weather, radius_m: ArrayLike) -> Array:
    """Smoke settles, and is blown out across the screen."""
    return 1 / (1 / smoke.life_s + weather.wind_m_s / (2 * jnp.maximum(radius_m, 1.0)))


@formula
def _clouds(
    smoke: Smoke, weather: Weather, steps_per_m: Array, screens: Screens, smoke_m2: Array
) -> Clouds:
    drift_m = weather.wind_m_s * _life_s(smoke, weather, screens.radius_m) / 2
    upwind = jnp.radians(weather.wind_from_deg)
    volume_m3 = jnp.pi * jnp.maximum(screens.radius_m, 1.0) ** 2 * smoke.height_m
    return Clouds(
        narrow(widen(screens.x) / steps_per_m - drift_m * jnp.sin(upwind)),
        narrow(widen(screens.y) / steps_per_m - drift_m * jnp.cos(upwind)),
        narrow(screens.radius_m),
        narrow(widen(smoke_m2) / volume_m3),
    )


def fed(view: Viewpoint, landed: Array) -> Int32[Array, " screen"]:
    """The side's smoke after a tick in which some of its rounds have landed."""
    world, rounds, screens = view.world, kept(view.side.traces.rounds), view.force.support.screens
    # A screen is named by its place, which no rearrangement of the file changes.
    name = UnitId(screens.x.astype(jnp.uint32), screens.y.astype(jnp.uint32))
    dice, before = Dice(view.clock.seed, view.clock.tick, name), kept(view.side.traces.smoke_m2)
    left = thinned(world.model.smoke, world.weather, screens.radius_m, before, world.tick_ms, dice)
    fresh_m2 = scaled(take(world.equipment.projectiles.smoke_m2, rounds.ammunition), 1.0)
    screen = jnp.where(landed & (rounds.screen > 0), rounds.screen - 1, before.size)
    return left.at[screen].add(fresh_m2, mode="drop")


@formula
def thinned(
    smoke: Smoke, weather: Weather, radius_m: ArrayLike, smoke_m2: Array, span_ms: Array, dice: Dice
) -> Int32[Array, " screen"]:
    """What is left of some clouds after a time."""
    life_ms = 1000 * _life_s(smoke, weather, radius_m)
    return dice.rounded(Purpose.SMOKE, widen(smoke_m2) * jnp.exp(-widen(span_ms) / life_ms))


def dimmed(
    view: Viewpoint, screens: Clouds, observer: Units, target: Units, look: Appearance
) -> Appearance:
    """How one target looks through whatever smoke lies between."""
    world = view.world
    return _dimmed(world.model.smoke, world.steps_per_m, row(screens), observer, target, look)


@formula
def _dimmed(
    smoke: Smoke, steps_per_m: Array, cloud: Clouds, eye: Units, target: Units, look: Appearance
) -> Appearance:
    """Beer and Lambert: contrast falls as exp(-extinction x path). Aircraft see over most."""
    run_x, run_y = (widen(run) / steps_per_m for run in (target.x - eye.x, target.y - eye.y))
    to_x, to_y = cloud.x_m - widen(eye.x) / steps_per_m, cloud.y_m - widen(eye.y) / steps_per_m
    length_m = jnp.sqrt(run_x**2 + run_y**2) + 1e-9
    along_m = (to_x * run_x + to_y * run_y) / length_m
    half_chord_m = jnp.sqrt((cloud.radius_m**2 - (to_x**2 + to_y**2 - along_m**2)).clip(0.0))
    eye_low, target_low = (
        smoke.height_m / jnp.maximum(widen(each.altitude_cm) / 100, smoke.height_m)
        for each in (eye, target)
    )
    enters_m = jnp.maximum(along_m - half_chord_m, length_m * (1 - eye_low))
    leaves_m = jnp.minimum(along_m + half_chord_m, length_m * target_low)
    loss_db = DB_PER_NEPER * (cloud.extinction_per_m * (leaves_m - enters_m).clip(0.0)).sum()
    narrowed: Appearance = jax.tree.map(
        narrow,
        look.replace(
            visual_db=look.visual_db - loss_db,
            thermal_db=look.thermal_db - smoke.thermal_share * loss_db,
        ),
    )
    return narrowed
