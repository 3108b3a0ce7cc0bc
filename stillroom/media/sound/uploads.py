"""Writing an upload's sound, and nothing else from it, to a new file that plays in Chrome and Safari."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import chain, groupby
from pathlib import Path
from typing import NamedTuple

import av
from av.container import OutputContainer

from stillroom import bounds
from stillroom.language.translatable import _
from stillroom.media.sound.sound_track import SoundTrack, refused, sound_track_of
from stillroom.media.whole_files import written_to_disk

_CONVERTED_RATE = 44_100
_BITS_A_SECOND = 80_000  # For each channel. It is constant, so that players seek to the right place.
_MP3_SAMPLES = 1152


class _Piece(NamedTuple):
    """One packet of encoded sound, without the times and side data that it came with."""

    content: bytes
    samples: int
    rate: int
    layout: str


class _MustConvert(Exception):
    pass


def clean(source: Path, target: Path) -> tuple[str, int]:
    """Return the new file's extension and its length in milliseconds, or refuse the upload."""
    with written_to_disk(target):
        with suppress(_MustConvert), sound_track_of(source) as track:
            if track.is_mp3:
                return "mp3", _write_mp3(_copied(track), target)
            if track.is_ordinary_aac:
                return "m4a", _write_m4a(_copied(track), target, like=track.stream)
        with sound_track_of(source) as track:
            return "mp3", _write_mp3(_converted(track), target)


def _copied(track: SoundTrack) -> Iterator[_Piece]:
    track.decoder.options = {"flags2": "+skip_manual"}  # Decode whole packets, to count their samples.
    forms = set()
    for packet, frames in track.decoded():
        # An editor may keep what it trimmed off, and only mark it as not to be played.
        if frames and not packet.is_discard:
            rate, layout = frames[0].sample_rate, frames[0].layout.name
            forms.add((rate, layout))
            if len(forms) > 1:  # Unlike files were joined, and players go by the first.
                raise _MustConvert
            yield _Piece(bytes(packet), sum(frame.samples for frame in frames), rate, layout)


def _converted(track: SoundTrack) -> Iterator[_Piece]:
    encoder = av.CodecContext.create("libmp3lame", "w")
    layout = "mono" if track.decoder.channels == 1 else "stereo"
    encoder.sample_rate, encoder.layout, encoder.format = _CONVERTED_RATE, layout, "s16p"
    encoder.bit_rate = _BITS_A_SECOND * encoder.channels
    samples = 0
    for frame in chain(_resampled(track, layout), [None]):
        for packet in encoder.encode(frame):
            samples += _MP3_SAMPLES
            yield _Piece(bytes(packet), _MP3_SAMPLES, _CONVERTED_RATE, layout)
        # A small file can hold days of silence, which would fill the disk as an MP3.
        if samples > bounds.RECORDING_HOURS * 3600 * _CONVERTED_RATE:
            raise refused(
                _("That file lasts over %(hours)s hours, which is too long to convert.", hours=bounds.RECORDING_HOURS)
            )


def _resampled(track: SoundTrack, layout: str) -> Iterator[av.AudioFrame]:
    frames = (frame for _packet, frames in track.decoded() for frame in frames)
    for _form, alike in groupby(frames, lambda frame: (frame.sample_rate, frame.layout.name, frame.format.name)):
        resampler = av.AudioResampler("s16p", layout, _CONVERTED_RATE)
        for frame in chain(alike, [None]):
            if frame:
                frame.pts = None  # Joined files start their times again.
            yield from resampler.resample(frame)


def _write_mp3(pieces: Iterator[_Piece], target: Path) -> int:
    """Write an MP3 with no tag. Its first frame tells players the length, and where to seek."""
    first = _first_of(pieces)
    with _output(target, "mp3", id3v2_version="0") as output:
        bit_rate = len(first.content) * 8 * first.rate // first.samples
        stream = output.add_stream("mp3", first.rate, layout=first.layout, bit_rate=bit_rate)
        return _write(chain([first], pieces), stream, output)


def _write_m4a(pieces: Iterator[_Piece], target: Path, *, like: av.AudioStream) -> int:
    first = _first_of(pieces)
    with _output(target, "ipod", movflags="+faststart") as output:
        stream = output.add_stream_from_template(like, time_base=Fraction(1, first.rate))
        stream.codec_context.bit_rate = 0  # FFmpeg then works it out from what is kept.
        stream.metadata.clear()
        return _write(chain([first], pieces), stream, output)


def _first_of(pieces: Iterator[_Piece]) -> _Piece:
    if first := next(pieces, None):
        return first
    raise refused(_("That file has no sound in it, and may be cut short."))


def _output(target: Path, format: str, **options: str) -> OutputContainer:
    # With `bitexact`, FFmpeg adds no tag of its own.
    return av.open(f"file:{target}", "w", format, container_options={"fflags": "+bitexact", **options})


def _write(pieces: Iterable[_Piece], stream: av.AudioStream, output: OutputContainer) -> int:
    """Write the pieces end to end, and return their length in milliseconds."""
    samples, rate = 0, stream.codec_context.sample_rate
    tick = Fraction(1, rate)
    for piece in pieces:
        packet = av.Packet(piece.content)
        packet.stream, packet.time_base, packet.is_keyframe = stream, tick, True
        packet.pts, packet.dts, packet.duration = samples, samples, piece.samples
        output.mux(packet)
        samples += piece.samples
    return round(samples * 1000 / rate)
