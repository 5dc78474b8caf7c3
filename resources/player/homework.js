// Asks who the student is, keeps their answers in the browser, and hands them in as a file.
/** @import { Answer, Assignment, Contents } from "./format" */
import { byId, inputById, make } from "./dom.js";
import { troubleWith } from "./question.js";
import { samePerson, variantFor } from "./students.js";

const ANSWERS = "answers:";
const SPELLING = "spelling:";

/** @param {Answer[]} answers */
function countGiven(answers) {
  return answers.filter((answer) => answer !== null).length;
}

export class Homework {
  #student = "";
  /** @type {Answer[]} */
  #answers = [];
  /** @type {Map<string, string>} For as long as the page is open, if the browser keeps nothing. */
  #kept = new Map();

  /**
   * @param {Contents} contents
   * @param {Assignment} assignment
   * @param {(variant: number, answers: Map<number, Answer>) => void} onBegin The answers are by page.
   */
  constructor(contents, assignment, onBegin) {
    this.contents = contents;
    this.assignment = assignment;
    this.onBegin = onBegin;
    this.pages = contents.pages.flatMap((page, at) => (page.versions[0].question ? [at] : []));
    byId("about").textContent = contents.about;
    byId("sign-in").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#begin(inputById("student").value);
    });
    byId("sign-out").addEventListener("click", () => this.signIn(""));
    byId("hand-in").addEventListener("click", () => this.#handIn());
    byId("finish").hidden = false;
    byId("finish").addEventListener("click", () => this.#handIn());
    byId("go-back").addEventListener("click", () => this.#dialog.close());
    byId("hand-in-anyway").addEventListener("click", () => this.#download());
    // Or this tab would write its older answers over those given in another.
    addEventListener("storage", ({ key }) => {
      if (key === this.#key(this.#answersKey)) this.signIn(this.#student);
    });
  }

  get #dialog() {
    return /** @type {HTMLDialogElement} */ (byId("warning"));
  }

  get #variant() {
    return variantFor(this.#student, this.assignment.variants);
  }

  get #answersKey() {
    return ANSWERS + samePerson(this.#student);
  }

  /** Goes on with whoever worked here last. */
  resume() {
    this.signIn(this.#recall("student") ?? "");
  }

  /** @param {string} typed */
  #begin(typed) {
    this.signIn(typed);
    if (this.#student) byId("page-title").focus({ preventScroll: true });
  }

  /** Each name has answers of its own, so one that is spelled anew would seem to have lost them. */
  #offerNames() {
    const buttons = this.#keptNames().flatMap((key) => {
      const given = countGiven(key.startsWith(ANSWERS) ? this.#recallAnswers(key) : []);
      if (!given) return [];
      const person = key.slice(ANSWERS.length);
      const name = this.#recall(SPELLING + person) ?? person;
      const label = `${name} (${given} of ${this.pages.length} answered)`;
      return [make("button", { type: "button", onclick: () => this.#begin(name) }, label)];
    });
    byId("names").replaceChildren(...buttons);
    byId("earlier").hidden = !buttons.length;
  }

  /** Of all that is kept for this homework. */
  #keptNames() {
    const prefix = this.#key("");
    const names = new Set(this.#kept.keys());
    try {
      for (const key of Object.keys(localStorage)) if (key.startsWith(prefix)) names.add(key.slice(prefix.length));
    } catch {
      byId("no-storage").hidden = false;
    }
    return [...names].sort();
  }

  /** @param {string} typed Nothing signs out. */
  signIn(typed) {
    // Half of a character could not be written to the file.
    this.#student = samePerson(typed) && new TextDecoder().decode(new TextEncoder().encode(typed));
    this.#keep("student", this.#student);
    byId("sign-in").hidden = Boolean(this.#student);
    byId("homework").hidden = !this.#student;
    byId("handed-in").textContent = "";
    inputById("student").value = "";
    if (!this.#student) {
      this.#offerNames();
      this.onBegin(0, new Map());
      byId("student").focus();
      return;
    }
    this.#answers = this.#recallAnswers(this.#answersKey);
    byId("who").textContent = this.#student;
    this.#showProgress();
    this.onBegin(this.#variant, new Map(this.pages.map((page, at) => [page, this.#answers[at]])));
  }

  /**
   * @param {number} page
   * @param {Answer} answer
   */
  note(page, answer) {
    this.#answers[this.pages.indexOf(page)] = answer;
    this.#keep(this.#answersKey, JSON.stringify(this.#answers));
    this.#keep(SPELLING + samePerson(this.#student), this.#student);
    this.#showProgress();
    if (byId("handed-in").textContent) byId("handed-in").textContent = "An answer has changed. Hand in again.";
  }

  #showProgress() {
    byId("progress").textContent = `Answered: ${countGiven(this.#answers)} of ${this.pages.length}.`;
  }

  /**
   * @param {string} name
   * @returns {Answer[]}
   */
  #recallAnswers(name) {
    let found = [];
    try {
      found = JSON.parse(this.#recall(name) ?? "[]") ?? [];
    } catch {
      byId("handed-in").textContent = "The answers that this browser had kept are damaged. Please give them again.";
    }
    return this.pages.map((_, at) => (["number", "string"].includes(typeof found[at]) ? found[at] : null));
  }

  /** @param {string} name */
  #key(name) {
    return `treewalk:${this.assignment.lesson}:${this.assignment.variants}:${this.contents.title}:${name}`;
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  #keep(name, text) {
    try {
      localStorage.setItem(this.#key(name), text);
      this.#kept.delete(name);
    } catch {
      this.#kept.set(name, text);
      byId("no-storage").hidden = false;
    }
  }

  /** @param {string} name */
  #recall(name) {
    try {
      return this.#kept.get(name) ?? localStorage.getItem(this.#key(name));
    } catch {
      return null;
    }
  }

  #handIn() {
    const warnings = this.#answers.flatMap((answer, at) => {
      const trouble = answer === null ? "The question has no answer." : troubleWith(answer);
      return trouble ? [make("li", {}, `Page ${this.pages[at] + 1}: ${trouble}`)] : [];
    });
    byId("warnings").replaceChildren(...warnings);
    if (warnings.length) this.#dialog.showModal();
    else this.#download();
  }

  #download() {
    this.#dialog.close();
    const file = {
      treewalk: "answers",
      ...this.assignment,
      title: this.contents.title,
      student: this.#student,
      variant: this.#variant,
      answers: this.#answers,
      saved: new Date().toISOString(),
    };
    const words = this.#student.match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["student"];
    const download = `${[...words.join("-")].slice(0, 50).join("")}-answers.json`;
    const href = URL.createObjectURL(new Blob([JSON.stringify(file, null, 1)], { type: "application/json" }));
    make("a", { href, download }).click();
    byId("handed-in").textContent = `Saved as ${download}, among your downloads. Send that file to your teacher.`;
    byId("handed-in").scrollIntoView({ block: "center" });
  }
}
