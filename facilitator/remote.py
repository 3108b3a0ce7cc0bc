"""Making a phone the remote, or an assistant's second console."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from facilitator.desk import desk
from stillroom.joining import chosen_way_in
from stillroom.refusal import Refusal

blueprint = Blueprint("remote", __name__, url_prefix="/api/rooms/<room_id>/remotes")


@blueprint.post("")
def add(room_id: str) -> ResponseReturnValue:
    if desk.room(room_id).progress.state == "ended":
        raise Refusal("room_ended", "This room has ended.")
    key = desk.remotes.add(room_id)
    way = chosen_way_in(desk.settings, f"/sign-in?key={key}", request.args.get("address"))
    return {"key": key, "url": way.url, "qr": way.qr}, 201


@blueprint.delete("")
def revoke(room_id: str) -> ResponseReturnValue:
    desk.remotes.revoke_all(room_id)
    desk.counts.send_changes()  # This also cuts off consoles whose key has stopped working.
    return {}
