// The two moments at which a page hands back to the LMS.

document.querySelector("form[data-send]")?.submit();

document.querySelector("[data-close]")?.addEventListener("click", () => {
  (window.opener ?? window.parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
});
