// Changes the language, and carries what has been typed over to the page in the new one.
import { t } from "./site.js";

const STORAGE_KEY = "examsmith carried over";
const link = document.getElementById("language");
const wasPosted = "posted" in link.dataset;
let isCarrying = false;
const isTick = (field) => field.type === "checkbox" || field.type === "radio";
const isAnswer = (field) => "answer" in field.dataset;
const valueOf = (field) => (isTick(field) ? field.checked : field.value);

/** Returns a page's fields, each under a name that is the same in both languages. A password is never stored. */
function fieldsOf(page) {
  const fields = new Map();
  for (const field of page.querySelectorAll("main form :is(input, select, textarea)[name]")) {
    const isTyped = !["hidden", "password", "file"].includes(field.type) && !field.closest(".control");
    if (!isTyped && !isAnswer(field)) continue;
    const name = isTick(field) ? `${field.name}=${field.value}` : field.name;
    let count = 0;
    while (fields.has(`${name} ${count}`)) count++;
    fields.set(`${name} ${count}`, field);
  }
  return fields;
}

function isChanged(field) {
  if (isTick(field)) return field.checked !== field.defaultChecked;
  if (field.options) {
    const defaultIndex = [...field.options].findIndex((option) => option.defaultSelected);
    return field.selectedIndex !== Math.max(0, defaultIndex);
  }
  return isAnswer(field) || field.value !== field.defaultValue;
}

/**
 * Returns the addresses that may show this page again. The reply to a form has no address of its own, but the form's
 * page has.
 */
function addresses() {
  const forms = [...document.querySelectorAll("main form[method=post][action]")].map((form) =>
    form.getAttribute("action"),
  );
  const all = wasPosted ? [location.href, ...forms, document.referrer] : [location.href];
  const urls = all.filter(Boolean).map((address) => new URL(address.split("#")[0], location.href));
  return new Set(urls.filter((url) => url.origin === location.origin).map((url) => url.href));
}

/** Returns the first of those addresses whose page has a field for each of these names. */
async function addressWith(names) {
  if (!names.length && !wasPosted) return [...addresses()][0];
  for (const address of addresses()) {
    const reply = await fetch(address);
    const fields = fieldsOf(new DOMParser().parseFromString(await reply.text(), "text/html"));
    if (reply.ok && names.every((name) => fields.has(name))) return address;
  }
}

function stayAndSay(message) {
  const notice = document.getElementById("language-notice");
  Object.assign(notice, { hidden: false, textContent: message }).scrollIntoView({ block: "nearest" });
}

async function switchLanguage() {
  await fetch(link.href, { redirect: "manual" });
  // A form that changes nothing on the server names the button that shows it again.
  const again = document.querySelector("[data-shows-again]");
  const typed = () => [...fieldsOf(document)].filter(([, field]) => wasPosted || isChanged(field));
  if (again && typed().length) return again.form.requestSubmit(again);
  const hasFile = [...document.querySelectorAll("[type=file]")].some((field) => field.files.length);
  const isShownOnce = document.querySelector("[data-on-reload]");
  const address = !hasFile && !isShownOnce && (await addressWith(typed().map(([name]) => name)));
  if (!address) {
    return stayAndSay(
      t(
        "下一个页面起改用中文。This page stays in English, so that nothing on it is lost.",
        "English begins with the next page. 为免丢失内容，本页仍用中文显示。",
      ),
    );
  }
  if (typed().length) {
    const values = typed().map(([name, field]) => [name, valueOf(field)]);
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ address, values }));
    isCarrying = true;
  }
  location.replace(address);
}

/** Puts back what was typed on this page in the other language. */
function restore() {
  const carried = JSON.parse(sessionStorage.getItem(STORAGE_KEY));
  sessionStorage.removeItem(STORAGE_KEY);
  if (carried?.address !== location.href) return;
  const fields = fieldsOf(document);
  const changed = [];
  for (const [name, value] of carried.values) {
    const field = fields.get(name);
    if (!field || valueOf(field) === value) continue;
    if (isTick(field)) field.checked = value;
    else field.value = value;
    field.dispatchEvent(new Event("show"));
    field.closest("details")?.setAttribute("open", "");
    changed.push(field);
  }
  for (const field of changed) field.dispatchEvent(new Event("input", { bubbles: true }));
}

link.addEventListener("click", (event) => {
  event.preventDefault();
  switchLanguage().catch(() =>
    stayAndSay(t("The language could not be changed just now. Try again.", "暂时无法切换语言，请重试。")),
  );
});
// Nothing will be lost, so no later script need ask whether the user means to leave.
addEventListener("beforeunload", (event) => isCarrying && event.stopImmediatePropagation());
// By then the other scripts have built their controls.
document.addEventListener("DOMContentLoaded", restore);
