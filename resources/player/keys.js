// The keys, as in Treewalk's window. A control that has the focus keeps its own.
/** @import { Reader } from "./reader.js" */

/** @type {Record<string, number>} An answer's field has no use for these keys. */
const TURNS = { PageDown: 1, PageUp: -1 };

/**
 * @param {Reader} reader
 * @param {KeyboardEvent} event
 * @returns {(() => void) | undefined}
 */
function actionFor(reader, event) {
  const turn = TURNS[event.key];
  if (turn && reader.pages.length > 1) return () => reader.turnTo(reader.index + turn);
  if (event.target instanceof Element && event.target.closest("input:not([type=range])")) return;
  const { transport, hasRun } = reader.view;
  const isOnButton = event.target instanceof Element && event.target.closest("button, summary");
  /** @param {number} direction */
  const move = (direction) => (event.shiftKey ? transport.phase(direction) : transport.step(direction));
  /** @type {Record<string, () => void>} */
  const actions = {};
  if (hasRun) {
    actions.ArrowRight = () => move(1);
    actions.ArrowLeft = () => move(-1);
    actions.Home = () => transport.go(0);
    actions.End = () => transport.go(transport.last);
    if (!isOnButton) actions[" "] = () => transport.toggle();
  }
  const action = actions[event.key];
  return action && (() => reader.view.whenOpen(action));
}

/** @param {Reader} reader */
export function listenToKeys(reader) {
  document.addEventListener("keydown", (event) => {
    const own = "#sign-in, select, dialog, .results";
    const isTaken = event.defaultPrevented || (event.target instanceof Element && event.target.closest(own));
    if (isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
    const action = actionFor(reader, event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
