import gzip
import shutil

from flask import Flask

from gridgames.web.http import static_files
from tests.support.servers import ROOT

GZIP = {"Accept-Encoding": "gzip, br"}


def test_pages_fragments_and_static_files_are_compressed_for_those_who_ask(watcher):
    style = watcher.open("/").page.select_one("link[rel=stylesheet]")["href"]
    for address in ("/", style):
        plain, packed = watcher.client.get(address), watcher.client.get(address, headers=GZIP)
        assert gzip.decompress(packed.data) == plain.data
        assert (packed.content_encoding, packed.headers["Vary"]) == ("gzip", "Accept-Encoding")
    fragment = watcher.client.post("/", headers=GZIP | {"X-Fragment": "game"})
    assert gzip.decompress(fragment.data).startswith(b'<div id="game"')
    assert not watcher.client.get("/", headers={"Accept-Encoding": "gzip;q=0"}).content_encoding


def test_only_the_current_version_of_a_static_file_is_cached_for_ever(watcher):
    style = watcher.open("/").page.select_one("link[rel=stylesheet]")["href"]
    assert watcher.client.get(style).cache_control.immutable
    assert watcher.client.get("/static/older/style.css").headers["Cache-Control"] == "no-cache"


def test_the_static_address_changes_with_the_content(tmp_path):
    def address():
        app = Flask("copy", root_path=str(tmp_path), static_folder=None)
        static_files.install(app)
        return app.jinja_env.globals["static"]

    shutil.copytree(ROOT / "static", tmp_path / "static")
    before = address()
    assert address() == before
    (tmp_path / "static" / "turns.js").write_text("// changed")
    assert address() != before
