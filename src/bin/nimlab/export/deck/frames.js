// Cuts a slide into frames that fit the screen at a legible size. Nothing is moved: a frame is
// shown by hiding all else, so this works on an exported deck and on a live notebook alike.
import { fit, unfit } from "../../../../view/render/fit.js";

/** At the last of these, a document's small print has 18 px on a screen of 1280 × 720. */
const SCALES = [1.9, 1.75, 1.6, 1.47, 1.35];
const LEAST = 1.35;
const SMALL_PRINT = 13.6;
const BAR = 36;
/** The shares of the room's height that a picture is tried at, if its frame is too tall. */
const SHRINKING = [0.75, 0.65, 0.55, 0.47, 0.4, 0.33];
/** A board keeps its styles to itself, and older ones know nothing of slides. */
const BOARD_PICTURES = new CSSStyleSheet();
BOARD_PICTURES.replaceSync(`
  svg { max-height: var(--tallest, none); }
  .side:has(.framed) { display: flex; flex-flow: column wrap; column-gap: 1.5em; max-height: calc(var(--tallest) + 2em); }
`);

const WRAPPERS =
  ".prose, .results, .output, .nimlab, .nimlab-steps, .jp-RenderedHTMLCommon, .jp-RenderedText";
const CODE = ".input, .jp-Cell-inputWrapper";
const PROSE = ".prose, .jp-RenderedMarkdown";
const HEADINGS = "h1, h2, h3, h4, h5, h6, .nimlab-heading";
const DIVISIBLE = "div, ul, ol, dl, li, blockquote, center, section, pre, table";

/**
 * The least that a frame shows or hides.
 * @typedef {object} Unit
 * @property {Element} element
 * @property {Element[]} beside What shows whenever it does, such as the title of its fold.
 * @property {boolean} [glued] It stays with the unit before it if it can.
 * @property {boolean} [paused] It waits for a click.
 * @property {boolean} [fresh] It starts a frame.
 * @property {boolean} [repeated] It has been shown before, and can be left out.
 * @property {boolean} [tight] Its frame is set tightly.
 */
/** @typedef {{ blocks: Element[], paused: boolean }} Cell */
/** @typedef {{ units: Unit[], tight: boolean, scale: number }} Frame */

/** Whether the author left each fold open. @type {Map<HTMLDetailsElement, boolean>} */
const wasOpen = new Map();

/** The children of an element, with each run of loose text wrapped in a block. @param {Element} parent @returns {Element[]} */
function childrenOf(parent) {
  /** @type {Node[][]} */
  const runs = [[]];
  for (const node of parent.childNodes) {
    const isBlock = node instanceof Element && getComputedStyle(node).display !== "inline";
    if (isBlock) runs.push([]);
    else runs[runs.length - 1].push(node);
  }
  for (const run of runs) {
    if (!run.some((node) => node instanceof Text && node.data.trim())) continue;
    const block = document.createElement("div");
    parent.insertBefore(block, run[0]);
    block.append(...run);
  }
  return [...parent.children].filter(
    (child) => !child.matches("script, style, [data-fitted]:is(table)"),
  );
}

/** @param {Element} element @param {Element[]} beside @returns {Unit[]} */
function unitsOf(element, beside) {
  if (element instanceof HTMLDetailsElement) return unitsOfFold(element, beside);
  const holdsFold =
    element.matches(DIVISIBLE) &&
    !element.matches("table, pre") &&
    element.querySelector("details");
  if (!element.matches(WRAPPERS) && !holdsFold) return [{ element, beside }];
  return childrenOf(element).flatMap((child) => unitsOf(child, beside));
}

/** A paragraph, or each item of a list, waits for a click. @param {Unit} unit @returns {Unit[]} */
function oneAtATime(unit) {
  const items = unit.element.matches("ul, ol") ? piecesOf(unit.element) : [];
  const units = items.length > 0 ? items.map((element) => ({ ...unit, element })) : [unit];
  return units.map((own) => ({ ...own, paused: true }));
}

/** A closed fold waits for a click, and each step of a proof has a frame to itself. @param {HTMLDetailsElement} fold @param {Element[]} beside @returns {Unit[]} */
function unitsOfFold(fold, beside) {
  if (!wasOpen.has(fold)) wasOpen.set(fold, fold.open);
  fold.open = true;
  const children = childrenOf(fold);
  const title = children.filter((child) => child.matches("summary"));
  const content = children.filter((child) => !title.includes(child));
  if (fold.matches(".nimlab-step")) {
    const next = [...fold.querySelectorAll(":scope > .nimlab-step > summary")];
    const body = {
      element: content[0],
      beside: [...beside, ...title, ...next],
      fresh: !wasOpen.get(fold),
    };
    return [body, ...content.slice(1).flatMap((step) => unitsOf(step, beside))];
  }
  const whole = content.flatMap((child) => unitsOf(child, [...beside, ...title]));
  const units = fold.closest(PROSE) && !wasOpen.get(fold) ? whole.flatMap(oneAtATime) : whole;
  if (units.length > 0)
    Object.assign(units[0], wasOpen.get(fold) ? { glued: true } : { paused: true });
  return [...title.map((element) => ({ element, beside })), ...units];
}

/** A cell's units, with what belongs together glued. @param {Cell} cell @returns {Unit[]} */
function unitsOfCell({ blocks, paused }) {
  const units = blocks.flatMap((block) => unitsOf(block, []));
  if (paused && units.length > 0) units[0].paused = true;
  return units.flatMap((unit) => {
    const proof = unit.element.closest(".nimlab-steps");
    if (!unit.fresh || !proof) return [unit];
    // Each step repeats its code and its heading.
    const above = units.filter(
      ({ element }) =>
        element.matches(CODE) ||
        (element === proof.previousElementSibling && element.matches(HEADINGS)),
    );
    const repeats = above.map((own) => ({ ...own, repeated: true, paused: false }));
    return [...repeats, unit].map((own, index) => ({
      ...own,
      fresh: index === 0,
      glued: index > 0,
    }));
  });
}

/** A heading is never parted from what it heads, but a repeated one can be left out. @param {Unit} unit */
const isTitle = ({ element, repeated }) => element.matches(HEADINGS) && !repeated;

/** @param {Unit} unit @param {Unit | undefined} before */
function glue(unit, before) {
  const { element } = unit;
  const isFormula = element.matches(
    "p:has(> :is(.katex-display, mjx-container[display]):only-child)",
  );
  const follows = isFormula || element.matches(".nimlab-note, .nimlab-formula");
  const leads = before?.element.matches(`${HEADINGS}, ${CODE}`) && !element.matches(CODE);
  const isIntroduced = element.matches(".nimlab-prose + :is(img, picture, div:has(> table))");
  if (before && !unit.fresh && (follows || leads || isIntroduced)) unit.glued = true;
  if (before && isTitle(before) && !unit.repeated)
    Object.assign(unit, { glued: true, fresh: false });
}

/** The lines of a listing, the rows of a table or the children of anything else. @param {Element} element @returns {Element[]} */
function piecesOf(element) {
  if (element instanceof HTMLTableElement) {
    const isHead = (/** @type {HTMLTableRowElement} */ row) =>
      row.rowIndex === 0 && !row.querySelector("td");
    return [...element.rows].filter((row) => !isHead(row));
  }
  if (element.matches("pre")) {
    if (!element.querySelector(":scope > .line")) {
      const lines = (element.textContent ?? "").split(/(?<=\n)/);
      const span = (/** @type {string} */ textContent) =>
        Object.assign(document.createElement("span"), { className: "line", textContent });
      element.replaceChildren(...lines.map(span));
    }
    return [...element.children];
  }
  if (!element.matches(DIVISIBLE) || element.matches(CODE)) return [];
  // A hidden item would not be counted.
  if (element instanceof HTMLOListElement)
    [...element.children].forEach((item, index) =>
      item.setAttribute("value", `${element.start + index}`),
    );
  const children = childrenOf(element);
  return children.length === 1 && children[0].children.length === 0 && !children[0].matches("pre")
    ? []
    : children;
}

/** The part of the window in which frames are shown. */
export class Room {
  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    this.size = { width: 0, height: 0 };
    /** @type {Set<Element>} */
    this.shown = new Set();
    element.classList.add("nimlab-room");
  }

  /** How much larger the screen is than the least one, which is 1024 × 720. */
  get unit() {
    return Math.max(0.7, Math.min(this.size.width / 1024, this.size.height / 720));
  }

  /** @param {number} scale @param {boolean} tight */
  scale(scale, tight) {
    const { style } = this.element;
    const whole = scale * this.unit;
    style.setProperty("--room-scale", `${whole}`);
    style.setProperty("--room-width", `${this.size.width / whole}px`);
    style.setProperty("--room-height", `${(this.size.height - BAR * this.unit) / whole}px`);
    this.element.toggleAttribute("data-tight", tight);
  }

  /** An element and its ancestors within the room. @param {Element} element @returns {Element[]} */
  path(element) {
    const parent = element.parentElement;
    // JupyterLab attaches a long notebook's cells a few at a time.
    return element === this.element ? [] : [element, ...(parent ? this.path(parent) : [])];
  }

  /** Hides these elements until a frame shows them. @param {Iterable<Element>} elements */
  claim(elements) {
    for (const element of elements)
      this.path(element).forEach((part) => part.toggleAttribute("data-part", true));
  }

  /** @param {Unit[]} units */
  reveal(units) {
    const paths = units
      .flatMap(({ element, beside }) => [element, ...beside])
      .map((part) => this.path(part));
    const shown = new Set(paths.flat());
    for (const part of this.shown) if (!shown.has(part)) part.removeAttribute("data-shown");
    for (const part of shown) part.toggleAttribute("data-shown", true);
    this.shown = shown;
    for (const fold of shown) {
      if (fold instanceof HTMLDetailsElement && wasOpen.has(fold))
        fold.open = [...fold.children].some(
          (child) => shown.has(child) && !child.matches("summary"),
        );
    }
  }

  /** Gives everything back its own look. @param {Element} within */
  release(within) {
    for (const part of [within, ...within.querySelectorAll("[data-part]")]) {
      if (part instanceof HTMLElement) part.style.removeProperty("--tallest");
      part.removeAttribute("data-part");
      part.removeAttribute("data-shown");
    }
    for (const fold of within.querySelectorAll("details")) {
      fold.open = wasOpen.get(fold) ?? fold.open;
      wasOpen.delete(fold);
    }
    unfit(within);
  }

  get overflows() {
    return this.element.scrollHeight > this.element.clientHeight + 1;
  }

  /** @param {Unit[]} units @param {boolean} tight */
  fits(units, tight, scale = LEAST) {
    this.scale(scale, tight);
    this.reveal(units);
    return !this.overflows;
  }

  /**
   * @param {Element[]} elements The cells of one slide.
   * @param {(element: Element) => Cell} read
   * @returns {Frame[]}
   */
  cut(elements, read) {
    this.reveal([]);
    this.scale(LEAST, false);
    elements.forEach((element) => this.release(element));
    const whole = elements.map((element) => ({ element, beside: [] }));
    this.reveal(whole);
    const units = elements.map(read).flatMap(unitsOfCell);
    elements.forEach((element) => fit(element, SMALL_PRINT));
    this.claim(elements);
    const queue = units.flatMap((unit) => {
      // A table that was too wide has given way to its bands.
      if (!unit.element.matches("table[data-fitted]")) return [unit];
      const bands = [];
      for (
        let next = unit.element.nextElementSibling;
        next?.matches("[data-band]");
        next = next.nextElementSibling
      )
        bands.push({ ...unit, element: next, paused: unit.paused && bands.length === 0 });
      return bands;
    });
    queue.forEach((unit, index) => glue(unit, queue[index - 1]));
    this.claim(queue.flatMap(({ element, beside }) => [element, ...beside]));
    const frames = this.pack(queue);
    // One scale for the whole slide, so that nothing jumps.
    const scale = SCALES.find(
      (own) => own === LEAST || frames.every((frame) => this.isRoomy(frame, own)),
    );
    return frames.map((frame) => ({ ...frame, scale: scale ?? LEAST }));
  }

  /** @param {Frame} frame @param {number} scale */
  isRoomy({ units, tight }, scale) {
    if (!this.fits(units, tight, scale)) return false;
    const inside = units.flatMap(({ element }) => [
      ...this.path(element),
      ...element.querySelectorAll(
        "div:has(> table), .katex-display, mjx-container[display], nimlab-board-1, nimlab-board-2",
      ),
    ]);
    // A board grows as it is played.
    return inside.every((part) => !part.shadowRoot && part.scrollWidth <= part.clientWidth + 1);
  }

  /** @param {Unit[]} queue @returns {Frame[]} */
  pack(queue) {
    /** @type {Frame[]} */
    const frames = [];
    while (queue.length > 0) {
      const end = queue.findIndex((unit, index) => index > 0 && !unit.glued);
      const group = queue.splice(0, end < 0 ? queue.length : end);
      const last = frames.at(-1);
      const wantsTight = group.some((unit) => unit.tight);
      // The slide's last lines are squeezed in, rather than left alone on a frame.
      const isEnd = queue.length === 0 && last && !this.fits([...last.units, ...group], false);
      const tight = Boolean(wantsTight || last?.tight || isEnd);
      if (last && !group[0].fresh && this.fits([...last.units, ...group], tight)) {
        Object.assign(last, { units: [...last.units, ...group], tight });
        continue;
      }
      const looks = wantsTight ? [true] : [false, true];
      const look = looks.find((own) => this.fits(group, own));
      const loosened = look === undefined && this.loosen(group);
      if (look === undefined && !loosened) this.shrink(group);
      if (loosened) queue.unshift(...loosened);
      else frames.push({ units: group, tight: look ?? true, scale: LEAST });
    }
    return frames.length > 0 ? frames : [{ units: [], tight: false, scale: LEAST }];
  }

  /** Makes the pictures of a group just small enough for a frame. If none is, it scrolls. @param {Unit[]} group */
  shrink(group) {
    const elements = group.map(({ element }) => /** @type {HTMLElement} */ (element));
    for (const { shadowRoot } of elements.flatMap((own) => [own, ...own.querySelectorAll("*")]))
      if (shadowRoot) shadowRoot.adoptedStyleSheets = [BOARD_PICTURES];
    const limit = (/** @type {string} */ height) =>
      elements.forEach(({ style }) => style.setProperty("--tallest", height));
    for (const share of SHRINKING) {
      limit(`calc(var(--room-height) * ${share})`);
      if (this.fits(group, true)) return;
    }
    limit("");
  }

  /** A group that is too large for any frame, in smaller parts, if it has any. @param {Unit[]} group @returns {Unit[] | undefined} */
  loosen(group) {
    const start = Math.max(
      0,
      group.findIndex((unit) => !isTitle(unit)),
    );
    const [first, second, ...others] = group.slice(start);
    const parted = second && [
      ...group.slice(0, start),
      ...(first.repeated ? [] : [first]),
      { ...second, glued: false, fresh: first.repeated && first.fresh },
      ...others,
    ];
    const heights = group.map(({ element }) => element.getBoundingClientRect().height);
    const index = heights.indexOf(Math.max(...heights));
    const leads = index > start && (first.repeated || first.element.matches(CODE));
    if (leads && (first.repeated || this.fits(group.slice(start + 1), true))) return parted;
    this.reveal(group);
    const [unit, after] = [group[index], group.slice(index + 1)];
    const pieces = piecesOf(unit.element);
    if (pieces.length === 0) return parted;
    this.claim(pieces);
    // Each part of a table keeps its caption.
    const isTable = unit.element.matches("table, div:has(> table)");
    const captions = after.filter(({ element }) => isTable && element.matches(".nimlab-note"));
    const beside = [...unit.beside, ...captions.map(({ element }) => element)];
    const units = pieces.map((element, place) => ({
      ...(place === 0 ? unit : {}),
      element,
      beside,
      tight: unit.tight || isTable,
    }));
    units.forEach((own, place) => glue(own, units[place - 1]));
    return [...group.slice(0, index), ...units, ...after.filter((own) => !captions.includes(own))];
  }
}
