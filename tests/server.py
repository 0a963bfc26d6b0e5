"""The real `examsmith serve` in a process of its own, and a plain HTTP client for it."""

import json
import re
import subprocess
import sys
from functools import cached_property
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from threading import Thread
from urllib.parse import urlencode


class Server:
    def __init__(self, database, *flags):
        command = [sys.executable, "-m", "examsmith", "serve", "--port", "0", "--database", str(database), *flags]
        self.process = subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8")
        self.said = ""

    @cached_property
    def port(self):
        """It waits until the server listens. What the server says after that is passed on."""
        while not (found := re.search(r"Serving at http://[^/]+:(\d+)/", self.said)):
            line = self.process.stderr.readline()
            assert line, self.said
            self.said += line
        Thread(target=sys.stderr.writelines, args=[self.process.stderr], daemon=True).start()
        return int(found[1])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()


class Visitor:
    """She keeps her cookies and her CSRF token, whichever server she asks."""

    def __init__(self):
        self.cookies, self.token = SimpleCookie(), ""

    def ask(self, port, path, form=None, data=None):
        """The status, and the body or where it leads."""
        body = urlencode(form) if form is not None else None if data is None else json.dumps(data)
        headers = {
            "Cookie": "; ".join(f"{name}={one.value}" for name, one in self.cookies.items()),
            "X-CSRFToken": self.token,
            "Content-Type": "application/x-www-form-urlencoded" if data is None else "application/json",
        }
        connection = HTTPConnection("127.0.0.1", port, timeout=60)
        try:
            connection.request("GET" if body is None else "POST", path, body, headers)
            reply = connection.getresponse()
            text = reply.read().decode()
        finally:
            connection.close()
        for cookie in reply.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        if token := re.search('csrf-token" content="(.*?)"', text):
            self.token = token[1]
        return reply.status, reply.getheader("Location") or text

    def sign_in(self, port, login, secret):
        self.ask(port, "/sign-in")
        assert self.ask(port, "/sign-in", {"login": login, "secret": secret})[0] == 303
        self.ask(port, "/sign-in")
        return self
