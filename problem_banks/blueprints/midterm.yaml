# A 90-minute midterm on the symbolic half of the course, for 100 marks. A person marks only the short answer.
title: {en: "Foundations of Artificial Intelligence: midterm", zh: 人工智能基础期中考试}
duration: 90
instructions: {en: Write each answer in its box., zh: 请把答案写在各题的括号或方框内。}

sections:
  - title: {en: Concepts, zh: 概念题}
    questions:
      - id: choice
        kind: concept
        count: 8
        marks: 2
        options:
          type: single
          topic: &first-half
            [origins, turing-test, three-schools, predicate-logic, productions, representation, knowledge-graphs,
             unification, resolution, heuristic-search, problem-reduction, games]
      - {id: claim, kind: concept, count: 4, marks: 1, options: {type: true-false, topic: *first-half}}
      - {id: blank, kind: concept, count: 2, marks: 2, options: {type: fill-in, topic: *first-half}}
      - {id: explain, kind: concept, marks: 6, options: {type: short, topic: *first-half}}

  - title: {en: Knowledge and reasoning, zh: 知识表示与推理}
    questions:
      - {id: sentence, kind: translation, level: medium, marks: 6, space: 0}
      - {id: rules, kind: production-rules, level: medium, marks: 12}
      - {id: unifier, kind: unification, level: medium, marks: 6}
      - {id: story, kind: resolution, level: medium, marks: 18}

  - title: {en: Search, zh: 搜索}
    questions:
      - {id: route, kind: a-star, level: medium, marks: 16}
      - {id: tree, kind: alpha-beta, level: medium, marks: 12}
