"""Requests that a test can leave unfinished, or whose answers it reads later."""

import socket
from contextlib import closing
from http.client import HTTPConnection, HTTPResponse


def sending(site, text):
    connection = socket.create_connection(("127.0.0.1", site.port), timeout=60)
    connection.sendall(text.encode())
    return connection


def posting(path, length):
    return f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n\r\n"


def answer_on(connection):
    with HTTPResponse(connection) as answer:
        answer.begin()
        return answer.status, answer.read().decode(errors="replace")


def get(site, path):
    with sending(site, f"GET {path} HTTP/1.0\r\n\r\n") as connection:
        return answer_on(connection)


def post(site, path, body, kind="application/octet-stream"):
    with closing(HTTPConnection("127.0.0.1", site.port, timeout=60)) as connection:
        connection.request("POST", path, body, {"Content-Type": kind})
        answer = connection.getresponse()
        return answer.status, answer.read().decode()
