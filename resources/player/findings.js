// An experiment's charts and its table.
/** @import { Findings } from "./format" */
import { make, svgImage } from "./dom.js";

/** @param {Findings | undefined} findings */
export function findingsElements(findings) {
  if (!findings) return [];
  const charts = findings.charts.map(({ title, svg }) =>
    make("figure", {}, make("figcaption", {}, title), svgImage(svg, `Chart: ${title}. The table has its numbers.`)),
  );
  return [
    make("div", { className: "charts" }, ...charts),
    make("div", { className: "results", tabIndex: 0, innerHTML: findings.table }),
  ];
}
