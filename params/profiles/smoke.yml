# Seconds per notebook. It visits every path, and its verdicts mean little.
version: 1
icr: {repeats: 2, people: 20}
icr_reduced: {repeats: 2, people: 10}   # the study's further experiments
icr_fronts: {repeats: 2, people: 1}
icr_explanations: {repeats: 3, people: 10}   # the misses, and larger shifts
icr_timing: {repeats: 2, people: 3}
icr_search_sizes: {repeats: 2, people: 10}
icr_optimisers: {repeats: 2, people: 1}
icr_estimates: {repeats: 2, people: 4}
icr_margins: {repeats: 2, people: 12}   # higher scores, other costs, and followers
icr_knowledge: {repeats: 2, people: 2}   # more or less causal knowledge
icr_data_scale: 0.25    # of the observations in icr.yml
icr_search_scale: 0.1   # of its generations and population
hare: {repeats: 2, people: 8}
hare_questions: {repeats: 2, people: 2}   # the comparisons of policies
hare_pools: {repeats: 2, people: 1}   # every pool of options under every policy
hare_generators: {repeats: 1, people: 8}   # all six generators, and the ablations
hare_splits: {repeats: 2, people: 8}
joint: {repeats: 2, people: 1}   # advice that is preferred and improving
lending: {repeats: 2, people: 4}   # advice that must survive retraining
pear: {repeats: 2, people: 4}
pear_episodes: 40   # the most that a planner trains for; its authors take 500 to 700
autoencoder_steps: 800   # the most training steps
cruds_steps: 80   # its contest with an adversary amplifies last bits, and nbval must pass on any processor
