# Concept questions (model-written).

- id: rnn-state-inputs
  topic: recurrent
  level: easy
  type: single
  cognition: recall
  facts: [rnn-hidden-state]
  revealed_by: [rnn]
  text:
    en: From what does a simple recurrent network compute its hidden state at step $t$?
    zh: 简单循环神经网络在 $t$ 时刻的隐藏状态是由什么计算得到的？
  right:
    - en: The current input and the previous hidden state
      zh: 当前输入和上一时刻的隐藏状态
  wrong:
    - en: The current input and the next hidden state
      zh: 当前输入和下一时刻的隐藏状态
    - en: The previous input and the current output
      zh: 上一时刻的输入和当前输出
    - en: The current input and the final hidden state
      zh: 当前输入和最后时刻的隐藏状态
  explanation:
    en: In $h_t = \sigma(W_h h_{t-1} + W_x x_t + b)$, the previous state carries the history and $x_t$ brings the new input. The next state does not exist yet.
    zh: 在 $h_t = \sigma(W_h h_{t-1} + W_x x_t + b)$ 中，上一时刻的状态携带历史信息，$x_t$ 带来新的输入；下一时刻的状态此时尚未算出。

- id: rnn-longer-sequence
  topic: recurrent
  level: medium
  type: single
  cognition: understand
  facts: [rnn-weight-sharing]
  revealed_by: [rnn]
  text:
    en: The input sequence of a simple recurrent network grows from 10 steps to 20. What happens to the number of its parameters?
    zh: 简单循环神经网络的输入序列长度由 10 增加到 20，网络的参数个数将如何变化？
  right:
    - en: It stays the same
      zh: 保持不变
  wrong:
    - en: It becomes twice as large
      zh: 变为原来的两倍
    - en: It is multiplied by four
      zh: 变为原来的四倍
    - en: It grows by 10 parameters
      zh: 增加 10 个
  explanation:
    en: All time steps share the same weights. A longer sequence takes more computation but no more parameters.
    zh: 各时刻共享同一组权重，序列变长只增加计算量，不增加参数。

- id: rnn-clipping
  topic: recurrent
  level: medium
  type: single
  cognition: recall
  beyond_course: true
  facts: [rnn-clipping]
  reveals: [rnn-gradient-problems]
  text:
    en: Which problem in training recurrent networks does gradient clipping address?
    zh: 训练循环神经网络时，梯度裁剪（梯度截断）用来应对什么问题？
  right:
    - en: Exploding gradients
      zh: 梯度爆炸
  wrong:
    - en: Vanishing gradients
      zh: 梯度消失
    - en: Too little training data
      zh: 训练数据不足
    - en: Inputs of unequal length
      zh: 输入长度不一
  explanation:
    en: Clipping scales down a gradient that exceeds a threshold. It does nothing for a gradient that is already too small.
    zh: 梯度裁剪在梯度超过阈值时将其缩小，对本来就过小的梯度不起作用。

- id: rnn-lstm-hold
  topic: recurrent
  level: hard
  type: single
  cognition: understand
  beyond_course: true
  facts: [lstm-gate-roles]
  reveals: [lstm-gates, lstm-purpose]
  text:
    en: An LSTM is to keep its cell state almost unchanged for many steps, whatever the candidate values are. How should its gates be set?
    zh: 要使 LSTM 的细胞状态（记忆单元）在多个时刻内几乎保持不变，且不受候选值影响，各门的取值应当怎样？
  right:
    - en: Forget gate near 1, input gate near 0
      zh: 遗忘门接近 1，输入门接近 0
  wrong:
    - en: Forget gate near 0, input gate near 1
      zh: 遗忘门接近 0，输入门接近 1
    - en: Forget gate near 0, input gate near 0
      zh: 遗忘门接近 0，输入门接近 0
    - en: Forget gate near 1, input gate near 1
      zh: 遗忘门接近 1，输入门接近 1
  explanation:
    en: The new cell state is the forget gate times the old state plus the input gate times the candidate. Despite its name, a forget gate of 1 keeps everything.
    zh: 新的细胞状态等于遗忘门乘以旧状态，再加上输入门乘以候选值。遗忘门取 1 表示全部保留，而不是全部遗忘。

- id: rnn-lstm-gates
  topic: recurrent
  level: easy
  type: multiple
  cognition: recall
  beyond_course: true
  facts: [lstm-gates]
  reveals: [gru-gates, lstm-purpose]
  text:
    en: Which gates does a standard LSTM unit have?
    zh: 标准的 LSTM 单元包含下列哪些门？
  right:
    - en: Forget gate
      zh: 遗忘门
    - en: Input gate
      zh: 输入门
    - en: Output gate
      zh: 输出门
  wrong:
    - en: Reset gate
      zh: 重置门
    - en: Pooling gate
      zh: 池化门
  explanation:
    en: An LSTM has forget, input and output gates. The reset gate belongs to the GRU, and there is no pooling gate.
    zh: LSTM 有遗忘门、输入门和输出门。重置门属于 GRU，LSTM 中也没有池化门。

- id: rnn-order-matters
  topic: recurrent
  level: easy
  type: true-false
  cognition: understand
  facts: [rnn-order-sensitive]
  text:
    en: A recurrent network can give different outputs for two sentences made of the same words in a different order.
    zh: 对于用词相同而词序不同的两个句子，循环神经网络可以给出不同的输出。
  answer: true
  explanation:
    en: The hidden state is updated word by word, so it depends on the order in which the words arrive.
    zh: 隐藏状态是逐词更新的，因此与词出现的先后顺序有关。

- id: rnn-gru-larger
  topic: recurrent
  level: hard
  type: true-false
  cognition: understand
  beyond_course: true
  facts: [gru-fewer-parameters]
  reveals: [lstm-purpose]
  text:
    en: With the same input size and hidden size, a standard GRU layer has more parameters than a standard LSTM layer.
    zh: 输入维数和隐藏状态维数都相同时，标准 GRU 层的参数比标准 LSTM 层多。
  answer: false
  explanation:
    en: A GRU has three sets of weights (two gates and the candidate) to the LSTM's four, so it has about three quarters as many parameters.
    zh: GRU 有三组权重（两个门和候选状态），LSTM 有四组，因此 GRU 的参数约为 LSTM 的四分之三。

- id: rnn-gru-gate
  topic: recurrent
  level: medium
  type: fill-in
  cognition: recall
  beyond_course: true
  facts: [gru-gates]
  reveals: [gru-fewer-parameters, lstm-purpose]
  text:
    en: The two gates of a GRU are the reset gate and the ____ gate.
    zh: GRU 的两个门是重置门和 ____ 门。
  blanks:
    - - en: update
        zh: 更新
      - update gate
      - 更新门
      - updating
  explanation:
    en: The update gate sets the balance between the old state and the candidate. The reset gate sets how much of the old state enters the candidate.
    zh: 更新门控制旧状态与候选状态各占多少，重置门控制计算候选状态时使用多少旧状态。

- id: rnn-bptt-name
  topic: recurrent
  level: medium
  type: fill-in
  cognition: recall
  beyond_course: true
  facts: [rnn-bptt]
  reveals: [backprop-gradient, rnn-weight-sharing]
  text:
    en: Unrolling a recurrent network along the sequence and passing errors from the last step back to the first is called backpropagation through ____.
    zh: 把循环神经网络沿序列展开，再将误差从最后一步传回第一步，这种算法称为随 ____ 反向传播算法。
  blanks:
    - - en: time
        zh: 时间
      - time (BPTT)
      - 时间步
      - 时序
      - time steps
  explanation:
    en: Backpropagation through time (BPTT) treats each step as one layer of a deep network and adds up the gradients of the shared weights.
    zh: 随时间反向传播（BPTT）把每个时刻看作深层网络的一层，并把共享权重在各时刻的梯度相加。

- id: rnn-long-range-explain
  topic: recurrent
  level: hard
  type: short
  cognition: understand
  facts: [rnn-gradient-problems, lstm-purpose]
  text:
    en: Why does a simple recurrent network find it hard to learn long-range dependencies, and how does an LSTM ease the difficulty?
    zh: 简单循环神经网络为什么难以学习长距离依赖？LSTM 是如何缓解这一困难的？
  answer:
    en: Going back through the sequence, the gradient is multiplied at each step by the recurrent weights and the activation's derivative. Over many steps it tends to vanish or explode, so distant inputs are hard to learn from. An LSTM adds a cell state that is updated additively under the control of gates, so information and gradients can survive many steps.
    zh: 梯度沿序列反向传播时，每经过一个时刻都要乘以循环权重和激活函数的导数，多次连乘后容易消失或爆炸，因而难以学到较远输入的影响。LSTM 引入细胞状态，在门的控制下以相加的方式更新，使信息和梯度能够跨越较多时刻。
  rubric:
    - en: The gradient is multiplied repeatedly across time steps
      zh: 指出梯度在多个时刻上反复连乘
    - en: It therefore vanishes (or explodes)
      zh: 指出由此产生梯度消失（或梯度爆炸）
    - en: The LSTM's gated cell state preserves information and gradients
      zh: 指出 LSTM 用门控的细胞状态保持信息和梯度
  explanation:
    en: The difficulty comes from a long product of factors. The cell state offers a path on which those factors can stay near 1.
    zh: 困难源于多个因子的连乘，而细胞状态提供了一条使这些因子可以接近 1 的通路。

- id: rnn-one-step
  topic: recurrent
  level: medium
  type: fill-in
  cognition: apply
  facts: [rnn-step-value]
  reveals: [rnn-hidden-state, rnn-weight-sharing, relu-definition, relu-nonlinear]
  text:
    en: 'A recurrent network with one unit computes $h_t = \max(0, 2h_{t-1} + x_t - 1)$. If $h_0 = 1$, $x_1 = 2$ and $x_2 = 3$, then $h_2$ is ____.'
    zh: '某循环神经网络只有一个隐藏单元，$h_t = \max(0, 2h_{t-1} + x_t - 1)$。若 $h_0 = 1$，$x_1 = 2$，$x_2 = 3$，则 $h_2$ 为 ____。'
  blanks:
    - ["8", "eight", "八"]
  explanation:
    en: "$h_1 = 2 + 2 - 1 = 3$, and $h_2 = 6 + 3 - 1 = 8$."
    zh: "$h_1 = 2 + 2 - 1 = 3$，$h_2 = 6 + 3 - 1 = 8$。"

- id: rnn-gated-variants
  topic: recurrent
  level: easy
  type: multiple
  cognition: recall
  facts: [lstm-purpose]
  text:
    en: "Which of these are recurrent networks that were designed to cope better with long sequences?"
    zh: "下列哪些是为更好地处理长序列而提出的循环神经网络？"
  right:
    - "LSTM"
    - "GRU"
  wrong:
    - "CNN"
    - "BERT"
    - "GPT"
  explanation:
    en: "LSTM and GRU use gates to carry information across many steps. The others have no recurrence."
    zh: "LSTM 和 GRU 利用门控机制把信息保持较长时间；其余几种都不含循环结构。"

- id: rnn-repeated-factor
  topic: recurrent
  level: hard
  type: single
  cognition: understand
  facts: [rnn-gradient-problems]
  text:
    en: "In training a simple recurrent network, the gradient is multiplied by about 0.5 at each step back through the sequence. What follows for a sequence of 50 steps?"
    zh: "训练某简单循环神经网络时，梯度沿序列每回传一步都约乘以 0.5。对于长度为 50 的序列，这会导致什么结果？"
  right:
    - {en: "The effect of the earliest inputs is hard to learn", zh: "难以学到最早几个输入的影响"}
  wrong:
    - {en: "The effect of the latest inputs is hard to learn", zh: "难以学到最后几个输入的影响"}
    - {en: "The gradient grows so large that training diverges", zh: "梯度变得极大，使训练过程发散"}
    - {en: "The gradient reaches the first step at half its size", zh: "梯度传到第一步时减为一半"}
  explanation:
    en: "0.5 to the power 50 is almost 0, so the gradient vanishes. It explodes when the factor is above 1."
    zh: "0.5 的 50 次方几乎为 0，即梯度消失；因子大于 1 时才会梯度爆炸。"

- id: rnn-same-input
  topic: recurrent
  level: hard
  type: true-false
  cognition: understand
  facts: [rnn-hidden-state]
  reveals: [rnn-order-sensitive]
  revealed_by: [rnn]
  text:
    en: "In a simple recurrent network, the same word gives the same hidden state wherever it stands in a sentence."
    zh: "在简单循环神经网络中，同一个词无论出现在句子的什么位置，得到的隐藏状态都相同。"
  answer: false
  explanation:
    en: "The hidden state depends on the previous state as well as on the word, and so on all that came before."
    zh: "隐藏状态不仅取决于当前的词，还取决于上一时刻的状态，因而与前文有关。"
