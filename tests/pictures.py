"""Draws the README's pictures: `python -m tests.pictures`."""

import shutil
import tempfile
from pathlib import Path

from matplotlib.figure import Figure
from playwright.sync_api import sync_playwright

import swjax

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"

if __name__ == "__main__":
    runs = swjax.run("73_easting", 1024)
    figure = Figure((5.2, 4.7), layout="constrained")
    upper, lower = figure.subplots(2)
    swjax.plot.strength(runs, upper)
    swjax.plot.distribution(runs, "losses.us", lower)
    figure.savefig(FOLDER / "outcomes.png", dpi=130, metadata={"Software": None})

    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        replay = Path(folder, "replay.html")
        swjax.save_replay(swjax.record(swjax.median_run(runs)), replay, time_s=336)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1060, "height": 660})
        page.goto(replay.as_uri())
        page.wait_for_selector("[data-ready]")
        for key in "nnnnn+]":
            page.keyboard.press(key)
        page.screenshot(path=FOLDER / "replay.png")
