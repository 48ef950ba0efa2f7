/**
 * Hot reload that keeps the game running.
 * @module reprise/vite
 */
import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import type { ErrorPayload, Plugin, ResolvedConfig } from "vite";
import { EDIT_EVENT, type Edit, type Outline } from "./messages.js";
import { surveyModule } from "./outline.js";

const CLIENT = "reprise/vite/client";
const HOT = "/@reprise/hot";
const SCRIPT = /\.[cm]?[jt]sx?$/;
const ASSET = /\.(tm[xj]|ts[xj]|t[xj]|ldtkl?|json|fnt|ase(prite)?|png|jpe?g|webp|avif|svg|wav|ogg|mp3|m4a)$/i;

const slashed = (path: string): string => path.replaceAll("\\", "/");

/** The Vite plugin. A saved edit reaches the running game, which goes on from where it was. It leaves builds alone. */
export function reprise(): Plugin {
  const engineFolder = slashed(fileURLToPath(new URL("../../", import.meta.url)));
  const outlines = new Map<string, Outline>();
  const deleted = new Set<string>();
  let config: ResolvedConfig;

  const nameOf = (file: string): string => slashed(relative(config.root, file));
  const isGameCode = (id: string): boolean =>
    SCRIPT.test(id) &&
    !/\0|\?|\/node_modules\//.test(id) &&
    !id.startsWith(engineFolder) &&
    !id.startsWith(`${config.cacheDir}/`);

  return {
    name: "reprise",
    apply: ({ server }, { command, mode }) => command === "serve" && mode !== "test" && server?.hmr !== false,
    applyToEnvironment: ({ name }) => name === "client",

    config({ optimizeDeps }) {
      // The page must have one copy of the engine, so the client is pre-bundled exactly when the engine is.
      const isBundled =
        engineFolder.includes("/node_modules/") && !optimizeDeps?.exclude?.includes("reprise");
      return isBundled ? { optimizeDeps: { include: [CLIENT] } } : undefined;
    },

    configResolved(resolved) {
      config = resolved;
    },

    resolveId: (id) => (id === HOT ? HOT : undefined),

    load: (id) =>
      id === HOT
        ? `import { connect } from "${CLIENT}";\nexport default connect(import.meta.hot);`
        : undefined,

    // A script of its own, so that it hears of the fix when the game's modules do not load.
    transformIndexHtml: {
      order: "pre",
      handler: () => [{ tag: "script", attrs: { type: "module", src: HOT }, injectTo: "head" }],
    },

    transform(source, id) {
      if (!isGameCode(id)) return;
      const { code, outline, bindings } = surveyModule(source, this.parse(source));
      outlines.set(id, outline);
      const file = JSON.stringify(nameOf(id));
      const getters = bindings.map((name) => `[${JSON.stringify(name)}, () => ${name}]`).join(", ");
      // No line moves, so the source map stays good. The outline is last, and reached through a hoisted function.
      const head = `__reprise_hot.begin(${file}, __reprise_module());`;
      const foot = [
        `import __reprise_hot from "${HOT}";`,
        `__reprise_hot.end(${file});`,
        `function __reprise_module() { return { url: import.meta.url, bindings: [${getters}],`,
        `  evaluate: (__reprise_code) => eval(__reprise_code), outline: "${encodeURIComponent(JSON.stringify(outline))}" }; }`,
      ];
      return { code: `${head}${code.replace(/^#!/, "//")}\n;${foot.join("\n")}\n`, map: null };
    },

    async hotUpdate({ file, type, modules, read }) {
      const { environment } = this;
      const send = (edit: Edit): void => environment.hot.send(EDIT_EVENT, edit);
      const module = modules.find(({ id }) => id === file);
      if (!module || !isGameCode(file)) {
        const isPublic = config.publicDir !== "" && file.startsWith(`${config.publicDir}/`);
        const isAsset = ASSET.test(file) && (isPublic || !/(^|\/)(package|tsconfig)[^/]*$|\.tsx$/.test(file));
        if (modules.length > 0 || !isAsset) return;
        // An exporter may delete a file, and write it again a while later.
        if (type === "delete") deleted.add(file);
        else send({ file: nameOf(file), isNew: !deleted.delete(file) && type === "create" });
        return;
      }
      if (type !== "update" || module.isSelfAccepting) return;
      try {
        // An editor may empty a file before it writes it, and this waits for that.
        await read();
        environment.moduleGraph.invalidateModule(module);
        await environment.transformRequest(module.url);
        send({ file: nameOf(file), outline: outlines.get(file) });
      } catch (error) {
        const { message, stack = "", frame, loc, plugin } = error as ErrorPayload["err"];
        environment.logger.error(message, { timestamp: true });
        // eslint-disable-next-line no-control-regex -- The terminal's colours.
        const plain = (text = ""): string => text.replace(/\u001b\[[\d;]*m/g, "");
        const err = {
          message: plain(message),
          stack: plain(stack),
          frame: plain(frame),
          loc,
          plugin,
          id: file,
        };
        environment.hot.send({ type: "error", err });
      }
      return [];
    },
  };
}

export default reprise;
