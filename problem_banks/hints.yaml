# What a student is told in practice. No text here depends on a problem's answer.

# How to type each type of answer, in plain text.
typing:
  Numbers: {en: "Type a number as 0.5 or 1/2. Put spaces or commas between entries, and each row on a line of its own.", zh: "数可以写成 0.5 或 1/2；元素之间用空格或逗号分开，矩阵每行写一行。"}
  Size: {en: "Type it as ROWS x COLUMNS, such as 17x19.", zh: "请写成“行数x列数”，如 17x19。"}
  Volume: {en: "Type it as HEIGHT x WIDTH x CHANNELS, such as 17x19x3.", zh: "请写成“高x宽x通道数”，如 17x19x3。"}
  Count: {en: "Type one whole number.", zh: "请写一个整数。"}
  Choice: {en: "Type one name.", zh: "请写一个名称。"}
  Decision: {en: "Type yes or no, or true or false.", zh: "请写“是”或“否”，或者“对”或“错”。"}
  Subset: {en: "Type the names with commas between them.", zh: "请写出各名称，用逗号分开。"}
  Terms: {en: "Use the problem's own names, with commas between several.", zh: "请使用题目中的名称，多个名称用逗号分开。"}
  Labels: {en: "Type each node with its label, such as X=3, Y<=5, Z>=2.", zh: "请写出各结点及其标注，如 X=3, Y<=5, Z>=2。"}
  Cuts: {en: "Type each node with its cut, such as X: alpha, Y: beta.", zh: "请写出各结点及其剪枝类型，如 X: alpha, Y: beta。"}
  Evaluations: {en: "Type each node with its g, h and f, such as X(1, 2, 3); Y(2, 2, 4).", zh: "请写出各结点及其 g、h、f 值，如 X(1, 2, 3); Y(2, 2, 4)。"}
  Triples: {en: "Type each triple as (head, relation, tail), with semicolons between them.", zh: "每个三元组写成 (头实体, 关系, 尾实体)，用分号分开。"}
  Successors: {en: "Type each state in brackets, with commas between them.", zh: "每个状态写在一对括号里，用逗号分开。"}
  Plan: {en: "Type each state in brackets, with -> between them.", zh: "每个状态写在一对括号里，用 -> 连接。"}
  Letters: {en: "Type just the letter or letters.", zh: "只写选项的字母。"}
  Matching: {en: "Type one letter for each number, in order, with commas between them.", zh: "按编号顺序各写一个字母，用逗号分开。"}
  Blanks: {en: "Put semicolons between the answers to several blanks.", zh: "多个空的答案用分号分开。"}
  Claim: {en: "You can type ~ & | -> <-> forall exists for ¬ ∧ ∨ → ↔ ∀ ∃.", zh: "¬ ∧ ∨ → ↔ ∀ ∃ 可以分别写成 ~ & | -> <-> forall exists。"}
  Unifier: {en: "Type the bindings in braces, such as {t1/v1, t2/v2}, or say that there is no unifier.", zh: "把置换写在花括号里，如 {t1/v1, t2/v2}；或者写“不可合一”。"}
  Clauses: {en: "Type one clause a line. You can type ~ for ¬ and | for ∨.", zh: "每行写一个子句；¬ 可以写成 ~，∨ 可以写成 |。"}
  Proof: {en: "Type one derived clause a line, and NIL for the empty one. You can type ~ for ¬ and | for ∨.", zh: "每行写一个归结式，空子句写 NIL；¬ 可以写成 ~，∨ 可以写成 |。"}
  Witness: {en: "Type one name or term.", zh: "请写一个名称或项。"}

# The first hint where a kind has none of its own, in Markdown.
methods:
  Answer: {en: "Write down what is given and which rule the statement names, then apply it one step at a time.", zh: "先写下已知条件和题目指定的规则，再一步一步地应用它。"}
  Letters: {en: "Answer in your own words before you look at the options. Then test each option by itself against the definition.", zh: "先不看选项，用自己的话回答；再对照定义逐个检验选项。"}
  Decision: {en: "Recall the definition, and look for a counter-example. One false detail makes the whole claim false.", zh: "回想定义，并试着找一个反例。只要有一处不对，整个说法就不成立。"}
  Matching: {en: "Begin with the pairs that you are sure of, and see what is left for the others.", zh: "先配好有把握的几项，再看剩下的。"}
  Blanks: {en: "Decide what sort of thing each blank is (a name, a number, a method), and use the course's own term.", zh: "先判断每个空要填什么（名称、数还是方法），再用课程中的术语作答。"}
  Essay: {en: "Define the terms in the question, say how it works or why, and give an example.", zh: "先解释题中的术语，再说明原理或理由，最后举一个例子。"}

# The first hint by kind, and by a part's name less its number, in Markdown.
kinds: {}
