// A term explains itself under the pointer, on a tap, and when it has the focus.
import { byId } from "./dom.js";

const MARGIN = 8;

/** For terms that have just come into the page. A symbol that comes again in the rules is no new stop for Tab. */
export function prepareTerms() {
  const seen = new Set();
  for (const term of byId("page").querySelectorAll(".term[title]")) {
    const meaning = term.getAttribute("title") ?? "";
    term.removeAttribute("title");
    term.setAttribute("data-meaning", meaning);
    term.setAttribute("aria-describedby", "tip");
    term.setAttribute("tabindex", seen.has(meaning) ? "-1" : "0");
    seen.add(meaning);
  }
}

/** @param {EventTarget | null} target */
function explain(target) {
  const term = target instanceof Element ? target.closest(".term") : null;
  const tip = byId("tip");
  tip.hidden = !term;
  if (!term) return;
  tip.textContent = term.getAttribute("data-meaning");
  const box = term.getBoundingClientRect();
  const room = document.documentElement.clientWidth - MARGIN;
  tip.style.left = "0";
  tip.style.left = `${Math.max(Math.min(box.left, room - tip.offsetWidth), MARGIN)}px`;
  tip.style.top = `${box.bottom + scrollY + MARGIN / 2}px`;
}

export function explainTerms() {
  for (const kind of ["mouseover", "focusin", "click"]) {
    document.addEventListener(kind, (event) => explain(event.target));
  }
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") explain(null);
  });
}
