"""The system's Chromium, under Playwright."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

PROGRAM = shutil.which("chromium") or shutil.which("chromium-browser")
# A name for this machine that browsers do not trust as they do localhost: it is plain http.
CLASSROOM_HOST = "classroom.test"


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        rules = f"--host-resolver-rules=MAP {CLASSROOM_HOST} 127.0.0.1"
        browser = playwright.chromium.launch(
            executable_path=PROGRAM, args=[rules, "--no-proxy-server"]
        )
        yield browser
        browser.close()
