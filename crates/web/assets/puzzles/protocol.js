// The jobs of knights and of 24. Only the type checker reads this file.

/**
 * @typedef {object} Island
 * @property {string[]} people
 * @property {string[]} roles The words for those who tell the truth, who lie, and perhaps who do either.
 * @property {string[]} facts
 * @property {string[]} passed_over
 * @property {[string, string][]} readings Each sentence, and what it was taken to mean.
 * @property {{roles: number[], facts: (boolean | null)[]}[]} solutions
 * @property {boolean} complete
 * @property {{depth: number, text: string}[] | null} proof
 */

/**
 * Each job's fields, and what it ends with.
 * @typedef {object} Jobs
 * @property {[{text: string}, Island]} knights
 * @property {[{seed: number}, number[]]} deal
 * @property {[{hand: string, text: string}, {right: boolean, remark: string}]} attempt
 * @property {[{hand: string}, {solutions: string[], complete: boolean}]} solutions
 */

export {};
