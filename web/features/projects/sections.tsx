import { chakra, Span } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { projectLabels } from '#shared/domain/projects/project.ts';
import { useProject } from '#web/api/project.ts';
import { Markdown } from '#web/components/editing/markdown.tsx';
import { MarkdownField } from '#web/components/editing/markdown-field.tsx';
import { Lines, ProjectSection } from '#web/components/projects/project-section.tsx';
import { ExternalLink } from '#web/ui/external-link.tsx';
import { TextField } from '#web/ui/form/fields.tsx';
import { Rows } from '#web/ui/form/rows.tsx';

export function TextSection({
  field,
}: {
  field: 'description' | 'scope' | 'functions' | 'recommendation' | 'notes';
}) {
  const project = useProject();
  const label = `${projectLabels(project.type)[field]}, in Markdown`;
  return (
    <ProjectSection
      field={field}
      inputs={(control) => <MarkdownField control={control} name={field} label={label} rows={10} />}
    >
      <Markdown>{project[field]}</Markdown>
    </ProjectSection>
  );
}

const links = {
  deployments: { noun: 'deployment', placeholder: 'Its link on an explorer, or any URL' },
  reports: { noun: 'report', placeholder: 'https://' },
};

/** `children` show the list in place of its plain lines. */
export function LinksSection({ field, children }: { field: keyof typeof links; children?: ReactNode }) {
  const list = useProject()[field];
  const { noun, placeholder } = links[field];
  const blank = () => ({ url: '' });
  return (
    <ProjectSection
      field={field}
      first={{ [field]: [blank()] }}
      inputs={(control) => (
        <Rows control={control} name={field} noun={noun} columns="3fr 2fr" blank={blank}>
          {(index) => (
            <>
              <TextField
                control={control}
                name={`${field}.${index}.url`}
                label="Address"
                placeholder={placeholder}
                hideLabel
              />
              <TextField
                control={control}
                name={`${field}.${index}.description`}
                label="Description"
                placeholder="Description"
                hideLabel
              />
            </>
          )}
        </Rows>
      )}
    >
      {children ?? (
        <Lines>
          {list?.map(({ url, description }, index) => (
            <chakra.li key={index} flexWrap="wrap" rowGap="0!" py="2">
              <ExternalLink href={url} />
              <Span color="fg.muted" overflowWrap="anywhere">
                {description}
              </Span>
            </chakra.li>
          ))}
        </Lines>
      )}
    </ProjectSection>
  );
}
