// Controls in which the student picks, or fills a few fixed boxes.
import { announceInput, box, button, chip, splitAtCommas, make, range, select } from "./elements.js";
import { t } from "./site.js";

/** Radio buttons, or checkboxes if `several` may be chosen. `letters` are filledIn with no commas, as in ACD. */
export function choices({ options, several, letters }, answer) {
  const chips = options.map((option) =>
    chip(several ? "checkbox" : "radio", option, several ? undefined : `choice of ${answer.name}`),
  );
  function optionsIn(text) {
    if (letters) return [...text.replace(/[\s,]/g, "")];
    // An option may itself hold a comma.
    return options.includes(text) ? [text] : splitAtCommas(text);
  }
  return {
    element: make(
      "div",
      { class: "chips" },
      chips.map(({ element }) => element),
    ),
    text: () =>
      chips
        .filter(({ input }) => input.checked)
        .map(({ input }) => input.value)
        .join(letters ? "" : ", "),
    show(text) {
      const chosen = optionsIn(text);
      if (!chosen.every((name) => options.includes(name)) || (chosen.length > 1 && !several)) return false;
      for (const { input } of chips) input.checked = chosen.includes(input.value);
      return true;
    },
  };
}

/** A list that is built by clicking names in order, such as the nodes of a path. */
export function sequence({ options }) {
  let chosen = [];
  const list = make("div", {
    class: "chosen",
    "aria-live": "polite",
    "data-empty": t("Pick them in order", "按顺序点选"),
  });
  const picks = options.map((option) => button(option, () => change([...chosen, option])));
  const element = make("div", { class: "stack" }, list, make("div", { class: "chips" }, picks));
  function draw() {
    const remove = (index) => {
      change(chosen.filter((_, other) => other !== index));
      (list.children[index] ?? list.lastChild ?? picks[0]).focus();
    };
    const label = (name, index) => t(`Remove ${name}, number ${index + 1}`, `删除第 ${index + 1} 项 ${name}`);
    list.replaceChildren(
      ...chosen.map((name, index) => button(name, () => remove(index), { "aria-label": label(name, index) })),
    );
  }
  function change(names) {
    chosen = names;
    draw();
    announceInput(element);
  }
  return {
    element,
    text: () => chosen.join(", "),
    show(text) {
      if (!splitAtCommas(text).every((name) => options.includes(name))) return false;
      chosen = splitAtCommas(text);
      draw();
      return true;
    },
  };
}

const entry = (name, ...fields) => make("span", { class: "entry" }, make("b", {}, name), fields);

/** Maps each name in a list such as `A=3, B≤5` to the pattern's other groups. Returns null if any item does not fit. */
function byName(text, names, pattern) {
  const found = splitAtCommas(text).map((item) => item.match(pattern));
  const map = new Map(found.filter((match) => names.includes(match?.[1])).map(([, name, ...groups]) => [name, groups]));
  return map.size === found.length ? map : null;
}

/** A drop-down list for each entry. `link` stands between an entry and its option in the answer's text. */
export function selects({ entries, options, link }) {
  const fields = new Map(entries.map((name) => [name, select(name, ["", ...options])]));
  return {
    element: make(
      "div",
      { class: "entries" },
      [...fields].map(([name, field]) => entry(name, field)),
    ),
    text: () =>
      [...fields]
        .filter(([, field]) => field.value)
        .map(([name, field]) => name + link + field.value)
        .join(", "),
    show(text) {
      const found = byName(text, entries, new RegExp(`^(\\w+) ?[-:] ?(${options.join("|")})$`));
      if (found) for (const [name, field] of fields) field.value = found.get(name)?.[0] ?? "";
      return Boolean(found);
    },
  };
}

/** A value or a bound for each node of a game tree, as in `A=3, B≤5`. */
export function labels({ nodes }) {
  const fields = nodes.map((name) => ({
    name,
    relation: select(t(`${name}: value or bound`, `${name}：值或界`), ["=", "≤", "≥"]),
    value: box(name, { class: "cell" }),
  }));
  const filledIn = () => fields.filter(({ value }) => value.value.trim());
  return {
    element: make(
      "div",
      { class: "entries" },
      fields.map(({ name, relation, value }) => entry(name, relation, value)),
    ),
    text: () =>
      filledIn()
        .map(({ name, relation, value }) => name + relation.value + value.value.trim())
        .join(", "),
    needsReading: () => filledIn().some(({ value }) => !/^-?\d+(\.\d+)?$/.test(value.value.trim())),
    show(text) {
      const found = byName(text, nodes, /^(\w+) ?([=≤≥]) ?(\S+)$/);
      if (found)
        for (const { name, relation, value } of fields) [relation.value, value.value] = found.get(name) ?? ["=", ""];
      return Boolean(found);
    },
  };
}

/** A box for each blank of a sentence. The text is `a; b`, or `(1) a; (3) c` if that would be unclear. */
export function blanks({ count }) {
  const fields = range(count).map((index) => box(t(`Blank ${index + 1}`, `第 ${index + 1} 空`)));
  return {
    element: make(
      "div",
      { class: "blanks" },
      fields.map((field, index) => entry(`(${index + 1})`, field)),
    ),
    text() {
      const words = fields.map((field) => field.value.trim());
      if (words.every((word) => word && !/[;；]/.test(word))) return words.join("; ");
      return words.flatMap((word, index) => (word ? [`(${index + 1}) ${word}`] : [])).join("; ");
    },
    show(text) {
      const pieces = text ? text.split(/[;；]/).map((piece) => piece.trim()) : [];
      const numbered = new Map();
      for (const piece of pieces) {
        const [, number, word] = piece.match(/^\((\d)\) (.*)$/) ?? [];
        if (fields[number - 1]) numbered.set(number - 1, word);
      }
      const areAllNumbered = numbered.size === pieces.length;
      const areInOrder = numbered.size === 0 && pieces.length === count;
      if (text.includes("\n") || !(areAllNumbered || areInOrder)) return false;
      fields.forEach((field, index) => (field.value = (numbered.size ? numbered.get(index) : pieces[index]) ?? ""));
      return true;
    },
  };
}
