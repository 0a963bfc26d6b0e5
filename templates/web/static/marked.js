// Tells her, beside her marks, of anything that she typed in this browser and that never reached the server.
import { saver } from "./saving.js";
import { showUnsaved } from "./unsaved.js";

const paper = document.getElementById("paper");
const saving = saver(paper, () => (document.getElementById("left-out").hidden = !showUnsaved(paper, saving).length));
// The server may have it after all, if only its reply was lost.
if (saving.unsaved().length) saving.sync();
