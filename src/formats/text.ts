import { messageOf } from "../core/internal.js";
import { fail } from "./format-error.js";
import { isAsepriteDrawing } from "./image.js";
import { checkFileSize } from "./limits.js";

/** The text of a file in UTF-8, UTF-16 or a legacy code page, without its byte-order mark. */
export function decodeText(bytes: Uint8Array, file: string): string {
  checkFileSize(bytes, file);
  if (isAsepriteDrawing(bytes)) {
    fail("wrong-format", { file }, "this is an Aseprite drawing. Load it with spritesheet or texture.");
  }
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return decodeAs("utf-16le", bytes);
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return decodeAs("utf-16be", bytes);
  try {
    // Tools that add a mark without looking for one leave two.
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes).replace(/^\uFEFF+/, "");
  } catch {
    const head = decodeAs("windows-1252", bytes.subarray(0, 100));
    const declared = /^<\?xml[^>]*encoding=["'](?!utf)([\w-]+)/i.exec(head)?.[1] ?? "windows-1252";
    try {
      return decodeAs(declared, bytes);
    } catch {
      fail("syntax", { file }, `the encoding ${declared} is not known. Save the file as UTF-8.`);
    }
  }
}

function decodeAs(encoding: string, bytes: Uint8Array): string {
  return new TextDecoder(encoding).decode(bytes);
}

/** Whether text is XML rather than JSON. */
export function isXml(text: string): boolean {
  return /^\s*</.test(text);
}

/** Parses JSON, with the line of a syntax error where the platform gives its position. */
export function parseJson(text: string, file: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (text.trim() === "") fail("syntax", { file }, "the file is empty.");
    const position = /position (\d+)/.exec(messageOf(error))?.[1];
    const line = position ? ` at line ${text.slice(0, Number(position)).split("\n").length}` : "";
    const reason = messageOf(error).replace(/\s+/g, " ");
    fail("syntax", { file }, `not valid JSON${line} (${reason}). Save it again from its editor.`);
  }
}
