"""How large a table, a rule and a dialogue may be. Beyond these, the refusal comes before any work."""

from recourse_lib.base import InputError

ROWS = 5_000_000
COLUMNS = 1_000
CELLS = 250_000_000
LEVELS = 10_000  # of a category that may change
QUESTIONS = 2_000  # in one dialogue
DIALOGUE_BYTES = 250_000_000
RULES = 200
RULE_TERMS = 300  # operations in one rule; the items of a list do not count
RULE_ITEMS = 1_000  # in all the lists of one rule
MODELS = 100  # that must all accept


def check_size(what: str, rows: int, columns: int) -> None:
    for count, limit, unit in [(rows, ROWS, "rows"), (columns, COLUMNS, "columns"), (rows * columns, CELLS, "cells")]:
        if count > limit:
            raise InputError(f"{what} has more than the limit of {limit:,} {unit}; use a part of it.")
