// Starts the player. It only replays what Treewalk has worked out, and knows no rule of any learner.
/** @import { Answer, Contents } from "./format" */
import { unpack } from "./blocks.js";
import { byId } from "./dom.js";
import { Homework } from "./homework.js";
import { listenToKeys } from "./keys.js";
import { Reader } from "./reader.js";
import { explainTerms } from "./terms.js";
import { followTheme } from "./theme.js";
import { prepareWorksheet } from "./worksheet.js";

const AFTER_FIRST_FRAME = 100;

function reportTrouble() {
  byId("trouble").hidden = false;
  byId("trouble").textContent =
    "DecompressionStream" in window
      ? "This file seems to be damaged. Download it again."
      : "This browser is too old for this page. It needs one from 2023 or later.";
}

async function start() {
  /** @type {Contents} */
  const contents = await unpack("contents");
  byId("title").textContent = contents.title;
  const reader = new Reader(contents, (page, answer) => homework?.note(page, answer));
  /**
   * @param {number} variant
   * @param {Map<number, Answer>} answers
   */
  const begin = async (variant, answers) => {
    await reader.begin(variant, answers);
    setTimeout(() => prepareWorksheet(contents, variant), AFTER_FIRST_FRAME);
  };
  const homework = contents.homework && new Homework(contents, contents.homework, begin);
  followTheme(() => reader.view.redraw());
  listenToKeys(reader);
  explainTerms();
  byId("print").addEventListener("click", () => print());
  if (homework) homework.resume();
  else await begin(1, new Map());
}

addEventListener("unhandledrejection", reportTrouble);
start();
