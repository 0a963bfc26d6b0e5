# The course's final: 100 marks in 120 minutes, on the seven families of problem that it works by hand.
title: {en: "Foundations of Artificial Intelligence: final", zh: 人工智能基础期末考试}
language: zh
layout: university
course: {en: Foundations of Artificial Intelligence, zh: 人工智能基础}
duration: {en: 120 minutes, zh: 120 分钟}
# school: ...
# term: ...
objectives:
  1: {en: Represent knowledge in predicate logic and reason with it, zh: 能用谓词逻辑表示知识并进行推理}
  2: {en: Solve problems by search, zh: 能用搜索方法求解问题}
  3: {en: Work through the computations of neural networks, zh: 掌握神经网络的基本计算过程}
instructions:
  en: You may use a calculator. Write each answer in its box. Where one answer builds on another, a slip costs marks only once.
  zh: 可以使用计算器。请把答案写在各题的方框内。后一问用到前一问的结果时，同一处错误不重复扣分。

sections:
  - title: {en: Knowledge and reasoning, zh: 知识表示与推理}
    questions:
      - {id: sentence-1, kind: translation, level: easy, marks: 4, space: 0, objectives: 1}
      - {id: sentence-2, kind: translation, level: medium, marks: 6, space: 0, objectives: 1}
      - {id: story, kind: resolution, level: medium, marks: 20, objectives: 1}

  - title: {en: Search, zh: 搜索}
    questions:
      - {id: tree, kind: alpha-beta, level: medium, marks: 16, objectives: 2}

  - title: {en: Neural networks, zh: 神经网络}
    questions:
      - {id: fnn, kind: fnn, level: medium, marks: 16, objectives: 3}
      - {id: conv, kind: convolution, level: medium, marks: 14, objectives: 3}
      - {id: pool, kind: pooling, level: medium, marks: 8, objectives: 3}
      - {id: attention, kind: attention, level: easy, marks: 16, objectives: 3}
