// A matrix or a vector, one box a cell.
import { announceInput, box, button, make, range } from "./elements.js";
import { t } from "./site.js";

const LARGEST = 32;
const isDecimal = (cell) => /^-?\d+(\.\d+)?$/.test(cell);
const isPlain = (cell) => isDecimal(cell) || /^[-−]?(inf|∞)$/.test(cell);

// Such as 0,5 or 2,75, but not 1,000.
const DECIMAL_COMMA = /^([-−]?(?:0|\d+(?!,\d{3}$))),(\d+)$/;
const SEPARATOR = /[\s,;，；、]/;
const BRACKETED = /^\([^()]*\)$/;
const COMMA_OUTSIDE_BRACKETS = /[,，](?![^(]*\))/;
// Such as ?, (1 + 2), 1/3 or 2π.
const EXPRESSION = /^(\?|\(.*\)|[^\s[\]=]*[\de)π])$/;

/** Writes a cell so that no other shifts: an empty one as ?, and one that could be taken for two in brackets. */
function cellAsText(typed) {
  const cell = typed.trim().replace(DECIMAL_COMMA, "$1.$2");
  if (!cell) return "?";
  return SEPARATOR.test(cell) && !BRACKETED.test(cell) ? `(${cell})` : cell;
}

function splitRow(row) {
  if (row.includes("\t")) return row.split("\t");
  return row.trim().split(/[,，]/.test(row) ? COMMA_OUTSIDE_BRACKETS : / +/);
}

/** Reads the rows of `[[1, 2], [3, 4]]`, `[1 2; 3 4]` or a spreadsheet's cells. Anything less plain gives null. */
function parseRows(text) {
  const bare = text
    .trim()
    .replace(/\]\s*,?\s*\[/g, ";")
    .replace(/^\[+|\]+$/g, "");
  const rows = bare.split(/;\s*|\r?\n/).map((row) => splitRow(row).map((cell) => cell.trim()));
  const fits = (cell) => isPlain(cell) || EXPRESSION.test(cell) || (!cell && text.includes("\t"));
  if (!rows.every((row) => row.length === rows[0].length && row.every(fits))) return null;
  return rows.map((row) => row.map((cell) => (cell === "?" ? "" : cell)));
}

/** A grid of boxes. It is `sizable` if to give its size would give away part of the answer. */
export function grid({ rows, columns, sizable }) {
  const size = [rows, columns];
  const isVector = !sizable && rows === 1;
  // A cell outlives a shrinking of the grid, so a slip of the finger loses nothing.
  const boxes = new Map();
  const body = make("div", { class: isVector ? "matrix vector" : "matrix" });
  const counts = [make("output"), make("output")];
  const element = make(
    "div",
    { class: "stack" },
    sizable && make("div", { class: "sizers" }, [0, 1].map(sizer)),
    make("div", { class: "scroll" }, body),
  );
  const table = () => range(size[0]).map((i) => range(size[1]).map((j) => cell(i, j)));
  const cells = () =>
    table()
      .flat()
      .map((field) => cellAsText(field.value));

  /** Makes the − and + buttons for the number of rows (axis 0) or of columns (axis 1). */
  function sizer(axis) {
    const by = (step) => () => {
      size[axis] = Math.min(LARGEST, Math.max(1, size[axis] + step));
      draw();
      announceInput(element);
    };
    const [name, fewer, more] = axis
      ? [t("Columns", "列数"), t("Fewer columns", "减少一列"), t("More columns", "增加一列")]
      : [t("Rows", "行数"), t("Fewer rows", "减少一行"), t("More rows", "增加一行")];
    return make(
      "span",
      { class: "entry" },
      name,
      button("−", by(-1), { "aria-label": fewer }),
      counts[axis],
      button("+", by(1), { "aria-label": more }),
    );
  }

  function cell(i, j) {
    const label = isVector
      ? t(`Entry ${j + 1}`, `第 ${j + 1} 个`)
      : t(`Row ${i + 1}, column ${j + 1}`, `第 ${i + 1} 行第 ${j + 1} 列`);
    if (!boxes.has(label))
      boxes.set(
        label,
        box(label, { class: "cell", keydown: (event) => move(event, i, j), paste: (event) => paste(event, i, j) }),
      );
    return boxes.get(label);
  }

  function draw() {
    body.replaceChildren(...table().map((row) => make("div", {}, row)));
    counts.forEach((count, axis) => (count.value = size[axis]));
  }

  /** Moves between cells with the arrow keys. Left and right leave a cell only at the end of its text. */
  function move(event, i, j) {
    const { selectionStart: start, selectionEnd: end, value } = event.target;
    const steps = {
      ArrowUp: [-1, 0],
      ArrowDown: [1, 0],
      ArrowLeft: start === 0 && [0, -1],
      ArrowRight: end === value.length && [0, 1],
    };
    const step = !event.shiftKey && !event.isComposing && steps[event.key];
    const next = step && table()[i + step[0]]?.[j + step[1]];
    if (!next) return;
    event.preventDefault();
    next.focus();
    next.select();
  }

  // A vector may be pasted as a column.
  const asRowIfVector = (block) => (isVector && block?.[0].length === 1 ? [block.flat()] : block);
  const largestSize = () => (sizable ? [LARGEST, LARGEST] : size);
  const fill = (block, top, left) =>
    block.forEach((row, i) => row.forEach((value, j) => (cell(top + i, left + j).value = value)));

  function paste(event, top, left) {
    const block = asRowIfVector(parseRows(event.clipboardData.getData("text")));
    if (
      !block ||
      block.flat().length < 2 ||
      top + block.length > largestSize()[0] ||
      left + block[0].length > largestSize()[1]
    )
      return;
    event.preventDefault();
    fill(block, top, left);
    size.splice(0, 2, Math.max(size[0], top + block.length), Math.max(size[1], left + block[0].length));
    draw();
    cell(top, left).focus();
    announceInput(element);
  }

  const isEmpty = () => cells().every((text) => text === "?");
  draw();
  return {
    element,
    text() {
      const lines = table().map((row) => `[${row.map((field) => cellAsText(field.value)).join(", ")}]`);
      if (isEmpty()) return "";
      return lines.length > 1 ? `[${lines.join(", ")}]` : lines[0];
    },
    fault: () => !isEmpty() && cells().includes("?") && t("Some cells are still empty.", "还有格子没有填。"),
    needsReading: () =>
      !table()
        .flat()
        .every((field) => isDecimal(field.value.trim())),
    show(text) {
      const block = text ? asRowIfVector(parseRows(text)) : table().map((row) => row.map(() => ""));
      const found = block && [block.length, block[0].length];
      if (!found || found.some((side, axis) => (sizable ? side > LARGEST : side !== size[axis]))) return false;
      size.splice(0, 2, ...found);
      fill(block, 0, 0);
      draw();
      return true;
    },
  };
}
