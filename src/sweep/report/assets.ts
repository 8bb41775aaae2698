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

function draw({ xLabel, xs, names, lines }, holder) {
  const ends = lines.flatMap(({ points }) => points.flatMap((p) => (p ? [p.mean - p.margin, p.mean + p.margin] : [])));
  if (ends.length === 0) return void (holder.textContent = 'No run measured this.');
  // Named places have no line between them, so their points stand side by side.
  const shift = (n) => (names ? ((n - (lines.length - 1) / 2) * 0.6) / lines.length : 0);

  function drawIntervals(plot) {
    const { ctx } = plot;
    const unit = uPlot.pxRatio;
    ctx.save();
    lines.forEach(({ points }, n) => {
      if (!plot.series[n + 1].show) return;
      ctx.strokeStyle = ctx.fillStyle = COLOURS[n];
      ctx.lineWidth = unit;
      points.forEach((point, place) => {
        if (!point) return;
        const x = plot.valToPos(xs[place] + shift(n), 'x', true);
        const [low, mean, high] = [-1, 0, 1].map((side) => plot.valToPos(point.mean + side * point.margin, 'y', true));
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
      });
    });
    ctx.restore();
  }

  const size = () => ({ width: holder.clientWidth, height: 320 });
  const grid = { stroke: '#e6eaee', width: 1 };
  const numbers = (_, ticks) => ticks.map((tick) => String(Number(tick.toPrecision(10))));
  const across = names ? { splits: () => xs, values: () => names } : { values: numbers };
  const options = {
    ...size(),
    scales: {
      x: { time: false, range: () => (names ? [-0.5, xs.length - 0.5] : padded(xs, 0.04)) },
      y: { range: () => padded(ends, 0.08) },
    },
    axes: [{ label: xLabel || undefined, grid, ...across }, { size: 64, grid, values: numbers }],
    cursor: { y: false, drag: { x: false }, points: { show: false } },
    series: [
      { label: xLabel || 'runs', value: (_, x) => (x === null ? '' : (names?.[x] ?? x)) },
      ...lines.map(({ label, points }, n) => ({
        label,
        stroke: COLOURS[n],
        width: 2,
        points: { show: false },
        value: (_, mean, line, place) => points[place]?.text ?? '',
        ...(names && { paths: () => null }),
      })),
    ],
    hooks: { draw: [drawIntervals] },
  };
  const plot = new uPlot(options, [xs, ...lines.map(({ points }) => points.map((p) => p && p.mean))], holder);
  new ResizeObserver(() => plot.width === holder.clientWidth || plot.setSize(size())).observe(holder);
}

const holders = document.querySelectorAll('.plot');
JSON.parse(document.getElementById('plots').textContent).forEach((plot, n) => draw(plot, holders[n]));
`;

export const STYLE = `
body { max-width: 76rem; margin: 2rem auto; padding: 0 1.25rem; font: 15px/1.5 system-ui, sans-serif; color: #24303c; }
h1 { margin-bottom: 0.25rem; font-size: 1.6rem; overflow-wrap: anywhere; }
h2 { margin-top: 2rem; font-size: 1.15rem; }
p, figcaption span { color: #566472; }
.plots { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(30rem, 100%), 1fr)); gap: 1.25rem; }
figure { min-width: 0; margin: 0; padding: 1rem; border: 1px solid #d9dfe5; border-radius: 8px; overflow: hidden; }
figcaption b { margin-right: 0.5rem; }
.u-legend { font-size: 13px; }
.u-legend th { font-weight: 400; }
.u-legend .u-series:has(.u-value:empty) th::after { content: none; }
.u-legend .u-series:first-child:has(.u-value:empty) { display: none; }
.means { overflow-x: auto; }
.means table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
.means :is(th, td) { padding: 0.3rem 1.5rem 0.3rem 0; border-bottom: 1px solid #e6eaee; text-align: left; }
.failures { color: #a3260f; }
`;
