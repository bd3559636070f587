// The lecturer's notes, in a window of their own for the screen that the hall does not see.

export class Notes {
  /** @param {import("./show.js").Show} show */
  constructor(show) {
    this.show = show;
    /** @type {Window | null} */
    this.window = null;
  }

  open() {
    this.window = window.open("", "nimlab-notes", "popup,width=640,height=480");
    if (!this.window) return;
    const { head, body } = this.window.document;
    head.replaceChildren(
      ...[...document.querySelectorAll("head style")].map((own) => own.cloneNode(true)),
    );
    body.style.cssText = "padding: 1em; font-size: 22px";
    this.window.document.title = `Notes: ${document.title}`;
    // The clicker works whichever window has the keys.
    this.window.onkeydown = (event) => this.show.press(event);
    this.update();
  }

  update() {
    if (!this.window || this.window.closed) return;
    const { slides, slide, counter } = this.show;
    const place = Object.assign(document.createElement("h2"), { textContent: counter.textContent });
    const notes = slides[slide].notes.map((note) => note.cloneNode(true));
    this.window.document.body.replaceChildren(place, ...(notes.length > 0 ? notes : ["No notes."]));
  }
}
