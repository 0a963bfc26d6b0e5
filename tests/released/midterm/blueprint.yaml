title: Midterm
questions:
- {id: pick, kind: concept, count: 2, marks: 2, options: {type: single}}
- {id: pool, kind: pooling, marks: 3, given: {input: [[1, 2, 3, 4]], window: [1, 2], mode: average}}
- {id: net, kind: fnn, level: easy, marks: 6}
- {id: why, kind: concept, marks: 4, given: {type: short, text: Explain., answer: Model words.}}
- {id: tree, kind: alpha-beta, level: easy, marks: 7}
