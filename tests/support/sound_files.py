"""Sound files as recorders and editors write them, with tags that would give their owner away."""

import io
import struct

import av
import numpy as np

from tests.support.sound import hum

SECRET = "Elm Street"
PRIVATE = {
    "title": SECRET,
    "comment": SECRET,
    "location": "+48.8577+002.2950/",
    "model": SECRET,
    "handler_name": SECRET,
    "creation_time": "2021-03-04T05:06:07Z",
}
# Like any picture, it has bytes that look like the start of an MP3 frame.
_PICTURE = b"".join(np.random.default_rng(n).bytes(90) + b"\xff\xfb\x90\0" + SECRET.encode() for n in range(60))


def encoded(format, *codecs, seconds=3, rate=44_100, layouts=("mono",), tags=PRIVATE, **options):
    """A file with a track for each codec. The one in mono or stereo is at 440 Hz."""
    file = io.BytesIO()
    with av.open(file, "w", format, container_options=options) as output:
        output.metadata.update(tags)
        streams = [output.add_stream(codec, rate, layout=layout) for codec, layout in zip(codecs, layouts, strict=True)]
        for stream in streams:
            stream.metadata.update(tags)
        for stream in streams:
            layout = stream.codec_context.layout
            sound = np.tile(hum(seconds, 440 if layout.nb_channels <= 2 else 900, rate=rate), (layout.nb_channels, 1))
            frame = av.AudioFrame.from_ndarray(sound.astype("float32"), "fltp", layout.name)
            frame.sample_rate, frame.pts = rate, 0
            output.mux(stream.encode(frame) + stream.encode(None))
    return file.getvalue()


def id3v2(picture=_PICTURE):
    bodies = {b"TIT2": b"\0" + SECRET.encode(), b"APIC": b"\0image/jpeg\0\3\0" + picture}
    frames = b"".join(name + len(body).to_bytes(4) + b"\0\0" + body for name, body in bodies.items())
    return b"ID3\3\0\0" + bytes(len(frames) >> shift & 0x7F for shift in (21, 14, 7, 0)) + frames


def id3v1():
    return b"TAG" + SECRET.encode().ljust(125, b"\0")


def ape():
    items = struct.pack("<II", len(SECRET), 0) + b"Title\0" + SECRET.encode()
    return items + b"APETAGEX" + struct.pack("<4I8x", 2000, len(items) + 32, 1, 0)


def lyrics3():
    fields = f"LYRICSBEGINLYR{len(SECRET):05}{SECRET}"
    return f"{fields}{len(fields):06}LYRICS200".encode() + id3v1()


def packets_of(content):
    with av.open(io.BytesIO(content)) as file:
        return [bytes(packet) for packet in file.demux(audio=0) if packet.size]
