"""Holds a report's transcript against the text that is written afresh from its rule set."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest

from certify.verification.records import Difference
from certify.verification.transcript import Passage, labels

_LONGEST_ALIGNED = 3000  # passages; aligning takes the square of that


def word_for_word(stored: Sequence[Passage], fresh: Sequence[Passage], pages: Mapping[int, int]) -> list[Difference]:
    if list(stored) == list(fresh):
        return []
    names, fresh_names = labels(stored), labels(fresh)
    old, new = ([(each.kind, each.column, each.text) for each in side] for side in (stored, fresh))
    if len(old) == len(new) or max(len(old), len(new)) > _LONGEST_ALIGNED:
        stretches = [(0, len(old), 0, len(new))]
    else:
        stretches = [code[1:] for code in SequenceMatcher(None, old, new).get_opcodes() if code[0] != "equal"]
    found = []
    for start, end, fresh_start, fresh_end in stretches:
        for i, j in zip_longest(range(start, end), range(fresh_start, fresh_end)):
            if i is None:
                found.append(Difference(fresh_names[j], "is left out", pages.get(end - 1), None, fresh[j].text))
            elif j is None:
                found.append(Difference(names[i], "does not follow from the rules", pages.get(i), stored[i].text))
            elif old[i] != new[j]:
                found.append(Difference(names[i], "differs", pages.get(i), stored[i].text, fresh[j].text))
    return found or [Difference("The transcript", "arranges its tables otherwise than the report does")]
