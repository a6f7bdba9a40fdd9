// Keeps a socket to the program open.

import { readFrame } from "./wire.js";

/** @import { Frame, Send } from "./wire.js" */

const RETRY_MS = 700;

/**
 * Connects, and does so again whenever the connection is lost.
 * @param {{opened(): void, received(frame: Frame): void, lost(reason: string): void}} listener
 * @returns {Send}
 */
export function connect(listener) {
  const address = new URL("socket", location.href);
  address.protocol = location.protocol === "https:" ? "wss:" : "ws:";
  const open = () => {
    const fresh = new WebSocket(address);
    fresh.binaryType = "arraybuffer";
    fresh.onopen = () => listener.opened();
    fresh.onmessage = (event) => listener.received(readFrame(event.data));
    fresh.onclose = (event) => {
      listener.lost(event.reason);
      setTimeout(() => {
        socket = open();
      }, RETRY_MS);
    };
    return fresh;
  };
  let socket = open();
  addEventListener("pagehide", () => socket.close()); // or a page in the history cache goes on watching
  return (kind, fields) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ kind, ...fields }));
  };
}
