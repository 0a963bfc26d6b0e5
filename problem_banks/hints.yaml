# The first hint in practice, in Markdown: by kind, and by a part's name less its number.
# No text here depends on a problem's answer.
kinds:
  a-star:
    order:
      en: 'Keep OPEN as a list of nodes with $g$, $h$ and $f = g + h$. Take the best node by the statement''s rule, add or improve its successors, and stop only when the goal is taken.'
      zh: '在 OPEN 表中记下各节点的 $g$、$h$ 和 $f = g + h$。每次取出 $f$ 最小的节点，加入或更新它的后继；取出目标节点时才停止。'
    path:
      en: 'Note each node''s parent whenever its $g$ improves. When the goal is taken, follow the parents back to the start.'
      zh: '每当一个节点的 $g$ 变小，就记下它的父节点。取出目标节点后，沿父节点回溯到起点。'
    cost:
      en: 'Add the costs of the edges on your path. $h$ has no part in it.'
      zh: '把路径上各条边的代价相加，与 $h$ 无关。'
    any:
      en: 'For each node, $g$ is the cost of the path by which it was reached, $h$ is given, and $f = g + h$. Follow the search one expansion at a time.'
      zh: '对每个节点，$g$ 是到达它的路径的代价，$h$ 由题目给出，$f = g + h$。按搜索过程逐次扩展。'
  activation:
    relu:
      en: '$\max(0, z)$, entry by entry. The leaky form multiplies a negative $z$ by the slope in place of making it 0.'
      zh: '逐个元素计算 $\max(0, z)$；Leaky 形式不把负的 $z$ 置 0，而是乘以斜率。'
    sigmoid:
      en: '$\sigma(z) = 1 / (1 + e^{-z})$, entry by entry. Check that a negative $z$ gives less than a half.'
      zh: '逐个元素计算 $\sigma(z) = 1 / (1 + e^{-z})$。检查一下：$z$ 为负时结果应小于二分之一。'
    tanh:
      en: '$\tanh(z) = (e^{z} - e^{-z}) / (e^{z} + e^{-z})$, entry by entry. It has the sign of $z$.'
      zh: '逐个元素计算 $\tanh(z) = (e^{z} - e^{-z}) / (e^{z} + e^{-z})$，结果与 $z$ 同号。'
    derivative:
      en: 'Use the function''s own values: $\sigma'' = \sigma(1 - \sigma)$ and $\tanh'' = 1 - \tanh^2$. For the ReLU family, take the slope of the line on that side of zero.'
      zh: '利用函数值求导：$\sigma'' = \sigma(1 - \sigma)$，$\tanh'' = 1 - \tanh^2$；ReLU 一类的导数是该侧直线的斜率。'
  alpha-beta:
    value:
      en: 'Pruning never changes the root''s value. Back the values up: the largest child at a MAX node, the smallest at a MIN node.'
      zh: '剪枝不会改变根节点的值。自下而上倒推：MAX 节点取子节点的最大值，MIN 节点取最小值。'
    move:
      en: 'Choose the child whose true value is the root''s. A child that was cut has only a bound.'
      zh: '选实际估值与根节点相同的子节点。发生了剪枝的子节点只有一个界。'
    nodes:
      en: 'Give each node that you enter the value backed up so far. If its search was cut short, that is a bound: at most for MIN, at least for MAX.'
      zh: '给每个搜索到的节点标上当前的估值。若在它这里发生了剪枝，这个值只是一个界：MIN 节点是上界，MAX 节点是下界。'
    any:
      en: 'Go depth first from the left, handing $\alpha$ and $\beta$ down. MAX raises $\alpha$ and MIN lowers $\beta$. After each child, test the statement''s condition for a cut.'
      zh: '从左到右深度优先搜索，把 $\alpha$、$\beta$ 向下传。MAX 提高 $\alpha$，MIN 降低 $\beta$；每看完一个子节点，就检查题目给出的剪枝条件。'
  and-or:
    solved:
      en: 'Work up from the leaves. A node is solvable if it is primitive, or if all the nodes of one of its reductions are solvable.'
      zh: '自下而上标记：终叶节点（本原问题）可解；若某个归约的所有子节点都可解，则该节点可解。'
    any:
      en: 'Work up from the leaves. Cost each solvable reduction by the statement''s rule and keep the cheapest at each node. Then follow those choices down from the root.'
      zh: '自下而上，按题目的规则计算每个可解归约的代价，在每个节点保留最小的；再从根沿这些选择向下走。'
  attention:
    scores:
      en: 'A score is the dot product of a query with a key. Divide it by $\sqrt{d_k}$ if the statement scales.'
      zh: '得分是查询与键的点积；若题目要求缩放，再除以 $\sqrt{d_k}$。'
    weights:
      en: 'Take the softmax of each row: $e$ to the power of each score, over the sum of those powers. A masked place gets nothing.'
      zh: '对每一行做 softmax：各得分取指数，再除以这些指数之和。被掩蔽的位置不分配权重。'
    output:
      en: 'Multiply each value vector by its weight, and add them.'
      zh: '把各个值向量乘以对应的权重，再相加。'
    any:
      en: 'Project each token with the matching weight matrix. See on which side the statement puts the matrix.'
      zh: '用对应的权重矩阵对每个词元做投影，注意题目中矩阵乘在哪一侧。'
  backprop:
    a:
      en: 'Go forward first: $z = W a + b$ with the last layer''s output as $a$, then the activation.'
      zh: '先做前向传播：以上一层的输出为 $a$ 计算 $z = W a + b$，再经过激活函数。'
    loss:
      en: 'Put the network''s output and the target into the statement''s loss, with any factor that it has.'
      zh: '把网络的输出和目标值代入题目给出的损失函数，不要漏掉系数。'
    delta:
      en: '$\delta$ is the derivative of the loss by $z$. Find it at the last layer first. For an earlier layer, take $W^{T} \delta$ of the next one, with the old weights, times the activation''s derivative.'
      zh: '$\delta$ 是损失对 $z$ 的导数。先求最后一层的；对前面的层，用更新前的权重算出后一层的 $W^{T} \delta$，再乘以激活函数的导数。'
    w:
      en: 'A weight''s gradient is its neuron''s $\delta$ times the input that it carries. Subtract the learning rate times that.'
      zh: '权重的梯度等于所在神经元的 $\delta$ 乘以该连接的输入；用原权重减去学习率乘梯度。'
    b:
      en: 'A bias''s gradient is its neuron''s $\delta$. Subtract the learning rate times that.'
      zh: '偏置的梯度就是该神经元的 $\delta$；用原偏置减去学习率乘梯度。'
  clause-form:
    any:
      en: 'In order: remove → and ↔, move ¬ inward, rename the variables apart, replace each ∃ with a Skolem term, drop ∀, distribute ∨ over ∧, and split into clauses.'
      zh: '依次进行：消去 → 和 ↔，把 ¬ 内移，变元改名，用 Skolem 项消去 ∃，去掉 ∀，用分配律化为合取范式，最后拆成子句。'
  cnn-shapes:
    size:
      en: 'Each side becomes $(n + 2p - k) / s + 1$, rounded down. A convolution gives one channel for each filter; pooling keeps the channels.'
      zh: '每条边变为 $(n + 2p - k) / s + 1$，向下取整。卷积的输出通道数等于卷积核个数，池化不改变通道数。'
    params:
      en: 'A filter has height × width × input channels weights, and a fully connected unit has one for each input. Add a bias for each where the layer has them.'
      zh: '每个卷积核有“高 × 宽 × 输入通道数”个权重，每个全连接神经元对每个输入有一个权重；若该层有偏置，各再加一个。'
    flat:
      en: 'Multiply the height, width and channels of the last feature map.'
      zh: '把最后一个特征图的高、宽和通道数相乘。'
    total:
      en: 'Add the parameters of all layers. Pooling has none.'
      zh: '把各层的参数量相加，池化层没有参数。'
  conv-pool:
    z:
      en: 'Pad the input, lay the kernel on each window, add the products of the cells that meet, and add the bias.'
      zh: '先填充输入，再把卷积核放到每个窗口上，对应元素相乘后求和，最后加上偏置。'
    a:
      en: 'ReLU keeps a positive entry and makes a negative one zero.'
      zh: 'ReLU 保留正的元素，把负的元素置零。'
    any:
      en: 'Slide the pooling window over the activated map by its own stride, and reduce each window to one number.'
      zh: '在激活后的特征图上按池化自己的步长滑动窗口，每个窗口得到一个数。'
  convolution:
    size:
      en: 'Each side is $(n + 2p - k) / s + 1$, rounded down. With dilation $d$, the kernel spans $d(k - 1) + 1$ cells in place of $k$.'
      zh: '每条边为 $(n + 2p - k) / s + 1$，向下取整。空洞率为 $d$ 时，把 $k$ 换成 $d(k - 1) + 1$。'
    any:
      en: 'Write out the padded input. At each window, add the products of the cells that meet, over all channels, then the bias. Move on by the stride.'
      zh: '先写出填充后的输入。在每个窗口上把各通道的对应元素相乘并求和，再加偏置，然后按步长移动。'
  fnn:
    z:
      en: '$z = W a + b$, where $a$ is the layer''s input. One row of $W$ times $a$, plus that row''s bias, gives one neuron.'
      zh: '$z = W a + b$，其中 $a$ 是该层的输入。$W$ 的一行与 $a$ 做点积，再加上对应的偏置，就得到一个神经元的值。'
    a:
      en: 'Apply this layer''s activation to its $z$. Softmax uses the whole vector; the others go entry by entry.'
      zh: '把本层的 $z$ 代入本层的激活函数。softmax 作用于整个向量，其余的逐个元素计算。'
  knowledge-graph:
    triples:
      en: 'Take one sentence at a time, and write only what it says. Check which entity the statement''s convention puts first.'
      zh: '逐句处理，只写句子直接陈述的内容；注意按题目的约定，哪个实体写在前面。'
    path:
      en: 'Search breadth first from one end: its neighbours, then theirs, until you meet the other end.'
      zh: '从一端做广度优先搜索：先找它的邻居，再找邻居的邻居，直到遇见另一端。'
    any:
      en: 'For each rule, find every way to match all its conditions with known triples. Add the conclusions, and repeat until nothing is new.'
      zh: '对每条规则，找出用已知三元组匹配其全部条件的所有方式，加入结论；重复到没有新的三元组为止。'
  layer-norm:
    sum:
      en: 'The residual connection adds the input to the sublayer''s output, entry by entry.'
      zh: '残差连接把输入与子层的输出逐个元素相加。'
    mean:
      en: 'Average the features of one token, not one feature over the tokens.'
      zh: '对同一个词元的各个特征求平均，而不是跨词元求平均。'
    variance:
      en: 'Square each entry''s distance from the mean, and divide their sum by the number of features.'
      zh: '把各元素与均值之差平方后求和，再除以特征的个数。'
    normalised:
      en: 'Subtract the mean, and divide by $\sqrt{\sigma^2 + \epsilon}$.'
      zh: '减去均值，再除以 $\sqrt{\sigma^2 + \epsilon}$。'
    output:
      en: 'Multiply each normalised entry by its $\gamma$, then add its $\beta$.'
      zh: '把归一化后的每个元素乘以对应的 $\gamma$，再加上对应的 $\beta$。'
  minimax:
    any:
      en: 'Mark each level MAX or MIN from the root down. Then back the values up from the leaves: the largest child for MAX, the smallest for MIN. The best move leads to a child with the root''s value.'
      zh: '先从根向下标出各层是 MAX 还是 MIN，再从叶节点向上倒推：MAX 取最大，MIN 取最小。最佳走步是走到估值与根节点相同的子节点。'
  multi-head-attention:
    scores:
      en: 'Cut out this head''s columns of the queries and keys, and take dot products. Any scaling uses the width of one head.'
      zh: '取出查询和键中属于这个头的那几列，再做点积。若要缩放，用的是单个头的维数。'
    weights:
      en: 'Take the softmax of each row of this head''s scores. A masked place gets nothing.'
      zh: '对这个头的每一行得分做 softmax，被掩蔽的位置不分配权重。'
    head:
      en: 'Weight this head''s columns of the values, and add them.'
      zh: '取出值中属于这个头的那几列，按权重加权求和。'
    output:
      en: 'Set the heads'' outputs side by side in order, then multiply by the output matrix if there is one.'
      zh: '把各个头的输出按顺序拼接起来；若有输出矩阵，再乘以它。'
    any:
      en: 'Multiply each token''s row by the matching weight matrix.'
      zh: '把每个词元的行向量乘以对应的权重矩阵。'
  next-token:
    greedy:
      en: 'At each step, find the row for what has been written, and take its likeliest word.'
      zh: '每一步都找到与已生成内容对应的那一行，取其中概率最大的词。'
    mass:
      en: 'Keep the $k$ likeliest words of that row, and add their probabilities.'
      zh: '保留该行中概率最大的 $k$ 个词，把它们的概率相加。'
    share:
      en: 'Divide the word''s probability by the sum over the kept words.'
      zh: '用该词的概率除以保留的各词的概率之和。'
    best:
      en: 'Multiply along every branch, and compare whole sentences. The likeliest need not begin with the likeliest word.'
      zh: '沿每条分支把概率相乘，比较完整的句子。概率最大的句子不一定以概率最大的词开头。'
    any:
      en: 'Look up each word in the row for what comes before it. A sentence''s probability is the product of these.'
      zh: '在前文对应的行中查出每个词的条件概率；句子的概率是它们的乘积。'
  pooling:
    any:
      en: 'Mark the windows first: start at the top left of the padded input and move by the stride. Then take each window''s maximum or average, as the statement says.'
      zh: '先画出各个窗口：从填充后输入的左上角开始，按步长移动；再按题目要求取每个窗口的最大值或平均值。'
  positional-encoding:
    angles:
      en: 'For $i$ from zero, divide the position by the base to the power $2i / d$.'
      zh: '$i$ 从零开始，用位置除以底数的 $2i / d$ 次方。'
    encoding:
      en: 'Each angle gives a sine and a cosine, in radians. Place them in the statement''s order.'
      zh: '每个角给出一个正弦值和一个余弦值（弧度制），按题目规定的顺序排列。'
    input:
      en: 'Scale the embedding if the statement says so, then add the encoding entry by entry.'
      zh: '若题目要求，先缩放词嵌入，再与位置编码逐个元素相加。'
  production-rules:
    conflict:
      en: 'Test every rule against the first facts alone. All its conditions must hold.'
      zh: '只用初始事实逐条检查规则，规则的所有前提都必须成立。'
    fired:
      en: 'In each cycle, list the rules that can fire, choose one by the statement''s strategy, and add its conclusion to the facts.'
      zh: '每一轮先列出可用的规则，按题目的冲突消解策略选一条，再把它的结论加入综合数据库。'
    tried:
      en: 'Start from the goal. Try a rule that concludes it, and make its conditions subgoals in turn. When one fails, go back to the next rule.'
      zh: '从目标出发，选一条以它为结论的规则，把各前提依次作为子目标；某个子目标失败时，回溯到下一条规则。'
    proof:
      en: 'Draw the tree of subgoals, and strike out the branches that failed.'
      zh: '画出子目标树，划去失败的分支。'
    any:
      en: 'AND takes the least certainty and OR the greatest. A rule gives its own factor times that, if that is positive. Combine rules with one conclusion two at a time.'
      zh: 'AND 取最小的可信度，OR 取最大的；前提的可信度为正时，再乘以规则的可信度。结论相同的规则两两合成。'
  resolution:
    clauses:
      en: 'Negate the goal, and turn it and each premise into clauses: remove →, move ¬ inward, Skolemise, drop ∀, and distribute.'
      zh: '先否定结论，再把它和各个前提化为子句：消去 →，¬ 内移，Skolem 化，去掉 ∀，用分配律展开。'
    any:
      en: 'Look for two clauses with complementary literals, unify those, and keep all the other literals. Remove one pair a step. Short clauses, and those from a negated goal, are good ones to begin with.'
      zh: '找两个含有互补文字的子句，合一后消去这一对，保留其余文字；每步只消去一对。可以优先选短的子句，以及由结论取反得到的子句。'
  rnn:
    z:
      en: 'Add three things: the recurrent weights times the last hidden state, the input weights times this step''s input, and the bias.'
      zh: '把三项相加：循环权重乘上一步的隐状态，输入权重乘本步的输入，以及偏置。'
    h:
      en: 'Apply the activation to this step''s $z$, entry by entry.'
      zh: '把本步的 $z$ 的各个元素代入激活函数。'
    y:
      en: 'Put this step''s hidden state through the output layer: weights, bias, then its own activation.'
      zh: '把本步的隐状态送入输出层：乘权重，加偏置，再经过输出层自己的激活函数。'
  semantic-network:
    holders:
      en: 'Find each node''s value by itself. A value passes down the links until a nearer node overrides it.'
      zh: '逐个节点确定属性值。属性值沿继承链向下传递，直到被下层节点自己的值覆盖。'
    any:
      en: 'Look at the node itself, then at the classes above it in the statement''s order of search. The first value found is the one inherited.'
      zh: '先看节点自身，再按题目规定的查找顺序看它的上层类；最先找到的值就是继承到的值。'
  seq2seq-attention:
    scores:
      en: 'Apply the statement''s score function to the decoder''s state and each encoder state in turn.'
      zh: '把解码器状态与每个编码器状态依次代入题目给出的打分函数。'
    weights:
      en: 'Take the softmax of the scores: $e$ to the power of each, over the sum of those powers.'
      zh: '对得分做 softmax：各得分取指数，再除以这些指数之和。'
    context:
      en: 'Multiply each encoder state by its weight, and add them.'
      zh: '把各个编码器状态乘以对应的权重，再相加。'
    query:
      en: 'Take the dot product of the decoder''s state with each column of $W$.'
      zh: '把解码器状态与 $W$ 的每一列做点积。'
    sums:
      en: 'The decoder''s term is the same for every $i$, so work it out once.'
      zh: '解码器那一项对每个 $i$ 都相同，只需算一次。'
    hidden:
      en: 'Apply $\tanh$ to each entry of the sums.'
      zh: '对各个和的每个元素取 $\tanh$。'
  softmax:
    scaled:
      en: 'Divide every logit by the temperature.'
      zh: '把每个 logit 都除以温度。'
    probabilities:
      en: 'Raise $e$ to each logit, after any temperature, and divide by the sum of those powers.'
      zh: '对每个 logit（有温度时先除以温度）取指数，再除以这些指数之和。'
    loss:
      en: 'Cross-entropy is minus the natural logarithm of the true class''s probability.'
      zh: '交叉熵等于真实类别的概率的自然对数的相反数。'
    gradient:
      en: 'Subtract the one-hot target from the probabilities. With a temperature, the chain rule divides this by it.'
      zh: '用概率向量减去目标的独热向量；有温度时，按链式法则还要除以温度。'
  state-space:
    successors:
      en: 'List every operator, apply each to the state, and strike out the results that break a rule.'
      zh: '列出所有操作，逐个作用于该状态，再划去违反规则的结果。'
    any:
      en: 'Search breadth first: write the legal successors of each state, strike out those already seen, and trace back from the goal.'
      zh: '做广度优先搜索：写出每个状态的合法后继，划去已出现过的，到达目标后再回溯。'
  translation:
    any:
      en: 'Find the sentence''s main claim, then work inward. “Every” usually goes with →, and “some” with ∧. Read your formula back in words to check it.'
      zh: '先找出句子的主干，再由外向内符号化。“所有”通常与 → 搭配，“有的”通常与 ∧ 搭配。写完后把公式读回自然语言检查一遍。'
  unification:
    any:
      en: 'Find the first place where the expressions differ. Bind a variable there to the other term, unless it occurs in that term. Apply the binding everywhere, earlier bindings too, and repeat.'
      zh: '找出表达式第一处不同的地方；若一方是变元且不出现在另一方中，就作置换。把它作用于所有表达式和已有的置换，再重复。'
