import ast
from collections import Counter
from pathlib import Path

import certify


def test_a_class_name_has_one_meaning():
    """The cross-check has twins of its own on purpose: it may share no code with the engines."""
    files = [each for each in Path(certify.__file__).parent.rglob("*.py") if "crosscheck" not in each.parts]
    nodes = (node for file in files for node in ast.parse(file.read_text(encoding="utf-8")).body)
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef) and not node.name.startswith("_"))
    assert [name for name, count in names.items() if count > 1] == []
