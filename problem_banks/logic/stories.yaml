# Stories for `resolution` (model-written).
# A setting lists what can be said of a person x, in stages: any rule from an earlier stage to a later one should sound
# plausible. A setback is what could stand in the way. Each has en and zh: [affirmed, denied].
# `symbols` explains the symbols other than the one-place predicates about the person.

sentences:
  if:
    formula: ∀x(A(x) → C(x))
    en: "Anyone who {A} {C}."
    zh: "凡是{A}的人都{C}。"
    propositional: {formula: A → C, en: "If {a} {A}, then {a} {C}.", zh: "如果{a}{A}，那么{a}{C}。"}
  both:
    formula: ∀x(A(x) ∧ B(x) → C(x))
    en: "Anyone who {A} and {B} {C}."
    zh: "凡是{A}并且{B}的人都{C}。"
    propositional: {formula: A ∧ B → C, en: "If {a} {A} and {B}, then {a} {C}.", zh: "如果{a}{A}并且{B}，那么{a}{C}。"}
  either:
    formula: ∀x(A(x) ∨ B(x) → C(x))
    en: "Anyone who {A} or {B} {C}."
    zh: "凡是{A}或者{B}的人都{C}。"
    propositional: {formula: A ∨ B → C, en: "If {a} {A} or {B}, then {a} {C}.", zh: "如果{a}{A}或者{B}，那么{a}{C}。"}
  but-not:
    formula: ∀x(A(x) ∧ ¬B(x) → C(x))
    en: "Anyone who {A} and {B.not} {C}."
    zh: "凡是{A}而且{B.not}的人都{C}。"
    propositional:
      formula: A ∧ ¬B → C
      en: "If {a} {A} and {B.not}, then {a} {C}."
      zh: "如果{a}{A}而且{B.not}，那么{a}{C}。"
  never:
    formula: ∀x(A(x) → ¬C(x))
    en: "No one who {A} {C}."
    zh: "凡是{A}的人都{C.not}。"
    propositional: {formula: A → ¬C, en: "If {a} {A}, then {a} {C.not}.", zh: "如果{a}{A}，那么{a}{C.not}。"}
  is: {formula: A(a), en: "{a} {A}.", zh: "{a}{A}。"}
  not: {formula: ¬A(a), en: "{a} {A.not}.", zh: "{a}{A.not}。"}
  is-is: {formula: A(a) ∧ B(a), en: "{a} {A} and {B}.", zh: "{a}{A}，并且{B}。"}
  is-not: {formula: A(a) ∧ ¬B(a), en: "{a} {A} and {B.not}.", zh: "{a}{A}，而且{B.not}。"}
  is-but-not: {formula: A(a) ∧ ¬B(a), en: "{a} {A} but {B.not}.", zh: "{a}{A}，但是{B.not}。"}
  is-but-is: {formula: A(a) ∧ B(a), en: "{a} {A} but {B}.", zh: "{a}{A}，但是{B}。"}
  not-not: {formula: ¬A(a) ∧ ¬B(a), en: "{a} {A.not} and {B.not}.", zh: "{a}{A.not}，而且{B.not}。"}
  not-but-not: {formula: ¬A(a) ∧ ¬B(a), en: "{a} {A.not} but {B.not}.", zh: "{a}{A.not}，但是{B.not}。"}
  who: {formula: ∃x A(x), en: "Who {A}?", zh: "谁{A}？"}

settings:
  exams:
    stages:
      - Study(x): {en: [studies hard, does not study hard], zh: [学习刻苦, 学习不刻苦]}
        Attend(x): {en: [attends class, does not attend class], zh: [坚持听课, 不坚持听课]}
        Homework(x): {en: [does the homework carefully, does not do the homework carefully], zh: [认真做作业, 不认真做作业]}
        Revise(x): {en: [revises regularly, does not revise regularly], zh: [按时复习, 不按时复习]}
        Plan(x): {en: [has a study plan, does not have a study plan], zh: [有学习计划, 没有学习计划]}
      - Understand(x,logic): {en: [understands logic, does not understand logic], zh: [懂逻辑学, 不懂逻辑学]}
        Prepared(x): {en: [is well prepared, is not well prepared], zh: [准备充分, 准备不充分]}
        Confident(x): {en: [is confident, is not confident], zh: [有信心, 没有信心]}
        Grounded(x): {en: [has a firm grounding, does not have a firm grounding], zh: [基础扎实, 基础不扎实]}
      - Pass(x,final): {en: [passes the final exam, does not pass the final exam], zh: [能通过期末考试, 不能通过期末考试]}
        ∃y(Prize(y) ∧ Win(x,y)): {en: [wins at least one prize, wins no prize], zh: [至少能获得一个奖项, 不能获得任何奖项]}
        Honours(x): {en: [graduates with honours, does not graduate with honours], zh: [能以优异成绩毕业, 不能以优异成绩毕业]}
        Praised(x): {en: [is praised, is not praised], zh: [会受到表扬, 不会受到表扬]}
      - Happy(x): {en: [is happy, is not happy], zh: [很快乐, 不快乐]}
        Proud(x): {en: [is proud, is not proud], zh: [很自豪, 不自豪]}
    setbacks:
      Lazy(x): {en: [is lazy, is not lazy], zh: [偷懒, 不偷懒]}
      Playful(x): {en: [wastes time, does not waste time], zh: [贪玩, 不贪玩]}
    symbols:
      Understand(x,y): {en: x understands y, zh: x 懂 y}
      Pass(x,y): {en: x passes y, zh: x 能通过 y}
      Prize(x): {en: x is a prize, zh: x 是奖项}
      Win(x,y): {en: x wins y, zh: x 能获得 y}
      logic: {en: logic, zh: 逻辑学}
      final: {en: the final exam, zh: 期末考试}

  running:
    stages:
      - Train(x): {en: [trains regularly, does not train regularly], zh: [坚持训练, 不坚持训练]}
        Regular(x): {en: [keeps regular hours, does not keep regular hours], zh: [作息规律, 作息不规律]}
        Strength(x): {en: [does strength training, does not do strength training], zh: [坚持练力量, 不坚持练力量]}
        Coached(x): {en: [has a good coach, does not have a good coach], zh: [有好教练, 没有好教练]}
        Jog(x): {en: [goes for morning runs, does not go for morning runs], zh: [坚持晨跑, 不坚持晨跑]}
      - Fit(x): {en: [is fit, is not fit], zh: [很健壮, 不健壮]}
        Fast(x): {en: [is fast, is not fast], zh: [跑得快, 跑得不快]}
        Stamina(x): {en: [has stamina, does not have stamina], zh: [有耐力, 没有耐力]}
        Join(x,club): {en: [joins the running club, does not join the running club], zh: [能加入跑步俱乐部, 不能加入跑步俱乐部]}
      - Finish(x,marathon): {en: [finishes the marathon, does not finish the marathon], zh: [能跑完马拉松, 不能跑完马拉松]}
        ∃y(Medal(y) ∧ Win(x,y)): {en: [wins at least one medal, wins no medal], zh: [至少能赢得一枚奖牌, 不能赢得任何奖牌]}
        Selected(x): {en: [makes the team, does not make the team], zh: [能入选校队, 不能入选校队]}
        Qualify(x): {en: [reaches the final, does not reach the final], zh: [能进入决赛, 不能进入决赛]}
      - Famous(x): {en: [becomes famous, does not become famous], zh: [会出名, 不会出名]}
        Celebrate(x): {en: [celebrates, does not celebrate], zh: [会庆祝一番, 不会庆祝]}
    setbacks:
      Late(x): {en: [stays up late, does not stay up late], zh: [熬夜, 不熬夜]}
      Slack(x): {en: [slacks off, does not slack off], zh: [松懈, 不松懈]}
    symbols:
      Join(x,y): {en: x joins y, zh: x 能加入 y}
      Finish(x,y): {en: x finishes y, zh: x 能跑完 y}
      Medal(x): {en: x is a medal, zh: x 是奖牌}
      Win(x,y): {en: x wins y, zh: x 能赢得 y}
      club: {en: the running club, zh: 跑步俱乐部}
      marathon: {en: the marathon, zh: 马拉松}

  career:
    stages:
      - Code(x): {en: [writes code every day, does not write code every day], zh: [坚持写代码, 不坚持写代码]}
        Read(x): {en: [reads technical books, does not read technical books], zh: [爱读技术书, 不爱读技术书]}
        Dig(x): {en: [studies problems in depth, does not study problems in depth], zh: [肯钻研, 不肯钻研]}
        Intern(x): {en: [does an internship, does not do an internship], zh: [参加实习, 不参加实习]}
        Ask(x): {en: [learns from colleagues, does not learn from colleagues], zh: [虚心请教, 不虚心请教]}
      - Know(x,python): {en: [knows Python, does not know Python], zh: [会用 Python 编程, 不会用 Python 编程]}
        Skilled(x): {en: [is skilled, is not skilled], zh: [技术过硬, 技术不过硬]}
        Solve(x): {en: [solves hard problems, does not solve hard problems], zh: [能解决难题, 不能解决难题]}
        Efficient(x): {en: [works efficiently, does not work efficiently], zh: [工作效率高, 工作效率不高]}
      - Pass(x,interview): {en: [passes the interview, does not pass the interview], zh: [能通过面试, 不能通过面试]}
        ∃y(Job(y) ∧ Get(x,y)): {en: [gets at least one job, gets no job], zh: [至少能得到一份工作, 不能得到任何工作]}
        Promoted(x): {en: [is promoted, is not promoted], zh: [能升职, 不能升职]}
        Bonus(x): {en: [earns a bonus, does not earn a bonus], zh: [能拿到奖金, 拿不到奖金]}
      - Content(x): {en: [is content, is not content], zh: [很满足, 不满足]}
        Hopeful(x): {en: [is optimistic, is not optimistic], zh: [很乐观, 不乐观]}
    setbacks:
      Careless(x): {en: [is slapdash, is not slapdash], zh: [马虎, 不马虎]}
      Quit(x): {en: [gives up easily, does not give up easily], zh: [轻易放弃, 不轻易放弃]}
    symbols:
      Know(x,y): {en: x knows y, zh: x 会用 y 编程}
      Pass(x,y): {en: x passes y, zh: x 能通过 y}
      Job(x): {en: x is a job, zh: x 是工作}
      Get(x,y): {en: x gets y, zh: x 能得到 y}
      python: {en: Python, zh: Python}
      interview: {en: the interview, zh: 面试}

  music:
    stages:
      - Practise(x): {en: [practises, does not practise], zh: [坚持练琴, 不坚持练琴]}
        Gifted(x): {en: [is gifted, is not gifted], zh: [有天赋, 没有天赋]}
        Lessons(x): {en: [takes piano lessons, does not take piano lessons], zh: [坚持上钢琴课, 不坚持上钢琴课]}
        Taught(x): {en: [has a good teacher, does not have a good teacher], zh: [有名师指导, 没有名师指导]}
        Rehearse(x): {en: [comes to rehearsals, does not come to rehearsals], zh: [参加排练, 不参加排练]}
      - Play(x,piano): {en: [plays the piano, does not play the piano], zh: [会演奏钢琴, 不会演奏钢琴]}
        Musical(x): {en: [has a good ear, does not have a good ear], zh: [乐感好, 乐感不好]}
        Skilled(x): {en: [has a fine technique, does not have a fine technique], zh: [技巧娴熟, 技巧不娴熟]}
        Calm(x): {en: [is calm on stage, is not calm on stage], zh: [能从容登台, 不能从容登台]}
      - Join(x,orchestra): {en: [joins the orchestra, does not join the orchestra], zh: [能加入乐团, 不能加入乐团]}
        ∃y(Contest(y) ∧ Win(x,y)): {en: [wins at least one contest, wins no contest], zh: [至少能赢得一场比赛, 不能赢得任何比赛]}
        Recital(x): {en: [gives a recital, does not give a recital], zh: [能举办独奏会, 不能举办独奏会]}
        Album(x): {en: [records an album, does not record an album], zh: [能录制专辑, 不能录制专辑]}
      - Admired(x): {en: [is admired, is not admired], zh: [受人钦佩, 不受人钦佩]}
        Delighted(x): {en: [is delighted, is not delighted], zh: [很高兴, 不高兴]}
    setbacks:
      Nervous(x): {en: [gets stage fright, does not get stage fright], zh: [怯场, 不怯场]}
      GiveUp(x): {en: [gives up easily, does not give up easily], zh: [轻易放弃, 不轻易放弃]}
    symbols:
      Play(x,y): {en: x plays y, zh: x 会演奏 y}
      Join(x,y): {en: x joins y, zh: x 能加入 y}
      Contest(x): {en: x is a contest, zh: x 是比赛}
      Win(x,y): {en: x wins y, zh: x 能赢得 y}
      piano: {en: the piano, zh: 钢琴}
      orchestra: {en: the orchestra, zh: 乐团}

  research:
    stages:
      - Survey(x): {en: [reads the literature, does not read the literature], zh: [阅读文献, 不阅读文献]}
        Rigorous(x): {en: [works rigorously, does not work rigorously], zh: [治学严谨, 治学不严谨]}
        Seminar(x): {en: [attends seminars, does not attend seminars], zh: [参加讨论班, 不参加讨论班]}
        Persist(x): {en: [is persistent, is not persistent], zh: [有毅力, 没有毅力]}
        Mentor(x): {en: [has a good mentor, does not have a good mentor], zh: [有好导师, 没有好导师]}
      - Understand(x,methods): {en: [understands research methods, does not understand research methods], zh: [懂研究方法, 不懂研究方法]}
        Idea(x): {en: [has a new idea, does not have a new idea], zh: [有新想法, 没有新想法]}
        Data(x): {en: [has sound data, does not have sound data], zh: [有可靠数据, 没有可靠数据]}
        Progress(x): {en: [makes steady progress, does not make steady progress], zh: [能持续取得进展, 不能持续取得进展]}
      - Finish(x,thesis): {en: [finishes the thesis, does not finish the thesis], zh: [能完成学位论文, 不能完成学位论文]}
        ∃y(Paper(y) ∧ Publish(x,y)): {en: [publishes at least one paper, publishes no paper], zh: [至少能发表一篇文章, 不能发表任何文章]}
        Funded(x): {en: [is funded, is not funded], zh: [能获得资助, 不能获得资助]}
        Invited(x): {en: [is invited to speak, is not invited to speak], zh: [会受邀作报告, 不会受邀作报告]}
      - Respected(x): {en: [is respected, is not respected], zh: [受人尊敬, 不受人尊敬]}
        Succeed(x): {en: [succeeds, does not succeed], zh: [能取得成功, 不能取得成功]}
    setbacks:
      Delay(x): {en: [procrastinates, does not procrastinate], zh: [拖延, 不拖延]}
      Sloppy(x): {en: [cuts corners, does not cut corners], zh: [投机取巧, 不投机取巧]}
    symbols:
      Understand(x,y): {en: x understands y, zh: x 懂 y}
      Finish(x,y): {en: x finishes y, zh: x 能完成 y}
      Paper(x): {en: x is a paper, zh: x 是文章}
      Publish(x,y): {en: x publishes y, zh: x 能发表 y}
      methods: {en: research methods, zh: 研究方法}
      thesis: {en: the thesis, zh: 学位论文}

  shop:
    stages:
      - Service(x): {en: [gives good service, does not give good service], zh: [服务周到, 服务不周到]}
        Honest(x): {en: [is honest, is not honest], zh: [讲诚信, 不讲诚信]}
        Polite(x): {en: [is friendly to customers, is not friendly to customers], zh: [待客热情, 待客不热情]}
        Genuine(x): {en: [insists on quality, does not insist on quality], zh: [注重质量, 不注重质量]}
        Devoted(x): {en: [runs the shop with care, does not run the shop with care], zh: [用心经营, 不用心经营]}
      - Enter(x,market): {en: [breaks into the market, does not break into the market], zh: [能打开市场, 不能打开市场]}
        Trusted(x): {en: [is trusted, is not trusted], zh: [受人信任, 不受人信任]}
        Regulars(x): {en: [has regular customers, does not have regular customers], zh: [有回头客, 没有回头客]}
        Known(x): {en: [is well known, is not well known], zh: [有名气, 没有名气]}
      - Repay(x,loan): {en: [repays the loan, does not repay the loan], zh: [能还清贷款, 不能还清贷款]}
        ∃y(Contract(y) ∧ Sign(x,y)): {en: [signs at least one contract, signs no contract], zh: [至少能签下一份合同, 不能签下任何合同]}
        Profit(x): {en: [makes a profit, does not make a profit], zh: [能盈利, 不能盈利]}
        Expand(x): {en: [opens a second shop, does not open a second shop], zh: [能开分店, 不能开分店]}
      - Rich(x): {en: [grows rich, does not grow rich], zh: [能致富, 不能致富]}
        Relaxed(x): {en: [is at ease, is not at ease], zh: [很安心, 不安心]}
    setbacks:
      Cheat(x): {en: [cheats customers, does not cheat customers], zh: [欺骗顾客, 不欺骗顾客]}
      Fleece(x): {en: [overcharges, does not overcharge], zh: [乱要价, 不乱要价]}
    symbols:
      Enter(x,y): {en: x breaks into y, zh: x 能打开 y}
      Repay(x,y): {en: x repays y, zh: x 能还清 y}
      Contract(x): {en: x is a contract, zh: x 是合同}
      Sign(x,y): {en: x signs y, zh: x 能签下 y}
      market: {en: the market, zh: 市场}
      loan: {en: the loan, zh: 贷款}
