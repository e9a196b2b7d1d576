"""Makes a logo safe to embed. A photograph is drawn anew from its pixels; an SVG keeps only plain shapes."""

from __future__ import annotations

import io
import re
import warnings
from base64 import b64encode
from contextlib import suppress
from typing import TYPE_CHECKING
from xml.etree import ElementTree

from certify.diagnostics import InputError

if TYPE_CHECKING:
    from PIL.Image import Image as Picture

_PNG, _JPEG, _SVG = b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff", "{http://www.w3.org/2000/svg}"
_MOST_PIXELS, _KEPT_PIXELS, _MOST_SHAPES = 40_000_000, (900, 300), 2_000
_PNG_DEPTH = 24  # the byte of the header that gives the bits in a sample
_SHAPES = "svg g defs style path rect circle ellipse line polyline polygon clipPath linearGradient radialGradient stop"
_UNSEEN = ("title", "desc", "metadata")
_OUTSIDE = re.compile(r"url\(\s*(?!['\"]?#)|@|\\", re.IGNORECASE)


def cleaned(content: bytes, name: str) -> tuple[bytes, str]:
    """The logo as PNG or SVG, and the suffix of that."""
    return (_pixels(content, name), ".png") if content.startswith((_PNG, _JPEG)) else (_shapes(content, name), ".svg")


def data_url(logo: bytes) -> str:
    return f"data:image/{'png' if logo.startswith(_PNG) else 'svg+xml'};base64,{b64encode(logo).decode()}"


def _refusal(name: str, why: str, hint: str = "give a PNG, a JPEG or an SVG file") -> InputError:
    return InputError("bad-logo", f"cannot use {name} as a logo: {why}", None, hint)


def _pixels(content: bytes, name: str) -> bytes:
    from PIL import Image, ImageFile, ImageOps

    lenient, ImageFile.LOAD_TRUNCATED_IMAGES = ImageFile.LOAD_TRUNCATED_IMAGES, False  # WeasyPrint turns this on
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(content), formats=("PNG", "JPEG")) as read:
            if read.width * read.height > _MOST_PIXELS:
                raise _refusal(name, "it has too many pixels", "scale it down")
            picture = _in_srgb(
                _in_bytes(ImageOps.exif_transpose(read), content[_PNG_DEPTH] if read.format == "PNG" else 8)
            )
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise _refusal(name, "the picture is damaged or too large") from None
    finally:
        ImageFile.LOAD_TRUNCATED_IMAGES = lenient
    picture.thumbnail(_KEPT_PIXELS, Image.Resampling.LANCZOS)
    picture.info.clear()
    with io.BytesIO() as output:
        picture.save(output, "PNG")
        return output.getvalue()


def _in_bytes(picture: Picture, depth: int) -> Picture:
    """Pillow clips 16-bit grey where it should scale it, and leaves the transparent colour at the file's depth."""
    import numpy as np
    from PIL import Image

    clear = picture.info.get("transparency")
    if picture.mode.startswith("I"):
        samples = np.asarray(picture)
        grey = Image.fromarray((samples >> 8).astype(np.uint8))
        if clear is not None:
            grey.putalpha(Image.fromarray((255 * (samples != clear)).astype(np.uint8)))
        grey.info["icc_profile"] = picture.info.get("icc_profile")
        return grey
    if isinstance(clear, tuple) and depth == 16:
        picture.info["transparency"] = tuple(sample >> 8 for sample in clear)
    elif isinstance(clear, int) and picture.mode in ("1", "L") and clear < 2**depth:
        picture.info["transparency"] = clear * 255 // (2**depth - 1)
    return picture


def _in_srgb(picture: Picture) -> Picture:
    """The profile is not kept, so its colours are worked into the pixels. As in a browser, a bad one is passed over."""
    from PIL import ImageCms

    plain = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    if profile := picture.info.get("icc_profile"):
        inks = picture.convert("CMYK" if picture.mode == "CMYK" else "L" if picture.mode in ("1", "L", "LA") else "RGB")
        with suppress(ImageCms.PyCMSError):
            seen = ImageCms.profileToProfile(
                inks, io.BytesIO(profile), ImageCms.createProfile("sRGB"), outputMode="RGB"
            )
            assert seen
            if plain.mode == "RGBA":
                seen.putalpha(plain.getchannel("A"))
            return seen
    return plain


def _shapes(content: bytes, name: str) -> bytes:
    try:
        text = content.decode("utf-8-sig")
        if "<!ENTITY" in text:
            raise _refusal(name, "it declares entities", "save it as plain SVG, or as PNG")
        root = ElementTree.fromstring(text)
    except (ValueError, ElementTree.ParseError):
        raise _refusal(name, "it is no picture") from None
    if root.tag != f"{_SVG}svg":
        raise _refusal(name, "it is no picture")
    elements = list(root.iter())
    if len(elements) > _MOST_SHAPES:
        raise _refusal(name, "it has too many shapes", "save it as PNG")
    for element in elements:  # an editor's notes
        element[:] = [each for each in element if each.tag.startswith(_SVG) and each.tag[len(_SVG) :] not in _UNSEEN]
    for element in root.iter():
        element.tag = element.tag.removeprefix(_SVG)
        if element.tag not in _SHAPES.split():
            raise _refusal(name, f"it has a <{element.tag[:40]}> element", "turn it all into paths, or save it as PNG")
        given = {key.replace("{http://www.w3.org/1999/xlink}", ""): value for key, value in element.attrib.items()}
        element.attrib = {key: value for key, value in given.items() if not key.startswith(("{", "on"))}
        if not given.get("href", "#").startswith("#") or _OUTSIDE.search(
            " ".join([element.text or "", *given.values()])
        ):
            raise _refusal(name, "it refers to something outside itself", "save it as PNG")
    root.set("xmlns", _SVG[1:-1])
    return ElementTree.tostring(root, encoding="unicode").encode()
