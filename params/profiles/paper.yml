# The size of the ICR study (its Tables 6 and 2) and of HARE (100 users), with ten repeats behind every verdict.
version: 1
icr: {repeats: 10, people: 200}
icr_reduced: {repeats: 10, people: 100}   # the study's further experiments
icr_fronts: {repeats: 10, people: 3}
icr_explanations: {repeats: 12, people: 50}   # the misses, and larger shifts
icr_timing: {repeats: 10, people: 8}
icr_search_sizes: {repeats: 10, people: 30}   # other sizes of the search, and the printed equations
icr_optimisers: {repeats: 10, people: 4}
icr_estimates: {repeats: 20, people: 12}   # all the people of a repeat share one estimate
icr_margins: {repeats: 10, people: 80}   # higher scores, other costs, and followers
icr_knowledge: {repeats: 10, people: 8}   # more or less causal knowledge
icr_data_scale: 1
icr_search_scale: 1
hare: {repeats: 10, people: 100}   # the published protocol takes the authors' four seeds
hare_questions: {repeats: 10, people: 20}   # the comparisons of policies
hare_pools: {repeats: 10, people: 8}   # every pool of options under every policy
hare_generators: {repeats: 10, people: 100}   # all six generators, and the ablations
hare_splits: {repeats: 10, people: 100}   # other splits of the tables
joint: {repeats: 10, people: 12}   # advice that is preferred and improving
lending: {repeats: 10, people: 40}   # advice that must survive retraining
pear: {repeats: 10, people: 20}
settles: true   # a run on fresh seeds has all the repeats that its claim names
pear_episodes: 700   # the most that a planner trains for; its authors take 500 to 700
autoencoder_steps: 15000   # the most training steps
