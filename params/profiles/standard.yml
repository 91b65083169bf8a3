# The default: the papers' settings, with fewer repeats and people. Its verdicts are provisional.
version: 1
icr: {repeats: 4, people: 100}
icr_reduced: {repeats: 3, people: 20}   # the study's further experiments
icr_fronts: {repeats: 3, people: 1}
icr_explanations: {repeats: 3, people: 20}   # the misses, and larger shifts
icr_timing: {repeats: 3, people: 5}
icr_search_sizes: {repeats: 2, people: 10}
icr_optimisers: {repeats: 3, people: 1}
icr_estimates: {repeats: 2, people: 4}
icr_margins: {repeats: 2, people: 12}   # higher scores, other costs, and followers
icr_knowledge: {repeats: 2, people: 4}   # more or less causal knowledge
icr_data_scale: 1
icr_search_scale: 1
hare: {repeats: 4, people: 40}
hare_questions: {repeats: 3, people: 3}   # the comparisons of policies
hare_pools: {repeats: 2, people: 2}   # every pool of options under every policy
hare_generators: {repeats: 3, people: 12}   # all six generators, and the ablations
hare_splits: {repeats: 2, people: 40}
joint: {repeats: 2, people: 3}   # advice that is preferred and improving
lending: {repeats: 2, people: 10}   # advice that must survive retraining
pear: {repeats: 2, people: 6}
pear_episodes: 150   # the most that a planner trains for; its authors take 500 to 700
autoencoder_steps: 2000   # the most training steps
