"""Stochastic Warfare's files, as far as they bear on a battle. Lengths are in metres."""

from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from swjax.scenario import limits
from swjax.scenario.errors import InputError, dotted
from swjax.scenario.importing.report import ImportReport
from swjax.scenario.reading import read_file

Amount = Annotated[float, Field(ge=0)]
Count = Annotated[int, Field(ge=0, le=limits.UNITS_PER_SIDE)]
Position = Annotated[list[float], Field(min_length=2)]


class Foreign(BaseModel):
    """Keys that are not named here stay in `model_extra`. An empty key is one left out."""

    model_config = ConfigDict(extra="allow", allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, data: Any) -> Any:
        return {k: v for k, v in data.items() if v is not None} if isinstance(data, dict) else data


class Crew(Foreign):
    count: Count = 1


class Equipment(Foreign):
    name: str
    category: str = ""


class Unit(Foreign):
    unit_type: str
    display_name: str = ""
    domain: str = "ground"
    max_speed: Amount
    crew: list[Crew] = Field(default_factory=list)
    equipment: list[Equipment] = Field(default_factory=list)
    training_level: float = 0.5
    armor_front: Amount = 0
    armor_side: Amount = 0
    ground_type: str = ""
    aerial_type: str = ""
    naval_type: str = ""
    ad_type: str = ""
    support_type: str = ""
    displacement: Amount = 0

    @property
    def heads(self) -> int:
        return max(sum(each.count for each in self.crew), 1)

    def carried(self, category: str) -> list[str]:
        return [each.name for each in self.equipment if each.category.upper() == category]


class Weapon(Foreign):
    weapon_id: str
    display_name: str = ""
    category: str
    caliber_mm: Amount = 0
    min_range_m: Amount = 0
    max_range_m: Amount = 0
    rate_of_fire_rpm: Amount = 0
    base_accuracy_mrad: Amount = 0
    muzzle_velocity_mps: Amount = 0
    magazine_capacity: Amount = 0
    compatible_ammo: list[str] = Field(default_factory=list)


class Ammunition(Foreign):
    ammo_id: str
    display_name: str = ""
    ammo_type: str = ""
    penetration_mm_rha: Amount = 0
    explosive_fill_kg: Amount = 0
    max_speed_mps: Amount = 0


class Sensor(Foreign):
    sensor_id: str
    display_name: str = ""
    sensor_type: str
    max_range_m: Amount = 0


class Looks(Foreign):
    camouflage_factor: Amount = 1


class Echo(Foreign):
    rcs_frontal_m2: Amount = 0


class Signature(Foreign):
    profile_id: str
    visual: Looks = Looks()
    radar: Echo = Echo()


class Overrides(Foreign):
    training_level: float | None = None
    armor_front: Amount | None = None


class Entry(Foreign):
    unit_type: str
    count: Count = 1
    overrides: Overrides = Overrides()


class Side(Foreign):
    side: str
    units: list[Entry] = Field(default_factory=list)
    experience_level: float = 0.5


class Reinforcement(Side):
    arrival_time_s: Amount
    position: Position = [0, 0]
    arrival_sigma: Amount = 0


class Dimensions(Foreign):
    height_m: float | None = None
    width_m: Amount = 200
    radius_m: Amount = 50


class Feature(Foreign):
    type: str
    position: Position
    params: Dimensions = Dimensions()


class Terrain(Foreign):
    width_m: Annotated[float, Field(ge=100, le=limits.MAP_M)]
    height_m: Annotated[float, Field(ge=100, le=limits.MAP_M / 2)]
    terrain_type: str = "flat_desert"
    terrain_source: str = "procedural"
    features: list[Feature] = Field(default_factory=list)


class Weather(Foreign):
    visibility_m: Amount = 10_000
    precipitation: str = ""
    wind_speed_mps: Amount = 0
    wind_direction_deg: float = 270
    sea_state: Amount = 0


class Terms(Foreign):
    threshold: Amount | None = None
    max_duration_s: Amount | None = None


class Condition(Foreign):
    type: str
    side: str = ""
    params: Terms = Terms()


class Objective(Foreign):
    objective_id: str
    position: Position
    radius_m: Amount = 500


class Behaviour(Foreign):
    hold_position: bool = False
    advance_speed_mps: Amount | None = None


class Calibration(Foreign):
    weapon_assignments: dict[str, str] = Field(default_factory=dict)
    defensive_sides: list[str] = Field(default_factory=list)
    side_overrides: dict[str, dict[str, Any]] = Field(default_factory=dict)
    formation_spacing_m: Amount = 50
    visibility_m: Amount | None = None
    roe_level: str = "WEAPONS_FREE"


class Outcome(Foreign):
    name: str
    value: float


class Scenario(Foreign):
    name: str
    date: str
    duration_hours: Annotated[float, Field(gt=0)]
    latitude: float | None = None
    longitude: float | None = None
    era: str = "modern"
    tick_duration_seconds: Amount | None = None
    terrain: Terrain
    weather_conditions: Weather = Weather()
    sides: list[Side] = Field(default_factory=list)
    blue_forces: Side | None = None
    red_forces: Side | None = None
    objectives: list[Objective] = Field(default_factory=list)
    victory_conditions: list[Condition] = Field(default_factory=list)
    reinforcements: list[Reinforcement] = Field(default_factory=list)
    behavior_rules: dict[str, Behaviour] = Field(default_factory=dict)
    calibration_overrides: Calibration = Calibration()
    documented_outcomes: list[Outcome] = Field(default_factory=list)
    sources: list[str] = Field(default_factory=list)


class Catalogue(NamedTuple):
    """By id. The fields are named as the folders are."""

    units: dict[str, Unit]
    weapons: dict[str, Weapon]
    ammunition: dict[str, Ammunition]
    sensors: dict[str, Sensor]
    signatures: dict[str, Signature]


def read[Model: Foreign](model: type[Model], path: Path) -> Model:
    """As its own program reads it, where the last of two equal keys holds."""
    document = read_file(path, last_key_holds=True)
    try:
        return model.model_validate(document.data)
    except ValidationError as error:
        fault = error.errors()[0]
        where = (document.locate(fault["loc"]), dotted(fault["loc"]))
        problem = f"{fault['msg'].lower()}, for a Stochastic Warfare {model.__name__.lower()}"
        raise InputError(": ".join(filter(None, (*where, problem)))) from None


def data_folder(scenario: Path) -> Path:
    """The nearest folder round a scenario that has units, or the one above it if that is an era."""
    for folder in scenario.resolve().parents:
        if (folder / "units").is_dir():
            return folder.parents[1] if folder.parent.name == "eras" else folder
    raise InputError(f"{scenario}: no folder round it has a units folder; name one with --data")


def read_catalogue(data: Path, era: str, report: ImportReport) -> Catalogue:
    """The modern entries, under those of the era."""
    roots = [data, *(each for each in data.glob("eras/*") if each.name == era)]
    if not any((root / "units").is_dir() for root in roots):
        raise InputError(f"{data}: has no units folder; name the folder that holds it")
    found: list[dict[str, Any]] = []
    models: tuple[type[Foreign], ...] = (Unit, Weapon, Ammunition, Sensor, Signature)
    for folder, model in zip(Catalogue._fields, models, strict=True):
        found.append({})
        for path in (path for root in roots for path in sorted((root / folder).rglob("*.yaml"))):
            try:
                entry = read(model, path)
            except InputError as error:
                report.leave_out(f"A file that could not be read: {error}")
            else:
                found[-1][getattr(entry, next(iter(model.model_fields)))] = entry
    return Catalogue(*found)
