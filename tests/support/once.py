"""Doing slow work once in a run, however many tests need it."""

import fcntl
import os
from dataclasses import replace
from unittest.mock import patch


def made_once(tmp_path_factory, name, make):
    """Return a folder that `make(folder)` has filled. The first worker to ask fills it, and the others wait."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / name
    folder.mkdir(exist_ok=True)
    with (folder / ".lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / ".done").exists():
            make(folder)
            (folder / ".done").touch()
    return folder


def in_the_kept_worker(module, job_kind):
    """While this is entered, jobs of a kind that gets a process to itself go to the worker that is kept."""
    return patch.object(module, job_kind, replace(getattr(module, job_kind), disposable=False, gives_way=False))
