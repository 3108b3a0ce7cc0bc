"""Drawing a page that may be long, with pauses in which a live room is served."""

from typing import Any

from flask import current_app
from flask.templating import Environment

from stillroom.jobs.turns import give_a_turn, in_turns

_PIECES_AT_ONCE = 200


class PausingEnvironment(Environment):
    """The first drawing of a page compiles several templates, which together would hold up a room."""

    def compile(self, *source: Any, **options: Any) -> Any:
        give_a_turn()
        return super().compile(*source, **options)


def page_in_turns(template: str, **context: object) -> bytes:
    current_app.update_template_context(context)
    stream = current_app.jinja_env.get_template(template).stream(context)
    stream.enable_buffering(_PIECES_AT_ONCE)
    return b"".join(part.encode() for part in in_turns(stream))
