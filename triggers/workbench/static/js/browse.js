// Browsing the pack and the library, and starting a file from a template or a copy.

import { askName, matching, picker } from "./dialogs.js";
import { button, fill, h, indented, select } from "./dom.js";
import * as pack from "./pack.js";
import { call, hello } from "./server.js";

const FILTERS = {
  Source: (row) => [pack.isBundled(row.path) ? "library" : "pack"],
  Kind: (row) => [row.kind],
  Level: (row) => (row.level == null ? [] : [String(row.level)]),
  Class: (row) => row.classes,
  Trigger: (row) => row.triggers,
  Edition: (row) => (row.edition ? [row.edition] : []),
};

export const searchText = (row) => [row.id, row.path, row.description, ...row.triggers].join(" ");

export function summary(row) {
  const facts = [row.level == null ? row.kind : row.level ? `level ${row.level}` : "cantrip", row.edition];
  return [
    h("span.name", row.name),
    row.path in pack.drafts.value && h("span.tag.warn", "unsaved"),
    row.error && h("span.tag.bad", "error"),
    h("span.muted", facts.filter(Boolean).join(" · ")),
    !pack.isBundled(row.path) && h("span.tag.own", "pack"),
  ];
}

/** What a file says, in plain English, once the server has told. */
export function reading(row) {
  const element = h("div", row.error ?? row.description);
  const show = (found) => found.english && fill(element, indented(found.english));
  if (!row.unread) call("check", { path: row.path, drafts: pack.draftTexts() }).then(show);
  return element;
}

/** The catalog, with the edits whose files have gone from the disk. */
function everything() {
  const orphans = Object.keys(pack.drafts.value).filter((path) => !pack.rowOf(path));
  const blank = { kind: "deleted", id: "", description: "", classes: [], triggers: [] };
  return [...orphans.map((path) => ({ ...blank, path, name: path })), ...pack.catalog()];
}

export function browse() {
  const rows = everything();
  const filters = Object.entries(FILTERS).map(([label, valuesOf]) => {
    const values = [...new Set(rows.flatMap(valuesOf))].sort();
    const control = select(label, [["", `Any ${label.toLowerCase()}`], ...values.map((one) => [one, one])], "", () => {});
    return { control, passes: (row) => !control.value || valuesOf(row).includes(control.value) };
  });
  const element = picker({
    title: "Browse",
    placeholder: "Search names, descriptions and triggers",
    filters: filters.map((filter) => filter.control),
    find: (words) => matching(rows.filter((row) => filters.every((one) => one.passes(row))), words, (row) => row.name, searchText),
    row: summary,
    details: (row, take) => [
      h("div.bar", h("code.grow.muted", row.path), button("Copy…", () => (element.close(), copy(row.path))), button("Open", take, { class: "primary" })),
      reading(row),
    ],
    choose: (row) => pack.open(row.path),
  });
}

async function create(text, name) {
  const path = await call("create", { text, name });
  await pack.refresh();
  await pack.open(path);
}

export function copy(path) {
  askName({
    title: "Copy into the pack",
    note: "Under a bundled entry's own name, the copy plays in its place.",
    verb: "Copy",
    value: `My ${pack.rowOf(path)?.name ?? "copy"}`,
    submit: async (name) => create(await pack.load(path), name),
  });
}

export function startNew() {
  const choice = (one, index) => h("label", h("input", { type: "radio", name: "template", value: index, checked: !index }), one.name);
  const extra = h("fieldset.choices", h("legend", "Start from"), hello.templates.map(choice));
  askName({
    title: "New entry",
    note: "To start from any other entry, find it in Browse and copy it.",
    verb: "Create",
    extra,
    submit: (name) => create(hello.templates[extra.querySelector(":checked").value].text, name),
  });
}
