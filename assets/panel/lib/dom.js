// Builds elements. A string only ever becomes a text node.

/** @typedef {Node | string | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child) => child !== false));
  return element;
}

/**
 * @param {string} sentence
 * @returns {(Node | string)[]} The sentence, with what it has in backticks set as code.
 */
export function prose(sentence) {
  return sentence.split(/`([^`]+)`/).map((piece, i) => (i % 2 ? el("code", {}, piece) : piece));
}

let ids = 0;

/** @returns {string} */
export const newId = () => `part-${++ids}`;

/** @param {() => boolean} unfinished While this is true, the browser asks before the page is closed. */
export function guardLeaving(unfinished) {
  addEventListener("beforeunload", (event) => unfinished() && event.preventDefault());
}

// Strokes on a grid of 20 by 20.
const figures = {
  guide: "M5 17V3.5M5 4h10l-2.5 3.25L15 10.5H5",
  draft: "M3.5 16.5l1-4 9-9 3 3-9 9zM11.5 5.5l3 3",
  bindings: "M6 15.5a3.5 3.5 0 0 1-.4-6.98 4.6 4.6 0 0 1 8.9.5A3.25 3.25 0 0 1 14 15.5z",
  audio: "M7.5 5a2.5 2.5 0 0 1 5 0v4.5a2.5 2.5 0 0 1-5 0zM4.5 9.5a5.5 5.5 0 0 0 11 0M10 15v2.5",
  hotkeys: "M2.5 5h15v10h-15zM6.5 12h7M5.5 8.5h.1M8.5 8.5h.1M11.5 8.5h.1M14.5 8.5h.1",
  speech: "M3 4h14v9.5H9.5L6 16.5v-3H3zM6.5 7.5h7M6.5 10.25h4",
  wake: "M4.5 10h.1M8 6.5a5 5 0 0 1 0 7M11.5 3.5a9.5 9.5 0 0 1 0 13",
  remotes: "M3 3.5h14v5.5H3zM3 11h14v5.5H3zM6 6.25h.1M6 13.75h.1",
  general: "M3 6h7M14 6h3M3 14h3M10 14h7M10 6a2 2 0 1 0 4 0 2 2 0 1 0-4 0M6 14a2 2 0 1 0 4 0 2 2 0 1 0-4 0",
  success: "M4.5 10.5l3.5 3.5 7.5-8",
  info: "M2.5 10a7.5 7.5 0 1 0 15 0 7.5 7.5 0 1 0-15 0M10 9.5v4M10 6.5v.1",
  attention: "M10 3l7.5 13.5h-15zM10 8v4M10 14.3v.1",
  error: "M2.5 10a7.5 7.5 0 1 0 15 0 7.5 7.5 0 1 0-15 0M10 6.25v4.25M10 13.5v.1",
};

/**
 * @param {keyof typeof figures} name
 * @returns {SVGElement}
 */
export function icon(name) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", "0 0 20 20");
  svg.ariaHidden = "true";
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", figures[name]);
  return svg;
}
