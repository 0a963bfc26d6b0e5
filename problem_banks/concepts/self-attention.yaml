# Concept questions (model-written).

- id: self-attention-source
  topic: self-attention
  level: easy
  type: single
  cognition: recall
  facts: [self-attention-same-sequence]
  reveals: [self-attention-qkv-names]
  revealed_by: [attention, multi-head-attention]
  text:
    en: Where do the queries, keys and values of self-attention come from?
    zh: 自注意力中的查询、键和值来自哪里？
  right:
    - en: All come from the same sequence
      zh: 三者来自同一个序列
  wrong:
    - en: Each comes from a different sequence
      zh: 三者分别来自三个不同的序列
    - en: Queries come from one sequence, the rest from another
      zh: 查询来自一个序列，键和值来自另一个序列
    - en: Values come from one sequence, the rest from another
      zh: 值来自一个序列，查询和键来自另一个序列
  explanation:
    en: In self-attention a sequence attends to itself. Taking the queries from one sequence and the keys and values from another is cross attention.
    zh: 自注意力是序列对自身的注意力；查询来自一个序列而键和值来自另一个序列的是交叉注意力。

- id: self-attention-scaling-reason
  topic: self-attention
  level: medium
  type: single
  cognition: understand
  facts: [self-attention-why-scaled]
  reveals: [self-attention-softmax]
  text:
    en: Why are the attention scores divided by $\sqrt{d_k}$?
    zh: 为什么要把注意力得分除以 $\sqrt{d_k}$？
  right:
    - en: To keep large scores from saturating the softmax
      zh: 避免得分过大使 softmax 进入饱和区
  wrong:
    - en: To make the scores of each query add up to 1
      zh: 使每个查询的各项得分之和为 1
    - en: To reduce the number of multiplications needed
      zh: 减少计算得分所需的乘法次数
    - en: To focus attention more on the highest-scoring key
      zh: 让注意力更集中于得分最高的键
  explanation:
    en: Dot products tend to grow in magnitude with the dimension, pushing softmax to where its gradients are tiny. It is softmax, not the scaling, that makes the weights add up to 1.
    zh: 维数越高，点积的绝对值往往越大，会使 softmax 进入梯度很小的区域。使权重之和为 1 的是 softmax，而不是缩放。

- id: self-attention-cost
  topic: self-attention
  level: hard
  type: single
  cognition: apply
  facts: [self-attention-quadratic]
  reveals: [self-attention-all-positions]
  text:
    en: A sequence becomes three times as long. By what factor does the number of scores computed by standard, unmasked self-attention grow?
    zh: 序列长度变为原来的 3 倍时，标准的无掩码自注意力需要计算的得分个数变为原来的多少倍？
  right: ['9']
  wrong: ['3', '6', '27']
  explanation:
    en: Every position is scored against every position, so n tokens give $n^2$ scores.
    zh: 每个位置都要与所有位置计算得分，n 个词元共有 $n^2$ 个得分。

- id: self-attention-reorder
  topic: self-attention
  level: hard
  type: single
  cognition: understand
  facts: [self-attention-order-blind]
  reveals: [transformer-position]
  text:
    en: An unmasked self-attention layer receives word embeddings with no position information. What happens to its output vectors if two different input words swap places?
    zh: 某无掩码的自注意力层以不含位置信息的词向量为输入。交换两个不同输入词的位置后，输出向量会怎样变化？
  right:
    - en: The two words' outputs swap, and the others are unchanged
      zh: 这两个词的输出互换，其余不变
  wrong:
    - en: The output at each position stays as it was
      zh: 每个位置上的输出都与原来相同
    - en: The two words' outputs become equal, and the others are unchanged
      zh: 这两个词的输出变得相等，其余不变
    - en: The outputs of the words between the two are reversed in order
      zh: 这两个词之间各词的输出顺序颠倒
  explanation:
    en: A word's output depends on that word and on which words are present, not on their order. The outputs therefore move with their words.
    zh: 一个词的输出只取决于它自身以及序列中有哪些词，与词序无关，因此输出随各自的词一起换位。

- id: self-attention-against-rnn
  topic: self-attention
  level: medium
  type: multiple
  cognition: understand
  facts: [self-attention-parallel, self-attention-all-positions]
  reveals: [rnn-hidden-state, transformer-no-recurrence, self-attention-quadratic]
  text:
    en: Which are advantages of a self-attention layer over a recurrent layer?
    zh: 与循环层相比，自注意力层具有下列哪些优点？
  right:
    - en: All positions of a given input can be processed in parallel
      zh: 给定输入的各个位置可以并行计算
    - en: Distant words are linked directly in one step
      zh: 相距很远的词可以一步直接关联
  wrong:
    - en: It has no parameters to learn
      zh: 层内没有需要学习的参数
    - en: Its memory use does not grow with the sequence
      zh: 内存占用不随序列变长而增加
    - en: It needs no vector representation of the words
      zh: 不需要把词表示成向量
  explanation:
    en: Self-attention links any two positions directly and need not wait for earlier steps. It still has learned projections, and its memory use grows with the length.
    zh: 自注意力直接关联任意两个位置，且不必等待前面的时刻算完；但它仍有需要学习的投影矩阵，内存占用也随序列长度增加。

- id: self-attention-any-length
  topic: self-attention
  level: easy
  type: true-false
  cognition: understand
  facts: [self-attention-any-length]
  text:
    en: One self-attention layer can process sequences of different lengths with the same set of parameters.
    zh: 同一个自注意力层可以用同一组参数处理不同长度的序列。
  answer: true
  explanation:
    en: The projection matrices are shared by all positions, and their sizes depend on the vector dimensions, not on the length.
    zh: 投影矩阵由各个位置共享，其大小取决于向量的维数，与序列长度无关。

- id: self-attention-symmetric
  topic: self-attention
  level: medium
  type: true-false
  cognition: understand
  facts: [self-attention-asymmetric]
  text:
    en: In unmasked self-attention, the weight that token A gives to token B must equal the weight that B gives to A.
    zh: 在无掩码的自注意力中，词元 A 对词元 B 的注意力权重与 B 对 A 的注意力权重一定相等。
  answer: false
  explanation:
    en: Queries and keys come from different projections, and each token's weights are normalised separately, so the two weights generally differ.
    zh: 查询和键由不同的投影得到，各词元的权重又是分别归一化的，因此这两个权重一般不相等。

- id: self-attention-normaliser
  topic: self-attention
  level: easy
  type: fill-in
  cognition: recall
  facts: [self-attention-softmax]
  revealed_by: [attention, multi-head-attention, seq2seq-attention, softmax]
  text:
    en: In standard self-attention, the ____ function turns a token's scaled scores into attention weights.
    zh: 在标准的自注意力中，用 ____ 函数把一个词元缩放后的得分转换为注意力权重。
  blanks:
    - [softmax, soft max, soft-max, softmax function, softmax 函数, softmax函数, normalised exponential, normalized exponential, 归一化指数, 归一化指数函数, 软最大, 柔性最大值]
  explanation:
    en: Softmax makes the weights positive with a sum of 1, and gives a larger weight to a larger score.
    zh: softmax 使各权重为正且总和为 1，得分越高，权重越大。

- id: self-attention-score-variance
  topic: self-attention
  level: hard
  type: fill-in
  cognition: apply
  beyond_course: true
  facts: [self-attention-why-scaled]
  text:
    en: A query and a key each have 64 components, all independent with mean 0 and variance 1. The variance of their unscaled dot product is ____.
    zh: 查询和键各有 64 个分量，所有分量相互独立，均值为 0、方差为 1。二者的点积（未缩放）的方差为 ____。
  blanks:
    - ['64', sixty-four, 六十四]
  explanation:
    en: The dot product adds 64 independent terms, each of variance 1. Dividing it by $\sqrt{d_k} = 8$ brings the variance back to 1.
    zh: 点积是 64 个相互独立、方差均为 1 的项之和。除以 $\sqrt{d_k} = 8$ 后，方差恢复为 1。

- id: self-attention-roles
  topic: self-attention
  level: medium
  type: matching
  cognition: understand
  facts: [self-attention-qkv-names]
  reveals: [seq2seq-context-sum]
  revealed_by: [attention, multi-head-attention]
  text:
    en: Match each quantity in self-attention with its role.
    zh: 将自注意力中的各个量与其作用对应起来。
  pairs:
    - - en: Query
        zh: 查询
      - en: What the attending token is looking for
        zh: 表示当前词元要寻找什么
    - - en: Key
        zh: 键
      - en: What a token is matched by when others search
        zh: 在词元被检索时用于匹配
    - - en: Value
        zh: 值
      - en: The content that enters the weighted sum
        zh: 提供参与加权求和的内容
    - - en: Attention weight
        zh: 注意力权重
      - en: What sets one token's share of the output
        zh: 决定某词元在输出中所占的比重
  wrong:
    - en: What records a token's place in the sentence
      zh: 记录词元在句中的位置
  explanation:
    en: A token's query is matched against the keys to give weights, and the weights mix the values.
    zh: 用词元的查询与各个键匹配得到权重，再按权重对各个值求和。

- id: self-attention-scaled-score
  topic: self-attention
  level: hard
  type: fill-in
  cognition: apply
  facts: [self-attention-score]
  reveals: [self-attention-qkv-names]
  revealed_by: [attention, multi-head-attention]
  text:
    en: "A query is (1, 2, 0, 3) and a key is (2, 1, 5, 2). Their score in standard scaled dot-product attention, after the scaling, is ____."
    zh: "设查询向量为 (1, 2, 0, 3)，键向量为 (2, 1, 5, 2)。在标准的缩放点积注意力中，二者缩放后的得分为 ____。"
  blanks:
    - ["5", "five", "五", "10/2"]
  explanation:
    en: 'The dot product is 2 + 2 + 0 + 6 = 10, and it is divided by $\sqrt{d_k} = \sqrt{4} = 2$.'
    zh: '点积为 2 + 2 + 0 + 6 = 10，再除以 $\sqrt{d_k} = \sqrt{4} = 2$，得 5。'
