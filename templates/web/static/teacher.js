// The teacher's forms: fields that depend on a choice, the running total, and deadlines in the browser's time zone.
import { t } from "./site.js";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];

function showTotal() {
  const offers = all(".offer");
  if (!offers.length) return;
  const ticked = offers.filter((offer) => offer.querySelector(".tick input").checked);
  const number = (offer, name) => Number(offer.querySelector(`[name^="${name}:"]`).value) || 0;
  const count = ticked.reduce((sum, offer) => sum + number(offer, "count"), 0);
  const marks = +ticked.reduce((sum, offer) => sum + number(offer, "count") * number(offer, "marks"), 0).toFixed(2);
  const english = `${count} question${count === 1 ? "" : "s"}, ${marks} mark${marks === 1 ? "" : "s"}`;
  document.querySelector("#total").textContent = t(english, `共 ${count} 题，${marks} 分`);
  const hasObjectives = document.querySelector("[name=objectives]").value.trim() !== "";
  for (const box of all("[data-objective]")) {
    box.hidden = !hasObjectives;
    box.querySelector("input").disabled = !hasObjectives;
  }
}

/** Shows an element with data-when="source: sample topics" only while the field `source` has one of those values. */
function refresh() {
  for (const part of all("[data-when]")) {
    const [name, values] = part.dataset.when.split(": ");
    part.hidden = !values.split(" ").includes(part.closest("form").elements[name].value);
  }
  showTotal();
}

document.addEventListener("input", (event) => {
  refresh();
  // The preview of a change is out of date once any field but its reason is edited.
  if (event.target.name !== "why") document.querySelector("[data-tried]")?.remove();
});

addEventListener("pageshow", () => {
  for (const form of all("form[aria-busy]")) form.removeAttribute("aria-busy");
  refresh();
});
refresh();

// A stored deadline comes in seconds since 1970, and its field shows local time.
for (const input of all("[data-seconds]").filter((field) => field.dataset.seconds && !field.value)) {
  const moment = new Date(input.dataset.seconds * 1000);
  input.value = new Date(moment - moment.getTimezoneOffset() * 60000).toISOString().slice(0, 16);
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented) return;
  // Send the time zone's offset on the deadline's date: with summer time it may differ from today's.
  if (form.elements.offset) form.elements.offset.value = new Date(form.elements.deadline.value).getTimezoneOffset();
  // A form with data-once ignores a second click while the first is being answered.
  if (!("once" in form.dataset) || event.submitter?.hasAttribute("data-again")) return;
  if (form.hasAttribute("aria-busy")) event.preventDefault();
  form.setAttribute("aria-busy", "true");
});

// Marks that are typed and not yet saved must not go with a click on another tab.
const guarded = document.querySelector("[data-ask-before-leaving]");
addEventListener("beforeunload", (event) => {
  if (!guarded || guarded.hasAttribute("aria-busy")) return;
  const isTyped = all("input, textarea", guarded).some((field) => field.value !== field.defaultValue);
  if (isTyped || guarded.dataset.askBeforeLeaving === "at once") event.preventDefault();
});

document.querySelector("[data-print]")?.addEventListener("click", () => print());
