// Starts the engine's workers. This runs from a page's head, so that the first one loads and
// compiles while the page is still being read.
{
  /** A worker's whole program, since a page opened as a file cannot start one from another file. */
  const serve = () => {
    /** @type {any} */
    let module;

    /** @param {string} packed @returns {Uint8Array<ArrayBuffer>} */
    function decoded(packed) {
      if ("fromBase64" in Uint8Array) return /** @type {any} */ (Uint8Array).fromBase64(packed);
      const text = atob(packed);
      return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
    }

    /** @param {string} packed The module, gzipped and in Base64. */
    async function start(packed) {
      const gzipped = new ReadableStream({
        start(stream) {
          stream.enqueue(decoded(packed));
          stream.close();
        },
      });
      const unpacked = new Response(gzipped.pipeThrough(new DecompressionStream("gzip")));
      module = (await WebAssembly.instantiate(await unpacked.arrayBuffer())).instance.exports;
      // A browser compiles each function at its first call, and most cells need the same ones.
      reply(JSON.stringify({ ask: "run", cell: "nim([1, 2]).moves()" }));
    }

    /** @param {string} request */
    function reply(request) {
      const bytes = new TextEncoder().encode(request);
      const inbox = module.nimlab_buffer(bytes.length) >>> 0;
      new Uint8Array(module.memory.buffer).set(bytes, inbox);
      const length = module.nimlab_reply() >>> 0;
      const outbox = module.nimlab_buffer(length) >>> 0;
      return new TextDecoder().decode(new Uint8Array(module.memory.buffer, outbox, length));
    }

    onmessage = async ({ data }) => {
      try {
        const text = module ? reply(data) : await start(data);
        postMessage({ text, memory: module.memory.buffer.byteLength });
      } catch (error) {
        postMessage({ trap: `${error}` });
      }
    };
  };

  const src = document.currentScript?.dataset.engine;
  /** @type {string | undefined} */
  let packed;

  /** The module's text, from a script beside the page or from the page's end. @returns {Promise<string>} */
  const load = () =>
    new Promise((resolve, reject) => {
      const onload = () => resolve(window.nimlabEngine ?? "");
      const onerror = () => reject(new Error("lost"));
      const script = document.createElement("script");
      if (src) document.head.append(Object.assign(script, { src, onload, onerror }));
      else document.addEventListener("readystatechange", onload, { once: true });
    });

  /** @type {Launcher["launch"]} */
  const launch = async () => {
    const program = new Blob([`(${serve})()`], { type: "text/javascript" });
    const worker = new Worker(URL.createObjectURL(program));
    try {
      await new Promise((resolve, reject) => {
        const refuse = () => reject(new Error("refused"));
        worker.onmessage = ({ data }) => (data.trap ? refuse() : resolve(data));
        worker.onerror = refuse;
        Promise.resolve(packed ?? load()).then((own) => worker.postMessage((packed = own)), reject);
      });
      return worker;
    } catch (error) {
      worker.terminate();
      throw error;
    }
  };

  window.nimlabLauncher = { launch, first: launch() };
  // The page reports a failure once it is there to show it.
  window.nimlabLauncher.first.catch(() => {});
}
