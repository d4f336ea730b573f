// Where items add points, Save names the mark that the ticks make, or the total typed in its place.

import { form, hundredths, inRange, shown, typedPoints, worth } from "./tick_sums.js";

function watch() {
  const { points: field, save, adjustment: note } = form.elements;
  const { start } = form.dataset;
  const keptAdjustment = start ? hundredths(start) - inRange(worth("[data-was-ticked]")) : 0;
  // Points that were given for the whole answer give way to the first tick.
  let holdsWholeMark = !start && !form.querySelector("#item-added, .errorlist");

  function show() {
    const items = inRange(worth());
    const byTicks = inRange(items + keptAdjustment);
    const typed = typedPoints();
    const mark = typed === undefined ? byTicks : typed;
    field.placeholder = shown(byTicks);
    save.querySelector(".figure").textContent = save.dataset.label.replace("#", mark === null ? "" : shown(mark));
    const byHand = mark === null ? 0 : mark - items;
    const signed = `${byHand < 0 ? "−" : "+"}${shown(Math.abs(byHand))}`;
    note.value = byHand ? note.dataset.label.replace("#1", shown(items)).replace("#2", signed) : "";
  }

  form.classList.add("is-live");
  form.addEventListener("input", ({ target }) => {
    if (holdsWholeMark && Number(target.dataset.points) > 0) field.value = "";
    if (target === field || !field.value) holdsWholeMark = false;
    show();
  });
  window.addEventListener("pageshow", show); // Back fills the form in without an input event
  show();
}

if (form) watch();
