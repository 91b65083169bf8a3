window.SECTIONS = [
[
"00_start_here.html",
"Start here",
"",
"Start here A model turns down your loan, or your job application. Algorithmic recourse is the answer to \"what should I change?\": an action, as cheap as possible, after which the decision goes your way. The simplest kind looks for the nearest point that the model accepts. That can go wrong in two ways, and this project reproduces one paper on each. the trouble the paper its claim The advice fools the model and helps nobody. ICR: Improvement-Focused Causal Recourse (König, Freiesleben and Grosse-Wentrup, 2023), through a later reproducibility study Aim at the real outcome, with a causal model. People then improve, are accepted, and stay accepted when the model is refitted, at a higher cost. The advice is easy for someone else, but not for you. HARE: Human-in-the-Loop Algorithmic Recourse (Kancheti, Vigneswaran, Mishra and Balasubramanian, 2025) A few A-or-B questions lead to the advice that you prefer, even if you sometimes answer wrongly. Here is one worked example of each, with something to move. In JupyterLab, choose Run ▸ Run All Cells to bring the controls alive. Set-up: parameters and imports This run replaced those values with:"
],
[
"00_start_here.html#icr-take-the-vaccine-not-the-fever-pill",
"Start here",
"ICR: take the vaccine, not the fever pill",
"An office lets in only those whom a model believes to be free of covid ( ). In this simulated world, a structural causal model, the outcome has causes (population density, vaccinations, body mass) and symptoms (loss of appetite, fever, fatigue). The model reads both. A counterfactual explanation (ce) asks for the cheapest change that the model accepts. A dot means \"leave it alone\". ICR ignores the model. It asks for the cheapest change after which the person is really free of covid, with a probability above our target."
],
[
"00_start_here.html#try-it",
"Start here",
"Try it",
"Switch the method from ce to ind-icr, and watch the chance of a good outcome. Then forbid the symptoms. Blue nodes are causes of the outcome, and orange ones its symptoms. A heavy border marks what the advice sets, and a dashed arrow is a link that this cuts. Other values are those to be expected afterwards. Set fever to 0, at a cost of 1. It sets only symptoms, so it cannot change the outcome. Thechance of a good outcome is then 1%, and of being accepted 100%. CE has no target."
],
[
"00_start_here.html#everyone-who-was-turned-away",
"Start here",
"Everyone who was turned away",
"For each piece of advice, the causal model gives the chance that the person is then accepted, and the chance that they are then well. After the counterfactual explanation 99% get in, and 7% are well. After ICR, 94% get in and 93% are well."
],
[
"00_start_here.html#hare-ask-the-person",
"Start here",
"HARE: ask the person",
"A neural network rejects a person in the Adult census table, and a standard method, Wachter's, proposes a change. HARE offers other accepted options, two at a time. This is its first question. We play a simulated user who does not mind studying or working more, but finds capital hard to come by. HARE is never told that. It only hears which option they choose. After 30 questions the user's burden has gone from 1.05 to 0.44."
],
[
"00_start_here.html#step-through-a-dialogue",
"Start here",
"Step through a dialogue",
"Here a person may change only two things, so we can see it all. Drag the question from 0 to 15, and watch the advice (blue) move toward what they want. Then let them make mistakes. Question 2: the user picks A. The error of the advice's direction is 0.28."
],
[
"00_start_here.html#where-to-go-next",
"Start here",
"Where to go next",
"The primer explains every term, and comes next. After it, each notebook takes one claim, works one person through by hand, runs the experiment, and sets our numbers beside the paper's. ICR HARE The algorithm, for one person, then claim 1: advice that improves The algorithm, for one person Claim 2: advice that gets accepted Table 7: users with a cost Claim 3: advice that survives a refit Table 8: users who make mistakes Claim 4: the price of improving Table 9: mistakes on close calls The original paper's tables and equations, and its propositions The designs of Tables 1 to 6 The five causal models, and a non-linear one Table 10: how few questions are enough? Other classifiers, data shifts, NSGA-III, time The six generators, HARE on any of them, PEAR, and HARE beside it Where our numbers miss, and why Where our numbers miss, and why Beyond the papers: the search's gap, other optimisers, the whole trade-off, larger shifts, an estimated SCM, refits on followers Beyond the paper: ablations, better questions, preferred and improving You can also answer the questions yourself, and get advice on your own table and model or your own causal graph. A lender's notebook goes on to proofs, retraining and an audit, and a benchmark compares other tools. Researchers can test their own method in the same experiments. The notebooks open with the results of the published run, and recompute a slice of them as a check. Change a setting, and they compute it, at a small size unless you ask for more. From notebooks/00_start_here.ipynb. Profile paper; run on 2026-12-29 at commit 30d4bb6."
],
[
"01_primer.html",
"A primer, and a glossary",
"",
"A primer, and a glossary The other pages lean on a handful of ideas. Here is each one, small enough to check in your head. The glossary at the end has every term in a line. Set-up: parameters and imports This run replaced those values with:"
],
[
"01_primer.html#a-structural-causal-model",
"A primer, and a glossary",
"A structural causal model",
"A structural causal model (SCM) is a recipe for making people. Each variable is computed from its parents, and from a noise of its own, which stands for all that we do not see. In this one, think of as study, as practice, and the outcome as doing a job well. is a test score. It is a symptom: it follows from , and causes nothing. The recipe takes four lines. The logistic function sigmoid turns any number into a chance. do will matter in a moment."
],
[
"01_primer.html#seeing-is-not-doing",
"A primer, and a glossary",
"Seeing is not doing",
"People with a high score tend to do well. But giving someone a high score changes nothing else. The do-operator writes that difference down: replaces the line for with a constant, and leaves the rest of the recipe alone. An action is one such replacement, or several. A model that predicts has learnt the second row, and so rewards the action of the third. Advice that exploits this is gaming."
],
[
"01_primer.html#abduction",
"A primer, and a glossary",
"Abduction",
"What would an action do to this person? Abduction runs the recipe backward, from what we see to the noise that they must have. Then we run it forward with that noise and the action. The result is a counterfactual. We never see , so the noise is not fully known. The plainest way is to keep the people who look like ours, and let each of them act. The share of them who then do well is the improvement confidence of the action. The library computes it exactly. Their chance of doing well goes from 0.15 to 0.81."
],
[
"01_primer.html#five-methods-of-advice",
"A primer, and a glossary",
"Five methods of advice",
"Each looks for the cheapest action that passes its own test. The acceptance confidence is like , for being accepted by the model. method its test what it knows ce, counterfactual explanation The model accepts the changed row Nothing of causes: it assumes that the other features stay put ind-cr, individualised causal recourse is above a target The SCM, and by abduction this person's noise sub-cr, subpopulation causal recourse is above a target What the action does to people who share the features that it does not affect ind-icr, improvement-focused is above a target As ind-cr sub-icr is above a target As sub-cr Try each. A heavy border marks what the advice sets, and a dashed arrow is a link that this cuts. Set x3 to 0.5, at a cost of 1.7. It sets only symptoms, so it cannot change the outcome. Thechance of a good outcome is then 15%, and of being accepted 100%. CE has no target."
],
[
"01_primer.html#how-hare-is-scored",
"A primer, and a glossary",
"How HARE is scored",
"HARE needs no SCM. It asks which of two accepted options a person prefers. Its simulated users have an ideal change in mind, and two numbers say how far the advice is from it. GTP (ground-truth proximity) is the distance. GTD (ground-truth direction) is 1 minus the cosine of the angle between the two: 0 for the right direction, 1 for a right angle, and 2 for the opposite."
],
[
"01_primer.html#glossary",
"A primer, and a glossary",
"Glossary",
"Recourse recourse A change after which a model that rejected a person accepts them cost How much an action asks: the sum of the sizes of its changes, each times a weight target The confidence that advice must pass, such as 0.9 gamma_obs, The share of advised people who really improve eta_obs, The share whom the model really accepts refit; eta_refit The same kind of model, trained again on other rows; the share whom refits accept invalidity The share whom a model rejects that was trained after the data shifted the original paper; the study ICR as its authors published it; the later reproducibility study of it logreg, mlp, svm, adaboost, forest; ann Kinds of classifier. mlp and ann are small neural networks Searching lattice All the actions that move each feature by whole steps exact Our solver. It walks the lattice from the cheapest action outward, so it finds the optimum ga, genetic search The ICR papers' solver. It keeps a population of actions, and mixes, mutates and selects them gene One number of an action: its step on one feature NSGA-II, NSGA-III; DEAP Two rules for selecting; the library that the papers take them from front The actions that no other beats on every aim at once HARE generator A method that gives the first advice, called the start or base: wachter, gs, face and three more policy A way of choosing questions. hare has one round, multi-hare several, and bayesian is ours budget The most questions that may be asked noise In HARE's tables, the chance of a wrong answer boundary; bisection Where the model's decision flips; halving a line until that point is found frozen A feature that advice must leave alone proximity, sparsity, redundancy How far advice moves a person; how many features it changes; how many of those it need not This project their protocol, published Our run of what the authors' code did, flaws included. It is the one to compare with their tables corrected protocol Our run with those flaws repaired. It shows whether a claim depends on them repeat, seed One whole run of an experiment, with its own data and model case One comparison that a claim covers. It is supported if its 95% interval over the repeats is above zero, contradicted if below margin How large a difference must be to count. The papers give none, so these are ours verdict holds if every case is supported, partly if some are, fails if none is and one is contradicted, and otherwise open provisional A verdict from fewer than ten repeats profile How much to compute. shipped loads the published results; smoke, standard and paper compute, at rising sizes task One piece of an experiment. Each is computed once, and stored Next: build ICR yourself, for one person. From notebooks/01_primer.ipynb. Profile paper; run on 2026-12-29 at commit 30d4bb6."
],
[
"icr/one_person.html",
"ICR, for one person",
"",
"ICR, for one person A model has rejected someone. What should they change? Advice that only gets them accepted may teach them to game the model. Improvement-Focused Causal Recourse (ICR) looks for the cheapest action that makes the real outcome good, and this notebook builds it from nothing, together with its rivals. Every definition below uses only NumPy, scikit-learn and DEAP, a package for genetic algorithms. The library is a faster version of the same code, and each part is checked against it. The last section runs these definitions in a small version of the real experiment, so that any line you change shows up in its table. ICR is by König, Freiesleben and Grosse-Wentrup (2023). A later paper reproduced it, and we call that one \"the study\". The equation numbers are the study's, and \"the papers\" means both. Set-up: parameters and imports This run replaced those values with:"
],
[
"icr/one_person.html#the-world-a-structural-causal-model",
"ICR, for one person",
"The world: a structural causal model",
"A structural causal model (SCM) has one equation for each variable. The equation computes the variable from its causes and from a random noise , which stands for everything else about the person. Ours is the papers' 3var-noncausal: Here is the logistic function, and is 1 if the statement is true and otherwise 0. The noise is uniform between 0 and 1, and the other noises are standard normal. It may help to read as coursework, as practice, as being skilled, and as a polished portfolio. Coursework and practice cause skill. The portfolio is only an effect of it, so polishing it makes nobody skilled. An intervention, written , replaces a variable's equation by a value. The variables that it causes, directly or through others, still follow their own equations, so they change too. simulate takes the noise of many people, and returns a row of features and an outcome for each. Here is the first check against the library. A check never stops the notebook, since you may have changed a line on purpose. It tells you in a sentence. ✓ The SCM agrees with the library, to within 1e-09."
],
[
"icr/one_person.html#the-model-and-someone-whom-it-rejects",
"ICR, for one person",
"The model, and someone whom it rejects",
"The model learns to predict from all three features. It relies almost only on the portfolio, which sums up the other two and reflects skill as well. That is what makes it possible to game."
],
[
"icr/one_person.html#actions-and-their-cost",
"ICR, for one person",
"Actions and their cost",
"An action is a step for each feature, in multiples of 0.1. A step of 0 leaves the feature alone, so that it follows its causes. Any other step sets the feature to and holds it there. The cost is the total size of the steps, and the changes that follow from them are free."
],
[
"icr/one_person.html#abduction-what-the-features-say-about-the-noise",
"ICR, for one person",
"Abduction: what the features say about the noise",
"To predict what an action does to this person, we need their noise. Abduction reasons backwards, from the features to the noise. Two of the noises can be read off, as and . The other two depend on , which nobody has seen. From the causes alone, the chance that is . The portfolio is further evidence: what the causes leave unexplained, , equals . With as the normal density, Bayes' rule gives So we draw with that chance, and then noises that fit it. If then lay below , and otherwise above. Each draw is one possible version of the person. With no action, every version must give back the person's own features. Only their hidden outcome differs. 15% of this person's versions are skilled already. ✓ Abduction agrees with the library, to within 0.01."
],
[
"icr/one_person.html#the-two-confidences",
"ICR, for one person",
"The two confidences",
"The individualised improvement confidence of an action is the chance that this very person has a good outcome after it: Here \"pre\" means before the action, and \"post\" after it. We estimate it in three steps: abduct the noise, apply the action, and see what the equations predict. Abduction needs the true equations. If we know only the graph, which says what causes what, one can still ask how the action works for similar people. They are those who share the features that the action cannot affect. That gives the subpopulation confidence: In our graph affects every other variable. So similar people share the person's , unless the action replaces it, and all their other noise is drawn afresh. An action that touches no cause leaves and as they are, and the papers then fall back on the person's own chance."
],
[
"icr/one_person.html#the-five-methods",
"ICR, for one person",
"The five methods",
"Each method looks for the cheapest action whose confidence is above a target , which is the parameter confidence: They differ only in what they want to be confident of. ICR, in its two kinds, uses the two confidences above. Its rivals want acceptance instead: A counterfactual explanation (CE) asks that the model accept , as if no feature affected another. Causal recourse (CR) asks that the model accept the person once the action's effects have played out. It has an individualised and a subpopulation kind too. Its confidence, the chance of acceptance, is called . A method is a confidence, and a list of the features that it may set. ICR may set only the causes of , since nothing else can improve it. The table gives each method's confidence in three actions. Polishing the portfolio satisfies CE and CR, and does nothing for ICR. Coursework works through practice, which CE cannot see. ✓ The confidence of ce agrees with the library, to within 0.01. ✓ The confidence of ind-cr agrees with the library, to within 0.01. ✓ The confidence of sub-cr agrees with the library, to within 0.01. ✓ The confidence of ind-icr agrees with the library, to within 0.01. ✓ The confidence of sub-icr agrees with the library, to within 0.01. ✓ The list of causes agrees with the library, to within 0."
],
[
"icr/one_person.html#the-genetic-search",
"ICR, for one person",
"The genetic search",
"The papers solve Equation 5 with a genetic algorithm. It keeps a population of actions, makes offspring from them, and lets the fittest survive. An action's fitness is so any action that meets the target beats every one that does not, and cheaper is better after that. In DEAP, an individual is a list of genes with a fitness attached. Ours has one gene for each feature's step. Each child comes from one of three operators. Crossover makes 30% of them, by swapping some genes between two parents. Mutation makes 5%, by adding normal noise to a gene. The rest are copies. In the authors' code, a gene of a mutated child must pass the same 5% lottery twice. So a real mutation is very rare. The first generation holds the steps that would turn the person into other applicants, chosen at random. The papers select survivors with NSGA-II, an algorithm for several objectives. With only one objective, that comes down to keeping the best. advise puts the parts together. It rounds the genes to steps of 0.1, and sets to 0 those that the method may not use. A search that never meets the target gives no advice. CE and CR mostly polish the portfolio, and only ICR's advice is likely to make this person skilled. The search is weak, though. Its first actions set every feature, and it almost never mutates, so it seldom finds out that leaving a feature alone is free. It can overpay by a lot."
],
[
"icr/one_person.html#the-experiment-with-your-definitions",
"ICR, for one person",
"The experiment, with your definitions",
"This is the study's experiment in small. Rejected applicants get each method's advice, and follow it with their true noise, which no method has seen. We then count who is accepted, and who has really become skilled. The library advises the same people with its own genetic search, at the same size. The study's search is far larger, with 600 generations of 300, so its advice is cheaper. Its numbers are means over ten repeats of 200 people. With the definitions above, 98% of people improve after individualised ICR, and 28% after individualised CR. With only 40 people, chance can move such a share by about 15 points. ✓ The search's mean cost, as a multiple of the library's, agrees with the library, to within 0.15."
],
[
"icr/one_person.html#three-edits-to-try",
"ICR, for one person",
"Three edits to try",
"Change one line, then run that cell and all below it. The columns here change, and a check tells you where you have left the library. The search is random, so its check notices only a change of over 15% in the mean cost. Make the portfolio cheap. Set UNIT_COSTS to np.array([1, 1, 0.1]). CE and CR now work almost only on the portfolio, so their advice gets cheaper and improves fewer people. ICR's advice stays as it was. Give the search a better mutation. In mutate, return (Action(gene * (random.random() < 0.5) for gene in action),), which sets some steps to 0. The search now finds that coursework alone is enough, and CR improves far more people. So part of ICR's published lead comes from a weak search. Ignore the evidence. In abduct, set chance = p, as if the portfolio said nothing about skill. The check of abduction fails first, and then those of ICR's two confidences. The advice moves only a little, since few rejected people are skilled either way. To put a method of your own into the full experiments, see test your own method. Next: does ICR's advice really improve more people? From notebooks/icr/one_person.ipynb. Profile paper; run on 2026-12-29 at commit 30d4bb6."
],
[
"icr/claim_1_improvement.html",
"ICR claim 1: advice that improves",
"",
"ICR claim 1: advice that improves ✓ holds Where gaming pays, ICR improves more people than its rivals. 48 of 48 supported. ✗ fails ICR always improves about as many people as its target. 19 of 24 supported, 3 contradicted. ? open On 5var-skill, CE and CR nearly always change only an applicant's count of GitHub commits. 0 of 3 supported. numbers Against the ICR study's Figure 1a, 8 of 8 comparisons are within their limits. A model rejects you and tells you what to change. You change it, and the model accepts you. Are you any better off, or have you only fooled the model? König, Freiesleben and Grosse-Wentrup (2023) argue that the usual advice often does the second, because a model also reads symptoms of the outcome, and symptoms can be cheap to fake. A later reproducibility study sums up their first claim: where gaming the model is possible and pays, improvement-focused causal recourse (ICR) still leads people to improve. Five methods are compared. method aims at knows ce, counterfactual explanation acceptance nothing about causes ind-cr, individualised causal recourse acceptance the causal equations, and so this person's own noise sub-cr, subpopulation causal recourse acceptance what an action does to people like this one ind-icr improvement as ind-cr sub-icr improvement as sub-cr The worlds are simulated, by structural causal models (SCMs), so that we can see what really happens to someone who follows the advice. The primer explains those, and the five methods. Set-up: parameters and imports This run replaced those values with:"
],
[
"icr/claim_1_improvement.html#one-person",
"ICR claim 1: advice that improves",
"One person",
"In the SCM 5var-skill, being a skilled programmer ( ) is caused by years of experience and by a degree: where is the logistic function. Commits, languages and stars on a code site are effects of skill. Here is an applicant, and a forest that has learnt to screen applicants. A dot means \"leave it alone\". The cheapest way to be accepted works on the symptoms, and cannot make anyone skilled. What would? Each person has a hidden uniform number , and is skilled when . A skilled person has over a thousand commits for each year of experience, so this one is not skilled now: . If an action raises the probability from to , they become skilled when lies between the two. That is the improvement confidence ICR asks for the cheapest action whose is above a target. A year of experience and a level of degree each cost 5, and there are so few actions that we can try them all."
],
[
"icr/claim_1_improvement.html#try-it",
"ICR claim 1: advice that improves",
"Try it",
"Begin with ce, and then choose ind-icr. Both get the applicant accepted; only one makes them skilled. What happens to ce if the symptoms cannot be set? Blue nodes are causes of the outcome, and orange ones its symptoms. A heavy border marks what the advice sets, and a dashed arrow is a link that this cuts. Other values are those to be expected afterwards. Set commits to 533, at a cost of 0.051. It sets only symptoms, so it cannot change the outcome.The chance of a good outcome is then 0%, and of being accepted 100%. CE has no target."
],
[
"icr/claim_1_improvement.html#the-experiment",
"ICR claim 1: advice that improves",
"The experiment",
"For each SCM we train a classifier, take people whom it rejects, give each the advice of all five methods, and recompute them with their true noise, which no method saw. The observed improvement rate is the share who end with . Two more axes go beyond the papers. The solver is either their genetic search, ga, or exact, which finds the true optimum. The protocol is either theirs (published: our run of what their code did), or corrected, with that code's slips repaired. All four claim notebooks share this one computation. 10 repeats of 200 rejected people, 544,000 cases in all. As in the papers, means are over the people who get advice: that leaves out 44 cases that met the target already, and 1 failed searches. This is the study's Figure 1a in the top row, and the same with the exact solver below. Bars and bands are 95% intervals over the repeats. In 3var-causal every feature is a cause of ; the other three SCMs have symptoms to game."
],
[
"icr/claim_1_improvement.html#beside-the-papers",
"ICR claim 1: advice that improves",
"Beside the papers",
"The study's Figure 8 sets its results beside the original paper's. We add ours, in their setting: the published protocol and the genetic search. Their values are recomputed from the runs stored in their repositories. First in one picture: the mean over the targets, in each SCM that has symptoms to game. Points are ours, with 95% intervals over the repeats, and diamonds are the study's. And in full. Pick one world and one target. In which world does aiming at acceptance improve the most people? By method, for SCM: 3var-causal; target confidence: 0.75; metric: share who improve. Bars are 95%intervals. Against the ICR study's Figure 1a, 8 of 8 comparisons are within their limits. comparison cells ours limit error in gamma_obs, 3var-causal, CE and CR 9, by method × confidence 0.005 0.05 error in gamma_obs, 3var-causal, ICR 8, by method × confidence 0.005 0.05 error in gamma_obs, 3var-noncausal, CE and CR 9, by method × confidence 0.009 0.05 error in gamma_obs, 3var-noncausal, ICR 8, by method × confidence 0.010 0.05 error in gamma_obs, 5var-skill, CE and CR 9, by method × confidence 0.001 0.05 error in gamma_obs, 5var-skill, ICR 8, by method × confidence 0.009 0.05 error in gamma_obs, 7var-covid, CE and CR 9, by method × confidence 0.002 0.05 error in gamma_obs, 7var-covid, ICR 8, by method × confidence 0.026 0.05"
],
[
"icr/claim_1_improvement.html#does-icr-keep-its-promise",
"ICR claim 1: advice that improves",
"Does ICR keep its promise?",
"ICR promises more than a lead over the others: it promises the target. Here is the improvement rate minus the target, in the papers' own setting. Among the rejected, fewer people can improve than ICR's target says. That clearly happens in 8 of 32 cases, of which 8 are of its subpopulation kind, which reasons about groups. At worst 57% improve for a target of 75% (sub-icr on 7var-covid). The original paper reports this itself, as that kind's promise is about a wider group than the rejected; the study's claim omits it. Subpopulation ICR can fall short without any mistake in its search, and the original paper says so. Its confidence is about everyone who shares the person's unaffected features. The people who ask for advice are the rejected ones among them, whose hidden luck is worse than average. Individualised ICR conditions on all the features, so it takes that into account."
],
[
"icr/claim_1_improvement.html#what-the-exact-solver-and-the-corrected-protocol-change",
"ICR claim 1: advice that improves",
"What the exact solver and the corrected protocol change",
"On 3var-noncausal, individualised CR improves 23% of people at a cost of 2.24 with the genetic search, and 62% at a cost of 1.16 with the exact solver."
],
[
"icr/claim_1_improvement.html#your-own-method",
"ICR claim 1: advice that improves",
"Your own method",
"A method that you add to the parameter methods joins the figures above. The next cell then shows how the share who improve differs between it and ICR, and between it and CR, for the same people. Each difference has a 95% interval over the repeats. Test your own method shows how to write one. In that SCM the symptom is the sum of the causes, and noise. One step on the cause moves by one and so by two: the cheapest way to move the symptom is the honest one. The genetic search starts with every feature set by hand, which cuts those links, and it almost never mutates a gene, its step on one feature, back to \"leave it alone\". Much of the gaming that the papers report there is a product of their search. In 5var-skill and 7var-covid the symptoms really are the cheaper lever. (Among equally cheap actions the exact solver takes the most confident, which is all that it changes for ICR on 5var-skill.)"
],
[
"icr/claim_1_improvement.html#verdict",
"ICR claim 1: advice that improves",
"Verdict",
"The claim is about the SCMs that can be gamed: those in which advice can set a feature that is no cause of . The papers' own setting counts: the published protocol and their search. A case is one comparison, such as one SCM at one target. It is supported if its 95% interval over the repeats lies above zero, and the claim holds only if every case is. The study confirms \"reliably\" by ICR's lead over its rivals, so that is the claim. Our stress test also asks that ICR come near the target that a person was given. ICR 1. Where gaming pays, ICR improves more people than its rivals. “ICR reliably guides individuals towards actions that lead to improvement in scenarios where gaming is possible and lucrative.” (ICR study, section 2) The test: In each SCM that can be gamed and at each target, each kind of ICR improves more people than CE and than CR of its kind. Verdict: holds. Of the cases that count, 48 of 48 supported. part their protocol, their search (counts) their protocol, optimum corrected protocol, their search corrected protocol, optimum improves more 48 of 48 supported 48 of 48 supported 48 of 48 supported 48 of 48 supported The closest case is “improves more: 3var-noncausal, confidence 0.75, sub-icr against sub-cr”, at +0.475 ± 0.035. ICR 1, stress. ICR always improves about as many people as its target. This is a stress test: our own reading, which is stricter than the paper's. The test: In each SCM that can be gamed and at each target, each kind of ICR falls less than 0.05 short of the target. Verdict: fails. Of the cases that count, 19 of 24 supported, 3 contradicted. It is false in 3 of 24 cases (near its target: 7var-covid, confidence 0.75, sub-icr; near its target: 7var-covid, confidence 0.85, sub-icr; near its target: 7var-covid, confidence 0.9, sub-icr). There is no effect beyond the test's margin in 1 of 24 cases (near its target: 3var-noncausal, confidence 0.75, sub-icr). There are too few repeats to tell 1 of 24 cases; about 52 would tell. part their protocol, their search (counts) their protocol, optimum corrected protocol, their search corrected protocol, optimum near its target 19 of 24 supported, 3 contradicted 17 of 24 supported, 4 contradicted 20 of 24 supported, 2 contradicted 18 of 24 supported, 3 contradicted not supported effect near its target: 7var-covid, confidence 0.75, sub-icr -0.130 ± 0.015 contradicted near its target: 7var-covid, confidence 0.85, sub-icr -0.078 ± 0.018 contradicted near its target: 7var-covid, confidence 0.9, sub-icr -0.044 ± 0.025 contradicted near its target: 3var-noncausal, confidence 0.75, sub-icr -0.005 ± 0.021 inconclusive near its target: 7var-covid, confidence 0.95, sub-icr +0.005 ± 0.014 inconclusive Where the model can be fooled, ICR improves more people than advice that aims only at acceptance (CE and CR), in 48 of 48 comparisons, by 48 to 98 percentage points. With an exact solver the lead is 14 to 99 points. The worlds are simulated, and ICR is given their true equations. The study also says how CE and CR game 5var-skill: by commits alone. That varies from forest to forest, and ten forests could not settle it. So we fixed a larger number beforehand, and ran those on fresh seeds. If that leaves the claim open, we add no more, since stopping at a result would bias it. The table has the share of the advice that sets each feature. Each repeat has its own forest. Commits alone make up over 95% of CE's advice for 39 of the 60, and as little as 0%. ICR 1, commits. On 5var-skill, CE and CR nearly always change only an applicant's count of GitHub commits. “CE and CR game on the 5var-skill dataset, by only applying recourse to the number of GitHub commits.” (ICR study, section 6.1) The test: For each of the three methods, over 95% of the advice sets commits and nothing else, on fresh seeds. Verdict: open. Of the cases that count, 0 of 3 supported. There are too few repeats to tell 3 of 3 cases; about 61 would tell. part their protocol, their search (counts) only commits 0 of 3 supported not supported effect only commits: sub-cr -0.072 ± 0.070 inconclusive only commits: ind-cr -0.071 ± 0.070 inconclusive only commits: ce -0.070 ± 0.071 inconclusive A literal \"only\" is false for any forest that falls short above. The original paper says less, that they only tune the profile, and the first two columns bear that out: no advice sets a cause."
],
[
"icr/claim_1_improvement.html#where-text-code-and-this-project-differ",
"ICR claim 1: advice that improves",
"Where text, code and this project differ",
"As published, appetite_loss in 7var-covid is plus a uniform number, so it gives the label away. The corrected protocol makes it the binary symptom that the code evidently intends. The papers estimate by sampling, and their search favours actions whose estimate was lucky. We compute exactly, so every ICR action of ours does meet its target. The papers' equation has target and their code has . We follow the code. docs/differences.md has the full list. What would change the verdict? Costs under which causes are cheaper than symptoms, since then advice for acceptance is honest too. And an SCM that is estimated, or wrong: every guarantee here assumes that the equations are known. Next: does improving get people accepted? From notebooks/icr/claim_1_improvement.ipynb. Profile paper; run on 2026-12-29 at commit 9524e25."
],
[
"icr/claim_2_acceptance.html",
"ICR claim 2: advice that gets accepted",
"",
"ICR claim 2: advice that gets accepted ✓ holds All methods get people accepted, and on the whole CE and CR do so more often than ICR. 84 of 84 supported. ✓ holds Subpopulation advice is accepted less often than individualised advice. 2 of 2 supported. ✗ fails Every method always meets its target, and both of the study's rankings hold in every case. 112 of 140 supported, 2 contradicted. numbers Against the ICR study's Figure 1b, 8 of 8 comparisons are within their limits. ICR aims at the real outcome and never looks at the model. But the model makes the decision. Does a person who follows ICR's advice get accepted? The second claim is that all five methods lead to acceptance, and that counterfactual explanations (CE) and causal recourse (CR), which aim at it, reach higher rates than ICR. The reasoning for ICR is that a good model recognises improvement when it sees it. Set-up: parameters and imports This run replaced those values with:"
],
[
"icr/claim_2_acceptance.html#one-person",
"ICR claim 2: advice that gets accepted",
"One person",
"In the SCM 3var-noncausal, and cause the outcome , and is a symptom. Each is standard normal noise, and is the logistic function: We advise a rejected person to set to 0.3. We do not see , but the symptom hints at it. By Bayes' rule, the person has now with probability The action moves , and follows, so the probability of goes from to . If that is a rise, can go from 0 to 1, and the symptom then gets an extra unit. If it is a fall, can go from 1 to 0. Each row below is one possible world. The acceptance confidence is the total chance of the accepted worlds. CR looks for the cheapest action whose is above the target."
],
[
"icr/claim_2_acceptance.html#try-it",
"ICR claim 2: advice that gets accepted",
"Try it",
"ind-icr never asks the model. Lower its target, and see whether the person is still accepted. Blue nodes are causes of the outcome, and orange ones its symptoms. A heavy border marks what the advice sets, and a dashed arrow is a link that this cuts. Other values are those to be expected afterwards. Set x1 to 1.4, at a cost of 1.9. The chance of a good outcome is then 91%, and of being accepted100%."
],
[
"icr/claim_2_acceptance.html#the-experiment",
"ICR claim 2: advice that gets accepted",
"The experiment",
"Rejected people follow each method's advice with their true noise, and face the same model again. The observed acceptance rate is the share that it accepts. The axes are those of claim 1: the papers' genetic search and our exact solver, each under the published and the corrected protocol. 10 repeats of 200 rejected people, 544,000 cases in all. As in the papers, means are over the people who get advice: that leaves out 44 cases that met the target already, and 1 failed searches. The top row is the study's Figure 1b. Bars and bands are 95% intervals over the repeats. CE has no target, and can fail even so. It assumes that the features it leaves alone stay put, and in a causal world they move."
],
[
"icr/claim_2_acceptance.html#beside-the-papers",
"ICR claim 2: advice that gets accepted",
"Beside the papers",
"The comparison of the study's Figure 8, with ours in the papers' setting added. Their stored summaries have no spread for this metric, so only our row has bars. Pick one world and one target. The gap between the methods is widest at the lowest target. By method, for SCM: 3var-causal; target confidence: 0.75; metric: share accepted. Bars are 95%intervals. Against the ICR study's Figure 1b, 8 of 8 comparisons are within their limits. comparison cells ours limit error in eta_obs, 3var-causal, CE and CR 9, by method × confidence 0.002 0.03 error in eta_obs, 3var-causal, ICR 8, by method × confidence 0.004 0.03 error in eta_obs, 3var-noncausal, CE and CR 9, by method × confidence 0.008 0.03 error in eta_obs, 3var-noncausal, ICR 8, by method × confidence 0.006 0.03 error in eta_obs, 5var-skill, CE and CR 9, by method × confidence 0.000 0.03 error in eta_obs, 5var-skill, ICR 8, by method × confidence 0.010 0.03 error in eta_obs, 7var-covid, CE and CR 9, by method × confidence 0.001 0.03 error in eta_obs, 7var-covid, ICR 8, by method × confidence 0.026 0.03"
],
[
"icr/claim_2_acceptance.html#a-fairer-judge",
"ICR claim 2: advice that gets accepted",
"A fairer judge",
"Individualised ICR knows the person's past, and the model sees only their present. The original paper therefore also judges with an individualised post-recourse predictor, which knows both: and accepts from 0.5. In the table of worlds above, it keeps the rows that match the features it sees, and takes the share of them with . Here is its acceptance rate, eta_obs_ind, averaged over the targets. A better-informed judge need not be a kinder one. Where a symptom reveals , it rejects the people who followed the advice and were unlucky. Where nothing does, as in 3var-causal, it can only trust the advice, and accepts everyone."
],
[
"icr/claim_2_acceptance.html#what-the-exact-solver-and-the-corrected-protocol-change",
"ICR claim 2: advice that gets accepted",
"What the exact solver and the corrected protocol change",
"The genetic search tends to overshoot. An exact solver stops at the first action above the target, so it spends the slack that the overshoot gave for free. The lowest acceptance rate in any setting is 57%: sub-icr on 7var-covid, with the ga solver under the published protocol."
],
[
"icr/claim_2_acceptance.html#your-own-method",
"ICR claim 2: advice that gets accepted",
"Your own method",
"A method that you add to the parameter methods joins the figures above. The next cell then shows how the share who are accepted differs between it and ICR, and between it and CR, for the same people. Each difference has a 95% interval over the repeats. Test your own method shows how to write one."
],
[
"icr/claim_2_acceptance.html#verdict",
"ICR claim 2: advice that gets accepted",
"Verdict",
"The claim has two halves. The study gives no rate for \"lead to acceptance\", so we ask that most people be accepted. It confirms the second half as a general trend, so we average over the SCMs and targets. The papers' own setting counts: the published protocol and their search. The table is the lead of CE and CR over ICR. ICR 2. All methods get people accepted, and on the whole CE and CR do so more often than ICR. “CE, CR, and ICR all lead to acceptance, but CE and CR show higher observed acceptance rates than ICR.” (ICR study, section 2; its section 6.1 speaks of the general trends) The test: In each SCM and at each target, every method gets most people accepted. Averaged over the SCMs and targets, each kind of ICR is accepted less often than CE and than CR of its kind. Verdict: holds. Of the cases that count, 84 of 84 supported. part their protocol, their search (counts) their protocol, optimum corrected protocol, their search corrected protocol, optimum most are accepted 80 of 80 supported 80 of 80 supported 80 of 80 supported 80 of 80 supported ICR less often 4 of 4 supported 3 of 4 supported, 1 contradicted 4 of 4 supported 3 of 4 supported, 1 contradicted The closest case is “ICR less often: ind-icr against ce”, at +0.041 ± 0.004. For ICR the original paper promises less than the target : an acceptance of , by its Proposition 4. The mean rate meets that lower bound in 32 of 32 cases. The study adds that knowing the person's own noise pays. ICR 2, subpopulation. Subpopulation advice is accepted less often than individualised advice. “The subpopulation method performs worse than the individualized method.” (ICR study, section 6.1, on claim 2) The test: For CR and for ICR, averaged over the SCMs and targets. Verdict: holds. Of the cases that count, 2 of 2 supported. part their protocol, their search (counts) their protocol, optimum corrected protocol, their search corrected protocol, optimum accepted more 2 of 2 supported 2 of 2 supported 2 of 2 supported 2 of 2 supported The closest case is “accepted more: ind-cr against sub-cr”, at +0.044 ± 0.006. Our stress test averages nothing, and holds each method to the target that it was given. Where two methods are always accepted, neither is ahead. ICR 2, stress. Every method always meets its target, and both of the study's rankings hold in every case. This is a stress test: our own reading, which is stricter than the paper's. The test: In each SCM and at each target, every method's acceptance falls less than 0.05 short of the target (for CE, of the highest), and each kind of ICR is accepted less often than CE and than CR of its kind. In each SCM, individualised advice is accepted more often than subpopulation advice. Verdict: fails. Of the cases that count, 112 of 140 supported, 2 contradicted. It is false in 2 of 140 cases (near its target: 7var-covid, confidence 0.75, sub-icr; near its target: 7var-covid, confidence 0.85, sub-icr). There is no effect beyond the test's margin in 4 of 140 cases (the worst is ICR less often: 3var-noncausal, confidence 0.9, sub-icr against sub-cr). There are too few repeats to tell 22 of 140 cases; about 53 would tell. part their protocol, their search (counts) their protocol, optimum corrected protocol, their search corrected protocol, optimum near its target 64 of 68 supported, 2 contradicted 57 of 68 supported, 5 contradicted 64 of 68 supported, 2 contradicted 57 of 68 supported, 5 contradicted ICR less often 41 of 64 supported 42 of 64 supported, 8 contradicted 41 of 64 supported 42 of 64 supported, 8 contradicted individualised more often 7 of 8 supported 7 of 8 supported 7 of 8 supported 7 of 8 supported not supported effect near its target: 7var-covid, confidence 0.75, sub-icr -0.130 ± 0.015 contradicted near its target: 7var-covid, confidence 0.85, sub-icr -0.078 ± 0.018 contradicted ICR less often: 3var-causal, confidence 0.75, sub-icr against sub-cr -0.073 ± 0.055 inconclusive ICR less often: 3var-causal, confidence 0.85, sub-icr against sub-cr -0.047 ± 0.032 inconclusive near its target: 7var-covid, confidence 0.9, sub-icr -0.044 ± 0.025 inconclusive ICR less often: 3var-causal, confidence 0.9, sub-icr against sub-cr -0.030 ± 0.022 inconclusive ICR less often: 3var-noncausal, confidence 0.95, ind-icr against ce -0.015 ± 0.010 inconclusive ICR less often: 3var-causal, confidence 0.95, sub-icr against sub-cr -0.014 ± 0.010 inconclusive ICR less often: 3var-noncausal, confidence 0.9, ind-icr against ce -0.013 ± 0.010 inconclusive ICR less often: 3var-noncausal, confidence 0.95, sub-icr against ce -0.010 ± 0.012 inconclusive ICR less often: 3var-noncausal, confidence 0.95, sub-icr against sub-cr -0.005 ± 0.008 inconclusive ICR less often: 3var-noncausal, confidence 0.85, ind-icr against ce -0.004 ± 0.010 inconclusive verdicts.csv has these and 16 more."
],
[
"icr/claim_2_acceptance.html#where-text-code-and-this-project-differ",
"ICR claim 2: advice that gets accepted",
"Where text, code and this project differ",
"The study's text defines CR by a single counterfactual. Its code, and ours, uses the probability , since the hidden leaves several. The papers sample . For these SCMs and classifiers we compute it as a finite sum or a closed form. The original code scores the binary symptoms of 7var-covid with the wrong equation when it infers . We use each symptom's own. docs/differences.md has the full list. What would change the verdict? The targets. As they approach 1, ICR's acceptance does too, and the lead vanishes. A model that ignored the causes altogether would widen it. Next: does the acceptance last when the model is refitted? From notebooks/icr/claim_2_acceptance.ipynb. Profile paper; run on 2026-12-29 at commit 30d4bb6."
],
[
"icr/claim_3_refits.html",
"ICR claim 3: advice that survives a refit",
"",
"ICR claim 3: advice that survives a refit ✓ holds Refits of the model accept ICR's advice more often, except on 7var-covid. 48 of 48 supported. ✗ fails Refits accept ICR's advice more often in every SCM. 48 of 64 supported, 14 contradicted. numbers Against the ICR study's Figure 1c, 8 of 8 comparisons are within their limits. Following advice takes time, and models are retrained. Will next month's model honour this month's advice? The third claim is that ICR's actions are more likely than those of counterfactual explanations (CE) and causal recourse (CR) to be accepted by other fits of the model that are just as accurate. CE and CR stop right at one model's boundary, and the boundary of another lies somewhere else. ICR changes what all good models try to predict. Set-up: parameters and imports This run replaced those values with:"
],
[
"icr/claim_3_refits.html#one-person",
"ICR claim 3: advice that survives a refit",
"One person",
"In the SCM 3var-causal all three features cause the outcome, and is almost exactly the sum of the other two: Each is standard normal, and is the logistic function. We fit a logistic regression, and then refit it 30 times on resampled rows. The true weights are all 1. The data hardly tell from , so the fits trade one weight for another, and agree only on ordinary people. Now take a rejected person, and work out where each method's advice, found by the papers' search, leaves them. A feature that is left alone follows its parents. CE and CR aim for the first model's boundary and no further, so a disagreement between fits can decide. ICR leaves a margin, since a high chance of is a high score from any good model."
],
[
"icr/claim_3_refits.html#try-it",
"ICR claim 3: advice that survives a refit",
"Try it",
"Compare how far ind-cr and ind-icr send the same person. The further is what a refit forgives. A heavy border marks what the advice sets, and a dashed arrow is a link that this cuts. Other values are those to be expected afterwards. Set x1 to 0.3, at a cost of 0.8. The chance of a good outcome is then 55%, and of being accepted100%."
],
[
"icr/claim_3_refits.html#the-experiment",
"ICR claim 3: advice that survives a refit",
"The experiment",
"Rejected people follow each method's advice with their true noise, and then face five refits of the model. The share accepted is . Under the published protocol a refit sees a resample of the training rows, as in the papers' code. Under the corrected one it sees a fresh sample, as in the study's text. 10 repeats of 200 rejected people, 544,000 cases in all. As in the papers, means are over the people who get advice: that leaves out 44 cases that met the target already, and 1 failed searches. The claim is about fits of similar performance, so first check that they are. This is the accuracy on held-out rows. The mean accuracy of the refits is within 0.001 of the model's in every SCM. The top row is the study's Figure 1c. Bars and bands are 95% intervals over the repeats."
],
[
"icr/claim_3_refits.html#beside-the-papers",
"ICR claim 3: advice that survives a refit",
"Beside the papers",
"The comparison of the study's Figure 8, with ours in the papers' setting added. Their stored summaries have no spread for this metric, so only our row has bars. For CE and CR it is the noisiest of the four: all the people of a repeat face the same five refits. Pick one world and one target. 7var-covid is the one to look at. By method, for SCM: 3var-causal; target confidence: 0.75; metric: share accepted by refits. Barsare 95% intervals. Against the ICR study's Figure 1c, 8 of 8 comparisons are within their limits. comparison cells ours limit error in eta_refit, 3var-causal, CE and CR 9, by method × confidence 0.029 0.07 error in eta_refit, 3var-causal, ICR 8, by method × confidence 0.005 0.07 error in eta_refit, 3var-noncausal, CE and CR 9, by method × confidence 0.004 0.07 error in eta_refit, 3var-noncausal, ICR 8, by method × confidence 0.005 0.07 error in eta_refit, 5var-skill, CE and CR 9, by method × confidence 0.008 0.07 error in eta_refit, 5var-skill, ICR 8, by method × confidence 0.010 0.07 error in eta_refit, 7var-covid, CE and CR 9, by method × confidence 0.004 0.07 error in eta_refit, 7var-covid, ICR 8, by method × confidence 0.026 0.07"
],
[
"icr/claim_3_refits.html#what-the-exact-solver-and-the-corrected-protocol-change",
"ICR claim 3: advice that survives a refit",
"What the exact solver and the corrected protocol change",
"The exact solver has two opposite effects. Against a forest it finds the very first value that tips one more tree, which is a quirk of that forest. In the linear SCMs it lets CR act on alone, so people stay among the ordinary rows, where the fits agree."
],
[
"icr/claim_3_refits.html#your-own-method",
"ICR claim 3: advice that survives a refit",
"Your own method",
"A method that you add to the parameter methods joins the figures above. The next cell then shows how the share whom refits accept differs between it and ICR, and between it and CR, for the same people. Each difference has a 95% interval over the repeats. Test your own method shows how to write one."
],
[
"icr/claim_3_refits.html#verdict",
"ICR claim 3: advice that survives a refit",
"Verdict",
"Each case is ICR's lead over a rival in acceptance by refits. The study excepts 7var-covid, so the claim does too, and our stress test keeps it. The papers' own setting counts: the published protocol and their search. ICR 3. Refits of the model accept ICR's advice more often, except on 7var-covid. “ICR actions are more likely to be accepted by other model fits with similar performance on the same data.” (ICR study, section 2; its section 6.1 excepts 7var-covid) The test: In each other SCM and at each target, refits accept each kind of ICR more often than CE and than CR of its kind. Verdict: holds. Of the cases that count, 48 of 48 supported. part their protocol, their search (counts) their protocol, optimum corrected protocol, their search corrected protocol, optimum refits accept more 48 of 48 supported 46 of 48 supported 40 of 48 supported 46 of 48 supported The closest case is “refits accept more: 3var-noncausal, confidence 0.75, sub-icr against ce”, at +0.136 ± 0.085. ICR 3, stress. Refits accept ICR's advice more often in every SCM. This is a stress test: our own reading, which is stricter than the paper's. The test: The same test, with 7var-covid too. Verdict: fails. Of the cases that count, 48 of 64 supported, 14 contradicted. It is false in 14 of 64 cases (all with refits accept more, 7var-covid; the worst is refits accept more: 7var-covid, confidence 0.75, sub-icr against ce). There are too few repeats to tell 2 of 64 cases; about 11 would tell. part their protocol, their search (counts) their protocol, optimum corrected protocol, their search corrected protocol, optimum refits accept more 48 of 64 supported, 14 contradicted 46 of 64 supported, 14 contradicted 42 of 64 supported, 8 contradicted 51 of 64 supported, 5 contradicted not supported effect refits accept more: 7var-covid, confidence 0.75, sub-icr against ce -0.423 ± 0.016 contradicted refits accept more: 7var-covid, confidence 0.75, sub-icr against sub-cr -0.287 ± 0.017 contradicted refits accept more: 7var-covid, confidence 0.85, sub-icr against ce -0.272 ± 0.019 contradicted refits accept more: 7var-covid, confidence 0.85, sub-icr against sub-cr -0.221 ± 0.016 contradicted refits accept more: 7var-covid, confidence 0.9, sub-icr against ce -0.187 ± 0.026 contradicted refits accept more: 7var-covid, confidence 0.9, sub-icr against sub-cr -0.164 ± 0.024 contradicted refits accept more: 7var-covid, confidence 0.75, ind-icr against ce -0.160 ± 0.019 contradicted refits accept more: 7var-covid, confidence 0.75, ind-icr against ind-cr -0.160 ± 0.019 contradicted refits accept more: 7var-covid, confidence 0.85, ind-icr against ce -0.114 ± 0.020 contradicted refits accept more: 7var-covid, confidence 0.85, ind-icr against ind-cr -0.114 ± 0.020 contradicted refits accept more: 7var-covid, confidence 0.95, sub-icr against ce -0.088 ± 0.017 contradicted refits accept more: 7var-covid, confidence 0.95, sub-icr against sub-cr -0.080 ± 0.018 contradicted verdicts.csv has these and 4 more. Outside 7var-covid, refits accept ICR's advice clearly more often in 48 of 48 comparisons. Its rivals stop at a score of 0.5, so this does not show that causality is the reason. A retrained model does not always favour ICR's advice. CE or CR is accepted clearly more often in 16 of 64 cases, on 7var-covid, by up to 42 points. The study itself excepts 7var-covid. We trace that exception to a symptom that gives the label away, so that ICR is behind before any refit. Why would 7var-covid go the other way? As published, one symptom gives the label away, and even when that is corrected, fever nearly does. Every refit learns the same rule, so the same trick fools them all, while they rightly reject the people for whom ICR's advice did not work. Advice can be robust and still be gaming."
],
[
"icr/claim_3_refits.html#where-text-code-and-this-project-differ",
"ICR claim 3: advice that survives a refit",
"Where text, code and this project differ",
"The study says that refits see new data from the SCM. Its code, like the original, resamples the training rows. Those are our two protocols. The original's logistic refits have no penalty, and the study's keep scikit-learn's default. We follow the study. docs/differences.md has the full list. What would change the verdict? A margin. CE and CR are asked for a score of 0.5 and no more. We give them ICR's budget, to see how much of its lead is left. A lender's notebook prices that remedy on real data. More training data would also shrink the gap, since the fits would agree. Next: what does all this cost? From notebooks/icr/claim_3_refits.ipynb. Profile paper; run on 2026-12-29 at commit 30d4bb6."
],
[
"icr/claim_4_cost.html",
"ICR claim 4: the price of improving",
"",
"ICR claim 4: the price of improving ✓ holds On average, ICR's advice costs more than CR's. 2 of 2 supported. ✗ fails ICR's advice always costs more than CR's. 29 of 32 supported, 2 contradicted. numbers Against the ICR study's Figure 1d, 7 of 8 comparisons are within their limits. ICR's advice improves people and survives refits. How much more does it ask of them? The fourth claim is that ICR's actions cost more than those of causal recourse (CR), which only has to convince the model. An action's cost is a weighted sum of how far it moves each feature that it sets, and whatever then follows by cause and effect is free. Cost is also what the search minimises, so this is the claim that depends most on how good the search is. Set-up: parameters and imports This run replaced those values with:"
],
[
"icr/claim_4_cost.html#one-person",
"ICR claim 4: the price of improving",
"One person",
"In the SCM 3var-causal, feeds , both feed , and , with the logistic function. All weights are 1 and features move in steps of 0.1. A step of zero leaves a feature to follow its parents; any other step sets it, and cuts it off from them. That is the improvement confidence of the steps d1, d2, d3. Before any clever search, try the whole lattice: every action that moves each feature by up to 5, in those steps. The best action moves alone, because each unit of it is worth four: one itself, one through and two through . The exact solver agrees. It walks the same lattice from the cheapest action outward, and stops at the first that is good enough. The papers use a genetic search. It starts from other people's rows, so nearly every starting action sets all three features, and a mutation that lands on exactly zero is rare."
],
[
"icr/claim_4_cost.html#try-it",
"ICR claim 4: the price of improving",
"Try it",
"Raise the target, and watch the cost. Then make dearer, until the advice finds another way. A heavy border marks what the advice sets, and a dashed arrow is a link that this cuts. Other values are those to be expected afterwards. Set x1 to 0.8, at a cost of 1.3. The chance of a good outcome is then 90%, and of being accepted100%."
],
[
"icr/claim_4_cost.html#the-experiment",
"ICR claim 4: the price of improving",
"The experiment",
"The mean cost of each method's advice for rejected people, along the axes of claim 1. 10 repeats of 200 rejected people, 544,000 cases in all. As in the papers, means are over the people who get advice: that leaves out 44 cases that met the target already, and 1 failed searches. The top row is the study's Figure 1d. Bars and bands are 95% intervals over the repeats. Each SCM has weights of its own, so compare within a column only."
],
[
"icr/claim_4_cost.html#beside-the-papers",
"ICR claim 4: the price of improving",
"Beside the papers",
"The comparison of the study's Figure 8, with ours in the papers' setting added. Pick one world and one target. Where symptoms are cheap, as in 5var-skill, improving costs many times as much. By method, for SCM: 3var-causal; target confidence: 0.75; metric: mean cost. Bars are 95%intervals. Costs differ a hundredfold between the SCMs, so these errors are relative to the study's value. Against the ICR study's Figure 1d, 7 of 8 comparisons are within their limits. comparison cells ours limit relative error in cost, 3var-causal, CE and CR 9, by method × confidence 0.036 0.15 relative error in cost, 3var-causal, ICR 8, by method × confidence 0.014 0.15 relative error in cost, 3var-noncausal, CE and CR 9, by method × confidence 0.011 0.15 relative error in cost, 3var-noncausal, ICR 8, by method × confidence 0.018 0.15 relative error in cost, 5var-skill, CE and CR 9, by method × confidence 0.583 0.15 miss relative error in cost, 5var-skill, ICR 8, by method × confidence 0.019 0.15 relative error in cost, 7var-covid, CE and CR 9, by method × confidence 0.011 0.15 relative error in cost, 7var-covid, ICR 8, by method × confidence 0.040 0.15 On 5var-skill the two papers are far apart themselves. Gaming costs almost nothing there if commits alone can win half of the forest's trees, and several times more if stars are needed too. That is a property of each fitted forest, so the mean depends on which forests a run happens to draw. Here is CE in each of our repeats."
],
[
"icr/claim_4_cost.html#what-the-exact-solver-and-the-corrected-protocol-change",
"ICR claim 4: the price of improving",
"What the exact solver and the corrected protocol change",
"The papers' search asks up to 2.9 times the optimal cost. That is the worst case, and the median is 1.3."
],
[
"icr/claim_4_cost.html#your-own-method",
"ICR claim 4: the price of improving",
"Your own method",
"A method that you add to the parameter methods joins the figures above. The next cell then shows how the mean cost differs between it and ICR, and between it and CR, for the same people. Each difference has a 95% interval over the repeats. Test your own method shows how to write one."
],
[
"icr/claim_4_cost.html#verdict",
"ICR claim 4: the price of improving",
"Verdict",
"Costs of different SCMs cannot be compared, but their ratios can. Each case is of ICR's cost over CR's: 0 means the same, and 1 means twice as dear. The papers' own setting counts: the published protocol and their search. The study confirms this claim \"on average\", so we average over the SCMs and targets. Our stress test asks whether it holds throughout. ICR 4. On average, ICR's advice costs more than CR's. “there are exceptions where ICR is cheaper than CE or CR, but on average, Claim 4 holds.” (ICR study, section 6.1) The test: For each kind of ICR, log₂ of its cost over that of CR of its kind is above zero, averaged over the SCMs and targets. Verdict: holds. Of the cases that count, 2 of 2 supported. part their protocol, their search (counts) their protocol, optimum corrected protocol, their search corrected protocol, optimum costs more 2 of 2 supported 2 of 2 supported 2 of 2 supported 2 of 2 supported The closest case is “costs more: sub-icr against sub-cr”, at +2.066 ± 0.164. ICR 4, stress. ICR's advice always costs more than CR's. This is a stress test: our own reading, which is stricter than the paper's. The test: The same test, in each SCM and at each target. Verdict: fails. Of the cases that count, 29 of 32 supported, 2 contradicted. It is false in 2 of 32 cases (costs more: 3var-noncausal, confidence 0.75, sub-icr against sub-cr; costs more: 3var-noncausal, confidence 0.75, ind-icr against ind-cr). There are too few repeats to tell 1 of 32 cases; about 11 would tell. part their protocol, their search (counts) their protocol, optimum corrected protocol, their search corrected protocol, optimum costs more 29 of 32 supported, 2 contradicted 32 of 32 supported 29 of 32 supported, 2 contradicted 32 of 32 supported not supported effect costs more: 3var-noncausal, confidence 0.75, sub-icr against sub-cr -0.175 ± 0.099 contradicted costs more: 3var-noncausal, confidence 0.75, ind-icr against ind-cr -0.094 ± 0.074 contradicted costs more: 3var-noncausal, confidence 0.85, sub-icr against sub-cr +0.081 ± 0.093 inconclusive"
],
[
"icr/claim_4_cost.html#where-text-code-and-this-project-differ",
"ICR claim 4: the price of improving",
"Where text, code and this project differ",
"The text names NSGA-II, a search for several objectives. The code gives it one, and then it simply keeps the fittest. Our ga does that directly. The code applies its mutation rate twice to continuous features, so they hardly mutate. ga keeps that, because the published costs depend on it. The papers' search takes advantage of the sampling error in its confidences, so some of its ICR actions narrowly miss the target and cost less than any that meets it. With exact confidences, our individualised ICR costs on 7var-covid come out above theirs. docs/differences.md has the full list. What would change the verdict? The weights, which the authors chose: a year of experience costs as much as 50,000 commits. And a low target, since CR must reach a score of 0.5, and subpopulation ICR with a target near that can ask for less. Next: what the original paper prints. From notebooks/icr/claim_4_cost.ipynb. Profile paper; run on 2026-12-29 at commit 30d4bb6."
],
[
"icr/original_paper.html",
"ICR, the original paper: its tables and its equations",
"",
"ICR, the original paper: its tables and its equations numbers Against the original ICR paper's Tables 3 to 6, 30 of 32 comparisons are within their limits. So far our yardsticks have been the runs that the two ICR repositories store. But a reader sees what is printed. König, Freiesleben and Grosse-Wentrup (2023) print their results in Tables 3 to 6, and their causal models in Figures 7 to 10. Do the printed numbers come back, and are the printed equations the ones that made them? Set-up: parameters and imports This run replaced those values with:"
],
[
"icr/original_paper.html#the-tables",
"ICR, the original paper: its tables and its equations",
"The tables",
"These are the runs of the four claims, in the papers' own setting. The figure sets the printed tables beside the runs that the paper's repository stores, and ours. 10 repeats of 200 rejected people, 272,000 cases in all. As in the papers, means are over the people who get advice: that leaves out 8 cases that met the target already, and 1 failed searches. By method, for SCM: 3var-causal; target confidence: 0.75; metric: share who improve. Bars are 95%intervals. Against the original ICR paper's Tables 3 to 6, 30 of 32 comparisons are within their limits. comparison cells ours limit error in gamma_obs, 3var-causal, CE and CR 9, by method × confidence 0.022 0.05 error in gamma_obs, 3var-causal, ICR 8, by method × confidence 0.008 0.05 error in gamma_obs, 3var-noncausal, CE and CR 9, by method × confidence 0.006 0.05 error in gamma_obs, 3var-noncausal, ICR 8, by method × confidence 0.007 0.05 error in gamma_obs, 5var-skill, CE and CR 9, by method × confidence 0.002 0.05 error in gamma_obs, 5var-skill, ICR 8, by method × confidence 0.013 0.05 error in gamma_obs, 7var-covid, CE and CR 9, by method × confidence 0.002 0.05 error in gamma_obs, 7var-covid, ICR 8, by method × confidence 0.022 0.05 error in eta_obs, 3var-causal, CE and CR 9, by method × confidence 0.002 0.03 error in eta_obs, 3var-causal, ICR 8, by method × confidence 0.004 0.03 error in eta_obs, 3var-noncausal, CE and CR 9, by method × confidence 0.005 0.03 error in eta_obs, 3var-noncausal, ICR 8, by method × confidence 0.010 0.03 error in eta_obs, 5var-skill, CE and CR 9, by method × confidence 0.000 0.03 error in eta_obs, 5var-skill, ICR 8, by method × confidence 0.012 0.03 error in eta_obs, 7var-covid, CE and CR 9, by method × confidence 0.009 0.03 error in eta_obs, 7var-covid, ICR 8, by method × confidence 0.022 0.03 error in eta_refit, 3var-causal, CE and CR 9, by method × confidence 0.033 0.07 error in eta_refit, 3var-causal, ICR 8, by method × confidence 0.016 0.07 error in eta_refit, 3var-noncausal, CE and CR 9, by method × confidence 0.021 0.07 error in eta_refit, 3var-noncausal, ICR 8, by method × confidence 0.012 0.07 error in eta_refit, 5var-skill, CE and CR 9, by method × confidence 0.067 0.07 error in eta_refit, 5var-skill, ICR 8, by method × confidence 0.013 0.07 error in eta_refit, 7var-covid, CE and CR 9, by method × confidence 0.012 0.07 error in eta_refit, 7var-covid, ICR 8, by method × confidence 0.022 0.07 relative error in cost, 3var-causal, CE and CR 9, by method × confidence 0.093 0.15 relative error in cost, 3var-causal, ICR 8, by method × confidence 0.033 0.15 relative error in cost, 3var-noncausal, CE and CR 9, by method × confidence 0.023 0.15 relative error in cost, 3var-noncausal, ICR 8, by method × confidence 0.021 0.15 relative error in cost, 5var-skill, CE and CR 9, by method × confidence 0.609 0.15 miss relative error in cost, 5var-skill, ICR 8, by method × confidence 0.258 0.15 miss relative error in cost, 7var-covid, CE and CR 9, by method × confidence 0.064 0.15 relative error in cost, 7var-covid, ICR 8, by method × confidence 0.085 0.15 How close could anyone come? Here is the relative error of cost against the printed tables, for our runs and for the authors' own stored ones. The last column is the printed spread between repeats, over the printed mean. In 5var-skill two printed cells of ICR, at a target of 0.75, have a spread larger than their mean."
],
[
"icr/original_paper.html#the-equations",
"ICR, the original paper: its tables and its equations",
"The equations",
"Each SCM as its code has it, and then as the paper prints it. In the code: 3var-causal equation step cost per unit x1 Normal(0, sd 1) 0.1 1 x2 + Normal(0, sd 1) 0.1 1 x3 + Normal(0, sd 0.1) 0.1 1 y 1 with probability As printed: 3var-causal equation step cost per unit x1 Normal(0, sd 1) 0.1 1 x2 + Normal(0, sd 1) 0.1 1 x3 + Normal(0, sd 1) 0.1 1 y 1 with probability In the code: 3var-noncausal equation step cost per unit x1 Normal(0, sd 1) 0.1 1 x2 + Normal(0, sd 1) 0.1 1 y 1 with probability x3 + Normal(0, sd 1) 0.1 1 As printed: 3var-noncausal equation step cost per unit x1 Normal(0, sd 1) 0.1 1 x2 + Normal(0, sd 1) 0.1 1 y 1 with probability x3 + Normal(0, sd 0.1) 0.1 1 In the code: 5var-skill equation step cost per unit experience GammaPoisson(shape 8, mean 3) 1 5 degree Categorical(0.4, 0.2, 0.3, 0.1) 1 5 y 1 with probability commits + GammaPoisson(shape 40, mean 4) 1 0.0001 languages + GammaPoisson(shape 2, mean 4) 1 0.01 stars + GammaPoisson(shape 5, mean 4) 1 0.1 As printed: 5var-skill equation step cost per unit experience GammaPoisson(shape 8, mean 3) 1 5 degree Categorical(0.4, 0.2, 0.3, 0.1) 1 5 y 1 with probability commits + GammaPoisson(shape 40, mean 4) 1 0.0001 languages + GammaPoisson(shape 2, mean 4) 1 0.01 stars + GammaPoisson(shape 5, mean 4) 1 0.1 In the code: 7var-covid equation step cost per unit density Gamma(shape 4, rate 1.33) 0.1 1 flu_shot Bernoulli(0.39) 1 1 covid_shots Categorical(0.24, 0.02, 0.15, 0.59) 1 1 bmi Normal(0, sd 0.1) 0.1 1 y 1 with probability appetite_loss + Uniform(0, 1) 0.1 1 fever 1 with probability 1 1 fatigue 1 with probability 1 1 As printed: 7var-covid equation step cost per unit density Gamma(shape 4, rate 1.33) 0.1 1 flu_shot Bernoulli(0.39) 1 1 covid_shots Categorical(0.24, 0.02, 0.15, 0.59) 1 1 bmi Normal(0, sd 1) 0.1 1 y 1 with probability appetite_loss 1 with probability 1 1 fever 1 with probability 1 1 fatigue 1 with probability 1 1 The two 3var SCMs have each other's noise in . The printed commits do not depend on skill at all, and the printed languages hardly do. The printed fever has another equation. Appetite loss and body mass are printed as our corrected protocol has them."
],
[
"icr/original_paper.html#which-made-the-tables",
"ICR, the original paper: its tables and its equations",
"Which made the tables?",
"We run the printed equations in the same setting, at a target of 0.95. Below is the mean absolute error against the printed tables, over the five methods. 10 repeats of 30 rejected people, 6,000 cases in all. As in the papers, means are over the people who get advice: that leaves out 0 cases that met the target already, and 0 failed searches. The original ICR paper prints other equations than its code runs, in all four SCMs. That matters most on 3var-noncausal, where the printed ones miss its printed rates by 0.10 and the code's by 0.01. Elsewhere the two errors are within 0.01 of each other. That last table is the share who improve, so it also shows what becomes of claim 1 in the printed worlds."
],
[
"icr/original_paper.html#limits",
"ICR, the original paper: its tables and its equations",
"Limits",
"The printed equations have fewer people than the code's, so their errors hold a little more chance. We read two things as misprints, and do not run them: the figures' reversed inequality for a binary variable, and in Figure 8's equation for . Next: the paper's four propositions. From notebooks/icr/original_paper.ipynb. Profile paper; run on 2026-12-29 at commit 30d4bb6."
],
[
"icr/propositions.html",
"ICR, the original paper: four propositions",
"",
"ICR, the original paper: four propositions ✓ holds The individualised predictor's expected score is the improvement confidence. 12 of 12 supported. ✓ holds ICR acts only on causes, and the best predictor stays right after such actions. 20 of 20 supported. ✓ holds The best predictor's expected score is the subpopulation confidence. 12 of 12 supported. ✓ holds Improvement gives a lower bound on acceptance. 72 of 72 supported. ICR never asks the model, yet promises acceptance. The original paper proves why, in four propositions. A proof is about symbols, so we check the numbers: do simulated people, with their true noise, behave as the propositions say? Write for the chance that an action improves someone. It is individualised if it rests on all their features, and of the subpopulation if only on those that the action leaves unaffected. Two predictors give a score afterwards: , the best that sees only the present, and , which also knows the past and the action. On average is the individualised . ICR acts only on causes, and after such an action is still right. On average is the subpopulation . A predictor whose average is accepts, from a threshold , with a chance of at least . Set-up: parameters and imports This run replaced those values with:"
],
[
"icr/propositions.html#the-bound-by-hand",
"ICR, the original paper: four propositions",
"The bound, by hand",
"Scores are at most 1. To have a mean of and accept as few as possible, a predictor must give the accepted a score of 1, and everyone else exactly . So , which is the bound. Random predictors never do worse. At a threshold of 0.5, a target of 0.9 guarantees an acceptance rate of 0.8."
],
[
"icr/propositions.html#the-experiment",
"ICR, the original paper: four propositions",
"The experiment",
"In the paper's four SCMs, random people set some of their causes to another person's values. We compute each beforehand, let them act, and compute each score afterwards. A mean over everyone could hide errors that cancel, so we compare within each third of the people. 10 repeats, and 160,000 people in all, under the corrected protocol. Each point is one third of one repeat, and should lie on the diagonal. The last panel is a control that must fail: there, people of 3var-noncausal also set the symptom. One test and one SCM at a time. Only the control should come apart. By third, for test: 1: h_ind by γ; SCM: 3var-causal; metric: chance. Bars are 95% intervals overthe repeats."
],
[
"icr/propositions.html#verdicts",
"ICR, the original paper: four propositions",
"Verdicts",
"In each equality the effect is the margin minus the size of the gap. ICR Proposition 1. The individualised predictor's expected score is the improvement confidence. “The expected individualized post-recourse score is equal to the individualized improvement probability” (original paper, Proposition 1) The test: In each SCM, for each third of the people by confidence, the two means are within 0.02 of each other. Verdict: holds. Of the cases that count, 12 of 12 supported. part cases equal 12 of 12 supported The closest case is “equal: 5var-skill, third 2”, at +0.015 ± 0.007. If setting anything but a cause leaves as it is, then doing so costs something and gains nothing, and ICR never will. That half follows from how an SCM is computed, so it checks only our code. ICR Proposition 2. ICR acts only on causes, and the best predictor stays right after such actions. “Given nonzero cost for all interventions, ICR exclusively suggests actions on causes of Y.” (original paper, Proposition 2) The test: In each SCM, setting the other features too changes nobody's confidence by 0.001; and after actions on causes, for each third of the people by score, the share who improve is within 0.02 of the mean score. Verdict: holds. Of the cases that count, 20 of 20 supported. part cases only causes matter 8 of 8 supported stays right 12 of 12 supported The closest case is “only causes matter: ind, 3var-causal”, at +0.001 ± 0.000. ICR Proposition 3. The best predictor's expected score is the subpopulation confidence. “for interventions on causes the expected subgroup-wide optimal score h* is equal to the subgroup-wide improvement probability” (original paper, Proposition 3) The test: In each SCM, for each third of the people by confidence, the two means are within 0.02 of each other. Verdict: holds. Of the cases that count, 12 of 12 supported. part cases equal 12 of 12 supported The closest case is “equal: 5var-skill, third 2”, at +0.016 ± 0.006. ICR Proposition 4. Improvement gives a lower bound on acceptance. “is lower bounded by the respective improvement probability” (original paper, Proposition 4) The test: In each SCM, for both predictors, three thresholds t and each third of the people by confidence γ, acceptance falls less than 0.02 short of (γ − t) / (1 − t). Verdict: holds. Of the cases that count, 72 of 72 supported. part cases bounded 72 of 72 supported The closest case is “bounded: h_ind, t 0.25, 5var-skill, third 3”, at +0.020 ± 0.000."
],
[
"icr/propositions.html#limits",
"ICR, the original paper: four propositions",
"Limits",
"These people are everyone, and not only the rejected. That matters for Proposition 3, whose average is over a whole subpopulation: the rejected among them do worse. They also assume positivity, that an action leads to a row that could have occurred anyway. The study's non-linear SCM breaks that, since its is always 0 or 1, so it is left out. And they assume the best predictor and the true SCM, and say nothing of a fitted forest. The appendix's Proposition 5 is a formula for , and gets no verdict of its own. Next: the rest of the study, beginning with its five causal models. From notebooks/icr/propositions.ipynb. Profile paper; run on 2026-12-29 at commit 30d4bb6."
],
[
"icr/table_1_scms.html",
"ICR Table 1: the five causal models",
"",
"ICR Table 1: the five causal models numbers Against the ICR study's Table 1, 1 of 1 comparisons are within their limits. To learn whether advice improves anyone, we need a world in which we know the truth. The ICR papers use five structural causal models (SCMs): each variable is a function of its parents and of a noise of its own, and the outcome is 1 or 0. What do these worlds look like, and which of them can be gamed? The study's Table 1 and Appendix A describe them. Its rule is simple: a feature that is an effect of can be gamed, because changing it moves the model and not the outcome. Everything below is read from the SCM objects that the experiments run on. Set-up: parameters and imports This run replaced those values with:"
],
[
"icr/table_1_scms.html#the-graphs",
"ICR Table 1: the five causal models",
"The graphs",
"Causes of are blue, and its effects orange. The classifier sees every variable but ."
],
[
"icr/table_1_scms.html#the-equations",
"ICR Table 1: the five causal models",
"The equations",
"is the logistic function, and all noises are independent. An action moves a feature in whole steps, at the cost shown. 3var-causal equation step cost per unit x1 Normal(0, sd 1) 0.1 1 x2 + Normal(0, sd 1) 0.1 1 x3 + Normal(0, sd 0.1) 0.1 1 y 1 with probability 3var-noncausal equation step cost per unit x1 Normal(0, sd 1) 0.1 1 x2 + Normal(0, sd 1) 0.1 1 y 1 with probability x3 + Normal(0, sd 1) 0.1 1 3var-causal-nonlinear equation step cost per unit x1 Normal(0, sd 1) 0.1 1 x2 + Bernoulli(0.6) 0.1 1 x3 + Normal(0, sd 0.1) 0.1 1 y 1 with probability 5var-skill equation step cost per unit experience GammaPoisson(shape 8, mean 3) 1 5 degree Categorical(0.4, 0.2, 0.3, 0.1) 1 5 y 1 with probability commits + GammaPoisson(shape 40, mean 4) 1 0.0001 languages + GammaPoisson(shape 2, mean 4) 1 0.01 stars + GammaPoisson(shape 5, mean 4) 1 0.1 7var-covid equation step cost per unit density Gamma(shape 4, rate 1.33) 0.1 1 flu_shot Bernoulli(0.39) 1 1 covid_shots Categorical(0.24, 0.02, 0.15, 0.59) 1 1 bmi Normal(0, sd 0.1) 0.1 1 y 1 with probability appetite_loss + Uniform(0, 1) 0.1 1 fever 1 with probability 1 1 fatigue 1 with probability 1 1 The published 7var-covid has two slips. Body mass barely varies, and appetite_loss is plus a uniform number, so it is 1 or more exactly when . The corrected protocol uses this version instead. 7var-covid equation step cost per unit density Gamma(shape 4, rate 1.33) 0.1 1 flu_shot Bernoulli(0.39) 1 1 covid_shots Categorical(0.24, 0.02, 0.15, 0.59) 1 1 bmi Normal(0, sd 1) 0.1 1 y 1 with probability appetite_loss 1 with probability 1 1 fever 1 with probability 1 1 fatigue 1 with probability 1 1"
],
[
"icr/table_1_scms.html#one-person",
"ICR Table 1: the five causal models",
"One person",
"An SCM is a recipe. Draw the noises, then compute each variable from its parents. An action replaces one line of the recipe with a constant, and keeps the person's noise. The do-operator writes it . Here is one person of 3var-noncausal, before and after two actions of the same size. Raising the cause carries everything else along. Raising the effect changes the effect."
],
[
"icr/table_1_scms.html#try-it",
"ICR Table 1: the five causal models",
"Try it",
"The same for the advice of each method. Change the name to see another world. Blue nodes are causes of the outcome, and orange ones its symptoms. A heavy border marks what the advice sets, and a dashed arrow is a link that this cuts. Other values are those to be expected afterwards. Set fever to 0, at a cost of 1. It sets only symptoms, so it cannot change the outcome. Thechance of a good outcome is then 1%, and of being accepted 100%. CE has no target."
],
[
"icr/table_1_scms.html#samples",
"ICR Table 1: the five causal models",
"Samples",
"How the features differ between the two outcomes, which is all that a classifier has to go on. Each box holds the middle half of 2,000 people."
],
[
"icr/table_1_scms.html#beside-the-study",
"ICR Table 1: the five causal models",
"Beside the study",
"We count the causes and effects in each graph, and call an SCM non-linear if one of its equations has a product or a power in it. Against the ICR study's Table 1, 1 of 1 comparisons are within their limits. comparison cells ours limit cells that differ 15, by SCM × column 0.000 0"
],
[
"icr/table_1_scms.html#what-can-be-gamed",
"ICR Table 1: the five causal models",
"What can be gamed?",
"An effect is only worth gaming if it is cheap and the model trusts it. So we fit a forest in each world, give rejected people the cheapest counterfactual explanation, and see what becomes of them. 10 repeats of 43 to 100 rejected people, 4,497 cases in all. As in the papers, means are over the people who get advice: that leaves out 0 cases that met the target already, and 0 failed searches. Even with no effects to game, many are accepted without improving. The advice stops where the model gives even odds, and it seeks out the places where the model is wrong. The table only describes, so it gets no verdict."
],
[
"icr/table_1_scms.html#where-text-code-and-this-project-differ",
"ICR Table 1: the five causal models",
"Where text, code and this project differ",
"The study's figures were not available to us, so the equations are those of the authors' code. The original paper prints others. Its prose calls a feature of the non-linear SCM binomial. In the code only that feature's noise is; the feature is continuous. The code has a second equation for languages, which is never attached. It would have revealed . What would change the picture? The costs. If faking the symptoms of 5var-skill cost more than a degree, nobody would game it. Next: the non-linear SCM in full. From notebooks/icr/table_1_scms.ipynb. Profile paper; run on 2026-12-29 at commit 30d4bb6."
],
[
"icr/figure_2_nonlinear.html",
"ICR Figure 2: a non-linear world",
"",
"ICR Figure 2: a non-linear world ✓ holds In a non-linear SCM, ICR improves people and CE and CR improve fewer than half. 18 of 18 supported. ◐ partly There, CR is always accepted, and individualised ICR and CE nearly always. 6 of 8 supported. ✓ holds There too, refits accept ICR's advice more often. 8 of 8 supported. numbers Against the ICR study's Figure 2, 7 of 8 comparisons are within their limits. The two small SCMs of the original paper are linear, and the two non-linear ones are large. Do the four claims hold in a world that is small and non-linear? The reproducibility study adds 3var-causal-nonlinear to find out, with a random forest as the classifier: Here and are standard normal, and is the logistic function. The study's Figure 2 reports the familiar pattern: all methods get people accepted, but only ICR reliably improves them, and its advice survives refits best. Set-up: parameters and imports This run replaced those values with:"
],
[
"icr/figure_2_nonlinear.html#one-person",
"ICR Figure 2: a non-linear world",
"One person",
"Individualised ICR reads the person's own noise off their features, and pushes the action through the equations with it. The square makes the pay-off uneven: while is negative, raising it lowers . Subpopulation ICR does not use that knowledge. It averages over the noise of everything that the action affects, here over both values of the coin and over . This person's coin came up 0, so people \"like them\" do better than they will, and subpopulation advice is too mild for them."
],
[
"icr/figure_2_nonlinear.html#the-experiment",
"ICR Figure 2: a non-linear world",
"The experiment",
"The study's reduced settings: 1,000 rows, a genetic search of 300 generations of 150, and two targets. We add the exact solver and the corrected protocol, which here changes only the rows that the refits see. 10 repeats of 100 rejected people, 36,000 cases in all. As in the papers, means are over the people who get advice: that leaves out 248 cases that met the target already, and 0 failed searches."
],
[
"icr/figure_2_nonlinear.html#beside-the-study",
"ICR Figure 2: a non-linear world",
"Beside the study",
"The three panels of its Figure 2, each beside ours with the genetic search and with the exact solver. Bars and bands are 95% intervals; the study stored a spread for the first metric only. Pick a target and a measure. CR leads on acceptance, and both CE and CR on cost. On the other two measures ICR does. By method, for SCM: 3var-causal-nonlinear; target confidence: 0.75; metric: share who improve.Bars are 95% intervals. Against the ICR study's Figure 2, 7 of 8 comparisons are within their limits. comparison cells ours limit error in gamma_obs, 3var-causal-nonlinear, CE and CR 5, by method × confidence 0.037 0.05 error in gamma_obs, 3var-causal-nonlinear, ICR 4, by method × confidence 0.009 0.05 error in eta_obs, 3var-causal-nonlinear, CE and CR 5, by method × confidence 0.008 0.03 error in eta_obs, 3var-causal-nonlinear, ICR 4, by method × confidence 0.023 0.03 error in eta_refit, 3var-causal-nonlinear, CE and CR 5, by method × confidence 0.009 0.07 error in eta_refit, 3var-causal-nonlinear, ICR 4, by method × confidence 0.043 0.07 relative error in cost, 3var-causal-nonlinear, CE and CR 5, by method × confidence 0.204 0.15 miss relative error in cost, 3var-causal-nonlinear, ICR 4, by method × confidence 0.055 0.15 The page on the misses looks into CE's cost. No feature here is an effect of , so nothing can be gamed in the usual sense. CE and CR still improve fewer than half, although they stop where the forest gives even odds. A forest fitted on 500 noisy labels has small islands of acceptance, and the cheapest advice heads for the nearest. Refits on resampled rows share some of those islands, and refits on fresh rows hardly any."
],
[
"icr/figure_2_nonlinear.html#verdict",
"ICR Figure 2: a non-linear world",
"Verdict",
"The study says one thing of each panel. Its own setting counts: the published protocol and its search. ICR Figure 2a. In a non-linear SCM, ICR improves people and CE and CR improve fewer than half. “CE and CR obtain low improvement rate values, whereas ICR consistently leads to improvement for both user-specified confidence levels.” (ICR study, section 6.2) The test: At both targets, each kind of ICR improves more people than CE and than CR of its kind, and falls less than 0.05 short of the target; CE and CR stay below 0.5. Verdict: holds. Of the cases that count, 18 of 18 supported. part their protocol, their search (counts) their protocol, optimum corrected protocol, their search corrected protocol, optimum improves more 8 of 8 supported 8 of 8 supported 8 of 8 supported 8 of 8 supported near its target 4 of 4 supported 3 of 4 supported 4 of 4 supported 3 of 4 supported rivals are low 6 of 6 supported 6 of 6 supported 6 of 6 supported 6 of 6 supported The closest case is “near its target: confidence 0.95, ind-icr”, at +0.044 ± 0.018. ICR Figure 2b. There, CR is always accepted, and individualised ICR and CE nearly always. “CR attains a perfect rate for acceptance, while individualized ICR and CE follow closely behind.” (ICR study, section 6.2) The test: At both targets, both kinds of CR are within 0.03 of 1, and individualised ICR and CE within 0.15. Verdict: partly. Of the cases that count, 6 of 8 supported. There is no effect beyond the test's margin in 2 of 8 cases (perfect: confidence 0.75, sub-cr; close behind: confidence 0.75, ind-icr). part their protocol, their search (counts) their protocol, optimum corrected protocol, their search corrected protocol, optimum perfect 3 of 4 supported 3 of 4 supported 3 of 4 supported 3 of 4 supported close behind 3 of 4 supported 1 of 4 supported 3 of 4 supported 1 of 4 supported not supported effect perfect: confidence 0.75, sub-cr +0.002 ± 0.011 inconclusive close behind: confidence 0.75, ind-icr +0.020 ± 0.072 inconclusive ICR Figure 2c. There too, refits accept ICR's advice more often. “ICR seems to be the prevailing method when testing for robustness regarding refits on the same data” (ICR study, section 6.2) The test: At both targets, refits accept each kind of ICR more often than CE and than CR of its kind. Verdict: holds. Of the cases that count, 8 of 8 supported. part their protocol, their search (counts) their protocol, optimum corrected protocol, their search corrected protocol, optimum refits accept more 8 of 8 supported 8 of 8 supported 8 of 8 supported 8 of 8 supported The closest case is “refits accept more: confidence 0.75, ind-icr against ind-cr”, at +0.248 ± 0.080."
],
[
"icr/figure_2_nonlinear.html#where-text-code-and-this-project-differ",
"ICR Figure 2: a non-linear world",
"Where text, code and this project differ",
"The study's text does not say which classifier it used here. Its stored runs use the forest. With a forest on this SCM, subpopulation CR's confidence has no closed form. We integrate it numerically, to about 0.001, so for that one method \"exact\" is optimal only up to that error. What would change the verdict? A smoother classifier, or more rows, would remove the islands and narrow the gap in refits. It would not close the gap in improvement: advice that stops at even odds improves half. Next: other classifiers. From notebooks/icr/figure_2_nonlinear.ipynb. Profile paper; run on 2026-12-29 at commit 30d4bb6."
],
[
"icr/table_3_classifiers_improvement.html",
"ICR Table 3: improvement under five classifiers",
"",
"ICR Table 3: improvement under five classifiers ✓ holds The classifier affects how many CE and CR improve, and not how many ICR does. 23 of 23 supported. numbers Against the ICR study's Table 3, 10 of 10 comparisons are within their limits. The original paper tests each SCM with one classifier. But counterfactual explanations (CE) and causal recourse (CR) take their advice from the classifier. Does the choice of model decide who really improves? The reproducibility study tries five: a small neural network (mlp), a support vector machine (svm), boosted stumps (adaboost), logistic regression (logreg) and a random forest. Its Table 3 finds that the improvement rate of CE and CR is low and varies with the model, while ICR's stays at its target. Set-up: parameters and imports This run replaced those values with:"
],
[
"icr/table_3_classifiers_improvement.html#one-person",
"ICR Table 3: improvement under five classifiers",
"One person",
"In 3var-causal, feeds , both feed , and , with the logistic function. We fit all five classifiers on the same 500 rows, and ask each for a counterfactual explanation for the same person. What is each piece of advice really worth? A feature that is left alone (NaN) follows its parents, and the chance of improving is the true probability at the end. Each model sends the person to its own boundary, along whichever feature it trusts most, and the data barely tell the three features apart. What that is worth depends on the model's mistakes. ICR never asks the model."
],
[
"icr/table_3_classifiers_improvement.html#the-experiment",
"ICR Table 3: improvement under five classifiers",
"The experiment",
"The two linear SCMs, with the papers' search and a target of 0.95. Tables 3, 7 and 8 share this computation. The settings of the study's Table 2: 1,000 rows, and a search of 300 generations of 150. 10 repeats of 100 rejected people, 100,000 cases in all. As in the papers, means are over the people who get advice: that leaves out 8 cases that met the target already, and 0 failed searches. The narrow network sometimes collapses and gives everyone the same answer. We then train it again from new weights; collapses counts that, over the models and their refits."
],
[
"icr/table_3_classifiers_improvement.html#beside-the-study",
"ICR Table 3: improvement under five classifiers",
"Beside the study",
"Bars are 95% intervals over our repeats. The study's spread is not over repeats, so it stands in the table instead. The protocols differ only in the refits, so one is enough here. Go through the methods. Under CE the dots wander with the classifier; under ICR they stand in a line. By classifier, for method: ce; metric: share who improve. Bars are 95% intervals over therepeats. Against the ICR study's Table 3, 10 of 10 comparisons are within their limits. comparison cells ours limit error in gamma_obs, mlp, CE and CR 3, by method 0.039 0.08 error in gamma_obs, svm, CE and CR 3, by method 0.053 0.08 error in gamma_obs, adaboost, CE and CR 3, by method 0.036 0.08 error in gamma_obs, logreg, CE and CR 3, by method 0.023 0.08 error in gamma_obs, forest, CE and CR 3, by method 0.010 0.08 error in gamma_obs, mlp, ICR 2, by method 0.011 0.08 error in gamma_obs, svm, ICR 2, by method 0.011 0.08 error in gamma_obs, adaboost, ICR 2, by method 0.012 0.08 error in gamma_obs, logreg, ICR 2, by method 0.006 0.08 error in gamma_obs, forest, ICR 2, by method 0.010 0.08"
],
[
"icr/table_3_classifiers_improvement.html#verdict",
"ICR Table 3: improvement under five classifiers",
"Verdict",
"Among ten pairs of classifiers, one would differ by chance. So for CE and CR we test only the pair that is furthest apart in the study's own table. For ICR every pair must be alike. ICR Table 3. The classifier affects how many CE and CR improve, and not how many ICR does. “the classifier does have an impact on the performance of CE and CR. The improvement rate of ICR is not dependent on the classifier” (ICR study, section 6.2) The test: For CE and each CR, the two classifiers that are furthest apart in the study's table differ in its direction. For each ICR, every two classifiers are within 0.05 of each other. Verdict: holds. Of the cases that count, 23 of 23 supported. part cases differs 3 of 3 supported alike 20 of 20 supported The closest case is “alike: ind-icr, svm against forest”, at +0.048 ± 0.005."
],
[
"icr/table_3_classifiers_improvement.html#where-text-code-and-this-project-differ",
"ICR Table 3: improvement under five classifiers",
"Where text, code and this project differ",
"In the study's code, the people of this table come from the last population of its shift experiment. We use unshifted people, as its text says. Our AdaBoost is the study's algorithm, SAMME.R, which scikit-learn has since removed. The page on the misses runs today's too. What would change the verdict? More rows. As the five classifiers approach the truth they approach each other, and so does the advice that is taken from them. The half about ICR could hardly fail: its advice never looks at the model, which only decides who asks. Next: are these people accepted? From notebooks/icr/table_3_classifiers_improvement.ipynb. Profile paper; run on 2026-12-29 at commit 30d4bb6."
],
[
"icr/table_7_classifiers_acceptance.html",
"ICR Table 7: acceptance under five classifiers",
"",
"ICR Table 7: acceptance under five classifiers ✓ holds Acceptance hardly depends on the classifier, read as by under ten points. 50 of 50 supported. numbers Against the ICR study's Table 7, 10 of 10 comparisons are within their limits. ICR's advice is the same whatever the model, and it improves people. Will any reasonable model then accept them, however it draws its boundary? The study's Table 7 says yes: at a target of 0.95, all five methods get nearly everyone accepted by all five classifiers. The lowest rates in its table are not ICR's, but those of counterfactual explanations (CE), which aim at nothing else. This notebook shows how that can be. Set-up: parameters and imports This run replaced those values with:"
],
[
"icr/table_7_classifiers_acceptance.html#one-person",
"ICR Table 7: acceptance under five classifiers",
"One person",
"CE assumes that the features it leaves alone stay where they are. In 3var-causal they do not: follows , and follows both. For a model that always rewards higher values, that only helps. For a ragged one, it can carry the person off the small accepted patch that they were aimed at. The forest accepts all 120 people where CE expects them, and 100 where they really end up. Here is the person who is let down the most."
],
[
"icr/table_7_classifiers_acceptance.html#the-experiment",
"ICR Table 7: acceptance under five classifiers",
"The experiment",
"The two linear SCMs, with the papers' search and a target of 0.95. Tables 3, 7 and 8 share this computation. The settings of the study's Table 2: 1,000 rows, and a search of 300 generations of 150. 10 repeats of 100 rejected people, 100,000 cases in all. As in the papers, means are over the people who get advice: that leaves out 8 cases that met the target already, and 0 failed searches."
],
[
"icr/table_7_classifiers_acceptance.html#beside-the-study",
"ICR Table 7: acceptance under five classifiers",
"Beside the study",
"Bars are 95% intervals over our repeats. The study's spread is not over repeats, so it stands in the table instead. Go through the methods. CE falls furthest below 1, most of all under the two classifiers made of trees. Under AdaBoost our ICR falls a little too. By classifier, for method: ce; metric: share accepted. Bars are 95% intervals over the repeats. Against the ICR study's Table 7, 10 of 10 comparisons are within their limits. comparison cells ours limit error in eta_obs, mlp, CE and CR 3, by method 0.003 0.03 error in eta_obs, svm, CE and CR 3, by method 0.007 0.03 error in eta_obs, adaboost, CE and CR 3, by method 0.003 0.03 error in eta_obs, logreg, CE and CR 3, by method 0.005 0.03 error in eta_obs, forest, CE and CR 3, by method 0.008 0.03 error in eta_obs, mlp, ICR 2, by method 0.003 0.03 error in eta_obs, svm, ICR 2, by method 0.001 0.03 error in eta_obs, adaboost, ICR 2, by method 0.027 0.03 error in eta_obs, logreg, ICR 2, by method 0.001 0.03 error in eta_obs, forest, ICR 2, by method 0.003 0.03"
],
[
"icr/table_7_classifiers_acceptance.html#verdict",
"ICR Table 7: acceptance under five classifiers",
"Verdict",
"\"Very similar\" needs a margin. Two classifiers are alike if all of the 95% interval of their difference lies within it. The effect is the margin minus the size of the difference. Ten repeats could not settle that for CE. So we fixed a larger number beforehand, and judge CE on those fresh seeds alone. ICR Table 7. Acceptance hardly depends on the classifier, read as by under ten points. “The acceptance performance is very similar regardless of the classifier being used.” (ICR study, section 6.2) The test: For each method, every two classifiers are within 0.1 of each other. CE is judged on fresh seeds. Verdict: holds. Of the cases that count, 50 of 50 supported. part cases alike 50 of 50 supported The closest case is “alike: ce, svm against forest”, at +0.029 ± 0.007. The margin is ours, and the study's own table need not meet it. Here is the span from the lowest classifier to the highest."
],
[
"icr/table_7_classifiers_acceptance.html#where-text-code-and-this-project-differ",
"ICR Table 7: acceptance under five classifiers",
"Where text, code and this project differ",
"Our AdaBoost is the study's algorithm, which scikit-learn has since removed. It draws a more ragged boundary than today's, which is where CE loses people. The study's people came from a shifted population by accident. Ours are unshifted. What would change the verdict? More data and a larger search. At the full size of the study's main experiments, CE is accepted less often under the forest by more than our margin; reports/full has that run. So would a lower target, or a symptom that reveals the outcome. In claim 2, the models for 7var-covid see at once whom the advice failed, and ICR's acceptance falls to its improvement rate. Next: and when the model is refitted? From notebooks/icr/table_7_classifiers_acceptance.ipynb. Profile paper; run on 2026-12-29 at commit 9524e25."
],
[
"icr/table_8_classifiers_refits.html",
"ICR Table 8: refits of five classifiers",
"",
"ICR Table 8: refits of five classifiers ◐ partly Acceptance by refits hardly depends on the classifier, read as by under ten points. 26 of 50 supported. numbers Against the ICR study's Table 8, 7 of 10 comparisons are within their limits. Claim 3 says that ICR's advice survives a refit of the model, and that advice from counterfactual explanations (CE) and causal recourse (CR) often does not. Does the kind of model matter? In the study's Table 8, CE and CR keep only about 40 to 60% of their people, and its text says that the classifier has no big impact. Set-up: parameters and imports This run replaced those values with:"
],
[
"icr/table_8_classifiers_refits.html#one-person",
"ICR Table 8: refits of five classifiers",
"One person",
"What should we expect? If advice ends exactly on the boundary, and a refit is as likely to move the boundary one way as the other, half of the refits accept. We try that on one person of 3var-causal, with ten refits of each classifier on resampled rows. Two things pull the rate away from a half. Advice moves in steps of 0.1, so it ends a little beyond the boundary, which helps. And the search heads for wherever this fit happens to be most generous, which hurts, the more so the more ragged the model."
],
[
"icr/table_8_classifiers_refits.html#the-experiment",
"ICR Table 8: refits of five classifiers",
"The experiment",
"The two linear SCMs, with five refits of each model: on resampled rows as published, and on fresh rows under the corrected protocol. Tables 3, 7 and 8 share this computation. The settings of the study's Table 2: 1,000 rows, and a search of 300 generations of 150. 10 repeats of 100 rejected people, 100,000 cases in all. As in the papers, means are over the people who get advice: that leaves out 8 cases that met the target already, and 0 failed searches."
],
[
"icr/table_8_classifiers_refits.html#beside-the-study",
"ICR Table 8: refits of five classifiers",
"Beside the study",
"Bars are 95% intervals over our repeats. The study's spread is not over repeats, so it stands in the table instead. Go through the methods. Under CE, compare the two protocols: refits on fresh rows are harder on a ragged model. By classifier, for method: ce; metric: share accepted by refits. Bars are 95% intervals over therepeats. Against the ICR study's Table 8, 7 of 10 comparisons are within their limits. comparison cells ours limit error in eta_refit, mlp, CE and CR 3, by method 0.082 0.08 miss error in eta_refit, svm, CE and CR 3, by method 0.210 0.08 miss error in eta_refit, adaboost, CE and CR 3, by method 0.084 0.08 miss error in eta_refit, logreg, CE and CR 3, by method 0.060 0.08 error in eta_refit, forest, CE and CR 3, by method 0.047 0.08 error in eta_refit, mlp, ICR 2, by method 0.003 0.08 error in eta_refit, svm, ICR 2, by method 0.002 0.08 error in eta_refit, adaboost, ICR 2, by method 0.022 0.08 error in eta_refit, logreg, ICR 2, by method 0.002 0.08 error in eta_refit, forest, ICR 2, by method 0.015 0.08 The page on the misses traces the gaps for CE and CR."
],
[
"icr/table_8_classifiers_refits.html#verdict",
"ICR Table 8: refits of five classifiers",
"Verdict",
"Two classifiers are alike if all of the 95% interval of their difference lies within the margin. The effect is the margin minus the size of the difference, and the study's own protocol counts. ICR Table 8. Acceptance by refits hardly depends on the classifier, read as by under ten points. “the classifier does not have a big impact on performance for CE, CR, and ICR” (ICR study, section 6.2, on refits) The test: For each method, every two classifiers are within 0.1 of each other. Verdict: partly. Of the cases that count, 26 of 50 supported. There is no effect beyond the test's margin in 5 of 50 cases (all with alike; the worst is alike: ind-cr, mlp against svm). There are too few repeats to tell 19 of 50 cases; about 100 would tell. part their protocol (counts) corrected protocol alike 26 of 50 supported 26 of 50 supported, 18 contradicted not supported effect alike: ce, svm against forest -0.070 ± 0.073 inconclusive alike: ind-cr, svm against forest -0.062 ± 0.060 inconclusive alike: ind-cr, svm against adaboost -0.061 ± 0.079 inconclusive alike: sub-cr, svm against forest -0.056 ± 0.066 inconclusive alike: ce, svm against adaboost -0.054 ± 0.092 inconclusive alike: sub-cr, svm against adaboost -0.053 ± 0.084 inconclusive alike: ce, logreg against forest -0.050 ± 0.067 inconclusive alike: sub-cr, logreg against forest -0.049 ± 0.058 inconclusive alike: sub-cr, adaboost against logreg -0.046 ± 0.079 inconclusive alike: ind-cr, logreg against forest -0.042 ± 0.056 inconclusive alike: ind-cr, adaboost against logreg -0.041 ± 0.076 inconclusive alike: ce, adaboost against logreg -0.034 ± 0.085 inconclusive verdicts.csv has these and 12 more. The margin is ours, and the study's own table need not meet it. Here is the span from the lowest classifier to the highest. How much advice survives retraining depends on the kind of model, if the rows are fresh, as the ICR study's text has them. The share of CE's advice that refits accept then spans 35 points across 5 classifiers. With resampled rows, as its code has them, it spans 17, and 15 in its own table."
],
[
"icr/table_8_classifiers_refits.html#where-text-code-and-this-project-differ",
"ICR Table 8: refits of five classifiers",
"Where text, code and this project differ",
"The study's text has refits on new data, and its code resamples the old. Those are our two protocols. Our SVM takes its probabilities from CalibratedClassifierCV, which replaces the study's SVC(probability=True). What would change the verdict? Asking CE and CR for a score well above 0.5. They would then survive most refits of any classifier. Next: refits after the data have shifted. From notebooks/icr/table_8_classifiers_refits.ipynb. Profile paper; run on 2026-12-29 at commit 30d4bb6."
],
[
"icr/table_4_shifts.html",
"ICR Table 4: advice after the data shift",
"",
"ICR Table 4: advice after the data shift ✓ holds Shifts of the data invalidate CE and CR more than ICR. 60 of 60 supported. ✗ fails The shift of the variance hurts more than the shift of the mean. 0 of 15 supported, 15 contradicted. ✓ holds A shift of the data hurts CE and CR more than a plain refit does. 3 of 3 supported. numbers Against the ICR study's Table 4, 28 of 30 comparisons are within their limits. A refit on similar rows is the mildest change that a model can go through. Usually the population changes too. Does advice stay valid when the model is retrained on shifted data? The study shifts the noise of one feature at a time, in its mean, its spread or both, and fits a second model. Invalidity is the share of people who followed the advice and whom that second model rejects. Its Table 4 finds invalidities of up to 0.9 for counterfactual explanations (CE) and causal recourse (CR), and near 0 for ICR. It adds that shifts of the variance seem slightly worse than shifts of the mean. We find the table's numbers again, but not under its headings. Set-up: parameters and imports This run replaced those values with:"
],
[
"icr/table_4_shifts.html#one-person",
"ICR Table 4: advice after the data shift",
"One person",
"In 3var-causal, , with the logistic function. Raise the mean of by 0.5. More people now have , but that law is as it was, so a second model should learn the same boundary. The study's code does one thing more. It redraws the labels from , where , so that half of them are 1 again. That moves the boundary itself, by . Now follow a rejected person. A feature that the advice leaves alone follows its parents. These are the scores after the advice; 0.5 is needed. CR's advice hangs on the boundary, and the redrawn labels take the boundary away."
],
[
"icr/table_4_shifts.html#the-experiment",
"ICR Table 4: advice after the data shift",
"The experiment",
"their protocol (the study's code) corrected (its Appendix D) a shift of spread standard deviation 0.5 variance 0.5 labels of the shifted rows redrawn, so that half are 1 from the SCM who gets advice rejected people among the shifted rows the original rejected people Each shift is applied to each of the three features in turn, at a target of 0.95. The settings of the study's Table 2: 1,000 rows, and a search of 300 generations of 150. 10 repeats of 97 to 100 rejected people, 899,975 cases in all. As in the papers, means are over the people who get advice: that leaves out 180 cases that met the target already, and 1,063 failed searches. A second network collapsed, and was trained again, 0 times. Pick a shift and a classifier. Lower is better. The study's numbers stand under the shift that really produced them, as the next section shows. By method, for shift: spread; classifier: mlp; metric: share invalidated. Bars are 95% intervalsover the repeats."
],
[
"icr/table_4_shifts.html#the-headings-are-rotated",
"ICR Table 4: advice after the data shift",
"The headings are rotated",
"Which of our shifts is each printed column? This is the mean absolute error between every printed column and every shift that we ran, under the published protocol. The ICR study mislabels three columns of its Table 4, which reverses a side remark and leaves its main conclusion standing. As printed they are off our numbers by 0.15, and relabelled by 0.03. In our run of its protocol, the shift of spread invalidates 58% of CE's and CR's advice, and the shift of the mean 92%. That is for one upward shift, after which its code also redraws the labels. Under the corrected protocol they are 59% and 65%. The column printed as \"both\" is the shift of spread alone. The other two are much alike, so this test barely tells them apart, but regrouping the study's stored runs, as scripts/rebuild_icr_reported.py does, settles it: \"variance\" is the mean alone, and \"mean\" is both. So its remark that variance shifts hurt more is the wrong way round. From here on, the study's numbers stand under the shift that produced them."
],
[
"icr/table_4_shifts.html#beside-the-study",
"ICR Table 4: advice after the data shift",
"Beside the study",
"Bars are 95% intervals over our repeats. The study's spread is not over repeats, so it stands in the table instead. The whole table, 25 rows Against the ICR study's Table 4, 28 of 30 comparisons are within their limits. comparison cells ours limit error in invalidity, mlp, CE and CR, spread 3, by method 0.163 0.1 miss error in invalidity, mlp, CE and CR, mean 3, by method 0.066 0.1 error in invalidity, mlp, CE and CR, both 3, by method 0.018 0.1 error in invalidity, svm, CE and CR, spread 3, by method 0.116 0.1 miss error in invalidity, svm, CE and CR, mean 3, by method 0.046 0.1 error in invalidity, svm, CE and CR, both 3, by method 0.003 0.1 error in invalidity, adaboost, CE and CR, spread 3, by method 0.043 0.1 error in invalidity, adaboost, CE and CR, mean 3, by method 0.005 0.1 error in invalidity, adaboost, CE and CR, both 3, by method 0.026 0.1 error in invalidity, logreg, CE and CR, spread 3, by method 0.065 0.1 error in invalidity, logreg, CE and CR, mean 3, by method 0.039 0.1 error in invalidity, logreg, CE and CR, both 3, by method 0.009 0.1 error in invalidity, forest, CE and CR, spread 3, by method 0.010 0.1 error in invalidity, forest, CE and CR, mean 3, by method 0.024 0.1 error in invalidity, forest, CE and CR, both 3, by method 0.008 0.1 error in invalidity, mlp, ICR, spread 2, by method 0.030 0.1 error in invalidity, mlp, ICR, mean 2, by method 0.008 0.1 error in invalidity, mlp, ICR, both 2, by method 0.002 0.1 error in invalidity, svm, ICR, spread 2, by method 0.029 0.1 error in invalidity, svm, ICR, mean 2, by method 0.004 0.1 error in invalidity, svm, ICR, both 2, by method 0.002 0.1 error in invalidity, adaboost, ICR, spread 2, by method 0.016 0.1 error in invalidity, adaboost, ICR, mean 2, by method 0.007 0.1 error in invalidity, adaboost, ICR, both 2, by method 0.006 0.1 error in invalidity, logreg, ICR, spread 2, by method 0.028 0.1 error in invalidity, logreg, ICR, mean 2, by method 0.008 0.1 error in invalidity, logreg, ICR, both 2, by method 0.002 0.1 error in invalidity, forest, ICR, spread 2, by method 0.031 0.1 error in invalidity, forest, ICR, mean 2, by method 0.017 0.1 error in invalidity, forest, ICR, both 2, by method 0.020 0.1 The page on the misses looks into the shift of spread."
],
[
"icr/table_4_shifts.html#what-do-the-shifts-themselves-do",
"ICR Table 4: advice after the data shift",
"What do the shifts themselves do?",
"Compare the two protocols, averaged over the classifiers. After a shift of the mean, CE's invalidity is 0.93 as published, and 0.67 when the labels come from the SCM. Most of what CE and CR lose under the corrected protocol, they also lose to a refit on fresh rows with no shift at all. The further damage of the published mean shifts comes with the redrawn labels."
],
[
"icr/table_4_shifts.html#verdict",
"ICR Table 4: advice after the data shift",
"Verdict",
"Each case is the invalidity of a rival minus that of ICR, averaged over the features and SCMs as in the study. Its own protocol counts. ICR Table 4. Shifts of the data invalidate CE and CR more than ICR. “ICR is more robust than CE and CR, specifically towards mean and variance shifts in the data.” (ICR study, section 8) The test: For each classifier and each of the three shifts, each kind of ICR loses fewer people than CE and than CR of its kind. Verdict: holds. Of the cases that count, 60 of 60 supported. part their protocol (counts) corrected protocol loses fewer 60 of 60 supported 60 of 60 supported The closest case is “loses fewer: svm, spread, ind-icr against ind-cr”, at +0.438 ± 0.131. The study's other remark gets a verdict of its own. It is about one shift of each kind; other signs and sizes have their own page. ICR Table 4, variance. The shift of the variance hurts more than the shift of the mean. “Variance shifts seem to be slightly worse for the model invalidity than mean shifts.” (ICR study, section 6.2) The test: For CE and each CR, under each classifier, invalidity is higher after the study's shift of spread than after its shift of the mean. Verdict: fails. Of the cases that count, 0 of 15 supported, 15 contradicted. It is false in 15 of 15 cases (all with hurts more, spread against mean; the worst is hurts more: ind-cr, svm, spread against mean). part their protocol (counts) corrected protocol hurts more 0 of 15 supported, 15 contradicted 0 of 15 supported, 9 contradicted not supported effect hurts more: ind-cr, svm, spread against mean -0.475 ± 0.101 contradicted hurts more: sub-cr, svm, spread against mean -0.475 ± 0.100 contradicted hurts more: ce, svm, spread against mean -0.470 ± 0.110 contradicted hurts more: ind-cr, logreg, spread against mean -0.470 ± 0.122 contradicted hurts more: sub-cr, logreg, spread against mean -0.456 ± 0.128 contradicted hurts more: ce, logreg, spread against mean -0.449 ± 0.136 contradicted hurts more: sub-cr, mlp, spread against mean -0.433 ± 0.101 contradicted hurts more: ind-cr, mlp, spread against mean -0.427 ± 0.099 contradicted hurts more: ce, mlp, spread against mean -0.421 ± 0.097 contradicted hurts more: ind-cr, adaboost, spread against mean -0.182 ± 0.029 contradicted hurts more: sub-cr, adaboost, spread against mean -0.177 ± 0.034 contradicted hurts more: ce, adaboost, spread against mean -0.169 ± 0.030 contradicted verdicts.csv has these and 3 more. It also says that a shift hurts CE and CR even more than a refit does. Each case is their invalidity after a shift, minus that after the refits of Table 8. ICR Table 4, refits. A shift of the data hurts CE and CR more than a plain refit does. “CE and CR perform even worse when the distribution slightly changes.” (ICR study, section 6.2) The test: For CE and each CR, invalidity is higher after a shift than after a refit, averaged over the shifts and classifiers. Verdict: holds. Of the cases that count, 3 of 3 supported. part their protocol (counts) corrected protocol hurts more 3 of 3 supported 0 of 3 supported The closest case is “hurts more: ce”, at +0.323 ± 0.053."
],
[
"icr/table_4_shifts.html#where-text-code-and-this-project-differ",
"ICR Table 4: advice after the data shift",
"Where text, code and this project differ",
"The three differences between Appendix D and the code are our two protocols, in the table above. In 3var-noncausal, the published symptom keeps the old label when the labels are redrawn, so a shift of a cause's mean also weakens it as a symptom. The shifted noise replaces the old one. For of 3var-causal, whose noise had a standard deviation of 0.1, every \"shift\" therefore widens it greatly. What would change the verdict? A shift large enough to use up ICR's margin. How large is that? Or the same margin for its rivals: we compare them at equal cost. Next: another genetic algorithm. From notebooks/icr/table_4_shifts.ipynb. Profile paper; run on 2026-12-29 at commit 9524e25."
],
[
"icr/table_5_nsga_improvement.html",
"ICR Table 5: NSGA-II against NSGA-III",
"",
"ICR Table 5: NSGA-II against NSGA-III ? open NSGA-II and NSGA-III do alike. The design cannot tell. numbers Against the ICR study's Table 5, 2 of 2 comparisons are within their limits. The original paper searches for advice with NSGA-II, a genetic algorithm for problems with several objectives. The study swaps in its successor, NSGA-III. Does the newer algorithm find advice that improves more people? The study's Table 5 finds the two alike. This notebook finds the same numbers, and shows that it could not have come out otherwise: the papers give both algorithms only one objective, with so large that any action that meets the target beats any that does not. Set-up: parameters and imports This run replaced those values with:"
],
[
"icr/table_5_nsga_improvement.html#one-generation",
"ICR Table 5: NSGA-II against NSGA-III",
"One generation",
"Both algorithms choose survivors in two steps. First they sort the individuals into fronts: those that nobody beats on every objective, then those beaten only by the first front, and so on. Whole fronts survive while there is room. They differ only in how they choose within the front that does not fit. With one objective, a front is simply everyone with the same fitness. Take one person's first generation, of 60 random actions, and keep 20. All three keep the same fitness values. The selectors can only choose among ties, so our solvers nsga-ii and nsga-iii call DEAP, the papers' library of genetic algorithms, for just that choice."
],
[
"icr/table_5_nsga_improvement.html#the-experiment",
"ICR Table 5: NSGA-II against NSGA-III",
"The experiment",
"The two linear SCMs, with logistic regression and a target of 0.95. Both selectors get the same people, the same first generation and the same script of matings and mutations. Tables 5, 9 and 10 share this computation. The settings of the study's Table 2: 1,000 rows, and a search of 300 generations of 150. 10 repeats of 100 rejected people, 40,000 cases in all. As in the papers, means are over the people who get advice: that leaves out 0 cases that met the target already, and 0 failed searches."
],
[
"icr/table_5_nsga_improvement.html#beside-the-study",
"ICR Table 5: NSGA-II against NSGA-III",
"Beside the study",
"Bars are 95% intervals over our repeats. The study's spread is not over repeats, so it stands in the table instead. In every slice, the two rows should be the same to within their bars. By selection, for method: ce; metric: share who improve. Bars are 95% intervals over the repeats. Against the ICR study's Table 5, 2 of 2 comparisons are within their limits. comparison cells ours limit error in gamma_obs, logreg, CE and CR 6, by method × selection 0.014 0.08 error in gamma_obs, logreg, ICR 4, by method × selection 0.009 0.08"
],
[
"icr/table_5_nsga_improvement.html#verdict",
"ICR Table 5: NSGA-II against NSGA-III",
"Verdict",
"Tables 5, 9 and 10 make one claim, so it gets one verdict. The differences are shown, and do not count. ICR Tables 5, 9 and 10. NSGA-II and NSGA-III do alike. “Both genetic algorithms acquire similar performance when targeting improvement.” (ICR study, section 6.2) The test: For each method, the two are within 0.03 of each other in improvement, acceptance and acceptance by refits. Verdict: open. This run cannot judge it: with one objective both selectors keep the same fitness values, so they could hardly come out unlike. part their protocol corrected protocol improvement 5 of 5 supported 5 of 5 supported acceptance 5 of 5 supported 5 of 5 supported refits 5 of 5 supported 5 of 5 supported"
],
[
"icr/table_5_nsga_improvement.html#what-this-comparison-can-and-cannot-show",
"ICR Table 5: NSGA-II against NSGA-III",
"What this comparison can and cannot show",
"It can show that the results do not hang on how ties are broken. It cannot show that either algorithm is better at what it was made for, spreading solutions along a trade-off, because there is no trade-off here. The whole trade-off gives them one."
],
[
"icr/table_5_nsga_improvement.html#where-text-code-and-this-project-differ",
"ICR Table 5: NSGA-II against NSGA-III",
"Where text, code and this project differ",
"In the study, NSGA-II's people came from a shifted population and NSGA-III's did not, so its two columns differ in more than the selector. The papers' NSGA-II has a crowding distance that also measures how far apart two actions are. We use DEAP's own. Either only orders ties. When all of a population is equally fit, our solvers wait for the next better mutation without reshuffling the ties. The study does not name the classifier of this table. We assume logistic regression. What would change the verdict? A second objective. Next: acceptance. From notebooks/icr/table_5_nsga_improvement.ipynb. Profile paper; run on 2026-12-29 at commit 30d4bb6."
],
[
"icr/table_9_nsga_acceptance.html",
"ICR Table 9: acceptance under NSGA-II and NSGA-III",
"",
"ICR Table 9: acceptance under NSGA-II and NSGA-III numbers Against the ICR study's Table 9, 2 of 2 comparisons are within their limits. NSGA-II and NSGA-III are two selectors: rules for which actions of a genetic search survive into its next generation. With one objective, the two keep the same fitness values, and differ only in which of several equally fit actions they keep. Equally fit is not the same, though: two actions of one cost can leave a person in different places. Does the choice among ties change who is accepted? The study's Table 9 says no: the acceptance rates of the two algorithms differ by at most 0.01. The verdict is that of Table 5. Set-up: parameters and imports This run replaced those values with:"
],
[
"icr/table_9_nsga_acceptance.html#one-tie",
"ICR Table 9: acceptance under NSGA-II and NSGA-III",
"One tie",
"Suppose that twelve equally fit individuals compete for four places. NSGA-II prefers the least crowded, and along a single objective with a single value only the first and the last count as uncrowded; the rest keep their order, which puts parents before offspring. NSGA-III spreads its choice over reference directions, and with only one direction it picks at random. That table is the chance that each position survives. DEAP's NSGA-III gives its first place to the individual nearest to the reference direction, which among equals is a random one too."
],
[
"icr/table_9_nsga_acceptance.html#one-person",
"ICR Table 9: acceptance under NSGA-II and NSGA-III",
"One person",
"Ties are common, because costs come in steps of 0.1. Here are both solvers on the same few rejected people of 3var-noncausal, looking for the cheapest accepted action. Of 19 people, 18 get advice of the same cost from both, and 17 the very same advice. Here is the first whose advice differs, if there is one. Wherever it sends them, the model accepts the point that was aimed at."
],
[
"icr/table_9_nsga_acceptance.html#the-experiment",
"ICR Table 9: acceptance under NSGA-II and NSGA-III",
"The experiment",
"The two linear SCMs, with logistic regression and a target of 0.95, and the same people for both selectors. Tables 5, 9 and 10 share this computation. The settings of the study's Table 2: 1,000 rows, and a search of 300 generations of 150. 10 repeats of 100 rejected people, 40,000 cases in all. As in the papers, means are over the people who get advice: that leaves out 0 cases that met the target already, and 0 failed searches."
],
[
"icr/table_9_nsga_acceptance.html#beside-the-study",
"ICR Table 9: acceptance under NSGA-II and NSGA-III",
"Beside the study",
"Bars are 95% intervals over our repeats. The study's spread is not over repeats, so it stands in the table instead. Nearly everyone is accepted, whichever selector searched. So this measure has little room to show a difference, and the paired comparison below is the sharper test. By selection, for method: ce; metric: share accepted. Bars are 95% intervals over the repeats. Against the ICR study's Table 9, 2 of 2 comparisons are within their limits. comparison cells ours limit error in eta_obs, logreg, CE and CR 6, by method × selection 0.005 0.03 error in eta_obs, logreg, ICR 4, by method × selection 0.006 0.03 The paired differences, NSGA-II minus NSGA-III. Cost is what the search minimises, so a better search would show there first. The three tables share one verdict."
],
[
"icr/table_9_nsga_acceptance.html#where-text-code-and-this-project-differ",
"ICR Table 9: acceptance under NSGA-II and NSGA-III",
"Where text, code and this project differ",
"The study's two columns had different people; ours have the same. Its selectors order ties by a crowding distance between actions, and ours by DEAP's rules above. What would change the verdict? A rule for ties that looked at the outcome. Our exact solver has one: among equally cheap actions it takes the most confident. A comparison with one objective can show no more than that ties hardly matter. Next: acceptance by refits. From notebooks/icr/table_9_nsga_acceptance.ipynb. Profile paper; run on 2026-12-29 at commit 30d4bb6."
],
[
"icr/table_10_nsga_refits.html",
"ICR Table 10: refits under NSGA-II and NSGA-III",
"",
"ICR Table 10: refits under NSGA-II and NSGA-III numbers Against the ICR study's Table 10, 2 of 2 comparisons are within their limits. The last comparison of the two genetic algorithms is on acceptance by refitted models. The study's Table 10 has nearly the same rates for both, and its text reads them as \"similar, if not higher\" for NSGA-III. Could a difference between the selectors be seen at all in this measure? With one objective they differ only in ties, so any true difference is tiny. This notebook sets it against the noise of the measure. The verdict is that of Table 5. Set-up: parameters and imports This run replaced those values with:"
],
[
"icr/table_10_nsga_refits.html#one-person",
"ICR Table 10: refits under NSGA-II and NSGA-III",
"One person",
"Take the advice of counterfactual explanations (CE) for one person of 3var-noncausal, from each selector, and show it to 100 refits of the model. If the advice sets the symptom , only can follow anything, and we can check that by hand. Otherwise it depends on the hidden , as claim 2 works out. An experiment uses five refits. The table shows the lowest and the highest rate that five of these would have reported. Averaging over people helps little, because a refit that is stricter is stricter for all of them."
],
[
"icr/table_10_nsga_refits.html#the-experiment",
"ICR Table 10: refits under NSGA-II and NSGA-III",
"The experiment",
"The two linear SCMs, with logistic regression and a target of 0.95. Both selectors have the same people and the same refits. Tables 5, 9 and 10 share this computation. The settings of the study's Table 2: 1,000 rows, and a search of 300 generations of 150. 10 repeats of 100 rejected people, 40,000 cases in all. As in the papers, means are over the people who get advice: that leaves out 0 cases that met the target already, and 0 failed searches."
],
[
"icr/table_10_nsga_refits.html#beside-the-study",
"ICR Table 10: refits under NSGA-II and NSGA-III",
"Beside the study",
"Bars are 95% intervals over our repeats. The study's spread is not over repeats, so it stands in the table instead. Corrected refits see fresh rows, and published ones resampled rows. Under CE and CR the bars are far longer than the step between the two rows. Under ICR there is nothing left to differ. By selection, for method: ce; metric: share accepted by refits. Bars are 95% intervals over therepeats. Against the ICR study's Table 10, 2 of 2 comparisons are within their limits. comparison cells ours limit error in eta_refit, logreg, CE and CR 6, by method × selection 0.063 0.08 error in eta_refit, logreg, ICR 4, by method × selection 0.005 0.08 The page on the misses traces such gaps for CE and CR."
],
[
"icr/table_10_nsga_refits.html#selector-against-chance",
"ICR Table 10: refits under NSGA-II and NSGA-III",
"Selector against chance",
"Each line is one repeat on one SCM, for CE. If the selector mattered as much as the luck of the repeat, the lines would be as steep as they are far apart. Between repeats the rate has a standard deviation of 0.116. Between the selectors, within a repeat, it differs by 0.006 on average. The three tables share one verdict."
],
[
"icr/table_10_nsga_refits.html#where-text-code-and-this-project-differ",
"ICR Table 10: refits under NSGA-II and NSGA-III",
"Where text, code and this project differ",
"The study's two columns had different people. Its values are equal to within 0.01, which gives no ground for \"if not higher\". Its text has refits on new data, and its code resamples the old. Those are our two protocols. What would change the verdict? Making robustness an objective of its own. With one objective, neither selector knows that refits exist. Next: how long does all this take? From notebooks/icr/table_10_nsga_refits.ipynb. Profile paper; run on 2026-12-29 at commit 30d4bb6."
],
[
"icr/figure_9_time.html",
"ICR Figure 9: how long it takes",
"",
"ICR Figure 9: how long it takes ✓ holds Running the methods in parallel saves time. 1 of 1 supported. The study reports 34 hours of computing for its reproduction, and 160 for its extensions, and it shrank its experiments to fit. Its Figure 9 shows one remedy: running the five methods side by side in separate processes, which took a setting from 10–55 hours down to 5–24. How much does a second worker buy, and how much does a better solver? Timings depend on the machine, and on what else it is doing. The shipped ones are those of the published run, and are not checked. Every other profile measures afresh, and never takes them from the result store. Set-up: parameters and imports This run replaced those values with:"
],
[
"icr/figure_9_time.html#where-the-time-goes",
"ICR Figure 9: how long it takes",
"Where the time goes",
"A plain genetic search handles every offspring of every generation, for every person. Few of them are new. At the study's reduced settings: One search makes 90,000 offspring, and about 34 of them are real mutations. Once crossover has made a population uniform, only those few mutations can change it. Our ga skips the generations between them, evolves all people as one array, and scores no action twice. The exact solver scores the lattice outward from the person, a shell at a time. Both give a person the same answer alone as in a batch, which is what lets us spread the work freely."
],
[
"icr/figure_9_time.html#the-experiment",
"ICR Figure 9: how long it takes",
"The experiment",
"All five methods on both linear SCMs, at the reduced settings: ten pieces of work, shared among the workers. Fitting the model and starting the workers are not counted. 10 repeats of up to 80 searches, for each solver and number of workers. Bars are means, and lines are 95% intervals over the repeats. Note the logarithmic scale. The same in milliseconds a search, by the number of workers. By solver, for metric: seconds. Bars are 95% intervals over the repeats. nsga-ii and nsga-iii are slower than ga only because they hand each tie to DEAP, one person at a time."
],
[
"icr/figure_9_time.html#beside-the-study",
"ICR Figure 9: how long it takes",
"Beside the study",
"One of the study's full settings is ten repeats of 200 people under five methods, or 10,000 searches. It ran on a server with 128 threads. The study needed 3.6 to 20 seconds a search in one process. Our ga needs 0.0017, at the reduced size of search, on a machine with 2 cores. These are different machines and different sizes, so that comparison gives only an order of magnitude. python -m benchmarks.speed times our solvers against a plain DEAP loop in one run."
],
[
"icr/figure_9_time.html#verdict",
"ICR Figure 9: how long it takes",
"Verdict",
"The effect is the share of the time that parallel workers save, minus the margin. With two, the share can be a half at most. ICR Figure 9. Running the methods in parallel saves time. “5-24 hours per single experiment setting while using parallelization and 10-55 hours without” (ICR study, section 5.4) The test: Over all four solvers, two workers save over 10% of the time of one. It is our code that is timed. Verdict: holds. Of the cases that count, 1 of 1 supported. part cases saves time 1 of 1 supported The closest case is “saves time: two workers”, at +0.351 ± 0.024."
],
[
"icr/figure_9_time.html#where-text-code-and-this-project-differ",
"ICR Figure 9: how long it takes",
"Where text, code and this project differ",
"The study runs one process per method, five in all. We cut every experiment into small pieces, and share those among however many workers there are. Its figure was not available to us. The hours above are from its text. Its searches estimate each confidence from 500 or 1,000 random draws. We compute them, which is both faster and exact. What would change the verdict? A machine with one core, or very small pieces of work, for which handing them over costs as much as doing them. Next: where our numbers miss the study's, and why. From notebooks/icr/figure_9_time.ipynb. Profile paper; run on 2026-12-29 at commit 30d4bb6."
],
[
"icr/misses.html",
"ICR: where our numbers miss, and why",
"",
"ICR: where our numbers miss, and why A few of the study's cells do not come back, all of them for counterfactual explanations (CE) and causal recourse (CR). Is that our mistake, the study's, or chance? Its repository stores the rows that it trained on, and its code shows every seed. So we can turn our experiment into its very run, one step at a time, and see at which step a gap closes. Each step keeps those before it. step what changes as published Nothing: our own rows and seeds its people People come from the last population of its shift experiment, as they do in its code its training rows The model is fitted on the study's stored rows, with its seed its resamples The five refits get the very rows that it drew Set-up: parameters and imports This run replaced those values with:"
],
[
"icr/misses.html#table-8-acceptance-by-refits",
"ICR: where our numbers miss, and why",
"Table 8: acceptance by refits",
"The study has three repeats of five refits. All its classifiers and both SCMs share those fifteen draws of rows, and all the people of a repeat face them, so their luck does not average out. Bars are 95% intervals over our repeats, and diamonds are the study. 12 repeats of 50 rejected people, 24,000 cases in all. As in the papers, means are over the people who get advice: that leaves out 0 cases that met the target already, and 0 failed searches. By step, for classifier: mlp; metric: share accepted by refits. Bars are 95% intervals over therepeats. mlp: explained. Against the study's 0.42, ours goes from 0.53 to 0.44. svm: explained. Against the study's 0.41, ours goes from 0.65 to 0.45. adaboost: explained. Against the study's 0.39, ours goes from 0.47 to 0.41. logreg: explained. Against the study's 0.54, ours goes from 0.62 to 0.55. forest: 0.46 against 0.42 is within the limit already, and the replay gives 0.45. \"Explained\" means that the last step brings CE's cell within the limit of its table. These runs have other sizes than the table's own, so a cell near the limit can fall on the other side of it here. Our SVM keeps its own way of getting probabilities at every step, so whatever closes here is not due to that."
],
[
"icr/misses.html#adaboost",
"ICR: where our numbers miss, and why",
"AdaBoost",
"scikit-learn has replaced the study's algorithm, SAMME.R, with SAMME. We wrote the old one out, and use it throughout. Does that matter?"
],
[
"icr/misses.html#table-4-the-shift-of-spread",
"ICR: where our numbers miss, and why",
"Table 4: the shift of spread",
"The study gives the second model the first one's seed. For a network, that means the same starting weights, and so much the same mistakes. We try its own seed and the same seed, and both AdaBoosts. The network, with the same seed: unexplained. Against the study's 0.34, ours goes from 0.49 to 0.47. AdaBoost, from today's to SAMME.R: explained. Against the study's 0.77, ours goes from 0.48 to 0.73. That leaves chance, which we cannot replay here. The study's cell is a mean of few repeats: two for the network, three for the SVM. A 95% prediction interval says how far such a mean may lie from ours. mlp: 0.47 against 0.34, where chance allows ± 0.22; chance is enough to explain it. svm: 0.46 against 0.35, where chance allows ± 0.24; chance is enough to explain it. A gap that chance allows is not thereby shown to be chance. These two stay without a cause shown by experiment."
],
[
"icr/misses.html#figure-1d-the-cost-of-gaming-5var-skill",
"ICR: where our numbers miss, and why",
"Figure 1d: the cost of gaming 5var-skill",
"Gaming there is nearly free if commits alone win half of the forest's trees, and several times dearer if stars are needed too. That is a property of each forest. Here is CE in each of our repeats, with the study's mean over its own. CE's cost: 0.18 against 0.12, where chance allows ± 0.13; chance is enough to explain it."
],
[
"icr/misses.html#figure-2-ce-s-cost",
"ICR: where our numbers miss, and why",
"Figure 2: CE's cost",
"A forest's nearest accepted island depends on the 500 rows that it saw, so the mean of three repeats is a matter of luck. We give ours the study's three sets of rows. CE's cost: explained. Against the study's 0.51, ours goes from 0.64 to 0.53."
],
[
"icr/misses.html#limits",
"ICR: where our numbers miss, and why",
"Limits",
"We replay the study's rows and seeds with today's scikit-learn and our own search, and draw new people. Only CE is replayed; CR's cells move with it. The tables' own pages keep our own seeds, since a reproduction should not borrow the original's luck. Next, beyond the study: how far from optimal is the papers' search? From notebooks/icr/misses.ipynb. Profile paper; run on 2026-12-29 at commit 30d4bb6."
],
[
"icr/beyond/margin.html",
"Beyond ICR: is it the margin, or the causes?",
"",
"Beyond ICR: is it the margin, or the causes? ◐ partly At ICR's cost, CR that aims at a higher score survives refits and shifts as well as ICR does. 11 of 20 supported, 4 contradicted. ◐ partly Where a model can be gamed, no higher score buys ICR's improvement, nor its survival of retraining on followers. 34 of 36 supported. ICR's advice survives refits and shifts of the data far better than its rivals' does. The papers credit that to acting on causes. But their contest is uneven. Counterfactual explanations (CE) and causal recourse (CR) stop at a score of 0.5, just where the model begins to accept. ICR goes on until improvement is 95% likely, which leaves a wide margin above that line. What is left of ICR's lead if its rivals may spend as much as it does? Set-up: parameters and imports This run replaced those values with:"
],
[
"icr/beyond/margin.html#one-person",
"Beyond ICR: is it the margin, or the causes?",
"One person",
"To make a method aim at a higher score, we hand it a stricter copy of the model. The copy accepts only where the real one scores above that level. In 3var-noncausal, and cause the outcome, and is only a symptom. Here is one person's advice from the papers' genetic search. NaN means \"leave it alone\"."
],
[
"icr/beyond/margin.html#the-experiment",
"Beyond ICR: is it the margin, or the causes?",
"The experiment",
"We take all five SCMs under the corrected protocol, each with the study's classifier, trained on 500 rows as in its further experiments. Rejected people follow each piece of advice with their true noise. CR and ICR are of the individualised kind. Then four things are measured, and for each, higher is better. Measure The share of people who gamma_obs really improve refits are accepted by a model of fresh rows, averaged over three such models shift are accepted by a model of shifted rows followers are accepted after five rounds of retraining on others who followed the same method The shift is the one that does most harm in the study's Table 4. The first cause moves by half a standard deviation, in the direction that helps. The labels are then redrawn so that good outcomes are no more common than before, which raises the bar for everyone. A shift that leaves the labels alone does little more harm than a refit. For the retraining, five waves of people come back, and the rest are judged at the end. A lender learns the outcome only of those whom it accepts. Their rows replace its oldest ones, so the training set keeps its size. Everyone was advised at the start, by the first model. Any retraining loses some advice, so the control retrains on as many waves of ordinary rows. The function below is one repeat. Whoever gets no advice stays as they are, at no cost, and still counts. nb.repeated calls such a function for every combination of labels and seeds, on all cores, and stores the results. There are 10 repeats. The least share of people that any arm advises is 100%. Raise the score, and watch the cost and each measure. ICR has no score, and is the same in every row. By score, for SCM: 3var-causal; solver: genetic search; metric: refits. Bars are 95% intervalsover the repeats."
],
[
"icr/beyond/margin.html#at-equal-cost",
"Beyond ICR: is it the margin, or the causes?",
"At equal cost",
"In each repeat we give CE and CR the mean cost of ICR's advice as a budget, and read their results off the sweep by linear interpolation. A rival that cannot spend that much even at the highest score keeps that score's results. Hollow dots are the papers' contest, at a score of 0.5. Bars are 95% intervals over the repeats. SCMs in which CR spends clearly less than ICR even at the highest score: 5var-skill (24% as much). Read the figure from left to right. After a plain refit, a higher score closes nearly all of CR's gap to ICR. In the other three columns it helps only where CR happens to act on causes. That is so in the two SCMs without symptoms, and in 3var-noncausal once the solver is exact. Where CR games the model, a wider margin only games it harder."
],
[
"icr/beyond/margin.html#verdict",
"Beyond ICR: is it the margin, or the causes?",
"Verdict",
"First, does a margin alone buy ICR's robustness? We allow CR to be a few points behind ICR. Each case is that allowance minus the real gap. Margin. At ICR's cost, CR that aims at a higher score survives refits and shifts as well as ICR does. The test: In each SCM and with each solver, its acceptance after a refit and after a shift is less than 0.05 below ICR's. Verdict: partly. Of the cases that count, 11 of 20 supported, 4 contradicted. It is false in 4 of 20 cases (all with shift; the worst is shift: ga, 3var-noncausal). There is no effect beyond the test's margin in 2 of 20 cases (shift: ga, 3var-causal; shift: ga, 3var-causal-nonlinear). There are too few repeats to tell 3 of 20 cases; about 68 would tell. part cases refits 9 of 10 supported shift 2 of 10 supported, 4 contradicted not supported effect shift: ga, 3var-noncausal -0.829 ± 0.039 contradicted shift: exact, 5var-skill -0.729 ± 0.148 contradicted shift: ga, 5var-skill -0.559 ± 0.109 contradicted shift: ga, 7var-covid -0.109 ± 0.070 contradicted shift: exact, 7var-covid -0.098 ± 0.072 inconclusive shift: ga, 3var-causal -0.027 ± 0.131 inconclusive refits: ga, 3var-noncausal -0.019 ± 0.056 inconclusive shift: ga, 3var-causal-nonlinear +0.011 ± 0.045 inconclusive shift: exact, 3var-causal +0.022 ± 0.028 inconclusive Second, what can a margin not buy? Each case is ICR's lead over a rival at equal cost, in the SCMs that have symptoms. Causality. Where a model can be gamed, no higher score buys ICR's improvement, nor its survival of retraining on followers. The test: In each such SCM and with each solver, ICR improves more people than CE and CR do at its cost, and more of its people are accepted after five rounds of retraining. That lead is larger than after retraining on ordinary rows. Verdict: partly. Of the cases that count, 34 of 36 supported. There are too few repeats to tell 2 of 36 cases; about 41 would tell. part cases improves more 12 of 12 supported survives retraining 11 of 12 supported more than in the control 11 of 12 supported not supported effect survives retraining: exact, 3var-noncausal, ind-cr -0.003 ± 0.008 inconclusive more than in the control: exact, 3var-noncausal, ind-cr -0.003 ± 0.008 inconclusive Given ICR's budget, CR is at most 7 points behind it after a refit, where it was up to 54 behind. That is the worst of five SCMs with the papers' search, once CR may aim at a higher score. After a shift that redraws the labels, the worst gap only goes from 99 points to 88, on 3var-noncausal. With an exact solver that SCM's gap is 1, and the worst is 78, on 5var-skill. Where the model can be gamed, ICR's lead in real improvement stays at 72 to 86 points. With an exact solver it is 2 to 88 points."
],
[
"icr/beyond/margin.html#limits",
"Beyond ICR: is it the margin, or the causes?",
"Limits",
"Equal cost means the same budget on average, and a rival may be unable to spend it all. A margin is the same for everyone, so it must be guessed, while ICR sets each person's by the outcome. A score at which most people get no advice is left out of the interpolation. A forest may never score that high within the person's reach. Followers make up at most a tenth of the training rows here. Another page varies their share. The subpopulation kinds of CR and ICR are not run. What would change the verdict? A model that reads only causes. A high score would then be a high chance of improving, and a list of causes would do ICR's job. Next: how far from optimal is the papers' search? From notebooks/icr/beyond/margin.ipynb. Profile paper; run on 2026-12-29 at commit 9524e25."
],
[
"icr/beyond/search_gap.html",
"Beyond ICR: how far from optimal is the papers' search?",
"",
"Beyond ICR: how far from optimal is the papers' search? ✓ holds On the two linear SCMs, the ICR papers' search overpays for CR and ICR. 32 of 32 supported. ✓ holds On 3var-noncausal, much of CR's gaming comes from the search. 2 of 2 supported. ◐ partly CE and CR game because symptoms are cheap, and stop when symptoms are dear. 17 of 24 supported, 5 contradicted. Every number in the two ICR papers comes out of a genetic search, and neither could check it, having no optimum to compare with. We have one. How much dearer is the search's advice than it need be, would a larger search help, and which conclusions change? The last section asks the same of the costs that the authors chose. Set-up: parameters and imports This run replaced those values with:"
],
[
"icr/beyond/search_gap.html#one-person",
"Beyond ICR: how far from optimal is the papers' search?",
"One person",
"In 3var-causal, feeds and both feed , so a step on alone is worth four steps on . That holds only while and are left alone, and the search holds an action as one step per feature, a gene, so that means a gene of exactly zero. The search starts from other people's rows, so a gene is zero only when that other person happens to share this one's value, to within half a step. How often is that? An action that meets the target is an accepted person's row, far from this one in and . The zeros sit in actions that miss the target, and selection removes those within a generation or two. After that only a mutation can bring a zero back, and it must land on it exactly."
],
[
"icr/beyond/search_gap.html#the-experiment",
"Beyond ICR: how far from optimal is the papers' search?",
"The experiment",
"The four SCMs of Figure 1, at a target of 0.95. We scale both the generations and the population of the papers' search by a factor from 1/8 to 2, so its work grows 256-fold along the axis. Every search, and the exact solver, gets the same people. 10 repeats of 30 rejected people, 36,000 cases in all. As in the papers, means are over the people who get advice: that leaves out 0 cases that met the target already, and 21 failed searches. The mean cost of the search's advice over that of the optimum. Size 1 is the papers'. Bars are 95% intervals over the repeats. A search that fails gives no advice, and drops out of its mean; the sentence above counts those. Does the dearer advice at least improve more people? Pick a world and a measure. By method, for SCM: 3var-causal; metric: mean cost. Bars are 95% intervals over the repeats. The worst case here is ind-icr on 3var-causal. Four times the papers' work removes 35% of its excess. SCMs on which every method is within 10% at the papers' size: 7var-covid. The search does well where features are whole numbers, since zeros are then common and mutation is twenty times as frequent. The exception is a gene that must travel far: commits moves by one at a time."
],
[
"icr/beyond/search_gap.html#how-much-at-full-size",
"Beyond ICR: how far from optimal is the papers' search?",
"How much, at full size?",
"The runs of the four claims have more people and every target, so the headline comes from them. Each of those pages also says how its verdict fares at the optimum. The ICR papers' search asks up to 2.9 times the optimal cost (sub-icr on 3var-causal). That is the worst of 68 cases; the median is 2.3 on 3var-causal, 1.4 on 3var-noncausal, 1.3 on 5var-skill and 1.0 on 7var-covid. The clearest change is in what causal recourse (CR) is seen to do. This is the share whom it improves."
],
[
"icr/beyond/search_gap.html#verdict",
"Beyond ICR: how far from optimal is the papers' search?",
"Verdict",
"A search can never beat the optimum, so overpaying must mean by a margin. Overpayment. On the two linear SCMs, the ICR papers' search overpays for CR and ICR. The test: For each of those methods and each target, it asks over 10% more than the optimum. Verdict: holds. Of the cases that count, 32 of 32 supported. part cases overpays 32 of 32 supported The closest case is “overpays: 3var-noncausal, sub-icr, confidence 0.95”, at +0.273 ± 0.034. A better search might help CR for other reasons than gaming. 3var-causal is the control for that. Gaming by the search. On 3var-noncausal, much of CR's gaming comes from the search. The test: For each kind of CR, the optimum raises the improvement rate by over 0.1 more than it does on 3var-causal, where nothing can be gamed. Verdict: holds. Of the cases that count, 2 of 2 supported. part cases improves more 2 of 2 supported The closest case is “improves more: sub-cr”, at +0.102 ± 0.042. On 3var-noncausal, an exact solver takes the share whom CR improves from 22% to 58%. The cheapest way to move the symptom there is to move its cause, and the papers' search rarely finds it. On the two larger SCMs the solver changes that share by at most 0.8 points."
],
[
"icr/beyond/search_gap.html#is-gaming-a-product-of-the-costs",
"Beyond ICR: how far from optimal is the papers' search?",
"Is gaming a product of the costs?",
"The authors chose what each change costs. In 5var-skill, a year of experience costs as much as 50,000 commits. We multiply the cost of every symptom by a factor that spans four orders of magnitude, and leave the causes as they are. A factor of 1 is the papers' own. In 5var-skill the symptoms start so cheap that we only make them dearer. This section uses the corrected protocol, in which no symptom of 7var-covid gives the outcome away. Whoever gets no advice stays as they are, and still counts among those who might improve. In every setting, at least 100% get some. Bands are 95% intervals over the repeats. The dotted line marks the papers' own costs. CE is the exception. It assumes that a symptom stays put when its cause moves, so in 5var-skill it has to set the symptom itself, at any price. The papers' search also keeps setting symptoms, because it seldom finds an action that leaves a feature alone. Gaming by the costs. CE and CR game because symptoms are cheap, and stop when symptoms are dear. The test: In each SCM that can be gamed, for both methods and both solvers, under 10% of the advice sets a symptom at the highest price, and more people improve there than at the papers' costs. Verdict: partly. Of the cases that count, 17 of 24 supported, 5 contradicted. It is false in 5 of 24 cases (all with stops gaming; the worst is stops gaming: 3var-noncausal, ga, ce). There is no effect beyond the test's margin in 1 of 24 cases (improves more: 3var-noncausal, exact, ind-cr). There are too few repeats to tell 1 of 24 cases; about 11 would tell. part cases stops gaming 7 of 12 supported, 5 contradicted improves more 10 of 12 supported not supported effect stops gaming: 3var-noncausal, ga, ce -0.877 ± 0.023 contradicted stops gaming: 5var-skill, ga, ce -0.877 ± 0.016 contradicted stops gaming: 5var-skill, exact, ce -0.853 ± 0.026 contradicted stops gaming: 3var-noncausal, ga, ind-cr -0.470 ± 0.069 contradicted stops gaming: 5var-skill, ga, ind-cr -0.413 ± 0.127 contradicted improves more: 3var-noncausal, exact, ind-cr +0.000 ± 0.000 inconclusive improves more: 5var-skill, exact, ce +0.160 ± 0.164 inconclusive At the papers' costs, 0% to 100% of CR's optimal advice sets a symptom, and at the highest price 0%. With the papers' search, 0% to 57% does at that price. The optimal advice then improves 63% to 96% of people, by SCM."
],
[
"icr/beyond/search_gap.html#limits",
"Beyond ICR: how far from optimal is the papers' search?",
"Limits",
"\"Optimal\" means on the papers' own lattice, with steps of 0.1 and their cost weights. The exact solver's work grows with the cost to the power of the number of continuous features, so it is no general replacement for a search. What would change the verdict? One more operator. A mutation that sets a gene to zero would let the search find these actions; the page on trade-offs uses one. Next: would another optimiser do better? From notebooks/icr/beyond/search_gap.ipynb. Profile paper; run on 2026-12-29 at commit 9524e25."
],
[
"icr/beyond/optimisers.html",
"Beyond ICR: optimisers made for one objective",
"",
"Beyond ICR: optimisers made for one objective ◐ partly Optimisers for one objective get nearer the optimum than the papers' search, at an equal, small number of evaluations. 12 of 16 supported. The ICR papers give a single objective to an algorithm made for several, and it overpays. The study ends by suggesting algorithms that were made for one. Given as many tries, do they find cheaper advice? CMA-ES samples from a bell curve, and moves and reshapes it toward the best samples. Differential evolution adds the difference of two members of its population to a third. Both get the papers' encoding, starting points and fitness, a population of 30, and their libraries' defaults. Nothing was tuned. They start again whenever they have converged. Set-up: parameters and imports This run replaced those values with:"
],
[
"icr/beyond/optimisers.html#the-score",
"Beyond ICR: optimisers made for one objective",
"The score",
"A search scores the optimal cost over its own: 1 if it finds the optimum, 0.5 if it asks twice as much, and 0 if it finds nothing. So failures stay in every mean. Here is the papers' search, for one person. It asks 6.0 where 1.5 would do, and so scores 0.25."
],
[
"icr/beyond/optimisers.html#the-two-optimisers",
"Beyond ICR: optimisers made for one objective",
"The two optimisers",
"Each is a plug-in solver: a function that takes one person's search. An action is a row of steps, one for each feature. search.starts has the steps to other people's rows, and search.loss gives each action's cost, plus a large penalty if it misses the target. The cheapest action that meets the target is kept, and search.loss ends the function when the evaluations are spent. CMA-ES (Hansen and Ostermeier, 2001) begins at the best of 30 starts, with a bell curve as wide as they are. Differential evolution (Storn and Price, 1997) needs a box to search in. Ours is three times as wide as one that holds the starts and doing nothing."
],
[
"icr/beyond/optimisers.html#the-experiment",
"Beyond ICR: optimisers made for one objective",
"The experiment",
"The papers' four SCMs, at a target of 0.95. An evaluation is one action proposed, whether or not it is new. Three small sizes of the genetic search set the budgets of all three. It also runs at the papers' own size, about a hundred times the largest of those, which the other two do not get. 10 repeats, and 320 searches for each optimiser and budget. 1.4% of all found nothing. Bands are 95% intervals over the repeats. The first three columns are at 1,800 evaluations. At its own size, the papers' search has the higher mean in 4 of 8 rows against cma-es and 2 of 8 rows against differential evolution. By evaluations, for SCM: 3var-causal; method: ind-cr; metric: score. Bars are 95% intervals overthe repeats."
],
[
"icr/beyond/optimisers.html#verdict",
"Beyond ICR: optimisers made for one objective",
"Verdict",
"Optimisers. Optimisers for one objective get nearer the optimum than the papers' search, at an equal, small number of evaluations. The test: For each SCM, method and optimiser, at the largest budget. A search that finds nothing scores zero. Verdict: partly. Of the cases that count, 12 of 16 supported. There is no effect in 3 of 16 cases (nearer: 5var-skill, ind-icr, cma-es; nearer: 5var-skill, ind-icr, differential evolution; nearer: 3var-noncausal, ind-icr, cma-es). There are too few repeats to tell 1 of 16 cases; about 11 would tell. part cases nearer 12 of 16 supported not supported effect nearer: 5var-skill, ind-icr, cma-es +0.000 ± 0.000 inconclusive nearer: 5var-skill, ind-icr, differential evolution +0.000 ± 0.000 inconclusive nearer: 3var-noncausal, ind-icr, cma-es +0.010 ± 0.070 inconclusive nearer: 3var-causal, ind-icr, cma-es +0.055 ± 0.061 inconclusive"
],
[
"icr/beyond/optimisers.html#limits",
"Beyond ICR: optimisers made for one objective",
"Limits",
"All three search one list of numbers, in which \"leave it alone\" is a single point. None is told that it matters, which is what the exact solver knows. Tuning could improve any of them. Next: the whole trade-off. From notebooks/icr/beyond/optimisers.ipynb. Profile paper; run on 2026-12-29 at commit 30d4bb6."
],
[
"icr/beyond/trade_off.html",
"Beyond ICR: the whole trade-off",
"",
"Beyond ICR: the whole trade-off ◐ partly On real objectives too, NSGA-II and NSGA-III do alike. 7 of 12 supported. ICR asks for a target confidence before it gives advice. But how can a person choose between 0.9 and 0.95 without knowing what each would cost? Can we show them the whole trade-off, and can they ask to be accepted as well as to improve? The study ends by proposing just this: use NSGA-II and NSGA-III on real objectives, and let the person choose from the Pareto front, the actions that no other beats on everything at once. With an exact solver we can also say how good their fronts are. Set-up: parameters and imports This run replaced those values with:"
],
[
"icr/beyond/trade_off.html#one-person",
"Beyond ICR: the whole trade-off",
"One person",
"A visitor in 7var-covid who has a fever and no vaccinations. Their front for cost and improvement confidence comes as a table, in which NaN means \"leave it alone\". The table shows every third row. Moving somewhere less dense helps a little at a time, and each covid shot is a leap. A target of 0.3 and a target of 0.7 cost the same for this visitor, which no single answer would have revealed. A front is easy to check by hand. Sort all the actions by cost, and keep each one that is more confident than everything before it. Within a cost of 1.2 there are few enough to list."
],
[
"icr/beyond/trade_off.html#three-objectives",
"Beyond ICR: the whole trade-off",
"Three objectives",
"Improving is not the same as being let in. Given a model, the front gains acceptance as a third objective, and actions on symptoms become worth listing: they buy acceptance and no improvement. The front has 36 actions, of which 10 set a symptom. Someone who knows what they want can skip the picture, and ask for the cheapest action that meets both targets. It must be the cheapest row of the front that does."
],
[
"icr/beyond/trade_off.html#how-good-is-a-genetic-front",
"Beyond ICR: the whole trade-off",
"How good is a genetic front?",
"The usual score is the hypervolume: the share of the box of all costs and confidences that some action of the front beats. For two objectives it is the mean height of the staircase in the first figure."
],
[
"icr/beyond/trade_off.html#the-experiment",
"Beyond ICR: the whole trade-off",
"The experiment",
"Rejected people of two SCMs, with two objectives and with three. Each person's box ends at the least cost that lifts every confidence above 0.95. Both algorithms have a population of 60, and start and cross as in the papers. The papers' mutation hardly ever fires, so here it always does, and sometimes releases a feature. 10 repeats, and 60 people in all who have something to trade off. By generations, for SCM: 3var-noncausal; objectives: 2; metric: share. Bars are 95% intervalsover the repeats. Bands are 95% intervals over the repeats. A high volume need not mean a complete front, so here are the numbers of actions after 40 generations."
],
[
"icr/beyond/trade_off.html#verdict",
"Beyond ICR: the whole trade-off",
"Verdict",
"Is the newer algorithm the better one, now that there is a trade-off to spread along? The study's comparison could not tell. This one can, and the effect is the margin minus the size of their difference. After 40 generations both are near the ceiling, so the shorter searches count too. Fronts. On real objectives too, NSGA-II and NSGA-III do alike. The test: For each SCM, with two objectives and three, their shares of the exact hypervolume are within 0.02 after 3, 10 and 40 generations. Verdict: partly. Of the cases that count, 7 of 12 supported. There is no effect beyond the test's margin in 1 of 12 cases (alike: objectives 3, 3var-noncausal, generations 3). There are too few repeats to tell 4 of 12 cases; about 69 would tell. part cases alike 7 of 12 supported not supported effect alike: objectives 3, 3var-noncausal, generations 10 +0.006 ± 0.014 inconclusive alike: objectives 3, 3var-noncausal, generations 3 +0.006 ± 0.022 inconclusive alike: objectives 3, 7var-covid, generations 10 +0.010 ± 0.024 inconclusive alike: objectives 2, 7var-covid, generations 3 +0.012 ± 0.036 inconclusive alike: objectives 3, 7var-covid, generations 3 +0.018 ± 0.028 inconclusive"
],
[
"icr/beyond/trade_off.html#limits",
"Beyond ICR: the whole trade-off",
"Limits",
"A front that includes acceptance includes gaming, and shows it for what it is: a row with high acceptance and low improvement. Whether to offer such rows is a choice for whoever gives the advice. What would change the verdict? More objectives. NSGA-III was designed for four or more, where NSGA-II's crowding distance breaks down. These fronts are also small enough that a population can hold most of one. Next: how large a shift does advice survive? From notebooks/icr/beyond/trade_off.ipynb. Profile paper; run on 2026-12-29 at commit 30d4bb6."
],
[
"icr/beyond/shift_size.html",
"Beyond ICR: how large a shift does advice survive?",
"",
"Beyond ICR: how large a shift does advice survive? ◐ partly ICR stays more valid than CE and CR under shifts of any size and sign. 308 of 324 supported. ✗ fails A shift of the mean hurts CE and CR more than one of the variance, whatever the signs. 4 of 24 supported, 3 contradicted. The study shifts the data by one fixed amount, finds ICR's advice still valid, and wishes that it had had the computing time to try others. How does invalidity grow with the size of a shift, and where does ICR give way? As before, one feature's noise changes, a second model is fitted on the shifted rows, and invalidity is the share of advised people whom it rejects. We move the noise's mean or its variance, in both directions, and take the labels from the SCM. Set-up: parameters and imports This run replaced those values with:"
],
[
"icr/beyond/shift_size.html#one-person",
"Beyond ICR: how large a shift does advice survive?",
"One person",
"It matters what shifts. In 3var-noncausal, and cause , and the symptom is . If the mean of is , the best possible model has the log-odds A shift in a cause does not appear in it at all. A shift in the symptom moves the boundary by , so a person stays accepted for as long as is below their margin, . Here is each method's advice for one person, and the chance that it is still accepted as the symptom shifts."
],
[
"icr/beyond/shift_size.html#the-experiment",
"Beyond ICR: how large a shift does advice survive?",
"The experiment",
"Both linear SCMs with logistic regression, at the study's reduced settings and a target of 0.95. Each feature's noise has a standard deviation of 1, except that of in 3var-causal, which has 0.1. A size of zero is a plain refit on fresh rows. We take the symptom further than the causes: a larger shift of a cause would leave hardly anyone with to learn from. 12 repeats of 50 rejected people, 261,000 cases in all. As in the papers, means are over the people who get advice: that leaves out 0 cases that met the target already, and 0 failed searches. Bands are 95% intervals over the repeats. The whole table, 30 rows Two different things happen. When a cause shifts, the true boundary stays put, and the second model merely sees less of it; counterfactual explanations (CE) and causal recourse (CR) lose people with no shift at all. They can still lose more: in 3var-causal, shifting carries the rows far from where the advice ended, and the second model has to guess there. When the symptom shifts upward, the boundary really moves, and every method gives way in turn. This table has the largest upward shift up to which each method keeps at least nine people in ten. For the causes, 2 is the largest that we tried. NaN means that it does not even survive a refit. When the symptom shifts up by 2, individualised ICR loses 9% of its people, and at 4 it loses 74%. CE loses 82% to a shift of 0.5. One shift at a time. Try 3var-noncausal and x3, and raise the size. By method, for SCM: 3var-causal; feature: x1; size: -2; metric: share invalidated. Bars are 95%intervals over the repeats."
],
[
"icr/beyond/shift_size.html#the-variance",
"Beyond ICR: how large a shift does advice survive?",
"The variance",
"A size of 1 doubles the variance of the noise, and −4 halves it four times. The whole table, 30 rows When the symptom's noise shrinks, the second model reads off it ever more surely. It then rejects the few whom ICR's advice failed, and can still be fooled by those who set the symptom."
],
[
"icr/beyond/shift_size.html#verdict",
"Beyond ICR: how large a shift does advice survive?",
"Verdict",
"Each case is the invalidity of a rival minus that of ICR, at one shift of one feature. No size is left out, not even those at which everyone loses everything, or nothing. Larger shifts. ICR stays more valid than CE and CR under shifts of any size and sign. The test: For each feature and each shift that was run, each kind of ICR loses fewer people than CE and than CR of its kind. Verdict: partly. Of the cases that count, 308 of 324 supported. There is no effect in 5 of 324 cases (all with loses fewer, 3var-noncausal, x3, size -2; the worst is loses fewer: 3var-noncausal, x3, variance, size -2, sub-icr against ce). There are too few repeats to tell 11 of 324 cases; about 83 would tell. part cases loses fewer 308 of 324 supported not supported effect loses fewer: 3var-noncausal, x3, variance, size -4, sub-icr against ce -0.103 ± 0.049 inconclusive loses fewer: 3var-noncausal, x3, variance, size -4, sub-icr against sub-cr -0.102 ± 0.047 inconclusive loses fewer: 3var-noncausal, x3, variance, size -4, ind-icr against ce -0.083 ± 0.053 inconclusive loses fewer: 3var-noncausal, x3, variance, size -4, ind-icr against ind-cr -0.050 ± 0.054 inconclusive loses fewer: 3var-noncausal, x3, variance, size -2, sub-icr against sub-cr -0.015 ± 0.043 inconclusive loses fewer: 3var-noncausal, x3, variance, size -2, sub-icr against ce -0.012 ± 0.047 inconclusive loses fewer: 3var-noncausal, x3, mean, size -2, ind-icr against ce +0.000 ± 0.000 inconclusive loses fewer: 3var-noncausal, x3, mean, size -2, ind-icr against ind-cr +0.000 ± 0.000 inconclusive loses fewer: 3var-noncausal, x3, mean, size -2, sub-icr against ce +0.000 ± 0.000 inconclusive loses fewer: 3var-noncausal, x3, mean, size -2, sub-icr against sub-cr +0.000 ± 0.000 inconclusive loses fewer: 3var-noncausal, x3, mean, size -1, sub-icr against sub-cr +0.012 ± 0.016 inconclusive loses fewer: 3var-noncausal, x3, mean, size -1, ind-icr against ce +0.015 ± 0.020 inconclusive verdicts.csv has these and 4 more. The study's one shift of the mean hurts more than its one shift of the variance. Is that a rule? Mean or variance. A shift of the mean hurts CE and CR more than one of the variance, whatever the signs. The test: For each method and SCM, averaged over the features, a mean moved by ±0.5 against a variance halved or doubled. Verdict: fails. Of the cases that count, 4 of 24 supported, 3 contradicted. It is false in 3 of 24 cases (hurts more: mean -0.5 against variance doubled, 3var-noncausal, ce; hurts more: mean -0.5 against variance doubled, 3var-noncausal, sub-cr; hurts more: mean -0.5 against variance doubled, 3var-noncausal, ind-cr). There is no effect in 9 of 24 cases (all with hurts more; the worst is hurts more: mean -0.5 against variance doubled, 3var-causal, ce). There are too few repeats to tell 8 of 24 cases; about 26 would tell. part cases hurts more 4 of 24 supported, 3 contradicted not supported effect hurts more: mean -0.5 against variance doubled, 3var-noncausal, ce -0.254 ± 0.061 contradicted hurts more: mean -0.5 against variance doubled, 3var-noncausal, sub-cr -0.252 ± 0.061 contradicted hurts more: mean -0.5 against variance doubled, 3var-noncausal, ind-cr -0.229 ± 0.059 contradicted hurts more: mean +0.5 against variance doubled, 3var-noncausal, sub-cr -0.053 ± 0.048 inconclusive hurts more: mean +0.5 against variance doubled, 3var-noncausal, ce -0.052 ± 0.052 inconclusive hurts more: mean +0.5 against variance doubled, 3var-noncausal, ind-cr -0.028 ± 0.046 inconclusive hurts more: mean -0.5 against variance doubled, 3var-causal, ce -0.021 ± 0.109 inconclusive hurts more: mean -0.5 against variance doubled, 3var-causal, sub-cr -0.011 ± 0.108 inconclusive hurts more: mean -0.5 against variance halved, 3var-causal, ce -0.008 ± 0.093 inconclusive hurts more: mean -0.5 against variance halved, 3var-noncausal, ind-cr -0.008 ± 0.056 inconclusive hurts more: mean -0.5 against variance doubled, 3var-causal, ind-cr -0.005 ± 0.096 inconclusive hurts more: mean -0.5 against variance halved, 3var-noncausal, sub-cr -0.003 ± 0.061 inconclusive verdicts.csv has these and 8 more."
],
[
"icr/beyond/shift_size.html#limits",
"Beyond ICR: how large a shift does advice survive?",
"Limits",
"The people keep their old noise while the population around them changes, as in the study's Appendix D. If the shift reached them too, as a change in how the symptom is measured would, advice that leaves the symptom alone would move with it. What would change the verdict? A shift in the law of itself. ICR's protection is a margin, about in log-odds at this target, and any method can be asked for one. Next: what if the SCM is only estimated? From notebooks/icr/beyond/shift_size.ipynb. Profile paper; run on 2026-12-29 at commit 30d4bb6."
],
[
"icr/beyond/estimated_scm.html",
"Beyond ICR: when the causal model is only estimated",
"",
"Beyond ICR: when the causal model is only estimated ◐ partly With an estimated SCM and the right graph, cautious advice keeps its target, and does so better than a higher target does. 10 of 12 supported. ✗ fails At equal cost, a list of the causes improves nearly as many people as a graph with fitted equations does. 9 of 25 supported, 7 contradicted. ICR's guarantee assumes the true equations, and nobody has those. They are fitted to a table, along a graph that someone drew. What is left of the guarantee, and how much causal knowledge does improvement need at all? There is reason to worry. The solver looks for the cheapest action that seems to pass the target, so it stops just above it, and favours whatever the fit overrates. Set-up: parameters and imports This run replaced those values with:"
],
[
"icr/beyond/estimated_scm.html#one-person",
"Beyond ICR: when the causal model is only estimated",
"One person",
"We fit 3var-noncausal to 500 rows, six times over. Each fit advises the same person, and the true SCM says what that advice is worth. NaN means that a fit gave no advice. By default fit_scm is cautious. It makes 19 more fits that the table leaves plausible, and an action must pass the target under all 20. With cautious=False it gives the plain estimate."
],
[
"icr/beyond/estimated_scm.html#the-experiment",
"Beyond ICR: when the causal model is only estimated",
"The experiment",
"Rejected people of three SCMs get individualised ICR from a fit, by the exact solver. The true SCM is the control. The rival to caution is simply a higher target, one that halves the allowed chance of failure. The function below is one repeat, with a row for each person. nb.repeated calls such a function for every combination of labels and seeds, on all cores, and stores the results. 20 repeats, each with new rows, and 8,640 cases. Cases with no advice, because no action seems to pass: 477. Those are in no mean; the tables have the share who are advised. Bands are 95% intervals over the repeats. All the people of a repeat share one fit, so they tend to fall short together. By rows, for SCM: 3var-causal; metric: share below the target. Bars are 95% intervals over therepeats. Advice that stops at the estimated target is about as likely to be just below the true one as just above. Advice moves in steps, so it overshoots the target a little. That protects most people only once the fit's error is smaller than a step. A higher target is cheaper than caution, and does about as well at some sizes, but it must be guessed. Caution grows and shrinks with the error of the fit. Its price is dearer advice, and with few rows, no advice at all for many people."
],
[
"icr/beyond/estimated_scm.html#one-wrong-edge",
"Beyond ICR: when the causal model is only estimated",
"One wrong edge",
"Now the fit has 10,000 rows, and the graph has one mistake: it lacks an edge from a cause to , or has the edge between and one feature the wrong way round."
],
[
"icr/beyond/estimated_scm.html#verdict-on-caution",
"Beyond ICR: when the causal model is only estimated",
"Verdict on caution",
"Cautious advice. With an estimated SCM and the right graph, cautious advice keeps its target, and does so better than a higher target does. The test: For each SCM and number of rows, under 10% of the advised people have a true confidence below the target. Averaged over the numbers of rows, that share is lower than with a higher target. Verdict: partly. Of the cases that count, 10 of 12 supported. There is no effect beyond the test's margin in 2 of 12 cases (keeps its target: 7var-covid, rows 100; keeps its target: 3var-noncausal, rows 100). part cases keeps its target 7 of 9 supported beats a higher target 3 of 3 supported not supported effect keeps its target: 7var-covid, rows 100 -0.009 ± 0.203 inconclusive keeps its target: 3var-noncausal, rows 100 +0.027 ± 0.107 inconclusive With an estimated SCM, ICR's target is no guarantee. With 500 rows, 40% to 52% of people fall below a target of 0.9, by SCM, though the mean is still 0.89 to 0.90. With our cautious default 0% to 4% do, at 1.4 to 1.8 times the cost, and only 77% to 100% get advice; with simply a higher target, 2% to 18%. Caution cannot mend a wrong edge: the worst of six leaves a mean of 0.16. With one wrong edge our caution advises only 51% of people, against 98% without it. ICR's own guarantee assumes the true equations."
],
[
"icr/beyond/estimated_scm.html#how-much-causal-knowledge-does-improvement-need",
"Beyond ICR: when the causal model is only estimated",
"How much causal knowledge does improvement need?",
"A graph with fitted equations is a lot to ask for. We compare advisers who know less and more, and give all of them the same budget for each person. Adviser Picks the action with the best nothing score from a logistic regression on all the features list of causes score from a logistic regression on the causes alone graph, subpopulation subpopulation confidence, from equations fitted along the graph graph individualised confidence, from the same equations true SCM true confidence. This adviser also sees the hidden cause below The worlds are the papers' five under the corrected protocol, the loan SCM of Karimi et al. (2020), and a random one that is new in each repeat. Each world also gets a hidden common cause: a coin that no table records. Heads raises one cause, picked at random, by about two standard deviations. The two sides of the coin also differ in the log-odds of a good outcome, by the strength. That difference goes the same way as the cause's real effect, and so exaggerates it. At a strength of 0 the coin does nothing. All advisers choose among the same actions. Each action splits a budget at random among one, two or three features. We try seven budgets of growing size. Each person gets the smallest with which the true SCM reaches the target, or the largest if none does. The function below is one repeat. Its people have a bad outcome, and its advisers learn from 2,000 rows. An adviser who knows the causes spends nothing on symptoms. The first three worlds have no symptoms, so knowing nothing is the same there as having the list. Bands are 95% intervals over the repeats. A list stops the gaming, and that is enough where the causes do not move each other, as in 5var-skill. Where they do, the list cannot tell which cause has the most leverage. A hidden cause misleads the fitted graph and the list alike, since both learn from the same rows. A list of causes. At equal cost, a list of the causes improves nearly as many people as a graph with fitted equations does. The test: In each world and at each strength of a hidden cause, it is less than 0.05 behind the graph. With no hidden cause, it is ahead of no knowledge in each world that has symptoms. Verdict: fails. Of the cases that count, 9 of 25 supported, 7 contradicted. It is false in 7 of 25 cases (all with near the graph; the worst is near the graph: strength 6, loan). There are too few repeats to tell 9 of 25 cases; about 90 would tell. part cases ahead of nothing 4 of 4 supported near the graph 5 of 21 supported, 7 contradicted not supported effect near the graph: strength 6, loan -0.622 ± 0.151 contradicted near the graph: strength 0, random -0.514 ± 0.265 contradicted near the graph: strength 2, random -0.511 ± 0.294 contradicted near the graph: strength 6, 3var-causal -0.486 ± 0.227 contradicted near the graph: strength 2, loan -0.442 ± 0.162 contradicted near the graph: strength 2, 3var-causal -0.435 ± 0.209 contradicted near the graph: strength 0, loan -0.410 ± 0.130 contradicted near the graph: strength 6, random -0.169 ± 0.250 inconclusive near the graph: strength 0, 3var-causal -0.151 ± 0.188 inconclusive near the graph: strength 2, 3var-noncausal -0.133 ± 0.126 inconclusive near the graph: strength 0, 3var-causal-nonlinear -0.090 ± 0.093 inconclusive near the graph: strength 0, 3var-noncausal -0.076 ± 0.117 inconclusive verdicts.csv has these and 4 more. Where there are symptoms, a list of the causes takes the share who improve from 8% to 79%, at equal cost. A graph with fitted equations reaches 96%, and the true SCM 96%. The graph adds most in the world random, where it gains 56 points. With the strongest hidden cause it falls up to 39 points behind the true SCM."
],
[
"icr/beyond/estimated_scm.html#limits",
"Beyond ICR: when the causal model is only estimated",
"Limits",
"A repeat in which caution advises nobody has no share, and drops out of that case; verdicts.csv has the number of repeats behind each. Caution allows for too few rows, and for doubt about the form of an equation. It does not allow for a wrong graph or a hidden common cause. The advisers choose among about a hundred actions, so none of them finds the optimum. Their budget comes from the true SCM. A real adviser would have to guess how much to ask for, and that is where a list of causes says least. The regressions are linear, also in the worlds that are not. Education is frozen in the loan SCM, since its range is bounded. Next: what if the model learns from the people who followed its advice? From notebooks/icr/beyond/estimated_scm.ipynb. Profile paper; run on 2026-12-29 at commit 9524e25."
],
[
"icr/beyond/followers.html",
"Beyond ICR: a refit on the people who followed the advice",
"",
"Beyond ICR: a refit on the people who followed the advice ◐ partly ICR's advice survives a refit on the people who followed it, and where a model can be gamed, CE's and CR's does not. 41 of 51 supported. So far every refit has seen people who got no advice. But those who follow it come back, their real outcomes are recorded, and they join the training rows. Does the next model still honour the same advice? König, Fokkema, Freiesleben, Mendler-Dünner and von Luxburg (2025) argue that it need not, if the advice acts on features that are no causes. We had only that paper's abstract and code, so this is our own experiment. Set-up: parameters and imports This run replaced those values with:"
],
[
"icr/beyond/followers.html#one-model",
"Beyond ICR: a refit on the people who followed the advice",
"One model",
"In 5var-skill, commits are a symptom of skill. We let rejected people follow counterfactual explanations (CE), which change symptoms, so their outcome stays as it was. Then the forest learns from half of them, and judges the other half. Of 30 new people who game, the first forest accepts 30, and the second 1."
],
[
"icr/beyond/followers.html#the-experiment",
"Beyond ICR: a refit on the people who followed the advice",
"The experiment",
"We use the study's four SCMs and classifiers, with the exact solver and the corrected protocol. Half of the rejected people follow their advice and come back. The lender learns the true outcome of those whom it then accepts, and refits. The other half are judged by that refit. The training set always has 1,000 rows. Followers replace 5%, 20% or 50% of them, and are drawn with replacement to fill that share. Any refit loses some people, and so does repeating a few rows. The control therefore fills the same share in the same way, from as many ordinary rows. The function below is one repeat. nb.repeated calls such a function for every combination of labels and seeds, on all cores, and stores the results. Bands are 95% intervals over the repeats. On the two larger SCMs, CE and both kinds of CR give nearly the same advice, so their lines hide each other. By method, for SCM: 3var-causal; share: 0.05; metric: share accepted by refits. Bars are 95%intervals over the repeats."
],
[
"icr/beyond/followers.html#verdict",
"Beyond ICR: a refit on the people who followed the advice",
"Verdict",
"A loss is the control's acceptance minus that after the refit on followers. Followers. ICR's advice survives a refit on the people who followed it, and where a model can be gamed, CE's and CR's does not. The test: A loss is the acceptance after a refit on ordinary rows, minus that after a refit on followers. In each SCM and at each share of followers, ICR's loss is below 0.05. In the SCMs that can be gamed, CE's and CR's is above that. Verdict: partly. Of the cases that count, 41 of 51 supported. There is no effect beyond the test's margin in 1 of 51 cases (is lost: 3var-noncausal, share 0.2, ind-cr). There are too few repeats to tell 9 of 51 cases; about 39 would tell. part cases survives 20 of 24 supported is lost 21 of 27 supported not supported effect is lost: 3var-noncausal, share 0.05, ind-cr -0.040 ± 0.079 inconclusive is lost: 3var-noncausal, share 0.2, ind-cr -0.035 ± 0.169 inconclusive survives: 3var-causal, share 0.2, sub-icr +0.027 ± 0.040 inconclusive survives: 3var-causal, share 0.5, sub-icr +0.028 ± 0.050 inconclusive survives: 7var-covid, share 0.05, sub-icr +0.030 ± 0.039 inconclusive survives: 3var-noncausal, share 0.5, sub-icr +0.048 ± 0.055 inconclusive is lost: 3var-noncausal, share 0.05, sub-cr +0.050 ± 0.078 inconclusive is lost: 3var-noncausal, share 0.2, sub-cr +0.057 ± 0.114 inconclusive is lost: 3var-noncausal, share 0.5, ind-cr +0.077 ± 0.172 inconclusive is lost: 3var-noncausal, share 0.5, sub-cr +0.097 ± 0.151 inconclusive A model that learns from those who followed its advice turns on CE and CR. Their acceptance falls by 1 to 78 points, by SCM and method, and ICR's by at most 2.2, against a refit on ordinary rows. Where nothing can be gamed, CE loses 39. That is after one refit, with a fifth of the rows from followers. An SCM that can be gamed need not be: in 3var-noncausal, the cheapest causal advice acts on a cause, and so loses far less than CE's. And advice can be lost with nothing to game: in 3var-causal, CE sends people to unusual rows where the first model is wrong, and their outcomes correct it."
],
[
"icr/beyond/followers.html#limits",
"Beyond ICR: a refit on the people who followed the advice",
"Limits",
"There is one round here, and the page on margins runs five. Everyone follows the advice. A larger share repeats the same followers more often, which a forest can learn by heart; it is judged on other people. Next: the second paper, HARE, for one person. From notebooks/icr/beyond/followers.ipynb. Profile paper; run on 2026-12-29 at commit 30d4bb6."
],
[
"hare/one_person.html",
"HARE, for one person",
"",
"HARE, for one person Many changes would get a rejected person accepted, and they are not equally welcome. One person would rather study, another would rather work longer hours. How can we find the advice that this person prefers, without asking them to write down a cost function? HARE (Human-in-the-Loop Algorithmic Recourse; Kancheti, Vigneswaran, Mishra and Balasubramanian, 2025) asks A-or-B questions. It starts from the advice of any existing method, and repeats three steps: Sample varied candidates around the best advice so far. Pull each back toward the person, until it is only just accepted. Ask the person to compare them, and keep the winner. This notebook builds each step with NumPy alone, and checks it against the library, which is a faster version of the same code. We first watch one round in two dimensions. The last section runs these definitions in a small version of the real experiment, so that any line you change shows up in its table. The people are real rows of the Adult census table, and their preferences are simulated. Only the paper's appendix was available to us. It numbers no equation of the three steps, so we follow the authors' code. Set-up: parameters and imports This run replaced those values with:"
],
[
"hare/one_person.html#the-model-and-the-person",
"HARE, for one person",
"The model and the person",
"A small neural network predicts who earns over $50,000, and we treat that as being accepted. The algorithm uses three things of it: model.probability(rows) is its score . model.accepts(rows) says whether that is at least 0.5. model.loss_gradient(rows) is the gradient of with respect to the features. Inside the algorithm every column is scaled to run from 0 to 1. The schema says which columns are free, which means that they are numbers that a person can change. For the picture we freeze all but two, and take the first clearly rejected person who could be accepted through either of them alone. The network is right on 80% of held-out rows. It scores this person 0.32, and accepts from 0.5."
],
[
"hare/one_person.html#a-starting-recourse",
"HARE, for one person",
"A starting recourse",
"A recourse is an accepted row that the person could move to. HARE refines one that another method supplies. We use Wachter's, which is Equation 3 of the appendix. It follows the gradient of from the person, and stops at the first accepted point. The weight says how much the distance counts. It knows nothing of what the person prefers."
],
[
"hare/one_person.html#step-1-actionablesampling",
"HARE, for one person",
"Step 1: ActionableSampling",
"We want steps of length 1 away from the recourse . They should end somewhere accepted, and point in different directions. So HARE minimises The first term pushes each step toward acceptance. The second pushes it away from the step that is most like it. To keep the lengths at 1, we optimise free vectors and set . Only the part of a gradient that is perpendicular to can then turn it, which is the last line below. The optimiser is Adam. It moves along a running mean of the gradient, and divides that by the gradient's typical size. The sampler starts from random vectors, and optimises them over all 13 columns. Only afterwards are the columns that are not free set to zero, which is why the steps differ in length in the picture below. The model accepts 7 of the 16 samples. The others are dropped. Here is the first check against the library. A check never stops the notebook, since you may have changed a line on purpose. It tells you in a sentence. ✓ The sampler agrees with the library, to within 0.001."
],
[
"hare/one_person.html#step-2-boundarypointsearch",
"HARE, for one person",
"Step 2: BoundaryPointSearch",
"A candidate deep in the accepted region asks for more than the model needs. So bisect the line from the person to the candidate, and keep the accepted end. ✓ The bisection agrees with the library, to within 0.001."
],
[
"hare/one_person.html#step-3-the-questions",
"HARE, for one person",
"Step 3: the questions",
"The best option so far meets each challenger in turn, and the person says which of the two they prefer. The last one standing wins the round. The paper's simulated user has an ideal recourse in mind, which HARE never sees. They prefer whichever option is nearer to it. Ours would rather work longer than study, so their ideal is the boundary point straight above them in the picture."
],
[
"hare/one_person.html#the-rounds",
"HARE, for one person",
"The rounds",
"A round is those three steps. The budget is the most questions that the person will answer, and each sample takes one. HARE spends its whole budget on one round. Multi-HARE spends it on rounds of five samples, each centred on the last winner. Two measures say how close the advice is to the ideal. The paper calls the ideal the \"ground truth\", which gives them their names. One is the ground-truth proximity, . The other is the ground-truth deviation, or error of direction, It is 0 if the advice points straight at the ideal, and 1 if it is at a right angle. Here are both after each round of Multi-HARE."
],
[
"hare/one_person.html#try-it",
"HARE, for one person",
"Try it",
"Drag the question from 0 to 15. The two options on offer are circled, those that lost before are grey, and the advice so far is blue. Then change what the person wants, and how often they err. Question 2: the user picks A. The error of the advice's direction is 0.28."
],
[
"hare/one_person.html#the-other-measures",
"HARE, for one person",
"The other measures",
"The paper reports three more things of the advice. Proximity is how far it moves the person. Sparsity is how many columns it changes. Redundancy is how many of those changes could be undone, one at a time, without losing acceptance."
],
[
"hare/one_person.html#the-experiment-with-your-definitions",
"HARE, for one person",
"The experiment, with your definitions",
"This is a small version of the paper's Tables 8 and 10, on Adult. All four free columns may now change: education, hours, capital gain and capital loss. The library supplies each person with Wachter's start, and with an ideal, which is a random accepted row drawn as in the paper. It also lends its random draws, so that we can compare the advice person by person. The table has the mean error of direction, where lower is better. The row base is Wachter's start, before any question. The paper's numbers are means over four networks, and its simulated users share their random draws, so they will not match ours closely. With the definitions above, Multi-HARE takes the error of direction from 1.01 to 0.09. That is the mean over 60 simulated people. ✓ The mean error of each design agrees with the library, to within 0.01."
],
[
"hare/one_person.html#three-edits-to-try",
"HARE, for one person",
"Three edits to try",
"Change one line, then run that cell and all below it. The column here changes, and a check tells you where you have left the library. Let the samples bunch up. Set DIVERSITY = 0. All the steps now point the same way, toward a higher score, and the error after 30 questions about doubles. Skip the bisection. In one_round, replace bisect(x, each) by each. The advice then asks for more than the model needs. The error of direction even falls, since it ignores how far the advice goes. The ablations measure the distance too. Let the person err. In prefers, wrap the comparison as (…) != (np.random.random() < 0.2), so that a fifth of the answers are wrong. One late mistake throws away the best option, and nothing brings it back."
],
[
"hare/one_person.html#where-text-code-and-this-project-differ",
"HARE, for one person",
"Where text, code and this project differ",
"We clipped the samples to the table's range, which is our corrected protocol. The authors' code does not, and can advise a negative number of hours. The tables are run both ways. The paper's text has five rounds of six samples, and its code six rounds of five. We follow the code. Advice ends within of the boundary, and whole numbers come out fractional, such as 9.57 years of education. It has no margin for a refit or for rounding. The tables put HARE to the test on more people and models: does it lower their costs? From notebooks/hare/one_person.ipynb. Profile paper; run on 2026-12-29 at commit 30d4bb6."
],
[
"hare/table_7_linear_cost.html",
"HARE Table 7: users with a cost",
"",
"HARE Table 7: users with a cost ✓ holds The answers of users with linear costs lower their cost. 36 of 36 supported. ◐ partly That gain comes from the answers, and not only from pulling the advice back to the boundary. 35 of 36 supported. numbers Against HARE's Table 7, 23 of 24 comparisons are within their limits. HARE assumes nothing about why a person prefers one option to another. Its main experiments simulate people with an ideal recourse in mind. Does it also help people who simply find some changes harder than others? Table 7 of the paper's appendix gives each simulated user a weight from 0.1 to 5 for every feature, and has them choose the option with the lower cost where is the person, and every column is scaled from 0 to 1. The claim is that after 30 questions, HARE and Multi-HARE cost less than the advice they started from, whichever method gave it. Set-up: parameters and imports This run replaced those values with:"
],
[
"hare/table_7_linear_cost.html#one-person",
"HARE Table 7: users with a cost",
"One person",
"Take a person whom the neural network rejects in the Adult table, with Wachter's advice as the start. HARE never sees the weights, only the choices. The row of weights says what this user finds hard. See where the advice has moved the effort to. The library's simulated user makes the same choices."
],
[
"hare/table_7_linear_cost.html#the-experiment",
"HARE Table 7: users with a cost",
"The experiment",
"Three real tables, two classifiers (the neural network, ann, and a linear one), and three generators for the starting advice: Wachter follows the model's gradient until it accepts. Growing Spheres (gs) tries random points at growing distances. FACE picks a real, accepted row a few hops away in a graph of neighbours. The published protocol is what the authors' code ran. Under the corrected one, users are independent of each other, and every option stays in range and leaves frozen features alone. One arm is our control: winner only with a budget of 0 just pulls the start back to the boundary. Seeds: 4 published and 10 corrected. Each has a newly trained model and up to 100 simulated users. As in the paper, means leave out the users who have no starting advice or no ideal: 1.8% of all, and at most 24% (wachter on compas). The narrow network sometimes collapses and accepts everyone. We then train it again from new weights and keep the seed; collapses counts those trainings."
],
[
"hare/table_7_linear_cost.html#beside-the-paper",
"HARE Table 7: users with a cost",
"Beside the paper",
"Read each panel from left to right: the cost of the start (base), then after HARE, then after Multi-HARE. The claim is that it falls. Points are means over the seeds, and bars are 95% intervals. This is the network. One panel at a time, for either classifier. Under their protocol the saving is largest from FACE, whose start is a real row, and so far away. By variant, for data set: adult; classifier: ann; generator: wachter; metric: mean cost. Bars are95% intervals over the repeats. The paper's bars are long because, in its code, the users of one seed mostly share a single set of weights. Four seeds are then little more than four users. Our published protocol replays those same random draws; the corrected one gives everyone their own. The table's other measure is proximity, the plain distance . HARE is not asked to lower it. Under the published protocol the mean absolute error is 0.034, and 105 of 108 cells are within 0.1 or the paper's own sd. The largest miss is cost on adult (linear, face, base): 2.31 against 1.79 ± 0.11. Against HARE's Table 7, 23 of 24 comparisons are within their limits. comparison cells ours limit error, cost, base, adult 6, by classifier × generator 0.124 0.08 miss error, cost, hare, adult 6, by classifier × generator 0.049 0.08 error, cost, multi_hare, adult 6, by classifier × generator 0.032 0.08 error, cost, base, compas 6, by classifier × generator 0.034 0.08 error, cost, hare, compas 6, by classifier × generator 0.020 0.08 error, cost, multi_hare, compas 6, by classifier × generator 0.031 0.08 error, cost, base, credit 6, by classifier × generator 0.073 0.08 error, cost, hare, credit 6, by classifier × generator 0.047 0.08 error, cost, multi_hare, credit 6, by classifier × generator 0.040 0.08 error, proximity, base, adult 6, by classifier × generator 0.043 0.08 error, proximity, hare, adult 6, by classifier × generator 0.024 0.08 error, proximity, multi_hare, adult 6, by classifier × generator 0.022 0.08 error, proximity, base, compas 6, by classifier × generator 0.010 0.08 error, proximity, hare, compas 6, by classifier × generator 0.012 0.08 error, proximity, multi_hare, compas 6, by classifier × generator 0.019 0.08 error, proximity, base, credit 6, by classifier × generator 0.011 0.08 error, proximity, hare, credit 6, by classifier × generator 0.016 0.08 error, proximity, multi_hare, credit 6, by classifier × generator 0.009 0.08 share of cells in tolerance, cost, base 18, by dataset × classifier × generator 0.944 0.85 share of cells in tolerance, cost, hare 18, by dataset × classifier × generator 0.944 0.85 share of cells in tolerance, cost, multi_hare 18, by dataset × classifier × generator 1.000 0.85 share of cells in tolerance, proximity, base 18, by dataset × classifier × generator 0.944 0.85 share of cells in tolerance, proximity, hare 18, by dataset × classifier × generator 1.000 0.85 share of cells in tolerance, proximity, multi_hare 18, by dataset × classifier × generator 1.000 0.85 The page on the misses looks into FACE on Adult."
],
[
"hare/table_7_linear_cost.html#could-a-person-follow-the-advice",
"HARE Table 7: users with a cost",
"Could a person follow the advice?",
"Cheap advice is no use if it asks for a negative number of prior convictions, or for another age. For Multi-HARE's final advice, here are the share with a value out of range, the number of frozen features changed, and the paper's other measures. Out of range: 53% of the advice as published, and 0% when corrected."
],
[
"hare/table_7_linear_cost.html#verdict",
"HARE Table 7: users with a cost",
"Verdict",
"The paper claims a lower cost than the start's. That is an easy test, since a user who never errs keeps the start unless something is cheaper. Part of the saving also needs no question, since HARE pulls the start back to the boundary. So our stress test asks what the answers add. Independent users count, so it is the corrected protocol that is judged. HARE Table 7. The answers of users with linear costs lower their cost. “HARE and Multi-HARE have lower costs when compared to the base recourse method.” (HARE, Appendix B.1) The test: For each table, classifier and generator, HARE and Multi-HARE each cost less than the generator's advice. Verdict: holds. Of the cases that count, 36 of 36 supported. part their protocol corrected protocol (counts) saves 24 of 36 supported 36 of 36 supported The closest case is “saves: compas, ann, gs, hare, budget 30”, at +0.032 ± 0.005. HARE Table 7, stress. That gain comes from the answers, and not only from pulling the advice back to the boundary. This is a stress test: our own reading, which is stricter than the paper's. The test: For each table, classifier and generator, HARE and Multi-HARE each cost over 5% less than the start that is pulled back to the boundary with no question. Verdict: partly. Of the cases that count, 35 of 36 supported. There are too few repeats to tell 1 of 36 cases; about 15 would tell. part their protocol corrected protocol (counts) saves 10 of 36 supported 35 of 36 supported not supported effect saves: credit, ann, face, multi_hare, budget 30 +0.017 ± 0.023 inconclusive The margin is ours. With none, the saving is clear in 36 of 36 cases."
],
[
"hare/table_7_linear_cost.html#where-text-code-and-this-project-differ",
"HARE Table 7: users with a cost",
"Where text, code and this project differ",
"The appendix says that the classifiers are trained with Adam. The code uses RMSprop, and leaves the linear one far from converged. The table depends on that, so we do the same. The appendix has five rounds of six candidates for Multi-HARE, and the code six rounds of five. We follow the code. The published FACE protects none of the frozen features, and HARE does not repair that. The authors' train and test split had no seed, so ours has other people in it. docs/differences.md has the full list. What would change the verdict? Mistakes. A user with a cost who errs can end up worse off than with no questions. Next: what if users make mistakes? From notebooks/hare/table_7_linear_cost.ipynb. Profile paper; run on 2026-12-29 at commit 30d4bb6."
],
[
"hare/table_8_bernoulli_noise.html",
"HARE Table 8: users who make mistakes",
"",
"HARE Table 8: users who make mistakes ✓ holds Multi-HARE still helps when answers are wrong at random. 72 of 72 supported. ✓ holds With one answer in ten wrong, the best of six wins its round 74% of the time. 1 of 1 supported. numbers Against HARE's Table 8, 16 of 17 comparisons are within their limits. People misclick, tire and change their minds. In HARE, one wrong answer can throw away the best option found so far. How many wrong answers can it take? Table 8 of the paper's appendix flips each answer with a fixed chance , from 1% to 20%. The claim is that Multi-HARE is fairly robust: even then its advice is nearer to the user's ideal than the advice it started from. Each simulated user has an ideal recourse , far from their own row , and prefers the option nearer to it. The advice is judged by its distance from the ideal, GTP, and by its direction error, GTD, which is 0 for the right direction and 1 for a right angle: Set-up: parameters and imports This run replaced those values with:"
],
[
"hare/table_8_bernoulli_noise.html#one-person",
"HARE Table 8: users who make mistakes",
"One person",
"A rejected person of the Adult table, with Wachter's advice as the start. Each question has a uniform number of its own, and the answer is flipped when that number falls in the top . Without mistakes the distance never rises after the first question. With them it can jump at any time, and a late mistake leaves no questions to recover. The library's simulated user ends at the same place."
],
[
"hare/table_8_bernoulli_noise.html#try-it",
"HARE Table 8: users who make mistakes",
"Try it",
"The same on a picture, for a person who may change only two things. Step to a ✗, which is a wrong answer, and see whether later questions undo it. Then try 40%, or a small budget. Question 2: the user picks A. The error of the advice's direction is 0.28."
],
[
"hare/table_8_bernoulli_noise.html#the-experiment",
"HARE Table 8: users who make mistakes",
"The experiment",
"The neural network, on three tables, from three starting generators. All noise levels meet the same users, with the same luck. Table 7's notebook describes the generators and the two protocols. Seeds: 4 published and 10 corrected. Each has a newly trained model and up to 100 simulated users. As in the paper, means leave out the users who have no starting advice or no ideal: 3.7% of all, and at most 24% (wachter on compas)."
],
[
"hare/table_8_bernoulli_noise.html#beside-the-paper",
"HARE Table 8: users who make mistakes",
"Beside the paper",
"\"Base\" is the starting advice, before any question. To its right the mistakes grow more frequent, and the claim is that every dot stays below the base. Points are means over the seeds, and bars are 95% intervals. One panel at a time, by either measure. Look for a place where the paper's dots stand still and then leap, as GTD does on Adult from gs: it has few distinct users. By chance of a wrong answer, for data set: adult; classifier: ann; generator: wachter; metric:GTP (distance to ideal). Bars are 95% intervals over the repeats. Under the published protocol the mean absolute error is 0.044, and 104 of 108 cells are within 0.1 or the paper's own sd. The largest miss is GTD on compas (ann, wachter, base): 0.59 against 0.75 ± 0.30. GTP stays high even without mistakes. One reason is in the simulated users: the published code clips each ideal to the table's range after checking it, so the model may reject the very point that the user is steering toward. This is the share of such ideals."
],
[
"hare/table_8_bernoulli_noise.html#the-trend",
"HARE Table 8: users who make mistakes",
"The trend",
"The mean GTD over all data sets and generators, at each level of noise. From no mistakes to 20%, GTD rises by 0.30 (the paper: 0.29). That is 45% of what the questions had gained. Against HARE's Table 8, 16 of 17 comparisons are within their limits. comparison cells ours limit error, GTP, base, adult 3, by generator 0.006 0.08 error, GTP, multi_hare, adult 15, by generator × noise 0.036 0.08 error, GTP, base, compas 3, by generator 0.008 0.08 error, GTP, multi_hare, compas 15, by generator × noise 0.024 0.08 error, GTP, base, credit 3, by generator 0.010 0.08 error, GTP, multi_hare, credit 15, by generator × noise 0.032 0.08 error, GTD, base, adult 3, by generator 0.022 0.08 error, GTD, multi_hare, adult 15, by generator × noise 0.043 0.08 error, GTD, base, compas 3, by generator 0.124 0.08 miss error, GTD, multi_hare, compas 15, by generator × noise 0.059 0.08 error, GTD, base, credit 3, by generator 0.061 0.08 error, GTD, multi_hare, credit 15, by generator × noise 0.073 0.08 share of cells in tolerance, GTP, base 9, by dataset × generator 1.000 0.85 share of cells in tolerance, GTP, multi_hare 45, by dataset × generator × noise 1.000 0.85 share of cells in tolerance, GTD, base 9, by dataset × generator 1.000 0.85 share of cells in tolerance, GTD, multi_hare 45, by dataset × generator × noise 0.911 0.85 rise of GTD 2 means over 9 0.300 0.2"
],
[
"hare/table_8_bernoulli_noise.html#verdict",
"HARE Table 8: users who make mistakes",
"Verdict",
"Each case is the start's GTP or GTD minus Multi-HARE's, for the same users. Independent users count, so it is the corrected protocol that is judged. HARE Table 8. Multi-HARE still helps when answers are wrong at random. “HARE is fairly robust to user noise, as it has better GTP&GTD scores compared to the baseline recourse generator.” (HARE, Table 8) The test: For each table, generator and rate of mistakes up to 20%, both GTP and GTD are below the start's. Verdict: holds. Of the cases that count, 72 of 72 supported. part their protocol corrected protocol (counts) better 48 of 72 supported 72 of 72 supported The closest case is “better: compas, wachter, noise 0.2, GTP”, at +0.103 ± 0.023."
],
[
"hare/table_8_bernoulli_noise.html#the-chance-of-0-74",
"HARE Table 8: users who make mistakes",
"The chance of 0.74",
"The appendix says that with a tenth of the answers wrong, the best of six options wins its round with a chance of about 0.74. It pairs options at random: with left, the best is in the next pair with chance , and then loses with chance . In the code the winner stays on, so the best must win every question after it enters. HARE Appendix B.2. With one answer in ten wrong, the best of six wins its round 74% of the time. “leads to a correct choice with only a probability of ≈ 0.74 at each time step.” (HARE, Appendix B.2) The test: In simulated rounds with the random pairs that the appendix describes, the share is within 0.01 of 0.74. Verdict: holds. Of the cases that count, 1 of 1 supported. part random pairs (counts) the code's order near 0.74 1 of 1 supported 0 of 1 supported, 1 contradicted The closest case is “near 0.74”, at +0.009 ± 0.002."
],
[
"hare/table_8_bernoulli_noise.html#where-text-code-and-this-project-differ",
"HARE Table 8: users who make mistakes",
"Where text, code and this project differ",
"The appendix says that pairs are picked at random. The code lets the best so far meet each challenger in a fixed order, and so do we. The ablations run both. In the code, the users of one seed mostly share one direction for their ideal and one sequence of mistakes. One unlucky last answer then hits a hundred users at once, which explains the paper's long bars and sudden jumps. Our published protocol replays those draws, and our corrected one does not. Under FACE, the mistakes follow a random subsample that we cannot replay exactly, so those rows agree in distribution only. docs/differences.md has the full list. What would change the verdict? A better start. The base advice knows nothing of the ideal, so it is an easy mark. Mistakes that are not independent, such as a user who tires near the end, would also hurt more, since the last answers count most. Next: mistakes that depend on the question. From notebooks/hare/table_8_bernoulli_noise.ipynb. Profile paper; run on 2026-12-29 at commit 30d4bb6."
],
[
"hare/table_9_logistic_noise.html",
"HARE Table 9: mistakes on close calls",
"",
"HARE Table 9: mistakes on close calls ✓ holds Multi-HARE still helps when users confuse similar options. 18 of 18 supported. numbers Against HARE's Table 9, 14 of 16 comparisons are within their limits. In Table 8 every answer is equally likely to be wrong. Real people confuse options that look alike, and rarely confuse options that are far apart. Does Multi-HARE cope with such mistakes? Table 9 of the paper's appendix says that it does. There the chance of a wrong answer falls with the distance between the two options. But the formula that the appendix prints is not the one in the authors' code, so we run both. As before, GTP is the distance from the advice to the simulated user's ideal, and GTD its direction error, from 0 for the right direction to 1 for a right angle. Set-up: parameters and imports This run replaced those values with:"
],
[
"hare/table_9_logistic_noise.html#two-formulas",
"HARE Table 9: mistakes on close calls",
"Two formulas",
"The appendix says that its constants give a noise level of 0.1 at . That tells us which one was meant. At the printed formula gives 0.731, and the code's gives 0.119."
],
[
"hare/table_9_logistic_noise.html#one-person",
"HARE Table 9: mistakes on close calls",
"One person",
"Which distances does a dialogue meet? Here is a rejected person of the Adult table, who errs by the code's formula. Over these 30 questions the mean chance of a mistake is 8% as run, and 62% as printed. Above the dotted line, a user is wrong more often than a coin, and the dialogue steers away from what they want."
],
[
"hare/table_9_logistic_noise.html#the-experiment",
"HARE Table 9: mistakes on close calls",
"The experiment",
"The neural network, on three tables, from three starting generators; Table 7's notebook describes them and the two protocols. The last arm is ours: the paper has no numbers for its printed formula. Seeds: 4 published and 10 corrected. Each has a newly trained model and up to 100 simulated users. As in the paper, means leave out the users who have no starting advice or no ideal: 3.7% of all, and at most 24% (wachter on compas)."
],
[
"hare/table_9_logistic_noise.html#beside-the-paper",
"HARE Table 9: mistakes on close calls",
"Beside the paper",
"Each panel has the starting advice (\"base\"), Multi-HARE with no mistakes (\"0\"), and with mistakes by the code's formula (\"logistic\"). The claim is that the third stays below the first. Points are means over the seeds, and bars are 95% intervals. One panel at a time, by either measure. On COMPAS, from Wachter's start, the paper's mistakes cost far more than ours. By chance of a wrong answer, for data set: adult; classifier: ann; generator: wachter; metric:GTP (distance to ideal). Bars are 95% intervals over the repeats. Under the published protocol the mean absolute error is 0.044, and 53 of 54 cells are within 0.1 or the paper's own sd. The largest miss is GTD on compas (ann, wachter, multi_hare, budget 30, noise logistic): 0.38 against 0.73 ± 0.38. Against HARE's Table 9, 14 of 16 comparisons are within their limits. comparison cells ours limit error, GTP, base, adult 3, by generator 0.006 0.08 error, GTP, multi_hare, adult 6, by generator × noise 0.011 0.08 error, GTP, base, compas 3, by generator 0.008 0.08 error, GTP, multi_hare, compas 6, by generator × noise 0.036 0.08 error, GTP, base, credit 3, by generator 0.010 0.08 error, GTP, multi_hare, credit 6, by generator × noise 0.076 0.08 error, GTD, base, adult 3, by generator 0.022 0.08 error, GTD, multi_hare, adult 6, by generator × noise 0.016 0.08 error, GTD, base, compas 3, by generator 0.124 0.08 miss error, GTD, multi_hare, compas 6, by generator × noise 0.102 0.08 miss error, GTD, base, credit 3, by generator 0.061 0.08 error, GTD, multi_hare, credit 6, by generator × noise 0.038 0.08 share of cells in tolerance, GTP, base 9, by dataset × generator 1.000 0.85 share of cells in tolerance, GTP, multi_hare 18, by dataset × generator × noise 0.944 0.85 share of cells in tolerance, GTD, base 9, by dataset × generator 1.000 0.85 share of cells in tolerance, GTD, multi_hare 18, by dataset × generator × noise 1.000 0.85 The page on the misses looks into Wachter on COMPAS."
],
[
"hare/table_9_logistic_noise.html#which-formula-made-the-table",
"HARE Table 9: mistakes on close calls",
"Which formula made the table?",
"The mean GTD over all data sets and generators, with the printed formula added. Table 9 has a mean GTD of 0.40. The code's formula gives 0.33, and the printed one 0.95."
],
[
"hare/table_9_logistic_noise.html#verdict",
"HARE Table 9: mistakes on close calls",
"Verdict",
"The printed formula is a misprint, and no evidence against the claim, so we judge with the code's. First, the paper's own table: these are the cells in which it is no better than the start. Each case of ours is the start's GTP or GTD minus Multi-HARE's, for the same users. Independent users count, so it is the corrected protocol that is judged. HARE Table 9. Multi-HARE still helps when users confuse similar options. “HARE is fairly robust to user noise, as it has better GTP&GTD scores compared to the baseline recourse generator.” (HARE, Table 9) The test: For each table and generator, with the formula for mistakes that its code has, both GTP and GTD are below the start's. Verdict: holds. Of the cases that count, 18 of 18 supported. part their protocol corrected protocol (counts) better 14 of 18 supported 18 of 18 supported The closest case is “better: compas, wachter, GTP”, at +0.167 ± 0.030."
],
[
"hare/table_9_logistic_noise.html#where-text-code-and-this-project-differ",
"HARE Table 9: mistakes on close calls",
"Where text, code and this project differ",
"The printed formula contradicts the appendix's own sentence about it, so we read it as a misprint. The paper's cells are compared with the code's formula. The users of one seed share their mistakes under the published protocol, as in Table 8. docs/differences.md has the full list. What would change the verdict? Another idea of a close call. Both formulas look at how far the options are from each other. A person is more likely to hesitate when two options are equally good, however different they are, and those mistakes would cost less. Next: how few questions are enough? From notebooks/hare/table_9_logistic_noise.ipynb. Profile paper; run on 2026-12-29 at commit 30d4bb6."
],
[
"hare/table_10_budget.html",
"HARE Table 10: how few questions are enough?",
"",
"HARE Table 10: how few questions are enough? ✓ holds Even a few questions give a gain. 54 of 54 supported. ✓ holds More questions give more. 18 of 18 supported. numbers Against HARE's Table 10, 14 of 17 comparisons are within their limits. The other tables allow 30 questions, and few people would answer 30. What does HARE gain from a handful? Table 10 of the paper's appendix runs one round with a budget of 1 to 9 questions. The claim is that even a few give a clear gain, and that more give more. Each simulated user prefers the option nearer to their ideal recourse . The advice for the person is judged by Set-up: parameters and imports This run replaced those values with:"
],
[
"hare/table_10_budget.html#one-person",
"HARE Table 10: how few questions are enough?",
"One person",
"With a budget of , HARE samples candidates once, and the user picks among them and the start. A user who never errs simply ends with the option nearest to their ideal, so we can predict the result from the list of options alone. Each budget samples afresh, so for one person a larger budget can come out worse. Only the average must fall."
],
[
"hare/table_10_budget.html#try-it",
"HARE Table 10: how few questions are enough?",
"Try it",
"One round, on a picture, for a person who may change only two things. A larger budget spreads more options along the boundary, so one is likelier to lie near the ideal. Question 2: the user picks A. The error of the advice's direction is 0.29."
],
[
"hare/table_10_budget.html#the-experiment",
"HARE Table 10: how few questions are enough?",
"The experiment",
"The neural network with Wachter's advice as the start, on three tables. Table 7's notebook describes the two protocols. Seeds: 4 published and 10 corrected. Each has a newly trained model and up to 100 simulated users. As in the paper, means leave out the users who have no starting advice or no ideal: 11.0% of all, and at most 24% (wachter on compas)."
],
[
"hare/table_10_budget.html#beside-the-paper",
"HARE Table 10: how few questions are enough?",
"Beside the paper",
"The claim is that a few questions already lower the error, and that more lower it further. Points are means over the seeds, and bars are 95% intervals. Note the jump from 9 to 30 on the horizontal axis. One data set at a time, by either measure. Credit has the most free features, and keeps the largest share of its starting error. By budget of questions, for data set: adult; classifier: ann; generator: wachter; metric: GTP(distance to ideal). Bars are 95% intervals over the repeats. Under the published protocol the mean absolute error is 0.051, and 65 of 66 cells are within 0.1 or the paper's own sd. The largest miss is GTD on compas (ann, wachter, hare, budget 3, noise 0): 0.43 against 0.73 ± 0.32. The paper's curves zig-zag, and ours do not. The page on the misses tests why. A budget is also only a limit. A rejected candidate is dropped without being replaced, so this many questions are really asked."
],
[
"hare/table_10_budget.html#the-trend",
"HARE Table 10: how few questions are enough?",
"The trend",
"The mean GTD over the three tables, at each budget. Budget 0 is the starting advice. Bands are 95% intervals over the repeats. From 1 question to 9, GTD falls by 0.39 (the paper: 0.44). A budget of five gives 67% of the gain of thirty. Against HARE's Table 10, 14 of 17 comparisons are within their limits. comparison cells ours limit error, GTP, base, adult 1 0.002 0.08 error, GTP, hare, adult 10, by budget 0.022 0.08 error, GTP, base, compas 1 0.022 0.08 error, GTP, hare, compas 10, by budget 0.022 0.08 error, GTP, base, credit 1 0.015 0.08 error, GTP, hare, credit 10, by budget 0.010 0.08 error, GTD, base, adult 1 0.013 0.08 error, GTD, hare, adult 10, by budget 0.059 0.08 error, GTD, base, compas 1 0.162 0.08 miss error, GTD, hare, compas 10, by budget 0.127 0.08 miss error, GTD, base, credit 1 0.117 0.08 miss error, GTD, hare, credit 10, by budget 0.061 0.08 share of cells in tolerance, GTP, base 3, by dataset 1.000 0.85 share of cells in tolerance, GTP, hare 30, by dataset × budget 1.000 0.85 share of cells in tolerance, GTD, base 3, by dataset 1.000 0.85 share of cells in tolerance, GTD, hare 30, by dataset × budget 0.967 0.85 fall of GTD 2 means over 3 0.387 0.25"
],
[
"hare/table_10_budget.html#verdict",
"HARE Table 10: how few questions are enough?",
"Verdict",
"Each case is the start's GTP or GTD minus HARE's, for the same users. Independent users count, so it is the corrected protocol that is judged. These users choose by GTP and never err, so GTP can rise only through the bisection of the start. GTD can go either way. HARE Table 10. Even a few questions give a gain. “even for a small number of queries, there is significant gain in GTP and GTD for all three datasets.” (HARE, Appendix B.3) The test: For each table and each budget from 1 to 9, both GTP and GTD are below the start's. Verdict: holds. Of the cases that count, 54 of 54 supported. part their protocol corrected protocol (counts) better 35 of 54 supported 54 of 54 supported The closest case is “better: compas, budget 1, GTP”, at +0.012 ± 0.006. HARE Table 10, more. More questions give more. “in general as the number of comparison queries increases, we get more personalized recourses.” (HARE, Appendix B.3) The test: For each table, both GTP and GTD fall from a budget of 1 to 3, from 3 to 9, and from 9 to 30. Verdict: holds. Of the cases that count, 18 of 18 supported. part corrected protocol (counts) their protocol better 18 of 18 supported 12 of 18 supported The closest case is “better: from 1 to 3, compas, GTP”, at +0.031 ± 0.009. A few of HARE's questions help. The error in the advice's direction goes from 0.73 to 0.32 with a budget of five, and to 0.16 with thirty. The users of this test are simulated and never err, and only that paper's appendix could be checked."
],
[
"hare/table_10_budget.html#where-text-code-and-this-project-differ",
"HARE Table 10: how few questions are enough?",
"Where text, code and this project differ",
"We do not share the sampler's starting directions between users, under either protocol, as the authors' code does. Single cells of the paper's zig-zag therefore miss, and the trend is smoother. Wachter's search gives up by the clock in the authors' code, so its failures depend on the machine. Ours gives up after 10,000 steps. docs/differences.md has the full list. What would change the verdict? More free features. HARE's candidates are spread over directions without regard to earlier answers, and the more directions there are, the further the best of five lies from the ideal. Compare credit, with eight free features, to Adult, with four. Next: where our numbers miss the paper's, and why. From notebooks/hare/table_10_budget.ipynb. Profile paper; run on 2026-12-29 at commit 30d4bb6."
],
[
"hare/misses.html",
"HARE: where our numbers miss, and why",
"",
"HARE: where our numbers miss, and why Most of HARE's cells come back, and some do not. Is that our mistake, the paper's, or chance? There are two suspects, and we can run both. The sampler's draws. The authors' code reseeds PyTorch for each user, so everyone starts from the same random directions, and after Wachter's search even in every seed. We give each person their own. A replay gives everyone the authors' very numbers. The split. The authors' split into training and test rows had no seed. We cannot recover it, but we can see how far a cell moves from one split to another. Everything here is under the published protocol, with the authors' four seeds. Set-up: parameters and imports This run replaced those values with:"
],
[
"hare/misses.html#table-10-s-zig-zag",
"HARE: where our numbers miss, and why",
"Table 10's zig-zag",
"In the paper, one more question often makes the advice worse. If everyone shares the draws, a budget can be lucky or unlucky for all at once, and a replay should zig-zag at the same budgets. The paper has 8 steps that go up. With our own draws there are 0, and in the replay 9, of which 4 are at the paper's budgets. So the shared draws explain the zig-zag; where it turns also depends on the networks."
],
[
"hare/misses.html#single-cells-of-tables-7-9-and-10",
"HARE: where our numbers miss, and why",
"Single cells of Tables 7, 9 and 10",
"Each dot is the whole cell, run again on another split of the table. The line is the paper. Table 7: Adult, linear, FACE, base: the paper's value lies among our splits, so the split can explain it. Table 9: COMPAS, Wachter: the paper's value lies outside all our splits, and is unexplained. Table 9: the same, replayed: the paper's value lies outside all our splits, and is unexplained. Table 10: COMPAS, base: the paper's value lies among our splits, so the split can explain it. Table 10: credit, base: the paper's value lies among our splits, so the split can explain it. The last column says how unusual the authors' split would have had to be."
],
[
"hare/misses.html#the-logs-of-the-random-choice",
"HARE: where our numbers miss, and why",
"The logs of the random choice",
"The authors' repository logs a control for all six generators on credit: one of HARE's options, picked with no question. Those logs are not a table of the paper. There too the code reseeds for each user, so everyone gets the same option of the same list, and four seeds are four picks. For the three generators that follow the authors' code, the mean error is 0.12 with our own draws, and 0.07 in the replay. With our own draws, 12 of all 12 cells lie within the 95% interval of the logs' four seeds."
],
[
"hare/misses.html#limits",
"HARE: where our numbers miss, and why",
"Limits",
"The replay repeats PyTorch's generator, and not the authors' trained networks. The latent generators are our own builds, and theirs use up draws that we cannot follow, so their rows cannot be replayed. The tables' own pages keep our own draws, since a reproduction should not borrow the original's luck. Next: the six generators. From notebooks/hare/misses.ipynb. Profile paper; run on 2026-12-29 at commit 30d4bb6."
],
[
"hare/six_generators.html",
"HARE Appendix C: six ways to find a first recourse",
"",
"HARE Appendix C: six ways to find a first recourse ✓ holds Generators that keep to the data ask for larger changes. 12 of 12 supported. HARE needs somewhere to start: one change of the person that the model accepts. The paper takes it from any of six generators, and describes each in a paragraph. What do they do, and how do their answers differ? Write for the model's probability of acceptance. Three generators search among rows. Wachter (Wachter, Mittelstadt and Russell, 2017) follows the model's gradient, and pays for distance. It stops at the first accepted step. Growing Spheres (Laugel et al., 2017) needs no gradient. It scatters points in shells of growing radius, and takes the nearest accepted point of the first shell that has one. FACE (Poyiadzi et al., 2020) answers with a real row. It joins each row to its neighbours, and looks among those that the person can reach. The other three first learn what real rows look like. An autoencoder turns a row into a short code , and a decoder turns codes back into plausible rows. They search among codes. CCHVAE (Pawelczyk, Broelemann and Kasneci, 2020) is Growing Spheres in that space. Its decoder is told the frozen features , so it proposes what is plausible for someone who has them. CLUE (Antorán et al., 2021) is Wachter in that space. With columns, it descends from the person's code and keeps the nearest accepted row on its path. CRUDS (Downs et al., 2020) splits the code in two. An adversary penalises for giving the label away, which pushes that into two more numbers . Only is changed, and again the nearest accepted row of the path is kept. Set-up: parameters and imports This run replaced those values with:"
],
[
"hare/six_generators.html#one-person-in-two-dimensions",
"HARE Appendix C: six ways to find a first recourse",
"One person, in two dimensions",
"Made-up data, so that we can see everything: two crescents, of which a small network accepts the lower one. The network is right on 99% of the rows, and gives our person 0.01. Every generator takes a model, a schema and people. The latent ones are trained first, here and now. Under the profiles shipped and smoke that training is cut short. Generators that found nothing: none. Green is accepted. The nearest accepted point may lie where nobody is, and the last column measures that. FACE answers with a real row. The latent generators only aim to stay among such rows: a decoder can also produce points between the crescents, or among the people whose true label is a rejection, and nothing checks that."
],
[
"hare/six_generators.html#do-the-autoencoders-work",
"HARE Appendix C: six ways to find a first recourse",
"Do the autoencoders work?",
"Now the paper's three tables. An autoencoder that has learnt nothing decodes every code to the average row, and then gives everyone the same advice. So we first compare each one with that average, on held-out rows. Each point is a column: its squared error over that of guessing the column's mean."
],
[
"hare/six_generators.html#the-experiment",
"HARE Appendix C: six ways to find a first recourse",
"The experiment",
"The neural network's rejected people, under the corrected protocol. Measure Meaning success The share of people who get an accepted row. The other measures are means over those people proximity , with every column scaled to run from 0 to 1 sparsity The number of columns that change redundancy The number of changes that could each be undone with still accepted violations The number of frozen columns that change distinct The share of answers that differ from everyone else's before them, frozen columns aside Seeds: 10, each with a new network and up to 100 people. They share one autoencoder of each kind. Points are means, and bars are 95% intervals over the repeats. By generator, for metric: success. Bars are 95% intervals over the repeats. Below 80% success: wachter on compas (76%). Violations in all: 0. The fewest distinct answers from a latent generator: 90%. A latent generator can only propose what its decoder can produce. CRUDS is the most confined: it moves each person within a plane of two dimensions, from one start, and fails if no descent in that plane reaches an accepted row. How much of the label its training puts into that plane varies from seed to seed. This is the processor time per person, in milliseconds, without training, but with building FACE's graph and compiling a gradient. It depends on the machine, so it is not checked."
],
[
"hare/six_generators.html#verdict",
"HARE Appendix C: six ways to find a first recourse",
"Verdict",
"The appendix gives no numbers here. It says that the six stand for distinct strategies, with four of them keeping to the data. We expect those four to go further than the two that do not. Each mean is over the people whom that generator serves. Plausible generators. Generators that keep to the data ask for larger changes. The test: On each table, FACE and each latent generator go further than both Wachter and Growing Spheres. Verdict: holds. Of the cases that count, 12 of 12 supported. part cases goes further 12 of 12 supported The closest case is “goes further: compas, face”, at +0.018 ± 0.011."
],
[
"hare/six_generators.html#where-text-code-and-this-project-differ",
"HARE Appendix C: six ways to find a first recourse",
"Where text, code and this project differ",
"The latent generators have no table to match, so we built them from their methods and from the sizes in HARE's code, without that code's defects. Every decoded row gets the person's frozen values, its ranges and whole categories before the model judges it. Numbers are standardised for training, and a category has a cross-entropy of its own. On rows scaled from 0 to 1, most columns vary too little for a code to be worth its cost. CLUE starts from the person's code and aims at acceptance. HARE's code starts everyone at zero, and aims at certainty of either kind. CRUDS trains on smaller batches, and its adversary learns ten times as fast as its encoder; otherwise it often fails on Adult. HARE's code keeps the row of least loss, which on COMPAS is one corner of the range for nearly everyone. docs/differences.md has the full list. What would change the verdict? Data that fill their range evenly, so that every point is plausible. Next: does HARE work on top of any of them? From notebooks/hare/six_generators.ipynb. Profile paper; run on 2026-12-29 at commit 30d4bb6."
],
[
"hare/any_generator.html",
"HARE Appendix A: does it work on top of any generator?",
"",
"HARE Appendix A: does it work on top of any generator? ✓ holds HARE helps on top of any generator. 144 of 144 supported. The appendix says that HARE \"can be used on top of any recourse generating method\". Its own tables use three. Does it help on all six, with both classifiers, and for users whose ideal is near as well as far? Each simulated user has an ideal recourse , found from a point 0.2 (near), 0.8 (intermediate) or 1.5 (far) away from them. The advice for the person is judged by Set-up: parameters and imports This run replaced those values with:"
],
[
"hare/any_generator.html#one-person",
"HARE Appendix A: does it work on top of any generator?",
"One person",
"HARE never sees a generator, only the row that it gave. Here is one rejected person of the Adult table, with the same dialogue held from three starts. The last column counts changed categories. HARE's candidates vary only numbers, so a category that the generator changed stays changed. An ideal never changes one."
],
[
"hare/any_generator.html#the-experiment",
"HARE Appendix A: does it work on top of any generator?",
"The experiment",
"Six generators, two classifiers, three tables and three variants make 108 cells. We run each for three kinds of user, under both protocols. Seeds: 4 published and 10 corrected. Each has a newly trained model and up to 100 simulated users. As in the paper, means leave out the users who have no starting advice or no ideal: 1.6% of all, and at most 24% (wachter on compas). If a generator fails for someone, so does every variant, and no other generator stands in. These are the shares for whom it succeeds. In each row, look for the dot of the start (base) to lie right of the other two: that gap is HARE's gain. Points are means over the tables and classifiers, and bars are 95% intervals over the repeats. Those means can hide a cell in which it fails. Here is every cell, under the corrected protocol. A near ideal is the hard case, since the start is often close to it already. By generator, for data set: adult; classifier: ann; distance: near; metric: GTD (directionerror). Bars are 95% intervals over the repeats."
],
[
"hare/any_generator.html#where-does-it-not-help",
"HARE Appendix A: does it work on top of any generator?",
"Where does it not help?",
"For each generator, classifier, table and kind of user, this is Multi-HARE's gain over its own start, for the same users. Of 216 such cells, Multi-HARE lowers GTD in 216 and GTP in 216. The smallest gain in GTD is +0.15, at (published, near, wachter, linear, credit). Helping is not the same as arriving. If the start did not matter, every generator would end at the same GTD. HARE does not forget its start: after 30 questions, the error of direction is 0.11 from gs and 0.31 from cruds."
],
[
"hare/any_generator.html#verdict",
"HARE Appendix A: does it work on top of any generator?",
"Verdict",
"\"Any\" means that the worst case must hold, so nothing is averaged but the users. Each case is the start's GTP or GTD minus HARE's. Independent users with far ideals count. A case has no estimate if, in some repeat, the generator found a start for nobody. HARE Appendix A, generators. HARE helps on top of any generator. “our method can be used on top of any recourse generating method.” (HARE, Appendix A) The test: For each generator, classifier and table, with the far ideals of the tables that it cites, HARE and Multi-HARE each bring both GTP and GTD below the start's. Verdict: holds. Of the cases that count, 144 of 144 supported. part their protocol, near their protocol, intermediate their protocol, far corrected protocol, near corrected protocol, intermediate corrected protocol, far (counts) better 139 of 144 supported 137 of 144 supported 137 of 144 supported 144 of 144 supported 144 of 144 supported 144 of 144 supported The closest case is “better: adult, ann, cruds, hare, GTP”, at +0.106 ± 0.008."
],
[
"hare/any_generator.html#where-text-code-and-this-project-differ",
"HARE Appendix A: does it work on top of any generator?",
"Where text, code and this project differ",
"The latent generators keep every constraint under both protocols. The authors' do not. The page on the misses compares with their logs. Under the published protocol, bisection makes a changed category fractional. That lets HARE undo most of such a change, at the price of advice that nobody could follow. A run in which nobody has both a start and an ideal has no mean, and is left out of the means above. The sentence after the experiment counts them. What would change the verdict? A generator whose answers change only categories, since HARE could vary nothing that matters. Next: the designs of the paper's main tables. From notebooks/hare/any_generator.ipynb. Profile paper; run on 2026-12-29 at commit 30d4bb6."
],
[
"hare/main_tables.html",
"HARE Tables 1 to 6: the designs, without the paper's numbers",
"",
"HARE Tables 1 to 6: the designs, without the paper's numbers The main text of the HARE paper, and so the numbers of its Tables 1 to 6, were not available to us. The authors' repository has a script for each table, so we know what each one varies. This page runs those designs, for a reader who has the paper to compare. It gives no verdict, since we have not read the claims. Everything is under the published protocol. Unless a table says otherwise, it has the neural network, three generators, a far ideal and a budget of 30. GTP is the advice's distance from the simulated user's ideal, and GTD its error of direction; lower is better. Set-up: parameters and imports This run replaced those values with: Every table is one call of the same experiment."
],
[
"hare/main_tables.html#tables-1-and-4-generators-and-classifiers",
"HARE Tables 1 to 6: the designs, without the paper's numbers",
"Tables 1 and 4: generators and classifiers",
"All six generators under both classifiers. The random choice picks one of HARE's options with no question. Seeds: 4 published. Each has a newly trained model and up to 100 simulated users. As in the paper, means leave out the users who have no starting advice or no ideal: 1.0% of all, and at most 18% (wachter on compas). Each generator has four dots. The random choice shows what HARE's options give with no answers, which is often worse than the start. Its gap to HARE is what the answers add. By generator, for data set: adult; classifier: ann; metric: GTD (direction error). Bars are 95%intervals over the repeats. The whole table, 48 rows"
],
[
"hare/main_tables.html#table-2-the-budget",
"HARE Tables 1 to 6: the designs, without the paper's numbers",
"Table 2: the budget",
"One round, with ever more options. Look for where the curve flattens: beyond it, more questions buy little. Bands are 95% intervals over the repeats. The repository logs some of these runs, from FACE's start. They need not be the ones that the paper prints."
],
[
"hare/main_tables.html#table-3-the-rounds",
"HARE Tables 1 to 6: the designs, without the paper's numbers",
"Table 3: the rounds",
"The script sets --multi_iter to 1, 3, 5 and 10. In the code that is the number of candidates in a round, so a budget of 30 makes 30, 10, 6 and 3 rounds. (As it stands the script runs plain HARE, which ignores the option. We run Multi-HARE.) With one candidate in a round the sampler has nothing to spread apart, so it only heads for a higher score."
],
[
"hare/main_tables.html#table-5-the-boundary-search-on-the-winner-only",
"HARE Tables 1 to 6: the designs, without the paper's numbers",
"Table 5: the boundary search on the winner only",
"Bisecting every option costs calls of the model. The cheaper way asks about the options as they were sampled, and bisects only each round's winner. But the user then chooses among points that are not the ones they would get."
],
[
"hare/main_tables.html#table-6-how-far-the-ideal-lies",
"HARE Tables 1 to 6: the designs, without the paper's numbers",
"Table 6: how far the ideal lies",
"The nearer the ideal, the smaller every distance. So compare GTD across the three kinds of user, and GTP only within one. The whole table, 27 rows"
],
[
"hare/main_tables.html#limits",
"HARE Tables 1 to 6: the designs, without the paper's numbers",
"Limits",
"The scripts list five seeds, where the appendix's tables come back with four; we keep four. The users of one seed share most of their draws, so these means rest on few distinct users. tables/hare_main_tables.csv has every cell, with the paper's other measures. Next: which parts of HARE earn their place? From notebooks/hare/main_tables.ipynb. Profile paper; run on 2026-12-29 at commit 30d4bb6."
],
[
"hare/ablations.html",
"Beyond HARE: which parts earn their place?",
"",
"Beyond HARE: which parts earn their place? ✗ fails Each part of Multi-HARE earns its place. 11 of 15 supported, 4 contradicted. ✓ holds HARE's gain is the same whether one follows its text or its code. 7 of 7 supported. HARE has four parts. It samples candidates that are optimised to be diverse and accepted, bisects each to the boundary, asks the user about them, and as Multi-HARE does all that in several rounds. Its code also departs from its text in several places. Which parts matter, and do the claims depend on those departures? We take out one thing at a time, and keep the users. As before, GTD is the error in the direction of the advice for a user who has an ideal point, and cost is for a user who has weights. Set-up: parameters and imports This run replaced those values with:"
],
[
"hare/ablations.html#one-person",
"Beyond HARE: which parts earn their place?",
"One person",
"Each ablation is one setting of the same loop. Without bisection, the advice need not lie on the boundary, where the model's score is 0.5."
],
[
"hare/ablations.html#the-parts",
"Beyond HARE: which parts earn their place?",
"The parts",
"The neural network on three tables, from Wachter's start, with 30 questions. Variant What is taken out of Multi-HARE hare The rounds: all 30 candidates come at once random_choice The rounds and the questions: one of those 30 is picked blindly random_directions The optimiser: candidates lie in random directions winner_only Bisection before the questions: only each round's winner is bisected no_bisection All bisection Seeds: 10 corrected. Each has a newly trained model and up to 100 simulated users. As in the paper, means leave out the users who have no starting advice or no ideal: 12.5% of all, and at most 24% (wachter on compas). Lower is better, except that questions only count what was asked. Bars are 95% intervals over the repeats. By variant, for data set: adult; metric: GTD (direction error). Bars are 95% intervals over therepeats. A part earns its place if taking it out makes things worse. This is each variant minus Multi-HARE, with a paired 95% interval. With random directions in place of the optimised sampler, GTD goes from 0.13 to 0.17. HARE scores better on its own two measures if one of its steps is left out. That step pulls each option back until it is only just accepted. Without it, the error of direction goes from 0.13 to 0.09, and the distance to the ideal from 0.47 to 0.26. That is for users who aim at a distant ideal; those who minimise effort do need it, as without it their cost goes from 0.30 to 0.43. The authors logged winner_only too, from Growing Spheres' start. Those logs are not a table of the paper."
],
[
"hare/ablations.html#rounds-against-candidates",
"Beyond HARE: which parts earn their place?",
"Rounds against candidates",
"The text has five rounds of six candidates, and the code six of five. Here are all the even ways to split 30 questions into rounds of at least two candidates, which the sampler needs to spread them apart. Bands are 95% intervals over the repeats."
],
[
"hare/ablations.html#the-code-s-departures",
"Beyond HARE: which parts earn their place?",
"The code's departures",
"Each row below does one thing as the code does, and as the text says, for independent users. Clipped candidates. The code lets them leave the range, to a negative number of priors, say. Growing Spheres as its paper has it. Distances are L2, a ball shrinks before the layers grow, and needless changes are undone. FACE with densities. A path counts as longer where the data are thin, and the answer ends the shortest path. Adam. The appendix trains the classifiers with it, and the code with RMSprop. Rounds. Five of six, against the code's six of five. Random pairs. The order of the questions matters only to a user who errs, so here one answer in ten is wrong. Each number is a gain: the GTD of the start minus that of the end."
],
[
"hare/ablations.html#verdict",
"Beyond HARE: which parts earn their place?",
"Verdict",
"HARE's parts. Each part of Multi-HARE earns its place. The test: Taking it out raises GTD, GTP and the cost, averaged over the three tables. Verdict: fails. Of the cases that count, 11 of 15 supported, 4 contradicted. It is false in 4 of 15 cases (all with worse without; the worst is worse without: GTP, no_bisection). part cases worse without 11 of 15 supported, 4 contradicted not supported effect worse without: GTP, no_bisection -0.203 ± 0.013 contradicted worse without: GTD, no_bisection -0.039 ± 0.010 contradicted worse without: cost, hare -0.007 ± 0.004 contradicted worse without: cost, random_directions -0.005 ± 0.004 contradicted For the departures it is not enough that both gains are positive. They must be equal, to within a margin. HARE's text and code. HARE's gain is the same whether one follows its text or its code. The test: For each departure, the two gains in GTD are within 0.05 of each other, averaged over the three tables. Verdict: holds. Of the cases that count, 7 of 7 supported. part cases alike 7 of 7 supported The closest case is “alike: clipped candidates”, at +0.009 ± 0.007."
],
[
"hare/ablations.html#limits",
"Beyond HARE: which parts earn their place?",
"Limits",
"Every generator keeps the constraints here, also where the code's does not. FACE's paper takes a kernel density at the middle of each edge. We average it over the edge's two ends. Parts can stand in for each other, and we remove one at a time. What would change the verdict? Users who make mistakes, since a later round builds on an earlier error. Table 8 has those. Next: PEAR, the rival that HARE argues against. From notebooks/hare/ablations.ipynb. Profile paper; run on 2026-12-29 at commit 30d4bb6."
],
[
"hare/pear_reproduced.html",
"PEAR, as its released code runs",
"",
"PEAR, as its released code runs ? open Repairing PEAR's choice of questions makes its advice cheaper. 1 of 8 supported. numbers Against PEAR's stored runs, 25 of 28 comparisons are within their limits. numbers Against PEAR's stored regrets, 1 of 2 comparisons are within their limits. PEAR (De Toni et al., 2024) is the dialogue that HARE's appendix argues against. To judge that argument we first need PEAR itself, so we built it from a reading of its authors' code. Do we get their numbers, and how good is its advice? Advice is a plan of at most five actions, each of which changes one feature. Costs follow a graph. A person has a hidden weight for each feature and each edge. Changing feature by costs , over its parents with scaled values . Stopping costs 1 more. A planner turns a guess at the weights into a plan. PEAR's, W-FARE, is a tree search that a small network guides. FARE is the same without the weights. We add an exact search, to know the optimum. Ten questions each show two or four plans, and the choice narrows the weights. Set-up: parameters and imports This run replaced those values with:"
],
[
"hare/pear_reproduced.html#one-person",
"PEAR, as its released code runs",
"One person",
"PEAR's prior is six tight clusters of weights, so in effect there are six types of person. Here is the cheapest plan for each type, for one rejected person of the Adult table. Change x to meet another. Weights may be negative, so many actions cost exactly 1, and a plan may take a detour that lowers a later fee. Some actions make little sense, such as a lower education: the authors allow them, and so do we. Now a simulated person of the last type answers. After each answer PEAR pretends that they took the chosen plan's first step, asks on from there, and plans again from their real state. After 0 to 3 questions the advice costs them 35, 35, 3 and 3. The optimum is 3."
],
[
"hare/pear_reproduced.html#the-experiment",
"PEAR, as its released code runs",
"The experiment",
"PEAR's two tables and its network, with people drawn from all rejected test rows. A noiseless person picks the cheapest plan, and a logistic one picks by a softmax of . There are two protocols. In the released code every set of plans scores 0, so its questions are random: that is the published protocol. Which code made the authors' stored results is unknown. The corrected one picks the set of best expected utility, as the method intends. A wrong graph lacks a share of the edges, and its planner is trained without them."
],
[
"hare/pear_reproduced.html#beside-the-authors-numbers",
"PEAR, as its released code runs",
"Beside the authors' numbers",
"Validity is the share of people who get a plan. Cost and length are over those people, so a planner that gives up on the hard cases looks cheap. The authors' numbers are recomputed from the runs stored in their repository. pear_nl and pear_l have noiseless and logistic people. Under \"wrong graph\", the method is the share of the edges that are missing; those rows have a third of the seeds, since each needs a planner of its own. The limits below were set before we ran anything. Against PEAR's stored runs, 25 of 28 comparisons are within their limits. comparison cells ours limit error of validity, adult, fare 1 0.100 0.1 error of validity, adult, pear_l 1 0.000 0.1 error of validity, adult, pear_nl 1 0.000 0.1 error of validity, givemecredit, fare 1 0.005 0.1 error of validity, givemecredit, pear_l 1 0.030 0.1 error of validity, givemecredit, pear_nl 1 0.030 0.1 error of validity, adult, 0.15 1 0.000 0.1 error of validity, adult, 0.25 1 0.050 0.1 error of validity, adult, 0.5 1 0.000 0.1 error of validity, adult, 1.0 1 0.010 0.1 error of validity, givemecredit, 0.15 1 0.083 0.1 error of validity, givemecredit, 0.25 1 0.033 0.1 error of validity, givemecredit, 0.5 1 0.000 0.1 error of validity, givemecredit, 1.0 1 0.043 0.1 relative error of cost, adult, fare 1 0.175 0.25 relative error of cost, adult, pear_l 1 0.017 0.25 relative error of cost, adult, pear_nl 1 0.032 0.25 relative error of cost, givemecredit, fare 1 0.148 0.25 relative error of cost, givemecredit, pear_l 1 0.143 0.25 relative error of cost, givemecredit, pear_nl 1 0.119 0.25 relative error of cost, adult, 0.15 1 0.015 0.25 relative error of cost, adult, 0.25 1 0.151 0.25 relative error of cost, adult, 0.5 1 0.262 0.25 miss relative error of cost, adult, 1.0 1 0.488 0.25 miss relative error of cost, givemecredit, 0.15 1 0.212 0.25 relative error of cost, givemecredit, 0.25 1 0.082 0.25 relative error of cost, givemecredit, 0.5 1 0.025 0.25 relative error of cost, givemecredit, 1.0 1 0.399 0.25 miss How much of a gap is chance? The authors report one trained planner, and each of our seeds trains its own. informed is the cost of the planner's plan when it is told the true weights, so no question is to blame for that. Wrong graphs cost our people more than they cost the authors'. Is that the luck of those few seeds, our posterior, or the planner? Here are the same seeds and people with the true graph too, and each planner's cost when it is told all the true weights. With no edges, cost is 1.7 to 1.8 times that with the true graph. Told the true weights, it is still 1.5 to 1.9 times. A rise that remains when the weights are known comes from training the planner on the wrong graph, and not from the people or the posterior. Why the authors' planner suffers less from that is unexplained. Theirs is one training for each share."
],
[
"hare/pear_reproduced.html#what-do-the-questions-gain",
"PEAR, as its released code runs",
"What do the questions gain?",
"The authors' normalised regret is 1 with no questions and 0 at informed. Lines are means over the repeats, and bands are 95% intervals. Against PEAR's stored regrets, 1 of 2 comparisons are within their limits. comparison cells ours limit error of regret, adult 1 0.220 0.1 miss error of regret, credit 1 0.069 0.1 These curves match less well than the costs do. We hold them to the limit for validity, which is also a share; we chose that after seeing the gap. Could it be chance? The authors' curve is one trained planner, so here is the spread of ours. The measure also stays at 1 for anyone whose informed plan is dearer than their first, which happens when a planner makes poor use of the weights. Tables on which the authors' regret lies outside the range of our planners: adult. Where it does, chance is no explanation, and we have not found the cause. Our posterior is more exact than their four steps of sampling, and we do not copy two slips of their code. We have not tested those differences. Normalised regret leaves out people without a plan, and its zero is not the optimum. Ours is waste: the share of a person's cost that the optimal plan would save, and 1 if they get no plan although there is one. By questions, for data set: adult; answers: noiseless; size: 2; metric: waste. Bars are 95%intervals over the repeats. PEAR's questions. Repairing PEAR's choice of questions makes its advice cheaper. The test: For each table, kind of answers and size of set, the wasted share of the cost, averaged over the ten questions, is lower than with its released code's random questions. Verdict: open. Of the cases that count, 1 of 8 supported. There is no effect in 4 of 8 cases (all with less waste; the worst is less waste: credit, noiseless, size 2). There are too few repeats to tell 3 of 8 cases; about 33 would tell. part cases less waste 1 of 8 supported not supported effect less waste: credit, logistic, size 2 -0.010 ± 0.015 inconclusive less waste: credit, noiseless, size 2 -0.002 ± 0.013 inconclusive less waste: credit, noiseless, size 4 +0.000 ± 0.009 inconclusive less waste: adult, logistic, size 4 +0.001 ± 0.008 inconclusive less waste: credit, logistic, size 4 +0.003 ± 0.015 inconclusive less waste: adult, noiseless, size 4 +0.006 ± 0.012 inconclusive less waste: adult, logistic, size 2 +0.015 ± 0.020 inconclusive Among eight cases, one may clear zero by chance, so a lone supported case is no clear gain. Here are all of them."
],
[
"hare/pear_reproduced.html#how-far-from-the-optimum",
"PEAR, as its released code runs",
"How far from the optimum?",
"The same random questions, to the same noiseless people, with each planner. optimum is over the people who have a plan. In our rebuild of PEAR, the planner limits it more than the questions do. Its advice after ten questions costs 2.0 to 3.5 times the optimum; with an exact planner and the same random questions, 1.0 to 1.1 times. Choosing the questions well, which its released code fails to do, saves little with the learnt planner: the largest mean is 1.8 points of the wasted share of the cost. The people are simulated from PEAR's own prior, and the rebuild does not match all of the authors' regrets."
],
[
"hare/pear_reproduced.html#where-their-code-and-this-project-differ",
"PEAR, as its released code runs",
"Where their code and this project differ",
"We could read PEAR's code and stored results, but not its paper's text. Our model is trained as theirs is, on another split, so it rejects other people. The posterior is 3,000 draws from the prior, reweighted, where theirs moves 100 particles by slice sampling. Two slips in their code are not copied: particles pass from one person to the next, and the plan in hand is priced on the first person's features. Our untrained planner starts with a slightly hopeful value. With a gloomy one, training on Adult may never start. We run the network and all rejected people. Their linear and tree models, their hardest quarter and their other rivals are not run. What would change the verdict? A prior with more than six types, or a better planner. Ten random questions are enough to tell six types apart, and the learnt planner makes little use of what is learnt. Next: HARE beside PEAR. From notebooks/hare/pear_reproduced.ipynb. Profile paper; run on 2026-12-29 at commit 1ad0236."
],
[
"hare/pear.html",
"HARE Appendix A: beside PEAR",
"",
"HARE Appendix A: beside PEAR ✓ holds PEAR does not carry over to users whose costs have another form. 4 of 4 supported. ◐ partly On PEAR's tables, our Bayesian policy does better with the same budget than PEAR with its learnt planner, and than Multi-HARE from Wachter's start. 11 of 12 supported. PEAR also learns what a person wants by asking. It assumes that their costs follow a weighted graph, and advises a sequence of actions. HARE's appendix argues that this does not carry over to people whose costs have another form, while HARE assumes none. It runs no experiment. Who does better, and for whom? Both meet the same people and the same model, PEAR's, and may advise the same changes: whatever five of PEAR's actions can reach. HARE's samples never change a category, so here no action does. Set-up: parameters and imports This run replaced those values with:"
],
[
"hare/pear.html#one-person",
"HARE Appendix A: beside PEAR",
"One person",
"HARE names a destination, and leaves the path to the person. To compare the two, we round each of its options to the nearest five actions, and the person takes those in the order that suits them. Here someone in the credit table is told to use less of their credit, and to earn more. The columns are PEAR's six types of person. The order matters only where one change alters the fee for another."
],
[
"hare/pear.html#the-experiment",
"HARE Appendix A: beside PEAR",
"The experiment",
"There are three kinds of simulated user, and none errs. User From Prefers Loss graph cost PEAR the cheaper sequence, with weights from PEAR's prior that cost ideal point HARE to end near their ideal GTD, the error of direction linear cost HARE the lower that cost pear has its learnt planner and repaired questions, in pairs. It takes its own kind of user to be noiseless and HARE's to be logistic, since otherwise an answer that no weights explain would end its dialogue. One variant has the random questions of its released code. In another, an exact planner draws the advice from the same answers. Multi-HARE runs from Wachter's start, and also from PEAR's, which takes the start out of the comparison. Our Bayesian policy runs too. A person counts only if Wachter and PEAR's planner both find a start, and they have an ideal. The others are left out for every policy alike. Without categories, many people in Adult have no plan at all. Lower is better. The axis has the questions that were really asked, since Multi-HARE asks fewer than its budget. Bands are 95% intervals over the repeats. The explorer below has the variants too. By budget of questions, for user: graph cost; data set: adult; metric: loss. Bars are 95%intervals over the repeats."
],
[
"hare/pear.html#the-start-or-the-questions",
"HARE Appendix A: beside PEAR",
"The start, or the questions?",
"A method can lead because it starts well. Here is each one's loss with no questions, and the share of it that a budget of ten removes."
],
[
"hare/pear.html#the-appendix-point-by-point",
"HARE Appendix A: beside PEAR",
"The appendix, point by point",
"1. PEAR does not carry over to other costs. This is the one point that it states as a fact about results, so it gets the verdict. The effect is PEAR's loss minus Multi-HARE's, after ten questions from the same start. HARE Appendix A, PEAR. PEAR does not carry over to users whose costs have another form. “does not generalize to other scenarios where a user's cost cannot be parametrized this way.” (HARE, Appendix A) The test: For each table and each of HARE's kinds of user, PEAR's loss after ten questions is above that of Multi-HARE with a budget of ten, from the same start. Verdict: holds. Of the cases that count, 4 of 4 supported. part cases behind 4 of 4 supported The closest case is “behind: ideal point, credit”, at +0.273 ± 0.034. Two controls say how to read that. If the form of the cost is the cause, PEAR should not be behind for its own kind of user. If its planner is the cause, the exact one should close the gap. For its own kind of user, PEAR is clearly behind on 1 of the tables, and with the exact planner on 0. For HARE's kinds, the exact planner leaves it behind in 4 of 4 cases. The questions still come from the learnt planner, so that is not ruled out as a cause. 2. PEAR asks from other states, and discards what was chosen. Both can be counted. Of PEAR's questions, 35% to 51% start from a state that is not the person's, depending on the user. Its final plan was among the options for 45% to 63% of people. HARE's advice is always an option that the person chose. 3. A sequence adds nothing to a destination, and a wrong graph can make it impossible. Whether people like being given a sequence is a question for real users. In PEAR the graph sets only costs, so a wrong one cannot make a plan impossible, though it may make it dearer. 4. PEAR is tied to its generator. It needs a planner that takes weights, so Wachter will not do, while HARE runs on any start, PEAR's included. But PEAR is not tied to W-FARE: our exact planner takes its place unchanged. 5. HARE is easy to bend. The next section tries both of its examples."
],
[
"hare/pear.html#two-kinds-of-flexibility",
"HARE Appendix A: beside PEAR",
"Two kinds of flexibility",
"The first example is to keep the two best options, and sample around both. A challenger then meets the runner-up, and only if it wins, the best. The budget is the same 30, but it really asks more questions, so read any gain beside the count of those. Only on Adult is the count about equal. Keeping two changes GTD by -0.011 ± 0.009, where lower is better. The second is a new constraint in mid-dialogue. This simulated user likes to study, answers five questions, and then finds that they cannot. The dialogue goes on from the option nearest to its winner."
],
[
"hare/pear.html#ours-beside-both",
"HARE Appendix A: beside PEAR",
"Ours beside both",
"The same people again, with a budget of ten for each. Ours and Multi-HARE start from Wachter's advice. Our policy knows nothing of graphs or sequences, and was not tuned on these tables' actions. It chooses among thousands of options, where Multi-HARE samples a few. Ahead of both dialogues. On PEAR's tables, our Bayesian policy does better with the same budget than PEAR with its learnt planner, and than Multi-HARE from Wachter's start. The test: For each table and kind of user, PEAR's kind included, its loss with a budget of ten is below each one's. Verdict: partly. Of the cases that count, 11 of 12 supported. There is no effect in 1 of 12 cases (ahead of pear: graph cost, credit). part cases ahead of pear 5 of 6 supported ahead of multi-hare 6 of 6 supported not supported effect ahead of pear: graph cost, credit +3.800 ± 16.823 inconclusive That test leaves out two stronger variants. Here is their loss minus ours; below zero, they are ahead."
],
[
"hare/pear.html#limits",
"HARE Appendix A: beside PEAR",
"Limits",
"HARE's repository has no PEAR, and the terms of this comparison are ours. Rounding to five actions is foreign to HARE, and leaving out the categories is foreign to PEAR. PEAR's prior has six types of person, none of them like HARE's users. Another prior might carry over better, without a change to the method. A user with a graph cost knows their own cheapest order, which favours HARE. So does rounding PEAR's start again, when Multi-HARE begins from it. What would change the verdict? A planner that can follow any weights closely, with a prior as wide as HARE's users. Next, beyond the paper: better questions. From notebooks/hare/pear.ipynb. Profile paper; run on 2026-12-29 at commit 30d4bb6."
],
[
"hare/better_questions.html",
"Beyond HARE: fewer questions",
"",
"Beyond HARE: fewer questions ◐ partly On the users that it was tuned on, our Bayesian policy beats Multi-HARE's budget of 30 with a smaller one, and stays ahead of the start despite mistakes. 83 of 96 supported, 1 contradicted. ✓ holds With the same pool of options, our policy's 12 questions beat no question, random questions, HARE's and ReAP's. 32 of 32 supported. ◐ partly With 12 questions, our policy matches Multi-HARE's budget of 30 for any consistent person. 22 of 24 supported. ◐ partly Multi-HARE also helps users with a linear cost who make mistakes. 4 of 6 supported, 2 contradicted. HARE keeps the winner of each comparison and forgets the rest. Yet \"A over B\" says something about every option, and few people would sit through 30 questions. How few do we need, if we remember what each answer implies? And how much of the gain comes from the questions at all? Our bayesian policy changes two things. More options. It searches once for a large pool of just-accepted options, among them some that change as few features as possible. Better questions. It keeps a belief about what the person wants, asks the question whose answer is expected to improve the advice most, and stops when the advice is settled. It is not told what kind of person it faces. We tuned it on seeds 101 to 103, with the eight kinds of user below and four others, on our three tables and a fourth about breast cancer. The section on unforeseen people has the kinds and the table that we kept from it. Set-up: parameters and imports This run replaced those values with:"
],
[
"hare/better_questions.html#one-person",
"Beyond HARE: fewer questions",
"One person",
"The belief is a few thousand weighted guesses about how much the person dislikes a change . Each has one of two forms: That may be an ideal on the model's boundary, a target anywhere else, or no change at all. A quarter of the guesses also have slack: after each answer they bend toward the winner and its neighbours, so they can come to hold a taste of no known form. Each guess also counts how often the person must have erred, if it is true. Bayes' rule then decides between forms, between stiff and slack, and between careful and careless. Here are two simulated users. One has a linear cost. The other's dislike rises and falls along a random direction, which no form can follow. A good question is one whose answer is in doubt, and matters. The policy measures \"matters\" by regret: how much worse an option is than a guess's favourite. Its advice is the option of least expected regret, and it asks the pair that is expected to lower that most."
],
[
"hare/better_questions.html#the-experiment",
"Beyond HARE: fewer questions",
"The experiment",
"The neural network, with Wachter's advice as the start, under the corrected protocol. Each kind of simulated user answers wrongly 0, 10 or 20% of the time. The loss is the direction error, GTD, for the two ideals, and otherwise the dislike itself. user dislikes far ideal, near ideal distance from an ideal recourse, far from or near to their own row linear cost quadratic cost , so several small changes beat one large one fee per change a linear cost, and a fee for each feature that changes at all comfort zone each change only a little up to a point, and ten times as much beyond it linked changes the use of two resources, where one change may free what another takes weighted target , for a far ideal 10 seeds and 521 people in all. Another 79 are left out for every policy alike, because Wachter found them no start or they have no ideal. Lower is better. Lines are means over the three data sets, and bands are 95% intervals over the repeats. The axis has the questions that were really asked: HARE drops rejected candidates, and ours stops when its advice is settled. The level lines ask nothing. Start is Wachter's advice, and random choice picks from HARE's list of 30. Our prior is the option of our pool that our belief would advise before any answer, so only the fall from there is due to our questions. Here is the same when a fifth of the answers are wrong. Kinds of user for whom 15 such answers are worse than our prior alone, on average: comfort zone, fee per change and linear cost. Those means are over the data sets. Here is each by itself. Try credit, with a linear cost and 0.2 wrong. By budget of questions, for data set: adult; user: far ideal; chance of a wrong answer: 0;metric: loss. Bars are 95% intervals over the repeats."
],
[
"hare/better_questions.html#eight-against-thirty",
"Beyond HARE: fewer questions",
"Eight against thirty",
"Do 8 of our questions do as well as Multi-HARE's budget of 30, on each data set? Do 15, when a tenth of the answers are wrong? Where bayesian is behind: near ideal on adult by 0.011 (8 questions, none wrong) and linked changes on adult by 0.009 (8 questions, none wrong). Given 15 questions and no mistakes, it stops after 14.4 on adult, 12.8 on compas and 14.9 on credit on average. Each case of the verdict is the share of a loss that our policy saves, for the same users. The rival is Multi-HARE. For a fifth of the answers wrong we also compare with the start, since wrong answers can lead away from good advice. The contest is between budgets, and it is not on equal terms: Multi-HARE drops rejected candidates, and so asks fewer questions than it may. Here is how many. Fewer questions. On the users that it was tuned on, our Bayesian policy beats Multi-HARE's budget of 30 with a smaller one, and stays ahead of the start despite mistakes. The test: For each table and kind of user, its loss is below Multi-HARE's with a budget of 8 and no mistakes, and with 15 and a tenth of the answers wrong. With a fifth wrong it is below the start's, with a budget of 8 and with one of 15. Verdict: partly. Of the cases that count, 83 of 96 supported, 1 contradicted. It is false in 1 of 96 cases (beats Multi-HARE: 8 questions, none wrong, adult, linked changes). There is no effect in 5 of 96 cases (all with beats the start with 8; the worst is beats the start with 8: compas, comfort zone). There are too few repeats to tell 7 of 96 cases; about 79 would tell. part cases beats Multi-HARE 43 of 48 supported, 1 contradicted beats the start with 8 17 of 24 supported beats the start with 15 23 of 24 supported not supported effect beats Multi-HARE: 8 questions, none wrong, adult, linked changes -0.108 ± 0.054 contradicted beats the start with 8: compas, comfort zone -0.377 ± 1.480 inconclusive beats Multi-HARE: 8 questions, none wrong, adult, near ideal -0.253 ± 0.229 inconclusive beats the start with 8: compas, linked changes +0.000 ± 0.259 inconclusive beats the start with 8: credit, linked changes +0.009 ± 0.219 inconclusive beats the start with 8: compas, quadratic cost +0.013 ± 0.333 inconclusive beats Multi-HARE: 8 questions, none wrong, credit, near ideal +0.051 ± 0.161 inconclusive beats the start with 8: credit, comfort zone +0.062 ± 0.372 inconclusive beats Multi-HARE: 8 questions, none wrong, credit, weighted target +0.079 ± 0.093 inconclusive beats the start with 8: credit, quadratic cost +0.080 ± 0.212 inconclusive beats the start with 15: credit, linked changes +0.109 ± 0.239 inconclusive beats the start with 8: compas, linear cost +0.144 ± 0.456 inconclusive verdicts.csv has these and 1 more."
],
[
"hare/better_questions.html#what-is-a-question-worth",
"Beyond HARE: fewer questions",
"What is a question worth?",
"That contest changes two things at once. To tell them apart, we give every policy each of two pools: HARE's own list of 30 samples, and our pool of about two thousand options. Nobody errs here. Policy Asks Advises winner stays the winner so far against a random challenger, as HARE does the winner ReAP the pair about which its estimate of the cost is least sure the cheapest option by that estimate random pairs any two options the option of least expected regret, by our belief bayesian the pair that is expected to improve the advice most the option of least expected regret ReAP (Nguyen, Nguyen and Nguyen, 2024) is a published method that learns a cost from comparisons. It assumes that a change costs , for an unknown matrix with no negative eigenvalue. Each answer rules out half of the space of such matrices. Its estimate is the centre of the largest ball that fits in what is left. It asks about the two options whose dividing plane passes nearest to that centre. We could read its abstract and its code. Ours differs in three ways, so that it needs no semidefinite solver. The centre has length 1. Negative eigenvalues are cut off one at a time. The advice is the cheapest option at the centre, where ReAP guards against the worst matrix that is left. The axis has the questions that were really asked. HARE's list runs out before 30, since the model rejects some of its samples. Our policy stops early if no new pair could change its advice. The dotted line is the limit: the option of our pool that each person really likes best. Lines are means over the three tables, and bands are 95% intervals over the repeats. Worth of a question. With the same pool of options, our policy's 12 questions beat no question, random questions, HARE's and ReAP's. The test: For each pool and kind of user, its loss is below each rival's, averaged over the three tables. Verdict: holds. Of the cases that count, 32 of 32 supported. part cases beats no question 8 of 8 supported beats HARE's questions 8 of 8 supported beats ReAP 8 of 8 supported beats random questions 8 of 8 supported The closest case is “beats random questions: HARE's list, quadratic cost”, at +0.020 ± 0.008. Here is the same as a share of the whole gain, from Wachter's start to the limit. The first column is what our pool and prior give before anything is asked. For simulated users with a cost, our pool and prior give 77% to 88% of the possible gain before any question. For those who aim at a place they give 3% to 5%, and twelve questions raise that to 82% to 97%. The best of HARE's own 30 options gives 37% to 81%."
],
[
"hare/better_questions.html#people-whom-it-did-not-foresee",
"Beyond HARE: fewer questions",
"People whom it did not foresee",
"A belief helps only if the truth is somewhere in it. These four kinds of user and this table were written down before we tuned the policy, and were first run for this page. None of these users has a form that the belief guesses at, though each of the two ideals alone would be a target. Each number is our loss over that of Multi-HARE with its budget of 30. Below 1, ours is better. The loss after a single question shows how much is due to the pool. Unforeseen people. With 12 questions, our policy matches Multi-HARE's budget of 30 for any consistent person. The test: For each held-out kind of user on each table, and for every kind on the held-out table, its loss is less than 5% above Multi-HARE's. Verdict: partly. Of the cases that count, 22 of 24 supported. There are too few repeats to tell 2 of 24 cases; about 27 would tell. part cases matches 22 of 24 supported not supported effect matches: diabetes, far ideal +0.083 ± 0.153 inconclusive matches: diabetes, linked changes +0.117 ± 0.131 inconclusive With 12 questions and a far larger pool, our policy clearly matches or beats Multi-HARE's budget of 30 in 22 of 24 held-out cases. A match is a loss within 5%, and we wrote these simulated users ourselves. In the worst case its loss is 1.01 times Multi-HARE's (one direction on diabetes). After a single question it is already ahead in 8 cases, which shows what its larger pool is worth. Multi-HARE really asks 12 to 30 questions."
],
[
"hare/better_questions.html#costs-and-mistakes-together",
"Beyond HARE: fewer questions",
"Costs and mistakes together",
"HARE's appendix tries users with a cost, and users who err, but not both at once. Costs and mistakes. Multi-HARE also helps users with a linear cost who make mistakes. The test: On each table, with 10% and with 20% of the answers wrong, its advice after a budget of 30 costs less than the start. Verdict: partly. Of the cases that count, 4 of 6 supported, 2 contradicted. It is false in 2 of 6 cases (cheaper: credit, noise 0.2; cheaper: credit, noise 0.1). part cases cheaper 4 of 6 supported, 2 contradicted not supported effect cheaper: credit, noise 0.2 -0.336 ± 0.103 contradicted cheaper: credit, noise 0.1 -0.184 ± 0.065 contradicted For users who minimise effort and make mistakes, asking can be worse than not asking. With a linear cost, Multi-HARE (HARE in several rounds) clearly helps in 4 of 6 cases and harms in 2. At worst it ends at 1.7 times the start's cost (credit, 20% wrong). The paper tries mistakes only on users who aim at an ideal. With that many mistakes, our own questions also do worse for such users than our prior alone."
],
[
"hare/better_questions.html#limits",
"Beyond HARE: fewer questions",
"Limits",
"We wrote the held-out kinds of user too, so they are unforeseen by its code and not by its authors. Real people are neither. The pool has thousands of options where HARE has 30, and may change a category, such as the occupation, which HARE's samples never do. The pool is also drawn much as the simulated ideals are. ReAP is built for quadratic costs and for questions about real rows. Only one of these four users has such a cost. It advises from the whole pool, and asks about 300 of its options. The guesses are drawn once. With many free features, too few of them lie near the truth. What would change the verdict? More free features. Credit's eight already stretch eight answers. Next: when answers are noisy. From notebooks/hare/better_questions.ipynb. Profile paper; run on 2026-12-29 at commit 1ad0236."
],
[
"hare/noisy_answers.html",
"Beyond HARE: when answers are noisy",
"",
"Beyond HARE: when answers are noisy ◐ partly Algorithms for noisy comparisons make HARE's rounds better for users who err, at an equal number of questions. 20 of 24 supported. HARE keeps the winner of each comparison, so one wrong answer can throw the best option away. Its appendix calls it \"straightforward\" to use algorithms for noisy comparisons instead, and leaves that for future work. They ask the same question more than once, and so see fewer options. Is that a good trade, at an equal number of questions? All three policies here sample Multi-HARE's rounds of five, and go on until the budget is really spent. policy finds a round's winner so single comparisons The winner meets each challenger once, as in Multi-HARE. This is the control knockout (Falahatgar et al., 2017) Options meet in pairs until one leads by two wins, and the winners meet each other interleaved filter (Yue et al., 2012) One candidate meets all others in turn. Whoever trails by two goes; whoever leads by two takes its place The algorithms' own guarantees need hundreds of answers for each pair. A lead of two is the least that outlasts one mistake, and we tried no other. Set-up: parameters and imports This run replaced those values with:"
],
[
"hare/noisy_answers.html#one-round",
"Beyond HARE: when answers are noisy",
"One round",
"Six options in a random order, and a user who errs at the rate error. How often does each policy find the best, and how many questions does that take? Change the rate, and see."
],
[
"hare/noisy_answers.html#the-experiment",
"Beyond HARE: when answers are noisy",
"The experiment",
"The setting is that of fewer questions, with HARE's own two kinds of simulated user. The loss is GTD for the far ideal, and the cost for the linear one. Our bayesian policy, which has other options and repeats no question, is there for scale. Bands are 95% intervals over the repeats. By budget of questions, for data set: adult; user: far ideal; chance of a wrong answer: 0;metric: loss. Bars are 95% intervals over the repeats."
],
[
"hare/noisy_answers.html#verdict",
"Beyond HARE: when answers are noisy",
"Verdict",
"Each case is the share of the control's loss that an algorithm saves after 30 questions. Without mistakes a repeated question is only wasted, so those cases show the price of the insurance, and do not count. Repeated comparisons. Algorithms for noisy comparisons make HARE's rounds better for users who err, at an equal number of questions. The test: For each table, both of HARE's kinds of user and 10% and 20% of the answers wrong, Knockout and Interleaved Filter each leave a lower loss after 30 questions than single comparisons do. Verdict: partly. Of the cases that count, 20 of 24 supported. There is no effect in 1 of 24 cases (interleaved filter: adult, far ideal, noise 0.1). There are too few repeats to tell 3 of 24 cases; about 89 would tell. part cases knockout 11 of 12 supported interleaved filter 9 of 12 supported not supported effect interleaved filter: adult, far ideal, noise 0.1 +0.059 ± 0.248 inconclusive interleaved filter: credit, far ideal, noise 0.1 +0.065 ± 0.132 inconclusive interleaved filter: compas, far ideal, noise 0.1 +0.104 ± 0.349 inconclusive knockout: compas, far ideal, noise 0.1 +0.230 ± 0.320 inconclusive"
],
[
"hare/noisy_answers.html#the-user-with-a-cost-who-errs",
"Beyond HARE: when answers are noisy",
"The user with a cost who errs",
"For this user, Multi-HARE can be worse than asking nothing. Here is the advice's cost over the start's; above 1, the questions did harm. Ours owes much of its lead to its pool of options. Of these 6 cases, the number in which asking did harm on average: multi-hare in 2, single comparisons in 2, knockout in 1, interleaved filter in 1 and bayesian in 0."
],
[
"hare/noisy_answers.html#limits",
"Beyond HARE: when answers are noisy",
"Limits",
"Our simulated users err anew each time that they see a pair. A person who is asked the same thing twice may well repeat their mistake, or lose patience. What would change the verdict? Mistakes that persist. Repeating a question would then gain nothing. Next: advice that is preferred and improving. From notebooks/hare/noisy_answers.ipynb. Profile paper; run on 2026-12-29 at commit 30d4bb6."
],
[
"hare/preferred_and_improving.html",
"Beyond both papers: advice that is preferred and improving",
"",
"Beyond both papers: advice that is preferred and improving ◐ partly Where a model can be gamed, plain dialogues game it. 4 of 6 supported. ◐ partly A dialogue that knows the causal equations improves more people. 12 of 16 supported. HARE finds the change that a person likes best among those that the model accepts. ICR warns that the easiest such change often games the model. Together, that is a worry: asking people what they prefer may lead them straight to the gaming. How often does it, and what does it cost to rule that out? Give a dialogue a causal model, and each option becomes an action on causes of the outcome. It is offered only if and if the model is more likely than not to accept what follows. We also refuse an option if leaving one of its features as it is would raise that chance. The questions then choose among those. Set-up: parameters and imports This run replaced those values with:"
],
[
"hare/preferred_and_improving.html#one-person",
"Beyond both papers: advice that is preferred and improving",
"One person",
"A visitor in 7var-covid has a fever and no vaccinations, and a forest turns them away. Our simulated user finds a symptom easy to hide, and moving house hard. NaN means \"leave it alone\". The panel shows the confidence on every card. In JupyterLab you can answer it yourself. Question 1 of at most 8: which would you rather do? Option Acovid shots: 0 → 2Chance that it really helps: 97.4%Chance that the model then accepts you: 99.9%Left to follow: density, flu shot, bmiOption Bdensity: 4 → 0.43Chance that it really helps: 90.0%Chance that the model then accepts you: 85.2%Left to follow: flu shot, covid shots, bmi"
],
[
"hare/preferred_and_improving.html#the-experiment",
"Beyond both papers: advice that is preferred and improving",
"The experiment",
"The study's four SCMs with its classifiers, under the corrected protocol. Each rejected person is a simulated user with a linear cost, and holds five dialogues. Two are plain: HARE's own with 15 questions, and our Bayesian one with 8. joint is ours with the true SCM. Its two rivals need no equations. margin asks the model for a score as high as the target. causes asks that of a logistic regression on the causes alone, so it needs only a list of those. Then they follow the advice, with their true noise, which no dialogue saw. The function below is one repeat, with a row for each person. nb.repeated calls such a function for every combination of labels and seeds, on all cores, and stores the results. 10 repeats, and 480 people in all. Those who meet the target already, or for whom no action is found, get no advice: 0 from multi-hare, 0 from bayesian, 0 from margin, 4 from causes and 0 from joint. The figure and table leave them out. A person has gamed the model if their advice sets a symptom, and they are then accepted without improving. Someone who acts only on causes and is unlucky does not count. Bars are 95% intervals over the repeats. By SCM, for metric: share improved. Bars are 95% intervals over the repeats. Does the guarantee hold? Every option that was shown must pass the target, and people must really improve at about that rate or better. The least confident option of any joint dialogue has 0.900. Of the 480 people, 92.7% improve; at exactly the target we would expect 90% ± 3%."
],
[
"hare/preferred_and_improving.html#the-price",
"Beyond both papers: advice that is preferred and improving",
"The price",
"The user's own cost of the joint advice, over that of each other dialogue, for the people whom both advise. Two things besides honesty move that ratio. A high target takes a longer step. Against that, a plain dialogue assumes that nothing else moves, while the joint one counts on the effects of an action following for free. So the ratio can be below 1."
],
[
"hare/preferred_and_improving.html#verdict",
"Beyond both papers: advice that is preferred and improving",
"Verdict",
"First, do plain dialogues game the model? Each case is the share of people who do, minus our margin. The joint dialogue never sets a symptom. Preferred advice games. Where a model can be gamed, plain dialogues game it. The test: For each such SCM and both plain dialogues, over 10% of the advised people set a symptom, and are then accepted without improving. Verdict: partly. Of the cases that count, 4 of 6 supported. There are too few repeats to tell 2 of 6 cases; about 52 would tell. part cases games 4 of 6 supported not supported effect games: bayesian, 7var-covid +0.033 ± 0.085 inconclusive games: multi-hare, 7var-covid +0.042 ± 0.069 inconclusive Second, do the equations help? We compare the true chance of improving, and whoever gets no advice stays as they are. The costs are not equal, so a rival that overshoots the target can win by paying more. Another page compares such advisers at equal cost. Preferred and improving. A dialogue that knows the causal equations improves more people. The test: In each SCM, its true improvement confidence is higher, over all rejected people and whatever the cost. That is against both plain dialogues, one that asks for a score as high as the target, and one that knows only which features are causes. Verdict: partly. Of the cases that count, 12 of 16 supported. There is no effect in 1 of 16 cases (improves more: 3var-noncausal, causes). There are too few repeats to tell 3 of 16 cases; about 40 would tell. part cases improves more 12 of 16 supported not supported effect improves more: 3var-noncausal, causes -0.003 ± 0.015 inconclusive improves more: 5var-skill, causes +0.009 ± 0.020 inconclusive improves more: 3var-causal, causes +0.092 ± 0.138 inconclusive improves more: 3var-causal, margin +0.092 ± 0.138 inconclusive Asking for preferences does not prevent gaming. After Multi-HARE, 14% to 94% of simulated people game the model, in the SCMs that have symptoms. After our own plain dialogue, 13% to 92% do. Neither aims at improvement, and we did not test whether asking adds to the gaming. A dialogue that is given the true SCM improves 90% to 97%. One that only knows which features are causes improves 78% to 96%, and one that only asks for a higher score 2% to 81%. The true SCM's advice costs 0.5 to 1.5 times that from the list of causes."
],
[
"hare/preferred_and_improving.html#limits",
"Beyond both papers: advice that is preferred and improving",
"Limits",
"The guarantee is as good as the causal model. An estimate or a wrong graph breaks it. Given the true one, few failures follow from the target itself. A person pays only for what they set. What follows from that is free. The options are found by search, not by enumeration, so the cheapest one may be missed. What would change the verdict? Worlds in which the outcome is linear in its causes, and no cause moves another. The score that causes asks for would then be the true confidence. Next: answer the questions yourself. From notebooks/hare/preferred_and_improving.ipynb. Profile paper; run on 2026-12-29 at commit 9524e25."
],
[
"hare/your_turn.html",
"Your turn: answer the questions yourself",
"",
"Your turn: answer the questions yourself Every user in HARE's experiments is simulated. Here the user is you. Imagine that you are one of the people whom a model has rejected: which change would you rather make? In JupyterLab, choose Run ▸ Run All Cells, and the panel below comes alive. On the site it is a smaller one, computed ahead: three people of Adult, and five questions of our policy. Set-up: parameters and imports This run replaced those values with:"
],
[
"hare/your_turn.html#the-panel",
"Your turn: answer the questions yourself",
"The panel",
"Pick a data set, a rejected person and a policy. bayesian is ours, and hare and multi-hare are the paper's. The top of the panel says who you are. Each card lists what you would change, and draws each change along that feature's range. The model accepts every option exactly as it is shown. About the same is an answer too: it tells the policy that neither option is much better. I can't change this freezes a feature for the rest of the dialogue. Your earlier answers still count. Undo takes back the last answer, freeze or stop. No answer is lost. Each choice of person keeps its own, and after a reload or a restart the panel offers them back. Start again begins a fresh dialogue. Save never replaces a file that is not yours, and Load moves the three boxes to the file's person. Question 1 of at most 8: which would you rather do? Option Acapital gain: $0 → $5,190Unchanged: education, hours per week, capital loss, occupation, employerOption Beducation: vocational associate → doctorateUnchanged: capital gain, hours per week, capital loss, occupation, employer We rule out what nobody would choose, such as less education or more debt. We also freeze the past, such as late payments. That leaves no advice for many people of the credit table, and none for anyone in COMPAS; the panel then says so."
],
[
"hare/your_turn.html#the-same-without-the-panel",
"Your turn: answer the questions yourself",
"The same without the panel",
"The panel only drives a plain object, which takes any classifier. Here a simulated user answers. They cannot change jobs for this, they find capital hard to come by, and they do not much mind working longer. After 8 answers the user's burden has gone from 15.6 to 5.0. talk.undo() takes a step back, and the same answer then leads to the same place."
],
[
"hare/your_turn.html#a-saved-dialogue-replayed",
"Your turn: answer the questions yourself",
"A saved dialogue, replayed",
"Save writes a JSON file with the person, every option that was shown, every answer with its time, and every undo. For a study, rl.read_dialogues(folder) turns a folder of such files into one table, and the command recourse study collects them from people who have no Jupyter. To see yours here, or in a report, set the parameter dialogue to its path. The file that ships with this notebook was answered by a simulated user, the one above. Question 7 of at most 8: which would you rather do? Option Aeducation: vocational associate → professional schoolhours-per-week: 40 → 45capital gain: $0 → $500Unchanged: capital lossOption Beducation: vocational associate → doctoratehours-per-week: 40 → 37capital gain: $0 → $310Unchanged: capital loss"
],
[
"hare/your_turn.html#what-the-advice-promises",
"Your turn: answer the questions yourself",
"What the advice promises",
"That this model, as it is today, accepts it. The advice lies just past the boundary, so a refit may not, and it need not make anyone better off. To use your own model, describe your table with rl.Schema.infer(X, frozen=[...]), and show rl.Panel(rl.Dialogue(model, person, schema)). Back to the start. In JupyterLab, Run All ends down here, so the live panel follows once more. From notebooks/hare/your_turn.ipynb. Profile paper; run on 2026-12-29 at commit 30d4bb6."
],
[
"own_data/your_table.html",
"Your own table and model",
"",
"Your own table and model Your model rejects someone. What should they change? Copy this notebook, and fill in one cell: your table, your model, and what your people cannot do. The rest adapts. With no code at all, recourse advise loans.csv --target decision --favourable approved trains a model on a file, and writes the advice as CSV. Set-up: parameters and imports This run replaced those values with:"
],
[
"own_data/your_table.html#an-example-to-try-it-on",
"Your own table and model",
"An example to try it on",
"These loan applications are made up. Numbers, whole numbers, booleans and categories can all be mixed, in their own units."
],
[
"own_data/your_table.html#the-cell-to-fill-in",
"Your own table and model",
"The cell to fill in",
"Any classifier of scikit-learn, XGBoost, LightGBM or CatBoost will do. It is only ever asked about rows, so it needs no gradient. The table itself shows much of what a person can do. Traits such as age are frozen, and a deposit that never exceeds the savings will not exceed them in the advice either. The constraints add what no table can show, and {} is a fine start. A change of category costs 1, as does a change across a number's usual range, and costs multiplies that."
],
[
"own_data/your_table.html#the-model",
"Your own table and model",
"The model",
"The outcome is taken out of the features, and a quarter of the rows are held out. The schema says what it has assumed: read that before you trust the advice. The model is right on 81% of the held-out rows. We take 100 people whom it rejects."
],
[
"own_data/your_table.html#advice",
"Your own table and model",
"Advice",
"The search looks for the cheapest change of few features that turns the model's own decision. 6 found. Do not take our word for it. targets holds each person's whole new row, so you can check it with plain pandas. Anyone without advice keeps their row, and has a reason. Advice that only just passes is fragile: it leans on the exact steps of this one model. A higher threshold asks for a margin. Here a second model, fitted on a resample of the same rows, judges the advice. Bars are 95% intervals over the people."
],
[
"own_data/your_table.html#let-the-person-choose",
"Your own table and model",
"Let the person choose",
"Your costs are a guess at theirs. A few questions find what this person prefers, under the same constraints. In JupyterLab the panel below is live. Question 1 of at most 8: which would you rather do? Option Ayears in job: 3 → 4income: 32,000 → 36,300Unchanged: contract, guarantor, savings, loan, depositOption Bdeposit: 1,014 → 2,663Unchanged: income, years in job, contract, guarantor, savings, loan"
],
[
"own_data/your_table.html#what-the-advice-does-and-does-not-promise",
"Your own table and model",
"What the advice does and does not promise",
"It promises that this model accepts the row exactly as shown, and that the row meets every constraint of the schema. It does not promise that the person would repay. The model may reward a sign of a good outcome, and not its cause. For that you need a causal graph. It does not promise that the change can be made. Advice keeps to the orders and formulas that the table shows, but a looser link between two features needs a rule of yours. It is cheap, and not proven cheapest. For a linear model or trees, generator=\"exact\" gives that proof. not_found is no proof that nothing works. impossible is, and is said only when every allowed row is ruled out. Advice inherits any unfairness of the model. Freezing a protected feature keeps it out of the advice, but not out of the decision. docs/advice.md lists every option. Next: all that a lender may ask for, or your own causal graph. From notebooks/own_data/your_table.ipynb. Profile paper; run on 2026-12-29 at commit 30d4bb6."
],
[
"own_data/lender.html",
"A lender's advice, from the first try to the audit",
"",
"A lender's advice, from the first try to the audit ◐ partly Advice that ten refits accept is also accepted by fresh ones, more so than with a higher score of the same cost. 6 of 12 supported. A lender turns people down, and owes each of them advice that they can follow. The cheapest change that the model accepts is only the start. Here we add what a lender soon asks for: sensible costs and limits, a proof, a choice, advice that outlasts the model, and an audit. The table is Give Me Some Credit. It is a benchmark, and this is no real lender's model. Set-up: parameters and imports This run replaced those values with:"
],
[
"own_data/lender.html#the-model",
"A lender's advice, from the first try to the audit",
"The model",
"Utilisation is the share of the credit limit in use, and late_30 counts payments that were 30 to 59 days late. Few people default, so the forest weighs them up. It rejects 25% of 28,882 applicants."
],
[
"own_data/lender.html#a-first-try",
"A lender's advice, from the first try to the audit",
"A first try",
"With no options, the schema reads what it can from the table, and says what it has assumed. A change across a number's usual range costs 1. 4 found. Someone in the table has a utilisation of 689, though 95% are below 1.00. Such outliers set neither a cost nor a range. From here on we go further, and price each number by the middle 90% of people, with cost_percentiles=(5, 95)."
],
[
"own_data/lender.html#what-a-person-can-do",
"A lender's advice, from the first try to the audit",
"What a person can do",
"Nobody should be told to earn less or owe more. Nor can anyone do everything at once: we allow three changes, each of a limited size. Closing a property loan also closes an open loan, so here those two move together. 5 found, 1 impossible."
],
[
"own_data/lender.html#is-it-the-cheapest",
"A lender's advice, from the first try to the audit",
"Is it the cheapest?",
"The default search sees only scores, so it takes any model and can promise little. generator=\"exact\" reads the trees, and solves for the optimum. It also settles who cannot be helped at all. bound equals cost, which is the proof, for 50 of the 50 answers. The default search asks 0.2% more on average, and 5% more at worst. Do not take a proof on trust. For one person who is said to be beyond help, we draw many rows within their limits, and ask the forest itself. It accepts none of 97,833. The best scores 0.45."
],
[
"own_data/lender.html#a-choice-and-something-to-hand-over",
"A lender's advice, from the first try to the audit",
"A choice, and something to hand over",
"Our costs are a guess at theirs, so offer several answers. Each new answer avoids at least one feature that each earlier answer changes. None has a change that could be dropped. Change who to see someone else. to_frame() has every answer, ready for to_csv. The score is the model's own."
],
[
"own_data/lender.html#advice-that-looks-like-real-people",
"A lender's advice, from the first try to the audit",
"Advice that looks like real people",
"A forest also accepts rows unlike anyone it has seen. With plausible=0.9, advice must lie as near to a real accepted person as 90% of those people lie to each other. All the limits still hold, so this has a price."
],
[
"own_data/lender.html#a-regressor",
"A lender's advice, from the first try to the audit",
"A regressor",
"Some lenders predict an amount. This one predicts defaults per thousand loans, and its best rate needs 30 or fewer. Give the range as favourable."
],
[
"own_data/lender.html#advice-that-outlasts-the-model",
"A lender's advice, from the first try to the audit",
"Advice that outlasts the model",
"By the time that someone has followed the advice, the lender has retrained. Advice that only just passes one forest leans on its quirks. Pass a list, and every model in it must accept. Aimed at 1 of the forests, 50 people get advice, and next year's forest accepts 70% of it. Aimed at 4 of the forests, 44 people get advice, and next year's forest accepts 77% of it. That is one draw. In the experiment each repeat has its own 20,000 rows, refits and people. The models are a logistic regression and this forest without its weights, and only age and dependants are frozen. The rival is the simple remedy: ask the one model for a higher score. Five fresh models judge the advice, fitted on other resamples of the same rows. Five more are fitted on rows that no earlier model saw. The function below is one repeat. The advice is aimed at the first ten refits, and judged by the other five. nb.repeated calls such a function for every combination of labels and seeds, on all cores, and stores the results. Each dot is one repeat. Ten refits are the better remedy only if their dots lie above the curve that the scores trace. The verdict tests that, by interpolating between the scores. Where ten refits cost more than even the highest score, we count all of that score's advice as accepted. By arm, for scale: percentiles; metric: share accepted by refits. Bars are 95% intervals over therepeats. Survives retraining. Advice that ten refits accept is also accepted by fresh ones, more so than with a higher score of the same cost. The test: On credit, with either scale of cost, fresh refits on resampled rows accept more than 0.9 of it for logistic regression and more than 0.75 for a forest, and more than 0.9 of the rejected are advised. Fits on new rows accept more of it than of advice for a higher score, at the same mean cost. Verdict: partly. Of the cases that count, 6 of 12 supported. There is no effect beyond the test's margin in 1 of 12 cases (accepted: logistic, percentiles). There are too few repeats to tell 5 of 12 cases; about 77 would tell. part cases accepted 2 of 4 supported advised 4 of 4 supported beats a higher score 0 of 4 supported not supported effect accepted: logistic, percentiles +0.010 ± 0.068 inconclusive beats a higher score: logistic, range +0.016 ± 0.049 inconclusive beats a higher score: logistic, percentiles +0.019 ± 0.060 inconclusive accepted: logistic, range +0.026 ± 0.057 inconclusive beats a higher score: forest, percentiles +0.033 ± 0.043 inconclusive beats a higher score: forest, range +0.035 ± 0.044 inconclusive Forests fitted on new rows accept 67% of the advice that is aimed at ten refits, against 42% without. Simply asking one forest for a higher score gives 63% at the same cost. For logistic regression, ten refits give 88% and a higher score 86%. Ten refits cost 2.6 to 3.8 times as much as one model if numbers are priced by percentiles, and 1.2 to 14.8 times if by their whole range. In the worst repeat they cost 15 times as much, by percentiles. Neither remedy is known to make anyone likelier to repay. Beside ICR's claim 3 ICR's third claim is that advice which improves the real outcome survives retraining by itself. Credit has no causal model to test that with, so we turn to 3var-noncausal, where x3 is only a symptom. A unit of any feature costs 1 for all three methods. This is one sample, to show what each price buys. A list of refits buys only the model's lasting approval. ICR's price also buys the outcome, but it needs the causal model."
],
[
"own_data/lender.html#an-audit",
"A lender's advice, from the first try to the audit",
"An audit",
"Freezing age keeps it out of the advice, but not out of what the advice costs. This recipe takes any grouping, also one that the model never reads. Use exact, so that a gap between groups is no fault of the search. The intervals are 95% ones, over people. Read the two columns together: a group's mean cost looks low if its hardest cases cannot be helped at all. A gap may come from age or from all that goes with it, and the audit cannot tell which."
],
[
"own_data/lender.html#limits",
"A lender's advice, from the first try to the audit",
"Limits",
"All of this changes a model's decision. Whether the person would then repay needs a causal graph. A late payment cannot be undone. Advice to have fewer means waiting until it drops off the record. A proof is about the rows that can be advised, under these limits and this cost. Other limits give another optimum. Plausible means near one real person. It does not mean that the way there can be walked. Next: how the two searches compare with other tools. From notebooks/own_data/lender.ipynb. Profile paper; run on 2026-12-29 at commit 9524e25."
],
[
"own_data/benchmark.html",
"Our two searches, beside treecf, DiCE and NICE",
"",
"Our two searches, beside treecf, DiCE and NICE We fault the ICR papers' search for overpaying. How much does ours overpay, and what does a proof cost? The fair rival is treecf, which minimises the same cost and has an exact search too. The other tools need an environment of their own, so this notebook shows the stored rows of one run of python -m benchmarks.peers. Set-up: parameters and imports This run replaced those values with:"
],
[
"own_data/benchmark.html#the-run",
"Our two searches, beside treecf, DiCE and NICE",
"The run",
"Every tool gets the same fitted models, rejected people, frozen features and ranges, on one thread. The cost is the default of advise: each change as a share of its feature's range. Tables Adult, COMPAS and credit, with 4 to 8 features free to change; and scikit-learn's breast cancer table, which has no sensible advice, but 30 free features Models Logistic regression; a forest of 30 trees of depth 5; XGBoost and LightGBM with 100 trees treecf It reads only trees. It is given our cost and our rounding DiCE Its genetic method is given our weights. Its random method takes no cost. Where it times out or its population dies out, it counts as giving no answer NICE It takes no constraints, so we put each person's frozen values into the real rows that it copies from Plain pandas and the model judge every answer. A fraction in a column of whole numbers is first rounded away from the person. There are 480 cases of a person and a model, and at most 5 seconds for each. The versions are advise f86463d, DiCE genetic 0.12, NICE 0.2.3 and treecf genetic 0.3.2."
],
[
"own_data/benchmark.html#do-the-two-exact-searches-agree",
"Our two searches, beside treecf, DiCE and NICE",
"Do the two exact searches agree?",
"They share no code and no method, so each checks the other. Both claim the optimum in 278 cases. In 276 their costs agree to 0.1%. In the other 2, treecf's is 0.37 to 0.90 times ours, and in 2 of those its answer lies between the rounded values, where ours may not go."
],
[
"own_data/benchmark.html#cost-and-time",
"Our two searches, beside treecf, DiCE and NICE",
"Cost and time",
"The optimum is the cheaper of the two exact searches' answers, rounded or not. The table leaves out logistic regression, so that all tools face the same cases. Cost and changes are of a tool's valid answers. On credit, outliers make two features nearly free, so a tool that touches any other pays thousands of times the optimum. That swamps a mean over people. In total compares the sums of the costs instead. There is an answer in 480 of the 480 cases. In 6, neither search proved its own. Lower and further left is better. Pick a table and a measure: By tool, for table: adult; metric: % over the optimum. Bars are 95% intervals over the people."
],
[
"own_data/benchmark.html#time",
"Our two searches, beside treecf, DiCE and NICE",
"Time",
"Here are the milliseconds for a person, for the tools that minimise our cost. With 30 people in a batch, ours pays for each call of the model more than it would with a thousand."
],
[
"own_data/benchmark.html#our-default-search-by-model",
"Our two searches, beside treecf, DiCE and NICE",
"Our default search, by model",
"It was tuned on other models and people: of the HELOC credit table, a synthetic one, and PEAR's versions of Adult and credit. COMPAS and the cancer table had no part in that. A mean can hide a bad kind of model, so here is each. The default search keeps a further change only if it saves 5%, which the optimum does not ask; that is part of its gap. Where nothing was proven, the true optimum may be lower. Against our proven bounds, which hold for rounded answers, the default search is at most 1.7% over on average (2.1% on credit, 4.6% on cancer), and 118% at worst. On trees, our default search asks 2.5% more than the optimum on average. On its worst table and model that is 11%, and for its worst person at most 118% more than any rounded answer. It takes 0.7 to 0.8 times as long as treecf's genetic search, by table. Our exact search proves 354 cases, and treecf's 278. That lead is all on the one wide table; on the narrow ones ours takes 1.0 to 1.5 times as long."
],
[
"own_data/benchmark.html#limits",
"Our two searches, beside treecf, DiCE and NICE",
"Limits",
"The models are small, and so is the time allowed. With more trees or free features, both exact searches more often end with no proof. Times are of whole batches, on one machine, and are single measurements. Our default search shares each call of the model among people, so one person alone takes longer. DiCE is built for diverse answers and NICE for realistic ones. Neither claims the least cost, and each was asked for one answer. Next: your own causal graph. From notebooks/own_data/benchmark.ipynb. Profile paper; run on 2026-12-29 at commit 30d4bb6."
],
[
"own_data/your_causal_graph.html",
"Your own causal graph",
"",
"Your own causal graph Advice from a model alone changes a decision. To change the outcome itself, you need to say what causes what. This notebook goes from a real table to a checked graph and an explained plan. One cell is yours to fill in with another table. The last two parts declare equations for a made-up course, and measure what a wrong graph does. Set-up: parameters and imports This run replaced those values with:"
],
[
"own_data/your_causal_graph.html#1-a-real-table-and-a-first-graph",
"Your own causal graph",
"1. A real table, and a first graph",
"The Adult table comes from the US census of 1994 (Becker and Kohavi, under the licence CC BY 4.0). Its outcome is whether a person earned over $50,000. We take 5,000 people of working age. A graph lists each node's direct causes, which are called its parents. fit_scm regresses each node on them. Every arrow that you leave out is a claim that two nodes are independent once certain others are known, and the table can test that claim. Here is a first guess. The table contradicts most of these claims. For example, men and women with the same education have different occupations, so an arrow is missing there."
],
[
"own_data/your_causal_graph.html#2-a-checked-graph-and-a-plan",
"Your own causal graph",
"2. A checked graph, and a plan",
"We add an arrow for each contradiction. The table cannot say which way it points, so we choose that from what we know. The arrow from sex to age is no real cause; it stands for who was in work at each age. To use your own table, change the next cell. Columns that the graph does not name are left out. The limits are those of fit_scm, and {} is a fine start. Equations, with how well each predicts held-out rows. [x] is a weight for each label of x. Effects on the chance of the good outcome, if everyone's cause were set to one value and not the other. The interval spans 20 plausible fits, and is made to err on the wide side. It assumes that the graph is right. The graph. The table contradicts 1 of the 1 independences that it implies. An arrow or a common cause may be missing between these pairs. No test can show that an arrow points the right way, or that two nodes have no hidden common cause. Blue nodes are causes of the outcome, and any orange ones cannot change it. Now we advise the first people whose outcome was bad. These few columns explain only part of an income, so we ask only that the advice be more likely than not to work. Their rows have the outcome, and that is evidence: someone who missed it in good circumstances had bad luck, and needs a larger change. The confidence also allows for the error of the fit, and advice stays where the table has rows. This is about the same case: each person's known income, had they acted. Drop the column income to ask about a fresh attempt. plot_advice draws one person's plan on the graph. We take the one who must change the most features. What no check can show A graph that passes the test can still be wrong. A hidden common cause leaves no trace between two nodes that have an arrow. We can watch this happen by pretending that Adult has no column for education, which leads both to a managerial job and to a higher income. The job then gets the credit for both. Ability, health and family wealth are in no column at all, and each may cause both education and income. So read the plan above as an example of the method, and not as career advice."
],
[
"own_data/your_causal_graph.html#3-if-you-know-the-equations",
"Your own causal graph",
"3. If you know the equations",
"A made-up course admits those whom it expects to pass. Practice builds skill, and skill and tutoring lead to passing. Those who would pass also tend to earn more badges on a learning site, which are easy to collect and cause nothing. Each equation names its parents as its arguments. A Number adds noise to it, and a Binary or a Category takes it as log-odds. The course trains a model on that table, and rejects some new applicants. All five methods work on your SCM. Here is one person's advice from each, with the chance that it really makes them pass. NaN means \"leave it alone\". optimal is a proof, among the multiples of your steps. Where a confidence has to be sampled, the status is found, and error is its standard error. We can check the individual confidence by hand. Given what we see, the person would pass with some probability . The action lifts their chance from to , so Five more hours of practice lift this person's chance of passing from 0.08 to 0.85."
],
[
"own_data/your_causal_graph.html#4-if-the-graph-is-wrong",
"Your own causal graph",
"4. If the graph is wrong",
"Since we made this course up, we can measure what a wrong graph costs. Suppose that we believe that badges cause passing, or forget that tutoring matters. Bars are 95% intervals over the people, and the line is the target. With the right graph, advice from the fitted SCM truly works 95% of the time. With one arrow reversed it promises 92%, and delivers 5%. Nothing in the plan warns you: the reversed arrow's advice is cheaper, just as confident, and labelled optimal. Forgetting a cause that is independent of the others is far milder. It mostly loses you a lever."
],
[
"own_data/your_causal_graph.html#what-the-advice-does-and-does-not-promise",
"Your own causal graph",
"What the advice does and does not promise",
"It promises that if the graph is right, the outcome is good with a probability above your target. The test of the graph finds missing arrows. A reversed arrow or a hidden common cause can pass it, and void the promise entirely. A fit allows for its own error, and still falls short for a few people. Individual methods assume that a person's noise stays the same when they act. No data can confirm that. Improving is not being accepted. Pass a model and acceptance=0.9 to ask for both, or let the person choose in a dialogue. Back to the start. From notebooks/own_data/your_causal_graph.ipynb. Profile paper; run on 2026-12-29 at commit 30d4bb6."
],
[
"own_data/your_method.html",
"Test your own method",
"",
"Test your own method You have a recourse method, or some other part, and want to know how it fares in these papers' experiments. This notebook adds a method, a causal model, a generator and a way of asking questions, and changes nothing in the library. Here they are defined in cells. Put the same code in a file, and the reproduction's own notebooks take it as FILE.py:NAME; the last section has the commands. Set-up: parameters and imports This run replaced those values with:"
],
[
"own_data/your_method.html#your-method",
"Test your own method",
"Your method",
"A method is a function that returns everyone's actions: the values to set, with NaN for \"leave it alone\". This one is causal recourse with a margin. It asks the model for a score of 0.8, where 0.5 would be accepted. An experiment is a function of its axes, and returns a tidy table. gamma_obs is the share who improve, and eta_obs the share who are accepted. All methods advise the same people, so their differences can be paired within each repeat. Each has a 95% interval, which is wide when there are few repeats."
],
[
"own_data/your_method.html#your-scm",
"Test your own method",
"Your SCM",
"Income and savings cause repayment. A credit rating only follows from it, and is cheap to polish. If ICR's first claim carries over, advice that aims at acceptance will work on the rating, and few who follow it will repay. A dict gives your object the name that the table will use. 10 repeats of 200 rejected people, 6,000 cases in all. As in the papers, means are over the people who get advice: that leaves out 1 cases that met the target already, and 0 failed searches. Every experiment can also give a row for each person: their features, the advice, and what became of them. An empty piece of advice means \"leave it alone\"."
],
[
"own_data/your_method.html#your-generator",
"Test your own method",
"Your generator",
"A generator is a function from a model, a table of rejected people and a schema to one row for each. This one walks along each movable number alone, and takes the shortest walk that is accepted. The library constrains and checks whatever comes back, so a generator can fail, but cannot cheat. proximity and sparsity are means over the people who get an answer, so read them beside success."
],
[
"own_data/your_method.html#your-policy",
"Test your own method",
"Your policy",
"A policy is made for one person, from a space that supplies valid options. It has three members: ask gives two options or None, tell hears the answer, and best is the advice so far. This one pits the winner against the option that is furthest from all that the person has seen. All policies meet the same simulated users, and two controls come along: the start itself, and a random choice. The table has the loss after 15 questions, where lower is better: the error of direction for a user with an ideal, and otherwise their cost. A real person can answer it too: rl.Panel(rl.Dialogue(model, person, schema, policy=Explorer))."
],
[
"own_data/your_method.html#from-a-file",
"Test your own method",
"From a file",
"With these definitions in mine.py, these give the full pages, figures and verdicts: Results are stored under a key that covers your code, so editing it computes them again. docs/extending.md has the details. It also shows your own solver, classifier, data set and simulated user, each in a few lines. Before you believe a difference: at the smoke profile these means are over a handful of people. And keep some seeds aside while you tune a method, to judge it on afterwards. From notebooks/own_data/your_method.ipynb. Profile paper; run on 2026-12-29 at commit 30d4bb6."
]
];
