"""Drawing a page that may be long, with pauses in which a live room is served."""

from flask import current_app

from stillroom.jobs.turns import in_turns

_PIECES_AT_ONCE = 200


def page_in_turns(template: str, **context: object) -> bytes:
    current_app.update_template_context(context)
    stream = current_app.jinja_env.get_template(template).stream(context)
    stream.enable_buffering(_PIECES_AT_ONCE)
    return b"".join(part.encode() for part in in_turns(stream))
