import shutil

import pytest
from playwright.sync_api import sync_playwright

import swjax
from tests.battles import SKIRMISH

# Markup, a template, TeX, a formula and Matplotlib's mark of a hidden label.
AWKWARD_SIDE = "_</script><img src=x onerror=alert(1)> $\\oops{$"
AWKWARD_GROUP = "=1+1 <b>{{ 7*7 }}</b> <!-- &amp; é"


@pytest.fixture(scope="session")
def recording(skirmish):
    return swjax.record(skirmish, 0, progress=False)


@pytest.fixture(scope="session")
def awkward(tmp_path_factory):
    """The skirmish, with names that must stay text."""
    text = SKIRMISH.read_text().replace("  west:\n", f"  '{AWKWARD_SIDE}':\n")
    for name in ("tanks", "knoll"):
        text = text.replace(f"    {name}:", f"    '{AWKWARD_GROUP}':", 1)
    path = tmp_path_factory.mktemp("awkward") / "awkward.yaml"
    path.write_text(text.replace("A little of everything", f"'{AWKWARD_SIDE}'"), encoding="utf-8")
    return swjax.load(path)


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or pytest.skip("needs chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    """Fails the test if the page logs an error, opens a dialogue or asks for anything."""
    page, faults = browser.new_page(viewport={"width": 1000, "height": 700}), []

    def note_request(request):
        is_the_page = request.url.startswith("file:") and request.is_navigation_request()
        if not is_the_page and not request.url.startswith("data:"):
            faults.append(request.url)

    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", faults.append)
    page.on("dialog", faults.append)
    page.on("request", note_request)
    yield page
    page.close()
    assert not faults
