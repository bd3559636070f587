// The board on the page. Each one keeps its state and styles in its own shadow tree.
import { changedBy, movesMadeBy, offerMoves, once, onlyMove } from "./gestures.js";
import { Match } from "./match.js";
import { Sheet } from "./sheet.js";

/** @param {string} tag @param {string} className @param {(Node | string)[]} children @returns {HTMLElement} */
function html(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/** @param {string} label @param {(event: MouseEvent) => void} onclick @param {object} more @returns {HTMLElement} */
function button(label, onclick, more = {}) {
  return Object.assign(html("button", "", label), { onclick, name: label }, more);
}

const MODES = ["You start", "The computer starts", "Two people"];

class Table {
  /** @param {BoardData} data @param {ShadowRoot} root */
  constructor(data, root) {
    this.data = data;
    this.root = root;
    this.mode = Number(data.computerStarts === true);
    this.showing = false;
    this.match = new Match(data);
    /** The pieces of a move that is not finished. @type {{ sheet: object, spots: number[] } | undefined} */
    this.chosen = undefined;
    /** @type {Move | undefined} */
    this.hinted = undefined;
    this.hint = "";
    this.main = html("div", "main");
    this.status = Object.assign(html("p", "status"), { role: "status" });
    this.log = Object.assign(html("ol", "log"), { ariaLive: "polite" });
    root.append(html("div", "board", this.main, this.status, this.log));
    this.restart();
  }

  restart() {
    this.match = new Match(this.data);
    this.proceed();
  }

  /** Lets the computer move if it is its turn, and draws the result. */
  proceed() {
    const { match } = this;
    if (this.mode < 2 && match.turns.length % 2 !== this.mode && match.moves().length > 0)
      match.reply();
    [this.chosen, this.hinted, this.hint] = [undefined, undefined, ""];
    this.draw();
  }

  /** @param {Move} move @param {number[] | undefined} spots */
  play(move, spots) {
    this.match.play(move, { spots });
    this.proceed();
  }

  /** Plays as soon as the chosen pieces can mean only one move. @param {object} sheet @param {number[]} spots @param {Way[]} ways */
  choose(sheet, spots, ways) {
    const move = onlyMove(ways, spots);
    if (move) return this.play(move, spots);
    this.chosen = spots.length > 0 ? { sheet, spots } : undefined;
    this.draw();
  }

  undo() {
    if (this.match.turns.at(-1)?.byComputer) this.match.undo();
    this.match.undo();
    this.proceed();
  }

  giveHint() {
    [this.hinted] = this.match.winningMoves();
    this.hint = this.hinted
      ? ` Hint: ${this.match.words(this.hinted)}.`
      : " Hint: against best play, every move loses.";
    this.draw();
  }

  /** @param {number} turn @returns {string} */
  player(turn) {
    if (this.mode === 2) return `Player ${1 + (turn % 2)}`;
    return turn % 2 === this.mode ? "You" : "The computer";
  }

  /** @returns {string} */
  advice() {
    if (this.chosen) {
      const choices = [".next", ".play"].map((kind) => this.main.querySelector(kind));
      const ways = ["click another of the marked pieces", "press the move's button"];
      return `: ${ways.filter((_, index) => choices[index]).join(", or ")}`;
    }
    const { match, data } = this;
    const kinds = match.moves().map(({ part }) => data.kinds[match.node(part)[1]][1]);
    return match.turns.length < 2 ? `: click ${[...new Set(kinds)].join("; or ")}` : "";
  }

  /** @returns {string} */
  statusLine() {
    const { match, data } = this;
    const turn = match.turns.length;
    if (match.moves().length === 0) {
      const winner = this.player(data.misere ? turn : turn + 1);
      return `${this.player(turn)} cannot move. ${winner} ${winner === "You" ? "win" : "wins"}.`;
    }
    const outcome = match.isWin()
      ? "N: the player to move can win"
      : "P: the player to move loses against best play";
    const verdict = this.showing
      ? ` The position is ${data.valuesOffered ? `*${match.value()}, so it is ` : ""}${outcome}.`
      : "";
    return `${this.mode === 2 ? `${this.player(turn)} to move` : "Your move"}${this.advice()}.${verdict}${this.hint}`;
  }

  /** @returns {HTMLElement} */
  controls() {
    const { match, data } = this;
    const offered = data.computerStarts === null ? MODES.slice(0, data.claim ? 2 : 3) : [];
    const modes = offered.map((label, mode) => {
      const start = () => {
        this.mode = mode;
        this.restart();
      };
      return button(label, start, { ariaPressed: String(mode === this.mode) });
    });
    const toggle = () => {
      this.showing = !this.showing;
      this.draw();
    };
    const shown = `${this.showing ? "Hide" : "Show"} ${data.valuesOffered ? "values" : "who wins"}`;
    return html(
      "div",
      "controls",
      ...(modes.length > 0 ? [html("span", "modes", ...modes)] : []),
      button("Undo", () => this.undo(), { disabled: match.turns.every((turn) => turn.byComputer) }),
      button("Hint", () => this.giveHint(), { disabled: match.moves().length === 0 }),
      button(shown, toggle, { name: "toggle" }),
      button("Restart", () => this.restart()),
    );
  }

  /** @param {Move} move @param {number} spot @returns {number[]} */
  changes(move, spot) {
    const { data, match } = this;
    const picture = (/** @type {Part} */ { node }) => data.nodes[node][3] ?? [0, 0, 0];
    const after = match.leaves(move).map(picture);
    return changedBy(data.stamps, picture(match.parts[move.part]), after, spot);
  }

  /** @param {object} place @param {Picture[]} pictures @param {Way[]} ways @returns {SVGElement} */
  picture(place, pictures, ways) {
    const { match, hinted } = this;
    const [backdrop] = this.data.tallies[match.value()] ?? [];
    const sheet = new Sheet(this.data, backdrop ? [backdrop, ...pictures] : pictures);
    const chosen = this.chosen?.sheet === place ? this.chosen.spots : [];
    const hint = ways.find(
      ({ move }) => move.part === hinted?.part && move.option === hinted.option,
    );
    const last = match.turns.at(-1);
    if (last && pictures[0][2] && last.before[last.move.part].sheet === place)
      sheet.light(last.spots ?? match.gestures(last.move, last.before)[0] ?? [], "recent");
    sheet.light(hint?.spots ?? [], "hinted");
    offerMoves(sheet, ways, chosen, {
      words: (move) => match.words(move),
      name: (spot) => `${this.data.spots[spot][1]} of ${match.place(ways[0].move.part)}`,
      changes: (move, spot) => this.changes(move, spot),
      choose: (spots) => this.choose(place, spots, ways),
    });
    return sheet.element;
  }

  /** The parts that share a picture, with buttons for the moves that it lacks. @param {object} place @returns {HTMLElement} */
  component(place) {
    const { match, data } = this;
    const parts = match.parts.filter(({ sheet }) => sheet === place);
    const nodes = parts.map(({ node }) => data.nodes[node]);
    const moves = match.moves().filter(({ part }) => match.parts[part].sheet === place);
    const ways = moves.flatMap((move) => match.gestures(move).map((spots) => ({ move, spots })));
    const pictures = nodes.flatMap(([, , , picture]) => (picture ? [picture] : []));
    const chosen = this.chosen?.sheet === place ? this.chosen.spots : undefined;
    const listed = chosen
      ? movesMadeBy(ways, chosen)
      : moves.filter((move) => match.gestures(move).length === 0);
    const buttons = listed.map((move) =>
      button(
        match.words(move, false),
        once(() => this.play(move, chosen)),
        { className: chosen ? "play" : "" },
      ),
    );
    const values = nodes.map(([, , value]) => `*${value}`).join(" + ");
    return html(
      "div",
      pictures[0]?.[2] ? "part framed" : "part",
      html(
        "span",
        pictures.length > 0 ? "label spoken" : "label",
        nodes.map(([label]) => label).join(" + "),
      ),
      ...(pictures.length > 0 ? [html("div", "paper", this.picture(place, pictures, ways))] : []),
      ...(this.showing && data.valuesOffered ? [html("span", "value", values)] : []),
      html("div", "choices", ...buttons),
    );
  }

  /** @returns {HTMLElement[]} */
  tally() {
    const [, picture, alt] = this.data.tallies[this.match.value()] ?? [];
    if (!picture) return [];
    const sheet = Object.assign(new Sheet(this.data, [picture]).element, {
      role: "img",
      ariaLabel: alt,
    });
    return [html("div", "tally", html("div", "paper", sheet))];
  }

  draw() {
    const { match, data } = this;
    const focused = /** @type {HTMLElement | null} */ (this.root.activeElement);
    const byKeyboard = focused?.matches(":focus-visible");
    const sides = (data.sides ?? [""]).map((name, side) => {
      const places = new Set(
        match.parts.filter((part) => part.side === side).map((part) => part.sheet),
      );
      const parts = [...places].map((place) => this.component(place));
      return html("div", "side", html("b", "name", name), ...parts, ...this.tally());
    });
    const claim = data.claim
      ? [html("p", "claim", html("b", "", "Try to refute this: "), data.claim)]
      : [];
    const title = html(
      "p",
      "title",
      html("code", "", data.title),
      ` under ${data.convention}. ${data.rules}`,
    );
    const scrolled = [...this.main.querySelectorAll(".paper")].map((paper) => paper.scrollLeft);
    this.main.replaceChildren(title, ...claim, this.controls(), html("div", "sides", ...sides));
    // Scrolling lays out the whole page, so it is done only where it is needed.
    this.main
      .querySelectorAll(".paper")
      .forEach((paper, index) => scrolled[index] && paper.scrollTo(scrolled[index], 0));
    // Heaps shrink together on a narrow screen, so that their stones stay in columns.
    const heaps = match.parts.map(({ node }) => data.nodes[node][3] ?? [0, 0, 0]);
    const widest = Math.max(1, ...heaps.map(([width, , isFramed]) => (isFramed ? 0 : width)));
    this.main.style.setProperty("--widest", String(widest));
    this.status.textContent = this.statusLine();
    const lines = match.turns.map(({ words, step, reason }, turn) =>
      html(
        "li",
        "",
        `${this.player(turn)}: ${words}. `,
        html("b", "", step ? `${step}. ` : ""),
        reason ?? "",
      ),
    );
    this.log.replaceChildren(...lines.slice(-2));
    this.log.setAttribute("start", String(Math.max(lines.length - 1, 1)));
    if (focused) this.refocus(byKeyboard ? focused : undefined);
  }

  /** Drawing replaces the focused element. After a click, the keys go back to the notebook. @param {HTMLElement | undefined} old */
  refocus(old) {
    const name = old?.getAttribute("name");
    const wishes = [
      name ? `[name="${CSS.escape(name)}"]:enabled` : ".chosen",
      ".part .open, .part button",
      "[name=Restart]",
    ];
    const inside = wishes
      .map((wish) => [...this.main.querySelectorAll(wish)])
      .find((all) => all.length);
    const same = inside?.find((piece) =>
      piece.matches(`.chosen[data-spot="${old?.dataset.spot}"]`),
    );
    const target = old ? (same ?? inside?.[0]) : this.root.host.closest("[tabindex]");
    if (target instanceof HTMLElement || target instanceof SVGElement)
      target.focus({ preventScroll: true });
  }
}

/** Enter and Space alone press what has the focus. All other keys belong to the notebook or the slides. @param {KeyboardEvent} event */
function pressByKey(event) {
  const [target] = event.composedPath();
  const isModified = event.shiftKey || event.ctrlKey || event.metaKey || event.altKey;
  if (!(event.target instanceof BoardElement) || isModified) return;
  if (event.key !== "Enter" && event.key !== " ") return;
  event.preventDefault();
  event.stopPropagation();
  if (!event.repeat) target.dispatchEvent(new MouseEvent("click"));
}

class BoardElement extends HTMLElement {
  connectedCallback() {
    // While a page is being parsed, an element is connected before its children exist.
    if (document.readyState === "loading")
      document.addEventListener("DOMContentLoaded", () => this.start());
    else this.start();
  }

  start() {
    const [data, style] = ["script", "style"].map((tag) => this.querySelector(tag)?.textContent);
    if (this.shadowRoot || !data || !style) return;
    const root = this.attachShadow({ mode: "open" });
    root.append(html("style", "", style));
    new Table(JSON.parse(data), root);
  }
}

if (!customElements.get("nimlab-board-2")) {
  customElements.define("nimlab-board-2", BoardElement);
  // Jupyter listens on the document, which hears a key after the window does.
  addEventListener("keydown", pressByKey, true);
}
