title: What learning theory asks and answers
tags: [pac, definitions, concepts]
difficulty: easy
provenance: model-labelled
params:
  question:
    hidden: true
    choice:
      - {name: scans, cost: samples, text: "A hospital pays a specialist for each scan that is labelled, and wants to know how many it must buy before a classifier is likely to be accurate."}
      - {name: features, cost: samples, text: "A team doubles its number of features, and asks how much larger the training set must be for the same guarantee."}
      - {name: confidence, cost: samples, text: "An auditor asks how much more data it would take to raise the confidence of a guarantee from 95% to 99%."}
      - {name: survey, cost: samples, text: "With unlimited computers at hand, a researcher asks whether 500 labelled survey replies are enough to learn a rule reliably."}
      - {name: overnight, cost: time, text: "An engineer has plenty of labelled data, and asks whether a rule that fits it can be found overnight."}
      - {name: hardness, cost: time, text: "A theorist asks whether finding a three-term DNF that fits a given data set is NP-hard."}
      - {name: steps, cost: time, text: "A programmer asks how the number of steps that a training algorithm performs grows with the number of features."}
      - {name: search, cost: time, text: "A student asks whether a consistent hypothesis can be found without trying every member of an exponentially large class."}
      - {name: spam, cost: mistakes, text: "A spam filter is corrected after each message. Its owner asks how many messages it can misfile before it has learnt the rule."}
      - {name: adversary, cost: mistakes, text: "An opponent picks the order of the instances, and we ask how many wrong predictions the opponent can force."}
      - {name: fraud, cost: mistakes, text: "A bank's model keeps learning while it is in use, and the bank asks for a cap on its total number of wrong decisions."}
      - {name: forecaster, cost: mistakes, text: "A forecaster learns from each day's outcome, and asks how many more wrong forecasts she can make than her best adviser does."}
  claim:
    hidden: true
    choice:
      - {name: worst case, holds: true, text: "A learner may reach a low error with far fewer examples than a PAC upper bound asks for.", why: "The bound covers the worst target and distribution, so it is a guarantee and not a forecast."}
      - {name: unlucky, holds: true, text: "A PAC learner may sometimes return a hypothesis with a large error.", why: "An unrepresentative sample is always possible, and the definition allows failure with chance $\\delta$."}
      - {name: same distribution, holds: true, text: "A PAC guarantee measures error on the same distribution that the training examples came from.", why: "The distribution may be anything, but it must be the same in training and in use."}
      - {name: slow, holds: true, text: "A class can need only a few examples, even though no fast way is known to find a hypothesis in it that fits them.", why: "Examples and time are separate costs, as $k$-term DNF shows."}
      - {name: time limits data, holds: true, text: "A learner that runs in polynomial time can use only polynomially many examples.", why: "Reading an example takes at least one step."}
      - {name: infinite, holds: true, text: "Some infinite classes can be PAC learnt from finitely many examples.", why: "What matters is a finite VC dimension, as for thresholds on a line."}
      - {name: any order, holds: true, text: "A mistake bound holds even if the instances are not drawn at random.", why: "It is a worst case over all sequences of instances."}
      - {name: both ways, holds: true, text: "Learning theory has both explained methods already in use and led to new ones.", why: "It explains why limiting a model's complexity helps, and it gave rise to boosting."}
      - {name: forecast, holds: false, text: "If a PAC upper bound asks for 5000 examples, then learning from 1000 is bound to fail.", why: "The bound gives a sufficient size, not a necessary one."}
      - {name: exact, holds: false, text: "A PAC learner must identify the target exactly once it has enough examples.", why: "It need only come within $\\epsilon$, and only with high probability."}
      - {name: uniform, holds: false, text: "The PAC model assumes that the instances are uniformly distributed.", why: "The guarantee must hold for every distribution."}
      - {name: fast, holds: false, text: "A proof that polynomially many examples are enough for a class also shows that polynomial time is enough.", why: "Finding a hypothesis that fits a small sample can still be computationally hard."}
      - {name: zero, holds: false, text: "A hypothesis with no training errors has a true error of zero.", why: "It can still be wrong on instances that the sample missed."}
      - {name: delta, holds: false, text: "In the PAC model, $\\delta$ is the share of instances that the hypothesis may get wrong.", why: "That is $\\epsilon$. The chance of getting a worse hypothesis than that is what $\\delta$ limits."}
      - {name: noise, holds: false, text: "The basic PAC model allows failure because some training labels may be wrong.", why: "Its labels are all correct. The risk is a sample that is not representative."}
      - {name: when, holds: false, text: "A mistake bound of 20 means that every prediction after the first 20 is right.", why: "It limits how many mistakes there are, not when they come."}
  idea:
    hidden: true
    choice:
      - {name: weak learners, method: boosting, text: "the question, from PAC learning, whether a learner that is only slightly better than guessing can be turned into a highly accurate one"}
      - {name: reweighting, method: boosting, text: "the proof that training a weak learner again and again, on examples reweighted towards its errors, drives the error down"}
      - {name: margins, method: svm, text: "the result, from VC theory, that linear separators with a wide margin have a small capacity even in many dimensions"}
      - {name: gap, method: svm, text: "bounds on the error of a separating hyperplane that improve with its distance from the nearest training points"}
      - {name: advisers, method: majority, text: "the aim of making not many more mistakes than the best of a pool of advisers, on any sequence whatever"}
      - {name: halving, method: majority, text: "the wish to keep a mistake bound like that of Halving when no hypothesis in the pool is perfect"}
      - {name: nested, method: srm, text: "generalisation bounds for a nested sequence of classes, each a training error plus a term that grows with the class"}
      - {name: trade, method: srm, text: "the idea of choosing how rich a class to use by comparing the guarantees that classes of rising VC dimension give"}
derived:
  story: question.text
  assertion: claim.text
  origin: idea.text
statement: Learning theory measures what learning costs, says what can be guaranteed, and sometimes suggests a method.
parts:
  cost:
    prompt: "{{ story }} What is this a question about?"
    kind: choice
    options: {samples: Sample complexity, time: Computational complexity, mistakes: A mistake bound}
    reference: question.cost
    hints: What is being counted?
    mistakes:
      - answer: samples
        when: question.cost != "samples"
        feedback: Sample complexity counts the training examples that are needed. Something else is counted here.
      - answer: time
        when: question.cost != "time"
        feedback: Computational complexity counts steps of computation. Something else is counted here.
  verdict:
    prompt: "True or false? {{ assertion }}"
    kind: choice
    options: ["True", "False"]
    reference: if(claim.holds, "True", "False")
    hints: Ask what exactly is assumed, and what exactly is promised.
    mistakes:
      - answer: "True"
        when: not claim.holds
        feedback: The theory does not say this. Check what it assumes and what it promises.
        reveals: true
      - answer: "False"
        when: claim.holds
        feedback: This does follow. Check what the theory assumes and what it promises.
        reveals: true
  method:
    prompt: Which method comes most directly from {{ origin }}?
    kind: choice
    options: {boosting: Boosting, svm: Support vector machines, majority: The Weighted Majority algorithm, srm: Structural risk minimisation}
    reference: idea.method
    hints: Think of what each method combines, or what it optimises.
    mistakes:
      - answer: boosting
        when: idea.method != "boosting"
        feedback: Boosting trains a weak learner repeatedly, on reweighted examples.
      - answer: svm
        when: idea.method != "svm"
        feedback: A support vector machine finds the separator with the widest margin.
solution: |
  **(a)** {{ cost }}. What is counted is
  {{ {"samples": "training examples", "time": "steps of computation", "mistakes": "wrong predictions made while learning"}[question.cost] }}.

  **(b)** {{ verdict }}. {{ claim.why }}

  **(c)** {{ method }}.
  {% if idea.method == "boosting" %}
  It combines many weak hypotheses, each trained to concentrate on the errors of the earlier ones.
  {% elif idea.method == "svm" %}
  Such a machine chooses the separator with the widest margin.
  {% elif idea.method == "majority" %}
  It takes a weighted vote, and lowers the weight of a wrong voter instead of discarding it.
  {% else %}
  It picks the class in which training error plus complexity term is lowest.
  {% endif %}
