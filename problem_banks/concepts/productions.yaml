# Concept questions (model-written).

- id: productions-form
  topic: productions
  level: easy
  type: fill-in
  cognition: recall
  facts: [production-form]
  revealed_by: [production-rules]
  text:
    en: "Written with two English keywords, the basic form of a production rule is: ____ P ____ Q."
    zh: "用两个英文关键字表示，产生式规则的基本形式是：____ P ____ Q。"
  blanks:
    - ["IF", "如果", "若", "假如"]
    - ["THEN", "那么", "则", "就"]
  explanation:
    en: "P is the condition, and Q is the conclusion or action that follows when it holds."
    zh: "P 是前提，Q 是前提满足时得出的结论或执行的操作。"

- id: productions-working-memory
  topic: productions
  level: easy
  type: single
  cognition: recall
  beyond_course: true
  facts: [production-components]
  revealed_by: [production-rules]
  text:
    en: "Which part of a production system holds the initial facts and the intermediate conclusions?"
    zh: "在产生式系统中，存放初始事实和中间结论的是哪一部分？"
  right:
    - {en: "The global database (working memory)", zh: "综合数据库"}
  wrong:
    - {en: "The rule base (production memory)", zh: "规则库"}
    - {en: "The inference engine", zh: "推理机"}
    - {en: "The user interface", zh: "人机接口"}
  explanation:
    en: "Facts about the current problem go into the global database. The rule base holds the general knowledge of the domain."
    zh: "与当前问题有关的事实存放在综合数据库中，规则库存放的是领域的一般知识。"

- id: productions-versus-implication
  topic: productions
  level: medium
  type: single
  cognition: understand
  facts: [production-inexact]
  revealed_by: [production-rules]
  text:
    en: "What can a production rule of an expert system do that an implication of classical logic cannot?"
    zh: "与经典逻辑中的蕴涵式相比，产生式的不同之处是什么？"
  right:
    - {en: "Express inexact knowledge", zh: "可以表示不精确的知识"}
  wrong:
    - {en: "Have a compound condition", zh: "可以含有复合的前提条件"}
    - {en: "Take part in a chain of inferences", zh: "可以用于多步的连续推理"}
    - {en: "Apply to a whole class of objects", zh: "可以适用于某一类的全部对象"}
  explanation:
    en: "A production may carry a degree of certainty and match its facts approximately. Compound conditions, chaining and generality are available to implications too."
    zh: "产生式可以带有可信度，匹配也可以是不精确的。复合前提、多步推理和一般性知识，蕴涵式同样能够处理。"

- id: productions-conflict
  topic: productions
  level: medium
  type: single
  cognition: recall
  beyond_course: true
  facts: [production-conflict]
  reveals: [production-cycle, production-direction]
  revealed_by: [production-rules]
  text:
    en: "The conditions of several rules match the current facts, and a production system must choose one to fire. What is this step called?"
    zh: "若有多条规则的前提同时与当前事实匹配，产生式系统须从中选出一条执行。这一步称为什么？"
  right:
    - {en: "Conflict resolution", zh: "冲突消解"}
  wrong:
    - {en: "Pattern matching", zh: "模式匹配"}
    - {en: "Backward chaining", zh: "逆向推理"}
    - {en: "Knowledge acquisition", zh: "知识获取"}
  explanation:
    en: "Matching finds the rules that could fire, and conflict resolution chooses among them, for example by priority."
    zh: "匹配负责找出可用的规则，冲突消解再按优先级等策略从中选出一条。"

- id: productions-chain
  topic: productions
  level: hard
  type: single
  cognition: apply
  facts: [production-chaining]
  reveals: [production-form, production-direction]
  text:
    en: "The facts are A and B. The rules are: IF A AND C THEN D; IF B THEN C; IF D AND E THEN F; IF G THEN A. Rules fire until nothing new follows. Which facts are added?"
    zh: "已知事实 A、B，规则为：IF A AND C THEN D；IF B THEN C；IF D AND E THEN F；IF G THEN A。反复使用规则，直到推不出新事实为止。新增的事实有哪些？"
  right:
    - {en: "C and D", zh: "C、D"}
  wrong:
    - {en: "C", zh: "C"}
    - {en: "C, D and F", zh: "C、D、F"}
    - {en: "C, D and G", zh: "C、D、G"}
  explanation:
    en: "B gives C, and then A and C give D. F also needs E, and G cannot be inferred from A by running a rule backwards."
    zh: "由 B 得 C，再由 A 和 C 得 D。推出 F 还需要 E；规则也不能倒用，不能由 A 推出 G。"

- id: productions-strengths
  topic: productions
  level: medium
  type: multiple
  cognition: recall
  facts: [production-strengths]
  reveals: [production-modular]
  text:
    en: "Which are usually counted as strengths of production rules?"
    zh: "通常认为，产生式表示法有哪些优点？"
  right:
    - {en: "They are close to how experts state their knowledge", zh: "接近专家表达知识的习惯"}
    - {en: "They divide knowledge into separate modules", zh: "知识具有良好的模块性"}
    - {en: "They give the knowledge a uniform format", zh: "规则的格式统一"}
  wrong:
    - {en: "They make matching cheap in large rule bases", zh: "规则库很大时匹配开销小"}
    - {en: "They show the structure of complex objects well", zh: "善于表达结构性知识"}
  explanation:
    en: "Rules are natural, modular and uniform. Their usual weaknesses are the cost of matching and their poor expression of structured knowledge."
    zh: "产生式具有自然性、模块性和格式统一的优点；其主要缺点是匹配效率不高，且不便于表达结构性知识。"

- id: productions-action
  topic: productions
  level: easy
  type: true-false
  cognition: recall
  facts: [production-action]
  reveals: [production-form]
  text:
    en: "The right-hand side of a production may be an action to carry out, as well as a conclusion to assert."
    zh: "产生式的后件既可以是一个结论，也可以是一个要执行的操作。"
  answer: true
  explanation:
    en: "“IF the temperature is too high THEN open the valve” is a production whose right-hand side is an action."
    zh: "例如“IF 温度过高 THEN 打开阀门”，其后件就是一个操作。"

- id: productions-call
  topic: productions
  level: medium
  type: true-false
  cognition: understand
  beyond_course: true
  facts: [production-modular]
  text:
    en: "In a basic production system, rules pass on their results by calling one another directly, like subroutines."
    zh: "在基本的产生式系统中，规则之间像子程序那样通过直接相互调用来传递结果。"
  answer: false
  explanation:
    en: "Rules do not call one another. One rule changes the global database, and that may allow another to match."
    zh: "规则之间不能直接调用。一条规则通过改变综合数据库，使其他规则有可能得到匹配。"

- id: productions-direction
  topic: productions
  level: medium
  type: fill-in
  cognition: recall
  beyond_course: true
  facts: [production-direction]
  revealed_by: [production-rules]
  text:
    en: "Reasoning that starts from a hypothesis, finds rules that conclude it and then tries to establish their conditions is called ____ chaining."
    zh: "从假设的目标出发，寻找能得出该目标的规则，再设法证实这些规则的前提，这种推理方式称为 ____ 推理。"
  blanks:
    - [{en: "backward", zh: "逆向"}, "backwards", "backward chaining", "reverse", "goal-driven", "goal driven", "goal-directed", "反向", "后向", "逆向推理", "反向推理", "后向推理", "目标驱动", "逆向链", "反向链", "反向链接", "后向链"]
  explanation:
    en: "Backward chaining is driven by the goal. Forward chaining starts from the known facts."
    zh: "逆向推理由目标驱动，正向推理则从已知事实出发。"

- id: productions-cycle
  topic: productions
  level: hard
  type: short
  cognition: understand
  beyond_course: true
  facts: [production-cycle, production-components, production-conflict]
  reveals: [production-direction]
  revealed_by: [production-rules]
  text:
    en: "Describe one cycle of a production system that reasons forward from facts, and say when the system stops."
    zh: "简述产生式系统从事实出发进行正向推理时一个循环的工作过程，并说明系统何时停止。"
  answer:
    en: "The inference engine matches the conditions of the rules against the facts in the global database. If several rules match, conflict resolution selects one. The rule fires and updates the database. The cycle repeats until the goal is reached or no rule can add anything new."
    zh: "推理机把规则的前提与综合数据库中的事实进行匹配；若有多条规则匹配成功，则通过冲突消解选出一条；执行该规则并更新综合数据库。如此反复，直到得到目标，或再没有规则能推出新事实。"
  rubric:
    - {en: "Match the rules’ conditions against the facts", zh: "将规则的前提与事实匹配"}
    - {en: "Choose one of the matching rules", zh: "从匹配成功的规则中选出一条"}
    - {en: "Fire it and update the facts", zh: "执行规则并更新事实"}
    - {en: "Stop at the goal, or when no usable rule is left", zh: "得到目标或无可用规则时停止"}
  explanation:
    en: "The cycle is match, select, act. Each firing changes the facts and so may enable further rules."
    zh: "工作循环是“匹配—选择—执行”。每次执行都会改变事实，从而可能使其他规则变得可用。"

- id: productions-certainty
  topic: productions
  level: medium
  type: single
  cognition: understand
  facts: [production-inexact]
  reveals: [production-form]
  revealed_by: [production-rules]
  text:
    en: "A diagnostic system has the rule “IF fever AND cough THEN influenza (0.7)”. What does the number normally express?"
    zh: "某诊断系统中有规则“IF 发烧 AND 咳嗽 THEN 流感 (0.7)”。其中的数值通常表示什么？"
  right:
    - {en: "How far the rule’s conclusion can be trusted", zh: "前提成立时结论的可信程度"}
  wrong:
    - {en: "What share of the conditions must hold", zh: "须满足的前提所占的比例"}
    - {en: "How often the rule has been fired so far", zh: "该规则至今被使用的频率"}
    - {en: "How severe the patient’s illness is", zh: "患者病情的严重程度"}
  explanation:
    en: "The number is the rule’s degree of certainty. It measures belief in the diagnosis, not how severe the illness is."
    zh: "该数值是规则的可信度，衡量的是对诊断结论的相信程度，而不是病情的轻重。"

- id: productions-fact-or-rule
  topic: productions
  level: easy
  type: single
  cognition: understand
  facts: [production-fact-rule]
  revealed_by: [production-rules]
  text:
    en: "Which of these would a production system store as a fact rather than as a rule?"
    zh: "在产生式系统中，下列哪一项应表示为事实，而不是规则？"
  right:
    - {en: "Li is forty years old", zh: "老李四十岁"}
  wrong:
    - {en: "An animal with feathers is a bird", zh: "有羽毛的动物是鸟"}
    - {en: "A road gets wet when it rains", zh: "下雨时路面会变湿"}
    - {en: "A patient with a fever needs rest", zh: "发烧的病人需要休息"}
  explanation:
    en: "A fact states something about a particular object, such as (Li, age, 40). The others link a condition to a conclusion."
    zh: "事实是关于具体对象的断言，如（老李，年龄，40）；其余各项都表示由前提得出结论。"

- id: productions-apply-rule
  topic: productions
  level: medium
  type: fill-in
  cognition: apply
  facts: [production-chaining]
  reveals: [production-form]
  text:
    en: "The rules are: IF A AND B THEN C; IF A AND D THEN E; IF F THEN B. From the facts A and D, the one new fact that follows is ____."
    zh: "设有规则：IF A AND B THEN C；IF A AND D THEN E；IF F THEN B。由已知事实 A、D 能推出的唯一新事实是 ____。"
  blanks:
    - ["E", "fact E", "事实 E"]
  wrong:
    - "A"
    - "B"
    - "C"
    - "D"
    - "F"
  explanation:
    en: "Only the second rule has all its conditions met. The first lacks B, and the third lacks F."
    zh: "只有第二条规则的前提全部成立；第一条缺少 B，第三条缺少 F。"

- id: productions-compare
  topic: productions
  level: hard
  type: short
  cognition: understand
  facts: [production-form, production-inexact, production-action]
  revealed_by: [production-rules]
  text:
    en: "Give the basic form of a production rule, and state two ways in which it differs from an implication of classical logic."
    zh: "写出产生式规则的基本形式，并说明它与经典逻辑中的蕴涵式的两点区别。"
  answer:
    en: "The form is IF P THEN Q. An implication is simply true or false, whereas a production can express inexact knowledge, with a degree of certainty. An implication needs an exact match, whereas a production’s condition may match the facts approximately. The Q of a production may also be an action."
    zh: "基本形式是 IF P THEN Q。蕴涵式非真即假，只能表示精确的知识，而产生式可以带可信度，表示不精确的知识；蕴涵式要求精确匹配，而产生式的前提与事实可以近似匹配。此外，产生式的后件还可以是一个操作。"
  rubric:
    - {en: "IF P THEN Q, or P → Q", zh: "写出 IF P THEN Q（或 P → Q）"}
    - {en: "One sound difference: inexact knowledge, inexact matching, or an action as the conclusion", zh: "答出一点区别：可表示不精确的知识、可近似匹配，或后件可以是操作"}
    - {en: "A second, distinct difference", zh: "答出另一点不同的区别"}
  explanation:
    en: "An implication is a special case of a production: one that is exact and concludes a statement."
    zh: "蕴涵式可以看作产生式的特例：它是精确的，而且后件是一个命题。"

- id: productions-run-backwards
  topic: productions
  level: medium
  type: true-false
  cognition: understand
  facts: [production-one-way]
  reveals: [production-form]
  text:
    en: "From the rule “IF it rains THEN the road is wet” and the fact “the road is wet”, the rule can be fired to conclude “it rains”."
    zh: "已知规则“IF 下雨 THEN 路面湿”和事实“路面湿”，就可以执行该规则，得出结论“下雨”。"
  answer: false
  explanation:
    en: "A rule fires when its condition holds. That its conclusion holds does not establish the condition."
    zh: "规则在前提成立时才能执行；结论成立并不能说明前提成立。"

- id: productions-inexact-claim
  topic: productions
  level: easy
  type: true-false
  cognition: recall
  facts: [production-inexact]
  revealed_by: [production-rules]
  text:
    en: "Productions can represent inexact knowledge as well as exact knowledge."
    zh: "产生式既可以表示精确的知识，也可以表示不精确的知识。"
  answer: true
  explanation:
    en: "A production may carry a degree of certainty, which an implication cannot."
    zh: "产生式可以带有可信度，这是它与蕴涵式的区别之一。"
