// Unpacks the file's blocks of data, each when it is first needed.
import { byId } from "./dom.js";

/**
 * @param {string} name
 * @returns {Promise<any>}
 */
export function unpack(name) {
  const text = atob(byId(`data-${name}`).textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const source = new ReadableStream({
    start(controller) {
      controller.enqueue(bytes);
      controller.close();
    },
  });
  return new Response(source.pipeThrough(new DecompressionStream("deflate"))).json();
}
