version: 1

# What counts as close to the paper's tables. Fixed before any result was seen.
tolerances:
  mean_error: 0.08
  cell_error: 0.10       # or the paper's sd for that cell, if larger
  share_of_cells: 0.85   # that must be within cell_error
  noise_rise: 0.2        # of mean GTD, from no wrong answers to 20%
  budget_fall: 0.25      # of mean GTD, from 1 question to 9
  pear_validity: 0.10    # against PEAR's stored runs
  pear_cost: 0.25        # relative
