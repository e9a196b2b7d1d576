"""Exact mathematics and reports for casino table games written as YAML rule sets.

The names here are the public API. Every module below is private.
"""

from certify.analysis.figures import Estimate, Exact, Figure, Formula, Undefined
from certify.analysis.records import Analysis, ClaimCheck, Tree, WagerAnalysis
from certify.api.comparing import compare
from certify.api.exports import export
from certify.api.figures import analyze, bundled, check, tree
from certify.api.play import remainder, removal, strategy
from certify.api.reports import report
from certify.api.tuning import pay_tables, sensitivity, tune
from certify.api.validation import validate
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
    "compare",
    "export",
    "load",
    "loads",
    "pay_tables",
    "remainder",
    "removal",
    "report",
    "sensitivity",
    "strategy",
    "tree",
    "tune",
    "validate",
]
