// The list of exams. It sends any typing that this browser holds and the server lacks, and warns if some is left.
import { saver } from "./saving.js";

for (const notice of document.querySelectorAll("[data-saving]")) {
  const show = () => {
    notice.hidden = !saving.unsaved().length;
    // Seeing the solutions would end all hope of more time, so the link leads to the paper instead.
    for (const link of notice.parentElement.querySelectorAll(`a[href^="${notice.dataset.paper}"]`)) {
      if (link.pathname === notice.dataset.paper) link.search = notice.hidden ? "" : "unsaved";
    }
  };
  const saving = saver(notice, show);
  show();
  if (!notice.hidden) saving.sync();
}
