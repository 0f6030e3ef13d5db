// The schemas in real tools: strict ajv, RE2, and the language service behind VS Code.
import { readFileSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const require = createRequire(import.meta.url);
const Ajv = require("ajv/dist/2020");
const { RE2JS } = require("re2js");
const { getLanguageService, TextDocument } = require("vscode-json-languageservice");

const root = fileURLToPath(new URL("../..", import.meta.url));
const read = (...path) => readFileSync(join(root, ...path), "utf8");
const jsonFiles = (folder) =>
  readdirSync(join(root, folder), { recursive: true }).filter((name) => name.endsWith(".json")).map((name) => join(folder, name));
const schemas = Object.fromEntries(jsonFiles("schemas").map((path) => [path.match(/(\w+)\.schema/)[1], JSON.parse(read(path))]));
const faults = [];
const counts = { patterns: 0, files: 0, hovers: 0, completions: 0 };

function* nodes(value) {
  if (value && typeof value === "object") {
    yield value;
    for (const inner of Object.values(value)) yield* nodes(inner);
  }
}

const validators = {};
for (const [kind, schema] of Object.entries(schemas)) {
  try {
    validators[kind] = new Ajv({ strict: true }).compile(schema);
  } catch (error) {
    faults.push(`ajv rejects ${kind}: ${error.message}`);
  }
  for (const { pattern } of nodes(schema)) {
    try {
      if (typeof pattern === "string") RE2JS.compile(pattern), counts.patterns++;
    } catch (error) {
      faults.push(`RE2 rejects ${pattern} in ${kind}: ${error.message}`);
    }
  }
}

const services = {};
function open(kind, text) {
  services[kind] ??= getLanguageService({});
  if (!services[kind].configured) {
    services[kind].configure({ schemas: [{ uri: `urn:${kind}`, fileMatch: ["*"], schema: structuredClone(schemas[kind]) }] });
    services[kind].configured = true;
  }
  const document = TextDocument.create("file:///example.json", "json", 1, text);
  return { service: services[kind], document, tree: services[kind].parseJSONDocument(document) };
}

function* properties(node) {
  if (node.type === "property") yield node;
  for (const inner of node.children ?? []) yield* properties(inner);
}

// What an editor should say of a `type`: the first line of the description of a word of that name.
function meanings(kind, word) {
  return [...nodes(schemas[kind].$defs)].map((node) => node.properties?.type).filter((type) => type?.const === word).map((type) => type.description);
}

const plain = (text) => text.replace(/\\|&nbsp;|\s/g, "");

async function checkFile(kind, path) {
  for (const { $schema, ...data } of [JSON.parse(read(path))].flat()) await checkDocument(kind, path, data);
}

async function checkDocument(kind, path, data) {
  const text = JSON.stringify(data);
  const { service, document, tree } = open(kind, text);
  counts.files++;
  if (validators[kind] && !validators[kind](data)) faults.push(`ajv rejects ${path}: ${JSON.stringify(validators[kind].errors[0])}`);
  for (const problem of await service.doValidation(document, tree)) faults.push(`the editor marks ${path}: ${problem.message}`);
  for (const { keyNode, valueNode } of properties(tree.root)) {
    if (keyNode.value !== "type" || !meanings(kind, valueNode.value).length) continue;
    const hover = await service.doHover(document, document.positionAt(valueNode.offset + 1), tree);
    counts.hovers++;
    if (!meanings(kind, valueNode.value).some((meaning) => plain(String(hover?.contents)).includes(plain(meaning))))
      faults.push(`${path}: the hover on "${valueNode.value}" reads "${hover?.contents}"`);
  }
}

async function checkCompletion(kind, example, expected) {
  const { service, document, tree } = open(kind, example.replace("|", ""));
  const offered = (await service.doComplete(document, document.positionAt(example.indexOf("|")), tree)).items.map((item) => item.label);
  counts.completions++;
  if (!offered.includes(expected)) faults.push(`${kind}: ${example} offers ${offered.join(" ") || "nothing"}, and not ${expected}`);
}

for (const path of jsonFiles("spells")) await checkFile(path.includes("features") ? "feature" : "spell", path);
for (const path of [...jsonFiles("triggers/encounters"), ...jsonFiles("tests/scenarios/words")]) await checkFile("encounter", path);

const effect = (text) => `{"effects": [{${text}}]}`;
for (const kind of ["spell", "feature"]) {
  await checkCompletion(kind, effect('"trigger": {"type": |}'), '"on_target_move"');
  await checkCompletion(kind, effect('"trigger": {"type": "on_target_move", |}'), "movementType");
  await checkCompletion(kind, effect('"trigger": {"type": "on_target_move", "movementType": |}'), '"willing"');
  await checkCompletion(kind, effect('"trigger": {"type": "turn_start", "of": |}'), '"owner"');
  await checkCompletion(kind, effect('"trigger": {"type": "turn_start", "of": {"side": |}}'), '"enemy"');
  await checkCompletion(kind, effect('"when": {"type": "not", "of": {"type": |}}'), '"has_flag"');
  await checkCompletion(kind, effect('"do": [{"type": "flag", "until": |}]'), '"zone_exit"');
  await checkCompletion(kind, effect('"do": [{"type": "flag", "until": {"type": "turn_end", "of": |}}]'), '"target"');
  await checkCompletion(kind, effect('"do": [{"type": "heal", "plus": |}]'), '"spell_modifier"');
  await checkCompletion(kind, effect('"do": [{"type": "save", "dc": |}]'), '"level"');
  await checkCompletion(kind, effect('"do": [{"type": "save", "onFail": [{"type": "damage", "damageType": |}]}]'), '"fire"');
  await checkCompletion(kind, effect('"trigger": {"type": "on_save", "abilities": [|]}'), '"wisdom"');
}
await checkCompletion("encounter", '{"rules": |}', '"5e"');
await checkCompletion("encounter", '{"rules": {"reactionRefresh": |}}', '"turn_start"');

console.log(faults.slice(0, 40).join("\n") || `The schemas work in ajv, RE2 and the editor: ${JSON.stringify(counts)}`);
process.exit(faults.length ? 1 : 0);
