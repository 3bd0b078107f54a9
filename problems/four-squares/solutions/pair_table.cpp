// Meet in the middle: a table gives the best (c, d) for each sum, so only a and b are searched.
#include <cmath>
#include <cstdio>
#include <vector>

int main() {
    int n;
    std::scanf("%d", &n);

    std::vector<short> least_c(n + 1, -1);
    for (int c = 0; 2 * c * c <= n; c++)
        for (int d = c; c * c + d * d <= n; d++)
            if (least_c[c * c + d * d] < 0) least_c[c * c + d * d] = c;

    // c >= b needs no test: a smaller c would have made an earlier (a, b) succeed.
    for (int a = 0; 4 * a * a <= n; a++)
        for (int b = a; a * a + 3 * b * b <= n; b++) {
            int rest = n - a * a - b * b, c = least_c[rest];
            if (c >= 0) {
                std::printf("%d %d %d %ld\n", a, b, c, std::lround(std::sqrt(rest - c * c)));
                return 0;
            }
        }
}
