// The pack's files as they are on disk, the unsaved edits to them, and the one that is open.

import { kept } from "./memory.js";
import { call, hello } from "./server.js";
import { signal, sleep } from "./signals.js";

const POLL = 400;

/** Each file's row of the catalog, with its `text` and `version`, by path. */
export const files = signal(new Map());
/** For each edited file, its `text` and the `base` version on which the edit was begun. */
export const drafts = kept("drafts", {}, { shared: true });
export const openPath = kept("open", null);
/** The JSON Pointers to show in the editor, with their file's `path`. */
export const revealed = signal(null);

const bundledTexts = new Map();
let revision = null;
let asked = 0;

export const isBundled = (path) => path.startsWith("bundled:");
export const isEntry = (row) => ["spell", "feature", "creature"].includes(row.kind);
export const catalog = () => [...files.value.values(), ...hello.bundled];
export const rowOf = (path) => files.value.get(path) ?? hello.bundled.find((row) => row.path === path);
export const textOf = (path) => drafts.value[path]?.text ?? files.value.get(path)?.text ?? bundledTexts.get(path);
export const draftTexts = () => Object.fromEntries(Object.entries(drafts.value).map(([path, one]) => [path, one.text]));

/** Whether a file has changed on disk, or gone, since its unsaved edit was begun. */
export function isInConflict(path) {
  return path in drafts.value && drafts.value[path].base !== (files.value.get(path)?.version ?? null);
}

export function edit(path, text) {
  const { [path]: draft, ...others } = drafts.value;
  const saved = files.value.get(path);
  const base = draft ? draft.base : (saved?.version ?? null);
  drafts.value = text === saved?.text ? others : { ...others, [path]: { text, base } };
}

export function discard(path) {
  const { [path]: _, ...others } = drafts.value;
  drafts.value = others;
}

/** Write a file's edit. Only with `overwrite` does it replace a version that the edit was not begun on. */
export async function save(path, { overwrite = false } = {}) {
  const draft = drafts.value[path];
  if (!draft) return;
  try {
    const base = overwrite ? (files.value.get(path)?.version ?? null) : draft.base;
    const version = await call("save", { path, text: draft.text, version: base });
    // Typing may have gone on meanwhile.
    const text = textOf(path);
    files.value = new Map(files.value).set(path, { ...files.value.get(path), path, text: draft.text, version });
    discard(path);
    edit(path, text);
  } finally {
    await refresh();
  }
}

export async function load(path) {
  if (isBundled(path) && !bundledTexts.has(path)) bundledTexts.set(path, await call("text", { path }));
  return textOf(path);
}

export async function open(path, pointers = []) {
  await load(path);
  openPath.value = path;
  revealed.value = { path, pointers };
}

export async function refresh() {
  const turn = ++asked;
  const reply = await call("files", { revision });
  if (reply.pack !== hello.pack) return location.reload();
  if (!reply.files || turn !== asked) return;
  revision = reply.revision;
  files.value = new Map(reply.files.map((row) => [row.path, row]));
  for (const [path, draft] of Object.entries(drafts.value)) {
    if (draft.text === files.value.get(path)?.text) discard(path);
  }
}

/** Read the pack, open a file, and keep looking for changes. */
export async function follow() {
  await refresh();
  const last = openPath.value;
  const isThere = last && (rowOf(last) || last in drafts.value);
  const first = [...files.value.values()].find((row) => row.kind === "spell") ?? catalog().find(isEntry);
  await open(isThere ? last : first.path);
  (async () => {
    for (;;) await sleep(POLL).then(refresh).catch(() => {});
  })();
}
