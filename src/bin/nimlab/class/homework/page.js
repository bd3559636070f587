// The homework page: open your notebook, answer, and download it again.
import { faultNote, QuestionForm } from "../../export/forms/form.js";
import { onAnswers, showStandings } from "../../export/forms/standings.js";
import { make } from "../../export/live/dom.js";
import { engine } from "../../export/live/engine.js";
import { Drafts } from "./drafts.js";
import { NotebookFile } from "./file.js";

/** @param {string} selector @param {ParentNode} holder */
function partOf(selector, holder = document) {
  return /** @type {HTMLElement} */ (holder.querySelector(selector));
}

const [start, work] = [partOf(".start"), partOf(".work")];
const chooser = /** @type {HTMLInputElement} */ (partOf("input[type=file]"));

class Homework {
  /** @param {NotebookFile} file @param {OpenedHomework} opened */
  constructor(file, { ticket, title, student, owner, intro, verdicts, questions }) {
    this.file = file;
    this.questions = questions;
    this.drafts = new Drafts(owner);
    /** The answers in the student's latest file. */
    this.saved = questions.map(({ text }) => text);
    const restored = questions.filter(({ id, text }) => this.drafts.reconcile(id, text));
    const template = /** @type {HTMLTemplateElement} */ (partOf("template"));
    this.element = make("div", {}, template.content.cloneNode(true));
    this.part("h1").textContent = title;
    this.part(".student").textContent = student;
    this.part(".intro").innerHTML = intro;
    this.part(".unjudged").hidden = verdicts;
    this.part(".restored").hidden = restored.length === 0;
    this.others = questions.map(() => make("div", { className: "form-notice", hidden: true }));
    this.forms = questions.map(({ id, worth, form, text, added }, index) => {
      const asked = make("div", { className: "form-asked", innerHTML: form.asked });
      const element = document.createElement("nimlab-form");
      element.append(asked);
      const heading = make("h2", {}, `Question ${id} `, make("small", {}, worth));
      const notes = added.map((own) => make("pre", { dir: "auto" }, own));
      const lead = make("p", { className: "form-note" }, "Your notebook also has, and keeps:");
      const beside = notes.length > 0 ? [lead, ...notes] : [];
      const section = make("section", {}, heading, element, this.others[index], ...beside);
      this.part(".questions").append(section);
      const setting = { source: { ticket, id }, form, given: text, name: `Question ${id}` };
      return new QuestionForm(element, setting, this.drafts.keeper(id));
    });
    this.part(".download").onclick = () => this.download();
    this.part(".close").onclick = () => this.close(false);
    this.part(".erase").onclick = () => this.close(true);
    onAnswers(this.element, () => this.report());
    this.drafts.store.watch(() => this === homework && this.forms.forEach((own) => own.refresh()));
    this.report();
  }

  /** @param {string} selector */
  part(selector) {
    return partOf(selector, this.element);
  }

  get isUnsaved() {
    return this.forms.some((form, index) => form.text !== this.saved[index]);
  }

  report() {
    showStandings(this.part("nimlab-progress"), this.forms);
    this.part(".unsaved").hidden = !this.isUnsaved;
    if (this.isUnsaved) this.part(".outcome").replaceChildren();
    this.questions.forEach(({ id }, index) => {
      const [text, form, holder] = [this.drafts.other(id), this.forms[index], this.others[index]];
      holder.hidden = !text || text === form.text;
      if (!text || holder.querySelector("pre")?.textContent === text) return;
      const onclick = () => {
        this.drafts.setOther(id, form.text);
        form.enter(text);
        form.check();
      };
      const exchange = make("button", { onclick }, "Use this one instead");
      holder.replaceChildren("You also gave this answer:", make("pre", {}, text), exchange);
    });
  }

  async download() {
    const outcome = this.part(".outcome");
    try {
      await Promise.all(this.forms.filter((form) => form.text).map((form) => form.check(true)));
      const texts = this.forms.map((form) => form.text);
      const changed = this.questions.flatMap(({ id, text }, index) =>
        text === texts[index] ? [] : { id, text: texts[index], response: this.forms[index].output },
      );
      const file = await this.file.filled(changed);
      make("a", { href: URL.createObjectURL(file), download: file.name }).click();
      this.questions.forEach(({ id }, index) => this.drafts.saw(id, texts[index]));
      this.saved = texts;
      this.report();
      const gaps = ["not answered", "unfinished", "unreadable"].flatMap((standing) => {
        const ids = this.questions.filter((_, index) => this.forms[index].standing === standing);
        return ids.length > 0
          ? [` Still ${standing}: ${ids.map(({ id }) => `question ${id}`).join(", ")}.`]
          : [];
      });
      outcome.replaceChildren(`Hand in ${file.name}, from your downloads.`, ...gaps);
    } catch (error) {
      outcome.replaceChildren(faultNote(error));
    }
  }

  /** Whether the student is content to lose what is in no file. @param {boolean} isErasing */
  mayClose(isErasing) {
    const isLost = this.isUnsaved && (isErasing || this.drafts.isFailing);
    return !isLost || confirm("You have not downloaded your latest answers. Lose them?");
  }

  /** @param {boolean} isErasing */
  close(isErasing) {
    if (!this.mayClose(isErasing)) return;
    if (isErasing) this.drafts.erase();
    showHomework(undefined);
    partOf(".choose").focus();
  }
}

/** @type {Homework | undefined} */
let homework;

/** @param {Homework | undefined} next */
function showHomework(next) {
  homework = next;
  work.replaceChildren(next?.element ?? "");
  start.hidden = Boolean(next);
  scrollTo(0, 0);
}

/** @param {File[]} files */
async function openHomework([chosen, ...more]) {
  const status = partOf(".opening");
  if (!chosen || homework?.mayClose(false) === false) return;
  if (more.length > 0) return status.replaceChildren(faultNote(new Error("Open only one file.")));
  status.replaceChildren(`Opening ${chosen.name}…`);
  try {
    const file = await NotebookFile.read(chosen);
    showHomework(new Homework(file, await file.open(`${document.body.dataset.sheet}`)));
    status.replaceChildren();
    homework?.part(".student").focus();
  } catch (error) {
    const note = faultNote(error);
    note.prepend(make("b", {}, `${chosen.name} was not opened. `));
    status.replaceChildren(note);
    scrollTo(0, 0);
  }
}

partOf(".choose").onclick = () => chooser.click();
chooser.onchange = () => {
  openHomework([...(chooser.files ?? [])]);
  chooser.value = "";
};
for (const type of /** @type {const} */ (["dragover", "drop"]))
  addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (type === "drop") openHomework([...event.dataTransfer.files]);
  });
addEventListener("beforeunload", (event) => {
  if (homework?.isUnsaved && homework.drafts.isFailing) event.preventDefault();
});
engine.start().catch((error) => partOf(".opening").replaceChildren(faultNote(error)));
