// Keys and small comforts for All answers. The form works without them.

const form = document.querySelector("#table");
const selectAll = form.querySelector("[name=select_all]");
const ticks = [...form.querySelectorAll(".select input")];
const boxes = [...form.querySelectorAll(".points")];
let isSent = false;

function showSelected() {
  const badge = form.querySelector("#selected-count");
  if (!badge) return;
  const rows = ticks.filter((tick) => tick.checked).map((tick) => tick.closest("li"));
  badge.textContent = rows.reduce((sum, row) => sum + Number(row.dataset.count), 0);
  badge.hidden = false;
}

function move(from, by) {
  const box = boxes[boxes.indexOf(from) + by];
  box?.focus({ preventScroll: true });
  box?.select();
  box?.closest("li").scrollIntoView({ block: "nearest" });
}

function accept(box) {
  const offer = box.closest("li").querySelector(".offer input");
  if (!offer) return;
  if (!offer.checked) offer.click();
  move(box, 1);
}

const KEYS = {
  arrowdown: (box) => move(box, 1),
  arrowup: (box) => move(box, -1),
  a: accept,
  c: (box) => box.closest("li").querySelector("textarea").focus(),
  x: (box) => box.closest("li").querySelector(".select input").click(),
};

form.addEventListener("keydown", (event) => {
  if (event.isComposing) return;
  const isChord = event.ctrlKey || event.metaKey;
  const action = KEYS[event.key?.toLowerCase()];
  if (event.key === "Enter" && isChord) {
    event.preventDefault();
    form.querySelector("#save")?.click();
  } else if (event.key === "Escape") {
    event.target.closest("li")?.querySelector(".points")?.focus();
  } else if (action && !isChord && !event.altKey && event.target.matches(".points")) {
    event.preventDefault();
    // A key held down must not accept answers that no one has read.
    if (!event.repeat || event.key.startsWith("Arrow")) action(event.target);
  }
});

form.addEventListener("input", ({ target }) => {
  const row = target.closest("li");
  if (target === selectAll) {
    for (const tick of ticks) tick.checked = selectAll.checked;
  } else if (ticks.includes(target)) {
    selectAll.checked = ticks.every((tick) => tick.checked);
  } else if (!target.closest(".finding")) {
    isSent = false;
    form.dataset.unsaved = ""; // the style sheet reads it too
    target.closest(".for-selected")?.classList.add("filled"); // so that it never hides typed text
  }
  // A row has typed points or the offered ones, never both.
  if (target.matches(".points") && row.querySelector(".offer input")) row.querySelector(".offer input").checked = false;
  if (target.matches(".offer :checked")) row.querySelector(".points").value = "";
  showSelected();
});

form.addEventListener("submit", () => (isSent = true));
window.addEventListener("beforeunload", (event) => !isSent && "unsaved" in form.dataset && event.preventDefault());
if (selectAll?.checked) for (const tick of ticks) tick.checked = true;
document.querySelector("#table-keys")?.removeAttribute("hidden");
form.querySelector("[aria-invalid]")?.focus();
showSelected();
