# What the release 03f3f2d offers. Lines are only ever added.
exports:
  Binary: equation
  Category: equation
  Dialogue: model person schema policy budget seed favourable threshold generator data evaluations seconds scm confidence participant
  Number: equation noise
  Panel: dialogue path
  Schema: table frozen increase_only decrease_only ranges rules costs steps codes one_hot detect max_change max_features together cost_percentiles
  acceptance_confidence: scm model person action knowledge
  advise: model people schema favourable threshold generator data seed evaluations seconds alternatives plausible
  causal_recourse: scm people method confidence acceptance model solver data seed
  declare_scm: nodes target frozen increase_only decrease_only ranges costs steps
  fit_scm: table graph target favourable frozen increase_only decrease_only ranges costs steps cautious
  improvement_confidence: scm person action knowledge
  load_dataset: name
  load_scm: name protocol
  plot_advice: advice person ax
  plot_front: front ax
  read_dialogues: folder
  recourse_front: scm person model knowledge max_cost solver data seed
flags:
  reproduce: --profile --out --workers --scheduler --publish -p --parameter
  advise: --target --favourable --frozen --constraints --limit --out --sheet --encoding --decimal --categories --numbers --ignore --missing --no-header
  lab: ''
notebooks:
  00_start_here: profile confidence seed
  01_primer: profile confidence seed
  hare/ablations: profile repeats people seed per_person
  hare/any_generator: profile repeats people seed per_person generators
  hare/better_questions: profile repeats people seed per_person policies
  hare/main_tables: profile repeats people seed per_person
  hare/misses: profile repeats people seed per_person
  hare/noisy_answers: profile repeats people seed per_person
  hare/one_person: profile budget seed
  hare/pear: profile repeats people seed per_person
  hare/pear_reproduced: profile repeats people seed per_person
  hare/preferred_and_improving: profile repeats people seed confidence per_person
  hare/six_generators: profile repeats people seed per_person generators
  hare/table_10_budget: profile repeats people seed per_person
  hare/table_7_linear_cost: profile repeats people seed per_person
  hare/table_8_bernoulli_noise: profile repeats people seed per_person
  hare/table_9_logistic_noise: profile repeats people seed per_person
  hare/your_turn: profile budget seed dialogue
  icr/beyond/estimated_scm: profile repeats people seed confidence per_person
  icr/beyond/followers: profile repeats people seed confidence per_person
  icr/beyond/optimisers: profile repeats people seed per_person
  icr/beyond/search_gap: profile repeats people seed per_person
  icr/beyond/shift_size: profile repeats people seed per_person
  icr/beyond/trade_off: profile repeats people seed per_person
  icr/claim_1_improvement: profile repeats people confidences confidence seed per_person scms
  icr/claim_2_acceptance: profile repeats people confidences confidence seed per_person scms
  icr/claim_3_refits: profile repeats people confidences confidence seed per_person scms
  icr/claim_4_cost: profile repeats people confidences confidence seed per_person scms
  icr/figure_2_nonlinear: profile repeats people seed per_person
  icr/figure_9_time: profile repeats people seed
  icr/misses: profile repeats people seed per_person
  icr/original_paper: profile repeats people seed per_person
  icr/propositions: profile repeats people seed
  icr/table_10_nsga_refits: profile repeats people seed per_person
  icr/table_1_scms: profile repeats people seed per_person
  icr/table_3_classifiers_improvement: profile repeats people seed per_person
  icr/table_4_shifts: profile repeats people seed per_person
  icr/table_5_nsga_improvement: profile repeats people seed per_person
  icr/table_7_classifiers_acceptance: profile repeats people seed per_person
  icr/table_8_classifiers_refits: profile repeats people seed per_person
  icr/table_9_nsga_acceptance: profile repeats people seed per_person
  own_data/benchmark: profile
  own_data/lender: profile repeats people seed per_person
  own_data/your_causal_graph: profile seed confidence
  own_data/your_method: profile repeats people confidences seed
  own_data/your_table: profile seed
tables:
  hare_generators.csv: dataset classifier generator variant budget noise metric mean std protocol distance repeats success
  hare_main_tables.csv: dataset classifier generator variant budget rounds distance GTP GTD squared_proximity sparsity redundancy violations found table
  hare_questions.csv: dataset user noise policy budget loss asked
  hare_tables.csv: table dataset classifier generator variant budget noise metric mean std protocol repeats success paper paper_std
  icr_figures.csv: scm method confidence solver protocol gamma_obs eta_obs eta_obs_ind eta_refit cost gamma_obs_ci eta_obs_ci eta_obs_ind_ci eta_refit_ci cost_ci rejected advised failed repeats
  icr_tables.csv: table method classifier selection shift printed_heading metric mean std solver protocol ci repeats paper paper_std
  numbers.csv: source check cells value limit met
  pear.csv: table model data quantile method files validity cost cost_sd length planner
  verdicts.csv: claim paper notebook case counts repeats effect low high direction verdict provisional part setting
