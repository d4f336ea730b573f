// Text that never reached the server before the cut-off is sent now, for the instructor to see.
import { Shelf, send } from "./unsent.js";

const settings = document.querySelector("#receipt").dataset;
const shelf = new Shelf(settings);
let delivered = false;
for (const entry of shelf.entries().reverse()) {
  if ((await send(settings, [entry])).late) {
    shelf.remove(entry);
    delivered = true;
  }
}
if (delivered) location.reload();
