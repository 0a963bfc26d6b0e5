# Concept questions (model-written).

- id: predicate-term
  topic: predicate-logic
  level: easy
  type: single
  cognition: apply
  facts: [predicate-terms]
  reveals: [predicate-steps]
  text:
    en: "In first-order logic, li is a constant, father is a function, and Teacher and Likes are predicates. Which expression is a term?"
    zh: "在一阶谓词逻辑中，设 li 是常量，father 是函数，Teacher 和 Likes 是谓词。下列哪个表达式是项？"
  right:
    - "father(father(li))"
  wrong:
    - "Teacher(li)"
    - "Likes(li, father(li))"
    - "¬Teacher(father(li))"
  explanation:
    en: "A term names an object, and a function applied to a term is a term. An expression headed by a predicate is a formula, which is true or false."
    zh: "项表示个体，函数作用于项所得的仍是项。由谓词构成的表达式是公式，其值为真或假。"

- id: predicate-all-students
  topic: predicate-logic
  level: medium
  type: single
  cognition: apply
  facts: [predicate-universal-form]
  revealed_by: [resolution, translation]
  text:
    en: "Student(x) means “x is a student” and Reads(x) means “x reads”. Which formula says “Every student reads”?"
    zh: "设 Student(x) 表示“x 是学生”，Reads(x) 表示“x 读书”。哪个公式表示“每个学生都读书”？"
  right:
    - "(∀x)(Student(x) → Reads(x))"
  wrong:
    - "(∀x)(Student(x) ∧ Reads(x))"
    - "(∀x)(Reads(x) → Student(x))"
    - "(∃x)(Student(x) → Reads(x))"
  explanation:
    en: "The implication restricts the claim to students. With ∧, the formula would say that everything is a student and reads."
    zh: "蕴涵式把断言限定在学生范围内。若用 ∧，则表示所有个体都是学生并且都读书。"

- id: predicate-negate-all
  topic: predicate-logic
  level: medium
  type: single
  cognition: apply
  beyond_course: true
  facts: [predicate-quantifier-negation]
  text:
    en: "Which formula is equivalent to ¬(∀x)(P(x) → Q(x))?"
    zh: "下列哪个公式与 ¬(∀x)(P(x) → Q(x)) 等价？"
  right:
    - "(∃x)(P(x) ∧ ¬Q(x))"
  wrong:
    - "(∀x)(P(x) → ¬Q(x))"
    - "(∃x)(P(x) → ¬Q(x))"
    - "(∃x)(¬P(x) ∧ Q(x))"
  explanation:
    en: "Moving ¬ inward turns ∀ into ∃, and an implication is false exactly when its antecedent is true and its consequent false."
    zh: "否定号内移时 ∀ 变为 ∃；蕴涵式为假，当且仅当前件为真而后件为假。"

- id: predicate-quantifier-order
  topic: predicate-logic
  level: hard
  type: single
  cognition: understand
  beyond_course: true
  facts: [predicate-quantifier-order]
  text:
    en: "The domain is people, and Likes(x, y) means “x likes y”. What does (∃y)(∀x)Likes(x, y) say?"
    zh: "设个体域为人，Likes(x, y) 表示“x 喜欢 y”。(∃y)(∀x)Likes(x, y) 的含义是什么？"
  right:
    - {en: "There is one person whom everyone likes", zh: "存在某一个人，所有的人都喜欢他"}
  wrong:
    - {en: "There is one person who likes everyone", zh: "存在某一个人，他喜欢所有的人"}
    - {en: "Each person likes someone or other", zh: "每个人都有各自喜欢的人"}
    - {en: "Each person is liked by someone", zh: "每个人都被某个人喜欢"}
  explanation:
    en: "y is chosen first and must serve for every x. Letting each person like someone different is (∀x)(∃y)Likes(x, y)."
    zh: "y 先被选定，且对所有 x 都是同一个。“每个人都有各自喜欢的人”应写作 (∀x)(∃y)Likes(x, y)。"

- id: predicate-equivalences
  topic: predicate-logic
  level: hard
  type: multiple
  cognition: apply
  facts: [predicate-implication]
  text:
    en: "Which formulas are equivalent to P(a) → Q(a)?"
    zh: "下列哪些公式与 P(a) → Q(a) 等价？"
  right:
    - "¬P(a) ∨ Q(a)"
    - "¬Q(a) → ¬P(a)"
    - "¬(P(a) ∧ ¬Q(a))"
  wrong:
    - "¬P(a) → ¬Q(a)"
    - "P(a) ∨ ¬Q(a)"
  explanation:
    en: "The implication and its equivalents are false just when P(a) is true and Q(a) is false. ¬P(a) → ¬Q(a) and P(a) ∨ ¬Q(a) both express the converse."
    zh: "原式及其等价式都仅在 P(a) 为真且 Q(a) 为假时为假。¬P(a) → ¬Q(a) 和 P(a) ∨ ¬Q(a) 表示的都是逆命题。"

- id: predicate-false-antecedent
  topic: predicate-logic
  level: easy
  type: true-false
  cognition: recall
  beyond_course: true
  facts: [predicate-implication]
  text:
    en: "In classical logic, P → Q is always true when P is false."
    zh: "在经典逻辑中，当 P 为假时，P → Q 一定为真。"
  answer: true
  explanation:
    en: "An implication is false only when its antecedent is true and its consequent false."
    zh: "蕴涵式只有在前件为真、后件为假时才为假。"

- id: predicate-exists-distribution
  topic: predicate-logic
  level: hard
  type: true-false
  cognition: understand
  beyond_course: true
  facts: [predicate-exists-distribution]
  text:
    en: "(∃x)P(x) ∧ (∃x)Q(x) is equivalent to (∃x)(P(x) ∧ Q(x))."
    zh: "(∃x)P(x) ∧ (∃x)Q(x) 与 (∃x)(P(x) ∧ Q(x)) 等价。"
  answer: false
  explanation:
    en: "The first allows two different objects. Some integer is odd and some integer is even, but none is both."
    zh: "前者允许满足 P 和 Q 的是不同的个体。例如，有的整数是奇数，有的整数是偶数，但没有整数既是奇数又是偶数。"

- id: predicate-quantifier-names
  topic: predicate-logic
  level: easy
  type: fill-in
  cognition: recall
  beyond_course: true
  facts: [predicate-quantifier-names]
  text:
    en: "∀ is called the ____ quantifier, and ∃ the ____ quantifier."
    zh: "∀ 称为 ____ 量词，∃ 称为 ____ 量词。"
  blanks:
    - [{en: "universal", zh: "全称"}, "universal quantifier", "全称量词"]
    - [{en: "existential", zh: "存在"}, "existence", "existential quantifier", "存在量词", "特称", "特称量词"]
  explanation:
    en: "∀ reads “for every”, and ∃ reads “there is at least one”."
    zh: "∀ 表示“对所有的”，∃ 表示“至少存在一个”。"

- id: predicate-free-variable
  topic: predicate-logic
  level: medium
  type: fill-in
  cognition: apply
  beyond_course: true
  facts: [predicate-free-bound]
  text:
    en: "In (∀x)(P(x, y) → (∃z)Q(x, z)), the free variable is ____."
    zh: "在公式 (∀x)(P(x, y) → (∃z)Q(x, z)) 中，自由变元是 ____。"
  blanks:
    - ["y", "variable y", "变元 y", "变量 y"]
  explanation:
    en: "x and z lie in the scope of their quantifiers, while no quantifier binds y."
    zh: "x 和 z 都在相应量词的辖域内，而 y 不受任何量词约束。"

- id: predicate-four-forms
  topic: predicate-logic
  level: medium
  type: matching
  cognition: apply
  facts: [predicate-universal-form, predicate-existential-form]
  reveals: [predicate-quantifier-negation]
  revealed_by: [resolution, translation]
  text:
    en: "Bird(x) means “x is a bird” and Fly(x) means “x can fly”. Match each sentence with its formula."
    zh: "设 Bird(x) 表示“x 是鸟”，Fly(x) 表示“x 会飞”。将语句与公式对应起来。"
  pairs:
    - [{en: "Every bird can fly", zh: "所有的鸟都会飞"}, "(∀x)(Bird(x) → Fly(x))"]
    - [{en: "No bird can fly", zh: "没有鸟会飞"}, "¬(∃x)(Bird(x) ∧ Fly(x))"]
    - [{en: "Not every bird can fly", zh: "并非所有的鸟都会飞"}, "(∃x)(Bird(x) ∧ ¬Fly(x))"]
    - [{en: "Only birds can fly", zh: "只有鸟才会飞"}, "(∀x)(Fly(x) → Bird(x))"]
  explanation:
    en: "“Only” reverses the implication. “No” denies that any bird flies, whereas “not every” needs just one bird that does not."
    zh: "“只有……才”使蕴涵方向相反。“没有”否定了会飞的鸟的存在，而“并非所有”只要求有一只鸟不会飞。"

- id: predicate-first-step
  topic: predicate-logic
  level: easy
  type: fill-in
  cognition: recall
  facts: [predicate-steps]
  revealed_by: [translation, clause-form]
  text:
    en: "In the formula Teacher(li), li is a constant, and Teacher, which says what li is, is called a ____."
    zh: "在公式 Teacher(li) 中，li 是常量，用来刻画其性质的 Teacher 称为 ____。"
  blanks:
    - [{en: "predicate", zh: "谓词"}, "predicate name", "predicate symbol", "one-place predicate", "unary predicate", "谓词名", "谓词名称", "谓词符号", "一元谓词"]
  explanation:
    en: "A predicate states a property of an object or a relation between objects."
    zh: "谓词用来刻画个体的性质或个体之间的关系。"

- id: predicate-argument-order
  topic: predicate-logic
  level: medium
  type: fill-in
  cognition: apply
  facts: [predicate-arguments]
  text:
    en: "Teaches(x, y) means “x teaches y”, and wang and li stand for Wang and Li. “Li is taught by Wang” is Teaches(____, ____)."
    zh: "设 Teaches(x, y) 表示“x 是 y 的老师”，wang、li 分别表示小王、小李，则“小李是小王的学生”应表示为 Teaches(____, ____)。"
  blanks:
    - ["wang", "小王"]
    - ["li", "小李"]
  explanation:
    en: "The one who teaches comes first, whatever the order of the words in the sentence."
    zh: "参数的次序由谓词的定义决定：老师在前，学生在后，与句子中的语序无关。"

- id: predicate-every-has-some
  topic: predicate-logic
  level: hard
  type: single
  cognition: apply
  facts: [predicate-nested-form]
  reveals: [predicate-universal-form, predicate-existential-form, predicate-quantifier-order]
  revealed_by: [translation]
  text:
    en: "S(x) means “x is a student”, C(y) “y is a course” and T(x, y) “x takes y”. Which formula says “Every student takes at least one course, not necessarily the same one”?"
    zh: "设 S(x) 表示“x 是学生”，C(y) 表示“y 是课程”，T(x, y) 表示“x 选修 y”。哪个公式表示“每个学生都至少选修一门课程（各人所选的不必相同）”？"
  right:
    - "(∀x)(S(x) → (∃y)(C(y) ∧ T(x, y)))"
  wrong:
    - "(∀x)(S(x) ∧ (∃y)(C(y) ∧ T(x, y)))"
    - "(∀x)(S(x) → (∀y)(C(y) → T(x, y)))"
    - "(∃y)(C(y) ∧ (∀x)(S(x) → T(x, y)))"
  explanation:
    en: "∀ goes with → and ∃ with ∧. The ∃ stands inside the ∀, so that each student has a course of his or her own."
    zh: "∀ 与 → 搭配，∃ 与 ∧ 搭配。∃ 在 ∀ 的辖域之内，所以每个学生可以有各自的课程。"

- id: predicate-some-students
  topic: predicate-logic
  level: medium
  type: single
  cognition: apply
  facts: [predicate-existential-form]
  reveals: [predicate-universal-form]
  revealed_by: [resolution, translation]
  text:
    en: "Student(x) means “x is a student” and Swims(x) means “x swims”. Which formula says “At least one student swims”?"
    zh: "设 Student(x) 表示“x 是学生”，Swims(x) 表示“x 会游泳”。哪个公式表示“有的学生会游泳”？"
  right:
    - "(∃x)(Student(x) ∧ Swims(x))"
  wrong:
    - "(∃x)(Student(x) → Swims(x))"
    - "(∃x)(Student(x) ∨ Swims(x))"
    - "(∀x)(Student(x) → Swims(x))"
  explanation:
    en: "One and the same object is a student and swims, so ∃ goes with ∧. With →, anything that is not a student would make the formula true."
    zh: "同一个个体既是学生又会游泳，所以 ∃ 与 ∧ 搭配。若用 →，只要存在一个不是学生的个体，公式就为真。"

- id: predicate-swap-arguments
  topic: predicate-logic
  level: easy
  type: true-false
  cognition: understand
  facts: [predicate-arguments]
  text:
    en: "Likes(x, y) means “x likes y”. “Li likes Wang” can be written either as Likes(li, wang) or as Likes(wang, li)."
    zh: "设 Likes(x, y) 表示“x 喜欢 y”，则“小李喜欢小王”既可以写成 Likes(li, wang)，也可以写成 Likes(wang, li)。"
  answer: false
  explanation:
    en: "The order of the arguments is fixed by the definition. Likes(wang, li) says that Wang likes Li."
    zh: "参数的次序由定义确定，不能交换。Likes(wang, li) 表示的是“小王喜欢小李”。"

- id: predicate-only
  topic: predicate-logic
  level: hard
  type: true-false
  cognition: apply
  facts: [predicate-universal-form]
  revealed_by: [resolution, translation]
  text:
    en: "Member(x) means “x is a member” and Votes(x) means “x votes”. The formula (∀x)(Votes(x) → Member(x)) says that nobody but a member votes."
    zh: "设 Member(x) 表示“x 是会员”，Votes(x) 表示“x 有投票权”，则 (∀x)(Votes(x) → Member(x)) 表示“只有会员才有投票权”。"
  answer: true
  explanation:
    en: "Whoever votes is a member. The formula does not say that every member votes."
    zh: "该公式说的是凡有投票权的都是会员，并没有说每个会员都有投票权。"
