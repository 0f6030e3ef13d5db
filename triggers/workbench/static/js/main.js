// The page: the editor on the left, and one of four screens beside it.

import { balanceScreen } from "./balance/screen.js";
import { patterns } from "./board/layers.js";
import { browse, startNew } from "./browse.js";
import { button, h } from "./dom.js";
import { editorPane, insert, saveOpenFile } from "./editor/pane.js";
import { notices } from "./notices.js";
import * as pack from "./pack.js";
import { resume } from "./play/opening.js";
import { playScreen } from "./play/screen.js";
import { screen, switchTheme } from "./screen.js";
import { hello } from "./server.js";
import { setupScreen } from "./setup/screen.js";
import { tabs } from "./tabs.js";
import { testsScreen } from "./tests.js";

const SHORTCUTS = { k: browse, s: saveOpenFile, i: insert };

await pack.follow();

const screens = { "Set up": setupScreen(), Play: playScreen(), Tests: testsScreen(), Balance: balanceScreen() };
const header = h(
  "header.top",
  h(
    "div.bar",
    h("img", { src: "icon.svg", alt: "", width: 22, height: 22 }),
    h("h1.grow", { title: hello.pack }, "triggers ", h("span.muted", hello.name)),
    button("Browse", browse, { title: "Ctrl+K" }),
    button("New", startNew),
  ),
  h("div.bar", tabs("Screens", screen, screens), h("span.grow"), button("◐", switchTheme, { class: "quiet", "aria-label": "Switch between light and dark" })),
);
document.title = `${hello.name} · triggers workbench`;
document.body.append(header, h("main", editorPane(), Object.values(screens)), patterns(), ...notices);

function onShortcut(event) {
  const action = (event.ctrlKey || event.metaKey) && !event.shiftKey && !event.altKey && SHORTCUTS[event.key];
  if (!action) return;
  event.preventDefault();
  event.stopPropagation();
  if (!document.querySelector("dialog")) action();
}

addEventListener("keydown", onShortcut, { capture: true });
resume();
