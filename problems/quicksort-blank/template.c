#include <stdio.h>

void swap(int a[], int i, int j) {
    int kept = a[i];
    a[i] = a[j];
    a[j] = kept;
}

int partition(int a[], int p, int r) {
    int x = a[p], i = p, j = r + 1;
    for (;;) {
        do i++; while (i < r && a[i] < x);
        do j--; while (a[j] > x);
        if (i >= j) break;
        swap(a, i, j);
    }
    ____________________;
    return j;
}

void quicksort(int a[], int p, int r) {
    if (p >= r) return;
    int middle = partition(a, p, r);
    quicksort(a, p, middle - 1);
    quicksort(a, middle + 1, r);
}

int main(void) {
    static int a[1000];
    int n;
    scanf("%d", &n);
    for (int k = 0; k < n; k++) scanf("%d", &a[k]);
    quicksort(a, 0, n - 1);
    for (int k = 0; k < n; k++) printf("%d ", a[k]);
    printf("\n");
    return 0;
}
