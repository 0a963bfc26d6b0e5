// The scripts ahead of a marker and behind her. They are fetched early and saved late, so that she never waits.
import { post, t } from "./site.js";

const CARDS_AHEAD = 6;
const TILES_AHEAD = 48;
const RETRY_PAUSE = 5000;
const ids = (cards) => cards.map((card) => card.id);

/** Begins to load a picture. `loaded` says whether it could be. */
function picture(address, alt) {
  const image = Object.assign(new Image(), { src: address, alt, className: "crop" });
  image.loaded = image.decode().then(() => true, () => false);
  return image;
}

function withPictures(card) {
  card.pictures = {
    answer: picture(card.picture, t("The student’s answer", "学生的作答")),
    working: card.working.map((address) => picture(address, t("Her working", "解题过程"))),
    extras: card.extras.map((address) => picture(address, t("An extra sheet", "加页"))),
    earlier: (card.problem?.earlier ?? []).map((part) => picture(part.picture, t("An earlier answer", "前面的作答"))),
  };
  return card;
}

export class Queue {
  /** The cards to come. The first ones are on the screen. */
  ahead = [];
  /** The screens that she has left, each a list of cards. */
  behind = [];
  left = 0;
  withOthers = 0;
  hasEnded = false;

  #settings;
  #seen = new Set();
  #unsaved = [];
  #saves = [];
  #saving = Promise.resolve();
  #taking = null;
  #rubric = null;

  /** `onChange` is called when cards come or go by themselves, and `onTrouble` with a message for the marker. */
  constructor({ take, root, round, only, onChange, onTrouble }) {
    this.#settings = { take, root, round, only, onChange, onTrouble };
    addEventListener("beforeunload", (event) => this.#unsaved.length && event.preventDefault());
    addEventListener("pagehide", () => post(take, { round }, { keepalive: true }).catch(() => {}));
    // Her claims are gone, so a page that comes back from the browser's history must start afresh.
    addEventListener("pageshow", (event) => event.persisted && location.reload());
  }

  get isSaving() {
    return this.#unsaved.length > 0;
  }

  ask = (path, data) => post(this.#settings.root + path, data);

  async start() {
    const { only, round } = this.#settings;
    if (only.length) this.ahead = (await this.ask("cards", { round, parts: only })).cards.map(withPictures);
    await this.refill();
  }

  /** Fetches more cards if few are left, and renews her claims on those that she has. */
  refill() {
    this.#taking ??= this.#take().then(
      (wantsMore) => {
        this.#taking = null;
        this.#settings.onChange();
        if (wantsMore()) this.refill();
      },
      (error) => {
        this.#taking = null;
        this.#settings.onTrouble(error.message);
        if (!error.status) setTimeout(() => this.refill(), RETRY_PAUSE);
      },
    );
    return this.#taking;
  }

  async #take() {
    const { take, round, only } = this.#settings;
    const lacking = () => (this.ahead[0]?.tile ? TILES_AHEAD : CARDS_AHEAD) - this.ahead.length;
    // A few at a time, so that the first of them come soon.
    const count = only.length ? 0 : Math.max(0, Math.min(lacking(), this.ahead[0]?.tile ? TILES_AHEAD / 2 : 2));
    const held = ids([...this.ahead, ...this.#unsaved.flat()]);
    const reply = await post(take, { round, count, held, seen: [...this.#seen] });
    for (const id of [...ids(reply.cards), ...reply.passed_over]) this.#seen.add(id);
    for (const id of reply.lost) this.#seen.delete(id);
    this.ahead = [...this.ahead.filter((card) => !reply.lost.includes(card.id)), ...reply.cards.map(withPictures)];
    if (count || only.length) this.hasEnded = only.length > 0 || reply.left === 0;
    if (!only.length) [this.left, this.withOthers] = [reply.left, reply.with_others];
    if (this.#rubric && this.#rubric !== reply.rubric) await this.reload(this.ahead);
    this.#rubric = reply.rubric;
    return () => !this.hasEnded && lacking() > 0;
  }

  /** Brings cards' rubrics and verdicts up to date. Only `afresh` takes in a mark that someone else has given. */
  async reload(cards, afresh = false) {
    const reply = await this.ask("cards", { round: this.#settings.round, parts: ids(cards) });
    for (const card of cards) {
      const now = reply.cards.find((other) => other.id === card.id);
      if (!now) this.ahead = this.ahead.filter((other) => other !== card);
      else if (afresh) withPictures(Object.assign(card, now));
      else if (now.ticket === card.ticket) Object.assign(card, { items: now.items, tile: now.tile, outcome: now.outcome, problem: now.problem });
      card.revision = (card.revision ?? 0) + 1;
    }
  }

  /** Waits until all that she has done is saved. */
  settled = () => this.#saving;

  #send(cards, choices) {
    const { round, onChange } = this.#settings;
    const before = cards.map((card) => card.saved);
    cards.forEach((card, index) => Object.assign(card, { saved: choices[index], draft: null }));
    this.#unsaved.push(cards);
    this.#saving = this.#saving.then(async () => {
      const marks = cards.map((card, index) => ({ part: card.id, ticket: card.ticket, choice: choices[index] }));
      try {
        const { tickets } = await this.ask("save", { round, marks });
        for (const card of cards) card.ticket = tickets[card.id];
      } catch (error) {
        await this.#bringBack(cards, before, choices, error);
      }
      // Later parts follow from a formula.
      const later = this.ahead.filter((card) => card.script === cards[0].script && card !== cards[0]);
      if (later.length && (choices[0]?.formula || before[0]?.formula)) await this.reload(later).catch(() => {});
      this.#unsaved.shift();
      onChange();
    });
    return before;
  }

  /** Puts cards that were not saved at the end of the line, so that no key that is meant for another lands on them. */
  async #bringBack(cards, before, choices, error) {
    cards.forEach((card, index) => Object.assign(card, { saved: before[index], draft: choices[index] }));
    this.#saves = this.#saves.filter((save) => save.cards !== cards);
    this.#forget(cards);
    this.ahead.push(...cards.filter((card) => !this.ahead.includes(card)));
    const tickets = cards.map((card) => card.ticket);
    if (error.status) await this.reload(cards, true).catch(() => {});
    cards.forEach((card, index) => card.ticket !== tickets[index] && (card.draft = null));
    const again = t("A mark was not saved: ", "有一处评分没有保存：");
    const after = t(" If the script is still yours, it comes up again.", "（如仍由你评阅，稍后会再次显示。）");
    this.#settings.onTrouble(again + error.message + after);
  }

  #forget(cards) {
    this.behind = this.behind.map((screen) => screen.filter((card) => !cards.includes(card))).filter((screen) => screen.length);
  }

  /** Leaves these cards behind, and saves a choice for each if there are any. */
  pass(cards, choices) {
    this.ahead = this.ahead.filter((card) => !cards.includes(card));
    this.behind.push(cards);
    if (choices) this.#saves.push({ cards, before: this.#send(cards, choices) });
    this.refill();
  }

  #putInFront(cards) {
    this.#forget(cards);
    this.ahead = [...cards, ...this.ahead.filter((card) => !cards.includes(card))];
    this.settled().then(() => this.reload(cards)).then(() => this.refill(), (error) => this.#settings.onTrouble(error.message));
  }

  back() {
    if (this.behind.length) this.#putInFront(this.behind.at(-1));
  }

  /** Takes her last save back, and shows its cards again. It says whether there was one. */
  undo() {
    const save = this.#saves.pop();
    if (!save) return false;
    this.#send(save.cards, save.before);
    this.#putInFront(save.cards);
    return true;
  }
}
