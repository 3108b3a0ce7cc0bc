"""Installing and starting, as a teacher would."""

import re
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import pytest
import requests

from tests.support.server import Server, copy_of_the_source, run

pytestmark = pytest.mark.slow


def test_it_prints_a_link_that_signs_in_and_keeps_its_data_private(tmp_path):
    with Server(tmp_path / "data", env={"STILLROOM_KEY": ""}) as server, requests.Session() as browser:
        link = next(word for word in server.output.split() if "/sign-in?key=" in word)
        assert "Library" in browser.get(link).text
        assert browser.get(f"{server.url}/healthz").status_code == 200
        assert {stat.S_IMODE(path.stat().st_mode) & 0o077 for path in [server.data, *server.data.iterdir()]} == {0}

        server.kill()
        server.start()

        assert server.output.count(link) == 2
        assert browser.get(f"{server.url}/console").status_code == 200


def test_a_taken_port_gets_one_sentence(server, tmp_path):
    second = run("--host", "127.0.0.1", "--port", server.port, "--data", tmp_path / "other", "--no-browser")

    assert (second.returncode, len(second.stderr.splitlines())) == (1, 1)
    assert f"--port {server.port + 1}" in second.stderr


def test_an_unwritable_folder_gets_one_sentence(tmp_path):
    (tmp_path / "file").touch()

    result = run("--host", "127.0.0.1", "--port", 0, "--data", tmp_path / "file" / "data", "--no-browser")

    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
    assert "--data" in result.stderr


def test_an_installed_wheel_works_from_any_folder(tmp_path):
    source = copy_of_the_source(tmp_path / "source")
    install = [
        "uv",
        "pip",
        "install",
        "--quiet",
        "--no-deps",
        "--python",
        sys.executable,
        "--target",
        tmp_path / "site",
    ]
    subprocess.run([*install, source], check=True)
    shutil.rmtree(source)
    program = [str(tmp_path / "site" / "bin" / "stillroom")]

    with Server(tmp_path / "data", program=program, cwd="/", env={"PYTHONPATH": str(tmp_path / "site")}) as server:
        code = server.call("/api/rooms", {"script": "tour"})["code"]
        files = re.findall(r'"(/static/[^"]+)"', requests.get(f"{server.url}/r/{code}").text)
        assert {Path(file).suffix for file in files} == {".css", ".js", ".svg"}
        for path in (f"/r/{code}", *files):
            assert requests.get(server.url + path).status_code == 200, path
    licences = tmp_path / "site" / "stillroom" / "static" / "built" / "licences.txt"
    assert "socket.io-client" in licences.read_text(encoding="utf-8")
