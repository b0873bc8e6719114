from base64 import b64encode

import pytest

from tests.support.needs import need, need_package
from tests.support.servers import ROOT, Site

# Milliseconds. Only a failing test waits this long, so it can allow for a very busy machine.
PATIENCE = 30_000
# For pages.settle. A turn is drawn, and the next one sent, in the task that reads its answer, so
# a message posted from there arrives only after both.
COUNT_REQUESTS = """{
  const real = fetch, { port1, port2 } = new MessageChannel();
  window.unanswered = 0;
  port1.onmessage = () => unanswered--;
  window.fetch = async (...all) => {
    unanswered++;
    try {
      const response = await real(...all), body = await response.clone().text();
      return Object.assign(response, { text: async () => body });
    } finally {
      port2.postMessage(0);
    }
  };
}"""


# What fits a screen must not depend on the fonts of the machine that runs the tests. This one comes
# with the project, and is scaled to be as wide as DejaVu Sans, the widest common one.
FONT = ROOT / "gridgames/web/core/previews/nunito-extrabold.ttf"
FONT_TEXT = b64encode(FONT.read_bytes()).decode()
ONE_FONT = f"""{{
  const bytes = Uint8Array.from(atob("{FONT_TEXT}"), (it) => it.charCodeAt());
  document.fonts.add(new FontFace("One", bytes, {{ sizeAdjust: "105%", weight: "100 900" }}));
  const sheet = new CSSStyleSheet();
  // Unhinted too, as hinting rounds each letter's width by the machine's own settings.
  sheet.replaceSync("body {{ font-family: One !important }}");
  sheet.insertRule("* {{ text-rendering: geometricPrecision }}");
  document.adoptedStyleSheets = [sheet];
}}"""


def pytest_collect_file():
    need_package("playwright")


@pytest.fixture(scope="package")
def browser():
    from playwright.sync_api import expect

    from tests.support import chromium

    expect.set_options(timeout=PATIENCE)
    need(chromium.PROGRAM, "chromium")
    with chromium.chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def site(browser, tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")) as site:
        yield site


@pytest.fixture
def visit(browser, site):
    """Opens an address in a new browser profile. An error in any console fails the test."""
    contexts, errors = [], []

    def open_page(address, allowed_error=None, script="", **options):
        def on_console(message):
            if message.type == "error" and not (allowed_error and allowed_error in message.text):
                errors.append(message.text)

        # With no GPU, animation is most of a test's time.
        options.setdefault("reduced_motion", "reduce")
        context = browser.new_context(base_url=site.url, **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE)
        context.add_init_script(f"{script};{COUNT_REQUESTS};{ONE_FONT}")
        context.on("console", on_console)
        context.on("weberror", lambda error: errors.append(str(error.error)))
        page = context.new_page()
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
