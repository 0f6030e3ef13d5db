// Help on the word at the cursor, and completion. Both read the schema.

import { h } from "../dom.js";
import { isContainer, nodeAt, outline } from "./outline.js";

/** A description's first paragraph, with its `quoted` words as code. */
export function prose(text = "") {
  return text.split("\n\n")[0].split("`").map((part, index) => (index % 2 ? h("code", part) : part));
}

export function helpAt(schema, text, offset) {
  let node = nodeAt(outline(text), offset);
  if (typeof node.key === "number" && !isContainer(node)) node = node.parent;
  const isWord = node.key === "type" || (typeof node.key === "number" && node.value?.type);
  const subject = node.key === "type" ? node.parent : node;
  const schemas = schema?.of(subject) ?? [];
  const definition = isWord && schemas.findLast((one) => one.properties?.type?.const);
  const described = definition || schema?.of(node).find((one) => one.description);
  if (!described || !node.parent) return h("span.muted", "Put the cursor on a word for help. Ctrl+Space completes.");
  const values = definition ? [] : schema.values(node);
  return [
    h("strong", definition ? subject.value.type : typeof node.key === "number" ? `${node.parent.key}[${node.key}]` : node.key),
    " ",
    prose(described.description),
    values.length > 0 && h("span.muted", ` One of: ${values.join(", ")}.`),
    "default" in described && h("span.muted", ` Default: ${JSON.stringify(described.default)}.`),
  ];
}

/** CodeMirror's completions: the keys that an object lacks, or the values that a key takes. */
export function complete(schema, { state, pos, explicit }) {
  const node = nodeAt(outline(state.doc.toString()), pos);
  const isOnKey = pos <= node.keyTo;
  const isBetween = isContainer(node) && !isOnKey;
  if (!schema || (isBetween && (!explicit || Array.isArray(node.value)))) return null;
  const [from, to] = isBetween ? [pos, pos] : isOnKey ? [node.keyFrom, node.keyTo] : [node.from, node.to];
  const option = (value, ending, info) => ({
    label: JSON.stringify(value),
    info,
    apply(view) {
      const insert = JSON.stringify(value) + ending;
      view.dispatch({ changes: { from, to, insert }, selection: { anchor: from + insert.length } });
    },
  });
  if (!isOnKey && !isBetween) return { from, options: schema.values(node).map((value) => option(value, "")) };
  const object = isBetween ? node : node.parent;
  const lacking = Object.entries(schema.keys(object)).filter(([key]) => !(key in object.value));
  const ending = isBetween || node.value === undefined ? ": " : "";
  return { from, options: lacking.map(([key, one]) => option(key, ending, one.description)) };
}
