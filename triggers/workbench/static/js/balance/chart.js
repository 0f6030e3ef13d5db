// A bar chart with intervals, in ECharts. Versions differ in hatching as well as in colour.

import { h } from "../dom.js";

const BAR = 14;

/** The colour that a variable of the style sheet has in the present theme. */
function colour(name) {
  const probe = document.body.appendChild(h("span"));
  probe.style.color = `var(--${name})`;
  const found = getComputedStyle(probe).color;
  probe.remove();
  return found;
}

/** The whiskers of one version's bars, with each value at the end. */
function intervals({ estimates }, offset, format) {
  const [stroke, muted] = [colour("ink"), colour("muted")];
  function renderItem({ dataIndex }, api) {
    const { low, high, value } = estimates[dataIndex];
    const [[left, middle], [right]] = [low, high].map((end) => api.coord([Math.max(end, 0), dataIndex]));
    const y = middle + offset;
    const points = [[left, y - 3], [left, y + 3], [left, y], [right, y], [right, y - 3], [right, y + 3]];
    const text = { type: "text", style: { x: right + 6, y, text: format(value), verticalAlign: "middle", fill: muted, fontSize: 11 } };
    return { type: "group", children: [{ type: "polyline", shape: { points }, style: { stroke, fill: "none" } }, text] };
  }
  return { type: "custom", renderItem, silent: true, z: 5, data: estimates.map((one, index) => [one.high, index]) };
}

/** Draw into an element. Each of `versions` has a `name`, and an estimate for each of `labels`. */
export async function drawChart(element, { labels, versions, format, max }) {
  const { echarts } = await import("/vendor/echart/index.js");
  if (!element.isConnected) return;
  element.style.height = `${64 + labels.length * (versions.length * BAR + 16)}px`;
  const hatching = { symbol: "rect", dashArrayX: [1, 0], dashArrayY: [2, 4], rotation: -Math.PI / 4, color: colour("panel") };
  const bars = ({ name, estimates }, index) => ({
    type: "bar",
    name,
    barWidth: BAR,
    barGap: 0,
    itemStyle: { color: colour(index ? "chart-edited" : "chart-saved"), decal: index ? hatching : null },
    data: estimates.map((one) => one.value),
  });
  const chart = echarts.init(element, null, { renderer: "svg" });
  chart.setOption({
    animation: false,
    textStyle: { fontFamily: getComputedStyle(element).fontFamily },
    grid: { left: 8, right: 48, top: 30, bottom: 24 },
    legend: { data: versions.map((one) => one.name), top: 0, right: 0, selectedMode: false, textStyle: { color: colour("ink") } },
    xAxis: { min: 0, max, axisLabel: { formatter: (value) => format(value, 0), color: colour("muted") }, splitLine: { lineStyle: { color: colour("line") } } },
    yAxis: { type: "category", data: labels, inverse: true, axisLabel: { color: colour("ink"), width: 150, overflow: "truncate" }, axisLine: { lineStyle: { color: colour("line") } } },
    series: [...versions.map(bars), ...versions.map((one, index) => intervals(one, (index - (versions.length - 1) / 2) * BAR, format))],
  });
  const observer = new ResizeObserver(() => (element.isConnected ? element.clientWidth && chart.resize() : (observer.disconnect(), chart.dispose())));
  observer.observe(element);
}
