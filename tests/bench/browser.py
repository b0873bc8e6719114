"""What a player's browser sees: bytes on a first visit, key press to paint, and scrubbing."""

from random import Random
from urllib.request import Request, urlopen

from gridgames.rules.mode import Mode
from gridgames.solving.dealer import deal
from tests.bench.measure import milliseconds, size
from tests.support import bots, games
from tests.support.chromium import chromium
from tests.support.servers import Site

PRESSES, SLOW_PRESSES, SCRUB_STEP = size((200, 20, 10), smallest=(2, 2, 1000))
REPLAYS = size(("classic", "hard", "guided"), smallest=("classic",))

# A task posted from a frame's callback runs once that frame has been painted.
AFTER_PAINT = """const painted = () => new Promise((done) => requestAnimationFrame(() => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => done(performance.now());
  port2.postMessage(0);
}));"""
WATCH_KEYS = f"""() => {{ {AFTER_PAINT}
  let pressed;
  Object.assign(window, {{ waits: [], marked: [] }});
  addEventListener("keydown", (event) => {{
    pressed = event.timeStamp;
    const turn = () => document.querySelector("[name=turn]").value, before = turn();
    const isShown = () => Boolean(document.querySelector(".pending")) || turn() != before;
    requestAnimationFrame(() => marked.push(isShown()));
  }}, true);
  addEventListener("turn", async () => waits.push((await painted()) - pressed));
}}"""
SLOW_LINE = """() => {
  const real = fetch;
  window.fetch = (...all) => new Promise((go) => setTimeout(go, 300)).then(() => real(...all));
}"""
SCRUB = f"""async () => {{ {AFTER_PAINT}
  const slider = document.querySelector("#slider"), waits = [];
  for (let step = 0; step <= 2000; step += {SCRUB_STEP}) {{
    const start = await painted();
    slider.value = step;
    slider.dispatchEvent(new Event("input"));
    waits.push((await painted()) - start);
  }}
  return waits;
}}"""


def run(folder):
    with Site(folder) as site, chromium() as browser:
        for path in ("/", "/daily"):
            print(f"first visit to {path}: {_first_visit(browser, site, path):,} bytes")

        page = browser.new_page(viewport={"width": 1280, "height": 800})
        page.goto(site.url + games.replay_address(games.OPEN_ROAD))
        page.evaluate(WATCH_KEYS)
        pauses = Random(1)
        for key in "da" * (PRESSES // 2):
            page.keyboard.press(key)
            page.wait_for_timeout(pauses.uniform(130, 180))
        print("key to paint:", milliseconds([wait / 1000 for wait in page.evaluate("waits")]))
        page.evaluate(SLOW_LINE)
        for key in "da" * (SLOW_PRESSES // 2):
            page.keyboard.press(key)
            page.wait_for_timeout(400)
        marked = page.evaluate("marked")
        print(f"presses shown in the next frame: {sum(marked)} of {len(marked)}")

        for name in REPLAYS:
            drive = bots.reckless(deal(Mode(name), Random(1)), Random(1), is_lucky=True)
            url = site.url + games.replay_address(drive)
            with urlopen(f"{url}?step=2000") as last, urlopen(url) as first:
                size = max(len(first.read()), len(last.read()))
            page.goto(url)
            frames = milliseconds([wait / 1000 for wait in page.evaluate(SCRUB)])
            print(f"{len(drive.moves):,}-move {name} replay: {size:,} bytes; scrubbing {frames}")


def _first_visit(browser, site, path):
    """Compressed bodies of the page and all that it loads, with its icon and manifest."""
    page = browser.new_page()
    page.goto(site.url + path, wait_until="networkidle")
    entries = page.evaluate("performance.getEntries().map((e) => [e.name, e.encodedBodySize])")
    tags = page.locator("[rel=icon], [rel=manifest]")
    links = tags.evaluate_all("(all) => all.map((it) => it.href)")
    page.close()
    sizes = {name: size for name, size in entries if size}
    for link in links:
        with urlopen(Request(link, headers={"Accept-Encoding": "gzip"})) as answer:
            sizes.setdefault(link, len(answer.read()))
    return sum(sizes.values())
