"""Runs the notebooks at full size, and stores their outputs: `python -m tests.notebooks [FILE]`."""

import sys
import tempfile
from pathlib import Path

import nbclient
import nbformat

ALL = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))


def execute(path, folder):
    return nbclient.execute(nbformat.read(path, 4), cwd=str(folder), record_timing=False)


if __name__ == "__main__":
    for path in sys.argv[1:] or ALL:
        with tempfile.TemporaryDirectory() as folder:
            nbformat.write(execute(path, folder), path)
