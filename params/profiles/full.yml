# As paper, but the ICR study's further experiments take the settings of its Table 6, which it could not afford.
version: 1
icr: {repeats: 10, people: 200}
icr_reduced: {repeats: 10, people: 200}
icr_full_size: true
icr_fronts: {repeats: 10, people: 3}
icr_explanations: {repeats: 12, people: 50}
icr_timing: {repeats: 10, people: 8}
icr_search_sizes: {repeats: 10, people: 30}
icr_optimisers: {repeats: 10, people: 4}
icr_estimates: {repeats: 20, people: 12}
icr_margins: {repeats: 10, people: 80}   # higher scores, other costs, and followers
icr_knowledge: {repeats: 10, people: 8}   # more or less causal knowledge
icr_data_scale: 1
icr_search_scale: 1
hare: {repeats: 10, people: 100}
hare_questions: {repeats: 10, people: 20}
hare_pools: {repeats: 10, people: 8}   # every pool of options under every policy
hare_generators: {repeats: 10, people: 100}
hare_splits: {repeats: 10, people: 100}
joint: {repeats: 10, people: 12}
lending: {repeats: 10, people: 40}
pear: {repeats: 10, people: 20}
settles: true   # a run on fresh seeds has all the repeats that its claim names
pear_episodes: 700   # the most that a planner trains for; its authors take 500 to 700
autoencoder_steps: 15000
