// Prints what the Argdown parser makes of a file.
import { readFileSync } from "node:fs";
import { ArgdownApplication, ModelPlugin, ParserPlugin } from "@argdown/core";

const app = new ArgdownApplication();
app.addPlugin(new ParserPlugin(), "parse");
app.addPlugin(new ModelPlugin(), "model");
const read = app.run({ input: readFileSync(process.argv[2], "utf8"), process: ["parse", "model"] });
const words = (statement) => statement.members.find((member) => member.text).text.trim();
console.log(
  JSON.stringify({
    errors: [...read.lexerErrors, ...read.parserErrors].map((error) => error.message),
    statements: Object.values(read.statements ?? {}).map(words),
    relations: (read.relations ?? []).map((r) => [words(r.from), words(r.to), r.relationType]),
  }),
);
