# What the release 4d5c1a2 offers. Lines are only ever added.
notebooks:
  00_start_here: profile confidence seed
  icr/claim_1_improvement: profile repeats people confidences confidence seed
  icr/claim_2_acceptance: profile repeats people confidences confidence seed
  icr/claim_3_refits: profile repeats people confidences confidence seed
  icr/claim_4_cost: profile repeats people confidences confidence seed
  icr/table_1_scms: profile repeats people seed
  icr/figure_2_nonlinear: profile repeats people seed
  icr/table_3_classifiers_improvement: profile repeats people seed
  icr/table_7_classifiers_acceptance: profile repeats people seed
  icr/table_8_classifiers_refits: profile repeats people seed
  icr/table_4_shifts: profile repeats people seed
  icr/table_5_nsga_improvement: profile repeats people seed
  icr/table_9_nsga_acceptance: profile repeats people seed
  icr/table_10_nsga_refits: profile repeats people seed
  icr/figure_9_time: profile repeats people seed
  icr/beyond/search_gap: profile repeats people seed
  icr/beyond/trade_off: profile repeats people seed
  icr/beyond/shift_size: profile repeats people seed
  hare/one_person: profile budget seed
  hare/table_7_linear_cost: profile repeats people seed
  hare/table_8_bernoulli_noise: profile repeats people seed
  hare/table_9_logistic_noise: profile repeats people seed
  hare/table_10_budget: profile repeats people seed
  hare/six_generators: profile repeats people seed
  hare/any_generator: profile repeats people seed
  hare/ablations: profile repeats people seed
  hare/pear: profile repeats people seed
  hare/better_questions: profile repeats people seed
  hare/preferred_and_improving: profile repeats people seed confidence
  hare/your_turn: profile budget seed dialogue
  own_data/your_table: profile seed
  own_data/your_causal_graph: profile seed confidence
tables:
  hare_generators.csv: dataset classifier generator variant budget noise metric mean std protocol distance repeats success
  hare_questions.csv: dataset user noise policy budget loss asked
  hare_tables.csv: table dataset classifier generator variant budget noise metric mean std protocol repeats success paper paper_std
  icr_figures.csv: scm method confidence solver protocol gamma_obs eta_obs eta_obs_ind eta_refit cost gamma_obs_ci eta_obs_ci eta_obs_ind_ci eta_refit_ci cost_ci rejected advised failed repeats
  icr_tables.csv: table method classifier selection shift printed_heading metric mean std solver protocol ci repeats paper paper_std
