export function escaped(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** An element that holds only text. A long dotted name may break after a dot or a comma. */
export function element(tag: string, text: string, attributes = ''): string {
  const breakable = escaped(text).replace(/[.,](?=\D)/g, '$&<wbr>');
  return `<${tag}${attributes && ` ${attributes}`}>${breakable}</${tag}>`;
}
