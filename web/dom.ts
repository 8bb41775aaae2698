// Building the page without markup in strings, so that names from scenarios and plugins stay text.

type Child = Node | string | false | undefined;

/** A new element with some properties and children. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child !== false && child !== undefined));
  return made;
}

/** An element of index.html. */
export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

/** Leaves equal text alone, which spares the layout, a selection and a screen reader. */
export function setText(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

const REDUCED_MOTION = matchMedia('(prefers-reduced-motion: reduce)');

export function prefersReducedMotion(): boolean {
  return REDUCED_MOTION.matches;
}

/** A symbol of icons.svg. */
export function icon(name: string): SVGElement {
  const svg = document.querySelector('svg')!.cloneNode(true) as SVGElement;
  const use = svg.querySelector('use')!;
  use.setAttribute('href', use.getAttribute('href')!.replace(/#.*/, `#${name}`));
  return svg;
}
