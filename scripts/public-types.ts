// What the entry points export, as one line for each fact that a program can rely on. A type that is not exported
// appears by its members and never by its name, so renaming it changes no line.
import ts from 'typescript';

const ENTRIES = {
  wildtick: 'src/index.ts',
  'wildtick/server': 'src/server.ts',
  'wildtick/client': 'src/client/index.ts',
  'wildtick/testing': 'src/testing.ts',
};
/** Libraries have their own promises, and the generated types follow openapi.yaml. */
const LISTED_ELSEWHERE = /node_modules|\.generated\.ts$/;
/** What depends on a user's plugins has no shape of its own. The type tests hold it. */
const INFERRED = ts.TypeFlags.Instantiable | ts.TypeFlags.Never | ts.TypeFlags.Void | ts.TypeFlags.Undefined;
const DEEPEST = 7;

function isPrivate({ name, declarations = [] }: ts.Symbol): boolean {
  const isMarked = (node: ts.Declaration): boolean =>
    ts.isInternalDeclaration(node, node.getSourceFile()) ||
    (ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Private) !== 0;
  return /^(#|__)/.test(name) || declarations.some(isMarked);
}

function isInterface({ symbol }: ts.Type): boolean {
  return symbol !== undefined && !isForeign(symbol) && (symbol.flags & ts.SymbolFlags.Interface) !== 0;
}

function isForeign(symbol: ts.Symbol | undefined): boolean {
  return symbol?.declarations?.every((node) => LISTED_ELSEWHERE.test(node.getSourceFile().fileName)) ?? false;
}

/** The names that each entry point exports, and the facts about them. */
export function publicTypes(): { exports: string[]; facts: string[] } {
  const options = { module: ts.ModuleKind.NodeNext, target: ts.ScriptTarget.ES2023, strict: true };
  const program = ts.createProgram(Object.values(ENTRIES), {
    ...options,
    allowImportingTsExtensions: true,
    types: [],
    lib: ['lib.es2023.d.ts'],
  });
  const checker = program.getTypeChecker();
  const exported = Object.entries(ENTRIES).flatMap(([entry, file]) =>
    checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)!)!).map((symbol) => ({
      entry,
      name: symbol.name,
      symbol: symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol,
    })),
  );
  const typeOf = (symbol: ts.Symbol): ts.Type =>
    symbol.flags & ts.SymbolFlags.Type ? checker.getDeclaredTypeOfSymbol(symbol) : checker.getTypeOfSymbol(symbol);
  const exportedTypes = exported.filter(({ symbol }) => symbol.flags & ts.SymbolFlags.Type);
  const facts = new Set<string>();

  /** An export may be an alias of a type, as a deprecated name is, or an interface that only extends its namesake. */
  const isSame = (exported: ts.Symbol, symbol: ts.Symbol): boolean =>
    !symbol.name.startsWith('__') &&
    !isForeign(symbol) &&
    (typeOf(exported).symbol === symbol || (exported.name === 'World' && symbol.name === 'World'));
  const namesOf = ({ aliasSymbol, symbol }: ts.Type): string[] =>
    exportedTypes
      .filter((other) => other.symbol === aliasSymbol || (symbol && isSame(other.symbol, symbol)))
      .map(({ name }) => name);

  function describeCall(path: string, signature: ts.Signature, trail: readonly ts.Type[]): void {
    facts.add(`${path}()`);
    signature.parameters.forEach((parameter, n) => {
      const node = parameter.valueDeclaration;
      const place = `${path}(${n + 1}${node && ts.isParameter(node) && checker.isOptionalParameter(node) ? '?' : ''})`;
      facts.add(place);
      describe(place, checker.getTypeOfSymbol(parameter), trail);
    });
    describe(`${path}()`, signature.getReturnType(), trail);
  }

  function describe(path: string, type: ts.Type, outer: readonly ts.Type[]): void {
    const isRepeat = (other: ts.Type): boolean => other === type || (isInterface(type) && other.symbol === type.symbol);
    if (type.flags & INFERRED || outer.some(isRepeat) || outer.length > DEEPEST) return;
    const trail = [...outer, type];
    const names = outer.length > 0 ? namesOf(type) : [];
    if (names.length > 0) return names.forEach((name) => facts.add(`${path}: ${name}`));
    if (type.isIntersection()) type.types.flatMap(namesOf).forEach((name) => facts.add(`${path}: ${name}`));
    if (type.flags & ts.TypeFlags.BooleanLike) return void facts.add(`${path}: boolean`);
    if (type.isUnion()) return type.types.forEach((member) => describe(path, member, outer.length > 0 ? outer : trail));
    if (!(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection))) {
      return void facts.add(`${path}: ${checker.typeToString(type)}`);
    }
    if (checker.isArrayLikeType(type)) return describe(`${path}[]`, type.getNumberIndexType()!, trail);
    if (type.symbol?.name === 'Promise') return describe(`${path}.then`, checker.getAwaitedType(type)!, trail);
    if (type.symbol?.flags & ts.SymbolFlags.Module && isForeign(type.symbol)) return;
    if (isForeign(type.symbol) && !type.symbol.name.startsWith('__'))
      return void facts.add(`${path}: ${type.symbol.name}`);
    for (const signature of type.getCallSignatures()) describeCall(path, signature, trail);
    const values = type.getStringIndexType();
    if (values) describe(`${path}[key]`, values, trail);
    for (const member of type.getProperties().filter((member) => !isPrivate(member) && !isForeign(member))) {
      const place = `${path}.${member.name}${member.flags & ts.SymbolFlags.Optional ? '?' : ''}`;
      facts.add(place);
      describe(place, checker.getTypeOfSymbol(member), trail);
    }
  }

  for (const { name, symbol } of exported) {
    const type = typeOf(symbol);
    // A value of an exported type, such as a built-in plugin, is described there.
    describe(name, type, symbol.flags & ts.SymbolFlags.Variable ? [checker.getVoidType()] : []);
  }
  return { exports: exported.map(({ entry, name }) => `${entry} ${name}`).sort(), facts: [...facts].sort() };
}
