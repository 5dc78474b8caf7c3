// What is printed: every page with a still and its question, and no answers. It is made ahead, as printing cannot wait.
/** @import { Contents, Page, Question, Still } from "./format" */
import { unpack } from "./blocks.js";
import { byId, make, svgImage } from "./dom.js";
import { findingsElements } from "./findings.js";
import { versionOf } from "./reader.js";

let sheetsBegun = 0;

/** @param {number} run */
async function printedStill(run) {
  /** @type {Still} */
  const still = await unpack(`still-${run}`);
  const caption = make("figcaption", {}, make("b", {}, `${still.heading}. `));
  caption.append(make("span", { innerHTML: still.story.join(" ") }));
  return make("figure", { className: "still" }, svgImage(still.svg, still.description), caption);
}

/** @param {Question} question */
function printedQuestion({ html, hint, options }) {
  return make(
    "div",
    { className: "printed-question" },
    make("div", { className: "prose", innerHTML: html }),
    make("p", { className: "note" }, hint),
    make("ul", {}, ...options.map(([, label]) => make("li", {}, label))),
    make("p", { className: "blank" }, options.length ? "Why?" : "Answer, and why:"),
    make("p", { className: "blank" }),
  );
}

/**
 * @param {Page} page
 * @param {string} heading
 * @param {number} variant
 */
async function printedPage(page, heading, variant) {
  const { run, question, findings } = versionOf(page, variant);
  return make(
    "section",
    {},
    make("h2", {}, heading),
    make("div", { className: "prose", innerHTML: page.text }),
    run ? await printedStill(run.id) : "",
    ...findingsElements(findings),
    question ? printedQuestion(question) : make("div", { className: "prose", innerHTML: page.then }),
  );
}

/**
 * @param {Contents} contents
 * @param {number} variant 0 until a student has given a name.
 */
export async function prepareWorksheet(contents, variant) {
  const sheet = ++sheetsBegun;
  const pages = variant ? contents.pages : [];
  const sections = await Promise.all(
    pages.map((page, at) => printedPage(page, page.title && `${at + 1}. ${page.title}`, variant)),
  );
  if (sheet !== sheetsBegun) return;
  const asks = pages.some((page) => page.versions[0].question);
  const name = make("p", { className: "blank", hidden: !asks }, "Name: ", byId("who").textContent ?? "");
  const about = make("p", {}, variant ? contents.about : "Give your name on the screen first, to get your questions.");
  byId("worksheet").replaceChildren(make("h1", {}, contents.title), about, name, ...sections);
}
