// Multiply the equation by C * GHI, so that only integers are compared.
#include <algorithm>
#include <cstdio>

int main() {
    int d[] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
    int count = 0;
    do {
        int a = d[0], b = d[1], c = d[2];
        int def = 100 * d[3] + 10 * d[4] + d[5], ghi = 100 * d[6] + 10 * d[7] + d[8];
        if (b * ghi + def * c == (10 - a) * c * ghi) count++;
    } while (std::next_permutation(d, d + 9));
    std::printf("%d\n", count);
}
