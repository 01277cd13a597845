import Plotly from 'plotly.js-dist-min';
import { drawFigure, type Figure, figureSvg } from 'skiprope';
import { html } from './html.ts';
import { save } from './save.ts';

// 300 dots an inch, for print.
const PNG_SCALE = 300 / 96;

async function pngOf(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(PNG_SCALE * image.width, PNG_SCALE * image.height);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** It draws into the same element every time: a new one for each slider move would use up WebGL contexts. */
export function figureView(name: string): { element: HTMLElement; draw(figure: Figure): Promise<void> } {
  let shown: Figure;
  const plot = html`<div class="figure" role="figure" aria-label=${name}>`;
  const button = (type: string, make: () => string | Promise<Blob>): Node =>
    html`<button aria-label="Save ${name}.${type}" onclick=${async () => save(`${name}.${type}`, await make())}>${type.toUpperCase()}</button>`;
  const saves = html`<div class="saves">${button('svg', () => figureSvg(shown))} ${button('png', () => pngOf(figureSvg(shown)))}`;
  const draw = (figure: Figure): Promise<void> => {
    shown = figure;
    saves.hidden = Boolean(figure.frames || figure.layout.scene);
    const { meta, height } = figure.layout as { meta?: { size?: string }; height?: number };
    plot.dataset.size = meta?.size ?? 'usual';
    plot.style.height = height ? `${height}px` : '';
    return drawFigure(Plotly, plot, { ...figure, layout: { ...figure.layout, uirevision: name } });
  };
  return { element: html`<div>${plot}${saves}`, draw };
}
