/* Really sort the shelf: keep sending the bottle in each place to where it belongs. */
#include <stdio.h>

static int shelf[10000];

int main(void) {
    int n, swaps = 0;
    scanf("%d", &n);
    for (int place = 1; place <= n; place++) scanf("%d", &shelf[place]);

    for (int place = 1; place <= n; place++)
        while (shelf[place] != place) {
            int bottle = shelf[place];
            shelf[place] = shelf[bottle];
            shelf[bottle] = bottle;
            swaps++;
        }
    printf("%d\n", swaps);
    return 0;
}
