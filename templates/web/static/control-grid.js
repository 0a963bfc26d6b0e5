// A matrix or a vector, one box a cell.
import { announce, box, button, make, range } from "./elements.js";
import { t } from "./site.js";

const LARGEST = 32;
const isDecimal = (cell) => /^-?\d+(\.\d+)?$/.test(cell);
const isPlain = (cell) => isDecimal(cell) || /^[-−]?(inf|∞)$/.test(cell);

/** An empty cell is a question mark, and one that could be taken for two is bracketed, so that no cell shifts. */
function written(typed) {
  const cell = typed.trim().replace(/^([-−]?(?:0|\d+(?!,\d{3}$))),(\d+)$/, "$1.$2");
  return !cell ? "?" : /[\s,;，；、]/.test(cell) && !/^\([^()]*\)$/.test(cell) ? `(${cell})` : cell;
}

/** The rows of `[[1, 2], [3, 4]]`, `[1 2; 3 4]` or a spreadsheet's cells; null if it is anything less plain. */
function parsed(text) {
  const bare = text.trim().replace(/\]\s*,?\s*\[/g, ";").replace(/^\[+|\]+$/g, "");
  const split = (row) => (row.includes("\t") ? row.split("\t") : row.trim().split(/[,，]/.test(row) ? /[,，](?![^(]*\))/ : / +/));
  const rows = bare.split(/;\s*|\r?\n/).map((row) => split(row).map((cell) => cell.trim()));
  const fits = (cell) => isPlain(cell) || /^(\?|\(.*\)|[^\s[\]=]*[\de)π])$/.test(cell) || (!cell && text.includes("\t"));
  return rows.every((row) => row.length === rows[0].length && row.every(fits)) ? rows.map((row) => row.map((cell) => cell.replace(/^\?$/, ""))) : null;
}

export function grid({ rows, columns, sizable }) {
  const size = [rows, columns];
  const isVector = !sizable && rows === 1;
  // A cell outlives a shrinking of the grid, so a slip of the finger loses nothing.
  const boxes = new Map();
  const body = make("div", { class: isVector ? "matrix vector" : "matrix" });
  const counts = [make("output"), make("output")];
  const element = make("div", { class: "stack" }, sizable && make("div", { class: "sizers" }, [0, 1].map(sizer)), make("div", { class: "scroll" }, body));
  const table = () => range(size[0]).map((i) => range(size[1]).map((j) => cell(i, j)));
  const cells = () => table().flat().map((one) => written(one.value));

  function sizer(axis) {
    const by = (step) => () => {
      size[axis] = Math.min(LARGEST, Math.max(1, size[axis] + step));
      draw();
      announce(element);
    };
    const [name, fewer, more] = axis
      ? [t("Columns", "列数"), t("Fewer columns", "减少一列"), t("More columns", "增加一列")]
      : [t("Rows", "行数"), t("Fewer rows", "减少一行"), t("More rows", "增加一行")];
    return make("span", { class: "entry" }, name, button("−", by(-1), { "aria-label": fewer }), counts[axis], button("+", by(1), { "aria-label": more }));
  }

  function cell(i, j) {
    const label = isVector ? t(`Entry ${j + 1}`, `第 ${j + 1} 个`) : t(`Row ${i + 1}, column ${j + 1}`, `第 ${i + 1} 行第 ${j + 1} 列`);
    if (!boxes.has(label)) boxes.set(label, box(label, { class: "cell", keydown: (event) => move(event, i, j), paste: (event) => paste(event, i, j) }));
    return boxes.get(label);
  }

  function draw() {
    body.replaceChildren(...table().map((row) => make("div", {}, row)));
    counts.forEach((count, axis) => (count.value = size[axis]));
  }

  function move(event, i, j) {
    const { selectionStart: start, selectionEnd: end, value } = event.target;
    const steps = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: start === 0 && [0, -1], ArrowRight: end === value.length && [0, 1] };
    const step = !event.shiftKey && !event.isComposing && steps[event.key];
    const next = step && table()[i + step[0]]?.[j + step[1]];
    if (!next) return;
    event.preventDefault();
    next.focus();
    next.select();
  }

  const laidOut = (block) => (isVector && block?.[0].length === 1 ? [block.flat()] : block);
  const room = () => (sizable ? [LARGEST, LARGEST] : size);
  const fill = (block, top, left) => block.forEach((row, i) => row.forEach((value, j) => (cell(top + i, left + j).value = value)));

  function paste(event, top, left) {
    const block = laidOut(parsed(event.clipboardData.getData("text")));
    if (!block || block.flat().length < 2 || top + block.length > room()[0] || left + block[0].length > room()[1]) return;
    event.preventDefault();
    fill(block, top, left);
    size.splice(0, 2, Math.max(size[0], top + block.length), Math.max(size[1], left + block[0].length));
    draw();
    cell(top, left).focus();
    announce(element);
  }

  const isEmpty = () => cells().every((one) => one === "?");
  draw();
  return {
    element,
    text() {
      const lines = table().map((row) => `[${row.map((one) => written(one.value)).join(", ")}]`);
      return isEmpty() ? "" : lines.length > 1 ? `[${lines.join(", ")}]` : lines[0];
    },
    fault: () => !isEmpty() && cells().includes("?") && t("Some cells are still empty.", "还有格子没有填。"),
    needsReading: () => !table().flat().every((one) => isDecimal(one.value.trim())),
    show(text) {
      const block = text ? laidOut(parsed(text)) : table().map((row) => row.map(() => ""));
      const found = block && [block.length, block[0].length];
      if (!found || found.some((side, axis) => (sizable ? side > LARGEST : side !== size[axis]))) return false;
      size.splice(0, 2, ...found);
      fill(block, 0, 0);
      draw();
      return true;
    },
  };
}
