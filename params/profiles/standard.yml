# The default: the papers' sizes, with fewer ICR repeats.
version: 1
assess: true
icr: {repeats: 5, people: 200}
icr_reduced: {repeats: 3, people: 100}   # the study's further experiments
icr_fronts: {repeats: 3, people: 3}
icr_explanations: {repeats: 9, people: 50}   # of its Table 8
icr_timing: {repeats: 3, people: 20}
icr_data_scale: 1
icr_search_scale: 1
hare: {repeats: 4, people: 100}
