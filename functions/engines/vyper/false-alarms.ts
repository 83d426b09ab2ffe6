const withoutProse = (text: string) => text.replace(/"""[\s\S]*?"""|#.*/g, '');

/** Whether a detector of Slither's has read Vyper by Solidity's rules, in this `code` of a file's `content`. */
export function isFalseAlarm(detector: string, code: string, content: string): boolean {
  // raw_call reverts when its call fails, unless it is told not to.
  if (detector === 'unchecked-lowlevel') return !/\brevert_on_failure\s*=\s*False\b/.test(withoutProse(code));
  // Slither overlooks the ether that goes with a call through an interface.
  if (detector === 'locked-ether') return /,\s*value\s*=|\(\s*value\s*=/.test(withoutProse(content));
  return false;
}
