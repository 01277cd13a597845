import { html } from './html.ts';

export function save(name: string, content: BlobPart | BlobPart[]): void {
  const href = URL.createObjectURL(new Blob([content].flat()));
  html`<a href=${href} download=${name}>`.click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
