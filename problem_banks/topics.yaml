# How the concept questions' topics are shown. A teacher's own topic is shown as she wrote it.
origins: {en: Origins of AI, zh: 人工智能的起源}
turing-test: {en: Turing test, zh: 图灵测试}
three-schools: {en: The three schools, zh: 三大学派}
predicate-logic: {en: Predicate logic, zh: 谓词逻辑}
productions: {en: Production systems, zh: 产生式系统}
representation: {en: Knowledge representation, zh: 知识表示}
knowledge-graphs: {en: Knowledge graphs, zh: 知识图谱}
unification: {en: Substitution and unification, zh: 置换与合一}
resolution: {en: Resolution, zh: 归结原理}
heuristic-search: {en: Heuristic search, zh: 启发式搜索}
problem-reduction: {en: Problem reduction, zh: 问题归约}
games: {en: Games, zh: 博弈}
activations: {en: Activation functions, zh: 激活函数}
feed-forward: {en: Feed-forward networks, zh: 前馈神经网络}
convolution: {en: Convolution, zh: 卷积}
pooling: {en: Pooling, zh: 池化}
recurrent: {en: Recurrent networks, zh: 循环神经网络}
seq2seq: {en: Seq2Seq, zh: Seq2Seq}
self-attention: {en: Self-attention, zh: 自注意力}
transformer: {en: Transformer, zh: Transformer}
language-models: {en: Language models, zh: 大语言模型}
