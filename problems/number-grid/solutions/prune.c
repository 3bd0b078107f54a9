/* Check each digit as it is placed, so that a bad start is abandoned at once. */
#include <stdio.h>
#include <stdlib.h>

enum { COLUMNS = 4, FIRST_CELL = 1, LAST_CELL = 10 };

/* Cells are numbered 0 to 11, row by row. The missing corners, 0 and 11, are never looked at. */
static int digit_in[LAST_CELL + 1];
static int used[10];

static int are_neighbours(int one, int other) {
    return abs(one / COLUMNS - other / COLUMNS) <= 1 && abs(one % COLUMNS - other % COLUMNS) <= 1;
}

static int fits(int digit, int cell) {
    for (int earlier = FIRST_CELL; earlier < cell; earlier++)
        if (are_neighbours(earlier, cell) && abs(digit_in[earlier] - digit) == 1) return 0;
    return 1;
}

static int count(int cell) {
    if (cell > LAST_CELL) return 1;
    int total = 0;
    for (int digit = 0; digit <= 9; digit++) {
        if (used[digit] || !fits(digit, cell)) continue;
        used[digit] = 1;
        digit_in[cell] = digit;
        total += count(cell + 1);
        used[digit] = 0;
    }
    return total;
}

int main(void) {
    printf("%d\n", count(FIRST_CELL));
    return 0;
}
