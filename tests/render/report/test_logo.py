import io

import pytest
from PIL import Image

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
