"""The few loops that run billions of times are compiled. They are fixed: none is made from a rule set's text."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
F = TypeVar("F", bound=Callable[..., Any])


def compiled(loop: F) -> F:
    """It lets go of the interpreter, so threads run it side by side."""
    return cast(F, numba.njit(cache=True, nogil=True, error_model="numpy")(loop))


def inlined(step: F) -> F:
    """For a step of a compiled loop."""
    return cast(F, numba.njit(forceinline=True, error_model="numpy")(step))


def _prefetch(_typing: Any, array: Any, place: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        address = builder.gep(context.make_array(array)(context, builder, arguments[0]).data, [arguments[1]])
        byte, word = ir.IntType(8).as_pointer(), ir.IntType(32)
        hint = builder.module.declare_intrinsic(
            "llvm.prefetch", [byte], ir.FunctionType(ir.VoidType(), [byte, *[word] * 3])
        )
        builder.call(hint, [builder.bitcast(address, byte), word(0), word(3), word(1)])  # to read, and to keep, as data

    return numba.void(array, place), generate


# Starts to fetch an array's item, by its place in memory, for a compiled loop that will soon read it.
prefetch = cast(Callable[[Array, int], None], numba.extending.intrinsic(_prefetch))


def exact_type(bound: int) -> Any:
    return np.int32 if bound < 2**31 else np.int64 if bound < 2**63 else object


def count_type(most: int) -> Any:
    """The narrowest that numpy can add to a signed number without turning to floats."""
    return np.uint8 if most < 2**8 else np.int16 if most < 2**15 else exact_type(most)


def summed(places: Array, weights: Array) -> Array:
    """For each row of places, the sum of their weights."""
    sums = np.zeros(len(places), np.int64)
    _sum(np.ascontiguousarray(places), weights, sums)
    return sums


@compiled
def _sum(places: Array, weights: Array, sums: Array) -> None:
    for row in range(len(places)):
        total = 0
        for place in range(places.shape[1]):
            total += weights[np.uint32(places[row, place])]
        sums[row] = total
