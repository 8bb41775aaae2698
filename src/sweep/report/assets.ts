// What the report runs and looks like in the browser. It is text here because the page must hold all of it.

export const COLOURS = [
  '#24303c',
  '#0072b2',
  '#d55e00',
  '#009e73',
  '#cc79a7',
  '#e69f00',
  '#56b4e9',
  '#7b52ab',
  '#8a6d1f',
  '#8c959f',
];

/** Draws each `Plot` of the page into its figure with uPlot. */
export const SCRIPT = `
const COLOURS = ${JSON.stringify(COLOURS)};

function padded(values, share) {
  const [low, high] = [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  const pad = (high - low) * share || Math.abs(high) * share || 1;
  return [low - pad, high + pad];
}

function draw({ xLabel, xs, lines, hasBands }, holder) {
  const ends = lines.flatMap(({ points }) => points.flatMap((p) => (p ? [p.mean - p.margin, p.mean + p.margin] : [])));
  if (ends.length === 0) return void (holder.textContent = 'No run measured this.');

  function drawBand(ctx, marks) {
    ctx.globalAlpha = 0.18;
    ctx.beginPath();
    for (const { x, high } of marks) ctx.lineTo(x, high);
    for (const { x, low } of marks.reverse()) ctx.lineTo(x, low);
    ctx.fill();
  }

  function drawBars(ctx, marks) {
    const unit = (ctx.lineWidth = uPlot.pxRatio);
    for (const { x, low, mean, high } of marks) {
      ctx.beginPath();
      ctx.moveTo(x, low);
      ctx.lineTo(x, high);
      for (const y of [low, high]) {
        ctx.moveTo(x - 4 * unit, y);
        ctx.lineTo(x + 4 * unit, y);
      }
      ctx.stroke();
      ctx.beginPath();
      ctx.arc(x, mean, 3.5 * unit, 0, 2 * Math.PI);
      ctx.fill();
    }
  }

  function drawIntervals(plot) {
    const { ctx } = plot;
    lines.forEach(({ points }, n) => {
      if (!plot.series[n + 1].show) return;
      const marks = points.flatMap((point, place) => {
        if (!point) return [];
        const [low, mean, high] = [-1, 0, 1].map((side) => plot.valToPos(point.mean + side * point.margin, 'y', true));
        return { x: plot.valToPos(xs[place], 'x', true), low, mean, high };
      });
      ctx.save();
      ctx.strokeStyle = ctx.fillStyle = COLOURS[n];
      (hasBands && marks.length > 1 ? drawBand : drawBars)(ctx, marks);
      ctx.restore();
    });
  }

  const size = () => ({ width: holder.clientWidth, height: Math.min(320, Math.round(holder.clientWidth * 0.8)) });
  const grid = { stroke: '#e6eaee', width: 1 };
  const numbers = (_, ticks) => ticks.map((tick) => String(Number(tick.toPrecision(10))));
  const widthOf = (_, texts) => 20 + 7 * Math.max(2, ...(texts ?? []).map((text) => text.length));
  const options = {
    ...size(),
    scales: {
      x: { time: false, range: () => padded(xs, hasBands && xs.length > 1 ? 0.01 : 0.04) },
      y: { range: () => padded(ends, 0.08) },
    },
    axes: [{ grid, size: 32, values: numbers }, { size: widthOf, grid, values: numbers }],
    cursor: { y: false, drag: { x: false }, points: { show: false } },
    series: [
      { label: xLabel, value: (_, x) => x ?? '' },
      ...lines.map(({ label, points }, n) => ({
        label: label.replaceAll('","', '", "'),
        stroke: COLOURS[n],
        width: 2,
        spanGaps: hasBands,
        points: { show: false },
        value: (_, mean, line, place) => points[place]?.text ?? '',
      })),
    ],
    hooks: { draw: [drawIntervals] },
  };
  const plot = new uPlot(options, [xs, ...lines.map(({ points }) => points.map((p) => p && p.mean))], holder);
  // As text it can wrap, which a label on the canvas cannot.
  const axis = Object.assign(document.createElement('p'), { className: 'axis across', textContent: xLabel });
  holder.querySelector('.u-wrap').after(axis);
  new ResizeObserver(() => plot.width === holder.clientWidth || plot.setSize(size())).observe(holder);
}

const holders = document.querySelectorAll('.plot');
JSON.parse(document.getElementById('plots').textContent).forEach((plot, n) => draw(plot, holders[n]));
`;

export const NARROW = '(max-width: 40rem)';

export const STYLE = `
body { max-width: 76rem; margin: 2rem auto; padding: 0 1.25rem; font: 15px/1.5 system-ui, sans-serif; color: #24303c; overflow-wrap: break-word; }
h1 { margin-bottom: 0.25rem; font-size: 1.6rem; overflow-wrap: anywhere; }
h2 { margin-top: 2rem; font-size: 1.15rem; }
p, figcaption span { color: #566472; }
.plots { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(30rem, 100%), 1fr)); gap: 1.25rem; }
figure { min-width: 0; margin: 0; padding: 1rem; border: 1px solid #d9dfe5; border-radius: 8px; overflow: hidden; }
figcaption b { margin-right: 0.5rem; }
figcaption span { display: inline-block; }
.uplot { width: auto; }
.u-legend { font-size: 13px; overflow-wrap: anywhere; }
.u-legend { text-align: left; }
.u-legend.u-inline tr { display: inline-flex; align-items: baseline; }
.u-legend.u-inline th { display: flex; align-items: baseline; padding: 2px 4px; font-weight: 400; text-align: left; }
.u-legend .u-marker, .u-value { flex: none; }
.u-legend .u-series:has(.u-value:empty) th::after { content: none; }
.u-legend .u-series:first-child:has(.u-value:empty) { display: none; }
.means { overflow-x: auto; }
.means table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
.means :is(th, td) { padding: 0.3rem 1.5rem 0.3rem 0; border-bottom: 1px solid #e6eaee; text-align: left; }
.means td:not(:has(wbr)) { white-space: nowrap; }
.means th { vertical-align: bottom; }
.stops ul { margin-top: -0.75rem; }
.axis { margin: 0.25rem 0; font-size: 13px; }
.across { text-align: center; }
.dots { display: grid; grid-template-columns: 1fr auto; gap: 0 1rem; align-items: center; font-variant-numeric: tabular-nums; }
.dots :is(h3, small) { grid-column: 1 / -1; overflow-wrap: anywhere; }
.dots h3 { margin: 0.75rem 0 0; font-size: 14px; font-weight: 500; }
.track { position: relative; height: 1px; margin: 0 5px; background: #d9dfe5; }
.track :is(i, u) { position: absolute; background: currentColor; }
.track i { top: -1px; height: 3px; }
.track u { top: -4px; width: 9px; height: 9px; margin-left: -4.5px; border-radius: 50%; }
.heat { width: 100%; table-layout: fixed; border-spacing: 1px; font-size: 13px; text-align: center; }
.heat th { font-weight: 400; overflow-wrap: anywhere; }
.heat tbody td { height: 2.25rem; padding: 0; }
.heat.dense { border-spacing: 0; font-size: 11px; }
.heat.dense tbody th { width: 3rem; padding: 0; line-height: 0; white-space: nowrap; }
.heat.dense tbody { height: 18rem; }
.heat.dense tbody td { height: auto; }
.heat.dense tfoot th { padding: 0; white-space: nowrap; }
.key { display: flex; gap: 0.5rem; align-items: center; justify-content: center; margin: 0; font-size: 13px; }
.key i { width: 8rem; height: 0.6rem; }
@media ${NARROW} {
  body { padding: 0 0.75rem; }
  figure { padding: 0.75rem 0.5rem; }
  .heat { font-size: 11px; }
  .means thead { display: none; }
  .means :is(table, tbody, tr) { display: block; }
  .means tr { padding: 0.5rem 0; border-bottom: 1px solid #d9dfe5; }
  .means td { display: flow-root; padding: 0; border: 0; text-align: right; }
  .means td:not(:has(wbr)) { white-space: normal; }
  .means td::before { float: left; margin-right: 1rem; color: #566472; text-align: left; overflow-wrap: anywhere; }
}
.failures { color: #a3260f; }
`;
