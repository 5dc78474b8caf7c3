// Draws a picture's marks on a canvas.
/** @import { Album, Pen } from "./format" */
import { inTheme } from "./theme.js";

const FONTS = '"DejaVu Sans", Verdana, sans-serif';

/** @type {Record<Pen["kind"], (context: CanvasRenderingContext2D, mark: number[], pen: Pen, grain: number) => void>} */
const TRACERS = {
  discs(context, mark, pen, grain) {
    /**
     * @param {number} at
     * @param {number} radius
     */
    const circle = (at, radius) => {
      context.beginPath();
      context.arc(mark[at] / grain, mark[at + 1] / grain, Math.max(radius, 0), 0, 2 * Math.PI);
    };
    for (let at = 1; at < mark.length; at += 2) {
      if (pen.fill && pen.edge) {
        // Without a graphics card, a disc on a disc is far quicker than a ring.
        context.fillStyle = inTheme(pen.edge);
        circle(at, pen.radius + pen.width / 2);
        context.fill();
        context.fillStyle = inTheme(pen.fill);
        circle(at, pen.radius - pen.width / 2);
        context.fill();
      } else {
        circle(at, pen.radius);
        finishPath(context, pen);
      }
    }
  },
  lines(context, mark, pen, grain) {
    context.beginPath();
    for (let at = 1; at < mark.length; at += 4) {
      const goesOn = at > 1 && mark[at] === mark[at - 2] && mark[at + 1] === mark[at - 1];
      if (!goesOn) context.moveTo(mark[at] / grain, mark[at + 1] / grain);
      context.lineTo(mark[at + 2] / grain, mark[at + 3] / grain);
    }
    finishPath(context, pen);
  },
  boxes(context, mark, _, grain) {
    for (let at = 1; at < mark.length; at += 4) {
      const width = mark[at + 2] - mark[at];
      const height = mark[at + 3] - mark[at + 1];
      context.fillRect(mark[at] / grain, mark[at + 1] / grain, width / grain, height / grain);
    }
  },
  shapes(context, mark, pen, grain) {
    context.beginPath();
    for (let at = 1; at < mark.length; at += 1 + 2 * mark[at]) {
      context.moveTo(mark[at + 1] / grain, mark[at + 2] / grain);
      for (let corner = 1; corner < mark[at]; corner++) {
        context.lineTo(mark[at + 1 + 2 * corner] / grain, mark[at + 2 + 2 * corner] / grain);
      }
      context.closePath();
    }
    finishPath(context, pen);
  },
  text(context, mark, _, grain) {
    context.fillText(String(mark[4]), mark[1] / grain, mark[2] / grain, mark[3] / grain + 1);
  },
};

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Pen} pen
 */
function finishPath(context, pen) {
  if (pen.fill !== null) context.fill();
  if (pen.edge !== null) context.stroke();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Pen} pen
 */
function takeUp(context, pen) {
  context.globalAlpha = pen.opacity;
  if (pen.fill !== null) context.fillStyle = inTheme(pen.fill);
  if (pen.pixels) context.font = `${pen.bold ? "bold " : ""}${pen.pixels}px ${FONTS}`;
  if (pen.edge === null) return;
  context.strokeStyle = inTheme(pen.edge);
  context.lineWidth = pen.width;
  context.lineCap = pen.overshoots ? "square" : "butt";
  context.setLineDash(pen.dash.map((length) => length * pen.width));
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Album} album
 * @param {number} picture
 * @param {number} width How wide it is on the screen.
 * @param {number} density The canvas's pixels to one of the page's.
 */
export function paint(canvas, album, picture, width, density = devicePixelRatio) {
  const scale = (width * density) / album.width;
  const across = Math.round(album.width * scale);
  const down = Math.round(album.height * scale);
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.setTransform(scale, 0, 0, scale, 0, 0);
  context.clearRect(0, 0, album.width + 1, album.height + 1);
  context.textAlign = "center";
  context.lineJoin = "round";
  let number = 0;
  let held = null;
  for (const step of album.pictures[picture]) {
    number += step;
    const mark = album.marks[number];
    const pen = album.pens[mark[0]];
    if (pen !== held) takeUp(context, pen);
    held = pen;
    TRACERS[pen.kind](context, mark, pen, album.grain);
  }
}
