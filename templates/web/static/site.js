// What every page does, and the one way in which scripts talk to the server.

export const t = (english, chinese) => (document.documentElement.lang === "zh" ? chinese : english);

/** Posts JSON. It resolves with the reply, or rejects with an Error whose message is for the reader. */
export async function post(url, data, options = {}) {
  let response;
  try {
    response = await fetch(url, {
      method: "POST",
      headers: {
        "Content-Type": "application/json",
        "X-CSRFToken": document.querySelector("meta[name=csrf-token]").content,
      },
      body: JSON.stringify(data),
      ...options,
    });
  } catch {
    throw new Error(t("The server cannot be reached. Try again.", "连接不上服务器，请重试。"));
  }
  const reply = await response.json().catch(() => ({}));
  if (response.ok) return reply;
  const cause = reply.error ?? t("The server could not do that. Try again.", "服务器未能完成操作，请重试。");
  throw Object.assign(new Error(cause), { status: response.status });
}

for (const time of document.querySelectorAll("time[datetime]")) {
  const style = { dateStyle: "medium", timeStyle: "short" };
  time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, style);
}

/** Lets Tab reach each formula, figure or statement that scrolls, so that the keyboard can scroll it. */
export function makeScrollersFocusable() {
  for (const element of document.querySelectorAll(".passage, .passage .formula, .passage figure")) {
    const isTooWide = element.scrollWidth > element.clientWidth;
    const isTooTall = element.matches(".statement") && element.scrollHeight > element.clientHeight;
    if (isTooWide || isTooTall) element.tabIndex = 0;
  }
}
for (const event of ["load", "resize", "toggle"]) addEventListener(event, makeScrollersFocusable, { capture: true });

document.querySelector("[data-back]")?.addEventListener("click", () => history.back());

// A page that is the reply to a form may name another address, so that a reload does not send the form again.
const onReload = document.querySelector("[data-on-reload]");
if (onReload) history.replaceState(null, "", onReload.href);

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});
