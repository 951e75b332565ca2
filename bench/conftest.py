import json

import jax
import pytest

from bench import hardware

FIGURES, BASELINES = {}, {}


@pytest.fixture
def record(benchmark, request):
    """Keep figures in the benchmark's JSON, and show them at the end."""

    def keep(**figures):
        benchmark.extra_info.update(figures)
        FIGURES[request.node.nodeid] = benchmark.extra_info

    return keep


def pytest_sessionstart():
    """Read this machine's baselines, before the run writes over any."""
    for file in hardware.folder().glob("*.json"):
        for each in json.loads(file.read_text() or "{}").get("benchmarks", []):
            BASELINES[each["fullname"]] = each["extra_info"]


def pytest_terminal_summary(terminalreporter):
    for name, figures in FIGURES.items():
        terminalreporter.write_sep("-", name)
        for key, value in figures.items():
            before = BASELINES.get(name, {}).get(key)
            line = f"{key:32} {f'{value:,.3f}' if isinstance(value, float) else value}"
            is_comparable = isinstance(value, float) and before
            terminalreporter.write_line(
                f"{line} ({value / before:.2f} of the baseline)" if is_comparable else line
            )


def pytest_benchmark_update_machine_info(machine_info):
    cpu = machine_info["cpu"]
    machine_info.update(
        node="",
        release="",
        cpu={key: cpu.get(key) for key in ("brand_raw", "family", "count")},
        jax=jax.__version__,
        device=jax.devices()[0].device_kind,
    )


def pytest_benchmark_update_commit_info(commit_info):
    commit_info["project"] = "swjax"
