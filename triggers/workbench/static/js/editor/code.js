// The CodeMirror editor, kept in step with the open file.

import * as cm from "/vendor/codemirror/index.js";
import * as pack from "../pack.js";
import { signal, watch } from "../signals.js";
import { complete } from "./help.js";
import { marks, showCauses } from "./marks.js";

const json = await cm.languages.find((language) => language.name === "JSON").load();
const fromOutside = cm.Annotation.define();

export const cursor = signal(0);
/** The schema of the open file, once its kind is known. */
export const schema = signal(null);
export const view = new cm.EditorView();

/** Each file keeps its own history and cursor. */
const states = new Map();
let shown = null;

/** Keys, strings and other values get classes, so that the style sheet colours them for either theme. */
const colours = new cm.MatchDecorator({
  regexp: /(\/\/.*)|("(?:[^"\\]|\\.)*"(?=\s*:))|("(?:[^"\\]|\\.)*")|-?\b\d[\d.]*|\b(?:true|false|null)\b/g,
  decoration: ([, comment, key, text]) => cm.Decoration.mark({ class: `json-${comment ? "comment" : key ? "key" : text ? "text" : "atom"}` }),
});

/** A line that wraps goes on below its own indentation. */
const hanging = new cm.MatchDecorator({
  regexp: /^ *\S/g,
  decorate(add, from, to) {
    const depth = to - from + 1;
    add(from, from, cm.Decoration.line({ attributes: { style: `text-indent: -${depth}ch; padding-left: calc(6px + ${depth}ch)` } }));
  },
});

const plugin = (decorator) =>
  cm.ViewPlugin.define(
    (editor) => ({
      decorations: decorator.createDeco(editor),
      update(change) {
        this.decorations = decorator.updateDeco(change, this.decorations);
      },
    }),
    { decorations: (one) => one.decorations },
  );
const styling = [colours, hanging].map(plugin);

function stateFor(path) {
  const completions = [{ autocomplete: (context) => complete(schema.value, context) }];
  const onUpdate = (update) => {
    cursor.value = update.state.selection.main.head;
    const isTyped = update.transactions.some((one) => one.docChanged && !one.annotation(fromOutside));
    if (isTyped) pack.edit(path, update.state.doc.toString());
  };
  return cm.EditorState.create({
    doc: pack.textOf(path) ?? "",
    extensions: [
      cm.basicSetup,
      json,
      cm.syntaxHighlighting(cm.HighlightStyle.define([])),
      styling,
      marks,
      cm.EditorView.lineWrapping,
      cm.EditorView.contentAttributes.of({ "aria-label": "The file's JSON" }),
      cm.EditorView.updateListener.of(onUpdate),
      cm.EditorState.languageData.of(() => completions),
      cm.EditorState.changeFilter.of((change) => !pack.rowOf(path)?.unread || Boolean(change.annotation(fromOutside))),
      cm.EditorState.readOnly.of(pack.isBundled(path)),
    ],
  });
}

/** Change only the part that differs, so that the cursor stays put. Ctrl+Z brings the old text back. */
function become(text) {
  const old = view.state.doc.toString();
  if (old === text) return;
  const most = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === text[head]) head++;
  while (tail < most - head && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  const changes = { from: head, to: old.length - tail, insert: text.slice(head, text.length - tail) };
  view.dispatch({ changes, annotations: [fromOutside.of(true), cm.isolateHistory.of("full")] });
}

export function followOpenFile() {
  watch([pack.openPath, pack.files, pack.drafts], () => {
    const path = pack.openPath.value;
    if (path !== shown) {
      states.set(shown, view.state);
      view.setState(states.get(path) ?? stateFor(path));
      shown = path;
      cursor.value = view.state.selection.main.head;
    }
    become(pack.textOf(path) ?? view.state.doc.toString());
  });
  watch([pack.revealed], () => {
    const { path, pointers } = pack.revealed.value;
    if (path === shown) showCauses(view, pointers);
  });
}
