"""The system's Chromium, under Playwright."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

# The shell has no window to build for each profile, and opens one in half the time.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser")
PROGRAM = next(filter(None, map(shutil.which, _NAMES)), None)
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
