# Concept questions (model-written).

- id: conv-weight-sharing
  topic: convolution
  level: easy
  type: single
  cognition: recall
  facts: [conv-weight-sharing]
  reveals: [conv-parameters-input-size]
  text:
    en: What does weight sharing mean in a convolutional layer?
    zh: 卷积层中的“权重共享”是指什么？
  right:
    - en: The same kernel is used at every position of the input
      zh: 在输入的各个位置上都使用同一个卷积核
  wrong:
    - en: All the entries of a kernel have the same value
      zh: 一个卷积核中各元素的值都相同
    - en: All the kernels of the layer are identical
      zh: 同一层的各个卷积核完全相同
    - en: The layer reuses the kernels of the layer before it
      zh: 本层沿用上一层的卷积核
  explanation:
    en: One kernel slides over the whole input with its weights unchanged. Different kernels have different weights, so that they detect different features.
    zh: 同一个卷积核在整个输入上滑动，权重保持不变；不同的卷积核权重不同，用来提取不同的特征。

- id: conv-padding-purpose
  topic: convolution
  level: medium
  type: single
  cognition: understand
  facts: [conv-padding]
  text:
    en: Why are zeros added around the input of a convolution?
    zh: 做卷积之前在输入的四周补零，目的是什么？
  right:
    - en: To control the output size
      zh: 控制输出的尺寸
  wrong:
    - en: To reduce the number of weights
      zh: 减少卷积核的权重个数
    - en: To remove noise from the image
      zh: 去除输入图像中的噪声
    - en: To add channels to the output
      zh: 增加输出的通道数
  explanation:
    en: Padding lets the kernel cover the border, so the output need not shrink. The number of weights is not affected.
    zh: 填充使卷积核能够覆盖边缘位置，输出尺寸因而可以不缩小；它不影响权重的个数。

- id: conv-stacked-field
  topic: convolution
  level: hard
  type: single
  cognition: apply
  facts: [conv-receptive-field]
  reveals: [conv-local]
  text:
    en: Two 3 × 3 convolutions with stride 1 are applied one after the other. How large a region of the original image can affect one interior element of the final output?
    zh: 对图像连续做两次步长为 1 的 3 × 3 卷积。最终输出中一个远离边界的元素，对应原图像上多大的区域（感受野）？
  right: [5 × 5]
  wrong: [3 × 3, 6 × 6, 9 × 9]
  explanation:
    en: The element sees 3 × 3 intermediate values, whose own 3 × 3 windows overlap. The side is 3 + 2 = 5, not 3 + 3 or 3 × 3.
    zh: 该元素取决于 3 × 3 个中间值，而这些中间值各自的 3 × 3 窗口相互重叠，故边长为 3 + 2 = 5，而不是 3 + 3 或 3 × 3。

- id: conv-classifier-pipeline
  topic: convolution
  level: easy
  type: single
  cognition: recall
  facts: [cnn-pipeline]
  revealed_by: [cnn-shapes, conv-pool]
  text:
    en: In which order does a classic convolutional image classifier first apply these operations?
    zh: 在经典的卷积神经网络图像分类器中，下列运算首次出现的先后顺序是怎样的？
  right:
    - en: Convolution, pooling, fully connected layer, softmax
      zh: 卷积、池化、全连接、softmax
  wrong:
    - en: Fully connected layer, convolution, pooling, softmax
      zh: 全连接、卷积、池化、softmax
    - en: Convolution, softmax, fully connected layer, pooling
      zh: 卷积、softmax、全连接、池化
    - en: Pooling, fully connected layer, convolution, softmax
      zh: 池化、全连接、卷积、softmax
  explanation:
    en: Convolution and pooling extract and condense features. Fully connected layers then score the classes, and softmax turns the scores into probabilities.
    zh: 先由卷积和池化提取并压缩特征，再由全连接层给出各类别的得分，最后由 softmax 转换为概率。

- id: conv-output-width-factors
  topic: convolution
  level: medium
  type: multiple
  cognition: understand
  facts: [conv-output-size]
  reveals: [conv-padding, conv-output-channels, conv-stride]
  revealed_by: [convolution, conv-pool, cnn-shapes]
  text:
    en: For an input of a given size, which of these can affect the height and width of a convolutional layer's output?
    zh: 输入尺寸一定时，下列哪些因素会影响卷积层输出的高和宽？
  right:
    - en: The size of the kernels
      zh: 卷积核的大小
    - en: The stride
      zh: 步长
    - en: The amount of padding
      zh: 填充的宽度
  wrong:
    - en: The number of kernels
      zh: 卷积核的个数
    - en: The value of the bias
      zh: 偏置的取值
  explanation:
    en: For input side n, kernel side k, padding p and stride s, the output side is (n + 2p - k)/s + 1, rounded down. The number of kernels sets the number of channels.
    zh: 设输入边长为 n、卷积核边长为 k、填充为 p、步长为 s，则输出边长为 (n + 2p - k)/s + 1 向下取整。卷积核的个数决定的是通道数。

- id: conv-shift-equivariance
  topic: convolution
  level: hard
  type: true-false
  cognition: understand
  facts: [conv-equivariance]
  text:
    en: Ignoring the borders, shifting an image one pixel to the right shifts the output of a stride-1 convolution one position to the right.
    zh: 不考虑边界时，把图像向右平移一个像素，步长为 1 的卷积的输出也随之向右平移一个位置。
  answer: true
  explanation:
    en: The same kernel is applied at every position, so the response moves with the pattern. Convolution is equivariant to translation.
    zh: 各个位置使用同一个卷积核，响应会随图案一起移动，这称为卷积的平移等变性。

- id: conv-kernels-fixed
  topic: convolution
  level: easy
  type: true-false
  cognition: understand
  facts: [conv-kernels-learned]
  text:
    en: In a convolutional neural network, the values in the kernels are usually set by the designer and stay fixed during training.
    zh: 卷积神经网络中卷积核的元素值通常由设计者事先给定，训练时保持不变。
  answer: false
  explanation:
    en: The designer chooses the size and number of the kernels. Their values are learned from data.
    zh: 设计者选定的是卷积核的大小和个数，其元素值是从数据中学习得到的。

- id: conv-stride-name
  topic: convolution
  level: medium
  type: fill-in
  cognition: apply
  facts: [conv-stride]
  reveals: [conv-local]
  text:
    en: A kernel is applied first to columns 1 to 3 of an unpadded image, next to columns 3 to 5, and then to columns 5 to 7. Its horizontal stride is ____.
    zh: 卷积核在未填充的图像上先覆盖第 1 至 3 列，接着覆盖第 3 至 5 列，再覆盖第 5 至 7 列，则水平方向的步长为 ____。
  blanks:
    - ['2', two, 二, 两, 2 pixels, 2 columns, 2列, 2个像素]
  explanation:
    en: The stride is the distance that the kernel moves at each step, here from column 1 to column 3. The kernel's width is 3.
    zh: 步长是卷积核每次移动的距离，这里从第 1 列移到第 3 列，故为 2；3 是卷积核的宽度。

- id: conv-channels-and-weights
  topic: convolution
  level: hard
  type: fill-in
  cognition: apply
  beyond_course: true
  facts: [conv-output-channels, conv-parameters-input-size]
  reveals: [conv-weight-sharing]
  revealed_by: [cnn-shapes, conv-pool]
  text:
    en: A standard convolutional layer applies 8 kernels of height and width 5 to an image with 3 channels. Its output has ____ channels and, without biases, the layer has ____ weights in all.
    zh: 某标准卷积层用 8 个高和宽均为 5 的卷积核处理 3 通道图像。其输出有 ____ 个通道；不计偏置，该层共有 ____ 个权重。
  blanks:
    - ['8', eight, 八, 8个]
    - ['600', six hundred, 六百, 600个]
  explanation:
    en: Each kernel spans all 3 input channels and produces one output channel, so there are 8 channels and 8 × 5 × 5 × 3 = 600 weights.
    zh: 每个卷积核覆盖全部 3 个输入通道，产生一个输出通道，故输出有 8 个通道，权重共 8 × 5 × 5 × 3 = 600 个。

- id: conv-fewer-parameters
  topic: convolution
  level: medium
  type: short
  cognition: understand
  facts: [conv-local, conv-weight-sharing]
  text:
    en: On the same image, a convolutional layer needs far fewer parameters than a fully connected layer with as many outputs. Name and explain the two design features responsible.
    zh: 处理同一幅图像且输出个数相同时，卷积层的参数远少于全连接层。请写出造成这一差别的两个结构特点，并分别解释。
  answer:
    en: 'Local connections: each output depends on a small region of the input, not on every pixel. Shared weights: the same kernel is used at every position, so the positions need no weights of their own.'
    zh: 一是局部连接：每个输出只与输入的一小块区域相连，而不是与全部像素相连。二是权重共享：各个位置使用同一个卷积核，不必为每个位置单独设置权重。
  rubric:
    - en: Names local (sparse) connections
      zh: 答出局部连接（稀疏连接、局部感受野）
    - en: Explains that each output depends on a small region
      zh: 说明每个输出只与一小块区域相连
    - en: Names weight (parameter) sharing
      zh: 答出权重共享（权值共享、参数共享）
    - en: Explains that one kernel is used at all positions
      zh: 说明各个位置使用同一个卷积核
  explanation:
    en: Local connections cut the weights per output, and sharing makes their number independent of the number of positions.
    zh: 局部连接减少了每个输出所需的权重，权重共享使权重个数与位置的多少无关。

- id: conv-output-side
  topic: convolution
  level: hard
  type: fill-in
  cognition: apply
  facts: [conv-output-size]
  reveals: [conv-padding, conv-stride]
  revealed_by: [convolution, conv-pool, cnn-shapes]
  text:
    en: "A 9 × 9 image is padded with one ring of zeros, and then convolved with a 3 × 3 kernel at stride 2. The height of the output is ____."
    zh: "对 9 × 9 的图像四周各填充一圈 0，再用 3 × 3 的卷积核以步长 2 做卷积，输出的高为 ____。"
  blanks:
    - ["5", "five", "五"]
  explanation:
    en: "The height is (9 + 2 × 1 - 3)/2 + 1 = 5."
    zh: "输出的高为 (9 + 2 × 1 - 3)/2 + 1 = 5。"
