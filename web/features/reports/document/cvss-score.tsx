import { scoreCvss } from '#shared/domain/findings/cvss.ts';

/** Loaded lazily, as the calculator is large. */
export default function CvssScore({ vector }: { vector: string }) {
  const { score, rating } = scoreCvss(vector);
  return `${score.toFixed(1)} ${rating} `;
}
