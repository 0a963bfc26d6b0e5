# Concept questions (model-written).

- id: seq2seq-typical-task
  topic: seq2seq
  level: easy
  type: single
  cognition: understand
  facts: [seq2seq-tasks]
  reveals: [seq2seq-lengths]
  text:
    en: Which task most needs a Seq2Seq model?
    zh: 下列哪项任务最需要使用 Seq2Seq 模型？
  right:
    - en: Translating a Chinese sentence into English
      zh: 把一个中文句子翻译成英文句子
  wrong:
    - en: Deciding whether an email is spam
      zh: 判断一封邮件是否为垃圾邮件
    - en: Predicting a house's price from its area
      zh: 根据房屋面积预测其售价
    - en: Recognising one handwritten digit
      zh: 识别图片中的一个手写数字
  explanation:
    en: Translation maps one sequence to another. Spam detection reads a sequence but outputs a single label.
    zh: 机器翻译把一个序列映射为另一个序列；垃圾邮件识别虽然读入序列，但只输出一个类别。

- id: seq2seq-bottleneck-cause
  topic: seq2seq
  level: medium
  type: single
  cognition: understand
  facts: [seq2seq-bottleneck]
  reveals: [seq2seq-roles]
  text:
    en: What is the information bottleneck of a basic Seq2Seq model without attention?
    zh: 不带注意力机制的基本 Seq2Seq 模型存在“信息瓶颈”，它指的是什么？
  right:
    - en: The whole input is encoded as one fixed-size vector
      zh: 整个输入序列都被编码为一个定长向量
  wrong:
    - en: The encoder skips the later words of a long input
      zh: 编码器会跳过长句中靠后的词
    - en: The decoder has a smaller vocabulary than the encoder
      zh: 解码器的词表比编码器的词表更小
    - en: The encoder and decoder must use the same weights
      zh: 编码器和解码器必须使用相同的权重
  explanation:
    en: The encoder reads every word, but the decoder receives just one vector of fixed size, so details of a long input are easily lost.
    zh: 编码器会读入每一个词，但解码器只得到一个定长向量，输入较长时细节容易丢失。

- id: seq2seq-weight-meaning
  topic: seq2seq
  level: medium
  type: single
  cognition: understand
  facts: [seq2seq-alpha-meaning]
  reveals: [seq2seq-attention-remedy, seq2seq-roles]
  revealed_by: [seq2seq-attention]
  text:
    en: In a Seq2Seq model with attention, the weights $\alpha_{ti}$ are used to form $c_t$. What does $\alpha_{ti}$ express?
    zh: 带注意力机制的 Seq2Seq 模型用权重 $\alpha_{ti}$ 计算 $c_t$。$\alpha_{ti}$ 表示什么？
  right:
    - en: How much output step $t$ draws on input position $i$
      zh: 第 $t$ 步输出对第 $i$ 个输入的关注程度
  wrong:
    - en: How much input position $t$ draws on output step $i$
      zh: 第 $t$ 个输入对第 $i$ 步输出的关注程度
    - en: How likely word $i$ of the vocabulary is at output step $t$
      zh: 第 $t$ 步输出词表中第 $i$ 个词的概率
    - en: How far input position $i$ lies from position $t$
      zh: 第 $i$ 个输入与第 $t$ 个输入的距离
  explanation:
    en: The weight is the share of encoder state i in the context of decoding step t. It is a distribution over input positions, not over the vocabulary.
    zh: 该权重是第 i 个编码器状态在第 t 步上下文向量中所占的比重，它是输入位置上的分布，而不是词表上的分布。

- id: seq2seq-attention-gain
  topic: seq2seq
  level: hard
  type: single
  cognition: understand
  facts: [seq2seq-bottleneck, seq2seq-attention-remedy]
  text:
    en: Attention is added to a basic recurrent Seq2Seq translator. On which inputs should its translations improve most?
    zh: 给基本的循环 Seq2Seq 翻译模型加入注意力机制后，哪类输入的翻译质量通常提升最明显？
  right:
    - en: Long sentences
      zh: 较长的句子
  wrong:
    - en: Very short sentences
      zh: 只有两三个词的短句
    - en: Single common words
      zh: 单独出现的常用词
    - en: Single words outside the vocabulary
      zh: 单独出现的词表外的词
  explanation:
    en: One fixed-size vector loses most from a long input, and attention lets the decoder consult every encoder state. It does not enlarge the vocabulary.
    zh: 输入越长，压缩成一个定长向量时丢失的信息越多，而注意力使解码器能够查看各个编码器状态；它并不会扩大词表。

- id: seq2seq-decoder-information
  topic: seq2seq
  level: hard
  type: multiple
  cognition: understand
  facts: [seq2seq-decoder-inputs]
  reveals: [seq2seq-roles, lm-autoregressive]
  revealed_by: [seq2seq-attention]
  text:
    en: A trained recurrent Seq2Seq model is translating a new sentence. What can its decoder use to produce the third output word?
    zh: 用训练好的循环 Seq2Seq 模型翻译一个新句子。解码器生成第三个词时，可以利用下列哪些信息？
  right:
    - en: The encoder's representation of the source sentence
      zh: 编码器对源句子的表示
    - en: The second word that it produced
      zh: 它已生成的第二个词
    - en: Its own previous hidden state
      zh: 它自己上一时刻的隐藏状态
  wrong:
    - en: The second word of the reference translation
      zh: 参考译文中的第二个词
    - en: Its own hidden state at the fourth step
      zh: 它自己在第四个时刻的隐藏状态
  explanation:
    en: The decoder conditions on the source and on what it has already produced. A reference translation is fed in during training, but there is none for a new sentence.
    zh: 解码器以源句子和已生成的内容为条件。参考译文只在训练时提供，翻译新句子时并没有参考译文。

- id: seq2seq-joint-training
  topic: seq2seq
  level: medium
  type: true-false
  cognition: understand
  facts: [seq2seq-end-to-end]
  reveals: [seq2seq-roles]
  text:
    en: The encoder and decoder of a Seq2Seq model can be trained together, with a loss measured on the decoder's output alone.
    zh: 只用解码器输出上的损失，就可以同时训练 Seq2Seq 模型的编码器和解码器。
  answer: true
  explanation:
    en: The gradient flows from the decoder through the context vector into the encoder, so the model is trained end to end.
    zh: 梯度从解码器经上下文向量传回编码器，因此整个模型可以端到端地训练。

- id: seq2seq-equal-lengths
  topic: seq2seq
  level: easy
  type: true-false
  cognition: understand
  facts: [seq2seq-lengths]
  text:
    en: A Seq2Seq model produces exactly one output word for each input word.
    zh: Seq2Seq 模型为每个输入词恰好生成一个输出词。
  answer: false
  explanation:
    en: The decoder goes on until it produces an end-of-sequence token, so the two lengths may differ.
    zh: 解码器一直生成到输出结束符为止，因此输出与输入的长度可以不同。

- id: seq2seq-two-parts
  topic: seq2seq
  level: easy
  type: fill-in
  cognition: recall
  facts: [seq2seq-roles]
  revealed_by: [seq2seq-attention]
  text:
    en: In a Seq2Seq model, the part that reads the input sequence is the ____, and the part that generates the output sequence is the ____.
    zh: Seq2Seq 模型中，读入输入序列的部分称为 ____，生成输出序列的部分称为 ____。
  blanks:
    - - en: encoder
        zh: 编码器
      - the encoder
      - encoder network
      - encoder RNN
      - 编码网络
      - 编码端
      - 编码器网络
    - - en: decoder
        zh: 解码器
      - the decoder
      - decoder network
      - decoder RNN
      - 解码网络
      - 解码端
      - 解码器网络
      - 译码器
  explanation:
    en: The encoder turns the input into a representation, from which the decoder generates the output.
    zh: 编码器把输入转换为内部表示，解码器再据此生成输出。

- id: seq2seq-decoding-steps
  topic: seq2seq
  level: medium
  type: fill-in
  cognition: apply
  facts: [seq2seq-lengths]
  reveals: [seq2seq-roles, lm-autoregressive]
  text:
    en: A Seq2Seq model translates a sentence of 8 tokens into one of 5 tokens, not counting start or end tokens. Including the step that outputs the end token, its decoder makes ____ predictions.
    zh: 某 Seq2Seq 模型把含 8 个词元的句子译成含 5 个词元的句子（均不计起始符和结束符）。算上输出结束符的那一步，解码器共进行了 ____ 步预测。
  blanks:
    - ['6', six, 六, 6步]
  explanation:
    en: The decoder predicts the 5 tokens and then the end token. The start token is given to it, and the input's length does not fix the number of steps.
    zh: 解码器依次预测 5 个词元，再预测结束符。起始符是给定的，无须预测；解码步数也不由输入长度决定。

- id: seq2seq-attention-steps
  topic: seq2seq
  level: medium
  type: short
  cognition: understand
  facts: [seq2seq-attention-remedy, seq2seq-context-sum]
  reveals: [seq2seq-roles, self-attention-softmax]
  revealed_by: [seq2seq-attention, attention, multi-head-attention]
  text:
    en: Describe how a Seq2Seq model with attention obtains the context vector for one decoding step.
    zh: 简述带注意力机制的 Seq2Seq 模型在一个解码时刻是如何得到上下文向量的。
  answer:
    en: The decoder's state is compared with each encoder state to give a score. Softmax turns the scores into weights that add up to 1. The context vector is the sum of the encoder states multiplied by these weights.
    zh: 先计算解码器状态与每个编码器状态的相关性得分，再用 softmax 把得分转换为总和为 1 的权重，最后按这些权重对各编码器状态加权求和，得到上下文向量。
  rubric:
    - en: Scores each encoder state against the decoder's state
      zh: 计算解码器状态与各编码器状态的得分
    - en: Normalises the scores into weights with softmax
      zh: 用 softmax 把得分归一化为权重
    - en: Takes the weighted sum of the encoder states
      zh: 对各编码器状态加权求和
  explanation:
    en: Scoring, normalising and summing let each step draw on the parts of the input that matter to it.
    zh: 通过打分、归一化和加权求和，每个解码时刻都能利用输入中与之相关的部分。
