"""Programs that Debian lacks, from conda-forge."""

import subprocess

from tests.support.services import program


def from_conda(folder, package, platform=None):
    target = ["--platform", platform] if platform else []
    create = [program("micromamba"), "create", "--yes", "--quiet", "--prefix", folder, "--channel", "conda-forge"]
    subprocess.run([*create, *target, package], check=True, timeout=900)
    return folder
