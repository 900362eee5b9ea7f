// The providers that a binding can use, as Earshot describes them.

import { ask } from "./connection.js";

/** @type {import("./types.js").Provider[]} */
export let providers = [];

export async function loadProviders() {
  providers = (await ask({ op: "providers.list" })).providers ?? [];
}

/**
 * @param {string} name
 * @returns {string}
 */
export const providerLabel = (name) => providers.find((each) => each.name === name)?.label ?? name;
