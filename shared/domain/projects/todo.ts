import { z } from 'zod';
import {
  calendarDate,
  email,
  keysOf,
  listOf,
  oneOf,
  requiredLine,
  rev,
  text,
} from '#shared/domain/common/fields.ts';
import { limits } from '#shared/domain/common/limits.ts';
import { WorkStatus } from '#shared/domain/common/work-status.ts';

export const priorities = {
  'very-high': { label: 'Very High' },
  high: { label: 'High' },
  normal: { label: 'Normal' },
  low: { label: 'Low' },
  none: { label: 'N/A' },
} as const;

export const todoFields = z.object({
  title: requiredLine(500),
  notes: text,
  status: WorkStatus,
  priority: oneOf(keysOf(priorities), { 'n/a': 'none' }),
  assignees: listOf(email, limits.peoplePerRole),
  due: calendarDate.nullable(),
});
export type TodoFields = z.infer<typeof todoFields>;

export const Todo = todoFields.extend({
  pid: z.string(),
  id: z.string(),
  creator: z.string(),
  created: z.int(),
  updated: z.int(),
  rev,
});
export type Todo = z.infer<typeof Todo>;

export const todoDefaults: Omit<TodoFields, 'title'> = {
  notes: '',
  status: 'todo',
  priority: 'normal',
  assignees: [],
  due: null,
};
