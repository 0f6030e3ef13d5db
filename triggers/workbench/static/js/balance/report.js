// A simulation's report, as charts and as tables.

import { counted, h, table } from "../dom.js";
import { drawChart } from "./chart.js";

const percent = (share, digits = 1) => `${(100 * share).toFixed(digits)}%`;
const points = (amount, digits = 1) => String(digits ? amount.toFixed(digits) : amount);

function figure(title, labels, estimatesOf, report, format, max) {
  const versions = [["Saved", report], ["Edited", report.compared]].filter(([, one]) => one).map(([name, one]) => ({ name, estimates: estimatesOf(one) }));
  const changes = report.difference && estimatesOf(report.difference);
  const cell = ({ value, low, high }, sign = "") => [sign + format(value), h("small.muted", ` ${format(low)} to ${format(high)}`)];
  const change = (one) => [cell(one, one.value > 0 ? "+" : ""), (one.low > 0 || one.high < 0) && h("span.tag.own", "clear")];
  const row = (label, index) => [label, ...versions.map((one) => cell(one.estimates[index])), ...(changes ? [change(changes[index])] : [])];
  const chart = h("div.chart", { role: "img", "aria-label": `${title}. The table beside it has the figures.` });
  drawChart(chart, { labels, versions, format, max });
  const head = ["", ...versions.map((one) => one.name), ...(changes ? ["Change"] : [])];
  return h("section.card.figure", { "aria-label": title }, h("h3", title), chart, table(head, labels.map(row)));
}

export function showReport(report, edited) {
  const teams = Object.keys(report.wins);
  const wins = (figures) => [...teams.map((team) => figures.wins[team]), figures.draws];
  const most = (index) => Math.max(...[report, report.compared ?? report].map((one) => one.sources[index].damage.value));
  const harmful = [...report.sources.keys()].filter(most).sort((one, other) => most(other) - most(one));
  const sources = harmful.map((index) => `${report.sources[index].source ?? "weapons"} (${report.sources[index].team})`);
  const compared = edited.length
    ? `Both versions of ${edited.join(", ")} met the same dice. A change is clear if its interval leaves out zero.`
    : "Edit a file and leave it unsaved, to compare the two versions.";
  return [
    h("p.muted", `${counted(report.fights, "fight")} of ${points(report.rounds.value)} rounds on average, with 95% intervals. ${compared}`),
    figure("Win rates", [...teams, "draws"], wins, report, percent, 1),
    figure("Damage a fight, by source", sources, (figures) => harmful.map((index) => figures.sources[index].damage), report, points),
  ];
}
