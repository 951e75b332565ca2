"""The replay, in headless Chromium. SWJAX_UPDATE_PICTURES=1 stores its paused frame anew."""

import io
import os
import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import swjax
from swjax.view.words import clock
from tests.view.conftest import AWKWARD_GROUP, AWKWARD_SIDE

STORED = Path(__file__).with_name("paused_frame.png")
MOMENT_S = 160


def open_replay(page, recording, folder, **options):
    swjax.save_replay(recording, folder / "replay.html", **options)
    page.goto((folder / "replay.html").as_uri())
    page.wait_for_selector("body[data-ready]")


def picture(page):
    page.evaluate("new Promise(requestAnimationFrame)")
    return Image.open(io.BytesIO(page.locator("#map").screenshot())).convert("RGB")


def changed_share(first, second):
    return (np.abs(np.subtract(first, second, dtype=int)).max(2) > 48).mean()


def time_s(page):
    page.evaluate("new Promise(requestAnimationFrame)")
    return float(page.locator("#time").input_value())


def pixel_of(page, x_m, y_m):
    box = page.locator("#map").bounding_box()
    scale = min(box["width"] / 4000, box["height"] / 3000)
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    return middle[0] + float(x_m - 2000) * scale, middle[1] - float(y_m - 1500) * scale


def assert_is_stored_picture(page, recording, folder, moment_s, stored):
    for context in ("CanvasRenderingContext2D", "OffscreenCanvasRenderingContext2D"):
        page.add_init_script(f"{context}.prototype.fillText = () => {{}}")
    open_replay(page, recording, folder, time_s=moment_s)
    # Fonts differ between machines, so the map has no words and a size of its own.
    page.add_style_tag(
        content="#map { position: fixed; inset: 0; z-index: 1; width: 640px; height: 480px }"
    )
    page.wait_for_function("() => document.getElementById('map').width == 640")
    if os.environ.get("SWJAX_UPDATE_PICTURES"):
        picture(page).save(stored, optimize=True)
    assert changed_share(picture(page), Image.open(stored)) < 0.001


def test_a_paused_frame_is_the_stored_picture(page, recording, tmp_path):
    assert_is_stored_picture(page, recording, tmp_path, MOMENT_S, STORED)
    page.keyboard.press("ArrowRight")
    assert changed_share(picture(page), Image.open(STORED)) > 0.003


def test_playing_and_scrubbing(page, recording, tmp_path):
    open_replay(page, recording, tmp_path)
    start = picture(page)
    page.get_by_role("button", name="Play").click()
    page.wait_for_function("() => document.getElementById('time').value > 3")
    page.get_by_role("button", name="Pause").click()
    assert time_s(page) == time_s(page) < recording.duration_s

    box = page.locator("#time").bounding_box()
    page.mouse.move(box["x"] + 100, box["y"] + 10)
    page.mouse.down()
    page.mouse.move(box["x"] + 0.75 * box["width"], box["y"] + 10)
    page.mouse.up()
    assert time_s(page) == pytest.approx(0.75 * recording.duration_s, rel=0.01)
    assert changed_share(picture(page), start) > 0.003
    frame = recording.frames.sel(time=time_s(page), method="ffill")
    left = (frame.fate == swjax.Fate.NOT_LOST).groupby("side").sum().to_series()
    expect(page.locator("#strength span")).to_have_text(
        [f"{s}: {left[s]} left" for s in ("west", "east")]
    )

    page.get_by_label("Speed").select_option("1000")
    page.get_by_role("button", name="Play").click()
    page.wait_for_function(f"() => document.getElementById('time').value == {recording.duration_s}")
    expect(page.locator("#play")).to_have_text("Play")


def test_a_click_tells_a_units_story(page, recording, tmp_path):
    events = recording.events
    kill = events[(events.event == "kill") & (events.detail == "destroyed")].iloc[0]
    open_replay(page, recording, tmp_path)
    victim = recording.frames.sel(unit=kill.target, time=0)
    page.mouse.click(*pixel_of(page, victim.x_m, victim.y_m))
    expect(page.locator("#unit-name")).to_contain_text(
        f"{victim.side.item()}: {kill.target_name} ("
    )
    expect(page.locator("#unit-state")).to_contain_text("steady")

    range_m = np.hypot(kill.x_m - kill.target_x_m, kill.y_m - kill.target_y_m)
    line = page.get_by_role("button", name=f"at {range_m:,.0f} m: destroyed")
    expect(line).to_contain_text(f"Hit by {kill.unit_name} (")
    line.click()
    assert time_s(page) == kill.time_s
    expect(page.locator("#unit-state")).to_have_text("Destroyed.")


def test_a_side_sees_only_its_contacts(page, recording, tmp_path):
    open_replay(page, recording, tmp_path)

    def orange_and_blue():
        pixels = np.asarray(picture(page), int)
        return [int((abs(pixels - c).max(2) < 10).sum()) for c in ([213, 94, 0], [0, 114, 178])]

    assert min(orange_and_blue()) > 200
    page.get_by_label("View").select_option(label="What west believes")
    assert orange_and_blue()[0] == 0
    page.mouse.click(*pixel_of(page, 3300, 600))  # an observation post of the east
    expect(page.locator("#story")).to_be_hidden()
    page.get_by_label("View").select_option(label="What east believes")
    assert orange_and_blue()[1] == 0

    page.locator("#time").fill(str(MOMENT_S))
    frame = recording.frames.sel(time=MOMENT_S)
    known = frame.believed_x_m.notnull() & (frame.side == "west")
    expect(page.locator("#strength")).to_contain_text(f"west: {int(known.sum())} in contact")
    contact = frame.isel(unit=int(frame.believed_age_s.where(known).argmax("unit")))
    page.mouse.click(*pixel_of(page, contact.believed_x_m, contact.believed_y_m))
    expect(page.locator("#unit-name")).to_contain_text(f"west: {contact['name'].item()} (")
    expect(page.locator("#unit-state")).to_contain_text("A contact")


def test_a_side_does_not_learn_who_hit_it_unseen(page, recording, tmp_path):
    hits = recording.events.query("event == 'hit' and side == 'east'")
    believed = recording.frames.believed_x_m
    hit = next(h for h in hits.itertuples() if believed.sel(time=h.time_s, unit=h.unit).isnull())
    open_replay(page, recording, tmp_path, view="west")
    for _ in range(hit.target + 1):
        page.keyboard.press("n")
    line = page.get_by_role("button", name=re.compile(rf"^{clock(hit.time_s)}\sHit by"))
    expect(line).to_contain_text("an unseen enemy")
    page.get_by_label("View").select_option("")
    expect(line).to_contain_text(hit.unit_name)


def test_everything_works_from_the_keyboard(page, recording, tmp_path):
    open_replay(page, recording, tmp_path)
    start, press = picture(page), page.keyboard.press
    for key, expected_s in (
        ("ArrowRight", 4),
        ("Shift+ArrowRight", 44),
        ("ArrowLeft", 40),
        ("End", recording.duration_s),
        ("Home", 0),
    ):
        press(key)
        assert time_s(page) == expected_s
    for key, name in (
        ("n", "tanks 1"),
        ("n", "tanks 2"),
        ("p", "tanks 1"),
        ("Shift+N", "carriers 1"),
    ):
        press(key)
        expect(page.locator("#unit-name")).to_contain_text(f"west: {name} (")
    press("Escape")
    expect(page.locator("#story")).to_be_hidden()

    scale = page.locator("#map").get_attribute("data-scale")
    for key in "++++":
        press(key)
    expect(page.locator("#map")).not_to_have_attribute("data-scale", scale)
    zoomed = picture(page)
    press("d")
    assert changed_share(picture(page), zoomed) > 0.003
    press("0")
    assert changed_share(picture(page), start) == 0

    speed = float(page.get_by_label("Speed").input_value())
    press("]")
    assert float(page.get_by_label("Speed").input_value()) > speed
    press("v")
    expect(page.get_by_label("View")).to_have_value("0")
    press("Space")
    expect(page.locator("#play")).to_have_text("Pause")


def test_the_mouse_zooms_about_itself_and_pans(page, recording, tmp_path):
    open_replay(page, recording, tmp_path)
    x, y = pixel_of(page, 3300, 600)
    page.mouse.move(x, y)
    page.mouse.wheel(0, -600)
    expect(page.locator("#map")).to_have_attribute("data-scale", "100 m")
    page.mouse.down()
    page.mouse.move(x - 150, y - 100, steps=3)
    page.mouse.up()
    expect(page.locator("#story")).to_be_hidden()
    page.mouse.click(x - 150, y - 100)
    expect(page.locator("#unit-name")).to_contain_text("watch 2")


def test_names_stay_text_and_the_page_works_inline(page, awkward, tmp_path):
    inline = swjax.record(awkward, progress=False)._repr_html_()
    (tmp_path / "notebook.html").write_text(f"<meta charset=utf-8>{inline}", encoding="utf-8")
    page.goto((tmp_path / "notebook.html").as_uri())
    frame = page.frame_locator("iframe")
    frame.locator("body[data-ready] #map").press("n")
    expect(frame.locator("h1")).to_have_text(AWKWARD_SIDE)
    expect(frame.locator("#unit-name")).to_have_text(f"{AWKWARD_SIDE}: {AWKWARD_GROUP} 1 (t55)")
    expect(frame.locator("b, img:not(#ground)")).to_have_count(0)


def test_stills_and_animations(recording, tmp_path):
    for name, options in {
        "a.png": {"time_s": 0},
        "b.PNG": {},
        "c.png": {"time_s": 0, "view": "west"},
        "d.gif": {},
    }.items():
        swjax.save_replay(recording, tmp_path / name, **options)
    start, *others = (Image.open(tmp_path / n).convert("RGB") for n in ("a.png", "b.PNG", "c.png"))
    assert all(changed_share(start, other) > 0.001 for other in others)
    film = Image.open(tmp_path / "d.gif")
    assert film.n_frames == min(recording.frames.sizes["time"], 100)
    first = film.convert("RGB")
    film.seek(film.n_frames - 1)
    assert changed_share(first, film.convert("RGB")) > 0.003
