import { Fragment } from 'react';

const code = { fontFamily: 'var(--chakra-fonts-mono)', fontSize: '0.92em' };

/** A title is plain text, except that names between backticks are set as code. */
export function FindingTitle({ children }: { children: string }) {
  return [...children.matchAll(/`([^`]+)`|`?[^`]+|`/g)].map(({ 0: text, 1: name, index }) => (
    <Fragment key={index}>{name ? <code style={code}>{name}</code> : text}</Fragment>
  ));
}
