"""Opening a room, leading it over HTTP, and its remotes."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from facilitator.access import current_access, my_scripts, my_take_home, open_to_remotes
from facilitator.console.counts import Counts
from facilitator.leading import Leading
from stillroom.codes import new_secret
from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.room.commands import parse_command
from stillroom.room.setup import RoomChoices
from stillroom.room.state import Room
from stillroom.server.reach.reach import Reach
from stillroom.server.sealing import public_key_of
from stillroom.server.web.join_links import JoinLink, chosen_join_link, join_links
from stillroom.server.web.plumbing import body
from stillroom.server.web.services import use
from stillroom.store.public.lookup import Lookup
from stillroom.store.teacher.check_ins import CheckIns
from stillroom.store.teacher.keys import Remotes
from stillroom.store.teacher.rooms import Rooms

blueprint = Blueprint("console_api", __name__, url_prefix="/api")


def open_my_room(chosen: RoomChoices) -> Room:
    entry = my_scripts().get(chosen.script)
    return use(Rooms).open(current_access().owner, entry, chosen, my_take_home().practices_of(entry))


@blueprint.post("/rooms")
def open_room() -> ResponseReturnValue:
    setup = open_my_room(body(RoomChoices)).setup
    return {"id": setup.id, "code": setup.code}, 201


@blueprint.get("/rooms/<room_id>")
@open_to_remotes
def snapshot(room_id: str) -> ResponseReturnValue:
    return use(Leading).snapshot(room_id)


@blueprint.app_template_global()
def links_version(links: list[JoinLink]) -> str:
    return " ".join([use(Reach).standing.step, *(link.address for link in links)])


@blueprint.get("/rooms/<room_id>/join-links")
@open_to_remotes
def current_join_links(room_id: str) -> ResponseReturnValue:
    """Return the current join links. The lobby polls this, since a laptop's address changes with its network."""
    code = use(Lookup).code_to_join(use(Rooms).get(room_id).setup)
    links = join_links(f"/r/{code}")
    if (version := links_version(links)) == request.args.get("known"):
        return {"version": version}
    drawn = render_template("facilitator/console/join_links.html", code=code, join_links=links)
    return {"version": version, "html": drawn}


@blueprint.post("/rooms/<room_id>/commands")
@open_to_remotes
def command(room_id: str) -> ResponseReturnValue:
    return use(Leading).lead(room_id, parse_command(request.get_data()))


@blueprint.delete("/rooms/<room_id>/check-ins/<check_in_id>")
@open_to_remotes
def acknowledge(room_id: str, check_in_id: str) -> ResponseReturnValue:
    use(CheckIns).acknowledge(room_id, check_in_id)
    return {}


@blueprint.post("/rooms/<room_id>/remotes")
def add_remote(room_id: str) -> ResponseReturnValue:
    if use(Rooms).get(room_id).progress.state == "ended":
        raise Refusal("room_ended", _("This room has ended."))
    key = new_secret()
    use(Remotes).add(room_id, key, public_key_of(key))
    link = chosen_join_link(f"/remote/{room_id}#{key}", request.args.get("address"))
    return {"key": key, "url": link.url, "qr": link.qr}, 201


@blueprint.delete("/rooms/<room_id>/remotes")
def revoke_remotes(room_id: str) -> ResponseReturnValue:
    use(Remotes).revoke_all(room_id)
    use(Counts).send_changes()  # This also cuts off consoles whose key has stopped working.
    return {}
