// Neighbours' ratios are powers of the answer. Dividing two of them subtracts their exponents,
// so Euclid's algorithm finds the largest common root without ever knowing an exponent.
#include <algorithm>
#include <cstdio>
#include <numeric>
#include <set>

struct Ratio {
    long long top, bottom;
};

Ratio common_root(Ratio one, Ratio other) {
    if (one.top < other.top) std::swap(one, other);
    if (other.top == 1) return one;  // 1/1 is the zeroth power
    return common_root(other, {one.top / other.top, one.bottom / other.bottom});
}

int main() {
    int n;
    std::scanf("%d", &n);
    std::set<long long> terms;
    for (long long term; n-- && std::scanf("%lld", &term) == 1;) terms.insert(term);

    Ratio answer = {1, 1};
    long long previous = *terms.begin();
    for (long long term : terms) {
        long long shared = std::gcd(term, previous);
        answer = common_root(answer, {term / shared, previous / shared});
        previous = term;
    }
    std::printf("%lld/%lld\n", answer.top, answer.bottom);
}
