/** Types `text` over the selection. No other call keeps the browser's undo history. */
export function typeInto(textarea: HTMLTextAreaElement, text: string) {
  textarea.focus();
  document.execCommand('insertText', false, text);
}
