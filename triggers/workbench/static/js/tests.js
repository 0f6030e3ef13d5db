// The pack's scenarios, run as tests.

import { button, counted, fill, h } from "./dom.js";
import * as pack from "./pack.js";
import { openEncounter } from "./play/opening.js";
import { screen } from "./screen.js";
import { call, online } from "./server.js";
import { oneAtATime, sleep, watch } from "./signals.js";

/** They run again after each edit, but leave the diagnostics time to come first. */
const PAUSE = 250;

async function watchIt(test) {
  await pack.open(test.path, test.step ? [`${test.pointer}/steps/${test.step - 1}`] : []);
  const notes = test.faults.map((fault) => `The test fails at step ${test.step}: ${fault}`);
  await openEncounter(test.path, { pointer: test.pointer, until: test.step ?? Infinity, notes });
  screen.value = "Play";
}

function verdict(test) {
  const hasFailed = test.faults.length > 0;
  const opener = hasFailed && test.step == null
    ? button("Open the file", () => pack.open(test.path))
    : button(hasFailed ? `Open at step ${test.step}` : "Watch", () => watchIt(test), { class: hasFailed && "primary" });
  return h(
    "li.card.test",
    h("span.tag", { class: hasFailed ? "bad" : "good" }, hasFailed ? "✕ failed" : "✓ passed"),
    h(
      "div.grow",
      h("strong", test.name),
      h("p.muted", test.path),
      test.command && h("p", `Step ${test.step}: `, h("code", test.command)),
      test.faults.map((fault) => h("p.fault", fault)),
    ),
    opener,
  );
}

export function testsScreen() {
  const tally = h("strong.grow", { role: "status" });
  const unsaved = h("span.tag.warn", "with unsaved edits");
  const list = h("ul.stack");

  const run = oneAtATime(async () => {
    if (screen.value !== "Tests") return;
    tally.textContent = "Running…";
    await sleep(PAUSE);
    unsaved.hidden = !Object.keys(pack.drafts.value).length;
    const tests = await call("tests", { drafts: pack.draftTexts() }).finally(() => (tally.textContent = ""));
    const failed = tests.filter((test) => test.faults.length);
    tally.textContent = `${counted(tests.length, "scenario")}: ${tests.length - failed.length} passed, ${failed.length} failed`;
    const none = h("li.empty", "The pack has no scenarios yet. Play a fight, then choose Keep as a test.");
    fill(list, tests.length ? [...failed, ...tests.filter((test) => !test.faults.length)].map(verdict) : none);
  });

  watch([screen, pack.files, pack.drafts, online], run);
  return h("section.sheet", h("div.bar.toolbar", tally, unsaved, button("Run again", run)), h("div.scroll.padded", list));
}
