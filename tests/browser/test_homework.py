from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.pages import LAPTOP, PHONE
from tests.browser.test_access import WCAG
from tests.homework.programs import STYLES, TO_Z, TRAPPED, last_grids

FAULTY = last_grids([TRAPPED, TO_Z[:3]], STYLES["python lists"])


def drop(page, *paths):
    """As from a file manager. Playwright has no call for it, so this asks Chromium itself."""
    chromium = page.context.new_cdp_session(page)
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        chromium.send("Input.dispatchDragEvent", {"type": step, "x": 200, "y": 200, "data": data})


def test_a_teacher_drops_a_folder_and_opens_a_file_by_keyboard(visit, tmp_path):
    for name in ("hw/a/tests.txt", "hw/b/tests.txt", "hw/.DS_Store"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(FAULTY)
    page = visit("/check")
    drop(page, tmp_path / "hw")
    expect(page.locator(".roll a")).to_have_text(["a", "b"])
    expect(page.locator("#file-2 .fault")).to_be_hidden()
    page.wait_for_load_state()
    page.locator(".roll a").last.press("Enter")
    expect(page.locator("#file-2 .fault")).to_be_in_viewport()


def test_with_script_off_a_class_is_checked_and_its_csv_saved(visit):
    page = visit("/check", java_script_enabled=False)
    page.fill("#text", FAULTY)
    page.set_input_files("#files", {"name": "b.txt", "mimeType": "text/plain", "buffer": b"hi"})
    page.click("#check button")
    with page.expect_download() as download:
        page.click("#download button")
    assert '"Pasted text","walk","2","1"' in Path(download.value.path()).read_text()


@pytest.mark.parametrize("has_script", [True, False])
def test_back_shows_the_report_and_then_the_pasted_text(visit, has_script):
    page = visit("/check", java_script_enabled=has_script)
    page.fill("#text", FAULTY)
    page.click("#check button")
    page.click(".runs a")
    page.wait_for_url("**/w/*")
    page.go_back()
    expect(page.locator("#report > section")).to_have_attribute("data-legal", "1")
    page.go_back()
    expect(page.locator("#text")).to_have_value(FAULTY)


def test_too_many_files_are_refused_before_they_are_sent(visit):
    page = visit("/check")
    file = {"name": "a.txt", "mimeType": "text/plain", "buffer": b"a"}
    page.set_input_files("#files", [file] * 2001)
    page.click("#check button")
    expect(page.locator("#progress")).to_have_text("That is more than 2,000 files.")


@pytest.mark.parametrize(("scheme", "screen"), [("light", PHONE), ("dark", LAPTOP)])
def test_a_full_report_fits_the_screen_and_axe_finds_nothing(visit, scheme, screen):
    page = visit("/check?example=class", color_scheme=scheme, **screen)
    page.evaluate("document.querySelectorAll('details').forEach((it) => (it.open = true))")
    assert Axe().run(page, options={"runOnly": WCAG}).response["violations"] == []
    page.fill("#text", FAULTY)
    page.click("#check button")
    expect(page.locator("#report > section")).to_have_attribute("data-legal", "1")
    assert page.evaluate("document.documentElement.scrollWidth") == screen["viewport"]["width"]
