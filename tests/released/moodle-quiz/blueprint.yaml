
title: Quiz
questions:
- {id: pool, kind: pooling, marks: 3, given: {input: [[1, 2, 3, 4]], window: [1, 2], mode: average}}
- {id: tree, kind: alpha-beta, marks: 7}
- {id: say, kind: translation, marks: 2}
