// The left of the page: the open file, and what there is to say about it.

import { browse, copy } from "../browse.js";
import { button, counted, fill, h, indented } from "../dom.js";
import { kept } from "../memory.js";
import { tell, warn } from "../notices.js";
import * as pack from "../pack.js";
import { call, online } from "../server.js";
import { oneAtATime, signal, watch } from "../signals.js";
import { tabs } from "../tabs.js";
import { cursor, followOpenFile, schema, view } from "./code.js";
import { helpAt } from "./help.js";
import { placeOf, showProblems } from "./marks.js";
import { openPalette } from "./palette.js";
import { schemaOf } from "./schema.js";
import { trialPanel } from "./trial.js";

/** What the validator last said of the open file. */
const checked = signal(null);

const check = oneAtATime(async () => {
  const path = pack.openPath.value;
  const text = pack.textOf(path);
  const isUnread = text === undefined || pack.rowOf(path)?.unread;
  const found = isUnread ? { problems: [], english: "", sound: false } : await call("check", { path, drafts: pack.draftTexts() });
  if (path !== pack.openPath.value || text !== pack.textOf(path)) return;
  showProblems(view, found.problems);
  checked.value = { ...found, path };
  if (found.kind) schemaOf(found.kind).then((one) => path === pack.openPath.value && (schema.value = one));
});

export async function saveOpenFile(options) {
  const path = pack.openPath.value;
  if (!(path in pack.drafts.value)) return;
  await pack.save(path, options);
  tell(`Saved ${path}.`);
}

export function insert() {
  if (view.state.readOnly) warn("A bundled file is read-only. Copy it into the pack first.");
  else openPalette();
}

function fileBar(path) {
  const isEdited = path in pack.drafts.value;
  const name = button([h("span.name", path.replace("bundled:", "")), " ▾"], browse, { class: "quiet file", title: "Open another file (Ctrl+K)" });
  if (pack.isBundled(path)) {
    return [name, h("span.tag", "read-only"), h("span.grow"), button("Copy into the pack", () => copy(path), { class: "primary" })];
  }
  return [
    name,
    isEdited && h("span.tag.warn", "unsaved"),
    h("span.grow"),
    isEdited && button("Revert", () => pack.discard(path), { class: "quiet", title: "Ctrl+Z in the editor brings the edit back" }),
    button("Insert", insert, { title: "A trigger, condition or step (Ctrl+I)" }),
    button("Save", () => saveOpenFile(), { class: isEdited && "primary", disabled: !isEdited, title: "Ctrl+S" }),
  ];
}

function diskNotice(path) {
  const saved = pack.rowOf(path);
  const notice = (text, ...buttons) => h("div.notice.warn", { role: "alert" }, h("span.grow", text), buttons);
  if (saved?.unread) return notice(`This file was not read. ${saved.error}`);
  if (!saved && !pack.isInConflict(path) && path in pack.drafts.value) return null;
  if (!saved) {
    const restore = () => (pack.edit(path, view.state.doc.toString()), saveOpenFile({ overwrite: true }));
    return notice("This file is no longer on disk.", button("Save it again", restore));
  }
  if (!pack.isInConflict(path)) return null;
  const mine = button("Overwrite it", () => saveOpenFile({ overwrite: true }));
  return notice("This file changed on disk while you edited it.", button("Load it", () => pack.discard(path)), mine);
}

/** The count of problems. Pressing it goes to the next one. */
function verdict({ problems, sound }) {
  if (!problems.length) return sound && h("span.tag.good", "✓ valid");
  function next() {
    const places = problems.map((one) => placeOf(one, view.state.doc).from).sort((one, other) => one - other);
    view.dispatch({ selection: { anchor: places.find((from) => from > cursor.value) ?? places[0] }, scrollIntoView: true });
    view.focus();
  }
  const errors = problems.filter((one) => one.severity === "error").length;
  const label = errors ? `✕ ${counted(errors, "error")}` : `! ${counted(problems.length, "warning")}`;
  return button(label, next, { class: `tag ${errors ? "bad" : "warn"}`, title: "Go to the next one" });
}

function english({ english: text, sound, kind, problems }) {
  if (text) return indented(text);
  if (sound) return h("p.empty", kind === "encounter" ? "Choose this fight on the Play screen to watch it." : "Nothing here plays by itself.");
  return problems.filter((one) => one.severity === "error").map((one) => h("p.fault", one.text));
}

export function editorPane() {
  const [bar, disk, help, status, words] = [h("div.bar.toolbar"), h("div"), h("p.help"), h("span", { role: "status" }), h("div.scroll.padded")];
  const tab = kept("reading", "In English");
  const panels = { "In English": words, "On dummies": trialPanel(checked, tab, "On dummies") };

  followOpenFile();
  watch([pack.openPath, pack.files, pack.drafts], () => {
    fill(bar, fileBar(pack.openPath.value));
    fill(disk, diskNotice(pack.openPath.value));
  });
  watch([pack.openPath, pack.files, pack.drafts, online], check);
  watch([cursor, schema, checked], () => fill(help, helpAt(schema.value, view.state.doc.toString(), cursor.value)));
  watch([checked], () => {
    if (!checked.value) return;
    fill(status, verdict(checked.value));
    fill(words, english(checked.value));
  });

  const reading = h("div.reading", h("div.bar", tabs("Readings", tab, panels), h("span.grow"), status), Object.values(panels));
  return h("section.editor", { "aria-label": "Editor" }, bar, disk, h("div.code", view.dom), help, reading);
}
