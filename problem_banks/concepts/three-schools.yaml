# Concept questions (model-written).

- id: schools-name-third
  topic: three-schools
  level: easy
  type: fill-in
  cognition: recall
  facts: [schools-names]
  text:
    en: "The three main schools of AI are symbolism, behaviourism and ____."
    zh: "人工智能的三大学派是符号主义、行为主义和 ____。"
  blanks:
    - [{en: "connectionism", zh: "连接主义"}, "connectionist", "connectionist school", "the connectionist school", "bionic school", "bionics school", "physiological school", "联结主义", "联接主义", "连结主义", "连接主义学派", "联结主义学派", "连接学派", "联结学派", "链接主义", "仿生学派", "生理学派"]
  explanation:
    en: "Connectionism seeks intelligence in networks of simple, neuron-like units."
    zh: "连接主义认为智能产生于大量类似神经元的简单单元构成的网络。"

- id: schools-behaviourism-alias
  topic: three-schools
  level: easy
  type: single
  cognition: recall
  facts: [schools-aliases]
  text:
    en: "Which is another name for the behaviourist school of AI?"
    zh: "人工智能的行为主义学派又称为什么？"
  right:
    - {en: "The cybernetic school", zh: "控制论学派"}
  wrong:
    - {en: "The psychological school", zh: "心理学派"}
    - {en: "The physiological school", zh: "生理学派"}
    - {en: "The logicist school", zh: "逻辑主义学派"}
  explanation:
    en: "Behaviourism grew out of cybernetics. The psychological and logicist schools are names for symbolism, and the physiological school for connectionism."
    zh: "行为主义源于控制论。心理学派和逻辑主义是符号主义的别称，生理学派是连接主义的别称。"

- id: schools-symbolism-principles
  topic: three-schools
  level: easy
  type: single
  cognition: recall
  facts: [schools-symbolism-basis]
  reveals: [schools-views]
  text:
    en: "Which principle belongs to the school that traces AI to mathematical logic?"
    zh: "认为人工智能源于数理逻辑的学派，其基本原理包括下列哪一项？"
  right:
    - {en: "Bounded rationality", zh: "有限合理性"}
  wrong:
    - {en: "The Hebbian learning rule", zh: "赫布学习规则"}
    - {en: "Perception-action feedback control", zh: "“感知—动作”反馈控制"}
    - {en: "Parallel distributed processing", zh: "并行分布式处理"}
  explanation:
    en: "Symbolism rests on the physical symbol system hypothesis and bounded rationality. Hebbian learning and distributed processing are connectionist, and perception-action control is behaviourist."
    zh: "符号主义的基本原理是物理符号系统假设和有限合理性原理。赫布规则和并行分布式处理属于连接主义，“感知—动作”控制属于行为主义。"

- id: schools-insect-robot
  topic: three-schools
  level: medium
  type: single
  cognition: understand
  facts: [schools-behaviourism-view]
  reveals: [schools-names]
  text:
    en: "A six-legged robot has no model of the world. It crosses rough ground by simple reflexes that link its sensors directly to its motors. Which approach does it best illustrate?"
    zh: "一个六足机器人没有世界模型，靠把传感器与电机直接联系起来的简单反射走过崎岖地面。它最能体现哪种思想？"
  right:
    - {en: "Behaviourism", zh: "行为主义"}
  wrong:
    - {en: "Symbolism", zh: "符号主义"}
    - {en: "Connectionism", zh: "连接主义"}
    - {en: "Knowledge engineering", zh: "知识工程"}
  explanation:
    en: "Behaviourism holds that intelligence arises from perception and action in an environment. Nothing here involves a neural network or explicit knowledge."
    zh: "行为主义认为智能产生于环境中的感知和行动。这里既没有用到神经网络，也没有显式的知识。"

- id: schools-compare-knowledge
  topic: three-schools
  level: hard
  type: single
  cognition: understand
  facts: [schools-knowledge-location]
  reveals: [schools-names, schools-views, schools-symbolism-examples, schools-connectionism-view]
  text:
    en: "A symbolist system and a connectionist system diagnose the same disease. How do they typically hold their knowledge?"
    zh: "一个符号主义系统和一个连接主义系统都能诊断同一种疾病。它们通常各以什么形式保存知识？"
  right:
    - {en: "The first in explicit rules, the second in numerical weights", zh: "前者用显式规则，后者用数值权重"}
  wrong:
    - {en: "The first in numerical weights, the second in explicit rules", zh: "前者用数值权重，后者用显式规则"}
    - {en: "The first in explicit rules, the second in a table of past cases", zh: "前者用显式规则，后者用历史病例表"}
    - {en: "The first in sensor reflexes, the second in numerical weights", zh: "前者用感知反射，后者用数值权重"}
  explanation:
    en: "Symbolic knowledge is written out and can be read. A network spreads what it has learned over its weights, and does not look up its training cases."
    zh: "符号系统的知识是显式写出的，可以直接阅读；神经网络把学到的知识分布在权重中，并不查找训练病例。"

- id: schools-symbolism-examples
  topic: three-schools
  level: medium
  type: multiple
  cognition: recall
  facts: [schools-symbolism-examples]
  reveals: [schools-views, schools-knowledge-location, schools-symbolism-basis]
  text:
    en: "Which of these are typical achievements of symbolism?"
    zh: "下列哪些是符号主义的代表性成果？"
  right:
    - {en: "Rule-based expert systems", zh: "基于规则的专家系统"}
    - {en: "Logical theorem provers", zh: "基于逻辑的定理证明程序"}
  wrong:
    - {en: "Multilayer perceptrons", zh: "多层感知机"}
    - {en: "Brooks’s six-legged robots", zh: "布鲁克斯的六足机器人"}
    - {en: "Hopfield networks", zh: "Hopfield 网络"}
  explanation:
    en: "Expert systems and theorem provers manipulate explicit symbols. Perceptrons and Hopfield networks are connectionist, and Brooks’s robots are behaviourist."
    zh: "专家系统和定理证明程序处理的都是显式符号。感知机和 Hopfield 网络属于连接主义，布鲁克斯的机器人属于行为主义。"

- id: schools-deep-learning
  topic: three-schools
  level: easy
  type: true-false
  cognition: recall
  facts: [schools-connectionism-view]
  reveals: [schools-names, schools-knowledge-location]
  text:
    en: "Deep learning continues the connectionist tradition in AI."
    zh: "深度学习继承的是人工智能中连接主义的传统。"
  answer: true
  explanation:
    en: "Deep learning trains the connections of many-layered neural networks."
    zh: "深度学习训练的是多层神经网络中的连接权重。"

- id: schools-behaviourism-model
  topic: three-schools
  level: medium
  type: true-false
  cognition: understand
  facts: [schools-behaviourism-view]
  text:
    en: "Behaviourism holds that intelligent action must begin with building an explicit model of the world and reasoning about it."
    zh: "行为主义认为，要产生智能行为，必须先建立显式的世界模型并在其上进行推理。"
  answer: false
  explanation:
    en: "Behaviourism holds that intelligence can arise from perception and action, without explicit representation or reasoning."
    zh: "行为主义认为智能可以来自感知和行动，不需要显式的表示和推理。"

- id: schools-hypothesis
  topic: three-schools
  level: medium
  type: fill-in
  cognition: recall
  facts: [schools-physical-symbol]
  reveals: [schools-views]
  text:
    en: "Newell and Simon’s hypothesis says that a ____ system has the necessary and sufficient means for general intelligent action."
    zh: "纽厄尔和西蒙提出的 ____ 系统假设认为，这类系统具有产生一般智能行为的充分必要条件。"
  blanks:
    - [{en: "physical symbol", zh: "物理符号"}, "physical-symbol", "physical symbols", "physical symbolic", "physical symbol system", "PSS", "物理符号系统", "物理符号系统假设", "physical symbol system hypothesis", "符号操作", "符号操作系统"]
  explanation:
    en: "The physical symbol system hypothesis is the foundation of symbolism."
    zh: "物理符号系统假设是符号主义的理论基础。"

- id: schools-compare
  topic: three-schools
  level: hard
  type: short
  cognition: understand
  facts: [schools-views, schools-behaviourism-view, schools-connectionism-view, schools-symbolism-examples]
  reveals: [schools-names]
  text:
    en: "For each of symbolism, connectionism and behaviourism, say where it holds that intelligence comes from, and give a typical system."
    zh: "分别说明符号主义、连接主义和行为主义认为智能从何而来，并各举一种典型系统。"
  answer:
    en: "Symbolism: from manipulating symbols and reasoning with knowledge, as in an expert system. Connectionism: from many connected neuron-like units whose connections are learned, as in a deep neural network. Behaviourism: from perception and action in an environment, as in Brooks’s six-legged robot."
    zh: "符号主义认为智能来自符号操作和基于知识的推理，如专家系统。连接主义认为智能来自大量神经元的相互连接及其学习，如深度神经网络。行为主义认为智能来自与环境交互时的感知和行动，如布鲁克斯的六足机器人。"
  rubric:
    - {en: "Symbolism: symbol manipulation or logical reasoning, with a fitting example", zh: "符号主义：符号操作或逻辑推理，举例恰当"}
    - {en: "Connectionism: networks of neurons, with a fitting example", zh: "连接主义：神经元及其连接，举例恰当"}
    - {en: "Behaviourism: perception and action, with a fitting example", zh: "行为主义：感知与行动，举例恰当"}
  explanation:
    en: "The schools imitate, respectively, the function of the mind, the structure of the brain and the behaviour of an organism."
    zh: "三个学派分别侧重于功能模拟、结构模拟和行为模拟。"
