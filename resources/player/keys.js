// The keys, as in Treewalk's window. A control that has the focus keeps its own.
/** @import { Reader } from "./reader.js" */

/**
 * @param {Reader} reader
 * @param {KeyboardEvent} event
 * @returns {(() => void) | undefined}
 */
function actionFor(reader, event) {
  const { transport, reel } = reader.view;
  const isOnButton = event.target instanceof Element && event.target.closest("button, summary");
  /** @param {number} direction */
  const move = (direction) => (event.shiftKey ? transport.phase(direction) : transport.step(direction));
  /** @type {Record<string, () => void>} */
  const actions = {};
  if (reader.pages.length > 1) {
    actions.PageDown = () => reader.turnTo(reader.index + 1);
    actions.PageUp = () => reader.turnTo(reader.index - 1);
  }
  if (reel) {
    actions.ArrowRight = () => move(1);
    actions.ArrowLeft = () => move(-1);
    actions.Home = () => transport.go(0);
    actions.End = () => transport.go(transport.last);
    if (!isOnButton) actions[" "] = () => transport.toggle();
  }
  return actions[event.key];
}

/** @param {Reader} reader */
export function listenToKeys(reader) {
  document.addEventListener("keydown", (event) => {
    const own = "input:not([type=range]), select, dialog, .results";
    const isTaken = event.defaultPrevented || (event.target instanceof Element && event.target.closest(own));
    if (isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
    const action = actionFor(reader, event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
