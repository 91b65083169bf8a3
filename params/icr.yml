version: 1

# The study's Table 6. Half of the observations train the classifier.
scms:
  3var-causal: {classifier: logreg, observations: 4000, generations: 600, population: 300}
  3var-noncausal: {classifier: logreg, observations: 4000, generations: 600, population: 300}
  5var-skill: {classifier: forest, observations: 4000, generations: 1000, population: 500}
  7var-covid: {classifier: forest, observations: 20000, generations: 1000, population: 500}
# For any other SCM, such as your own.
others: {classifier: forest, observations: 4000, generations: 600, population: 300}
# Its Table 2, for the further experiments. Those that compare classifiers replace this one.
reduced: {classifier: logreg, observations: 1000, generations: 300, population: 150}
refits: 5

# The largest mean absolute error of a group of cells that counts as close. Fixed before any result was seen.
tolerances:
  gamma_obs: 0.05
  eta_obs: 0.03
  eta_refit: 0.07
  relative_cost: 0.15
  tables: {3: 0.08, 4: 0.10, 5: 0.08, 7: 0.03, 8: 0.08, 9: 0.03, 10: 0.08}
