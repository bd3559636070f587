// Moves through slides by keys, clicks and the wheel. A clicker alone shows everything.
import { Room } from "./frames.js";

/** @typedef {{ cells: Element[], notes: Element[] }} Slide */
/** One click's worth: the first `count` units of a frame. @typedef {{ frame: import("./frames.js").Frame, count: number }} Beat */
/**
 * @typedef {object} Source
 * @property {() => Element[]} cells
 * @property {(cell: Element) => string} mark Its slide type.
 * @property {(cell: Element) => Element[]} blocks What it shows.
 * @property {() => void} moved
 */

/** Wheel events closer together than this are one gesture. */
const GESTURE_MS = 250;

/** @param {string} label @param {string} name @param {() => void} action */
export function barButton(label, name, action) {
  const button = Object.assign(document.createElement("button"), {
    textContent: label,
    title: name,
    onclick: action,
  });
  button.setAttribute("aria-label", name);
  // The keys stay where they were.
  button.addEventListener("mousedown", (event) => event.preventDefault());
  return button;
}

/** Whether a cell is only a section's heading, which then goes on the next slide. @param {Element | undefined} cell */
const isBare = (cell) =>
  cell?.querySelector(":is(.prose, .jp-RenderedMarkdown) > :is(h2, h3):only-child");

export class Show {
  /** @param {HTMLElement} element @param {Source} source @param {string} title */
  constructor(element, source, title) {
    this.room = new Room(element);
    this.source = source;
    /** @type {Slide[]} */
    this.slides = [];
    /** @type {Beat[]} */
    this.beats = [];
    this.slide = 0;
    this.beat = 0;
    this.lastWheel = -Infinity;
    this.counter = document.createElement("span");
    this.counter.setAttribute("role", "status");
    this.more = barButton("more ↓", "Scroll down", () => this.forward());
    this.more.className = "nimlab-more";
    this.blank = Object.assign(document.createElement("div"), { className: "nimlab-blank" });
    this.bar = Object.assign(document.createElement("div"), { className: "nimlab-bar" });
    this.bar.append(
      Object.assign(document.createElement("span"), { textContent: title }),
      this.more,
      barButton("←", "Back", () => this.back()),
      this.counter,
      barButton("→", "Forward", () => this.forward()),
    );
    this.ending = new AbortController();
    this.listen();
  }

  /** Finds the slides afresh. A notebook with no slide marks is cut at its headings. */
  survey(width = innerWidth, height = innerHeight) {
    const { mark } = this.source;
    const cells = this.source.cells();
    const starts = (/** @type {Element} */ cell) => mark(cell).endsWith("slide");
    const isMarked = cells.some(starts);
    this.room.size = { width, height };
    this.bar.style.setProperty("--unit", `${this.room.unit}`);
    this.room.claim(cells);
    this.slides = [{ cells: [], notes: [] }];
    for (const cell of cells.filter((own) => mark(own) !== "skip")) {
      const isNote = mark(cell) === "notes";
      const last = this.slides.at(-1)?.cells.at(-1);
      const isFirst = isMarked
        ? starts(cell)
        : mark(cell) !== "fragment" && cell.querySelector("h1, h2, h3") && !isBare(last);
      if (isFirst && !isNote && this.slides.at(-1)?.cells.length)
        this.slides.push({ cells: [], notes: [] });
      this.slides.at(-1)?.[isNote ? "notes" : "cells"].push(cell);
    }
  }

  /** @param {Slide} slide */
  framesOf({ cells }) {
    const { blocks, mark } = this.source;
    return this.room.cut(cells, (cell) => ({
      blocks: blocks(cell),
      paused: mark(cell) === "fragment",
    }));
  }

  /** Cuts a slide and shows one of its beats. @param {number} slide @param {number} beat */
  open(slide, beat) {
    this.slide = Math.max(0, Math.min(slide, this.slides.length - 1));
    this.beats = this.framesOf(this.slides[this.slide]).flatMap((frame) => {
      const pauses = frame.units.flatMap((unit, index) =>
        unit.paused && index > 0 ? [index] : [],
      );
      return [...pauses, frame.units.length].map((count) => ({ frame, count }));
    });
    this.turn(beat);
  }

  /** @param {number} beat */
  turn(beat) {
    this.beat = Math.max(0, Math.min(beat, this.beats.length - 1));
    const { frame, count } = this.beats[this.beat];
    this.room.scale(frame.scale, frame.tight);
    this.room.reveal(frame.units.slice(0, count));
    this.room.element.scrollTop = 0;
    const within = this.beats.length > 1 ? `.${this.beat + 1}` : "";
    this.counter.textContent = `${this.slide + 1}${within} / ${this.slides.length}`;
    this.noteScroll();
    this.source.moved();
  }

  /** The first beat of this slide that shows part of an element, or -1. @param {Element} element */
  beatOf(element) {
    const overlaps = (/** @type {Element} */ own) => own.contains(element) || element.contains(own);
    return this.beats.findIndex(({ frame, count }) =>
      frame.units.slice(0, count).some((unit) => overlaps(unit.element)),
    );
  }

  /** @param {Element} element */
  goTo(element) {
    const slide = this.slides.findIndex(({ cells }) =>
      cells.some((cell) => cell.contains(element)),
    );
    this.open(slide < 0 ? this.slide : slide, this.beat);
    if (this.beatOf(element) >= 0) this.turn(this.beatOf(element));
  }

  /** Cuts the slide again after a change, and keeps the place. */
  refresh() {
    const { frame, count } = this.beats[this.beat];
    const shown = frame.units.slice(0, count).filter((unit) => !unit.repeated);
    const place = shown.findLast((unit) => unit.paused) ?? shown[0];
    this.survey();
    if (place?.element.isConnected) this.goTo(place.element);
    else this.open(this.slide, this.beat);
  }

  /** How far the frame can still scroll. @param {1 | -1} direction */
  slack(direction) {
    const { scrollTop, scrollHeight, clientHeight } = this.room.element;
    const slack = direction > 0 ? scrollHeight - clientHeight - scrollTop : scrollTop;
    return slack > 4 ? slack : 0;
  }

  noteScroll() {
    this.more.hidden = this.slack(1) === 0;
  }

  /** @param {1 | -1} direction */
  step(direction) {
    const { element } = this.room;
    const slide = this.slide + direction;
    if (this.slack(direction)) element.scrollTop += direction * 0.8 * element.clientHeight;
    else if (this.beats[this.beat + direction]) this.turn(this.beat + direction);
    else if (this.slides[slide]) this.open(slide, direction > 0 ? 0 : Infinity);
  }

  forward() {
    this.step(1);
  }

  back() {
    this.step(-1);
  }

  /** A clicker's button for a black screen. */
  toggleBlank() {
    if (this.blank.isConnected) this.blank.remove();
    else this.bar.append(this.blank);
  }

  /** @param {KeyboardEvent} event @returns {(() => void) | undefined} */
  actionFor(event) {
    const target = event.composedPath()[0];
    const focus = target instanceof Element ? target : document.body;
    const [forward, back] = [() => this.forward(), () => this.back()];
    if (event.altKey || event.ctrlKey || event.metaKey) return undefined;
    if (this.blank.isConnected) return () => this.toggleBlank();
    // Clickers send these, so nothing else may have them.
    if (event.key === "PageDown") return forward;
    if (event.key === "PageUp") return back;
    if (focus.matches(":read-write")) return undefined;
    if (focus.matches("select") && /^Arrow(Up|Down)$|^.$/.test(event.key)) return undefined;
    if (event.key === " " && focus.matches("button, [role=button]")) return undefined;
    return {
      ArrowRight: forward,
      ArrowDown: forward,
      ArrowLeft: back,
      ArrowUp: back,
      " ": event.shiftKey ? back : forward,
      Home: () => this.open(0, 0),
      End: () => this.open(Infinity, 0),
      b: () => this.toggleBlank(),
      ".": () => this.toggleBlank(),
      f: () =>
        void (document.fullscreenElement
          ? document.exitFullscreen()
          : document.documentElement.requestFullscreen()),
    }[event.key];
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const action = this.actionFor(event);
    if (!action) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    action();
  }

  /** A fold's title leads to the beat that opens it, or back to the one before. @param {MouseEvent} event */
  click(event) {
    const title = event.target instanceof Element && event.target.closest("summary[data-part]");
    const fold = title && title.parentElement;
    if (!title || !(fold instanceof HTMLDetailsElement)) return;
    event.preventDefault();
    const opening = this.beats.findIndex(({ frame, count }) =>
      frame.units
        .slice(0, count)
        .some(({ element }) => element !== title && fold.contains(element)),
    );
    if (opening >= 0) this.turn(fold.open ? opening - 1 : opening);
  }

  /** The wheel scrolls a frame that can scroll, and otherwise turns one for each gesture. @param {WheelEvent} event */
  wheel(event) {
    const direction = event.deltaY > 0 ? 1 : -1;
    const isNew = event.timeStamp - this.lastWheel > GESTURE_MS;
    if (event.ctrlKey || Math.abs(event.deltaY) <= Math.abs(event.deltaX)) return;
    this.lastWheel = event.timeStamp;
    const scrolls = (/** @type {EventTarget} */ part) =>
      part instanceof HTMLElement &&
      part !== this.room.element &&
      part.scrollHeight > part.clientHeight + 4 &&
      /auto|scroll/.test(getComputedStyle(part).overflowY);
    if (this.slack(direction) || event.composedPath().some(scrolls)) return;
    event.preventDefault();
    if (isNew) this.step(direction);
  }

  listen() {
    const { element } = this.room;
    const { signal } = this.ending;
    const first = { signal, capture: true };
    addEventListener("keydown", (event) => this.press(event), first);
    addEventListener("resize", () => this.refresh(), { signal });
    element.addEventListener("click", (event) => this.click(event), first);
    element.addEventListener("wheel", (event) => this.wheel(event), { signal, passive: false });
    element.addEventListener("scroll", () => this.noteScroll(), { signal });
    // Boards grow as they are played.
    for (const type of ["click", "keyup", "change"])
      element.addEventListener(type, () => setTimeout(() => this.noteScroll()), first);
    this.blank.addEventListener("click", () => this.toggleBlank());
  }

  end() {
    this.ending.abort();
    this.bar.remove();
    this.room.release(this.room.element);
    this.room.element.classList.remove("nimlab-room");
  }
}
