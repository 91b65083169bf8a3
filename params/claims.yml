# Every claim that gets a verdict: the paper's words, the cases that it covers, and the margins of its test.
# The ICR study is "On the Reproducibility of: Improvement-Focused Causal Recourse".
version: 1
claims:
  - name: ICR 1
    paper: icr
    notebook: icr/claim_1_improvement
    says: Where gaming pays, ICR improves more people than its rivals, and about as many as its target.
    quote: ICR reliably guides individuals towards actions that lead to improvement in scenarios where gaming is possible and lucrative.
    place: ICR study, section 2
    test: >-
      In each SCM that can be gamed and at each target, each kind of ICR improves more people than CE and than CR of its
      kind, and falls less than {short} short of the target.
    margins: {short: 0.05}
  - name: ICR 1, commits
    paper: icr
    notebook: icr/claim_1_improvement
    says: On 5var-skill, CE and CR nearly always change only an applicant's count of GitHub commits.
    quote: CE and CR game on the 5var-skill dataset, by only applying recourse to the number of GitHub commits.
    place: ICR study, section 6.1
    test: For each of the three methods, over {share:.0%} of the advice sets commits and nothing else.
    margins: {share: 0.95}
  - name: ICR 2
    paper: icr
    notebook: icr/claim_2_acceptance
    says: All methods are accepted about as often as their target, and CE and CR more often than ICR.
    quote: CE, CR, and ICR all lead to acceptance, but CE and CR show higher observed acceptance rates than ICR.
    place: ICR study, section 2
    test: >-
      In each SCM and at each target, every method's acceptance falls less than {short} short of the target (for CE, of
      the highest), and each kind of ICR is accepted less often than CE and than CR of its kind.
    margins: {short: 0.05}
  - name: ICR 2, subpopulation
    paper: icr
    notebook: icr/claim_2_acceptance
    says: Subpopulation advice is accepted less often than individualised advice.
    quote: The subpopulation method performs worse than the individualized method.
    place: ICR study, section 6.1, on claim 2
    test: In each SCM, for CR and for ICR, averaged over the targets.
  - name: ICR 3
    paper: icr
    notebook: icr/claim_3_refits
    says: Refits of the model accept ICR's advice more often.
    quote: ICR actions are more likely to be accepted by other model fits with similar performance on the same data.
    place: ICR study, section 2; its section 6.1 excepts 7var-covid
    test: In each SCM and at each target, refits accept each kind of ICR more often than CE and than CR of its kind.
  - name: ICR 4
    paper: icr
    notebook: icr/claim_4_cost
    says: ICR's advice costs more than CR's.
    quote: ICR actions are more costly than CR
    place: ICR study, section 2; its section 6.1 allows exceptions
    test: In each SCM and at each target, log₂ of ICR's cost over that of CR of its kind is above zero.
  - name: ICR Proposition 1
    paper: icr
    notebook: icr/propositions
    says: The individualised predictor's expected score is the improvement confidence.
    quote: The expected individualized post-recourse score is equal to the individualized improvement probability
    place: original paper, Proposition 1
    test: In each SCM, for each third of the people by confidence, the two means are within {alike} of each other.
    margins: {alike: 0.02}
  - name: ICR Proposition 2
    paper: icr
    notebook: icr/propositions
    says: ICR acts only on causes, and the best predictor stays right after such actions.
    quote: Given nonzero cost for all interventions, ICR exclusively suggests actions on causes of Y.
    place: original paper, Proposition 2
    test: >-
      In each SCM, setting the other features too changes nobody's confidence by {exact}; and after actions on causes,
      for each third of the people by score, the share who improve is within {alike} of the mean score.
    margins: {alike: 0.02, exact: 0.001}
  - name: ICR Proposition 3
    paper: icr
    notebook: icr/propositions
    says: The best predictor's expected score is the subpopulation confidence.
    quote: for interventions on causes the expected subgroup-wide optimal score h* is equal to the subgroup-wide improvement probability
    place: original paper, Proposition 3
    test: In each SCM, for each third of the people by confidence, the two means are within {alike} of each other.
    margins: {alike: 0.02}
  - name: ICR Proposition 4
    paper: icr
    notebook: icr/propositions
    says: Improvement gives a lower bound on acceptance.
    quote: is lower bounded by the respective improvement probability
    place: original paper, Proposition 4
    test: >-
      In each SCM, for both predictors, three thresholds t and each third of the people by confidence γ, acceptance falls
      less than {short} short of (γ − t) / (1 − t).
    margins: {short: 0.02}
  - name: ICR Figure 2a
    paper: icr
    notebook: icr/figure_2_nonlinear
    says: In a non-linear SCM, ICR improves people and CE and CR improve fewer than half.
    quote: CE and CR obtain low improvement rate values, whereas ICR consistently leads to improvement for both user-specified confidence levels.
    place: ICR study, section 6.2
    test: >-
      At both targets, each kind of ICR improves more people than CE and than CR of its kind, and falls less than {short}
      short of the target; CE and CR stay below {low}.
    margins: {short: 0.05, low: 0.5}
  - name: ICR Figure 2b
    paper: icr
    notebook: icr/figure_2_nonlinear
    says: There, CR is always accepted, and individualised ICR and CE nearly always.
    quote: CR attains a perfect rate for acceptance, while individualized ICR and CE follow closely behind.
    place: ICR study, section 6.2
    test: At both targets, both kinds of CR are within {perfect} of 1, and individualised ICR and CE within {close}.
    margins: {perfect: 0.03, close: 0.15}
  - name: ICR Figure 2c
    paper: icr
    notebook: icr/figure_2_nonlinear
    says: There too, refits accept ICR's advice more often.
    quote: ICR seems to be the prevailing method when testing for robustness regarding refits on the same data
    place: ICR study, section 6.2
    test: At both targets, refits accept each kind of ICR more often than CE and than CR of its kind.
  - name: ICR Table 3
    paper: icr
    notebook: icr/table_3_classifiers_improvement
    says: The classifier affects how many CE and CR improve, and not how many ICR does.
    quote: the classifier does have an impact on the performance of CE and CR. The improvement rate of ICR is not dependent on the classifier
    place: ICR study, section 6.2
    test: >-
      For CE and each CR, the two classifiers that are furthest apart in the study's table differ in its direction. For
      each ICR, every two classifiers are within {alike} of each other.
    margins: {alike: 0.05}
  - name: ICR Table 7
    paper: icr
    notebook: icr/table_7_classifiers_acceptance
    says: Acceptance hardly depends on the classifier, read as by under ten points.
    quote: The acceptance performance is very similar regardless of the classifier being used.
    place: ICR study, section 6.2
    test: For each method, every two classifiers are within {alike} of each other.
    margins: {alike: 0.1}
  - name: ICR Table 8
    paper: icr
    notebook: icr/table_8_classifiers_refits
    says: Acceptance by refits hardly depends on the classifier, read as by under ten points.
    quote: the classifier does not have a big impact on performance for CE, CR, and ICR
    place: ICR study, section 6.2, on refits
    test: For each method, every two classifiers are within {alike} of each other.
    margins: {alike: 0.1}
  - name: ICR Table 4
    paper: icr
    notebook: icr/table_4_shifts
    says: Shifts of the data invalidate CE and CR more than ICR.
    quote: ICR is more robust than CE and CR, specifically towards mean and variance shifts in the data.
    place: ICR study, section 8
    test: For each classifier and each of the three shifts, each kind of ICR loses fewer people than CE and than CR of its kind.
  - name: ICR Table 4, variance
    paper: icr
    notebook: icr/table_4_shifts
    says: The shift of the variance hurts more than the shift of the mean.
    quote: Variance shifts seem to be slightly worse for the model invalidity than mean shifts.
    place: ICR study, section 6.2
    test: For CE and each CR, under each classifier, invalidity is higher after the study's shift of spread than after its shift of the mean.
  - name: ICR Tables 5, 9 and 10
    paper: icr
    notebook: icr/table_5_nsga_improvement
    says: NSGA-II and NSGA-III do alike.
    quote: Both genetic algorithms acquire similar performance when targeting improvement.
    place: ICR study, section 6.2
    test: For each method, the two are within {alike} of each other in improvement, acceptance and acceptance by refits.
    margins: {alike: 0.03}
  - name: ICR Figure 9
    paper: icr
    notebook: icr/figure_9_time
    says: Running the methods in parallel saves time.
    quote: 5-24 hours per single experiment setting while using parallelization and 10-55 hours without
    place: ICR study, section 5.4
    test: Over all four solvers, two workers save over {saved:.0%} of the time of one. It is our code that is timed.
    margins: {saved: 0.1}

  - name: HARE Table 7
    paper: hare
    notebook: hare/table_7_linear_cost
    says: The answers of users with linear costs lower their cost, read as by over 5%.
    quote: our framework can effectively incorporate user feedback even in this evaluation scheme.
    place: HARE, Table 7
    test: >-
      For each table, classifier and generator, HARE and Multi-HARE each cost over {saved:.0%} less than the start that
      is pulled back to the boundary with no question.
    margins: {saved: 0.05}
  - name: HARE Table 8
    paper: hare
    notebook: hare/table_8_bernoulli_noise
    says: Multi-HARE still helps when answers are wrong at random.
    quote: HARE is fairly robust to user noise, as it has better GTP&GTD scores compared to the baseline recourse generator.
    place: HARE, Table 8
    test: For each table, generator and rate of mistakes up to 20%, both GTP and GTD are below the start's.
  - name: HARE Appendix B.2
    paper: hare
    notebook: hare/table_8_bernoulli_noise
    says: With one answer in ten wrong, the best of six wins its round 74% of the time.
    quote: leads to a correct choice with only a probability of ≈ 0.74 at each time step.
    place: HARE, Appendix B.2
    test: In simulated rounds with the random pairs that the appendix describes, the share is within {alike} of 0.74.
    margins: {alike: 0.01}
  - name: HARE Table 9
    paper: hare
    notebook: hare/table_9_logistic_noise
    says: Multi-HARE still helps when users confuse similar options.
    quote: HARE is fairly robust to user noise, as it has better GTP&GTD scores compared to the baseline recourse generator.
    place: HARE, Table 9
    test: For each table and generator, with the formula for mistakes that its code has, both GTP and GTD are below the start's.
  - name: HARE Table 10
    paper: hare
    notebook: hare/table_10_budget
    says: Even a few questions give a gain.
    quote: even for a small number of queries, there is significant gain in GTP and GTD for all three datasets.
    place: HARE, Appendix B.3
    test: For each table and each budget from 1 to 9, both GTP and GTD are below the start's.
  - name: HARE Table 10, more
    paper: hare
    notebook: hare/table_10_budget
    says: More questions give more.
    quote: in general as the number of comparison queries increases, we get more personalized recourses.
    place: HARE, Appendix B.3
    test: For each table, both GTP and GTD fall from a budget of 1 to 3, from 3 to 9, and from 9 to 30.
  - name: HARE Appendix A, generators
    paper: hare
    notebook: hare/any_generator
    says: HARE helps on top of any generator.
    quote: our method can be used on top of any recourse generating method.
    place: HARE, Appendix A
    test: >-
      For each generator, classifier and table, with the far ideals of the tables that it cites, HARE and Multi-HARE each
      bring both GTP and GTD below the start's.
  - name: HARE Appendix A, PEAR
    paper: hare
    notebook: hare/pear
    says: PEAR does not carry over to users whose costs have another form.
    quote: does not generalize to other scenarios where a user's cost cannot be parametrized this way.
    place: HARE, Appendix A
    test: >-
      For each table and each of HARE's kinds of user, PEAR's loss after ten questions is above that of Multi-HARE with a
      budget of ten, from the same start.

  - name: Overpayment
    paper: ours
    notebook: icr/beyond/search_gap
    says: On the two linear SCMs, the ICR papers' search overpays for CR and ICR.
    test: For each of those methods and each target, it asks over {excess:.0%} more than the optimum.
    margins: {excess: 0.1}
  - name: Gaming by the search
    paper: ours
    notebook: icr/beyond/search_gap
    says: On 3var-noncausal, much of CR's gaming comes from the search.
    test: >-
      For each kind of CR, the optimum raises the improvement rate by over {gain} more than it does on 3var-causal, where
      nothing can be gamed.
    margins: {gain: 0.1}
  - name: Optimisers
    paper: ours
    notebook: icr/beyond/optimisers
    says: Optimisers for one objective get nearer the optimum than the papers' search, at an equal, small number of evaluations.
    test: For each SCM, method and optimiser, at the largest budget. A search that finds nothing scores zero.
  - name: Fronts
    paper: ours
    notebook: icr/beyond/trade_off
    says: On real objectives too, NSGA-II and NSGA-III do alike.
    test: For each SCM, with two objectives and three, their shares of the exact hypervolume are within {alike} after 3, 10 and 40 generations.
    margins: {alike: 0.02}
  - name: Larger shifts
    paper: ours
    notebook: icr/beyond/shift_size
    says: ICR stays more valid than CE and CR under shifts of any size and sign.
    test: For each feature and each shift that was run, each kind of ICR loses fewer people than CE and than CR of its kind.
  - name: Mean or variance
    paper: ours
    notebook: icr/beyond/shift_size
    says: A shift of the mean hurts CE and CR more than one of the variance, whatever the signs.
    test: For each method and SCM, averaged over the features, a mean moved by ±0.5 against a variance halved or doubled.
  - name: Cautious advice
    paper: ours
    notebook: icr/beyond/estimated_scm
    says: With an estimated SCM and the right graph, cautious advice keeps its target.
    test: For each SCM and number of rows, under {below:.0%} of the advised people have a true confidence below the target.
    margins: {below: 0.1}
  - name: Followers
    paper: ours
    notebook: icr/beyond/followers
    says: ICR's advice survives a refit on the people who followed it, and where a model can be gamed, CE's and CR's does not.
    test: >-
      In each SCM and at each share of followers, ICR loses less than {lost} more than it does to a refit on the same people
      before they acted. In the SCMs that can be gamed, CE and CR lose over {lost} more.
    margins: {lost: 0.05}
  - name: Plausible generators
    paper: ours
    notebook: hare/six_generators
    says: Generators that keep to the data ask for larger changes.
    test: On each table, FACE and each latent generator go further than both Wachter and Growing Spheres.
  - name: HARE's parts
    paper: ours
    notebook: hare/ablations
    says: Each part of Multi-HARE earns its place.
    test: Taking it out raises GTD, GTP and the cost, averaged over the three tables.
  - name: HARE's text and code
    paper: ours
    notebook: hare/ablations
    says: HARE's gain is the same whether one follows its text or its code.
    test: For each departure, the two gains in GTD are within {alike} of each other, averaged over the three tables.
    margins: {alike: 0.05}
  - name: PEAR's questions
    paper: ours
    notebook: hare/pear_reproduced
    says: Repairing PEAR's choice of questions makes its advice cheaper.
    test: >-
      For each table, kind of answers and size of set, the wasted share of the cost, averaged over the ten questions, is
      lower than with its released code's random questions.
  - name: Ahead of both dialogues
    paper: ours
    notebook: hare/pear
    says: On PEAR's tables, our Bayesian policy does better with the same budget than PEAR with its learnt planner, and than Multi-HARE from Wachter's start.
    test: For each table and kind of user, PEAR's kind included, its loss with a budget of ten is below each one's.
  - name: Costs and mistakes
    paper: ours
    notebook: hare/better_questions
    says: Multi-HARE also helps users with a linear cost who make mistakes.
    test: On each table, with 10% and with 20% of the answers wrong, its advice after a budget of 30 costs less than the start.
  - name: Fewer questions
    paper: ours
    notebook: hare/better_questions
    says: Our Bayesian policy, with its own pool of options, beats Multi-HARE's budget of 30 with a smaller one.
    test: For each table and kind of user, its loss is lower with a budget of 8 and no mistakes, and with 15 and a tenth of the answers wrong.
  - name: Better than the start
    paper: ours
    notebook: hare/better_questions
    says: Our Bayesian policy, with its own pool of options, improves on the generator's advice, even when a fifth of the answers are wrong.
    test: For each table and kind of user, its loss is below the start's, with a budget of 8 and with one of 15.
  - name: Repeated comparisons
    paper: ours
    notebook: hare/noisy_answers
    says: Algorithms for noisy comparisons make HARE's rounds better for users who err, at an equal number of questions.
    test: >-
      For each table, both of HARE's kinds of user and 10% and 20% of the answers wrong, Knockout and Interleaved Filter
      each leave a lower loss after 30 questions than single comparisons do.
  - name: Preferred advice games
    paper: ours
    notebook: hare/preferred_and_improving
    says: Where a model can be gamed, plain dialogues game it.
    test: >-
      For each such SCM and both plain dialogues, more of the advised people are accepted without improving than in
      3var-causal, where nothing can be gamed.
  - name: Preferred and improving
    paper: ours
    notebook: hare/preferred_and_improving
    says: A dialogue that knows the causes improves more people.
    test: In each SCM, over all rejected people, against both plain dialogues and against one that asks for a score as high as the target.
  - name: Survives retraining
    paper: ours
    notebook: own_data/lender
    says: Advice that ten refits accept is also accepted by fresh ones, and nearly everyone still gets some.
    test: >-
      On credit, with either scale of cost, fresh refits on resampled rows accept more than {logistic} of it for logistic
      regression and more than {forest} for a forest, and more than {advised} of the rejected are advised.
    margins: {logistic: 0.9, forest: 0.75, advised: 0.9}
