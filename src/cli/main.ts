#!/usr/bin/env node
import { Command } from "commander";

const program = new Command("morph").description("Lets agents edit Word contracts as tracked changes.");

// Each command is imported when it is run, so that none pays for another's libraries.
program
  .command("serve")
  .description("Serve gRPC, gRPC-Web, Connect and REST on PORT (5006). All settings are environment variables.")
  .action(async () => (await import("./serve.js")).serve());

await program.parseAsync();
