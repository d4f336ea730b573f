// Puts the language model's reason in the comment box, after anything typed. The marker still has to save it.

const button = document.querySelector("#use-opinion");
const box = document.querySelector("#mark").elements.comment;
const reason = document.querySelector("#opinion-reason").textContent;

button.addEventListener("click", () => {
  if (!box.value.includes(reason)) box.value = `${box.value}\n${reason}`.trim();
  box.dispatchEvent(new Event("input", { bubbles: true }));
  box.focus();
});
button.hidden = false;
