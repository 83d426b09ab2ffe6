#!/usr/bin/env node
import { Command } from 'commander';
import { checkCommand } from '#lib/cli/check.ts';
import { importCommand } from '#lib/cli/import.ts';
import { pushCommand } from '#lib/cli/push.ts';
import { startCommand } from '#lib/cli/start.ts';
import manifest from '#package.json' with { type: 'json' };
import { messageOf } from '#shared/domain/refusal.ts';

const assay = new Command('assay')
  .description('Run a security-audit firm: source code, automated checks, findings, review and reports')
  .version(manifest.version)
  .addCommand(startCommand)
  .addCommand(pushCommand)
  .addCommand(importCommand)
  .addCommand(checkCommand);

try {
  await assay.parseAsync();
} catch (error) {
  console.error(`assay: ${messageOf(error)}`);
  process.exitCode = 1;
}
