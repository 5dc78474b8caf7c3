// A page's run: its picture, with all that follows the shot on show.
/** @import { Film, Reel, Run } from "./format" */
import { unpack } from "./blocks.js";
import { byId, make, setText } from "./dom.js";
import { Inspector } from "./inspector.js";
import { paint } from "./painter.js";
import { Plots } from "./plots.js";
import { setUpRules, showRules } from "./rules.js";
import { Transport } from "./transport.js";

const NARROW = "(max-width: 620px)";
// A slow phone cannot fill all its pixels 30 times a second. At rest the picture is sharp again.
const DENSITY_IN_MOTION = 1.5;
// Nobody reads faster, and laying words out costs as much as drawing the picture.
const WORDS_STAY_MS = 100;

export class RunView {
  /** @type {{ run: Run, reel: Reel, film: Film } | null} */
  #open = null;
  /** @type {((reel: Reel) => void)[]} What the reader asked for while the run was being unpacked. */
  #pending = [];
  hasRun = false;
  #loads = 0;
  #width = 0;
  #shot = -1;
  #picture = -1;
  #density = 0;
  #wordedAt = -Infinity;
  #plots = new Plots();
  #inspector = new Inspector((key) => this.#pick(key));
  transport = new Transport((progress) => this.#show(progress));

  /**
   * @param {() => void} onMove
   * @param {(option: number) => void} onPick For a node that stands for an answer.
   */
  constructor(onMove, onPick) {
    this.onMove = onMove;
    this.onPick = onPick;
    new ResizeObserver(() => {
      if (byId("frame").clientWidth !== this.#width) requestAnimationFrame(() => this.redraw());
    }).observe(byId("frame"));
    matchMedia(NARROW).addEventListener("change", () => this.#changeFilm());
  }

  get reel() {
    return this.#open?.reel;
  }

  /**
   * @param {Run | undefined} run
   * @param {boolean} isAnswered Whether the shots after the question may be seen.
   */
  async open(run, isAnswered) {
    const load = ++this.#loads;
    this.transport.halt();
    this.#open = null;
    this.#pending = [];
    this.hasRun = Boolean(run);
    for (const id of ["run", "rules", "below"]) byId(id).hidden = true;
    if (!run) return;
    const [reel, film] = await Promise.all([unpack(`reel-${run.id}`), this.#filmOf(run)]);
    if (load !== this.#loads) return;
    this.#open = { run, reel, film };
    for (const id of ["run", "rules", "below"]) byId(id).hidden = false;
    byId("notes").replaceChildren(...[run.caption, ...run.notes].filter(Boolean).map((note) => make("p", {}, note)));
    setUpRules(reel);
    this.#inspector.load(run.id);
    this.transport.load(reel.shots, isAnswered ? reel.shots.length - 1 : reel.rest);
    this.transport.at = reel.opening;
    this.redraw();
    for (const action of this.#pending.splice(0)) action(reel);
  }

  /** @param {(reel: Reel) => void} action Done now, or as soon as the run has been unpacked. */
  whenOpen(action) {
    if (this.#open) action(this.#open.reel);
    else this.#pending.push(action);
  }

  /** Once the question has been answered. */
  playOn() {
    this.whenOpen((reel) => {
      this.transport.load(reel.shots, reel.shots.length - 1);
      this.transport.go(reel.rest);
      this.transport.play();
    });
  }

  redraw() {
    if (!this.#open) return;
    this.#width = byId("frame").clientWidth;
    this.#shot = -1;
    this.#picture = -1;
    this.#plots.forget();
    if (!this.transport.isPlaying) this.transport.go(this.transport.at);
  }

  /**
   * @param {Run} run
   * @returns {Promise<Film>}
   */
  #filmOf(run) {
    return unpack(`${matchMedia(NARROW).matches ? "phone" : "wide"}-${run.id}`);
  }

  async #changeFilm() {
    const open = this.#open;
    if (!open) return;
    const wasNarrow = matchMedia(NARROW).matches;
    const film = await this.#filmOf(open.run);
    if (wasNarrow === matchMedia(NARROW).matches) open.film = film;
    this.redraw();
  }

  /** @param {string} key */
  #pick(key) {
    const reel = this.reel;
    if (reel && this.transport.at === reel.rest && key in reel.picks) this.onPick(reel.picks[key]);
  }

  /** @param {number} progress */
  #show(progress) {
    if (!this.#open) return;
    const { reel, film } = this.#open;
    const at = this.transport.at;
    const { pictures } = film.shots[at];
    const picture = pictures[Math.floor(progress * (pictures.length - 1))];
    const stage = /** @type {HTMLCanvasElement} */ (byId("stage"));
    const density = Math.min(devicePixelRatio, this.transport.isPlaying ? DENSITY_IN_MOTION : Infinity);
    if (picture !== this.#picture || density !== this.#density) paint(stage, film.album, picture, this.#width, density);
    this.#density = density;
    this.#picture = picture;
    if (at === this.#shot) return;
    if (this.transport.isPlaying && performance.now() - this.#wordedAt < WORDS_STAY_MS) return;
    this.#wordedAt = performance.now();
    this.#shot = at;
    const shot = reel.shots[at];
    stage.setAttribute("aria-label", reel.texts[shot.description]);
    setText(byId("moment"), `${shot.heading}.`);
    setText(byId("caption"), reel.texts[shot.caption]);
    showRules(reel, shot);
    this.#plots.show((at > reel.rest && reel.laterPlots) || reel.plots, shot.plotted);
    this.#inspector.show(film, at);
    this.onMove();
  }
}
