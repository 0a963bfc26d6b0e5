// The page of an exam's marks. It shows any typing that this browser holds and that never reached the server.
import { saver } from "./saving.js";
import { showUnsaved } from "./unsaved.js";

const paper = document.getElementById("paper");
const saving = saver(paper, () => {
  const unsaved = showUnsaved(paper, saving);
  document.getElementById("left-out").hidden = !unsaved.length;
});
// The server may have it after all, if only its reply was lost.
if (saving.unsaved().length) saving.sync();
