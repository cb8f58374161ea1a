// Each policy written again from its definition, for one segment, on d3-random. It shares no code
// and no random numbers with the engine.

import { deviation, max, mean, range } from "d3-array";
import { randomBeta, randomLcg } from "d3-random";

function argmax(values, random) {
  const top = max(values);
  const tied = range(values.length).filter((arm) => values[arm] === top);
  return tied[Math.floor(random() * tied.length)];
}

const posteriorMeans = (arms) => arms.map(({ wins, pulls }) => (1 + wins) / (2 + pulls));
const draws = (arms, beta) => arms.map(({ wins, pulls }) => beta(1 + wins, 1 + pulls - wins)());

/** Each takes what it knows and the step, counted from 0, and gives an arm. */
const policies = {
  even: ({ arms, step }) => step % arms.length,
  "test-then-commit"(state, { testShare, sends }) {
    const { arms, step, known, random } = state;
    if (known < testShare * sends) return step % arms.length;
    const rates = arms.map(({ wins, pulls }) => wins / pulls);
    return (state.winner ??= argmax(rates, random));
  },
  greedy: ({ arms, random }) => argmax(posteriorMeans(arms), random),
  "epsilon-greedy": ({ arms, random }, { epsilon }) =>
    random() < epsilon ? Math.floor(random() * arms.length) : argmax(posteriorMeans(arms), random),
  ucb1({ arms, known, random }) {
    const bound = ({ wins, pulls }) =>
      pulls === 0 ? Infinity : wins / pulls + Math.sqrt((2 * Math.log(known)) / pulls);
    return argmax(arms.map(bound), random);
  },
  thompson: ({ arms, beta, random }) => argmax(draws(arms, beta), random),
  "top-two"(state) {
    const leader = policies.thompson(state);
    if (state.random() < 0.5) return leader;
    for (;;) {
      const challenger = policies.thompson(state);
      if (challenger !== leader) return challenger;
    }
  },
  discounted: (state) => policies.thompson(state),
};

/** News is an outcome, or that an arm was replaced. */
function learn(state, { arm, won, replaced }, kept) {
  for (const each of state.arms) {
    each.wins *= kept;
    each.pulls *= kept;
  }
  state.arms[arm].wins += won;
  state.arms[arm].pulls += 1;
  if (replaced !== undefined) state.arms[replaced] = { wins: 0, pulls: 0 };
}

function regretOfRun(policy, firstRates, options, random) {
  const { sends, memory, batch = 1, delay = 0, turnover } = options;
  const beta = randomBeta.source(random);
  const newRate = turnover && beta(turnover.rates.alpha, turnover.rates.beta);
  const rates = firstRates.map((rate) => (turnover?.atStart ? newRate() : rate));
  const arms = rates.map(() => ({ wins: 0, pulls: 0 }));
  const state = { arms, random, beta, known: 0, step: 0 };
  const news = [];
  let regret = 0;
  while (state.step < sends) {
    const arm = policies[policy](state, options);
    regret += max(rates) - rates[arm];
    const item = { arm, won: Number(random() < rates[arm]) };
    if (turnover && random() < 1 / turnover.every) {
      item.replaced = Math.floor(random() * arms.length);
      rates[item.replaced] = newRate();
    }
    news.push(item);
    if (++state.step % batch !== 0) continue;
    for (; state.known < state.step - delay; state.known++) {
      learn(state, news[state.known], policy === "discounted" ? 1 - 1 / memory : 1);
    }
  }
  return regret;
}

export function textbookRegret(policy, rates, options) {
  const random = randomLcg(0.42);
  const regrets = range(options.runs).map(() => regretOfRun(policy, rates, options, random));
  return { mean: mean(regrets), standardError: deviation(regrets) / Math.sqrt(options.runs) };
}
