// Loaded only when a scenario is saved, since the library is as large as half the page.
import { Document, isScalar, visit } from 'yaml';

/** With each point, circle and creature on a line of its own. */
export function toYaml(value: unknown): string {
  const document = new Document(value, { aliasDuplicateObjects: false });
  visit(document, {
    Map(key, map) {
      map.flow = typeof key === 'number' && map.items.every((pair) => isScalar(pair.value));
    },
  });
  return document.toString({ lineWidth: 0 });
}
