// The exports of the entry points, and every type of ours that they mention, as TypeScript without bodies.
import ts from 'typescript';

const ENTRIES = {
  wildtick: 'src/index.ts',
  'wildtick/server': 'src/server.ts',
  'wildtick/client': 'src/client/index.ts',
  'wildtick/testing': 'src/testing.ts',
};
/** The plugins' names are in the reference, and the generated types follow openapi.yaml. */
const LISTED_ELSEWHERE = /node_modules|src\/plugins\/|\.generated\.ts$/;

const isPrivate = (node: ts.Node): boolean =>
  ts.isClassElement(node) &&
  ((node.name !== undefined && ts.isPrivateIdentifier(node.name)) ||
    ts.isInternalDeclaration(node, node.getSourceFile()) ||
    (ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Private) !== 0);

/** A node without its bodies, initial values and private members. */
function outline(root: ts.Node): ts.Node {
  const transformer: ts.TransformerFactory<ts.Node> = (context) => {
    const visit = (node: ts.Node): ts.Node | undefined => {
      if (isPrivate(node)) return undefined;
      if (ts.isArrowFunction(node.parent ?? node) && (node.parent as ts.ArrowFunction).body === node)
        return ts.factory.createBlock([]);
      return ts.isBlock(node) ? ts.factory.createBlock([]) : ts.visitEachChild(node, visit, context);
    };
    return (node) => visit(node)!;
  };
  return ts.transform(root, [transformer]).transformed[0]!;
}

export function publicTypes(): { exports: Record<string, string[]>; declarations: string[] } {
  const options = { module: ts.ModuleKind.NodeNext, allowImportingTsExtensions: true, noLib: true, types: [] };
  const program = ts.createProgram(Object.values(ENTRIES), options);
  const checker = program.getTypeChecker();
  const printer = ts.createPrinter({ removeComments: true });
  const found = new Set<ts.Declaration>();

  const add = (symbol: ts.Symbol | undefined): void => {
    const target = symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    for (const declaration of target?.declarations ?? []) {
      const isOurs = !LISTED_ELSEWHERE.test(declaration.getSourceFile().fileName);
      if (isOurs && !ts.isTypeParameterDeclaration(declaration)) found.add(declaration);
    }
  };
  const follow = (node: ts.Node): void => {
    if (ts.isBlock(node) || isPrivate(node)) return;
    if (ts.isTypeReferenceNode(node)) add(checker.getSymbolAtLocation(node.typeName));
    if (ts.isExpressionWithTypeArguments(node)) add(checker.getSymbolAtLocation(node.expression));
    ts.forEachChild(node, follow);
  };

  const exports = Object.entries(ENTRIES).map(([name, file]) => {
    const symbols = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)!)!);
    symbols.forEach(add);
    return [name, symbols.map((symbol) => symbol.name).sort()] as const;
  });
  // A set's iterator also reaches what is added meanwhile.
  for (const declaration of found) follow(declaration);
  const declarations = [...found]
    .map((node) => printer.printNode(ts.EmitHint.Unspecified, outline(node), node.getSourceFile()))
    .map((text) => text.replace(/^export /, '').replaceAll(' { }', ''));
  return { exports: Object.fromEntries(exports), declarations: declarations.sort() };
}
