import itertools
import random
import re
from xml.etree import ElementTree

import pytest

from certify.analysis.playing.description.rulebook import CaseText, PhaseRule
from certify.render.drawing import width_of
from certify.render.report.state_chart import state_chart

SVG = "{http://www.w3.org/2000/svg}"


def random_phases(seed):
    chance = random.Random(seed)
    names = [f"phase_{n}" + "x" * chance.randrange(12) for n in range(chance.randint(1, 12))]

    def way_out():
        ends = chance.random() < 0.4
        condition = " ".join(["<total> & more"] * chance.choice([1, 1, 2, 5, 30]))
        return CaseText(condition, (), "an outcome" if ends else chance.choice(names), ends)

    def phase(name):
        exits = tuple(way_out() for _ in range(chance.randint(1, 6)))
        plays = chance.choice([None, None, *names[:2]])
        return PhaseRule(name, "", "roll dice", (), plays, exits, chance.random() < 0.3, name == names[0], False)

    return list(map(phase, names))


def text_boxes(root):
    for text in root.iter(f"{SVG}text"):
        x, y, width = float(text.get("x")), float(text.get("y")), width_of(text.text)
        left = x - width / 2 if text.get("text-anchor") else x
        yield left, y - 8, left + width, y + 2


def strokes(root):
    for path in root.iter(f"{SVG}path"):
        points = [tuple(map(float, pair)) for pair in re.findall(r"(-?[\d.]+) (-?[\d.]+)", path.get("d"))]
        for (x, y), (next_x, next_y) in itertools.pairwise(points):
            yield min(x, next_x), min(y, next_y), max(x, next_x), max(y, next_y)


def meet(a, b):
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


@pytest.mark.parametrize("seed", range(12))
def test_no_label_meets_another_or_a_line_or_the_edge(seed):
    phases = random_phases(seed)
    sheets = state_chart(phases)
    roots = [ElementTree.fromstring(sheet.svg("chart")) for sheet in sheets]
    for sheet, root in zip(sheets, roots, strict=True):
        labels = list(text_boxes(root))
        assert not [pair for pair in itertools.combinations(labels, 2) if meet(*pair)]
        assert not [pair for pair in itertools.product(labels, list(strokes(root))) if meet(*pair)]
        assert all(a >= 0 and b >= 0 and c <= sheet.width and d <= sheet.height for a, b, c, d in labels)
    heads = sum(path.get("d").endswith("Z") for root in roots for path in root.iter(f"{SVG}path"))
    assert heads >= sum(len(phase.exits) for phase in phases)


def test_a_long_game_takes_several_sheets_and_names_phases_on_the_others():
    def phase(n):
        return PhaseRule(f"p{n}", "", "", (), None, (CaseText("", (), f"p{(n + 1) % 30}", False),), False, False, False)

    sheets = state_chart([phase(n) for n in range(30)])
    assert len(sheets) > 1
    assert ">to p0<" in sheets[-1].svg("chart")
