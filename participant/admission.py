"""Find a room or a course by its code, and count wrong codes so that they cannot all be tried."""

from hmac import compare_digest

from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter

from stillroom import bounds
from stillroom.codes import digest, tidy_code
from stillroom.course.classes import Course
from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.room.state import Room
from stillroom.server.sockets.redis_link import RedisLink
from stillroom.server.web.arrival import visitor
from stillroom.server.web.services import use
from stillroom.store.public.lookup import Lookup

_WRONG_CODES = RateLimitItemPerMinute(bounds.WRONG_CODES_A_MINUTE)


class WrongCodes:
    """Counts wrong codes in this process, and in Redis too if there is one. Losing Redis shuts nobody out."""

    def __init__(self, redis: RedisLink | None, secret: str) -> None:
        self._secret = secret
        self._redis = redis
        self._here = FixedWindowRateLimiter(MemoryStorage())
        if redis:
            self._shared = FixedWindowRateLimiter(RedisStorage(redis.url, connection_pool=redis.client.connection_pool))

    def allow(self, address: str, *, wrong: bool) -> bool:
        key = digest(self._secret + address)  # Keyed with a secret, so that Redis holds no address.

        def allows(counter: FixedWindowRateLimiter) -> bool:
            return (counter.hit if wrong else counter.test)(_WRONG_CODES, key)

        shared = self._redis.attempt(lambda: allows(self._shared)) if self._redis else None
        return allows(self._here) and shared is not False


def find_room(typed_code: str, room_pass: str | None = None) -> Room:
    """Return the room with this code. Past the limit on wrong codes only its pass works, so that guessing stops."""
    room = use(Lookup).by_code(tidy_code(typed_code))
    if room is None:
        find_course(typed_code)
        raise Refusal("between_classes", _("No class of this course is open just now."))
    if not holds_pass(room, room_pass):
        _count_attempt(wrong=False)
    return room


def find_course(typed_code: str) -> Course:
    course = use(Lookup).course_by_code(tidy_code(typed_code))
    _count_attempt(wrong=course is None)
    if course is None:
        raise Refusal("wrong_code", _("No room has that code. Check it and try again."))
    return course


def find_room_or_course(typed_code: str) -> str:
    """Return the id of whichever has this code, even a room that has ended or a course that has a class open."""
    room = use(Lookup).by_code(code := tidy_code(typed_code))
    if room is None or room.setup.code != code:
        return find_course(code).id
    _count_attempt(wrong=False)
    return room.setup.id


def admit(typed_code: str, room_pass: str | None = None) -> Room:
    """Return the room with this code if it can be joined. Its pass also opens a locked or ended room."""
    return if_open_to(find_room(typed_code, room_pass), room_pass)


def if_open_to(room: Room, room_pass: str | None) -> Room:
    if holds_pass(room, room_pass):
        return room
    if room.progress.state == "ended":
        raise Refusal("room_ended", _("This room has ended."))
    if room.progress.locked:
        raise Refusal("room_locked", _("The facilitator has closed this room to newcomers."))
    return room


def _count_attempt(*, wrong: bool) -> None:
    if not use(WrongCodes).allow(visitor(), wrong=wrong):
        raise Refusal(
            "too_many_codes",
            _(
                "This network has tried %(limit)s wrong codes in a minute. Wait a minute and try again.",
                limit=bounds.WRONG_CODES_A_MINUTE,
            ),
        )


def holds_pass(room: Room, room_pass: str | None) -> bool:
    return compare_digest(room.setup.room_pass.encode(), (room_pass or "").encode())
