import { packScene } from './packing.js';
import type { PlayerScene } from './scene.js';

/** A scene, and the text of report-player.js, which plays it. */
export interface EmbeddedPlayer {
  scene: PlayerScene;
  script: string;
}

export const playerHtml = ({ scene, script }: EmbeddedPlayer): string =>
  `<div class="player"></div><script type="application/json">${packScene(scene)}</script><script>${script}</script>`;
