// Copy buttons, and a word before too large a file is sent. The page works without this.
"use strict";

async function copy(box) {
  box.select();
  try {
    await navigator.clipboard.writeText(box.value);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

for (const button of document.querySelectorAll("[data-copy]")) {
  button.hidden = false;
  button.addEventListener("click", async () => {
    const done = await copy(document.getElementById(button.dataset.copy));
    for (const other of document.querySelectorAll(".copied")) {
      other.classList.remove("copied");
      other.textContent = "Copier";
    }
    button.classList.add("copied");
    button.textContent = done ? "Copié" : "Ctrl + C";
  });
}

for (const input of document.querySelectorAll("[data-most]")) {
  input.addEventListener("change", () => {
    const isTooLarge = [...input.files].reduce((sum, file) => sum + file.size, 0) > Number(input.dataset.most);
    input.setCustomValidity(isTooLarge ? input.dataset.tooLarge : "");
    input.reportValidity();
  });
}
