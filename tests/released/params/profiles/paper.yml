# The full size of the ICR study (its Table 6, ten repeats) and of HARE (100 users, four seeds).
version: 1
assess: true
icr: {repeats: 10, people: 200}
icr_reduced: {repeats: 3, people: 100}   # the study's further experiments
icr_fronts: {repeats: 3, people: 5}
icr_explanations: {repeats: 12, people: 50}   # where three repeats are too few
icr_timing: {repeats: 3, people: 15}
icr_data_scale: 1
icr_search_scale: 1
hare: {repeats: 4, people: 100}
hare_questions: {repeats: 4, people: 25}   # the comparisons of policies
hare_generators: {repeats: 4, people: 100}   # all six generators, and the ablations
joint: {repeats: 4, people: 25}   # advice that is preferred and improving
autoencoder_steps: 15000   # the most training steps
