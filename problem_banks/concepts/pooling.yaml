# Concept questions (model-written).

- id: pooling-main-purpose
  topic: pooling
  level: easy
  type: single
  cognition: recall
  facts: [pooling-downsamples]
  text:
    en: What is a main purpose of a pooling layer in a convolutional network?
    zh: 卷积神经网络中池化层的主要作用是什么？
  right:
    - en: To shrink the feature maps
      zh: 缩小特征图的尺寸
  wrong:
    - en: To add more feature channels
      zh: 增加特征图的通道数
    - en: To output class probabilities
      zh: 输出各个类别的概率
    - en: To restore lost image detail
      zh: 恢复图像丢失的细节
  explanation:
    en: Pooling summarises each window by one value, which downsamples the map and saves computation in later layers. It adds no channels.
    zh: 池化用一个值概括一个窗口，实现下采样并减少后续各层的计算量，它不会增加通道数。

- id: pooling-parameter-total
  topic: pooling
  level: medium
  type: single
  cognition: understand
  facts: [pooling-no-parameters]
  text:
    en: A max-pooling layer with a 2 × 2 window is applied to 16 channels. How many learnable parameters does it have?
    zh: 某最大池化层的窗口为 2 × 2，输入有 16 个通道。该层有多少个可学习的参数？
  right: ['0']
  wrong: ['4', '16', '64']
  explanation:
    en: Taking a maximum is a fixed operation with no weights or biases. The window size and stride are hyperparameters.
    zh: 取最大值是固定的运算，没有权重和偏置；窗口大小和步长属于超参数。

- id: pooling-max-gradient
  topic: pooling
  level: hard
  type: single
  cognition: understand
  beyond_course: true
  facts: [pooling-gradient]
  reveals: [pooling-max-definition, pooling-average-definition]
  text:
    en: The four values in a max-pooling window are all different. In backpropagation, where does the gradient of that window's output go?
    zh: 某最大池化窗口内的四个值互不相同。反向传播时，该窗口输出处的梯度如何传给输入？
  right:
    - en: Entirely to the position that held the largest value
      zh: 全部传给前向计算时取值最大的位置
  wrong:
    - en: To the four positions in equal shares
      zh: 平均分配给窗口内的四个位置
    - en: To the four positions in proportion to their values
      zh: 按取值的比例分配给四个位置
    - en: 'Nowhere: it stops at the pooling layer'
      zh: 在池化层中断，不再传给输入
  explanation:
    en: A small change affects the output only if it is made to the largest value, so that position gets the whole gradient. Equal shares belong to average pooling.
    zh: 只有最大值的微小变化会影响输出，因此梯度全部传给该位置；平均分配是平均池化的做法。

- id: pooling-overlap
  topic: pooling
  level: medium
  type: single
  cognition: apply
  facts: [pooling-overlap]
  text:
    en: With which setting do neighbouring pooling windows overlap?
    zh: 在下列哪种设置下，相邻的池化窗口会相互重叠？
  right:
    - en: Window 3 × 3, stride 2
      zh: 窗口 3 × 3，步长 2
  wrong:
    - en: Window 2 × 2, stride 2
      zh: 窗口 2 × 2，步长 2
    - en: Window 3 × 3, stride 3
      zh: 窗口 3 × 3，步长 3
    - en: Window 2 × 2, stride 3
      zh: 窗口 2 × 2，步长 3
  explanation:
    en: Windows overlap when the stride is smaller than the window's side. When the two are equal, the windows just touch.
    zh: 步长小于窗口边长时窗口才会重叠；二者相等时，窗口恰好相接而不重叠。

- id: pooling-max-unchanged
  topic: pooling
  level: hard
  type: multiple
  cognition: apply
  facts: [pooling-max-invariance]
  reveals: [pooling-shift-tolerance, pooling-max-definition]
  text:
    en: A max-pooling window holds the values 1, 3, 4 and 8. Which changes, each made on its own, leave its output the same?
    zh: 某最大池化窗口内的值为 1、3、4、8。单独进行下列哪些改动后，该窗口的输出保持不变？
  right:
    - en: Swapping the places of 1 and 8
      zh: 交换 1 和 8 的位置
    - en: Replacing 3 with 7
      zh: 把 3 改为 7
    - en: Replacing 4 with -9
      zh: 把 4 改为 -9
  wrong:
    - en: Replacing 8 with 6
      zh: 把 8 改为 6
    - en: Adding 1 to each of the values
      zh: 把每个值都加 1
  explanation:
    en: The output stays 8 as long as 8 is the largest value, wherever it stands. Values are compared with their signs, so -9 does not win.
    zh: 只要窗口内的最大值仍是 8，无论它在什么位置，输出都不变。比较的是数值而非绝对值，所以 -9 不影响结果。

- id: pooling-small-shifts
  topic: pooling
  level: easy
  type: true-false
  cognition: understand
  facts: [pooling-shift-tolerance]
  text:
    en: Pooling can make a network's features less sensitive to small shifts of the input.
    zh: 池化可以降低特征对输入微小平移的敏感程度。
  answer: true
  explanation:
    en: A feature that moves a little within a window changes the pooled value little or not at all.
    zh: 特征在窗口内稍有移动时，池化结果不变或变化很小。

- id: pooling-reversible
  topic: pooling
  level: medium
  type: true-false
  cognition: understand
  facts: [pooling-lossy]
  reveals: [pooling-downsamples]
  text:
    en: The input of a 2 × 2 average-pooling layer with stride 2 can be recovered exactly from its output, given the window size and the stride.
    zh: 对于窗口为 2 × 2、步长为 2 的平均池化，知道窗口大小和步长，就能由输出精确还原输入。
  answer: false
  explanation:
    en: Many different windows have the same mean, so pooling loses information.
    zh: 许多不同的窗口具有相同的平均值，池化会丢失信息。

- id: pooling-two-kinds
  topic: pooling
  level: easy
  type: fill-in
  cognition: apply
  facts: [pooling-max-definition, pooling-average-definition]
  text:
    en: A pooling window holds the values 2, 9, 1 and 4. Max pooling outputs ____ and average pooling outputs ____.
    zh: 某池化窗口内的值为 2、9、1、4，则最大池化的输出为 ____，平均池化的输出为 ____。
  blanks:
    - ['9', nine, 九]
    - ['4', four, 四, 16/4]
  explanation:
    en: The largest value is 9, and the mean is (2 + 9 + 1 + 4)/4 = 4.
    zh: 最大值为 9，平均值为 (2 + 9 + 1 + 4)/4 = 4。

- id: pooling-output-shape
  topic: pooling
  level: medium
  type: fill-in
  cognition: apply
  facts: [pooling-output-size, pooling-channels]
  reveals: [pooling-downsamples]
  text:
    en: A 12 × 12 feature map with 10 channels goes through 3 × 3 max pooling with stride 3 and no padding. The output has height ____ and ____ channels.
    zh: 对大小为 12 × 12、通道数为 10 的特征图做窗口为 3 × 3、步长为 3、无填充的最大池化，输出的高为 ____，通道数为 ____。
  blanks:
    - ['4', four, 四]
    - ['10', ten, 十, 10个]
  explanation:
    en: The height is (12 - 3)/3 + 1 = 4. Each channel is pooled separately, so there are still 10.
    zh: 输出的高为 (12 - 3)/3 + 1 = 4；各通道分别池化，通道数仍为 10。

- id: pooling-variants-compare
  topic: pooling
  level: hard
  type: matching
  cognition: apply
  facts: [pooling-variants]
  reveals: [pooling-downsamples, pooling-max-definition, pooling-average-definition, pooling-channels]
  text:
    en: One channel of a 4 × 4 feature map holds a single 16 and fifteen zeros. Match each operation (without padding) with its output.
    zh: 某单通道 4 × 4 特征图中有一个元素为 16，其余 15 个元素均为 0。将各运算（均无填充）与其输出对应起来。
  pairs:
    - - en: 2 × 2 max pooling, stride 2
        zh: 2 × 2 最大池化，步长 2
      - en: One 16 and three zeros
        zh: 一个 16 和三个 0
    - - en: 2 × 2 average pooling, stride 2
        zh: 2 × 2 平均池化，步长 2
      - en: One 4 and three zeros
        zh: 一个 4 和三个 0
    - - en: Max pooling over the whole map
        zh: 对整幅特征图做最大池化
      - en: The single value 16
        zh: 单个数值 16
    - - en: Average pooling over the whole map
        zh: 对整幅特征图做平均池化
      - en: The single value 1
        zh: 单个数值 1
  wrong:
    - en: The single value 4
      zh: 单个数值 4
  explanation:
    en: Max pooling keeps the peak, whereas average pooling divides it by the window's area, 4 or 16. The 2 × 2 windows give four outputs and the whole map gives one.
    zh: 最大池化保留峰值，平均池化则把它除以窗口面积（4 或 16）。2 × 2 的窗口得到四个输出，整幅特征图作为窗口时只得到一个输出。

- id: pooling-twice
  topic: pooling
  level: hard
  type: single
  cognition: apply
  facts: [pooling-output-size]
  reveals: [pooling-downsamples]
  text:
    en: "A 16 × 16 feature map goes twice through 2 × 2 max pooling with stride 2. How many values does the result hold?"
    zh: "对一幅 16 × 16 的特征图连续做两次窗口为 2 × 2、步长为 2 的最大池化，结果中共有多少个元素？"
  right:
    - "16"
  wrong:
    - "4"
    - "32"
    - "64"
  explanation:
    en: "Each pooling halves both sides: 16 × 16 becomes 8 × 8 and then 4 × 4."
    zh: "每次池化使高和宽各减半：16 × 16 先变为 8 × 8，再变为 4 × 4。"
