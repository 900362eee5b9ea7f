// The screens that are only rows of settings.

import { el, prose } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { selectRow, switchRow, textRow } from "../lib/settings.js";
import { card } from "../lib/widgets.js";
import { autostartRow } from "../parts/autostart.js";
import { microphoneRow, speakerRow } from "../parts/devices.js";
import { hotkeyRow } from "../parts/hotkeys.js";
import { languagesRow } from "../parts/languages.js";
import { listRow } from "../parts/lists.js";
import { speechModelRow, voiceModelRow } from "../parts/models.js";

/** @returns {HTMLElement[]} */
export function audioScreen() {
  return [
    card(t("Devices"), microphoneRow(), speakerRow()),
    card(t("Sound"),
      switchRow("audio.echo_cancellation", t("Cancel echo"), t("Lets you interrupt a hands-free call without headphones.")),
      switchRow("audio.mute_others", t("Mute other sound"), t("Keeps music and videos out of the draft while you hold the talk key.")),
      switchRow("sounds", t("Chimes"), t("A short sound when the agent finishes, asks or fails."))),
    card(t("Reading aloud"),
      selectRow("voice.speak", t("Speak"), t("Questions, failures and replies, when there is no voice model to say them."),
        [["hands-free", t("In hands-free calls")], ["always", t("Always")], ["asked", t("Only when asked")]]),
      voiceModelRow()),
  ];
}

/** @returns {HTMLElement[]} */
export function hotkeysScreen() {
  return [
    card("",
      hotkeyRow("talk", t("Talk key"), t("Hold it while you speak, or tap it twice to keep it down. It can be one key, such as right Alt, Caps Lock or a mouse side button.")),
      hotkeyRow("call", t("Call key"), t("Starts or ends a hands-free call.")),
      hotkeyRow("send", t("Send key"), t("Sends the draft."))),
    el("p", { className: "hint" }, ...prose(t("You can also type a key, such as `Ctrl + Alt + Space`. An empty field turns it off."))),
  ];
}

/** @returns {HTMLElement[]} */
export function speechScreen() {
  return [
    card(t("Recognition"),
      languagesRow(),
      speechModelRow()),
    card(t("Your words"),
      switchRow("speech.respell", t("The project's names"), t("Writes “await pasted” as awaitPasted, if the focused project has that name.")),
      switchRow("speech.tidy", t("Tidy dictation"), t("Takes out fillers and false starts, and writes numbers as digits.")),
      listRow("vocabulary", t("Vocabulary"), t("Names and terms to expect. Type or paste a list."),
        "Kubernetes, PostgreSQL, useEffect"),
      listRow("replacements", t("Corrections"), t("For words that dictation keeps getting wrong, as heard=meant."),
        "cube control=kubectl, get hub=GitHub"),
      listRow("send_phrases", t("Send phrases"), t("Your own ways to say “send it”. Put one that holds a comma in quotes."),
        t("ship it, off you go"))),
  ];
}

/** @returns {HTMLElement[]} */
export function generalScreen() {
  return [
    card("Earshot",
      autostartRow(),
      selectRow("ui.language", t("Language"), t("Of this page, the tray and the overlay."),
        [["auto", t("As the system")], ["en", "English"], ["zh-Hans", "简体中文"]])),
    card(t("Limits"),
      textRow("call.idle", t("End a silent call after"), t("From 1s to 1h, such as 90s."), { short: true }),
      textRow("call.limit", t("End any call after"), t("From 1s to 4h, such as 30m."), { short: true })),
    card(t("Notes"),
      textRow("notes.endpoint", t("Endpoint"), t("An OpenAI-compatible chat API that condenses a discussion."),
        { unset: "none", placeholder: "http://localhost:11434/v1", allowedBy: "notes.allow_plain" }),
      switchRow("notes.allow_plain", t("Allow it without TLS"), t("For an endpoint on another computer. Anyone on that network could read what is sent.")),
      textRow("notes.model", t("Model"), t("Notes are offered once this and the endpoint are set."), { unset: "none" }),
      textRow("notes.key_env", t("Key variable"), t("The name of the environment variable, not the key."), { unset: "none" }),
      textRow("notes.folder", t("Folder"), t("Where accepted notes are written."), { unset: "default", placeholder: t("Default") })),
  ];
}
