"""Measuring each group from its bodies. Nothing here is kept from one review to the next."""

import jax.numpy as jnp
from jax import Array

from swjax.engine import exposure
from swjax.engine.battle import FINE_BITS
from swjax.engine.ranks.anatomy import (
    Flags,
    Floats,
    Gauge,
    Ints,
    Soldiers,
    direction,
    share,
    vigour,
)
from swjax.engine.ranks.parameters import Ranks
from swjax.engine.ranks.tables import FACING, TURN, Formations
from swjax.engine.state import Morale, kept
from swjax.engine.viewpoint import Viewpoint
from swjax.kernels import bits, formations
from swjax.kernels.fusion import settled
from swjax.kernels.precision import formula, narrow, narrowed, scaled, widen
from swjax.kernels.tables import Record, row, take
from swjax.kernels.vectors import Vector

_STRAGGLING_SPACINGS = 8
_SWAY_M = 0.04
_PART = 16  # of a spacing, in sums of errors
_MILLI = 1000


class Stations(Record):
    """By slot. Only those who are `formed` have one."""

    formed: Flags
    rank: Ints
    offset_x: Ints  # fine steps from the frame's centre
    offset_y: Ints
    front_x: Ints
    front_y: Ints


class Outline(Record):
    """What anyone who sees a group can tell of it: of its ranks, or else of its fugitives."""

    men: Ints
    centre: Vector
    front: Vector
    half_front_m: Floats
    half_depth_m: Floats
    velocity: Vector
    haze: Floats  # the optical depth of its powder smoke

    def nearest(self, point: Vector) -> Vector:
        """The point of it that is nearest to another. Use it inside a `formula`."""
        run = point - self.centre
        across = jnp.clip(run.dot(self.front.right), -self.half_front_m, self.half_front_m)
        ahead = jnp.clip(run.dot(self.front), -self.half_depth_m, self.half_depth_m)
        return self.centre + self.front.offset(across, ahead)


class Measures(Record):
    """By group, of the men in its ranks."""

    files: Ints
    lag: Vector  # from the men to their stations
    fighters_lag: Vector  # the same, of those at grips
    cohesion: Floats
    counter_press_m_s2: Floats
    top_m_s: Floats
    going: Floats
    willing: Floats  # shares of them
    fighting: Floats
    shooting: Floats


class Muster(Record):
    stations: Stations
    outline: Outline
    measures: Measures


def muster(view: Viewpoint) -> Muster:
    stations, files = _stations(view)
    return settled(Muster(stations, _outline(view), _measures(view, stations, files)))


def group_sums(view: Viewpoint, among: Flags, *columns: Array) -> list[Ints]:
    """For each group, how many of some slots it has, and the sum of each column over them."""
    rows = view.force.groups.unit_type.size
    table = jnp.stack(settled([each.astype(jnp.int32) for each in (among, *columns)]), axis=1)
    sums = jnp.zeros((rows, table.shape[1]), jnp.int32)
    at = sums.at[jnp.where(among, view.force.roster.group, rows)]
    return list(at.add(table, mode="drop", wrap_negative_indices=False).T)


@formula
def front_of(frames: Formations) -> Vector:
    return Vector.toward(widen(frames.heading) * (2 * jnp.pi / TURN))


@formula
def top_speed_m_s(model: Ranks, men: Soldiers, going: Array) -> Array:
    """On the level. Tiredness takes from running, and not from walking."""
    walk_m_s = men.unit.type.speed_m_s
    return going * (walk_m_s + (men.kit.run_m_s - walk_m_s) * vigour(model, men.body))


def _stations(view: Viewpoint) -> tuple[Stations, Ints]:
    """Men step up in their files, and files close in, without anyone passing anyone."""
    units, layout, group = view.side.units, kept(view.force.support.files), view.force.roster.group
    formed = units.present & (units.morale < Morale.ROUTED)
    if units.command is not None:
        formed &= ~units.command.given
    before = settled(bits.running_totals(formed.astype(jnp.int32)) - formed)
    rank = settled(before - take(before, layout.file_start))
    leads = formed & (rank == 0)
    leaders = settled(bits.running_totals(leads.astype(jnp.int32)))
    file = leaders - 1 - take(take(leaders - leads, layout.first), group)
    (files,), frames = group_sums(view, leads), kept(view.side.formations)
    # In a column, closing in would send a file from one end of a division to the other.
    in_column = frames.shape == formations.Shape.COLUMN
    as_drawn_up = (layout.file_start - take(layout.first, group)) // take(
        jnp.maximum(layout.ranks, 1), group
    )
    file = jnp.where(take(in_column, group), as_drawn_up, file)
    width = jnp.where(in_column, layout.files, files)
    of_group = (narrowed(front_of(frames)), frames, width, layout.ranks)
    spacing = layout.spacing_m * layout.abreast * view.world.fine_per_m
    offset, front = _station(file, rank, *settled(row(settled((*of_group, spacing)), group)))
    # Nobody stands quite true. Files that did would shove like rigid rods.
    sway = scaled(take(layout.abreast, group) * view.world.fine_per_m, _SWAY_M)
    word = units.lasting_word.astype(jnp.int32)
    untrue = (scaled(sway, each * jnp.float32(2**-15)) for each in (word >> 16, word << 16 >> 16))
    places = [scaled(each, 1.0) + by for each, by in zip((offset.x, offset.y), untrue, strict=True)]
    places += [scaled(each, float(FACING)) for each in (front.x, front.y)]
    return settled(Stations(formed, rank, *places)), files


@formula
def _station(
    file: Ints,
    rank: Ints,
    front: Vector,
    frame: Formations,
    files: Ints,
    ranks: Ints,
    spacing: Array,
) -> tuple[Vector, Vector]:
    counts = map(widen, (file, jnp.maximum(files, 1), rank, ranks))
    at = formations.station(jnp, *counts, shape=frame.shape, extent=share(frame.extent))
    offset = front.offset(at.across, at.ahead) * spacing
    return narrowed((offset, front.offset(at.facing_across, at.facing_ahead)))


def _measures(view: Viewpoint, stations: Stations, files: Ints) -> Measures:
    world, men, units = view.world, Soldiers.own(view), view.side.units
    frames, gauge = row(kept(view.side.formations), men.unit.roster.group), Gauge.of(world)
    lag_x = frames.fine_x + stations.offset_x - units.fine_x
    lag_y = frames.fine_y + stations.offset_y - units.fine_y
    going = exposure.area_under(world, units).going
    terms = _terms(world.model.ranks, gauge, men, stations, (lag_x, lag_y), going)
    flags = (units.morale < Morale.BROKEN, units.target >= 0, units.ready_ms >= view.clock.now_ms)
    sums = group_sums(view, stations.formed, *(scaled(each, 1.0) for each in terms), *flags)
    return _means(world.model.ranks, gauge, files, sums)


@formula
def _terms(
    model: Ranks,
    gauge: Gauge,
    men: Soldiers,
    stations: Stations,
    lag_fine: tuple[Ints, Ints],
    going: Array,
) -> list[Floats]:
    """Each body's part of the sums, scaled so that no sum overflows."""
    lag, front = gauge.metres(*lag_fine), direction(stations.front_x, stations.front_y)
    spacings = lag / (men.spacing_m * men.abreast)
    # A man who has rallied far behind should not hold back the whole frame.
    lag = lag.at_most(8 * model.leash_m * gauge.scale) * gauge.steps_per_m
    error = spacings.at_most(_STRAGGLING_SPACINGS) * _PART
    straggles = jnp.clip(spacings.length / _STRAGGLING_SPACINGS - 1, 0.0, 1.0)
    faces = direction(men.state.facing_x, men.state.facing_y).dot(front).clip(0.0)
    fights = men.state.target >= 0
    counter_press = -Vector.of(men.body.push_x, men.body.push_y).dot(front)
    return narrowed(
        [
            *(lag.x, lag.y, lag.x * fights, lag.y * fights, error.x, error.y, error.dot(error)),
            _MILLI * faces * (1 - straggles),
            counter_press.clip(0.0, 10 * _MILLI),
            _MILLI * top_speed_m_s(model, men, going),
            _MILLI * going,
        ]
    )


@formula
def _means(model: Ranks, gauge: Gauge, files: Ints, sums: list[Ints]) -> Measures:
    means = (widen(each) / widen(jnp.maximum(sums[0], 1)) for each in sums[1:])
    lag_x, lag_y, held_x, held_y, error_x, error_y, error2, *others = means
    in_line, counter_press, top, going, *shares = others
    scatter2 = (error2 - error_x**2 - error_y**2).clip(0.0) / (_PART * model.slack_spacings) ** 2
    cohesion = in_line / _MILLI / (1 + scatter2)
    lag = Vector(lag_x, lag_y) / gauge.steps_per_m
    figures = [cohesion, counter_press / _MILLI, top / _MILLI, going / _MILLI, *shares]
    held = Vector(held_x, held_y) / (gauge.steps_per_m * (shares[1] + 1e-9))
    return Measures(files, narrowed(lag), narrowed(held), *narrowed(figures))


def _outline(view: Viewpoint) -> Outline:
    units, frames, group = view.side.units, kept(view.side.formations), view.force.roster.group
    body, stands = kept(units.body), units.morale < Morale.ROUTED
    present, standing = group_sums(view, units.present, stands)
    among = units.present & (stands | take(settled(4 * standing < present), group))
    sums = group_sums(view, among, units.men, units.x, units.y, body.step_x, body.step_y)
    front, centre = narrowed(front_of(frames)), _centre(sums)
    away = _away(units.x, units.y, *row(settled((centre, front)), group))
    spreads = group_sums(view, among, *(scaled(each, 1.0) for each in away))[1:]
    smoke = (frames.smoke_m2, view.world.model.smoke.height_m)
    return _drawn_round(Gauge.of(view.world), sums, spreads, front, *smoke)


@formula
def _centre(sums: list[Ints]) -> Vector:
    return narrowed(Vector.of(*sums[2:4]) / widen(jnp.maximum(sums[0], 1)))


@formula
def _away(x: Ints, y: Ints, centre: Vector, front: Vector) -> list[Floats]:
    run = Vector.of(x, y) - centre
    return [narrow(abs(run.dot(each))) for each in (front.right, front)]


@formula
def _drawn_round(
    gauge: Gauge,
    sums: list[Ints],
    spreads: list[Ints],
    front: Vector,
    smoke_m2: Ints,
    smoke_height_m: float,
) -> Outline:
    """Men spread evenly over a length lie a quarter of it from the middle, on average."""
    count = widen(jnp.maximum(sums[0], 1))
    half_front_m, half_depth_m = (2 * widen(each) / count / gauge.steps_per_m for each in spreads)
    centre = Vector.of(*sums[2:4]) * (1 << FINE_BITS) / (count * gauge.fine_per_m)
    velocity = Vector.of(*sums[4:6]) / (count * gauge.step_per_m_s)
    haze = widen(smoke_m2) / ((2 * half_front_m + 10) * smoke_height_m)
    return Outline(sums[1], *narrowed((centre, front, half_front_m, half_depth_m, velocity, haze)))
