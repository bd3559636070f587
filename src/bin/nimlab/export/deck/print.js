// Prints a deck with a page for each frame, and any notes after their slide.

const PAGE = { width: 1280, height: 720 };

/** @param {string} className @param {Node[]} children */
function printed(className, ...children) {
  const element = Object.assign(document.createElement("div"), { className });
  element.append(...children);
  return element;
}

/** A copy of what the room shows. @param {Element} element @returns {Node} */
function copyOfShown(element) {
  if (!element.querySelector("[data-part]")) return element.cloneNode(true);
  const copy = element.cloneNode();
  for (const node of element.childNodes) {
    if (!(node instanceof Element)) copy.appendChild(node.cloneNode());
    else if (node.matches(":not([data-part]), [data-shown]")) copy.appendChild(copyOfShown(node));
  }
  return copy;
}

/** @param {import("./show.js").Show} show @returns {HTMLElement} */
export function printedDeck(show) {
  const { room } = show;
  show.survey(PAGE.width, PAGE.height);
  const pages = show.slides.flatMap((slide, index) => {
    const frames = show.framesOf(slide).map(({ units, tight, scale }) => {
      // Paper cannot scroll.
      for (let own = scale; !room.fits(units, tight, own) && own > 0.2;) own *= 0.95;
      const [title, number] = [document.title, `${index + 1}`].map((text) =>
        printed("", new Text(text)),
      );
      return printed(
        "printed-frame",
        copyOfShown(room.element),
        printed("nimlab-bar", title, number),
      );
    });
    const notes = slide.notes.map((note) => note.cloneNode(true));
    return notes.length > 0 ? [...frames, printed("printed-notes", ...notes)] : frames;
  });
  return printed("printed-deck", ...pages);
}
