# Concept questions (model-written).

- id: activation-tanh-range
  topic: activations
  level: easy
  type: single
  cognition: recall
  facts: [tanh-range]
  revealed_by: [tanh]
  text:
    en: What is the range of the tanh function?
    zh: tanh 函数的值域是什么？
  right: ['$(-1, 1)$']
  wrong: ['$(0, 1)$', '$[0, +\infty)$', '$(-\infty, +\infty)$']
  explanation:
    en: tanh approaches -1 and 1 without reaching either. The interval (0, 1) is the range of the sigmoid.
    zh: tanh 的值可以无限接近 -1 和 1，但取不到这两个值；(0, 1) 是 sigmoid 函数的值域。

- id: activation-why-nonlinear
  topic: activations
  level: medium
  type: single
  cognition: understand
  facts: [nonlinearity-needed]
  reveals: [relu-nonlinear]
  text:
    en: Why do the hidden layers of a neural network use non-linear activation functions?
    zh: 神经网络的隐藏层为什么要使用非线性激活函数？
  right:
    - en: Without them, the stacked layers amount to one linear layer
      zh: 否则多层叠加仍等价于一个线性层
  wrong:
    - en: Without them, the gradients cannot be computed
      zh: 否则无法计算损失对各层权重的梯度
    - en: Without them, adjacent layers must have the same width
      zh: 否则相邻两层的神经元个数必须相同
    - en: Without them, the network cannot output negative values
      zh: 否则网络的输出层无法给出负的输出值
  explanation:
    en: A composition of linear (affine) maps is again such a map, so depth would add no expressive power. Gradients can still be computed in a linear network.
    zh: 线性（仿射）变换的复合仍是线性（仿射）变换，加深网络不能增强表达能力。线性网络的梯度仍然可以计算。

- id: activation-dead-neuron
  topic: activations
  level: hard
  type: single
  cognition: understand
  facts: [relu-dead]
  reveals: [relu-definition, leaky-relu-slope]
  revealed_by: [relu, leaky-relu, conv-pool]
  text:
    en: A ReLU neuron's net input is negative on every training example. What is the gradient of the prediction loss with respect to its incoming weights?
    zh: 某 ReLU 神经元在所有训练样本上的净输入都为负。预测损失对该神经元各输入权重的梯度是怎样的？
  right:
    - en: Zero, so these weights stop learning
      zh: 为零，这些权重得不到学习
  wrong:
    - en: Very large, so these weights diverge
      zh: 非常大，这些权重将会发散
    - en: Small but non-zero, so they learn slowly
      zh: 很小但不为零，权重学习缓慢
    - en: Negative, so these weights grow
      zh: 为负，这些权重不断增大
  explanation:
    en: 'The derivative of ReLU is 0 for a negative input, so no gradient reaches these weights: the neuron is dead. It is leaky ReLU that keeps a small gradient there.'
    zh: 输入为负时 ReLU 的导数为 0，梯度传不到这些权重，即神经元“死亡”。在负半轴保留较小梯度的是 Leaky ReLU。

- id: activation-leaky-change
  topic: activations
  level: medium
  type: single
  cognition: recall
  facts: [leaky-relu-slope]
  reveals: [relu-definition, relu-nonlinear]
  revealed_by: [leaky-relu]
  text:
    en: How does leaky ReLU differ from ReLU?
    zh: Leaky ReLU 与 ReLU 的区别是什么？
  right:
    - en: It has a small positive slope for negative inputs
      zh: 输入为负时，它有一个较小的正斜率
  wrong:
    - en: It caps the output for large positive inputs
      zh: 输入很大时，它限制输出的上界
    - en: It outputs a negative constant for negative inputs
      zh: 输入为负时，它输出一个固定的负常数
    - en: It sets some outputs to zero at random
      zh: 它随机地把一部分输出置为零
  explanation:
    en: For a negative input, leaky ReLU outputs a small multiple of it, such as 0.01x, so the gradient is not zero. A constant output would still have zero gradient.
    zh: 输入为负时，Leaky ReLU 的输出是输入乘以一个较小的正数（如 0.01x），梯度不为零；若输出常数，梯度仍然为零。

- id: activation-sigmoid-properties
  topic: activations
  level: medium
  type: multiple
  cognition: recall
  facts: [sigmoid-range, sigmoid-shape]
  reveals: [tanh-range]
  revealed_by: [sigmoid]
  text:
    en: Which statements about the sigmoid (logistic) function are correct?
    zh: 关于 sigmoid（Logistic）函数，下列哪些说法是正确的？
  right:
    - en: Its output lies between 0 and 1
      zh: 输出介于 0 和 1 之间
    - en: It is monotonically increasing
      zh: 它是单调递增函数
    - en: It is differentiable everywhere
      zh: 它在定义域内处处可导
  wrong:
    - en: Its output is 0 when its input is 0
      zh: 输入为 0 时输出为 0
    - en: Its graph is symmetric about the origin
      zh: 其图像关于原点对称
  explanation:
    en: The sigmoid rises smoothly from 0 towards 1 and equals 0.5 at 0. Passing through the origin and being symmetric about it are properties of tanh.
    zh: sigmoid 函数光滑、单调递增，值域为 (0, 1)，在 0 处取 0.5。图像过原点且关于原点对称的是 tanh。

- id: activation-tanh-saturates
  topic: activations
  level: medium
  type: true-false
  cognition: understand
  facts: [tanh-saturates]
  reveals: [sigmoid-saturates]
  revealed_by: [tanh]
  text:
    en: The derivative of tanh is close to 0 when its input is large in absolute value.
    zh: 当输入的绝对值很大时，tanh 函数的导数接近于 0。
  answer: true
  explanation:
    en: tanh flattens out at both ends, so like the sigmoid it can cause vanishing gradients.
    zh: tanh 的曲线两端趋于平坦，因此与 sigmoid 一样可能引起梯度消失。

- id: activation-relu-linear
  topic: activations
  level: easy
  type: true-false
  cognition: understand
  facts: [relu-nonlinear]
  reveals: [relu-definition]
  revealed_by: [relu, leaky-relu, conv-pool]
  text:
    en: ReLU is a linear function over the real numbers.
    zh: ReLU 是实数域上的线性函数。
  answer: false
  explanation:
    en: 'ReLU is piecewise linear but not linear: ReLU(1) + ReLU(-1) = 1, whereas ReLU(0) = 0.'
    zh: ReLU 是分段线性的，但整体是非线性函数：ReLU(1) + ReLU(-1) = 1，而 ReLU(0) = 0。

- id: activation-relu-values
  topic: activations
  level: easy
  type: fill-in
  cognition: apply
  facts: [relu-definition]
  revealed_by: [relu, leaky-relu, conv-pool]
  text:
    en: ReLU outputs ____ for the input -3, and ____ for the input 2.
    zh: 输入为 -3 时，ReLU 的输出为 ____；输入为 2 时，输出为 ____。
  blanks:
    - ['0', zero, 零]
    - ['2', two, 二]
  explanation:
    en: 'ReLU(x) = max(0, x): a negative input becomes 0 and a positive input is unchanged.'
    zh: ReLU(x) = max(0, x)：负的输入变为 0，正的输入保持不变。

- id: activation-sigmoid-slope
  topic: activations
  level: hard
  type: fill-in
  cognition: apply
  facts: [sigmoid-derivative]
  revealed_by: [sigmoid]
  text:
    en: The derivative of the sigmoid (logistic) function is greatest when the input is ____, and this greatest value is ____.
    zh: sigmoid（Logistic）函数的导数在输入为 ____ 时最大，最大值为 ____。
  blanks:
    - ['0', zero, 零, x=0, z=0]
    - ['0.25', 1/4, '.25', ¼, a quarter, one quarter, one fourth, 四分之一]
  explanation:
    en: The derivative is $\sigma(x)(1-\sigma(x))$. It peaks where $\sigma(x)=0.5$, that is at $x=0$, with the value 0.25.
    zh: 导数为 $\sigma(x)(1-\sigma(x))$，当 $\sigma(x)=0.5$ 即 $x=0$ 时取得最大值 0.25。

- id: activation-vanishing-explain
  topic: activations
  level: hard
  type: short
  cognition: understand
  facts: [sigmoid-saturates, relu-positive-gradient]
  reveals: [tanh-saturates, rnn-gradient-problems, sigmoid-derivative]
  text:
    en: Explain why a deep network with sigmoid hidden layers is prone to vanishing gradients, and why ReLU eases the problem.
    zh: 试说明隐藏层采用 sigmoid 函数的深层网络为什么容易出现梯度消失，以及 ReLU 为什么能缓解这一问题。
  answer:
    en: The sigmoid's derivative is at most 0.25, and close to 0 for inputs of large magnitude. Backpropagation multiplies in one such factor per layer, so the gradient tends to shrink rapidly on its way to the early layers. ReLU has derivative 1 for positive inputs, so active neurons do not shrink it.
    zh: sigmoid 的导数不超过 0.25，输入绝对值较大时更接近 0。反向传播每经过一层就要乘一次这样的导数，梯度传到靠前的层时往往已经很小。ReLU 在输入为正时导数为 1，处于激活状态的神经元不会使梯度衰减。
  rubric:
    - en: The sigmoid's derivative is small, or the sigmoid saturates
      zh: 指出 sigmoid 的导数很小或存在饱和区
    - en: These factors are multiplied layer by layer in backpropagation
      zh: 指出反向传播时各层导数连乘，使梯度衰减
    - en: ReLU has derivative 1 (does not saturate) for positive inputs
      zh: 指出 ReLU 在正半轴导数为 1（不饱和）
  explanation:
    en: By the chain rule, the gradient contains the derivative of every activation on its path.
    zh: 根据链式法则，梯度中含有沿途各层激活函数的导数。
