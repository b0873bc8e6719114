"""Firefox and WebKit, under Selenium."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.webkitgtk.options import Options as WebKitOptions
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.support.needs import need


def _program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    need(found, names[0])
    return found


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("network.proxy.type", 0)
    service = webdriver.FirefoxService(_program("geckodriver"))
    with webdriver.Firefox(options, service) as browser:
        yield browser


@contextmanager
def webkit():
    driver = _program("WebKitWebDriver")
    program = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
    need(program, "MiniBrowser")
    options = WebKitOptions()
    options.binary_location = str(program)
    options.add_argument("--automation")
    with _screen() as display:
        service = WebKitService(driver, env=os.environ | {"DISPLAY": display, "NO_AT_BRIDGE": "1"})
        with webdriver.WebKitGTK(options, service) as browser:
            yield browser


@contextmanager
def _screen():
    """WebKitGTK has no headless mode. Xvfb picks a free display, and prints it when it is ready."""
    command = [_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()
