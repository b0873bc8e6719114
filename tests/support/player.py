"""Plays as a person does: reads the page, and submits its real forms."""

from functools import cached_property
from http.client import HTTPConnection
from urllib.parse import urljoin, urlsplit

from bs4 import BeautifulSoup
from werkzeug.datastructures import EnvironHeaders
from werkzeug.test import Client


class Player:
    def __init__(self, app, **client_options):
        self.client = Client(app, **client_options)
        self.url = "/"

    def open(self, url, **options):
        return self._show(self.client.get(urljoin(self.url, url), follow_redirects=True, **options))

    def reload(self):
        return self.open(self.url)

    def follow(self, text):
        links = (link for link in self.page.select("a") if link.get_text(strip=True) == text)
        return self.open(next(links)["href"])

    def form(self, name, /, **fields):
        """The form as a browser would send it, to submit now or later."""
        form = self.page.select_one(f"form#{name}")
        hidden = {field["name"]: field["value"] for field in form.select("input[type=hidden]")}
        return form["action"], hidden | fields

    def submit(self, form, **options):
        action, fields = form
        return self._show(self.client.post(action, data=fields, follow_redirects=True, **options))

    def press(self, name, /, **fields):
        return self.submit(self.form(name, **fields))

    def drive(self, directions):
        for direction in directions.split():
            self.press("compass", direction=direction)
        return self

    def tap(self, cell, do="drive"):
        return self.press("cell", row=cell // 10, column=cell % 10, do=do)

    def another_tab(self, app=None):
        """With the same cookie, and on another server if one is given."""
        tab = Player(app or self.client.application)
        tab.client.set_cookie("gridgames", self.session_id)
        return tab.open(urlsplit(self.url).path)

    def stranger(self):
        """Another browser, on the same server."""
        return Player(self.client.application)

    def text(self, selector):
        return " ".join(self.page.select_one(selector).get_text(" ").split())

    def cells(self, selector):
        """The numbers of the cells that match, such as 34 for row 3, column 4."""
        matching = set(map(id, self.page.select(f"#board td{selector}")))
        return [number for number, td in enumerate(self.board) if id(td) in matching]

    @cached_property
    def page(self):
        return BeautifulSoup(self.response.text, "lxml")

    @property
    def board(self):
        return self.page.select("table#board td")

    @property
    def car(self):
        (cell,) = self.cells(":is([data-cell=car], [data-cell=crash])")
        return cell

    @property
    def potholes(self):
        return set(self.cells("[data-cell=pothole]"))

    @property
    def status(self):
        return self.text("#status")

    @property
    def state(self):
        return self.page.select_one("#status")["data-state"]

    @property
    def turn(self):
        return int(self.page.select_one("#game input[name=turn]")["value"])

    @property
    def replay_link(self):
        return self.page.select_one("a#replay-link")["href"]

    @property
    def session_id(self):
        cookie = self.client.get_cookie("gridgames")
        return cookie and cookie.value

    def _show(self, response):
        self.response = response
        self.url = response.request.full_path.rstrip("?")
        vars(self).pop("page", None)
        return self


def over_http(server):
    """A running server in the place of an app, so that a Player can use it."""

    def relay(environ, start_response):
        connection = HTTPConnection(server.host, server.port, timeout=20)
        try:
            connection.request(
                environ["REQUEST_METHOD"],
                f"{environ['PATH_INFO']}?{environ['QUERY_STRING']}",
                environ["wsgi.input"].read(),
                dict(EnvironHeaders(environ)),
            )
            answer = connection.getresponse()
            start_response(f"{answer.status} {answer.reason}", answer.getheaders())
            return [answer.read()]
        finally:
            connection.close()

    return relay
