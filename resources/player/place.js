// Where the reader is. It lies in the tab's history, so it outlasts a reload and needs no storage.

/** @returns {{ page: number, asked: number[] }} The open page, and those whose question has been reached. */
export function recallPlace() {
  return { page: 0, asked: [], ...history.state };
}

/**
 * @param {number} page
 * @param {Iterable<number>} asked
 */
export function keepPlace(page, asked) {
  const place = { page, asked: [...asked] };
  if (JSON.stringify(place) !== JSON.stringify(history.state)) history.replaceState(place, "");
}
