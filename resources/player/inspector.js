// A node's values, for the one that was tapped or reached by the keyboard.
/** @import { Film, Place, Values } from "./format" */
import { unpack } from "./blocks.js";
import { byId, make } from "./dom.js";

const FINGER = 22;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {Place[]} places
 * @param {(x: number, y: number) => number} distance Infinite for those that do not count.
 */
function nearest(places, distance) {
  let best;
  let least = Infinity;
  for (const place of places) {
    const gap = distance(place[1], place[2]);
    if (gap >= least) continue;
    best = place;
    least = gap;
  }
  return best;
}

export class Inspector {
  #block = "";
  /** @type {Promise<Values> | null} */
  #values = null;
  /** @type {Film | null} */
  #film = null;
  #shot = 0;
  #key = "";

  /** @param {(key: string) => void} onPick */
  constructor(onPick) {
    this.onPick = onPick;
    byId("stage").addEventListener("click", (event) => this.#tap(event));
    byId("stage").addEventListener("keydown", (event) => this.#press(event));
  }

  /** @param {number} run */
  load(run) {
    this.#block = `values-${run}`;
    this.#values = null;
    this.#film = null;
    this.#pick(undefined);
  }

  /**
   * @param {Film} film
   * @param {number} shot
   */
  show(film, shot) {
    this.#film = film;
    this.#shot = shot;
    if (this.#key) this.#write();
  }

  get #places() {
    return this.#film?.layouts[this.#film.shots[this.#shot].layout] ?? [];
  }

  get #place() {
    return this.#places.find(([key]) => key === this.#key);
  }

  /** @param {MouseEvent} event */
  #tap(event) {
    const box = byId("stage").getBoundingClientRect();
    const scale = (this.#film?.album.width ?? 0) / box.width;
    const found = nearest(this.#places, (x, y) => {
      const gap = Math.hypot(x - (event.clientX - box.left) * scale, y - (event.clientY - box.top) * scale);
      return gap <= FINGER ? gap : Infinity;
    });
    this.#pick(found === this.#place ? undefined : found);
    if (found) this.onPick(found[0]);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const here = this.#place;
    if (event.key === "Enter") {
      if (here) this.onPick(here[0]);
      else this.#pick(this.#places[0]);
    } else if (event.key === "Escape") {
      this.#pick(undefined);
    } else if (here && event.key in ARROWS && !event.shiftKey) {
      const [across, down] = ARROWS[event.key];
      const next = nearest(this.#places, (x, y) => {
        const ahead = (x - here[1]) * across + (y - here[2]) * down;
        const aside = Math.abs((x - here[1]) * down + (y - here[2]) * across);
        if (ahead <= 0 || (across && aside)) return Infinity;
        return 1000 * ahead + aside;
      });
      this.#pick(next ?? here);
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @param {Place | undefined} place */
  #pick(place) {
    this.#key = place?.[0] ?? "";
    this.#write();
  }

  async #write() {
    if (this.#key) this.#values ??= unpack(this.#block);
    const values = await this.#values;
    const place = this.#place;
    const card = byId("card");
    const ring = byId("ring");
    const node = place && values?.nodes[place[0]];
    const change = node?.changes.findLast(([shot]) => shot <= this.#shot);
    ring.hidden = !change;
    if (!(values && place && node && change && this.#film)) {
      card.replaceChildren();
      return;
    }
    const { width, height } = this.#film.album;
    const [, names, ...texts] = change;
    const rows = values.names[names].map((name, at) => make("p", {}, `${name}: ${texts[at]}`));
    card.replaceChildren(make("b", {}, node.title), ...rows);
    card.classList.toggle("above", place[2] > height / 2);
    byId("frame").style.setProperty("--reach", `${(place[3] * byId("frame").clientWidth) / width + 5}px`);
    byId("frame").style.setProperty("--x", `${(100 * place[1]) / width}%`);
    byId("frame").style.setProperty("--y", `${(100 * place[2]) / height}%`);
  }
}
