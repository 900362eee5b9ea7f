// The dialog that adds or edits a binding. It stays open, with all that was typed, until Earshot has saved it.

import { ask } from "../lib/connection.js";
import { el, newId, prose } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { providers } from "../lib/providers.js";
import { button, dialog, Outcome } from "../lib/widgets.js";

/** @import { Binding } from "../lib/types.js" */

/** @type {Record<string, string>} */
const transportLabels = { websocket: "WebSocket", webrtc: "WebRTC" };

/**
 * @param {string} name
 * @param {string} [value]
 * @param {string} [placeholder]
 * @returns {HTMLInputElement}
 */
const text = (name, value = "", placeholder = "") => el("input", { type: "text", name, value, placeholder, spellcheck: false, autocomplete: "off" });

/**
 * @param {[value: string, label: string][]} options
 * @param {string} [chosen]
 * @returns {HTMLOptionElement[]}
 */
const optionsOf = (options, chosen) => options.map(([value, label]) => new Option(label, value, false, value === chosen));

/**
 * @param {string} name
 * @param {[value: string, label: string][]} options
 * @param {string} [chosen]
 * @returns {HTMLSelectElement}
 */
const choice = (name, options, chosen) => el("select", { name }, ...optionsOf(options, chosen));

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

/**
 * @param {Binding} [existing]
 * @param {(warning: string) => unknown} [onSaved]
 */
export function editBinding(existing, onSaved) {
  const name = text("name", existing?.name, t("such as work"));
  const provider = choice("provider", providers.map((each) => [each.name, each.label]), existing?.provider);
  const model = text("model", existing?.model, t("Default"));
  const voice = text("voice", existing?.voice, t("Default"));
  const endpoint = text("endpoint", existing?.endpoint, t("The provider’s own"));
  const chatEndpoint = text("chat_endpoint", existing?.chat_endpoint, "http://localhost:11434");
  const chatModel = text("chat_model", existing?.chat_model);
  const profile = choice("profile", []);
  const transport = choice("transport", []);
  const source = choice("source", [["keyring", t("The system keyring")], ["variable", t("An environment variable")]], existing?.key_env && "variable");
  const key = Object.assign(text("key", "", existing && !existing.key_env ? t("Unchanged if empty") : ""), { type: "password" });
  const variable = text("key_env", existing?.key_env, "OPENAI_API_KEY");
  const plain = el("input", { type: "checkbox", name: "allow_plain", checked: existing?.allow_plain ?? false });
  const modelLabel = el("span");
  const models = suggestionsFor(model);
  const voices = suggestionsFor(voice);
  // A stored key belongs to this name and this provider.
  name.disabled = provider.disabled = existing !== undefined;
  name.required = true;

  const chosen = () => providers[provider.selectedIndex];
  const remote = () => chosen().remote;
  const local = () => !remote();
  const chats = () => local() && chatEndpoint.value.trim() !== "";
  const keyed = () => chosen().keyed || chats();
  const inKeyring = () => keyed() && source.value === "keyring";
  const inVariable = () => keyed() && source.value === "variable";
  /** @type {[HTMLElement, (() => boolean)?][]} Each with when it applies. */
  const fields = [
    [field(t("Name"), name)],
    [field(t("Provider"), provider)],
    [el("label", { className: "field" }, modelLabel, model)],
    [field(t("Chat endpoint"), chatEndpoint, t("To talk with your own text model, at an OpenAI-compatible server. Leave it empty for dictation alone.")), local],
    [field(t("Chat model"), chatModel, t("Its name on that server. It must take tools.")), chats],
    [field(t("Voice"), voice), remote],
    [field(t("Keep the key in"), source), keyed],
    [field(t("API key"), key), inKeyring],
    [field(t("Variable"), variable), inVariable],
    [el("p", { className: "hint wide" }, t("Once saved, a key is never shown again. A server on this computer may need none.")), inKeyring],
    [el("p", { className: "hint wide" }, t("It must be set where Earshot is started.")), inVariable],
    [el("p", { className: "hint wide" }, t("Saving deletes the key from the keyring.")), () => inVariable() && existing !== undefined && !existing.key_env],
    [el("p", { className: "hint wide" }, ...prose(t("This uses your Codex sign-in, from `codex login`."))), () => provider.value === "codex"],
    [field(t("Endpoint"), endpoint, t("For a gateway or a compatible server.")), remote],
    [field(t("Profile"), profile), () => profile.length > 1],
    [field(t("Transport"), transport), () => transport.length > 1],
    [el("label", { className: "check wide" }, plain, t("Allow an endpoint without TLS on another computer")), () => remote() || chats()],
  ];
  const arrange = () => {
    for (const [element, applies] of fields) element.hidden = applies?.() === false;
    variable.required = inVariable();
    chatModel.required = chats();
    modelLabel.textContent = local() ? t("Speech model") : t("Model");
  };
  const showProvider = () => {
    const offers = chosen();
    models.replaceChildren(...(offers.models ?? []).map((each) => new Option(each)));
    voices.replaceChildren(...(offers.voices ?? []).map((each) => new Option(each)));
    profile.replaceChildren(new Option(t("Automatic"), ""), ...optionsOf((offers.profiles ?? []).map((each) => [each, each]), existing?.profile));
    // The first transport is the default, which a binding stores as "".
    transport.replaceChildren(...optionsOf((offers.transports ?? []).map((each, i) => [i === 0 ? "" : each, transportLabels[each] ?? each]), existing?.transport));
    arrange();
  };
  provider.onchange = showProvider;
  source.onchange = chatEndpoint.oninput = arrange;
  showProvider();

  const outcome = new Outcome();
  const submit = el("button", { className: "primary" }, t("Save"));
  const form = el("form", {}, el("div", { className: "fields" }, ...fields.map(([element]) => element), models, voices), outcome.element,
    el("footer", {}, button(t("Cancel"), () => box.close()), submit));
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (submit.ariaBusy) return;
    const binding = {
      provider: provider.value,
      model: model.value,
      voice: remote() ? voice.value : "",
      endpoint: remote() ? endpoint.value : "",
      chat_endpoint: chats() ? chatEndpoint.value : "",
      chat_model: chats() ? chatModel.value : "",
      allow_plain: (remote() || chats()) && plain.checked,
      profile: profile.value,
      transport: transport.value,
      key_env: inVariable() ? variable.value : "",
      key: (inKeyring() && key.value) || undefined,
    };
    submit.ariaBusy = "true";
    await outcome.attempt(async () => {
      const { text: warning = "" } = await ask({ op: existing ? "binding.edit" : "binding.add", id: name.value, binding });
      await onSaved?.(warning);
      box.close();
    });
    submit.ariaBusy = null;
  };
  const box = dialog(existing ? t("Edit %s", existing.name) : t("Add a binding"), form);
}
