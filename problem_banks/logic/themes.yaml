# Words for the patterns in patterns.yaml (model-written). Each key is the word's symbol.
# A noun has en: [one, many] and zh: [noun, measure word].
# A verb has en: [does, do] and zh: [affirmed, denied]; a third English form replaces "does not do".
#
# So that every sentence makes sense, a theme keeps to one field, and its lists are in order: the people from junior to
# senior, and the habits so that an earlier one can lead to a later one. A sentence takes its words in that order.

university:
  people:
    Student: {en: [student, students], zh: [学生, 名]}
    Assistant: {en: [assistant, assistants], zh: [助教, 名]}
    Teacher: {en: [teacher, teachers], zh: [教师, 名]}
  habits:
    Algebra: {en: [has studied linear algebra, have studied linear algebra, has not studied linear algebra], zh: [学过线性代数, 没学过线性代数]}
    Probability: {en: [has studied probability, have studied probability, has not studied probability], zh: [学过概率论, 没学过概率论]}
    Code: {en: [can program, can program, cannot program], zh: [会编程, 不会编程]}
    Learning: {en: [understands machine learning, understand machine learning], zh: [懂机器学习, 不懂机器学习]}
    Research: {en: [has done research, have done research, has not done research], zh: [做过科研, 没做过科研]}
    Published: {en: [has published papers, have published papers, has not published papers], zh: [发表过论文, 没发表过论文]}
  relations:
    Admire: {en: [admires, admire], zh: [钦佩, 不钦佩]}
    Respect: {en: [respects, respect], zh: [尊敬, 不尊敬]}
  functions:
    mentor: {en: mentor, zh: 导师}
  things:
    - noun:
        Textbook: {en: [textbook, textbooks], zh: [教材, 本]}
      verbs:
        Read: {en: [has read, have read, has not read], zh: [读过, 没读过]}
        Studied: {en: [has studied, have studied, has not studied], zh: [钻研过, 没钻研过]}
      qualities:
        Famous: {en: famous, zh: 名气大}
        Difficult: {en: difficult, zh: 难度大}
    - noun:
        Theorem: {en: [theorem, theorems], zh: [定理, 个]}
      verbs:
        Understand: {en: [understands, understand], zh: [理解, 不理解]}
        Prove: {en: [can prove, can prove, cannot prove], zh: [会证明, 不会证明]}
      qualities:
        Important: {en: important, zh: 重要}
        Famous: {en: famous, zh: 名气大}

hospital:
  people:
    Intern: {en: [intern, interns], zh: [实习生, 名]}
    Nurse: {en: [nurse, nurses], zh: [护士, 名]}
    Doctor: {en: [doctor, doctors], zh: [医生, 名]}
  habits:
    Trained: {en: [has had first-aid training, have had first-aid training, has not had first-aid training], zh: [受过急救培训, 没受过急救培训]}
    Ward: {en: [has worked in the emergency ward, have worked in the emergency ward, has not worked in the emergency ward], zh: [在急诊科工作过, 没在急诊科工作过]}
    Pharmacology: {en: [understands pharmacology, understand pharmacology], zh: [懂药理, 不懂药理]}
    Ecg: {en: [can read electrocardiograms, can read electrocardiograms, cannot read electrocardiograms], zh: [会看心电图, 不会看心电图]}
    Emergencies: {en: [can handle emergencies, can handle emergencies, cannot handle emergencies], zh: [能处理急症, 不能处理急症]}
    Alone: {en: [can be on duty alone, can be on duty alone, cannot be on duty alone], zh: [能独立值班, 不能独立值班]}
  relations:
    Trust: {en: [trusts, trust], zh: [信任, 不信任]}
    Respect: {en: [respects, respect], zh: [尊敬, 不尊敬]}
  functions:
    supervisor: {en: supervisor, zh: 主管}
  things:
    - noun:
        Drug: {en: [drug, drugs], zh: [药品, 种]}
      verbs:
        Know: {en: [knows, know], zh: [熟悉, 不熟悉]}
        Recognise: {en: [recognises, recognise], zh: [认得, 不认得]}
      qualities:
        Common: {en: common, zh: 常用}
        Expensive: {en: expensive, zh: 价格高}
    - noun:
        Device: {en: [device, devices], zh: [仪器, 台]}
      verbs:
        Operate: {en: [can operate, can operate, cannot operate], zh: [会操作, 不会操作]}
        Used: {en: [has used, have used, has not used], zh: [用过, 没用过]}
      qualities:
        Accurate: {en: accurate, zh: 精度高}
        Portable: {en: portable, zh: 便于携带}

orchestra:
  people:
    Singer: {en: [singer, singers], zh: [歌手, 位]}
    Pianist: {en: [pianist, pianists], zh: [钢琴家, 位]}
    Composer: {en: [composer, composers], zh: [作曲家, 位]}
  habits:
    Conservatory: {en: [has been to music school, have been to music school, has not been to music school], zh: [上过音乐学院, 没上过音乐学院]}
    Theory: {en: [has studied music theory, have studied music theory, has not studied music theory], zh: [学过乐理, 没学过乐理]}
    Score: {en: [can read music, can read music, cannot read music], zh: [会识谱, 不会识谱]}
    Harmony: {en: [understands harmony, understand harmony], zh: [懂和声, 不懂和声]}
    Arrange: {en: [can arrange music, can arrange music, cannot arrange music], zh: [会编曲, 不会编曲]}
    Improvise: {en: [can improvise, can improvise, cannot improvise], zh: [能即兴创作, 不能即兴创作]}
  relations:
    Admire: {en: [admires, admire], zh: [欣赏, 不欣赏]}
    Respect: {en: [respects, respect], zh: [尊敬, 不尊敬]}
  functions:
    teacher: {en: teacher, zh: 老师}
  things:
    - noun:
        Song: {en: [song, songs], zh: [歌曲, 首]}
      verbs:
        Know: {en: [knows, know], zh: [熟悉, 不熟悉]}
        Analysed: {en: [has analysed, have analysed, has not analysed], zh: [分析过, 没分析过]}
      qualities:
        Famous: {en: famous, zh: 名气大}
        Popular: {en: popular, zh: 流行}
    - noun:
        Opera: {en: [opera, operas], zh: [歌剧, 部]}
      verbs:
        Know: {en: [knows, know], zh: [熟悉, 不熟悉]}
        Studied: {en: [has studied, have studied, has not studied], zh: [研究过, 没研究过]}
      qualities:
        Famous: {en: famous, zh: 名气大}
        Long: {en: long, zh: 篇幅长}

sport:
  people:
    Athlete: {en: [athlete, athletes], zh: [运动员, 名]}
    Referee: {en: [referee, referees], zh: [裁判, 名]}
    Coach: {en: [coach, coaches], zh: [教练, 名]}
  habits:
    Trained: {en: [has had professional training, have had professional training, has not had professional training], zh: [受过专业训练, 没受过专业训练]}
    League: {en: [has played in the league, have played in the league, has not played in the league], zh: [打过联赛, 没打过联赛]}
    Tactics: {en: [understands tactics, understand tactics], zh: [懂战术, 不懂战术]}
    Analyse: {en: [can analyse matches, can analyse matches, cannot analyse matches], zh: [会分析比赛, 不会分析比赛]}
    Teach: {en: [can teach beginners, can teach beginners, cannot teach beginners], zh: [能指导新手, 不能指导新手]}
    Lead: {en: [can run training sessions, can run training sessions, cannot run training sessions], zh: [能组织训练, 不能组织训练]}
  relations:
    Respect: {en: [respects, respect], zh: [尊敬, 不尊敬]}
    Admire: {en: [admires, admire], zh: [钦佩, 不钦佩]}
  functions:
    mentor: {en: mentor, zh: 启蒙老师}
  things:
    - noun:
        Team: {en: [team, teams], zh: [球队, 支]}
      verbs:
        Know: {en: [knows, know], zh: [了解, 不了解]}
        Studied: {en: [has studied, have studied, has not studied], zh: [研究过, 没研究过]}
      qualities:
        Strong: {en: strong, zh: 实力强}
        Famous: {en: famous, zh: 名气大}
    - noun:
        Rule: {en: [rule, rules], zh: [规则, 条]}
      verbs:
        Remember: {en: [remembers, remember], zh: [记得, 不记得]}
        Understand: {en: [understands, understand], zh: [理解, 不理解]}
      qualities:
        Important: {en: important, zh: 重要}
        Complex: {en: complex, zh: 复杂}

software:
  people:
    Intern: {en: [intern, interns], zh: [实习生, 名]}
    Tester: {en: [tester, testers], zh: [测试员, 名]}
    Programmer: {en: [programmer, programmers], zh: [程序员, 名]}
  habits:
    Structures: {en: [has studied data structures, have studied data structures, has not studied data structures], zh: [学过数据结构, 没学过数据结构]}
    Systems: {en: [understands operating systems, understand operating systems], zh: [懂操作系统, 不懂操作系统]}
    Debug: {en: [can debug, can debug, cannot debug], zh: [会调试, 不会调试]}
    OpenSource: {en: [has worked on open-source projects, have worked on open-source projects, has not worked on open-source projects], zh: [做过开源项目, 没做过开源项目]}
    Review: {en: [can review code, can review code, cannot review code], zh: [能审查代码, 不能审查代码]}
    Alone: {en: [can develop software alone, can develop software alone, cannot develop software alone], zh: [能独立开发软件, 不能独立开发软件]}
  relations:
    Trust: {en: [trusts, trust], zh: [信任, 不信任]}
    Admire: {en: [admires, admire], zh: [钦佩, 不钦佩]}
  functions:
    boss: {en: boss, zh: 上司}
  things:
    - noun:
        Program: {en: [program, programs], zh: [程序, 个]}
      verbs:
        Maintained: {en: [has maintained, have maintained, has not maintained], zh: [维护过, 没维护过]}
        Improved: {en: [has improved, have improved, has not improved], zh: [改进过, 没改进过]}
      qualities:
        Large: {en: large, zh: 规模大}
        Important: {en: important, zh: 重要}
    - noun:
        Algorithm: {en: [algorithm, algorithms], zh: [算法, 种]}
      verbs:
        Understand: {en: [understands, understand], zh: [理解, 不理解]}
        Implemented: {en: [has implemented, have implemented, has not implemented], zh: [实现过, 没实现过]}
      qualities:
        Efficient: {en: efficient, zh: 效率高}
        Simple: {en: simple, zh: 简单}

publishing:
  people:
    Proofreader: {en: [proofreader, proofreaders], zh: [校对员, 位]}
    Editor: {en: [editor, editors], zh: [编辑, 位]}
    Writer: {en: [writer, writers], zh: [作家, 位]}
  habits:
    Literature: {en: [has studied literature, have studied literature, has not studied literature], zh: [学过文学, 没学过文学]}
    Classics: {en: [knows the classics, know the classics], zh: [熟悉名著, 不熟悉名著]}
    Rhetoric: {en: [understands rhetoric, understand rhetoric], zh: [懂修辞, 不懂修辞]}
    Reviews: {en: [can write book reviews, can write book reviews, cannot write book reviews], zh: [会写书评, 不会写书评]}
    Essays: {en: [has published essays, have published essays, has not published essays], zh: [发表过散文, 没发表过散文]}
    Prize: {en: [has won literary prizes, have won literary prizes, has not won literary prizes], zh: [得过文学奖, 没得过文学奖]}
  relations:
    Admire: {en: [admires, admire], zh: [钦佩, 不钦佩]}
    Respect: {en: [respects, respect], zh: [尊敬, 不尊敬]}
  functions:
    mentor: {en: mentor, zh: 导师}
  things:
    - noun:
        Novel: {en: [novel, novels], zh: [小说, 部]}
      verbs:
        Read: {en: [has read, have read, has not read], zh: [读过, 没读过]}
        Studied: {en: [has studied, have studied, has not studied], zh: [研究过, 没研究过]}
      qualities:
        Long: {en: long, zh: 篇幅长}
        Popular: {en: popular, zh: 畅销}
    - noun:
        Poem: {en: [poem, poems], zh: [诗, 首]}
      verbs:
        Recite: {en: [can recite, can recite, cannot recite], zh: [会背诵, 不会背诵]}
        Studied: {en: [has studied, have studied, has not studied], zh: [研究过, 没研究过]}
      qualities:
        Short: {en: short, zh: 篇幅短}
        Famous: {en: famous, zh: 名气大}

restaurant:
  people:
    Apprentice: {en: [apprentice, apprentices], zh: [学徒, 名]}
    Helper: {en: [helper, helpers], zh: [帮厨, 名]}
    Chef: {en: [chef, chefs], zh: [厨师, 名]}
  habits:
    School: {en: [has been to cookery school, have been to cookery school, has not been to cookery school], zh: [上过烹饪学校, 没上过烹饪学校]}
    Hotel: {en: [has worked in hotel kitchens, have worked in hotel kitchens, has not worked in hotel kitchens], zh: [在酒店后厨工作过, 没在酒店后厨工作过]}
    Ingredients: {en: [understands ingredients, understand ingredients], zh: [懂食材, 不懂食材]}
    Season: {en: [can season food, can season food, cannot season food], zh: [会调味, 不会调味]}
    Alone: {en: [can cook unsupervised, can cook unsupervised, cannot cook unsupervised], zh: [能独立掌勺, 不能独立掌勺]}
    Menus: {en: [can design menus, can design menus, cannot design menus], zh: [能设计菜单, 不能设计菜单]}
  relations:
    Admire: {en: [admires, admire], zh: [钦佩, 不钦佩]}
    Respect: {en: [respects, respect], zh: [尊敬, 不尊敬]}
  functions:
    trainer: {en: trainer, zh: 师傅}
  things:
    - noun:
        Dish: {en: [dish, dishes], zh: [菜, 道]}
      verbs:
        Make: {en: [can make, can make, cannot make], zh: [会做, 不会做]}
        Cooked: {en: [has cooked, have cooked, has not cooked], zh: [做过, 没做过]}
      qualities:
        Spicy: {en: spicy, zh: 味道辣}
        Expensive: {en: expensive, zh: 价格高}
    - noun:
        Recipe: {en: [recipe, recipes], zh: [菜谱, 份]}
      verbs:
        Remember: {en: [remembers, remember], zh: [记得, 不记得]}
        Used: {en: [has used, have used, has not used], zh: [用过, 没用过]}
      qualities:
        Simple: {en: simple, zh: 简单}
        Old: {en: old, zh: 年代久远}

travel:
  people:
    Tourist: {en: [tourist, tourists], zh: [游客, 名]}
    Driver: {en: [driver, drivers], zh: [司机, 名]}
    Guide: {en: [guide, guides], zh: [导游, 名]}
  habits:
    Lived: {en: [has lived in the region, have lived in the region, has not lived in the region], zh: [在当地住过, 没在当地住过]}
    Dialect: {en: [understands the local dialect, understand the local dialect], zh: [懂当地方言, 不懂当地方言]}
    Customs: {en: [knows the local customs, know the local customs], zh: [了解当地风俗, 不了解当地风俗]}
    Roads: {en: [knows the local roads, know the local roads], zh: [熟悉当地道路, 不熟悉当地道路]}
    Plan: {en: [can plan trips, can plan trips, cannot plan trips], zh: [会安排行程, 不会安排行程]}
    Lead: {en: [can show others the way, can show others the way, cannot show others the way], zh: [能给别人带路, 不能给别人带路]}
  relations:
    Trust: {en: [trusts, trust], zh: [信任, 不信任]}
    Respect: {en: [respects, respect], zh: [尊敬, 不尊敬]}
  functions:
    father: {en: father, zh: 父亲}
  things:
    - noun:
        Sight: {en: [sight, sights], zh: [景点, 处]}
      verbs:
        Visited: {en: [has visited, have visited, has not visited], zh: [去过, 没去过]}
        Know: {en: [knows, know], zh: [熟悉, 不熟悉]}
      qualities:
        Ancient: {en: ancient, zh: 历史悠久}
        Famous: {en: famous, zh: 名气大}
    - noun:
        Museum: {en: [museum, museums], zh: [博物馆, 家]}
      verbs:
        Visited: {en: [has visited, have visited, has not visited], zh: [参观过, 没参观过]}
        Know: {en: [knows, know], zh: [熟悉, 不熟悉]}
      qualities:
        Free: {en: free, zh: 免费}
        Large: {en: large, zh: 规模大}

science:
  people:
    Technician: {en: [technician, technicians], zh: [实验员, 位]}
    Engineer: {en: [engineer, engineers], zh: [工程师, 位]}
    Physicist: {en: [physicist, physicists], zh: [物理学家, 位]}
  habits:
    Statistics: {en: [has studied statistics, have studied statistics, has not studied statistics], zh: [学过统计学, 没学过统计学]}
    Data: {en: [can analyse data, can analyse data, cannot analyse data], zh: [会分析数据, 不会分析数据]}
    Design: {en: [can design experiments, can design experiments, cannot design experiments], zh: [会设计实验, 不会设计实验]}
    Project: {en: [has led research projects, have led research projects, has not led research projects], zh: [主持过科研项目, 没主持过科研项目]}
    Published: {en: [has published papers, have published papers, has not published papers], zh: [发表过论文, 没发表过论文]}
    Award: {en: [has won science awards, have won science awards, has not won science awards], zh: [得过科技奖, 没得过科技奖]}
  relations:
    Admire: {en: [admires, admire], zh: [钦佩, 不钦佩]}
    Trust: {en: [trusts, trust], zh: [信任, 不信任]}
  functions:
    mentor: {en: mentor, zh: 导师}
  things:
    - noun:
        Theory: {en: [theory, theories], zh: [理论, 种]}
      verbs:
        Studied: {en: [has studied, have studied, has not studied], zh: [研究过, 没研究过]}
        Understand: {en: [understands, understand], zh: [理解, 不理解]}
      qualities:
        Important: {en: important, zh: 重要}
        Controversial: {en: controversial, zh: 争议大}
    - noun:
        Instrument: {en: [instrument, instruments], zh: [仪器, 台]}
      verbs:
        Operate: {en: [can operate, can operate, cannot operate], zh: [会操作, 不会操作]}
        Calibrated: {en: [has calibrated, have calibrated, has not calibrated], zh: [校准过, 没校准过]}
      qualities:
        Precise: {en: precise, zh: 精密}
        Expensive: {en: expensive, zh: 昂贵}
