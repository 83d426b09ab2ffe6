import { chakra } from '@chakra-ui/react';
import { memo } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';

const Prose = chakra('div', {
  base: {
    textStyle: 'md',
    lineHeight: '1.6',
    minW: '0',
    overflowWrap: 'anywhere',
    '& > * + *, & li > * + *, & blockquote > * + *': { mt: '2.5' },
    '& :is(h3, h4)': { fontWeight: 'semibold' },
    '& a': { color: 'accent.fg', textDecoration: 'underline', textUnderlineOffset: '2px' },
    '& :is(ul, ol)': { ps: '5', listStyle: 'revert' },
    '& li::marker': { color: 'fg.subtle' },
    '& strong': { fontWeight: 'semibold' },
    '& em': { fontStyle: 'italic' },
    '& code': {
      fontFamily: 'mono',
      fontSize: '0.88em',
      px: '1',
      py: '1px',
      borderRadius: 'l1',
      bg: 'bg.muted',
    },
    '& pre': { p: '3', borderRadius: 'l2', borderWidth: '1px', bg: 'bg.subtle', overflowX: 'auto' },
    '& pre code': { p: '0', bg: 'transparent' },
    '& blockquote': { ps: '3', borderStartWidth: '2px', color: 'fg.muted' },
    '& table': { display: 'block', overflowX: 'auto', overflowWrap: 'normal' },
    '& :is(th, td)': { px: '2.5', py: '1', borderWidth: '1px' },
    '& th': { fontWeight: 'medium', textAlign: 'start' },
  },
});

const components: Components = {
  // Headings in a text rank below those of the page.
  h1: 'h3',
  h2: 'h3',
  h3: 'h4',
  a: ({ href, children }) => (
    <a href={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  ),
  // Loading an image would tell its host who is reading a confidential finding.
  img: ({ src, alt }) => (
    <a href={src} target="_blank" rel="noreferrer">
      {alt || src}
    </a>
  ),
};

/** Users' Markdown. HTML in it is shown as text, and unsafe link schemes are dropped. */
export const Markdown = memo(({ children }: { children: string }) => (
  <Prose>
    <ReactMarkdown remarkPlugins={[remarkGfm]} components={components}>
      {children}
    </ReactMarkdown>
  </Prose>
));
