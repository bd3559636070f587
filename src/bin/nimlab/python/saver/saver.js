// Saves a notebook whenever one of its cells runs, and an answer before it is judged. JupyterLab
// alone saves on a timer, so stopping it would lose the latest answers.
//
// This is the container that JupyterLab's bundler would build: `init` is given the modules that the
// application shares, and `get` gives the extension.
(() => {
  /** @type {Record<string, Record<string, { get(): Promise<() => any> }>>} */
  let shared = {};

  /** @param {string} name */
  const load = async (name) => (await Object.values(shared[name])[0].get())();

  async function plugin() {
    const notebooks = await load("@jupyterlab/notebook");
    const { IDocumentManager } = await load("@jupyterlab/docmanager");
    return {
      id: "nimlab-saver:cell-executor",
      provides: notebooks.INotebookCellExecutor,
      optional: [IDocumentManager],
      autoStart: true,
      /** @type {(app: any, documents: any) => object} */
      activate(app, documents) {
        let saving = Promise.resolve();
        // Cells wait behind an answer that is being saved, so that they keep their order.
        let turn = saving;
        return {
          /** @param {any} options */
          async runCell(options) {
            const context = [...app.shell.widgets("main")]
              .map((widget) => documents?.contextForWidget(widget))
              .find((open) => open?.model === options.notebook);
            const save = () =>
              context?.model.dirty && context.contentsModel?.writable ? context.save() : null;
            // JupyterLab shows a failed save itself.
            saving = saving.then(save).catch(() => {});
            if (options.cell.model.sharedModel.getSource().includes("sheet.")) turn = saving;
            await turn;
            return notebooks.runCell(options);
          },
        };
      },
    };
  }

  const page = /** @type {any} */ (window);
  page._JUPYTERLAB = {
    ...page._JUPYTERLAB,
    "nimlab-saver": {
      /** @param {typeof shared} modules */
      init: (modules) => void (shared = modules),
      async get() {
        const extension = { __esModule: true, default: [await plugin()] };
        return () => extension;
      },
    },
  };
})();
