// Helpers that make the HTML elements from which the answer controls are built.
import { t } from "./site.js";

export const NONE = t("none", "无");
export const saysNone = (text) => /^(none|无)$/i.test(text.trim());
export const range = (count) => [...Array(count).keys()];
export const splitAtCommas = (text) =>
  text
    .split(/[,，、]/)
    .map((item) => item.trim())
    .filter(Boolean);

/**
 * Gives an element its attributes and children. A function listens for the event of its name, and false is left out.
 */
export function populate(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

export const make = (tag, attributes = {}, ...children) => populate(document.createElement(tag), attributes, children);
export const button = (text, click, attributes = {}) => make("button", { type: "button", click, ...attributes }, text);

export const AS_TYPED = { autocomplete: "off", autocapitalize: "off", autocorrect: "off", spellcheck: "false" };

/** Makes a text box. Even a number gets the whole keyboard, since a phone's number pad may have no minus. */
export const box = (label, attributes = {}) =>
  make("input", { type: "text", "aria-label": label, ...AS_TYPED, ...attributes });

export const select = (label, options) =>
  make(
    "select",
    { "aria-label": label },
    options.map((option) => new Option(option || "–", option)),
  );

/** Makes a checkbox or a radio button inside its label. */
export function chip(type, text, name) {
  const input = make("input", { type, name, value: text });
  return { input, element: make("label", { class: "chip" }, input, text) };
}

/** Lets a widget say "none", which is not the same as no answer. */
export function orNone(widget) {
  const { input, element } = chip("checkbox", NONE);
  input.addEventListener("input", () => input.checked && widget.show(""));
  widget.element.addEventListener("input", () => (input.checked = false));
  return {
    ...widget,
    element: make("div", { class: "or-none" }, widget.element, element),
    text: () => (input.checked ? NONE : widget.text()),
    show(text) {
      input.checked = saysNone(text);
      return widget.show(input.checked ? "" : text);
    },
  };
}

/** Tells an element's listeners that its value has changed, as typing would. */
export const announceInput = (element) => element.dispatchEvent(new Event("input", { bubbles: true }));

/** Makes a group one stop for Tab, with the arrow keys moving among its members. */
export function moveWithArrowKeys(container, members) {
  members.forEach((member, index) => member.setAttribute("tabindex", index ? -1 : 0));
  container.addEventListener("keydown", (event) => {
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const next = members.at((members.indexOf(event.target) + step) % members.length);
    for (const member of members) member.setAttribute("tabindex", member === next ? 0 : -1);
    next.focus();
  });
}
