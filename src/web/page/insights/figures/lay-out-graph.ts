import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from 'd3-force';
import type { Link } from '../../../../analysis/analysis.ts';
import { type Box, isInside, overlaps } from './axes.ts';
import { textWidth } from './figure.ts';

const TICKS = 300;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

interface Disc {
  name: string;
  radius: number;
  fontSize: number;
  /** From 0. */
  group: number;
}

export interface PlacedDisc {
  x: number;
  y: number;
  /** Where its name fits, if anywhere. */
  side: 'bottom' | 'top' | 'right' | 'left' | undefined;
}

type Room = Pick<Box, 'width' | 'height'>;

/** Earlier discs choose first. A name covers no other name, and if it can help it, no disc. */
function placeNames(discs: (Disc & { x: number; y: number })[], room: Room): PlacedDisc[] {
  const bodies = discs.map(({ x, y, radius }) => ({ x, y, width: 1.6 * radius, height: 1.6 * radius }));
  const names: Box[] = [];
  return discs.map(({ name, radius, fontSize, x, y }) => {
    const size = { width: textWidth(name, fontSize) + 3, height: fontSize + 2 };
    const [across, down] = [radius + size.width / 2 + 1, radius + size.height / 2 + 1];
    const sides = [
      { side: 'bottom', ...size, x, y: y + down },
      { side: 'top', ...size, x, y: y - down },
      { side: 'right', ...size, x: x + across, y },
      { side: 'left', ...size, x: x - across, y },
    ] as const;
    const free = sides.filter((box) => isInside(box, room) && !names.some((other) => overlaps(box, other)));
    const chosen = free.find((box) => !bodies.some((body) => overlaps(box, body))) ?? free[0];
    if (chosen) names.push(chosen);
    return { x, y, side: chosen?.side };
  });
}

/** A force-directed layout that fills `room` and keeps each group together. It is the same on every run. */
export function layOutGraph(discs: Disc[], links: Link[], room: Room): PlacedDisc[] {
  const { width, height } = room;
  const spacing = Math.min(90, Math.sqrt((width * height) / discs.length) * 0.68);
  const groups = Math.max(...discs.map(({ group }) => group)) + 1;
  const home = (group: number): { x: number; y: number } => {
    const reach = groups === 1 ? 0 : 0.42 * Math.sqrt((group + 0.5) / groups);
    return {
      x: width * (0.5 + reach * Math.cos(group * GOLDEN_ANGLE)),
      y: height * (0.5 + reach * Math.sin(group * GOLDEN_ANGLE)),
    };
  };
  const nodes = discs.map((disc, at) => {
    const { x, y } = home(disc.group);
    return { ...disc, x: x + 10 * Math.cos(at), y: y + 10 * Math.sin(at) };
  });
  type Node = (typeof nodes)[number];
  const springs = links.map(([source, target]) => ({ source: nodes[source] as Node, target: nodes[target] as Node }));
  const simulation = forceSimulation(nodes)
    .force(
      'links',
      forceLink(springs)
        .distance(({ source, target }) => spacing * 0.6 + source.radius + target.radius)
        .strength(({ source, target }) => (source.group === target.group ? 0.15 : 0.01)),
    )
    .force(
      'apart',
      forceManyBody()
        .strength(-2.2 * spacing)
        .distanceMax(3 * spacing),
    )
    .force('room', forceCollide<Node>(({ radius }) => radius + spacing * 0.33).iterations(2))
    .force('x', forceX<Node>(({ group }) => home(group).x).strength(0.05))
    .force('y', forceY<Node>(({ group }) => home(group).y).strength(0.06))
    .stop();
  const within = (value: number, edge: number, size: number): number => Math.max(edge, Math.min(size - edge, value));
  for (let tick = 0; tick < TICKS; tick++) {
    simulation.tick();
    for (const node of nodes) {
      node.x = within(node.x, node.radius + 26, width);
      node.y = within(node.y, node.radius + 16, height);
    }
  }
  return placeNames(nodes, room);
}
