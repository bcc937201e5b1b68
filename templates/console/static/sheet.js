// Keyboard marking and the running total. The form works without this.
"use strict";

const form = document.getElementById("sheet");
const scales = [...form.querySelectorAll(".scale")];
const inputsOf = (mark) => [...mark.querySelectorAll("input")];
const DOUBLE_PRESS_MS = 400;
let currentScale = null;

function showTotal() {
  const ticked = [...form.querySelectorAll("[data-points]:checked")];
  const total = ticked.reduce((sum, input) => sum + Number(input.dataset.points), 0);
  document.getElementById("total").textContent = String(total).replace("-", "−");
}

function tick(input) {
  input.click();
  input.closest("label").scrollIntoView({ block: "nearest" });
}

function moveTo(scale) {
  currentScale?.classList.remove("current");
  currentScale = scale;
  currentScale?.classList.add("current");
}

function moveBy(steps) {
  moveTo(scales.at((scales.indexOf(currentScale) + steps) % scales.length));
}

function nextGrade(mark, backwards) {
  const inputs = inputsOf(mark);
  const current = inputs.findIndex((input) => input.checked);
  tick(inputs.at((current + (backwards ? -1 : 1)) % inputs.length));
}

function giveScore(digit) {
  const input = inputsOf(currentScale).find((one) => Number(one.dataset.points) === (digit || 10));
  if (input) tick(input);
}

function actionFor(event) {
  // By position, since an AZERTY keyboard gives digits only with Shift.
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1];
  const mark = [...form.querySelectorAll("[data-key]")].find(
    (one) => one.dataset.key === event.key.toLowerCase(),
  );
  const grade = [...form.querySelectorAll("[data-stroke]")].find(
    (one) => one.dataset.stroke === (digit ?? event.key.toLowerCase()),
  );
  const skip = document.getElementById("skip");
  const inGroup = event.target.matches("[type=radio]");
  if (grade) return () => tick(grade);
  if (mark) return () => nextGrade(mark, event.shiftKey);
  if (digit && currentScale) return () => giveScore(Number(digit));
  if (event.key === "Backspace" && currentScale) return () => moveBy(-1);
  if (event.key === "ArrowRight" && skip && !inGroup) return () => skip.click();
  if (event.key === "Enter" && !event.target.matches("a, button, summary")) {
    return () => document.getElementById("approve").click();
  }
  return null;
}

document.addEventListener("keydown", (event) => {
  // A key that is held down must not approve one text after another, unread.
  if (event.repeat && event.key === "Enter") event.preventDefault();
  const isTyping = event.target.matches("[name=autres]");
  if (event.repeat || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const action = actionFor(event);
  if (action) {
    event.preventDefault();
    action();
  }
});

form.addEventListener("change", (event) => {
  const scale = event.target.closest(".scale");
  if (scale) {
    moveTo(scale);
    moveBy(1);
  }
  showTotal();
});

// The browser would forget the ticks of a page that it may not keep.
const draftKey = `${form.getAttribute("action")} ${form.elements.vu.value}`;
const fields = [...form.querySelectorAll("[name^=marque], [name=autres]")];
const valueOf = (field) => (field.name === "autres" ? "value" : "checked");
const draft = JSON.parse(sessionStorage.getItem(draftKey));
if (draft?.length === fields.length && !("sent" in form.dataset)) {
  fields.forEach((field, index) => (field[valueOf(field)] = draft[index]));
}
let isTouched = false;
form.addEventListener("input", () => {
  isTouched = true;
  sessionStorage.setItem(draftKey, JSON.stringify(fields.map((field) => field[valueOf(field)])));
});

// A second Enter, meant for the last text, may land on this one.
form.addEventListener("submit", (event) => {
  const sinceLast = Date.now() - sessionStorage.getItem("approvedAt");
  if (!isTouched && sinceLast < DOUBLE_PRESS_MS) event.preventDefault();
  else sessionStorage.setItem("approvedAt", Date.now());
});

// The browser would scroll to the hidden button of a missing mark, and leave it under the footer.
form.addEventListener(
  "invalid",
  () => form.querySelector("input:invalid").closest(".mark").scrollIntoView({ block: "center" }),
  true,
);

document.getElementById("total-label").textContent = "Total";
moveTo(scales.find((scale) => !scale.querySelector(":checked")) ?? scales[0]);
showTotal();
