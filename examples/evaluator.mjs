// A five-card evaluator, which wrapper.mjs puts before `croupier check`. The greater value wins.

const SHAPES = { 2111: 1, 221: 2, 311: 3, 32: 6, 41: 7 };

export function value(cards) {
  const dealt = cards.map((card) => "23456789TJQKA".indexOf(card[0]) + 2);
  const copies = (rank) => dealt.filter((other) => other === rank).length;
  let ranks = [...dealt].sort((a, b) => copies(b) - copies(a) || b - a);
  const shape = [...new Set(ranks)].map(copies).join("");
  if (ranks.join() === "14,5,4,3,2") ranks = [5, 4, 3, 2, 1];
  const isFlush = cards.every((card) => card[1] === cards[0][1]);
  const isStraight = ranks[0] - ranks[4] === 4;
  const category = SHAPES[shape] ?? Math.min(8, 4 * isStraight + 5 * isFlush);
  return ranks.reduce((total, rank) => 16 * total + rank, category);
}
