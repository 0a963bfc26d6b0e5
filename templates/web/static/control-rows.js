// Rows of a few boxes, each written by one pattern: a size, states, triples, a table of values.
import { announceInput, box, button, make, select } from "./elements.js";
import { t } from "./site.js";

// Longer text is left in the plain box, since to match it could be slow.
const [LONGEST_TABLE, LONGEST_ROW] = [5000, 40];
const VALUE = "([^(),;\\n]+?)";

/** Returns a regular expression for fixed text, in which each space may be left out. */
const asPattern = (text) => text.replace(/[()]/g, "\\$&").replaceAll(" ", " ?");

/**
 * `pattern` writes one row, with {} for each column, as in `({}, {}, {})`. `joint` stands between rows in the text;
 * without it there is just one row. `between` is shown between boxes, and `options` makes a column a drop-down list.
 */
export function rows({ pattern, columns, joint, between, options = [], wide }) {
  const table = [];
  const fixed = pattern.split("{}");
  const body = make("div", { class: wide ? "rows wide" : "rows" });
  const more = joint && button(t("Add a row", "添加一行"), () => add()[0].focus(), { class: "add" });
  const element = make("div", {}, make("div", { class: "scroll" }, body), more);
  const values = () => table.map((row) => row.map((field) => field.value.trim())).filter((row) => row.some(Boolean));
  const spaced = (cells) =>
    cells.flatMap((cell, index) =>
      index > 0 && between ? [make("span", { class: "between" }, between), cell] : [cell],
    );

  function draw() {
    const heads = make(
      "div",
      { class: "heads", "aria-hidden": "true" },
      spaced(columns.map((name) => make("span", { class: "cell" }, name))),
      joint && make("span", { class: "remove" }),
    );
    body.replaceChildren(
      heads,
      ...table.map((row, index) => {
        row.forEach((field, at) =>
          field.setAttribute(
            "aria-label",
            joint ? t(`Row ${index + 1}: ${columns[at]}`, `第 ${index + 1} 行：${columns[at]}`) : columns[at],
          ),
        );
        const label = t(`Remove row ${index + 1}`, `删除第 ${index + 1} 行`);
        return make(
          "div",
          {},
          spaced(row),
          joint && button("×", () => remove(index), { class: "quiet remove", "aria-label": label }),
        );
      }),
    );
  }

  function add(given = []) {
    const row = columns.map((name, at) => (options[at]?.length ? select(name, ["", ...options[at]]) : box(name)));
    row.forEach((field, at) => Object.assign(field, { className: "cell", value: given[at] ?? "" }));
    table.push(row);
    draw();
    return row;
  }

  function remove(index) {
    table.splice(index, 1);
    draw();
    (table[index]?.[0] ?? more).focus();
    announceInput(element);
  }

  const write = (row) => row.map((value, at) => fixed[at] + (value || "?")).join("") + fixed.slice(row.length).join("");
  add();
  return {
    element,
    text: () =>
      values()
        .map(write)
        .join(joint ?? ""),
    fault: () => values().flat().includes("") && t("Some boxes are still empty.", "还有格子没有填。"),
    needsReading: () => table.flat().some((field) => field.type === "text" && !/^-?\d*$/.test(field.value)),
    show(text) {
      if (text.length >= (joint ? LONGEST_TABLE : LONGEST_ROW)) return false;
      const rowEnd = joint ? `(?:${asPattern(joint)}|$)` : "$";
      const matches = [...text.matchAll(new RegExp(fixed.map(asPattern).join(VALUE) + rowEnd, "gy"))];
      const found = matches.map((match) => match.slice(1).map((value) => value.trim().replace(/^\?$/, "")));
      const fitsOptions = (row) =>
        row.every((value, at) => !value || !options[at]?.length || options[at].includes(value));
      if (matches.map((match) => match[0]).join("") !== text || !found.every(fitsOptions)) return false;
      table.length = 0;
      for (const row of found.length ? found : [[]]) add(row);
      return true;
    },
  };
}
