version: 1

# The study's Table 6. Half of the observations train the classifier.
scms:
  3var-causal: {classifier: logreg, observations: 4000, generations: 600, population: 300}
  3var-noncausal: {classifier: logreg, observations: 4000, generations: 600, population: 300}
  5var-skill: {classifier: forest, observations: 4000, generations: 1000, population: 500}
  7var-covid: {classifier: forest, observations: 20000, generations: 1000, population: 500}
refits: 5

# The largest mean absolute error against the study that counts as close. Fixed before any result was seen.
tolerances:
  gamma_obs: 0.05
  eta_obs: 0.03
  eta_refit: 0.07
  relative_cost: 0.15   # on the two 3var SCMs
