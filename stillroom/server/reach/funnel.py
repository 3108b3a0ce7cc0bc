"""Publishing this server through Tailscale Funnel, and telling which of the steps before that is missing."""

import re
import time

from stillroom.jobs.kinds import NETWORK_JOB
from stillroom.jobs.worker import in_worker
from stillroom.language.translatable import _
from stillroom.server.programs import tailscale
from stillroom.server.programs.tethered import Tethered
from stillroom.server.reach.standing import Standing

_DOWNLOAD_PAGE = "https://tailscale.com/download"
_CONSENT_PAGE = re.compile(r"https://(?![^\s/]+\.ts\.net)\S+")
_SECONDS_TO_PUBLISH = 15
_IF_IT_SAYS_NOTHING = _("Check that “Allow incoming connections” is on in its settings.")


class Funnel:
    """It runs `tailscale funnel` in the foreground, which publishes only for as long as Stillroom lives."""

    def __init__(self, port: int) -> None:
        self.address = ""
        self._port = port
        self._publisher: Tethered | None = None
        self._started_at = 0.0
        self._obstacle = Standing("checking")
        self._outlives_us = self._is_stopped = False

    def obstacle(self) -> Standing | None:
        """Publish if that can be done now. Return what stands in the way, or None once the address should answer."""
        if not (program := tailscale.installed()):
            return Standing("install", link=_DOWNLOAD_PAGE)
        status = in_worker(NETWORK_JOB, tailscale.status, program, self._port)
        if status.state in ("NeedsLogin", "NeedsMachineAuth"):
            return Standing("sign_in", link=status.sign_in_link)
        if status.state != "Running" or not status.name:
            return Standing("open_app")
        self.address, self._outlives_us = f"https://{status.name}", status.is_published_for_good
        if status.is_published_for_now or status.is_published_for_good:
            self._obstacle = Standing("checking")
        else:
            self._publish(program)
            if status.is_online:
                return self._obstacle
        return None if status.is_online else Standing("offline")

    def _publish(self, program: str) -> None:
        """The first time, it prints where to consent, and then either waits or ends with nothing published."""
        if publisher := self._publisher:
            has_ended, said = not publisher.is_running, publisher.output.strip()
            if "enable" in said.lower() and (page := _CONSENT_PAGE.search(said)) and "Success" not in said:
                self._obstacle = Standing("consent", link=page[0])
                if not has_ended:
                    return
            elif has_ended:
                self._obstacle = Standing("refused", detail=said[-500:] or _IF_IT_SAYS_NOTHING)
            elif time.monotonic() - self._started_at > _SECONDS_TO_PUBLISH:
                self._obstacle = Standing("refused", detail=_IF_IT_SAYS_NOTHING)
            else:
                return
            publisher.stop()
        if not self._is_stopped:
            self._publisher = Tethered([program, "funnel", str(self._port)], tailscale.ENVIRONMENT)
            self._started_at = time.monotonic()

    def stop(self) -> None:
        self._is_stopped = True
        publisher, self._publisher = self._publisher, None
        if publisher:
            publisher.stop()
        if self._outlives_us and (program := tailscale.installed()):
            in_worker(NETWORK_JOB, tailscale.unpublish, program)
