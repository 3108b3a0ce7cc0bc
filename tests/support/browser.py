"""Launching Chromium, and finding and pressing things on a page as a person would."""

import json
import os
import time
from pathlib import Path

from playwright.sync_api import expect

from tests.support.fonts import with_fixed_fonts
from tests.support.waiting import eventually
from tools.chromium import installed_chromium

HOST = "stillroom.test"
FAKE_MICROPHONE = "--use-fake-device-for-media-stream"
ALLOW_IT = "--use-fake-ui-for-media-stream"
PHONE = {"width": 390, "height": 780}
LAPTOP = {"width": 1280, "height": 800}


# How far a button moves depends on the fonts and on the length of the words above it.
BRING_UNDER_THE_FINGER = """(button, { x, y }) => {
  if (document.elementFromPoint(x, y) === button) return true;
  button.style.translate = "";
  const { top, height } = button.getBoundingClientRect();
  button.style.translate = `0 ${y - top - height / 2}px`;
  return false;
}"""


_FLAGS = (
    "--font-render-hinting=none",  # As in a browser with windows. Hinting would move the letters of a PDF.
    # Nothing here uses a GPU, and few pages live long enough to gain from optimised code.
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--in-process-gpu",
    "--disable-site-isolation-trials",
    "--js-flags=--no-opt --no-maglev",
)


def launch(playwright, *flags):
    rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    args = [rules, "--no-proxy-server", *_FLAGS, *flags]
    return playwright.chromium.launch(executable_path=installed_chromium(), args=args, env=with_fixed_fonts())


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def words(screen):
    return screen.locator("#passage > :not(.leaving)")


def dark(phone):
    return phone.locator(".veil.down")


def shows(page, text):
    expect(page.get_by_text(text).locator("visible=true").first).to_be_visible()


def write(phone, text):
    phone.get_by_role("textbox").first.fill(text)
    button(phone, "Send").first.click()


def take_home(phone, folder):
    """Saves the copy that plays, as on plain http, and returns its address."""
    with phone.expect_download() as saving:
        button(phone, "Save a copy that plays").click()
    saving.value.save_as(folder / "home.html")
    return (folder / "home.html").as_uri()


def set_up(console, name):
    """A button in the console's menu."""
    if not button(console, name).is_visible():
        console.get_by_text("Set up the room").click()
    return button(console, name)


def press_twice(first, *, then, by_touch):
    """A slow double press, whose second half finds `then` under the finger, however long that takes to appear."""
    devtools, began = first.page.context.new_cdp_session(first.page), time.time()
    first.scroll_into_view_if_needed()
    box = first.bounding_box()
    point = {"x": box["x"] + box["width"] * 0.6, "y": box["y"] + box["height"] / 2}

    def press(count):
        when = {"timestamp": began + count * 0.45}
        if by_touch:
            for phase, points in [("touchStart", [point]), ("touchEnd", [])]:
                devtools.send("Input.dispatchTouchEvent", {"type": phase, "touchPoints": points, **when})
        else:
            for phase in ("mousePressed", "mouseReleased"):
                click = {"type": phase, "button": "left", "clickCount": count}
                devtools.send("Input.dispatchMouseEvent", {**click, **point, **when})

    press(1)
    expect(then).to_be_enabled()
    eventually(lambda: then.evaluate(BRING_UNDER_THE_FINGER, point))
    press(2)


def in_storage(key, value):
    """A script that has a device start with this saved."""
    return f"if (location.host) localStorage.setItem('stillroom:{key}', {json.dumps(value)!r});"


def slow_down(page, milliseconds):
    """Delay each call to the server."""
    page.evaluate(
        """(delay) => {
          const send = fetch;
          window.fetch = (...call) => new Promise((go) => setTimeout(go, delay)).then(() => send(...call));
        }""",
        milliseconds,
    )


def seconds_left(screen):
    expect(screen.locator("#countdown")).to_contain_text(":")
    minutes, seconds = screen.locator("#countdown").inner_text().split(":")
    return int(minutes) * 60 + int(seconds)


def look(page, name):
    """Save a picture of the page, if SCREENSHOTS names a folder."""
    if folder := os.environ.get("SCREENSHOTS"):
        page.wait_for_timeout(1300)
        page.screenshot(path=Path(folder, f"{name}.png"), full_page=True)
