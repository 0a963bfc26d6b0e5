# Concept questions (model-written).

- id: transformer-position-purpose
  topic: transformer
  level: easy
  type: single
  cognition: understand
  facts: [transformer-position, self-attention-order-blind]
  reveals: [self-attention-softmax]
  revealed_by: [positional-encoding]
  text:
    en: Why does a Transformer use positional encoding?
    zh: Transformer 为什么要使用位置编码？
  right:
    - en: Self-attention by itself takes no account of word order
      zh: 自注意力本身不能区分词的先后顺序
  wrong:
    - en: Self-attention by itself cannot link distant words
      zh: 自注意力本身不能关联较远的词
    - en: The embeddings of different words differ in dimension
      zh: 不同词的词向量维数不一致
    - en: The softmax function needs its inputs to be positive
      zh: softmax 的输入须为正数
  explanation:
    en: Without position information, self-attention treats its input as an unordered collection. It can already link words at any distance.
    zh: 没有位置信息时，自注意力把输入当作一组无序的词；它本来就能关联任意距离的词。

- id: transformer-mask-purpose
  topic: transformer
  level: medium
  type: single
  cognition: understand
  facts: [transformer-mask]
  reveals: [seq2seq-roles]
  revealed_by: [attention, multi-head-attention]
  text:
    en: Why is the self-attention of a Transformer decoder masked during training?
    zh: 训练时，Transformer 解码器的自注意力为什么要加掩码？
  right:
    - en: To stop a position from seeing the target words after it
      zh: 防止当前位置看到它后面的目标词
  wrong:
    - en: To stop a position from seeing the target words before it
      zh: 防止当前位置看到它前面的目标词
    - en: To drop words at random and so reduce overfitting
      zh: 随机丢弃一部分词以减轻过拟合现象
    - en: To keep the decoder from seeing the source sentence
      zh: 防止解码器看到源句子
  explanation:
    en: Later words do not exist yet during generation, so training must not rely on them. Earlier words stay visible.
    zh: 生成时后面的词尚不存在，训练时也就不能依赖它们；前面的词仍然可见。

- id: transformer-cross-sources
  topic: transformer
  level: hard
  type: single
  cognition: recall
  beyond_course: true
  facts: [transformer-cross]
  reveals: [self-attention-qkv-names, seq2seq-roles, transformer-decoder-block, transformer-encoder-block]
  text:
    en: In the cross attention of a Transformer decoder, which of Q, K and V are computed from the encoder's output?
    zh: 在 Transformer 解码器的交叉注意力中，Q、K、V 中哪些是由编码器的输出计算得到的？
  right:
    - en: K and V
      zh: K 和 V
  wrong:
    - en: Q and K
      zh: Q 和 K
    - en: Q and V
      zh: Q 和 V
    - en: Q, K and V
      zh: Q、K 和 V
  explanation:
    en: The decoder supplies the queries, and the encoder's output supplies the keys and values. All three share one source in self-attention.
    zh: 查询来自解码器，键和值来自编码器的输出；三者同源的是自注意力。

- id: transformer-heads-purpose
  topic: transformer
  level: medium
  type: single
  cognition: understand
  facts: [transformer-multi-head]
  revealed_by: [multi-head-attention]
  text:
    en: What is the main benefit of using several attention heads instead of one?
    zh: 与单头注意力相比，多头注意力的主要好处是什么？
  right:
    - en: Different heads can capture different relations between words
      zh: 不同的头可以捕捉词与词之间不同的关系
  wrong:
    - en: Each head needs to read just one segment of the sentence
      zh: 每个头只需读取句子中的一个片段
    - en: Each head can be assigned its own training examples
      zh: 每个头可以分到各自的训练样本
    - en: Several output words can be generated at each step
      zh: 每一步可以同时生成多个输出词
  explanation:
    en: Each head has its own projections and attends in its own subspace. The heads divide the features between them, not the sentence.
    zh: 每个头有各自的投影，在各自的子空间中计算注意力；各头划分的是特征，而不是句子。

- id: transformer-encoder-parts
  topic: transformer
  level: easy
  type: multiple
  cognition: recall
  facts: [transformer-encoder-block, transformer-no-recurrence]
  reveals: [transformer-add-norm, seq2seq-roles]
  revealed_by: [layer-norm]
  text:
    en: Which of these does an encoder block of the original Transformer contain?
    zh: 原始 Transformer 的编码器块包含下列哪些部分？
  right:
    - en: Multi-head self-attention
      zh: 多头自注意力
    - en: A feed-forward network
      zh: 前馈网络
    - en: Layer normalisation
      zh: 层归一化
  wrong:
    - en: Cross attention
      zh: 交叉注意力
    - en: An LSTM layer
      zh: LSTM 层
  explanation:
    en: An encoder block has self-attention and a feed-forward network, each with a residual connection and layer normalisation. Cross attention is in the decoder, and nothing is recurrent.
    zh: 编码器块由自注意力和前馈网络组成，二者都配有残差连接和层归一化。交叉注意力位于解码器中，整个模型不含循环层。

- id: transformer-ffn-per-position
  topic: transformer
  level: medium
  type: true-false
  cognition: understand
  facts: [transformer-ffn-positionwise]
  reveals: [transformer-encoder-block]
  text:
    en: Within one Transformer block, the feed-forward layer processes each position separately, using the same weights for all of them.
    zh: 在同一个 Transformer 块中，前馈层对各个位置分别进行计算，且各位置使用相同的权重。
  answer: true
  explanation:
    en: The feed-forward layer is position-wise. It is attention that exchanges information between positions.
    zh: 前馈层是逐位置计算的，位置之间的信息交换由注意力完成。

- id: transformer-norm-axis
  topic: transformer
  level: hard
  type: true-false
  cognition: understand
  beyond_course: true
  facts: [transformer-layer-norm-axis]
  reveals: [transformer-add-norm, transformer-encoder-block]
  revealed_by: [layer-norm]
  text:
    en: Layer normalisation in a Transformer computes its mean and variance across the different examples of a batch.
    zh: Transformer 中的层归一化是在同一批次的不同样本之间计算均值和方差的。
  answer: false
  explanation:
    en: Layer normalisation works over the features of one token's vector. Working across examples is batch normalisation.
    zh: 层归一化在单个词元向量的各个特征上计算均值和方差；跨样本计算的是批量归一化。

- id: transformer-residual-name
  topic: transformer
  level: easy
  type: fill-in
  cognition: recall
  facts: [transformer-add-norm]
  revealed_by: [layer-norm]
  text:
    en: A Transformer adds the input of each sublayer directly to that sublayer's output. This is called a ____ connection.
    zh: Transformer 把每个子层的输入直接加到该子层的输出上，这种结构称为 ____ 连接。
  blanks:
    - - en: residual
        zh: 残差
      - skip
      - shortcut
      - short-cut
      - identity
      - residual connection
      - skip connection
      - shortcut connection
      - 残差连接
      - 残差链接
      - 残差联接
      - 残差结构
      - 跳跃链接
      - 跳跃
      - 跳跃连接
      - 跳层
      - 跳层连接
      - 跨层
      - 捷径
      - 快捷
      - 短路
      - 直连
      - 恒等
  explanation:
    en: A residual connection gives signals and gradients a direct path, which makes a deep stack easier to train.
    zh: 残差连接为信号和梯度提供了直接的通路，使深层网络更容易训练。

- id: transformer-attention-count
  topic: transformer
  level: hard
  type: fill-in
  cognition: apply
  facts: [transformer-encoder-block, transformer-decoder-block]
  reveals: [seq2seq-roles]
  text:
    en: The original Transformer has 6 encoder blocks and 6 decoder blocks. Counting every kind of multi-head attention, it has ____ attention sublayers in all.
    zh: 原始 Transformer 有 6 个编码器块和 6 个解码器块。把各种多头注意力都算在内，它共有 ____ 个注意力子层。
  blanks:
    - ['18', eighteen, 十八, 18个]
  explanation:
    en: 'An encoder block has one (self-attention) and a decoder block has two (masked self-attention and cross attention): 6 + 12 = 18.'
    zh: 每个编码器块有 1 个（自注意力），每个解码器块有 2 个（掩码自注意力和交叉注意力），共 6 + 12 = 18 个。

- id: transformer-model-families
  topic: transformer
  level: medium
  type: matching
  cognition: recall
  beyond_course: true
  facts: [bert-encoder, gpt-decoder]
  reveals: [seq2seq-roles, transformer-no-recurrence]
  text:
    en: Match each model with its architecture.
    zh: 将各模型与其结构对应起来。
  pairs:
    - - BERT
      - en: Self-attention blocks, encoder only
        zh: 由自注意力块构成，仅有编码器
    - - GPT
      - en: Self-attention blocks, decoder only
        zh: 由自注意力块构成，仅有解码器
    - - en: The original Transformer (2017)
        zh: 原始 Transformer（2017 年）
      - en: Self-attention blocks, encoder and decoder
        zh: 由自注意力块构成，兼有编码器和解码器
    - - en: The early Seq2Seq model (2014)
        zh: 早期的 Seq2Seq 模型（2014 年）
      - en: Recurrent layers, encoder and decoder
        zh: 由循环层构成，兼有编码器和解码器
  wrong:
    - en: Convolutional layers, encoder only
      zh: 由卷积层构成，仅有编码器
  explanation:
    en: The Transformer replaced the recurrent layers of Seq2Seq with attention. BERT keeps its encoder and GPT keeps its decoder.
    zh: Transformer 用注意力取代了 Seq2Seq 中的循环层；BERT 采用其编码器，GPT 采用其解码器。

- id: transformer-parts-roles
  topic: transformer
  level: medium
  type: matching
  cognition: understand
  facts: [transformer-position, transformer-mask, transformer-add-norm, transformer-multi-head]
  reveals: [self-attention-order-blind, transformer-encoder-block, seq2seq-roles]
  revealed_by: [positional-encoding, attention, multi-head-attention, layer-norm]
  text:
    en: "Match each part of the Transformer with its purpose."
    zh: "将 Transformer 的各组成部分与其作用对应起来。"
  pairs:
    - [{en: "Positional encoding", zh: "位置编码"}, {en: "Supplies the order of the words", zh: "提供词的先后顺序"}]
    - [{en: "Masked attention", zh: "掩码注意力"}, {en: "Hides the words not yet generated", zh: "遮住尚未生成的词"}]
    - [{en: "Multi-head attention", zh: "多头注意力"}, {en: "Captures several kinds of relation at once", zh: "同时捕捉多种不同的关系"}]
    - [{en: "Residual connection", zh: "残差连接"}, {en: "Gives gradients a direct path through the layers", zh: "为梯度提供跨层的直接通路"}]
  wrong:
    - {en: "Splits a sentence into words", zh: "把句子切分成词"}
  explanation:
    en: "Positional encoding supplies the order, the mask hides later words, the heads attend in different ways, and residual connections ease the training of a deep stack."
    zh: "位置编码提供词序，掩码遮住后面的词，多个头从不同角度计算注意力，残差连接使深层网络更容易训练。"

- id: transformer-decoder-extra
  topic: transformer
  level: hard
  type: single
  cognition: understand
  facts: [transformer-decoder-block]
  reveals: [transformer-encoder-block, transformer-add-norm, seq2seq-roles, transformer-cross, transformer-no-recurrence]
  text:
    en: "In the original Transformer, which part does a decoder block have that an encoder block lacks?"
    zh: "在原始 Transformer 中，解码器块有而编码器块没有的部分是什么？"
  right:
    - {en: "Cross attention", zh: "交叉注意力"}
  wrong:
    - {en: "A feed-forward layer", zh: "前馈层"}
    - {en: "Layer normalisation", zh: "层归一化"}
    - {en: "Residual connections", zh: "残差连接"}
  explanation:
    en: "Cross attention lets the decoder consult the encoder’s output. The other three are in both blocks."
    zh: "交叉注意力使解码器能够利用编码器的输出；其余三项在两种块中都有。"

- id: transformer-mask-claim
  topic: transformer
  level: hard
  type: true-false
  cognition: understand
  facts: [transformer-mask]
  reveals: [seq2seq-roles]
  revealed_by: [attention, multi-head-attention]
  text:
    en: "In the masked self-attention of a Transformer decoder, changing the fifth input word leaves the output at the third position unchanged."
    zh: "在 Transformer 解码器的掩码自注意力中，改动第 5 个输入词，第 3 个位置的输出保持不变。"
  answer: true
  explanation:
    en: "The mask lets the third position attend only to the first three."
    zh: "掩码使第 3 个位置只关注前 3 个位置，与后面的词无关。"
