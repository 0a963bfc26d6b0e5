// Marking by question: shows the next scripts, and turns the marker's keys and clicks into marks.
import { Queue } from "./rubric-queue.js";
import { CardView, GridView, MOST_TILES, tileState } from "./rubric-views.js";
import { makeScrollersFocusable, t } from "./site.js";

const one = (selector, within = document) => within.querySelector(selector);
const [stage, trouble, itemDialog, pageDialog] = ["#stage", "#trouble", "#item-form", "#whole-page"].map((id) => one(id));
const KEYS = { arrowleft: "back", arrowright: "skip", s: "skip", u: "undo", p: "page", n: "add", e: "change", enter: "save" };

/** What is on the screen. It takes keys only once it `isReady`, which is when its pictures show. */
let view = null;
/** A tile that she has opened, to see it with its whole rubric. */
let opened = null;

const say = (message) => (one("#said").textContent = message);

function complain(message) {
  trouble.textContent = message;
  trouble.hidden = !message;
}

const { take, root, round, only } = stage.dataset;
const queue = new Queue({
  take,
  root,
  round,
  only: only.split(" ").filter(Boolean).map(Number),
  onChange: refresh,
  onTrouble(message) {
    complain(message);
    refresh();
  },
});

const actions = {
  ask: queue.ask,
  complain: say,
  save: (choices) => view?.isReady && leave(choices),
  open(card) {
    opened = card;
    show();
  },
};

function leave(choices) {
  queue.pass(view.cards, choices);
  opened = null;
  say(choices ? t("Saved. U takes it back.", "已保存，按 U 可撤销。") : t("Skipped.", "已跳过。"));
  show();
}

function nextView() {
  const [first] = queue.ahead;
  if (opened && queue.ahead.includes(opened)) return new CardView(opened, actions);
  if (!first) return null;
  if (tileState(first) < 0) return new CardView(first, actions);
  const tiles = queue.ahead.filter((card) => tileState(card) >= 0).slice(0, MOST_TILES);
  // A grid never grows while she looks at it, so it waits for its tiles.
  return tiles.length < MOST_TILES && queue.ahead.length < MOST_TILES && !queue.hasEnded ? null : new GridView(tiles, actions);
}

function showEnd() {
  const end = one("#finished").content.cloneNode(true);
  const skipped = queue.behind.flat().filter((card) => !card.saved).length;
  const remarks = [
    skipped && t(`Skipped: ${skipped}.`, `跳过了 ${skipped} 问。`),
    queue.withOthers && t(`With other markers: ${queue.withOthers}.`, `另有 ${queue.withOthers} 问正由其他阅卷人评阅。`),
  ].filter(Boolean);
  one("[data-remarks]", end).textContent = remarks.join(" ");
  one("[data-again]", end).hidden = !remarks.length;
  stage.replaceChildren(end);
  one("a", stage).focus();
  Object.assign(stage.dataset, { view: "done", parts: "", ready: "" });
}

const revisionOf = (cards) => String(cards.map((card) => card.revision));

async function show() {
  const shown = (view = nextView());
  delete stage.dataset.ready;
  showCount();
  if (!shown && queue.hasEnded && !queue.isSaving) return showEnd();
  stage.dataset.view = "";
  stage.focus({ preventScroll: true });
  if (!shown) return stage.replaceChildren(t("One moment…", "请稍候……"));
  stage.replaceChildren(shown.element);
  scrollTo(0, 0);
  const loaded = await Promise.all(shown.pictures.map((image) => image.loaded));
  if (view !== shown) return;
  if (loaded.includes(false)) return complain(t("A picture could not be loaded. Reload the page.", "图片加载失败，请刷新页面。"));
  shown.fit?.();
  makeScrollersFocusable();
  Object.assign(shown, { isReady: true, revision: revisionOf(shown.cards) });
  Object.assign(stage.dataset, { view: shown.name, parts: shown.cards.map((card) => card.id).join(" "), ready: "" });
}

function showCount() {
  const left = queue.ahead.length + (round === "method" ? 0 : queue.left);
  const more = round === "method" && !queue.hasEnded ? "+" : "";
  one("#count").textContent = t(`${left}${more} to go`, `还剩 ${left}${more} 问`);
}

/** Shows what has come from the server, unless that would disturb the script that she is looking at. */
function refresh() {
  showCount();
  if (!view) return stage.dataset.view === "done" && !queue.ahead.length ? undefined : show();
  const isGone = view.cards.some((card) => !queue.ahead.includes(card));
  const isTyping = document.activeElement.matches("input, textarea, select");
  if (isGone) say(t("Another marker has taken that script.", "那份答卷已由其他阅卷人接手。"));
  if (isGone || (view.isReady && view.revision !== revisionOf(view.cards) && !isTyping)) show();
}

function showWholePage() {
  if (view.cards.length > 1) return say(t("Open one script first: Shift and its key.", "请先按 Shift 加对应的键，打开一份答卷。"));
  const pages = [view.cards[0].page, ...view.cards[0].extras];
  const image = (src) => Object.assign(new Image(), { src, alt: t("The whole page", "整页"), className: "crop" });
  one("[data-pages]").replaceChildren(...pages.map(image));
  pageDialog.showModal();
}

/** Opens the form for a new item, or for a change to one of those on the screen. */
function editItem(isNew) {
  const [card] = view.cards;
  const form = one("form", itemDialog);
  const { name, label, marks, effect } = form.elements;
  const error = one(".notice", form);
  const chosen = () => card.items.find((item) => item.name === name.value);
  form.reset();
  error.hidden = true;
  one("h2", form).textContent = isNew ? t("New item", "添加评分项") : t("Change an item", "修改评分项");
  for (const part of form.querySelectorAll("[data-adding], [data-changing]")) part.hidden = "adding" in part.dataset !== isNew;
  name.replaceChildren(...card.items.map((item) => new Option(item.label, item.name)));
  name.onchange = () => ([label.value, marks.value] = [chosen().label, chosen().marks]);
  name.value = (card.draft ?? card.saved)?.items.at(-1) ?? card.items.at(-1).name;
  if (!isNew) name.onchange();
  form.onsubmit = async (event) => {
    if (event.submitter?.value === "cancel") return;
    event.preventDefault();
    const ifChanged = (field) => (isNew || field.value !== chosen()[field.name] ? field.value : null);
    const item = { name: isNew ? "" : name.value, label: ifChanged(label), marks: ifChanged(marks), effect: effect.value };
    try {
      await queue.settled();
      const { remarked } = await queue.ask(`${card.id}/item`, item);
      await queue.reload(queue.ahead);
      itemDialog.close();
      say(isNew ? t("The item is added.", "已添加评分项。") : t(`Scripts marked again: ${remarked}.`, `已重新计分 ${remarked} 份答卷。`));
      show();
    } catch (refusal) {
      Object.assign(error, { hidden: false, textContent: refusal.message });
    }
  };
  itemDialog.showModal();
}

const COMMANDS = {
  back() {
    opened = null;
    queue.back();
    show();
  },
  undo() {
    opened = null;
    say(queue.undo() ? t("Taken back.", "已撤销。") : t("There is nothing to take back.", "没有可撤销的操作。"));
    show();
  },
  skip: () => view?.isReady && leave(),
  save: () => view?.isReady && view.enter(),
  page: () => view && showWholePage(),
  add: () => view && editItem(true),
  change: () => view && editItem(false),
};

function onKeyInField(event) {
  if (event.key !== "Escape" && (event.key !== "Enter" || event.shiftKey)) return;
  event.preventDefault();
  // After a comment she may still want to choose an item.
  if (event.key === "Escape" || event.target.name === "comment") stage.focus({ preventScroll: true });
  else COMMANDS.save();
}

document.addEventListener("keydown", (event) => {
  if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey || itemDialog.open) return;
  // A digit is known by its place, since Shift, or a French keyboard, makes it another character.
  const key = /^Digit(\d)$/.exec(event.code)?.[1] ?? event.key.toLowerCase();
  if (pageDialog.open) return key === "p" && pageDialog.close();
  if (event.target.matches("input, textarea")) return onKeyInField(event);
  // A key that is held down would mark scripts that she has not looked at.
  if (event.repeat) return key === "enter" && event.preventDefault();
  if (key === "enter" && event.target.matches("a, button")) return;
  if (key === "escape" && !trouble.hidden) complain("");
  else if (key === "escape" && opened) actions.open(null);
  else if (Object.hasOwn(KEYS, key)) COMMANDS[KEYS[key]]();
  else if (!(view?.isReady && view.key(key, event.shiftKey))) return;
  event.preventDefault();
});

document.addEventListener("click", (event) => {
  const control = event.target.closest(".rubric-bar button, #stage button");
  // After a click, Enter must save, and not press the same button again.
  if (control && event.detail && stage.dataset.view !== "done") stage.focus({ preventScroll: true });
  COMMANDS[control?.dataset.command]?.();
});
trouble.addEventListener("click", () => complain(""));

queue.start().catch((error) => complain(error.message));
