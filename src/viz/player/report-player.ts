// The script of a report's player, which is built by itself. It follows its scene, which follows its element.
import { unpackScene } from './packing.js';
import { createPlayer } from './player.js';

const data = document.currentScript?.previousElementSibling as HTMLScriptElement;
createPlayer(data.previousElementSibling as HTMLElement).show(unpackScene(data.text));
