// Adds a chosen or pasted image where the instructor is typing, without leaving the page.

const panel = document.querySelector("#add-figure");
const field = document.getElementById(panel.dataset.field);
const file = panel.querySelector("[type=file]");
const description = panel.querySelector("[name=figure-description]");
const button = panel.querySelector("button");
const error = panel.querySelector("[data-error]");
let isSending = false;

function showError(text) {
  for (const earlier of panel.querySelectorAll("ul.errorlist")) earlier.remove();
  error.textContent = text;
  error.hidden = !text;
}

/** Save must not send a file that the server would refuse, since a browser then forgets it. */
function checkFile() {
  const isTooLarge = file.files[0]?.size > file.dataset.maxBytes;
  if (isTooLarge) file.value = "";
  showError(isTooLarge ? file.dataset.tooLarge : "");
  description.required = file.files.length > 0;
}

async function upload() {
  const body = new FormData();
  body.set(description.name, description.value);
  if (file.files[0]) body.set(file.name, file.files[0]);
  // Not the page's token, which signing in again in another tab outdates.
  const headers = { "X-CSRFToken": document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] };
  try {
    return await (await fetch(panel.dataset.address, { method: "POST", body, headers, redirect: "error" })).json();
  } catch {
    return { error: panel.dataset.failure };
  }
}

/** As a paragraph of its own. Selected text is kept. */
function insert(markdown) {
  const at = field.dataset.visited ? field.selectionEnd : field.value.length;
  const [before, after] = [field.value.slice(0, at), field.value.slice(at)];
  const gap = (text, blankLine) => (!text || blankLine.test(text) ? "" : "\n\n");
  field.setRangeText(gap(before, /\n\n$/) + markdown + gap(after, /^\n\n/), at, at, "end");
  field.focus();
}

async function add(event) {
  event.preventDefault();
  if (isSending) return;
  isSending = true;
  button.ariaDisabled = "true";
  const reply = await upload();
  isSending = false;
  button.ariaDisabled = null;
  showError(reply.error ?? "");
  if (reply.error) return;
  file.value = description.value = "";
  description.required = panel.open = false;
  document.querySelector("#added-figures").innerHTML = reply.html;
  insert(reply.markdown);
}

function paste(event) {
  const { files, types } = event.clipboardData;
  // Word processors and spreadsheets copy text together with a picture of it.
  if (!files.length || (types.includes("text/plain") && types.includes("text/html"))) return;
  event.preventDefault();
  const first = new DataTransfer();
  first.items.add(files[0]);
  file.files = first.files;
  panel.open = true;
  checkFile();
  description.focus();
}

field.addEventListener("blur", () => (field.dataset.visited = "yes"));
field.addEventListener("paste", paste);
file.addEventListener("change", checkFile);
button.addEventListener("click", add);
description.addEventListener("invalid", () => (panel.open = true));
description.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && add(event));
panel.querySelector("[data-paste]").hidden = false;
