import { Link, type LinkProps, Span } from '@chakra-ui/react';

const isWebAddress = (text: string) => /^https?:\/\/\S+$/i.test(text) && URL.canParse(text);

/** What a user gave as an address. Only http(s) becomes a link; anything else stays text. */
export function ExternalLink({ href, children = href, ...rest }: LinkProps & { href: string }) {
  const shared = { display: 'block', truncate: true, title: href, children };
  if (!isWebAddress(href)) return <Span {...shared} />;
  return <Link href={href} target="_blank" rel="noreferrer" {...shared} {...rest} />;
}
