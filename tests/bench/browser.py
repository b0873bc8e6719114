"""What a player's browser sees: bytes on a first visit, key press to paint, and scrubbing."""

from random import Random
from urllib.request import urlopen

from gridgames.rules.mode import Mode
from gridgames.solving.dealer import deal
from tests.bench.measure import milliseconds
from tests.support import bots, games
from tests.support.chromium import chromium
from tests.support.servers import Site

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
  for (let step = 0; step <= 2000; step += 10) {{
    const start = await painted();
    slider.value = step;
    slider.dispatchEvent(new Event("input"));
    waits.push((await painted()) - start);
  }}
  return waits;
}}"""


def run(folder):
    with Site(folder) as site, chromium() as browser:
        for path in ("/", "/puzzle/hard"):
            print(f"first visit to {path}: {_first_visit(browser, site, path):,} bytes")

        page = browser.new_page(viewport={"width": 1280, "height": 800})
        page.goto(site.url + games.replay_address(games.OPEN_ROAD))
        page.evaluate(WATCH_KEYS)
        pauses = Random(1)
        for key in "da" * 100:
            page.keyboard.press(key)
            page.wait_for_timeout(pauses.uniform(130, 180))
        print("key to paint:", milliseconds([wait / 1000 for wait in page.evaluate("waits")]))
        page.evaluate(SLOW_LINE)
        for key in "da" * 10:
            page.keyboard.press(key)
            page.wait_for_timeout(400)
        marked = page.evaluate("marked")
        print(f"presses shown in the next frame: {sum(marked)} of {len(marked)}, 20 on a slow line")

        for name in ("classic", "hard", "guided"):
            drive = bots.reckless(deal(Mode(name), Random(1)), Random(1), is_lucky=True)
            url = site.url + games.replay_address(drive)
            with urlopen(f"{url}?step=2000") as last, urlopen(url) as first:
                size = max(len(first.read()), len(last.read()))
            page.goto(url)
            frames = milliseconds([wait / 1000 for wait in page.evaluate(SCRUB)])
            print(f"{len(drive.moves):,}-move {name} replay: {size:,} bytes; scrubbing {frames}")


def _first_visit(browser, site, path):
    """Compressed bodies of the page and all that it loads, the icon included."""
    page = browser.new_page()
    page.goto(site.url + path, wait_until="networkidle")
    entries = page.evaluate("performance.getEntries().map((e) => [e.name, e.encodedBodySize])")
    icon = page.evaluate("document.querySelector('[rel=icon]').href")
    page.close()
    sizes = {name: size for name, size in entries if size}
    with urlopen(icon) as answer:
        sizes.setdefault(icon, len(answer.read()))
    return sum(sizes.values())
