// Moves that are picked on a position's pictures, by the clicks that play them on a board.
import { changedBy, movesMadeBy } from "../../../../view/play/gestures.js";
import { offerMoves, onlyMove } from "../../../../view/play/gestures.js";
import { Sheet } from "../../../../view/play/sheet.js";
import { make } from "../live/dom.js";
import { Picked } from "./picks.js";

export class MoveControl {
  /** The pieces of a move that is not finished. @type {{ part: OfferedPart, spots: number[] } | undefined} */
  #chosen;
  /** The pieces by which each move was last picked. @type {Map<OfferedMove, number[]>} */
  #clicked = new Map();

  /** @param {MoveControls} controls @param {(text: string) => void} changed */
  constructor(controls, changed) {
    this.controls = controls;
    this.moves = controls.parts.flatMap((part) => part.moves);
    const texts = this.moves.map((move) => move.text);
    this.picked = new Picked(controls, texts, changed);
    this.views = controls.parts.map((part) => this.#view(part));
    this.advice = make("p", { className: "advice", role: "status" });
    this.list = make("ul", { className: "picks" });
    const sides = make("div", { className: "sides" });
    sides.append(make("div", { className: "side" }, ...this.views.map((view) => view.element)));
    const widths = controls.parts.map(({ picture }) => (picture && !picture[2] ? picture[0] : 1));
    sides.style.setProperty("--widest", `${Math.max(1, ...widths)}`);
    const style = document.querySelector("style[data-picker]")?.textContent + controls.colours;
    this.none = controls.none && this.picked.button(controls.none);
    this.element = make("div", { className: "form-moves" });
    const root = this.element.attachShadow({ mode: "open", clonable: true });
    root.append(make("style", {}, style), sides, this.advice, this.list, this.none ?? "");
    sides.onkeydown = (event) => {
      if (!(event.target instanceof SVGElement) || !["Enter", " "].includes(event.key)) return;
      event.preventDefault();
      if (!event.repeat) event.target.dispatchEvent(new MouseEvent("click"));
    };
  }

  /** @param {OfferedPart} part */
  #view(part) {
    const sheet = part.picture && new Sheet(this.controls, [part.picture]);
    const ways = part.moves.flatMap((move) => move.gestures.map((spots) => ({ move, spots })));
    const undrawn = part.moves.filter((move) => move.gestures.length === 0);
    const buttons = undrawn.map(({ words, text }) => this.picked.button([words, text]));
    const endings = make("div", { className: "choices" });
    const element = make(
      "div",
      { className: part.picture?.[2] ? "part framed" : "part" },
      make("span", { className: sheet ? "label spoken" : "label" }, part.label),
      sheet ? make("div", { className: "paper" }, sheet.element) : "",
      make("div", { className: "choices" }, ...buttons),
      endings,
    );
    return { part, sheet, ways, endings, element };
  }

  /** @param {OfferedPart} part @param {number[]} spots @param {OfferedMove} [move] */
  #choose(part, spots, move) {
    this.#chosen = move || spots.length === 0 ? undefined : { part, spots };
    if (!move) return this.#draw();
    this.#clicked.set(move, spots);
    this.picked.toggle(move.text);
  }

  /** @param {string} text */
  show(text) {
    const isPicked = this.picked.show(text);
    this.#chosen = undefined;
    this.#draw();
    return isPicked;
  }

  #draw() {
    const { stamps, spots: names, between, parts } = this.controls;
    const picked = this.picked.texts.flatMap((text) => {
      const alike = this.moves.filter((move) => move.text === text);
      return alike.find((move) => this.#clicked.has(move)) ?? alike.slice(0, 1);
    });
    for (const { part, sheet, ways, endings } of this.views) {
      if (!sheet) continue;
      /** @type {Mover<OfferedMove>["changes"]} */
      const changes = (move, spot) =>
        changedBy(stamps, part.picture ?? [0, 0, 0], move.leaves, spot);
      const chosen = this.#chosen?.part === part ? this.#chosen.spots : [];
      const lit = picked.filter((move) => part.moves.includes(move) && chosen.length === 0);
      const spots = lit.flatMap((move) => {
        const own = this.#clicked.get(move) ?? move.gestures[0] ?? [];
        return between || own.length !== 1 ? own : changes(move, own[0]);
      });
      sheet.light(spots, "picked");
      sheet.light([], "touched");
      offerMoves(sheet, ways, chosen, {
        words: (move) => move.words,
        name: (spot) => `${names[spot][1]} of ${part.place}`,
        changes,
        choose: (spots) => this.#choose(part, spots, onlyMove(ways, spots)),
      });
      const buttons = movesMadeBy(ways, chosen).map((move) => {
        const onclick = () => {
          this.#choose(part, chosen, move);
          sheet.pieces.get(chosen[0])?.focus({ preventScroll: true });
        };
        return make("button", { className: "play", onclick }, move.words);
      });
      endings.replaceChildren(...buttons);
    }
    const clicks = new Set(parts.filter((part) => part.moves.length > 0).map((own) => own.click));
    const opening = `${between ? "For each move, click" : "Click"} ${[...clicks].join("; or ")}.`;
    const canEnd = this.views.some(({ endings }) => endings.hasChildNodes());
    const ending = `Click another of the marked pieces${canEnd ? ", or press the move's button" : ""}.`;
    this.advice.textContent = this.#chosen ? ending : clicks.size > 0 ? opening : "";
    this.list.replaceChildren(...picked.map((move) => this.#listed(move)));
  }

  /** @param {OfferedMove} move */
  #listed({ words, text }) {
    const onclick = () => {
      this.picked.changed(
        this.picked.texts.filter((own) => own !== text).join(this.controls.between ?? ""),
      );
      this.none?.focus({ preventScroll: true });
    };
    const remove = make("button", { ariaLabel: `Take back: ${words}`, onclick }, "×");
    return make("li", {}, make("span", {}, `${words}: `, make("code", {}, text)), remove);
  }
}
