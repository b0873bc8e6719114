import gzip

from flask import Flask, url_for

from gridgames.web.core import static_files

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
    assert watcher.client.get("/static/older/css/page.css").headers["Cache-Control"] == "no-cache"


def site_with(folder, files):
    for name, text in files.items():
        (folder / "static" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "static" / name).write_text(text)
    app = Flask("copy", root_path=str(folder), static_folder=None)
    static_files.install(app)
    return app


def address_of(app, filename):
    with app.test_request_context():
        return url_for("static", filename=filename)


def test_the_static_address_changes_with_the_content(tmp_path):
    addresses = [address_of(site_with(tmp_path, {"a.js": text}), "a.js") for text in "112"]
    assert addresses[0] == addresses[1] != addresses[2]


def test_any_file_in_any_subfolder_is_served(tmp_path):
    app = site_with(tmp_path, {"art/Car.png": "picture", "a/b/notes": "plain"})
    picture, notes = (
        app.test_client().get(address_of(app, it)) for it in ("art/Car.png", "a/b/notes")
    )
    assert (picture.mimetype, picture.text) == ("image/png", "picture")
    assert (notes.mimetype, notes.text) == ("application/octet-stream", "plain")


def test_a_stylesheet_comes_with_its_imports_in_it(tmp_path):
    app = site_with(tmp_path, {"page.css": '@import "parts/a.css";', "parts/a.css": "a { top: 0 }"})
    assert app.test_client().get(address_of(app, "page.css")).text == "a{top:0}"
