import { XMLParser, XMLValidator } from "fast-xml-parser";
import { fail, reasonOf } from "../format-error.js";

/** An element, with its entities decoded. */
export interface XmlElement {
  name: string;
  attributes: Record<string, string>;
  children: XmlElement[];
  text: string;
}

/** The parser's ordered form: one key holds the children, and `:@` the attributes. */
type ParsedNode = Record<string, unknown>;

const namedEntities: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };

/** Parses a document and gives its root. */
export function parseXml(text: string, file: string): XmlElement {
  if (declaresEntities(text)) {
    const cause =
      "it declares XML entities, which can expand without bound. Remove the <!ENTITY> declarations.";
    fail("xml-entities", { file }, cause);
  }
  const source = text.trimStart();
  let problem: string;
  try {
    const verdict = XMLValidator.validate(source);
    if (verdict === true) {
      // The parser builds text a character at a time, which is too slow for the cells of a large layer.
      const root = toElement("", parse(source, ["*.data"]), {}).children[0];
      if (root) return root;
    }
    problem =
      verdict === true
        ? "(no element)"
        : `at line ${verdict.err.line} (${verdict.err.msg.replace(/\s+/g, " ")})`;
  } catch (error) {
    problem = `(${reasonOf(error)})`;
  }
  fail("syntax", { file }, `not valid XML ${problem}. Save it again from Tiled.`);
}

function declaresEntities(text: string): boolean {
  const doctype = text.indexOf("<!DOCTYPE");
  return doctype >= 0 && text.includes("<!ENTITY", doctype);
}

function parse(source: string, stopNodes: string[]): ParsedNode[] {
  return new XMLParser({
    preserveOrder: true,
    ignoreAttributes: false,
    attributeNamePrefix: "",
    parseTagValue: false,
    trimValues: false,
    processEntities: false,
    ignoreDeclaration: true,
    ignorePiTags: true,
    cdataPropName: "#cdata",
    stopNodes,
  }).parse(source);
}

function toElement(name: string, nodes: ParsedNode[], attributes: Record<string, string>): XmlElement {
  const element: XmlElement = { name, attributes, children: [], text: "" };
  for (const key in attributes) attributes[key] = decodeEntities(attributes[key]!);
  const unparsed = name === "data" ? String(nodes[0]?.["#text"] ?? "") : "";
  const content = unparsed.includes("<")
    ? (parse(`<cells>${unparsed}</cells>`, [])[0]!.cells as ParsedNode[])
    : nodes;
  for (const node of content) {
    const key = Object.keys(node).find((candidate) => candidate !== ":@")!;
    if (key === "#text") element.text += decodeEntities(String(node[key]));
    else if (key === "#cdata") element.text += (node[key] as ParsedNode[])[0]?.["#text"] ?? "";
    else
      element.children.push(
        toElement(key, node[key] as ParsedNode[], (node[":@"] ?? {}) as Record<string, string>),
      );
  }
  return element;
}

/** XML's own five entities and character references, in one pass, so that nothing expands twice. */
function decodeEntities(text: string): string {
  return text.replace(
    /&(?:(lt|gt|amp|quot|apos)|#(\d+|x[\da-fA-F]+));/g,
    (_, name?: string, code?: string) =>
      name ? namedEntities[name]! : String.fromCodePoint(Number(`0${code}`)),
  );
}
