# Concept questions (model-written).

- id: turing-year
  topic: turing-test
  level: easy
  type: single
  cognition: recall
  facts: [turing-1950]
  text:
    en: "In which year did the paper that introduced the Turing test appear?"
    zh: "提出图灵测试的论文发表于哪一年？"
  right:
    - {en: "1950", zh: "1950 年"}
  wrong:
    - {en: "1936", zh: "1936 年"}
    - {en: "1943", zh: "1943 年"}
    - {en: "1956", zh: "1956 年"}
  explanation:
    en: "“Computing Machinery and Intelligence” appeared in 1950. The paper of 1936 introduced the Turing machine."
    zh: "《计算机器与智能》发表于 1950 年。1936 年的论文提出的是图灵机。"

- id: turing-criterion
  topic: turing-test
  level: easy
  type: single
  cognition: recall
  facts: [turing-behaviour]
  reveals: [turing-pass]
  text:
    en: "On what does the Turing test base its verdict about a machine?"
    zh: "图灵测试依据什么来判断机器是否具有智能？"
  right:
    - {en: "Its outward behaviour", zh: "机器的行为"}
  wrong:
    - {en: "Its internal structure", zh: "机器的内部结构"}
    - {en: "Its speed of calculation", zh: "机器的运算速度"}
    - {en: "Its reasoning algorithm", zh: "机器的推理算法"}
  explanation:
    en: "The test judges the answers that the machine gives, and ignores how they are produced."
    zh: "图灵测试只看机器给出的回答，不关心这些回答是如何产生的。"

- id: turing-pass
  topic: turing-test
  level: medium
  type: single
  cognition: recall
  facts: [turing-pass]
  reveals: [turing-behaviour]
  text:
    en: "When is a machine said to pass the Turing test?"
    zh: "在什么情况下，称一台机器通过了图灵测试？"
  right:
    - {en: "The interrogator cannot reliably tell it from a person", zh: "提问者无法凭回答把它与人区分开"}
  wrong:
    - {en: "It answers the interrogator’s questions correctly", zh: "它正确回答了提问者提出的各个问题"}
    - {en: "It answers faster than the person taking part", zh: "它比参加测试的人回答得更快"}
    - {en: "It can explain how its own program works", zh: "它能解释自身程序的工作原理"}
  explanation:
    en: "The standard is being indistinguishable from a person, not being right: flawless answers may even give the machine away."
    zh: "通过的标准是与人难以区分，而不是回答正确；毫无差错的回答反而可能暴露机器的身份。"

- id: turing-ability-learning
  topic: turing-test
  level: medium
  type: single
  cognition: understand
  facts: [turing-ability-roles]
  reveals: [turing-abilities, turing-name]
  text:
    en: "To pass the Turing test, a machine should adapt to new circumstances and find patterns in its experience. Which ability is this?"
    zh: "要通过图灵测试，机器应能适应新情况，并从经验中发现规律。这对应哪种能力？"
  right:
    - {en: "Machine learning", zh: "机器学习"}
  wrong:
    - {en: "Automated reasoning", zh: "自动推理"}
    - {en: "Knowledge representation", zh: "知识表示"}
    - {en: "Natural language processing", zh: "自然语言处理"}
  explanation:
    en: "Adapting from experience is learning. Reasoning draws conclusions from what is already stored."
    zh: "根据经验作出调整属于机器学习；自动推理则是由已存储的知识得出结论。"

- id: turing-abilities
  topic: turing-test
  level: medium
  type: multiple
  cognition: recall
  facts: [turing-abilities]
  reveals: [turing-name]
  text:
    en: "Which abilities are among those usually listed as needed to pass the Turing test?"
    zh: "通常认为，机器要通过图灵测试，需要具备下列哪些能力？"
  right:
    - {en: "Natural language processing", zh: "自然语言处理"}
    - {en: "Knowledge representation", zh: "知识表示"}
    - {en: "Automated reasoning", zh: "自动推理"}
  wrong:
    - {en: "Quantum computation", zh: "量子计算"}
    - {en: "Simulation of brain cells", zh: "脑细胞仿真"}
  explanation:
    en: "The machine must communicate, store what it knows and draw conclusions. The test prescribes no hardware and no likeness to the brain."
    zh: "机器需要交流、存储知识并得出结论。图灵测试不规定硬件，也不要求机器模仿脑的结构。"

- id: turing-mechanism
  topic: turing-test
  level: medium
  type: true-false
  cognition: understand
  facts: [turing-behaviour]
  text:
    en: "To pass the Turing test, a machine must reach its answers by the same internal process as a human brain."
    zh: "机器要通过图灵测试，其得出答案的内部过程必须与人脑相同。"
  answer: false
  explanation:
    en: "The test is judged on behaviour alone, so any mechanism may be used."
    zh: "图灵测试只依据行为作出判断，对内部机制没有要求。"

- id: turing-deliberate-error
  topic: turing-test
  level: hard
  type: true-false
  cognition: understand
  facts: [turing-pass]
  reveals: [turing-behaviour]
  text:
    en: "A machine that always answers hard arithmetic questions instantly and correctly may thereby lower its chance of passing the Turing test."
    zh: "一台机器若总能瞬间答对复杂的算术题，反而可能降低它通过图灵测试的机会。"
  answer: true
  explanation:
    en: "The aim is to be taken for a person, and superhuman arithmetic shows the interrogator which party is the machine."
    zh: "测试的目标是让提问者把机器当成人，而超人的计算能力会暴露机器的身份。"

- id: turing-game-name
  topic: turing-test
  level: easy
  type: fill-in
  cognition: recall
  beyond_course: true
  facts: [turing-imitation]
  reveals: [turing-name]
  text:
    en: "In the paper that proposed his test, Turing called it the “____ game”."
    zh: "图灵在提出图灵测试的论文中，把这一测试称为“____ 游戏”。"
  blanks:
    - [{en: "imitation", zh: "模仿"}, "imitation game", "the imitation game", "模仿游戏", "模拟", "模拟游戏"]
  explanation:
    en: "In the imitation game, the machine tries to be taken for a person."
    zh: "在模仿游戏中，机器要设法让提问者把它当成人。"

- id: turing-ability-roles
  topic: turing-test
  level: medium
  type: matching
  cognition: understand
  facts: [turing-ability-roles]
  reveals: [turing-abilities, turing-name]
  text:
    en: "These abilities are discussed in connection with the Turing test and its extended form. Match each with its purpose."
    zh: "下列能力与图灵测试及其扩展形式有关。将每种能力与其作用对应起来。"
  pairs:
    - [{en: "Knowledge representation", zh: "知识表示"}, {en: "Storing what is known or heard", zh: "存储已知或听到的信息"}]
    - [{en: "Automated reasoning", zh: "自动推理"}, {en: "Drawing new conclusions", zh: "得出新的结论"}]
    - [{en: "Computer vision", zh: "计算机视觉"}, {en: "Perceiving objects", zh: "感知物体"}]
    - [{en: "Robotics", zh: "机器人技术"}, {en: "Handling objects and moving about", zh: "操纵物体并四处移动"}]
  explanation:
    en: "Representation stores knowledge and reasoning uses it. Vision and robotics let the machine perceive and act in the physical world."
    zh: "知识表示负责存储知识，自动推理负责运用知识；计算机视觉和机器人技术使机器能感知物理世界并在其中行动。"

- id: turing-describe
  topic: turing-test
  level: hard
  type: short
  cognition: understand
  facts: [turing-pass, turing-behaviour, turing-limits]
  text:
    en: "Describe how the Turing test is run and when a machine passes, and give one limitation of the test."
    zh: "简述图灵测试的做法和通过标准，并指出它的一个局限。"
  answer:
    en: "An interrogator exchanges written questions and answers with a person and a machine, both hidden. The machine passes if the interrogator cannot reliably tell which is which. Since only behaviour is judged, passing does not show that the machine understands what it says."
    zh: "提问者与被隔开的一个人和一台机器分别进行文字问答。若提问者不能可靠地分辨哪一方是机器，机器就通过了测试。由于只考察外在行为，通过测试并不能说明机器真正理解了对话内容。"
  rubric:
    - {en: "An interrogator questions a hidden person and a hidden machine", zh: "提问者与看不见的人和机器进行问答"}
    - {en: "The machine passes if it cannot reliably be told from the person", zh: "不能可靠地区分机器与人即为通过"}
    - {en: "A sound limitation, such as not showing understanding, or depending on the interrogator", zh: "指出一个合理的局限，如不能说明真正理解、结果依赖于提问者等"}
  explanation:
    en: "The test replaces “can machines think?” with a question about behaviour, which makes it practical but also limits it."
    zh: "图灵测试把“机器能否思维”转化为关于行为的问题，因而便于操作，但也由此带来局限。"

- id: turing-name
  topic: turing-test
  level: easy
  type: fill-in
  cognition: recall
  facts: [turing-name]
  reveals: [turing-behaviour, turing-pass, turing-1950]
  text:
    en: "A method proposed in 1950 counts a machine as intelligent if its answers cannot be told from a person’s. It is called the ____ test."
    zh: "1950 年提出的一种方法认为，若凭回答无法把机器与人区分开，就可以说机器具有智能。这种方法称为 ____ 测试。"
  blanks:
    - [{en: "Turing", zh: "图灵"}, "Turing test", "Alan Turing", "Turing’s", "Turing's", "图灵测试", "阿兰·图灵", "艾伦·图灵"]
  explanation:
    en: "The test is named after Alan Turing, who proposed it."
    zh: "这一测试以提出者图灵的名字命名。"
