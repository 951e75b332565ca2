"""Units act on what their side has seen, and see only what the ground allows."""

import jax
import numpy as np
import pytest

from tests.battles import assert_mean, fight, history, one, proving_ground

BERM = {"line_m": [[2500, 3000], [2500, 5000]], "width_m": 10, "height_m": 3}
RIDGE = {"line_m": [[2500, 3000], [2500, 5000]], "width_m": 400, "height_m": 4}


def rounds_fired(runs, side="west"):
    return runs.rounds_fired.sel(side=side).sum("ammunition")


@pytest.mark.parametrize("screen", [{"terrain.berms.b": BERM}, {"terrain.ridges.r": RIDGE}])
@pytest.mark.parametrize("west_x", [200, 1013, 2290])
def test_nobody_fires_through_a_berm_or_a_ridge_at_3_km(screen, west_x):
    """The radar is stopped too. The ear hears the enemy, which is still no reason to fire."""
    west = one("gunner", west_x, count=3, add={"sensors": ["radar", "ear"]})
    open_ground = proving_ground(west, one("gunner", west_x + 3000, 4300, count=4))
    assert (rounds_fired(fight(open_ground)) > 0).all()
    screened = fight(open_ground.set(screen))
    assert not screened.rounds_fired.any()
    assert screened.first_detection_s.sel(side="west").notnull().all()
    assert screened.first_detection_s.sel(side="east").isnull().all()


def test_fire_stops_when_the_target_passes_behind_a_berm():
    east = one("target", 2450, orders=[{"do": "advance", "waypoints_m": [[3000, 4000]]}])
    battle = proving_ground(
        one("gunner", 1000),
        east,
        {"terrain.berms.b": BERM | {"going": 1}, "catalogue.ammunition.shot.lethality": 0},
    )
    assert (rounds_fired(fight(battle)) == 2).all()  # at 2.5 s and 7.5 s; it crosses at 10 s


def test_nothing_that_an_unseen_enemy_does_changes_a_side():
    advance = {"do": "advance", "waypoints_m": [[1500, 4000]]}
    react = {"do": "withdraw", "waypoints_m": [[100, 4000]], "start_on": "report"}
    west = one("gunner", 1000, count=3, orders=[advance, react])
    settings = {"terrain.berms.b": BERM, "model.morale": {"odds_weight": 50}}

    def west_side(east):
        states = history(proving_ground(west, east, settings))
        return [leaf[:, :, 0] for leaf in jax.tree.leaves(states.sides)]

    alone = west_side(one("target", 7000))
    sortie = [{"do": "advance", "waypoints_m": [[2600, 3900]]}]
    np.testing.assert_equal(west_side(one("gunner", 2900, count=4, orders=sortie)), alone)
    with pytest.raises(AssertionError):
        np.testing.assert_equal(west_side(one("watcher", 2000, count=4)), alone)


@pytest.mark.full
def test_hidden_enemies_do_not_slow_the_finding_of_a_visible_one():
    crowd = {"crowd": one("target", 3000, formation="box", spacing_m=5)["target"]}
    battle = proving_ground(
        one("watcher", 1000),
        one("target", 1000, 7500) | crowd,
        {
            "terrain.hills.hill": {"at_m": [2000, 4000], "radius_m": 800, "height_m": 50},
            "model.detection.search_time_s": 10,
        },
    )
    few, many = (
        fight(battle.set({"sides.east.groups.crowd.count": count})).first_detection_s.sel(
            side="west"
        )
        for count in (0, 200)
    )
    np.testing.assert_array_equal(many, few)
    assert_mean(many + 0.5, 10, allowance=0.01)


def test_a_report_reaches_the_side_after_its_delay():
    react = [{"do": "advance", "waypoints_m": [[100, 100]], "start_on": "report"}]
    battle = proving_ground(
        one("watcher", 1000) | one("target", 500, orders=react),
        one("target", 3000),
        {"sides.west.report_delay_s": 37},
    )
    moving = history(battle).sides.units.speed_cm_s[:, :, 0, 1] > 0
    assert (moving.argmax(1) == 38).all()


def test_a_contact_stays_where_it_was_last_seen():
    east = one("target", 2400, orders=[{"do": "advance", "waypoints_m": [[4000, 4000]]}])
    battle = proving_ground(one("watcher", 1000), east, {"terrain.berms.b": BERM})
    sides, steps_per_m = history(battle).sides, float(battle.world.steps_per_m)
    assert (sides.units.x[:, -1, 1, 0] / steps_per_m > 2900).all()
    assert (abs(sides.contacts.x[:, -1, 0, 0] / steps_per_m - 2450) <= 50).all()


def test_firing_and_moving_give_a_unit_away():
    def share_found(east):
        changes = {
            "catalogue.sensors.sight.cycles_per_mrad": 2,
            "catalogue.ammunition.shot.lethality": 0,
        }
        runs = fight(proving_ground(one("watcher", 1000), east, changes), 1024)
        return float(runs.first_detection_s.sel(side="west").notnull().mean())

    sideways = [{"do": "advance", "waypoints_m": [[5000, 7000]]}]
    still = share_found(one("target", 5000))
    moving = share_found(one("target", 5000, orders=sideways))
    firing = share_found(one("gunner", 5000, add={"sensors": ["radar"]}))
    assert still + 0.05 < moving < firing - 0.05
