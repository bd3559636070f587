// The container that JupyterLab's bundler would build: `init` is given the modules that the
// application shares, and `get` gives the extension.
(() => {
  /** @type {Record<string, Record<string, { get(): Promise<() => any> }>>} */
  let shared = {};

  /** @param {string} name */
  const load = async (name) => (await Object.values(shared[name])[0].get())();

  const page = /** @type {any} */ (window);
  page._JUPYTERLAB = {
    ...page._JUPYTERLAB,
    nimlab: {
      /** @param {typeof shared} modules */
      init: (modules) => void (shared = modules),
      async get() {
        const modules = await Promise.all([import("./saver.js"), import("./slideshow.js")]);
        const plugins = await Promise.all(modules.map(({ plugin }) => plugin(load)));
        return () => ({ __esModule: true, default: plugins });
      },
    },
  };
})();
