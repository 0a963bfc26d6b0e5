# Sentence patterns for `translation` (model-written). A theme from themes.yaml gives each letter a word:
#   N, M  kinds of people    T  a kind of thing       G  a quality of things     a, b  names
#   P, Q, R  habits          V  a verb with a thing   W  a verb with a person    f  a function on people
# {N} is the plain form. Nouns also have {N.many}, {N.a} and {N.measure}; verbs have {P.many} and {P.not}.
# A sentence that can fairly be read in more than one way lists the other readings as `alternatives`.
# N is junior to M, and P can lead to Q and Q to R. The patterns with = are `beyond_course`, and drawn only on request.

every:
  topic: all
  difficulty: 1
  sentence: {en: "Every {N} {P}.", zh: "每{N.measure}{N}都{P}。"}
  formula: ∀x(N(x) → P(x))
every-and:
  topic: all
  difficulty: 1
  sentence: {en: "Every {N} {P} and {Q}.", zh: "每{N.measure}{N}都既{P}又{Q}。"}
  formula: ∀x(N(x) → P(x) ∧ Q(x))
every-or:
  topic: all
  difficulty: 1
  sentence: {en: "Every {N} {P} or {Q}, or both.", zh: "每{N.measure}{N}或者{P}，或者{Q}（也可能两者兼有）。"}
  formula: ∀x(N(x) → P(x) ∨ Q(x))
every-who:
  topic: all
  difficulty: 1
  sentence: {en: "Every {N} who {P} {Q}.", zh: "凡是{P}的{N}都{Q}。"}
  formula: ∀x(N(x) ∧ P(x) → Q(x))
two-kinds:
  topic: all
  difficulty: 1
  sentence: {en: "All {N.many} and all {M.many} {P.many}.", zh: "所有的{N}和所有的{M}都{P}。"}
  formula: ∀x(N(x) ∨ M(x) → P(x))
some-and:
  topic: some
  difficulty: 1
  sentence: {en: "There is {N.a} who {P} and {Q}.", zh: "有的{N}既{P}又{Q}。"}
  formula: ∃x(N(x) ∧ P(x) ∧ Q(x))
some-but:
  topic: some
  difficulty: 1
  sentence: {en: "At least one {N} {P} but {Q.not}.", zh: "有的{N}{P}，却{Q.not}。"}
  formula: ∃x(N(x) ∧ P(x) ∧ ¬Q(x))
none:
  topic: "no"
  difficulty: 1
  sentence: {en: "No {N} {R}.", zh: "没有一{N.measure}{N}{R}。"}
  formula: ¬∃x(N(x) ∧ R(x))
none-both:
  topic: "no"
  difficulty: 1
  sentence: {en: "No {N} both {Q} and {R}.", zh: "没有一{N.measure}{N}既{Q}又{R}。"}
  formula: ¬∃x(N(x) ∧ Q(x) ∧ R(x))
not-every:
  topic: not-all
  difficulty: 1
  sentence: {en: "Not every {N} {R}.", zh: "并非每{N.measure}{N}都{R}。"}
  formula: ¬∀x(N(x) → R(x))
not-every-who:
  topic: not-all
  difficulty: 1
  sentence: {en: "Not every {N} who {P} {Q}.", zh: "{P}的{N}并不都{Q}。"}
  formula: ¬∀x(N(x) ∧ P(x) → Q(x))
only-kind:
  topic: only
  difficulty: 1
  sentence: {en: "Only {M.many} {R.many}.", zh: "只有{M}才{R}。"}
  formula: ∀x(R(x) → M(x))
  alternatives: ["∀x(R(x) → M(x)) ∧ ∃x R(x)"]
fact-but:
  topic: facts
  difficulty: 1
  sentence: {en: "{a} is {N.a} and {P}, but {W.not} {b}.", zh: "{a}是{N}，而且{P}，但{W.not}{b}。"}
  formula: N(a) ∧ P(a) ∧ ¬W(a,b)
fact-neither:
  topic: facts
  difficulty: 1
  sentence: {en: "{a} is {N.a}, but neither {P} nor {Q}.", zh: "{a}是{N}，但既{P.not}，也{Q.not}。"}
  formula: N(a) ∧ ¬P(a) ∧ ¬Q(a)

unless:
  topic: unless
  difficulty: 2
  sentence: {en: "Every {N} {W} {a}, unless {a} {P.not}.", zh: "除非{a}{P.not}，否则每{N.measure}{N}都{W}他。"}
  formula: P(a) → ∀x(N(x) → W(x,a))
  alternatives: ["P(a) ↔ ∀x(N(x) → W(x,a))", "∀x(N(x) → (P(a) ↔ W(x,a)))"]
none-unless:
  topic: unless
  difficulty: 2
  sentence:
    en: "No {N} {R} unless that {N} {P} and {Q}."
    zh: "任何一{N.measure}{N}，除非既{P}又{Q}，否则一定{R.not}。"
  formula: ∀x(N(x) ∧ R(x) → P(x) ∧ Q(x))
  alternatives: ["∀x(N(x) → (R(x) ↔ P(x) ∧ Q(x)))"]
only-those:
  topic: only
  difficulty: 2
  sentence: {en: "Among {N.many}, {a} {W} only those who {P.many}.", zh: "在所有的{N}当中，{a}只{W}那些{P}的。"}
  formula: ∀x(N(x) ∧ W(a,x) → P(x))
  alternatives: ["∀x(N(x) ∧ W(a,x) → P(x)) ∧ ∃x(N(x) ∧ W(a,x))"]
only-things:
  topic: only
  difficulty: 2
  sentence: {en: "Among {T.many}, {a} {V} only {G} ones.", zh: "在所有的{T}当中，{a}只{V}那些{G}的。"}
  formula: ∀x(T(x) ∧ V(a,x) → G(x))
  alternatives: ["∀x(T(x) ∧ V(a,x) → G(x)) ∧ ∃x(T(x) ∧ V(a,x))"]
each-has-some:
  topic: nested
  difficulty: 2
  sentence:
    en: "Every {N} {V} at least one {T}, though not necessarily the same one."
    zh: "每{N.measure}{N}都至少{V}一{T.measure}{T}（不必是同一{T.measure}）。"
  formula: ∀x(N(x) → ∃y(T(y) ∧ V(x,y)))
some-has-all:
  topic: nested
  difficulty: 2
  sentence: {en: "There is {N.a} who {V} every {T}.", zh: "有的{N}{V}所有的{T}。"}
  formula: ∃x(N(x) ∧ ∀y(T(y) → V(x,y)))
one-for-all:
  topic: nested
  difficulty: 2
  sentence: {en: "There is {T.a} that every {N} {V}.", zh: "存在这样一{T.measure}{T}：所有的{N}都{V}它。"}
  formula: ∃x(T(x) ∧ ∀y(N(y) → V(y,x)))
each-has-someone:
  topic: nested
  difficulty: 2
  sentence:
    en: "For every {T}, there is {N.a} who {V} it, though not necessarily the same {N}."
    zh: "每{T.measure}{T}都至少有一{N.measure}{N}{V}（不必是同一个人）。"
  formula: ∀x(T(x) → ∃y(N(y) ∧ V(y,x)))
all-have-all:
  topic: nested
  difficulty: 2
  sentence: {en: "Every {N} {V} every {T} that is {G}.", zh: "每{N.measure}{N}都{V}所有{G}的{T}。"}
  formula: ∀x(N(x) → ∀y(T(y) ∧ G(y) → V(x,y)))
some-has-none:
  topic: nested
  difficulty: 2
  sentence: {en: "There is {N.a} who {V.not} any {T}.", zh: "有的{N}一{T.measure}{T}也{V.not}。"}
  formula: ∃x(N(x) ∧ ¬∃y(T(y) ∧ V(x,y)))
none-has-all:
  topic: nested
  difficulty: 2
  sentence: {en: "No {N} {V} every {T}.", zh: "没有一{N.measure}{N}{V}所有的{T}。"}
  formula: ¬∃x(N(x) ∧ ∀y(T(y) → V(x,y)))
none-has-any:
  topic: nested
  difficulty: 2
  sentence: {en: "No {N} {V} any {T} that is {G}.", zh: "凡是{G}的{T}，都没有任何{N}{V}。"}
  formula: ¬∃x(N(x) ∧ ∃y(T(y) ∧ G(y) ∧ V(x,y)))
whoever-has-some:
  topic: nested
  difficulty: 2
  sentence: {en: "Every {N} who {V} at least one {T} {P}.", zh: "凡是至少{V}一{T.measure}{T}的{N}都{P}。"}
  formula: ∀x(N(x) ∧ ∃y(T(y) ∧ V(x,y)) → P(x))
whoever-has-all:
  topic: nested
  difficulty: 2
  sentence: {en: "Every {N} who {V} every {T} {P}.", zh: "凡是{V}所有{T}的{N}都{P}。"}
  formula: ∀x(N(x) ∧ ∀y(T(y) → V(x,y)) → P(x))
if-some-then-all:
  topic: nested
  difficulty: 2
  sentence: {en: "If there is {N.a} who {P}, then every {M} {P} too.", zh: "如果有{N}{P}，那么所有的{M}也都{P}。"}
  formula: ∃x(N(x) ∧ P(x)) → ∀y(M(y) → P(y))

at-least-two:
  topic: at-least
  difficulty: 3
  beyond_course: true
  sentence: {en: "At least two {N.many} {P.many}.", zh: "至少有两{N.measure}{N}{P}。"}
  formula: ∃x∃y(N(x) ∧ P(x) ∧ N(y) ∧ P(y) ∧ x ≠ y)
has-at-least-two:
  topic: at-least
  difficulty: 3
  beyond_course: true
  sentence: {en: "{a} {V} at least two {T.many}.", zh: "{a}至少{V}两{T.measure}{T}。"}
  formula: ∃x∃y(T(x) ∧ V(a,x) ∧ T(y) ∧ V(a,y) ∧ x ≠ y)
at-least-one-other:
  topic: at-least
  difficulty: 3
  beyond_course: true
  sentence:
    en: "Every {N} {W} at least one other {N}, though not necessarily the same one."
    zh: "每{N.measure}{N}都至少{W}一{N.measure}除自己以外的{N}（不必是同一个人）。"
  formula: ∀x(N(x) → ∃y(N(y) ∧ y ≠ x ∧ W(x,y)))
at-most-one:
  topic: at-most
  difficulty: 3
  beyond_course: true
  sentence: {en: "At most one {N} {R}.", zh: "至多有一{N.measure}{N}{R}。"}
  formula: ∀x∀y(N(x) ∧ R(x) ∧ N(y) ∧ R(y) → x = y)
each-has-at-most-one:
  topic: at-most
  difficulty: 3
  beyond_course: true
  sentence: {en: "Each {N} {V} at most one {T}.", zh: "每{N.measure}{N}至多{V}一{T.measure}{T}。"}
  formula: ∀x∀y∀z(N(x) ∧ T(y) ∧ V(x,y) ∧ T(z) ∧ V(x,z) → y = z)
exactly-one:
  topic: exactly-one
  difficulty: 3
  beyond_course: true
  sentence: {en: "Exactly one {N} {R}.", zh: "有且只有一{N.measure}{N}{R}。"}
  formula: ∃x(N(x) ∧ R(x) ∧ ∀y(N(y) ∧ R(y) → y = x))
has-exactly-one:
  topic: exactly-one
  difficulty: 3
  beyond_course: true
  sentence: {en: "{a} {V} exactly one {T}.", zh: "{a}{V}的{T}有且只有一{T.measure}。"}
  formula: ∃x(T(x) ∧ V(a,x) ∧ ∀y(T(y) ∧ V(a,y) → y = x))
the-only:
  topic: only
  difficulty: 3
  beyond_course: true
  sentence: {en: "{a} is the only {N} who {R}.", zh: "{a}是唯一{R}的{N}。"}
  formula: N(a) ∧ R(a) ∧ ∀x(N(x) ∧ R(x) → x = a)
except:
  topic: except
  difficulty: 3
  beyond_course: true
  sentence: {en: "Every {N} except {a} {P}.", zh: "除{a}以外，其他{N}都{P}。"}
  formula: ∀x(N(x) ∧ x ≠ a → P(x))
  alternatives:
    - ∀x(N(x) ∧ x ≠ a → P(x)) ∧ ¬P(a)
    - ∀x(N(x) ∧ x ≠ a → P(x)) ∧ N(a) ∧ ¬P(a)
    - ∀x(N(x) ∧ x ≠ a → P(x)) ∧ N(a)
    - ∀x(N(x) → (x ≠ a ↔ P(x)))
none-except:
  topic: except
  difficulty: 3
  beyond_course: true
  sentence: {en: "No {N} except {a} {W} {b}.", zh: "除{a}以外，其他{N}都{W.not}{b}。"}
  formula: ∀x(N(x) ∧ x ≠ a → ¬W(x,b))
  alternatives:
    - ∀x(N(x) ∧ x ≠ a → ¬W(x,b)) ∧ W(a,b)
    - ∀x(N(x) ∧ x ≠ a → ¬W(x,b)) ∧ N(a) ∧ W(a,b)
    - ∀x(N(x) ∧ x ≠ a → ¬W(x,b)) ∧ N(a)
    - ∀x(N(x) → (x = a ↔ W(x,b)))
own-function:
  topic: functions
  difficulty: 3
  sentence: {en: "If the {f} of {N.a} {P}, then that {N} {W} the {f}.", zh: "任何一{N.measure}{N}，只要他的{f}{P}，他就{W}这位{f}。"}
  formula: ∀x(N(x) ∧ P(f(x)) → W(x,f(x)))
function-but:
  topic: functions
  difficulty: 3
  sentence: {en: "There is {N.a} who {P} but whose {f} {P.not}.", zh: "有的{N}自己{P}，他的{f}却{P.not}。"}
  formula: ∃x(N(x) ∧ P(x) ∧ ¬P(f(x)))
no-two-share:
  topic: functions
  difficulty: 3
  beyond_course: true
  sentence: {en: "No two different {N.many} have the same {f}.", zh: "任意两{N.measure}不同的{N}，他们的{f}都不是同一个人。"}
  formula: ∀x∀y(N(x) ∧ N(y) ∧ x ≠ y → f(x) ≠ f(y))
three-deep:
  topic: nested
  difficulty: 3
  sentence:
    en: "Every {N} {W} at least one {M} who {V} every {T}, though not necessarily the same {M}."
    zh: "每{N.measure}{N}都至少{W}一{M.measure}这样的{M}（不必是同一个人）：该{M}{V}所有的{T}。"
  formula: ∀x(N(x) → ∃y(M(y) ∧ W(x,y) ∧ ∀z(T(z) → V(y,z))))
function-too:
  topic: functions
  difficulty: 3
  sentence:
    en: "If {N.a} {P}, then the {f} of that {N} {P} too."
    zh: "任何一{N.measure}{N}，如果他{P}，那么他的{f}也{P}。"
  formula: ∀x(N(x) ∧ P(x) → P(f(x)))
all-that-function:
  topic: functions
  difficulty: 3
  sentence:
    en: "Every {N} {V} every {T} that his or her own {f} {V}."
    zh: "对每{N.measure}{N}来说，凡是他的{f}{V}的{T}，他自己也都{V}。"
  formula: ∀x(N(x) → ∀y(T(y) ∧ V(f(x),y) → V(x,y)))
outdoes-function:
  topic: functions
  difficulty: 3
  sentence:
    en: "There is {N.a} who {V} at least one {T} that his or her own {f} {V.not}."
    zh: "存在这样一{N.measure}{N}：至少有一{T.measure}{T}，他自己{V}，他的{f}却{V.not}。"
  formula: ∃x(N(x) ∧ ∃y(T(y) ∧ V(x,y) ∧ ¬V(f(x),y)))
whomever:
  topic: nested
  difficulty: 3
  sentence:
    en: "Whenever {N.a} {W} {M.a}, that {M} {V} every {T}."
    zh: "任何一{M.measure}{M}，只要有{N}{W}他，他就一定{V}所有的{T}。"
  formula: ∀x∀y(N(x) ∧ M(y) ∧ W(x,y) → ∀z(T(z) → V(y,z)))
all-who-have-all:
  topic: nested
  difficulty: 3
  sentence:
    en: "Every {N} {W} every {M} who {V} every {T}."
    zh: "任何一{M.measure}{M}，只要他{V}所有的{T}，每{N.measure}{N}就都{W}他。"
  formula: ∀x(M(x) ∧ ∀y(T(y) → V(x,y)) → ∀z(N(z) → W(z,x)))
none-who-has-none:
  topic: nested
  difficulty: 3
  sentence:
    en: "No {N} {W} any {M} who {V.not} any {T}."
    zh: "任何一{M.measure}{M}，如果他一{T.measure}{T}也{V.not}，就没有{N}{W}他。"
  formula: ∀x(M(x) ∧ ¬∃y(T(y) ∧ V(x,y)) → ¬∃z(N(z) ∧ W(z,x)))
one-covers-all:
  topic: nested
  difficulty: 3
  sentence:
    en: "There is {M.a} who {V} each {T} that at least one {N} {V}."
    zh: "存在这样一{M.measure}{M}：任何一{T.measure}{T}，只要有{N}{V}，这{M.measure}{M}就也{V}。"
  formula: ∃x(M(x) ∧ ∀y(T(y) ∧ ∃z(N(z) ∧ V(z,y)) → V(x,y)))
