// The rules of counts.py and cells.py, for whatever the filters leave. A test holds them equal.

const [OWNERS, RIVAL_OWNERS, OTHERS] = [0, 1, 2];
const [WIN, LOSS] = [0, 1];
const KINDS = rules.verdicts.length;

class Cell {
  constructor(section, level, who, rival, aspect) {
    this.section = section;
    this.level = level;
    this.who = who;
    this.rival = rival;
    this.aspect = aspect;
    this.counts = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]; // by camp, then verdict
    this.reviews = 0;
    this.voice = -1;
    this.camp = OTHERS;
    this.said = 0;
    this.finding = "";
    this.rate = 0.5; // how often owners side with their own product, in cells like this one
  }

  // A voice's entries come together, so one that goes on speaking revises its own verdict.
  add(voice, camp, bit) {
    if (voice === this.voice) this.counts[this.camp * KINDS + rules.verdict_of[this.said]]--;
    else {
      this.voice = voice;
      this.camp = camp;
      this.said = 0;
      this.reviews++;
    }
    this.said |= bit;
    this.counts[this.camp * KINDS + rules.verdict_of[this.said]]++;
  }

  count(kind) {
    return this.counts[kind] + this.counts[KINDS + kind] + this.counts[2 * KINDS + kind];
  }

  // A camp's wins, and its reviews that pick a side.
  record(camp) {
    const wins = this.counts[camp * KINDS + WIN];
    return [wins, wins + this.counts[camp * KINDS + LOSS]];
  }

  get win() {
    return this.count(WIN);
  }
  get loss() {
    return this.count(LOSS);
  }
  get decided() {
    return this.win + this.loss;
  }
  get expected() {
    return expectedOf(drawsOf(this, this.rate));
  }
}

// Calls `visit(entry, who, rival, outcome, camp)` for each comparison, as each of its sides sees it.
function eachView(found, level, visit) {
  const brandOf = (name) => name && products.get(name).brand;
  for (const entry of found) {
    const who = level === "brand" ? brandOf(entry.product) : entry.product;
    const rival = level === "brand" ? brandOf(entry.rival) : entry.rival;
    if (!who || who === rival || (entry.rival && !rival)) continue;
    // The owner of a product also speaks for its brand.
    const owned = entry.group.product,
      side = owned === who || owned === rival ? owned : brandOf(owned) || null;
    const camp = side === who ? OWNERS : side === rival ? RIVAL_OWNERS : OTHERS;
    visit(entry, who, rival, entry.outcome, camp);
    if (rival) visit(entry, rival, who, rules.flipped[entry.outcome], camp === OTHERS ? OTHERS : 1 - camp);
  }
}

// All the cells of one section, for products or for brands.
class Cells {
  constructor(found, section, level) {
    this.list = [];
    this.byName = new Map();
    const within = (map, key) => map.get(key) ?? map.set(key, new Map()).get(key);
    const cellIn = (aspects, who, rival, aspect) => {
      let cell = aspects.get(aspect);
      if (!cell)
        aspects.set(aspect, (cell = this.list[this.list.length] = new Cell(section, level, who, rival, aspect)));
      return cell;
    };
    const addTo = (rivals, entry, who, rival, camp, bit) => {
      const aspects = within(rivals, rival);
      cellIn(aspects, who, rival, entry.aspect).add(entry.voice, camp, bit);
      cellIn(aspects, who, rival, ALL).add(entry.voice, camp, bit);
    };
    eachView(found, level, (entry, who, rival, outcome, camp) => {
      const rivals = within(this.byName, who),
        bit = rules.bits[outcome];
      if (rival) addTo(rivals, entry, who, rival, camp, bit);
      addTo(rivals, entry, who, ALL, camp, bit);
    });
  }

  get(who, rival = ALL, aspect = ALL) {
    return this.byName.get(who)?.get(rival)?.get(aspect);
  }

  // These three give the cells with the most reviews first.
  totals() {
    return mostReviewed(
      [...this.byName.keys()].map((who) => this.get(who)),
      "who",
    );
  }

  rivalsOf(who, aspect = ALL) {
    return mostReviewed(
      [...(this.byName.get(who)?.values() ?? [])].map((aspects) => aspects.get(aspect)),
      "rival",
    );
  }

  aspectsOf(who, rival = ALL) {
    return mostReviewed([...(this.byName.get(who)?.get(rival)?.values() ?? [])], "aspect");
  }
}

const mostReviewed = (cells, field) =>
  cells
    .filter((cell) => cell && cell[field] !== ALL)
    .sort((a, b) => b.reviews - a.reviews || byText(a[field], b[field]));

// Wilson's interval for the share of wins.
function interval(wins, decided) {
  const z2 = rules.z ** 2,
    spread = rules.z * Math.sqrt((wins * (decided - wins)) / (decided || 1) + z2 / 4);
  return [-spread, spread].map((side) => Math.abs(wins + z2 / 2 + side) / (decided + z2));
}

// A cell as a row of an export, under the workbook's headings.
function figures(cell) {
  const [low, high] = interval(cell.win, cell.decided);
  const byCamp = rules.camps.flatMap((name, camp) => {
    const [wins, decided] = cell.record(camp);
    return [
      [`${name}_win`, wins],
      [`${name}_loss`, decided - wins],
    ];
  });
  return {
    [cell.level]: cell.who,
    rival: cell.rival,
    aspect: cell.aspect,
    reviews: cell.reviews,
    ...Object.fromEntries(rules.verdicts.map((name, kind) => [name, cell.count(kind)])),
    win_share_low: +low.toFixed(3),
    win_share_high: +high.toFixed(3),
    finding: cell.finding,
    expected_wins: +cell.expected.toFixed(3),
    ...Object.fromEntries(byCamp),
  };
}
