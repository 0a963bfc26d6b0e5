# The exam that printing.py and exporting.py time.
title: {en: Introduction to Artificial Intelligence, zh: 人工智能导论}
questions:
  - {kind: alpha-beta, marks: 20}
  - {kind: convolution, marks: 20}
  - {kind: pooling, marks: 20}
  - {kind: fnn, marks: 20}
  - {kind: attention, marks: 20}
