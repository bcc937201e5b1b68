// A forum may take a while to answer, and a form must not look as if nothing happened.
addEventListener("submit", ({ target }) => target.querySelector(".waiting")?.removeAttribute("hidden"));
addEventListener("pageshow", () => document.querySelectorAll(".waiting").forEach((one) => (one.hidden = true)));
