"""What only the first teacher may do, and what she may do only at the computer that runs Stillroom."""

from flask import current_app

from facilitator.access import current_access
from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.server.reach.reach import Reach
from stillroom.server.web.arrival import is_from_this_computer
from stillroom.server.web.services import use
from stillroom.store.database.tables import FIRST_FACILITATOR


def is_first_teacher() -> bool:
    return current_access().owner == FIRST_FACILITATOR


def require_first_teacher() -> None:
    if not is_first_teacher():
        raise Refusal("not_allowed", _("Only the first teacher can add and remove teachers."))


def can_choose_where() -> bool:
    return is_first_teacher() and is_from_this_computer() and not use(Reach).is_fixed


def can_quit() -> bool:
    is_a_laptop = "quit" in current_app.extensions and not use(Reach).is_hosted
    return is_a_laptop and is_first_teacher() and is_from_this_computer()
