"""The parts of a `Battle` and of a `State` that only a battle of soldiers has.

A body is one slot. It stands for one soldier or, with `men_per_body`, for a block of them.
"""

from jax import Array
from jaxtyping import Float32, Int32

from swjax.kernels.tables import Record

BySlot = Int32[Array, " slot"]
ByGroup = Int32[Array, " group"]

WHOLE = 1 << 16  # a share of 1
TURN = 1 << 24  # a heading of 360 degrees
FACING = 1 << 14  # the length of a direction


class Files(Record):
    """How one side is drawn up. A group's slots run file by file, each from front to rear."""

    soldiers: BySlot  # that each body stands for
    file_start: BySlot  # the first slot of its file
    facing_x: BySlot  # at the start
    facing_y: BySlot
    first: ByGroup  # slot
    files: ByGroup  # of bodies, at the start
    ranks: ByGroup
    abreast: Float32[Array, " group"]  # soldiers in a body's front rank
    spacing_m: Float32[Array, " group"]  # of soldiers
    stamina: Float32[Array, " group"]
    fine_x: ByGroup  # the opening frame
    fine_y: ByGroup
    heading: ByGroup


class Grain(Record):
    """How coarse the bodies are."""

    scale: Float32[Array, ""]  # the root of men_per_body, by which times of reaction are stretched
    review_ticks: Int32[Array, ""]  # between reviews, at which men look about and dress ranks


class Formations(Record):
    """Each group's frame of stations."""

    fine_x: ByGroup
    fine_y: ByGroup
    heading: ByGroup
    shape: ByGroup
    extent: ByGroup  # the share of the way from line to that shape
    slip_mm: ByGroup  # ground lost in a pursuit
    smoke_m2: ByGroup


class Intent(Record):
    """What each body means to do until the next review. Motions are in fine steps a tick."""

    goal_x: BySlot  # its station
    goal_y: BySlot
    drift_x: BySlot  # the station's motion
    drift_y: BySlot
    front_x: BySlot  # the way that the station faces
    front_y: BySlot
    top_step: BySlot
    order: BySlot  # the share of their best at which men dress ranks and brace
    zeal: BySlot  # the share by which it will leave its station for a foe


class Shots(Record):
    """What each body has in the air: the strip of ground over which it flies at a man's height."""

    rounds: BySlot
    ammunition: BySlot
    mark: BySlot  # the enemy slot that it was aimed at
    lands_ms: BySlot
    x: BySlot  # the strip's middle
    y: BySlot
    along_x: BySlot  # a direction
    along_y: BySlot
    half_length: BySlot


class Bodies(Record):
    step_x: BySlot  # fine steps, as measured over the last tick
    step_y: BySlot
    pressure: BySlot  # all the pushes that it has lately received, in mm/s^2
    push_x: BySlot  # their resultant
    push_y: BySlot
    blocked_x: BySlot  # toward those that it touches and that are in its way
    blocked_y: BySlot
    friends_between: BySlot  # it and its foe, in sixteenths of a rank
    stamina: BySlot
    wounds: BySlot  # the share of a man's health that is gone
    down_until_ms: BySlot
    intent: Intent
    shots: Shots | None
