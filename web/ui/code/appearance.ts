import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

/** A theme colour, such as `accent-fg`. It follows light and dark by itself. */
export const color = (token: string) => `var(--chakra-colors-${token})`;

export const syntax = HighlightStyle.define([
  { tag: tags.keyword, color: color('magenta-fg') },
  { tag: [tags.typeName, tags.className, tags.namespace], color: color('cyan-fg') },
  {
    tag: [tags.function(tags.variableName), tags.function(tags.propertyName), tags.macroName],
    color: color('accent-fg'),
  },
  { tag: [tags.string, tags.regexp], color: color('green-fg') },
  { tag: [tags.number, tags.bool, tags.atom, tags.null], color: color('orange-fg') },
  { tag: [tags.comment, tags.meta], color: color('fg-subtle') },
]);

const control = {
  height: '26px',
  padding: '0 8px',
  margin: '0',
  border: `1px solid ${color('border-emphasized')}`,
  borderRadius: '6px',
  background: color('bg'),
  fontSize: '12px',
};

const frame = EditorView.theme({
  '&': { height: '100%', fontSize: '12.5px' },
  '&.cm-focused': { outline: 'none' },
  // Drawn over the gutters, which would hide an outline of the editor's own.
  '&:has(.cm-content:focus-visible)::after': {
    content: '""',
    position: 'absolute',
    inset: 0,
    zIndex: 300,
    outline: `1px solid ${color('accent-focus-ring')}`,
    outlineOffset: '-1px',
    pointerEvents: 'none',
  },
  '.cm-scroller': { fontFamily: 'var(--chakra-fonts-mono)', lineHeight: '20px' },
  '.cm-scroller *': { fontFeatureSettings: '"calt" 0' },
  '.cm-content': { padding: '8px 0 64px' },
  '.cm-line': { padding: '0 16px 0 8px' },
  '.cm-cursor': { borderLeftColor: color('fg') },
  '.cm-selectionBackground': { background: `${color('accent-muted')} !important` },
  '.cm-selectionMatch': { background: color('grey-muted') },
  '.cm-gutters': { background: color('bg'), color: color('fg-subtle'), border: 'none' },
  '.cm-lineNumbers .cm-gutterElement': { minWidth: '48px', padding: '0 6px 0 12px', userSelect: 'none' },
  '&.cm-selectable .cm-lineNumbers .cm-gutterElement:hover': { color: color('fg'), cursor: 'pointer' },
  '.cm-untested': { background: `color-mix(in srgb, ${color('red-solid')} 9%, transparent)` },
  '.cm-half-tested': { background: `color-mix(in srgb, ${color('gold-solid')} 12%, transparent)` },
  '.cm-chosen': { background: `color-mix(in srgb, ${color('accent-focus-ring')} 12%, transparent)` },
  '.cm-followable, .cm-followable *': { textDecoration: 'underline', cursor: 'pointer' },
  '.cm-reading': { width: '3px' },
  '.cm-read': { background: color('green-solid') },
  '.cm-marks': { width: '22px' },
  '.cm-mark': {
    height: '100%',
    display: 'flex',
    alignItems: 'center',
    justifyContent: 'center',
    borderRight: '2px solid var(--mark)',
  },
  '.cm-mark span': {
    minWidth: '14px',
    borderRadius: '7px',
    background: 'var(--mark-text)',
    color: color('bg'),
    font: '600 9px/14px var(--chakra-fonts-body)',
    textAlign: 'center',
    cursor: 'pointer',
  },
  '.cm-note': {
    position: 'sticky',
    left: '81px',
    width: 'min(42rem, 100cqw - 100px)',
    padding: '4px 0 6px 8px',
    fontFamily: 'var(--chakra-fonts-body)',
    whiteSpace: 'normal',
  },
  '.cm-panels': { background: color('bg-subtle'), color: color('fg'), zIndex: '1' },
  '.cm-panels.cm-panels-top': { borderBottom: `1px solid ${color('border')}` },
  '.cm-panel.cm-search': {
    display: 'flex',
    flexWrap: 'wrap',
    alignItems: 'center',
    gap: '6px',
    padding: '6px 36px 6px 12px',
  },
  '.cm-panel.cm-search input.cm-textfield, .cm-panel.cm-search button.cm-button': control,
  '.cm-panel.cm-search label': {
    display: 'flex',
    alignItems: 'center',
    gap: '2px',
    margin: '0 0 0 4px',
    fontSize: '12px',
  },
  '.cm-panel.cm-search [type=checkbox]': { accentColor: color('accent-solid') },
  '.cm-panel.cm-search [name=select]': { display: 'none' },
  '.cm-panel.cm-search [name=close]': { top: '8px', right: '12px', fontSize: '16px', cursor: 'pointer' },
  '.cm-searchMatch': { background: color('gold-emphasized') },
  '.cm-searchMatch-selected': { outline: `1px solid ${color('gold-fg')}` },
});

export const appearance = [frame, syntaxHighlighting(syntax)];
