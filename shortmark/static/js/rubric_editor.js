// Keeps an empty row at the end of each list, and each group's name in the items' menus.

const form = document.querySelector(".rubric-editor");
const items = document.getElementById("item-rows");
const groups = document.getElementById("group-rows");
const groupMenus = () => form.querySelectorAll(".item-row select");
const isEmpty = (row) => [...row.querySelectorAll("textarea, [type=text]")].every((box) => !box.value);
const unnamedGroup = groupMenus()[0].lastElementChild.text;

/** A copy of an empty row, with a key that no row has. */
function addRowLike(template, list) {
  const numbers = [...list.children].map((row) => Number(row.dataset.key.split("new")[1] ?? 0));
  const key = `new${Math.max(...numbers) + 1}`;
  const row = template.cloneNode(true);
  for (const element of [row, ...row.querySelectorAll("*")]) {
    for (const attribute of element.attributes) {
      if (element.tagName !== "OPTION") attribute.value = attribute.value.replace(/new\d+/, key);
    }
  }
  list.append(row);
  return row;
}

const emptyItem = [...items.children].findLast(isEmpty).cloneNode(true);
const emptyGroup = [...groups.children].findLast(isEmpty).cloneNode(true);

form.addEventListener("input", ({ target }) => {
  document.getElementById("unsaved").hidden = false;
  if (![...items.children].some(isEmpty)) {
    const options = [...groupMenus()[0].options].map((option) => new Option(option.text, option.value));
    addRowLike(emptyItem, items).querySelector("select").replaceChildren(...options);
  }
  if (![...groups.children].some(isEmpty)) {
    const { key } = addRowLike(emptyGroup, groups).dataset;
    for (const menu of groupMenus()) menu.add(new Option(unnamedGroup, key));
  }
  if (target.name.endsWith("-name")) {
    const { key } = target.closest(".group-row").dataset;
    for (const option of form.querySelectorAll(`option[value="${key}"]`)) option.text = target.value || unnamedGroup;
  }
});
