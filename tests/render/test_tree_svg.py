import itertools
from fractions import Fraction
from xml.etree import ElementTree

from certify.analysis.figures import Exact, Formula
from certify.analysis.playing.illustrations import Tree, TreeBranch, TreeNode
from certify.analysis.playing.tree import probability_tree
from certify.analysis.wagers.study import Study
from certify.render.drawing import width_of
from certify.render.tree_svg import tree_svg
from certify.rules.loader import load

SVG = "{http://www.w3.org/2000/svg}"
HALF = Exact(Fraction(1, 2))


def drawn(tree):
    root = ElementTree.fromstring(tree_svg(tree))
    loops = [path for path in root.iter(f"{SVG}path") if path.get("stroke-dasharray")]
    return list(root.iter(f"{SVG}text")), loops


def overlaps(texts):
    def box(text):
        x, y, width = float(text.get("x")), float(text.get("y")), width_of(text.text)
        x -= width / 2 if text.get("text-anchor") else 0
        return x, y - 8, x + width, y + 2

    pairs = itertools.combinations(map(box, texts), 2)
    return [(a, b) for a, b in pairs if a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]]


def test_lightning_craps_has_a_loop_for_each_point_with_a_reroll():
    texts, loops = drawn(probability_tree(Study(load("lightning-craps")), "pass"))
    assert len(loops) == 4
    assert not overlaps(texts)


def test_choices_formulas_long_labels_and_markup():
    weight = Formula("w/(w + 1)", "", Fraction(1, 2))
    first = (TreeBranch("<b>&\x01 " * 40, weight, 1, False, False), TreeBranch("tails", HALF, 2, True, False))
    second = (TreeBranch("stop", None, 2, False, False), TreeBranch("go on", None, 0, True, True))
    nodes = (
        TreeNode("chance", "toss", "", first, None, False),
        TreeNode("choice", "decide", "held = " + "1, " * 60, second, None, False),
        TreeNode("end", "</svg>", "", (), Exact(Fraction(-3, 2)), False),
    )
    texts, loops = drawn(Tree("A & B", None, {}, None, "main", nodes))
    words = [text.text for text in texts]
    assert {"w/(w + 1)", "1/2", "back to toss", "</svg> (−3/2)"} <= set(words)
    assert len(loops) == 1
    assert not overlaps(texts)
