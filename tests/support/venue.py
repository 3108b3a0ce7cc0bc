"""Real browsers around a real server, on an origin that is not secure, like a laptop's on the Wi-Fi."""

import os
from contextlib import suppress

import requests
from playwright.sync_api import Error, expect

from tests.support.browser import HOST, LAPTOP, PHONE
from tests.support.server import ServerOnAFakeClock
from tests.support.waiting import eventually

PATIENCE_MS = 30_000
# Drawing fades takes much of the tests' time, and a colour must not be measured halfway through one.
STILL, FADING = {"reduced_motion": "reduce"}, {"reduced_motion": "no-preference"}

# Counts bowl strikes by their lowest tone, without changing what is played.
COUNT_STRIKES = """
window.strikes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (...when) {
  if (this.frequency.value === 262) window.strikes++;
  return start.apply(this, when);
};
"""

# Timers still run, but the time that a page reads stands still until the test moves it.
# With no countdown running, a screen need not be redrawn ten times a second either.
STOP_THE_CLOCK = """
Date.now = performance.now = () => stoppedAt;
{
  const repeat = setInterval;
  window.setInterval = (work, milliseconds) => repeat(work, Math.max(milliseconds, 400));
}
"""


class Venue:
    """Each device is a browser context of its own. If the server's clock stands still, so do theirs."""

    def __init__(self, chromium, server, url=None, *, is_traced=False):
        self.chromium, self.server = chromium, server
        self.url = url or f"http://{HOST}:{server.port}"
        self.laptop_url = url or server.url  # A teacher signs in only on the laptop itself, or over https.
        self.errors = []
        self._contexts, self._is_traced = [], is_traced

    def device(self, viewport, script="", **options):
        usual = {"base_url": self.url, "timezone_id": "UTC", "locale": "en-US", "ignore_https_errors": True, **STILL}
        context = self.chromium.new_context(viewport=viewport, **{**usual, **options})
        self._contexts.append(context)
        if self._is_traced:  # Copying the page at every action takes a sixth of these tests' time.
            context.tracing.start(snapshots="TRACE_PAGES" in os.environ)
        context.set_default_timeout(PATIENCE_MS)
        if isinstance(self.server, ServerOnAFakeClock):
            script = f"window.stoppedAt = {self.server.now}; {STOP_THE_CLOCK} {script}"
        context.add_init_script(COUNT_STRIKES + script)
        context.on("weberror", lambda failure: self.errors.append(failure.error.stack))
        context.on("console", lambda line: "Content Security Policy" in line.text and self.errors.append(line.text))
        return context.new_page()

    def pass_time(self, seconds=0, minutes=0):
        """Put every clock forward. Screens go first, so that none is ever ahead of the room."""
        now = self.server.now + round((seconds + minutes * 60) * 1000)
        for context in self._contexts:
            context.add_init_script(f"window.stoppedAt = {now};")
        self._on_every_page(f"window.stoppedAt = {now}; dispatchEvent(new Event('resize'));")  # That redraws.
        self.server.now = now

    def speak_at(self, studio):
        eventually(lambda: studio.locator("#level").evaluate("meter => meter.value") > 0.5)
        studio.wait_for_timeout(1000)  # She is speaking, and the microphone keeps real time.
        self.pass_time(1)

    def _on_every_page(self, script):
        for context in self._contexts:
            for frame in (frame for page in context.pages for frame in page.frames):
                frame.evaluate(script)

    def laptop(self, path=None, viewport=LAPTOP, **options):
        page = self.device(viewport, base_url=self.laptop_url, **options)
        if path:  # Signing in by its link would first load the dashboard, for nothing.
            reply = requests.get(f"{self.server.url}/sign-in?key={self.server.key}", allow_redirects=False, timeout=30)
            cookies = [{"name": name, "value": value, "url": self.laptop_url} for name, value in reply.cookies.items()]
            page.context.add_cookies([{**cookie, "httpOnly": True, "sameSite": "Lax"} for cookie in cookies])
        page.goto(path or f"/sign-in?key={self.server.key}")
        return page

    def console(self, room, **options):
        page = self.laptop(f"/console/rooms/{room.id}", **options)
        expect(page.locator("#phones")).not_to_be_empty()
        return page

    def remote(self, room, viewport=PHONE, **options):
        page = self.device(viewport, **options)
        page.goto("/remote/" + self.server.call(f"{room.api}/remotes", {})["url"].partition("/remote/")[2])
        expect(page.locator("#phones")).not_to_be_empty()
        return page

    def phone(self, room, viewport=PHONE, page="", **options):
        screen = self.device(viewport, **options)
        screen.goto(f"/r/{room.code}{page}")
        expect(screen.locator("[data-when=joining]")).to_have_attribute("hidden", "")
        return screen

    def wall(self, room, **options):
        return self.phone(room, LAPTOP, "/wall", **options)

    def close(self, traces=None):
        """Close every device. With `traces`, first save what each one did, and its last pages, into that folder."""
        for number, context in enumerate(self._contexts, start=1):
            if traces:
                context.tracing.stop(path=traces / f"device-{number}.zip")
                for tab, page in enumerate(context.pages, start=1):
                    with suppress(Error):  # It may have crashed.
                        (traces / f"device-{number}-{tab}.html").write_text(page.content(), encoding="utf-8")
                        page.screenshot(path=traces / f"device-{number}-{tab}.png")
            elif self._is_traced:
                context.tracing.stop()
            context.close()
