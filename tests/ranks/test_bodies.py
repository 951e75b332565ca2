"""Bodies take up room, and frames are tied to their men."""

import numpy as np
import pytest

import swjax
from swjax.engine.ranks.tables import TURN, WHOLE
from swjax.kernels.formations import Shape
from tests.arms.arena import Fight, assert_greater
from tests.ranks.field import HARMLESS, body, centre, field, to

pytestmark = pytest.mark.full


def test_an_idle_line_stays_within_10_cm_of_its_slots_for_ten_minutes():
    fight = Fight(field(body("swordsman", 150, 100)), np.arange(0, 601, 20))
    place = fight.place("west.men")
    assert abs(place - place[0]).max() < 0.1


@pytest.mark.parametrize("name", ["cavalry_charge", "shoving_match", "flank_attack"])
def test_no_standing_bodies_pass_through_each_other_in_a_tick(name):
    """Along their straight paths, no centre comes within a quarter of their two radii."""
    start_s, end_s = {"cavalry_charge": (12, 32), "shoving_match": (5, 45)}.get(name, (60, 100))
    fight = Fight(swjax.load(name), np.arange(start_s, end_s, 0.2), 4)
    units, forces = fight.state.sides.units, fight.battle.forces
    kinds = np.take_along_axis(np.asarray(forces.groups.unit_type), forces.roster.group, 1)
    radii = np.asarray(fight.battle.world.equipment.kits.radius_m)[kinds].ravel()
    place = fight.metres(units).reshape(len(fight.times_s), 4, -1)
    stands = units.present & (units.body.down_until_ms == 0)
    stands, least = stands.reshape(place.shape), np.inf
    for tick in range(len(place) - 1):
        before, after = (each[:, :, None] - each[:, None] for each in place[tick : tick + 2])
        move = after - before
        when = np.clip(-(before * move.conj()).real / (abs(move) ** 2 + 1e-12), 0, 1)
        both = stands[tick + 1][:, :, None] & stands[tick + 1][:, None] & (before != 0)
        gaps = abs(before + when * move) / (radii[:, None] + radii[None])
        least = min(least, gaps[both].min())
    assert 0.25 < least < 1


def test_no_man_swaps_ranks_in_a_tick():
    fight = Fight(swjax.load("shoving_match"), np.arange(5, 65, 0.2), 4)
    units, place = fight.units("deep.block"), fight.place("deep.block")
    files, present = place.reshape(-1, 4, 12, 12), units.present.reshape(-1, 4, 12, 12)
    ahead_m = -np.diff(files.real, axis=3)
    counts = present[1:, ..., 1:] & present[1:, ..., :-1]
    assert not (counts & (ahead_m[:-1] > 0.15) & (ahead_m[1:] < -0.15)).any()
    assert abs(np.diff(place, axis=0)).max() < 0.45  # half the way from one rank to the next


def shoving(ranks, other_ranks):
    west = body("swordsman", 10 * ranks, 190, 200, to(300), ranks=ranks)
    east = body("swordsman", 10 * other_ranks, 210, 200, to(100), ranks=other_ranks)
    return Fight(field(west, east, **HARMLESS), [15, 60])


def test_the_deeper_block_shoves_the_other_back_and_its_middle_is_wedged():
    uneven, even = shoving(12, 4), shoving(8, 8)
    gain_m = [np.diff(centre(each, "west.men").real, axis=0)[0] for each in (uneven, even)]
    assert_greater(gain_m[0] - 1, abs(gain_m[1]))
    bodies = even.units("west.men").body
    wedged = bodies.pressure - np.hypot(bodies.push_x, bodies.push_y)
    by_rank = wedged[1].reshape(-1, 10, 8).mean(1)
    assert_greater(by_rank[:, 1], 2 * by_rank[:, -1])


def test_a_frame_is_leashed_to_men_who_cannot_follow():
    fight = shoving(8, 8)
    frame = fight.metres(fight.side("west").formations)[1, :, 0]
    lead_m = (frame - centre(fight, "west.men")[1]).real
    assert (lead_m > 1).all()
    assert (lead_m < 3.5).all()


def test_a_wheel_takes_as_long_as_the_outer_man_needs_and_keeps_the_line():
    def wheeled(count):
        line = body("swordsman", count, 100, 200, {"do": "hold", "facing_deg": 180}, ranks=2)
        return Fight(field(line), np.arange(0, 121, 2), 1)

    for count in (40, 160):
        fight = wheeled(count)
        done_s = fight.first_s(fight.side("west").formations.heading[..., 0] == TURN // 2)
        walk_s = np.pi / 2 * (count / 4 * 0.9) / 1.2
        assert walk_s - 2 < done_s < 1.5 * walk_s + 2
        place = fight.place("west.men")[:, 0] - (100 + 200j)
        assert abs(place[-1] - place[0] * -1j).max() < 0.3
        assert abs(abs(place) - abs(place[0])).max() < 1


@pytest.mark.parametrize("shape", ["column", "square", "wedge", "skirmish"])
def test_a_line_changes_formation_and_stands_as_if_deployed_in_it(shape):
    orders = [{"do": "hold", "formation": shape}]
    fight = Fight(field(body("swordsman", 128, 100, 200, *orders)), [5, 150], 4)
    frames = fight.side("west").formations
    assert (frames.shape[..., 0] == Shape[shape.upper()]).all()
    assert (frames.extent[0, :, 0] < WHOLE / 2).all()
    deployed = Fight(field(body("swordsman", 128, 100, formation=shape)), 0, 1).place("west.men")
    found = fight.place("west.men")[1]
    assert abs(found - found.mean(1, keepdims=True) - deployed + deployed.mean()).max() < 0.5


def test_repeating_an_order_does_no_harm():
    order = to(150, 260, formation="column")
    again = [order, *(order | {"start_s": 10 * at} for at in (1, 2, 3))]
    places = [
        Fight(field(body("swordsman", 100, 100, 200, *orders)), 40).place("west.men")
        for orders in ([order], again)
    ]
    assert (places[0] == places[1]).all()


def test_disorder_slows_a_wheel():
    """Patches of mud scatter the men, and it is their scatter that holds the frame back."""
    bog = [[80, 205], [120, 205], [120, 240], [80, 240]]
    terrain = {"areas": {"bog": {"polygon_m": bog, "going": 0.15}}}
    line = body("swordsman", 160, 100, 200, {"do": "hold", "facing_deg": 180}, ranks=2)
    battle = field(line, terrain=terrain)
    turned = [
        Fight(battle.set({"model.ranks.disordered_pace": pace}), 40).side("west").formations.heading
        for pace in (1, 0.3)
    ]
    assert (turned[0][:, 0] > turned[1][:, 0] + TURN / 72).all()


def test_men_step_up_and_files_close_in():
    archers = body("longbowman", 60, 160, ammunition_share=0.25, training=1)
    battle = field(
        body("swordsman", 120, 100, facing=270), archers | {"facing_deg": 270}, **HARMLESS
    )
    fight = Fight(battle, 240, 4)
    for place, present in zip(
        fight.place("west.men"), fight.units("west.men").present, strict=True
    ):
        assert 20 < present.sum() < 100
        front = np.sort(place[present & (place.real < place[present].real.min() + 0.4)].imag)
        assert len(front) == present.reshape(20, 6).any(1).sum()
        np.testing.assert_allclose(np.diff(front), 0.9, atol=0.1)
