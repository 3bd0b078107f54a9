/* Each layer is the one above it plus one longer row. */
#include <stdio.h>

enum { LAYERS = 100 };

int main(void) {
    int layer = 0, total = 0;
    for (int k = 1; k <= LAYERS; k++) {
        layer += k;
        total += layer;
    }
    printf("%d\n", total);
    return 0;
}
