"""The free parameters of soldiers in formation. All defaults are model estimates."""

from typing import Annotated

from swjax.engine.system_parameters import between
from swjax.kernels.tables import Record


class Ranks(Record):
    """Soldiers in formation."""

    response_s: Annotated[
        float, between(0.3, 10, "Time for a body to take up the pace that it wants")
    ] = 0.8
    dressing_s: Annotated[
        float, between(1, 100, "Time for a man's distance from his station to fall by e")
    ] = 2.5
    turn_deg_s: Annotated[
        float, between(1, 360, "How fast a man turns, divided by any reach over a metre")
    ] = 120.0
    leash_m: Annotated[float, between(0.5, 100, "How far a frame may lead its men, on average")] = (
        2.5
    )
    slack_spacings: Annotated[
        float, between(0.1, 10, "Scatter about the stations that halves cohesion")
    ] = 2.0
    disordered_pace: Annotated[
        float, between(0.05, 1, "Share of the rate of drill that is left with no cohesion")
    ] = 0.3
    shove_m_s: Annotated[
        float, between(0.01, 0.5, "How much faster than he can go a man tries to, when blocked")
    ] = 0.15
    crush_m_s2: Annotated[
        float, between(0.1, 5, "Pressure at which a man can neither shove nor evade")
    ] = 2.0
    ram_drag_m_s2: Annotated[
        float, between(0.01, 1e3, "The mean counter-press that takes away all of a group's drive")
    ] = 1.2
    felling_m_s: Annotated[
        float, between(0.5, 100, "The jolt at which bodies begin to fall; at twice this all do")
    ] = 2.2
    down_s: Annotated[float, between(0.1, 600, "Time to get up again")] = 8.0
    fall_damage: Annotated[
        float, between(0, 100, "Damage from a fall at the least jolt; it goes as the square")
    ] = 0.15
    seek_m: Annotated[
        float, between(0.1, 8, "How far beyond his reach a man steps out to meet a foe")
    ] = 2.0
    hit_chance: Annotated[
        float, between(0, 1, "Of a fresh regular's blow, before shield, evasion and armour")
    ] = 0.1
    obstruction: Annotated[
        float,
        between(0.01, 0.99, "Share of a wedged man's blows that each friend in his arc stops"),
    ] = 0.7
    impact_m_s: Annotated[
        float, between(0.1, 100, "The closing speed, over 1 m/s, that doubles a blow's damage")
    ] = 4.0
    charge_s: Annotated[
        float, between(0, 600, "A charge breaks into a run this long before it would strike")
    ] = 10.0
    slip_m: Annotated[float, between(1, 1e4, "Ground lost at which a pursuit breaks off")] = 20.0
    give_way_s: Annotated[
        float, between(0, 600, "Skirmishers keep this far from an enemy, at the speed he shows")
    ] = 20.0
    running_s: Annotated[float, between(1, 1e6, "Time for running to use up all stamina")] = 150.0
    fighting_s: Annotated[float, between(1, 1e6, "The same for close combat")] = 400.0
    wading_s: Annotated[
        float, between(1, 1e6, "The same for walking over ground that halves the pace")
    ] = 1200.0
    resting_s: Annotated[float, between(1, 1e6, "Time for tiredness to fall by e at rest")] = 400.0
    spent_vigour: Annotated[
        float, between(0.05, 1, "Share of his blows, evasion and running that a spent man has")
    ] = 0.4
    aim_error_mrad: Annotated[
        float, between(0, 500, "Standard deviation of a regular's aim in the ranks")
    ] = 4.0
    flank_weight: Annotated[
        float, between(0, 100, "Stress with overwhelming numbers on the flank or rear")
    ] = 8.0
    dread_m_s: Annotated[
        float, between(0.1, 1e6, "The speed at which an enemy counts double in the odds")
    ] = 5.0
