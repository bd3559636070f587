// The state of one game, and the computer's replies. It only looks things up in the shipped data.

const ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split(" ");

/** The first part stays on `sheet`. @param {Sum} sum @param {number} side @param {object} sheet @returns {Part[]} */
function partsOf(sum, side, sheet) {
  return sum.map((node, index) => {
    if (index > 0 && node >= 0) sheet = {};
    return { node: node < 0 ? ~node : node, side, sheet };
  });
}

export class Match {
  /** @param {BoardData} data */
  constructor(data) {
    this.data = data;
    /** @type {Map<string, boolean>} */
    this.misereWins = new Map();
    /** @type {Turn[]} */
    this.turns = [];
    /** @type {Part[]} */
    this.parts = data.start.flatMap((sum, side) => partsOf(sum, side, {}));
  }

  /** @param {number} part @param {Part[]} parts @returns {ShippedNode} */
  node(part, parts = this.parts) {
    return this.data.nodes[parts[part].node];
  }

  /** @param {Move} move @param {Part[]} parts @returns {number[][]} */
  gestures({ part, option }, parts = this.parts) {
    const [, , ...gestures] = this.node(part, parts)[4][option];
    return gestures;
  }

  /** @param {Move} move @param {Part[]} parts @returns {Part[]} */
  leaves({ part, option }, parts = this.parts) {
    return partsOf(this.node(part, parts)[4][option][1], parts[part].side, parts[part].sheet);
  }

  /** @param {Part[]} parts @returns {Move[]} */
  moves(parts = this.parts) {
    return parts.flatMap(({ node }, part) =>
      this.data.nodes[node][4].map((_, option) => ({ part, option })),
    );
  }

  /** @param {Move} move @param {Part[]} parts @returns {Part[]} */
  after(move, parts = this.parts) {
    return parts.toSpliced(move.part, 1, ...this.leaves(move, parts));
  }

  /** @param {Part[]} parts @returns {number} */
  value(parts = this.parts) {
    return parts.reduce((sum, { node }) => sum ^ this.data.nodes[node][2], 0);
  }

  /** Whether the player to move wins. @param {Part[]} parts @returns {boolean} */
  isWin(parts = this.parts) {
    if (!this.data.misere) return this.value(parts) !== 0;
    /** @param {Part[]} position */
    const key = (position) =>
      String(
        position
          .map(({ node }) => node)
          .filter((node) => this.data.nodes[node][4].length > 0)
          .sort(),
      );
    const line = [parts];
    while (line.length > 0) {
      const position = line[line.length - 1];
      const options = this.moves(position).map((move) => this.after(move, position));
      const results = options.map((option) => this.misereWins.get(key(option)));
      const wins = options.length === 0 || results.includes(false);
      if (wins || !results.includes(undefined)) {
        this.misereWins.set(key(position), wins);
        line.pop();
      } else {
        line.push(options[results.lastIndexOf(undefined)]);
      }
    }
    return this.misereWins.get(key(parts)) === true;
  }

  /** @returns {Move[]} */
  winningMoves() {
    return this.moves().filter((move) => !this.isWin(this.after(move)));
  }

  /** What the picture that holds this part is called. @param {number} part @returns {string} */
  place(part) {
    const nounOf = (/** @type {number} */ index) => this.data.kinds[this.node(index)[1]][0];
    const [noun, { side, sheet }] = [nounOf(part), this.parts[part]];
    const alike = this.parts.filter(
      (other, index) => other.side === side && nounOf(index) === noun,
    );
    const sheets = [...new Set(alike.map((other) => other.sheet))];
    const index = sheets.indexOf(sheet);
    if (sheets.length === 1) return `the ${noun}`;
    return index < ORDINALS.length ? `the ${ORDINALS[index]} ${noun}` : `${noun} ${index + 1}`;
  }

  /** @param {Move} move @param {boolean} withSide @returns {string} */
  words({ part, option }, withSide = true) {
    const [side, place] = [this.data.sides?.[this.parts[part].side], this.place(part)];
    const where = side && withSide && side.toLowerCase() !== place ? ` (${side})` : "";
    return this.data.phrases[this.node(part)[4][option][0]].replace("\u0001", place) + where;
  }

  /** @param {Move} move @param {Partial<Turn>} details */
  play(move, details = {}) {
    this.turns.push({
      before: this.parts,
      move,
      words: this.words(move),
      byComputer: false,
      ...details,
    });
    this.parts = this.after(move);
  }

  undo() {
    this.parts = this.turns.pop()?.before ?? this.parts;
  }

  /** Plays what the first clause that fits prescribes, or the smallest move if it has none. */
  reply() {
    const last = this.turns.at(-1);
    const side = last ? last.before[last.move.part].side : 0;
    const [moved, other] = [side, 1 - side].map((own) =>
      this.value(this.parts.filter((part) => part.side === own)),
    );
    const holds = {
      always: true,
      opening: !last,
      inFirst: side === 0,
      inSecond: side === 1,
      lowered: moved < other,
      raised: moved > other,
      firstMove: this.turns.length === 1,
    };
    const clause = this.data.clauses.find(({ when }) =>
      when.every((condition) => holds[condition]),
    );
    const move = clause && this.prescribed(clause.reply, side, last);
    if (!clause || !move) {
      const reason = this.data.claim ? "No move wins here, so I wait for a slip." : "";
      this.play(this.moves()[0], { byComputer: true, reason });
      return;
    }
    const [from, to] = [this.parts, this.after(move)].map(
      (parts) => this.data.nodes[parts[move.part]?.node]?.[2],
    );
    /** @type {Record<string, unknown>} */
    const quoted = { moved, other, sum: this.value(), from, to };
    const reason = clause.reason.replace(/\{(\w+)(:b)?\}/g, (_, name, inBinary) =>
      Number(quoted[name]).toString(inBinary ? 2 : 10),
    );
    this.play(move, { byComputer: true, step: clause.step, reason });
  }

  /** @param {Clause["reply"]} reply @param {number} side @param {Turn | undefined} last @returns {Move | undefined} */
  prescribed(reply, side, last) {
    if (reply === "copy" && last) {
      const offset = last.move.part - last.before.findIndex((part) => part.side === side);
      return {
        part: this.parts.findIndex((part) => part.side !== side) + offset,
        option: last.move.option,
      };
    }
    const allowed = { sameSide: [side], otherSide: [1 - side], anywhere: [0, 1], copy: [0, 1] }[
      reply
    ];
    return this.winningMoves().find(({ part }) => allowed.includes(this.parts[part].side));
  }
}
