// The pieces that controls are made of.
import { t } from "./site.js";

export const NONE = t("none", "无");
export const saysNone = (text) => /^(none|无)$/i.test(text.trim());
export const range = (count) => [...Array(count).keys()];
export const items = (text) => text.split(/[,，、]/).map((item) => item.trim()).filter(Boolean);

export function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

export const make = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);
export const button = (text, click, attributes = {}) => make("button", { type: "button", click, ...attributes }, text);

export const AS_TYPED = { autocomplete: "off", autocapitalize: "off", autocorrect: "off", spellcheck: "false" };

/** It has the whole keyboard, since a phone's number pad may have no minus. */
export const box = (label, attributes = {}) => make("input", { type: "text", "aria-label": label, ...AS_TYPED, ...attributes });

export const select = (label, options) =>
  make("select", { "aria-label": label }, options.map((option) => new Option(option || "–", option)));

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
    show: (text) => widget.show((input.checked = saysNone(text)) ? "" : text),
  };
}

export const announce = (element) => element.dispatchEvent(new Event("input", { bubbles: true }));

/** One stop for Tab, and the arrow keys within. */
export function rove(container, members) {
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
