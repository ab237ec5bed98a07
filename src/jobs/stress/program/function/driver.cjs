// Calls a function on each case of standard input. `mod.rs` says what every driver does.
//
// Usage: driver.cjs SOURCE FUNCTION ARITY GIVES_A_LIST [--check]

const fs = require("node:fs");
const { createRequire } = require("node:module");
const vm = require("node:vm");

const UNFIT = 3;
const SMALL_INPUT = 256;

/**
 * The site's queue. Its deque has the same methods, and those for the other ends.
 * @template T
 */
class Deque {
  /** @param {T[]} items */
  constructor(items = []) {
    /** The items before the middle in reverse, and those after it. @type {[T[], T[]]} */
    this.halves = [[], [...items]];
  }

  /**
   * The half whose last item is the front (0) or the back (1).
   * @param {number} end
   */
  half(end) {
    const other = this.halves[1 - end];
    if (this.halves[end].length === 0) this.halves[end] = other.splice(0, (other.length + 1) >> 1).reverse();
    return this.halves[end];
  }

  pushFront = (/** @type {T} */ item) => this.halves[0].push(item) && this;
  pushBack = (/** @type {T} */ item) => this.halves[1].push(item) && this;
  popFront = () => this.half(0).pop() ?? null;
  popBack = () => this.half(1).pop() ?? null;
  front = () => this.half(0).at(-1) ?? null;
  back = () => this.half(1).at(-1) ?? null;
  size = () => this.halves[0].length + this.halves[1].length;
  isEmpty = () => this.size() === 0;
  toArray = () => [...this.halves[0]].reverse().concat(this.halves[1]);
  enqueue = this.pushBack;
  push = this.pushBack;
  dequeue = this.popFront;
  pop = this.popFront;
}

/**
 * The site's binary heap, whose front is the least by `compare`.
 * @template T
 */
class PriorityQueue {
  /** @param {((a: T, b: T) => number) | {compare: (a: T, b: T) => number}} order */
  constructor(order) {
    this.compare = typeof order === "function" ? order : order.compare;
    /** @type {T[]} */
    this.heap = [];
  }

  enqueue = (/** @type {T} */ item) => {
    let at = this.heap.length;
    for (; at > 0 && this.compare(this.heap[(at - 1) >> 1], item) > 0; at = (at - 1) >> 1) {
      this.heap[at] = this.heap[(at - 1) >> 1];
    }
    this.heap[at] = item;
    return this;
  };

  dequeue = () => {
    const [heap, first, last] = [this.heap, this.front(), this.heap.pop()];
    if (last === undefined || heap.length === 0) return first;
    let at = 0;
    for (let child = 1; child < heap.length; at = child, child = 2 * at + 1) {
      if (child + 1 < heap.length && this.compare(heap[child], heap[child + 1]) > 0) child++;
      if (!(this.compare(last, heap[child]) > 0)) break;
      heap[at] = heap[child];
    }
    heap[at] = last;
    return first;
  };

  front = () => this.heap[0] ?? null;
  size = () => this.heap.length;
  isEmpty = () => this.heap.length === 0;
  toArray = () => [...this.heap].sort(this.compare);
  push = this.enqueue;
  pop = this.dequeue;
}

/**
 * The class of a heap that is ordered by a key: upwards for a `sign` of 1, and downwards for -1.
 * @param {number} sign
 * @returns {unknown}
 */
function keyed(sign) {
  /** @extends {PriorityQueue<unknown>} */
  class Keyed extends PriorityQueue {
    /** @param {(item: unknown) => number} key */
    constructor(key = Number) {
      super(typeof key === "function" ? (a, b) => sign * (key(a) - key(b)) : key);
    }
  }
  return Keyed;
}

const [source, name, arityText, givesAList, option] = process.argv.slice(2);
const [arity, input] = [Number(arityText), fs.readFileSync(0, "utf8")];
const lines = input.split("\n").slice(0, -1);
const isHeard = lines.length === arity && input.length <= SMALL_INPUT;
const print = process.stdout.write.bind(process.stdout);
process.stdout.write = isHeard ? process.stderr.write.bind(process.stderr) : () => true;
Object.assign(globalThis, { Deque, PriorityQueue, Queue: Deque, MinPriorityQueue: keyed(1), MaxPriorityQueue: keyed(-1) });

/** @type {string[]} */
const results = [];
try {
  const finder = `return () => {
    const it = typeof Solution === "function" ? new Solution() : {};
    return it.${name} ? [it.${name}, it] : [typeof ${name} === "function" && ${name}];
  }`;
  const text = `${fs.readFileSync(source, "utf8")}\n;${finder}`;
  /** @type {() => [Function | false, object?]} */
  const fresh = vm.compileFunction(text, ["require", "module"], { filename: source })(createRequire(source), {});
  for (let first = 0; first < lines.length; first += arity) {
    const [found, solution] = fresh();
    // A function's length leaves out the parameters that have defaults.
    const takesMore = () => /^[^)]*(=[^>]|\.\.\.)/.test(String(found));
    if (!found || found.length > arity || (found.length < arity && !takesMore())) process.exit(UNFIT);
    if (option === "--check") break;
    const values = lines.slice(first, first + arity).map((line) => JSON.parse(line));
    const result = found.apply(solution, values) ?? (givesAList === "true" ? values[0] : undefined);
    const plain = (/** @type {string} */ _, /** @type {unknown} */ it) =>
      ArrayBuffer.isView(it) ? Object.values(it) : typeof it === "number" && !Number.isFinite(it) ? String(it) : it;
    results.push(`${typeof result === "object" || typeof result === "string" ? JSON.stringify(result, plain) : result}\n`);
  }
} catch (error) {
  const trace = String(error instanceof Error ? error.stack : error).split("\n");
  console.error(trace.filter((line) => !line.includes(__filename) && !line.includes("node:")).join("\n"));
  process.exitCode = 1;
}
print(results.join(""));
