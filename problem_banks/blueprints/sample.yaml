# An examsmith blueprint. Make the exam with:
#     examsmith generate blueprint.yaml -o exam --roster class.xlsx
# A text is either plain or, for both languages, {en: ..., zh: ...}.

title: {en: Introduction to Artificial Intelligence, zh: 人工智能导论}
language: en                  # en or zh
# layout: university          # with a sealing line and a score table; also school, term, course, duration, size: A3
# answer_sheet: true          # students write on a separate sheet, which examsmith scan can read and mark
# open_book: false            # printed under the title; so are majors, setter and reviewer
# calculator: false           # every question can then be worked by hand; change the instructions to match
# objectives: {1: Logic, 2: Search}    # the course's; a question then names its own, as in objectives: 1
instructions:
  en: Write each answer in its box. You may use a calculator. Where one answer builds on another, a slip costs marks only once.
  zh: 请把答案写在各题的方框内。可以使用计算器。后一问用到前一问的结果时，同一处错误不重复扣分。

sections:
  - title: {en: Logic, zh: 逻辑}
    questions:
      - id: sentence          # names the question in response files and the gradebook
        kind: translation     # examsmith kinds lists them
        level: medium         # easy, medium or hard
        marks: 8
        space: 0              # centimetres of room to work in; leave it out to let examsmith choose

      - id: story
        kind: resolution
        level: medium
        marks: 20

  - title: {en: Search, zh: 搜索}
    questions:
      - id: tree
        kind: alpha-beta
        level: medium
        marks: 20

  - title: {en: Neural networks, zh: 神经网络}
    questions:
      - id: conv
        kind: convolution
        level: easy
        options:              # laid over the level's; examsmith kinds convolution lists them
          stride: 2
        marks: 10

      - id: pool
        kind: pooling
        level: easy
        marks: 6

      - id: fnn
        kind: fnn
        level: medium
        marks: 18

      - id: attention
        kind: attention
        level: medium
        marks: 18
        # To ask only some parts, or to set what each is worth:
        # parts: {scores: 7, weights: 7, output: 4}

      # A problem of your own, the same on every paper:
      # - id: mine
      #   kind: pooling
      #   given:
      #     input: [[1, 5, 2, 0], [3, 4, 8, 6]]
      #     window: 2
      #   marks: 5
