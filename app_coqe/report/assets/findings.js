// The rules of findings.py, which explains them. A test holds the two equal.

class Loyalty {
  loyal = 0;
  decided = 0;

  add(cell, times = 1) {
    const { counts } = cell,
      loyal = counts[WIN] + counts[KINDS + LOSS];
    this.loyal += times * loyal;
    this.decided += times * (loyal + counts[LOSS] + counts[KINDS + WIN]);
  }

  get rate() {
    return (this.loyal + 0.5) / (this.decided + 1);
  }
}

const familyOf = (cell) => 2 * (cell.rival === ALL) + (cell.aspect === ALL);

// Sets each cell's `rate` and `finding`, and returns the findings, the clearest first.
function judge(cells) {
  const once = cells.list.filter((cell) => cell.rival === ALL || cell.who < cell.rival);
  const usual = [0, 1, 2, 3].map(() => new Loyalty());
  for (const cell of once) usual[familyOf(cell)].add(cell);
  for (const cell of cells.list) cell.rate = usual[familyOf(cell)].rate;
  const pairs = new Map(
    groupBy(
      once.filter((cell) => cell.rival !== ALL),
      (cell) => cell.aspect,
    ),
  );

  return discoveries(once.filter((cell) => cell.decided >= rules.min_count)).filter((cell) => {
    const draws = drawsOf(cell, cell.rate),
      lead = Math.sign(surplusOf(draws));
    const rates = [usual[familyOf(cell)].rate, ...rateElsewhere(cell, pairs.get(cell.aspect) ?? [])];
    if (rates.some((rate) => leans(drawsOf(cell, rate)) !== lead) || draws.some((camp) => leans([camp]) === -lead))
      return false;
    cell.finding = lead > 0 ? "strength" : "weakness";
    if (cell.rival !== ALL) cells.get(cell.rival, cell.who, cell.aspect).finding = lead > 0 ? "weakness" : "strength";
    usual[familyOf(cell)].add(cell, -1);
    return true;
  });
}

function rateElsewhere({ who, rival }, pairs) {
  const loyalty = new Loyalty();
  for (const pair of pairs)
    if (pair.who !== who && pair.who !== rival && pair.rival !== who && pair.rival !== rival) loyalty.add(pair);
  return loyalty.decided >= rules.least_elsewhere ? [loyalty.rate] : [];
}

// Per camp: wins, reviews that pick a side, and the chance of a win.
function drawsOf(cell, rate) {
  const [wins, decided] = cell.record(OTHERS);
  const bound = shown.hasUnnamed || cell.section !== HEAD_TO_HEAD ? Math.max(rate, 1 - rate) : 0.5;
  const chances = [rate, 1 - rate, Math.min(bound, Math.max(1 - bound, wins / (decided || 1)))];
  return chances.map((chance, camp) => {
    const record = cell.record(camp);
    return { wins: record[0], decided: record[1], chance };
  });
}

const winsOf = (draws) => sum(draws.map((camp) => camp.wins));
const decidedOf = (draws) => sum(draws.map((camp) => camp.decided));
const expectedOf = (draws) => sum(draws.map((camp) => camp.decided * camp.chance));
const surplusOf = (draws) => Math.round(1e6 * (winsOf(draws) - expectedOf(draws))) / 1e6;
const leans = (draws) => (chanceOf(draws) > rules.false_share ? 0 : Math.sign(surplusOf(draws)));

function discoveries(tested) {
  const ranked = tested
    .map((cell) => {
      const draws = drawsOf(cell, cell.rate);
      return { cell, chance: chanceOf(draws), clarity: surplusOf(draws) ** 2 / cell.decided };
    })
    .sort((a, b) => a.chance - b.chance);
  const last = ranked.findLastIndex(({ chance }, i) => chance <= (rules.false_share * (i + 1)) / ranked.length);
  const byNames = (a, b) => byText(a.who, b.who) || byText(a.rival, b.rival) || byText(a.aspect, b.aspect);
  return ranked
    .slice(0, last + 1)
    .sort((a, b) => b.clarity - a.clarity || byNames(a.cell, b.cell))
    .map(({ cell }) => cell);
}

function chanceOf(draws) {
  const surplus = surplusOf(draws),
    decided = decidedOf(draws),
    wins = winsOf(draws);
  if (Math.abs(surplus) <= rules.least_gap * decided) return 1;
  const hoeffding = 2 * Math.exp((-2 * surplus ** 2) / decided);
  if (hoeffding < rules.negligible) return hoeffding;
  const spread = draws.map(binomial).reduce(convolve);
  return 2 * sum(surplus > 0 ? spread.slice(wins) : spread.slice(0, wins + 1));
}

function binomial({ decided, chance }) {
  const logs = [decided * Math.log(1 - chance)];
  for (let wins = 0; wins < decided; wins++)
    logs.push(logs[wins] + Math.log((((decided - wins) / (wins + 1)) * chance) / (1 - chance)));
  return logs.map(Math.exp);
}

function convolve(a, b) {
  const both = new Array(a.length + b.length - 1).fill(0);
  for (let i = 0; i < a.length; i++) for (let j = 0; j < b.length; j++) both[i + j] += a[i] * b[j];
  return both;
}
