"""Stage: men who are loaded pick a mark, and loose at where he will be."""

import jax.numpy as jnp
from jax import Array

from swjax.engine import arms, crew, exposure, smoke
from swjax.engine.battle import NONE, RANK_BITS, Load
from swjax.engine.equipment import Ammunition, TargetClass, Weapons
from swjax.engine.parameters import Model
from swjax.engine.ranks.anatomy import Flags, Floats, Gauge, Ints, Real, Soldiers, share, vigour
from swjax.engine.ranks.foes import UNIT, along_and_across, friends_between
from swjax.engine.ranks.muster import Muster, Outline, group_sums
from swjax.engine.ranks.tables import Formations, Shots
from swjax.engine.state import Purpose, Side, kept
from swjax.engine.viewpoint import Viewpoint, slot_of_key
from swjax.kernels import grid, pairwise, sight
from swjax.kernels.ballistics import GRAVITY_M_PER_S2
from swjax.kernels.draws import Dice, pair_word
from swjax.kernels.formations import OPEN_ORDER, Shape
from swjax.kernels.fusion import settled
from swjax.kernels.precision import formula, log_steps, narrow, scaled, widen
from swjax.kernels.tables import Record, row, take
from swjax.kernels.worklist import Item, Update, visit_where

_DANGER_M = 60.0  # before and behind the mark, beyond which a flat shot is taken to be spent
_DRIFT_M = 20.0  # that smoke must be blown to clear a line
_SCATTER_BITS = 6  # of a key, which spread a volley over the enemy's front


class _Aim(Record):
    mark: Ints
    is_masked: Flags
    shooters: Floats
    haze: Floats


def shoot(view: Viewpoint, roll: Muster, theirs: Outline) -> Side:
    """Those at grips neither shoot nor are aimed at."""
    world, men, now_ms = view.world, Soldiers.own(view), view.clock.now_ms
    units, group, frames = men.state, men.unit.roster.group, kept(view.side.formations)
    shooters = _shooters(men, roll.stations.rank, row(frames, group))
    reach = arms.reach_by_class(world, men.unit)[TargetClass.INFANTRY]
    is_loaded = (units.ready_ms <= now_ms) & (kept(men.body.shots).rounds == 0) & (reach >= 0)
    is_loaded &= crew.will_fight(view, men.unit) & men.stands(now_ms) & (units.target < 0)
    mark = _marks(view, men, is_loaded & (shooters > 0), reach)

    is_level = (men.kit.shooting_ranks > 0) & (mark >= 0)
    in_the_way = friends_between(view, men, is_level, mark, 0 * shooters, other_groups=True)
    their_haze = take(theirs.haze, take(view.enemy_force.roster.group, jnp.maximum(mark, 0)))
    aim = _Aim(mark, in_the_way > 0, shooters, _sum(take(roll.outline.haze, group), their_haze))
    before = (kept(men.body.shots), units.rounds, units.ready_ms, units.fired_ms)
    shots, rounds, ready_ms, fired_ms = visit_where(mark >= 0, _loose, (view, aim), before)

    powder_m2 = take(
        kept(world.equipment.missiles).powder_smoke_m2, shots.ammunition
    ) * shots.rounds.astype(jnp.float32)
    _, fresh_m2 = group_sums(view, fired_ms == now_ms, scaled(powder_m2, 1.0))
    side = view.with_units(
        body=men.body.replace(shots=shots),
        rounds=rounds,
        ready_ms=ready_ms,
        fired_ms=fired_ms,
    )
    return side.replace(formations=frames.replace(smoke_m2=_thinned(view) + fresh_m2))


@formula
def _sum(first: Array, second: Array) -> Floats:
    return narrow(first + second)


def _thinned(view: Viewpoint) -> Ints:
    world, first = view.world, kept(view.force.support.files).first
    dice, before = (
        view.clock.dice(row(view.force.roster, first)),
        kept(view.side.formations).smoke_m2,
    )
    elapsed_ms = world.tick_ms * kept(world.grain).review_ticks
    return smoke.thinned(world.model.smoke, world.weather, _DRIFT_M, before, elapsed_ms, dice)


@formula
def _shooters(men: Soldiers, rank: Ints, frame: Formations) -> Floats:
    """The soldiers of each body who have a clear shot. In open order more ranks do."""
    opening = 1 + (OPEN_ORDER - 1) * share(frame.extent) * (frame.shape == Shape.SKIRMISH)
    ranks = men.kit.shooting_ranks * opening - widen(rank) * men.depth
    ranks = jnp.where(men.kit.shooting_ranks > 0, ranks.clip(0.0, men.depth), men.depth)
    return narrow(men.abreast * ranks)


def _marks(view: Viewpoint, men: Soldiers, wanted: Flags, reach: Ints) -> Ints:
    """Among the nearest of those now in sight, within 63 degrees of the way his station faces."""
    enemy, picture, intent = view.enemy(), view.side.contacts, men.body.intent
    least = arms.nearest_by_class(view.world, men.unit)[TargetClass.INFANTRY]
    word = view.clock.dice(men.unit.roster).word(Purpose.CHOICE)
    own = (men.state.x, men.state.y, intent.front_x, intent.front_y, least**2, word)
    shows = (picture.seen_ms == view.clock.now_ms) & (enemy.state.target < 0)
    theirs = (picture.x, picture.y, enemy.roster.rank, enemy.state.lasting_word)
    pairs = view.pair_with_enemy(
        view.seekers(wanted, reach, own), grid.crowd_of(picture.x, picture.y, shows, theirs)
    )
    (key,) = pairwise.reduce_pairs(pairs, _mark_key, (), "min")
    return settled(slot_of_key(view.enemy_force.roster, key))


def _mark_key(
    _: tuple[()], own: tuple[Array, ...], enemy: tuple[Array, ...], distance2: Array
) -> list[Array]:
    (x, y, front_x, front_y, least2, word), (to_x, to_y, rank, their_word) = own, enemy
    along, across = along_and_across(to_x - x, to_y - y, front_x, front_y)
    luck = (pair_word(word, their_word) >> 32 - _SCATTER_BITS).astype(jnp.int32)
    key = log_steps(distance2 + 1) + luck << RANK_BITS | rank
    return [jnp.where((2 * along >= across) & (distance2 >= least2), key, grid.NO_KEY)]


def _loose(inputs: tuple[Viewpoint, _Aim], item: Item) -> tuple[Update, ...]:
    """A man who has been waiting for a mark first takes aim."""
    view, aim = inputs[0], row(inputs[1], item.index)
    world, now_ms, gauge = view.world, view.clock.now_ms, Gauge.of(view.world)
    man, mark = Soldiers.own(view, item.index), Soldiers.enemy(view, jnp.maximum(aim.mark, 0))
    state, distance2 = man.state, exposure.squared_distance(man.state, mark.state)
    index = arms.best_load(world, man.unit, jnp.int32(TargetClass.INFANTRY), distance2, now_ms)
    load, left = arms.pick(index, list(zip(man.unit.group.loads, state.rounds, strict=True)))
    weapon = row(world.equipment.weapons, load.weapon)
    ammunition = row(world.equipment.ammunition, load.ammunition)

    is_level, dice = man.kit.shooting_ranks > 0, view.clock.dice(man.unit.roster)
    shown = exposure.showing(world, man.unit, mark.unit, item.wanted & is_level)
    is_clear = (index != NONE) & ~(is_level & (aim.is_masked | (shown == sight.HIDDEN)))
    fires = is_clear & (now_ms - state.ready_ms < world.tick_ms * gauge.review_ticks)
    aim_ms, interval_ms = _times_ms(world.model, man, weapon, dice)
    volleys = (now_ms - state.ready_ms) // interval_ms + 1
    shot = _shot(world.model, gauge, man, mark, (load, weapon, ammunition), aim, dice)
    fired = jnp.where(fires, jnp.minimum(shot.rounds * volleys, left), 0)
    shot = shot.replace(
        rounds=fired,
        lands_ms=now_ms + shot.lands_ms,
        x=shot.x.clip(0, world.terrain.width),
        y=shot.y.clip(0, world.terrain.depth),
    )
    ready_ms = jnp.where(fires, state.ready_ms + volleys * interval_ms, now_ms + aim_ms)
    changes = (
        shot,
        tuple(each - fired * (index == at) for at, each in enumerate(state.rounds)),
        jnp.where(is_clear, ready_ms, state.ready_ms),
        jnp.where(fired > 0, now_ms, state.fired_ms),
    )
    return tuple(Update(item.index, each) for each in changes)


@formula
def _times_ms(model: Model, man: Soldiers, weapon: Weapons, dice: Dice) -> list[Ints]:
    slowness = crew.engagement_slowness(model, man.unit) / jnp.sqrt(vigour(model.ranks, man.body))
    times_ms = (1000 * slowness * each + 1 for each in (weapon.aim_s, weapon.shot_interval_s))
    return dice.rounded_each(Purpose.INTERVAL, *times_ms)


@formula
def _shot(
    model: Model,
    gauge: Gauge,
    man: Soldiers,
    mark: Soldiers,
    arm: tuple[Load, Weapons, Ammunition],
    aim: _Aim,
    dice: Dice,
) -> Shots:
    """At a mean speed v over a range R, a shot comes down at a slope of g R / (2 v^2).

    So it is at a man's height h over a strip h / slope long, which an error in height moves.
    """
    (load, weapon, ammunition), own, theirs = arm, man.state, mark.state
    run = gauge.metres(theirs.fine_x - own.fine_x, theirs.fine_y - own.fine_y)
    reviews = jnp.ceil(widen(narrow(run.length / (ammunition.muzzle_m_s * gauge.review_s))))
    flight_s = reviews * gauge.review_s
    (aside, high), (misjudged, misled) = dice.normals(Purpose.SCATTER), dice.normals(Purpose.SHEAF)
    run += gauge.velocity(mark.body) * (flight_s * (1 + model.fire.lead_error_share * misled))
    range_m, error_m = run.length, _error_mrad(model, man, weapon, aim.haze) * run.length / 1000

    slope = jnp.minimum(GRAVITY_M_PER_S2 * range_m / (2 * ammunition.muzzle_m_s**2), 1.0)
    over_m = high * error_m / slope + misjudged * weapon.ranging_error_share * range_m
    half_m = mark.unit.signature.height_m / (2 * slope) + mark.kit.radius_m
    near_m = jnp.maximum(over_m - half_m, -jnp.minimum(range_m, _DANGER_M))
    far_m = jnp.minimum(over_m + half_m, _DANGER_M)
    middle = run.unit.offset(aside * error_m, range_m + (near_m + far_m) / 2)
    middle = (gauge.metres(own.fine_x, own.fine_y) + middle) * gauge.steps_per_m
    rounds, *strip = dice.rounded_each(
        Purpose.LAUNCH,
        aim.shooters * widen(load.barrels * weapon.burst_rounds),
        *(middle.x, middle.y, run.unit.x * UNIT, run.unit.y * UNIT),
        (far_m - near_m).clip(0.0) / 2 * gauge.steps_per_m,
    )
    flight_ms = reviews.astype(jnp.int32) * gauge.review_ticks * gauge.tick_ms
    return Shots(rounds, load.ammunition, aim.mark, flight_ms, *strip)


def _error_mrad(model: Model, man: Soldiers, weapon: Weapons, haze: Real) -> Real:
    """The standard deviation on each axis."""
    skill = crew.grade_factor(model.crew.aim_error_ratio, man.unit.group.training)
    by_hand = model.ranks.aim_error_mrad * skill
    moving = weapon.moving_error_mrad_per_m_s * widen(man.state.speed_cm_s) / 100
    variance = by_hand**2 + moving**2 + weapon.dispersion_mrad**2
    return jnp.sqrt(variance * (1 + haze) * crew.distress_factor(model, man.state))
