// Clauses, or a proof, one numbered line at a time.
import { REMOVED, citesRemoved, numbered, parentsIn, renumberedClause, renumberedNote, renumberingBetween, written } from "./citations.js";
import { announce, box, button, make } from "./elements.js";
import { t } from "./site.js";

const LINE = /^\((\d+)\) (.*?)(?: +\[([\d, ?]*)\] ?(\{.*\})?)?$/;
const SIGNS = { valid: "✓", doubtful: "?", invalid: "✗", unread: "?" };

export function lines({ first, proof, own }, answer, control) {
  const all = [];
  const list = make("div", { class: "lines" });
  const more = button(t("Add a line", "添加一行"), () => add(all.length).clause.focus(), { class: "add" });
  const element = make("div", {}, list, more);
  const before = (other) => other.compareDocumentPosition(answer) & Node.DOCUMENT_POSITION_FOLLOWING;
  const basis = own && [...document.querySelectorAll("[data-widget=clauses] [data-answer]")].findLast(before);
  const filled = () => all.filter((line) => line.clause.value.trim());
  const start = () => (basis ? Math.max(0, ...numbered(basis.value).keys()) + 1 : first);
  let from = start();

  function number() {
    all.forEach((line, index) => {
      const n = from + index;
      line.number.textContent = `(${n})`;
      line.clause.setAttribute("aria-label", t(`Clause ${n}`, `子句 ${n}`));
      line.parents?.setAttribute("aria-label", t(`Parents of clause ${n}`, `子句 ${n} 的亲本子句`));
      line.up.setAttribute("aria-label", t(`Move clause ${n} up`, `上移子句 ${n}`));
      line.up.disabled = index === 0;
      line.remove.setAttribute("aria-label", t(`Remove clause ${n}`, `删除子句 ${n}`));
    });
  }

  function add(index, clause = "", parents = "") {
    const line = {
      number: make("span", { class: "number" }),
      clause: box("", { class: "clause", value: clause, paste: (event) => paste(event, line) }),
      parents: proof ? box("", { class: "parents", value: parents, placeholder: t("from 1, 2", "由 1, 2") }) : undefined,
      up: button("↑", () => moveUp(line), { class: "quiet up" }),
      remove: button("×", () => remove(line), { class: "quiet remove" }),
      remark: make("p", { class: "remark", role: "status" }),
    };
    line.element = make("div", { class: "line", keydown: (event) => press(event, line) }, Object.values(line));
    list.insertBefore(line.element, all[index]?.element ?? null);
    all.splice(index, 0, line);
    number();
    return line;
  }

  function cite(citing, renumbering) {
    for (const line of proof ? citing : []) {
      line.parents.value = renumberedNote(line.parents.value, renumbering);
      line.clause.value = renumberedClause(line.clause.value, renumbering);
    }
  }

  /** Makes a change to the order of the lines, and has every citation go on naming the line that it named. */
  function rearrange(change) {
    const before = [...all];
    change();
    const renumbering = new Map(before.map((line, index) => [from + index, all.includes(line) ? from + all.indexOf(line) : REMOVED]));
    cite(before, renumbering);
    number();
    answer.dispatchEvent(new CustomEvent("renumber", { detail: renumbering }));
    announce(element);
  }

  function remove(line) {
    const index = all.indexOf(line);
    rearrange(() => {
      all.splice(index, 1);
      line.element.remove();
      (all[index] ?? all.at(-1) ?? add(0)).clause.focus();
    });
  }

  function moveUp(line) {
    const index = all.indexOf(line);
    rearrange(() => {
      line.element.after(all[index - 1].element);
      all.splice(index - 1, 2, line, all[index - 1]);
    });
    if (line.up.disabled) line.clause.focus();
  }

  /** Enter goes on to the next line; on an empty one it is left to the page. */
  function press(event, line) {
    if (event.isComposing || event.ctrlKey || event.metaKey || event.target.type !== "text") return;
    const index = all.indexOf(line);
    const goesOn = event.key === "Enter" && line.clause.value.trim();
    const next = goesOn ? (all[index + 1] ?? add(index + 1)) : all[index + { ArrowUp: -1, ArrowDown: 1 }[event.key]];
    if (!next) return;
    event.preventDefault();
    next.clause.focus();
  }

  const fields = (match) => [match[2], [match[3], match[4]].filter(Boolean).join(" ")];

  function paste(event, line) {
    const pasted = event.clipboardData.getData("text").split(/\r?\n/).filter((one) => one.trim());
    if (pasted.length < 2) return;
    event.preventDefault();
    const index = all.indexOf(line) + (line.clause.value ? 1 : 0);
    const matches = pasted.map((one) => one.match(LINE));
    rearrange(() => {
      const added = pasted.map((one, at) => add(index + at, ...(matches[at] ? fields(matches[at]) : [one])));
      // The pasted lines cite each other by the numbers that they came with.
      cite(added, new Map(matches.flatMap((match, at) => (match ? [[Number(match[1]), from + index + at]] : []))));
    });
  }

  function mark(checks) {
    const marked = filled();
    for (const line of all) {
      const check = checks[marked.indexOf(line)];
      const remark = check ? `${SIGNS[check.state]} ${check.message}` : "";
      line.element.dataset.state = check?.state ?? "";
      if (line.remark.textContent !== remark) line.remark.textContent = remark;
    }
  }

  // What was said of a line does not hold once it is changed.
  element.addEventListener("input", ({ target }) => {
    const changed = all.filter((line) => target === element || line.element.contains(target));
    for (const line of changed) line.element.dataset.state = line.remark.textContent = "";
  });
  const text = () => filled().map((line) => `${line.number.textContent} ${line.clause.value.trim()}${written(line.parents?.value ?? "")}`).join("\n");

  function show(given) {
    const found = given ? given.split(/\r?\n/).map((line) => line.match(LINE)) : [];
    const rises = (match, index) => match && (proof || !match[3]) && (!index || Number(match[1]) > Number(found[index - 1][1]));
    if (!found.every(rises) || found.at(-1)?.[1] - found[0]?.[1] > 150) return false;
    from = found.length ? Math.min(start(), Number(found[0][1])) : start();
    // A number that is cited but not written is that of a clause which she is retyping.
    const citesTheGap = found.some((match) => parentsIn(match[3] ?? "").some((n) => n >= from && n < found[0][1]));
    if (found[0]?.[1] - from > 3 || (basis && citesTheGap)) from = Number(found[0][1]);
    all.length = 0;
    list.replaceChildren();
    for (const match of found) {
      while (from + all.length < match[1]) add(all.length);
      add(all.length, ...fields(match));
    }
    if (!all.length) add(0);
    return true;
  }

  /** Her clauses have changed: cite them by their new numbers, and number the proof on from them. */
  function followBasis(ofBasis) {
    const isPlain = element.hidden;
    if (isPlain && !show(answer.value.trim())) {
      if (ofBasis.size) control.say(t("Your clauses have new numbers. Check those that the proof cites.", "子句的编号变了，请检查证明中引用的编号。"), false);
      return;
    }
    if (isPlain && filled().length) dropLeadingBlanks();
    const before = text();
    const renumbering = new Map([...ofBasis].filter(([old]) => old < from));
    // A clause that is cited keeps its number while she retypes it.
    const cited = all.flatMap((line) => parentsIn(line.parents.value)).filter((n) => n < from).map((n) => renumbering.get(n) ?? n);
    const next = Math.max(start(), ...cited.filter((n) => n !== REMOVED).map((n) => n + 1));
    const hasBegun = filled().length > 0;
    all.forEach((_, index) => hasBegun && renumbering.set(from + index, next + index));
    from = next;
    cite(all, renumbering);
    number();
    if (!isPlain) announce(element);
    else if (text() !== before) control.rewrite(text());
  }

  function dropLeadingBlanks() {
    for (; !all[0].clause.value; from++) all.shift().element.remove();
  }

  if (basis) {
    let seen = basis.value;
    let rearranged = null;
    basis.addEventListener("renumber", ({ detail }) => {
      // A change to empty lines leaves the text as it was, and then no input follows.
      rearranged = detail;
      queueMicrotask(() => rearranged && follow());
    });
    const follow = () => {
      const isPlain = basis.closest(".control").querySelector(".plain:not([hidden])");
      followBasis(rearranged ?? (isPlain ? renumberingBetween(seen, basis.value) : new Map()));
      [seen, rearranged] = [basis.value, null];
    };
    basis.addEventListener("input", follow);
    basis.addEventListener("show", () => {
      seen = basis.value;
      if (answer.value) return;
      from = start();
      number();
    });
  }
  add(0);
  return {
    element,
    mark,
    text,
    show,
    clauses: () => (basis ? basis.value : ""),
    needsReading: () => true,
    fault() {
      const line = filled().find((one) => citesRemoved(one.parents?.value ?? ""));
      const n = line?.number.textContent;
      return line && t(`Line ${n} cites a line that was removed. Put a number in place of the ?.`, `第 ${n} 行引用的子句已被删除，请把 ? 改成编号。`);
    },
  };
}
