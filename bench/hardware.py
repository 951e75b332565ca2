"""This machine's folder of baselines: `python -m bench.hardware`."""

import os
import re
from pathlib import Path

import cpuinfo
import jax


def folder():
    device, cpu = jax.devices()[0], cpuinfo.get_cpu_info()
    name = f"{cpu['brand_raw']} family {cpu.get('family')} {os.cpu_count()} cores"
    name = name if device.platform == "cpu" else device.device_kind
    return Path(__file__).parent / "results" / re.sub(r"\W+", "_", name).lower()


if __name__ == "__main__":
    folder().mkdir(exist_ok=True)
    print(folder())
