// Turns the pages, and shows a page's question and its conclusion when their time has come.
/** @import { Answer, Contents, Page } from "./format" */
import { byId, inputById, make, setText } from "./dom.js";
import { findingsElements } from "./findings.js";
import { keepPlace, recallPlace } from "./place.js";
import { QuestionForm } from "./question.js";
import { RunView } from "./run_view.js";
import { prepareTerms } from "./terms.js";

/**
 * @param {Page} page
 * @param {number} variant Counted from 1.
 */
export function versionOf(page, variant) {
  return page.versions[(variant - 1) % page.versions.length];
}

export class Reader {
  index = 0;
  #variant = 0;
  /** @type {Map<number, Answer>} By page. */
  #answers = new Map();
  /** @type {Set<number>} */
  #asked = new Set();
  /** @type {Set<number>} */
  #concluded = new Set();
  #form = new QuestionForm((answer) => this.#take(answer));
  view = new RunView(
    () => this.#follow(),
    (option) => this.#form.pick(option),
  );

  /**
   * @param {Contents} contents
   * @param {(page: number, answer: Answer) => void} onAnswer
   */
  constructor(contents, onAnswer) {
    this.pages = contents.pages;
    this.onAnswer = onAnswer;
    const buttons = this.pages.map(({ title }, at) =>
      make("button", { title, ariaLabel: `Page ${at + 1}: ${title}`, onclick: () => this.turnTo(at) }, `${at + 1}`),
    );
    byId("pages").replaceChildren(...buttons);
    byId("turning").hidden = this.pages.length === 1;
    byId("previous-page").addEventListener("click", () => this.turnTo(this.index - 1));
    byId("next-page").addEventListener("click", () => this.turnTo(this.index + 1));
    byId("to-question").addEventListener("click", () => this.#goToQuestion());
    byId("to-answer").addEventListener("click", () => this.#goToQuestion());
    new IntersectionObserver(
      (changes) => byId("page").classList.toggle("question-in-view", changes.at(-1)?.isIntersecting),
      { rootMargin: "0px 0px -40px" },
    ).observe(byId("ask"));
  }

  /** The form takes keys at once, even if the run is still being unpacked. */
  #goToQuestion() {
    this.#asked.add(this.index);
    this.view.whenOpen((reel) => this.view.transport.go(reel.rest));
    this.#follow();
    byId("question").scrollIntoView({ block: "nearest" });
    this.#form.focus();
  }

  get #version() {
    return versionOf(this.pages[this.index], this.#variant);
  }

  /**
   * @param {number} variant With 0, nothing shows.
   * @param {Map<number, Answer>} answers
   */
  async begin(variant, answers) {
    this.#variant = variant;
    this.#answers = answers;
    if (!variant) keepPlace(0, []);
    const place = recallPlace();
    this.#asked = new Set(place.asked);
    this.#concluded.clear();
    byId("page").hidden = !variant;
    byId("pages").hidden = !variant || this.pages.length === 1;
    if (variant) return this.#open(this.pages[place.page] ? place.page : 0);
    await this.view.open(undefined, false);
    byId("page").ariaBusy = "false";
  }

  /** @param {number} index */
  turnTo(index) {
    if (!this.#variant || !this.pages[index]) return;
    this.#open(index);
    scrollTo(0, 0);
    byId("page-title").focus({ preventScroll: true });
  }

  /** @param {number} index */
  async #open(index) {
    this.index = index;
    byId("page").ariaBusy = "true";
    const page = this.pages[index];
    const { run, question, findings } = this.#version;
    for (const [at, button] of [...byId("pages").children].entries()) button.ariaCurrent = at === index ? "page" : null;
    inputById("previous-page").disabled = index === 0;
    inputById("next-page").disabled = index === this.pages.length - 1;
    byId("page").classList.toggle("last", index === this.pages.length - 1);
    byId("page").classList.toggle("words-alone", !run && !findings);
    byId("page-title").textContent = page.title;
    byId("page-title").hidden = !page.title;
    byId("text").innerHTML = page.text;
    byId("then").replaceChildren();
    byId("findings").replaceChildren(...findingsElements(findings));
    this.#form.ask(question, this.#answers.get(index));
    if ((this.#answers.get(index) ?? null) !== null) this.#asked.add(index);
    const opening = this.view.open(run, this.#answers.has(index));
    if (question && this.#asked.has(index)) this.view.whenOpen((reel) => this.view.transport.go(reel.rest));
    this.#follow();
    await opening;
    if (index !== this.index) return;
    byId("page").ariaBusy = "false";
    prepareTerms();
  }

  /** @param {Answer} answer */
  #take(answer) {
    this.#answers.set(this.index, answer);
    this.onAnswer(this.index, answer);
    if (this.#version.question?.key) this.view.playOn();
    this.#follow();
  }

  #follow() {
    const { run, question } = this.#version;
    const { reel, transport } = this.view;
    const index = this.index;
    if (!run || (reel && transport.at >= reel.rest)) this.#asked.add(index);
    byId("question").hidden = !(question && this.#asked.has(index));
    const isAsked = this.#asked.has(index);
    const isElsewhere = reel ? transport.at !== reel.rest : !isAsked;
    byId("waiting").hidden = !(question && isElsewhere);
    setText(byId("why-waiting"), isAsked ? "The question is about another moment." : "A question follows.");
    byId("to-answer").hidden = !question || isElsewhere || (this.#answers.get(index) ?? null) !== null;
    keepPlace(index, this.#asked);
    const hasArrived = !run || (reel && transport.at === reel.shots.length - 1);
    if (hasArrived && (!question || this.#answers.has(index))) this.#concluded.add(index);
    if (this.#concluded.has(index) && this.pages[index].then && !byId("then").hasChildNodes()) {
      byId("then").innerHTML = this.pages[index].then;
      prepareTerms();
    }
  }
}
