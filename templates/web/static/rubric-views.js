// The two ways of showing scripts to a marker: one with its whole rubric, or a grid of one-line answers.
import { AS_TYPED, button, make } from "./elements.js";
import { t } from "./site.js";

// The letters that are missing here are commands.
const LETTERS = "abdghijkloqrtvxyz";
const ITEM_KEYS = `1023456789${LETTERS}`;
const TILE_KEYS = `1234567890${LETTERS}`;
const NOTHING_CHOSEN = { items: [], mark: "", method: "", formula: "", comment: "" };
const SIGNS = { adds: "+", deducts: "−" };
const TYPING_PAUSE = 150;
/** An Enter that comes sooner than this after a grid is a bounce of the last one: she has not looked yet. */
const SHORTEST_LOOK = 400;

/** Makes an element of HTML that the server has written from the exam's Markdown. */
const html = (markup, className = "", tag = "div") =>
  Object.assign(make(tag, { class: className, lang: document.querySelector("#stage").dataset.language }), { innerHTML: markup });
const kbd = (key) => make("kbd", {}, key?.toUpperCase() ?? "·");
const section = (title, ...children) => make("div", {}, make("h3", {}, title), ...children);
const settles = (item) => !(item.effect in SIGNS);
const choiceOf = (card) => structuredClone(card.draft ?? card.saved ?? NOTHING_CHOSEN);

function script(card) {
  const { pictures, problem } = card;
  const typed = (text) => text && make("div", { class: "typed aside" }, t("Read as: ", "识别为：") + text);
  const answer = section(t("Her answer", "学生作答"), pictures.answer, typed(card.text));
  if (problem?.ask) answer.firstChild.append(" · ", html(problem.ask, "", "span"));
  const context = problem && [
    section(t("Key", "本卷答案"), html(problem.key, "key passage")),
    problem.followed && section(t("From her earlier answers", "由其前面的作答可推出"), html(problem.followed, "key passage")),
    ...problem.earlier.flatMap((part, index) => {
      const earlier = section(t("Her earlier answer · ", "前面的作答 · "), pictures.earlier[index], typed(part.text));
      earlier.firstChild.append(html(part.ask, "", "span"));
      return [earlier, section(t("Its key", "该问的答案"), html(part.key, "key passage"))];
    }),
    section(t("Question", "题目"), html(problem.statement, "passage")),
  ];
  return make(
    "div",
    {},
    card.why && make("p", { class: "notice warning" }, card.why),
    make(
      "div",
      { class: "pictures" },
      make("div", {}, answer, make("div", { class: "context" }, context ?? [])),
      pictures.working.map((image) => make("div", { class: "working" }, section(t("Her working", "解题过程"), image))),
    ),
    pictures.extras.map((image) => make("div", { class: "extra" }, section(t("Extra sheet", "加页"), image))),
  );
}

function verdictLine(verdict) {
  const who = verdict.ask ? html(verdict.ask, "", "span") : t("The grader", "程序评分");
  return make("p", {}, who, " ", make("span", { class: `status ${verdict.status}` }, verdict.words), ` ${verdict.marks} ${verdict.feedback}`);
}

/** One script with its rubric. `save` takes a list of choices, one for each of the view's `cards`. */
export class CardView {
  name = "card";
  #hasToggled = false;
  #timer;

  constructor(card, { ask, save, complain }) {
    Object.assign(this, { card, cards: [card], ask, save, complain, choice: choiceOf(card) });
    this.pictures = Object.values(card.pictures).flat();
    this.buttons = new Map(card.items.map((item) => [item, this.#itemButton(item)]));
    this.earned = make("output");
    this.verdicts = make("div", { class: "verdicts", role: "status" });
    this.fields = {};
    const method = card.problem?.method;
    const methodLabel = method && make("span", {}, t("Method marks: ", "步骤分："), method.label);
    const stands = !card.saved && card.outcome.marks !== null;
    const standsLabel = make("span", {}, t("The grader’s mark stands", "维持程序的评分"));
    const rubric = make(
      "div",
      { class: "rubric" },
      make("div", { class: "earned" }, make("span", { class: "aside" }, card.saved ? t("Marked already", "已评阅") : t("Mark", "得分")), this.earned),
      this.verdicts,
      make(
        "div",
        { class: "items" },
        stands && button([kbd("↵"), standsLabel, make("strong", {}, card.outcome.marks)], () => save([NOTHING_CHOSEN]), { class: "item" }),
        method && button([kbd("w"), methodLabel, make("strong", {}, method.marks)], () => this.key("w"), { class: "item" }),
        [...this.buttons.values()],
      ),
      make(
        "div",
        { class: "typing" },
        this.#field("mark", "m", t("Mark", "给分"), "input"),
        this.#field("method", method ? "⇧w" : "w", t("Method", "步骤分"), "input"),
        card.takes_formula && this.#field("formula", "f", t("Type it in", "录入作答"), "textarea"),
        this.#field("comment", "c", t("Comment", "评语"), "textarea"),
      ),
      make("p", { class: "aside" }, t("An item with + or − waits for Enter, as does any with Shift. Backspace clears the last.", "带 +、− 的项可多选，按 Enter 保存；按住 Shift 选其他项也不会翻页。Backspace 取消上一项。")),
    );
    this.element = make("div", { class: "card one-script" }, script(card), rubric);
    this.#show(card.outcome);
    if (card.draft || card.saved) this.#tryOut();
  }

  #itemButton(item) {
    return make(
      "button",
      { type: "button", class: "item", "data-item": item.name, click: (event) => this.#choose(item, event.shiftKey) },
      kbd(ITEM_KEYS[item.place]),
      make("span", {}, item.label),
      make("strong"),
      item.detail && html(item.detail, "detail passage"),
    );
  }

  #field(name, key, label, tag) {
    const input = () => {
      this.choice[name] = field.value;
      // A formula is for the grader to judge, so the mark that was saved before gives way to it.
      if (name === "formula" && !this.card.draft) [this.choice.items, this.choice.mark, this.fields.mark.value] = [[], "", ""];
      this.card.draft = this.choice;
      clearTimeout(this.#timer);
      if (name !== "comment") this.#timer = setTimeout(() => this.#tryOut(), TYPING_PAUSE);
    };
    const field = make(tag, { name, input, ...AS_TYPED, ...(tag === "input" ? { inputmode: "decimal" } : { rows: 1 }) });
    field.value = this.choice[name];
    this.fields[name] = field;
    return make("label", {}, make("span", {}, kbd(key), ` ${label}`), field);
  }

  #show(outcome) {
    for (const [item, element] of this.buttons) {
      const times = this.choice.items.filter((name) => name === item.name).length;
      element.setAttribute("aria-pressed", times > 0);
      element.querySelector("strong").textContent = (SIGNS[item.effect] ?? "") + item.marks + (times > 1 ? ` ×${times}` : "");
    }
    if (!outcome) return;
    this.earned.textContent = `${outcome.marks ?? "–"} / ${this.card.max}`;
    this.verdicts.replaceChildren(...outcome.verdicts.map(verdictLine));
  }

  /** Asks the server what her choice earns, and shows that. It resolves with the marks, if there are any. */
  async #tryOut() {
    const asked = JSON.stringify(this.choice);
    const isCurrent = () => asked === JSON.stringify(this.choice);
    try {
      const outcome = await this.ask(`${this.card.id}/try`, this.choice);
      if (isCurrent()) this.#show(outcome);
      return isCurrent() ? outcome.marks : undefined;
    } catch (error) {
      if (isCurrent()) this.verdicts.replaceChildren(make("p", { class: "notice error" }, error.message));
      if (isCurrent()) this.earned.textContent = `– / ${this.card.max}`;
    }
  }

  #changed() {
    this.card.draft = this.choice;
    this.#show();
    this.#tryOut();
  }

  #choose(item, staysHere) {
    const { choice } = this;
    choice.mark = this.fields.mark.value = "";
    if (settles(item) && !staysHere) {
      const standsAlone = item.place < 2 || !this.#hasToggled;
      choice.items = [...(standsAlone ? [] : choice.items.filter((name) => name !== item.name)), item.name];
      if (this.card.saved && !this.card.draft) choice.method = this.fields.method.value = "";
      return choice.method ? this.enter() : this.save([choice]);
    }
    // What was saved as all right, or as nothing, gives way to the items that she now chooses.
    const outright = this.card.items.filter((other) => other.place < 2 && other !== item).map((other) => other.name);
    choice.items = choice.items.filter((name) => !outright.includes(name));
    const turnsOff = choice.items.includes(item.name) && !item.repeatable;
    choice.items = turnsOff ? choice.items.filter((name) => name !== item.name) : [...choice.items, item.name];
    this.#hasToggled = true;
    this.#changed();
  }

  /** Acts on a key, and says whether it meant anything here. */
  key(key, withShift = false) {
    const item = this.card.items.find((each) => ITEM_KEYS[each.place] === key);
    const field = this.fields[{ m: "mark", w: "method", f: "formula", c: "comment" }[key]];
    if (item) this.#choose(item, withShift);
    else if (key === "w" && this.card.problem?.method && !withShift) {
      this.choice.method = this.fields.method.value = this.card.problem.method.marks;
      if (this.card.outcome.marks === null && !this.choice.items.length) this.choice.items = ["nothing"];
      this.save([this.choice]);
    } else if (key === "backspace") {
      this.choice.items.pop();
      this.#changed();
    } else if (field) {
      field.focus();
      field.select();
    } else return false;
    return true;
  }

  /** Saves what she has chosen. What she has typed is tried first, so that a slip is shown while the script is. */
  async enter() {
    const { choice } = this;
    const isTyped = choice.mark || choice.method || choice.formula;
    clearTimeout(this.#timer);
    const marks = isTyped || !choice.items.length ? await this.#tryOut() : "from the items";
    if (marks === null) this.complain(t("Choose an item, or give a mark.", "请选择评分项，或直接给分。"));
    else if (marks !== undefined && this.element.isConnected) this.save([choice]);
  }
}

/** Says which of a tile's states a card is in, or -1 if it has a mark or a comment that a tile cannot show. */
export function tileState(card) {
  const { items, ...typed } = choiceOf(card);
  if (!card.tile || Object.values(typed).some(Boolean)) return -1;
  return items.length ? card.tile.findIndex((state) => String(state.items) === String(items)) : 0;
}

export const MOST_TILES = 24;

/** Many one-line answers, each beside its own key. All count as right, except those that she toggles. */
export class GridView {
  name = "grid";

  constructor(cards, { save, open }) {
    Object.assign(this, { cards, save, open, pictures: cards.map((card) => card.pictures.answer) });
    this.tiles = cards.map((card, index) => this.#tile(card, TILE_KEYS[index]));
    const help = t(
      "Press the key of each wrong answer (again for more wrong), then Enter to save them all. Shift with a key opens that script alone.",
      "按下答错者对应的键（再按一次，扣分更多），然后按 Enter 一并保存。Shift 加该键可单独打开这份答卷。",
    );
    this.element = make("div", {}, make("p", { class: "aside grid-help" }, help), make("div", { class: "tiles" }, this.tiles));
    cards.forEach((card, index) => this.#show(index));
  }

  #tile(card, key) {
    const state = make("span", { class: "state" }, kbd(key), make("span"));
    const contents = [state, html(card.problem.statement, "asked"), card.pictures.answer, html(card.problem.key, "key")];
    return button(contents, (event) => this.key(key, event.shiftKey), { class: "tile", "data-part": card.id });
  }

  #show(index) {
    const card = this.cards[index];
    const state = tileState(card);
    this.tiles[index].setAttribute("aria-pressed", state > 0);
    this.tiles[index].querySelector(".state span").textContent = `${state ? "✗" : "✓"} ${card.tile[state].marks}`;
  }

  /** Drops the tiles that do not fit in the window, since Enter must save only what she has been shown. */
  fit() {
    const lowest = document.documentElement.clientHeight;
    const count = Math.max(1, this.tiles.filter((tile) => tile.getBoundingClientRect().bottom <= lowest).length);
    for (const tile of this.tiles.splice(count)) tile.remove();
    this.cards = this.cards.slice(0, count);
    this.shownAt = performance.now();
  }

  #choice = (card, state) => ({ ...NOTHING_CHOSEN, items: card.tile[state].items });

  key(key, withShift = false) {
    const index = TILE_KEYS.indexOf(key);
    const card = this.cards[index];
    if (card && withShift) this.open(card);
    else if (card) {
      card.draft = this.#choice(card, (tileState(card) + 1) % card.tile.length);
      this.#show(index);
    }
    return Boolean(card);
  }

  enter() {
    if (performance.now() - this.shownAt < SHORTEST_LOOK && !this.cards.some((card) => card.draft)) return;
    this.save(this.cards.map((card) => this.#choice(card, tileState(card))));
  }
}
