"""Making any picture into one that a phone loads quickly: upright, with no tags, as a WebP. This runs in the worker."""

import hashlib
from contextlib import suppress
from io import BytesIO
from typing import TYPE_CHECKING

from stillroom import bounds
from stillroom.importing.document import Figure
from stillroom.language.translatable import Translatable, _
from stillroom.refusal import Refusal
from stillroom.wording import megabytes

if TYPE_CHECKING:
    from PIL.Image import Image

LONGEST_SIDE = 1920
_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "GIF", "BMP", "TIFF")
_NOT_A_PICTURE = _("This is not a picture that Stillroom reads. Use a JPEG, PNG, WebP or HEIC.")
_USUAL_DPI = 96
_MOST_BYTES = 290_000
_QUALITIES = (85, 70, 50)


def id_of(cleaned: bytes) -> str:
    """The same picture always gets the same id, so a script that is downloaded and opened again is unchanged."""
    return hashlib.sha256(cleaned).hexdigest()[:32]


def too_large_a_picture() -> Refusal:
    return Refusal(
        "too_large", _("A picture can have up to %(size)s. Save a smaller copy.", size=megabytes(bounds.PICTURE_BYTES))
    )


def cleaned(content: bytes, figure: Figure | None = None, otherwise: Translatable = _NOT_A_PICTURE) -> bytes:
    """With `figure`, whatever a document has cropped away is gone too."""
    from PIL import ImageOps

    image, crop = _opened(content, otherwise), figure if figure and any(figure.crop) else None
    try:
        if not crop:
            image.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))  # A JPEG is then never in memory at its whole size.
        image.load()
        if not crop and _is_already_clean(content, image):
            return content
        ImageOps.exif_transpose(image, in_place=True)
        return encoded(_cropped(image, crop) if crop else image)
    except (OSError, ValueError, SyntaxError, EOFError):
        raise Refusal("bad_picture", _("This picture is damaged or cut short. Save it again.")) from None


def _cropped(image: "Image", figure: Figure) -> "Image":
    pixels_a_point = float(image.info.get("dpi", [0])[0] or _USUAL_DPI) / 72
    units = [pixels_a_point] * 4 if figure.crop_is_in_points else [*image.size, *image.size]
    left, top, right, bottom = (max(0, round(cut * unit)) for cut, unit in zip(figure.crop, units, strict=True))
    return image.crop((left, top, image.width - right, image.height - bottom))


def _opened(content: bytes, otherwise: Translatable) -> "Image":
    """Only its header is read, so one that is too large costs nothing."""
    from PIL import Image
    from pillow_heif import register_heif_opener

    if len(content) > bounds.PICTURE_BYTES:
        raise too_large_a_picture()
    register_heif_opener()
    Image.MAX_IMAGE_PIXELS = None  # Ours is checked below.
    try:
        image = Image.open(BytesIO(content), formats=_FORMATS)
    except (OSError, ValueError, SyntaxError, EOFError):
        raise Refusal("bad_picture", otherwise) from None
    if image.width * image.height > bounds.PICTURE_MEGAPIXELS * 1_000_000:
        raise Refusal(
            "too_large",
            _("A picture can have up to %(most)s megapixels. Save a smaller copy.", most=bounds.PICTURE_MEGAPIXELS),
        )
    return image


def _is_already_clean(content: bytes, image: "Image") -> bool:
    """A WebP that is one chunk of pixels has no room for a tag."""
    is_one_chunk = content[8:16] == b"WEBPVP8 " and int.from_bytes(content[16:20], "little") == len(content) - 20
    return is_one_chunk and len(content) <= _MOST_BYTES and max(image.size) <= LONGEST_SIDE


def encoded(image: "Image") -> bytes:
    image = _on_white_in_srgb(image)
    while True:
        for quality in _QUALITIES:
            image.save(file := BytesIO(), "WEBP", quality=quality, method=2)
            if file.tell() <= _MOST_BYTES:
                return file.getvalue()
        image.thumbnail((max(image.size) * 3 // 4,) * 2)


def _on_white_in_srgb(image: "Image") -> "Image":
    """Return a new image of screen size, which has none of the tags. A drawing's dark lines need the white."""
    from PIL import Image, ImageCms

    profile = image.info.get("icc_profile")
    if image.mode.startswith("I"):  # Sixteen bits of grey.
        image = image.point(lambda grey: grey / 256).convert("L")
    if image.mode not in ("RGB", "RGBA", "CMYK") or "transparency" in image.info:
        image = image.convert("RGBA")
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    plain = Image.new("RGB", image.size, "white")
    plain.paste(image, mask=image if image.mode == "RGBA" else None)
    if profile and profile[16:20] == b"RGB ":
        with suppress(ImageCms.PyCMSError):
            ImageCms.profileToProfile(plain, BytesIO(profile), ImageCms.createProfile("sRGB"), inPlace=True)
        plain.info.clear()
    return plain
