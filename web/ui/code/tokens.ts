export const words = (list: string) => new RegExp(`(?:${list.trim().split(/\s+/).join('|')})(?![\\w$])`);

/** Simple mode can't name a modified tag such as `function(variableName)`. This one has the same colour. */
export const FUNCTION = 'macroName';
