// Gives each answer its control. A widget has an `element`, says its answer as `text()`, and can `show(text)` if that fits.
// To change an answer from outside, set its hidden input's value and send that input a `show` event.
import { blanks, choices, labels, selects, sequence } from "./control-choices.js";
import { grid } from "./control-grid.js";
import { lines } from "./control-lines.js";
import { rows } from "./control-rows.js";
import { tree } from "./control-tree.js";
import { AS_TYPED, announce, button, make, orNone, rove } from "./elements.js";
import { post, t } from "./site.js";

const WIDGETS = { blanks, choices, clauses: lines, grid, labels, proof: lines, rows, selects, sequence, tree: (...given) => orNone(tree(...given)) };
// A person may make 240 requests a minute, and an exam also saves as she types.
const PAUSE = 700;

function symbolBar(symbols, root) {
  let last;
  root.addEventListener("focusin", ({ target }) => target.matches("[type=text], textarea") && (last = target));
  function insert(symbol) {
    const target = last?.offsetParent ? last : [...root.querySelectorAll("[type=text], textarea")].find((one) => one.offsetParent);
    target.setRangeText("∧∨→↔".includes(symbol) ? ` ${symbol} ` : symbol, target.selectionStart, target.selectionEnd, "end");
    target.focus();
    announce(target);
  }
  // The box keeps the focus, so that a phone's keyboard stays open.
  const keys = symbols.map((symbol) => button(symbol === "-" ? "−" : symbol, () => insert(symbol), { mousedown: (event) => event.preventDefault() }));
  const bar = make("div", { class: "symbols", role: "toolbar", "aria-label": t("Symbols", "符号") }, keys);
  rove(bar, keys);
  return bar;
}

function setUp(root) {
  const answer = root.querySelector("[data-answer]");
  const { widget: kind, previewUrl, lineUrl } = root.dataset;
  const settings = JSON.parse(root.dataset.settings);
  const symbols = JSON.parse(root.dataset.symbols);
  const height = Math.max(Number(root.dataset.lines), answer.value.includes("\n") ? 3 : 1);
  const named = { class: "plain", "aria-labelledby": `label-${answer.name}`, ...AS_TYPED };
  const plain = height > 1 ? make("textarea", { ...named, rows: height }) : make("input", { ...named, type: "text" });
  const built = WIDGETS[kind]?.(settings, answer, { say, rewrite });
  const widget = built && settings.none ? orNone(built) : built;
  const note = make("p", { class: "reading", role: "status" });
  const toggle = widget && button("", switchOver, { class: "quiet switch" });
  let typing, timer, hadFault;

  function say(message, readable = true) {
    note.textContent = message;
    note.classList.toggle("unread", !readable);
  }

  function use(plainText) {
    typing = plainText;
    plain.hidden = !typing;
    plain.value = answer.value;
    if (!widget) return;
    widget.element.hidden = typing;
    const typeIt = settings.proof ? t("Type it, or give a reason", "直接输入，或写出理由") : t("Type it instead", "改为直接输入");
    toggle.textContent = typing ? t("Back to the boxes", "改用答题控件") : typeIt;
  }

  /** Changes the answer as if she had typed it. */
  function rewrite(text) {
    answer.value = plain.value = text;
    announce(answer);
  }

  /** Shows the hidden input's text. She may be typing here, so the cursor stays where it is. */
  function refill() {
    const fields = () => [...root.querySelectorAll("input, select, textarea, button")].filter((one) => one.offsetParent);
    const place = fields().indexOf(document.activeElement);
    const { selectionStart, selectionEnd } = document.activeElement;
    const staysPlain = typing && place >= 0;
    use(staysPlain || !widget?.show(answer.value.trim()));
    say("");
    const field = fields()[place];
    field?.focus({ preventScroll: true });
    if (field?.matches("[type=text], textarea")) field.setSelectionRange(selectionStart, selectionEnd);
  }

  function switchOver() {
    if (typing && !widget.show(answer.value.trim())) {
      return say(t("This text does not fit the boxes. Clear it to use them.", "这段文字无法填入控件，清空后才能切换。"), false);
    }
    use(!typing);
    say("");
    (typing ? plain : widget.element.querySelector("input, select, button, [tabindex='0']")).focus();
  }

  async function look() {
    const text = answer.value;
    const checks = settings.proof && lineUrl && !typing;
    const data = { name: answer.name, text, ...(checks && { clauses: widget.clauses() }) };
    const reply = await post(checks ? lineUrl : previewUrl, data).catch(() => ({ message: "" }));
    if (text !== answer.value) return;
    say(reply.message, reply.readable);
    if (checks) widget.mark(reply.lines ?? []);
  }

  function lookSoon() {
    clearTimeout(timer);
    const fault = !typing && widget.fault?.();
    const plainToSee = typing ? kind === "number" && /^-?\d*\.?\d*$/.test(answer.value) : !widget.needsReading?.();
    if (fault || plainToSee || !answer.value.trim() || !previewUrl) say(fault || "", !fault);
    else {
      if (hadFault) say("");
      timer = setTimeout(look, PAUSE);
    }
    hadFault = Boolean(fault);
  }

  root.addEventListener("input", (event) => {
    if (event.target === answer) return;
    event.stopPropagation();
    if (answer.matches(":disabled")) return;
    const text = typing ? plain.value : widget.text();
    if (text !== answer.value) {
      answer.value = text;
      announce(answer);
    }
    lookSoon();
  });

  answer.addEventListener("show", refill);

  const bar = symbols.length > 0 && symbolBar(symbols, root);
  if (bar && (kind === "grid" || kind === "number")) {
    bar.hidden = true;
    root.addEventListener("focusin", ({ target }) => target.matches("[type=text], textarea") && (bar.hidden = false));
  }
  root.append(...[widget?.element, plain, bar, make("div", { class: "under" }, note, toggle)].filter(Boolean));
  use(!widget?.show(answer.value.trim()));
  if (settings.proof && lineUrl && !typing) lookSoon();
}

document.querySelectorAll(".control").forEach(setUp);
