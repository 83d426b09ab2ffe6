import { type DragEvent, useState } from 'react';

/** Opens the browser's file picker. With `accept`, it takes one file of those types. */
export function chooseFiles(onFiles: (files: File[]) => void, accept?: string) {
  const input = Object.assign(document.createElement('input'), {
    type: 'file',
    multiple: !accept,
    accept: accept ?? '',
  });
  input.onchange = () => onFiles([...(input.files ?? [])]);
  input.click();
}

/** Turns down a file that is dragged beside every target, which the browser would open in place of the app. */
export function refuseStrayDrop(event: globalThis.DragEvent) {
  if (event.defaultPrevented || !event.dataTransfer?.types.includes('Files')) return;
  event.preventDefault();
  event.dataTransfer.dropEffect = 'none';
}

/** Spread `target` into an element to let files be dropped on it. Dragged text is left to the browser. */
export function useFileDrop(onFiles: (files: File[]) => void) {
  const [hovering, setHovering] = useState(false);
  function take(event: DragEvent) {
    const hasFiles = event.dataTransfer.types.includes('Files');
    if (hasFiles) event.preventDefault();
    return hasFiles;
  }
  const target = {
    onDragOver: (event: DragEvent) => setHovering(take(event)),
    onDragLeave: () => setHovering(false),
    onDrop(event: DragEvent) {
      setHovering(false);
      if (take(event)) onFiles([...event.dataTransfer.files]);
    },
  };
  return { hovering, target };
}
