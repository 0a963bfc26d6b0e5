# The course's final: 100 marks in 120 minutes. It computes only what the course works by hand.
# The paper and its answer sheet take one A3 leaf each. A person marks only the short answer.
title: {en: "Foundations of Artificial Intelligence: final", zh: 人工智能基础期末考试}
language: zh
layout: university
size: A3
answer_sheet: true
calculator: false
open_book: false
course: {en: Foundations of Artificial Intelligence, zh: 人工智能基础}
duration: {en: 120 minutes, zh: 120 分钟}
# Fill these in, and they are printed at the head of the paper:
# school: ...
# term: ...
# majors: ...
# setter: ...
# reviewer: ...
objectives:
  1: {en: Represent knowledge in predicate logic and reason with it, zh: 能用谓词逻辑表示知识并进行推理}
  2: {en: Solve problems by search, zh: 能用搜索方法求解问题}
  3: {en: Work through the computations of neural networks, zh: 掌握神经网络的基本计算过程}
  4: {en: Explain the basic ideas of artificial intelligence, zh: 理解人工智能的基本概念和原理}
instructions:
  en: Where one answer builds on another, a slip costs marks only once.
  zh: 后一问用到前一问的结果时，同一处错误不重复扣分。

sections:
  - title: {en: Single choice, zh: 单项选择题}
    questions:
      - {id: choice, kind: concept, count: 10, marks: 2, options: {type: single}, objectives: 4}

  - title: {en: Fill in the blanks, zh: 填空题}
    questions:
      - {id: blank, kind: concept, count: 5, marks: 2, options: {type: fill-in}, objectives: 4}

  - title: {en: Short answer, zh: 简答题}
    questions:
      - {id: explain, kind: concept, marks: 6, options: {type: short}, objectives: 4}

  - title: {en: Knowledge and reasoning, zh: 知识表示与推理}
    questions:
      - {id: sentence, kind: translation, level: medium, marks: 4, space: 0, objectives: 1}
      - {id: story, kind: resolution, level: medium, parts: {clauses: 6, proof: 8}, objectives: 1}

  - title: {en: Search, zh: 搜索}
    questions:
      - {id: tree, kind: alpha-beta, level: medium, marks: 10, objectives: 2}

  - title: {en: Neural networks, zh: 神经网络}
    questions:
      - {id: fnn, kind: fnn, level: medium, marks: 12, parts: {z1: 3, a1: 3, z2: 3, a2: 3}, objectives: 3}
      - {id: conv, kind: convolution, level: medium, marks: 10, objectives: 3}
      - {id: pool, kind: pooling, level: easy, marks: 4, objectives: 3}
      - {id: attention, kind: attention, level: easy, marks: 10, objectives: 3}
