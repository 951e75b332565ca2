"""The free parameters of the optional systems. All defaults are model estimates."""

from typing import Annotated, Any

from pydantic import Field

from swjax.kernels.tables import Record


def between(low: float, high: float, description: str) -> Any:
    """A parameter's limits and meaning."""
    return Field(ge=low, le=high, description=description)


class Tracking(Record):
    """Estimating where the enemy is."""

    manoeuvre_s: Annotated[
        float, between(0.1, 1e6, "A contact's top speed over this is its supposed acceleration")
    ] = 60.0
    in_sights_error_m: Annotated[
        float, between(0.01, 1e4, "Error in the place of a target that a gunner has in his sights")
    ] = 10.0
    sidelobe_db: Annotated[
        float, between(0, 100, "How much less a radar receives from a jammer outside its beam")
    ] = 30.0


class Bursts(Record):
    """Rounds in flight. Shares are of the lethal area against standing men."""

    soft_vehicle_share: Annotated[float, between(0, 1, "Against soft vehicles")] = 0.3
    light_armour_share: Annotated[float, between(0, 1, "Against light armour")] = 0.06
    armour_share: Annotated[float, between(0, 1, "Against armour")] = 0.015
    suppression_reach: Annotated[
        float, between(1, 20, "How many times further a burst suppresses than it harms")
    ] = 4.0
    wind_error_share: Annotated[
        float,
        between(0, 1, "Share of the wind's run during a flight that gunners do not allow for"),
    ] = 0.1
    salvo_weight: Annotated[
        float, between(0.1, 1000, "Warheads sent at a hull at once, over its staying power")
    ] = 12.0
    damage_spread: Annotated[
        float, between(0, 1, "Standard deviation of a hit's damage to a hull, over its mean")
    ] = 0.33


class Smoke(Record):
    """Screens."""

    life_s: Annotated[float, between(1, 86_400, "Time to thin by e in still air")] = 120.0
    height_m: Annotated[float, between(1, 1000, "Depth of the cloud")] = 30.0
    thermal_share: Annotated[
        float, between(0, 1, "Thermal extinction as a share of visual extinction")
    ] = 0.2


class Sea(Record):
    """Ships and sonar. Levels are in dB over 1 micropascal."""

    calm_noise_db: Annotated[float, between(0, 200, "Ambient noise in a calm")] = 55.0
    noise_db_per_state: Annotated[float, between(0, 20, "More for each sea state")] = 3.5
    noise_db_per_m_s: Annotated[
        float, between(0, 20, "Rise with a hull's speed, in what it radiates and what it hears")
    ] = 1.5
    absorption_db_per_km: Annotated[float, between(0, 100, "Absorption of sound by water")] = 0.5
    fluctuation_db: Annotated[
        float, between(0.01, 100, "Standard deviation of a received level")
    ] = 8.0
    slowing_per_state: Annotated[
        float, between(0, 0.1, "Share of a surface ship's speed that each sea state takes")
    ] = 0.04
    roll_mrad_per_state: Annotated[
        float, between(0, 100, "Error that each sea state adds to a ship's gunnery")
    ] = 0.4


class Works(Record):
    """Digging, wire and mines."""

    dig_in_s: Annotated[float, between(1, 864_000, "Time to dig in")] = 3600.0
    wire_going: Annotated[float, between(0.001, 1, "Factor on the speed of men in wire")] = 0.1
    track_share: Annotated[
        float, between(0, 1, "Share of a vehicle's or a man's width that sets off mines")
    ] = 0.35
    mine_warhead_kg: Annotated[float, between(0, 1e4, "What a mine does to a hull")] = 100.0


class Sustainment(Record):
    """Supply, sorties and headquarters."""

    interval_s: Annotated[float, between(1, 3600, "Time between issues of stores")] = 20.0
    reach_m: Annotated[float, between(1, 1e6, "Distance over which stores are issued")] = 500.0
    reserve_s: Annotated[
        float, between(0, 36_000, "Fuel that an aircraft means to have left when it lands")
    ] = 300.0
    headless_delay_s: Annotated[
        float, between(0, 86_400, "Added to reports, orders and calls with all headquarters lost")
    ] = 300.0
