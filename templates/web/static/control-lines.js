// Clauses, or a proof, one numbered line at a time.
import { announce, box, button, make } from "./elements.js";
import { t } from "./site.js";

const LINE = /^\((\d+)\) (.*?)(?: +\[([\d, ]*)\] ?(\{.*\})?)?$/;
const SIGNS = { valid: "✓", doubtful: "?", invalid: "✗", unread: "?" };

/** The number of the last clause in a text. */
function lastNumber(text) {
  const count = (last, line) => Math.max(last + 1, Number(line.match(/^\s*\(?(\d+)[).]/)?.[1] ?? 0));
  return text.split(/[\n;]/).filter((line) => line.trim()).reduce(count, 0);
}

function cited(note) {
  const plain = note.replace(/[①-⑳]/g, (circled) => ` ${circled.normalize("NFKC")} `).trim();
  // A substitution may come with no braces, and its digits are no parents.
  const [, numbers, rest] = plain.match(/^(.*?)(\{.*|[^\s,，{]+[/=].*)?$/);
  const unifier = !rest || rest.startsWith("{") ? (rest ?? "") : `{${rest}}`;
  return numbers || unifier ? `   [${numbers.match(/\d+/g)?.join(", ") ?? ""}] ${unifier}`.replace("[] ", "").trimEnd() : "";
}

export function lines({ first, proof, own }, answer) {
  const all = [];
  const list = make("div", { class: "lines" });
  const more = button(t("Add a line", "添加一行"), () => add(all.length).clause.focus(), { class: "add" });
  const element = make("div", {}, list, more);
  const before = (other) => other.compareDocumentPosition(answer) & Node.DOCUMENT_POSITION_FOLLOWING;
  const basis = own && [...document.querySelectorAll("[data-widget=clauses] [data-answer]")].findLast(before);
  const written = () => all.filter((line) => line.clause.value.trim());
  const start = () => (basis ? lastNumber(basis.value) + 1 : first);
  let from = start();

  function number() {
    all.forEach((line, index) => {
      const n = from + index;
      line.number.textContent = `(${n})`;
      line.clause.setAttribute("aria-label", t(`Clause ${n}`, `子句 ${n}`));
      line.parents?.setAttribute("aria-label", t(`Parents of clause ${n}`, `子句 ${n} 的亲本子句`));
      line.remove.setAttribute("aria-label", t(`Remove clause ${n}`, `删除子句 ${n}`));
    });
  }

  function add(index, clause = "", parents = "") {
    const line = {
      number: make("span", { class: "number" }),
      clause: box("", { class: "clause", value: clause, paste: (event) => paste(event, line) }),
      parents: proof ? box("", { class: "parents", value: parents, placeholder: t("from 1, 2", "由 1, 2") }) : undefined,
      remove: button("×", () => remove(line), { class: "quiet remove" }),
      remark: make("p", { class: "remark", role: "status" }),
    };
    line.element = make("div", { class: "line", keydown: (event) => press(event, line) }, Object.values(line));
    list.insertBefore(line.element, all[index]?.element ?? null);
    all.splice(index, 0, line);
    number();
    return line;
  }

  function remove(line) {
    const index = all.indexOf(line);
    all.splice(index, 1);
    line.element.remove();
    (all[index] ?? all.at(-1) ?? add(0)).clause.focus();
    number();
    announce(element);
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
    pasted.forEach((one, at) => add(index + at, ...(LINE.test(one) ? fields(one.match(LINE)) : [one])));
    announce(element);
  }

  function mark(checks) {
    const marked = written();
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
  if (basis) {
    basis.addEventListener("input", () => {
      if (element.hidden) return;
      from = start();
      number();
      announce(element);
    });
  }
  add(0);
  return {
    element,
    mark,
    clauses: () => (basis ? basis.value : ""),
    needsReading: () => true,
    text: () => written().map((line) => `${line.number.textContent} ${line.clause.value.trim()}${cited(line.parents?.value ?? "")}`).join("\n"),
    show(text) {
      const found = text ? text.split(/\r?\n/).map((line) => line.match(LINE)) : [];
      const rises = (match, index) => match && (proof || !match[3]) && (!index || Number(match[1]) > Number(found[index - 1][1]));
      if (!found.every(rises) || found.at(-1)?.[1] - found[0]?.[1] > 150) return false;
      from = found.length ? Math.min(start(), Number(found[0][1])) : start();
      if (found[0]?.[1] - from > 3) from = Number(found[0][1]);
      all.length = 0;
      list.replaceChildren();
      for (const match of found) {
        while (from + all.length < match[1]) add(all.length);
        add(all.length, ...fields(match));
      }
      if (!all.length) add(0);
      return true;
    },
  };
}
