// Requests to the JSON API. A refusal is thrown as an Error with the server's own sentence.

const RETRY_WAITS = [300, 700, 1500, 3000, 5000, 5000];
const PATIENCE = 10_000;

export const tablePath = `/api/tables/${document.body.dataset.table}`;

class NoAnswer extends Error {
  message = "The server did not answer. Check the connection, and look whether that counted.";
}

export async function request(method, path, body, options = {}) {
  const raw = body === undefined || body instanceof Blob;
  const sending = fetch(path, { ...options, method, body: raw ? body : JSON.stringify(body) });
  const response = await sending.catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok) return answer;
  throw answer?.detail ? new Error(answer.detail) : new NoAnswer();
}

// crypto.randomUUID is missing on plain HTTP, which is how phones reach a table.
function newKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/** Take an action. The key makes it safe to send again until it is answered. */
export async function act(action) {
  const headers = { "Idempotency-Key": newKey(), "Content-Type": "application/json" };
  for (const wait of [...RETRY_WAITS, null]) {
    try {
      const signal = AbortSignal.timeout(PATIENCE);
      return await request("POST", `${tablePath}/actions`, action, { headers, signal });
    } catch (error) {
      if (wait === null || !(error instanceof NoAnswer)) throw error;
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }
}
