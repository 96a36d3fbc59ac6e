/** The nodes of Siku's bar. Only the debugging protocol sees into its closed shadow root. */
async function inBar(page, work) {
  const session = await page.context().newCDPSession(page);
  const within = (node) => [node, ...[...(node.shadowRoots ?? []), ...(node.children ?? [])].flatMap(within)];
  const { root } = await session.send('DOM.getDocument', { depth: -1, pierce: true });
  const nodes = within(root)
    .filter(({ shadowRootType }) => shadowRootType === 'closed')
    .flatMap(within);
  return work(nodes, session).finally(() => session.detach());
}

export const barText = (page) =>
  inBar(page, async (nodes) => nodes.flatMap(({ nodeValue }) => nodeValue || []).join('\n')).catch(() => '');

/** Presses one of the bar's buttons with the mouse, as a user does. */
export const pressInBar = (page, label, options) =>
  inBar(page, async (nodes, session) => {
    const { nodeId } = nodes.find(({ nodeName, children }) => nodeName === 'BUTTON' && children[0].nodeValue === label);
    const [x, y] = (await session.send('DOM.getBoxModel', { nodeId })).model.content;
    await page.mouse.click(x + 4, y + 4, options);
  });
