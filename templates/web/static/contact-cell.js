// One box of a contact sheet: its picture, and under it the reading, which a person can change.
// A box's `entered` is what she reads there. It is null while the box is open, and "" for a blank.
import { AS_TYPED, button, make } from "./elements.js";
import { t } from "./site.js";

const MOST_CHARACTERS = 100;
const TICKED = "✓";

/** Lists the readings that Space goes through. */
export function choicesFor(box) {
  if (box.type !== "number") return [box.text || TICKED, ""];
  return [...new Set([box.text, ...box.suggestions].filter(Boolean)), ""];
}

function wordFor(box, text) {
  if (box.type === "tick") return text ? t("✓ ticked", "✓ 已勾选") : t("not ticked", "未勾选");
  if (box.type === "area" && text) return t("written in", "有作答");
  return text || t("blank", "空白");
}

/** Makes a box's cell. `choose(text)` is called when a suggestion is clicked, and `type(text)` as she types. */
export function makeCell(box, { choose, type }) {
  const place = [t(`Q${box.question}`, `第${box.question}题`), box.label].join(" ").trim();
  const label = [place, box.note].join(" ");
  const field =
    box.type === "number"
      ? make("input", { "aria-label": label, maxlength: MOST_CHARACTERS, input: () => type(field.value), ...AS_TYPED })
      : button("", () => choose(box.entered ? "" : choicesFor(box)[0]), { class: "toggle" });
  const picture = make("img", { src: box.picture, alt: label });
  const offers = make("div", { class: "offered" });
  const caption = make("div", { class: "caption" }, make("span", {}, place), box.note && make("b", {}, box.note));
  const element = make("div", { class: "cell", "data-box": box.id }, caption, picture, field, offers);

  function focus() {
    field.focus();
    field.select?.();
  }

  // A click anywhere but in the field selects all of it, so that typing replaces the reading.
  element.addEventListener("mousedown", (event) => {
    if (event.target === field) return;
    event.preventDefault();
    focus();
  });

  function draw() {
    const isOpen = box.entered === null;
    element.classList.toggle("open", isOpen);
    element.classList.toggle("changed", !isOpen && box.entered !== box.text);
    const prompt = isOpen ? t("decide", "待判断") : wordFor(box, box.entered);
    if (box.type !== "number") field.textContent = prompt;
    else {
      field.placeholder = prompt;
      if (field.value !== (box.entered ?? "")) field.value = box.entered ?? "";
    }
    const others = choicesFor(box).filter((text) => isOpen || (box.type === "number" && text && text !== box.entered));
    // An open box always offers the blank, which is the last choice.
    const offered = others.length > 3 ? [...others.slice(0, 2), others.at(-1)] : others;
    offers.replaceChildren(...offered.map((text) => button(wordFor(box, text), () => choose(text), { tabindex: -1 })));
  }

  draw();
  return { box, element, field, focus, draw };
}
