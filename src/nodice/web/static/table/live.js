// The socket. It comes back by itself, and notices when a sleeping phone has lost it.

import { inLanguage, tablePath } from "../api.js";

const HEARTBEAT = 15_000;
const ANSWER_WITHIN = 4000;
const LONGEST_WAIT = 4000;
const NO_SEAT = 4401;
const TABLE_GONE = 4404;

/**
 * `listener` has update(message), lost() and ended(deleted). `hello()` gives the first message.
 * Returns a function that sends a message, if the socket is open.
 */
export function follow(hello, listener) {
  let socket;
  let deadline;
  let retry;
  let wait = 250;

  function connect() {
    retry = null;
    // In a practice table's frame, Firefox's security policy allows only the parent a socket.
    socket = new parent.WebSocket(inLanguage(`${tablePath}/live`).href.replace("http", "ws"));
    socket.onopen = () => socket.send(JSON.stringify(hello()));
    socket.onclose = ({ code }) => drop(code);
    socket.onmessage = ({ data }) => {
      clearTimeout(deadline);
      wait = 250;
      if (data !== "pong") listener.update(JSON.parse(data));
    };
    deadline = setTimeout(drop, HEARTBEAT);
  }

  function drop(code) {
    clearTimeout(deadline);
    socket.onclose = socket.onmessage = null;
    socket.close();
    socket = null;
    if (code === NO_SEAT || code === TABLE_GONE) return listener.ended(code === TABLE_GONE);
    listener.lost();
    // Spread out, so that a whole club does not come back in the same instant.
    retry = setTimeout(connect, wait * (0.5 + Math.random()));
    wait = Math.min(2 * wait, LONGEST_WAIT);
  }

  function check() {
    if (socket?.readyState === WebSocket.OPEN) {
      socket.send("ping");
      clearTimeout(deadline);
      deadline = setTimeout(drop, ANSWER_WITHIN);
    } else if (retry) {
      clearTimeout(retry);
      connect();
    }
  }

  connect();
  setInterval(check, HEARTBEAT);
  for (const type of ["online", "offline", "pageshow"]) addEventListener(type, check);
  document.addEventListener("visibilitychange", check);
  return (message) => socket?.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));
}
