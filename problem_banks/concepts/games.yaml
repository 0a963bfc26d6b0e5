# Concept questions (model-written).

- id: games-opponent
  topic: games
  level: easy
  type: single
  cognition: recall
  facts: [minimax-opponent]
  reveals: [minimax-backup]
  text:
    en: "What does minimax search assume about the opponent?"
    zh: "极大极小搜索假定对手怎样走棋？"
  right:
    - {en: "The opponent picks the move that is best for itself", zh: "对手选择对它自己最有利的走法"}
  wrong:
    - {en: "The opponent picks a legal move at random", zh: "对手随机选择一种合法的走法"}
    - {en: "The opponent repeats its moves from earlier games", zh: "对手重复它在以往对局中采用过的走法"}
    - {en: "The opponent picks the move that is best for both", zh: "对手选择对双方都最有利的走法"}
  explanation:
    en: "Minimax plans against an optimal opponent, whose gain is the player’s loss."
    zh: "极大极小搜索假设对手采取最优策略，而对手的所得就是己方的所失。"

- id: games-best-case
  topic: games
  level: medium
  type: single
  cognition: recall
  facts: [alphabeta-complexity]
  reveals: [alphabeta-ordering]
  text:
    en: "A game tree has branching factor b and depth d. What is the time complexity of α-β search in the best case?"
    zh: "设博弈树的分支因子为 b，深度为 d。在最好情况下，α-β 搜索的时间复杂度是多少？"
  right:
    - '$O(b^{d/2})$'
  wrong:
    - '$O(b^{d}/2)$'
    - '$O((b/2)^{d})$'
    - '$O(d^{b/2})$'
  explanation:
    en: "With the best moves searched first, the exponent is halved, so the same time reaches about twice the depth. That saves far more than half the work."
    zh: "若总是先搜索最好的走法，指数可以减半，同样的时间内能搜索约两倍的深度，节省的工作量远不止一半。"

- id: games-cut
  topic: games
  level: hard
  type: single
  cognition: apply
  facts: [alphabeta-cut]
  reveals: [alphabeta-bounds, minimax-backup, alphabeta-purpose]
  text:
    en: "In α-β search, the first child of the MAX root has returned 5. The second child is a MIN node with the leaves 7, 4, 9 and 2, searched in that order. Which of these leaves are pruned?"
    zh: "在 α-β 搜索中，根节点为 MAX 节点，其第一个子节点的估值已求出，为 5。第二个子节点是 MIN 节点，它的叶节点依次为 7、4、9、2。按此顺序搜索，哪些叶节点被剪掉？"
  right:
    - {en: "9 and 2", zh: "9 和 2"}
  wrong:
    - {en: "4, 9 and 2", zh: "4、9 和 2"}
    - {en: "Just 9", zh: "只有 9"}
    - {en: "None of the leaves", zh: "没有叶节点被剪掉"}
  explanation:
    en: "After 7 the MIN node might still beat 5. After 4 it is worth at most 4, so the rest are cut; the 4 itself had to be examined."
    zh: "考察 7 之后，该 MIN 节点仍可能大于 5；考察 4 之后，它的值至多为 4，其余叶节点被剪掉。4 本身是被考察过的。"

- id: games-alpha-meaning
  topic: games
  level: medium
  type: single
  cognition: understand
  facts: [alphabeta-bounds]
  reveals: [minimax-backup]
  text:
    en: "Values are given from MAX’s point of view. What does α stand for in α-β search?"
    zh: "设估值都是对 MAX 方而言的。α-β 搜索中的 α 值表示什么？"
  right:
    - {en: "A lower bound on what MAX can secure", zh: "MAX 方所能保证的得分的下界"}
  wrong:
    - {en: "An upper bound on what MAX can secure", zh: "MAX 方所能保证的得分的上界"}
    - {en: "The mean value of the leaves seen so far", zh: "目前已考察的叶节点的平均值"}
    - {en: "The largest value of the leaves seen so far", zh: "目前已考察的叶节点的最大值"}
  explanation:
    en: "α is the value of MAX’s best choice so far along the path, so MAX gets at least that. The largest leaf may be one that MIN would avoid."
    zh: "α 是当前路径上 MAX 方已找到的最好选择的值，MAX 方至少能得到它。值最大的叶节点则可能被 MIN 方避开。"

- id: games-assumptions
  topic: games
  level: easy
  type: multiple
  cognition: recall
  facts: [minimax-assumptions]
  revealed_by: [minimax]
  text:
    en: "For what kind of game is basic minimax search designed? Choose the properties that it assumes."
    zh: "基本的极大极小搜索适用于具有哪些特点的博弈？"
  right:
    - {en: "Two players move in turn", zh: "双方轮流走步"}
    - {en: "One player’s gain is the other’s loss", zh: "一方的所得就是另一方的所失"}
    - {en: "Both players see the whole position", zh: "双方都了解完整的局面"}
  wrong:
    - {en: "Dice help to decide the outcome of moves", zh: "走步的结果与掷骰子有关"}
    - {en: "The players work towards a shared goal", zh: "双方为共同的目标而合作"}
  explanation:
    en: "Minimax assumes a deterministic, two-player, zero-sum game of perfect information. Chance needs an extended method."
    zh: "极大极小搜索针对二人零和、全信息、非偶然的博弈；含有随机因素的博弈需要扩展的方法。"

- id: games-same-value
  topic: games
  level: medium
  type: true-false
  cognition: understand
  facts: [alphabeta-same-value]
  reveals: [alphabeta-purpose]
  text:
    en: "Because it skips branches, α-β search may give the root a different value from minimax search of the same tree."
    zh: "由于跳过了一些分支，α-β 搜索得到的根节点值可能与对同一棵树进行极大极小搜索的结果不同。"
  answer: false
  explanation:
    en: "Only branches that cannot affect the root’s value are cut, so the value is exactly the same."
    zh: "被剪掉的只是不会影响根节点值的分支，因此两者的根节点值完全相同。"

- id: games-ordering
  topic: games
  level: easy
  type: true-false
  cognition: understand
  facts: [alphabeta-ordering]
  text:
    en: "The number of nodes that α-β search prunes can depend on the order in which moves are examined."
    zh: "α-β 搜索剪掉的节点数可能随考察走法的顺序而改变。"
  answer: true
  explanation:
    en: "Good moves examined early give tight bounds early, and so more cuts."
    zh: "先考察好的走法，就能较早得到较紧的界，从而剪掉更多的分支。"

- id: games-root-value
  topic: games
  level: medium
  type: fill-in
  cognition: apply
  facts: [minimax-backup]
  text:
    en: "The root of a game tree is a MAX node with three MIN children, whose leaves are (3, 9), (6, 5) and (8, 2). The minimax value of the root is ____."
    zh: "某博弈树的根节点是 MAX 节点，它有三个 MIN 子节点，其叶节点的值分别为 (3, 9)、(6, 5) 和 (8, 2)。根节点的估值是 ____。"
  blanks:
    - ["5", "five", "五"]
  explanation:
    en: "The MIN nodes are worth 3, 5 and 2, and MAX takes the largest of these."
    zh: "三个 MIN 节点的值分别为 3、5、2，MAX 节点取其中的最大值。"

- id: games-terms
  topic: games
  level: easy
  type: matching
  cognition: recall
  facts: [minimax-backup, games-evaluation, alphabeta-purpose]
  reveals: [minimax-opponent, alphabeta-same-value]
  revealed_by: [alpha-beta]
  text:
    en: "Match each term of game search with its role."
    zh: "将博弈搜索中的术语与其作用对应起来。"
  pairs:
    - [{en: "MAX node", zh: "MAX 节点"}, {en: "Takes the largest value of its children", zh: "取子节点值中的最大者"}]
    - [{en: "MIN node", zh: "MIN 节点"}, {en: "Takes the smallest value of its children", zh: "取子节点值中的最小者"}]
    - [{en: "Static evaluation function", zh: "静态评估函数"}, {en: "Scores a position at the depth limit", zh: "为达到深度限制的局面打分"}]
    - [{en: "α-β pruning", zh: "α-β 剪枝"}, {en: "Skips branches that cannot affect the decision", zh: "跳过不影响决策的分支"}]
  explanation:
    en: "Positions at the depth limit are scored, and the scores are backed up by maxima and minima. Pruning avoids needless parts of this work."
    zh: "先为达到深度限制的局面打分，再交替取极大、极小值向上倒推；剪枝省去其中不必要的部分。"

- id: games-why-cut
  topic: games
  level: hard
  type: short
  cognition: understand
  facts: [alphabeta-cut, alphabeta-bounds, alphabeta-same-value]
  reveals: [alphabeta-purpose, minimax-backup, minimax-opponent]
  revealed_by: [alpha-beta]
  text:
    en: "State when α-β search stops examining the children of a MIN node, and explain why this is safe."
    zh: "说明 α-β 搜索在什么条件下停止考察一个 MIN 节点的其余子节点，并解释为什么这样做不影响结果。"
  answer:
    en: "It stops when the MIN node’s current value (its β) is less than or equal to the α of a MAX ancestor. Further children cannot raise the MIN node’s value. MAX already has an alternative worth at least α, so it gains nothing by entering this node, whatever the remaining children are."
    zh: "当该 MIN 节点的当前值（β 值）小于或等于某个 MAX 祖先节点的 α 值时，即可停止。继续考察其余子节点不会使该 MIN 节点的值增大；而 MAX 方已有一个至少为 α 的选择，无论其余子节点取何值，走到该节点都不会更好。"
  rubric:
    - {en: "The MIN node’s current value is ≤ the α of a MAX ancestor", zh: "MIN 节点的当前值 ≤ 某个 MAX 祖先节点的 α 值"}
    - {en: "The MIN node’s value cannot rise afterwards", zh: "此后该 MIN 节点的值不会增大"}
    - {en: "MAX already has an alternative at least as good", zh: "MAX 方已有不差于它的其他选择"}
  explanation:
    en: "The cut compares an upper bound on this node with a lower bound that MAX has already secured."
    zh: "剪枝的依据是：该节点值的上界已不超过 MAX 方已经得到保证的下界。"

- id: games-depth-limit
  topic: games
  level: medium
  type: single
  cognition: understand
  facts: [games-evaluation]
  text:
    en: "Why does a chess program usually stop at a limited depth and estimate the positions there?"
    zh: "下棋程序为什么通常只搜索到一定的深度，再对那里的局面进行估值？"
  right:
    - {en: "The full game tree is too large", zh: "完整的博弈树过于庞大"}
  wrong:
    - {en: "Estimates are more exact than final results", zh: "估值比终局的结果更加准确"}
    - {en: "Later moves have no effect on who wins", zh: "更靠后的走法不影响胜负"}
    - {en: "The opponent’s legal moves are unknown", zh: "无法知道对手有哪些合法走法"}
  explanation:
    en: "The tree grows exponentially with depth, so it cannot be searched to the end. An estimate stands in for the true result."
    zh: "博弈树的规模随深度呈指数增长，无法搜索到终局，只能用估值代替真实结果。"

- id: games-weak-opponent
  topic: games
  level: hard
  type: single
  cognition: understand
  facts: [minimax-guarantee]
  reveals: [minimax-opponent]
  text:
    en: "Searching a game tree to the end gives the root the minimax value v. MAX follows the minimax strategy, but MIN may make mistakes. What is certain about MAX’s final score?"
    zh: "把一棵博弈树搜索到终局，得到根节点的极大极小值为 v。MAX 方始终按极大极小策略走棋，而 MIN 方可能失误。关于 MAX 方的最终得分，可以肯定什么？"
  right:
    - {en: "It is at least v", zh: "不低于 v"}
  wrong:
    - {en: "It is no more than v", zh: "不会高于 v"}
    - {en: "It is exactly equal to v", zh: "恰好等于 v"}
    - {en: "It is strictly greater than v", zh: "严格大于 v"}
  explanation:
    en: "v is what MAX gets against the best defence. Other play by MIN can leave the score the same or raise it."
    zh: "v 是对手采取最优应对时 MAX 方的得分；MIN 方改用其他走法，得分只会不变或更高。"
