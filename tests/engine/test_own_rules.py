"""Users' own stages and commanders, and futures that branch from a state."""

import base64
import contextlib
import html
import re

import jax
import jax.numpy as jnp
import numpy as np
import pandas as pd
import pytest

import swjax
from swjax.engine.command import take_commands
from tests.battles import assert_share, fingerprints, one, proving_ground

QUIETLY = {"progress": False}


def trace(battle):
    return jax.eval_shape(swjax.step, battle, jax.eval_shape(swjax.init, battle, 0))


def ambush(picture):
    """Hold fire for 20 s, then drive north for 20 s, then go back to the orders."""
    own, time_s = picture.own, picture.time_s
    return swjax.Commands(
        where=picture.in_group("gunner") & (time_s < 40),
        x_m=jnp.where(time_s < 20, jnp.nan, own.x_m),
        y_m=8000,
        speed_m_s=2,
        halt_to_fire=False,
        hold_fire=time_s < 20,
        memory={"seen": picture.enemy.known.sum()},
    )


def breakdowns(view):
    units = view.side.units
    fails = view.happens("breakdown", 0.01) & view.units_of("east", "target")
    return view.with_units(
        immobile=units.immobile | fails,
        memory=units.memory | {"ticks": units.memory["ticks"] + 1},
    )


@pytest.fixture(scope="module")
def custom():
    east = one("target", 3000, count=3, at_m=[7900, 100]) | one("watcher", 2000)
    west = one("gunner", 1000, engage_within_m=1500)
    battle = proving_ground(west, east, {"sides.west.report_delay_s": 5, "end.time_limit_s": 60})
    battle = battle.with_commander("west", ambush, memory=["seen"])
    return battle.with_stage(breakdowns, after="take_damage", memory=["ticks"])


@pytest.fixture(scope="module")
def recording(custom):
    return swjax.record(custom, 0, **QUIETLY)


@pytest.mark.full
def test_a_commander_directs_its_own_units_and_then_lets_them_go(recording):
    gunner = recording.frames.sel(unit=0, time=[0, 20, 30, 40, 60])
    np.testing.assert_allclose(gunner.y_m, [4000, 4000, 4020, 4040, 4040], atol=1)
    np.testing.assert_allclose(gunner.x_m, 1000, atol=1)
    events = recording.events
    assert 20 < events.time_s[events.event == "shot"].min() < 26
    orders = events[events.event == "order"]
    assert orders[["time_s", "unit", "detail"]].values.tolist() == [
        [1, 0, "commander"],
        [21, 0, "commander"],
        [41, 0, "hold"],
    ]


@pytest.mark.full
def test_a_loss_to_a_users_stage_is_nobodys_kill(custom):
    events = pd.concat(swjax.record(custom, seed, **QUIETLY).events for seed in range(4))
    assert set(events.target_name[events.event == "kill"]) == {"watcher 1"}
    mishaps = events[events.event == "mishap"]
    assert set(zip(mishaps.side, mishaps.detail, strict=True)) == {("east", "immobilised")}


def test_a_commander_knows_only_what_its_side_has_reported(skirmish):
    pictures = []

    def commander(picture):
        pictures.append(picture)
        return swjax.Commands(where=False)

    battle = skirmish.with_commander("east", commander)
    state = jax.tree.map(np.array, swjax.init(battle, 0)).replace(tick=np.int32(10))
    contacts, units = state.sides.contacts, state.sides.units
    contacts.x[1, :3], contacts.seen_ms[1, :2], contacts.shared_ms[1, :2] = 800, 30_000, [0, 50_000]
    take_commands(battle, jax.device_put(state))
    units.fine_x[0], units.morale[0], units.men[0], units.leg[0] = 7, 3, 1, 1
    contacts.seen_ms[0] = 0
    take_commands(battle, jax.device_put(state))

    np.testing.assert_equal(*(jax.device_get(jax.tree.leaves(each)) for each in pictures))
    enemy = pictures[0].enemy
    assert np.flatnonzero(enemy.known).tolist() == [0]
    assert (enemy.x_m[:3].tolist(), enemy.age_s[0]) == ([100, 0, 0], 10)
    assert pictures[0].in_group("tanks", "guard").sum() == 12


@pytest.mark.slow
def test_own_rules_go_wherever_a_battle_does(custom, recording, tmp_path):
    runs = swjax.run(custom, 1024, **QUIETLY)
    assert runs.fingerprint[0] == recording.fingerprint
    broken = runs.lost_units.sel(side="east", unit_type="target", fate="disabled")
    assert_share(np.repeat(broken.values / 3, 3), 1 - np.exp(-0.6))
    assert 0.8 < broken.var() / (3 * np.exp(-0.6) * (1 - np.exp(-0.6))) < 1.2  # each draws alone
    assert not runs.losses.sel(side="west").any()

    halved = swjax.sweep(custom, {"tick_s": [0.5]}, 1024, **QUIETLY)
    broken = halved.lost_units.sel(side="east", unit_type="target", fate="disabled")
    assert_share(np.repeat(broken.values / 3, 3), 1 - np.exp(-0.6))

    swjax.save_runs(runs, tmp_path / "runs.nc")
    saved = swjax.open_runs(tmp_path / "runs.nc")
    with pytest.raises(swjax.InputError, match="breakdowns after take_damage; ambush commanding"):
        swjax.record(saved, 5)
    assert swjax.record(saved, 5, rules=custom.rules, **QUIETLY).fingerprint == runs.fingerprint[5]
    swjax.save_report(saved, tmp_path / "report.html", **QUIETLY)
    assert "ambush commanding west" in (tmp_path / "report.html").read_text()

    final = swjax.advance(custom, swjax.init(custom, 0), 15)
    assert final.sides.units.memory["ticks"][1, 0] == 15
    assert final.sides.units.memory["seen"][:, 0].tolist() == [4, 0]


@pytest.mark.slow
def test_a_replacement_may_call_the_stage_that_it_replaces(skirmish, skirmish_runs):
    def same(view):
        return swjax.stages.move(view)

    def fearless(view):
        return view.side, jnp.float32(0)

    wrapped = skirmish.with_stage(same, instead_of="move")
    assert fingerprints(wrapped) == skirmish_runs.fingerprint[:16].values.tolist()
    runs = swjax.run(skirmish.with_stage(fearless, instead_of="update_morale"), 16, **QUIETLY)
    assert runs.first_rout_s.isnull().all()
    assert skirmish_runs.first_rout_s[:16].notnull().any()


@pytest.mark.slow
def test_a_parameter_that_a_users_stage_reads_is_no_longer_scored(skirmish):
    def shaky(view):
        nerves = view.happens("nerves", view.world.model.morale.shake_per_min / 60)
        return view.with_units(morale=jnp.maximum(view.side.units.morale, nerves))

    path = "model.morale.shake_per_min"
    for battle, method in (
        (skirmish, "score"),
        (skirmish.with_stage(shaky, after="move"), "differences"),
    ):
        assert swjax.expected(battle, "losses.west", path, 2).methods == {path: method}


def fractional(view):
    return view.with_units(men=view.side.units.men * 0.9)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda b: b.with_stage(fractional), "exactly one of"),
        (lambda b: b.with_stage(fractional, after="moving"), "not one of search"),
        (lambda b: b.with_commander("wets", ambush), "did you mean 'west'"),
        (lambda b: b.with_commander("west", ambush), "west has no group 'gunner', only tanks"),
        (lambda b: b.with_commander("west", lambda _: None), "must return swjax.Commands"),
        (lambda b: b.with_commander("west", lambda _: swjax.Commands(memory={"a": 1})), "memory="),
        (lambda b: b.with_stage(fractional, after="search"), r"returns \.units\.men as float32"),
        (lambda b: b.with_stage(lambda view: view.side.units, after="search"), "must return Side"),
    ],
)
def test_mistakes_are_named(skirmish, change, words):
    with pytest.raises((TypeError, ValueError), match=words):
        trace(change(skirmish))


@pytest.fixture(scope="module")
def midway(skirmish):
    return swjax.advance(skirmish, swjax.init(skirmish, 3), 100)


@pytest.mark.slow
def test_futures_share_a_past_and_the_original_is_one_of_them(
    skirmish, skirmish_runs, midway, tmp_path
):
    runs = swjax.run(skirmish.starting_from(midway), 64, **QUIETLY)
    assert runs.fingerprint[3] == skirmish_runs.fingerprint[3]
    assert len(set(runs.fingerprint.values)) == 64
    past = runs.strength_men.sel(time=slice(100))
    assert (past == skirmish_runs.strength_men.sel(seed=3, drop=True)).all()
    assert runs.unit_ticks == runs.units * (runs.ticks - 25).sum()

    for name in ("futures.parquet", "futures.csv", "futures.nc"):
        swjax.save_runs(runs, tmp_path / name)
        recording = swjax.record(swjax.open_runs(tmp_path / name), 40, **QUIETLY)
        assert recording.frames.time[0] == 100
    swjax.save_report(runs, tmp_path / "report.html", **QUIETLY)
    page = (tmp_path / "report.html").read_text()
    assert "futures of one state, 100 s into the battle" in page
    for name, content in re.findall(r'download="(.*?)" href=".*?,(.*?)"', page):
        (tmp_path / name).write_bytes(base64.b64decode(html.unescape(content)))
    with contextlib.chdir(tmp_path):
        exec(html.unescape(re.search("<pre>(.*)</pre>", page, re.DOTALL)[1]), names := {})
    assert (names["runs"].fingerprint == runs.fingerprint).all()


@pytest.mark.slow
def test_new_orders_are_taken_up_from_where_the_units_stand(skirmish, midway):
    def tanks_under(changes):
        rest = skirmish.starting_from(midway).set(changes)
        frames = swjax.record(rest, 3, **QUIETLY).frames
        tanks = frames.sel(
            unit=(frames.group == "tanks") & (frames.side == "west"), time=[100, 120, 140]
        )
        return tanks.x_m.median("unit").diff("time").values.round().tolist()

    orders = "sides.west.groups.tanks.orders"
    assert tanks_under({orders: [{"do": "hold"}]}) == [0, 0]
    back = {"do": "withdraw", "waypoints_m": [[100, 1500]], "start_s": 120}
    waiting, leaving = tanks_under({orders: [back]})
    assert (waiting, leaving < -50) == (0, True)

    def leg_under(changes):
        on_last_leg = jax.tree.map(np.array, midway)
        on_last_leg.sides.units.leg[0, :14] = 2
        return skirmish.starting_from(on_last_leg).set(changes).start.sides.units.leg[0, 0]

    assert leg_under({f"{orders}.0.speed_m_s": 2}) == 2
    assert leg_under({"objectives.farm.at_m": [2400, 1500]}) == 2
    assert leg_under({f"{orders}.0.waypoints_m": [[1700, 2400]]}) == 0  # and so begins again


@pytest.mark.slow
def test_only_the_future_can_be_changed(skirmish, midway):
    rest = skirmish.starting_from(midway)
    assert rest.set({"weather.visibility_m": 500}).start.tick == 25
    commanded = rest.with_commander("west", lambda _: swjax.Commands(), memory=["a"])
    assert trace(commanded).sides.units.command.given.shape == midway.sides.units.men.shape
    tanks = "sides.west.groups.tanks"
    for path, value in {f"{tanks}.count": 13, f"{tanks}.fuel_share": 0.5, "tick_s": 2}.items():
        with pytest.raises(swjax.InputError, match=f"^{path}: changes the deployment or the clock"):
            rest.set({path: value})
        with pytest.raises(swjax.InputError, match="another deployment or clock"):
            skirmish.set({path: value}).starting_from(midway)
    with pytest.raises(swjax.InputError, match="is over"):
        skirmish.starting_from(swjax.advance(skirmish, midway, 1000))
