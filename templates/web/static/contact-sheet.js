// The contact sheet: a screenful of boxes, which one key confirms. The next sheet is fetched while she looks at this.
import { choicesFor, makeCell } from "./contact-cell.js";
import { make } from "./elements.js";
import { post, t } from "./site.js";

const MOST_ON_A_SHEET = 100;
const [grid, sort, question, finished, closer] = ["sheet", "sort", "question", "finished", "closer"].map((id) =>
  document.getElementById(id),
);

let cells = [];
let current = null;
/** The changes on this sheet, as [cell, what it held before], for undoing. */
let edits = [];
/** A promise of the next sheet. Until it resolves, the last sheet may not be saved yet. */
let following = Promise.resolve(null);
let isSaving = false;
/** Whether the last thing that she did was to type a reading. */
let isTyping = false;
/** While she looks boxes over: how many she has passed, and for each sheet where it began and if it had a change. */
let offset = 0;
let passed = [];

const isConfirming = () => sort.value.startsWith("to-confirm");
const isOpen = (cell) => cell.box.entered === null;
const columns = () => getComputedStyle(grid).gridTemplateColumns.split(" ").length;
const idsOf = (boxes) => boxes.map((box) => box.id);
const barTop = () => innerHeight - document.querySelector(".bar").offsetHeight;

function say(message) {
  document.querySelector("#message").textContent = message;
}

function howManyFit() {
  const { gridAutoRows, rowGap } = getComputedStyle(grid);
  const room = barTop() - grid.offsetTop + parseFloat(rowGap);
  const rows = Math.max(1, Math.floor(room / (parseFloat(gridAutoRows) + parseFloat(rowGap))));
  return Math.min(MOST_ON_A_SHEET, rows * columns());
}

function ask(more = {}, path = "") {
  const [status, type] = sort.value.split(" ");
  const wanted = { status, type, question: question.value, count: howManyFit(), offset, ...more };
  return post(grid.dataset.url + path, wanted, { keepalive: true });
}

function enter(cell, text) {
  edits.push([cell, cell.box.entered]);
  cell.box.entered = text;
  cell.draw();
  isTyping = false;
}

/** Gives a box this reading. If that settles an open box, it goes on to the next open one. */
function choose(cell, text) {
  const wasOpen = isOpen(cell);
  enter(cell, text);
  ((wasOpen && cells.find(isOpen)) || cell).focus();
}

function type(cell, text) {
  enter(cell, text);
  // All that she types into one box is undone at once.
  if (edits.at(-2)?.[0] === cell) edits.pop();
  isTyping = true;
}

/** Ends her typing in a box. Enter does this first, since it is pressed by habit before the rest has been looked at. */
function finishTyping() {
  isTyping = false;
  (cells.find(isOpen) ?? current).focus();
}

function show(boxes, left) {
  cells = boxes.map((box) => {
    if (!("entered" in box)) box.entered = box.text;
    const cell = makeCell(box, { choose: (text) => choose(cell, text), type: (text) => type(cell, text) });
    cell.element.addEventListener("focusin", () => ([current, isTyping] = [cell, false]));
    cell.element.querySelector("img").addEventListener("dblclick", lookCloser);
    return cell;
  });
  [edits, current] = [[], null];
  grid.replaceChildren(...cells.map((cell) => cell.element));
  finished.hidden = cells.length > 0;
  document.querySelector("#left").textContent = isConfirming()
    ? t(`${left} to confirm`, `还有 ${left} 格`)
    : t(`${offset} looked over`, `已看过 ${offset} 格`);
  scrollTo(0, 0);
  (cells.find(isOpen) ?? cells[0] ?? finished.querySelector("a")).focus();
}

/** Shows a sheet, and fetches the one after it. Boxes that someone else has read otherwise come first. */
function showAndFetchNext({ boxes, refused = [], left }) {
  if (refused.length) {
    say(t("Someone else has just read these differently. Look again.", "刚才有人把这些格确认为别的内容，请再看一遍。"));
  }
  const shown = refused.length ? refused : boxes;
  show(shown, left);
  const isWorthFetching = isConfirming() && shown.length;
  following = isWorthFetching ? ask({ showing: idsOf(shown) }).catch(() => null) : Promise.resolve(null);
}

/** Shows the next sheet at once, and saves this one meanwhile. If that fails, this one comes back as she left it. */
function saveBehind(seen, next) {
  const boxes = cells.map((cell) => cell.box);
  show(next.boxes, next.left - boxes.length);
  isSaving = true;
  following = ask({ seen, showing: idsOf(next.boxes) })
    .catch((error) => {
      show(boxes, next.left);
      say(t("This sheet is not saved. ", "这一屏尚未保存。") + error.message);
      return { ...next, hasFailed: true };
    })
    .finally(() => (isSaving = false));
}

async function confirmSheet() {
  if (!cells.length) return;
  const open = cells.find(isOpen);
  if (open) {
    if (open === current) say(t("Decide each yellow box first.", "请先判断每个黄色的格。"));
    return open.focus();
  }
  // She must have had every box before her eyes, even if the window has shrunk.
  const last = cells.at(-1).element;
  if (last.getBoundingClientRect().bottom > barTop() + 1) return scrollBy(0, barTop() * 0.8);
  const confirmed = cells;
  const next = await following;
  if (cells !== confirmed) return;
  say("");
  const boxes = cells.map((cell) => cell.box).filter((box) => isConfirming() || box.entered !== box.text);
  const seen = boxes.map((box) => [box.id, box.version, box.entered]);
  if (!isConfirming()) {
    // A corrected box leaves the list that she is going through, unless that is of the confirmed ones.
    const onward = offset + cells.length - (sort.value.startsWith("confirmed") ? 0 : seen.length);
    const reply = await ask({ seen, offset: onward });
    passed.push({ offset, hasChanges: seen.length > 0 });
    offset = onward;
    showAndFetchNext(reply);
  } else if (next?.boxes.length && !next.refused.length && !next.hasFailed) {
    saveBehind(seen, next);
  } else {
    const reply = await ask({ seen });
    showAndFetchNext({ ...reply, refused: [...(next?.refused ?? []), ...reply.refused].slice(0, MOST_ON_A_SHEET) });
  }
}

async function undo() {
  say("");
  if (edits.length) {
    const [cell, text] = edits.pop();
    cell.box.entered = text;
    cell.draw();
    return cell.focus();
  }
  const shown = cells;
  await following;
  if (cells !== shown) return;
  if (isConfirming()) {
    showAndFetchNext(await ask({}, "/undo"));
    say(t("These are not confirmed any more.", "已撤销对这一屏的确认。"));
  } else if (passed.length) {
    if (passed.at(-1).hasChanges) await ask({}, "/undo");
    ({ offset } = passed.pop());
    showAndFetchNext(await ask());
  }
}

async function start() {
  await following;
  [offset, passed] = [0, []];
  grid.className = `contact-sheet ${isConfirming() ? "" : sort.value.split(" ")[1]}`;
  showAndFetchNext(await ask());
}

/** Runs one action at a time, and shows its error. */
async function run(action) {
  grid.setAttribute("aria-busy", "true");
  sort.disabled = question.disabled = true;
  try {
    await action();
  } catch (error) {
    say(error.message);
  }
  sort.disabled = question.disabled = false;
  grid.removeAttribute("aria-busy");
}
const isBusy = () => grid.hasAttribute("aria-busy");

/** Shows the current box's whole part and, if that is showing already, its whole page. */
function lookCloser() {
  if (!current) return;
  const extent = closer.open && closer.dataset.extent === "part" ? "page" : "part";
  closer.dataset.extent = extent;
  const src = `${grid.dataset.url}/${current.box.id}/${extent}.jpg`;
  closer.querySelector("div").replaceChildren(make("img", { src, alt: closer.ariaLabel }));
  if (!closer.open) closer.showModal();
}

/** Acts on a key that is pressed in a cell, and returns whether it has. Any other key edits the text as usual. */
function onCellKey(key) {
  const { box, field } = current;
  const { selectionStart: from, selectionEnd: to, value } = field;
  const isEditing = box.type === "number" && to - from < value.length;
  const staysInField = isEditing && ((key === "ArrowLeft" && from > 0) || (key === "ArrowRight" && to < value.length));
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns(), ArrowDown: columns() }[key];
  if (step && !staysInField) (cells[cells.indexOf(current) + step] ?? current).focus();
  else if (key === " ") {
    const choices = choicesFor(box);
    // Space never makes an open box blank: that takes a key of its own.
    if (!isOpen(current) || choices[0]) choose(current, choices[(choices.indexOf(box.entered) + 1) % choices.length]);
  } else if ((key === "Delete" || key === "Backspace") && !isEditing) choose(current, "");
  else return false;
  return true;
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const withControl = event.ctrlKey || event.metaKey;
  const isOnSheet = target === document.body || grid.contains(target);
  if (event.isComposing || event.altKey) return;
  if (key === "=" && !withControl) lookCloser();
  else if (closer.open) return;
  else if (withControl && key === "z") isBusy() || event.repeat || run(undo);
  else if (withControl || !isOnSheet) return;
  else if (key === "Enter" && isTyping) finishTyping();
  else if (key === "Enter") isBusy() || event.repeat || run(confirmSheet);
  else if (!(isBusy() && key !== "Tab") && !(current && onCellKey(key))) return;
  event.preventDefault();
});

document.querySelector("#confirm").addEventListener("click", () => isBusy() || run(confirmSheet));
document.querySelector("#undo").addEventListener("click", () => isBusy() || run(undo));
for (const one of document.querySelectorAll("#look, #closer [type=button]")) one.addEventListener("click", lookCloser);
closer.addEventListener("close", () => current.focus());
for (const choice of [sort, question]) choice.addEventListener("change", () => run(start));
addEventListener("beforeunload", (event) => (isSaving || edits.length) && event.preventDefault());
run(start);
