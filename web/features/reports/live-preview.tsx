import { useDeferredValue, useEffect, useMemo, useRef, useState } from 'react';
import { type Control, useWatch } from 'react-hook-form';
import type { Texts } from '#shared/domain/live/draft.ts';
import { composeDocument } from '#shared/domain/reports/document/compose.ts';
import type { ReportFields, VersionContent } from '#shared/domain/reports/report.ts';
import { Loaded } from '#web/components/loaded.tsx';
import type { Store } from '#web/ui/store.ts';
import { ReportDocument } from './document/report-document.tsx';
import { useContent, WORKING } from './queries.ts';

interface LivePreviewProps {
  control: Control<ReportFields>;
  texts: Store<Texts>;
  /** The field being written, whose text is kept in view. */
  following?: string;
}

const REFRESH_MS = 400;

/** A long report takes longer to lay out than several people take between keys. */
function useNowAndThen(texts: Store<Texts>): Texts {
  const [shown, setShown] = useState(texts.get);
  useEffect(() => {
    let timer: number | undefined;
    function show() {
      timer = undefined;
      setShown(texts.get());
    }
    show();
    const stop = texts.subscribe(() => {
      timer ??= window.setTimeout(show, REFRESH_MS);
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [texts]);
  return shown;
}

function Preview({ content, control, texts, following }: LivePreviewProps & { content: VersionContent }) {
  const root = useRef<HTMLDivElement>(null);
  const fields = useWatch({ control, compute: (values: ReportFields) => values });
  const drafted = useNowAndThen(texts);
  const report = useDeferredValue(useMemo(() => ({ ...fields, ...drafted }), [fields, drafted]));
  const written = Object.entries(report).some(([field, text]) => field === following && text);
  useEffect(() => {
    root.current
      ?.querySelector(`[data-field="${following}"]`)
      ?.scrollIntoView({ block: 'center', behavior: 'smooth' });
  }, [following, written]);

  const document = useMemo(
    () => composeDocument({ ...content, report: { ...content.report, ...report }, created: Date.now() }),
    [content, report],
  );
  return (
    <div ref={root}>
      <ReportDocument document={document} settings={content.settings} />
    </div>
  );
}

/** The next version, with the texts as they stand in the editor. */
export function LivePreview(props: LivePreviewProps) {
  return <Loaded query={useContent(WORKING)}>{(content) => <Preview content={content} {...props} />}</Loaded>;
}
