// What the JSON Schema of a file says about each of its nodes.

import { call } from "../server.js";

const KINDS = ["spell", "feature", "creature", "encounter", "combat"];
const loaded = new Map();

export async function schemaOf(kind) {
  if (!KINDS.includes(kind)) return null;
  if (!loaded.has(kind)) loaded.set(kind, new Schema(await call("schema", { kind })));
  return loaded.get(kind);
}

const typeOf = (value) => (Array.isArray(value) ? "array" : value === null ? "null" : typeof value);

/** Whether a value passes an `if`. These test only types, constants and keys. */
function passes(test, value) {
  const isObject = typeOf(value) === "object";
  const fits = ([key, inner]) => !(key in value) || passes(inner, value[key]);
  return (
    (!test.type || [test.type].flat().some((type) => type.replace("integer", "number") === typeOf(value))) &&
    (!("const" in test) || test.const === value) &&
    (!test.enum || test.enum.includes(value)) &&
    (!test.pattern || typeof value !== "string" || new RegExp(test.pattern).test(value)) &&
    (!isObject || ((test.required ?? []).every((key) => key in value) && Object.entries(test.properties ?? {}).every(fits))) &&
    (!test.anyOf || test.anyOf.some((one) => passes(one, value))) &&
    (!test.not || !passes(test.not, value)) &&
    (!test.if || passes((passes(test.if, value) ? test.then : test.else) ?? {}, value))
  );
}

class Schema {
  constructor(document) {
    this.document = document;
  }

  /** A schema and all that it brings to bear on a value. A definition comes with its `name`. */
  #spread(schema, value) {
    if (typeof schema !== "object") return [];
    const name = schema.$ref?.split("/").at(-1);
    const more = [
      name && { ...this.document.$defs[name], name },
      schema.if && (passes(schema.if, value) ? schema.then : schema.else),
      ...(schema.allOf ?? []),
      ...(schema.anyOf ?? []),
    ];
    return [schema, ...more.flatMap((one) => this.#spread(one, value))];
  }

  /** The schemas that apply to a node. A file may be a list of entries. */
  of(node) {
    const { parent } = node;
    if (!parent || (!parent.parent && Array.isArray(parent.value))) return this.#spread(this.document, node.value);
    const inner = (one) => (Array.isArray(parent.value) ? one.items : (one.properties?.[node.key] ?? one.additionalProperties));
    return this.of(parent).flatMap((one) => this.#spread(inner(one), node.value));
  }

  /** Whether a node stands where the format wants a `Step`, a `Trigger`, a `Condition` or an `Effect`. */
  is(node, name) {
    return this.of(node).some((one) => one.name === name);
  }

  /** The keys that an object may have, each with its schema. */
  keys(node) {
    return Object.assign({}, ...this.of(node).map((one) => one.properties).reverse());
  }

  /** The values that a node may take, where those are a closed set. */
  values(node) {
    const own = (one) => one.enum ?? one.examples ?? (one.type === "boolean" ? [true, false] : []);
    return [...new Set(this.of(node).flatMap(own))];
  }

  /** The definition of a word of some family, such as the `Step` whose type is `damage`. */
  word(family, type) {
    return this.#spread(this.document.$defs[family], { type }).find((one) => one.name && one.properties?.type);
  }
}
