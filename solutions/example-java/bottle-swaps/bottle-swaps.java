package lanqiao;

import java.util.Scanner;

// 每次把属于当前位置的瓶子换过来。
public class Bottles {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), swaps = 0;
        int[] shelf = new int[n + 1], placeOf = new int[n + 1];
        for (int place = 1; place <= n; place++) {
            shelf[place] = in.nextInt();
            placeOf[shelf[place]] = place;
        }
        for (int place = 1; place <= n; place++) {
            if (shelf[place] != place) {
                shelf[placeOf[place]] = shelf[place];
                placeOf[shelf[place]] = placeOf[place];
                swaps++;
            }
        }
        System.out.println(swaps);
    }
}
