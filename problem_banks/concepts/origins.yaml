# Concept questions (model-written).

- id: origins-birth-year
  topic: origins
  level: easy
  type: single
  cognition: recall
  facts: [dartmouth-1956]
  reveals: [dartmouth-place]
  text:
    en: "In which year was the Dartmouth workshop held?"
    zh: "达特茅斯会议是在哪一年召开的？"
  right:
    - {en: "1956", zh: "1956 年"}
  wrong:
    - {en: "1946", zh: "1946 年"}
    - {en: "1950", zh: "1950 年"}
    - {en: "1965", zh: "1965 年"}
  explanation:
    en: "The workshop met in the summer of 1956, which is taken as the birth of AI as a discipline."
    zh: "达特茅斯会议于 1956 年夏季召开，通常被视为人工智能学科诞生的标志。"

- id: origins-who-named
  topic: origins
  level: easy
  type: single
  cognition: recall
  facts: [mccarthy-named-ai]
  reveals: [mccarthy-lisp]
  text:
    en: "Who proposed the name “artificial intelligence” for the field?"
    zh: "“人工智能”这一学科名称是由谁提出的？"
  right:
    - {en: "John McCarthy", zh: "麦卡锡"}
  wrong:
    - {en: "Alan Turing", zh: "图灵"}
    - {en: "Marvin Minsky", zh: "明斯基"}
    - {en: "John von Neumann", zh: "冯·诺依曼"}
  explanation:
    en: "McCarthy proposed the name. Turing discussed machine intelligence earlier, but did not name the field."
    zh: "这一名称由麦卡锡提出。图灵更早讨论过机器智能，但并未为该学科命名。"

- id: origins-language
  topic: origins
  level: easy
  type: fill-in
  cognition: recall
  facts: [mccarthy-lisp]
  reveals: [mccarthy-named-ai]
  text:
    en: "The programming language that McCarthy invented, long dominant in AI research, is ____."
    zh: "麦卡锡发明的、曾长期在人工智能研究中占主导地位的程序设计语言是 ____。"
  blanks:
    - ["LISP", "Lisp language", "LISP programming language", "LISP 语言", "LISP 编程语言", "LISP 程序设计语言", "LISP 程序语言", "LISP 表处理语言", "List Processing", "List Processor", "list processing language", "表处理语言", "表处理"]
  explanation:
    en: "McCarthy designed LISP in 1958 for processing symbolic lists. Prolog came later, from other researchers."
    zh: "麦卡锡于 1958 年设计了用于符号表处理的 LISP 语言。Prolog 是其他研究者后来提出的。"

- id: origins-place
  topic: origins
  level: easy
  type: fill-in
  cognition: recall
  facts: [dartmouth-place]
  reveals: [dartmouth-significance]
  text:
    en: "The summer meeting in the United States that marks the birth of AI as a discipline is known, after its venue, as the ____ workshop."
    zh: "在美国召开的、标志着人工智能学科诞生的夏季研讨会，因举办地而被称为 ____ 会议。"
  blanks:
    - [{en: "Dartmouth", zh: "达特茅斯"}, "Dartmouth College", "Dartmouth workshop", "Dartmouth conference", "达特茅斯会议", "Dartmouth 会议", "达特茅斯夏季研讨会", "达特茅斯研讨会", "达特茅斯学院", "达特茅斯大学", "达特莫斯", "达特矛斯", "达特默思", "达特茅思", "达特默斯", "达特莫思", "达特蒙斯"]
  explanation:
    en: "It was held at Dartmouth College in the summer of 1956."
    zh: "这次会议于 1956 年夏季在达特茅斯学院举行。"

- id: origins-significance
  topic: origins
  level: medium
  type: single
  cognition: recall
  facts: [dartmouth-significance]
  reveals: [dartmouth-place]
  text:
    en: "What is the main historical importance of the Dartmouth workshop?"
    zh: "达特茅斯会议最主要的历史意义是什么？"
  right:
    - {en: "It established AI as a field of research", zh: "确立了人工智能这一研究领域"}
  wrong:
    - {en: "It unveiled the first electronic computer", zh: "展示了第一台电子计算机"}
    - {en: "It produced the first expert system", zh: "研制出了第一个专家系统"}
    - {en: "It gave the first model of a neuron", zh: "提出了第一个神经元数学模型"}
  explanation:
    en: "The workshop brought the founders together around a common programme. Electronic computers and the first neuron model date from the 1940s, and expert systems from the 1960s."
    zh: "会议使学科的奠基者围绕共同的研究目标走到一起。电子计算机和第一个神经元模型出现于 20 世纪 40 年代，专家系统出现于 60 年代。"

- id: origins-conjecture
  topic: origins
  level: hard
  type: single
  cognition: recall
  beyond_course: true
  facts: [dartmouth-conjecture]
  reveals: [dartmouth-place, dartmouth-significance]
  text:
    en: "Which view is closest to the conjecture on which the Dartmouth workshop was proposed?"
    zh: "下列哪种观点最接近发起达特茅斯会议时所依据的基本设想？"
  right:
    - {en: "Intelligence can be described precisely enough for a machine to simulate it", zh: "智能可以精确描述，从而用机器模拟"}
  wrong:
    - {en: "Intelligence can be reproduced by copying the brain cell by cell", zh: "智能要通过逐个复制脑细胞来再现"}
    - {en: "Intelligence appears by itself once a computer is fast enough", zh: "计算机足够快时，智能就会自行出现"}
    - {en: "Intelligence depends on consciousness, which a machine must gain first", zh: "智能依赖于意识，机器须先获得意识"}
  explanation:
    en: "The proposal supposed that every feature of intelligence can in principle be described so precisely that a machine can simulate it. It did not require a copy of the brain."
    zh: "会议的设想是：智能的每个方面原则上都能被精确描述，从而可以用机器模拟。它并不要求复制人脑。"

- id: origins-participants
  topic: origins
  level: medium
  type: multiple
  cognition: recall
  beyond_course: true
  facts: [dartmouth-participants]
  reveals: [dartmouth-place, mccarthy-named-ai]
  text:
    en: "Which of these people took part in the Dartmouth workshop?"
    zh: "下列人物中，哪些参加了达特茅斯会议？"
  right:
    - {en: "John McCarthy", zh: "麦卡锡"}
    - {en: "Marvin Minsky", zh: "明斯基"}
    - {en: "Claude Shannon", zh: "香农"}
  wrong:
    - {en: "Alan Turing", zh: "图灵"}
    - {en: "Geoffrey Hinton", zh: "辛顿"}
  explanation:
    en: "McCarthy, Minsky and Shannon were among its organisers. Turing had died in 1954, and Hinton was still a child."
    zh: "麦卡锡、明斯基和香农都是会议的发起人。图灵已于 1954 年去世，辛顿当时还是儿童。"

- id: origins-earlier-work
  topic: origins
  level: medium
  type: true-false
  cognition: recall
  beyond_course: true
  facts: [origins-prehistory]
  reveals: [dartmouth-significance]
  text:
    en: "Mathematical models of neurons had been published before AI was founded as a discipline."
    zh: "在人工智能作为一门学科诞生之前，就已有人发表了神经元的数学模型。"
  answer: true
  explanation:
    en: "McCulloch and Pitts published their model in 1943, thirteen years before the field was founded."
    zh: "麦卡洛克和皮茨于 1943 年发表了神经元模型，比人工智能学科的诞生早 13 年。"

- id: origins-early-programs
  topic: origins
  level: medium
  type: true-false
  cognition: recall
  beyond_course: true
  facts: [origins-early-successes]
  text:
    en: "The best-known successes of the first decade of AI were in recognising faces and continuous speech."
    zh: "人工智能诞生后的头十年，最著名的成果集中在人脸识别和连续语音识别方面。"
  answer: false
  explanation:
    en: "The early successes were in theorem proving, board games and puzzles. Reliable recognition of faces and speech came decades later."
    zh: "早期成果主要在定理证明、下棋和问题求解方面。可靠的人脸识别和语音识别是几十年后才实现的。"

- id: origins-pioneers
  topic: origins
  level: hard
  type: matching
  cognition: recall
  beyond_course: true
  facts: [mccarthy-lisp, origins-pioneers]
  reveals: [mccarthy-named-ai, origins-early-successes, dartmouth-participants]
  text:
    en: "Match the pioneers with their work."
    zh: "将下列先驱与其成果对应起来。"
  pairs:
    - [{en: "McCarthy", zh: "麦卡锡"}, {en: "The LISP language", zh: "LISP 语言"}]
    - [{en: "Newell and Simon", zh: "纽厄尔和西蒙"}, {en: "The Logic Theorist program", zh: "“逻辑理论家”程序"}]
    - [{en: "Samuel", zh: "塞缪尔"}, {en: "A checkers program that learned", zh: "具有学习能力的跳棋程序"}]
    - [{en: "Rosenblatt", zh: "罗森布拉特"}, {en: "The perceptron", zh: "感知机"}]
  explanation:
    en: "All four date from the 1950s: McCarthy’s LISP, the Logic Theorist of Newell and Simon (with Shaw), Samuel’s checkers program and Rosenblatt’s perceptron."
    zh: "四项成果都出现于 20 世纪 50 年代：麦卡锡的 LISP、纽厄尔和西蒙（与肖合作）的“逻辑理论家”、塞缪尔的跳棋程序、罗森布拉特的感知机。"

- id: origins-milestones
  topic: origins
  level: hard
  type: matching
  cognition: understand
  facts: [dartmouth-significance, mccarthy-lisp, turing-behaviour, schools-physical-symbol]
  reveals: [dartmouth-place, turing-name]
  text:
    en: "Match each milestone of early AI with its significance."
    zh: "将人工智能早期的各项成就与其意义对应起来。"
  pairs:
    - [{en: "The Turing test", zh: "图灵测试"}, {en: "A standard for intelligence, based on behaviour", zh: "给出了依据行为判断智能的标准"}]
    - [{en: "The Dartmouth workshop", zh: "达特茅斯会议"}, {en: "The birth of AI as a discipline", zh: "标志着人工智能学科的诞生"}]
    - ["LISP", {en: "A language for writing programs on symbols", zh: "提供了处理符号的编程语言"}]
    - [{en: "The physical symbol system hypothesis", zh: "物理符号系统假设"}, {en: "The theoretical basis of one school of AI", zh: "奠定了一个学派的理论基础"}]
  wrong:
    - {en: "A way to train deep neural networks", zh: "给出了训练深层神经网络的方法"}
  explanation:
    en: "The Turing test judges by behaviour, the workshop founded the field, LISP processes symbols, and the hypothesis underlies symbolism."
    zh: "图灵测试依据行为作判断，达特茅斯会议创立了这一学科，LISP 用于符号处理，物理符号系统假设是符号主义的基础。"

- id: origins-mccarthy
  topic: origins
  level: medium
  type: multiple
  cognition: recall
  facts: [mccarthy-named-ai, mccarthy-lisp]
  text:
    en: "Which of these did John McCarthy do?"
    zh: "下列哪些是麦卡锡的贡献？"
  right:
    - {en: "He proposed the name “artificial intelligence”", zh: "提出“人工智能”这一名称"}
    - {en: "He invented the language LISP", zh: "发明 LISP 语言"}
  wrong:
    - {en: "He proposed a test of machines by question and answer", zh: "提出用问答来判断机器智能的测试"}
    - {en: "He invented the convolutional neural network", zh: "发明卷积神经网络"}
    - {en: "He proposed the Transformer", zh: "提出 Transformer 模型"}
  explanation:
    en: "McCarthy named the field and invented LISP. The test is Turing’s, and convolutional networks and the Transformer came decades later."
    zh: "麦卡锡为这门学科命名，并发明了 LISP 语言。问答测试是图灵提出的，卷积神经网络和 Transformer 都是几十年后才出现的。"

- id: origins-whole-account
  topic: origins
  level: hard
  type: single
  cognition: recall
  facts: [dartmouth-1956, mccarthy-named-ai]
  reveals: [dartmouth-place, dartmouth-significance]
  text:
    en: "Which gives both the date of the meeting that founded AI and the person who named the field?"
    zh: "关于创立人工智能学科的那次会议，下列哪一项所列的召开时间和学科命名者都正确？"
  right:
    - {en: "Summer 1956; McCarthy", zh: "1956 年夏，麦卡锡"}
  wrong:
    - {en: "Summer 1956; Turing", zh: "1956 年夏，图灵"}
    - {en: "Summer 1950; McCarthy", zh: "1950 年夏，麦卡锡"}
    - {en: "Summer 1950; Turing", zh: "1950 年夏，图灵"}
  explanation:
    en: "The Dartmouth workshop met in the summer of 1956, under the name that McCarthy had proposed. 1950 is the year of the Turing test."
    zh: "达特茅斯会议于 1956 年夏季召开，“人工智能”这一名称是麦卡锡提出的。1950 年是图灵测试提出的年份。"

- id: origins-test-came-first
  topic: origins
  level: medium
  type: true-false
  cognition: recall
  facts: [origins-chronology]
  reveals: [dartmouth-place, turing-1950, dartmouth-1956, turing-name]
  text:
    en: "The Turing test was proposed before the Dartmouth workshop was held."
    zh: "图灵测试的提出早于达特茅斯会议的召开。"
  answer: true
  explanation:
    en: "The test dates from 1950, and the workshop from 1956."
    zh: "图灵测试提出于 1950 年，达特茅斯会议召开于 1956 年。"

- id: origins-lisp-inventor
  topic: origins
  level: medium
  type: true-false
  cognition: recall
  facts: [mccarthy-lisp]
  text:
    en: "The programming language LISP was invented by Turing."
    zh: "LISP 语言是图灵发明的。"
  answer: false
  explanation:
    en: "LISP was invented by McCarthy."
    zh: "LISP 语言是麦卡锡发明的。"
