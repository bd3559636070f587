// Asks the library, which runs as WebAssembly in a worker. Requests are answered in order, and each
// stands alone, since the worker can be replaced between any two.

const ENGINE_FAULTS = {
  absent: "This copy is read-only, so nothing can run in it.",
  lost: "Nothing can run, because this page could not load its engine from the folder “files”.",
  refused: "Nothing can run, because this browser is too old or has WebAssembly turned off.",
  trap: "That needs more memory than a page has: try something smaller, or run it in Jupyter.",
  stopped: "Interrupted.",
};
/** A worker never gives memory back, so one that holds more than this is replaced. */
const MOST_MEMORY = 256 << 20;

/**
 * @typedef {object} Task
 * @property {object} request
 * @property {(reply: any) => void} resolve
 * @property {(error: Error) => void} reject
 */

/** One request to a worker, and its answer. @param {Worker} worker @param {string} request */
function exchange(worker, request) {
  return new Promise((resolve, reject) => {
    const fail = (/** @type {unknown} */ cause) => reject(new Error(ENGINE_FAULTS.trap, { cause }));
    worker.onmessage = ({ data }) => (data.trap ? fail(data.trap) : resolve(data));
    worker.onerror = fail;
    worker.postMessage(request);
  });
}

class Engine {
  #launcher = window.nimlabLauncher;
  #worker = this.#launcher?.first;
  /** The first is being answered. @type {Task[]} */
  #tasks = [];

  /** False on a read-only page. */
  get isLive() {
    return this.#launcher !== undefined;
  }

  /** The worker, which is started if there is none. @returns {Promise<Worker>} */
  async start() {
    if (!this.#launcher) throw new Error(ENGINE_FAULTS.absent);
    return (this.#worker ??= this.#launcher.launch()).catch((cause) => {
      throw new Error(ENGINE_FAULTS[cause.message === "lost" ? "lost" : "refused"], { cause });
    });
  }

  #retire() {
    this.#worker?.then((worker) => worker.terminate()).catch(() => {});
    this.#worker = undefined;
  }

  /**
   * Gives the reply of `engine::requests`, or fails with one sentence for the reader.
   * @param {object} request
   * @param {AbortSignal} [signal] Stops this request, whether it waits or runs.
   * @returns {Promise<any>}
   */
  ask(request, signal) {
    return new Promise((resolve, reject) => {
      const task = { request, resolve, reject };
      signal?.addEventListener("abort", () => this.#fail(task, new Error(ENGINE_FAULTS.stopped)));
      if (this.#tasks.push(task) === 1) this.#work();
    });
  }

  /** Stops the request that is being answered. Those behind it go on. */
  stop() {
    this.#fail(this.#tasks[0], new Error(ENGINE_FAULTS.stopped));
  }

  /** @param {Task} task @param {Error} error */
  #fail(task, error) {
    const place = this.#tasks.indexOf(task);
    if (place < 0) return;
    this.#tasks.splice(place, 1);
    task.reject(error);
    if (place > 0) return;
    this.#retire();
    this.#work();
  }

  async #work() {
    const [task] = this.#tasks;
    if (!task) return;
    try {
      const request = JSON.stringify(task.request, (_, own) =>
        // Half of a character is no UTF-8.
        typeof own === "string" ? own.replace(/\p{Surrogate}/gu, "\ufffd") : own,
      );
      const worker = await this.start();
      if (task !== this.#tasks[0]) return;
      const { text, memory } = await exchange(worker, request);
      if (task !== this.#tasks[0]) return;
      task.resolve(JSON.parse(text));
      this.#tasks.shift();
      if (memory > MOST_MEMORY) this.#retire();
      this.#work();
    } catch (error) {
      this.#fail(task, /** @type {Error} */ (error));
    }
  }
}

export const engine = new Engine();
