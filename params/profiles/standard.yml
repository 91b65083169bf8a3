# The default: the papers' settings, with fewer repeats and people for ICR.
version: 1
assess: true
icr: {repeats: 4, people: 200}
icr_reduced: {repeats: 3, people: 30}   # the study's further experiments
icr_fronts: {repeats: 3, people: 1}
icr_explanations: {repeats: 4, people: 30}   # where three repeats are too few
icr_timing: {repeats: 3, people: 15}
icr_data_scale: 1
icr_search_scale: 1
hare: {repeats: 4, people: 100}
hare_questions: {repeats: 3, people: 10}   # the comparison of policies
