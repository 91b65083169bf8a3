"""The experiments of the ICR study, and those beyond it."""

from recourse_lib.studies.icr.claims import claims, explanations, gameable, reduced
from recourse_lib.studies.icr.search import fronts, search_sizes, timings
from recourse_lib.studies.icr.shifts import shift_sizes, shifts
