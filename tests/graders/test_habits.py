"""Answers in students' own habits, all model-written. In the tables ¶ is a line break, and § parts two answers."""

from functools import cache

import pytest
from hypothesis import given, settings, strategies

from generator.kind import attempt
from generator.registry import read_problem
from graders.marking import mark
from tests.helpers import KINDS, drawn

LAYERS = [
    {"weights": [[1, 2], [2, -3], [3, 0]], "bias": [1, 2, 4], "activation": "relu"},
    {"weights": [[1, 5, -1]], "bias": [3], "activation": "sigmoid"},
]
EDGES = [["S", "A", 1], ["S", "B", 4], ["A", "C", 2], ["B", "G", 5], ["C", "G", 4], ["A", "D", 9]]
CNN = [{"type": "conv", "filters": 6, "kernel": 5}, {"type": "pool", "window": 2}, {"type": "fc", "units": 10}]
ANIMALS = {
    "Bird": {"slots": {"moves by": "flying", "home": "nest"}},
    "Penguin": {"ako": "Bird", "slots": {"moves by": "swimming"}},
    "Opus": {"isa": "Penguin"},
    "Tweety": {"isa": "Bird"},
}
OPTIONS = ["Depth first", "Breadth first", "Greedy", "Hill climbing"]
PROBLEMS = {
    "fnn": {"input": [1, 2], "layers": LAYERS},
    "softmax": {"logits": [1, 2, 0], "target": 2},
    "layer-norm": {"x": [[1, 2, 4, 9]], "epsilon": 0},
    "convolution": {"input": [[1, 2, 3, 4], [5, 6, 7, 9], [2, 0, 1, 3]], "kernel": [[1, 0], [-1, 2]]},
    "cnn-shapes": {"input": [32, 32, 3], "layers": CNN},
    "alpha-beta": {"tree": [[6, 8, 7], [2, 9, 4], [9, 5, 1]]},
    "minimax": {"tree": [[4, 18], [15, 14]]},
    "a-star": {"edges": EDGES, "h": {"S": 5, "A": 4, "B": 5, "C": 3, "D": 9, "G": 0}, "start": "S", "goal": "G"},
    "production-rules": {"rules": ["IF A THEN B", "IF D THEN E", "IF B THEN C", "IF A THEN F"], "facts": ["A"]},
    "production-rules/cf": {"rules": ["IF A THEN H (0.8)", "IF B THEN H (0.5)"], "evidence": {"A": 0.5, "B": 0.6}},
    "semantic-network": {
        "nodes": ANIMALS,
        "queries": [["Opus", "moves by"]],
        "holders": ["moves by", "flying"],
        "names": {"swimming": {"en": "swimming", "zh": "游泳"}, "Penguin": {"en": "Penguin", "zh": "企鹅"}},
    },
    "knowledge-graph": {
        "text": "Eve is married to Tom, and is the mother of Ann and Bob.",
        "triples": [["Tom", "Couple", "Eve"], ["Eve", "Mother", "Ann"], ["Eve", "Mother", "Bob"]],
        "rules": ["Couple(x,z) & Mother(z,y) -> Father(x,y)"],
    },
    "state-space": {"jugs": {"capacities": [4, 3]}, "start": [0, 0], "goal": [1, 3]},
    "translation": {
        "sentence": "Every cat likes some toy.",
        "symbols": {"Cat(x)": "x is a cat", "Toy(x)": "x is a toy", "Like(x,y)": "x likes y"},
        "formula": "∀x(Cat(x) → ∃y(Toy(y) ∧ Like(x,y)))",
    },
    "unification": {"expressions": ["P(x,f(y))", "P(a,f(b))"]},
    "unification/none": {"expressions": ["P(x,x)", "P(a,b)"]},
    "clause-form": {"formula": "∀x∃y(F(x) → Q(x,y) ∧ R(y))"},
    "resolution": {"premises": ["∀x(P(x) → Q(x))", "P(tom)"], "goal": "∃y Q(y)", "extract": True},
    "resolution/decide": {"premises": ["∀x(P(x) → Q(x))", "P(a)"], "goal": "Q(a)"},
    "concept/one": {"type": "single", "text": "Which?", "options": OPTIONS, "answer": "B"},
    "concept/several": {"type": "multiple", "text": "Which?", "options": OPTIONS, "answer": "AC"},
    "concept/false": {"type": "true-false", "text": "So?", "answer": False},
    "concept/blank": {"type": "fill-in", "text": "____", "blanks": [["queue", "队列"]]},
    "concept/blanks": {"type": "fill-in", "text": "____ ____", "blanks": [["queue", "队列"], ["stack", "栈"]]},
    "concept/pairs": {
        "type": "matching",
        "text": "?",
        "pairs": [["p", "u"], ["q", "v"], ["r", "w"]],
        "order": [1, 0, 2],
    },
}

RIGHT = {
    "fnn z1": """z1 = (6, -2, 7) § z^(1) = [6, -2, 7]^T § 净输入为6、-2、7 § 6, -2 and 7 § 6，-2和7
        z1=6 z2=-2 z3=7 § z_1 = 1×1+2×2+1 = 6¶z_2 = 2-6+2 = -2¶z_3 = 3+4 = 7 § 1、6¶2、-2¶3、7 § 1、6 2、-2 3、7
        (1)6 (2)-2 (3)7 § neuron 1: 6; neuron 2: -2; neuron 3: 7 § 第一个神经元6，第二个神经元-2，第三个神经元7
        z = Wx + b = (6,-2,7) § z=(6,-2,7), a=(6,0,7) § Wx = (5,-4,3), so z = (6,-2,7) § (5,-4,3)+(1,2,4)=(6,-2,7)
        z3=7, z1=6, z2=-2 § 1+4+1=6, 2-6+2=-2, 3+0+4=7 § [z1=6, z2=-2, z3=7] § I get 6, -2, 7.
        6 (first), -2 (second), 7 (third) § before ReLU: 6 -2 7 § z1=6, a1=6; z2=-2, a2=0; z3=7, a3=7
        解：z = (6，-2，7)（列向量） § 6, minus 2, 7 § Layer 1¶z = [6, -2, 7] § 三个神经元分别是 6、-2、7。
        • 6¶• -2¶• 7 § The pre-activations are 6, -2, and 7""",
    "fnn a1": """ReLU(6,-2,7) = (6,0,7) § (6,-2,7) → (6,0,7) § z=(6,-2,7) → a=(6,0,7)
        max(0,6)=6, max(0,-2)=0, max(0,7)=7 § 6, 0, 7 (negatives are clipped) § 经过ReLU后得到(6,0,7)
        6→6, -2→0, 7→7 § After ReLU, 6, 0, 7 § (6, 0, 7) because -2 < 0 § a = [6 0 7]，其中-2被置为0
        ReLU(6)=6；ReLU(-2)=0；ReLU(7)=7""",
    "fnn a2": """1、0.881 § σ(2) ≈ 0.881 § a = 1/(1+e^-2) = 0.881 § 0.881 (3 d.p.) § 0.881（保留三位小数）
        about 0.881 § z=2, a=0.881 § z = 2, so a = 0.881 § sigmoid of 2 is 0.881 § 0.881 is the output
        输出约为0.881 § y=0.881 § since z=2, the output is 0.881 § 由z=2得a≈0.881 § 88.1% § 0.8808 ≈ 0.881
        0.881 or 88.1% § ≈0.881 § 2 → 0.881 § e^-2 = 0.135, 1/(1+0.135) = 0.881 § 0.881, to 3 decimal places
        Final answer: 0.881 § 8.81 e-1 § a2=0.881✓ § 0.881 is the sigmoid of 2 § ans = 0.881
        a^{(2)}=\\sigma(2)\\approx 0.881 § 结果：0.881左右 § **0.881**""",
    "softmax probabilities": """p = (0.245, 0.665, 0.090), sum = 1 § P(cat)=0.245, P(dog)=0.665, P(fox)=0.090
        类别1：0.245，类别2：0.665，类别3：0.090 § 24.5%, 66.5%, 9.0% § 0.245 0.665 0.090 (sums to 1)
        exp: 2.718, 7.389, 1; sum = 11.107; p = 0.245, 0.665, 0.090
        2.718/11.107=0.245¶7.389/11.107=0.665¶1/11.107=0.090 § 概率分别为0.245、0.665和0.090，总和为1
        p1≈0.245，p2≈0.665，p3≈0.09 § 0.245 0.665 0.090 sum=1 § softmax(z) = [0.245, 0.665, 0.090]
        0.245, 0.665, 0.090 respectively § 0.245,0.665,0.090（和为1）""",
    "softmax loss": """L = -ln(0.665) = 0.408 § -ln 0.665 ≈ 0.408 § 0.408 nats § 损失0.408 § p2=0.665, loss=0.408
        CE = -log p_2 = 0.408 § 交叉熵损失为 0.408，因为p2=0.665 § L = -ln(p2)¶= 0.408 § cross-entropy loss: 0.408""",
    "layer-norm variance": """σ²=9.5，σ=3.082 § var = 38/4 = 9.5 § 均值4，方差9.5 § μ=4, σ^2=9.5 § 9.5 (std 3.082)
        \\sigma^2 = 9.5 § (9+4+0+25)/4 = 9.5 § variance 9.5, standard deviation 3.082 § 9.5 (variance), 3.082 (std)
        方差是9.5，所以标准差是3.082 § sigma^2=9.5 § 19/2 or 9.5 § 9.5，σ≈3.08 § mean = 4 and variance = 9.5""",
    "convolution output": """row 1: 8, 10, 14¶row 2: 3, 8, 12 § 第一行8 10 14，第二行3 8 12
        Y = [8 10 14; 3 8 12] (2x3) § first row 8, 10, 14; second row 3, 8, 12
        y11=8, y12=10, y13=14, y21=3, y22=8, y23=12 § 1、8 10 14¶2、3 8 12
        col 1: 8, 3; col 2: 10, 8; col 3: 14, 12 § 输出矩阵如下：¶8 10 14¶3 8 12
        The 2x3 output is [[8,10,14],[3,8,12]] § Y(1,1)=8 Y(1,2)=10 Y(1,3)=14¶Y(2,1)=3 Y(2,2)=8 Y(2,3)=12
        [8,10,14] and [3,8,12] § r1: 8 10 14¶r2: 3 8 12""",
    "convolution size": """(3-2)/1+1=2, (4-2)/1+1=3, so 2×3 § 高2，宽3 § 3列2行 § 2 rows, 3 columns § size: 2 by 3
        输出大小为2×3（步长1） § rows = 2, cols = 3 § a 2x3 matrix § H = 3-2+1 = 2, W = 4-2+1 = 3 § 二乘三""",
    "cnn-shapes size1": """32-5+1=28, so 28x28x6 § 28×28，6个通道 § 28x28 with 6 channels § output shape (28, 28, 6)
        height 28, width 28, depth 6 § 32x32x3 → 28x28x6 § 28*28*6 (H×W×C) § 输出尺寸：28×28×6""",
    "cnn-shapes params1": """5*5*3*6+6 = 456 params § 450 weights + 6 biases = 456 § 权重450个，偏置6个，共456个
        456 (450 weights and 6 biases) § weights: 450, bias: 6, total: 456 § 共456个参数 § (75+1)×6=456个
        456 in total""",
    "cnn-shapes flat": "(None, 1176) § 14×14×6=1176维 § a vector of length 1,176 § 14x14x6 → 1176",
    "alpha-beta value": """A = 6 § max(6, 2, 5) = 6 § 根结点A的倒推值为6 § The root's value is 6 § v(A)=6
        6 (via B) § B=6, C=2, D=5, so A=6 § 6，选B § MAX gets 6""",
    "alpha-beta move": """I would choose B § 应该走B，因为它的值最大 § B (value 6) § A should go to B
        go from A to B § best move: B, with value 6 § 选择B分支 § B, because C and D are worse § B=6, C=2, D=5, so B
        从A走到B""",
    "alpha-beta pruned": """I and J under C, and M under D § C下的I、J，D下的M § I, J and M are pruned
        C: I, J; D: M § 未被考察的叶结点有I、J、M § leaves I, J, M are never visited § pruned = {I, J, M} (3 leaves)
        1、I 2、J 3、M § I、J、M被剪掉，共3个 § visited: E, F, G, H, K, L; pruned: I, J, M § I, J (α cut), M (α cut)""",
    "alpha-beta cuts": "α cut at C and D § C、D处发生α剪枝 § C: alpha cut; D: alpha cut § There is an α cut under C, D",
    "alpha-beta nodes": """root A = 6, B = 6, C ≤ 2 (cut), D ≤ 5 (cut) § A的值为6，B为6，C≤2，D≤5
        B is 6, C at most 2, D<=5, so A is 6""",
    "minimax nodes": """MIN层：B=4，C=14；MAX层：A=14 § B = min(4,18) = 4¶C = min(15,14) = 14¶A = max(B,C) = 14
        1. B=4 2. C=14 3. A=14 § A (MAX) = 14, B (MIN) = 4, C (MIN) = 14 § node B: 4, node C: 14 and root A: 14""",
    "a-star path": """S→A→C→G, cost 7 § The path is S-A-C-G with total cost 7. § 最短路径为S→A→C→G，总代价为7
        S to A to C to G § 从S到G的路径是S、A、C、G § path: S, A, C, G (1+2+4=7) § A* returns S -> A -> C -> G
        S(0) → A(1) → C(3) → G(7) § S (start) → A → C → G (goal) § 路径S-A-C-G，g(G)=7""",
    "a-star order": """first S, then A, then C, and finally G § 先扩展S，再扩展A，然后C，最后G § 1、S 2、A 3、C 4、G
        Step 1: S¶Step 2: A¶Step 3: C¶Step 4: G § S (f=5), A (f=5), C (f=6), G (f=7) § CLOSED表：S A C G
        The nodes are expanded in the order S, A, C, G""",
    "a-star cost": "1+2+4=7 § g(G) = 7 § 总代价为7 § cost 7 (S-A-C-G) § S→A→C→G: 7 § f = 7 + 0 = 7 § 7 units",
    "a-star table": """1. S(0,5,5) 2. A(1,4,5) 3. C(3,3,6) 4. G(7,0,7)
        依次取出S(0,5,5)、A(1,4,5)、C(3,3,6)和G(7,0,7)
        Step 1: S g=0 h=5 f=5¶Step 2: A g=1 h=4 f=5¶Step 3: C g=3 h=3 f=6¶Step 4: G g=7 h=0 f=7 (goal)""",
    "a-star admissible": """Yes, h never overestimates. § h is admissible § 可采纳 § 是，因为h(n)≤h*(n)
        It is admissible, so yes § h(n) ≤ h*(n) for all n, so it is admissible § h是可采纳的 § Yes (h ≤ h*)
        admissible: yes""",
    "production-rules fired": """r1, then r3, then r4 § 依次执行r1、r3和r4 § fire r1 → fire r3 → fire r4
        第1轮r1，第2轮r3，第3轮r4""",
    "production-rules conflict": "conflict set = {r1, r4} § 冲突集为{r1，r4} § r1 and r4 both match § 规则1和规则4",
    "production-rules/cf each1": "r1: 0.8×0.5=0.4, r2: 0.5×0.6=0.3 § CF1(H)=0.4，CF2(H)=0.3 § 0.4 and 0.3",
    "production-rules/cf cf1": "CF(H) = 0.4+0.3-0.12 = 0.58 § CF1=0.4, CF2=0.3, CF(H)=0.58 § H的可信度为0.58",
    "semantic-network value1": """swimming, inherited from Penguin § Opus moves by swimming § 游泳（继承自企鹅）
        Opus → Penguin: swimming § It is swimming because Penguin overrides flying § moves by = swimming""",
    "semantic-network holders": "Bird and Tweety § They are Bird and its instance Tweety § 有Bird和Tweety两个",
    "knowledge-graph inferred": """New triples: (Tom, Father, Ann) and (Tom, Father, Bob)
        1、(Tom,Father,Ann)¶2、(Tom,Father,Bob) § 由规则可得(Tom,Father,Ann)，(Tom,Father,Bob)
        We get Father(Tom, Ann), Father(Tom, Bob).""",
    "state-space plan": """fill A, pour A into B § 装满A，从A倒入B § (0,0) fill A (4,0), pour into B (1,3), done
        1、(0,0)¶2、(4,0)¶3、(1,3) § Plan: (0,0)→(4,0)→(1,3), 2 steps § fill the 4L jug, then 4→3""",
    "state-space successors": "(4,0) and (0,3) § 后继状态有(4,0)、(0,3) § fill A: (4,0); fill B: (0,3)",
    "translation formula": """The formula is ∀x(Cat(x) → ∃y(Toy(y) ∧ Like(x,y)))
        公式为：∀x(Cat(x)→∃y(Toy(y)∧Like(x,y))) § ∀x(Cat(x) → ∃y(Toy(y) ∧ Like(x,y))) (every cat has a toy)
        1、∀x(Cat(x)→∃y(Toy(y)∧Like(x,y)))
        Cat(x): x is a cat¶Toy(y): y is a toy¶∀x(Cat(x) → ∃y(Toy(y) ∧ Like(x,y)))
        该句可表示为(∀x)(Cat(x)→(∃y)(Toy(y)∧Like(x,y)))，其中x是猫""",
    "unification mgu": """The mgu is σ = {a/x, b/y} § 最一般合一为{a/x，b/y} § σ={a/x,b/y}, giving P(a,f(b))
        x=a and y=b § They unify with {a/x, b/y} § 可以合一，σ={a/x,b/y} § {a/x, b/y} (most general) § MGU: a/x, b/y""",
    "unification/none mgu": """none, because a ≠ b § 不可合一（a与b冲突） § The mgu is none
        no unifier: x cannot be both a and b""",
    "clause-form clauses": """令y=f(x)¶¬F(x) ∨ Q(x,f(x))¶¬F(u) ∨ R(f(u))
        Skolemise: y → g(x)¶¬F(x)∨Q(x,g(x)); ¬F(z)∨R(g(z))
        Replace y by f(x).¶1. ¬F(x) ∨ Q(x,f(x))¶2. ¬F(x) ∨ R(f(x))
        用f(x)代替y，子句集为{¬F(x)∨Q(x,f(x)), ¬F(x)∨R(f(x))}
        ¬F(x) ∨ Q(x,h(x))¶¬F(x) ∨ R(h(x))¶where h(x) is a Skolem function
        S={¬F(x)∨Q(x,f(x)), ¬F(x)∨R(f(x))}，其中y=f(x) § 1、¬F(x)∨Q(x,f(x))¶2、¬F(x)∨R(f(x))¶（f为Skolem函数）
        The clauses are ¬F(x)∨Q(x,f(x)) and ¬F(x)∨R(f(x))""",
    "resolution answer": "It is tom § y = tom § 答案是tom，因为P(tom) § ANSWER(tom)",
    "resolution/decide follows": """Yes, it follows § 能推出 § 结论成立，因为归结出空子句
        We derive NIL, so the goal follows § 可以""",
    "concept/one answer": """I choose B § 我选B § B is correct § The answer is B, because A is depth first
        选B，因为A不完备 § B (Breadth first) § 正确答案是B § Option B. § 1、B § b is right § 应该选B项""",
    "concept/several answer": "A and C § 选A和C § A、C正确 § Both A and C are correct § I think A, C § 答案：A与C",
    "concept/false answer": """This is false § 这个说法是错误的 § False, because it is not complete
        错。理由：不完备 § not true § 不对""",
    "concept/blank answer": "It is a queue § 答案是队列 § queue, because it is FIFO § 1、队列 § 应为：队列",
    "concept/blanks answer": """1、队列 2、栈 § queue and stack § 第一空：队列；第二空：栈
        blank 1: queue, blank 2: stack § 队列和栈""",
    "concept/pairs answer": "1 is B, 2 is A and 3 is C § 1对应B，2对应A，3对应C § 1、B 2、A 3、C § 1→B; 2→A; 3→C",
}

# These are right too, but some are so awkward that a person may have to read them.
AWKWARD = {
    "fnn z1": """z = [6, -2, 7] (3 neurons) § 6 -2 7 (3x1) § z=(6,-2,7)ᵀ，共3个 § hidden layer: 6, -2, 7
        h1=6,h2=-2,h3=7 § 隐藏层1：6，-2，7 § z11=6, z12=-2, z13=7 § n1: 6 n2: -2 n3: 7
        W·x=(5,-4,3)，加上偏置b得(6,-2,7) § Wx=[5,-4,3]; +b → [6,-2,7] § 5+1=6; -4+2=-2; 3+4=7
        1*1+2*2+1 = 1+4+1 = 6¶2*1-3*2+2 = -2¶3*1+0+4 = 7 § a) 6 b) -2 c) 7 § 1) 6, 2) -2, 3) 7 § 1: 6, 2: -2, 3: 7
        z[0]=6, z[1]=-2, z[2]=7 § z₁=6，z₂=−2，z₃=7 § z^{(1)}_1=6, z^{(1)}_2=-2, z^{(1)}_3=7
        6 for the first neuron, -2 for the second and 7 for the third § x=(1,2), so z=(6,-2,7) § <6,-2,7>
        6 / -2 / 7 § 一、6 二、-2 三、7 § 第1层：6，-2，7 § Layer 1 6, -2, 7 § z 6 -2 7 § z1 (6,-2,7) § z1(6,-2,7)
        (1) z = (6,-2,7) § 2. (6,-2,7) § Q1: 6,-2,7 § neuron 6, -2, 7 § output of layer 1 is 6, -2, 7
        6,-2,7 (before the activation) § 6,-2,7 (no activation yet) § 6; -2; 7; done § 6,-2,7。计算过程略""",
    "fnn z2": """z = 1×6 + 5×0 + (−1)×7 + 3 = 2 § 6 - 7 + 3 = 2 § 6-7=-1, -1+3=2 § 6-7=-1, +3 = 2
        -1, plus bias 3 gives 2 § Wa=-1, b=3, z=2 § 2.000 § 2 (exact) § z2=2 § z(2)=2 § layer 2: 2 § 第2层z=2
        第二层的净输入是2 § (2) 2 § 2) 2 § the 2nd layer gives 2 § two § 2! § 2, I think § z is equal to 2
        a1=(6,0,7), z2=2 § with a=(6,0,7) we get 2 § -1 before the bias, 2 after § 加偏置前-1，加偏置后2
        2 (= 6 - 7 + 3) § 2 = 6-7+3 § 2 (6-7+3) § 2, 即6-7+3 § z=2.0分 § 2 :) § 2 -- done § 2 - rounded § it's 2
        z2 2 § 2 (1 mark)""",
    "fnn a2": """sigmoid(2) = 1/(1+0.135) = 0.881 § 1/(1+e^(-2))≈0.8808 § 0.881 (σ(2)) § 0.881, i.e. 88.1%
        0.881 → class 1 § 0.881 > 0.5 § a=0.881, predicted class 1 § 0.881，预测为正类 § 0.881 so class 1
        0.881，即约0.88 § 0.881≈0.9 § 0.8808, rounded to 0.881 § .881 § 0．881 § 0.881 (3dp) § 0.881 (3 s.f.)
        0.881 [rounded] § p=0.881 § σ=0.881 § 0.881, so the output is 1 § a=σ(z)=σ(2)=0.881 § 2 ⇒ 0.881 § f(2)=0.881
        0.881±0.001 § 8.81×10^-1 § 8.81 x 10^-1 § 8.81E-01 § 0,881 § a = 0,881 § 约等于0.881 § 0.881(保留3位)
        精确到0.001：0.881 § 0.881 (to the nearest 0.001) § 0.881 (e≈2.718) § 取e=2.718，得0.881""",
    "softmax probabilities": """0.245+0.665+0.090=1 § 0.245, 0.665, 0.090 (total 1.000)
        e^1=2.718, e^2=7.389, e^0=1, sum=11.107¶0.245, 0.665, 0.090 § [2.718,7.389,1]/11.107 = [0.245,0.665,0.090]
        A: 0.245 B: 0.665 C: 0.090 § 0.245 (class 1), 0.665 (class 2), 0.090 (class 3)
        class 2: 0.665, class 1: 0.245, class 3: 0.090 § p0=0.245, p1=0.665, p2=0.090
        0.245, 0.665, 0.090 → class 2 § 0.245, 0.665, 0.090, so class 2 wins
        p(y=1)=0.245, p(y=2)=0.665, p(y=3)=0.090 § 1→0.245，2→0.665，0→0.090 § 0.245:0.665:0.090
        0.245、0.665、0.090，最大的是0.665 § 0.245, 0.665 (largest), 0.090 § 第二类0.665，第一类0.245，第三类0.090
        p=(0.245,0.665,0.090), argmax=2""",
    "layer-norm variance": """σ=3.082, σ²=9.5 § σ = √9.5 = 3.082, σ² = 9.5 § Var(x)=9.5 § D(x)=9.5 § 9.5 = 3.082²
        偏差为-3,-2,0,5，方差为9.5 § 38÷4=9.5 § σ2=9.5 § 9.5, so σ=3.082 § σ²=9.5 → σ=3.082 § 9.5 → σ=3.08
        9.5, sqrt = 3.082 § 9.5 (divide by 4) § 9.5 (n=4) § 9.5（除以4，不是3） § 9.5, so std 3.082
        9.5，故标准差3.082 § E[x²]-μ²=25.5-16=9.5 § σ²+ε=9.5""",
    "convolution output": """8 10 14 // 3 8 12 § 8,10,14 / 3,8,12 § top: 8 10 14, bottom: 3 8 12
        上行8 10 14 下行3 8 12 § 2×3: [8 10 14; 3 8 12] § 1-5+12=8, 2-6+14=10, 3-7+18=14; 5-2+0=3, 6-0+2=8, 7-1+6=12
        (1,1): 8, (1,2): 10, (1,3): 14, (2,1): 3, (2,2): 8, (2,3): 12 § row1 8 10 14 row2 3 8 12
        | 8 | 10 | 14 |¶| 3 | 8 | 12 | § 8 10 14¶3 8 12¶(stride 1, no padding) § Y=¶8 10 14¶3 8 12
        8 10 14¶3 8 12¶size 2x3 § 行1：8，10，14；行2：3，8，12 § 1. 8 10 14¶2. 3 8 12
        Y(0,0)=8,Y(0,1)=10,Y(0,2)=14,Y(1,0)=3,Y(1,1)=8,Y(1,2)=12 § y11=8, y21=3, y12=10, y22=8, y13=14, y23=12""",
    "convolution size": """2 x 3 (6 entries) § 2×3=6 § 3x4 input, 2x2 kernel → 2x3 § 输入3×4，输出2×3
        2 high, 3 wide § 3 wide, 2 high § width 3 height 2 § 2*3的特征图 § 1、2×3 § W×H = 3×2 § 2 rows x 3 cols
        3 columns x 2 rows""",
    "cnn-shapes size1": """28x28x6 (32-5+1=28) § 6 maps, each 28x28 § 6通道，28×28 § (32-5)/1+1 = 28 → 28x28x6
        28×28×6=4704 § input 32x32x3, output 28x28x6 § conv1: 28x28x6 § 28 by 28 by 6 § 28x28, depth 6
        5x5 kernel gives 28x28x6 § [1, 6, 28, 28] § 28²×6""",
    "cnn-shapes params1": """6×(5×5×3+1)=456 § 每个卷积核76个参数，共456个 § 76 per filter, 456 in total
        76 × 6 filters = 456 § 450+6(bias)=456 § 456 (including 6 biases) § 456，含6个偏置 § 450 w + 6 b = 456
        layer 1 456 § params=456 § 456 trainable parameters § 450 without bias, 456 with bias § 6 filters × 76 = 456
        第1层456个""",
    "alpha-beta value": """α=6 § 6 (A→B→E) § root = max(min(6,8,7), min(2,..), 5) = 6 § 6，最佳走步为B
        value 6, move B § 倒推值=6 § +6 § A: 6 § 6 at the root § A is worth 6""",
    "alpha-beta move": """the left one, B § B! § to B § A→B (6) § A-B, value=6 § 走左边的B
        MAX chooses B over C and D § B (not C) § B, not C § 第一步走B § move B since 6 > 5 > 2 § B: 6 § node b
        I'd pick B § It's B § B is best as C gives 2""",
    "alpha-beta pruned": """I(9), J(4) and M(1) are cut § we prune I, J at C and M at D § C剪掉I、J，D剪掉M
        在C处剪掉I和J，在D处剪掉M § at C: I, J; at D: M § I & J & M § after H, prune I and J; after L, prune M
        访问H后剪去I、J，访问L后剪去M § C's children I and J, D's child M § I, J (children of C), M (child of D)
        C prunes I, J. D prunes M. § I, J from C and M from D § I,J,M (since 2<6 and 5<6) § I J M 三个叶结点
        I and J because H=2, M because L=5""",
    "a-star path": """S→A→C→G (1+2+4) § start at S, go to A, then C, then G § S -1-> A -2-> C -4-> G
        S, A, C, G. Cost = 7 § 由S经A、C到G § from S via A and C to G § G←C←A←S § S to G: S-A-C-G § S→G: S,A,C,G
        the path from S to G is S, A, C, G § 最优路径 SACG § [S, A, C, G], length 7 § S--A--C--G
        order S A C G, path S A C G § 从S出发，经过A、C，到达G""",
    "a-star order": """S(5) A(5) C(6) G(7) § expand S; expand A; expand C; reach G
        S, A, C, G (B and D stay in OPEN) § S A C G，B、D未扩展 § 1st S, 2nd A, 3rd C, 4th G § S:5, A:5, C:6, G:7
        OPEN: B, D; CLOSED: S, A, C, G""",
    "a-star cost": """7 (optimal) § S-A 1, A-C 2, C-G 4, total 7 § 1+2+4 § cost(S,G)=7 § 7, via A and C
        路径S-A-C-G的代价是7 § g=7,h=0,f=7 § C*=7""",
    "a-star admissible": """Yes - it never overestimates § yes it is § 是的，h不会高估 § 满足 § 满足可采纳性
        True. h(A)=4 ≤ 6 § Y § It is. § Yes, since no node is overestimated § yes, admissible but not consistent
        是可采纳的，没有高估""",
    "production-rules fired": """r1 (adds B), r3 (adds C), r4 (adds F) § R1→R3→R4 § r1: A→B; r3: B→C; r4: A→F
        先r1后r3最后r4 § rule 1, rule 3, rule 4 § 1. r1¶2. r3¶3. r4 § r1, r3, r4 (3 rules)
        r1,r3,r4; r2 never fires § 规则1、3、4，共3条 § 1. rule 1 2. rule 3 3. rule 4
        Cycle 1: rule 1; Cycle 2: rule 3; Cycle 3: rule 4""",
    "semantic-network value1": """swimming (overrides flying) § Opus: swimming § 游泳，而不是飞
        swimming (from Penguin, not Bird) § Opus的移动方式是游泳 § Swimming. § by swimming""",
    "knowledge-graph inferred": """
        (Tom,Father,Ann) from (Tom,Couple,Eve) and (Eve,Mother,Ann); (Tom,Father,Bob) likewise
        (Tom,Couple,Eve)+(Eve,Mother,Ann) → (Tom,Father,Ann)¶(Tom,Couple,Eve)+(Eve,Mother,Bob) → (Tom,Father,Bob)
        新三元组：<Tom,Father,Ann>，<Tom,Father,Bob> § Tom is the Father of Ann and Bob
        (Tom,Father,Ann), (Tom,Father,Bob) (2 triples)""",
    "translation formula": """∀x[Cat(x) → ∃y(Toy(y) ∧ Like(x,y))].
        解：设Cat(x)表示x是猫，Toy(y)表示y是玩具，则∀x(Cat(x)→∃y(Toy(y)∧Like(x,y)))
        Every cat likes some toy: ∀x(Cat(x)→∃y(Toy(y)∧Like(x,y)))
        ∀x(Cat(x)→∃y(Toy(y)∧Like(x,y))) 即每只猫都喜欢某个玩具
        ∀x(Cat(x)→∃y(Toy(y)∧Like(x,y))) ≡ ∀x(¬Cat(x)∨∃y(Toy(y)∧Like(x,y)))
        ∀x(Cat(x)→∃y(Toy(y)∧Like(x,y))), i.e. ∀x∃y(¬Cat(x)∨(Toy(y)∧Like(x,y))) § φ = ∀x(Cat(x)→∃y(Toy(y)∧Like(x,y)))
        答：所以 ∀x(Cat(x)→∃y(Toy(y)∧Like(x,y)))""",
    "unification mgu": """Step 1: {a/x}¶Step 2: {b/y}¶mgu = {a/x, b/y} § {a/x} then {b/y} § 令x=a，y=b
        θ={x/a, y/b}, result P(a,f(b)) § D0={x,a}, σ1={a/x}; D1={y,b}, σ2={a/x,b/y} § substitute a for x and b for y
        1、a/x 2、b/y § x ↦ a; y ↦ b""",
    "clause-form clauses": """Skolem: y=f(x)¶C1: ¬F(x)∨Q(x,f(x))¶C2: ¬F(x)∨R(f(x))
        消去存在量词(y=g(x))后得：¬F(x)∨Q(x,g(x))，¬F(x)∨R(g(x)) § {f(x)/y}¶¬F(x)∨Q(x,f(x))¶¬F(x)∨R(f(x))
        y↦sk(x)¶¬F(x)∨Q(x,sk(x))¶¬F(x)∨R(sk(x)) § ∃y用Skolem函数f(x)替换¶¬F(x)∨Q(x,f(x))¶¬F(x)∨R(f(x))
        ¬F(x)∨Q(x,f(x))¶¬F(x)∨R(f(x))¶共2个子句 § Let y = f(x). Then ¬F(x)∨Q(x,f(x)), ¬F(x)∨R(f(x))
        引入Skolem函数f(x)¶¬F(x)∨Q(x,f(x))¶¬F(x)∨R(f(x)) § f(x) is the Skolem function¶¬F(x)∨Q(x,f(x))¶¬F(x)∨R(f(x))
        ¬F(x)∨Q(x,f(x)) (y=f(x))¶¬F(x)∨R(f(x))""",
    "resolution/decide proof": """Negate the goal.¶4. Q(a) from 1, 2¶5. NIL from 3, 4, so the goal follows
        1、Q(a)¶2、NIL，得证""",
    "concept/one answer": """B) Breadth first § B选项 § (B) § my answer: B § B - it uses a queue § 第二个，B
        B, A is incomplete § 答案 B。 § B✓ § b. breadth first § 我觉得是B § B（广度优先）""",
    "concept/several answer": """A, C (not B) § A和C，B错误 § A、C两项 § options A & C § (A)(C) § ac
        A. Depth first; C. Greedy""",
    "concept/false answer": """F § × § 错，应该是广度优先 § No, that's wrong § False. It is true only for trees
        错误，正确的是BFS § It's false § 我认为不正确 § 假命题 § Not correct § 错（√）""",
}

HEDGES = {
    "fnn z2": """2 or 3 § 3 or 2 § 2/3 either § 2 (maybe 3) § not 3 but 2 § not 2 § 2或3 § z=2, z=3 § 3, 2 § 3、2
        2 (3) § 2? § 2, perchance 3 § z = 2, perchance 3 § 3 perchance 2 § first go: 3; second go: 2 § 2 ± 1 § 2~3
        less than 2 § 2 is wrong § 不是2 § 3还是2 § 2，也可能是3 § twice 2 § 2 squared § 2万 § between 1 and 2
        z > 2 § z ≤ 2 § 2 and 3 § either 2 § 3 (2) § 2¶3 § z=3¶z=2 § 1. 3¶2. 2 § 3; 2 § x=3, y=2 § z=2 / z=3
        2 (or 3) § 2, no, 3 § 答案2，答案3 § 2 (3 if biased) § 2.4 or 2 § 2 (2.4) § A: 2 B: 3 § 2【3】 § 2 | 3
        z1=3, z1=2 § 2, though 3 works too""",
    "fnn a2": "0.881 k § neg 0.881 § 0.881 (0.5 perhaps) § Answer: 0.5; answer: 0.881",
    "fnn z1": """(6,-2,7) or (6,0,7) § (6,-2,7), (6,0,7) § z=(6,0,7), z=(6,-2,7) § 6, -2 or 0, 7
        z1=6, z2=-2, z2=0, z3=7 § (6,-2,7)¶(5,-4,3) § 6, -2 (0), 7 § 6,-2,7 (perchance 5,-4,3) § not (6,-2,7)
        6, -2, 7 ? § -(6,-2,7) § (5,-4,3)/(6,-2,7) § z1=5, z2=-4, z3=3; (6,-2,7)""",
    "convolution output": """[8 10 14; 3 8 12] or [8 3; 10 8] § [8 10 14; 3 8 12], [1 2 3; 4 5 6]
        row 1: 8 10 14; row 1: 3 8 12""",
    "convolution size": "2x3 or 3x2 § 2x3, 3x2 § 3x2 (2x3) § size=3x2, size=2x3 § 2x3/3x2",
    "cnn-shapes size1": "28x28x6 or 32x32x6 § 28x28x6, 32x32x6 § H=28, H=32, W=28, C=6",
    "cnn-shapes params1": "450 or 456 § 456 (450) § 450, 456 § total 450, total 456 § 456 without bias",
    "alpha-beta move": "B or C § B/C § B, maybe C § not B § B (C) § C, perchance B § B或C § anything but B § B. C also",
    "alpha-beta pruned": """I, J, M or L § I,J,M; alternatively I,J § all except I, J, M
        pruned: I,J,M; pruned: I,J § 除了I、J、M""",
    "alpha-beta nodes": "A=6 or 7, B=6, C≤2, D≤5 § A=6, A=7, B=6 § A is not 6, B=6 § A=6 (7), B=6",
    "alpha-beta cuts": "C: α or β § no α cut at C, D § C, D: α?",
    "a-star path": """S-A-C-G or S-B-G § S-A-C-G, S-B-G § S,A,C,G¶S,B,G § path 1: S-A-C-G; path 2: S-B-G
        not S-A-C-G § S-A-C-G (S-B-G) § S, A, C, G, Zed § S A C G 或 S B G § S-A-C-G / S-B-G""",
    "a-star admissible": """yes or no § yes, or no § yes/no § yes, probably no § 是或否 § Yes? § not admissible
        不可采纳 § inadmissible""",
    "semantic-network value1": """swimming or flying § swimming, perchance flying § not swimming § swimming (flying)
        不是游泳""",
    "state-space successors": "(4,0) or (0,3) § not (4,0), (0,3)",
    "translation formula": """∀x(Cat(x) → ∃y(Toy(y) ∧ Like(x,y))) or ∀x(Cat(x) ∧ ∃y(Toy(y) ∧ Like(x,y)))
        ∀x(Cat(x) → ∃y(Toy(y) ∧ Like(x,y)))¶∃y(Toy(y) ∧ ∀x(Cat(x) → Like(x,y)))
        It is not ∀x(Cat(x) → ∃y(Toy(y) ∧ Like(x,y))) § maybe: ∀x(Cat(x) → ∃y(Toy(y) ∧ Like(x,y))) § 见背面""",
    "unification mgu": "{a/x, b/y} or none § σ={a/x,b/y}; σ={b/x,a/y} § not {a/x, b/y}",
    "unification/none mgu": "none, or {a/x} § none (maybe {a/x}) § none; {a/x} § 无，或者{a/x}",
    "clause-form clauses": "¬F(x)∨Q(x,f(x))¶¬F(x)∨R(f(x))¶or maybe¶¬F(x)∨Q(x,a)",
    "resolution answer": "tom or bob § not tom § tom, maybe",
    "concept/one answer": """B or C § B/C § B (maybe C) § not B § B, perchance C § 选B或C § B is wrong § B. Greedy
        不选B""",
    "concept/several answer": "AC or AB § A, maybe C § all but A and C § A和C都不对",
    "concept/false answer": "true or false § false, or true § 对/错 § not false § 错？ § false (true) § 不错",
    "concept/blank answer": """queue or stack § queue/stack § not a queue § stack, because it is no queue
        queue (stack)""",
    "concept/pairs answer": "1-B or C, 2-A, 3-C § 1-B/C, 2-A, 3-C",
}

# Each is read, and earns this share.
WRONG = {
    ("fnn z2", 0): "z = 6 + 0 - 7 + 3 = 3 § 净输入为3 § z=3, a=2 § 3 (rounded) § 1、0.768",
    (
        "fnn z1",
        2 / 3,
    ): """z1=6, z2=-2, z3=8 § 6, -2 § z1=6, z3=7 § [6, ?, 7] § 6,,7 § 1、6¶2、-2 § [?, -2, 7] § 6 -2 _""",
    ("convolution output", 1 / 2): "8 10 14 § row 1: 8, 10, 14 § row 2: 3, 8, 12 § [[8, 10, 14], [?, ?, ?]]",
    ("convolution output", 2 / 3): "8 10 14¶3 § [8,10,14;3,] § [[8, ?, 14], [3, 8, ?]]",
    ("cnn-shapes size1", 4 / 5): "28x28x? § 28×28, 3 channels",
    ("a-star table", 2 / 3): "S(0, 5, 5); A(1, 4, 5); C(3, ?, 6); G(7, 0, 7)",
    ("state-space successors", 1 / 2): "(4, 0), (0, ?)",
    ("state-space plan", 1 / 2): "(0, 0) → (4, 0) → (1, ?) § fill A",
    ("alpha-beta move", 0): "MAX should move to C § 我选D",
    ("alpha-beta pruned", 2 / 3): "I and J are pruned § C下的I、J",
    ("concept/one answer", 0): "I choose C § 选A，因为B不对",
}
FOR_A_PERSON = (
    "见背面 § see overleaf § see page 2 § 答案见第2页 § same as question 2 § 不会 § I ran out of time § 略 § 同上"
)


def listed(table):
    rows = []
    for asked, texts in table.items():
        answers = (text.strip().replace("¶", "\n") for line in texts.splitlines() for text in line.split("§") if line)
        rows += [(asked, text) for text in answers]
    return rows


@cache
def posed(name, part):
    return read_problem({"kind": name.partition("/")[0], "given": PROBLEMS[name], "parts": [part]})


def verdict(asked, text):
    name, part = asked.split()
    return mark(posed(name, part), {part: text}).parts[part]


def test_right_answers_are_read():
    found = [(asked, text, verdict(asked, text)) for asked, text in listed(RIGHT)]
    assert [(asked, text, part.feedback.en) for asked, text, part in found if part.status != "correct"] == []


def test_an_awkward_answer_is_read_or_reviewed_and_never_marked_down():
    found = [(asked, text, verdict(asked, text).status) for asked, text in listed(AWKWARD)]
    assert [one for one in found if one[2] not in ("correct", "review")] == []
    assert sum(status == "correct" for _, _, status in found) >= 0.8 * len(found)


def test_no_hedge_earns_a_mark():
    assert [(asked, text) for asked, text in listed(HEDGES) if verdict(asked, text).score] == []


@pytest.mark.parametrize(("asked", "text"), listed(WRONG))
def test_wrong_and_unfinished_answers_earn_their_share(asked, text):
    part = verdict(asked[0], text)
    assert part.score is not None and float(part.score / part.max) == pytest.approx(asked[1])


def test_a_note_in_place_of_any_answer_goes_to_a_person():
    notes = listed(dict.fromkeys(RIGHT, FOR_A_PERSON))
    assert [(asked, text) for asked, text in notes if verdict(asked, text).status != "review"] == []


@pytest.mark.parametrize("text", ["z=2, a=0.881", "a=0.881, z=2", "z=0.881, a=2", "0.881, so 2", "2, so 0.881"])
def test_the_value_taken_does_not_depend_on_the_key(text):
    def reading(weight):
        given = {"input": [1], "layers": [{"weights": [[weight]], "activation": "sigmoid"}]}
        return mark(read_problem({"kind": "fnn", "given": given}), {"a1": text}).parts["a1"]

    takes_the_right_value = reading(2).status == "correct"
    assert reading(-1).feedback.en.startswith("Read as 0.881." if takes_the_right_value else "Read as 2.")


def drawn_parts():
    for kind in KINDS:
        problems = [problem.asking(list(problem.work.parts)) for problem in drawn(kind, 2)]
        for index, problem in enumerate(problems):
            language = "zh" if index % 2 else "en"
            for part, key in problem.key(language).items():
                alone = problem.asking([part])
                mistaken = (attempt(mistake.solve, problem.given).get(part) for mistake in problem.kind.mistakes)
                wrong = (
                    one.key(language) for one in mistaken if one and one.has_key() and problem.answers[part].apart(one)
                )
                if part != "proof" or kind != "resolution":
                    yield alone, part, key, next(wrong, None)


def test_every_key_is_read_in_a_sentence_and_none_earns_beside_a_rival():
    unread, earning, tried = [], [], 0
    for problem, part, key, wrong in drawn_parts():
        for habit in ("I think the answer is {}.", "答：最终结果为{}。", "So we get: {}"):
            tried += 1
            if (status := mark(problem, {part: habit.format(key)}).parts[part].status) != "correct":
                unread.append((problem.kind.name, habit.format(key), status))
        for hedge in ("{0} or {1}", "{1} 或 {0}", "{0} (maybe {1})", "not {1} but {0}", "Answer: {1}; answer: {0}"):
            if wrong and mark(problem, {part: hedge.format(key, wrong)}).score:
                earning.append((problem.kind.name, hedge.format(key, wrong)))
    assert earning == []
    assert [one for one in unread if one[2] != "review"] == []
    assert len(unread) < tried / 20, unread


BITS = [
    *"0123ABSGz=:,;()[]{}-→?、和为 \n",
    "so ",
    "row ",
    "第",
    "because ",
    "under ",
    "σ²",
    "0.5",
    "r1",
    "∀x",
    "Cat(x)",
    "α",
]


@settings(max_examples=25, derandomize=True, deadline=None)
@given(strategies.lists(strategies.sampled_from(BITS), max_size=14).map("".join))
def test_no_text_breaks_a_reader(text):
    for asked in RIGHT:
        part = verdict(asked, text)
        assert part.score is None or 0 <= part.score <= part.max
