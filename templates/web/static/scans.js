// Uploads scans with a bar that shows how much has gone, and follows how far the server has read them.
import { make } from "./elements.js";
import { t } from "./site.js";

const MEGABYTE = 1024 * 1024;
const MOST_FILES_IN_A_REQUEST = 200;
const POLL_MILLISECONDS = 1000;
const KEPT = `said at ${location.pathname}`;

const form = document.querySelector("#upload");

/** Splits files into batches that each fit in one request. */
function inBatches(files, mostBytes) {
  const batches = [];
  let bytes = Infinity;
  for (const file of files) {
    if (bytes + file.size > mostBytes || batches.at(-1).length === MOST_FILES_IN_A_REQUEST) {
      batches.push([]);
      bytes = 0;
    }
    batches.at(-1).push(file);
    bytes += file.size;
  }
  return batches;
}

/** Sends a batch, and resolves with the server's refusals and notices. fetch cannot tell how much has been sent. */
function send(files, onProgress) {
  const body = new FormData();
  for (const file of files) body.append("file", file);
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open("POST", form.action);
    request.responseType = "json";
    request.setRequestHeader("Accept", "application/json");
    request.setRequestHeader("X-CSRFToken", document.querySelector("meta[name=csrf-token]").content);
    request.upload.addEventListener("progress", (event) => onProgress(event.loaded / event.total));
    request.addEventListener("loadend", () => {
      if (request.status === 200) return resolve(request.response);
      const cause = request.response?.error ?? t("the upload failed; try again", "上传失败，请重试");
      resolve({ refusals: [files.map((file) => file.name).join(", ") + t(": ", "：") + cause], notices: [] });
    });
    request.send(body);
  });
}

async function upload() {
  const { megabytes } = form.dataset;
  // A request is a little larger than its files.
  const mostBytes = (megabytes - 0.25) * MEGABYTE;
  const files = [...form.elements.file.files];
  const tooLarge = t(
    `: it is not under ${megabytes} MB; scan the pile in several parts`,
    `：文件须小于 ${megabytes} MB；请分几批扫描`,
  );
  const said = files.filter((file) => file.size > mostBytes).map((file) => ["error", file.name + tooLarge]);
  const fitting = files.filter((file) => file.size <= mostBytes);
  const batches = inBatches(fitting, mostBytes);
  const bar = Object.assign(form.querySelector("progress"), { hidden: false, max: batches.length || 1, value: 0 });
  for (const [index, batch] of batches.entries()) {
    const { refusals, notices } = await send(batch, (share) => (bar.value = index + share));
    said.push(...refusals.map((text) => ["error", text]), ...notices.map((text) => ["warning", text]));
  }
  return said;
}

/** Loads the page again. What was said about the last upload stays on it. */
function reloadSaying(said) {
  sessionStorage.setItem(KEPT, JSON.stringify(said));
  location.reload();
}

const said = JSON.parse(sessionStorage.getItem(KEPT) ?? "[]");
sessionStorage.removeItem(KEPT);
document.querySelector("#said")?.append(...said.map(([tone, text]) => make("p", { class: `notice ${tone}` }, text)));

form?.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (form.hasAttribute("aria-busy")) return;
  form.setAttribute("aria-busy", "true");
  const replies = await upload();
  form.removeAttribute("aria-busy");
  reloadSaying(replies);
});
addEventListener("beforeunload", (event) => form?.hasAttribute("aria-busy") && event.preventDefault());

const reading = document.querySelector("[data-progress]");

async function follow() {
  const reply = await fetch(reading.dataset.progress, { headers: { Accept: "application/json" } }).catch(() => null);
  const count = reading.querySelector("span");
  if (reply?.ok) {
    const { is_reading: isReading, done, total } = await reply.json();
    if (!isReading && !form?.elements.file.files.length) return reloadSaying(said);
    Object.assign(reading.querySelector("progress"), total ? { max: total, value: done } : { max: 1, value: 1 });
    count.textContent = done < total ? `${done} / ${total}` : isReading ? t("grading", "正在评分") : "";
  } else {
    count.textContent = t("Waiting for the server.", "正在等待服务器。");
  }
  setTimeout(follow, POLL_MILLISECONDS);
}
if (reading) follow();
