// Connects to Earshot, and puts the screens in their frame.

import { connect, events, Failure, lost, watch } from "./lib/connection.js";
import { el, icon } from "./lib/dom.js";
import { keepFocusInPlace } from "./lib/focus.js";
import { language, t } from "./lib/i18n.js";
import { loadProviders } from "./lib/providers.js";
import { loadSettings, setting } from "./lib/settings.js";
import { banner, loader } from "./lib/widgets.js";
import { bindingsScreen } from "./screens/bindings.js";
import { draftScreen } from "./screens/draft.js";
import { guideScreen } from "./screens/guide.js";
import { audioScreen, generalScreen, hotkeysScreen, speechScreen } from "./screens/preferences.js";
import { remotesScreen } from "./screens/remotes.js";
import { wakeScreen } from "./screens/wake.js";

const screens = {
  guide: { build: guideScreen, title: t("Get started"), intro: t("Four checks, and you can talk to your coding agent. No account is needed.") },
  draft: { build: draftScreen, title: t("Draft"), intro: t("Type or talk: both change the same draft. Ctrl+Enter sends it.") },
  bindings: { build: bindingsScreen, title: t("Bindings"), intro: t("A binding says who hears you: dictation on this computer, or a voice model that talks back.") },
  audio: { build: audioScreen, title: t("Audio"), intro: t("Where Earshot listens and where it speaks.") },
  hotkeys: { build: hotkeysScreen, title: t("Hotkeys"), intro: t("These work in every program.") },
  speech: { build: speechScreen, title: t("Speech"), intro: t("Help Earshot to write down what you mean.") },
  wake: { build: wakeScreen, title: t("Wake word"), intro: t("Start a call by saying a phrase of your own. It is recognised on this computer.") },
  remotes: { build: remotesScreen, title: t("Remotes"), intro: t("Talk to agents over SSH, in a container or in WSL. Only text goes there.") },
  general: { build: generalScreen, title: t("General"), intro: t("Changes are saved as you make them.") },
};

/** @typedef {keyof typeof screens} ScreenName */

const names = /** @type {ScreenName[]} */ (Object.keys(screens));

const statuses = { ready: t("Ready"), standby: t("Waiting for the wake word"), listening: t("Listening"), call: t("In a call") };

/** @returns {HTMLElement} A line that says what the call and the microphone are doing. */
function statusLine() {
  const line = el("p", { className: "status" });
  watch(({ call, mic }) => {
    const open = call.listening || mic === "enrolment";
    const state = open ? "listening" : call.state !== "idle" ? "call" : mic === "standby" ? "standby" : "ready";
    line.dataset.state = state;
    line.textContent = statuses[state];
  });
  events.addEventListener("lost", () => line.remove());
  return line;
}

function showFrame() {
  const links = names.map((name) => el("a", { href: `#${name}` }, icon(name), screens[name].title));
  const main = el("main");
  const brand = el("p", { className: "brand" }, el("img", { src: "icon.svg", alt: "" }), "Earshot");
  document.body.replaceChildren(el("aside", {}, brand, el("nav", { ariaLabel: t("Screens") }, ...links), statusLine()), main);
  events.addEventListener("lost", () => main.prepend(banner("error", lost().message)));

  // A screen is kept once it is built, so that leaving it loses neither typed text nor a download.
  /** @type {Map<ScreenName, HTMLElement>} */
  const built = new Map();
  const route = () => {
    const name = names.find((each) => `#${each}` === location.hash) ?? (setting("panel.guide") === "on" ? "guide" : "bindings");
    history.replaceState(null, "", `#${name}`);
    const screen = built.get(name) ?? main.appendChild(buildScreen(name));
    built.set(name, screen);
    for (const each of built.values()) each.hidden = each !== screen;
    links.forEach((link, i) => (link.ariaCurrent = names[i] === name ? "page" : null));
    document.title = `${screens[name].title} · Earshot`;
    scrollTo(0, 0);
    (screen.querySelector(/** @type {"textarea"} */ ("textarea#draft-text")) ?? screen.querySelector("h1"))?.focus();
  };
  addEventListener("hashchange", () => (location.hash.includes("ticket=") ? location.reload() : route()));
  keepFocusInPlace();
  route();
}

/**
 * @param {ScreenName} name
 * @returns {HTMLElement}
 */
function buildScreen(name) {
  const header = el("header", {}, el("h1", { tabIndex: -1 }, screens[name].title), el("p", {}, screens[name].intro));
  return el("div", { className: "screen", id: name }, header, ...screens[name].build());
}

/** @param {HTMLElement} content What to show while there is no frame. */
function showAlone(content) {
  document.body.replaceChildren(el("main", { className: "alone" }, el("img", { src: "icon.svg", alt: "Earshot" }), content));
}

async function start() {
  const given = new URLSearchParams(location.hash.slice(1));
  const ticket = given.get("ticket");
  if (ticket) history.replaceState(null, "", `#${given.get("screen") ?? ""}`);
  document.documentElement.lang = language;
  try {
    await connect(ticket);
  } catch (failure) {
    if (!(failure instanceof Failure)) throw failure;
    addEventListener("hashchange", () => location.reload());
    showAlone(banner("error", failure.message, failure.code));
    return;
  }
  watch((snapshot) => snapshot.language !== language && location.reload(), (snapshot) => snapshot.language);
  showAlone(loader(() => Promise.all([loadSettings(), loadProviders()]), showFrame).element);
}

await start();
