import { html as untyped } from 'htl';

/** htl's template tag, which takes the type of the element that the markup makes. */
export const html = untyped as unknown as Pick<typeof untyped, 'fragment'> &
  (<Made extends HTMLElement = HTMLElement>(strings: TemplateStringsArray, ...values: unknown[]) => Made);
