// Where a word from the palette goes. Each function gives a change to the text: `from`, `to` and `insert`.

import { child, lineage, nodeAt, outline } from "./outline.js";

/** JSON on one line, spaced as people write it. */
export const inline = (value) => JSON.stringify(value, null, 1).replace(/,\n\s*/g, ", ").replace(/\n\s*/g, "");

/** Add an item or a member to a container, after one of its children, and laid out as that one is. */
function add(text, container, addition, after = container.children.at(-1)) {
  if (!after) return { from: container.from + 1, to: container.from + 1, insert: addition };
  const start = after.keyFrom ?? after.from;
  const before = text.slice(text.lastIndexOf("\n", start) + 1, start);
  return { from: after.to, to: after.to, insert: `,${before.trim() ? " " : `\n${before}`}${addition}` };
}

const replace = (node, insert) => ({ from: node.from, to: node.to, insert });
const within = (around, container) => around.find((node) => node.parent === container);

function trigger({ text, around, schema, effects }, example) {
  const current = around.find((node) => schema.is(node, "Trigger"));
  if (current) return replace(current, inline(example));
  return effects && add(text, effects, inline({ trigger: example, do: [] }), within(around, effects));
}

function condition({ text, around, schema, effect }, example) {
  const current = around.find((node) => schema.is(node, "Condition")) ?? child(effect, "when");
  if (!current) return effect && add(text, effect, `"when": ${inline(example)}`, child(effect, "trigger"));
  if (Array.isArray(current.parent.value)) return add(text, current.parent, inline(example), current);
  const list = current.value?.type === "all" && child(current, "of");
  if (list) return add(text, list, inline(example));
  return replace(current, `{"type": "all", "of": [${text.slice(current.from, current.to)}, ${inline(example)}]}`);
}

function step({ text, around, schema, effect, effects }, example) {
  const holdsSteps = (node) => Array.isArray(node.value) && schema.is({ parent: node, key: 0, value: example }, "Step");
  const steps = around.find(holdsSteps) ?? child(effect, "do");
  if (steps) return add(text, steps, inline(example), within(around, steps));
  return effects && add(text, effects, inline({ trigger: { type: "immediate" }, do: [example] }));
}

/** The change that puts a word at the cursor, or else in the last effect. There is none for a file with no effects. */
export function insertion(family, example, text, offset, schema) {
  const around = lineage(nodeAt(outline(text), offset));
  const effects = around.map((node) => child(node, "effects")).find((node) => Array.isArray(node?.value));
  const effect = around.find((node) => schema.is(node, "Effect")) ?? effects?.children.at(-1);
  return { trigger, condition, step }[family]({ text, around, schema, effects, effect }, example);
}
