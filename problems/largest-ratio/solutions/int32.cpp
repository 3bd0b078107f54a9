// WRONG: the right method, with the terms kept in 32-bit integers.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <numeric>
#include <set>

// Euclid's algorithm on the exponents of two powers of one number.
std::uint32_t root_of_both(std::uint32_t x, std::uint32_t y) {
    if (x < y) return root_of_both(y, x);
    return y <= 1 ? x : root_of_both(y, x / y);
}

int main() {
    std::set<std::uint32_t> terms;  // The mistake: only the low 32 bits of each term survive.
    std::scanf("%*d");
    for (long long read; std::scanf("%lld", &read) == 1;) terms.insert(read);

    std::uint32_t top = 1, bottom = 1, first = *terms.begin();
    for (std::uint32_t term : terms)
        if (term != first) {
            top = root_of_both(top, term / std::gcd(term, first));
            bottom = root_of_both(bottom, first / std::gcd(term, first));
        }
    std::printf("%u/%u\n", top, bottom);
}
