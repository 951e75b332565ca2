"""The model's free parameters, shared by both sides and by every battle.

All defaults are model estimates. These classes are at once the schema of a scenario's `model:`
section and the pytree that the tick reads, where each float has become a traced float32.
"""

from typing import Annotated

from swjax.engine.ranks.parameters import Ranks
from swjax.engine.system_parameters import Bursts, Sea, Smoke, Sustainment, Tracking, Works, between
from swjax.kernels.tables import Record


class Detection(Record):
    """Finding the enemy."""

    search_time_s: Annotated[
        float, between(1e-3, 1e5, "Mean time for a regular crew to find one plain target")
    ] = 40.0
    cycles_to_acquire: Annotated[
        float, between(1e-3, 100, "Cycles across a target at which half of observers find it (N50)")
    ] = 3.0
    full_resolution_db: Annotated[
        float, between(0.1, 100, "SNR at which a sight resolves as finely as it can")
    ] = 12.0
    darkness_exponent: Annotated[
        float, between(0, 1, "In poor light, acuity and contrast sensitivity go as light^this")
    ] = 0.23
    twilight_s: Annotated[float, between(1, 43_200, "Time from sunset to full darkness")] = 3600.0
    cue_gain: Annotated[
        float, between(1, 100, "Gain in apparent size when the crew knows where to look")
    ] = 1.5
    moving_gain: Annotated[
        float, between(1, 100, "Gain in apparent size and search rate against a moving target")
    ] = 1.5
    moving_m_s: Annotated[
        float, between(0.01, 100, "Speed at which the effects of motion on seeing are complete")
    ] = 2.0
    flash_gain: Annotated[
        float, between(1, 100, "Gain in apparent size and search rate against a firing target")
    ] = 3.0
    flash_db: Annotated[float, between(0, 100, "Contrast and noise that firing adds")] = 15.0
    flash_s: Annotated[float, between(0, 3600, "How long firing gives a unit away")] = 10.0
    on_the_move_slowdown: Annotated[
        float, between(1, 100, "Factor on search time for a moving observer")
    ] = 1.5
    unready_slowdown: Annotated[
        float, between(1, 1000, "Factor on search time for a resting unit, until it stands to")
    ] = 4.0
    protective_gear_slowdown: Annotated[
        float, between(1, 100, "Factor on search time in masks and protective suits")
    ] = 1.5
    icing_loss_db: Annotated[
        float, between(0, 100, "Loss on optics and antennas under the worst icing")
    ] = 6.0
    rain_extinction_per_km: Annotated[
        float, between(0, 100, "Visual and thermal extinction at 1 mm/h; it grows as rate^0.63")
    ] = 0.3
    rain_radar_db_per_km: Annotated[
        float, between(0, 100, "One-way radar loss for each mm/h of rain, at 10 GHz")
    ] = 0.015
    thermal_haze_share: Annotated[
        float, between(0, 1, "Thermal extinction as a share of that which limits visibility")
    ] = 0.25
    sound_absorption_db_per_km: Annotated[
        float, between(0, 1000, "Absorption of sound by air and ground")
    ] = 5.0
    sound_fluctuation_db: Annotated[
        float, between(0.01, 100, "Standard deviation of a received sound level")
    ] = 8.0
    refraction: Annotated[
        float, between(0.5, 1000, "Effective over true radius of the earth, for sight lines")
    ] = 4 / 3


class Contacts(Record):
    """What a side remembers of the enemy."""

    refresh_s: Annotated[
        float, between(0, 86_400, "Age at which busy crews look for a reported contact again")
    ] = 20.0
    stale_s: Annotated[float, between(1e-3, 864_000, "Age at which a contact is forgotten")] = 120.0


class Targeting(Record):
    """Choosing a target: the nearest wins, after these factors on its distance."""

    review_s: Annotated[
        float, between(1e-3, 86_400, "Time between a crew's reviews of the known contacts")
    ] = 15.0
    harmless_factor: Annotated[
        float, between(1, 16, "For a contact that cannot hurt the chooser from where it is")
    ] = 4.0
    quiet_factor: Annotated[float, between(1, 16, "For a contact not last seen firing")] = 1.5
    scatter_factor: Annotated[
        float, between(1, 16, "Largest random factor, which spreads a side's fire")
    ] = 2.0


class Fire(Record):
    """Shooting, and what it does."""

    aim_error_mrad: Annotated[
        float, between(0, 100, "Standard deviation of a regular crew's aim in battle")
    ] = 0.3
    aim_time_spread: Annotated[
        float, between(0, 1, "Aiming takes a uniform time, this share either side of its mean")
    ] = 0.5
    lead_error_share: Annotated[
        float, between(0, 10, "Error in lead, as a share of the target's travel during the flight")
    ] = 0.15
    front_arc_deg: Annotated[
        float, between(0, 170, "Full width of the arcs in which front or rear armour is hit")
    ] = 60.0
    armour_spread: Annotated[
        float, between(1e-3, 10, "Standard deviation of the log of the armour that a hit meets")
    ] = 0.25
    reference_penetration_mm: Annotated[
        float, between(1e-3, 1e4, "De Marre's reference: what 6.8 kg of 75 mm shot does at 740 m/s")
    ] = 130.0
    rod_strength_m_s: Annotated[
        float, between(0, 5000, "The speed c in a long rod's exp(-(c/v)^2)")
    ] = 1250.0
    mobility_share: Annotated[
        float, between(0, 1, "Share of disabling hits that stop a vehicle rather than its weapons")
    ] = 0.5
    area_per_man_m2: Annotated[
        float, between(0.1, 1e5, "Ground over which each man of a squad is spread")
    ] = 100.0
    hull_down_exposure: Annotated[
        float, between(0.01, 1, "Share of a unit's height that shows when hull-down")
    ] = 0.35
    dug_in_exposure: Annotated[
        float, between(0.01, 1, "Share of a unit's height that shows when dug in")
    ] = 0.25


class Suppression(Record):
    """Fire that misses. At level 1 a unit takes twice as long, and aims twice as badly."""

    decay_s: Annotated[float, between(0.01, 86_400, "Time for the level to fall by e")] = 20.0
    armoured_share: Annotated[
        float, between(0, 1, "Share of suppression that is felt under armour")
    ] = 0.4
    shaken_level: Annotated[
        float, between(0, 10, "A shaken unit performs as if this much more suppressed")
    ] = 0.5


class Crew(Record):
    """Training, cohesion and readiness. Each ratio is of the worst grade to the best."""

    search_time_ratio: Annotated[float, between(1, 100, "Untrained over elite search time")] = 4.0
    engage_time_ratio: Annotated[
        float, between(1, 100, "Untrained over elite time to aim, fire and reload")
    ] = 3.0
    aim_error_ratio: Annotated[float, between(1, 100, "Untrained over elite aiming error")] = 6.0
    break_rate_ratio: Annotated[
        float, between(1, 1000, "Rate of losing heart at the poorest cohesion over the best")
    ] = 16.0
    stand_to_s: Annotated[
        float, between(0, 86_400, "Time from the alarm until a resting unit can fight")
    ] = 240.0


class Morale(Record):
    """The five-state chain. Rates of worsening are at stress 1, and go as stress squared."""

    interval_s: Annotated[
        float, between(1e-3, 3600, "Time between a unit's stock-takings of its surroundings")
    ] = 20.0
    nearby_m: Annotated[
        float, between(0, 1e6, "Radius within which losses, runaways and enemies are felt")
    ] = 600.0
    odds_radius_m: Annotated[
        float, between(0, 1e6, "Radius within which friends are weighed against known enemies")
    ] = 2500.0
    memory_s: Annotated[
        float, between(0.01, 864_000, "Time for the shock of a loss to fall by e")
    ] = 600.0
    loss_weight: Annotated[
        float, between(0, 100, "Stress if all the men nearby had just been lost")
    ] = 2.0
    suppression_weight: Annotated[float, between(0, 100, "Stress under total suppression")] = 1.0
    odds_weight: Annotated[float, between(0, 100, "Stress at overwhelming odds")] = 0.3
    contagion_weight: Annotated[
        float, between(0, 100, "Stress if all the other men nearby were running")
    ] = 1.0
    shake_per_min: Annotated[float, between(0, 100, "Rate from steady to shaken")] = 0.4
    break_per_min: Annotated[float, between(0, 100, "Rate from shaken to broken")] = 0.2
    rout_per_min: Annotated[float, between(0, 100, "Rate from broken to routed")] = 0.3
    surrender_per_min: Annotated[
        float, between(0, 100, "Rate from broken or routed to surrendered, when overrun")
    ] = 0.5
    rally_per_min: Annotated[
        float, between(0, 100, "Rate from shaken or broken to the state above, without stress")
    ] = 0.2
    routed_rally_per_min: Annotated[
        float, between(0, 100, "Rate from routed to broken, without stress")
    ] = 0.05


class Movement(Record):
    """Getting about."""

    slope_drag: Annotated[
        float, between(0, 100, "Speed falls as exp(-this x grade) uphill, half as fast downhill")
    ] = 3.5
    formation_slack_m: Annotated[
        float, between(1, 1e6, "Lead over its group's hindmost mover at which a unit stops")
    ] = 200.0
    protective_gear_pace: Annotated[
        float, between(0.01, 1, "Factor on the speed of men on foot in protective suits")
    ] = 0.7


class Model(Record):
    """Every free parameter of the rules."""

    detection: Detection = Detection()
    contacts: Contacts = Contacts()
    targeting: Targeting = Targeting()
    fire: Fire = Fire()
    suppression: Suppression = Suppression()
    crew: Crew = Crew()
    morale: Morale = Morale()
    movement: Movement = Movement()
    tracking: Tracking = Tracking()
    bursts: Bursts = Bursts()
    smoke: Smoke = Smoke()
    sea: Sea = Sea()
    works: Works = Works()
    sustainment: Sustainment = Sustainment()
    ranks: Ranks = Ranks()
