# Concept questions (model-written).

- id: reduction-primitive
  topic: problem-reduction
  level: easy
  type: fill-in
  cognition: recall
  facts: [reduction-primitive]
  reveals: [reduction-idea, reduction-operator]
  revealed_by: [and-or]
  text:
    en: "In problem reduction, a subproblem that can be solved directly, with no further reduction, is called a ____ problem."
    zh: "在问题归约中，无须再分解或变换、可以直接求解的子问题称为 ____ 问题。"
  blanks:
    - [{en: "primitive", zh: "本原"}, "primitive problem", "elementary", "atomic", "本原问题", "本元", "本源", "基元", "原子"]
  explanation:
    en: "Reduction ends at primitive problems, whose solutions are known."
    zh: "本原问题的解是已知的，归约到本原问题即告结束。"

- id: reduction-operator
  topic: problem-reduction
  level: easy
  type: single
  cognition: recall
  facts: [reduction-operator]
  reveals: [reduction-idea]
  revealed_by: [and-or]
  text:
    en: "What does an operator do in problem reduction?"
    zh: "在问题归约中，算符的作用是什么？"
  right:
    - {en: "It turns a problem into subproblems", zh: "把问题变换为子问题"}
  wrong:
    - {en: "It estimates the cost of solving a problem", zh: "估计求解问题所需的代价"}
    - {en: "It tests whether a problem is already solved", zh: "检验问题是否已经得到解决"}
    - {en: "It orders the problems waiting to be solved", zh: "对等待求解的问题进行排序"}
  explanation:
    en: "A reduction operator replaces a problem by subproblems whose solutions together solve it. Estimating and ordering belong to the search strategy."
    zh: "归约算符把一个问题替换为一组子问题，解决了这些子问题也就解决了原问题。估计代价和排序是搜索策略的任务。"

- id: reduction-unsolvable
  topic: problem-reduction
  level: medium
  type: single
  cognition: understand
  facts: [reduction-and-or-rule]
  reveals: [reduction-many-solutions]
  revealed_by: [and-or]
  text:
    en: "A node has three children, which are alternative ways to solve it. Exactly when is the node unsolvable?"
    zh: "某节点有三个子节点，它们是求解该节点的三种可选方案。该节点不可解的充要条件是什么？"
  right:
    - {en: "All three children are unsolvable", zh: "三个子节点全都不可解"}
  wrong:
    - {en: "At least one child is unsolvable", zh: "至少有一个子节点不可解"}
    - {en: "At least two children are unsolvable", zh: "至少有两个子节点不可解"}
    - {en: "The leftmost child is unsolvable", zh: "最左边的子节点不可解"}
  explanation:
    en: "One workable alternative is enough, so all must fail. A single failure is fatal when the children are parts that must all be solved."
    zh: "只要有一种方案可行，该节点就可解，所以须全部不可解。子节点之间为“与”关系时，才是一个不可解即不可解。"

- id: reduction-evaluate
  topic: problem-reduction
  level: hard
  type: single
  cognition: apply
  facts: [reduction-evaluate]
  reveals: [reduction-idea]
  text:
    en: "Problem A is solved by solving both B and C, or by solving D. B is solved by solving E or F. D is solved by solving both F and G. Solving which of these sets is enough to solve A?"
    zh: "要解决问题 A，可以同时解决 B 和 C，也可以解决 D。要解决 B，可以解决 E 或 F。要解决 D，须同时解决 F 和 G。解决下列哪一组问题就足以解决 A？"
  right:
    - "{C, F}"
  wrong:
    - "{E, F}"
    - "{E, G}"
    - "{C, G}"
  explanation:
    en: "F solves B, and B with C solves A. Each other set lacks something for both routes: B and C, or F and G."
    zh: "解决了 F 就解决了 B，再加上 C 即可解决 A。其余各组既不能同时解决 B 和 C，也不同时包含 F 和 G。"

- id: reduction-hanoi
  topic: problem-reduction
  level: medium
  type: single
  cognition: understand
  beyond_course: true
  facts: [reduction-hanoi]
  reveals: [reduction-idea, reduction-operator]
  text:
    en: "In the Tower of Hanoi, n discs (n > 1) must go from peg A to peg C, with peg B spare. In the usual reduction, which subproblem is carried out first?"
    zh: "在梵塔（汉诺塔）问题中，要借助 B 柱把 n 个圆盘（n > 1）从 A 柱移到 C 柱。按通常的归约方法，最先完成的子问题是什么？"
  right:
    - {en: "Move the top n − 1 discs from A to B", zh: "把上面 n − 1 个圆盘从 A 移到 B"}
  wrong:
    - {en: "Move the top n − 1 discs from A to C", zh: "把上面 n − 1 个圆盘从 A 移到 C"}
    - {en: "Move the largest disc from A to C", zh: "把最大的圆盘从 A 移到 C"}
    - {en: "Move the largest disc from A to B", zh: "把最大的圆盘从 A 移到 B"}
  explanation:
    en: "The largest disc can move to C only when the others are all on B. They are then moved from B to C."
    zh: "只有其余圆盘都在 B 柱上时，最大的圆盘才能移到 C 柱；之后再把其余圆盘从 B 移到 C。"

- id: reduction-solution-graph
  topic: problem-reduction
  level: medium
  type: multiple
  cognition: understand
  facts: [reduction-solution-graph]
  reveals: [reduction-primitive, reduction-and-or-rule, reduction-state-space, reduction-root, reduction-many-solutions]
  revealed_by: [and-or]
  text:
    en: "Which statements hold for every solution graph of an AND-OR graph?"
    zh: "对于与或图的任意一个解图，下列哪些说法一定成立？"
  right:
    - {en: "It contains the node of the original problem", zh: "它包含初始问题对应的节点"}
    - {en: "Its nodes are all solvable", zh: "其中的节点都是可解节点"}
    - {en: "Its leaves are all primitive problems", zh: "其中没有后继的节点都是终叶节点（本原问题）"}
  wrong:
    - {en: "It is a single path without branches", zh: "它是一条没有分支的路径"}
    - {en: "It contains every solvable node of the graph", zh: "它包含原图中所有的可解节点"}
  explanation:
    en: "A solution graph shows one way of reducing the original problem to primitive ones. It branches where several subproblems are all needed, and leaves out unused alternatives."
    zh: "解图给出把初始问题归约为本原问题的一种方式。它在“与”关系处分支，并且不包含未被选用的方案。"

- id: reduction-state-space
  topic: problem-reduction
  level: hard
  type: true-false
  cognition: understand
  beyond_course: true
  facts: [reduction-state-space]
  reveals: [reduction-and-or-rule]
  text:
    en: "An ordinary state-space graph can be seen as a special AND-OR graph in which the successors of a node are always alternatives."
    zh: "普通的状态空间图可以看作一种特殊的与或图，其中每个节点的各后继之间都是“或”关系。"
  answer: true
  explanation:
    en: "From a state it is enough to reach the goal through any one successor, so a solution graph is simply a path."
    zh: "从某个状态出发，只要经任意一个后继能到达目标即可，此时解图就是一条路径。"

- id: reduction-explain
  topic: problem-reduction
  level: medium
  type: short
  cognition: understand
  facts: [reduction-idea, reduction-operator, reduction-primitive, reduction-and-or-rule]
  revealed_by: [and-or]
  text:
    en: "Explain the idea of problem reduction, and how the solvability of a node in an AND-OR graph follows from that of its children."
    zh: "简述问题归约的基本思想，并说明与或图中如何由子节点的可解性确定父节点的可解性。"
  answer:
    en: "Operators repeatedly decompose or transform a problem into subproblems, until what remains are primitive problems that can be solved directly. A node whose children are joined by AND is solvable when all of them are. A node whose children are alternatives (OR) is solvable when at least one is."
    zh: "用算符把问题不断分解或变换为子问题，直到得到可以直接求解的本原问题。子节点之间为“与”关系时，全部子节点可解，父节点才可解；为“或”关系时，只要有一个子节点可解，父节点就可解。"
  rubric:
    - {en: "A problem is decomposed or transformed into subproblems", zh: "把问题分解或变换为子问题"}
    - {en: "Reduction ends at directly solvable, primitive problems", zh: "归约到可直接求解的本原问题为止"}
    - {en: "AND: all the children must be solvable", zh: "“与”：子节点须全部可解"}
    - {en: "OR: one solvable child is enough", zh: "“或”：有一个子节点可解即可"}
  explanation:
    en: "Problems are reduced from the top down, and solvability is passed from the bottom up."
    zh: "问题自上而下地归约，可解性自下而上地确定。"

- id: reduction-hanoi-count
  topic: problem-reduction
  level: hard
  type: fill-in
  cognition: apply
  facts: [reduction-hanoi-count]
  reveals: [reduction-hanoi, reduction-idea]
  text:
    en: "A Tower of Hanoi problem with n discs (n > 1) is reduced to two problems with n − 1 discs and one move of a single disc. A problem with one disc takes one move. Fully reduced, the problem with 4 discs takes ____ moves."
    zh: "n 个圆盘（n > 1）的梵塔（汉诺塔）问题可归约为两个 n − 1 个圆盘的问题和一次单个圆盘的移动；只有一个圆盘时移动一次即可。4 个圆盘的问题完全归约后，共需移动 ____ 次。"
  blanks:
    - ["15", "fifteen", "十五", "15 次", "15 moves"]
  explanation:
    en: "The count satisfies T(n) = 2T(n − 1) + 1 with T(1) = 1, which gives 3, 7 and 15."
    zh: "移动次数满足 T(n) = 2T(n − 1) + 1，T(1) = 1，依次得 3、7、15。"

- id: reduction-unique
  topic: problem-reduction
  level: easy
  type: true-false
  cognition: understand
  facts: [reduction-many-solutions]
  revealed_by: [and-or]
  text:
    en: "A solvable problem has exactly one solution graph in its AND-OR graph."
    zh: "一个可解的问题在其与或图中恰有一个解图。"
  answer: false
  explanation:
    en: "Where more than one alternative is solvable, each choice gives a different solution graph."
    zh: "若某个节点有多种可解的方案，每种选择都会得到不同的解图。"

- id: reduction-example
  topic: problem-reduction
  level: medium
  type: single
  cognition: understand
  facts: [reduction-idea]
  reveals: [reduction-operator]
  revealed_by: [and-or]
  text:
    en: "Which way of working is an example of problem reduction?"
    zh: "下列哪种做法体现了问题归约的思想？"
  right:
    - {en: "Integrating a sum by integrating each of its terms separately", zh: "把和式的积分化为各项的积分分别求解"}
  wrong:
    - {en: "Finding a root by guessing numbers until one fits the equation", zh: "随机猜测方程的根，直到通过检验"}
    - {en: "Adjusting weights step by step to lower an error", zh: "逐步调整权重，使误差减小"}
    - {en: "Looking up the stored answer to the same problem", zh: "直接查出同一问题已有的答案"}
  explanation:
    en: "The integral is replaced by simpler subproblems whose answers together solve it. The other methods form no subproblems."
    zh: "原积分被化为若干更简单的子问题，它们的解合起来就是原问题的解；其他做法都没有产生子问题。"

- id: reduction-root
  topic: problem-reduction
  level: easy
  type: single
  cognition: recall
  facts: [reduction-root]
  reveals: [reduction-idea]
  revealed_by: [and-or]
  text:
    en: "In the AND-OR graph of a problem reduction, what does the start node stand for?"
    zh: "在问题归约的与或图中，起始节点对应什么？"
  right:
    - {en: "The original problem", zh: "原始问题"}
  wrong:
    - {en: "The easiest subproblem", zh: "最简单的子问题"}
    - {en: "The first operator applied", zh: "最先使用的算符"}
    - {en: "The answer to the problem", zh: "问题的最终答案"}
  explanation:
    en: "Nodes stand for problems. The start node is the problem posed, and its descendants are its subproblems."
    zh: "与或图的节点表示问题：起始节点是要求解的原始问题，其后裔是各级子问题。"

- id: reduction-unsolvable-child
  topic: problem-reduction
  level: hard
  type: true-false
  cognition: understand
  facts: [reduction-and-or-rule]
  reveals: [reduction-idea]
  revealed_by: [and-or]
  text:
    en: "Problem A is solved by solving both B and C, or by solving D. If B is solvable while C and D are not, then A is unsolvable."
    zh: "要解决问题 A，须同时解决 B 和 C，或者解决 D。若 B 可解而 C、D 都不可解，则 A 不可解。"
  answer: true
  explanation:
    en: "The first way needs C as well as B, and the second needs D. Both ways fail."
    zh: "第一种方案除 B 之外还需要 C，第二种方案需要 D，两种方案都行不通。"
