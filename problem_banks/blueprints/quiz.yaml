# A 20-minute quiz on search: recall first, then one problem to work.
title: {en: "Quiz: search", zh: 随堂测验：搜索}
duration: 20
instructions: {en: Write each answer in its box., zh: 请把答案写在各题的括号或方框内。}

questions:
  - id: choice
    kind: concept
    count: 3                  # choice-1, choice-2 and choice-3
    options: {type: single, topic: [heuristic-search, problem-reduction, games]}
    marks: 2                  # each
  - id: claim
    kind: concept
    count: 2
    options: {type: true-false, topic: [heuristic-search, problem-reduction, games]}
    marks: 2
  - {id: route, kind: a-star, level: easy, parts: {order: 6, path: 3, cost: 1}}
