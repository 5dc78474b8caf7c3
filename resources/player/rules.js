// The pseudo-code with its lit line, the decision table, and the step in sentences.
/** @import { Reel, Shot } from "./format" */
import { byId, make, setText } from "./dom.js";

/** @param {Reel} reel */
export function setUpRules({ rules }) {
  byId("rules-title").innerHTML = rules.title;
  const lines = rules.lines.map(({ indent, html }) => {
    const line = make("li", {}, make("span", { innerHTML: html }));
    line.style.setProperty("--indent", String(indent));
    return line;
  });
  byId("code").replaceChildren(...lines);
  const rows = rules.table.map((cells) => make("tr", {}, ...cells.map((html) => make("td", { innerHTML: html }))));
  byId("decision-rows").replaceChildren(...rows);
  byId("decisions").hidden = !rows.length;
}

/**
 * @param {Element} element
 * @param {boolean} isLit
 */
function light(element, isLit) {
  if (isLit) element.setAttribute("aria-current", "step");
  else element.removeAttribute("aria-current");
}

/**
 * @param {Reel} reel
 * @param {Shot} shot
 */
export function showRules(reel, shot) {
  for (const [at, line] of [...byId("code").children].entries()) {
    light(line, shot.isPhase && shot.lines.includes(at));
    line.classList.toggle("skipped", !shot.isPhase && shot.lines.length > 0 && !shot.lines.includes(at));
  }
  for (const [at, row] of [...byId("decision-rows").children].entries()) light(row, at === shot.row);
  setText(byId("story-title"), shot.story.length ? shot.heading : "");
  byId("story").classList.toggle("by-phase", shot.isPhase);
  byId("story").replaceChildren(...shot.story.map((text) => make("p", { innerHTML: reel.texts[text] })));
}
