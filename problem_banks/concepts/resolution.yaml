# Concept questions (model-written).

- id: resolution-clause
  topic: resolution
  level: easy
  type: single
  cognition: recall
  facts: [clause-definition]
  revealed_by: [resolution]
  text:
    en: "In resolution, what is a clause?"
    zh: "在归结原理中，什么是子句？"
  right:
    - {en: "A disjunction of literals", zh: "文字的析取式"}
  wrong:
    - {en: "A conjunction of literals", zh: "文字的合取式"}
    - {en: "A conjunction of disjunctions", zh: "析取式的合取"}
    - {en: "A disjunction of conjunctions", zh: "合取式的析取"}
  explanation:
    en: "A clause joins literals by ∨. It is the clauses of a clause set that are joined by ∧."
    zh: "子句是文字的析取；子句集中的各个子句之间才是合取关系。"

- id: resolution-refutation
  topic: resolution
  level: medium
  type: single
  cognition: understand
  facts: [resolution-refutation]
  revealed_by: [resolution]
  text:
    en: "To prove by resolution refutation that G follows from the premises F, which formula is converted to clauses?"
    zh: "用归结反演证明 G 是前提 F 的逻辑结论时，应把哪个公式化为子句集？"
  right:
    - "F ∧ ¬G"
  wrong:
    - "F ∧ G"
    - "¬F ∧ G"
    - "¬F ∨ G"
  explanation:
    en: "G follows from F exactly when F ∧ ¬G is unsatisfiable. ¬F ∨ G is the claim to be proved, and it is its negation that is refuted."
    zh: "G 是 F 的逻辑结论，当且仅当 F ∧ ¬G 不可满足。¬F ∨ G 是待证的命题，要反驳的是它的否定。"

- id: resolution-first-order-step
  topic: resolution
  level: medium
  type: single
  cognition: apply
  facts: [resolution-resolvent]
  reveals: [clause-definition]
  text:
    en: "x is a variable, and a and b are constants. What is the resolvent of ¬P(x) ∨ Q(x) and P(a) ∨ R(b)?"
    zh: "设 x 是变元，a、b 是常量。¬P(x) ∨ Q(x) 与 P(a) ∨ R(b) 的归结式是什么？"
  right:
    - "Q(a) ∨ R(b)"
  wrong:
    - "Q(x) ∨ R(b)"
    - "Q(a) ∧ R(b)"
    - "Q(b) ∨ R(a)"
  explanation:
    en: "The unifier {a/x} is applied to the whole of both clauses, so Q(x) becomes Q(a). The remaining literals are joined by ∨."
    zh: "合一置换 {a/x} 要作用于整个子句，因此 Q(x) 变为 Q(a)；剩余的文字以析取连接。"

- id: resolution-skolem
  topic: resolution
  level: hard
  type: single
  cognition: apply
  beyond_course: true
  facts: [resolution-skolem]
  revealed_by: [clause-form]
  text:
    en: "a is a new constant and f a new function. Which clause results from Skolemising (∀x)(∃y)P(x, y)?"
    zh: "设 a 是新的常量，f 是新的函数。对 (∀x)(∃y)P(x, y) 进行 Skolem 化，得到哪个子句？"
  right:
    - "P(x, f(x))"
  wrong:
    - "P(x, a)"
    - "P(f(y), y)"
    - "P(a, f(a))"
  explanation:
    en: "y lies in the scope of ∀x and may depend on x, so it becomes f(x). A constant would claim that one y serves for every x."
    zh: "y 位于 ∀x 的辖域内，可能依赖于 x，应换成 f(x)。若换成常量，就成了同一个 y 对所有 x 都适用。"

- id: resolution-properties
  topic: resolution
  level: hard
  type: multiple
  cognition: understand
  facts: [resolution-properties]
  reveals: [resolution-empty-clause, resolution-empty-meaning, resolution-refutation, resolution-two-pairs, resolution-complementary]
  revealed_by: [resolution]
  text:
    en: "Which statements about resolution are correct?"
    zh: "关于归结原理，下列哪些说法是正确的？"
  right:
    - {en: "A resolvent is a logical consequence of its parents", zh: "归结式是其亲本子句的逻辑结论"}
    - {en: "A clause set from which the empty clause is derived is unsatisfiable", zh: "能归结出空子句的子句集是不可满足的"}
  wrong:
    - {en: "A resolvent is logically equivalent to each of its parents", zh: "归结式与它的每个亲本子句都逻辑等价"}
    - {en: "One step removes both P, ¬P and Q, ¬Q from P ∨ Q and ¬P ∨ ¬Q", zh: "一步归结可以同时消去 P ∨ Q 与 ¬P ∨ ¬Q 中的两对互补文字"}
    - {en: "A clause must be discarded once it has been used", zh: "子句参加一次归结后就须删去"}
  explanation:
    en: "A resolvent follows from its parents, so deriving the empty clause shows a contradiction. A step removes one complementary pair, and a clause may be used many times."
    zh: "归结式是亲本子句的逻辑结论，所以归结出空子句就说明子句集有矛盾。一步归结只消去一对互补文字；同一子句可以多次使用。"

- id: resolution-two-pairs
  topic: resolution
  level: hard
  type: true-false
  cognition: understand
  facts: [resolution-two-pairs]
  reveals: [resolution-empty-clause, clause-definition]
  revealed_by: [resolution]
  text:
    en: "The clauses P ∨ Q and ¬P ∨ ¬Q resolve to give the empty clause."
    zh: "子句 P ∨ Q 与 ¬P ∨ ¬Q 归结可得空子句。"
  answer: false
  explanation:
    en: "One step removes one complementary pair, giving Q ∨ ¬Q or P ∨ ¬P. Both clauses hold when P is true and Q false, so there is no contradiction."
    zh: "一次归结只能消去一对互补文字，得到 Q ∨ ¬Q 或 P ∨ ¬P。P 真 Q 假时两个子句都为真，并无矛盾。"

- id: resolution-empty-meaning
  topic: resolution
  level: medium
  type: true-false
  cognition: understand
  facts: [resolution-empty-meaning]
  reveals: [resolution-empty-clause]
  revealed_by: [resolution]
  text:
    en: "A clause set that contains the empty clause is always unsatisfiable."
    zh: "含有空子句的子句集一定是不可满足的。"
  answer: true
  explanation:
    en: "The empty clause has no literal that could make it true, and a set is satisfied only if all its clauses are."
    zh: "空子句不含任何可以使它为真的文字，而子句集被满足要求其中每个子句都为真。"

- id: resolution-complementary
  topic: resolution
  level: easy
  type: fill-in
  cognition: recall
  facts: [resolution-complementary]
  revealed_by: [resolution]
  text:
    en: "An atom and its negation, such as P and ¬P, are called ____ literals."
    zh: "一个原子公式与它的否定（如 P 与 ¬P）称为 ____ 文字。"
  blanks:
    - [{en: "complementary", zh: "互补"}, "complement", "complementary literals", "opposite", "互补文字", "互补的", "互补对", "互否"]
  explanation:
    en: "A resolution step removes one pair of complementary literals from two clauses."
    zh: "每一步归结都从两个子句中消去一对互补文字。"

- id: resolution-goal-clause
  topic: resolution
  level: easy
  type: fill-in
  cognition: recall
  facts: [resolution-empty-clause]
  reveals: [resolution-empty-meaning]
  revealed_by: [resolution]
  text:
    en: "A resolution refutation succeeds when it derives the ____ clause."
    zh: "在归结反演中，一旦归结出 ____ 子句，证明即告成功。"
  blanks:
    - [{en: "empty", zh: "空"}, "empty clause", "the empty clause", "null", "NIL", "□", "⊥", "{}", "false", "空子句", "空的", "空（NIL）", "NIL 子句", "空子句 NIL"]
  explanation:
    en: "The empty clause, written NIL or □, is a contradiction."
    zh: "空子句记作 NIL 或 □，它表示矛盾。"

- id: resolution-steps
  topic: resolution
  level: medium
  type: short
  cognition: recall
  facts: [resolution-refutation, resolution-empty-clause]
  reveals: [resolution-empty-meaning, resolution-complementary, resolution-properties]
  revealed_by: [resolution]
  text:
    en: "List the steps of proving a conclusion from premises by resolution refutation."
    zh: "简述用归结反演由前提证明结论的步骤。"
  answer:
    en: "Write the premises and the conclusion as formulas. Negate the conclusion and add it to the premises. Convert the formulas to a clause set. Resolve pairs of clauses repeatedly, adding each resolvent to the set. If the empty clause appears, the set is unsatisfiable and the conclusion is proved."
    zh: "把前提和结论表示为公式；否定结论，并将其加入前提；把这些公式化为子句集；反复对子句进行归结，并把归结式加入子句集。若得到空子句，则子句集不可满足，结论得证。"
  rubric:
    - {en: "Negate the conclusion and add it to the premises", zh: "否定结论并加入前提"}
    - {en: "Convert to a clause set", zh: "化为子句集"}
    - {en: "Resolve repeatedly, keeping the resolvents", zh: "反复归结，并保留归结式"}
    - {en: "The empty clause proves the conclusion", zh: "得到空子句则结论得证"}
  explanation:
    en: "It is a proof by contradiction: the premises cannot hold together with the negated conclusion."
    zh: "归结反演是一种反证法：前提与结论的否定不能同时成立。"

- id: resolution-propositional-step
  topic: resolution
  level: easy
  type: single
  cognition: apply
  facts: [resolution-resolvent]
  reveals: [clause-definition]
  text:
    en: "What is the resolvent of the clauses P ∨ ¬Q and Q ∨ R?"
    zh: "子句 P ∨ ¬Q 与 Q ∨ R 的归结式是什么？"
  right:
    - "P ∨ R"
  wrong:
    - "P ∧ R"
    - "¬P ∨ ¬R"
    - "P ∨ ¬Q ∨ R"
  explanation:
    en: "¬Q and Q are both removed, and the remaining literals are joined by ∨."
    zh: "消去 ¬Q 和 Q，再把剩余的文字以析取连接。"

- id: resolution-unsatisfiable-set
  topic: resolution
  level: medium
  type: single
  cognition: apply
  facts: [resolution-unsatisfiable-set]
  reveals: [clause-definition]
  text:
    en: "Which of these clause sets is unsatisfiable?"
    zh: "下列哪个子句集是不可满足的？"
  right:
    - "{P ∨ Q, ¬P ∨ Q, ¬Q}"
  wrong:
    - "{P ∨ Q, ¬P ∨ Q, ¬P}"
    - "{P ∨ Q, ¬P ∨ ¬Q, ¬Q}"
    - "{P ∨ ¬Q, ¬P ∨ Q, P}"
  explanation:
    en: "P ∨ Q and ¬P ∨ Q resolve to Q, which contradicts ¬Q. Each of the other sets is true under some assignment."
    zh: "P ∨ Q 与 ¬P ∨ Q 归结得 Q，与 ¬Q 矛盾。其余各子句集都存在使其为真的赋值。"

- id: resolution-first-order-chain
  topic: resolution
  level: hard
  type: single
  cognition: apply
  facts: [resolution-resolvent]
  reveals: [clause-definition]
  text:
    en: "x and y are variables and a is a constant. What is the resolvent of ¬P(x, f(x)) ∨ Q(x) and P(a, y) ∨ R(y)?"
    zh: "设 x、y 是变元，a 是常量。¬P(x, f(x)) ∨ Q(x) 与 P(a, y) ∨ R(y) 的归结式是什么？"
  right:
    - "Q(a) ∨ R(f(a))"
  wrong:
    - "Q(a) ∨ R(f(x))"
    - "Q(f(a)) ∨ R(a)"
    - "Q(x) ∨ R(f(a))"
  explanation:
    en: "The most general unifier is {a/x, f(a)/y}, and it applies to the literals that remain in both clauses."
    zh: "最一般合一是 {a/x, f(a)/y}，它要作用于两个子句中剩余的全部文字。"
