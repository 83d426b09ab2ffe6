import { useDeferredValue, useEffect, useMemo, useRef } from 'react';
import { type Control, useWatch } from 'react-hook-form';
import type { ReportFields, VersionContent } from '#shared/domain/reports/report.ts';
import { Loaded } from '#web/components/loaded.tsx';
import { ReportDocument } from './document/report-document.tsx';
import { sectionsOf } from './document/sections.tsx';
import { useContent, WORKING } from './queries.ts';

interface LivePreviewProps {
  control: Control<ReportFields>;
  /** The field being written, whose text is kept in view. */
  following?: string;
}

function Preview({ content, control, following }: LivePreviewProps & { content: VersionContent }) {
  const root = useRef<HTMLDivElement>(null);
  const report = useDeferredValue(useWatch({ control, compute: (values: ReportFields) => values }));
  const sectionsWith = useMemo(() => sectionsOf(content), [content]);
  const written = Object.entries(report).some(([field, text]) => field === following && text);
  useEffect(() => {
    root.current
      ?.querySelector(`[data-field="${following}"]`)
      ?.scrollIntoView({ block: 'center', behavior: 'smooth' });
  }, [following, written]);

  const page = useMemo(
    () => <ReportDocument content={content} report={report} sections={sectionsWith(report)} />,
    [content, report, sectionsWith],
  );
  return <div ref={root}>{page}</div>;
}

/** The next version, with the texts as they stand in the editor. */
export function LivePreview(props: LivePreviewProps) {
  return <Loaded query={useContent(WORKING)}>{(content) => <Preview content={content} {...props} />}</Loaded>;
}
