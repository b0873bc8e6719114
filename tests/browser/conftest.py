import pytest

from tests.support import chromium
from tests.support.needs import need
from tests.support.servers import Site

# For pages.settle.
COUNT_REQUESTS = """{
  const real = fetch;
  window.unanswered = window.answeredAt = 0;
  window.fetch = (...all) => {
    unanswered++;
    return real(...all).finally(() => (unanswered--, answeredAt = performance.now()));
  };
}"""


@pytest.fixture(scope="package")
def browser():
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

        context = browser.new_context(base_url=site.url, **options)
        contexts.append(context)
        context.set_default_timeout(10_000)
        context.add_init_script(f"{script};{COUNT_REQUESTS}")
        context.on("console", on_console)
        context.on("weberror", lambda error: errors.append(str(error.error)))
        page = context.new_page()
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
