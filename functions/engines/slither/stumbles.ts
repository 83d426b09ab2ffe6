import { descendantsOf, type Node, typeOf } from '#functions/engines/solidity/syntax/nodes.ts';

/** Rewrites two constructs on which Slither gives up on a whole file, without changing what they mean. */
export function withoutStumbles(ast: unknown): unknown {
  const root = structuredClone(ast) as Node;
  for (const node of descendantsOf(root)) {
    // 0.4 lets `(bool sent, ) = …` take a single value.
    if (node.nodeType === 'VariableDeclarationStatement' && node.initialValue) {
      if (typeOf(node.initialValue).startsWith('tuple(')) continue;
      node.declarations = node.declarations.filter(Boolean);
    }
    // 0.4 leaves a length such as `2**64` untyped, and Slither then can't work it out.
    if (
      node.nodeType === 'ArrayTypeName' &&
      node.length?.nodeType === 'BinaryOperation' &&
      !typeOf(node.length)
    ) {
      const value = /\[(\d+)\][^[]*$/.exec(typeOf(node))?.[1];
      const { id, src } = node.length;
      const typeDescriptions = { typeString: `int_const ${value}` };
      if (value)
        Object.assign(node, {
          length: { nodeType: 'Literal', kind: 'number', id, src, value, typeDescriptions },
        });
    }
  }
  return root;
}
