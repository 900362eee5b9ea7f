// The dialog that adds or edits a binding. It stays open, with all that was typed, until Earshot has saved it.

import { el, newId, prose } from "../lib/dom.js";
import { ask } from "../lib/link.js";
import { button, dialog, Outcome } from "../lib/widgets.js";
import { t } from "../lib/words.js";

/** @import { Binding, Provider } from "../lib/types.js" */

/** @type {Record<Provider, {keyed?: boolean, models: string[], voices: string[]}>} The lists only suggest: any name can be typed. */
const providers = {
  openai: { keyed: true, models: ["gpt-realtime-2.1", "gpt-realtime"], voices: ["marin", "cedar", "alloy"] },
  gemini: { keyed: true, models: ["gemini-3.8-live"], voices: ["Puck", "Kore", "Charon", "Aoede"] },
  doubao: { keyed: true, models: ["1.2.6.1"], voices: ["zh_female_vv_jupiter_bigtts"] },
  codex: { models: ["gpt-live-1.1-codex"], voices: ["cove", "juniper", "maple", "sol"] },
  local: { models: ["tiny", "base", "small"], voices: [] },
};

/**
 * @param {string} name
 * @param {string} [value]
 * @param {string} [placeholder]
 * @returns {HTMLInputElement}
 */
const text = (name, value = "", placeholder = "") => el("input", { type: "text", name, value, placeholder, spellcheck: false, autocomplete: "off" });

/**
 * @param {string} name
 * @param {[value: string, label: string][]} options
 * @param {string} [chosen]
 * @returns {HTMLSelectElement}
 */
const choice = (name, options, chosen) => el("select", { name }, ...options.map(([value, label]) => new Option(label, value, false, value === chosen)));

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [hint]
 * @returns {HTMLElement}
 */
function field(label, control, hint) {
  const explanation = hint !== undefined && el("span", { className: "hint wide" }, ...prose(hint));
  return el("label", { className: hint === undefined ? "field" : "field wide" }, el("span", {}, label), control, explanation);
}

/**
 * @param {HTMLInputElement} input
 * @returns {HTMLDataListElement}
 */
function suggestionsFor(input) {
  const list = el("datalist", { id: newId() });
  input.setAttribute("list", list.id);
  return list;
}

/** @param {Binding} [existing] */
export function editBinding(existing) {
  const kinds = /** @type {Provider[]} */ (Object.keys(providers));
  const name = text("name", existing?.name, t("binding.nameExample"));
  const provider = choice("provider", kinds.map((kind) => [kind, t(`provider.${kind}`)]), existing?.provider);
  const model = text("model", existing?.model, t("binding.default"));
  const voice = text("voice", existing?.voice, t("binding.default"));
  const endpoint = text("endpoint", existing?.endpoint, t("binding.ownServer"));
  const profile = choice("profile", [["", t("binding.automatic")], ["ga", "ga"], ["compat-v1", "compat-v1"]], existing?.profile);
  const transport = choice("transport", [["", "WebSocket"], ["webrtc", "WebRTC"]], existing?.transport);
  const source = choice("source", [["keyring", t("binding.keyring")], ["variable", t("binding.variable")]], existing?.key_env && "variable");
  const key = Object.assign(text("key", "", existing && !existing.key_env ? t("binding.keyKept") : ""), { type: "password" });
  const variable = text("key_env", existing?.key_env, "OPENAI_API_KEY");
  const plain = el("input", { type: "checkbox", name: "allow_plain", checked: existing?.allow_plain ?? false });
  const models = suggestionsFor(model);
  const voices = suggestionsFor(voice);
  // A stored key belongs to this name and this provider.
  name.disabled = provider.disabled = existing !== undefined;
  name.required = true;

  const kind = () => /** @type {Provider} */ (provider.value);
  const remote = () => kind() !== "local";
  const openai = () => kind() === "openai";
  const keyed = () => providers[kind()].keyed === true;
  const inKeyring = () => keyed() && source.value === "keyring";
  const inVariable = () => keyed() && source.value === "variable";
  /** @type {[HTMLElement, (() => boolean)?][]} Each with when it applies. */
  const fields = [
    [field(t("binding.name"), name)],
    [field(t("binding.provider"), provider)],
    [field(t("binding.model"), model)],
    [field(t("binding.voice"), voice), remote],
    [field(t("binding.keySource"), source), keyed],
    [field(t("binding.key"), key), inKeyring],
    [field(t("binding.variableName"), variable), inVariable],
    [el("p", { className: "hint wide" }, t("binding.keyHint")), inKeyring],
    [el("p", { className: "hint wide" }, t("binding.variableHint")), inVariable],
    [el("p", { className: "hint wide" }, ...prose(t("binding.codexHint"))), () => kind() === "codex"],
    [field(t("binding.endpoint"), endpoint, t("binding.endpointHint")), remote],
    [field(t("binding.profile"), profile), openai],
    [field(t("binding.transport"), transport), openai],
    [el("label", { className: "check wide" }, plain, t("binding.plain")), remote],
  ];
  const arrange = () => {
    for (const [element, applies] of fields) element.hidden = applies?.() === false;
    variable.required = inVariable();
    models.replaceChildren(...providers[kind()].models.map((each) => new Option(each)));
    voices.replaceChildren(...providers[kind()].voices.map((each) => new Option(each)));
  };
  provider.onchange = source.onchange = arrange;
  arrange();

  const outcome = new Outcome();
  const submit = el("button", { className: "primary" }, t("action.save"));
  const form = el("form", {}, el("div", { className: "fields" }, ...fields.map(([element]) => element), models, voices), outcome.element,
    el("footer", {}, button(t("action.cancel"), () => box.close()), submit));
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (submit.ariaBusy) return;
    const binding = {
      provider: kind(),
      model: model.value,
      voice: remote() ? voice.value : "",
      endpoint: remote() ? endpoint.value : "",
      allow_plain: remote() && plain.checked,
      profile: openai() ? profile.value : "",
      transport: openai() ? transport.value : "",
      key_env: inVariable() ? variable.value : "",
      key: (inKeyring() && key.value) || undefined,
    };
    submit.ariaBusy = "true";
    if (await outcome.attempt(() => ask({ op: existing ? "binding.edit" : "binding.add", id: name.value, binding }))) box.close();
    submit.ariaBusy = null;
  };
  const box = dialog(existing ? t("binding.editTitle", existing.name) : t("bindings.add"), form);
}
