// Saves an exam's answers as they are typed, keeps its clock, and hands it in.

import { post, t } from "./site.js";

const paper = document.getElementById("paper");
const [clock, saving, handIn] = ["clock", "saving", "hand-in"].map((id) => document.getElementById(id));
const unsaved = new Map();
let end = null;
let timer;
let finishing = false;
// One request at a time, so that an older answer never lands on a newer.
let queue = Promise.resolve();

function setEnd(secondsLeft) {
  end = secondsLeft ? Date.now() + 1000 * secondsLeft : null;
}

function say(text, failed = false) {
  saving.textContent = text;
  saving.classList.toggle("failed", failed);
}

async function send(last, evenIfNothing) {
  if (!unsaved.size && !last && !evenIfNothing) return true;
  const answers = Object.fromEntries(unsaved);
  let reply;
  try {
    reply = await post(paper.dataset.url, { answers, hand_in: last, state: paper.dataset.state }, { keepalive: document.hidden });
  } catch (error) {
    say(`${t("Not saved.", "未保存。")} ${error.message}`, true);
    if (error.status === 409) unsaved.clear();
    else if (unsaved.size) saveIn(3000);
    return false;
  }
  setEnd(reply.seconds_left);
  for (const [name, text] of Object.entries(answers)) if (unsaved.get(name) === text) unsaved.delete(name);
  // It is over, or another tab has changed an answer. Until all is saved, the old state keeps asking for a reload.
  if (!reply.reload) paper.dataset.state = reply.state;
  if (unsaved.size) return true;
  if (last) history.scrollRestoration = "manual";
  if (reply.reload) location.reload();
  else if (Object.keys(answers).length) say(t("Saved", "已保存"));
  return true;
}

const save = (last = false, evenIfNothing = false) => (queue = queue.then(() => send(last, evenIfNothing)));
const catchUp = () => save(false, true);

function saveIn(milliseconds) {
  timer ??= setTimeout(() => ((timer = null), save()), milliseconds);
}

async function finish() {
  handIn.disabled = true;
  await save(true);
  handIn.disabled = false;
}

async function tick() {
  if (end === null) return;
  const left = Math.max(0, Math.ceil((end - Date.now()) / 1000));
  clock.textContent = left > 86400 ? "" : `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  clock.classList.toggle("soon", left < 300);
  if (left || finishing) return;
  finishing = true;
  // The teacher may have given her more time.
  await catchUp();
  if (end - Date.now() > 2000) finishing = false;
  else finish();
}

paper.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-answer]")) return;
  unsaved.set(target.name, target.value);
  say(t("Saving…", "保存中…"));
  saveIn(1500);
});

handIn.addEventListener("click", () => {
  const blank = [...paper.querySelectorAll("[data-answer]")].filter((answer) => !answer.value.trim()).length;
  const warning = blank ? t(`${blank} part(s) have no answer. `, `还有 ${blank} 处未作答。`) : "";
  if (confirm(warning + t("Hand in? You cannot change your answers afterwards.", "确定交卷吗？交卷后不能再修改。"))) finish();
});

document.addEventListener("visibilitychange", () => (document.hidden ? save() : catchUp()));
addEventListener("focus", catchUp);
// What she typed just before a reload may have arrived after this page was made.
setTimeout(catchUp, 700);
addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());
setEnd(Number(paper.dataset.secondsLeft));
setInterval(tick, 500);
tick();
