package lanqiao;

import java.util.Scanner;

// 枚举前三个数，第四个数开方求出。
public class 四平方和 {
    public static void main(String[] args) {
        int n = new Scanner(System.in).nextInt();
        for (int a = 0; 4 * a * a <= n; a++) {
            for (int b = a; a * a + 3 * b * b <= n; b++) {
                for (int c = b; a * a + b * b + 2 * c * c <= n; c++) {
                    int rest = n - a * a - b * b - c * c, d = (int) Math.sqrt(rest);
                    if (d * d == rest) {
                        System.out.println(a + " " + b + " " + c + " " + d);
                        return;
                    }
                }
            }
        }
    }
}
