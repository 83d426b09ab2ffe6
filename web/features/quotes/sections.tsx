import { Box, Flex, Span, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { QuotePatch } from '#shared/contracts/quote.ts';
import { countOf } from '#shared/domain/common/format.ts';
import { quoteLabels } from '#shared/domain/quotes/quote.ts';
import { isCodeHost, placeOf } from '#shared/domain/sources/repository.ts';
import type { Source } from '#shared/domain/sources/source.ts';
import { useQuote } from '#web/api/quote.ts';
import { Markdown } from '#web/components/editing/markdown.tsx';
import { MarkdownField } from '#web/components/editing/markdown-field.tsx';
import { EditedSection, Lines } from '#web/components/projects/project-section.tsx';
import { Button } from '#web/ui/button.tsx';
import { ExternalLink } from '#web/ui/external-link.tsx';
import { FormDialog } from '#web/ui/form/form.tsx';
import { Count } from '#web/ui/tag.tsx';
import { BasesInput, type InputProps, RepositoryInput } from './inputs.tsx';
import { useQuoteForm } from './quote-form.tsx';

interface Edited {
  field: 'repository' | 'bases' | 'notes';
  Input: (props: InputProps) => ReactNode;
  /** What the form starts with while the field is empty. */
  first?: QuotePatch;
  hint?: string;
}

function EditDialog({ field, Input, first, hint, onClose }: Edited & { onClose: () => void }) {
  const editing = useQuoteForm([field], onClose, useQuote()[field].length === 0 ? first : undefined);
  return (
    <FormDialog size="xl" title={quoteLabels[field]} action="Save" onClose={onClose} {...editing}>
      <Input control={editing.form.control} />
      {hint && (
        <Text textStyle="xs" color="fg.muted">
          {hint}
        </Text>
      )}
    </FormDialog>
  );
}

const QuoteSection = ({ children, ...edited }: Edited & { children: ReactNode }) => (
  <EditedSection
    title={quoteLabels[edited.field]}
    isEmpty={useQuote()[edited.field].length === 0}
    dialog={(onClose) => <EditDialog {...edited} onClose={onClose} />}
  >
    {children}
  </EditedSection>
);

/** Whether a source is of the repository that a link leads to, as when a token has fetched it since. */
const isAt = (url: string) => (source: Source) =>
  isCodeHost(source.platform) &&
  `${url.replace(/\.git$/, '')}/`.toLowerCase().includes(`/${placeOf(source).path.toLowerCase()}/`);

/** `onFetch` offers the other ways to a link's code: a token, a commit or an upload. */
export function RepositorySection({ onFetch }: { onFetch: (url: string) => void }) {
  const { repository, intake, sources } = useQuote();
  const hasOtherCode = sources.some(({ sid }) => !intake.some((entry) => entry.sid === sid));
  return (
    <QuoteSection
      field="repository"
      Input={RepositoryInput}
      first={{ repository: [{ url: '' }] }}
      hint="A repository or a verified contract is fetched and counted. A branch is taken at its newest commit."
    >
      <Lines>
        {repository.map(({ url, description }, index) => {
          const problem = !sources.some(isAt(url)) && intake.find((entry) => entry.url === url)?.problem;
          return (
            <li key={index}>
              <Box flex="1" minW="0" py="2">
                <Flex columnGap="3" wrap="wrap">
                  <ExternalLink href={url} />
                  <Span color="fg.muted" overflowWrap="anywhere">
                    {description}
                  </Span>
                </Flex>
                {problem && (
                  <Text
                    textStyle="xs"
                    color={hasOtherCode ? 'fg.muted' : 'fg.warning'}
                    overflowWrap="anywhere"
                  >
                    Not fetched from this link. {problem}
                  </Text>
                )}
              </Box>
              {problem && (
                <Button size="2xs" onClick={() => onFetch(url)}>
                  Get the code…
                </Button>
              )}
            </li>
          );
        })}
      </Lines>
    </QuoteSection>
  );
}

export const BasesSection = () => (
  <QuoteSection
    field="bases"
    Input={BasesInput}
    first={{ bases: [{ base: '' }] }}
    hint="Code that comes from a base project doesn't count as new. The lines that you give here are used while there is no code to compare."
  >
    <Lines>
      {useQuote().bases.map(({ base, loc }, index) => (
        <li key={index}>
          <Span flex="1" truncate title={base}>
            {base}
          </Span>
          <Count flexShrink="0">{typeof loc === 'number' && countOf(loc, 'line')}</Count>
        </li>
      ))}
    </Lines>
  </QuoteSection>
);

const NotesInput = ({ control }: InputProps) => (
  <MarkdownField control={control} name="notes" label="Notes, in Markdown" rows={10} />
);

export const NotesSection = () => (
  <QuoteSection field="notes" Input={NotesInput}>
    <Markdown>{useQuote().notes}</Markdown>
  </QuoteSection>
);
