"""The words that students write around a value, in English and Chinese, each with the role that it plays.

To teach the reader a word, add it under its role. A kind's own NAMES, such as "variance", take the place of the role
that a word has here.
"""

from typing import Literal

Role = Literal[
    "value",  # what the answer is made of
    "break",  # a comma, "and"
    "link",  # "=", "is": what stands before it names what comes after
    "bound",  # "≤"
    "lead",  # "→", "so": what comes after is the result
    "reason",  # "because"
    "aside",  # words in brackets
    "own",  # a name of the part that is asked
    "other",  # a name of something else
    "symbol",  # a symbol that nobody declared
    "formula",  # working with symbols in it
    "place",  # "row 2"
    "filler",  # changes nothing
    "unknown",  # a word that is in no list, and so may matter
    "alters",  # "twice", "less than": the value is not as it is written
    "denial",  # "not", "except"
    "hedge",  # "or", "maybe": the student does not commit to one answer
]

# Words stand between spaces, and _ joins the words of a phrase.
_WORDS: dict[Role, str] = {
    "break": "and then next followed_by 和 与 及 以及 还有 然后 接着 再 其次",
    "link": """is are was were be equals equal_to is_equal_to comes_to 为 是 等于 约等于 约为 分别为 分别是 应为
        应该是 就是""",
    "bound": "小于等于 大于等于 at_most at_least 至多 至少",
    "lead": """so therefore thus hence gives giving give yields yielding becomes become leaves_us get gets got i.e.
        ie 所以 因此 因而 故 于是 则 即 得 得到 得出 可得 求得 算得 解得 变为 变成 从而 综上""",
    "reason": """because since from using where via due_to according_to based_on given when inherited_from check
        因为 由于 其中 根据 由 从 来自 继承自 依据 利用 代入 当 理由 原因 验算 检验""",
    "hedge": """or either maybe perhaps possibly might could alternatively alternative otherwise else unsure guess
        guessing attempt try actually wait oops sorry correction scratch ignore versus vs depending depends if
        whether unless another also_possible overleaf idk dunno 或 或者 或是 或许 也许 可能 也可能 也可以 还是 要么
        抑或 大概是 不确定 猜 蒙 否则 如果 若 要不 另一 更正 改为 改成 划掉 作废 背面 反面 草稿 不知道
        may_be when_not 正负""",
    "denial": """none nothing
        not no never neither nor cannot can't isn't aren't don't doesn't won't wrong incorrect false
        except excluding but however instead rather other_than apart_from besides without illegal invalid unsafe 不
        非 没 没有 未 无 错 错误 除 除了 除外 以外 之外 排除 但 但是 而是 非法
        non avoid reject worst 别选 别走 放弃 避免 最差 最坏""",
    "alters": """neg 负的 more less fewer higher lower exceeds up_to and_up almost too_high too_low halved doubled
        negated negation absolute magnitude 高于 低于 多于 少于 以内 偏大 偏小 绝对值 取反 否定
        than between twice double half squared cubed square_root root_of power inverse reciprocal opposite
        negative minus plus times over divided percent hundred thousand million billion dozen degree degrees deg pi
        sin cos tan exp ln log sqrt reverse reversed backwards transpose transposed rest remaining others etc 大于
        小于 超过 以上 以下 之间 倍 一半 平方 立方 开方 次方 倒数 相反数 负 百分之 分之 百 千 万 亿 度 π 逆序 倒序
        反向 转置 其余 其他 等等""",
    "other": """平方和 sum_of_squares
        sum total_probability Σ ∑ mean average variance std sd standard_deviation deviation cost length
        depth weight bias input logit score exponential denominator numerator stride padding kernel filter window
        temperature learning_rate rate error gradient derivative loss probability max min maximum minimum concat
        concatenation open closed frontier visited explored expanded evaluated kept database fact target shape size
        old 和为 和是 总和 之和 求和 合计 均值 平均值 方差 标准差 代价 总代价 花费 耗散值 长度 深度 权重 权值 偏置
        输入 得分 分数 指数 分母 分子 步长 填充 卷积核 窗口 温度 学习率 误差 梯度 导数 损失 概率 最大值 最小值 拼接
        访问 考察 扩展 数据库 事实 形状 尺寸 大小""",
    "filler": """skip popped 本题 题
        the a an this that these those it its it's they them their we i my our me you there here which
        what of for to in on at by as with into onto after before under below above through along per each every
        all both should would will must can shall has have had do does did been being think believe find found
        obtain obtained take takes taken taking choose chooses chose chosen pick picks select selects selected go
        goes going move moves match matches play plays make makes use used apply applied applying compute computed
        calculate calculated calculation work working write written round rounded rounding about approx approx.
        approximately roughly around nearly exactly just only simply still again expand expands visit adds now
        first second third fourth fifth last finally final respectively order ordered value values number numbers
        vector matrix array list set sequence entry entries element elements node nodes leaf leaves child children
        subtree branch branches edge level root state states rule rules word words unit units rad radian radians
        nat nats bit bits pixel pixels px dimensional dimensions dim dims trainable total altogether overall new
        updated unchanged same stays stay remains remain no_change correct right best optimal option options choice
        letter done end ok okay thanks thank please player reopened failed fails succeeds inherited inherits own
        default cut cuts cutoff cutoffs off pruning prune occurs occur happens goal start instance returns return
        follows reach reaches reached ends resulting shown show see note says path way shortest cheapest lowest
        highest largest smallest one's how why some very well here's that's let neurons classes tokens positions
        layers cells cell terms term form formula rounded_to nearest row rows column columns col layer step class
        token position neuron head time cycle 的 了 地 着 个 个数 项 次 步 种 条 张 维 位 元 层 行 列 类 其 该 此
        这 那 它 我 我们 们 各 每 都 均 共 一共 总共 共有 共计 有 在 于 处 下 下面 上 中 里 后 前 时 对 对应 把 将
        被 经 经过 通过 按 按照 以 用 向 往 到 至 走 走到 走向 选 选择 选项 选取 取 取出 应 应该 应当 要 需 需要 会
        可 可以 能 认为 觉得 计算 算 求 乘 做 进行 发生 依次 分别 先 首先 最后 最终 顺序 次序 如下 约 大约 近似
        左右 四舍五入 保留 小数 精确 值 数值 数 向量 列向量 行向量 矩阵 集合 序列 元素 分量 结点 节点 叶 叶子 子
        子树 根 分支 状态 规则 词 弧度 单位 像素 新 更新 不变 保持 仍 正确 最佳 最优 最好 所有 全部 只 只有 仅 就
        两项 三项 命题 出发 性 继承 默认 失败 成功 两个 三个 四个 五个 目标 起点 终点 初始 返回 找到 搜索 最短 最小
        最大 较 写 出 来 去 成 给 给出 表示 记 式 带 含 包括 包含 剪枝 执行 尝试 方 完毕 谢谢 老师 吧 呢 啊 填""",
    "own": "answer ans result solution final_answer 答 答案 解 结果",
}
ROLES: dict[str, Role] = {word.replace("_", " "): role for role, words in _WORDS.items() for word in words.split()}

# Things that are counted. "Row 2" and "第 2 行" say where a value belongs, so their 2 is no value.
COUNTED = """row col column class layer step token position pos neuron unit head entry element component item cycle
    round iteration time filter channel map rule blank part question page line level word case""".split()  # noqa: SIM905
COUNTED_IN_CHINESE = "行 列 类 类别 层 步 步骤 词元 位置 神经元 头 时刻 轮 规则 分量 空".split()  # noqa: SIM905
