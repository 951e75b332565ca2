"""The largest inputs that are accepted. Anything past these is refused before work starts."""

FILE_BYTES = 4_000_000
NESTING = 20
VALUES = 500_000  # in a file, once its aliases are expanded

UNITS_PER_SIDE = 262_144
MEN_PER_SIDE = 4_000_000
ROUNDS_PER_SIDE = 2_000_000_000  # of one kind of ammunition
GROUPS_PER_SIDE = 4096
FORMATIONS_PER_SIDE = 512  # groups of soldiers
BODIES_PER_GROUP = 50_000
LEGS_PER_GROUP = 64
LOADS_PER_UNIT = 8
SENSORS_PER_UNIT = 6
OBJECTIVES = 32
ROUNDS_IN_FLIGHT = 262_144  # that a side could have in the air at once
JAMMERS_PER_SIDE = 64
SMOKE_SCREENS_PER_SIDE = 64
SPELLS = 31
WEATHER_CHANGES = 1000

MAP_M = 2_000_000
RASTER_CELLS = 2048  # along a side of the map
ELEVATION_CELLS = 1024  # along a side of the map
ELEVATION_BYTES = 2_600_000  # as saved; with IMPORTED_POINTS, it keeps a scenario within FILE_BYTES
IMPORTED_POINTS = 30_000
FEATURES_FILE_BYTES = 100_000_000
FLOW_FIELDS = 512
TERRAIN_FEATURES = 500  # of each kind
POINTS_PER_SHAPE = 1000
BERM_SEGMENTS = 256

TIME_S = 864_000
TICKS = 2_000_000
STAGGER_STEPS = 10_000
