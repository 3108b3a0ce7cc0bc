"""The oldest Python that a Mac comes with, and the newest that there is."""

import shutil
import subprocess

from tests.platforms.conda import from_conda
from tests.platforms.workshop import lead_a_workshop
from tests.support.server import Server, copy_of_the_source, environment


def test_make_run_gets_from_an_old_python_to_the_newest_which_leads_a_workshop(tmp_path):
    source = copy_of_the_source(tmp_path / "my folder")
    old, newest = from_conda(tmp_path / "old", "python=3.9"), from_conda(tmp_path / "newest", "python")
    env = environment(PATH=f"{old}/bin:{newest}/bin:/usr/bin:/bin")

    subprocess.run([shutil.which("make"), "run", "ARGS=--version"], cwd=source, env=env, check=True, timeout=900)

    python = source / ".venv" / "bin" / "python"
    assert python.resolve().is_relative_to(newest)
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
