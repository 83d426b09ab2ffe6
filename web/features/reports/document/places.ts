import { findingPlace } from '#shared/domain/comments/comment.ts';
import type { Finding } from '#shared/domain/findings/finding.ts';

/** A part of a report that can be linked to and commented on. */
export interface Place {
  /** Its element's id. */
  anchor: string;
  /** What a comment on it stores. The parts of a split finding share theirs. */
  location: string;
  label: string;
}

export function placeOfSection(label: string): Place {
  const name = label.toLowerCase().replace(/\W+/g, '-');
  return { anchor: name, location: `section:${name}`, label };
}

export const placeOfFinding = ({ fid, id = fid, title }: Finding): Place => ({
  anchor: id,
  location: findingPlace(fid),
  label: `${id} ${title}`,
});

export const scrollTo = (anchor: string) => document.getElementById(anchor)?.scrollIntoView();
