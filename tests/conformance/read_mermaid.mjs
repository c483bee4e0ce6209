// Prints what Mermaid's own parser makes of each file: every state's title with its parent's, and how many arrows.
import { readFileSync } from 'node:fs';
import { JSDOM } from 'jsdom';

const { window } = new JSDOM('');
Object.assign(globalThis, { window, document: window.document });
const { default: mermaid } = await import('mermaid');

// Mermaid holds entities in this form until it draws.
const titleOf = (node) =>
  [node.label].flat()[0].split(/<br\/?>/)[0].replace(/ﬂ°°(\d+)¶ß|&(gt|amp|lt);/g,
    (_, code, name) => (code ? String.fromCodePoint(code) : { gt: '>', amp: '&', lt: '<' }[name]));

async function read(text) {
  await mermaid.parse(text);
  const { nodes, edges } = (await mermaid.mermaidAPI.getDiagramFromText(text)).db.getData();
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const parentOf = (node) => {
    const parent = byId.get(node.parentId);
    return parent?.shape === 'divider' ? parentOf(parent) : parent;
  };
  const states = nodes.filter((node) => !['note', 'noteGroup', 'divider'].includes(node.shape));
  const parents = states.map((node) => [titleOf(node), parentOf(node) ? titleOf(parentOf(node)) : '']);
  return { parents: Object.fromEntries(parents), arrows: edges.length };
}

const results = {};
for (const file of process.argv.slice(2)) {
  results[file] = await read(readFileSync(file, 'utf8')).catch((error) => ({ error: error.message }));
}
console.log(JSON.stringify(results));
