import { describe, expect, it } from 'vitest';
import { solidity } from '#web/ui/code/solidity.ts';

function tokensOf(code: string) {
  const tokens = {};
  solidity.parser.parse(code).iterate({
    enter({ name, from, to }) {
      tokens[code.slice(from, to)] = name;
    },
  });
  return tokens;
}

describe('Solidity highlighting', () => {
  it.each([
    ['error TooLow(uint256 format);', { error: 'keyword', uint256: 'typeName', format: 'variableName' }],
    ['import {A} from "a//b.sol";', { from: 'keyword', '"a//b.sol"': 'string' }],
    ['balances[from] = 1_000e18;', { from: 'variableName', '1_000e18': 'number' }],
    ['/* if\nelse */ return', { '/* if': 'comment', 'else */': 'comment', return: 'keyword' }],
    ['s = "unclosed\ncontract C', { contract: 'keyword', C: 'typeName' }],
  ])('reads %j', (code, expected) => {
    expect(tokensOf(code)).toMatchObject(expected);
  });
});
