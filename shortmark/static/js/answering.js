// Saves the answers as the student types, and says plainly when it cannot.
import { AnswerBox } from "./answer_box.js";
import { Shelf, send } from "./unsent.js";

const PAUSE = 1000; // from a keystroke to its save
const INTERVAL = 10_000; // the least time between two saves while typing
const RETRY = 4000;
const CLOCK_SHOWN_FROM = 3 * 3600; // seconds left

const form = document.querySelector("#answers");
const shelf = new Shelf(form.dataset);
const wordPattern = new RegExp(form.dataset.word, "g");
const answers = [...form.querySelectorAll("[data-question]")].map(
  (section) => new AnswerBox(section, shelf, wordPattern),
);
const clock = form.querySelector("[role=timer]");

let sequence = 0;
let lastSave = 0;
let timer = null;
let failure = null;
let endsAt = null;
let handIn = null; // "sending", "failed" or "done"
let timeIsUp = false;

const unsaved = () => answers.filter((answer) => answer.isUnsaved);
// Someone else may be at the keyboard, and the text is safe on the shelf.
const isConcealed = () => shelf.works && ["signed-out", "refused"].includes(failure);

function show() {
  const attention = answers.some((answer) => answer.needsAttention);
  const alerts = [failure, attention && "attention", timeIsUp && "time-up", handIn === "failed" && "not-handed-in"];
  for (const alert of form.querySelectorAll("[data-alert]")) alert.hidden = !alerts.includes(alert.dataset.alert);
  let status = answers.some((answer) => answer.text) ? "saved" : null;
  if (unsaved().length) status = failure || attention ? "unsaved" : "saving";
  for (const badge of form.querySelectorAll("[data-status]")) badge.hidden = badge.dataset.status !== status;
  for (const { box } of answers) box.readOnly = timeIsUp || handIn === "sending";
  form.querySelector("[data-private]").hidden = isConcealed();
}

function saveLater(delay = Math.max(PAUSE, lastSave + INTERVAL - Date.now())) {
  timer ??= setTimeout(save, endsAt > Date.now() ? Math.min(delay, endsAt - Date.now()) : delay);
}

async function save(isHandIn = false) {
  clearTimeout(timer);
  timer = null;
  if (handIn === "sending" || handIn === "done") return;
  if (isHandIn) handIn = "sending";
  lastSave = Date.now();
  const sending = isHandIn ? answers : unsaved();
  const entries = sending.map((answer) => answer.dispatch());
  const fields = { sequence: ++sequence, ...(isHandIn && { hand_in: "", edition: form.elements.edition.value }) };
  show();
  const reply = await send(form.dataset, entries, fields);
  if (fields.sequence < sequence) return; // a later request carries the same text, or newer
  failure = reply.failure;
  if (isHandIn) handIn = failure ? "failed" : null;
  if (failure) {
    saveLater(RETRY * (0.5 + Math.random())); // so that a class does not return all at once
    return show();
  }
  sending.forEach((answer, at) => answer.acknowledge(entries[at].text, reply));
  if (reply.handed_in || reply.late || reply.outdated) {
    handIn = "done";
    return location.assign(reply.outdated ? location.pathname : form.dataset.receipt);
  }
  setClock(reply.seconds_left);
  if (unsaved().some((answer) => !answer.needsAttention)) saveLater(timeIsUp ? 0 : undefined);
  show();
  if (isHandIn) answers.find((answer) => answer.needsAttention)?.box.focus();
}

/** Only the server says that time is up, since the deadline may have moved. */
function setClock(secondsLeft) {
  endsAt = secondsLeft === null ? null : Date.now() + secondsLeft * 1000;
  timeIsUp = secondsLeft !== null && secondsLeft <= 0;
  tick();
}

function tick() {
  const left = endsAt === null ? Infinity : Math.max(0, Math.ceil((endsAt - Date.now()) / 1000));
  clock.hidden = left > CLOCK_SHOWN_FROM;
  if (clock.hidden) return;
  clock.querySelector("strong").textContent = new Date(left * 1000).toISOString().slice(left < 3600 ? 14 : 12, 19);
  clock.classList.toggle("over", left < 300);
  if (left === 0 && !timeIsUp && lastSave < endsAt) save();
}

function listen() {
  const answerAt = (element) => answers.find(({ section }) => section.contains(element));
  form.addEventListener("input", ({ target }) => {
    if (!answerAt(target)) return;
    answerAt(target).changed();
    saveLater();
    show();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    answerAt(event.submitter)?.choose(event.submitter);
    save(event.submitter?.name === "hand_in");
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

if (answers.length) {
  const leftBehind = shelf.entries();
  answers.forEach((answer) => answer.restore(leftBehind));
  listen();
  setClock(form.dataset.secondsLeft ? Number(form.dataset.secondsLeft) : null);
  if (unsaved().length) save();
  show();
}
