"""The parts of a `Battle` that only optional systems read.

They stand apart from the tables that every stage joins, so a battle without those systems does
not even trace them. Rows of other tables are stored plus 1, which leaves 0 to mean none.
"""

import enum

from jax import Array
from jaxtyping import Bool, Float32, Int16, Int32

from swjax.engine.detail_tables import Parties
from swjax.engine.ranks.tables import Files
from swjax.kernels.tables import Record

ByLeg = Int32[Array, "group leg"]


class Engagement(enum.IntEnum):
    FREE = 0
    RETURN = 1
    HOLD = 2


class Until(enum.IntEnum):
    """What completes a leg."""

    ARRIVED = 0
    FIRED = 1
    WORKED = 2
    UNLOADED = 3
    LOADED = 4


class Tasks(Record):
    """What a group does on each leg of its orders, besides moving. Zero asks for nothing."""

    order: ByLeg  # plus 1
    until: ByLeg
    loops: Bool[Array, "group leg"]  # part of a circuit, on which nobody waits for the hindmost
    back: ByLeg  # on a circuit's last leg, how many legs it has
    field: ByLeg  # plus 1
    engagement: ByLeg
    silent: Bool[Array, "group leg"]
    digs: Bool[Array, "group leg"]
    searches: Bool[Array, "group leg"]
    takes_off: Bool[Array, "group leg"]
    homeward: Bool[Array, "group leg"]
    egress: ByLeg  # the leg from which it withdraws, where that is still to come; or 0
    altitude_m: Float32[Array, "group leg"]
    pursue_within_m: Float32[Array, "group leg"]
    radius_m: Float32[Array, "group leg"]
    load: ByLeg
    shots: ByLeg
    screen: ByLeg  # plus 1
    obstacle: ByLeg  # plus 1
    start_on_loss_share: Float32[Array, "group leg"]
    start_on_losing: ByLeg  # an objective, plus 1
    start_on_taking: ByLeg
    shape: ByLeg  # of soldiers' formation
    front: ByLeg  # the heading that they are to keep, plus 1
    charges: Bool[Array, "group leg"]


class Roles(Record):
    """Each group's part in its side."""

    tier: Int32[Array, " group"]  # units are binned with others of like reach and speed
    launches: Bool[Array, " group"]
    artillery: Bool[Array, " group"]
    emitter: Bool[Array, " group"]
    headquarters: Bool[Array, " group"]
    pinned: Bool[Array, " group"]
    arrives_s: Float32[Array, " group"]
    stores_share: Float32[Array, " group"]
    sorties: Int32[Array, " group"]


class Lanes(Record):
    """Places for rounds in flight. Each unit has a ring of its own, as long as it could fill."""

    first: Int32[Array, " slot"]
    count: Int32[Array, " slot"]
    owner: Int32[Array, " lane"]
    demand: Float32[Array, ""]  # unrounded, so that any number that sizes the rings shows as built


class Screens(Record):
    """The ground that each order to lay smoke covers. Padding has no radius."""

    x: Int32[Array, " screen"]
    y: Int32[Array, " screen"]
    radius_m: Float32[Array, " screen"]


class Support(Record):
    """One side's part."""

    order_delay_s: Float32[Array, ""]
    call_for_fire_s: Float32[Array, ""]
    roles: Roles
    tasks: Tasks
    lanes: Lanes
    screens: Screens
    parties: Parties
    base: Int32[Array, " slot"]  # the slot that an aircraft flies from, plus 1
    jammers: Int32[Array, " jammer"]  # slots, plus 1
    waits_at: Bool[Array, " obstacle"]  # minefields that the side has orders to breach
    has_laid: Bool[Array, " obstacle"]
    files: Files | None = None  # in a battle of soldiers


class Traffic(enum.IntEnum):
    """Each is a bit of `Ways.cells`."""

    INFANTRY = 0
    VEHICLES = 1
    SHIPS = 2


class Layer(enum.IntEnum):
    """A cell of `Ways.cells` holds one obstacle of each, above the bits of its traffic."""

    MINES = 0
    WIRE = 1
    GAPS = 2  # ditches and bridges


LAYER_BITS = 9
MINE_BITS = 20  # of the fraction, in counts of mines

# An entry of a flow field: a place in NEIGHBOURS, then this flag, then the cells to go.
NEIGHBOURS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))
DIRECT = 8  # nothing is gained from here by going round
TO_GO_SHIFT = 4


class Obstacles(Record):
    """Row 0 stands for none, and is always open."""

    work_man_s: Int32[Array, " obstacle"]
    closed_at_start: Bool[Array, " obstacle"]  # enough work reverses it
    stops_infantry: Bool[Array, " obstacle"]
    filled_share: Float32[Array, " obstacle"]  # of the ground in its cells
    mines_per_fine_step: Float32[Array, " obstacle"]  # for each metre of track, times 2^MINE_BITS


class Ways(Record):
    """Where units can go, on a raster of cells, and the best way from each to each destination."""

    routed: Bool[Array, ""]
    cell_fine: Int32[Array, ""]
    cells: Int32[Array, "north east"]
    fields: Int16[Array, "field north east"]
    detours: Int32[Array, "field obstacle"]  # the field, plus 1, that shuns the obstacle too; or 0
    obstacles: Obstacles


class Sun(Record):
    known: Bool[Array, ""]
    latitude_deg: Float32[Array, ""]
    longitude_deg: Float32[Array, ""]
    day: Int32[Array, ""]  # of the date, from 1 January 2000
    utc_offset_h: Float32[Array, ""]
