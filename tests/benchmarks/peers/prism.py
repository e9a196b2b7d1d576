"""Asks Storm for exact probabilities in a PRISM model."""

import sys
import time
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory

import stormpy
from answers import give

WAYS = {total: 6 - abs(total - 7) for total in range(2, 13)}  # with two dice


def chances_of_reaching(targets, lines):
    """`lines` are the body of the model's one module. Prints the processor seconds from parsing to the last result."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "game.pm")
        path.write_text("\n".join(["dtmc", "module game", *lines, "endmodule"]))
        start = time.process_time()
        program = stormpy.parse_prism_program(str(path))
        questions = stormpy.parse_properties(";".join(f"P=? [F {target}]" for target in targets), program)
        model = stormpy.build_model[stormpy.Rational](program, questions)
        how = {"only_initial_states": True, "environment": stormpy.environments.exact()}
        found = [stormpy.model_checking(model, each, **how).get_value(model.initial_states[0]) for each in questions]
        give({"cpu": time.process_time() - start})
    sys.set_int_max_str_digits(0)
    return [Fraction(str(chance)) for chance in found]
