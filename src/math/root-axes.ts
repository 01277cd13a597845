/** Where a floating root's coordinates stand in a posture. */
export const [X, Y, Z, ROLL, PITCH, YAW] = [0, 1, 2, 3, 4, 5];
