"""The experiments of the ICR study, and those beyond it."""

from recourse_lib.studies.icr.claims import claims, gameable, printed_equations, reduced
from recourse_lib.studies.icr.effects import between, by_method, leads, over_target, own_leads, summarise
from recourse_lib.studies.icr.misses import refit_misses, shift_misses
from recourse_lib.studies.icr.optimisers import optimisers
from recourse_lib.studies.icr.propositions import propositions
from recourse_lib.studies.icr.search import fronts, genetic_steps, search_sizes, timings
from recourse_lib.studies.icr.shifts import shift_sizes, shifts
