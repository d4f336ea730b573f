// Saves the answers as the student types, says plainly when it cannot, and keeps up with the server.
import { AnswerBox } from "./answer_box.js";
import { Clock } from "./clock.js";
import { controls } from "./controls.js";
import { LocalDrafts } from "./local_drafts.js";
import { checkDelay, send } from "./requests.js";

const PAUSE = 1000; // from a keystroke to its save
const INTERVAL = 10_000; // the least time between two saves while typing
const RETRY = 4000;

const form = document.querySelector("#answers");
const localDrafts = new LocalDrafts(form.dataset);
const wordPattern = new RegExp(form.dataset.word, "g");
const answers = [...controls].map(([section, control]) => new AnswerBox(section, control, localDrafts, wordPattern));
const clock = new Clock(form.querySelector("[role=timer]"));
const firstState = JSON.parse(form.querySelector("#state").textContent);

let state = firstState; // only the server changes it, since a deadline may move
let sequence = 0;
let isWaiting = false; // for the reply to the latest request
let lastRequest = 0;
let lastSave = 0;
let nextCheck = Date.now() + checkDelay(state.phase === "time-up");
let timer = null;
let failure = null;
let hasEarlierText = false; // in the browser, and not in a box
let handIn = form.querySelector("[data-alert=blank]").hidden ? null : "blank"; // or "sending", "failed", "done"

const unsaved = () => answers.filter((answer) => answer.isUnsaved);
const hasTextToSend = () => unsaved().some((answer) => !answer.needsAttention);
const isTimeUp = () => state.phase === "time-up";
// Someone else may be at the keyboard, and the text is safe in the browser.
const isConcealed = () => localDrafts.keepsEverything && ["signed-out", "refused"].includes(failure);

function show() {
  const attention = answers.some((answer) => answer.needsAttention);
  const alerts = {
    offline: failure === "offline" && unsaved().length > 0,
    "signed-out": failure === "signed-out",
    refused: failure === "refused",
    kept: localDrafts.keepsEverything,
    "not-kept": !localDrafts.keepsEverything && Boolean(failure || attention),
    "earlier-text": hasEarlierText,
    attention,
    blank: handIn === "blank",
    "not-handed-in": handIn === "failed",
    "handed-in": state.has_handed_in && !firstState.has_handed_in && !isTimeUp(),
    "time-up": isTimeUp(),
    "hand-in-stands": state.has_handed_in,
    "will-be-collected": !state.has_handed_in,
  };
  for (const alert of form.querySelectorAll("[data-alert]")) alert.hidden = !alerts[alert.dataset.alert];
  let status = answers.some((answer) => answer.text) ? "saved" : null;
  if (unsaved().length) status = failure || attention ? "unsaved" : "saving";
  for (const badge of form.querySelectorAll("[data-status]")) badge.hidden = badge.dataset.status !== status;
  for (const { control } of answers) control.isLocked = isTimeUp() || handIn === "sending";
  form.querySelector("[data-private]").hidden = isConcealed();
}

/** Never overtakes a request, or a slow one could neither succeed nor fail. Its reply plans the next save. */
function saveLater(delay = Math.max(PAUSE, lastSave + INTERVAL - Date.now())) {
  if (!isWaiting) timer ??= setTimeout(save, delay);
}

/** `handInValue` is that of the hand-in button, if one was pressed. With no text to send, this asks for news. */
async function save(handInValue = null) {
  clearTimeout(timer);
  timer = null;
  if (handIn === "sending" || handIn === "done") return;
  const isHandIn = handInValue !== null;
  const sending = isHandIn ? answers : unsaved();
  const entries = sending.map((answer) => answer.dispatch());
  const fields = { sequence: ++sequence, digest: state.digest };
  if (isHandIn) {
    handIn = "sending";
    Object.assign(fields, { hand_in: handInValue, edition: form.elements.edition.value });
  }
  isWaiting = true;
  lastRequest = Date.now();
  if (entries.length) lastSave = lastRequest;
  show();
  const reply = await send(form.dataset, entries, fields);
  if (fields.sequence < sequence) {
    // A later request carries the same text, or newer. Until its reply, this one's failure is the news.
    if (isWaiting) failure = reply.failure;
    return show();
  }
  isWaiting = false;
  failure = reply.failure;
  if (isHandIn) handIn = failure ? "failed" : reply.blank ? "blank" : null;
  if (!failure) {
    sending.forEach((answer, at) => answer.acknowledge(entries[at].text, reply));
    follow(reply);
  } else if (unsaved().length) {
    saveLater(RETRY * (0.5 + Math.random())); // so that a class does not return all at once
  }
  nextCheck = Date.now() + checkDelay(isTimeUp());
  show();
  if (isHandIn) answers.find((answer) => answer.needsAttention)?.control.focus();
}

function follow(reply) {
  if (reply.late && unsaved().length) return saveLater(0); // typed while the request was on its way
  if (reply.handed_in || reply.late || reply.outdated) {
    handIn = "done";
    return location.assign(reply.outdated ? location.pathname : form.dataset.receipt);
  }
  state = reply;
  clock.set(state);
  if (reply.terms) document.querySelector("#terms").innerHTML = reply.terms;
  if (hasTextToSend()) saveLater(isTimeUp() ? 0 : undefined);
}

function tick() {
  clock.show();
  const now = Date.now();
  const hasPhaseEnded = !isTimeUp() && lastRequest < clock.endsAt && clock.endsAt <= now;
  if (hasPhaseEnded || (now >= nextCheck && !isWaiting && !document.hidden)) save();
}

function listen() {
  const answerAt = (element) => answers.find(({ section }) => section.contains(element));
  form.addEventListener("input", ({ target }) => {
    const answer = answerAt(target);
    if (!answer) return;
    if (handIn === "blank") handIn = null;
    answer.changed();
    // The server words the refusal of an over-long paste, and the student must see it at once.
    const isNewlyTooLong = [...answer.text.trimEnd()].length > form.dataset.maxText && !answer.needsAttention;
    if (isNewlyTooLong && !isWaiting && !failure) save();
    else saveLater();
    show();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const button = event.submitter;
    answerAt(button)?.choose(button);
    save(button?.name === "hand_in" ? button.value : null);
  });
  // On return, a request shows whether the deadline or the signed-in user has changed.
  document.addEventListener("visibilitychange", () => (!document.hidden || unsaved().length) && save());
  addEventListener("online", () => save());
  addEventListener("offline", () => save());
  addEventListener("beforeunload", (event) => {
    if (unsaved().length && handIn !== "done" && !isConcealed()) event.preventDefault();
  });
  setInterval(tick, 500);
}

/** The student may write while the server is asked for the pads. */
async function restore() {
  const slow = setTimeout(() => {
    hasEarlierText = true;
    show();
  }, PAUSE);
  let entries;
  while (!(entries = await localDrafts.leftBehind())) await new Promise((resolve) => setTimeout(resolve, RETRY));
  clearTimeout(slow);
  hasEarlierText = answers.map((answer) => answer.restore(entries)).includes(true);
  if (unsaved().length && !isWaiting) save();
  show();
}

if (answers.length) {
  answers.forEach((answer) => answer.changed());
  clock.set(state);
  listen();
  show();
  restore();
}
