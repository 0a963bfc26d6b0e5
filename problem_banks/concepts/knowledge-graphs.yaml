# Concept questions (model-written).

- id: kg-nodes-edges
  topic: knowledge-graphs
  level: easy
  type: fill-in
  cognition: recall
  facts: [kg-nodes-edges]
  reveals: [representation-semantic-net]
  revealed_by: [knowledge-graph]
  text:
    en: "In a knowledge graph, a node such as “Beijing” stands for a(n) ____, and an edge such as “capital of” stands for a(n) ____."
    zh: "在知识图谱中，“北京”这样的节点表示 ____，“是……的首都”这样的边表示 ____。"
  blanks:
    - [{en: "entity", zh: "实体"}, "entities", "object", "instance", "individual", "thing", "named entity", "对象", "实例", "个体", "事物", "命名实体", "实体或概念"]
    - [{en: "relation", zh: "关系"}, "relations", "relationship", "relationships", "predicate", "semantic relation", "联系", "语义关系", "语义联系", "实体间的关系", "实体之间的关系", "实体关系", "谓词"]
  explanation:
    en: "A knowledge graph joins entities by directed, labelled relations."
    zh: "知识图谱用带标记的有向边表示实体之间的关系。"

- id: kg-triple
  topic: knowledge-graphs
  level: easy
  type: single
  cognition: recall
  facts: [kg-triple]
  reveals: [kg-nodes-edges, representation-semantic-net, representation-state-space]
  revealed_by: [knowledge-graph]
  text:
    en: "What is the usual form of one fact in a knowledge graph?"
    zh: "知识图谱中的一条事实通常采用什么形式？"
  right:
    - {en: "(head entity, relation, tail entity)", zh: "（头实体，关系，尾实体）"}
  wrong:
    - {en: "(initial state, operator, goal state)", zh: "（初始状态，算符，目标状态）"}
    - {en: "(condition, action, certainty)", zh: "（前提，操作，可信度）"}
    - {en: "(keyword, document, frequency)", zh: "（关键词，文档，词频）"}
  explanation:
    en: "A triple names two entities and the relation from the first to the second. It is one edge of the graph."
    zh: "三元组给出两个实体以及从前者指向后者的关系，对应图中的一条边。"

- id: kg-dbpedia
  topic: knowledge-graphs
  level: easy
  type: single
  cognition: recall
  beyond_course: true
  facts: [kg-dbpedia]
  reveals: [kg-examples]
  text:
    en: "From which source is the knowledge in DBpedia mainly extracted?"
    zh: "DBpedia 中的知识主要是从哪里抽取的？"
  right:
    - {en: "Wikipedia", zh: "维基百科"}
  wrong:
    - {en: "Search engine logs", zh: "搜索引擎的日志"}
    - {en: "Interviews with experts", zh: "对领域专家的访谈"}
    - {en: "Social media posts", zh: "社交媒体的帖子"}
  explanation:
    en: "DBpedia extracts structured content, above all infoboxes, from Wikipedia. Interviewing experts is how expert systems were built."
    zh: "DBpedia 从维基百科中抽取信息框等结构化内容。访谈专家是传统专家系统获取知识的方式。"

- id: kg-infer-father
  topic: knowledge-graphs
  level: hard
  type: single
  cognition: apply
  facts: [kg-family-inference]
  reveals: [kg-triple, kg-nodes-edges, kg-direction]
  text:
    en: "Father(x, y) means “x is the father of y”, Mother is read likewise, and Couple(x, y) means “x and y are married”. A graph holds Mother(mei, tao) and Couple(jun, mei). Its rule is Mother(x, y) ∧ Couple(z, x) → Father(z, y). Which edge can be added?"
    zh: "设 Father(x, y) 表示“x 是 y 的父亲”，Mother 类似，Couple(x, y) 表示“x 与 y 是夫妻”。图谱中已有 Mother(mei, tao) 和 Couple(jun, mei)。根据规则 Mother(x, y) ∧ Couple(z, x) → Father(z, y)，可以添加哪条边？"
  right:
    - "Father(jun, tao)"
  wrong:
    - "Father(tao, jun)"
    - "Father(jun, mei)"
    - "Father(mei, tao)"
  explanation:
    en: "The conditions match with x = mei, y = tao and z = jun, so the conclusion is Father(jun, tao)."
    zh: "取 x = mei，y = tao，z = jun 时前提成立，故结论为 Father(jun, tao)。"

- id: kg-search-benefit
  topic: knowledge-graphs
  level: medium
  type: single
  cognition: understand
  facts: [kg-uses]
  reveals: [kg-nodes-edges]
  text:
    en: "What does a knowledge graph chiefly add to a search engine that matches keywords?"
    zh: "对于基于关键词匹配的搜索引擎，引入知识图谱主要带来什么好处？"
  right:
    - {en: "It can identify the thing asked about and give related facts", zh: "能识别用户所问的事物并给出相关的事实"}
  wrong:
    - {en: "It can download newly published web pages more quickly", zh: "能更快地抓取新近发布的网页"}
    - {en: "It can store the pages that it indexes in less space", zh: "能用更少的空间存储已收录的网页内容"}
    - {en: "It can count how often a word occurs on a page more exactly", zh: "能更准确地统计网页中的词频"}
  explanation:
    en: "The graph lets the engine deal with things and their relations instead of strings. It does not affect crawling, storage or word counts."
    zh: "知识图谱使搜索引擎处理的是事物及其关系，而不只是字符串；它与网页抓取、存储和词频统计无关。"

- id: kg-examples
  topic: knowledge-graphs
  level: medium
  type: multiple
  cognition: recall
  facts: [kg-examples]
  text:
    en: "Which of these are large, general knowledge graphs?"
    zh: "下列哪些是大规模的通用知识图谱？"
  right:
    - "Freebase"
    - "DBpedia"
  wrong:
    - "MNIST"
    - "MYCIN"
    - "MySQL"
  explanation:
    en: "Freebase and DBpedia hold facts on entities of many kinds. MNIST is a set of images, MYCIN a medical expert system and MySQL a database system."
    zh: "Freebase 和 DBpedia 收录了各类实体的事实。MNIST 是图像数据集，MYCIN 是医疗专家系统，MySQL 是数据库管理系统。"

- id: kg-direction
  topic: knowledge-graphs
  level: medium
  type: true-false
  cognition: understand
  facts: [kg-direction]
  reveals: [kg-nodes-edges]
  revealed_by: [knowledge-graph]
  text:
    en: "Reversing a Father edge in a knowledge graph leaves the fact that it states unchanged."
    zh: "把知识图谱中一条 Father（父亲）边的方向反过来，它所表示的事实不变。"
  answer: false
  explanation:
    en: "Father is not symmetric: reversing the edge swaps parent and child. Couple and Sibling do hold in both directions."
    zh: "父亲关系不是对称关系，边反向后父亲与子女就互换了。夫妻、兄弟姐妹关系才是双向成立的。"

- id: kg-history
  topic: knowledge-graphs
  level: easy
  type: true-false
  cognition: recall
  facts: [kg-history]
  text:
    en: "Knowledge graphs grew out of earlier work on expert systems and the semantic web."
    zh: "知识图谱是在专家系统、语义网等早期研究的基础上发展起来的。"
  answer: true
  explanation:
    en: "Expert systems introduced explicit knowledge bases, and the semantic web gave standards for linking data at the scale of the web."
    zh: "专家系统确立了显式知识库的思想，语义网则提供了在万维网规模上链接数据的标准。"

- id: kg-symmetric
  topic: knowledge-graphs
  level: medium
  type: fill-in
  cognition: understand
  facts: [kg-direction]
  reveals: [kg-nodes-edges]
  revealed_by: [knowledge-graph]
  text:
    en: "Of the relations Father, Mother and Couple (married to), the one that always holds from y to x when it holds from x to y is ____."
    zh: "在 Father（父亲）、Mother（母亲）和 Couple（夫妻）三种关系中，只要从 x 到 y 成立，从 y 到 x 就一定成立的是 ____。"
  blanks:
    - ["Couple", "夫妻", "夫妻关系", "配偶", "夫妇", "Couple（夫妻）", "Couple 关系", "spouse", "the Couple relation"]
  explanation:
    en: "Couple is symmetric. Father and Mother run from one generation to another, so their direction matters."
    zh: "夫妻关系是对称的；父亲和母亲关系连接的是两代人，方向不能颠倒。"

- id: kg-versus-expert-system
  topic: knowledge-graphs
  level: hard
  type: short
  cognition: understand
  facts: [kg-versus-expert, kg-uses]
  reveals: [kg-history, kg-triple, kg-nodes-edges, kg-dbpedia]
  text:
    en: "Give two differences between a large knowledge graph and the knowledge base of a traditional expert system, and name one use of knowledge graphs."
    zh: "说出大规模知识图谱与传统专家系统知识库的两点区别，并举出知识图谱的一种应用。"
  answer:
    en: "An expert system has a fairly small base of rules for one narrow domain, obtained from experts by hand. A knowledge graph holds a very large number of facts about entities, often across domains, and is built largely by automatic extraction or by a community. Its uses include search, question answering and recommendation."
    zh: "专家系统的知识库规模较小，以某个狭窄领域的规则为主，靠人工从专家那里获取。知识图谱包含海量的实体事实，常常跨越多个领域，主要通过自动抽取或群体协作构建。其应用有语义搜索、智能问答、推荐等。"
  rubric:
    - {en: "One sound difference: scale, breadth, form of knowledge or way of building", zh: "答出一点合理的区别：规模、领域范围、知识形式或构建方式"}
    - {en: "A second, distinct difference", zh: "答出另一点不同的区别"}
    - {en: "A sound use, such as search, question answering or recommendation", zh: "举出一种合理的应用，如搜索、问答或推荐"}
  explanation:
    en: "Both store explicit knowledge, but knowledge graphs favour simple facts that can be gathered on a large scale."
    zh: "两者都存储显式知识，但知识图谱侧重于可以大规模获取的简单事实。"

- id: kg-semantic-web
  topic: knowledge-graphs
  level: medium
  type: single
  cognition: recall
  beyond_course: true
  facts: [kg-semantic-web]
  reveals: [kg-history]
  text:
    en: "What was the aim of the semantic web, a forerunner of knowledge graphs?"
    zh: "语义网（Semantic Web）是知识图谱的前身之一。它的目标是什么？"
  right:
    - {en: "To make the meaning of web data usable by machines", zh: "使网上数据的含义能够被机器处理"}
  wrong:
    - {en: "To carry the meaning of web pages into other languages", zh: "把网页的含义翻译成读者的语言"}
    - {en: "To rank web pages by the links that point to them", zh: "根据指向网页的链接为网页排序"}
    - {en: "To carry data between web servers more quickly", zh: "加快服务器之间的数据传输"}
  explanation:
    en: "The semantic web describes and links data in standard forms, such as RDF, so that programs can use it as well as people."
    zh: "语义网用 RDF 等标准形式描述并链接数据，使数据不仅供人阅读，也能被程序使用。"

- id: kg-uses
  topic: knowledge-graphs
  level: easy
  type: multiple
  cognition: recall
  facts: [kg-uses]
  text:
    en: "Which are typical uses of a knowledge graph?"
    zh: "下列哪些是知识图谱的典型应用？"
  right:
    - {en: "Question answering", zh: "智能问答"}
    - {en: "Semantic search", zh: "语义搜索"}
    - {en: "Product recommendation", zh: "商品推荐"}
  wrong:
    - {en: "Image compression", zh: "图像压缩"}
    - {en: "Audio noise removal", zh: "音频降噪"}
  explanation:
    en: "Answering, searching and recommending draw on facts about things and their links. Compression and noise removal are signal processing."
    zh: "问答、搜索和推荐都要利用事物及其联系方面的知识；图像压缩和音频降噪属于信号处理。"
