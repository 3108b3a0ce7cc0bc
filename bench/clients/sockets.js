// Real Socket.IO clients, set up as a browser's would be.

import { io } from "socket.io-client";

export const settings = JSON.parse(process.argv[2]);

/**
 * @param {string} namespace
 * @param {object} auth
 */
export function connect(namespace, auth) {
  const options = { auth, transports: ["websocket"], forceNew: true, reconnection: false, perMessageDeflate: {} };
  const socket = io(settings.url + namespace, { ...options, timeout: 60_000 });
  return new Promise((resolve, reject) => {
    socket.once(namespace === "/" ? "room" : "connect", () => resolve(socket));
    socket.once("connect_error", reject);
  });
}

export function connectConsole() {
  return connect("/console", { room: settings.room, key: settings.key });
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** @param {number[]} values */
export function median(values) {
  return values.toSorted((one, other) => one - other)[Math.floor(values.length / 2)];
}

/** @param {object} results */
export function finish(results) {
  process.stdout.write(JSON.stringify(results), () => process.exit());
}
