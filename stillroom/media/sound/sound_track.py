"""Finding the sound in an upload, by its contents and not its name, and reading it a packet at a time."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, pairwise
from pathlib import Path
from typing import Any, TypeAlias

import av
from av.container import InputContainer
from av.stream import Disposition

from stillroom.language.translatable import Translatable, _
from stillroom.refusal import Refusal

Packet: TypeAlias = "av.Packet[av.AudioStream]"

_ONLY_THIS_FILE = {
    "format_whitelist": "mp3,mov,aac,wav,w64,aiff,caf,flac,ogg,matroska",  # No playlists, which name other files.
    "protocol_whitelist": "none",
    "max_pixels": "1",  # Opening a file decodes its cover, which could be of any size.
}
# Before version 19, PyAV fails on a tag that is not UTF-8 unless it is told not to.
_ANY_TAGS: dict[str, Any] = {"metadata_errors": "ignore"} if int(av.__version__.split(".")[0]) < 19 else {}
_STILL_PICTURES = ("mjpeg", "png")
_PROTECTED = ("drms", "aavd", "enca")
_MP3_HEADER = re.compile(rb"\xff[\xe2\xe3\xf2\xf3\xfa\xfb]")
_MP3_TAG = re.compile(rb"ID3[\2-\4]\0|APETAGEX|LYRICSBEGIN|TAG.{125}\Z", re.DOTALL)
_CUT_SHORT = _("That file is cut short or damaged.")


def refused(cause: Translatable) -> Refusal:
    return Refusal("bad_audio", _("%(cause)s Choose a sound file, such as an MP3, M4A or WAV.", cause=cause))


class SoundTrack:
    def __init__(self, container: InputContainer) -> None:
        if any(map(_is_moving, container.streams.video)):
            raise refused(_("That is a video."))
        readable = [
            stream
            for stream in container.streams.audio
            if stream.codec_context and stream.codec_context.codec_tag not in _PROTECTED
        ]
        if not readable:
            raise refused(_("That file is copy-protected, or has no sound that Stillroom can read."))
        # An iPhone records a spatial track beside the ordinary one.
        self.stream = min(
            readable, key=lambda each: (each.codec_context.channels > 2, Disposition.default not in each.disposition)
        )
        self.decoder = self.stream.codec_context
        self.is_mp3 = self.decoder.name.startswith("mp3")
        self.is_ordinary_aac = (
            "m4a" in container.format.name
            and self.decoder.name == "aac"
            and self.decoder.profile in ("LC", "HE-AAC", "HE-AACv2")
            and self.decoder.channels <= 2
        )
        self._container = container

    def decoded(self) -> Iterator[tuple[Packet, list[av.AudioFrame]]]:
        """Yield each packet that can be decoded, with its sound. A browser would stop at one that cannot."""
        good = bad = 0
        for packet in _whole_mp3_frames(self._packets()) if self.is_mp3 else self._packets():
            try:
                frames = self.decoder.decode(packet)
            except av.FFmpegError:
                bad += 1
            else:
                good += 1
                yield packet, frames
        if bad > good:
            raise refused(_("That file is copy-protected or damaged."))

    def _packets(self) -> Iterator[Packet]:
        try:
            yield from (packet for packet in self._container.demux(self.stream) if packet.size)
        except av.FFmpegError:
            raise refused(_CUT_SHORT) from None


@contextmanager
def sound_track_of(path: Path) -> Iterator[SoundTrack]:
    with path.open("rb") as file:
        if not (start := file.read(8)):
            raise refused(_("That file is empty."))
        file.seek(0)
        try:
            container = av.open(file, "r", options=_ONLY_THIS_FILE, **_ANY_TAGS)
        except av.FFmpegError:
            is_known = start[4:] == b"ftyp"
            raise refused(
                _CUT_SHORT if is_known else _("That file is not a recording that Stillroom can read.")
            ) from None
        with container:
            yield SoundTrack(container)


def _is_moving(stream: av.VideoStream) -> bool:
    """Tell a video from a cover or a chapter's picture."""
    is_still = stream.codec_context and stream.codec_context.name in _STILL_PICTURES
    return not is_still and Disposition.attached_pic not in stream.disposition


def _whole_mp3_frames(packets: Iterable[Packet]) -> Iterator[Packet]:
    """Leave out the tags inside and after an MP3.

    FFmpeg passes them on, at the front of the next frame. It also uses them to fill up a frame that was cut short,
    so the frame before goes too.
    """
    for packet, following in pairwise(chain(packets, [None])):
        if packet and _is_frame(packet) and (following is None or _is_frame(following)):
            yield packet


def _is_frame(packet: Packet) -> bool:
    return bool(_MP3_HEADER.match(memoryview(packet))) and not _MP3_TAG.search(memoryview(packet))
