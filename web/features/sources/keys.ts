import { modKey } from '#web/ui/hotkeys.ts';

export const codeKeys = {
  Find: {
    'Go to a file': 'T',
    'Filter the files': '/',
    Outline: 'O',
    'Search the sources': 'S',
    'Find in the file': `${modKey} F`,
  },
  'In the file tree': { Open: 'Enter', 'Put in or out of scope': 'Space' },
  'In the file': {
    'Go to the definition': 'D',
    'Next finding or note': 'J',
    'Previous finding or note': 'K',
    'Mark the file as read': 'M',
    'Select lines': 'Shift ↓',
  },
  'The selected lines': {
    'Write a finding': 'N',
    'Write a note': 'C',
    'Mark as read': 'R',
    'Select none': 'Esc',
  },
};
