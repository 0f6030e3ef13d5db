// The Play screen: the board with what is planned on it, and the timeline beside it.

import { createBoard } from "../board/board.js";
import { frame, pin, region, route } from "../board/layers.js";
import { creatureOn } from "../board/squares.js";
import { describe, teamsOf } from "../board/tokens.js";
import { h, redraw } from "../dom.js";
import { watch } from "../signals.js";
import { computerSignals } from "./computer.js";
import { controls } from "./controls.js";
import { moment, record, shown } from "./fight.js";
import { activeCreature, canPlan, cancel, intent, pick, plan, point, pointed, risky } from "./planning.js";
import { roster } from "./roster.js";
import { timeline } from "./timeline.js";
import { toolbar } from "./toolbar.js";

const creature = (id) => shown.value.board.creatures.find((one) => one.id === id);

function marks(planned) {
  const { threatened, question } = shown.value.turn;
  if (moment.value) return {};
  if (question) return { under: region("aimed", question.options.map((option) => option.square).filter(Boolean)) };
  if (!canPlan()) return {};
  const under = [!intent.value.action && region("threatened", threatened)];
  const over = intent.value.picks.map((square, index) => pin("", square, String(index + 1)));
  if (planned?.path?.length) {
    over.push(route(activeCreature(), planned));
    over.push(planned.hazards.flatMap((hazard) => hazard.squares.map((square) => pin("", square, "↯"))));
    over.push(planned.attackers.map((threat) => [frame("attacker", creature(threat.creature)), pin("bad", threat.at, "!")]));
  } else if (planned?.caught) {
    under.push(region("aimed", planned.squares));
    over.push(planned.caught.map((id) => frame("caught", creature(id))));
  }
  return { under, over };
}

/** The last trigger that has fired since the player's last command, and what came of it. */
function lastFiring() {
  const { steps } = shown.value;
  const rows = steps.slice(steps.findLastIndex((step) => !step.auto)).flatMap((step) => step.rows);
  const fired = rows.findLast((row) => row.tone === "fired");
  if (!fired) return null;
  const caused = new Set([fired.id]);
  for (const row of rows) if (row.id && caused.has(row.cause)) caused.add(row.id);
  const outcome = rows.filter((row) => row !== fired && caused.has(row.id) && row.tone !== "detail");
  return [h("strong.fired", `↯ ${fired.text} `), outcome.map((row) => row.text).join(" ")];
}

/** The marks in words. */
function forecast(planned) {
  const { board } = moment.value ?? shown.value;
  const there = pointed.value && creatureOn(board, pointed.value);
  if (planned?.refusal) return [h("strong", "✕ "), planned.refusal, there && h("span.muted", ` ${describe(there)}.`)];
  if (planned?.path) {
    return [h("strong", `${planned.cost} ft to ${planned.path.at(-1)}. `), h("span", { class: planned.attackers.length > 0 && "fault" }, planned.message)];
  }
  if (planned) {
    const names = planned.caught.map((id) => creature(id).name).join(", ");
    return [h("strong", intent.value.action ? `Catches ${names || "nobody"}. ` : `Attack ${names}. `), h("code.muted", planned.command)];
  }
  if (there) return describe(there);
  const fired = !moment.value && !intent.value.action && lastFiring();
  if (fired) return fired;
  return canPlan() && !intent.value.action && h("span.muted", "Click or drag to move, Shift-click for a waypoint, or click an enemy to attack.");
}

export function playScreen() {
  const board = createBoard({ label: "The fight", kinds: ["wall", "difficult", "threatened", "zone"], onPoint: point, onPick: pick, onCancel: cancel });
  const words = h("p.forecast", { role: "status" });

  let drawn = null;
  watch([shown, moment], () => {
    if (!shown.value) return;
    const next = moment.value ?? shown.value;
    board.draw(next.board, teamsOf(record.value.setup), Boolean(drawn?.steps) && next.since === drawn.steps.length);
    drawn = next;
    board.element.classList.toggle("past", Boolean(moment.value));
  });
  watch([...computerSignals, moment, intent, plan, risky, pointed], () => {
    if (!shown.value) return;
    const planned = canPlan() ? (risky.value ?? plan.value) : null;
    board.mark(marks(planned));
    redraw(words, forecast(planned));
  });
  let aimed = null;
  watch([intent], () => {
    if (intent.value.action && intent.value.action !== aimed) board.focus();
    aimed = intent.value.action;
  });

  return h("section.screen", h("div.stage", toolbar(), board.element, words, controls()), h("aside.side", roster(), timeline()));
}
