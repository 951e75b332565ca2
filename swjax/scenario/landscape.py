"""The schema of a scenario's terrain."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from swjax.scenario import limits
from swjax.scenario.errors import PlacedError
from swjax.scenario.fields import AnyCase, Length, Line, Name, Point, Polygon, Section, Share, Whole

Height = Annotated[float, Field(ge=-5000, le=5000)]
Tall = Annotated[float, Field(ge=0.01, le=300)]
Going = Annotated[float, Field(ge=0.01, le=4)]
Work = Annotated[float, Field(ge=0.001, le=100_000)]
Traffic = Annotated[Literal["vehicles", "infantry"], AnyCase]
FewFeatures = Field(max_length=limits.TERRAIN_FEATURES)


class Relief(Section):
    """Rolling ground from smooth noise. It is the same in every run."""

    amplitude_m: Annotated[float, Field(ge=0, le=3000)]
    """The ground stays within this of level 0."""
    wavelength_m: Length
    """Roughly, the distance from one rise to the next."""
    seed: Annotated[int, Field(ge=0, lt=2**32), Whole] = 0


class Hill(Section):
    at_m: Point
    radius_m: Length
    """To its foot."""
    height_m: Height
    """Negative for a hollow."""


class Ridge(Section):
    line_m: Line
    """Its crest."""
    width_m: Length
    """From foot to foot."""
    height_m: Height
    """Negative for a valley."""


class Berm(Section):
    """A bank too narrow to stand on. Its crest blocks sight exactly, however thin it is."""

    line_m: Line
    width_m: Length
    """Of the strip that is slow to cross."""
    height_m: Annotated[float, Field(ge=0.01, le=1000)]
    going: Going = 0.3
    """The factor on speed while crossing."""


class Shape(Section):
    """A polygon, or a strip along a line."""

    polygon_m: Polygon | None = None
    line_m: Line | None = None
    width_m: Length | None = None
    """Of the strip along line_m."""

    @model_validator(mode="after")
    def _check_shape(self) -> Self:
        chosen = self.one_of("polygon_m", "line_m")
        self.allow_for(chosen, chosen, {"polygon_m": (), "line_m": ("width_m",)})
        return self


class Area(Shape):
    """A kind of ground. Where areas overlap, the last one listed holds."""

    cover: Share = 0.0
    """The share of otherwise damaging rounds that walls, trunks and rocks stop."""
    concealment: Annotated[float, Field(ge=0, le=0.999)] = 0.0
    """The share of a unit's outline that is hidden from sight."""
    going: Going = 1.0
    """The factor on speed, and on the distance that fuel lasts."""
    height_m: Tall | None = None
    """Of its trees or walls, which block the sight lines that pass through it."""
    closed_to: Annotated[list[Traffic], Field(min_length=1, max_length=2)] | None = None
    """Who must go round it."""


class Building(Area):
    """A building or a block of them: an area with other defaults."""

    cover: Share = 0.6
    concealment: Annotated[float, Field(ge=0, le=0.999)] = 0.6
    going: Going = 0.5
    height_m: Tall | None = 8.0
    closed_to: Annotated[list[Traffic], Field(min_length=1, max_length=2)] | None = ["vehicles"]  # noqa: RUF012


class Road(Section):
    """It runs through areas and buildings, but needs a bridge to cross water."""

    line_m: Line
    going: Going = 1.5
    """The factor on speed, and on the distance that fuel lasts."""


class Bridge(Section):
    line_m: Line
    """From bank to bank."""
    standing: bool = True
    """If not, it is a site at which engineers can build one."""
    work_man_h: Work = 20.0
    """To build it, or to demolish it."""


class Obstacle(Shape):
    """A stretch of wire, which slows men on foot, or of ditch, which stops vehicles."""

    work_man_h: Work = 10.0
    """To breach it, after which the whole stretch can be crossed."""


class Minefield(Obstacle):
    mines_per_m2: Annotated[float, Field(ge=0, le=10)] = 0.002
    laid_by: Name | None = None
    """The side that knows its lanes, and crosses it safely."""
    marked: bool = False
    """Whether the other side knows of it, and goes round if it can."""


class Heights(Section):
    """A raster of real heights, as saved results keep what `elevation_file` gave."""

    cell_m: Length
    columns: Annotated[int, Field(ge=2, le=limits.ELEVATION_CELLS + 2), Whole]
    data: str
    """Base64 of zlib of little-endian int32 decimetres, in rows from the south-west corner.
    Each is the rise from its western neighbour, and the first of a row is from level 0."""


class Terrain(Section):
    """The map. Real heights and those of relief, hills and ridges add up."""

    size_m: Annotated[
        list[Annotated[float, Field(ge=10, le=limits.MAP_M)]], Field(min_length=2, max_length=2)
    ]
    """East-west, then north-south."""
    latitude_deg: Annotated[float, Field(ge=-90, le=90)] | None = None
    """Of the map's centre; south is negative."""
    longitude_deg: Annotated[float, Field(ge=-180, le=180)] | None = None
    """Of the map's centre; west is negative."""
    elevation_file: str | None = None
    """A GeoTIFF or an SRTM .hgt, from the scenario's folder."""
    features_file: str | None = None
    """A GeoJSON file of cover, roads, water, works and routes, from the scenario's folder."""
    heights: Heights | None = None
    cell_m: Length | None = None
    """Spacing of the height raster. By default a sixteenth of the narrowest landform."""
    sea_level_m: Height | None = None
    """Ground at or below this is sea. On a map with no landforms, 0 makes open ocean."""
    relief: Relief | None = None
    hills: Annotated[dict[Name, Hill], FewFeatures] = Field(default_factory=dict)
    ridges: Annotated[dict[Name, Ridge], FewFeatures] = Field(default_factory=dict)
    berms: Annotated[dict[Name, Berm], FewFeatures] = Field(default_factory=dict)
    hull_down: Annotated[dict[Name, Shape], FewFeatures] = Field(default_factory=dict)
    """Firing positions: any unit that halts in one is hull-down."""
    areas: Annotated[dict[Name, Area], FewFeatures] = Field(default_factory=dict)
    buildings: Annotated[dict[Name, Building], FewFeatures] = Field(default_factory=dict)
    trenches: Annotated[dict[Name, Shape], FewFeatures] = Field(default_factory=dict)
    """Men on foot who halt in one are dug in."""
    water: Annotated[dict[Name, Shape], FewFeatures] = Field(default_factory=dict)
    """Rivers, lakes and bays, which only ships cross."""
    roads: Annotated[dict[Name, Road], FewFeatures] = Field(default_factory=dict)
    bridges: Annotated[dict[Name, Bridge], FewFeatures] = Field(default_factory=dict)
    minefields: Annotated[dict[Name, Minefield], FewFeatures] = Field(default_factory=dict)
    wire: Annotated[dict[Name, Obstacle], FewFeatures] = Field(default_factory=dict)
    ditches: Annotated[dict[Name, Obstacle], FewFeatures] = Field(default_factory=dict)
    routes: Annotated[dict[Name, Line], FewFeatures] = Field(default_factory=dict)
    """Lists of waypoints, for orders to name."""

    @property
    def obstacles(self) -> dict[str, tuple[str, Bridge | Obstacle]]:
        """All that engineers can work on, by name, each with the key that it stands under."""
        kinds = ("minefields", "wire", "ditches", "bridges")
        return {name: (kind, each) for kind in kinds for name, each in getattr(self, kind).items()}

    @model_validator(mode="after")
    def _check_terrain(self) -> Self:
        for key in ("latitude_deg", "longitude_deg", "elevation_file", "features_file"):
            if getattr(self, key) is not None:
                self.require(f"a map with {key}", "latitude_deg", "longitude_deg")
        if self.elevation_file is not None:
            self.refuse("a map with an elevation_file", "heights")
        for kind in ("minefields", "wire", "ditches"):
            for name in getattr(self, kind):
                if (other := self.obstacles[name][0]) != kind:
                    raise PlacedError((kind, name), f"is also a name in {other}; rename one")
        if len(self.obstacles) > limits.TERRAIN_FEATURES:
            raise PlacedError(
                (), f"has over the limit of {limits.TERRAIN_FEATURES} obstacles and bridges"
            )
        return self
