import io
import struct
import zlib

import pytest
from PIL import Image, ImageCms

from certify.diagnostics import InputError
from certify.render.report.logo import cleaned


def svg(body, before=""):
    return f'{before}<svg xmlns="http://www.w3.org/2000/svg" xmlns:e="urn:editor">{body}</svg>'.encode()


def picture(mode, kind):
    output = io.BytesIO()
    Image.new(mode, (1800, 300)).save(output, kind)
    return output.getvalue()


@pytest.mark.parametrize(("mode", "kind", "kept"), [("CMYK", "JPEG", "RGB"), ("RGBA", "PNG", "RGBA")])
def test_a_picture_is_drawn_anew(mode, kind, kept):
    content, suffix = cleaned(picture(mode, kind) + b"stowaway", "logo")
    found = Image.open(io.BytesIO(content))
    assert (suffix, found.format, found.mode, found.size) == (".png", "PNG", kept, (900, 150))
    assert b"stowaway" not in content


def png(depth, colour_type, samples, **chunks):
    """One row, written by the PNG specification."""
    bits = "".join(f"{sample:0{depth}b}" for sample in samples)
    row = bytes(int(bits[at : at + 8].ljust(8, "0"), 2) for at in range(0, len(bits), 8))
    width = len(samples) // {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}[colour_type]
    header = struct.pack(">IIBBBBB", width, 1, depth, colour_type, 0, 0, 0)
    parts = {"IHDR": header, **chunks, "IDAT": zlib.compress(b"\0" + row), "IEND": b""}
    named = [name.encode() + data for name, data in parts.items()]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each)) for each in named
    )


def seen(content):
    """Each pixel of the first row, on white paper."""
    logo, _ = cleaned(content, "logo")
    assert cleaned(logo, "logo")[0] == logo  # `verify --redraw` cleans it again
    drawn = Image.open(io.BytesIO(logo)).convert("RGBA")
    paper = Image.alpha_composite(Image.new("RGBA", drawn.size, "white"), drawn)
    return [paper.getpixel((x, 0))[:3] for x in range(paper.width)]


@pytest.mark.parametrize(
    ("depth", "colour_type"),
    [(1, 0), (2, 0), (4, 0), (8, 0), (16, 0), (8, 2), (16, 2), (8, 4), (16, 4), (8, 6), (16, 6)],
)
def test_every_kind_of_png_keeps_its_greys_and_its_transparency(depth, colour_type):
    full, channels = 2**depth - 1, 3 if colour_type in (2, 6) else 1
    third, grey = (full // 3, (85,) * 3) if depth > 1 else (0, (0,) * 3)
    black, white = (0, 0, 0), (255, 255, 255)
    if colour_type in (4, 6):
        samples = [each for level, alpha in ((0, full), (third, full), (0, 0)) for each in [level] * channels + [alpha]]
        assert seen(png(depth, colour_type, samples)) == [black, grey, white]
        return
    samples = [level for level in (0, third, full) for _ in range(channels)]
    assert seen(png(depth, colour_type, samples)) == [black, grey, white]
    clear = struct.pack(">H", third) * channels
    assert seen(png(depth, colour_type, samples, tRNS=clear)) == [black if third else white, white, white]


@pytest.mark.parametrize("depth", [1, 2, 4, 8])
def test_a_palette_keeps_its_colours_and_its_transparency(depth):
    content = png(depth, 3, [0, 1], PLTE=bytes([200, 0, 0, 0, 0, 200]), tRNS=bytes([255, 0]))
    assert seen(content) == [(200, 0, 0), (255, 255, 255)]


@pytest.mark.parametrize(
    ("mode", "ink", "colour"),
    [("L", 85, (85, 85, 85)), ("RGB", "red", (255, 0, 0)), ("CMYK", (255, 0, 0, 0), (0, 255, 255))],
)
def test_every_kind_of_jpeg_keeps_its_colour(mode, ink, colour):
    output = io.BytesIO()
    Image.new(mode, (8, 8), ink).save(output, "JPEG", icc_profile=b"damaged")
    assert seen(output.getvalue())[0] == pytest.approx(colour, abs=3)


def test_a_colour_profile_is_applied():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"tXYZ").replace(b"bXYZ", b"rXYZ").replace(b"tXYZ", b"bXYZ")  # its red is blue
    content = png(8, 6, [255, 0, 0, 255, 255, 0, 0, 0], iCCP=b"p\0\0" + zlib.compress(swapped))
    blue, clear = seen(content)
    assert (blue, clear) == (pytest.approx((0, 0, 255), abs=3), (255, 255, 255))


def test_an_svg_keeps_only_its_shapes():
    content, _ = cleaned(svg('<e:view/><title>T</title><rect e:x="1" onload="x()" fill="url(#g)"/>'), "logo")
    assert content == b'<svg xmlns="http://www.w3.org/2000/svg"><rect fill="url(#g)" /></svg>'


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"<html/>",
        picture("RGB", "GIF"),
        picture("RGB", "PNG")[:200],
        svg("<script>x()</script>"),
        svg("<text>1.41%</text>"),
        svg('<image href="other.png"/>'),
        svg('<rect fill="url(other.svg#g)"/>'),
        svg('<linearGradient href="other.svg#g"/>'),
        svg("<style>@import 'other.css';</style>"),
        svg("&a;", '<!DOCTYPE svg [<!ENTITY a "b">]>'),
    ],
    ids=range(11),
)
def test_anything_else_is_refused(content):
    with pytest.raises(InputError, match="bad-logo"):
        cleaned(content, "logo")
