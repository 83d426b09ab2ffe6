import { useState } from 'react';
import { Loaded } from '#web/components/loaded.tsx';
import { useFindings } from '#web/features/findings/queries.ts';
import { FixesScreen } from '#web/features/rounds/fixes-screen.tsx';
import { OpenRoundDialog } from '#web/features/rounds/open-round-dialog.tsx';
import { useRounds } from '#web/features/rounds/queries.ts';
import { AddSource } from '#web/features/sources/add/add-source.tsx';
import { Dialog, DialogBody } from '#web/ui/dialog.tsx';

export default function ProjectFixesPage() {
  const findings = useFindings();
  const [step, setStep] = useState<'choosing' | 'adding'>();
  const choose = () => setStep('choosing');
  return (
    <Loaded query={useRounds()}>
      {(rounds) => (
        <>
          <Loaded query={findings}>
            {(all) => <FixesScreen rounds={rounds} findings={all} onNew={choose} />}
          </Loaded>
          {step === 'choosing' && findings.data && (
            <OpenRoundDialog
              rounds={rounds}
              findings={findings.data}
              onAddSource={() => setStep('adding')}
              onClose={() => setStep(undefined)}
            />
          )}
          {step === 'adding' && (
            <Dialog size="lg" title="Add the client's new code" onClose={choose}>
              <DialogBody>
                <AddSource onDone={choose} />
              </DialogBody>
            </Dialog>
          )}
        </>
      )}
    </Loaded>
  );
}
