import json

import jax
import jax.numpy as jnp
import numpy as np
import optax
import pytest

import swjax
from swjax.analysis.gradients import held_parameters
from swjax.analysis.nudging import nudge_signs, slope_terms
from swjax.analysis.parameters import select_parameters
from swjax.scenario.source import source_of
from tests import exact

KILL_A, KILL_B = (f"catalogue.ammunition.shot_{side}.lethality" for side in "ab")
INTERVAL_A = "catalogue.weapons.gun_a.shot_interval_s"
QUIETLY = {"progress": False, "chunk": 256}


def derivative(function, at, nudge=1e-6):
    return (function(at + nudge) - function(at - nudge)) / (2 * nudge)


def by_path(gradients):
    return {each.path: each for each in gradients}


def assert_matches(found, exact_value, allowance=0.0):
    assert found.informative
    assert abs(found.gradient - exact_value) <= 4 * found.stderr + allowance
    assert found.stderr < 0.1 * abs(exact_value)  # sharp enough to tell


DUEL = {
    KILL_A: derivative(lambda p: exact.duel(p, 0.4)[0], 0.6),
    KILL_B: derivative(lambda p: exact.duel(0.6, p)[0], 0.4),
}


def test_the_score_gives_the_exact_derivatives_of_the_duel():
    for found in swjax.gradient("duel", "wins.a", list(DUEL), 20_000, **QUIETLY):
        assert found.method == "score"
        assert_matches(found, DUEL[found.path])


@pytest.mark.slow
def test_differences_give_them_too_and_serve_at_a_limit():
    for found in swjax.gradient("duel", "wins.a", list(DUEL), 20_000, use_score=False, **QUIETLY):
        assert found.method == "differences"
        assert_matches(found, DUEL[found.path], allowance=0.002)
    certain = swjax.load("duel").set({KILL_A: 1})
    (found,) = swjax.gradient(certain, "wins.a", KILL_A, 20_000, **QUIETLY)
    assert found.method == "differences"
    assert_matches(found, (exact.duel(1, 0.4)[0] - exact.duel(0.9, 0.4)[0]) / 0.1)


@pytest.mark.slow
@pytest.mark.parametrize(("of", "column", "sign"), [("wins.blue", 0, 1), ("losses.blue", 1, -1)])
def test_the_exact_derivatives_of_the_lanchester_chain(of, column, sign):
    """The allowance is the difference that stepping in whole ticks makes."""
    laws = (exact.square_law, exact.square_law_in_steps)
    paths = [f"catalogue.ammunition.{side}_shot.lethality" for side in ("blue", "red")]
    found = by_path(
        swjax.gradient("lanchester", of, [*paths, "sides.red.groups.line.count"], 20_000, **QUIETLY)
    )
    for path, nudge in zip(paths, 1e-6 * np.eye(2), strict=True):
        rises = (law(10, 8, *(0.01 + nudge)) - law(10, 8, *(0.01 - nudge)) for law in laws)
        smooth, stepped = (sign * rise[column] / 2e-6 for rise in rises)
        assert_matches(found[path], smooth, abs(stepped - smooth))
    smooth, stepped = (
        sign * (law(10, 9, 0.01, 0.01) - law(10, 7, 0.01, 0.01))[column] / 2 for law in laws
    )
    assert_matches(found["sides.red.groups.line.count"], smooth, abs(stepped - smooth))


@pytest.mark.slow
def test_nudging_together_gives_the_derivatives_and_honest_errors():
    paths, errors = [*DUEL, "model.fire.front_arc_deg"], []
    for found in swjax.gradient("duel", "wins.a", list(DUEL), 20_000, together=2, **QUIETLY):
        assert_matches(found, DUEL[found.path], allowance=0.006)  # twice the chords' exact bias
    for at in range(40):
        seeds = range(256 * at, 256 * (at + 1))
        found = swjax.gradient("duel", "wins.a", paths, seeds, together=3, **QUIETLY)
        errors += [(each.gradient - DUEL.get(each.path, 0)) / each.stderr for each in found]
    assert abs(np.mean(errors)) < 4 / 120**0.5
    assert abs(np.std(errors) - 1) < 4 / 240**0.5


def test_joint_nudges_recover_linear_slopes_exactly_from_any_number_of_pairs():
    slopes = np.array([[3.0, -1, 0, 0.5, 2]])
    for pairs in (16, 21):
        signs = nudge_signs(pairs, 5, np.random.default_rng(pairs))
        np.testing.assert_allclose(slope_terms(signs, signs @ slopes.T) - slopes, 0, atol=1e-12)
    np.testing.assert_array_equal(signs[:16].T @ signs[:16], 16 * np.eye(5))


def test_standard_errors_match_the_spread_between_samples():
    found = [
        swjax.gradient("duel", "wins.a", KILL_A, range(256 * at, 256 * (at + 1)), **QUIETLY)[0]
        for at in range(40)
    ]
    errors = np.array([(each.gradient - DUEL[KILL_A]) / each.stderr for each in found])
    assert abs(errors.mean()) < 4 / 40**0.5
    assert abs(errors.std() - 1) < 4 / 80**0.5


def test_each_parameter_gets_the_method_that_its_routes_allow(skirmish):
    expected = {
        "model.fire.aim_error_mrad": "score",
        "catalogue.units.t55.front_armour_mm": "score",
        "model.morale.break_per_min": "score",
        "sides.west.groups.tanks.cohesion": "score",
        "sides.west.groups.tanks.training": "differences",  # aim, but also time
        "catalogue.ammunition.tow2.muzzle_m_s": "differences",  # penetration, but also flight
        "model.fire.front_arc_deg": "differences",  # reaches a draw only through a comparison
        "model.morale.nearby_m": "differences",  # the same, through a count
        "catalogue.units.t55.speed_m_s": "differences",
        "sides.west.groups.tanks.count": "differences",
        "terrain.hills.knoll.height_m": "differences",
        "terrain.areas.track.cover": "differences",  # at its limit
    }
    found = select_parameters(source_of(skirmish), list(expected), 0.1)
    assert {each.path: each.method for each in found} == expected


def test_no_zero_is_silent(command):
    hopeless = ("--set", f"{KILL_B}=0", "--set", f"{KILL_A}=0.99")
    wrt = ("--wrt", KILL_A, "--wrt", "model.detection.sound_fluctuation_db")
    status, printed, _ = command(
        "gradient", "duel", "--of", "wins.a", *wrt, *hopeless, "--chunk", 256, "--json"
    )
    assert status == 0
    assert [(each["informative"], each["note"]) for each in json.loads(printed)] == [
        (False, "all runs end alike"),
        (False, "no stage of this battle reads it"),
    ]


def test_the_command_ranks_by_effect(command):
    wrt = ("--wrt", "catalogue.*.lethality")
    arguments = ("gradient", "duel", "--of", "losses.a", *wrt, "--seeds", 20_000, "--chunk", 256)
    found = json.loads(command(*arguments, "--json")[1])
    assert [(each["path"], each["value"]) for each in found] == [(KILL_B, 0.4), (KILL_A, 0.6)]
    assert found[0]["gradient"] > 10 * found[0]["stderr"] > 0
    assert KILL_B in command(*arguments)[1]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--of", "wins.a", "--wrt", "model.fire.aim_eror_mrad"], "did you mean 'aim_error_mrad'"),
        (["--of", "wins.a", "--wrt", "aim_error_mrad"], "model.fire.aim_error_mrad"),
        (["--of", "wins.a", "--wrt", "model.fire"], "not a single number"),
        (["--of", "wins.a", "--wrt", "nothing.*"], "matches no number"),
        (["--of", "wins.a", "--wrt", "catalogue.units.t55.men"], "no group uses"),
        (["--of", "wins.a", "--wrt", "catalogue.ammunition.shot_a.max_range_m"], "no finite value"),
        (["--of", "loses.a"], "did you mean 'losses.a'"),
        (["--of", "wins.a", "--seeds", 1], "at least 2"),
        (["--of", "wins.a", "--seeds", 40, "--together", 20], "at least 64"),
    ],
)
def test_bad_requests(command, arguments, words):
    status, _, message = command("gradient", "duel", *arguments)
    assert status == 2
    assert words in message


@pytest.mark.slow
@pytest.mark.parametrize(
    "changes",
    [
        {"sides.west.groups.tanks.at_m": [2450, 1500], "sides.west.groups.tanks.spacing_m": 0,
         "sides.east.groups.trenches.spacing_m": 0},
        {"model.fire": {"aim_error_mrad": 0, "lead_error_share": 0, "mobility_share": 0},
         "model.morale": {"shake_per_min": 0}, "catalogue.ammunition.ball_7_62mm.lethality": 0},
        {"catalogue.units.centurion": {"front_armour_mm": 0, "side_armour_mm": 10_000},
         "catalogue.units.bmp1.catastrophic_share": 1,
         "catalogue.ammunition.bk5m": {"lethality": 1, "penetration_mm": 0},
         "terrain.areas.orchard.cover": 1},
        {"model.morale": {"shake_per_min": 100, "break_per_min": 100}, "end.collapse_share": 1},
    ],
    ids=["coincident", "no chance", "certainty", "panic"],
)  # fmt: skip
def test_no_nan_arises(skirmish, changes):
    battle = skirmish.set(changes)
    paths = [
        each.path
        for each in select_parameters(source_of(battle), ["model.*", "catalogue.*"], 0.1)
        if each.method == "score"
    ]
    found = swjax.gradient(battle, "losses.east", paths, 64, chunk=16, progress=False)
    assert len(found) > 50
    assert np.isfinite([(each.gradient, each.stderr) for each in found]).all()


def rounds_left(state):
    return state.sides.units.rounds[0][0].sum()


@pytest.mark.slow
def test_an_expectation_under_grad_jacfwd_jit_and_optax():
    paths = [KILL_A, INTERVAL_A, "sides.b.groups.duellist.count"]
    mean = swjax.expected("duel", ["wins.a", rounds_left], paths, 4096)
    assert list(mean.methods.values()) == ["score", "differences", "differences"]
    with pytest.raises(swjax.InputError, match="one value for each"):
        mean({KILL_A: 0.5})

    battle = swjax.load("duel").set({"sides.b.groups.duellist.count": 2, KILL_A: 0.7})
    at = mean.initial | {KILL_A: 0.7, paths[2]: 2.0}
    runs = swjax.run(battle, 4096, **QUIETLY)
    direct = [
        (runs.winner == "a").mean(),
        100 - runs.rounds_fired.sel(side="a").sum("ammunition").mean(),
    ]
    np.testing.assert_allclose(mean(at), direct, rtol=1e-5)

    jacobian = jax.jacfwd(mean)(at)
    for row, of in enumerate(("wins.a", rounds_left)):
        for each in swjax.gradient(battle, of, paths, 4096, **QUIETLY):
            assert jacobian[each.path][row] == pytest.approx(each.gradient, rel=1e-2, abs=1e-5)


@pytest.mark.slow
def test_optax_finds_the_fair_duel():
    wins, optimiser = swjax.expected("duel", "wins.a", KILL_A, 4096), optax.sgd(1.0)

    @jax.jit
    def improve(values, state):
        updates, state = optimiser.update(jax.grad(lambda v: (wins(v) - 0.4) ** 2)(values), state)
        return optax.apply_updates(values, updates), state

    values, state = wins.initial, optimiser.init(wins.initial)
    for _ in range(8):
        values, state = improve(values, state)
    assert exact.duel(float(values[KILL_A]), 0.4)[0] == pytest.approx(0.4, abs=4 * 0.5 / 64)
    slope, stderr = wins.gradient_with_stderr(jnp.array([0.6]))
    assert abs(slope - DUEL[KILL_A]) < 4 * stderr < 0.2


def test_an_expectation_unlinks_an_entry_from_one_that_it_is_like():
    linked = swjax.load("duel").set({KILL_B: None})
    first, second = swjax.expected(linked, "wins.a", [KILL_A, KILL_B])._projection.T
    assert second.any()
    assert not (first * second).any()


def test_a_pattern_leaves_uncertain_inputs_uncertain():
    source = source_of(swjax.load("duel").set({KILL_B: "0.1..0.9"}))
    held, parameters = held_parameters(source, "*.lethality", 0.1, use_score=True)
    assert held.uncertainty.paths == [KILL_B]
    assert [each.method for each in parameters] == ["score", "uncertain"]
    assert not held_parameters(source, KILL_B, 0.1, use_score=True)[0].is_uncertain
