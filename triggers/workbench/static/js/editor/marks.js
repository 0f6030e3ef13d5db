// What is drawn over the text: diagnostics, and the effect that caused an event.

import { Decoration, EditorView, StateEffect, StateField, WidgetType } from "/vendor/codemirror/index.js";
import { h } from "../dom.js";
import { child, isContainer, nodeOf, outline } from "./outline.js";

function layer() {
  const set = StateEffect.define();
  const extension = StateField.define({
    create: () => Decoration.none,
    update: (marks, change) => change.effects.find((one) => one.is(set))?.value ?? marks.map(change.changes),
    provide: (field) => EditorView.decorations.from(field),
  });
  return { extension, of: (ranges) => set.of(Decoration.set(ranges, true)) };
}

const diagnostics = layer();
const causes = layer();
export const marks = [diagnostics.extension, causes.extension];

class Message extends WidgetType {
  constructor(problem) {
    super();
    this.problem = problem;
  }

  eq(other) {
    return other.problem.text === this.problem.text;
  }

  toDOM() {
    const { severity, text, code } = this.problem;
    return h("div.diagnostic", { class: severity }, h("strong", `${severity} `), text, h("span.muted", ` ${code}`));
  }
}

/** The stretch of text that a problem is about. For an object, that is its key, its `type`, or its brace. */
export function placeOf(problem, doc, root = outline(doc.toString())) {
  if (problem.pointer == null) {
    const line = doc.line(Math.max(1, Math.min(problem.line, doc.lines)));
    const from = Math.min(line.from + Math.max(problem.column - 1, 0), line.to);
    return { from, to: Math.min(from + 1, line.to) };
  }
  const node = nodeOf(root, problem.pointer);
  if (node.keyFrom != null && (problem.code === "unknown-key" || isContainer(node))) return { from: node.keyFrom, to: node.keyTo };
  return isContainer(node) ? (child(node, "type") ?? { from: node.from, to: node.from + 1 }) : node;
}

export function showProblems(view, problems) {
  const { doc } = view.state;
  const root = outline(doc.toString());
  const ranges = problems.flatMap((problem) => {
    const { from, to } = placeOf(problem, doc, root);
    const message = Decoration.widget({ widget: new Message(problem), block: true, side: 1 }).range(doc.lineAt(to).to);
    return from < to ? [Decoration.mark({ class: `squiggle ${problem.severity}` }).range(from, to), message] : [message];
  });
  view.dispatch({ effects: diagnostics.of(ranges) });
}

export function showCauses(view, pointers) {
  const { doc } = view.state;
  const root = outline(doc.toString());
  const nodes = pointers.map((pointer) => nodeOf(root, pointer));
  const ranges = [];
  for (const { from, to } of nodes) {
    for (let number = doc.lineAt(from).number; number <= doc.lineAt(to).number; number++) {
      ranges.push(Decoration.line({ class: "cause" }).range(doc.line(number).from));
    }
  }
  const scroll = nodes.length ? [EditorView.scrollIntoView(nodes[0].from, { y: "start", yMargin: 40 })] : [];
  view.dispatch({ effects: [causes.of(ranges), ...scroll] });
}
