"""The oldest Python that a Mac comes with, and the newest that there is."""

import shutil
import subprocess
import sys
from pathlib import Path

from tests.platforms.conda import from_conda
from tests.platforms.workshop import lead_a_workshop
from tests.support.server import Server, copy_of_the_source, environment


def test_make_prefers_a_python_with_every_library_and_else_says_what_the_newest_lacks(tmp_path):
    source = copy_of_the_source(tmp_path / "my folder")
    old, newest = from_conda(tmp_path / "old", "python=3.9"), from_conda(tmp_path / "newest", "python")
    ours, python = Path(sys.base_prefix).resolve(), source / ".venv" / "bin" / "python"

    def make(*target, pythons):
        found = {"UV_PYTHON_SEARCH_PATH": ":".join(f"{one}/bin" for one in pythons), "UV_PYTHON_DOWNLOADS": "never"}
        env = environment(PATH=f"{old}/bin:/usr/bin:/bin", UV_NO_MANAGED_PYTHON="1", **found)
        command = [shutil.which("make"), *target]
        return subprocess.run(command, cwd=source, env=env, check=True, timeout=900, stdout=subprocess.PIPE, text=True)

    make(".venv/pyvenv.cfg", pythons=[old, newest, ours])
    assert python.resolve().is_relative_to(ours)

    shutil.rmtree(source / ".venv")
    said = make("run", "ARGS=--version", pythons=[old, newest]).stdout
    has_the_voice = any((source / ".venv").glob("lib/*/site-packages/piper"))

    assert python.resolve().is_relative_to(newest)
    assert ("will run without the built-in voice" in said) != has_the_voice
    with Server(tmp_path / "data", program=[python, source / "app.py"]) as server:
        lead_a_workshop(server)
        assert server.output.startswith("Stillroom is ready.")
        assert server.output.endswith("Ctrl-C stops Stillroom.\n")


def test_uv_builds_again_after_an_update(tmp_path):
    source = copy_of_the_source(tmp_path / "source")

    def installed_module():
        install = ["uv", "pip", "install", "--quiet", "--no-deps", "--target", tmp_path / "site", source]
        subprocess.run(install, cwd=tmp_path, check=True, timeout=900)
        return (tmp_path / "site" / "stillroom" / "bounds.py").read_text(encoding="utf-8")

    before = installed_module()
    (source / "stillroom" / "bounds.py").write_text(before + "# Updated.\n", encoding="utf-8")

    assert installed_module() == before + "# Updated.\n"
