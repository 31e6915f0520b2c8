#!/usr/bin/env node
const [name = "--help", ...args] = process.argv.slice(2);

// A reader such as `head` may leave before all is printed.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

// Each command is imported when it is run, so that none pays for another's libraries.
if (name === "serve" && args.length === 0) await (await import("#server")).serve();
else process.exitCode = await (await import("#commands")).run(name, args);

export {};
