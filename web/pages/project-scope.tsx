import { ScopeScreen } from '#web/features/scope/scope-screen.tsx';

export default function ProjectScopePage() {
  return <ScopeScreen />;
}
