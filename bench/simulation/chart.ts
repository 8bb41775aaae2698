// The time of a tick against the number of creatures, on logarithmic axes, as SVG.

export interface Series {
  readonly name: string;
  readonly points: readonly { readonly creatures: number; readonly milliseconds: number }[];
}

const WIDTH = 720;
const HEIGHT = 400;
const PLOT = { left: 80, right: 590, top: 40, bottom: 350 };
/** From Okabe and Ito's palette, which colour-blind readers can tell apart. */
const COLOURS = ['#0072b2', '#009e73', '#e69f00', '#d55e00'];
const REAL_TIME_MS = 1000 / 60;

interface Axis {
  readonly marks: readonly number[];
  readonly at: (value: number) => number;
}

/** Spans the whole powers of ten around some values. */
function axisOf(values: readonly number[], from: number, to: number): Axis {
  const low = Math.floor(Math.log10(Math.min(...values)));
  const high = Math.ceil(Math.log10(Math.max(...values)));
  return {
    marks: Array.from({ length: high - low + 1 }, (_, n) => 10 ** (low + n)),
    at: (value) => Math.round(from + ((Math.log10(value) - low) / (high - low)) * (to - from)),
  };
}

function text(x: number, y: number, words: string, attributes = ''): string {
  return `<text x="${x}" y="${y}" dominant-baseline="middle" ${attributes}>${words}</text>`;
}

export function chartOf(series: readonly Series[]): string {
  const { left, right, top, bottom } = PLOT;
  const all = series.flatMap(({ points }) => points);
  const x = axisOf(
    all.map(({ creatures }) => creatures),
    left,
    right,
  );
  const y = axisOf([REAL_TIME_MS, ...all.map(({ milliseconds }) => milliseconds)], bottom, top);
  const label = (value: number): string => value.toLocaleString('en-US');
  const lines = series.flatMap(({ name, points }, n) => {
    const places = points.map(({ creatures, milliseconds }) => [x.at(creatures), y.at(milliseconds)] as const);
    const fill = `fill="${COLOURS[n]}"`;
    return [
      `<polyline points="${places.join(' ')}" fill="none" stroke="${COLOURS[n]}" stroke-width="2.5"/>`,
      ...places.map(([cx, cy]) => `<circle cx="${cx}" cy="${cy}" r="4" ${fill}/>`),
      text(right + 20, bottom - 10 - 20 * n, name, `${fill} font-weight="bold"`),
    ];
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" width="${WIDTH}" font-family="sans-serif" font-size="13" fill="#333">`,
    '<title>Milliseconds a tick, by the number of creatures</title>',
    `<rect width="${WIDTH}" height="${HEIGHT}" fill="#fff"/>`,
    text(left, top - 22, 'Milliseconds a tick (lower is better)', 'font-weight="bold"'),
    ...y.marks.flatMap((mark) => [
      `<path d="M${left} ${y.at(mark)}H${right}" stroke="#ddd"/>`,
      text(left - 10, y.at(mark), label(mark), 'text-anchor="end"'),
    ]),
    ...x.marks.map((mark) => text(x.at(mark), bottom + 16, label(mark), 'text-anchor="middle"')),
    text((left + right) / 2, bottom + 38, 'Creatures', 'text-anchor="middle"'),
    `<path d="M${left} ${y.at(REAL_TIME_MS)}H${right}" stroke="#666" stroke-dasharray="5 4"/>`,
    text(right + 10, y.at(REAL_TIME_MS), '60 ticks a second'),
    ...lines,
    '</svg>\n',
  ].join('\n');
}
