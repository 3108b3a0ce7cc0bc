"""What Stillroom keeps of an upload, in a real player."""

from base64 import b64encode

import pytest

from tests.facilitator.recording.test_uploads import GOOD
from tests.support.sound import cleaned

# It seeks to just before the end, and plays from there.
PLAY = """async (address) => {
  const player = new Audio(address);
  const until = (event) => new Promise((resolve, reject) => {
    player.addEventListener(event, resolve);
    player.onerror = () => reject(new Error(player.error.message));
  });
  await until("loadedmetadata");
  const stated = player.duration;
  Object.assign(player, { muted: true, currentTime: stated - 0.15 });
  await Promise.all([player.play(), until("ended")]);
  return [stated, player.currentTime];
}"""


def address_of(kept):
    kind = {"mp3": "audio/mpeg", "m4a": "audio/mp4"}[kept.extension]
    return f"data:{kind};base64,{b64encode(kept.content).decode()}"


def test_each_kind_of_file_tells_the_player_its_length_and_plays_to_its_end(venue):
    page = venue.laptop()
    page.goto("about:blank")
    page.mouse.click(1, 1)
    for name in ("variable mp3 with no header", "joined mp3s", "fragmented m4a", "lossless m4a"):
        kept = cleaned(GOOD[name][0])

        assert page.evaluate(PLAY, address_of(kept)) == pytest.approx([kept.seconds] * 2, abs=0.1), name
