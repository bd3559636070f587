// A student's notebook file. It is only ever data: nothing in it is run or shown as HTML.
import { askOrFail } from "../../export/forms/form.js";

const LARGEST_NOTEBOOK = 100 << 20;

export class NotebookFile {
  /** @param {File} file */
  static async read(file) {
    if (file.size > LARGEST_NOTEBOOK) throw new Error("It is larger than 100 MB.");
    let json;
    try {
      json = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer()));
    } catch (cause) {
      const isNamedSo = /\.ipynb$/i.test(file.name);
      const fault = isNamedSo
        ? "It is damaged. Open an earlier copy, or ask your teacher for a fresh one."
        : "It is not a notebook. Yours has a name that ends in .ipynb.";
      throw new Error(fault, { cause });
    }
    const isCell = (/** @type {unknown} */ cell) => cell?.constructor === Object;
    if (!Array.isArray(json?.cells) || !json.cells.every(isCell))
      throw new Error("It is not a Jupyter notebook.");
    return new NotebookFile(file.name, json);
  }

  /** @param {string} name @param {any} json */
  constructor(name, json) {
    // A browser may have added an ending of its own when the file was fetched.
    this.name = `${name.replace(/(\.ipynb)?(\.json|\.txt)?$/i, "")}.ipynb`;
    this.json = json;
    /** @type {string[]} */
    this.sources = json.cells.map((/** @type {any} */ { source }) =>
      [source]
        .flat()
        .filter((line) => typeof line === "string")
        .join(""),
    );
  }

  /** @param {string} fingerprint @returns {Promise<OpenedHomework>} */
  open(fingerprint) {
    const { sources, json } = this;
    return askOrFail({ ask: "open", sources, ticket: json.metadata?.nimlab?.ticket, fingerprint });
  }

  /** The file with these answers in their gaps, laid out as Jupyter does it. @param {GivenAnswer[]} answers */
  async filled(answers) {
    const [json, sources] = [structuredClone(this.json), [...this.sources]];
    for (const { id, text, response } of answers) {
      /** @type {{ changes: [number, string][] }} */
      const { changes } = await askOrFail({ ask: "fill", sources, answers: { [id]: text } });
      for (const [index, source] of changes) {
        const id = json.nbformat_minor >= 5 ? `${Date.now().toString(36)}-${index}` : undefined;
        const blank = { cell_type: "code", execution_count: null, id, metadata: {}, outputs: [] };
        const cell = (json.cells[index] ??= blank);
        // What the cell showed was about another answer.
        const outputs = response
          ? [{ data: response, metadata: {}, output_type: "display_data" }]
          : [];
        if (cell.cell_type === "code") Object.assign(cell, { execution_count: null, outputs });
        cell.source = (sources[index] = source).split(/(?<=\n)/);
      }
    }
    const text = `${JSON.stringify(json, null, 1)}\n`;
    return new File([text], this.name, { type: "application/x-ipynb+json" });
  }
}
