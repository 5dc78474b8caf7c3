// Light or dark: as the device has it, until the reader says otherwise.
/** @import { Colour } from "./format" */
import { byId } from "./dom.js";

let isDark = false;

/** @param {Colour} colour */
export function inTheme(colour) {
  return colour[isDark ? 1 : 0];
}

/** @param {() => void} onChange */
export function followTheme(onChange) {
  const device = matchMedia("(prefers-color-scheme: dark)");
  /** @param {boolean} dark */
  const choose = (dark) => {
    isDark = dark;
    document.documentElement.dataset.theme = dark ? "dark" : "light";
    byId("theme").setAttribute("aria-pressed", String(dark));
    onChange();
  };
  device.addEventListener("change", () => choose(device.matches));
  byId("theme").addEventListener("click", () => choose(!isDark));
  choose(device.matches);
}
