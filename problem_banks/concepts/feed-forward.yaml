# Concept questions (model-written).

- id: fnn-defining-feature
  topic: feed-forward
  level: easy
  type: single
  cognition: recall
  facts: [fnn-acyclic]
  reveals: [rnn-hidden-state]
  revealed_by: [fnn, backprop]
  text:
    en: What makes a neural network a feed-forward network?
    zh: 前馈神经网络在结构上的本质特征是什么？
  right:
    - en: It contains no cycles
      zh: 连接中不存在回路
  wrong:
    - en: It has a single hidden layer
      zh: 隐藏层的层数恰好为一
    - en: Its weights are all non-negative
      zh: 各连接的权重均为非负数
    - en: Its layers all have the same width
      zh: 各层的神经元个数相同
  explanation:
    en: Signals travel one way, from input to output, with no feedback. The number and width of the layers are free choices.
    zh: 前馈网络中信号从输入到输出单向传播，没有反馈；层数和每层的神经元个数都可以自由选择。

- id: fnn-matrix-shape
  topic: feed-forward
  level: medium
  type: single
  cognition: apply
  facts: [fnn-weight-shape]
  reveals: [fnn-layer-formula, fnn-parameter-count]
  revealed_by: [fnn, backprop]
  text:
    en: A layer of 3 neurons computes $z = Wa + b$ from the column vector $a$ of the 5 outputs of the previous layer. What is the shape of $W$ (rows by columns)?
    zh: 某层有 3 个神经元，按 $z = Wa + b$ 计算，其中 $a$ 是上一层 5 个输出组成的列向量。$W$ 的形状（行数 × 列数）是什么？
  right: [$3 \times 5$]
  wrong: [$5 \times 3$, $3 \times 3$, $5 \times 5$]
  explanation:
    en: W has one row for each neuron of this layer and one column for each input. With 5 rows and 3 columns it could not multiply a vector of length 5.
    zh: W 的每一行对应本层的一个神经元，每一列对应一个输入；5 行 3 列的矩阵不能左乘 5 维列向量。

- id: fnn-prediction-pass
  topic: feed-forward
  level: medium
  type: single
  cognition: understand
  facts: [fnn-inference]
  revealed_by: [fnn]
  text:
    en: What does a trained feed-forward network carry out to classify a new input?
    zh: 用训练好的前馈神经网络对一个新输入进行分类，需要进行什么计算？
  right:
    - en: One forward pass
      zh: 一次前向传播
  wrong:
    - en: One pass of backpropagation
      zh: 一次误差反向传播
    - en: A forward pass, then backpropagation
      zh: 先前向传播，再反向传播
    - en: A comparison with each training example
      zh: 与各训练样本逐一比较
  explanation:
    en: The output is computed layer by layer with the learned weights. Backpropagation is needed for training, not for prediction.
    zh: 用已学到的权重逐层计算即可得到输出；反向传播用于训练，预测时并不需要。

- id: fnn-perceptron-limit
  topic: feed-forward
  level: hard
  type: single
  cognition: understand
  beyond_course: true
  facts: [perceptron-xor]
  text:
    en: A single threshold neuron receives two binary inputs. Which logical function can it not compute, whatever its weights and bias?
    zh: 单个阈值神经元接收两个二值输入。无论怎样选取权重和偏置，它都不能实现下列哪种逻辑运算？
  right:
    - en: XOR
      zh: 异或
  wrong:
    - en: AND
      zh: 与
    - en: OR
      zh: 或
    - en: NAND
      zh: 与非
  explanation:
    en: One threshold neuron separates its inputs with a straight line, and XOR is not linearly separable. AND, OR and NAND all are.
    zh: 单个阈值神经元只能用一条直线划分输入，而异或是线性不可分的；与、或、与非都是线性可分的。

- id: fnn-learned-quantities
  topic: feed-forward
  level: easy
  type: multiple
  cognition: recall
  beyond_course: true
  facts: [fnn-learned-parameters]
  revealed_by: [backprop]
  text:
    en: Which quantities does gradient descent learn in the ordinary training of a feed-forward network?
    zh: 在前馈神经网络的常规训练中，下列哪些量是通过梯度下降学习得到的？
  right:
    - en: The connection weights
      zh: 连接的权重
    - en: The biases of the neurons
      zh: 神经元的偏置
  wrong:
    - en: The number of hidden layers
      zh: 隐藏层的层数
    - en: The learning rate
      zh: 学习率
    - en: The batch size
      zh: 批量大小
  explanation:
    en: Weights and biases are parameters. Depth, learning rate and batch size are hyperparameters, which the designer sets.
    zh: 权重和偏置是参数；层数、学习率和批量大小是由设计者设定的超参数。

- id: fnn-universal-approximation
  topic: feed-forward
  level: hard
  type: true-false
  cognition: recall
  beyond_course: true
  facts: [fnn-universal]
  reveals: [nonlinearity-needed]
  text:
    en: Given enough hidden neurons, a network with one sigmoid hidden layer and a linear output can approximate any continuous function on a closed, bounded interval to any desired accuracy.
    zh: 只要隐藏神经元足够多，由一个 sigmoid 隐藏层和线性输出层构成的网络就能以任意精度逼近闭区间上的任意连续函数。
  answer: true
  explanation:
    en: This is the universal approximation theorem. It says that suitable weights exist, not that training will find them.
    zh: 这就是通用近似定理。它保证合适的权重存在，但不保证训练能找到这些权重。

- id: fnn-convex-loss
  topic: feed-forward
  level: medium
  type: true-false
  cognition: understand
  beyond_course: true
  facts: [fnn-nonconvex]
  reveals: [fnn-learned-parameters]
  text:
    en: The training loss of a multi-layer network with sigmoid hidden neurons is in general a convex function of its weights.
    zh: 隐藏层采用 sigmoid 函数的多层网络，其训练损失一般是权重的凸函数。
  answer: false
  explanation:
    en: The loss is generally non-convex, with local minima and saddle points, so gradient descent need not reach the global minimum.
    zh: 损失函数一般是非凸的，存在局部极小点和鞍点，因此梯度下降不一定能到达全局最小点。

- id: fnn-parameter-total
  topic: feed-forward
  level: hard
  type: fill-in
  cognition: apply
  facts: [fnn-parameter-count]
  reveals: [fnn-learned-parameters]
  text:
    en: A fully connected feed-forward network has 4 inputs, one hidden layer of 5 neurons, and 2 output neurons. Each hidden and output neuron has its own bias. Counting weights and biases, it has ____ parameters.
    zh: 某全连接前馈神经网络有 4 个输入、一个含 5 个神经元的隐藏层和 2 个输出神经元，隐藏层和输出层的每个神经元各有一个偏置。权重和偏置合计共 ____ 个。
  blanks:
    - ['37', thirty-seven, 三十七, 37个]
  explanation:
    en: The hidden layer has 4 × 5 + 5 = 25 parameters and the output layer has 5 × 2 + 2 = 12, which makes 37.
    zh: 隐藏层有 4 × 5 + 5 = 25 个参数，输出层有 5 × 2 + 2 = 12 个参数，共 37 个。

- id: fnn-chain-rule
  topic: feed-forward
  level: medium
  type: fill-in
  cognition: recall
  beyond_course: true
  facts: [backprop-gradient]
  text:
    en: Backpropagation finds the gradients layer by layer with the ____ rule of calculus.
    zh: 反向传播算法利用微积分中的 ____ 法则逐层求出梯度。
  blanks:
    - - en: chain
        zh: 链式
      - chain rule
      - the chain rule
      - 链式法则
      - 链式规则
      - 链式求导
      - 链式求导法则
      - 链
      - 链导
      - 连锁
      - 复合函数求导
      - 复合函数求导法则
      - 复合函数链式求导
  explanation:
    en: A network is a composition of functions, so the chain rule gives each layer's gradient from that of the layer after it.
    zh: 神经网络是多层函数的复合，根据链式法则，可以由后一层的梯度求出前一层的梯度。

- id: fnn-layer-symbols
  topic: feed-forward
  level: easy
  type: matching
  cognition: recall
  facts: [fnn-layer-formula]
  reveals: [fnn-learned-parameters]
  revealed_by: [fnn, backprop]
  text:
    en: A layer computes $z = Wa + b$ and outputs $f(z)$. Match each symbol with its meaning.
    zh: 某层先计算 $z = Wa + b$，再输出 $f(z)$。将各符号与其含义对应起来。
  pairs:
    - - $a$
      - en: Output of the previous layer
        zh: 上一层的输出
    - - $z$
      - en: Net input of this layer
        zh: 本层的净输入
    - - $b$
      - en: Bias vector
        zh: 偏置向量
    - - $f$
      - en: Activation function
        zh: 激活函数
  wrong:
    - en: Loss function
      zh: 损失函数
  explanation:
    en: The previous layer's output is weighted and the bias is added, giving the net input. The activation function turns that into this layer's output.
    zh: 上一层的输出经加权求和并加上偏置得到净输入，再经激活函数得到本层的输出。

- id: fnn-net-input
  topic: feed-forward
  level: medium
  type: fill-in
  cognition: apply
  facts: [fnn-neuron-value]
  text:
    en: "A neuron has the inputs 2 and 3, with the weights 4 and -1, and its bias is 2. Its net input, before the activation function, is ____."
    zh: "某神经元的两个输入为 2 和 3，对应的权重为 4 和 -1，偏置为 2。它在经过激活函数之前的净输入为 ____。"
  blanks:
    - ["7", "seven", "七"]
  explanation:
    en: "The net input is 4 × 2 + (-1) × 3 + 2 = 7."
    zh: "净输入为 4 × 2 + (-1) × 3 + 2 = 7。"

- id: fnn-neuron-steps
  topic: feed-forward
  level: easy
  type: multiple
  cognition: recall
  facts: [fnn-layer-formula]
  revealed_by: [fnn, backprop]
  text:
    en: "Which steps does a neuron in a hidden layer of a feed-forward network carry out to compute its output?"
    zh: "前馈神经网络隐藏层中的一个神经元在计算输出时，要进行下列哪些运算？"
  right:
    - {en: "It takes a weighted sum of its inputs", zh: "对各输入加权求和"}
    - {en: "It adds a bias", zh: "加上偏置"}
    - {en: "It applies an activation function", zh: "经过激活函数"}
  wrong:
    - {en: "It sorts its inputs by size", zh: "把各输入按大小排序"}
    - {en: "It adds its own output for the previous example", zh: "加上自己对上一个样本的输出"}
  explanation:
    en: "The neuron computes a weighted sum, adds its bias and applies the activation function. It keeps no state from an earlier input."
    zh: "神经元先加权求和，再加上偏置，最后经过激活函数；它不保留以前输入的任何状态。"

- id: fnn-weight-index
  topic: feed-forward
  level: hard
  type: single
  cognition: understand
  facts: [fnn-weight-index]
  reveals: [fnn-layer-formula, fnn-weight-shape]
  revealed_by: [fnn, backprop]
  text:
    en: "A layer computes $z = Wa + b$, where $a$ is the column vector of the previous layer’s outputs. Which connection has the weight in row 2, column 3 of $W$?"
    zh: "某层按 $z = Wa + b$ 计算，其中 $a$ 是上一层的输出组成的列向量。$W$ 的第 2 行第 3 列是哪条连接的权重？"
  right:
    - {en: "From neuron 3 of the previous layer to neuron 2 of this layer", zh: "从上一层第 3 个神经元到本层第 2 个神经元"}
  wrong:
    - {en: "From neuron 2 of the previous layer to neuron 3 of this layer", zh: "从上一层第 2 个神经元到本层第 3 个神经元"}
    - {en: "From neuron 3 of this layer to neuron 2 of the following layer", zh: "从本层第 3 个神经元到下一层第 2 个神经元"}
    - {en: "From neuron 2 of this layer to neuron 3 of the same layer", zh: "从本层第 2 个神经元到本层第 3 个神经元"}
  explanation:
    en: "$z_j$ is the sum of $w_{ji} a_i$ over $i$, plus $b_j$, so $w_{ji}$ runs from neuron $i$ of the previous layer to neuron $j$ of this one."
    zh: "$z_j$ 等于各 $w_{ji} a_i$ 之和再加 $b_j$，所以 $w_{ji}$ 是从上一层第 $i$ 个神经元到本层第 $j$ 个神经元的权重。"

- id: fnn-linear-collapse
  topic: feed-forward
  level: hard
  type: true-false
  cognition: understand
  facts: [nonlinearity-needed]
  text:
    en: "If every activation function is f(z) = z, a feed-forward network of three layers is equivalent to a network of one layer."
    zh: "若各层的激活函数都取 f(z) = z，则三层的前馈神经网络等价于一个单层网络。"
  answer: true
  explanation:
    en: "A composition of linear (affine) maps is again such a map, so the extra layers add nothing."
    zh: "线性（仿射）变换的复合仍是线性（仿射）变换，增加的层不起作用。"

- id: fnn-feedback
  topic: feed-forward
  level: medium
  type: true-false
  cognition: understand
  facts: [fnn-acyclic]
  revealed_by: [fnn, backprop]
  text:
    en: "In a feed-forward network, the output of a layer may be fed back as an input to an earlier layer."
    zh: "在前馈神经网络中，某一层的输出可以反馈给它前面的层作为输入。"
  answer: false
  explanation:
    en: "Signals travel one way, from the input to the output. A network with feedback is recurrent."
    zh: "前馈网络中的信号从输入到输出单向传播；带有反馈的是循环神经网络。"
