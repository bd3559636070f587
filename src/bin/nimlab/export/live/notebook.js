// Brings a notebook's cells to life, with the edits that the reader made before.
import { LiveCell } from "./cell.js";
import { make, notify } from "./dom.js";
import { engine } from "./engine.js";
import { Slots, anchorOf } from "./slots.js";
import { store } from "./store.js";

const listings = [...document.querySelectorAll("pre[data-live]")];
const edits = new Slots(
  "cell",
  listings.map((listing) => anchorOf(listing, listing.textContent ?? "")),
);
/** @param {number} start @param {number} [end] */
const codeOf = (start, end) => liveCells.slice(start, end).map((cell) => cell.text);
/** @type {LiveCell[]} */
const liveCells = listings.map((listing, index) => {
  const results = listing.closest(".cell")?.querySelector("[data-results]");
  return new LiveCell(listing, /** @type {HTMLElement} */ (results), `Cell ${index + 1}`, {
    above: () => codeOf(0, index),
    save: (edit) => edits.set(index, edit),
    changed: (versions) => refreshBelow(index, versions),
  });
});

/** Runs the cells that a changed cell's variables reach. @param {number} index @param {string[]} versions */
async function refreshBelow(index, versions) {
  const [above, [, ...below]] = [codeOf(0, index), codeOf(index)];
  const request = { ask: "affected", above, versions, below };
  // An engine that cannot answer could not run them either.
  const { places = [] } = await engine.ask(request).catch(() => ({}));
  for (const place of places) liveCells[index + 1 + place].refresh();
}

/** A fold with the edits whose cells a newer export no longer has, if there are any. */
export function strayEdits() {
  if (!engine.isLive || edits.strays.length === 0) return [];
  const items = edits.strays.map((name) => {
    const discard = () => store.set(name, undefined) && item.remove();
    const code = make("pre", { className: "input" }, `${store.get(name).value?.text}`);
    const item = make("div", {}, code, make("button", { onclick: discard }, "Discard"));
    return item;
  });
  const title = make("summary", {}, "Your edits of cells that this page no longer has");
  return [make("details", { className: "folded strays" }, title, ...items)];
}

const adoptEdits = () => liveCells.forEach((cell, index) => cell.adopt(edits.get(index)));
adoptEdits();
edits.watch(adoptEdits);
if (engine.isLive) engine.start().catch(({ message }) => notify(message));
