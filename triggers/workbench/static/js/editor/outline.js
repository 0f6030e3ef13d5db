// Where each value of a JSON text stands. It takes comments, and does its best with a text that is half typed.

const TOKEN = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"?|[{}[\]:,]|[^\s{}[\]:,"]+/g;

function valueOf(token) {
  try {
    return JSON.parse(token);
  } catch {
    return token.replace(/^"|"$/g, "");
  }
}

/**
 * The tree of a text. A node has `from`, `to`, `value`, `parent`, `children` and its `key`, a name or an index.
 * A member of an object also has `keyFrom` and `keyTo`, and no `value` until one is typed.
 */
export function outline(text) {
  const top = { value: [], children: [] };
  let parent = top;
  let member = null;
  for (const { 0: token, index: from } of text.matchAll(TOKEN)) {
    const to = from + token.length;
    if (/^\/[/*]|^:/.test(token)) continue;
    if (token === ",") {
      member = null;
    } else if (token === "}" || token === "]") {
      if (parent !== top) [parent.to, parent, member] = [to, parent.parent, null];
    } else if (!Array.isArray(parent.value) && !member) {
      member = { parent, key: String(valueOf(token)), keyFrom: from, keyTo: to, from, to, children: [] };
      parent.children.push(member);
    } else {
      const opens = token === "{" || token === "[";
      const node = member ?? { parent, key: parent.children.length, children: [] };
      if (!member) parent.children.push(node);
      Object.assign(node, { from, to: opens ? text.length : to, value: token === "{" ? {} : opens ? [] : valueOf(token) });
      if (node.key !== "__proto__") parent.value[node.key] = node.value;
      member = null;
      if (opens) parent = node;
    }
  }
  return Object.assign(top.children[0] ?? { from: 0, to: 0, children: [] }, { parent: null });
}

export const isContainer = (node) => typeof node.value === "object" && node.value !== null;
export const child = (node, key) => node?.children.find((one) => String(one.key) === key);

/** A node and those that hold it, from the inside out. */
export const lineage = (node) => (node ? [node, ...lineage(node.parent)] : []);

/** The innermost node at an offset. Its key counts as part of it. */
export function nodeAt(node, offset) {
  const inner = node.children.find((one) => (one.keyFrom ?? one.from) <= offset && offset <= one.to);
  return inner ? nodeAt(inner, offset) : node;
}

/** The node that a JSON Pointer names, or else the nearest that would hold it. */
export function nodeOf(root, pointer) {
  let node = root;
  for (const part of pointer.split("/").slice(1)) {
    const next = child(node, part.replaceAll("~1", "/").replaceAll("~0", "~"));
    if (!next) break;
    node = next;
  }
  return node;
}
