// Writes src/generated/ from the JSON Schemas. Their unions are `if`/`then` on a tag, which gives better
// error messages than `oneOf`, and which general generators flatten to `{ type; [k]: unknown }`.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";

const here = (path) => new URL(path, import.meta.url);
const read = (name) => JSON.parse(readFileSync(here(`../../schemas/${name}.schema.json`), "utf8"));

const PRIMITIVES = { string: "string", integer: "number", number: "number", boolean: "boolean", null: "null" };
const nameOf = (ref) => ref.split("/").at(-1).replace(/\W/g, "_");
const union = (types) => [...new Set(types)].join(" | ");
const comment = ({ description }, indent) =>
  description ? `${indent}/** ${description.replace(/\s+/g, " ").replaceAll("*/", "* /")} */\n` : "";

function typeOf(schema) {
  if (schema.typescript) return schema.typescript;
  if (schema.$ref) return nameOf(schema.$ref);
  if (schema.const !== undefined) return JSON.stringify(schema.const);
  if (schema.enum) return union(schema.enum.map((word) => JSON.stringify(word)));
  if (schema.allOf?.every((arm) => arm.then?.$ref)) return union(schema.allOf.map((arm) => typeOf(arm.then)));
  if (schema.type === "object") return objectOf(schema);
  if (schema.type === "array") return `Array<${typeOf(schema.items ?? {})}>`;
  if (schema.type) return union([schema.type].flat().map((type) => PRIMITIVES[type]));
  if (schema.anyOf ?? schema.oneOf) return union((schema.anyOf ?? schema.oneOf).map(typeOf));
  if (schema.if) return union([schema.then ?? schema.if, schema.else].filter(Boolean).map(typeOf));
  return "unknown";
}

function objectOf({ properties, required = [], additionalProperties, patternProperties = {}, propertyNames }) {
  if (properties) {
    const keys = Object.entries(properties).map(
      ([key, value]) => `${comment(value, "  ")}  ${JSON.stringify(key)}${required.includes(key) ? "" : "?"}: ${typeOf(value)};\n`,
    );
    return keys.length ? `{\n${keys.join("")}}` : "Record<string, never>";
  }
  const value = typeOf(Object.values(patternProperties)[0] ?? (additionalProperties || {}));
  return propertyNames?.enum ? `{ [key in ${typeOf(propertyNames)}]?: ${value} }` : `{ [key: string]: ${value} }`;
}

const declare = (definitions) =>
  Object.entries(definitions)
    .map(([name, schema]) => `${comment(schema, "")}export type ${nameOf(name)} = ${typeOf(schema)};\n`)
    .join("\n");

function content() {
  const { $defs, ...Encounter } = read("encounter");
  return declare({ ...$defs, Encounter, Parameter: { typescript: "`$${string}`" } });
}

function protocol() {
  const { Request, Response, Error: ErrorObject, Economy, ...definitions } = read("protocol").$defs;
  // The protocol's schema leaves content to the other schemas.
  const entry = "content.Spell | content.Feature | content.StatBlock";
  const linked = {
    encounter: "content.Encounter",
    content: `Array<${entry}>`,
    record: "content.CreatureSpec",
    block: "content.StatBlock",
  };
  for (const { properties = {} } of Object.values(definitions)) {
    for (const key in linked) if (properties[key]) properties[key].typescript = linked[key];
  }
  definitions.Exported.properties.creature.typescript = linked.record;
  const methods = Request.properties.method.enum.map((method) => {
    const [params, result] = [definitions[`${method}.params`], definitions[`${method}.result`]];
    return `${comment(params, "  ")}  "${method}": { params: ${typeOf(params)}; result: ${typeOf(result)} };\n`;
  });
  const named = Object.fromEntries(Object.entries(definitions).filter(([name]) => !name.includes(".")));
  const patch = { ...Economy, typescript: `Partial<content.CreatureSpec> & ${typeOf(Economy)}` };
  return [
    'import type * as content from "./content.js";\n',
    `export interface Methods {\n${methods.join("")}}\n`,
    declare({ ...named, ErrorObject, Economy: patch }),
  ].join("\n");
}

mkdirSync(here("src/generated"), { recursive: true });
writeFileSync(here("src/generated/content.ts"), content());
writeFileSync(here("src/generated/protocol.ts"), protocol());
