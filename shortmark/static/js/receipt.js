// Keeps the receipt true, and sends text that missed the cut-off, for the instructor to see.
import { LocalDrafts } from "./local_drafts.js";
import { checkDelay, send } from "./requests.js";

const settings = document.querySelector("#receipt").dataset;
const localDrafts = new LocalDrafts(settings);

async function deliverLateText() {
  let delivered = false;
  for (const entry of ((await localDrafts.leftBehind()) ?? []).reverse()) {
    if ((await send(settings, [entry])).late) {
      localDrafts.remove(entry);
      delivered = true;
    }
  }
  return delivered;
}

async function hasChanged() {
  const reply = await send(settings, []);
  return !reply.failure && reply.digest !== settings.digest;
}

while (true) {
  if ("closed" in settings && (await deliverLateText())) break;
  await new Promise((resolve) => setTimeout(resolve, checkDelay("awaitsCollection" in settings)));
  if (!document.hidden && (await hasChanged())) break;
}
location.reload();
