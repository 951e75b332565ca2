"""Ground height and lines of sight, in integers.

Ground is a raster of heights with bilinear interpolation. Crests too sharp for the raster, such
as berms, are walls: segments that a sight line is tested against exactly, however thin they are.
"""

import jax.numpy as jnp
from jax import Array, lax
from jaxtyping import Bool, Float32, Int16, Int32

from swjax.kernels import bits
from swjax.kernels.fusion import settled
from swjax.kernels.precision import scaled
from swjax.kernels.tables import Record, row, shape_of, take
from swjax.kernels.worklist import Item, Update, visit_where

Ints = Int32[Array, "..."]

EARTH_RADIUS_M = 6_371_000.0
CELL_BITS = 8  # raster coordinates count 256ths of a cell
HIDDEN, UPPER_HALF, WHOLE = 0, 1, 2  # how much of a target shows

_FRACTION_BITS = 15  # of the way along a sight line
_WHOLE_WAY = 1 << _FRACTION_BITS
_SAMPLES_PER_ROUND = 16
_TELLING_SAMPLES = (1, 3, 5, 7, 9, 11, 13, 15)


class Walls(Record):
    """Segments, in length steps, that stand above the ground. Padding has no length."""

    x: Int32[Array, " wall"]
    y: Int32[Array, " wall"]
    run_x: Int32[Array, " wall"]
    run_y: Int32[Array, " wall"]
    height_cm: Int32[Array, " wall"]


class Ground(Record):
    """Heights at the nodes of a square raster, whose node [0, 0] is the origin."""

    height_cm: Int32[Array, "north east"]
    raster_per_step: Float32[Array, ""]
    walls: Walls
    canopy_cm: Int16[Array, "north east"]  # of trees and buildings; empty if there are none
    clearing: Int32[Array, ""]  # how far they are seen through, from either end of a line


class SightLine(Record):
    """From an eye to the top of a target. Positions are in length steps."""

    x: Ints
    y: Ints
    eye_cm: Ints
    run_x: Ints
    run_y: Ints
    top_cm: Ints
    target_height_cm: Ints
    drop_cm: Ints  # d^2 / (2 Re): how far the earth curves away over the whole line


def drop_cm_per_m2(refraction: Float32[Array, ""] | float) -> Float32[Array, ""] | float:
    """The earth falls d^2 / (2 k R) below a tangent, where refraction multiplies R by k."""
    return 100 / (2 * EARTH_RADIUS_M * refraction)


def height_cm(ground: Ground, x: Ints, y: Ints) -> Ints:
    """The height of the ground at positions in length steps."""
    return _interpolate(ground, *(scaled(at, ground.raster_per_step) for at in (x, y)))


def corner_heights_cm(ground: Ground, east: Ints, north: Ints) -> list[Ints]:
    """South-west, south-east, north-west and north-east of a raster position."""
    column, line = east >> CELL_BITS, north >> CELL_BITS
    return [take(ground.height_cm, line + up, column + over) for up in (0, 1) for over in (0, 1)]


def _interpolate(ground: Ground, east: Ints, north: Ints) -> Ints:
    def between(low: Ints, high: Ints, at: Ints) -> Ints:
        part = at & ((1 << CELL_BITS) - 1)
        return low + (((high - low) * part + (1 << CELL_BITS - 1)) >> CELL_BITS)

    south_west, south_east, north_west, north_east = corner_heights_cm(ground, east, north)
    south_edge = between(south_west, south_east, east)
    return between(south_edge, between(north_west, north_east, east), north)


def _part(whole: Ints, fraction: Ints) -> Ints:
    """whole x fraction / 2^15 to the nearest integer, for |whole| < 2^24, without overflow."""
    coarse = (whole >> 8) * fraction + (((whole & 255) * fraction) >> 8)
    return (coarse + (1 << _FRACTION_BITS - 9)) >> (_FRACTION_BITS - 8)


def _canopy_cm(ground: Ground, line: SightLine, fraction: Ints, east: Ints, north: Ints) -> Ints:
    """At the nearest node. Units at the edge of a wood see out of it, and can be seen."""
    line_number, column = (
        jnp.clip((at + (1 << CELL_BITS - 1)) >> CELL_BITS, 0, size - 1)
        for at, size in zip((north, east), shape_of(ground.canopy_cm), strict=True)
    )
    span = jnp.maximum(abs(line.run_x), abs(line.run_y))
    from_an_end = _part(span, jnp.minimum(fraction, _WHOLE_WAY - fraction))
    height_cm = take(ground.canopy_cm, line_number, column).astype(jnp.int32)
    return jnp.where(from_an_end > ground.clearing, height_cm, 0)


def _showing_at(ground: Ground, line: SightLine, fraction: Ints, wall_cm: Ints | int) -> Ints:
    """How much of the target shows over the ground at a fraction of the way to it."""
    east, north = (
        scaled(start, ground.raster_per_step) + _part(scaled(run, ground.raster_per_step), fraction)
        for start, run in ((line.x, line.run_x), (line.y, line.run_y))
    )
    rise_cm = line.top_cm - line.eye_cm - _part(line.drop_cm, _WHOLE_WAY - fraction)
    ground_cm = _interpolate(ground, jnp.maximum(east, 0), jnp.maximum(north, 0))
    if shape_of(ground.canopy_cm)[0]:
        ground_cm += _canopy_cm(ground, line, fraction, east, north)
    clearance_cm = line.eye_cm + _part(rise_cm, fraction) - ground_cm - wall_cm
    sees_middle = clearance_cm >= _part(line.target_height_cm >> 1, fraction)
    return (clearance_cm >= 0).astype(jnp.int32) + sees_middle


def _rounds(ground: Ground, line: SightLine) -> Ints:
    """How many rounds of samples it takes to put one in every cell along the line."""
    span = scaled(jnp.maximum(abs(line.run_x), abs(line.run_y)), ground.raster_per_step)
    return (span >> CELL_BITS) // _SAMPLES_PER_ROUND + 1


def _showing_in_round(ground: Ground, line: SightLine, number: Ints | int) -> Ints:
    """Each round spans the whole line, so the first already finds most obstacles."""
    spacing = _WHOLE_WAY // _SAMPLES_PER_ROUND
    offset = lax.div((2 * number + 1) * spacing, 2 * _rounds(ground, line))
    return _showing_at(ground, line, jnp.arange(_SAMPLES_PER_ROUND) * spacing + offset, 0).min()


def is_plainly_hidden(ground: Ground, line: SightLine) -> Bool[Array, ""]:
    """By the bare ground, at a few of the very points that `showing` samples first."""
    spacing = _WHOLE_WAY // _SAMPLES_PER_ROUND
    points = jnp.array(_TELLING_SAMPLES) * spacing + lax.div(spacing, 2 * _rounds(ground, line))
    bare = ground.replace(canopy_cm=jnp.zeros((0, 0), jnp.int16))
    return _showing_at(bare, settled(line), points, 0).min() == HIDDEN


def _showing_over_walls(ground: Ground, line: SightLine) -> Ints:
    walls = row(ground.walls)
    to_x, to_y = walls.x - line.x, walls.y - line.y
    cross = line.run_x * walls.run_y - line.run_y * walls.run_x
    along_line = (to_x * walls.run_y - to_y * walls.run_x) * jnp.sign(cross)
    along_wall = (to_x * line.run_y - to_y * line.run_x) * jnp.sign(cross)
    cross = abs(cross)
    crosses = (along_line > 0) & (along_line < cross) & (along_wall >= 0) & (along_wall <= cross)
    spare_bits = jnp.maximum(17 - lax.clz(cross), 0)
    fraction = lax.div(
        jnp.where(crosses, along_line >> spare_bits, 0) << _FRACTION_BITS,
        jnp.maximum(cross >> spare_bits, 1),
    )
    return jnp.where(crosses, _showing_at(ground, line, fraction, walls.height_cm), WHOLE).min()


def _visit_round(inputs: tuple[Ground, SightLine], item: Item) -> Update:
    return Update(jnp.int32(0), _showing_in_round(*inputs, item.index + 1), "min")


def showing(ground: Ground, line: SightLine, wanted: Bool[Array, ""]) -> Ints:
    """HIDDEN, UPPER_HALF or WHOLE for one sight line. A line that is not wanted is HIDDEN."""
    line = settled(line)
    shown = jnp.where(wanted, _showing_in_round(ground, line, 0), HIDDEN)
    if shape_of(ground.walls.x)[0]:
        shown = jnp.minimum(shown, _showing_over_walls(ground, line))
    most_rounds = max(shape_of(ground.height_cm)) // _SAMPLES_PER_ROUND + 1
    needed = bits.first(jnp.where(shown == HIDDEN, 0, _rounds(ground, line) - 1), most_rounds)
    return visit_where(needed, _visit_round, (ground, line), shown[None], block=128)[0]
