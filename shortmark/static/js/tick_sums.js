// What the mark form's ticks and field are worth, in hundredths. The rule is that of grading/scoring/rubric/items.py.

export const form = document.querySelector("#mark");
export const hundredths = (text) => Math.round(Number(text.replace(",", ".")) * 100);
export const most = form && hundredths(form.dataset.most);
export const inRange = (points) => Math.min(Math.max(points, 0), most);

const format = new Intl.NumberFormat(document.documentElement.lang, { useGrouping: false });
export const shown = (points) => format.format(points / 100);

/** The sum of the items that match, with each group held to its cap. */
export function worth(selector = ":checked") {
  const groups = new Map();
  for (const { dataset } of form.querySelectorAll(`[data-points]${selector}`)) {
    const group = groups.get(dataset.group) ?? { sum: 0, cap: dataset.cap ? hundredths(dataset.cap) : Infinity };
    group.sum += hundredths(dataset.points);
    groups.set(dataset.group, group);
  }
  let total = 0;
  for (const { sum, cap } of groups.values()) total += Math.min(Math.max(sum, -cap), cap);
  return total;
}

/** The points in the field: undefined if it is empty, and null if they would be refused. */
export function typedPoints() {
  const typed = form.elements.points.value.trim();
  if (!typed) return undefined;
  return /^\d*[.,]?\d{0,2}$/.test(typed) && hundredths(typed) <= most ? hundredths(typed) : null;
}
