"""The switch itself: what is chosen, whether it works just now, and so which addresses to give out."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Thread

from stillroom.codes import new_id
from stillroom.jobs.kinds import NETWORK_JOB
from stillroom.jobs.worker import in_worker
from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.server.addresses import site_address
from stillroom.server.reach.choice import Choice
from stillroom.server.reach.funnel import Funnel
from stillroom.server.reach.probe import probe
from stillroom.server.reach.standing import Standing
from stillroom.settings import Settings

_LOOK_EVERY_SECONDS = 15


class Reach:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.server_id = new_id()
        self.on_change: Callable[[], None] = lambda: None
        self._funnel: Funnel | None = None
        self._is_looking = False
        choice = Choice() if self.is_fixed else Choice.remembered_in(settings.data)
        self._take(Choice(where="funnel") if settings.anywhere and choice.where != "funnel" else choice)

    @property
    def is_fixed(self) -> bool:
        """Whether the options that Stillroom was started with decide, and there is no switch."""
        return bool(self._settings.public_url or self._settings.trust_proxy)

    @property
    def is_hosted(self) -> bool:
        return self._settings.is_hosted

    @property
    def https_address(self) -> str:
        """The one that people are meant to use, whether or not it answers just now. Empty if there is none."""
        public_url = self._settings.public_url or ""
        return public_url if public_url.startswith("https:") else self.choice.https_address

    @property
    def is_anywhere(self) -> bool:
        """Whether phones come over the internet just now, and not over a Wi-Fi that they share with a laptop."""
        return self.is_hosted or self.standing.step == "ready"

    def choose(self, choice: Choice) -> None:
        if choice.where == "own":
            address = site_address(choice.address if "://" in choice.address else f"https://{choice.address.strip()}")
            if not address or not address.startswith("https:"):
                raise Refusal(
                    "bad_request", _("Give an https address with no path, such as https://class.example.org.")
                )
            choice = Choice(where="own", address=address)
        else:
            choice = self.choice if choice.where == self.choice.where else Choice(where=choice.where)
        if choice != self.choice:
            self._take(choice)
        choice.remember_in(self._settings.data)  # Last, so that a full disk cannot keep her from switching off.

    def _take(self, choice: Choice) -> None:
        earlier, self._funnel = self._funnel, Funnel(self._settings.port) if choice.where == "funnel" else None
        self.choice, self.standing = choice, Standing("off" if choice.where == "wifi" else "checking")
        self._has_just_failed = False
        self.hurry()
        if earlier:
            earlier.stop()

    def hurry(self) -> None:
        """Look again at the next chance, since someone is waiting to know."""
        self._looks_at = 0.0

    def look_if_due(self) -> None:
        """A chore. Looking can take seconds, so it has a task of its own."""
        if self.choice.where != "wifi" and not self._is_looking and time.monotonic() >= self._looks_at:
            self._is_looking, self._looks_at = True, time.monotonic() + _LOOK_EVERY_SECONDS
            Thread(target=self._look, args=(self.choice, self._funnel), daemon=True).start()

    def _look(self, choice: Choice, funnel: Funnel | None) -> None:
        try:
            obstacle = funnel.obstacle() if funnel else None
            address = (funnel and funnel.address) or choice.address
            standing = obstacle or in_worker(NETWORK_JOB, probe, address, self.server_id)
        except Refusal as refusal:
            address, standing = choice.address, Standing("no_answer", detail=refusal.message)
        except Exception:
            logging.getLogger(__name__).exception("The address could not be checked.")
            return
        finally:
            self._is_looking = False
        if choice is self.choice:
            self._note(address, standing)

    def _note(self, address: str, standing: Standing) -> None:
        if address != self.choice.address:
            self.choice = Choice(where=self.choice.where, address=address)
            if Choice.remembered_in(self._settings.data).where == self.choice.where:  # `--anywhere` is for one run.
                with suppress(Refusal):
                    self.choice.remember_in(self._settings.data)
        # One lost request must not change the code on the wall.
        self._has_just_failed = self.standing.step == "ready" != standing.step and not self._has_just_failed
        if self._has_just_failed or standing.step == "checking":
            self.hurry()
        if not self._has_just_failed and standing != self.standing:
            self.standing = standing
            self.on_change()

    def close(self) -> None:
        self._take(Choice())
