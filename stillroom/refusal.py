"""The error that every refused request raises: a stable word for programs, and a message for people."""

from typing import Any

from stillroom.language.translatable import Translatable, _

STATUS_OF_ERROR = {
    "bad_request": 400,
    "bad_script": 400,
    "bad_audio": 400,
    "bad_picture": 400,
    "csrf": 400,
    "not_signed_in": 401,
    "wrong_pass": 403,
    "room_locked": 403,
    "not_allowed": 403,
    "not_found": 404,
    "wrong_code": 404,
    "wrong_method": 405,
    "built_in": 409,
    "no_model": 409,
    "no_voice": 409,
    "stale": 409,
    "not_now": 409,
    "not_open": 409,
    "below_minimum": 409,
    "room_ended": 409,
    "between_classes": 409,
    "seal_again": 409,
    "too_large": 413,
    "room_full": 429,
    "too_many_check_ins": 429,
    "box_full": 429,
    "inbox_full": 429,
    "too_many_codes": 429,
    "server_error": 500,
    "server_full": 503,
    "store_unavailable": 503,
    "disk_full": 507,
    "storage_full": 507,
}


class Refusal(Exception):
    def __init__(self, error: str, message: Translatable, **details: Any) -> None:
        super().__init__(message)
        self.status = STATUS_OF_ERROR[error]
        self.error = error
        self.message = message
        self.details = details

    def __reduce__(self) -> tuple[Any, ...]:
        """So that one can come back from a worker."""
        return Refusal, (self.error, self.message), {"details": self.details}

    def __str__(self) -> str:
        """The message in the language in force, after the name of the `field` that is at fault, if there is one."""
        return f"{self.details['field']}: {self.message}" if "field" in self.details else str(self.message)

    def as_json(self) -> dict[str, Any]:
        return {"error": self.error, "message": str(self), **self.details}


def disk_full() -> Refusal:
    return Refusal("disk_full", _("The disk that Stillroom saves to is full. Free some space, and try again."))
