/* Each marked stamp starts as a piece of its own. Every shared edge merges two pieces. */
#include <stdio.h>

static int marked[16], leader[16], pieces;

static int find(int stamp) { return leader[stamp] == stamp ? stamp : find(leader[stamp]); }

static void join(int one, int other) {
    if (marked[one] && marked[other] && find(one) != find(other)) {
        leader[find(one)] = find(other);
        pieces--;
    }
}

int main(void) {
    int rows, columns;
    scanf("%d %d", &rows, &columns);
    for (int stamp = 0; stamp < rows * columns; stamp++) {
        scanf("%d", &marked[stamp]);
        leader[stamp] = stamp;
        pieces += marked[stamp];
        if (stamp % columns) join(stamp, stamp - 1);
        if (stamp >= columns) join(stamp, stamp - columns);
    }
    puts(pieces == 1 ? "YES" : "NO");
}
