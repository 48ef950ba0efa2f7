import { expect, it } from "vitest";
import { functionBits, turningBodyBits } from "./portable-bits.fixture.js";

// A changed digest means that every recorded replay desyncs. Update these only with the replay format.
it("gives the same bits as every earlier build", () => {
  expect({ body: turningBodyBits(), ...functionBits() }).toMatchInlineSnapshot(`
    {
      "acos": "339fdefd",
      "acosh": "9a5cd9d4",
      "asin": "7060b1aa",
      "asinh": "7a0f31f7",
      "atan": "074e67c5",
      "atan2": "ddd9fd28",
      "atanh": "ae02934d",
      "body": "4fc01097",
      "cbrt": "8fd17abc",
      "cos": "d5852df9",
      "cosh": "78849b60",
      "easings": "f9bafe16",
      "exp": "4c04ea1e",
      "expm1": "7b41898b",
      "hypot": "5ca70688",
      "log": "7ccfd21c",
      "log10": "edd8502a",
      "log1p": "75100de4",
      "log2": "9181489a",
      "pow": "5085dea6",
      "random": "2dde72f9",
      "sin": "5683cd0f",
      "sinh": "15d4a737",
      "sqrt": "0d47d70a",
      "tan": "a827d16c",
      "tanh": "e9508a5d",
    }
  `);
});
