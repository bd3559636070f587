// Saves a notebook whenever one of its cells runs, and an answer before it is judged. JupyterLab
// alone saves on a timer, so stopping it would lose the latest answers.

/** @param {(name: string) => Promise<any>} load */
export async function plugin(load) {
  const notebooks = await load("@jupyterlab/notebook");
  const { IDocumentManager } = await load("@jupyterlab/docmanager");
  return {
    id: "nimlab:cell-executor",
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
