// The page's one connection, which mends itself.

const CLOSED_FOR_GOOD = 4000;
const MOST_BYTES = 60_000; // a little under the server's limit

/** @typedef {Record<string, unknown> & {do: string}} Request */

export class Connection {
  /**
   * @param {(message: any) => void} hear
   * @param {(trouble: string) => void} tell With nothing, once all is well.
   */
  constructor(hear, tell) {
    this.hear = hear;
    this.tell = tell;
    this.failures = 0;
    /** @type {Request[]} What was asked for while there was no connection. A stale move is refused, so none is made twice. */
    this.waiting = [];
    this.socket = this.#connect();
  }

  #connect() {
    const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}${location.pathname}/live`);
    socket.addEventListener("open", () => {
      this.failures = 0;
      this.tell("");
      for (const request of this.waiting.splice(0)) this.send(request);
    });
    socket.addEventListener("message", (event) => this.hear(JSON.parse(event.data)));
    socket.addEventListener("close", (event) => {
      if (event.code === CLOSED_FOR_GOOD) return this.tell(event.reason);
      if (this.failures) this.tell("The connection is lost. Trying again…");
      const delay = Math.min(3000, 150 * 2 ** this.failures++);
      setTimeout(() => (this.socket = this.#connect()), delay * (0.5 + Math.random()));
    });
    return socket;
  }

  /** @param {Request} request */
  send(request) {
    const text = JSON.stringify(request);
    if (new Blob([text]).size > MOST_BYTES)
      this.hear({ type: "refused", do: request.do, reason: "That is too long to send." });
    else if (this.socket.readyState === WebSocket.OPEN) this.socket.send(text);
    else this.waiting.push(request);
  }
}
