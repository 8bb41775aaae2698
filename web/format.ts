// Names and numbers as people read them.

/** `seekingFood` becomes "seeking food". */
export function spaced(name: string): string {
  return name.replace(/([a-z0-9])([A-Z])/g, (_, last: string, first: string) => `${last} ${first.toLowerCase()}`);
}

/** Seconds as m:ss, or as h:mm:ss. */
export function clockTime(seconds: number): string {
  const two = (value: number): string => String(Math.floor(value) % 60).padStart(2, '0');
  const lead = seconds < 3600 ? Math.floor(seconds / 60) : `${Math.floor(seconds / 3600)}:${two(seconds / 60)}`;
  return `${lead}:${two(seconds)}`;
}

/** With no more decimals than a field of this precision has. */
export function rounded(value: number, precision = 0.01): string {
  const decimals = Math.min(6, Math.max(0, Math.ceil(-Math.log10(precision))));
  return value.toFixed(decimals).replace(/^-(?=[0.]+$)/, '');
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** Three significant digits, or whole from a hundred on. */
export function shortNumber(value: number): string {
  return value.toLocaleString(
    'en',
    Math.abs(value) < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 },
  );
}
