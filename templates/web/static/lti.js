// Returns to the LMS: by posting an instructor's choice of content to it, or by closing its registration dialog.

document.querySelector("form[data-send]")?.submit();

document.querySelector("[data-close]")?.addEventListener("click", () => {
  (window.opener ?? window.parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
});
