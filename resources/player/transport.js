// Moves through a reel's shots: playing, stepping and scrubbing.
/** @import { Shot } from "./format" */
import { byId, inputById, setText } from "./dom.js";

const LONGEST_ANIMATION = 0.45;
const SHARE_ANIMATED = 0.85;
const LONGEST_LAG = 0.1;

/** The controls stick to the foot of the screen, where they can cover the picture. */
function bringPictureIntoView() {
  const { top, bottom } = byId("frame").getBoundingClientRect();
  const covered = bottom + byId("transport").offsetHeight - innerHeight;
  scrollBy(0, Math.min(Math.max(covered, 0), top));
}

export class Transport {
  /** @type {Shot[]} */
  #shots = [];
  /** @type {number[]} */
  #stops = [];
  #request = 0;
  at = 0;
  last = 0;
  isPlaying = false;

  /** @param {(progress: number) => void} show Draws the shot `at`, or a picture on the way to it. */
  constructor(show) {
    this.show = show;
    byId("play").addEventListener("click", () => this.toggle());
    byId("step-back").addEventListener("click", () => this.step(-1));
    byId("step-on").addEventListener("click", () => this.step(1));
    byId("phase-back").addEventListener("click", () => this.phase(-1));
    byId("phase-on").addEventListener("click", () => this.phase(1));
    byId("scrubber").addEventListener("input", () => this.go(this.#stops[inputById("scrubber").valueAsNumber]));
  }

  /**
   * @param {Shot[]} shots
   * @param {number} last The furthest that the reader may go.
   */
  load(shots, last) {
    this.#shots = shots;
    this.last = last;
    this.#stops = shots.flatMap((shot, at) => (shot.seconds !== null && at <= last ? [at] : []));
    inputById("scrubber").max = String(this.#stops.length - 1);
    byId("transport").hidden = last === 0;
  }

  halt() {
    cancelAnimationFrame(this.#request);
    this.isPlaying = false;
  }

  /** @param {number} at */
  go(at) {
    this.halt();
    this.#arrive(at, 1);
  }

  /** @param {number} direction */
  step(direction) {
    bringPictureIntoView();
    if (direction > 0) this.#glide(this.#nextStop());
    else this.go(this.#stops.findLast((stop) => stop < this.at) ?? 0);
  }

  /**
   * A step's last phase shows all of it, so the whole step is passed over.
   * @param {number} direction
   */
  phase(direction) {
    bringPictureIntoView();
    /** @param {number} at */
    const repeats = (at) => at > 0 && at < this.last && !this.#shots[at].isPhase && this.#shots[at - 1].isPhase;
    const next = this.at + direction;
    const goal = Math.min(Math.max(repeats(next) ? next + direction : next, 0), this.last);
    if (direction > 0) this.#glide(goal);
    else this.go(goal);
  }

  toggle() {
    bringPictureIntoView();
    if (this.isPlaying) this.go(this.at);
    else this.play();
  }

  play() {
    if (this.at === this.last) this.go(0);
    this.halt();
    if (this.at === this.last) return;
    this.isPlaying = true;
    this.at = this.#nextStop();
    let spent = 0;
    this.#everyFrame((seconds) => {
      spent += seconds * Number(inputById("speed").value);
      while (this.at < this.last && spent >= this.#length()) {
        spent -= this.#length();
        this.at = this.#nextStop();
      }
      const progress = this.#progress(spent, Math.min(SHARE_ANIMATED * this.#length(), LONGEST_ANIMATION));
      this.isPlaying = this.at < this.last || progress < 1;
      this.#arrive(this.at, progress);
      return this.isPlaying;
    });
  }

  #length() {
    return this.#shots[this.at].seconds ?? 0;
  }

  #nextStop() {
    return this.#stops.find((stop) => stop > this.at) ?? this.last;
  }

  /**
   * @param {number} spent
   * @param {number} length
   */
  #progress(spent, length) {
    return spent >= length || matchMedia("(prefers-reduced-motion: reduce)").matches ? 1 : spent / length;
  }

  /** @param {number} at */
  #glide(at) {
    if (at === this.at) {
      this.go(at);
      return;
    }
    this.halt();
    let spent = 0;
    this.#everyFrame((seconds) => {
      spent += seconds;
      const progress = this.#progress(spent, LONGEST_ANIMATION);
      this.#arrive(at, progress);
      return progress < 1;
    });
  }

  /** @param {(seconds: number) => boolean} advance Called at once too. Returns whether to go on. */
  #everyFrame(advance) {
    let before = performance.now();
    const tick = () => {
      const now = performance.now();
      const seconds = Math.min((now - before) / 1000, LONGEST_LAG);
      before = now;
      if (advance(seconds)) this.#request = requestAnimationFrame(tick);
    };
    tick();
  }

  /**
   * @param {number} at
   * @param {number} progress
   */
  #arrive(at, progress) {
    this.at = at;
    const scrubber = inputById("scrubber");
    scrubber.value = String(this.#stops.findLastIndex((stop) => stop <= at));
    scrubber.setAttribute("aria-valuetext", this.#shots[at].heading);
    setText(byId("play"), this.isPlaying ? "Pause" : at === this.last ? "Replay" : "Play");
    // A screen reader could not keep up with playing.
    byId("sentence").setAttribute("aria-live", this.isPlaying ? "off" : "polite");
    byId("card").setAttribute("aria-live", this.isPlaying ? "off" : "polite");
    this.show(progress);
  }
}
