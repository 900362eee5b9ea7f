// The screens that are only rows of settings.

import { el, prose } from "../lib/dom.js";
import { selectRow, switchRow, textRow } from "../lib/settings.js";
import { card } from "../lib/widgets.js";
import { t } from "../lib/words.js";
import { autostartRow } from "../parts/autostart.js";
import { microphoneRow, speakerRow } from "../parts/devices.js";
import { hotkeyRow } from "../parts/hotkeys.js";
import { listRow } from "../parts/lists.js";
import { speechModelRow } from "../parts/models.js";

/** @returns {HTMLElement[]} */
export function audioScreen() {
  return [card(t("audio.devices"), microphoneRow(), speakerRow()), card(t("audio.sound"), switchRow("audio.echo_cancellation"), switchRow("sounds"))];
}

/** @returns {HTMLElement[]} */
export function hotkeysScreen() {
  return [card("", hotkeyRow("talk"), hotkeyRow("call"), hotkeyRow("send")), el("p", { className: "hint" }, ...prose(t("hotkeys.note")))];
}

/** @returns {HTMLElement[]} */
export function speechScreen() {
  const names = new Intl.DisplayNames(document.documentElement.lang, { type: "language" });
  const languages = ["en", "zh-Hans", "zh-Hant", "nl", "fr", "de", "hi", "it", "ja", "ko", "pl", "pt", "ru", "es"]
    .map((code) => /** @type {[string, string]} */ ([code, names.of(code) ?? code]));
  return [
    card(t("speech.recognition"), selectRow("language", [["auto", t("speech.detect")], ...languages]), speechModelRow()),
    card(t("speech.words"),
      listRow("vocabulary", "Kubernetes, PostgreSQL, useEffect"),
      listRow("replacements", "cube control=kubectl, get hub=GitHub"),
      listRow("send_phrases", t("speech.phraseExample"))),
  ];
}

/** @returns {HTMLElement[]} */
export function generalScreen() {
  return [
    card("Earshot", autostartRow(), selectRow("ui.language", [["auto", t("general.system")], ["en", "English"], ["zh-Hans", "简体中文"]])),
    card(t("general.limits"), textRow("call.idle", { short: true }), textRow("call.limit", { short: true })),
    card(t("general.notes"),
      textRow("notes.endpoint", { unset: "none", placeholder: "http://localhost:11434/v1" }),
      textRow("notes.model", { unset: "none" }),
      textRow("notes.key_env", { unset: "none" }),
      textRow("notes.folder", { unset: "default", placeholder: t("binding.default") })),
  ];
}
