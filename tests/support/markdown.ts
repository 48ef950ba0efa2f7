import MarkdownIt from "markdown-it";

const parser = new MarkdownIt({ html: true });

/** The fenced TypeScript and JavaScript of a page. `line` is the page's line, from 1, on which the code begins. */
export function codeBlocksOf(text: string) {
  return parser.parse(text, {}).flatMap((token) => {
    const language = token.info.trim().split(/\s/)[0].replace("typescript", "ts");
    if (token.type !== "fence" || !["ts", "tsx", "js"].includes(language)) return [];
    return [{ language, code: token.content, line: token.map[0] + 2 }];
  });
}

/** The targets of a page's links and images, those written as HTML included. */
export function linksOf(text: string): string[] {
  return parser
    .parse(text, {})
    .flatMap((token) => token.children ?? [token])
    .flatMap((token) =>
      token.type.startsWith("html_")
        ? [...token.content.matchAll(/\b(?:href|src)="([^"]*)"/g)].map((match) => match[1])
        : (token.attrGet("href") ?? token.attrGet("src") ?? []),
    );
}

/** The fragment that GitHub gives to each heading. */
export function anchorsOf(text: string): string[] {
  const uses = new Map<string, number>();
  return parser.parse(text, {}).flatMap((token, index, tokens) => {
    if (token.type !== "heading_open") return [];
    const slug = tokens[index + 1].children
      .map((child) => child.content)
      .join("")
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-");
    const earlier = uses.get(slug) ?? 0;
    uses.set(slug, earlier + 1);
    return earlier === 0 ? slug : `${slug}-${earlier}`;
  });
}
