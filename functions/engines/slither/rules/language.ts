import type { Rule } from './rule.ts';

/** Inheritance, names, and faults of particular compilers. */
export const languageRules: Record<string, Rule> = {
  'shadowing-state': {
    title: 'State Variable Shadows an Inherited One',
    severity: 'major',
    category: 'language-specific',
    weakness: 'wrong-operand',
    swc: [119],
    at: 'subject',
    description:
      '{subject} has the same name as {others}. They are separate variables, so the base contract does not see what the derived one writes.',
    recommendation: 'Remove the second declaration, and assign the inherited variable instead.',
  },
  'shadowing-abstract': {
    title: 'State Variable Shadows an Unused Inherited One',
    severity: 'medium',
    category: 'language-specific',
    weakness: 'wrong-operand',
    swc: [119],
    at: 'subject',
    description:
      '{subject} redeclares {others}. They are separate variables, and the inherited one keeps its default value.',
    recommendation: 'Keep one of the declarations.',
  },
  'shadowing-local': {
    title: 'Local Name Shadows Another Declaration',
    severity: 'minor',
    category: 'coding-style',
    weakness: 'wrong-operand',
    swc: [119],
    at: 'subject',
    description: '{subject} in {scope} hides {others}, which makes it easy to use the wrong one.',
    recommendation: 'Rename the local variable or parameter.',
  },
  'shadowing-builtin': {
    title: 'Declaration Shadows a Built-In Name',
    severity: 'minor',
    category: 'coding-style',
    weakness: 'wrong-operand',
    at: 'subject',
    description:
      '{subject} takes the name of a built-in symbol, so code that uses the name may not do what readers expect.',
    recommendation: 'Choose another name.',
  },
  'name-reused': {
    title: 'Contract Name Is Used More Than Once',
    severity: 'info',
    category: 'inconsistency',
    at: 'all',
    description:
      'More than one contract is named {subject}. Tools that identify contracts by name may build, test or deploy the wrong one.',
    recommendation: 'Give each contract a name of its own, or import one shared definition.',
  },
  'multiple-constructors': {
    title: 'Contract Has Two Constructors',
    severity: 'major',
    category: 'language-specific',
    weakness: 'upgradeability',
    swc: [118],
    at: 'others',
    description:
      '{subject} has a constructor in both the old and the new style. The compiler silently ignores one of them.',
    recommendation: 'Keep a single `constructor`.',
  },
  'reused-constructor': {
    title: 'Base Constructor Is Given Arguments Twice',
    severity: 'medium',
    category: 'language-specific',
    weakness: 'upgradeability',
    swc: [125],
    at: 'subject',
    description:
      '{subject} inherits a constructor whose arguments are given in more than one place, and only one set takes effect. This concerns {others}.',
    recommendation: 'Pass the arguments in one place.',
  },
  'void-cst': {
    title: 'Call to a Constructor That Does Not Exist',
    severity: 'minor',
    category: 'language-specific',
    weakness: 'upgradeability',
    swc: [135],
    description:
      '{subject} invokes the constructor of a base contract that has none, so nothing is initialized.',
    recommendation: 'Remove the call, or add the missing constructor.',
  },
  'missing-inheritance': {
    title: 'Interface Is Implemented but Not Inherited',
    severity: 'info',
    category: 'coding-style',
    at: 'subject',
    description:
      '{subject} has all the functions of {others} without inheriting from it, so the compiler cannot keep the two in step.',
    recommendation: 'Inherit from the interface.',
  },
  'unimplemented-functions': {
    title: 'Contract Leaves Functions Unimplemented',
    severity: 'info',
    category: 'language-specific',
    weakness: 'dead-function',
    at: 'subject',
    description: '{subject} does not implement {others}, so it cannot be deployed.',
    recommendation: 'Implement the functions, or mark the contract as `abstract`.',
  },
  'constant-function-asm': {
    title: 'Read-Only Function Uses Assembly',
    severity: 'medium',
    category: 'language-specific',
    weakness: 'dead-function',
    at: 'subject',
    description:
      '{subject} is declared read-only but contains assembly, which this compiler does not hold to that promise. If it changes state, calls from newer contracts will revert.',
    recommendation: 'Check that the assembly changes nothing, or correct the declaration.',
  },
  'constant-function-state': {
    title: 'Read-Only Function Changes State',
    severity: 'medium',
    category: 'language-specific',
    weakness: 'dead-function',
    at: 'subject',
    description:
      '{subject} is declared read-only but writes {others}. Contracts built with Solidity 0.5 or later will revert when they call it.',
    recommendation: 'Remove the writes, or correct the declaration.',
  },
  'incorrect-using-for': {
    title: 'using-for Directive Has No Effect',
    severity: 'info',
    category: 'language-specific',
    at: 'subject',
    description: 'A `using` directive attaches {subject} to a type that none of its functions takes.',
    recommendation: 'Correct the type, or remove the directive.',
  },
  rtlo: {
    title: 'Right-to-Left Override Character',
    severity: 'major',
    category: 'language-specific',
    weakness: 'wrong-operand',
    swc: [130],
    at: 'subject',
    description:
      'The file contains the invisible character U+202E, which reverses how the text after it is shown. The code that reviewers see may not be the code that is compiled.',
    recommendation: 'Remove the character, and review the line again.',
  },
  'abiencoderv2-array': {
    title: 'Compiler Encodes Nested Storage Arrays Wrongly',
    severity: 'major',
    category: 'compiler-error',
    weakness: 'wrong-operand',
    swc: [102],
    description:
      '{subject} ABI-encodes a nested storage array, which compilers from 0.4.7 to 0.5.9 can corrupt.',
    recommendation: 'Compile with Solidity 0.5.10 or later.',
  },
  'storage-array': {
    title: 'Compiler Stores Signed Arrays Wrongly',
    severity: 'major',
    category: 'compiler-error',
    weakness: 'wrong-operand',
    swc: [102],
    description:
      '{subject} assigns to a storage array of signed integers, whose negative values compilers from 0.4.7 to 0.5.9 can corrupt.',
    recommendation: 'Compile with Solidity 0.5.10 or later.',
  },
  'public-mappings-nested': {
    title: 'Getter of a Nested Struct Returns Wrong Values',
    severity: 'major',
    category: 'compiler-error',
    weakness: 'access-control',
    swc: [102],
    at: 'subject',
    description:
      '{subject} is a public mapping of nested structs. Before Solidity 0.5, its generated getter returns wrong values.',
    recommendation: 'Use a newer compiler, or write the getter by hand.',
  },
  'enum-conversion': {
    title: 'Enum Conversion Is Not Range-Checked',
    severity: 'medium',
    category: 'compiler-error',
    weakness: 'missing-check',
    swc: [102],
    description:
      "The code converts an integer to an enum. Before Solidity 0.4.5, a value outside the enum's range is accepted.",
    recommendation: 'Use a newer compiler, or check the range first.',
  },
  'uninitialized-fptr-cst': {
    title: 'Constructor Calls an Unset Function Pointer',
    severity: 'minor',
    category: 'compiler-error',
    weakness: 'dead-function',
    swc: [102],
    description:
      'The constructor of {subject} calls a function pointer that has not been assigned. With this compiler, that may jump anywhere instead of reverting.',
    recommendation: 'Assign the pointer first, and compile with Solidity 0.5.8 or later.',
  },
  'solc-version': {
    title: 'Pragma Allows an Unsuitable Compiler',
    severity: 'info',
    category: 'language-specific',
    swc: [102, 103],
    at: 'all',
    description:
      'The version pragma {subject} admits a compiler that is outdated or has known bugs, or is a complex range that makes the choice unclear.',
    recommendation:
      "Pin deployed contracts to one recent compiler version, and check that version's list of known bugs.",
  },
  pragma: {
    title: 'Version Pragmas Differ',
    severity: 'info',
    category: 'inconsistency',
    swc: [103],
    at: 'all',
    description:
      'Files that are compiled together ask for different compiler versions, so they may have been tested with another compiler than the one used for deployment.',
    recommendation: "Use one version pragma throughout the project's own files.",
  },
  'deprecated-standards': {
    title: 'Deprecated Language Feature',
    severity: 'info',
    category: 'language-specific',
    swc: [111],
    description: 'The code uses a construct that Solidity has deprecated, and that later compilers reject.',
    recommendation:
      'Use its replacement, such as `revert()` for `throw`, `keccak256` for `sha3` and `view` for `constant`.',
  },
};
