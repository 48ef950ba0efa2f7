// Reads the game's classes, and the fields of their `setup`, with the project's own TypeScript.
import { createRequire } from "node:module";
import { join } from "node:path";
import type TypeScript from "typescript";
import { engineFolder } from "../../compiler/internal.js";
import type { ClassField, GameClass, GameSurvey } from "../../editor/internal.js";

type Ts = typeof TypeScript;

/** What every object of a map has. */
const BUILT_IN = new Set(
  "id iid name class x y width height rotation visible gid point ellipse capsule polygon polyline text properties".split(
    " ",
  ),
);

class ClassReader {
  constructor(
    private readonly ts: Ts,
    private readonly checker: TypeScript.TypeChecker,
  ) {}

  /** `undefined` for a type with no `setup`. */
  fieldsOf(instance: TypeScript.Type): ClassField[] | undefined {
    const { ts, checker } = this;
    const setup = instance.getProperty("setup");
    const [signature] = setup ? checker.getTypeOfSymbol(setup).getCallSignatures() : [];
    const [params] = signature?.parameters ?? [];
    if (!params) return signature && [];
    const fields = new Map<string, ClassField | undefined>();
    // As in `getProperty<number>(object, "gold")`, or a helper of the game's that is called the same way.
    const visit = (node: TypeScript.Node): void => {
      if (ts.isCallExpression(node) && node.arguments.length >= 2) {
        const [owner, name] = node.arguments as unknown as [TypeScript.Node, TypeScript.Node];
        const isOfParams = checker.getSymbolAtLocation(owner)?.valueDeclaration === params.valueDeclaration;
        const isLookup = isOfParams && ts.isStringLiteralLike(name);
        if (isLookup) fields.set(name.text, this.field(name.text, checker.getTypeAtLocation(node)));
      }
      ts.forEachChild(node, visit);
    };
    if (signature?.declaration) visit(signature.declaration);
    for (const member of checker.getNonNullableType(checker.getTypeOfSymbol(params)).getProperties()) {
      const field = BUILT_IN.has(member.name)
        ? undefined
        : this.field(member.name, checker.getTypeOfSymbol(member));
      const help = ts.displayPartsToString(member.getDocumentationComment(checker)) || undefined;
      fields.set(
        member.name,
        field && { ...field, help, isRequired: !(member.flags & ts.SymbolFlags.Optional) },
      );
    }
    return [...fields.values()].filter((field) => field !== undefined);
  }

  /** Whether a node lists classes that are set up from map objects, as for a loop of the game's own. */
  isTable(node: TypeScript.Node): boolean {
    const { ts, checker } = this;
    if (!ts.isObjectLiteralExpression(node) || node.properties.length === 0) return false;
    if (
      !node.properties.every(
        (each) => ts.isShorthandPropertyAssignment(each) && /^\p{Lu}/u.test(each.name.text),
      )
    )
      return false;
    const params = checker
      .getTypeAtLocation(node)
      .getProperties()
      .map((entry) => {
        const setup = checker
          .getTypeOfSymbol(entry)
          .getConstructSignatures()[0]
          ?.getReturnType()
          .getProperty("setup");
        const [first] = (setup && checker.getTypeOfSymbol(setup).getCallSignatures()[0]?.parameters) ?? [];
        return first && checker.getTypeOfSymbol(first);
      });
    return (
      params.every(Boolean) &&
      params.some((type) => type!.getProperty("rotation") && type!.getProperty("gid"))
    );
  }

  private field(name: string, given: TypeScript.Type): ClassField | undefined {
    const { TypeFlags } = this.ts;
    const type = this.checker.getNonNullableType(given);
    const members = type.isUnion() ? type.types : [type];
    const are = (flags: number): boolean => members.every((each) => each.flags & flags);
    if (are(TypeFlags.BooleanLike)) return { name, kind: "boolean" };
    if (are(TypeFlags.StringLiteral | TypeFlags.NumberLiteral))
      return {
        name,
        kind: "choice",
        choices: members.map((each) => (each as TypeScript.StringLiteralType).value),
      };
    if (are(TypeFlags.NumberLike)) return { name, kind: "number" };
    if (are(TypeFlags.StringLike)) {
      const isColor = /(colou?r|tint)$/i.test(name) || this.checker.typeToString(type).startsWith("`#");
      return { name, kind: isColor ? "color" : "text" };
    }
    return type.symbol?.name === "MapObject" ? { name, kind: "reference" } : undefined;
  }
}

function typeScriptOf(root: string): Ts {
  const refusal = (why: string): Error =>
    new Error(`The game's classes cannot be read ${why}. Run npm install -D typescript@6.`);
  let ts: Ts;
  try {
    ts = createRequire(join(root, "index.js"))("typescript") as Ts;
  } catch {
    throw refusal("without TypeScript");
  }
  // TypeScript 7 is a native program, with another API.
  if (typeof ts.createProgram !== "function") throw refusal(`with TypeScript ${ts.version}`);
  return ts;
}

/** Surveys the game that starts from some files. It keeps what it parsed of the engine for the next time. */
export function gameSurveyor(root: string): (entries: readonly string[]) => GameSurvey {
  const parsed = new Map<string, TypeScript.SourceFile | undefined>();
  const isOwn = (file: string): boolean => !file.includes("/node_modules/") && !file.startsWith(engineFolder);

  return (entries) => {
    const ts = typeScriptOf(root);
    const configFile = ts.findConfigFile(root, ts.sys.fileExists);
    const reading = { ...ts.sys, readDirectory: () => [], onUnRecoverableConfigFileDiagnostic() {} };
    const options: TypeScript.CompilerOptions = {
      module: ts.ModuleKind.ESNext,
      moduleResolution: ts.ModuleResolutionKind.Bundler,
      ...(configFile && ts.getParsedCommandLineOfConfigFile(configFile, {}, reading)?.options),
      ...{ allowJs: true, strictNullChecks: true, noEmit: true, types: [], lib: ["lib.es2022.d.ts"] },
    };
    const host = ts.createCompilerHost(options, true);
    const { getSourceFile } = host;
    host.getSourceFile = (file, ...rest) => {
      if (isOwn(file) || !parsed.has(file)) parsed.set(file, getSourceFile(file, ...rest));
      return parsed.get(file);
    };
    const program = ts.createProgram(entries, options, host);
    const checker = program.getTypeChecker();
    const reader = new ClassReader(ts, checker);
    const [classes, words] = [new Map<string, GameClass>(), new Set<string>()];

    const visit = (node: TypeScript.Node): void => {
      if (ts.isIdentifier(node) || ts.isStringLiteralLike(node)) words.add(node.text);
      if (ts.isClassDeclaration(node) && node.name && !classes.has(node.name.text)) {
        const fields = reader.fieldsOf(checker.getTypeAtLocation(node));
        if (fields) classes.set(node.name.text, { name: node.name.text, isSpawned: false, fields });
      }
      const called =
        ts.isCallExpression(node) &&
        ts.isPropertyAccessExpression(node.expression) &&
        node.expression.name.text;
      const table =
        called === "spawnObjects"
          ? (node as TypeScript.CallExpression).arguments[0]
          : reader.isTable(node) && node;
      for (const entry of table ? checker.getTypeAtLocation(table).getProperties() : []) {
        const instance = checker.getTypeOfSymbol(entry).getConstructSignatures()[0]?.getReturnType();
        const fields = (instance && reader.fieldsOf(instance)) ?? [];
        classes.set(entry.name, { name: entry.name, isSpawned: true, fields });
      }
      ts.forEachChild(node, visit);
    };
    for (const source of program.getSourceFiles()) if (isOwn(source.fileName)) visit(source);
    return { classes: [...classes.values()], words: [...words] };
  };
}
