// For benchmarks.grading: compute-engine's milliseconds on each answer. Reads one round of cases a line, as JSON.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

const { ComputeEngine } = createRequire(join(process.cwd(), 'peer.js'))('@cortex-js/compute-engine');
const ce = new ComputeEngine();
const parse = (text) => ce.parse(text.replaceAll('binomial(', 'binom('), { strict: false });
const BOUNDS = { positive: [['Greater', 0]], probability: [['Greater', 0], ['Less', 1]] };

function milliseconds({ reference, answer, variables }) {
  ce.pushScope();
  for (const name in variables) {
    ce.declare(name, variables[name].includes('integer') ? 'integer' : 'real');
    for (const [relation, end] of BOUNDS[variables[name]] ?? []) ce.assume(ce.box([relation, name, end]));
  }
  const key = parse(reference);
  const before = process.hrtime.bigint();
  key.isIdenticallyEqual(parse(answer));
  const after = process.hrtime.bigint();
  ce.popScope();
  return Number(after - before) / 1e6;
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(JSON.parse(line).map(milliseconds)));
}
