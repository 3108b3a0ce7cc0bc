"""Nobody should need a compiler: whatever an installer picks for a teacher's laptop comes as a wheel."""

import os
import re
import subprocess
import tomllib

import pytest

from tests.support.server import ROOT

WINDOWS, WINDOWS_ON_ARM = "x86_64-pc-windows-msvc", "aarch64-pc-windows-msvc"
MACS = ["x86_64-apple-darwin", "aarch64-apple-darwin"]
LINUX = "x86_64-manylinux_2_28"
LIBRARIES_OF_EXTRAS = {"onnxruntime", "piper-tts"}
TO_BUILD_IT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["build-system"]["requires"]


def picked_for(platform, python, *options, also=TO_BUILD_IT):
    target = ["--python-platform", platform, "--python-version", python]
    picked = subprocess.run(
        ["uv", "pip", "compile", "--quiet", "--format", "pylock.toml", *target, "-", *options],
        input="\n".join(also),
        env={**os.environ, "MACOSX_DEPLOYMENT_TARGET": "13.0"},
        cwd=ROOT,
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert picked.returncode == 0, picked.stderr
    return tomllib.loads(picked.stdout)["packages"]


def without_wheels(*target, **also):
    return [package["name"] for package in picked_for(*target, **also) if not package.get("wheels")]


def extras_that_come(platform, python):
    picked = picked_for(platform, python, "pyproject.toml", "--extra", "meaning", "--extra", "voice")
    assert all(package.get("wheels") for package in picked)
    return {package["name"] for package in picked} & LIBRARIES_OF_EXTRAS


@pytest.mark.parametrize("platform", [WINDOWS, *MACS, LINUX])
def test_the_python_that_the_readme_names_gets_the_voice_and_themes(platform):
    docs = "".join(path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")])
    commands = re.findall(r"(?:uvx|uv tool install|pipx install) .*", docs)
    (python,) = {re.search(r"--python (\S+)", command)[1] for command in commands}

    assert extras_that_come(platform, python) == LIBRARIES_OF_EXTRAS


@pytest.mark.parametrize(("python", "libraries"), [("3.11", LIBRARIES_OF_EXTRAS), ("3.15", set())])
@pytest.mark.parametrize("platform", [WINDOWS, *MACS])
def test_the_oldest_and_newest_python_get_only_wheels(platform, python, libraries):
    assert extras_that_come(platform, python) == libraries


@pytest.mark.parametrize("platform", [WINDOWS, WINDOWS_ON_ARM, *MACS])
def test_the_locked_versions_have_wheels(platform):
    assert without_wheels(platform, "3.13", "pyproject.toml", "--constraints", "requirements.lock") == []


def test_a_package_with_no_wheel_is_noticed():
    assert without_wheels(WINDOWS, "3.13", also=["uvloop"]) == ["uvloop"]
