"""What every package needs: arrays, errors, seeds, atomic files, registries and places."""

from recourse_lib.base.arrays import Bools, Floats, Ints, ragged_ranges
from recourse_lib.base.checks import (
    check_confidence,
    check_mapping,
    check_names,
    check_path,
    check_positive,
    check_whole,
    is_amount,
)
from recourse_lib.base.errors import InputError, Notice, blaming, check_name
from recourse_lib.base.files import PARTIAL, write_atomically
from recourse_lib.base.registry import Registry, name_of
from recourse_lib.base.seeds import derive_seed, stream, streams_by_row

PROTOCOLS = ("published", "corrected")  # as the authors' code really ran, and with that code's flaws repaired
