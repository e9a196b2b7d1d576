import os
import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from certify.api.verifying import verify
from certify.render.report import pdf
from tests.verification.keys import key_files
from tests.verification.reports import GAME, written

INSTALLED = Path(__file__).parents[2] / ".venv/verapdf/bin"
VERAPDF = os.environ.get("VERAPDF") or shutil.which("verapdf") or shutil.which("verapdf", path=INSTALLED)
SVG = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 30 10"><linearGradient id="g"><stop stop-color="red"/>
<stop offset="1" stop-color="blue" stop-opacity="0.4"/></linearGradient><rect width="30" height="10" fill="url(#g)"/>
<circle cx="5" cy="5" r="4" opacity="0.3" stroke="black"/></svg>"""


@pytest.mark.slow
@pytest.mark.skipif(not VERAPDF, reason="veraPDF is not installed: run scripts/install-verapdf.sh")
def test_reports_are_pdf_a_3b(tmp_path):
    (tmp_path / "sixes.yaml").write_text(GAME)
    (tmp_path / "logo.svg").write_text(SVG)
    Image.new("CMYK", (90, 30), (0, 200, 200, 0)).save(tmp_path / "logo.jpg")
    Image.new("RGBA", (90, 30), (0, 90, 200, 128)).save(tmp_path / "logo.png")
    key, certificate = key_files(tmp_path, "author")
    written("lightning-craps", tmp_path / "craps.pdf", logo=tmp_path / "logo.png", author="Ünï & <Co>", paper="a4")
    written(tmp_path / "sixes.yaml", tmp_path / "drawn.pdf", logo=tmp_path / "logo.svg")
    written(tmp_path / "sixes.yaml", tmp_path / "signed.pdf", logo=tmp_path / "logo.jpg", sign=key, password="sesame")
    (tmp_path / "spoilt.pdf").write_bytes(pdf.load_weasyprint().HTML(string="No PDF/A").write_pdf())
    names = ["craps.pdf", "drawn.pdf", "signed.pdf", "spoilt.pdf"]
    path = os.pathsep.join([str(Path(VERAPDF).parent), os.environ["PATH"]])  # its Java is beside it
    command = [VERAPDF, "--flavour", "3b", "--format", "text", "--verbose", *names]
    done = subprocess.run(command, cwd=tmp_path, env=os.environ | {"PATH": path}, capture_output=True, text=True)
    verdicts = {Path(line.split()[1]).name: line[:4] for line in done.stdout.splitlines() if ".pdf" in line}
    assert verdicts == dict(zip(names, ["PASS", "PASS", "PASS", "FAIL"], strict=True)), done.stdout + done.stderr
    assert verify(tmp_path / "drawn.pdf", redraw=True).differences == ()
    assert verify(tmp_path / "signed.pdf", trust=[certificate], redraw=True).differences == ()
