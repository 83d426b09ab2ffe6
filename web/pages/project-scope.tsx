import { ScopeScreen } from '#web/features/sources/scope/scope-screen.tsx';

export default function ProjectScopePage() {
  return <ScopeScreen />;
}
