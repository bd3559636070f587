// A cell that can be edited, run, stopped and reset.
import { make } from "./dom.js";
import { Editor } from "./editor.js";
import { engine } from "./engine.js";
import { Results, blocksOf } from "./results.js";

/** The reader's own text, and whether it has been run to its end. @typedef {{ text: string, ran: boolean }} Edit */
/**
 * @typedef {object} Owner
 * @property {() => string[]} above The code of the cells before it.
 * @property {(edit: Edit | undefined) => void} save
 * @property {(versions: string[]) => void} [changed] It has gone from one code to another.
 */

/** Run turns into Stop only after this long, so that a double click stops nothing. */
const PATIENCE_MS = 300;

export class LiveCell {
  /** @type {AbortController | undefined} */
  #running;
  /** The code that was last sent to the engine. */
  #asked = "";
  /** The last code that ran without a fault. */
  #followed;
  #canStop = false;
  #hasSavedResults = true;
  /** What Reset has just replaced. @type {string | undefined} */
  #discarded;

  /** @param {Element} listing @param {HTMLElement} results @param {string} label @param {Owner} owner */
  constructor(listing, results, label, owner) {
    this.owner = owner;
    this.editor = new Editor(listing.textContent ?? "", label);
    this.original = this.#followed = this.editor.text;
    /** The code whose result is shown. */
    this.shown = this.original;
    this.results = new Results(results);
    this.runButton = make("button", { className: "run", title: "Shift+Enter" });
    this.runButton.onclick = () => (this.#canStop ? this.#running?.abort() : this.run());
    this.resetButton = make("button", { onclick: () => this.#resetOrUndo() });
    this.status = make("span", { className: "spoken", ariaLive: "polite" });
    const tools = make("div", { className: "tools" }, this.resetButton, this.runButton);
    this.element = make("div", { className: "input" }, this.editor.element, tools, this.status);
    this.editor.area.addEventListener("input", () => this.#edited());
    this.editor.area.addEventListener("keydown", (event) => this.#press(event));
    listing.replaceWith(this.element);
    this.#update();
  }

  get text() {
    return this.editor.text;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.isComposing) return;
    if (event.key === "Escape") this.editor.area.blur();
    if (event.key !== "Enter" || !(event.shiftKey || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    this.run();
  }

  #edited() {
    this.#discarded = undefined;
    this.#save(false);
    this.#update();
  }

  /** @param {boolean} ran */
  #save(ran) {
    this.owner.save(this.text === this.original ? undefined : { text: this.text, ran });
  }

  #update() {
    const isStale = this.text !== this.shown;
    this.element.dataset.state = this.#canStop ? "running" : isStale ? "edited" : "";
    this.results.element.toggleAttribute("data-stale", isStale || this.#canStop);
    this.runButton.textContent = this.#canStop ? "Stop" : "Run";
    this.resetButton.textContent = this.#discarded === undefined ? "Reset" : "Undo reset";
    const isOriginal = this.text === this.original && !isStale;
    this.resetButton.hidden = isOriginal && this.#discarded === undefined;
  }

  #abandon() {
    this.#running?.abort();
    [this.#running, this.#canStop] = [undefined, false];
  }

  /** @param {string} code What the cells below now follow. */
  #settle(code) {
    if (code !== this.#followed) this.owner.changed?.([this.#followed, code]);
    this.#followed = code;
  }

  /** @param {boolean} isUnasked Whether the page runs it by itself, to bring back a result. */
  async run(isUnasked = false) {
    // Stopping costs a new worker, which a second press on the same code does not need.
    if (this.#running && this.#asked === this.text) return;
    this.#abandon();
    const [running, cell] = [new AbortController(), this.text];
    [this.#running, this.#asked, this.status.textContent] = [running, cell, ""];
    setTimeout(() => {
      if (this.#running !== running) return;
      this.#canStop = true;
      this.#update();
    }, PATIENCE_MS);
    let ran = true;
    /** @type {import("./results.js").Reply} */
    const reply = await engine
      .ask({ ask: "run", cell, above: this.owner.above() }, running.signal)
      .catch(({ message }) => ((ran = false), { fault: message }));
    const blocks = await blocksOf({ ...reply, fault: withLine(reply, cell) });
    if (this.#running !== running) return;
    if (ran && !reply.fault) this.#settle(cell);
    [this.#running, this.#canStop, this.shown] = [undefined, false, cell];
    // What the page cannot make again is not thrown away.
    const kept = cell === this.original && (reply.needsJupyter || !ran) ? this.results.saved : [];
    if (this.text === cell) this.editor.paint(reply.place ?? undefined);
    if (this.text === cell && !isUnasked) this.#save(ran);
    if (!reply.fault && !isUnasked) this.status.textContent = "The result is below.";
    this.#update();
    this.results.show([...blocks, ...kept], { isUnasked, hasFailed: Boolean(reply.fault) });
  }

  /** Runs it again, since a variable that it uses has changed. */
  refresh() {
    if (this.text === this.shown) this.run(true);
  }

  /** Takes on an edit that was stored, or with none, the original. @param {Edit | undefined} edit */
  adopt(edit, isUnasked = true) {
    const text = edit?.text ?? this.original;
    if (text !== this.text) this.editor.text = text;
    if (edit?.ran && text !== this.shown) this.run(isUnasked);
    if (!edit && (this.shown !== text || !isUnasked)) {
      this.#abandon();
      this.#settle(text);
      this.shown = text;
      this.editor.paint();
      this.#update();
      this.results.show(this.results.saved, { isUnasked });
    }
    this.#update();
  }

  /** Starts afresh with other code, and runs it. @param {string} original @param {string} text */
  replaceCode(original, text) {
    [this.editor.text, this.original, this.#discarded] = [text, original, undefined];
    this.#hasSavedResults = false;
    this.#abandon();
    this.run();
  }

  #resetOrUndo() {
    const back = this.#discarded;
    this.#discarded = back === undefined && this.text !== this.original ? this.text : undefined;
    if (back !== undefined || !this.#hasSavedResults) {
      this.editor.text = back ?? this.original;
      this.run();
    } else this.adopt(undefined, false);
    this.#save(false);
    this.#update();
  }
}

/** A fault's sentence, with its line if the cell has several. @param {import("./results.js").Reply} reply @param {string} cell */
function withLine({ fault, place }, cell) {
  if (!place || !cell.trim().includes("\n")) return fault;
  return `Line ${cell.slice(0, place[0]).split("\n").length}: ${fault}`;
}
