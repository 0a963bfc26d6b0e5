// Controls in which the student picks, or fills a few fixed boxes.
import { announce, box, button, chip, items, make, range, select } from "./elements.js";
import { t } from "./site.js";

export function choices({ options, several, letters }, answer) {
  const chips = options.map((option) => chip(several ? "checkbox" : "radio", option, several ? undefined : `choice of ${answer.name}`));
  return {
    element: make("div", { class: "chips" }, chips.map((one) => one.element)),
    text: () => chips.filter(({ input }) => input.checked).map(({ input }) => input.value).join(letters ? "" : ", "),
    show(text) {
      const chosen = letters ? [...text.replace(/[\s,]/g, "")] : options.includes(text) ? [text] : items(text);
      if (!chosen.every((one) => options.includes(one)) || (chosen.length > 1 && !several)) return false;
      for (const { input } of chips) input.checked = chosen.includes(input.value);
      return true;
    },
  };
}

export function sequence({ options }) {
  let chosen = [];
  const list = make("div", { class: "chosen", "aria-live": "polite", "data-empty": t("Pick them in order", "按顺序点选") });
  const picks = options.map((option) => button(option, () => change([...chosen, option])));
  const element = make("div", { class: "stack" }, list, make("div", { class: "chips" }, picks));
  function draw() {
    const remove = (index) => {
      change(chosen.filter((_, other) => other !== index));
      (list.children[index] ?? list.lastChild ?? picks[0]).focus();
    };
    const label = (name, index) => t(`Remove ${name}, number ${index + 1}`, `删除第 ${index + 1} 项 ${name}`);
    list.replaceChildren(...chosen.map((name, index) => button(name, () => remove(index), { "aria-label": label(name, index) })));
  }
  function change(names) {
    chosen = names;
    draw();
    announce(element);
  }
  return {
    element,
    text: () => chosen.join(", "),
    show(text) {
      if (!items(text).every((one) => options.includes(one))) return false;
      chosen = items(text);
      draw();
      return true;
    },
  };
}

const entry = (name, ...fields) => make("span", { class: "entry" }, make("b", {}, name), fields);

/** For each name, what the pattern finds after it in the text; null if anything is left over. */
function byName(text, names, pattern) {
  const found = items(text).map((item) => item.match(pattern));
  const map = new Map(found.filter((one) => names.includes(one?.[1])).map((one) => [one[1], one.slice(2)]));
  return map.size === found.length ? map : null;
}

export function selects({ entries, options, link }) {
  const fields = new Map(entries.map((name) => [name, select(name, ["", ...options])]));
  return {
    element: make("div", { class: "entries" }, [...fields].map(([name, field]) => entry(name, field))),
    text: () => [...fields].filter(([, field]) => field.value).map(([name, field]) => name + link + field.value).join(", "),
    show(text) {
      const found = byName(text, entries, new RegExp(`^(\\w+) ?[-:] ?(${options.join("|")})$`));
      if (found) for (const [name, field] of fields) field.value = found.get(name)?.[0] ?? "";
      return Boolean(found);
    },
  };
}

export function labels({ nodes }) {
  const fields = nodes.map((name) => ({
    name,
    relation: select(t(`${name}: value or bound`, `${name}：值或界`), ["=", "≤", "≥"]),
    value: box(name, { class: "cell" }),
  }));
  const written = () => fields.filter(({ value }) => value.value.trim());
  return {
    element: make("div", { class: "entries" }, fields.map(({ name, relation, value }) => entry(name, relation, value))),
    text: () => written().map(({ name, relation, value }) => name + relation.value + value.value.trim()).join(", "),
    needsReading: () => written().some(({ value }) => !/^-?\d+(\.\d+)?$/.test(value.value.trim())),
    show(text) {
      const found = byName(text, nodes, /^(\w+) ?([=≤≥]) ?(\S+)$/);
      if (found) for (const { name, relation, value } of fields) [relation.value, value.value] = found.get(name) ?? ["=", ""];
      return Boolean(found);
    },
  };
}

export function blanks({ count }) {
  const fields = range(count).map((index) => box(t(`Blank ${index + 1}`, `第 ${index + 1} 空`)));
  return {
    element: make("div", { class: "blanks" }, fields.map((field, index) => entry(`(${index + 1})`, field))),
    text() {
      const words = fields.map((field) => field.value.trim());
      if (words.every((one) => one && !/[;；]/.test(one))) return words.join("; ");
      return words.flatMap((one, index) => (one ? [`(${index + 1}) ${one}`] : [])).join("; ");
    },
    show(text) {
      const pieces = text ? text.split(/[;；]/).map((piece) => piece.trim()) : [];
      const numbered = new Map(pieces.map((piece) => piece.match(/^\((\d)\) (.*)$/)).filter((one) => fields[one?.[1] - 1]).map((one) => [one[1] - 1, one[2]]));
      if (text.includes("\n") || (numbered.size < pieces.length && (numbered.size || pieces.length !== count))) return false;
      fields.forEach((field, index) => (field.value = (numbered.size ? numbered.get(index) : pieces[index]) ?? ""));
      return true;
    },
  };
}
