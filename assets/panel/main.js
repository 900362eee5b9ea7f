// Connects to Earshot, and puts the screens in their frame.

import { el, icon } from "./lib/dom.js";
import { connect, current, events, Failure, watch } from "./lib/link.js";
import { loadSettings, setting } from "./lib/settings.js";
import { banner, loader } from "./lib/widgets.js";
import { t, useLanguage } from "./lib/words.js";
import { bindingsScreen } from "./screens/bindings.js";
import { draftScreen } from "./screens/draft.js";
import { guideScreen } from "./screens/guide.js";
import { audioScreen, generalScreen, hotkeysScreen, speechScreen } from "./screens/preferences.js";
import { wakeScreen } from "./screens/wake.js";

const screens = {
  guide: guideScreen,
  draft: draftScreen,
  bindings: bindingsScreen,
  audio: audioScreen,
  hotkeys: hotkeysScreen,
  speech: speechScreen,
  wake: wakeScreen,
  general: generalScreen,
};

/** @typedef {keyof typeof screens} ScreenName */

const names = /** @type {ScreenName[]} */ (Object.keys(screens));

/** @returns {HTMLElement} A line that says what the call and the microphone are doing. */
function statusLine() {
  const line = el("p", { className: "status" });
  watch(({ call, mic }) => {
    const open = call.listening || mic === "enrolment";
    const state = open ? "listening" : call.state !== "idle" ? "call" : mic === "standby" ? "standby" : "ready";
    line.dataset.state = state;
    line.textContent = t(`status.${state}`);
  });
  events.addEventListener("lost", () => line.remove());
  return line;
}

function showFrame() {
  const links = names.map((name) => el("a", { href: `#${name}` }, icon(name), t(`${name}.title`)));
  const main = el("main");
  const brand = el("p", { className: "brand" }, el("img", { src: "icon.svg", alt: "" }), "Earshot");
  document.body.replaceChildren(el("aside", {}, brand, el("nav", { ariaLabel: t("page.screens") }, ...links), statusLine()), main);
  events.addEventListener("lost", () => main.prepend(banner("error", t("page.lost"))));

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
    document.title = `${t(`${name}.title`)} · Earshot`;
    scrollTo(0, 0);
    (screen.querySelector(/** @type {"textarea"} */ ("textarea#draft-text")) ?? screen.querySelector("h1"))?.focus();
  };
  addEventListener("hashchange", () => (location.hash.includes("ticket=") ? location.reload() : route()));
  route();
}

/**
 * @param {ScreenName} name
 * @returns {HTMLElement}
 */
function buildScreen(name) {
  const header = el("header", {}, el("h1", { tabIndex: -1 }, t(`${name}.title`)), el("p", {}, t(`${name}.intro`)));
  return el("div", { className: "screen", id: name }, header, ...screens[name]());
}

/** @param {HTMLElement} content What to show while there is no frame. */
function showAlone(content) {
  document.body.replaceChildren(el("main", { className: "alone" }, el("img", { src: "icon.svg", alt: "Earshot" }), content));
}

async function start() {
  const given = new URLSearchParams(location.hash.slice(1));
  const ticket = given.get("ticket");
  if (ticket) history.replaceState(null, "", `#${given.get("screen") ?? ""}`);
  useLanguage(navigator.language);
  try {
    await connect(ticket);
  } catch (failure) {
    if (!(failure instanceof Failure)) throw failure;
    addEventListener("hashchange", () => location.reload());
    showAlone(banner("error", failure.message, failure.code));
    return;
  }
  const { language } = current();
  useLanguage(language);
  watch((snapshot) => snapshot.language !== language && location.reload(), (snapshot) => snapshot.language);
  showAlone(loader(loadSettings, showFrame).element);
}

await start();
