"""What some rounds do to their target: hit, penetration, damage and suppression."""

import enum

import jax.numpy as jnp
from jax import Array
from jaxtyping import Bool, Float32, Float64, Int32

from swjax.engine import arms, crew, exposure, wounds
from swjax.engine.battle import World
from swjax.engine.effects import blow_on
from swjax.engine.equipment import Ammunition, Penetrator, TargetClass, UnitTypes, Weapons
from swjax.engine.parameters import Fire, Model
from swjax.engine.state import Units
from swjax.engine.systems import System
from swjax.engine.viewpoint import Members
from swjax.engine.wounds import Blow, Harm
from swjax.kernels import ballistics
from swjax.kernels.draws import Dice
from swjax.kernels.precision import formula, narrow, scaled, widen
from swjax.kernels.sight import UPPER_HALF
from swjax.kernels.tables import Record, take

Real = Float64[Array, "..."]

_REFERENCE_SHOT_M_S, _REFERENCE_SHOT_KG, _REFERENCE_SHOT_MM = 740.0, 6.8, 75.0
_TINY_M2 = 1e-12  # keeps a perfect weapon's formulas finite


class Aspect(enum.IntEnum):
    FRONT = 0
    SIDE = 1
    REAR = 2


class Shot(Record):
    """Rounds from one firer that arrive at one target within a tick."""

    firer: Members
    target: Members
    weapon: Weapons
    ammunition: Ammunition
    rounds: Int32[Array, ""]
    distance2: Int32[Array, ""]
    showing: Int32[Array, ""]


def aspect(fire: Fire, firer: Units, target: Units) -> Int32[Array, "..."]:
    """Which face a target turns to the firer."""
    to_x, to_y = firer.x - target.x, firer.y - target.y
    ahead = target.facing_x * to_x + target.facing_y * to_y
    abeam = target.facing_x * to_y - target.facing_y * to_x
    end_on = abs(abeam) <= scaled(abs(ahead), _half_arc_tangent(fire), (1 << 31) - 128)
    return jnp.where(end_on, jnp.where(ahead >= 0, Aspect.FRONT, Aspect.REAR), Aspect.SIDE)


@formula
def _half_arc_tangent(fire: Fire) -> Float32[Array, ""]:
    return narrow(jnp.tan(jnp.radians(fire.front_arc_deg / 2)))


@formula
def flight(ammunition: Ammunition, range_m: Real) -> tuple[Real, Real]:
    """Time of flight in s and striking speed in m/s, under drag that goes as speed squared."""
    slowing = ammunition.slowing_per_km * range_m / 1000
    speed_m_s = ammunition.muzzle_m_s * jnp.exp(-jnp.minimum(slowing, 10.0))
    return range_m / jnp.sqrt(ammunition.muzzle_m_s * speed_m_s), speed_m_s


@formula
def _miss_variances_m2(model: Model, shot: Shot, range_m: Real, time_s: Real) -> tuple[Real, Real]:
    """The error budget across and upward. Independent errors add in square."""
    firer, weapon = shot.firer, shot.weapon
    clumsiness = crew.grade_factor(model.crew.aim_error_ratio, firer.group.training)
    distress = crew.distress_factor(model, firer.state)
    jolting_mrad = weapon.moving_error_mrad_per_m_s * widen(firer.state.speed_cm_s) / 100
    aim_mrad = model.fire.aim_error_mrad * clumsiness
    angular_mrad2 = (weapon.dispersion_mrad**2 + aim_mrad**2) * distress**2 + jolting_mrad**2
    angular_m2 = angular_mrad2 * (range_m / 1000) ** 2
    travel_m = widen(shot.target.state.speed_cm_s) / 100 * time_s
    lead_m = model.fire.lead_error_share * clumsiness * travel_m
    # A round that falls g t^2 / 2 lands that much high or low for each 100% error in range.
    drop_m = weapon.ranging_error_share * ballistics.GRAVITY_M_PER_S2 * time_s**2 / 2
    guidance_m = shot.ammunition.guidance_error_m * jnp.sqrt(clumsiness) * distress
    guided = shot.ammunition.guidance_error_m > 0
    guided_m2 = guidance_m**2 + (jolting_mrad * range_m / 1000) ** 2
    return (
        jnp.where(guided, guided_m2, angular_m2 + lead_m**2) + _TINY_M2,
        jnp.where(guided, guided_m2, angular_m2 + drop_m**2) + _TINY_M2,
    )


@formula
def perforation_chance(
    fire: Fire, round_: Ammunition, plate: UnitTypes, facing: Array, speed_m_s: Real
) -> Real:
    """That a round which strikes one face of a unit gets in."""
    solid_mm = fire.reference_penetration_mm * round_.shot_quality
    solid_mm *= ballistics.de_marre_ratio(
        speed_m_s / _REFERENCE_SHOT_M_S,
        round_.mass_kg / _REFERENCE_SHOT_KG,
        round_.calibre_mm / _REFERENCE_SHOT_MM,
    )
    rod_ratio = ballistics.long_rod_ratio(speed_m_s, round_.muzzle_m_s, fire.rod_strength_m_s)
    by_kind = {
        Penetrator.FULL_CALIBRE: solid_mm,
        Penetrator.LONG_ROD: round_.penetration_mm * rod_ratio,
        Penetrator.SHAPED_CHARGE: round_.penetration_mm / plate.shaped_charge_factor,
        Penetrator.EXPLOSIVE: round_.penetration_mm,
    }
    penetration_mm = arms.pick(round_.kind, [by_kind[kind] for kind in Penetrator])
    armour_mm = arms.pick(
        facing, [plate.front_armour_mm, plate.side_armour_mm, plate.rear_armour_mm]
    )
    return ballistics.perforation_chance(penetration_mm, armour_mm, fire.armour_spread)


def resolve(
    world: World, shot: Shot, ammunition: Array, dice: Dice, wanted: Bool[Array, ""]
) -> Harm:
    """Draw what a shot does. `ammunition` is the row of its round."""
    target, afloat = shot.target, shot.firer.type.target_class == TargetClass.SHIP
    exposed = jnp.minimum(
        exposure.exposed_share(world, target), jnp.where(shot.showing == UPPER_HALF, 0.5, 1.0)
    )
    return _resolve(
        world.model,
        shot,
        dice,
        wanted=wanted & (shot.rounds > 0),
        exposed=exposed,
        cover=exposure.area_under(world, target.state).cover,
        facing=aspect(world.model.fire, shot.firer.state, target.state),
        sea_state=jnp.where(afloat, world.weather.sea_state, 0.0)
        if world.has(System.SEA)
        else None,
        blow=blow_on(world, target, take(world.equipment.projectiles.warhead_kg, ammunition)),
        steps_per_m=world.steps_per_m,
        tick_ms=world.tick_ms,
    )


@formula
def _resolve(
    model: Model,
    shot: Shot,
    dice: Dice,
    *,
    wanted: Array,
    exposed: Real,
    cover: Real,
    facing: Array,
    sea_state: Real | None,
    blow: Blow | None,
    steps_per_m: Real,
    tick_ms: Array,
) -> Harm:
    target, round_, rounds = shot.target, shot.ammunition, widen(shot.rounds)
    range_m = exposure.metres(steps_per_m, shot.distance2)
    time_s, speed_m_s = flight(round_, range_m)
    across_m2, upward_m2 = _miss_variances_m2(model, shot, range_m, time_s)
    if sea_state is not None:
        roll_m = model.sea.roll_mrad_per_state * sea_state * range_m / 1000
        upward_m2 += jnp.where(round_.guidance_error_m > 0, 0.0, roll_m**2)
    size = target.signature
    width_m = jnp.where(facing == Aspect.SIDE, size.length_m, size.width_m)
    hit = ballistics.rectangle_hit_chance(width_m, size.height_m * exposed, across_m2, upward_m2)
    gets_in = perforation_chance(model.fire, round_, target.type, facing, speed_m_s)
    damage = hit * gets_in * round_.lethality

    # A round is aimed at one man of a squad, and bursts among all.
    on_foot, bodies = target.type.target_class == TargetClass.INFANTRY, wounds.bodies_of(target)
    spread_m2 = (across_m2 + upward_m2) / 2 + bodies * model.fire.area_per_man_m2 / (2 * jnp.pi)
    blast = jnp.where(on_foot, ballistics.blast_chance(round_.lethal_area_m2, spread_m2), 0.0)
    return wounds.draw_harm(
        model,
        target,
        dice,
        per_body=(1 - cover) * (1 - (1 - damage / bodies) * (1 - blast * exposed)),
        rounds=rounds,
        level=round_.suppression * rounds,
        blow=blow,
        wanted=wanted,
        tick_ms=tick_ms,
    )
