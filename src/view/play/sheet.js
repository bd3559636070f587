// One picture on the board. It shows the stamps that Rust drew, and reports clicks on them.

/** @param {Picture} picture @returns {number[]} */
export function stampsOf([, , , ...runs]) {
  return runs.flatMap((first, index) =>
    index % 2 ? [] : Array.from({ length: runs[index + 1] }, (_, step) => first + step),
  );
}

export class Sheet {
  /** Lays the pictures of a position's parts over each other. @param {Pick<BoardData, "stamps" | "spots">} data @param {Picture[]} pictures */
  constructor(data, pictures) {
    const [width, height] = pictures[0];
    const stamps = [...new Set(pictures.flatMap(stampsOf))].map((stamp) => data.stamps[stamp]);
    const inPlay = new Set(stamps.filter((stamp) => !stamp[3]).map((stamp) => stamp[1]));
    const shown = stamps.filter(([, spot, , isSpent]) => !isSpent || !inPlay.has(spot));
    const markup = shown.map(([svg, spot, halo]) =>
      spot === undefined
        ? svg
        : `<g class="piece ${data.spots[spot][0]}" data-spot="${spot}">${svg}<g class="halo">${halo}</g></g>`,
    );
    this.element = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    this.element.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.element.style.setProperty("--width", String(width));
    this.element.innerHTML = markup.join("");
    const pieces = /** @type {SVGElement[]} */ ([...this.element.querySelectorAll(".piece")]);
    this.pieces = new Map(pieces.map((piece) => [Number(piece.dataset.spot), piece]));
  }

  /** Gives a class to these pieces and no others. @param {number[]} spots @param {string} mark */
  light(spots, mark) {
    for (const [spot, piece] of this.pieces) piece.classList.toggle(mark, spots.includes(spot));
  }

  /** Scrolls a picture that is wider than its place, if no piece that can be clicked is in sight. */
  reveal() {
    const paper = this.element.parentElement;
    if (!paper || paper.scrollWidth <= paper.clientWidth) return;
    const { left, width } = paper.getBoundingClientRect();
    const offsets = [...paper.querySelectorAll(".open")].map(
      (piece) => piece.getBoundingClientRect().left - left,
    );
    if (offsets.length > 0 && !offsets.some((offset) => offset >= 0 && offset < 0.8 * width))
      paper.scrollBy(Math.min(...offsets) - 0.2 * width, 0);
  }

  /** @param {number} spot @param {string} label @param {(event: MouseEvent) => void} onclick @param {() => number[]} preview */
  open(spot, label, onclick, preview) {
    const piece = this.pieces.get(spot);
    if (!piece) return;
    piece.classList.add("open");
    Object.assign(piece, { role: "button", tabIndex: 0, ariaLabel: label, onclick });
    piece.ariaPressed = piece.matches(".chosen, .picked") ? "true" : null;
    piece.onpointerenter = piece.onfocus = () => this.light(preview(), "touched");
    piece.onpointerleave = piece.onblur = () => this.light([], "touched");
  }
}
