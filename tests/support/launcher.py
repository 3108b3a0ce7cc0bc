"""Loads Stillroom once, and forks a server for each request. Loading takes nearly all of the time of a start.

A request is a line of JSON on the input. The reply is the server's process id, and the file `status` gets its exit
status once it has ended. If CLOCK_FILE is set, its clock stands still at the time written in that file.
"""

import json
import os
import signal
import sys
from functools import partial
from os import fork, waitpid  # Taken before the engine replaces them.
from pathlib import Path

from stillroom.server import engine


def serve(arguments, env, log, **_):
    from app import create_app
    from stillroom.cli import command_line
    from stillroom.settings import system_clock

    output = os.open(log, os.O_WRONLY | os.O_APPEND)
    for stream in (1, 2):
        os.dup2(output, stream)
    os.environ.clear()
    os.environ.update(env)
    stopped_at = env.get("CLOCK_FILE")
    clock = (lambda: int(Path(stopped_at).read_text())) if stopped_at else system_clock
    command_line(partial(create_app, clock=clock))(arguments)


def watch(request):
    """Be the server's parent, since only a parent can learn how a process ended."""
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    if not (server := fork()):
        serve(**request)
    print(server, flush=True)
    Path(request["status"]).write_text(str(os.waitstatus_to_exitcode(waitpid(server, 0)[1])))
    os._exit(0)


if __name__ == "__main__":
    engine.patch(sys.argv[1])
    import facilitator  # noqa: F401
    import stillroom.store.database.opening  # noqa: F401
    from participant.redaction.redact import prepare_redaction
    from stillroom.language.catalogues import catalogue, languages
    from stillroom.script.built_in import practices

    prepare_redaction()
    practices()
    for language in languages():
        catalogue(language)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    for line in sys.stdin:
        if not fork():
            watch(json.loads(line))
