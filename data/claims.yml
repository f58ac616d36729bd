# Statements that the results can test. book/manual/check.md describes the fields.
version: 1

claims:
  # From global to local learning

  linear-models-underfit:
    source: thesis
    statement: A global linear model cannot capture complex distributions.
    measured: quick.global_to_local.best_line_on_xor
    format: .1%
    reproduced: measured >= 0.25
    labels: [least error of a line on XOR]
    see: prop-xor

  linear-models-scale:
    source: thesis
    statement: A linear model scales well with the data, in training and in prediction.
    measured: >-
      [thesis.l3svm_table.svmguide1["Linear SVM"]["Fit speed-up"],
       thesis.l3svm_table.ijcnn1["Linear SVM"]["Fit speed-up"],
       thesis.l3svm_table.usps["Linear SVM"]["Fit speed-up"],
       thesis.l3svm_table.mnist["Linear SVM"]["Fit speed-up"],
       thesis.l3svm_table.svmguide1["Linear SVM"]["Predict speed-up"],
       thesis.l3svm_table.ijcnn1["Linear SVM"]["Predict speed-up"],
       thesis.l3svm_table.usps["Linear SVM"]["Predict speed-up"],
       thesis.l3svm_table.mnist["Linear SVM"]["Predict speed-up"]]
    labels:
      - speed-up over the RBF SVM to fit SVMGUIDE1
      - to fit IJCNN1
      - to fit USPS
      - to fit MNIST
      - to predict SVMGUIDE1
      - to predict IJCNN1
      - to predict USPS
      - to predict MNIST
    format: ',.1f'
    reproduced: >-
      measured[1] > [1, measured[0]] | max and measured[3] > [1, measured[2]] | max and measured[5]
      > [1, measured[4]] | max and measured[7] > [1, measured[6]] | max
    reason: >-
      We ask that it lead the RBF SVM on the larger table and the larger set of digits, and by more
      than on the smaller ones. No run varies the columns alone.
    see: prop-mistakes-are-support-vectors

  local-models-capture-curves:
    source: thesis
    statement: Both routes of local learning capture distributions that a line cannot.
    measured: >-
      [quick.global_to_local.curves.cells["test at smallest"],
      quick.global_to_local.curves.cells["test at best"],
      quick.global_to_local.curves.landmarks["test at best"]]
    labels: [error of one line, of a line in each cell, of a line on landmarks]
    format: .1%
    reproduced: measured[1:] | max < measured[0] / 2
    see: fig-error-curves

  local-models-stay-cheap:
    source: thesis
    statement: Like a linear model, a local one stays cheap to apply as the sample grows.
    measured: >-
      [quick.illustrations.costs["2000"].Landmarks, quick.illustrations.costs["2000"]["Support
      vectors"]]
    labels: ['comparisons for a prediction of a landmark model, after 2,000 examples', of a kernel SVM]
    format: .0f
    reproduced: measured[1] > 10 * measured[0]
    reason: The landmark model pays for its fixed budget with a somewhat larger error.
    see: sec-prediction-cost

  local-models-train-cheaply:
    source: thesis
    statement: A local model keeps the scalability of a linear one in training.
    measured: thesis.l3svm_scaling.ratios["L³-SVM"].Time
    labels: ['time of an L³-SVM on a million rows, over its time on a tenth of them']
    format: .1f
    reproduced: measured <= 12
    reason: >-
      We ask for a nearly linear growth with the rows, and do not vary the columns. A Newton step is
      quadratic in the number of landmarks.
    see: sec-full-scale-million

  local-consistency:
    source: thesis
    statement: 'Local learning rests on local consistency: similar points get similar predictions.'
    status: quoted
    reason: >-
      It is an assumption about the task. The entries on smoothness test whether the models keep to
      it.
    see: global-to-local

  landmarks-make-a-new-space:
    source: thesis
    statement: >-
      Similarities to landmarks, linear or RBF, map the inputs to a space in which one linear model
      can be learned.
    measured: quick.illustrations.xor_accuracies
    labels: [accuracy of a line on XOR, on two RBF similarities]
    format: .1%
    reproduced: measured[1] > measured[0] + 0.2
    see: fig-similarities

  partition-criteria:
    source: thesis
    statement: Data can be partitioned by position, by class or by meta-data.
    status: quoted
    reason: The book partitions by position, and by user in Dada.
    see: sec-partition

  divide-overfits:
    source: thesis
    statement: Divide and conquer over-fits its cells.
    measured: >-
      [quick.global_to_local.curves.cells["test at largest"] - quick.global_to_local.curves.cells["training at largest"],
       quick.global_to_local.curves.landmarks["test at largest"] - quick.global_to_local.curves.landmarks["training at largest"]]
    format: .1%
    reproduced: >-
      measured[0] > measured[1] and
      quick.global_to_local.curves.cells["test at largest"] > quick.global_to_local.curves.cells["test at best"]
    labels: [test less training error of the most cells, of the most landmarks]
    see: sec-divide-fails

  divide-is-not-smooth:
    source: thesis
    statement: Divide and conquer loses smoothness, while a landmark model varies smoothly.
    measured: quick.global_to_local.faults | column("largest step")
    labels: [largest step of the score with cells, with landmarks]
    reproduced: measured[0] > 10 * measured[1]
    reason: >-
      This landmark model has no cells. An L³-SVM has them, and its score can jump at their borders.
    see: fig-jumps

  divide-depends-on-partition:
    source: thesis
    statement: >-
      Divide and conquer is stationary on each cell but not globally. We test one symptom, that its
      answer depends on the partition.
    measured: quick.global_to_local.faults | column("disagreement")
    format: .1%
    reproduced: measured[0] > measured[1]
    labels: [disagreement of two partitions, of two draws of landmarks]
    see: fig-disagreement

  strips-bound-holds:
    source: book
    statement: The chords' error never exceeds its bound (largest ratio).
    measured: quick.global_to_local.strips | column("ratio") | max
    reproduced: measured <= 1
    see: thm-strips

  # L3-SVMs

  l3svm-xor:
    source: thesis
    statement: >-
      On XOR, an L³-SVM with four cells is as accurate as the slides show, to within a point.
    reported: [0.975, 0.9725, 0.9925, 0.995]
    measured: >-
      [quick.l3svm_panels.xor["4 cells, linear"].Test,
       quick.l3svm_panels.xor["4 cells, RBF"].Test,
       quick.l3svm_panels.xor["4 cells, linear"].Train,
       quick.l3svm_panels.xor["4 cells, RBF"].Train]
    labels:
      - linear similarity, test
      - RBF similarity, test
      - linear similarity, training
      - RBF similarity, training
    format: .1%
    reproduced: >-
      measured[0] >= reported[0] - 0.01 and measured[1] >= reported[1] - 0.01 and measured[2] >=
      reported[2] - 0.01 and measured[3] >= reported[3] - 0.01
    stand_in: true
    see: fig-xor-panels

  l3svm-xor-two-cells:
    source: thesis
    statement: On XOR, two cells are enough for the same accuracy, to within a point.
    reported: [0.97375, 0.965, 0.9925, 0.99]
    measured: >-
      [quick.l3svm_panels.xor["2 cells, linear"].Test,
       quick.l3svm_panels.xor["2 cells, RBF"].Test,
       quick.l3svm_panels.xor["2 cells, linear"].Train,
       quick.l3svm_panels.xor["2 cells, RBF"].Train]
    labels:
      - linear similarity, test
      - RBF similarity, test
      - linear similarity, training
      - RBF similarity, training
    format: .1%
    reproduced: >-
      measured[0] >= reported[0] - 0.01 and measured[1] >= reported[1] - 0.01 and measured[2] >=
      reported[2] - 0.01 and measured[3] >= reported[3] - 0.01
    stand_in: true
    reason: >-
      Two lines solve XOR only if k-means cuts the square along an axis. The slides show one
      sample; we average several.
    see: fig-xor-panels

  xor-global-svms:
    source: thesis
    statement: On XOR, a linear SVM fails and an RBF SVM succeeds.
    reported: [0.585, 0.9725, 0.645, 0.995]
    measured: >-
      [quick.l3svm_panels.xor["Linear SVM"].Test,
       quick.l3svm_panels.xor["RBF SVM"].Test,
       quick.l3svm_panels.xor["Linear SVM"].Train,
       quick.l3svm_panels.xor["RBF SVM"].Train]
    labels: ['linear SVM, test', 'RBF SVM, test', 'linear SVM, training', 'RBF SVM, training']
    format: .1%
    reproduced: >-
      measured[0] < 0.7 and measured[2] < 0.7 and measured[1] >= reported[1] - 0.01 and measured[3]
      >= reported[3] - 0.01
    stand_in: true
    see: fig-xor-panels

  xor-support-vectors:
    source: thesis
    statement: On XOR, an L³-SVM with four cells needs fewer support vectors than either global SVM.
    reported: [397, 26, 141, 26, 14, 13]
    measured: >-
      [quick.l3svm_panels.xor["Linear SVM"]["Support vectors"],
       quick.l3svm_panels.xor["RBF SVM"]["Support vectors"],
       quick.l3svm_panels.xor["2 cells, linear"]["Support vectors"],
       quick.l3svm_panels.xor["2 cells, RBF"]["Support vectors"],
       quick.l3svm_panels.xor["4 cells, linear"]["Support vectors"],
       quick.l3svm_panels.xor["4 cells, RBF"]["Support vectors"]]
    labels: [linear SVM, RBF SVM, 2 linear cells, 2 RBF cells, 4 linear cells, 4 RBF cells]
    format: .0f
    reproduced: measured[4:] | max < measured[:2] | min
    stand_in: true
    reason: The counts depend on the sample and on C, so we test this order and not their values.
    see: fig-xor-panels

  l3svm-swiss-roll:
    source: thesis
    statement: On the Swiss roll, 100 cells reach this accuracy, to within a point or better.
    reported: [0.82625, 0.8525, 0.8725, 0.905]
    measured: >-
      [quick.l3svm_panels.swiss_roll["100 cells, linear"].Test,
       quick.l3svm_panels.swiss_roll["100 cells, RBF"].Test,
       quick.l3svm_panels.swiss_roll["100 cells, linear"].Train,
       quick.l3svm_panels.swiss_roll["100 cells, RBF"].Train]
    labels:
      - linear similarity, test
      - RBF similarity, test
      - linear similarity, training
      - RBF similarity, training
    format: .1%
    reproduced: >-
      measured[0] >= reported[0] - 0.01 and measured[1] >= reported[1] - 0.01 and measured[2] >=
      reported[2] - 0.01 and measured[3] >= reported[3] - 0.01 and quick.l3svm_panels.swiss_roll["2
      cells, RBF"].Test < measured[1]
    stand_in: true
    see: fig-swiss-roll-panels

  swiss-roll-needs-cells:
    source: thesis
    statement: On the Swiss roll, a linear SVM fails, and so do two cells.
    reported: [0.52375, 0.52375, 0.6575, 0.575, 0.5875, 0.69]
    measured: >-
      [quick.l3svm_panels.swiss_roll["Linear SVM"].Test,
       quick.l3svm_panels.swiss_roll["2 cells, linear"].Test,
       quick.l3svm_panels.swiss_roll["2 cells, RBF"].Test,
       quick.l3svm_panels.swiss_roll["Linear SVM"].Train,
       quick.l3svm_panels.swiss_roll["2 cells, linear"].Train,
       quick.l3svm_panels.swiss_roll["2 cells, RBF"].Train]
    labels:
      - linear SVM, test
      - 2 linear cells, test
      - 2 RBF cells, test
      - linear SVM, training
      - 2 linear cells, training
      - 2 RBF cells, training
    format: .1%
    reproduced: measured | max < 0.75
    stand_in: true
    see: fig-swiss-roll-panels

  swiss-roll-support-vectors:
    source: thesis
    statement: On the Swiss roll, 100 cells need fewer support vectors than either global SVM.
    reported: [384, 296, 350, 300, 217, 171]
    measured: >-
      [quick.l3svm_panels.swiss_roll["Linear SVM"]["Support vectors"],
       quick.l3svm_panels.swiss_roll["RBF SVM"]["Support vectors"],
       quick.l3svm_panels.swiss_roll["2 cells, linear"]["Support vectors"],
       quick.l3svm_panels.swiss_roll["2 cells, RBF"]["Support vectors"],
       quick.l3svm_panels.swiss_roll["100 cells, linear"]["Support vectors"],
       quick.l3svm_panels.swiss_roll["100 cells, RBF"]["Support vectors"]]
    labels: [linear SVM, RBF SVM, 2 linear cells, 2 RBF cells, 100 linear cells, 100 RBF cells]
    format: .0f
    reproduced: measured[4:] | max < measured[:2] | min
    stand_in: true
    reason: The counts depend on the sample and on C, so we test this order and not their values.
    see: fig-swiss-roll-panels

  l3svm-swiss-roll-beats-rbf:
    source: thesis
    statement: On the Swiss roll, 100 cells beat the RBF SVM.
    reported: [0.8525, 0.72125, 0.905, 0.7425]
    measured: >-
      [quick.l3svm_panels.swiss_roll["100 cells, RBF"].Test,
       quick.l3svm_panels.swiss_roll["RBF SVM"].Test,
       quick.l3svm_panels.swiss_roll["100 cells, RBF"].Train,
       quick.l3svm_panels.swiss_roll["RBF SVM"].Train]
    labels: ['L³-SVM, test', 'RBF SVM, test', 'L³-SVM, training', 'RBF SVM, training']
    format: .1%
    reproduced: measured[0] > measured[1]
    stand_in: true
    reason: With its width chosen by cross-validation, the RBF SVM follows our spirals.
    see: fig-swiss-roll-panels

  l3svm-svmguide1:
    source: book
    statement: >-
      With 100 cells, the L³-SVM of this chapter reaches the accuracy that the thesis reports on
      SVMGUIDE1.
    reported: 0.9573
    measured: thesis.l3svm_real_data.svmguide1["L³-SVM, K = 100"].Test
    format: .2%
    reproduced: measured >= reported
    exceeded: measured >= reported + 0.005
    see: sec-l3svm-real-data

  table-dataset-sizes:
    source: thesis
    statement: The training rows, test rows and columns of four real datasets.
    reported: [[3089, 4000, 4], [49990, 91701, 22], [7291, 2007, 256], [60000, 10000, 784]]
    measured: >-
      [[thesis.l3svm_table.training_rows[0], thesis.l3svm_table.test_rows[0], thesis.l3svm_table.columns[0]],
       [thesis.l3svm_table.training_rows[1], thesis.l3svm_table.test_rows[1], thesis.l3svm_table.columns[1]],
       [thesis.l3svm_table.training_rows[2], thesis.l3svm_table.test_rows[2], thesis.l3svm_table.columns[2]],
       [thesis.l3svm_table.training_rows[3], thesis.l3svm_table.test_rows[3], thesis.l3svm_table.columns[3]]]
    labels: [SVMGUIDE1, IJCNN1, USPS, MNIST]
    format: d
    reproduced: measured == reported
    reason: >-
      So we work on data of the same shape. We also take the numbers of cells from this table.
    see: full-scale

  l3svm-matches-rbf-on-svmguide1:
    source: book
    statement: With its cells chosen by cross-validation, an L³-SVM is level with the RBF SVM on SVMGUIDE1.
    measured: '[thesis.l3svm_real_data.svmguide1_chosen_accuracy, thesis.l3svm_real_data.svmguide1["RBF SVM"].Test]'
    format: .2%
    reproduced: (measured[0] - measured[1]) | abs < 0.003
    see: sec-l3svm-real-data

  l3svm-behind-on-digits:
    source: book
    statement: On the small digits, a linear SVM beats the L³-SVM at every number of cells (best L³-SVM, linear SVM).
    measured: '[(quick.l3svm_real_data.digits | column("Test"))[2:] | max, quick.l3svm_real_data.digits["Linear SVM"].Test]'
    format: .1%
    reproduced: measured[0] < measured[1]
    see: fig-l3svm-small-data

  l3svm-solver-agrees-with-cvxpy:
    source: book
    statement: The solver finds cvxpy's weights, and its gap covers its distance to the optimum.
    measured: quick.l3svm_solver.weights_agree_to_a_thousandth and quick.l3svm_solver.gap_covers_distance
    reproduced: measured
    see: sec-l3svm-solver

  # Risk minimisation

  penalty-cures-overfitting:
    source: thesis
    statement: A penalty turns memorisation into generalisation.
    measured: >-
      [quick.risk_minimisation.regression["Highest degree"]["True"],
       quick.risk_minimisation.regression["Highest degree, best penalty"]["True"]]
    reproduced: >-
      measured[0] > 10 * measured[1] and quick.risk_minimisation.paths_are_monotone
      and measured[1] > quick.risk_minimisation.regression["Best degree"]["True"]
    labels: [true risk without a penalty, with the best one]
    see: fig-regularisation-paths

  learning-from-examples:
    source: thesis
    statement: >-
      From examples, a machine can learn to extrapolate, to estimate probabilities and to decide.
    status: quoted
    reason: >-
      The slides illustrate this with photographs from ImageNet and DenseCap, which we do not
      redraw.
    see: def-erm

  learning-procedure:
    source: thesis
    statement: >-
      To learn a classifier or a regression, represent the examples by features, fix a class of
      models and a loss, and minimise the empirical risk.
    status: quoted
    reason: These are definitions.
    see: def-erm

  authors-from-histograms:
    source: thesis
    statement: A classifier can recognise an author from histograms of words.
    measured: quick.illustrations.author_accuracy
    labels: [test accuracy]
    format: .1%
    reproduced: measured > 0.8
    stand_in: true
    reason: Our two authors are simulated, so this only illustrates the idea.
    see: fig-supervised

  margin-losses-classify:
    source: thesis
    statement: Minimising the hinge or the exponential loss gives a good classifier.
    measured: >-
      [quick.risk_minimisation.learning["hinge, 1000"]["Excess error"],
      quick.risk_minimisation.learning["exponential, 1000"]["Excess error"]]
    labels: [excess error with the hinge, with the exponential loss]
    format: .2%
    reproduced: measured | max < 0.01
    see: thm-surrogate-excess

  occams-razor:
    source: thesis
    statement: The simplest solution tends to be the best one.
    measured: >-
      [quick.risk_minimisation.regression["Best degree"]["True"],
      quick.risk_minimisation.regression["Highest degree"]["True"]]
    labels: [true risk of a cubic, of the highest degree]
    reproduced: measured[0] < measured[1] and quick.risk_minimisation.best_degree == 3
    reason: That is, among models that fit. A line is simpler than the cubic, and worse.
    see: fig-three-polynomials

  penalty-conditions-the-problem:
    source: thesis
    statement: A penalty corrects an ill-posed problem.
    measured: quick.risk_minimisation.condition_numbers
    reproduced: measured[0] > 100 * measured[1]
    labels: [condition number without it, with it]
    see: sec-regularisation

  penalty-speeds-the-solver:
    source: thesis
    statement: A penalty makes the solver converge faster.
    measured: >-
      [quick.structured_solver.passes["Passes to a gap of 1%"]["10"],
      quick.structured_solver.passes["Passes to a gap of 1%"]["0.1"]]
    labels: [passes of a structured SVM at C = 10, at C = 0.1]
    reproduced: measured[0] > 2 * measured[1]
    see: sec-regularisation

  penalty-carries-knowledge:
    source: thesis
    statement: A penalty can inject prior knowledge of the problem.
    measured: >-
      [quick.c2lm_plane.ablation.neither["Unseen pairs of regions"],
      quick.c2lm_plane.ablation.both["Unseen pairs of regions"]]
    labels: ['C2LM''s error where it has no data, without its penalties', with them]
    format: .1%
    reproduced: measured[1] < measured[0]
    see: sec-c2lm-regularisers

  surrogates-control-the-error:
    source: book
    statement: The excess error never exceeds the bound that a surrogate gives (largest ratio).
    measured: quick.risk_minimisation.largest_ratio
    reproduced: measured <= 1 and quick.risk_minimisation.best_scores_match_formulas
    see: thm-surrogate-excess

  surrogates-follow-far-points:
    source: book
    statement: With 3% of far points, the best line for each convex loss is nearly always wrong.
    measured: >-
      [quick.risk_minimisation.outliers["3%"].hinge, quick.risk_minimisation.outliers["3%"].logistic,
       quick.risk_minimisation.outliers["3%"].exponential]
    format: .0%
    reproduced: measured | min > 0.9
    see: ex-far-points

  # Concentration and complexity

  tails-are-ordered:
    source: book
    statement: The binomial tail is under the kl bound, and that under Hoeffding's (largest ratios).
    measured: quick.concentration_tails.largest_tail_ratios
    reproduced: measured | max <= 1 + 1e-9
    see: fig-binomial-tails

  complexity-bounds-the-gap:
    source: thesis
    statement: >-
      The complexity of a class bounds the gap between true and empirical risk, with probability 1 −
      δ.
    measured: >-
      [thesis.bound_audit.right_uses["Finite class"].Failures,
      thesis.bound_audit.right_uses["Rademacher, estimated"].Failures]
    labels: [failures in the audit of the finite-class bound, of the Rademacher bound]
    format: .0f
    reproduced: thesis.bound_audit.right_uses | column("p-value") | min >= 0.001
    see: thm-rademacher

  basic-bounds-pass-the-audit:
    source: book
    statement: >-
      The Hoeffding, Clopper–Pearson, McDiarmid, finite-class, Rademacher, margin and PAC-Bayes bounds
      pass the audit, and are never vacuous in it (least p-value, quick and full scale).
    measured: >-
      [quick.bound_audit.right_uses | column("p-value") | min,
       thesis.bound_audit.right_uses | column("p-value") | min]
    reproduced: >-
      measured | min >= 0.001 and quick.bound_audit.right_uses | column("Non-vacuous") | min == 1
      and thesis.bound_audit.right_uses | column("Non-vacuous") | min == 1
    see: sec-audit

  audit-catches-wrong-uses:
    source: book
    statement: >-
      The audit rejects the best of many, a fitted prior, copied rows and peeking (largest p-value,
      quick and full scale).
    measured: >-
      [(quick.bound_audit.wrong_uses | column("p-value"))[:4] | max,
       (thesis.bound_audit.wrong_uses | column("p-value"))[:4] | max]
    reproduced: measured | max < 0.001
    see: sec-audit

  audit-misses-an-unpaid-grid:
    source: book
    statement: The margin bound is slack enough to hide an unpaid grid from the audit (p-value).
    measured: thesis.bound_audit.wrong_uses["Margin, grid not paid for"]["p-value"]
    reproduced: measured >= 0.001
    see: sec-audit

  audit-matches-exact-failure-rates:
    source: book
    statement: The audit's counts agree with the exact probabilities of failure (least p-value).
    measured: thesis.bound_audit.calibration | column("p-value") | min
    reproduced: measured >= 0.001
    see: sec-audit

  random-projection-dimension:
    source: thesis
    statement: A projection to more than 8 ln m / ε² dimensions can keep all distances within 1 ± ε.
    measured: '[quick.concentration_tails.textbook_dimension, quick.concentration_tails.exact_tail_dimension]'
    reproduced: measured[1] <= measured[0] and quick.concentration_tails.projection_tail_ratio <= 1
    labels: [that dimension, enough by the exact tails]
    see: thm-random-projection

  # Algorithmic robustness

  robustness-passes-the-audit:
    source: thesis
    statement: The robustness bound holds with probability 1 − δ.
    measured: >-
      [thesis.robustness_audit.regression | column("Failures") | max,
       thesis.robustness_audit.worst | column("Failures") | max,
       thesis.robustness_audit.parameters.delta * thesis.robustness_audit.parameters.n_draws]
    labels:
      - most failures of its three forms, on a regression
      - against the worst model
      - failures that δ allows on average
    format: .0f
    reproduced: >-
      (thesis.robustness_audit.regression | column("p-value") + thesis.robustness_audit.worst |
      column("p-value")) | min >= 0.001 and (quick.robustness_audit.regression | column("p-value") +
      quick.robustness_audit.worst | column("p-value")) | min >= 0.001 and
      (thesis.robustness_audit.regression | column("Non-vacuous") + thesis.robustness_audit.worst |
      column("Non-vacuous")) | min == 1
    reason: This is with cells fixed beforehand, independent examples and no jump inside a cell.
    see: thm-robustness

  robustness-as-printed:
    source: thesis
    statement: The explicit robustness bound, with no condition on the cells or the pairs.
    status: corrected
    reason: >-
      It holds if the cells are fixed beforehand, the pairs are independent, and the model does not
      jump inside a cell. Its last term can be halved.
    see: cor-robust-pairs

  robustness-needs-its-conditions:
    source: book
    statement: >-
      The audit rejects the robustness bound with fitted cells, ignored jumps, pairs that share points
      or only the occupied cells counted (largest p-value, quick and full scale).
    measured: >-
      [quick.robustness_audit.wrong_uses | column("p-value") | max,
       thesis.robustness_audit.wrong_uses | column("p-value") | max]
    reproduced: measured | max < 0.001
    see: sec-robustness-conditions

  robustness-cannot-be-halved-twice:
    source: book
    statement: On 50 equal cells, the halved term is under twice the worst gap (mean term, mean slack).
    measured: >-
      [thesis.robustness_audit.worst["50 equal cells, halved"]["Mean bound"],
       thesis.robustness_audit.worst["50 equal cells, halved"]["Mean slack"]]
    reproduced: measured[1] < measured[0] / 2
    see: thm-robustness

  robustness-occupied-cells-help:
    source: book
    statement: On 10,000 skewed cells, only the occupied-cell term is below 1 (halved, occupied).
    measured: >-
      [quick.robustness_cover.terms["10,000 skewed cells"].halved,
       quick.robustness_cover.terms["10,000 skewed cells"].occupied]
    reproduced: measured[0] > 1 > measured[1]
    see: thm-occupied-cells

  robustness-lipschitz-constants:
    source: thesis
    statement: >-
      Mahalanobis distances and bilinear similarities are Lipschitz, as the robustness bound needs.
    measured: quick.robustness_cover.quotients | column("Worst")
    reproduced: >-
      measured | min > 0.999 and measured | max <= 1 + 1e-9
      and quick.robustness_cover.quotients | column("Random") | max <= 1
    labels: [worst quotient over the constant for a distance, for its square, for a similarity]
    see: lem-lipschitz-pairs

  robustness-vacuous-at-thesis-size:
    source: book
    statement: >-
      With 41,800 pairs of points of a cube, the thesis's robustness bound is vacuous on every grid,
      and above one half for every cover.
    measured: '[quick.robustness_cover.grid_at_thesis_size, quick.robustness_cover.floor_at_thesis_size]'
    reproduced: measured[0] > 1 and measured[1] > 0.5
    labels: [best grid, floor for any cover]
    see: sec-robustness-vacuous

  # Stability and certificates

  stability-constant-attained:
    source: book
    statement: >-
      One replaced example moves an L³-SVM's score by at most β, and a close vote attains it (largest
      ratio on XOR, least and largest in the vote).
    measured: '[quick.stability.xor_over_beta[1], quick.stability.vote_over_beta[0], quick.stability.vote_over_beta[1]]'
    reproduced: measured[0] <= 1 and measured[1] == 1 and measured[2] == 1
    see: sec-stability-vote

  l3svm-is-stable:
    source: thesis
    statement: >-
      The hinge is admissible, so similar samples give similar L³-SVMs, and the gap between their
      risks is bounded.
    measured: >-
      [quick.stability.xor_over_beta[1], thesis.certify_audit.routes["Stability: ramp
      risk"].Failures]
    labels: ['largest change of a score, over β', failures of the bound in the audit]
    reproduced: >-
      measured[0] <= 1 and thesis.certify_audit.routes["Stability: ramp risk"]["p-value"] >= 0.001
    reason: This is with a penalised intercept, and features that have not seen the sample.
    see: cor-l3svm-stability

  stability-attribution:
    source: thesis
    statement: Uniform stability is the framework of Xu and Mannor.
    status: corrected
    reason: It is that of Bousquet and Elisseeff, as the slides' own introduction says.
    see: thm-stability

  l3svm-stability-rate:
    source: thesis
    statement: The generalisation gap of an L³-SVM is O(λM√(L ln(1/δ)/m)), where M is the largest similarity.
    status: corrected
    reason: >-
      We obtain (1 + λLM²)√(ln(1/δ)/m). The square is needed, since rescaling the similarity shrinks
      the printed rate at will and leaves the classifier unchanged.
    see: sec-stability-slides

  stability-on-the-sample:
    source: thesis
    statement: >-
      The stability bound holds with landmarks drawn from the sample, and the largest similarity
      taken over it.
    status: corrected
    reason: >-
      The proof needs a supremum over all inputs, and landmarks, cells and scaling that come from
      other data.
    see: sec-stability-slides

  rescaling-keeps-the-classifier:
    source: book
    statement: Multiplying the similarity by a and dividing λ by a² leaves an L³-SVM's scores unchanged.
    measured: quick.stability.rescaling_keeps_the_scores
    reproduced: measured
    see: ex-rescaling

  l3svm-free-intercept-stable:
    source: thesis
    statement: The L³-SVM of the slides, with its free intercept, is uniformly stable.
    measured: '[(quick.stability.changes | column("Vote, free intercept"))[-1], (quick.stability.changes | column("β"))[-1]]'
    reproduced: measured[0] <= measured[1]
    reason: One label can move a free intercept from 1 to -1 at any sample size. A penalty on it restores stability.
    labels: [change of the score in a close vote, 'change allowed, β']
    see: fig-replace-one

  ball-beats-stability:
    source: book
    statement: The Rademacher bound on the ball of radius √λ beats the stability bound (best of each on XOR).
    measured: '[quick.stability.against_lambda | column("Rademacher") | min, quick.stability.against_lambda | column("Stability") | min]'
    reproduced: measured[0] < measured[1] < 1
    see: fig-stability-bound

  l3svm-stability-converges:
    source: thesis
    statement: At fixed λ, the stability bound of an L³-SVM falls as the sample grows.
    measured: '[(thesis.bounds_against_m.fixed_lambda | column("Stability"))[0], (thesis.bounds_against_m.fixed_lambda | column("Stability"))[-1]]'
    reproduced: measured[1] < 1 < measured[0]
    labels: [smallest sample, largest sample]
    see: fig-all-bounds

  stability-grows-at-fixed-c:
    source: book
    statement: At fixed C, the stability bound grows with the sample.
    measured: quick.bounds_against_m.stability_grows_at_fixed_C and thesis.bounds_against_m.stability_grows_at_fixed_C
    reproduced: measured
    see: fig-all-bounds

  margin-overtakes-pac-bayes:
    source: book
    statement: With a million examples of XOR, the margin bound is below the doubled PAC-Bayes bound.
    measured: '[thesis.bounds_against_m.fixed_lambda["1000000"].Margin, thesis.bounds_against_m.fixed_lambda["1000000"]["PAC-Bayes"]]'
    format: .1%
    reproduced: measured[0] < measured[1]
    see: fig-all-bounds

  certify-passes-its-audit:
    source: book
    statement: Where it is not vacuous, no route of certify fails more often than δ allows (least p-value, in each profile).
    measured: '[quick.certify_audit.routes | column("p-value") | min, thesis.certify_audit.routes | column("p-value") | min]'
    reproduced: measured | min >= 0.001 and thesis.certify_audit.routes | column("Non-vacuous") | min >= 0.99

  certify-audit-catches-misuse:
    source: book
    statement: The audit rejects three misuses of a certificate (largest p-value).
    measured: quick.certify_audit.wrong_uses | column("p-value") | max
    reproduced: measured < 0.001 and thesis.certify_audit.wrong_uses | column("p-value") | max < 0.001

  holdout-certifies-l3svm:
    source: book
    statement: Hold-out certifies the error of an L³-SVM to within a point of its test error.
    measured: '[thesis.certify_real_data.svmguide1["Hold-out"].Bound, thesis.certify_real_data.ijcnn1["Hold-out"].Bound]'
    format: .2%
    reproduced: >-
      measured[0] <= 0.055 and measured[1] <= 0.03
      and measured[0] < thesis.certify_real_data.svmguide1["Hold-out"]["Test error"] + 0.01
      and measured[1] < thesis.certify_real_data.ijcnn1["Hold-out"]["Test error"] + 0.01
    labels: [bound on SVMGUIDE1, bound on IJCNN1]
    see: sec-certificates-real-data

  pac-bayes-certifies-gibbs:
    source: book
    statement: >-
      PAC-Bayes bounds the Gibbs error by 7% on SVMGUIDE1 and 4% on IJCNN1, behind hold-out.
    measured: '[thesis.certify_real_data.svmguide1["PAC-Bayes, Gibbs"].Bound, thesis.certify_real_data.ijcnn1["PAC-Bayes, Gibbs"].Bound]'
    format: .2%
    reproduced: >-
      thesis.certify_real_data.svmguide1["Hold-out"].Bound < measured[0] <= 0.07
      and thesis.certify_real_data.ijcnn1["Hold-out"].Bound < measured[1] <= 0.04
    labels: [SVMGUIDE1, IJCNN1]
    see: sec-certificates-real-data

  thesis-bounds-vacuous-on-real-data:
    source: book
    statement: >-
      At tuned settings, the stability and robustness bounds on the error are above 1, and so say
      nothing.
    measured: >-
      [thesis.certify_real_data.svmguide1.Stability.Bound, thesis.certify_real_data.svmguide1.Robustness.Bound,
       thesis.certify_real_data.ijcnn1.Stability.Bound, thesis.certify_real_data.ijcnn1.Robustness.Bound]
    reproduced: measured | min >= 1 and thesis.certify_real_data.both_need_more_rows
    labels: ['stability, SVMGUIDE1', 'robustness, SVMGUIDE1', 'stability, IJCNN1', 'robustness, IJCNN1']
    see: sec-thesis-bounds

  loose-routes-lose-to-constant-guess:
    source: book
    statement: >-
      On SVMGUIDE1 and IJCNN1, no margin, robustness or stability bound beats the constant guess
      (least bound on each).
    measured: >-
      [(thesis.certify_real_data.svmguide1 | column("Bound"))[3:] | min,
       (thesis.certify_real_data.ijcnn1 | column("Bound"))[3:] | min]
    reproduced: >-
      measured[0] > thesis.certify_real_data.sizes.SVMGUIDE1["Constant guess"]
      and measured[1] > thesis.certify_real_data.sizes.IJCNN1["Constant guess"]

  # Many classes

  lecture-max-lemma:
    source: lecture
    statement: The Rademacher complexity of a maximum of classes is at most the sum of theirs.
    measured: '[quick.multiclass_margins.lemma | column("Largest ratio") | max, quick.multiclass_margins.tight_ratio]'
    reproduced: measured[0] <= 1 and (measured[1] - 1) | abs < 0.000001
    labels: [largest ratio on random classes, on a tight example]
    see: lem-maxima

  lecture-multiclass-setting:
    source: lecture
    statement: >-
      A multiclass classifier scores each class. Its risk is its probability of error, and its
      margin is the lead of the true class over the best other.
    status: quoted
    reason: These are definitions.
    see: def-multiclass-margin

  lecture-margin-bound:
    source: lecture
    statement: The multiclass margin bound holds with the factor 2J²/ρ, for J classes.
    measured: >-
      [quick.multiclass_margins.audit["Few columns: printed"].Failures,
       quick.multiclass_margins.audit["Few columns: sharpened"].Failures]
    format: .0f
    reproduced: 'measured[0] == 0 and quick.multiclass_margins.audit["Few columns: printed"]["Non-vacuous"] == 1'
    exceeded: measured[1] == 0
    reason: We prove it with 4J/ρ. Both forms are audited where they are below 1.
    labels: [failures with 2J²/ρ, failures with 4J/ρ]
    see: thm-multiclass-margin

  lecture-multiclass-algorithms:
    source: lecture
    statement: >-
      Many classes can be learned by a joint SVM, by boosting, or by combining two-class learners.
    measured: >-
      [thesis.multiclass_methods.errors["Crammer–Singer"]["Test error"],
      thesis.multiclass_methods.errors["AdaBoost.MH"]["Test error"],
      thesis.multiclass_methods.errors["One-versus-all"]["Test error"],
      thesis.multiclass_methods.errors["One-versus-one, hinge"]["Test error"],
      thesis.multiclass_methods.errors["Random code, hinge"]["Test error"]]
    labels: [error on USPS of the SVM, boosting, one-versus-all, one-versus-one, a random code]
    format: .1%
    reproduced: measured | max < 0.15
    reason: >-
      The lecture names the methods and gives no result. We ask only for an error below 15% on ten
      classes.
    see: sec-multiclass-methods

  lecture-multilabel:
    source: lecture
    statement: An example may also have several labels.
    measured: thesis.multiclass_methods.multilabel["AdaBoost.MH"]["Hamming loss"]
    labels: [Hamming loss of AdaBoost.MH on USPS]
    format: .1%
    reproduced: measured < 0.15
    reason: >-
      The lecture only points to this setting. We ask only that boosting learn it, with a Hamming
      loss below 15%.
    see: sec-multilabel

  lecture-purpose-of-theory:
    source: lecture
    statement: >-
      Theory serves to grasp the concepts behind algorithms and to formulate problems, since data do
      not say what they are.
    status: quoted
    reason: >-
      It is the closing view of the course, which no run can test. Our own bounds agree: the loose
      ones guide a design, though they measure nothing.
    see: which-bounds

  multiclass-audit-has-power:
    source: book
    statement: The audit passes the three multiclass bounds, and rejects one with no complexity term (its failures).
    measured: 'quick.multiclass_margins.audit["Many columns: no complexity term"].Failures'
    format: .0f
    reproduced: >-
      quick.multiclass_margins.audit["Many columns: no complexity term"]["p-value"] < 0.001
      and (quick.multiclass_margins.audit | column("Failures"))[:4] | max == 0

  multiclass-bound-vacuous-on-images:
    source: book
    statement: The multiclass margin bound is above 1 on real images (digits, USPS).
    measured: '[quick.multiclass_methods.optimistic_bound, thesis.multiclass_methods.optimistic_bound]'
    reproduced: measured | min > 1

  multiclass-svm-agrees-with-cvxpy:
    source: book
    statement: The multiclass SVM finds cvxpy's weights.
    measured: quick.multiclass_margins.weights_agree
    reproduced: measured
    see: prop-crammer-singer

  multiclass-training-bounds:
    source: book
    statement: AdaBoost.MH and three output codes keep under their bounds on the training error, on USPS.
    measured: >-
      thesis.multiclass_methods.boosting_bounds_hold and thesis.multiclass_methods.product_is_exponential_loss
      and thesis.multiclass_methods.codes | column("Training error") | max <= thesis.multiclass_methods.codes | column("Bound") | min
    reproduced: measured
    see: thm-adaboost-mh

  one-versus-one-leads:
    source: book
    statement: >-
      Of the linear methods, one-versus-one has the least test error, and the random code is behind
      the joint SVM (one-versus-one, joint SVM, random code; digits, then USPS).
    measured: >-
      [quick.multiclass_methods.errors["One-versus-one, hinge"]["Test error"],
       quick.multiclass_methods.errors["Crammer–Singer"]["Test error"],
       quick.multiclass_methods.errors["Random code, hinge"]["Test error"],
       thesis.multiclass_methods.errors["One-versus-one, hinge"]["Test error"],
       thesis.multiclass_methods.errors["Crammer–Singer"]["Test error"],
       thesis.multiclass_methods.errors["Random code, hinge"]["Test error"]]
    format: .1%
    reproduced: >-
      measured[0] < measured[1] < measured[2] and measured[3] < measured[4] < measured[5]
      and measured[0] < quick.multiclass_methods.errors["One-versus-all"]["Test error"]
      and measured[3] < thesis.multiclass_methods.errors["One-versus-all"]["Test error"]
    see: sec-multiclass-methods

  # Structured prediction

  lecture-structured-svm:
    source: lecture
    statement: The structured SVM with the 0/1 margin learns sequences.
    measured: '[thesis.structured_words.errors["0/1 margin"]["Letter error"], thesis.structured_words.errors["No transitions"]["Letter error"]]'
    labels: [letter error on handwritten words, with each letter alone]
    format: .1%
    reproduced: measured[0] < measured[1]
    reason: >-
      The lecture gives the formulation and no result. We ask that it beat labelling each letter
      alone, and do not try labels that are general graphs.
    see: def-structured-svm

  structured-solver-agrees-with-cvxpy:
    source: book
    statement: Viterbi's algorithm matches enumeration, and Frank–Wolfe's two values enclose cvxpy's optimum.
    measured: >-
      quick.structured_solver.viterbi_agrees
      and quick.structured_solver.optima.Hamming.Dual <= quick.structured_solver.optima.Hamming.cvxpy <= quick.structured_solver.optima.Hamming.Primal
      and quick.structured_solver.optima["0/1"].Dual <= quick.structured_solver.optima["0/1"].cvxpy <= quick.structured_solver.optima["0/1"].Primal
    reproduced: measured

  transitions-help-on-ocr:
    source: book
    statement: >-
      On handwritten words a chain misreads at most 14% of the letters, 8 points fewer than without
      transitions (Hamming margin, 0/1 margin, no transitions).
    measured: thesis.structured_words.errors | column("Letter error")
    format: .1%
    reproduced: measured[0] <= 0.14 and measured[0] <= measured[2] - 0.08 and measured[0] < measured[1]

  chain-needs-its-language:
    source: book
    statement: On shuffled words the chain is worse than the model without transitions (their letter errors).
    measured: thesis.structured_words.shuffled | column("Shuffled")
    format: .1%
    reproduced: measured[0] > measured[1]

  # Aggregating a stream

  lecture-mirror-rate:
    source: lecture
    statement: >-
      After t examples, mirror descent over M predictors has an expected excess risk of at most a
      constant times √(ln M) √(t + 1) / t.
    measured: thesis.mirror_rates.ratios.entropy["Largest ratio"]
    labels: [largest ratio of the excess risk to the bound]
    reproduced: measured <= 1
    reason: This is with the entropy and the steps of the theorem.
    see: thm-mirror-descent

  lecture-aggregation-setting:
    source: lecture
    statement: >-
      Weak predictors are combined by weights on a simplex of radius λ, chosen to minimise a convex
      risk from one subgradient at a time.
    status: quoted
    reason: This is the setting of the main result.
    see: aggregation

  lecture-mirror-proxies:
    source: lecture
    statement: The two p-norm proxies serve too.
    measured: '[thesis.mirror_rates.ratios.squared_norm["Largest ratio"], thesis.mirror_rates.ratios.power["Largest ratio"]]'
    reproduced: measured | max <= 1
    labels: [largest ratio to its own bound for the squared norm, for the power]
    see: prop-proxies

  lecture-smooth-conjugate:
    source: lecture
    statement: The conjugate of an α-strongly convex proxy has a 1/(αβ)-Lipschitz gradient.
    measured: quick.mirror_geometry.properties | column("Largest move / promise") | max
    reproduced: >-
      measured <= 1 and quick.mirror_geometry.properties | column("Least dip / promise") | min >= 1
      and quick.mirror_geometry.properties | column("Gradient agrees") | min
    labels: [largest ratio to that constant]
    see: lem-smooth-conjugate

  lecture-mirror-heuristic:
    source: lecture
    statement: >-
      The step of mirror descent minimises the averaged linear approximations of the risk, plus the
      proxy.
    measured: >-
      quick.mirror_geometry.map_agrees and quick.mirror_geometry.library_is_the_corrected_loop
    reproduced: measured
    see: def-mirror-map

  lecture-proxy-assumptions:
    source: lecture
    statement: The proxy is strongly convex and continuously differentiable, with a unique minimum.
    status: corrected
    reason: >-
      The entropy has an infinite slope at the boundary. Strong convexity alone is enough for the
      proof.
    see: lem-smooth-conjugate

  lecture-mirror-update:
    source: lecture
    statement: The subgradient and the update of mirror descent, as transcribed.
    status: corrected
    reason: >-
      The subgradient needs a minus sign, and the update must add the subgradient, not the step
      alone. Either may be a slip of the transcription.
    see: sec-mirror-slides

  lecture-mirror-conditions:
    source: lecture
    statement: The constant 2λ sup |φ′| of the main result, with no schedule or proxy named.
    status: corrected
    reason: >-
      It is for the entropy, unit steps, β growing as √(t + 1) and a start at the centre. The p-norm
      proxies have other constants, which need three or more predictors.
    see: sec-mirror-slides

  lecture-power-proxy:
    source: lecture
    statement: The third proxy, with a negative coefficient on the p-th power.
    status: corrected
    reason: That function is concave; the coefficient is positive. This may be a slip of the transcription.
    see: sec-mirror-slides

  only-corrected-update-converges:
    source: book
    statement: Only the corrected update ends under the bound (excess risk corrected, with no minus sign, with no subgradient).
    measured: quick.mirror_geometry.variants | column("Excess risk")
    reproduced: measured[0] < quick.mirror_geometry.bound < measured[1:] | min
    see: fig-mirror-transcribed

  mirror-beats-projected-sgd:
    source: book
    statement: >-
      With 10,000 predictors, mirror descent has less excess risk than projected SGD (theory's steps
      for each, then tuned steps for each).
    measured: >-
      [thesis.mirror_rates.versus["10000"]["entropy, theory"], thesis.mirror_rates.versus["10000"]["projected SGD, theory"],
       thesis.mirror_rates.versus["10000"]["entropy, tuned"], thesis.mirror_rates.versus["10000"]["projected SGD, tuned"]]
    reproduced: measured[0] < measured[1] and measured[2] < measured[3]
    see: fig-mirror-dimension

  stump-vote-matches-batch:
    source: book
    statement: Tuned votes of stumps are within a point of a batch logistic regression (hinge, logistic, batch).
    measured: >-
      [quick.mirror_geometry.stumps["Tuned, hinge"]["After 10m draws"],
       quick.mirror_geometry.stumps["Tuned, logistic"]["After 10m draws"], quick.mirror_geometry.batch_error]
    format: .1%
    reproduced: (measured | max) - (measured | min) < 0.01

  # C2LM

  c2lm-worked-examples:
    source: thesis
    statement: >-
      On a spanning tree of regions, E₅₆₇ = 2, E₅₆₉ = 10, ln W₅₆,₇₇ = −2 and ln W₅₆,₈₉ = −9.
    reported: [2, 10, -2, -9]
    measured: quick.c2lm_solver.worked_E + quick.c2lm_solver.worked_log_W
    labels: [E₅₆₇, E₅₆₉, 'ln W₅₆,₇₇', 'ln W₅₆,₈₉']
    reproduced: measured == reported
    stand_in: true
    reason: >-
      We lack the picture of the slides' tree, and drew one to fit. This shows only that the four
      values agree with the formulas on some tree.
    see: fig-c2lm-tree

  c2lm-constraints:
    source: thesis
    statement: The weights of C2LM are symmetric, non-negative and sum to 1.
    measured: quick.c2lm_solver.convex_and_symmetric
    reproduced: measured
    see: def-c2lm

  c2lm-objective-as-printed:
    source: thesis
    statement: The formulas of the two regularisers of C2LM, with K³ weights.
    status: corrected
    reason: >-
      In our transcription the first regulariser has no sum over the local models, and W lacks an
      index; both are probably slips of transcription. Symmetry leaves K²(K + 1)/2 weights.
    see: def-c2lm

  metric-suits-the-task:
    source: thesis
    statement: A Mahalanobis distance can be adapted to the task.
    measured: quick.illustrations.neighbour_accuracies
    labels: [accuracy of the Euclidean nearest neighbour, of the Mahalanobis one]
    format: .1%
    reproduced: measured[1] > measured[0]
    see: fig-mahalanobis

  local-metrics-fail-across-regions:
    source: thesis
    statement: With one metric a region, points of different regions are poorly compared.
    measured: >-
      [quick.c2lm_plane.by_regions["16"]["Inside, test"], quick.c2lm_plane.by_regions["16"].Local]
    labels: [error inside 16 regions, on all pairs]
    format: .1%
    reproduced: measured[1] > 1.5 * measured[0]
    stand_in: true
    see: sec-local-metrics

  local-metrics-jump:
    source: thesis
    statement: >-
      With one metric a region, the prediction is not smooth, and is stationary only locally.
    measured: quick.c2lm_plane.softness["Local metrics"].Jump
    labels: ['mean jump at a border, over the mean distance']
    format: .1%
    reproduced: measured > quick.c2lm_plane.noise_floor
    stand_in: true
    see: sec-soft-borders

  c2lm-local-metrics-overfit:
    source: thesis
    statement: Local metrics over-fit their regions.
    measured: '[quick.c2lm_plane.by_regions["32"]["Inside, training"], quick.c2lm_plane.by_regions["32"]["Inside, test"]]'
    format: .1%
    reproduced: >-
      measured[1] > 2 * measured[0] and measured[1] > quick.c2lm_plane.by_regions["8"]["Inside, test"]
    stand_in: true
    labels: [training error inside 32 regions, test error]
    see: fig-c2lm-regions

  c2lm-avoids-overfitting:
    source: thesis
    statement: Combining the local metrics avoids their over-fitting.
    measured: '[quick.c2lm_plane.by_regions["32"].C2LM, quick.c2lm_plane.by_regions["32"].Local]'
    format: .1%
    reproduced: >-
      measured[0] < measured[1] and measured[0] < quick.c2lm_plane.by_regions["32"]["Inside, test"]
    stand_in: true
    labels: [error of C2LM with 32 regions, of local metrics]
    see: fig-c2lm-regions

  c2lm-achieves-smoothness:
    source: thesis
    statement: Combining the local metrics makes the prediction smooth.
    measured: >-
      [quick.c2lm_plane.softness["C2LM, softness 0"].Jump,
       quick.c2lm_plane.softness["Local metrics"].Jump]
    labels:
      - mean jump of C2LM at a border in the plane, over the mean distance
      - of local metrics
    format: .1%
    reproduced: measured[0] < measured[1]
    stand_in: true
    reason: >-
      We ask only that it jump less than local metrics do. It does on colour, the slides' own
      example, but not in our plane. Its weights change at every border, and soft borders remove the
      jump.
    see: sec-soft-borders

  c2lm-regularisers-help:
    source: book
    statement: >-
      Each regulariser lowers the test error a little, and the error on unseen pairs of regions more
      (test error with neither, S, D and both).
    measured: quick.c2lm_plane.ablation | column("Test")
    format: .1%
    reproduced: >-
      measured[1:] | max < measured[0] and measured[0] - measured | min < 0.02 and
      (quick.c2lm_plane.ablation | column("Unseen pairs of regions"))[1:] | max
      < quick.c2lm_plane.ablation.neither["Unseen pairs of regions"] - 0.02
    see: sec-c2lm-regularisers

  c2lm-soft-borders:
    source: book
    statement: Soft borders remove the jump and lower the error in the plane (test error, hard and soft).
    measured: '[quick.c2lm_plane.softness["C2LM, softness 0"].Test, quick.c2lm_plane.softness["C2LM, softness 1"].Test]'
    format: .1%
    reproduced: measured[1] < measured[0] and quick.c2lm_plane.softness["C2LM, softness 1"].Jump < 0.00001
    see: sec-soft-borders

  c2lm-solvers-agree-with-cvxpy:
    source: book
    statement: Both solvers of C2LM find cvxpy's optimum, and the gap covers the distance to it.
    measured: >-
      quick.c2lm_solver.gap_covers_distance and quick.c2lm_solver.products_agree
      and (quick.c2lm_solver.metric_objective - quick.c2lm_solver.metric_optimum) | abs < 0.000001
      and thesis.c2lm_benchmark.objectives_agree
    reproduced: measured
    see: thm-c2lm-gap

  c2lm-speed:
    source: book
    statement: With 20 regions and 20,000 pairs, the weights are solved at least 20 times as fast as by Clarabel.
    measured: thesis.c2lm_benchmark.race["The weights"].Ratio
    reproduced: measured >= 20

  c2lm-whole-fit:
    source: book
    statement: A fit with 70 regions and 41,800 pairs takes under a minute and 1 GB (seconds, GB).
    measured: '[thesis.c2lm_benchmark.fit_seconds, thesis.c2lm_benchmark.fit_gigabytes]'
    reproduced: measured[0] < 60 and measured[1] < 1 and thesis.c2lm_benchmark.fit_converged

  c2lm-bound-rate:
    source: thesis
    statement: >-
      The generalisation gap of C2LM is O(γ + √((K + ln(1/δ))/m)), for K regions of diameter γ.
    status: corrected
    reason: >-
      K stands for the number of cells, which grows at least as K². The width of the bins of the
      target is to be added to γ. On our fitted models the bound is vacuous, so their audit cannot
      test it.
    see: thm-c2lm-bound

  c2lm-bound-is-vacuous:
    source: book
    statement: >-
      With regions as cells that bound is vacuous; finer cells need about a million pairs (its ε, the
      finer bound at a million pairs, the largest loss).
    measured: '[quick.c2lm_bound.epsilon, quick.c2lm_bound.growth["1000000"]["Best grid"], quick.c2lm_bound.loss_bound]'
    reproduced: >-
      measured[0] > measured[2] > measured[1] > quick.c2lm_bound.mean_target
      and quick.c2lm_bound.growth["100000"]["Best grid"] > measured[2]
      and quick.c2lm_bound.audit["Training risk"]["p-value"] < 0.001
    see: fig-c2lm-bound

  c2lm-colour-data:
    source: thesis
    statement: The errors of C2LM on 41,800 photographed pairs of colour patches.
    status: data unavailable
    reason: We could not obtain the photographs, and simulate as many pairs from measured spectra.
    see: sec-simulated-pairs

  c2lm-rgb-is-not-perceptual:
    source: thesis
    statement: The Euclidean distance in RGB is not the perceived one.
    measured: '[thesis.c2lm_colour.patches["Euclidean RGB"].Error, thesis.c2lm_colour.patches["Global metric"].Error]'
    reproduced: measured[0] > 1.2 * measured[1]
    stand_in: true
    labels: [its error, that of one learned metric]
    see: fig-rgb

  c2lm-colour-new-patches:
    source: thesis
    statement: >-
      On held-out colour patches, C2LM estimates the perceived distance better than local metrics,
      which beat one metric.
    measured: >-
      [thesis.c2lm_colour.patches.C2LM.Error, thesis.c2lm_colour.patches["Local metrics"].Error,
       thesis.c2lm_colour.patches["Global metric"].Error]
    labels: [error of C2LM, of local metrics, of one metric]
    format: .3f
    reproduced: >-
      measured[0] < measured[1] < measured[2] and thesis.c2lm_colour.groups_share_no_patch
      and thesis.c2lm_colour.patches.C2LM["Folds ahead of local"] == 6
    stand_in: true
    reason: >-
      Our copy of the slides says that C2LM estimates better, and has no values. The comparison with
      one metric is our addition.
    see: sec-colour-results

  c2lm-colour-new-camera:
    source: thesis
    statement: On a held-out camera, C2LM beats local metrics, which beat one metric.
    measured: >-
      [thesis.c2lm_colour.cameras.C2LM.Error, thesis.c2lm_colour.cameras["Local metrics"].Error,
       thesis.c2lm_colour.cameras["Global metric"].Error]
    labels: [error of C2LM, of local metrics, of one metric]
    reproduced: >-
      measured[0] < measured[1] < measured[2] and thesis.c2lm_colour.cameras.C2LM["Folds ahead of local"] == 4
    stand_in: true
    reason: >-
      Our copy of the slides has this protocol and no values, so we test the same order as for
      held-out patches.
    see: sec-colour-results

  c2lm-colour-smoother:
    source: thesis
    statement: On colour, C2LM is smoother than local metrics.
    measured: '[thesis.c2lm_colour.jumps.C2LM.Jump, thesis.c2lm_colour.jumps["Local metrics"].Jump]'
    reproduced: measured[0] < measured[1]
    stand_in: true
    labels: [mean jump of C2LM at a border, of local metrics]
    see: fig-colour-slices

  c2lm-colour-rivals:
    source: book
    statement: On simulated colour pairs, gradient boosting and the standard formula both beat C2LM.
    measured: >-
      [thesis.c2lm_colour.patches["Gradient boosting"].Error, thesis.c2lm_colour.patches["CIEDE2000 of RGB"].Error,
       thesis.c2lm_colour.patches["C2LM, soft"].Error, thesis.c2lm_colour.patches.C2LM.Error]
    reproduced: measured[0] < measured[1] < measured[2] < measured[3]
    labels: [error of gradient boosting, of CIEDE2000 on RGB, of soft C2LM, of C2LM]
    see: sec-colour-results

  c2lm-unlike-cameras:
    source: book
    statement: Between two unlike cameras, C2LM is worse than the Euclidean distance.
    measured: '[quick.c2lm_colour.cameras.C2LM.Error, quick.c2lm_colour.cameras["Euclidean RGB"].Error]'
    reproduced: measured[0] > measured[1]

  c2lm-human-judgements:
    source: book
    statement: >-
      On human judgements, STRESS falls from CIE76 to one metric, local metrics, C2LM, soft C2LM and
      CIEDE2000.
    measured: (thesis.c2lm_judgements.stress | column("STRESS"))[:1] + (thesis.c2lm_judgements.stress | column("STRESS"))[2:] + [thesis.c2lm_judgements.stress.CIEDE2000.STRESS]
    reproduced: measured == measured | sort(reverse=true)

  c2lm-applies-to-words:
    source: thesis
    statement: C2LM can estimate the similarity of words.
    measured: >-
      [thesis.c2lm_words.spearman["SimLex, word2vec"].C2LM, thesis.c2lm_words.spearman["SimLex,
      word2vec"].Cosine]
    labels: [rank correlation of C2LM on SimLex, of the cosine]
    reproduced: measured[0] > measured[1]
    stand_in: true
    reason: >-
      The slides name this application and give no result, so we ask that it beat the cosine. One
      learned matrix does as well.
    see: sec-word-similarity

  c2lm-words:
    source: book
    statement: >-
      On words, C2LM beats the cosine and does not beat one learned matrix (rank correlations of C2LM on
      the three tasks).
    measured: thesis.c2lm_words.spearman | column("C2LM")
    reproduced: >-
      measured[0] > (thesis.c2lm_words.spearman | column("Cosine"))[0]
      and measured[1] > (thesis.c2lm_words.spearman | column("Cosine"))[1]
      and measured[2] > (thesis.c2lm_words.spearman | column("Cosine"))[2]
      and measured[0] < (thesis.c2lm_words.spearman | column("Global"))[0]
      and measured[1] < (thesis.c2lm_words.spearman | column("Global"))[1]
      and measured[2] < (thesis.c2lm_words.spearman | column("Global"))[2]
    see: sec-word-similarity

  c2lm-applies-to-segmentation:
    source: thesis
    statement: C2LM can be applied to image segmentation.
    measured: >-
      [thesis.c2lm_segmentation.against_people["C2LM, soft"]["Rand index"],
       thesis.c2lm_segmentation.against_people["Euclidean RGB"]["Rand index"]]
    labels: [Rand index of soft C2LM, of the Euclidean distance]
    format: .3f
    reproduced: >-
      measured[0] > measured[1] - 2 * thesis.c2lm_segmentation.against_people["C2LM, soft"]["Rand
      index, s.e. against RGB"]
    stand_in: true
    reason: >-
      The slides give no result, so we ask only that it be no worse than the Euclidean distance,
      within two standard errors. It is no better.
    see: sec-segmentation

  c2lm-segmentation:
    source: book
    statement: >-
      In segmentation, C2LM is within two standard errors of Euclidean RGB (differences in Rand index
      and in variation of information).
    measured: >-
      [thesis.c2lm_segmentation.against_people["C2LM, soft"]["Rand index"] - thesis.c2lm_segmentation.against_people["Euclidean RGB"]["Rand index"],
       thesis.c2lm_segmentation.against_people["C2LM, soft"].Variation - thesis.c2lm_segmentation.against_people["Euclidean RGB"].Variation]
    reproduced: >-
      measured[0] | abs < 2 * thesis.c2lm_segmentation.against_people["C2LM, soft"]["Rand index, s.e. against RGB"]
      and measured[1] | abs < 2 * thesis.c2lm_segmentation.against_people["C2LM, soft"]["Variation, s.e. against RGB"]
    see: sec-segmentation

  # Frank-Wolfe, Dada and graphs

  frank-wolfe-guarantees:
    source: book
    statement: Frank–Wolfe's distance to cvxpy's optimum is under its gap and its bound, and the least margin is as promised.
    measured: quick.frank_wolfe.covered and quick.frank_wolfe.margins_as_promised
    reproduced: measured
    see: fig-fw-guarantees

  frank-wolfe-noise:
    source: book
    statement: With noisy labels, the largest ℓ1 ball over-fits (test error at β = 10 and 30).
    measured: '[quick.frank_wolfe.noise["10"].Noisy, quick.frank_wolfe.noise["30"].Noisy]'
    format: .1%
    reproduced: measured[0] < measured[1] and quick.frank_wolfe.noise["30"].Clean < quick.frank_wolfe.noise["3"].Clean

  dada-rate:
    source: thesis
    statement: Dada converges in expectation at the rate O(K/T).
    measured: quick.dada_convergence.rate | column("Distance / bound, at most")
    labels: [largest ratio of distance to bound for 5 users, for 10, for 20, for 40]
    reproduced: measured | max <= 1 and quick.dada_convergence.rate | column("Gap covers distance") | min
    reason: >-
      The constant of the bound grows with the total degree, as the objective does. The rate is that
      of the objective divided by that total.
    see: thm-dada-rate

  dada-solves-its-problem:
    source: thesis
    statement: >-
      Frank–Wolfe steps along the slides' gradient, on one weight of one user at a time, solve
      Dada's problem.
    measured: >-
      [quick.dada_convergence.rate["40"].Dada, quick.dada_convergence.rate["40"].Optimum]
    labels: [Dada's objective for 40 users, cvxpy's optimum]
    format: .2f
    reproduced: >-
      (measured[0] / measured[1] - 1) | abs < 0.0001
    reason: >-
      A step raises or lowers one weight, and shrinks all the weights of that user by a common
      factor.
    see: alg-dada

  dada-bits:
    source: thesis
    statement: >-
      An update costs O(log n) bits a neighbour, for n base predictors. So Dada's communication
      grows as T log n × edges / K.
    measured: quick.dada_convergence.rate["40"]["Counted bits"] / quick.dada_convergence.rate["40"]["Predicted bits"]
    format: .4f
    reproduced: (measured - 1) | abs < 0.01
    labels: [counted over predicted bits]
    see: prop-dada-bits

  dada-communication:
    source: thesis
    statement: >-
      Sparse updates ease the bottleneck of communication: on the moons, Dada ends ahead of the
      personalised linear model on fewer bits.
    measured: >-
      [thesis.dada_moons.many["Dada, given graph"].Megabits, thesis.dada_moons.many["Personalised
      linear"].Megabits, thesis.dada_moons.many.Global.Megabits]
    labels: [megabits sent by Dada, by the linear model, to pool all the rows]
    reproduced: >-
      measured[0] < measured[1] and thesis.dada_moons.many["Dada, given graph"].Accuracy >
      thesis.dada_moons.many["Personalised linear"].Accuracy
    reason: >-
      The linear model leads on a small budget, and could stop much sooner. Pooling samples this
      small would cost less than either.
    see: fig-dada-moons

  dada-sends-its-model:
    source: thesis
    statement: After a step, a user sends their whole model to their neighbours.
    status: corrected
    reason: The logarithmic cost needs a message of one index, a sign and the step size, from which neighbours update a copy.
    see: alg-dada

  dada-moons-weights:
    source: thesis
    statement: On the moons, the graph has the weights exp(10 cos θ − 1).
    status: corrected
    reason: >-
      The author's experiments use exp(10 (cos θ − 1)); the slip may be in our copy of the slides.
      The two differ by a constant factor and give the same models.
    see: ex-dada-scale

  dada-moons:
    source: thesis
    statement: Test accuracy of Dada with the given graph, on the moons with 100 users (reported value read off the author's plot).
    reported: 0.91
    measured: thesis.dada_moons.many["Dada, given graph"].Accuracy
    format: .1%
    reproduced: measured >= reported - 0.01
    see: sec-rotated-moons

  dada-beats-baselines:
    source: thesis
    statement: >-
      With the given graph, Dada is more accurate on the moons than local, global, global–local and
      personalised linear models.
    measured: >-
      [thesis.dada_moons.few["Dada, given graph"].Accuracy, (thesis.dada_moons.few | column("Accuracy"))[4:] | max,
       thesis.dada_moons.many["Dada, given graph"].Accuracy, (thesis.dada_moons.many | column("Accuracy"))[4:] | max]
    labels: ['Dada, 20 users', 'best baseline, 20 users', 'Dada, 100 users', 'best baseline, 100 users']
    format: .1%
    reproduced: measured[0] > measured[1] and measured[2] > measured[3]
    reason: >-
      Our copy of the slides names these baselines and has no curves. We ask that Dada lead, as it
      does in the author's notebooks.
    see: sec-rotated-moons

  dada-needs-its-graph:
    source: thesis
    statement: >-
      Smoothing over a graph improves on local models, but relies on the graph, which must be known
      or estimated.
    measured: >-
      [quick.dada_convergence.pulls["3"]["true graph"], quick.dada_convergence.pulls["3"]["shuffled
      graph"], quick.dada_convergence.pulls["3"]["no graph"]]
    labels: [accuracy with the true graph, with a shuffled one, with none]
    format: .1%
    reproduced: measured[0] > measured[1:] | max + 0.05
    see: fig-dada-pull

  dada-smooths-predictions:
    source: thesis
    statement: Dada's penalty makes neighbours predict alike, and so avoids over-fitting.
    measured: >-
      [thesis.dada_moons.many["Dada, given graph"].Training
       - thesis.dada_moons.many["Dada, given graph"].Accuracy,
       thesis.dada_moons.many.Local.Training - thesis.dada_moons.many.Local.Accuracy]
    labels: [training accuracy less test accuracy for Dada, for local learning]
    format: .1%
    reproduced: measured[0] < measured[1] - 2 * thesis.dada_moons.many.Local.Spread
    reason: >-
      We ask that the gap shrink by twice the spread of local learning over seeds. That a strong pull
      makes neighbours agree is proved in an exercise.
    see: fig-dada-moons

  c2lm-and-dada-compared:
    source: thesis
    statement: >-
      C2LM and Dada differ in task, partition and what they combine. Both smooth many models by a
      graph, and rely on a hard partition.
    status: quoted
    reason: The table describes the two methods, and follows from their definitions.
    see: sec-two-ways-to-smooth

  dada-moons-learned:
    source: thesis
    statement: Test accuracy of Dada with the graph learned from its models, on the moons with 100 users (reported value read off the author's plot, to about a point).
    reported: 0.87
    measured: thesis.dada_moons.many["Dada, learned graph"].Accuracy
    format: .1%
    reproduced: >-
      measured >= reported - 0.01 and measured > thesis.dada_moons.many.Local.Accuracy
      and measured > thesis.dada_moons.many.Global.Accuracy
    reason: >-
      Its lead over global boosting is within the spread over seeds, and the complete graph does as
      well.
    see: graph-learning

  graph-finds-the-groups:
    source: thesis
    statement: >-
      Optimising the graph with the models gives uneven weights, which follow the likeness of the
      users.
    measured: >-
      [quick.graph_learning.within["From models"]["Weight within groups"],
      quick.graph_learning.within["Complete"]["Weight within groups"]]
    labels: [weight within groups in the learned graph, in the complete one]
    format: .0%
    reproduced: measured[0] > 2 * measured[1]
    see: fig-graph-three

  dada-correlations-close-the-distance:
    source: book
    statement: >-
      On the moons, the graph from correlations closes most of the distance between the graph from
      models and the given one.
    measured: >-
      [thesis.dada_moons.many["Dada, learned graph"].Accuracy, thesis.dada_moons.many["Dada, correlation graph"].Accuracy,
       thesis.dada_moons.many["Dada, given graph"].Accuracy]
    format: .1%
    reproduced: measured[1] > (measured[0] + measured[2]) / 2
    labels: [from models, from correlations, given]
    see: graph-learning

  dada-complete-graph-suffices:
    source: book
    statement: On the moons, the graph from models does no better than the complete graph.
    measured: '[thesis.dada_moons.many["Dada, learned graph"].Accuracy, thesis.dada_moons.many["Dada, complete graph"].Accuracy]'
    format: .1%
    reproduced: measured[0] <= measured[1]
    labels: [accuracy with the learned graph, with the complete one]
    see: graph-learning

  dada-noise:
    source: book
    statement: With noisy columns and labels, the given graph beats the global model, which beats both learned graphs.
    measured: >-
      [thesis.dada_moons.many_noisy["Dada, given graph"].Accuracy, thesis.dada_moons.many_noisy.Global.Accuracy,
       (thesis.dada_moons.many_noisy | column("Accuracy"))[1:3] | max]
    format: .1%
    reproduced: measured[0] > measured[1] > measured[2]
    see: sec-rotated-moons

  dada-wrong-graph:
    source: book
    statement: A strong pull on a shuffled graph is worse than learning alone.
    measured: '[quick.dada_convergence.pulls["10"]["shuffled graph"], quick.dada_convergence.pulls["10"]["no graph"]]'
    format: .1%
    reproduced: measured[0] < measured[1]
    see: fig-dada-pull

  dada-newcomers:
    source: book
    statement: Users who join a fitted model get most of the benefit of a fresh fit (alone, joined, from scratch).
    measured: quick.dada_convergence.joining | column("Accuracy")
    format: .1%
    reproduced: measured[1] > (measured[0] + measured[2]) / 2

  dada-activity:
    source: thesis
    statement: >-
      On activity recognition, Dada with a learned graph is more accurate than local and global
      boosting. The reported values are read off the author's plot.
    reported: [0.90, 0.86, 0.86]
    measured: >-
      [thesis.dada_real_data.har["Dada, learned graph"].Accuracy, thesis.dada_real_data.har.Local.Accuracy,
       thesis.dada_real_data.har.Global.Accuracy]
    format: .1%
    reproduced: measured[0] > measured[1] and measured[0] > measured[2]
    stand_in: true
    reason: >-
      On our own features, and with its radius tuned, global boosting is ahead of Dada. Dada does
      beat local boosting, and its reported accuracy.
    labels: [Dada, local boosting, global boosting]
    see: sec-dada-real-data

  dada-linear-wins-on-activity:
    source: book
    statement: On activity recognition, the personalised linear model beats every boosted one (linear, best other).
    measured: '[thesis.dada_real_data.har["Personalised linear"].Accuracy, (thesis.dada_real_data.har | column("Accuracy") | sort)[-2]]'
    format: .1%
    reproduced: measured[0] > measured[1]

  dada-school-and-buyers:
    source: book
    statement: On School and Computer Buyers, Dada beats local boosting, but is not a point ahead of global boosting (Dada, local, global on each).
    measured: >-
      [thesis.dada_real_data.school["Dada, learned graph"].Accuracy, thesis.dada_real_data.school.Local.Accuracy,
       thesis.dada_real_data.school.Global.Accuracy, thesis.dada_real_data.computer_buyers["Dada, learned graph"].Accuracy,
       thesis.dada_real_data.computer_buyers.Local.Accuracy, thesis.dada_real_data.computer_buyers.Global.Accuracy]
    format: .1%
    reproduced: measured[1] < measured[0] < measured[2] + 0.01 and measured[4] < measured[3] < measured[5] + 0.01

  dada-privacy:
    source: thesis
    statement: Leaving the data with their users is more reliable, harder to attack and easier to keep private.
    status: quoted
    reason: It is a motivation, which no run here tests. Dada's messages carry no guarantee of privacy.
    see: sec-dada-fails

  graph-enforces-connectivity:
    source: thesis
    statement: The logarithm of the degrees enforces a connected graph.
    measured: >-
      [quick.graph_learning.components_of_triples,
       quick.graph_learning.sweep_learn | column("Components") | max]
    labels: [components for two distant triples, for the sparsest graph learned on the moons]
    format: .0f
    reproduced: measured | max == 1
    reason: >-
      The slides list this as an aim of the objective. The logarithm penalises isolated users, but
      distant groups still come apart.
    see: prop-graph-connectivity

  graph-solver-agrees-with-cvxpy:
    source: book
    statement: Peer sampling finds cvxpy's graph, and leaves two distant triples apart.
    measured: quick.graph_learning.weights_agree and quick.graph_learning.components_of_triples == 2
    reproduced: measured

  graph-hyperbolic:
    source: thesis
    statement: Dada's graph could be optimised among hyperbolic random graphs.
    status: open
    reason: The book runs Dada on such graphs, with known angles. It does not learn their coordinates.
    see: sec-hyperbolic

  graph-hyperbolic-helps:
    source: book
    statement: A hyperbolic graph beats learning alone, but not the closest pairs (the three accuracies, at six neighbours).
    measured: '[quick.graph_learning.hyperbolic["6"].Alone, quick.graph_learning.hyperbolic["6"].Hyperbolic, quick.graph_learning.hyperbolic["6"]["Closest pairs"]]'
    format: .1%
    reproduced: measured[0] < measured[1] < measured[2]
    see: sec-hyperbolic

  # The slides' overview and closing tables

  thesis-extends-to-views:
    source: thesis
    statement: L³-SVMs extend to multi-view data.
    measured: >-
      [thesis.multi_view.complete["Multi-view SVM"].Accuracy,
       thesis.multi_view.complete["Best view"].Accuracy]
    labels: [accuracy of the multi-view SVM, of the best single view]
    format: .1%
    reproduced: measured[0] > measured[1]
    stand_in: true
    reason: >-
      The slides name this work and give no result, so we ask only that it beat the best single
      view, on Multiple Features. Kernel machines on all the views do better still.
    see: fig-multi-view-curves

  thesis-treats-weak-labels:
    source: thesis
    statement: The thesis also learns from weakly labelled data.
    status: quoted
    reason: >-
      The slides name this work, with no method or result to test. We rebuilt it from a talk, so the
      chapter's experiments, which are mixed, are among the book's own claims.
    see: def-beta-risk

  two-routes-by-definition:
    source: thesis
    statement: >-
      A partition is stationary only locally, and needs no latent space. Landmarks need one, and are
      stationary globally too.
    status: quoted
    reason: >-
      These rows of the closing table follow from the definitions: one objective for each cell,
      against one for the whole.
    see: sec-two-routes

  projections-by-definition:
    source: thesis
    statement: >-
      Random projections and landmarks are both unsupervised. The first is linear, and the second
      goes through any similarity.
    status: quoted
    reason: These rows of the comparison follow from the definitions.
    see: landmark-budgets

  rbf-networks-resist-attacks:
    source: thesis
    statement: RBF networks may be more robust to adversarial examples.
    status: open
    reason: >-
      Our attacks leave RBF landmarks more accurate than linear ones. But an attack that fails
      proves nothing, and we have no certificate for RBF similarities.
    see: sec-open-questions

  # L3-SVMs at full scale, and overlapping cells

  table-l3svm-accuracy:
    source: thesis
    statement: >-
      Test accuracy of the L³-SVM on four real datasets.
    reported: [0.9573, 0.9574, 0.9212, 0.9505]
    measured: >-
      [thesis.l3svm_table.svmguide1["L³-SVM"]["Accuracy"],
       thesis.l3svm_table.ijcnn1["L³-SVM"]["Accuracy"],
       thesis.l3svm_table.usps["L³-SVM"]["Accuracy"],
       thesis.l3svm_table.mnist["L³-SVM"]["Accuracy"]]
    labels: [SVMGUIDE1, IJCNN1, USPS, MNIST]
    format: .2%
    reproduced: >-
      measured[0] >= reported[0] and
      measured[1] >= reported[1] and
      measured[2] >= reported[2] and
      measured[3] >= reported[3]
    exceeded: >-
      measured[0] >= reported[0] + 0.005 and
      measured[1] >= reported[1] + 0.005 and
      measured[2] >= reported[2] + 0.005 and
      measured[3] >= reported[3] + 0.005
    see: sec-full-scale-table

  table-l3svm-speed:
    source: thesis
    statement: >-
      An L³-SVM trains this many times as fast as the RBF SVM.
    reported: [1.8, 7.4, 1.3, 9.8]
    measured: >-
      [thesis.l3svm_table.svmguide1["L³-SVM"]["Fit speed-up"],
       thesis.l3svm_table.ijcnn1["L³-SVM"]["Fit speed-up"],
       thesis.l3svm_table.usps["L³-SVM"]["Fit speed-up"],
       thesis.l3svm_table.mnist["L³-SVM"]["Fit speed-up"]]
    labels: [SVMGUIDE1, IJCNN1, USPS, MNIST]
    format: .1f
    reproduced: >-
      measured[0] >= reported[0] and
      measured[1] >= reported[1] and
      measured[2] >= reported[2] and
      measured[3] >= reported[3]
    reason: >-
      It holds on the two large datasets, with room to spare. On the two small ones, finding and
      solving a hundred cells costs more than the kernel SVM does.
    see: sec-full-scale-table

  table-l3svm-between:
    source: thesis
    statement: >-
      On these four datasets, the L³-SVM is more accurate than the linear SVM and less than the RBF
      SVM (its lead over the first).
    reported: [0.0035, 0.0606, 0.004, 0.0325]
    measured: >-
      [thesis.l3svm_table.svmguide1["L³-SVM"]["Accuracy"] - thesis.l3svm_table.svmguide1["Linear SVM"]["Accuracy"],
       thesis.l3svm_table.ijcnn1["L³-SVM"]["Accuracy"] - thesis.l3svm_table.ijcnn1["Linear SVM"]["Accuracy"],
       thesis.l3svm_table.usps["L³-SVM"]["Accuracy"] - thesis.l3svm_table.usps["Linear SVM"]["Accuracy"],
       thesis.l3svm_table.mnist["L³-SVM"]["Accuracy"] - thesis.l3svm_table.mnist["Linear SVM"]["Accuracy"]]
    labels: [SVMGUIDE1, IJCNN1, USPS, MNIST]
    format: .2%
    reproduced: >-
      measured | min > 0 and
      thesis.l3svm_table.svmguide1["L³-SVM"]["Accuracy"] < thesis.l3svm_table.svmguide1["RBF SVM"]["Accuracy"] and
      thesis.l3svm_table.ijcnn1["L³-SVM"]["Accuracy"] < thesis.l3svm_table.ijcnn1["RBF SVM"]["Accuracy"] and
      thesis.l3svm_table.usps["L³-SVM"]["Accuracy"] < thesis.l3svm_table.usps["RBF SVM"]["Accuracy"] and
      thesis.l3svm_table.mnist["L³-SVM"]["Accuracy"] < thesis.l3svm_table.mnist["RBF SVM"]["Accuracy"]
    see: sec-full-scale-table

  table-rbf-accuracy:
    source: thesis
    statement: >-
      Test accuracy of the RBF SVM (to within half a point, or better).
    reported: [0.9653, 0.9708, 0.9407, 0.9662]
    measured: >-
      [thesis.l3svm_table.svmguide1["RBF SVM"]["Accuracy"],
       thesis.l3svm_table.ijcnn1["RBF SVM"]["Accuracy"],
       thesis.l3svm_table.usps["RBF SVM"]["Accuracy"],
       thesis.l3svm_table.mnist["RBF SVM"]["Accuracy"]]
    labels: [SVMGUIDE1, IJCNN1, USPS, MNIST]
    format: .2%
    reproduced: >-
      measured[0] >= reported[0] - 0.005 and
      measured[1] >= reported[1] - 0.005 and
      measured[2] >= reported[2] - 0.005 and
      measured[3] >= reported[3] - 0.005
    exceeded: >-
      measured[0] > reported[0] and
      measured[1] > reported[1] and
      measured[2] > reported[2] and
      measured[3] > reported[3]
    see: sec-full-scale-table

  table-linear-accuracy:
    source: thesis
    statement: >-
      Test accuracy of the linear SVM (to within half a point, or better).
    reported: [0.9538, 0.8968, 0.9172, 0.918]
    measured: >-
      [thesis.l3svm_table.svmguide1["Linear SVM"]["Accuracy"],
       thesis.l3svm_table.ijcnn1["Linear SVM"]["Accuracy"],
       thesis.l3svm_table.usps["Linear SVM"]["Accuracy"],
       thesis.l3svm_table.mnist["Linear SVM"]["Accuracy"]]
    labels: [SVMGUIDE1, IJCNN1, USPS, MNIST]
    format: .2%
    reproduced: >-
      measured[0] >= reported[0] - 0.005 and
      measured[1] >= reported[1] - 0.005 and
      measured[2] >= reported[2] - 0.005 and
      measured[3] >= reported[3] - 0.005
    exceeded: >-
      measured[0] > reported[0] and
      measured[1] > reported[1] and
      measured[2] > reported[2] and
      measured[3] > reported[3]
    see: sec-full-scale-table

  table-polynomial-accuracy:
    source: thesis
    statement: >-
      Test accuracy of the polynomial SVM (to within half a point, or better).
    reported: [0.9635, 0.9265]
    measured: >-
      [thesis.l3svm_table.svmguide1["Polynomial SVM"]["Accuracy"],
       thesis.l3svm_table.ijcnn1["Polynomial SVM"]["Accuracy"]]
    labels: [SVMGUIDE1, IJCNN1]
    format: .2%
    reproduced: >-
      measured[0] >= reported[0] - 0.005 and
      measured[1] >= reported[1] - 0.005
    exceeded: >-
      measured[0] > reported[0] and
      measured[1] > reported[1]
    see: sec-full-scale-table

  table-clustered-accuracy:
    source: thesis
    statement: >-
      Test accuracy of the clustered SVM (to within half a point, or better).
    reported: [0.9505, 0.9635]
    measured: >-
      [thesis.l3svm_table.svmguide1["Clustered SVM"]["Accuracy"],
       thesis.l3svm_table.ijcnn1["Clustered SVM"]["Accuracy"]]
    labels: [SVMGUIDE1, IJCNN1]
    format: .2%
    reproduced: >-
      measured[0] >= reported[0] - 0.005 and
      measured[1] >= reported[1] - 0.005
    exceeded: >-
      measured[0] > reported[0] and
      measured[1] > reported[1]
    see: sec-full-scale-table

  table-peer-speeds:
    source: thesis
    statement: >-
      The linear, polynomial and clustered SVMs train this many times as fast as the RBF SVM.
    reported: [9.8, 140.5, 30.6, 112.5, 2.1, 5.2, 0.3, 45.2]
    measured: >-
      [thesis.l3svm_table.svmguide1["Linear SVM"]["Fit speed-up"],
       thesis.l3svm_table.ijcnn1["Linear SVM"]["Fit speed-up"],
       thesis.l3svm_table.usps["Linear SVM"]["Fit speed-up"],
       thesis.l3svm_table.mnist["Linear SVM"]["Fit speed-up"],
       thesis.l3svm_table.svmguide1["Polynomial SVM"]["Fit speed-up"],
       thesis.l3svm_table.ijcnn1["Polynomial SVM"]["Fit speed-up"],
       thesis.l3svm_table.svmguide1["Clustered SVM"]["Fit speed-up"],
       thesis.l3svm_table.ijcnn1["Clustered SVM"]["Fit speed-up"]]
    labels:
      - linear, SVMGUIDE1
      - linear, IJCNN1
      - linear, USPS
      - linear, MNIST
      - polynomial, SVMGUIDE1
      - polynomial, IJCNN1
      - clustered, SVMGUIDE1
      - clustered, IJCNN1
    format: .1f
    reproduced: >-
      measured[0] >= reported[0] and measured[1] >= reported[1] and measured[2] >= reported[2] and
      measured[3] >= reported[3] and measured[4] >= reported[4] and measured[5] >= reported[5] and
      measured[6] >= reported[6] and measured[7] >= reported[7]
    reason: >-
      Most of our ratios are smaller. They compare other programs on another machine, and our linear
      SVM is solved to convergence, which is slow on pixels.
    see: sec-full-scale-table

  table-llsvm:
    source: thesis
    statement: Test accuracy of LLSVM, and its speed-up in training over the RBF SVM.
    reported: [0.9408, 0.9293, 0.7569, 0.8865, '1.7', '16.8', '0.4', '1.9']
    labels:
      - accuracy, SVMGUIDE1
      - accuracy, IJCNN1
      - accuracy, USPS
      - accuracy, MNIST
      - speed-up, SVMGUIDE1
      - speed-up, IJCNN1
      - speed-up, USPS
      - speed-up, MNIST
    format: .2%
    status: quoted
    reason: >-
      We have not run this method.
    see: sec-full-scale-table

  table-ml3:
    source: thesis
    statement: Test accuracy of ML3, and its speed-up in training over the RBF SVM.
    reported: [0.9668, 0.9773, 0.9322, 0.9704, '0.3', '5.9', '1.1', '2.1']
    labels:
      - accuracy, SVMGUIDE1
      - accuracy, IJCNN1
      - accuracy, USPS
      - accuracy, MNIST
      - speed-up, SVMGUIDE1
      - speed-up, IJCNN1
      - speed-up, USPS
      - speed-up, MNIST
    format: .2%
    status: quoted
    reason: >-
      We have not run this method.
    see: sec-full-scale-table

  table-pascal:
    source: thesis
    statement: >-
      On PASCAL VOC 2007, an L³-SVM with 20 cells is nearly as accurate as the RBF SVM, and the
      fastest to train.
    reported: [0.969, 0.967, 0.965, 0.967, '12.1', '17.7', '19.2']
    labels:
      - accuracy, RBF SVM
      - accuracy, linear SVM
      - accuracy, ML3
      - accuracy, L³-SVM
      - speed-up, linear SVM
      - speed-up, ML3
      - speed-up, L³-SVM
    format: .1%
    status: data unavailable
    reason: >-
      The thesis has 5,011 training and 4,952 test images of 20 classes, each described by 4,096
      features that we do not have. The notebook takes a feature file as a parameter.
    see: sec-full-scale-table

  overlap-beats-the-table:
    source: book
    statement: >-
      `OverlapSVM` is more accurate than the best entry of each column of the thesis's table.
    reported: [0.9668, 0.9773, 0.9407, 0.9704]
    measured: >-
      [thesis.l3svm_table.svmguide1["OverlapSVM"]["Accuracy"],
       thesis.l3svm_table.ijcnn1["OverlapSVM"]["Accuracy"],
       thesis.l3svm_table.usps["OverlapSVM"]["Accuracy"],
       thesis.l3svm_table.mnist["OverlapSVM"]["Accuracy"]]
    labels: [SVMGUIDE1, IJCNN1, USPS, MNIST]
    format: .2%
    reproduced: >-
      measured[0] > reported[0] and
      measured[1] > reported[1] and
      measured[2] > reported[2] and
      measured[3] > reported[3]
    see: sec-full-scale-today

  overlap-fits-faster:
    source: book
    statement: >-
      `OverlapSVM` fits faster than a tuned RBF SVM, by at least 3, 25, 3 and 30 times.
    measured: >-
      [thesis.l3svm_table.svmguide1["OverlapSVM"]["Fit speed-up"],
       thesis.l3svm_table.ijcnn1["OverlapSVM"]["Fit speed-up"],
       thesis.l3svm_table.usps["OverlapSVM"]["Fit speed-up"],
       thesis.l3svm_table.mnist["OverlapSVM"]["Fit speed-up"]]
    labels: [SVMGUIDE1, IJCNN1, USPS, MNIST]
    format: .0f
    reproduced: measured[0] >= 3 and measured[1] >= 25 and measured[2] >= 3 and measured[3] >= 30
    see: sec-full-scale-today

  overlap-predicts-faster:
    source: book
    statement: >-
      It predicts faster too, by at least 20, 100, 10 and 100 times.
    measured: >-
      [thesis.l3svm_table.svmguide1["OverlapSVM"]["Predict speed-up"],
       thesis.l3svm_table.ijcnn1["OverlapSVM"]["Predict speed-up"],
       thesis.l3svm_table.usps["OverlapSVM"]["Predict speed-up"],
       thesis.l3svm_table.mnist["OverlapSVM"]["Predict speed-up"]]
    labels: [SVMGUIDE1, IJCNN1, USPS, MNIST]
    format: .0f
    reproduced: measured[0] >= 20 and measured[1] >= 100 and measured[2] >= 10 and measured[3] >= 100
    reason: >-
      On SVMGUIDE1 the whole prediction takes a few milliseconds, so the ratio is noisy, and another
      run may well fall short.
    see: sec-full-scale-today

  local-svms-scale-linearly:
    source: book
    statement: >-
      Ten times the rows cost at most twelve times the time and the memory.
    measured: (thesis.l3svm_scaling.ratios | column("Time")) + (thesis.l3svm_scaling.ratios | column("Memory"))
    labels: [L³-SVM time, OverlapSVM time, L³-SVM memory, OverlapSVM memory]
    format: .1f
    reproduced: measured | max <= 12
    see: sec-full-scale-million

  overlap-ablation:
    source: book
    statement: >-
      Own landmarks on principal components, and then overlap, each raise the accuracy on MNIST.
    measured: >-
      [thesis.overlap_ablation.mnist["L³-SVM, shared landmarks"].Accuracy,
       thesis.overlap_ablation.mnist["+ principal components"].Accuracy,
       thesis.overlap_ablation.mnist["+ overlap of 2"].Accuracy]
    labels: [shared landmarks, own landmarks, overlap]
    format: .2%
    reproduced: measured[0] < measured[1] < measured[2]
    see: sec-overlap-ablation

  overlap-lowers-the-error:
    source: book
    statement: >-
      On the wave, overlap lowers the error of small cells.
    measured: '[quick.overlap_cells.three_models["Disjoint cells"].Error, quick.overlap_cells.three_models["Overlapping"].Error]'
    labels: [disjoint, overlapping]
    format: .1%
    reproduced: measured[1] < measured[0]
    see: fig-overlap-three-ways

  blending-removes-jumps:
    source: book
    statement: >-
      Blending removes the jumps of the score (its largest step along a path).
    measured: '[quick.overlap_cells.three_models["Overlapping"]["Largest step"], quick.overlap_cells.three_models["Overlapping and blended"]["Largest step"]]'
    labels: [without, with]
    reproduced: measured[1] < measured[0] / 20
    see: prop-overlap-continuous

  small-cells-lose-on-a-hyperplane:
    source: book
    statement: >-
      Where a hyperplane is best, small cells are worse than large ones, and those than a linear
      SVM.
    measured: '[quick.overlap_cells.small_cells_error, quick.overlap_cells.large_cells_error, quick.overlap_cells.linear_error]'
    labels: [small, large, linear]
    format: .1%
    reproduced: measured[0] > measured[1] > measured[2]
    see: fig-overlap-small-cells

  search-matches-svc:
    source: book
    statement: >-
      On tables that it has not seen, `LocalSVMCV` is on average within a point of a tuned RBF SVM
      (the difference).
    measured: '[thesis.overlap_search.mean_difference, thesis.overlap_search.mean_balanced_difference]'
    labels: [accuracy, balanced accuracy]
    format: '+.2%'
    reproduced: measured | min > -0.01
    see: sec-overlap-search

  # Landmark budgets

  landmarks-grow-with-dimension:
    source: book
    statement: The landmarks needed grow with the intrinsic dimension (least slope on logarithmic axes, with one wave and with two).
    measured: >-
      [thesis.landmark_budgets.slopes["Dimension, with 1 wave"].values() | min,
       thesis.landmark_budgets.slopes["Dimension, with 2 waves"].values() | min]
    format: .1f
    reproduced: measured | min > 0.5
    see: fig-budget-growth

  landmarks-proportional-to-dimension:
    source: thesis
    statement: The landmarks needed are proportional to the intrinsic dimension.
    reported: [1, 1]
    measured: (thesis.landmark_budgets.slopes | column("Random"))[:2]
    labels:
      - exponent of the dimension for random landmarks, on a task of one wave
      - of two waves
    format: .1f
    reproduced: measured | min > 0.7 and measured | max < 1.3
    stand_in: true
    reason: On a simulated torus it holds for a linear task. With two waves the budget grows nearly as the square.
    see: fig-budget-growth

  landmarks-grow-with-complexity:
    source: book
    statement: The landmarks needed grow with the complexity of the task (slope against the waves for greedy landmarks, in one dimension and in two).
    measured: (thesis.landmark_budgets.slopes | column("Greedy"))[2:]
    format: .1f
    reproduced: measured | min > 0.5
    see: fig-budget-growth

  landmarks-proportional-to-complexity:
    source: thesis
    statement: The landmarks needed are proportional to the complexity of the task.
    reported: [1, 1]
    measured: (thesis.landmark_budgets.slopes | column("Greedy"))[2:]
    labels: ['exponent of the waves for greedy landmarks, in one dimension', in two]
    format: .1f
    reproduced: measured | min > 0.7 and measured | max < 1.3
    stand_in: true
    reason: >-
      With complexity counted in stripes, it holds on a circle. In two dimensions the budget grows
      nearly as the square. The thesis does not define complexity, and another measure could fit.
    see: fig-budget-growth

  good-similarity-bound-is-loose:
    source: book
    statement: The bound for a good similarity is over a thousand times the measured budget (ratio on the easiest task, and with six angles and two waves).
    measured: '[thesis.landmark_budgets.bound["1, 1"].Ratio, thesis.landmark_budgets.bound["6, 2"].Ratio]'
    reproduced: 1000 < measured[0] < measured[1]

  strategies-tie-on-the-torus:
    source: book
    statement: On a uniform torus, k-means and greedy landmarks save little over random ones (ratios of the budgets).
    measured: thesis.landmark_budgets.over_random
    reproduced: measured | min > 0.8 and measured | max < 1.25

  landmark-selection-plots:
    source: thesis
    statement: The test accuracy and the selection time of landmarks on MNIST.
    status: data unavailable
    reason: Our transcription has the titles of the two plots and no values. The book repeats the study on part of MNIST.
    see: fig-selection-accuracy

  principal-landmarks-lead-when-few:
    source: book
    statement: >-
      On MNIST, principal directions lead with 8 landmarks, four strategies are close with 64, and Gaussian
      landmarks trail (random, k-means, greedy and principal, with 8).
    measured: (thesis.landmark_selection.accuracy | column("8"))[:4]
    format: .1%
    reproduced: >-
      measured[3] > measured[:3] | max
      and (thesis.landmark_selection.accuracy | column("64"))[:4] | max < (thesis.landmark_selection.accuracy | column("64"))[:4] | min + 0.015
      and thesis.landmark_selection.accuracy.Gaussian["8"] == thesis.landmark_selection.accuracy | column("8") | min
      and thesis.landmark_selection.accuracy.Gaussian["64"] == thesis.landmark_selection.accuracy | column("64") | min

  random-landmarks-are-cheapest:
    source: book
    statement: Choosing 64 random landmarks takes under a tenth of the time of k-means, the greedy rule or principal directions (seconds).
    measured: >-
      [thesis.landmark_selection.results["Random, 64"].Seconds, thesis.landmark_selection.results["k-means, 64"].Seconds,
       thesis.landmark_selection.results["Greedy, 64"].Seconds, thesis.landmark_selection.results["Principal, 64"].Seconds]
    reproduced: 10 * measured[0] < measured[1:] | min

  projection-keeps-distances:
    source: thesis
    statement: A random projection keeps distances, and landmarks need not.
    measured: >-
      [thesis.landmark_selection.distortion["1024"]["Random projection"], thesis.landmark_selection.distortion["1024"]["Linear landmarks"],
       thesis.landmark_selection.distortion["1024"].Lemma]
    labels:
      - distortion of MNIST by 1,024 random directions
      - by as many linear landmarks
      - the lemma's ε
    reproduced: measured[0] < measured[2] < measured[1]
    see: prop-landmark-distance

  landmarks-linearise-the-task:
    source: thesis
    statement: An L³-SVM's map makes a task linear, and a random projection does not.
    measured: >-
      [thesis.landmark_selection.maps["Random projection"]["One cell"], thesis.landmark_selection.pixels,
       thesis.landmark_selection.maps["RBF, random landmarks"]["One cell"],
       thesis.landmark_selection.maps["Linear, random landmarks"]["Many cells"]]
    labels:
      - accuracy on even against odd digits, after a projection
      - on the pixels
      - on RBF landmarks
      - on linear landmarks with cells
    format: .1%
    reproduced: measured[0] < measured[1] < measured[2:] | min
    reason: >-
      We ask only that the map make the task more nearly linear than the pixels do. The gain comes
      from the cells or the curved similarity, and cells help a projection too.
    see: landmark-budgets

  landmark-bound-as-printed:
    source: thesis
    statement: A bound in terms of task and class complexity would be exceeded with probability at most 1 − δ.
    status: corrected
    reason: That probability should be δ. This may be a slip of the transcription.
    see: ex-landmarks-and-labels

  landmark-budget-rule:
    source: thesis
    statement: >-
      How many landmarks are enough for a task, and how should they be chosen? They should be few,
      for scalability, and representative of the task, for accuracy.
    status: open
    reason: >-
      We measure the trade between the two aims, and prove a bound for the worst task and one for a
      given task. Neither is close enough to choose the number.
    see: sec-open-questions

  # A unified view

  partitions-need-smoothing:
    source: thesis
    statement: A partition requires a smoothing penalty.
    measured: >-
      [1 - thesis.dada_moons.many.Local.Accuracy,
       1 - thesis.dada_moons.many["Dada, given graph"].Accuracy,
       quick.c2lm_plane.softness["Local metrics"].Test,
       quick.c2lm_plane.ablation.neither.Test,
       quick.c2lm_plane.ablation.both.Test]
    labels:
      - error of users without a penalty
      - with Dada's
      - error of local metrics
      - of C2LM without its penalties
      - with them
    format: .1%
    reproduced: measured[0] > measured[1] + 0.05 and measured[3] > (measured[2] + measured[4]) / 2
    stand_in: true
    reason: >-
      We ask that each method owe most of its gain to its penalty. Dada does. C2LM keeps nearly all
      of its gain without one, since it also shares by combining its metrics.
    see: sec-two-routes

  landmarks-need-one-model:
    source: thesis
    statement: Landmarks need neither many models nor a smoothing penalty (least error on the wave, of one landmark model and of separate cells).
    measured: '[quick.global_to_local.curves.landmarks["test at best"], quick.global_to_local.curves.cells["test at best"]]'
    format: .1%
    reproduced: measured[0] <= measured[1]
    stand_in: true
    see: sec-two-routes

  landmarks-are-not-decentralised:
    source: thesis
    statement: Partitioning suits decentralised learning, and landmarks do not.
    status: quoted
    reason: Random landmarks are training examples, which all users must see. With public landmarks, Dada could train a landmark model; no run here does.
    see: sec-two-routes

  vote-beats-its-members:
    source: book
    statement: On IJCNN1, a tuned vote of L³-SVMs errs less than its best member, and far less than equal weights (errors in that order).
    measured: >-
      [thesis.capstone.classifiers["Mirror descent, tuned"]["True error"], thesis.capstone.best_member,
       thesis.capstone.classifiers["Equal weights"]["True error"]]
    format: .2%
    reproduced: measured[0] < measured[1] and 2 * measured[0] < measured[2]

  vote-does-not-beat-cross-validation:
    source: book
    statement: With the same labels, cross-validation errs less than that vote, by less than its own spread (errors in that order).
    measured: >-
      [thesis.capstone.classifiers["Cross-validation"]["True error"],
       thesis.capstone.classifiers["Mirror descent, tuned"]["True error"]]
    format: .2%
    reproduced: measured[0] < measured[1] < measured[0] + thesis.capstone.classifiers["Cross-validation"].Spread

  capstone-certificates-hold:
    source: book
    statement: No certificate of the capstone is below its true error, and the one kept is within a point of it (certificate, true error).
    measured: '[thesis.capstone.first_certificate, thesis.capstone.first_true_error]'
    format: .2%
    reproduced: thesis.capstone.failures + quick.capstone.failures == 0 and measured[0] < measured[1] + 0.01

  latent-generative-robustness:
    source: thesis
    statement: Generative models may be more robust to adversarial examples.
    status: open
    reason: The book trains no generative model. Its last chapter proposes a first experiment.
    see: sec-open-questions

  disentangled-features-defend:
    source: thesis
    statement: Disentangled features may be easier to study and to defend.
    status: open
    reason: The book learns no such features. Its last chapter proposes a first experiment.
    see: sec-open-questions

  # Several views, and weak labels

  multi-view-matches-kernels:
    source: book
    statement: On Multiple Features, the multi-view SVM matches the kernel machines that use every view.
    measured: (thesis.multi_view.complete | column("Accuracy"))[:4]
    labels: [multi-view SVM, averaged kernel, concatenation, vote]
    format: .1%
    reproduced: measured[0] >= measured[1:] | max - 0.005
    reason: It is a point or two behind, and more landmarks do not close the gap.
    see: fig-multi-view-curves

  multi-view-few-landmarks:
    source: book
    statement: Ten landmarks come within two points of two hundred.
    measured: '[thesis.multi_view.by_count["10"].Accuracy, thesis.multi_view.by_count["200"].Accuracy]'
    labels: [10 landmarks, 200 landmarks]
    format: .1%
    reproduced: measured[0] > measured[1] - 0.02
    see: fig-multi-view-curves

  multi-view-imputation-helps:
    source: book
    statement: With 60% of the views erased, imputing from the landmarks beats imputing a mean.
    measured: >-
      [thesis.multi_view.missing["Multi-view SVM"]["60%"], thesis.multi_view.missing["Mean similarity"]["60%"],
       thesis.multi_view.missing.Concatenation["60%"]]
    labels: [from the landmarks, mean similarity, concatenation with column means]
    format: .1%
    reproduced: measured[0] > measured[1:] | max + 0.02
    see: def-landmark-imputation

  multi-view-imputation-beats-vote:
    source: book
    statement: With 60% of the views erased, imputing them beats a vote from which they abstain.
    measured: '[thesis.multi_view.missing["Multi-view SVM"]["60%"], thesis.multi_view.missing.Vote["60%"]]'
    labels: [multi-view SVM, vote]
    format: .1%
    reproduced: measured[0] > measured[1]
    reason: One good view nearly suffices on these digits, and the vote uses it undiluted.
    see: fig-multi-view-curves

  multi-view-is-stable:
    source: book
    statement: Reversing a label moves no score of a multi-view SVM by more than β, with views missing.
    measured: thesis.multi_view.stability | column("Move / β") | max
    labels: [largest move over β]
    reproduced: 0 < measured <= 1
    see: cor-multi-view-stability

  multi-view-bound-informs:
    source: book
    statement: The stability bound of the multi-view SVM is below 1 for some λ on Multiple Features.
    measured: thesis.multi_view.stability | column("Bound") | min
    labels: [least bound]
    reproduced: measured < 1
    reason: A λ small enough for the excess leaves the ramp risk near 1.
    see: cor-multi-view-stability

  multi-view-autism:
    source: thesis
    statement: >-
      The multi-view SVM applies to the detection of autism. The slides give no figure; we ask only
      that it beat guessing on every fold of unseen sites.
    measured: '[thesis.multi_view.diagnosis["Multi-view SVM"].AUC, thesis.multi_view.diagnosis["Multi-view SVM"]["Worst fold"]]'
    labels: [mean AUC, worst fold]
    format: .3f
    reproduced: measured[1] > 0.5
    stand_in: true
    reason: The signal is weak, kernel SVMs find as much, and it supports no clinical use.
    see: multi-view

  beta-identity-logistic:
    source: book
    statement: >-
      For the logistic loss, the β-risk exceeds the ordinary risk by the mean of doubt times margin,
      as the authors' talk states.
    measured: quick.weak_labels.logistic_ratio
    labels: [ratio of the two sides]
    reproduced: (measured - 1) | abs < 0.000001
    see: prop-beta-identity

  beta-identity-hinge:
    source: book
    statement: The same identity holds for the hinge, which the β-SVM uses.
    measured: quick.weak_labels.hinge_ratio
    labels: [ratio of the two sides]
    reproduced: (measured - 1) | abs < 0.000001
    reason: For the hinge, the margin must be replaced by the margin plus its clipped value.
    see: prop-beta-identity

  beta-few-labels:
    source: book
    statement: With six labels, the β-SVM beats a plain SVM, self-training and label spreading.
    measured: >-
      [thesis.weak_labels.few_labels["β-SVM"]["6 labels"], thesis.weak_labels.few_labels["Plain SVM"]["6 labels"],
       thesis.weak_labels.few_labels["Self-training"]["6 labels"], thesis.weak_labels.few_labels["Label spreading"]["6 labels"]]
    labels: [β-SVM, plain SVM, self-training, label spreading]
    format: .1%
    reproduced: measured[0] > measured[1:] | max
    see: fig-weak-curves

  beta-unlabelled-never-harm:
    source: book
    statement: Unlabelled rows help the β-SVM on each of the four tables.
    measured: thesis.weak_labels.gains | column("Few labels")
    labels: [gain on Sonar, Ionosphere, Heart, Breast cancer]
    format: .1%
    reproduced: measured | min > 0
    reason: They help only if the classes are parted by a gap in the inputs.
    see: fig-weak-curves

  beta-noisy-labels:
    source: book
    statement: Under label noise, the β-SVM gains at least a point over a plain SVM.
    measured: thesis.weak_labels.noisy_labels["β-SVM"].Gain
    labels: [mean gain]
    format: .1%
    reproduced: measured >= 0.01
    reason: A strongly regularised SVM already overrules the labels that the update reverses.
    see: fig-weak-curves

  beta-proportions:
    source: book
    statement: From label proportions, the β-SVM does at least as well as a regression on bag means.
    measured: '[thesis.weak_labels.proportions["β-SVM"].Gain, thesis.weak_labels.proportions["Regression on bag means"].Gain]'
    labels: [gain of the β-SVM over a plain SVM, of the regression]
    format: .1%
    reproduced: measured[0] >= measured[1] > 0
    see: prop-bag-update

  beta-thesis-update:
    source: book
    statement: The linear programme of the authors' talk improves on a plain SVM, for some kind of weak label.
    measured: >-
      [thesis.weak_labels.few_labels["β-SVM, thesis update"].Gain, thesis.weak_labels.noisy_labels["β-SVM, thesis update"].Gain,
       thesis.weak_labels.proportions["β-SVM, thesis update"].Gain]
    labels: [gain with few labels, with noise, with proportions]
    format: .1%
    reproduced: measured | max > 0
    reason: >-
      It begins as self-training, and then doubts the surest examples. We worked from the talk; the
      paper's version may differ.
    see: prop-thesis-update

  # Adversarial robustness

  adversarial-problem-as-printed:
    source: thesis
    statement: The adversarial problem, written as a minimum over a ball of f(x + Δx) ≠ f(x).
    status: corrected
    reason: >-
      This is a shorthand. The quantity to minimise is the norm of Δx, under the constraint that the
      predicted label changes.
    see: def-adversarial-radius

  defences-resist-fgsm:
    source: thesis
    statement: >-
      The work on adversarial robustness that the slides cite defends a network, by a bounded ReLU
      and Gaussian augmentation.
    measured: 'thesis.adversarial_attacks.accuracy | column("FGSM")'
    labels:
      - accuracy under FGSM with no defence
      - with the bounded ReLU
      - with the noise
      - with both
    format: .1%
    reproduced: measured[0] + 0.1 < measured[1:3] | min and measured[3] == measured | max
    reason: >-
      The slides give no result. We ask only for a gain against a one-step attack, on a small
      network for MNIST that is not the paper's. Stronger attacks undo most of it.
    see: fig-adversarial-curves

  defences-erode:
    source: book
    statement: Most of the gain from the two defences is masking.
    measured: >-
      [thesis.adversarial_attacks.accuracy.Both.FGSM, thesis.adversarial_attacks.accuracy.Both.PGD,
       thesis.adversarial_attacks.accuracy.Both["Leaky PGD"], thesis.adversarial_attacks.accuracy["No defence"]["Leaky PGD"]]
    labels:
      - accuracy with both, under FGSM
      - under PGD
      - under leaky PGD
      - with no defence, under leaky PGD
    format: .1%
    reproduced: >-
      measured[0] > measured[1] > measured[2] > measured[3] and
      measured[1] - measured[2] > measured[2] - measured[3]
    see: fig-adversarial-curves

  defences-fall-at-large-budget:
    source: book
    statement: >-
      At the largest budget PGD does worse than FGSM, and leaky PGD leaves almost nothing (best
      accuracy under FGSM, PGD and leaky PGD).
    measured: 'thesis.adversarial_attacks.best_at_largest'
    format: .1%
    reproduced: measured[1] > measured[0] and measured[2] < 0.02

  ceiling-erodes-on-digits:
    source: book
    statement: On the small digits, PGD removes most of the bounded ReLU's gain (gain under FGSM and PGD).
    measured: >-
      [quick.adversarial_attacks.accuracy["Bounded ReLU"].FGSM - quick.adversarial_attacks.accuracy["No defence"].FGSM,
       quick.adversarial_attacks.accuracy["Bounded ReLU"].PGD - quick.adversarial_attacks.accuracy["No defence"].PGD]
    format: .1%
    reproduced: measured[0] > 0 and measured[1] < measured[0] / 2

  robustness-costs-accuracy:
    source: thesis
    statement: Robustness in a ball leads to a loss of accuracy (clean accuracy as the training noise grows).
    measured: 'thesis.adversarial_attacks.trade_off | column("Clean")'
    format: .1%
    reproduced: >-
      measured == measured | sort(reverse=true) and
      thesis.adversarial_attacks.trade_off | column("PGD") == thesis.adversarial_attacks.trade_off | column("PGD") | sort
    reason: We test one way to gain robustness, which is to train with noise.
    see: adversarial

  ball-is-a-poor-criterion:
    source: thesis
    statement: A norm ball is a poor criterion, since it counts all perturbations alike.
    measured: 'thesis.adversarial_attacks.distances | column("ℓ₂")'
    labels:
      - Euclidean size of an attack
      - of a harmless shift by one pixel
      - of the step to another digit
    reproduced: measured[1] > 2 * measured[0] and measured[1] > 0.75 * measured[2]
    reason: We have no better criterion that can still be certified.
    see: adversarial

  no-attack-inside-the-radius:
    source: book
    statement: No attack changes a label inside the exact radius (largest success rate, on MNIST and on the digits).
    measured: >-
      [[thesis.certified_radius.audit["ℓ₂, 0.999 r"].values() | max, thesis.certified_radius.audit["ℓ∞, 0.999 r"].values() | max] | max,
       [quick.certified_radius.audit["ℓ₂, 0.999 r"].values() | max, quick.certified_radius.audit["ℓ∞, 0.999 r"].values() | max] | max]
    format: .1%
    reproduced: measured | max == 0 and thesis.certified_radius.least_excess >= 0 and quick.certified_radius.least_excess >= 0

  an-attack-just-outside-the-radius:
    source: book
    statement: A thousandth beyond the radius, the nearest point changes every label (both norms, on MNIST and on the digits).
    measured: >-
      [thesis.certified_radius.audit["ℓ₂, 1.001 r"]["Nearest point"], thesis.certified_radius.audit["ℓ∞, 1.001 r"]["Nearest point"],
       quick.certified_radius.audit["ℓ₂, 1.001 r"]["Nearest point"], quick.certified_radius.audit["ℓ∞, 1.001 r"]["Nearest point"]]
    format: .0%
    reproduced: measured | min == 1

  naive-radius-is-no-certificate:
    source: book
    statement: The distance to the boundary of a point's own cell can exceed its radius (share of points).
    measured: quick.certified_radius.naive_too_large
    format: .0%
    reproduced: measured > 0

  radius-is-fast:
    source: book
    statement: >-
      The exact radius agrees with cvxpy and takes under 100 ms a point, with 20 cells, 64 columns
      and ten classes (milliseconds in each norm).
    measured: thesis.radius_speed.race | column("Library (ms)")
    reproduced: measured | max < 100 and thesis.radius_speed.agree_to_five_digits

  attacks-overstate-robustness:
    source: book
    statement: Gradient attacks are nearly exact on one linear cell, and not on several (accuracy left, less the certified one).
    measured: >-
      [thesis.certified_radius.accuracy["Linear, one cell"]["Attacked ℓ₂"] - thesis.certified_radius.accuracy["Linear, one cell"]["Certified ℓ₂"],
       thesis.certified_radius.accuracy["Linear, cells"]["Attacked ℓ₂"] - thesis.certified_radius.accuracy["Linear, cells"]["Certified ℓ₂"]]
    format: .1%
    reproduced: measured[0] < 0.03 and measured[1] > 0.05

  cells-raise-certified-accuracy:
    source: book
    statement: On MNIST, cells raise the certified accuracy of a linear L³-SVM (one cell, several).
    measured: (thesis.certified_radius.accuracy | column("Certified ℓ₂"))[:2]
    format: .1%
    reproduced: measured[1] > measured[0]

  rbf-landmarks-resist-attacks:
    source: book
    statement: >-
      RBF landmarks resist gradient attacks better than linear ones (accuracy left with linear
      landmarks in one cell and several, then with RBF landmarks).
    measured: 'thesis.certified_radius.accuracy | column("Attacked ℓ₂")'
    format: .1%
    reproduced: measured[2] > measured[0] and measured[3] > measured[1]
