"""Real processes, stopped in the ways that real ones are."""

import json
import random
import resource
import signal
import subprocess
import sys
import time

import pytest

import swjax
from tests.battles import SKIRMISH
from tests.studies.checks import QUIET, assert_whole

pytestmark = pytest.mark.full

SEEDS = 640
# Parts come without a pause, so that a kill is likely to land in the writing of one.
HASTY = (
    "from swjax.ensemble.study import spool; spool.PART_BYTES = 1;"
    " import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"  # as in a terminal
    " from swjax.cli import main; main()"
)


@pytest.fixture(scope="module")
def undisturbed(skirmish):
    return swjax.run(skirmish, SEEDS, **QUIET)


def launch(*arguments):
    command = [sys.executable, "-c", HASTY, *map(str, arguments), "--chunk=16"]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def begin(folder):
    return launch("run", SKIRMISH, f"--seeds={SEEDS}", "--out", folder)


def wait_for_more(process, folder, pattern="*.parquet", count=1):
    before = len(list(folder.glob(pattern)))
    while len(list(folder.glob(pattern))) < before + count:
        assert process.poll() is None, process.communicate()
        time.sleep(0.005)


def test_killed_at_random_moments(tmp_path, undisturbed):
    chance, done = random.Random(0), [0]
    for attempt in range(4):
        with launch("resume", tmp_path) if attempt else begin(tmp_path) as process:
            wait_for_more(process, tmp_path)
            time.sleep(chance.uniform(0, 0.2))
            process.kill()
        done.append(swjax.open_study(tmp_path).runs_done)
        assert done[-2] < done[-1] < SEEDS
    swjax.resume(tmp_path, **QUIET)
    assert_whole(tmp_path, undisturbed)
    assert not list(tmp_path.glob(".*draft"))


def test_ctrl_c_with_a_second_writer_kept_out(tmp_path, undisturbed):
    with begin(tmp_path) as process:
        wait_for_more(process, tmp_path)
        with pytest.raises(swjax.InputError, match="another swjax is writing"):
            swjax.resume(tmp_path, **QUIET)
        process.send_signal(signal.SIGINT)
        message = process.communicate()[1]
    assert process.returncode == 1
    assert message.endswith(f"go on with: swjax resume {tmp_path}\n")
    assert 0 < swjax.open_study(tmp_path).runs_done < SEEDS
    swjax.resume(tmp_path, **QUIET)
    assert_whole(tmp_path, undisturbed)


@pytest.mark.skipif(sys.platform != "linux", reason="sets the limits of another process")
def test_the_disk_gives_out_in_the_middle_of_a_part(tmp_path, undisturbed):
    with begin(tmp_path) as process:
        wait_for_more(process, tmp_path)
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (5000, 5000))
        message = process.communicate()[1]
    assert process.returncode == 1
    assert "Traceback" not in message
    assert not swjax.open_study(tmp_path).survey.spoilt
    swjax.resume(tmp_path, **QUIET)
    assert_whole(tmp_path, undisturbed)


def test_a_killed_calibration(tmp_path, command):
    (record := tmp_path / "record.yaml").write_text("losses.west: 9\nstrength_men.east: {300: 99}")
    fit = ("calibrate", SKIRMISH, "--observed", record, "--fit=model.detection.search_time_s=5..90")
    fit = (*fit, "--draws=256", "--json", "--out")
    folder, other = tmp_path / "fit", tmp_path / "undisturbed"
    with launch(*fit, folder) as process:
        wait_for_more(process, folder, "_swjax_unfinished/*.npz", count=40)
        process.kill()
    assert "swjax resume" in command(*fit, folder)[2]
    wanted = json.loads(command(*fit, other, "--chunk=16")[1])
    record.unlink()
    next(folder.glob("_swjax_unfinished/*.npz")).write_bytes(b"")
    assert json.loads(command("resume", folder, "--chunk=16", "--json")[1]) == wanted
    assert (folder / "posterior.csv").read_text() == (other / "posterior.csv").read_text()
    assert not (folder / "_swjax_unfinished").exists()
