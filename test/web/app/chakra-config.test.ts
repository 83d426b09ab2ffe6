import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { recipes, slotRecipes } from '@chakra-ui/react/theme';
import { expect, it } from 'vitest';
import { chakraConfig } from '#web/app/chakra-config.ts';

const CHAKRA_IMPORT = /import \{([^}]+)\} from '@chakra-ui\/react'/;

const files = readdirSync('web', { recursive: true, encoding: 'utf8' }).filter((file) =>
  file.endsWith('.tsx'),
);

const imports = files.flatMap((file) =>
  (CHAKRA_IMPORT.exec(readFileSync(`web/${file}`, 'utf8'))?.[1].match(/(?<!as )\b[A-Z]\w+/g) ?? []).map(
    (name) => ({
      file,
      name,
    }),
  ),
);

it('has the recipe of every component in use, which would otherwise be unstyled', () => {
  const needed = imports
    .map(({ name }) => name[0].toLowerCase() + name.slice(1))
    .filter((key) => key in recipes || key in slotRecipes);
  const kept = { ...chakraConfig.theme?.recipes, ...chakraConfig.theme?.slotRecipes };
  expect(needed).toContain('dialog');
  expect(needed.filter((key) => !kept[key])).toEqual([]);
});

it('takes every button from web/ui/button.tsx', () => {
  const direct = imports.filter(({ name }) => name === 'Button' || name === 'IconButton');
  expect(direct.map(({ file }) => file)).toEqual([join('ui', 'button.tsx')]);
});
