// One question as a form. Its answer is a text, however it was given, and the engine judges that.
import { make } from "../live/dom.js";
import { engine } from "../live/engine.js";
import { CellControl } from "./cells.js";
import { MoveControl } from "./moves.js";
import { offerControl } from "./picks.js";

const QUESTION_CHANGED = "This question has changed since you answered it. Look at it again.";

/** The engine's reply, or an error with its refusal. @param {object} request */
export async function askOrFail(request) {
  const reply = await engine.ask(request);
  if (reply.fault) throw new Error(reply.fault);
  return reply;
}

/** @param {unknown} error */
export function faultNote(error) {
  return make("p", { className: "form-fault" }, error instanceof Error ? error.message : "");
}

export class QuestionForm {
  /** @type {Control | undefined} */
  #control;
  #text = "";
  /** The answer that the response on the page is about. @type {string | undefined} */
  #judged;
  #hints = 0;
  #showsSolution = false;

  /**
   * @param {HTMLElement} element It may hold the question's words, in a `.form-asked`.
   * @param {FormSetting} setting @param {Keeper} keeper
   */
  constructor(element, { source, form, given, name }, keeper) {
    this.element = element;
    this.source = source;
    this.keeper = keeper;
    this.name = name;
    this.form = form;
    /** A drill is known by its first question. */
    this.mark = form.mark;
    this.number = source.number ?? 0;
    this.given = given ? { [this.number]: { text: given, mark: this.#attemptMark } } : {};
    this.asked = element.querySelector(".form-asked") ?? make("div", {});
    this.notice = make("p", { className: "form-notice", hidden: true }, QUESTION_CHANGED);
    this.body = make("div", {});
    this.field = make(form.lines > 1 ? "textarea" : "input", {});
    this.typing = make("label", { className: "form-typing" });
    const press = (/** @type {string} */ label, /** @type {() => void} */ onclick) =>
      make("button", { type: "button", onclick }, label);
    this.buttons = {
      check: press(form.isJudged ? "Check" : "Confirm", () => this.check()),
      next: press("Next question", () => this.#next()),
      hint: press("Hint", () => this.#help(this.#hints + 1, this.#showsSolution)),
      solution: press("Solution", () => this.#help(this.#hints, !this.#showsSolution)),
      type: press("Type instead", () => this.#startTyping()),
      clear: press("Clear", () => this.#clear()),
    };
    this.buttons.check.className = "form-main";
    this.buttons.type.className = this.buttons.clear.className = "form-link";
    this.tally = make("span", { className: "form-note", role: "status" });
    this.response = make("div", { className: "form-response" });
    this.helps = make("div", { className: "form-help", ariaLive: "polite" });
    const bar = make("div", { className: "form-bar" }, ...Object.values(this.buttons), this.tally);
    const answer = make("div", { className: "form-answer" }, this.body, this.typing, bar);
    Object.assign(element, { role: "group", ariaLabel: name });
    element.replaceChildren(this.asked, this.notice, answer, this.response, this.helps);
    this.#pose();
    const latest = Math.max(this.number, ...Object.keys(this.#attempts).map(Number));
    if (source.number !== undefined && latest > this.number) this.#turnTo(latest);
  }

  get #attemptMark() {
    return `${this.mark}/${this.form.mark}`;
  }

  /** @returns {Attempts} */
  get #attempts() {
    return { ...this.given, ...this.keeper.get() };
  }

  /** Those at the question as it now is. */
  get #counted() {
    const all = Object.values(this.#attempts);
    return all.filter(({ mark, text }) => text && mark.startsWith(`${this.mark}/`));
  }

  /** The response's first line, which is all that a small screen is scrolled for. */
  get #verdict() {
    return this.response.querySelector(".nimlab > *") ?? this.response;
  }

  get text() {
    return this.#attempts[this.number]?.text ?? "";
  }

  /** The response to its answer, as a notebook's output. */
  get output() {
    const said = this.text && this.response.querySelector(".nimlab");
    if (!(said instanceof HTMLElement)) return undefined;
    return { "text/html": said.outerHTML, "text/plain": said.innerText };
  }

  get isDone() {
    return this.#counted.some((attempt) => attempt.isDone);
  }

  get standing() {
    const tried = this.#counted;
    if (tried.length < 2) return tried[0] ? (tried[0].standing ?? "not checked") : "not answered";
    return `${tried.filter((attempt) => attempt.isDone).length} of ${tried.length} right`;
  }

  /** Builds the controls of the present question. */
  #pose() {
    const { controls, picture, format, lines, isNumber, isProof, isJudged } = this.form;
    const isOneClick = controls?.kind === "offers" && !controls.between;
    const entered = (/** @type {string} */ text) => this.enter(text);
    // Where a slip of the finger brings no verdict, each click is confirmed at once.
    const picked = (/** @type {string} */ text) => {
      this.enter(text);
      if (text && (isOneClick || !isJudged)) this.check();
    };
    this.#control = undefined;
    if (controls?.kind === "offers") this.#control = offerControl(controls, picked);
    if (controls?.kind === "moves") this.#control = new MoveControl(controls, picked);
    if (controls?.kind === "cells")
      this.#control = new CellControl(controls, entered, () => this.check());
    const shown = make("div", { innerHTML: picture });
    this.body.replaceChildren(shown, this.#control?.element ?? "");

    const { field } = this;
    Object.assign(field, { autocomplete: "off", spellcheck: isProof, dir: "auto" });
    if (!isProof) Object.assign(field, { autocapitalize: "off", className: "form-short" });
    if (field instanceof HTMLTextAreaElement) field.rows = lines;
    field.inputMode = isNumber ? "numeric" : "";
    field.oninput = () => this.enter(field.value);
    field.onkeydown = (event) => {
      const isWhole = field instanceof HTMLInputElement || event.shiftKey;
      if (event.key !== "Enter" || !isWhole || event.isComposing) return;
      event.preventDefault();
      this.check();
    };
    this.typing.replaceChildren(make("span", { className: "form-note" }, format), field);
    this.typing.hidden = Boolean(this.#control);
    this.needsCheck = !this.#control || controls?.kind === "cells" || (isJudged && !isOneClick);
    this.helps.replaceChildren();
    this.response.replaceChildren();
    [this.#hints, this.#showsSolution, this.#judged] = [0, false, undefined];
    this.refresh();
  }

  /** Shows what is stored, which another tab may have changed. */
  refresh() {
    const attempt = this.#attempts[this.number];
    const isStale = Boolean(attempt?.text) && attempt.mark !== this.#attemptMark;
    this.notice.hidden = !isStale;
    this.#show(this.text);
    const isChecked = attempt?.standing || (attempt && attempt === this.given[this.number]);
    if (isChecked && !isStale && this.#judged !== this.text) this.check(true);
  }

  /** @param {string} text */
  #show(text) {
    this.#text = text;
    // A field of one line would drop the breaks.
    const typed = this.field instanceof HTMLInputElement ? text.replaceAll("\n", "; ") : text;
    if (this.field.value !== typed) this.field.value = typed;
    if (this.#control?.show(text) === false) this.typing.hidden = false;
    if (this.#judged !== undefined && this.#judged !== text) {
      this.#judged = undefined;
      this.response.replaceChildren();
    }
    this.#settle();
  }

  #settle() {
    const { check, next, hint, solution, type, clear } = this.buttons;
    const isDrill = this.source.number !== undefined;
    check.hidden = !this.needsCheck && this.typing.hidden;
    next.hidden = !isDrill;
    hint.hidden = this.form.hints === 0;
    hint.textContent = this.#hints > 0 ? "Another hint" : "Hint";
    hint.ariaDisabled = `${this.#hints >= this.form.hints}`;
    solution.hidden = !this.form.hasSolution;
    solution.ariaExpanded = `${this.#showsSolution}`;
    clear.hidden = !this.#control || !this.#text;
    type.hidden = !this.typing.hidden;
    const judged = this.#counted.filter((attempt) => attempt.standing);
    const tally = `${judged.filter((attempt) => attempt.isDone).length} of ${judged.length} right`;
    const told = isDrill && judged.length > 0 ? tally : "";
    if (this.tally.textContent !== told) this.tally.textContent = told;
    this.element.dispatchEvent(new CustomEvent("nimlab-answer", { bubbles: true }));
  }

  /** @param {Element} [wanted] What the reader has asked to see. */
  #grown(wanted) {
    this.#settle();
    const detail = { isUnasked: !wanted };
    this.element.dispatchEvent(new CustomEvent("nimlab-shown", { bubbles: true, detail }));
    // A slide is cut again first.
    requestAnimationFrame(() => wanted?.scrollIntoView({ block: "nearest" }));
  }

  /** @param {Omit<Attempt, "mark">} attempt */
  #keep(attempt) {
    const kept = { ...attempt, mark: this.#attemptMark };
    this.keeper.set({ ...this.keeper.get(), [this.number]: kept });
    this.notice.hidden = true;
  }

  /** @param {string} text */
  enter(text) {
    this.#keep({ text });
    this.#show(text);
  }

  /** @param {string} ask @param {object} more */
  #ask(ask, more) {
    const number = this.source.number === undefined ? undefined : this.number;
    return askOrFail({ ask, ...this.source, number, ...more });
  }

  /** @param {boolean} isQuiet Whether the reader has not just asked for it. */
  async check(isQuiet = false) {
    const [text, { form }] = [this.#text, this];
    const isPresent = () => text === this.text && form === this.form && this.element.isConnected;
    this.response.ariaLive = isQuiet ? "off" : "polite";
    this.#judged = text;
    try {
      const { html, standing, isDone } = await this.#ask("answer", { text });
      if (!isPresent()) return;
      this.#keep({ text, standing, isDone });
      // The engine would say how to type it.
      if (!text && this.typing.hidden) this.response.textContent = "Give an answer first.";
      else this.response.innerHTML = html;
    } catch (error) {
      if (isPresent()) this.response.replaceChildren(faultNote(error));
    }
    this.#grown(isQuiet ? undefined : this.#verdict);
  }

  /** @param {number} hints @param {boolean} solution */
  async #help(hints, solution) {
    const { form } = this;
    try {
      const { html } = await this.#ask("help", { hints, solution });
      if (form !== this.form) return;
      [this.#hints, this.#showsSolution] = [hints, solution];
      this.helps.innerHTML = html;
    } catch (error) {
      this.helps.replaceChildren(faultNote(error));
    }
    const place = solution ? Math.min(hints, form.hints) + 1 : hints;
    this.#grown(
      this.helps.querySelector(`.nimlab > :nth-child(${place})`) ?? this.buttons.solution,
    );
  }

  #clear() {
    this.enter("");
    this.#grown();
    (this.typing.hidden ? this.buttons.type : this.field).focus({ preventScroll: true });
  }

  #startTyping() {
    this.typing.hidden = false;
    this.#grown(this.field);
    this.field.focus();
  }

  async #next() {
    const number = Math.max(this.number, ...Object.keys(this.#attempts).map(Number)) + 1;
    if (!(await this.#turnTo(number))) return;
    if (!this.#attempts[number]) this.enter("");
    this.#grown(this.asked);
    /** @type {HTMLElement} */ (this.asked).focus({ preventScroll: true });
  }

  /** @param {number} number */
  async #turnTo(number) {
    try {
      this.form = await this.#ask("form", { number });
    } catch (error) {
      this.response.replaceChildren(faultNote(error));
      return false;
    }
    this.number = number;
    Object.assign(this.asked, { innerHTML: this.form.asked, tabIndex: -1 });
    this.#pose();
    return true;
  }
}
