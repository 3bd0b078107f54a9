#include <stdio.h>

enum { N = 6, M = 5 };

/* Countries before k have been decided. They left m seats, and b names the seats taken. */
void f(int a[], int k, int m, char b[]) {
    int i, j;
    if (k == N) {
        if (m == 0) printf("%.*s\n", M, b);
        return;
    }
    for (i = 0; i <= a[k]; i++) {
        for (j = 0; j < i; j++) b[M - m + j] = 'A' + k;
        ____________________;
    }
}

int main(void) {
    int a[N];
    char b[100] = "?????";
    for (int k = 0; k < N; k++) scanf("%d", &a[k]);
    f(a, 0, M, b);
    return 0;
}
