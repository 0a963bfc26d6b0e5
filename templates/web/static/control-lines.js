// The control for a list of clauses, or for a proof, with one numbered line for each clause.
// A proof may build on the student's `own` clauses from an earlier part, which are called its basis. Its numbers and
// citations then follow any change to those.
import { REMOVED, citesRemoved, clausesByNumber, noteAsText, parentsIn, renumberedClause, renumberedNote, renumberingBetween } from "./citations.js";
import { announceInput, box, button, make } from "./elements.js";
import { t } from "./site.js";

// Such as `(5) Q(a)   [1, 2] {x/a}`. The groups are the number, the clause, the parents and the unifier.
const LINE = /^\((\d+)\) (.*?)(?: +\[([\d, ?]*)\] ?(\{.*\})?)?$/;
const SIGNS = { valid: "✓", doubtful: "?", invalid: "✗", unread: "?" };
// Text whose numbers span more lines than this does not fit the boxes.
const MOST_LINES = 150;
// So many missing lines before the first are shown as empty ones.
const MOST_LEADING_BLANKS = 3;

export function lines({ first, proof, own }, answer, control) {
  const allLines = [];
  const list = make("div", { class: "lines" });
  const more = button(t("Add a line", "添加一行"), () => add(allLines.length).clause.focus(), { class: "add" });
  const element = make("div", {}, list, more);
  const isEarlier = (other) => other.compareDocumentPosition(answer) & Node.DOCUMENT_POSITION_FOLLOWING;
  const basis = own && [...document.querySelectorAll("[data-widget=clauses] [data-answer]")].findLast(isEarlier);
  const filled = () => allLines.filter((line) => line.clause.value.trim());
  const start = () => (basis ? Math.max(0, ...clausesByNumber(basis.value).keys()) + 1 : first);
  // The number of the first line.
  let from = start();

  function showNumbers() {
    allLines.forEach((line, index) => {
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
      parents: proof
        ? box("", { class: "parents", value: parents, placeholder: t("from 1, 2", "由 1, 2") })
        : undefined,
      up: button("↑", () => moveUp(line), { class: "quiet up" }),
      remove: button("×", () => remove(line), { class: "quiet remove" }),
      remark: make("p", { class: "remark", role: "status" }),
    };
    line.element = make("div", { class: "line", keydown: (event) => onKey(event, line) }, Object.values(line));
    list.insertBefore(line.element, allLines[index]?.element ?? null);
    allLines.splice(index, 0, line);
    showNumbers();
    return line;
  }

  function renumberCitations(citing, renumbering) {
    if (!proof) return;
    for (const line of citing) {
      line.parents.value = renumberedNote(line.parents.value, renumbering);
      line.clause.value = renumberedClause(line.clause.value, renumbering);
    }
  }

  /** Makes a change to the order of the lines, and has every citation go on naming the line that it named. */
  function rearrange(change) {
    const before = [...allLines];
    change();
    const renumbering = new Map(
      before.map((line, index) => [from + index, allLines.includes(line) ? from + allLines.indexOf(line) : REMOVED]),
    );
    renumberCitations(before, renumbering);
    showNumbers();
    answer.dispatchEvent(new CustomEvent("renumber", { detail: renumbering }));
    announceInput(element);
  }

  function remove(line) {
    const index = allLines.indexOf(line);
    rearrange(() => {
      allLines.splice(index, 1);
      line.element.remove();
      (allLines[index] ?? allLines.at(-1) ?? add(0)).clause.focus();
    });
  }

  function moveUp(line) {
    const index = allLines.indexOf(line);
    rearrange(() => {
      line.element.after(allLines[index - 1].element);
      allLines.splice(index - 1, 2, line, allLines[index - 1]);
    });
    if (line.up.disabled) line.clause.focus();
  }

  /** Enter goes on to the next line; on an empty one it is left to the page. */
  function onKey(event, line) {
    if (event.isComposing || event.ctrlKey || event.metaKey || event.target.type !== "text") return;
    const index = allLines.indexOf(line);
    const goesOn = event.key === "Enter" && line.clause.value.trim();
    const next = goesOn
      ? (allLines[index + 1] ?? add(index + 1))
      : allLines[index + { ArrowUp: -1, ArrowDown: 1 }[event.key]];
    if (!next) return;
    event.preventDefault();
    next.clause.focus();
  }

  /** Returns the clause and the note of a match of LINE. */
  const fields = (match) => [match[2], [match[3], match[4]].filter(Boolean).join(" ")];

  function paste(event, line) {
    const pasted = event.clipboardData
      .getData("text")
      .split(/\r?\n/)
      .filter((row) => row.trim());
    if (pasted.length < 2) return;
    event.preventDefault();
    const index = allLines.indexOf(line) + (line.clause.value ? 1 : 0);
    const matches = pasted.map((row) => row.match(LINE));
    rearrange(() => {
      const added = pasted.map((row, at) => add(index + at, ...(matches[at] ? fields(matches[at]) : [row])));
      // The pasted lines cite each other by the numbers that they came with.
      renumberCitations(
        added,
        new Map(matches.flatMap((match, at) => (match ? [[Number(match[1]), from + index + at]] : []))),
      );
    });
  }

  /** Shows the server's check of each line that is filled in. */
  function mark(checks) {
    const marked = filled();
    for (const line of allLines) {
      const check = checks[marked.indexOf(line)];
      const remark = check ? `${SIGNS[check.state]} ${check.message}` : "";
      line.element.dataset.state = check?.state ?? "";
      if (line.remark.textContent !== remark) line.remark.textContent = remark;
    }
  }

  // What was said of a line does not hold once it is changed.
  element.addEventListener("input", ({ target }) => {
    const changed = allLines.filter((line) => target === element || line.element.contains(target));
    for (const line of changed) line.element.dataset.state = line.remark.textContent = "";
  });
  const text = () =>
    filled()
      .map((line) => `${line.number.textContent} ${line.clause.value.trim()}${noteAsText(line.parents?.value ?? "")}`)
      .join("\n");

  function show(given) {
    const found = given ? given.split(/\r?\n/).map((line) => line.match(LINE)) : [];
    const rises = (match, index) =>
      match && (proof || !match[3]) && (!index || Number(match[1]) > Number(found[index - 1][1]));
    if (!found.every(rises)) return false;
    const numbers = found.map((match) => Number(match[1]));
    const lowest = numbers[0] ?? start();
    if (numbers.at(-1) - lowest > MOST_LINES) return false;
    from = Math.min(start(), lowest);
    // A number that is cited but not written is that of a clause which the student is retyping.
    const citesTheGap = found.some((match) => parentsIn(match[3] ?? "").some((n) => n >= from && n < lowest));
    if (lowest - from > MOST_LEADING_BLANKS || (basis && citesTheGap)) from = lowest;
    allLines.length = 0;
    list.replaceChildren();
    for (const match of found) {
      while (from + allLines.length < match[1]) add(allLines.length);
      add(allLines.length, ...fields(match));
    }
    if (!allLines.length) add(0);
    return true;
  }

  /** After a change to the basis, cites its clauses by their new numbers, and numbers the proof on from them. */
  function followBasis(basisRenumbering) {
    const isPlain = element.hidden;
    if (isPlain && !show(answer.value.trim())) {
      if (basisRenumbering.size)
        control.say(
          t(
            "Your clauses have new numbers. Check those that the proof cites.",
            "子句的编号变了，请检查证明中引用的编号。",
          ),
          false,
        );
      return;
    }
    if (isPlain && filled().length) dropLeadingBlanks();
    const before = text();
    const renumbering = new Map([...basisRenumbering].filter(([old]) => old < from));
    // A clause that is cited keeps its number while it is retyped.
    const cited = allLines
      .flatMap((line) => parentsIn(line.parents.value))
      .filter((n) => n < from)
      .map((n) => renumbering.get(n) ?? n);
    const next = Math.max(start(), ...cited.filter((n) => n !== REMOVED).map((n) => n + 1));
    if (filled().length) allLines.forEach((_, index) => renumbering.set(from + index, next + index));
    from = next;
    renumberCitations(allLines, renumbering);
    showNumbers();
    if (!isPlain) announceInput(element);
    else if (text() !== before) control.rewrite(text());
  }

  function dropLeadingBlanks() {
    while (!allLines[0].clause.value) {
      allLines.shift().element.remove();
      from += 1;
    }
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
      showNumbers();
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
      const line = filled().find(({ parents }) => citesRemoved(parents?.value ?? ""));
      const n = line?.number.textContent;
      return (
        line &&
        t(
          `Line ${n} cites a line that was removed. Put a number in place of the ?.`,
          `第 ${n} 行引用的子句已被删除，请把 ? 改成编号。`,
        )
      );
    },
  };
}
