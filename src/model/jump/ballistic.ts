/** How high a body rises in a free flight that ends where it began. */
export const heightOfFlight = (flightTime: number, gravity: number): number => (gravity * flightTime ** 2) / 8;

export const timeOfFlight = (height: number, gravity: number): number => Math.sqrt((8 * height) / gravity);
