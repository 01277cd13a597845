declare module 'ml-regression' {
  export class SimpleLinearRegression {
    constructor(x: number[], y: number[]);
    readonly slope: number;
    readonly intercept: number;
  }
  export class PolynomialRegression {
    constructor(x: number[], y: number[], degree: number);
    /** From the constant up. */
    readonly coefficients: number[];
  }
}
