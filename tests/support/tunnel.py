"""A laptop with a stand-in for Tailscale, and a real nginx where Funnel's end of the tunnel would be."""

import json
import shutil
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace

import requests

from tests.support.server import ROOT, QuickServer
from tests.support.services import Nginx, free_port
from tests.support.waiting import eventually

_STAND_IN = Path(__file__).with_name("tailscale_stand_in.py")
# For the worker, which checks the address. It can then look up no other name.
_ONLY_OUR_NAME = """
import socket
look_up = socket.getaddrinfo
def ours(host, *more, **options):
    if host not in ("stillroom.test", "127.0.0.1"):
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
    return look_up("127.0.0.1", *more, **options)
socket.getaddrinfo = ours
"""
_LIKE_FUNNEL = {
    "proxy_set_header X-Forwarded-For $remote_addr;": (
        "proxy_set_header X-Forwarded-For $visitor; proxy_set_header Tailscale-Funnel-Request ?1;"
    ),
    "map $http_upgrade": 'map $http_x_visitor $visitor { default $http_x_visitor; "" 203.0.113.9; }\nmap $http_upgrade',
}


class Tailscale:
    def __init__(self, folder, name):
        self._program, self._file = folder / "bin" / "tailscale", folder / "tailscale.json"
        self._program.parent.mkdir()
        self.environment = {"PATH": str(self._program.parent), "TAILSCALE": str(self._file)}
        self.published = folder / "published"
        self._state = {"BackendState": "Running", "name": name, "online": True, "consent": "given"}
        self.becomes()

    def install(self):
        written = self._program.with_suffix(".new")
        written.write_text(f"#!{sys.executable} -IS\n{_STAND_IN.read_text()}")
        written.chmod(0o755)
        written.replace(self._program)

    def becomes(self, **changes):
        self._state |= changes
        written = self._file.with_suffix(".new")
        written.write_text(json.dumps(self._state))
        written.replace(self._file)

    @property
    def is_publishing(self):
        process = self.published.read_text().split()[1] if self.published.exists() else "none"
        return process == "background" or Path("/proc", process).exists()


class Laptop:
    def __init__(self, server, proxy, tailscale):
        self.server, self.proxy, self.tailscale = server, proxy, tailscale

    def choose(self, where, address=""):
        self.server.call("/api/joining", {"where": where, "address": address}, "PUT")

    def says(self, text):
        """Wait for it on the Settings page, which looks again each time that it is asked for."""
        eventually(lambda: text in self.server.send("GET", "/console/settings").text, 60)

    def go_anywhere(self):
        self.tailscale.install()
        self.choose("funnel")
        self.says("People can join from anywhere.")

    def visit(self, path, method="GET", visitor="203.0.113.9", session=requests, **headers):
        """A request from the internet. Its certificate is for a name that only the browser and the worker know."""
        headers = {"Host": self.proxy.url.removeprefix("https://"), "X-Visitor": visitor, **headers}
        address = f"https://127.0.0.1:{self.proxy.port}{path}"
        return session.request(method, address, headers=headers, verify=False, timeout=30)


@contextmanager
def a_laptop(folder, *options, proxy_changes=None, source=ROOT):
    port = free_port()
    with ExitStack() as running:
        proxy = running.enter_context(Nginx([SimpleNamespace(port=port)], _LIKE_FUNNEL | (proxy_changes or {})))
        tailscale = Tailscale(folder, proxy.url.removeprefix("https://"))
        (folder / "sitecustomize.py").write_text(_ONLY_OUR_NAME)
        trusted = shutil.copy(proxy.folder / "fullchain.pem", folder)
        env = {**tailscale.environment, "PYTHONPATH": str(folder), "SSL_CERT_FILE": trusted}
        server = QuickServer(folder / "data", *options, env=env)
        server.port, server.source = port, source
        yield Laptop(running.enter_context(server), proxy, tailscale)
