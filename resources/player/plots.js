// The plots. Their curves are drawn once, and uncovered as far as the run has come.
/** @import { Plot } from "./format" */
import { byId, make } from "./dom.js";
import { paint } from "./painter.js";
import { inTheme } from "./theme.js";

/** @param {Plot} plot */
function plotFigure(plot) {
  const keys = plot.keys.map(({ sample, colour, text }) => {
    const swatch = make("i", { className: sample });
    swatch.style.color = inTheme(colour);
    return make("span", { className: "key" }, swatch, text);
  });
  const axes = make("canvas");
  const curves = make("canvas", { className: "curves" });
  const sheet = make("div", { className: "sheet", role: "img", ariaLabel: `Plot: ${plot.title}` }, axes, curves);
  const caption = make("figcaption", {}, make("b", {}, plot.title), ...keys);
  const notes = plot.notes.map(([, text]) => make("p", {}, text));
  return { plot, axes, curves, sheet, notes, figure: make("figure", {}, caption, sheet) };
}

export class Plots {
  /** @type {Plot[] | null} */
  #plots = null;
  /** @type {ReturnType<typeof plotFigure>[]} */
  #figures = [];

  /** The next `show` draws them afresh. */
  forget() {
    this.#plots = null;
  }

  /**
   * @param {Plot[]} plots
   * @param {number} moment
   */
  show(plots, moment) {
    if (plots !== this.#plots) this.#draw(plots);
    for (const { plot, curves, notes } of this.#figures) {
      curves.style.clipPath = `inset(0 ${100 * (1 - plot.left - plot.stride * moment)}% 0 0)`;
      for (const [at, note] of notes.entries()) note.hidden = plot.notes[at][0] > moment;
    }
  }

  /** @param {Plot[]} plots */
  #draw(plots) {
    this.#plots = plots;
    this.#figures = plots.map(plotFigure);
    byId("plots").replaceChildren(...this.#figures.map(({ figure }) => figure));
    byId("plot-notes").replaceChildren(...this.#figures.flatMap(({ notes }) => notes));
    const width = this.#figures[0]?.sheet.clientWidth;
    for (const { plot, axes, curves } of this.#figures) {
      paint(axes, plot.album, plot.axes, width);
      paint(curves, plot.album, plot.curves, width);
    }
  }
}
