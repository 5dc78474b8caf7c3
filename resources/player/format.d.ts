// The data that gui/handout writes. A field named html, text, then, table or story holds HTML that was made safe there.

/** For the light theme, and for the dark one. */
export type Colour = [string, string];

export interface Contents {
  title: string;
  about: string;
  pages: Page[];
  homework?: Assignment;
}

export interface Assignment {
  format: number;
  lesson: string;
  variants: number;
}

export interface Page {
  title: string;
  text: string;
  then: string;
  /** One for all readers, or one for each variant. */
  versions: Version[];
}

export interface Version {
  run?: Run;
  question?: Question;
  findings?: Findings;
}

/** Its blocks are reel-ID, phone-ID, wide-ID, values-ID and still-ID. */
export interface Run {
  id: number;
  caption: string;
  notes: string[];
}

export interface Question {
  html: string;
  hint: string;
  /** Values and labels. With none, the answer is a number. */
  options: [number, string][];
  /** Homework has none. */
  key?: { accepted: [number, number][]; answer: string; reason: string };
}

/** An option's value, or a number as it was typed. */
export type Answer = number | string | null;

export interface Findings {
  charts: { title: string; svg: string }[];
  table: string;
}

export interface Reel {
  shots: Shot[];
  texts: string[];
  opening: number;
  /** The last shot, until the page's question has been answered. */
  rest: number;
  rules: { title: string; lines: { indent: number; html: string }[]; table: [string, string][] };
  plots: Plot[];
  /** For the shots after `rest`. */
  laterPlots?: Plot[];
  /** The option that a node stands for. */
  picks: Record<string, number>;
}

/** Its caption, description and story are numbers of the reel's texts. */
export interface Shot {
  heading: string;
  caption: number;
  description: number;
  story: number[];
  lines: number[];
  row: number | null;
  isPhase: boolean;
  /** The moment up to which the plots show. */
  plotted: number;
  /** How long playing takes to get here from the stop before. A shot that is no stop has null. */
  seconds: number | null;
}

export interface Plot {
  title: string;
  keys: { sample: string; colour: Colour; text: string }[];
  album: Album;
  axes: number;
  curves: number;
  /** Where moment 0 lies, and how far each moment is from the last, as shares of the width. */
  left: number;
  stride: number;
  notes: [number, string][];
}

/** A node's key, its centre and its radius. */
export type Place = [string, number, number, number];

/** A reel's pictures in one size. A shot's last picture is its own, and the others lead up to it. */
export interface Film {
  album: Album;
  layouts: Place[][];
  shots: { pictures: number[]; layout: number }[];
}

export interface Album {
  width: number;
  height: number;
  /** Places are whole numbers of so many to a pixel. */
  grain: number;
  pens: Pen[];
  /** A pen's number, and then places. A polygon begins with its count of corners, and a text ends with its words. */
  marks: number[][];
  /** The steps from each mark's number to the next. */
  pictures: number[][];
}

export interface Pen {
  kind: "discs" | "lines" | "boxes" | "shapes" | "text";
  fill: Colour | null;
  edge: Colour | null;
  width: number;
  radius: number;
  /** In widths of the line. */
  dash: number[];
  overshoots: boolean;
  opacity: number;
  pixels: number;
  bold: boolean;
}

export interface Values {
  names: string[][];
  /** A change has the shot from which it holds, the number of its names, and a value for each. */
  nodes: Record<string, { title: string; changes: [number, number, ...string[]][] }>;
}

export interface Still {
  svg: string;
  description: string;
  heading: string;
  story: string[];
}
