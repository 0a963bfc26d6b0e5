# Concept questions (model-written).

- id: unification-purpose
  topic: unification
  level: easy
  type: single
  cognition: recall
  facts: [unify-definition]
  revealed_by: [unification]
  text:
    en: "What does it mean to unify two expressions?"
    zh: "对两个表达式进行合一，是指什么？"
  right:
    - {en: "To find a substitution that makes them exactly the same", zh: "寻找一个置换，使两个表达式变得完全相同"}
  wrong:
    - {en: "To find an interpretation that makes both true", zh: "寻找一个解释，使两者同时为真"}
    - {en: "To join them into one formula with a conjunction", zh: "用合取词把两者连接成一个公式"}
    - {en: "To rename their variables so that none is shared", zh: "对变元换名，使两者不含相同的变元"}
  explanation:
    en: "Unification is syntactic: terms replace variables until the expressions are the same. Truth plays no part in it."
    zh: "合一是形式上的操作：用项替换变元，使表达式变得相同，与真假无关。"

- id: unification-apply
  topic: unification
  level: medium
  type: single
  cognition: apply
  facts: [unify-apply]
  text:
    en: "Here t/x puts the term t in place of the variable x. A substitution makes its replacements at once. What results from applying {f(y)/x, a/y} to P(x, y)?"
    zh: "记号 t/x 表示用项 t 替换变元 x，各项替换同时进行。对 P(x, y) 施行置换 {f(y)/x, a/y}，结果是什么？"
  right:
    - "P(f(y), a)"
  wrong:
    - "P(f(a), a)"
    - "P(f(y), y)"
    - "P(a, f(y))"
  explanation:
    en: "The replacements are made simultaneously, so the y brought in by f(y) is not replaced again."
    zh: "置换中的各个替换是同时进行的，由 f(y) 引入的 y 不再被替换。"

- id: unification-most-general
  topic: unification
  level: hard
  type: single
  cognition: apply
  facts: [unify-mgu]
  reveals: [unify-mgu-name, unify-definition]
  text:
    en: "x, y and z are variables, a is a constant, and t/x puts t in place of x. Which is a most general unifier of P(x, f(y)) and P(a, f(z))?"
    zh: "设 x、y、z 是变元，a 是常量，t/x 表示用 t 替换 x。下列哪个是 P(x, f(y)) 与 P(a, f(z)) 的最一般合一？"
  right:
    - "{a/x, z/y}"
  wrong:
    - "{a/x, a/y, a/z}"
    - "{a/x, f(z)/y}"
    - "{a/x}"
  explanation:
    en: "x must become a, and y and z need only become the same. Binding both to a also unifies the expressions, but is less general."
    zh: "x 必须换成 a，而 y 与 z 只需变得相同。把两者都换成 a 虽然也能合一，但不是最一般的。"

- id: unification-occurs
  topic: unification
  level: medium
  type: single
  cognition: understand
  facts: [unify-occurs]
  reveals: [unify-definition, predicate-steps]
  text:
    en: "x is a variable, and is the same variable in both expressions. Why can P(x) and P(f(x)) not be unified?"
    zh: "设 x 是变元，且两式中的 x 是同一个变元。P(x) 与 P(f(x)) 为什么不能合一？"
  right:
    - {en: "x occurs in the term that would replace it", zh: "x 出现在要替换它的项中"}
  wrong:
    - {en: "A variable cannot be replaced by a function term", zh: "变元不能用函数项来替换"}
    - {en: "The predicates have different numbers of arguments", zh: "两个谓词的参数个数不相同"}
    - {en: "Neither expression contains a constant symbol", zh: "两个表达式中都不含有任何常量符号"}
  explanation:
    en: "Whatever replaces x, the second argument has one more f than the first. A function term without x, such as f(y), could replace x."
    zh: "无论用什么替换 x，后一式总比前一式多一层 f。不含 x 的函数项（如 f(y)）是可以替换 x 的。"

- id: unification-which-pairs
  topic: unification
  level: hard
  type: multiple
  cognition: apply
  facts: [unify-pairs]
  text:
    en: "x and y are variables, and a and b are distinct constants. Which pairs can be unified?"
    zh: "设 x、y 是变元，a、b 是不同的常量。下列哪些表达式对可以合一？"
  right:
    - {en: "P(x, b) and P(a, y)", zh: "P(x, b) 与 P(a, y)"}
    - {en: "P(x, f(x)) and P(a, y)", zh: "P(x, f(x)) 与 P(a, y)"}
  wrong:
    - {en: "P(x, x) and P(a, b)", zh: "P(x, x) 与 P(a, b)"}
    - {en: "P(f(x), a) and P(g(y), a)", zh: "P(f(x), a) 与 P(g(y), a)"}
    - {en: "P(x, a) and P(f(y), b)", zh: "P(x, a) 与 P(f(y), b)"}
  explanation:
    en: "{a/x, b/y} and {a/x, f(a)/y} unify the two pairs with P(a, y). The others would need a to equal b, or f to equal g."
    zh: "含 P(a, y) 的两对可分别用 {a/x, b/y} 和 {a/x, f(a)/y} 合一；其余各对都要求 a 与 b 相同或 f 与 g 相同。"

- id: unification-constant
  topic: unification
  level: easy
  type: true-false
  cognition: understand
  facts: [unify-variables-only]
  reveals: [unify-definition]
  revealed_by: [unification]
  text:
    en: "A substitution may replace one constant by another in order to make two expressions agree."
    zh: "为使两个表达式一致，置换可以把一个常量替换为另一个常量。"
  answer: false
  explanation:
    en: "Only variables are replaced. Two different constants in the same position make unification fail."
    zh: "置换只能替换变元。同一位置上出现两个不同的常量时，合一失败。"

- id: unification-unique
  topic: unification
  level: medium
  type: true-false
  cognition: recall
  beyond_course: true
  facts: [unify-mgu-unique]
  reveals: [unify-mgu-name, unify-definition]
  text:
    en: "Any two most general unifiers of the same expressions give results that differ at most in the names of variables."
    zh: "用同一组表达式的任意两个最一般合一进行置换，所得的结果至多只有变元名称的差别。"
  answer: true
  explanation:
    en: "A most general unifier is unique up to renaming. For P(x) and P(y), both {y/x} and {x/y} are most general."
    zh: "在不计变元换名的意义下，最一般合一是唯一的。例如 {y/x} 和 {x/y} 都是 P(x) 与 P(y) 的最一般合一。"

- id: unification-mgu-name
  topic: unification
  level: easy
  type: fill-in
  cognition: recall
  facts: [unify-mgu-name]
  reveals: [unify-mgu]
  revealed_by: [unification]
  text:
    en: "If every unifier of some expressions can be obtained by following their unifier σ with a further substitution, σ is called their ____ unifier."
    zh: "设 σ 是一组表达式的合一。若该组表达式的任一合一都可由 σ 再复合某个置换得到，则称 σ 为它们的 ____ 合一。"
  blanks:
    - [{en: "most general", zh: "最一般"}, "most-general", "the most general", "most general unifier", "MGU", "最一般的", "最一般合一", "最一般合一置换", "最一般合一者", "最通用", "最通用的", "最广", "最广泛", "最普遍", "最简单"]
  explanation:
    en: "The most general unifier commits to no more than is needed to make the expressions identical."
    zh: "最一般合一只作使表达式相同所必需的替换。"

- id: unification-binding
  topic: unification
  level: medium
  type: fill-in
  cognition: apply
  facts: [unify-binding]
  text:
    en: "x and y are variables and a is a constant. When Q(x, g(x)) and Q(a, y) are unified, the variable-free term that y finally stands for is ____."
    zh: "设 x、y 是变元，a 是常量。Q(x, g(x)) 与 Q(a, y) 合一后，y 最终被替换成的不含变元的项是 ____。"
  blanks:
    - ["g(a)", "g(a)/y", "{g(a)/y}", "{a/x, g(a)/y}", "y=g(a)", "{y=g(a)}"]
  explanation:
    en: "The first arguments bind x to a. That turns g(x) into g(a), to which y is then bound."
    zh: "由第一个参数得 x 换成 a，于是 g(x) 变为 g(a)，y 随之换成 g(a)。"

- id: unification-outcomes
  topic: unification
  level: medium
  type: matching
  cognition: apply
  facts: [unify-outcomes]
  reveals: [unify-occurs, unify-variables-only, unify-pairs]
  text:
    en: "x and y are variables, a and b are distinct constants, and t/x puts t in place of x. A variable is the same one in both expressions of a pair. Match each pair with the outcome of unifying it."
    zh: "设 x、y 是变元，a、b 是不同的常量，t/x 表示用 t 替换 x。每对表达式中的同名变元是同一个变元。将各表达式对与其合一结果对应起来。"
  pairs:
    - [{en: "P(x, y) and P(a, b)", zh: "P(x, y) 与 P(a, b)"}, "{a/x, b/y}"]
    - [{en: "P(x, x) and P(y, a)", zh: "P(x, x) 与 P(y, a)"}, "{a/x, a/y}"]
    - [{en: "P(x, a) and P(b, y)", zh: "P(x, a) 与 P(b, y)"}, "{b/x, a/y}"]
    - [{en: "P(x, b) and P(a, x)", zh: "P(x, b) 与 P(a, x)"}, {en: "No unifier", zh: "不可合一"}]
  explanation:
    en: "Compare the arguments in turn, applying each binding to both expressions. In P(x, b) and P(a, x), x would have to be both a and b."
    zh: "逐个比较参数，并把每次得到的替换用于两个表达式。对 P(x, b) 与 P(a, x)，x 须同时是 a 和 b，故不可合一。"

- id: unification-different-predicates
  topic: unification
  level: medium
  type: true-false
  cognition: understand
  facts: [unify-variables-only]
  reveals: [unify-definition]
  revealed_by: [unification]
  text:
    en: "x is a variable and a is a constant. A suitable substitution can unify P(x) and Q(a)."
    zh: "设 x 是变元，a 是常量。选取适当的置换，可以使 P(x) 与 Q(a) 合一。"
  answer: false
  explanation:
    en: "A substitution replaces only variables, so the predicates P and Q stay different."
    zh: "置换只替换变元，谓词 P 与 Q 始终不同，因此不可合一。"
