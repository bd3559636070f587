// What `worker.js` leaves for the scripts that come after it.

interface Launcher {
  /** Gives a worker that is ready. It fails with "lost" if the engine's file did not load. */
  launch(): Promise<Worker>;
  first: Promise<Worker>;
}

interface Window {
  nimlabLauncher?: Launcher;
  nimlabEngine?: string;
}
