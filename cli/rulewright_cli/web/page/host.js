// The host's requests to the server.

/** @import { Problem } from "./types.js" */

export class Refusal extends Error {
  /** @param {{reason: string, problems?: Problem[]}} answer */
  constructor({ reason, problems }) {
    super(reason);
    this.problems = problems ?? [{ text: reason, place: "", line: 0, clash: [] }];
  }
}

/**
 * @param {string} route
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function ask(route, body) {
  // With no referrer at all, some browsers send no origin either, and the server needs that.
  const post = body && {
    method: "POST",
    body: JSON.stringify(body),
    referrerPolicy: /** @type {const} */ ("strict-origin"),
  };
  let response, answer;
  try {
    response = await fetch(`${location.pathname}/${route}`, post);
    answer = await response.json();
  } catch {
    throw new Refusal({ reason: "The server doesn't answer. Is it still running?" });
  }
  if (!response.ok) throw new Refusal(answer);
  return answer;
}
