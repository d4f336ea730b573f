// Where no item adds points, each button of the mark form names the points that it would save.
// The sums are those of grading/marks/content.py, in hundredths.

import { form, hundredths, inRange, most, shown, typedPoints, worth } from "./tick_sums.js";

const deduction = (selector) => Math.min(-worth(selector), most);
const afterDeductions = (points, deducted = deduction()) => Math.max(points - deducted, 0);

/** The mark that the form started from. It moves only as far as the deductions do. */
function movedStart() {
  const own = hundredths(form.dataset.startOwn);
  const moved = afterDeductions(own) - afterDeductions(own, deduction("[data-was-ticked]"));
  return inRange(hundredths(form.dataset.start) + moved);
}

/** What Save would give, or null if it would be refused. */
function typedMark() {
  const typed = typedPoints();
  if (typed !== undefined) return typed === null ? null : afterDeductions(typed);
  if (form.dataset.start && !form.querySelector("[data-gives-start]")) return movedStart();
  return deduction() ? afterDeductions(most) : null;
}

/** Puts the text on the element, or with none, what the server wrote there. */
function relabel(element, text) {
  element.dataset.written ??= element.textContent;
  element.textContent = text ?? element.dataset.written;
}

function acceptLabel(accept) {
  const { label, offer, givesStart } = accept.dataset;
  if (givesStart !== undefined) {
    return movedStart() === hundredths(form.dataset.start) ? null : label.replace("#", shown(movedStart()));
  }
  if (!deduction()) return null;
  const sum = `${shown(hundredths(offer))} − ${shown(deduction())}`;
  return `${label.replace("#", shown(afterDeductions(hundredths(offer))))} (${sum})`;
}

function watch() {
  const accept = form.querySelector(".accept");
  const save = form.querySelector("#save");
  const isRoutine = accept?.matches(".primary");

  function show() {
    if (accept) relabel(accept.querySelector(".figure"), acceptLabel(accept));
    const mark = typedMark();
    relabel(save, mark === null ? null : save.dataset.label.replace("#", shown(mark)));
    for (const step of form.querySelectorAll("[name=give]")) {
      const points = hundredths(step.value);
      step.textContent = shown(afterDeductions(points));
      step.hidden = points > 0 && afterDeductions(points) === 0; // one button for zero is enough
    }
    const leadsToAccept = Boolean(isRoutine) && !form.elements.points.value;
    accept?.classList.toggle("primary", leadsToAccept);
    save.classList.toggle("primary", !leadsToAccept);
  }

  form.classList.add("is-live");
  form.addEventListener("input", show);
  window.addEventListener("pageshow", show); // Back fills the form in without an input event
  show();
}

if (form) watch();
