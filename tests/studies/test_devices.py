"""One device, four devices and a cluster give the same runs."""

import json
import os
import signal
import subprocess
import sys
import threading

import distributed
import jax
import pandas as pd
import pytest
import xarray as xr

import swjax
from swjax.ensemble import cluster, lanes
from tests.battles import SKIRMISH
from tests.scenario.test_bad_input import assert_refused
from tests.studies.checks import QUIET, assert_whole

FACTORS = {"weather.visibility_m": [900, 3000, 6000]}
FIT = ({"losses.blue": 2}, {"catalogue.ammunition.blue_shot.lethality": [0.002, 0.05]})


def everything(**where):
    """A run whose size divides by nothing, a sweep and a calibration."""
    runs = swjax.run(SKIRMISH, 67, **QUIET, **where)
    swept = swjax.sweep(SKIRMISH, FACTORS, 23, **QUIET, **where)
    found = swjax.calibrate("lanchester", *FIT, draws=256, **QUIET, **where)
    return (
        runs.device,
        [each.fingerprint.values.tolist() for each in (runs, swept)],
        found.overrides,
    )


@pytest.fixture(scope="module")
def on_one_device():
    with jax.default_device(jax.devices()[0]):
        return everything()[1:]


@pytest.mark.full
def test_four_devices(on_one_device):
    code = f"import json, {__name__} as tests; print(json.dumps(tests.everything()))"
    four = os.environ | {"JAX_PLATFORMS": "cpu", "JAX_NUM_CPU_DEVICES": "4"}
    device, *found = json.loads(subprocess.check_output([sys.executable, "-c", code], env=four))
    assert device.endswith("4 devices")
    assert tuple(found) == on_one_device


@pytest.fixture(scope="module")
def client():
    where = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_port": 0}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **where) as local,
        distributed.Client(local, set_as_default=False) as connected,
    ):
        yield connected


@pytest.mark.full
class TestCluster:
    def test_it_gives_the_same_runs(self, client, on_one_device):
        device, *found = everything(client=client)
        assert "cluster" in device
        assert tuple(found) == on_one_device

    def test_a_study_by_the_schedulers_address(self, client, command, tmp_path, skirmish_runs):
        address = ("--scheduler", client.scheduler.address, "--chunk=16")
        assert command("run", SKIRMISH, "--seeds=32", "--out", tmp_path, *address)[0] == 0
        assert "Dask cluster" in command("resume", tmp_path, "--seeds=64", *address)[1]
        assert_whole(tmp_path, skirmish_runs)
        status, _, message = command("run", SKIRMISH, "--device=gpu", *address)
        assert (status, "swjax[cuda]" in message) == (2, True) or jax.default_backend() == "gpu"

    def test_a_worker_of_other_rules_is_refused(self, client, skirmish, monkeypatch):
        monkeypatch.setattr(cluster, "RULES_VERSION", 0)
        with pytest.raises(swjax.InputError, match="rules version 0; install the same"):
            swjax.run(skirmish, 16, client=client, **QUIET)

    def test_a_worker_killed_in_mid_chunk(self, client, skirmish, tmp_path, small_parts):
        def busy_with_a_block(dask_worker):
            return any("run_block" in str(t.key) for t in dask_worker.state.executing) * os.getpid()

        def kill_one():
            while not (killed or stop.wait(0.02)):
                if list(tmp_path.glob("*.parquet")):
                    killed.extend(
                        [pid for pid in client.run(busy_with_a_block).values() if pid][:1]
                    )
            for pid in killed:
                os.kill(pid, signal.SIGKILL)

        killed, stop, killer = [], threading.Event(), threading.Thread(target=kill_one)
        killer.start()
        try:
            swjax.run_study(skirmish, tmp_path, 512, client=client, **QUIET)
        finally:
            stop.set()
            killer.join()
        assert killed
        assert_whole(tmp_path, swjax.run(skirmish, 512, **QUIET))

    def test_losing_the_scheduler(self, client, command, tmp_path, small_parts):
        """This is the last test of the cluster, which it ends."""

        def close():
            while not (list(tmp_path.glob("*.parquet")) or stop.wait(0.02)):
                pass
            client.shutdown()

        stop, closer = threading.Event(), threading.Thread(target=close)
        closer.start()
        where = ("--scheduler", client.scheduler.address, "--out", tmp_path)
        status, _, message = command("run", SKIRMISH, "--seeds=9999", "--chunk=16", *where)
        stop.set()
        closer.join()
        assert status == 1
        assert f"go on with: swjax resume {tmp_path}" in message


@pytest.mark.skipif(jax.default_backend() == "gpu", reason="there is a GPU")
def test_asking_for_a_gpu_that_is_not_there(command, skirmish):
    assert_refused(command("run", SKIRMISH, "--device=GPU"), "pip install 'swjax[cuda]'")
    assert_refused(command("run", SKIRMISH, "--device=gpus"), "did you mean 'gpu'")
    with pytest.raises(swjax.InputError, match="CUDA build"):
        swjax.sweep(skirmish, FACTORS, device="gpu")
    assert swjax.run(skirmish, 16, device="cpu", **QUIET).backend == "cpu"


def test_running_out_of_memory_halves_the_chunk(skirmish, skirmish_runs, monkeypatch):
    """Memory runs out after some runs have ended, as when another program takes it."""
    plan_runs, chunks, ended, least = lanes.plan_runs, [], [], 16

    def planned(task, battle, runs, chunk, cores):
        plan = plan_runs(task, battle, runs, 16, cores)
        chunks.append(chunk)

        def call(*arguments):
            if chunk > least and len(ended) > 8:
                raise jax.errors.JaxRuntimeError("RESOURCE_EXHAUSTED: Out of memory")
            return plan.program.call(*arguments)

        class Claimed(type(plan)):
            places = 16

        return Claimed(plan.devices, chunk, plan.lanes, plan.program._replace(call=call))

    collect = swjax.ensemble.results.Results.collect
    monkeypatch.setattr(lanes, "plan_runs", planned)
    monkeypatch.setattr(
        "swjax.ensemble.results.Results.collect",
        lambda self, positions, reports: [
            ended.extend(positions),
            collect(self, positions, reports),
        ],
    )
    runs = swjax.run(skirmish, 64, chunk=64, progress=False)
    assert (chunks, runs.attrs["chunk"]) == ([64, 32, 16], 16)
    assert pd.Series(ended).is_unique
    xr.testing.assert_equal(runs, skirmish_runs)
    least = 0
    with pytest.raises(swjax.InputError, match="one run does not fit"):
        swjax.run(skirmish, 64, chunk=4, progress=False)
