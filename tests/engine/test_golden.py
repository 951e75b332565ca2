import json
import os
import platform
import subprocess
import sys

import pytest

import swjax
from tests import golden

SLOW = (*golden.COMBINED, *golden.LARGE, *golden.IN_RANKS, "ranks")


def test_the_fingerprints_are_those_of_these_rules_and_cover_every_scenario():
    assert golden.stored()["rules_version"] == swjax.RULES_VERSION
    assert set(swjax.bundled_scenarios()) <= set(golden.CASES)


@pytest.mark.parametrize(
    "name",
    [pytest.param(n, marks=[pytest.mark.slow] * (n in SLOW)) for n in golden.CASES],
)
def test_golden_fingerprints(name):
    assert golden.compute(name) == golden.stored()[name]


@pytest.mark.skipif(platform.machine() not in ("x86_64", "AMD64"), reason="SSE is an x86 matter")
@pytest.mark.parametrize(
    "name",
    [
        pytest.param("skirmish", marks=pytest.mark.full),
        *(
            pytest.param(n, marks=pytest.mark.slow)
            for n in ("73_easting", "golan_heights", "ranks", *golden.DRILLS)
        ),
    ],
)
def test_golden_fingerprints_without_avx_or_fused_multiply_add(name):
    program = f"import json; from tests import golden; print(json.dumps(golden.compute({name!r})))"
    other_cpu = {
        "XLA_FLAGS": "--xla_cpu_max_isa=SSE4_2",
        "JAX_PLATFORMS": "cpu",
        "JAX_ENABLE_COMPILATION_CACHE": "false",
    }
    printed = subprocess.check_output(
        [sys.executable, "-c", program], env=os.environ | other_cpu, cwd=golden.FILE.parents[1]
    )
    assert json.loads(printed) == golden.stored()[name]
