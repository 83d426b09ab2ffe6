import { QuotesScreen } from '#web/features/quotes/quotes-screen.tsx';

export default function QuotesPage() {
  return <QuotesScreen />;
}
