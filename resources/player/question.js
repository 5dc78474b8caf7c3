// A page's question. With a key it gives a verdict, and without one it only takes the answer down.
/** @import { Answer, Question } from "./format" */
import { byId, inputById, make } from "./dom.js";
import { readNumber } from "./numbers.js";

/**
 * @param {Answer} answer
 * @returns {string} Why it cannot be read, or nothing.
 */
export function troubleWith(answer) {
  return typeof answer === "string" ? readNumber(answer).trouble : "";
}

export class QuestionForm {
  /** @type {Question | undefined} */
  #question;

  /** @param {(answer: Answer) => void} onAnswer */
  constructor(onAnswer) {
    this.onAnswer = onAnswer;
    byId("question").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#check();
    });
    byId("question").addEventListener("input", () => this.#changed());
    byId("number").addEventListener("change", () => this.#warn(troubleWith(this.#answer)));
    byId("give-up").addEventListener("click", () => this.#settle(null));
  }

  /**
   * @param {Question | undefined} question
   * @param {Answer | undefined} answer What the reader has said before.
   */
  ask(question, answer) {
    this.#question = question;
    if (!question) return;
    byId("ask").innerHTML = question.html;
    byId("hint").textContent = question.hint;
    const options = question.options.map(([value, label]) => {
      const radio = make("input", { type: "radio", name: "option", value: String(value), checked: value === answer });
      return make("label", {}, radio, label);
    });
    byId("options").replaceChildren(...options);
    byId("number").hidden = options.length > 0;
    inputById("number").value = typeof answer === "string" ? answer : "";
    this.#warn(troubleWith(this.#answer));
    this.#judge(question.key ? answer : undefined);
  }

  focus() {
    const target =
      byId("question").querySelector(":checked:enabled") ?? byId("question").querySelector("input:enabled");
    (target instanceof HTMLElement ? target : byId("judged")).focus({ preventScroll: true });
  }

  /** @param {number} option */
  pick(option) {
    const radio = byId("options").querySelector(`input[value="${option}"]`);
    if (radio instanceof HTMLInputElement) radio.click();
  }

  /** @returns {Answer} */
  get #answer() {
    if (!this.#question?.options.length) return inputById("number").value.trim() || null;
    const radio = byId("options").querySelector(":checked");
    return radio instanceof HTMLInputElement ? Number(radio.value) : null;
  }

  /** @param {string} trouble */
  #warn(trouble) {
    byId("unreadable").textContent = trouble;
  }

  #changed() {
    this.#warn("");
    if (!this.#question?.key) this.onAnswer(this.#answer);
  }

  #check() {
    const answer = this.#answer;
    const trouble = answer === null ? "Give an answer first." : troubleWith(answer);
    this.#warn(trouble);
    if (!trouble && this.#question?.key) this.#settle(answer);
  }

  /** @param {Answer} answer */
  #settle(answer) {
    this.#warn("");
    this.#judge(answer);
    byId("judged").focus({ preventScroll: true });
    this.onAnswer(answer);
  }

  /** @param {Answer | undefined} answer Undefined while there is none, and null if the reader gave up. */
  #judge(answer) {
    const key = this.#question?.key;
    const isJudged = answer !== undefined;
    inputById("fields").disabled = isJudged;
    byId("checking").hidden = isJudged || !key;
    byId("judged").hidden = !isJudged;
    if (!key || !isJudged) return;
    const value = typeof answer === "string" ? readNumber(answer).value : (answer ?? NaN);
    const isCorrect = key.accepted.some(([low, high]) => low <= value && value <= high);
    const opening = answer === null ? "The answer:" : isCorrect ? "✓ Correct:" : "✗ Not quite. The answer:";
    byId("verdict").textContent = `${opening} ${key.answer}`;
    byId("reason").textContent = key.reason;
  }
}
