// The palette of every trigger, condition and step.

import { matching, picker } from "../dialogs.js";
import { button, h, select, table } from "../dom.js";
import { warn } from "../notices.js";
import { hello } from "../server.js";
import { schema, view } from "./code.js";
import { prose } from "./help.js";
import { inline, insertion } from "./insertion.js";
import { schemaOf } from "./schema.js";

const FAMILIES = {
  trigger: { definition: "Trigger", goes: "It starts a new effect, or replaces the trigger at the cursor." },
  condition: { definition: "Condition", goes: "It joins the test of the effect at the cursor." },
  step: { definition: "Step", goes: "It goes after the step at the cursor." },
};

function put({ family, example }) {
  const { state } = view;
  const change = schema.value && insertion(family, example, state.doc.toString(), state.selection.main.head, schema.value);
  if (!change) return warn('There is no list of "effects" here to put it in.');
  const anchor = change.from + change.insert.length - 1;
  view.dispatch({ changes: change, selection: { anchor }, scrollIntoView: true, userEvent: "input" });
  view.focus();
}

function details(word, take) {
  const keys = Object.entries(word.definition.properties).filter(([key]) => key !== "type");
  return [
    h("div.bar", h("h3.grow", word.type), button("Insert", take, { class: "primary" })),
    h("p", prose(word.definition.description)),
    h("pre.sample", inline(word.example)),
    h("p.muted", FAMILIES[word.family].goes),
    keys.length > 0 && table(["Key", "Meaning"], keys.map(([key, one]) => [h("code", key), prose(one.description)])),
  ];
}

export async function openPalette() {
  const spells = await schemaOf("spell");
  const words = Object.entries(hello.examples)
    .flatMap(([family, examples]) => Object.entries(examples).map(([type, example]) => ({ family, type, example })))
    .map((word) => ({ ...word, definition: spells.word(FAMILIES[word.family].definition, word.type) }))
    .filter((word) => word.definition);
  const family = select("Family", [["", "Any word"], ...Object.keys(FAMILIES).map((name) => [name, `${name}s`])], "", () => {});
  const wanted = () => words.filter((word) => !family.value || word.family === family.value);
  picker({
    title: "Insert",
    placeholder: "Search triggers, conditions and steps",
    filters: [family],
    find: (typed) => matching(wanted(), typed, (word) => word.type, (word) => word.definition.description),
    row: (word) => [h("code.name", word.type), h("span.tag", word.family)],
    details,
    choose: put,
  });
}
