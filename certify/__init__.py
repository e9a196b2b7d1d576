"""Exact mathematics and reports for casino table games written as YAML rule sets.

The names here are the public API. Every module below is private.
"""

from certify.analysis.figures import Estimate, Exact, Figure, Formula, Undefined
from certify.analysis.records import Analysis, ClaimCheck, Tree, WagerAnalysis
from certify.api.figures import analyze, bundled, check, tree
from certify.api.play import remainder, removal, strategy
from certify.api.reports import report
from certify.diagnostics import InputError
from certify.rules.loader import load, loads
from certify.rules.model import RuleSet
from certify.version import __version__

__all__ = [
    "Analysis",
    "ClaimCheck",
    "Estimate",
    "Exact",
    "Figure",
    "Formula",
    "InputError",
    "RuleSet",
    "Tree",
    "Undefined",
    "WagerAnalysis",
    "__version__",
    "analyze",
    "bundled",
    "check",
    "load",
    "loads",
    "remainder",
    "removal",
    "report",
    "strategy",
    "tree",
]
