import { escapeMarkup } from '../math/format.js';
import type { Summary } from '../model/verdict.js';
import { reportScript } from './draw-figure.js';
import type { Figure } from './figure.js';
import { type EmbeddedPlayer, playerHtml } from './player/embed.js';
import style from './report.css?raw';

export interface Table {
  columns: string[];
  rows: string[][];
  /** Whether its last column holds sentences, which wrap. */
  isProse?: boolean;
}

interface Content {
  table?: Table;
  figures?: Figure[];
  player?: EmbeddedPlayer;
}

export interface Section extends Content {
  heading: string;
  text: string;
  /** Closed until the reader opens them. */
  folds?: (Content & { label: string })[];
}

/** What a command has to say, for a page or a terminal. All of it is plain text. */
export interface Report {
  title: string;
  summary: Summary;
  /** One sentence on the outcome. */
  headline: string;
  facts: [label: string, value: string][];
  table?: Table;
  /** What the result rests on, and what it does not show. */
  notes: string[];
  /** A function, so that nothing is drawn for a run that writes no page. */
  sections(): Section[];
}

const element = (tag: string, text: string): string => `<${tag}>${escapeMarkup(text)}</${tag}>`;
const each = (tag: string, texts: readonly string[]): string => texts.map((text) => element(tag, text)).join('');

export function tableHtml(table: Table | undefined): string {
  if (!table) return '';
  const rows = table.rows.map((row) => `<tr>${each('td', row)}</tr>`).join('\n');
  return `<div class="table${table.isProse ? ' prose' : ''}"><table><thead><tr>${each('th', table.columns)}</tr></thead><tbody>${rows}</tbody></table></div>`;
}

function figureHtml(figure: Figure): string {
  const { meta, height } = figure.layout as { meta?: { size?: string }; height?: number };
  const json = JSON.stringify(figure).replaceAll('<', '\\u003c');
  const fixedHeight = height ? ` style="height:${height}px"` : '';
  return `<div class="figure ${meta?.size ?? ''}"${fixedHeight}></div><script type="application/json">${json}</script>`;
}

const contentHtml = ({ table, figures = [], player }: Content): string =>
  `${player ? playerHtml(player) : ''}${tableHtml(table)}<div class="figures">${figures.map(figureHtml).join('\n')}</div>`;

function sectionHtml({ heading, text, folds = [], ...content }: Section): string {
  const folded = folds.map((fold) => `<details>${element('summary', fold.label)}${contentHtml(fold)}</details>`);
  return `<section>${element('h2', heading)}${element('p', text)}${contentHtml(content)}${folded.join('')}</section>`;
}

/** One page that needs no network. `plotlySource` is the text of plotly.min.js. */
export function reportHtml(report: Report, plotlySource: string): string {
  const { verdict, problems, scenario } = report.summary;
  const facts = report.facts.map(([label, value]) => `<div>${element('dt', label)}${element('dd', value)}</div>`);
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
${element('title', `${report.title} · skiprope`)}
<style>${style}</style>
</head>
<body>
<main>
${element('h1', report.title)}
<div class="verdict ${verdict}"><p><strong>${verdict}</strong> ${escapeMarkup(report.headline)}</p><ul>${each('li', problems)}</ul></div>
<dl>${facts.join('')}</dl>
${tableHtml(report.table)}
<div class="notes">${each('p', report.notes)}</div>
${report.sections().map(sectionHtml).join('\n')}
<details><summary>The scenario, in SI units</summary>${element('pre', JSON.stringify(scenario, null, 2))}</details>
</main>
<script>${plotlySource}</script>
<script type="module">${reportScript()}</script>
</body>
</html>
`;
}

function aligned(rows: readonly (readonly string[])[]): string[] {
  const widths = rows[0]?.map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows.map((row) => `  ${row.map((cell, column) => cell.padEnd(widths[column])).join('  ')}`.trimEnd());
}

/** The head of the report, for a terminal. */
export function reportText({ title, summary, headline, facts, table, notes }: Report): string {
  const paragraphs = [
    [title, `${summary.verdict.toUpperCase()}: ${headline}`, ...summary.problems.map((problem) => `  - ${problem}`)],
    aligned(facts),
    aligned(table ? [table.columns, ...table.rows] : []),
    notes,
  ];
  return paragraphs.flatMap((lines) => (lines.length > 0 ? [lines.join('\n')] : [])).join('\n\n');
}
